"""Telling our own copies from a reader's work, so that a new edition replaces only ours."""

import json
from hashlib import sha256
from pathlib import Path

from rulesbook.core.errors import FileError
from rulesbook.core.files import check_writable, read_bytes


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def first_edition(part: str) -> dict[str, str]:
    """The digests of Rulesbook 0.1.0's "chapters" or "pages", by name. That release did not record them itself."""
    found: dict[str, str] = json.loads((Path(__file__).parent / "first_edition.json").read_bytes())[part]
    return found


def present(folder: Path, name: str) -> bytes | None:
    """What a file in `folder` holds, if there is one. A name from a record may not lead outside the folder."""
    if Path(name).anchor or ".." in Path(name).parts:
        return None
    try:
        return read_bytes(folder / name)
    except FileError:
        return None  # writing or removing it will be refused, if it is there at all


def remove(path: Path, over: bytes) -> None:
    """Remove a file if it still holds `over`, by the same rule as for replacing it."""
    check_writable(path, over=over)
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot remove {path}: {error.strerror}.") from None
