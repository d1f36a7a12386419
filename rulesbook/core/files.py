"""Users' JSON files: versioned, limited in size and written atomically."""

import json
import os
import secrets
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from rulesbook.core.errors import FileError

MAX_BYTES = 32_000_000
MAX_DEPTH = 40


def write_atomically(path: str | os.PathLike[str], content: bytes, make_folder: bool = False) -> None:
    """Replace `path` in one step, so that a failure leaves the old file whole."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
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
        with Path(path).expanduser().open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from None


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
        content = json.dumps({"format": self.name, "version": self.version, **body}, indent=indent).encode()
        if len(content) > self.limit:
            raise FileError(f"This {self.name} would pass the limit of {self.limit:,} bytes.")
        return content + b"\n"

    def decode(self, content: bytes, origin: str) -> dict[str, Any]:
        """The body of a file of this format, or a one-line `FileError` that names the cause."""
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
            raise FileError(f"{origin} is damaged: it has no format version.")
        if version > self.version:
            raise FileError(
                f"{origin} is from a newer Rulesbook (format version {version}; this one reads up to "
                f"{self.version}). Upgrade Rulesbook to open it."
            )
        if _is_too_deep(data):
            raise too_deep
        return data

    def read(self, path: str | os.PathLike[str]) -> dict[str, Any]:
        return self.decode(read_bytes(path, self.limit), str(path))
