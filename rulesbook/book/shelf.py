"""The reader's own copy of the book."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat.sign import NotebookNotary

from rulesbook.book.chapters import SHIPPED
from rulesbook.core.errors import FileError
from rulesbook.core.files import Format, read_bytes, write_file

# What was copied, by digest: a chapter that still matches has no edits to lose.
_RECORD = Format("Rulesbook copy record", 1)
_RECORD_NAME = ".rulesbook.json"


class Copied(NamedTuple):
    written: list[Path]
    kept: list[Path]  # changed by the reader, and so not replaced by a newer edition


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def copy_book(folder: Path, source: Path = SHIPPED) -> Copied:
    """Copy the chapters into `folder`, leaving alone every file that the reader has changed."""
    record = folder / _RECORD_NAME
    try:
        digests = _RECORD.read(record)
    except FileError:
        digests = {}  # without the record, every file that differs counts as the reader's
    copied = Copied([], [])
    for chapter in sorted([*source.glob("*.ipynb"), *source.glob("[!.]*/*.ipynb")]):
        name = chapter.relative_to(source).as_posix()
        content, target = chapter.read_bytes(), folder / name
        present = _digest(read_bytes(target)) if target.exists() else None
        if present not in (None, digests.get(name), _digest(content)):
            if digests.get(name) != _digest(content):
                copied.kept.append(target)
            continue
        if present != _digest(content):
            write_file(target, content, make_folder=True, replace=True)
            copied.written.append(target)
        digests[name] = _digest(content)
    write_file(record, _RECORD.encode(digests, indent=1), replace=True)
    return copied


def trust(chapters: list[Path]) -> None:
    """Sign fresh copies of our own chapters, since JupyterLab hides the pictures of unsigned ones."""
    notary = NotebookNotary()
    for path in chapters:
        notary.sign(nbformat.read(path, as_version=4))
