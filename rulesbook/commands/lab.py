"""`rulesbook lab`."""

from pathlib import Path

import click

from rulesbook.commands.folder import open_folder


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

    folder = open_folder(folder)
    flags = [f"--ServerApp.root_dir={folder}", "--LabApp.default_url=/lab/tree/index.ipynb"]
    if no_browser:
        flags.append("--no-browser")
    if allow_root:
        flags.append("--allow-root")
    if port is not None:
        flags.append(f"--port={port}")
    LabApp.launch_instance(argv=flags)
