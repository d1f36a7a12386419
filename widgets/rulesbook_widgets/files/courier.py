"""Upload and download."""

from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

from rulesbook.core.errors import FileError
from rulesbook.core.files import Document


def bare_name(name: str) -> str:
    """A file's name without any folder or drive, whichever system it comes from."""
    return PureWindowsPath(name).name.lstrip("~. ") or "file"


class Courier(AnyWidget):
    """Shows an Upload button if it has a `limit`, in bytes. An upload is opened from memory, and written nowhere."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    limit = Int(0).tag(sync=True)

    def __init__(self, limit: int, receive: Callable[[Document], None], refuse: Callable[[FileError], None]) -> None:
        super().__init__(limit=limit)
        self._receive, self._refuse = receive, refuse
        self._content = bytearray()
        self.on_msg(self._on_piece)

    def download(self, name: str, content: bytes) -> None:
        self.send({"name": bare_name(name)}, [content])

    def _on_piece(self, _: object, piece: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        name = bare_name(piece["name"])
        self._content[piece["start"] :] = b"".join(buffers)
        if max(piece["size"], len(self._content)) > self.limit:
            self._content.clear()
            self._refuse(FileError(f"{name} is too large: the limit is {self.limit:,} bytes."))
        elif len(self._content) >= piece["size"]:
            content, self._content = bytes(self._content), bytearray()
            self._receive(Document(name, content))
