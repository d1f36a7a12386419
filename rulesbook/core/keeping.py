"""Work that is kept as it is done, in the reader's own folder, and the list of what is there."""

import json
import os
import re
import secrets
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from rulesbook.core.errors import FileError
from rulesbook.core.files import Document, Format, WouldReplace, expand, read_bytes, write_file

FOLDER = "RULESBOOK_FOLDER"  # `rulesbook lab` and `rulesbook play` set it to the reader's copy of the book
DRAFT = Format("Rulesbook draft", 1, 8_000_000)
_HEAD_BYTES = 2000


def readers_folder() -> Path:
    return expand(os.environ.get(FOLDER) or user_data_path("rulesbook", appauthor=False)).absolute()


def kept_folder() -> Path:
    return readers_folder() / "saved"


def slug(name: str) -> str:
    """`name` made safe for a file's name: lower-case words joined by hyphens."""
    return "-".join(re.findall(r"\w+", name.casefold()))[:40] or "untitled"


class Keeper:
    """Keeps one piece of work in a file of its own, whose name begins with `stem`.

    It never writes over anything but its own last version.
    """

    def __init__(self, stem: str) -> None:
        self._stem = stem
        self.path: Path | None = None
        self._last: bytes | None = None

    def go_on_with(self, opened: Document) -> None:
        """Take over the file that the work was opened from, if a keeper made it. One saved by name is left as it is."""
        if opened.path in self.earlier():
            self.path, self._last = opened.path, opened.content

    def earlier(self) -> list[Path]:
        """The files with this stem."""
        return _own(kept_folder().glob(f"{self._stem}-*.json"))

    def keep(self, content: bytes) -> None:
        try:
            self._write(self.path or self._new_path(), content)
        except WouldReplace:  # another page has gone on with the same file, so this one branches off
            self._write(self._new_path(), content)

    def _new_path(self) -> Path:
        return kept_folder() / f"{self._stem}-{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(3)}.json"

    def _write(self, path: Path, content: bytes) -> None:
        # The system has the file at once, so it outlives the kernel. Waiting for the disk would slow every click.
        write_file(path, content, over=self._last, make_folder=True, wait_for_disk=False)
        self.path, self._last = path, content


class Kept(NamedTuple):
    """A saved thing, as a list shows it. `kind` is its format, or for a draft the format that it is a draft of."""

    path: Path
    kind: str
    game: str
    scenario: str
    name: str
    stage: str
    is_over: bool | None  # None if the file does not say, as a version 1 save does not
    changed: datetime


def describe(paths: Iterable[Path]) -> list[Kept]:
    """Those of `paths` that can be read, newest first."""
    found = filter(None, map(_describe, paths))
    return sorted(found, key=lambda kept: kept.changed, reverse=True)


def saved_work() -> list[Kept]:
    """Everything in the reader's folder and those directly under it, whether kept unasked or saved by name."""
    folder = readers_folder()
    return describe(_own([*folder.glob("[!.]*.json"), *folder.glob("[!.]*/[!.]*.json")]))


def _own(paths: Iterable[Path]) -> list[Path]:
    """`paths`, without any link that leads out of the reader's folder."""
    homes = [os.path.realpath(folder) for folder in (readers_folder(), kept_folder())]
    return [path for path in paths if any(map(Path(os.path.realpath(path)).is_relative_to, homes))]


def _heading(content: bytes) -> dict[str, str]:
    """The keys at the start of a JSON file. Reading no more keeps a long list quick."""
    from pydantic_core import from_json

    head = content[:_HEAD_BYTES]
    try:
        said = from_json(head.decode(json.detect_encoding(head), "ignore"), allow_partial=True)
    except ValueError:
        return {}
    return {key: str(value) for key, value in said.items()} if isinstance(said, dict) else {}


def format_of(content: bytes) -> str:
    return _heading(content).get("format", "")


def kind_of(content: bytes) -> str:
    """The file's format, or for a draft the format that it is a draft of. Empty if the file does not say."""
    said = _heading(content)
    return said.get("of") or said.get("format", "")


def _describe(path: Path) -> Kept | None:
    try:
        head = read_bytes(path, _HEAD_BYTES) if path.is_file() else b""
        changed = datetime.fromtimestamp(path.stat().st_mtime)
    except (FileError, OSError):
        return None
    said = _heading(head)
    game, scenario, stage = (said.get(key, "") for key in ("game", "scenario", "stage"))
    name = said.get("name") or scenario or path.stem
    is_over = said["is_over"] == "True" if "is_over" in said else None
    return Kept(path, kind_of(head), game, scenario, name, stage, is_over, changed)
