"""The reader's folder, as `lab` and `play` both open it."""

import os
from pathlib import Path

import click

from rulesbook.core.files import expand

JUPYTER_FILES = Path(__file__).parent.parent / "book" / "jupyter"  # binder/start names the same folder


def open_folder(name: Path) -> Path:
    """Bring the copy of the book up to date, say what was kept, and tell Jupyter of it and of our settings."""
    from rulesbook.book.shelf import copy_book, trust

    folder = Path(os.path.realpath(expand(name)))
    copied = copy_book(folder)
    trust(copied.written)
    os.environ["RULESBOOK_FOLDER"] = str(folder)
    for paths in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        os.environ[paths] = os.pathsep.join(filter(None, [str(JUPYTER_FILES), os.environ.get(paths)]))
    click.echo(f"Your copy of the book is in {click.format_filename(folder)}")
    for path in copied.kept:
        click.echo(f"Kept your {path.relative_to(folder)}. Rename it to get the current edition beside it.")
    for path in copied.dropped:
        click.echo(f"Kept your {path.relative_to(folder)}. The current edition has no chapter of that name.")
    return folder
