"""Users' files: never replaced unasked, written in one step, limited in size, and versioned if they are JSON."""

import json
import os
import secrets
import shutil
import stat
from pathlib import Path
from typing import Any, NamedTuple

from rulesbook.core.errors import FileError

MAX_BYTES = 32_000_000
MAX_DEPTH = 40
_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class WouldReplace(FileError):
    """A file holds something other than what the writer last saw there."""


def expand(path: str | os.PathLike[str]) -> Path:
    """`path` with a leading ~ as the home folder. A name such as ~$mine.xlsx stays as it is."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise FileError(f"{path!r} is not the name of a file.")
    return Path(os.path.expanduser(path))


def _is_read_only(path: Path) -> bool:
    # os.access alone would let root, as in a container, write over a file that was locked on purpose.
    return not (path.stat().st_mode & _ANYONE_WRITES and os.access(path, os.W_OK))


def check_writable(
    path: str | os.PathLike[str], content: bytes | None = None, *, over: bytes | None = None, replace: bool = False
) -> None:
    """The one rule for replacing files. Raise unless `content` may be written to `path`.

    It may if nothing would be lost: there is no file, or it holds `content` already, or it holds `over`, which is
    what the caller last read or wrote there. Anything else needs `replace`. Nothing replaces a read-only file.
    """
    target = Path(os.path.realpath(expand(path)))
    try:
        folder = next(parent for parent in (*target.parents, target) if parent.exists())
        if not folder.is_dir():
            raise FileError(f"Cannot write {path}: {folder} is not a folder.")
        if _is_read_only(folder):
            raise FileError(f"Cannot write {path}: the folder is read-only.")
        if not target.exists():
            return
        if not target.is_file():
            raise FileError(f"Cannot write {path}: it is {'a folder' if target.is_dir() else 'not a plain file'}.")
        if _is_read_only(target):
            raise FileError(f"Cannot write {path}: it is read-only.")
        size = target.stat().st_size
        harmless = [known for known in (over, content) if known is not None and len(known) == size]
        if replace or (harmless and target.read_bytes() in harmless):
            return
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror or error}.") from None
    raise WouldReplace(f"{path} already exists." if over is None else f"{path} has changed since it was opened.")


def write_file(
    path: str | os.PathLike[str],
    content: bytes,
    *,
    over: bytes | None = None,
    replace: bool = False,
    make_folder: bool = False,
    wait_for_disk: bool = True,
) -> None:
    """Write `path` if `check_writable` allows it, and in one step, so that a failure leaves the old file whole."""
    check_writable(path, content, over=over, replace=replace)
    target = Path(os.path.realpath(expand(path)))
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                if wait_for_disk:
                    file.flush()
                    os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror or error}.") from None


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """The file's bytes, stopping one past `limit` so that the caller can refuse it quickly."""
    try:
        with expand(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from None


class Document(NamedTuple):
    """A file's contents, and what to call it in a message. An upload has no `path`."""

    name: str
    content: bytes
    path: Path | None = None


def read_document(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> Document:
    return Document(str(path), read_bytes(path, limit), expand(path).absolute())


def _is_too_deep(data: object) -> bool:
    level = [data]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return bool(level)


class Format(NamedTuple):
    """A kind of file. Its JSON object starts with `format` and `version`."""

    name: str
    version: int
    limit: int = MAX_BYTES

    def encode(self, body: dict[str, Any], indent: int | None = None) -> bytes:
        return self.within_limit(
            json.dumps({"format": self.name, "version": self.version, **body}, indent=indent).encode()
        )

    def within_limit(self, content: bytes) -> bytes:
        """JSON text as a file's contents, unless it would be too large to open again."""
        if len(content) >= self.limit:
            raise FileError(f"This {self.name} would pass the limit of {self.limit:,} bytes.")
        return content + b"\n"

    def decode(self, content: bytes, origin: str) -> dict[str, Any]:
        return self.unpack(content, origin)[1]

    def unpack(self, content: bytes, origin: str) -> tuple[int, dict[str, Any]]:
        """The version and body of a file of this format, or a one-line `FileError` that names the cause."""
        if len(content) > self.limit:
            raise FileError(f"{origin} is too large for a {self.name}: the limit is {self.limit:,} bytes.")
        if not content.strip():
            raise FileError(f"{origin} is empty.")
        too_deep = FileError(f"{origin} is nested more than {MAX_DEPTH} deep, so it is not a {self.name}.")
        try:
            data = json.loads(content)
        except RecursionError:
            raise too_deep from None
        except ValueError as error:
            if isinstance(error, json.JSONDecodeError) and error.doc.lstrip().startswith("{"):
                where = f"line {error.lineno}, column {error.colno}"
                raise FileError(f"{origin} is cut off or damaged: its JSON breaks at {where}.") from None
            raise FileError(f"{origin} is not a {self.name}: it is not JSON text.") from None
        if not isinstance(data, dict) or data.pop("format", None) != self.name:
            raise FileError(f'{origin} is not a {self.name}: it does not say "format": "{self.name}".')
        version = data.pop("version", None)
        if type(version) is not int or version < 1:
            raise FileError(f"{origin} is damaged: it has no format version, as a whole number.")
        if version > self.version:
            raise FileError(
                f"{origin} is from a newer Rulesbook (format version {version}; this one reads up to "
                f"{self.version}). Upgrade Rulesbook to open it."
            )
        if _is_too_deep(data):
            raise too_deep
        return version, data

    def read(self, path: str | os.PathLike[str]) -> dict[str, Any]:
        return self.decode(read_bytes(path, self.limit), str(path))
