"""`rulesbook lab`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="[DIR]", default="my-rulesbook", type=click.Path(path_type=Path))
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port for JupyterLab.")
@click.option("--allow-root", is_flag=True, help="Let JupyterLab run as root, as in a container.")
def lab(folder: Path, no_browser: bool, port: int | None, allow_root: bool) -> None:
    """Copy the chapters to DIR (my-rulesbook) and open them in JupyterLab.

    A chapter that you have changed is never overwritten.
    """
    from jupyterlab.labapp import LabApp

    from rulesbook.book import prompt_sockets
    from rulesbook.book.shelf import copy_book, trust

    folder = folder.expanduser().resolve()
    copied = copy_book(folder)
    trust(copied.written)
    click.echo(f"Your copy of the book is in {folder}")
    for path in copied.kept:
        click.echo(f"Kept your {path.relative_to(folder)}. Rename it to get the current edition beside it.")
    flags = [f"--ServerApp.root_dir={folder}", "--LabApp.default_url=/lab/tree/index.ipynb", prompt_sockets.flag()]
    flags += ["--no-browser"] * no_browser + ["--allow-root"] * allow_root + [f"--port={port}"] * (port is not None)
    LabApp.launch_instance(argv=flags)
