"""The reader's own copy of the book."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbformat.sign import NotebookNotary

from rulesbook.book.chapters import BOOK
from rulesbook.book.copies import digest, first_edition, present, remove
from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.core.files import Format, write_file
from rulesbook.core.plain_data import from_data

_RECORD = Format("Rulesbook copy record", 2)
_RECORD_NAME = ".rulesbook.json"
# Metadata that Jupyter writes as a chapter is run, scrolled or folded.
_JUPYTERS_OWN = (
    "kernelspec", "language_info", "widgets", "toc", "trusted", "execution", "ExecuteTime",
    "jupyter", "collapsed", "scrolled", "jp-MarkdownHeadingCollapsed", "editable",
)  # fmt: skip
_BLANK: tuple[object, ...] = ("", [], {}, {"slide_type": ""})  # what merely opening Lab's property inspector adds


class Copied(NamedTuple):
    written: list[Path]
    kept: list[Path]  # changed or locked by the reader, and so not replaced by a newer edition
    dropped: list[Path]  # likewise, and so not removed, though the book no longer has them


@dataclass(frozen=True)
class _Stamp:
    """Digests of a chapter: of the whole `file`, and of its `wording`, which running it leaves the same."""

    file: str
    wording: str

    @classmethod
    def of(cls, content: bytes) -> "_Stamp":
        try:
            return cls(digest(content), digest(json.dumps(_wording(json.loads(content)), sort_keys=True).encode()))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):  # it is no notebook
            return cls(digest(content), digest(content))

    def matches(self, content: bytes) -> bool:
        other = _Stamp.of(content)
        return self.file == other.file or self.wording == other.wording


def _wording(notebook: dict[str, Any]) -> list[object]:
    """All that a reader can type or paste into a notebook. Shift+Enter adds an empty cell, which is no edit."""

    def labels(part: dict[str, Any]) -> dict[str, Any]:
        found = part.get("metadata", {}).items()
        return {key: value for key, value in found if key not in _JUPYTERS_OWN and value not in _BLANK}

    cells = [
        [cell["cell_type"], source, cell.get("attachments") or {}, labels(cell)]
        for cell in notebook["cells"]
        if (source := "".join(cell["source"])).strip() or cell.get("attachments")
    ]
    return [labels(notebook), cells]


def _last_copied(folder: Path) -> dict[str, _Stamp]:
    """What the record says was copied. Version 1 has only the files' digests, by name."""
    try:
        record = _RECORD.read(folder / _RECORD_NAME)
        if "chapters" in record:
            return from_data(dict[str, _Stamp], record["chapters"], _RECORD_NAME)
    except RulesbookError:
        record = {}
    wordings = first_edition("chapters")
    return {name: _Stamp(str(record.get(name, "")), wordings.get(name, "")) for name in wordings | record}


def _withdraw(folder: Path, name: str, last: _Stamp) -> bool:
    """Remove a chapter that the book no longer has, unless the reader has changed or locked it. True if gone."""
    old = present(folder, name)
    if old is not None and last.matches(old):
        with suppress(FileError):
            remove(folder / name, old)
            return True
    return old is None


def copy_book(folder: Path, source: Path = BOOK) -> Copied:
    """Bring the chapters in `folder` up to date, leaving alone every file that the reader has changed."""
    paths = sorted([*source.glob("*.ipynb"), *source.glob("[!.]*/*.ipynb")])
    edition = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    before = _last_copied(folder)
    # These go first: on Windows and macOS, a chapter renamed only in its capitals is the same file.
    dropped = [folder / name for name in before if name not in edition and not _withdraw(folder, name, before[name])]
    copied = Copied([], [], dropped)
    stamps = {name: stamp for name, stamp in before.items() if name in edition}
    for name, content in edition.items():
        new, last, old = _Stamp.of(content), before.get(name), present(folder, name)
        if old is None or not (old == content or (last and last.file == new.file)):
            is_unedited = old is not None and any(stamp and stamp.matches(old) for stamp in (last, new))
            try:
                write_file(folder / name, content, over=old if is_unedited else None, make_folder=True)
            except FileError:
                if old is None:
                    raise
                copied.kept.append(folder / name)
                continue
            copied.written.append(folder / name)
        stamps[name] = new
    record = _RECORD.encode({"chapters": {name: asdict(stamps[name]) for name in sorted(stamps)}}, indent=1)
    if record != (old := present(folder, _RECORD_NAME)):
        write_file(folder / _RECORD_NAME, record, over=old)
    return copied


def trust(chapters: list[Path]) -> None:
    """Sign fresh copies of our own chapters, since JupyterLab hides the pictures of unsigned ones."""
    notary = NotebookNotary()
    for path in chapters:
        notary.sign(nbformat.read(path, as_version=4))
