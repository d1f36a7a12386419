"""On Binder, whose servers are short-lived: a copy of the kept games and the progress, in the visitor's browser.

A version of a file is known by the time that it was changed, and the later one wins. For each file that has been
copied, the server has an empty marker with that time. A marker without its file shows that the file was deleted.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython

from rulesbook.core.errors import FileError
from rulesbook.core.files import read_bytes, write_file
from rulesbook.core.keeping import readers_folder

_NAME = re.compile(r"progress\.json|saved/[\w-]{1,120}\.json")  # other sites on Binder share the browser's store
_MARKERS = ".in-browser"
_LARGEST = 8_000_000  # the server drops a connection that sends it 10 MB at once


def is_on_binder() -> bool:
    return "BINDER_REPO_URL" in os.environ


def _changed(path: Path) -> int:
    """In microseconds, which JavaScript's numbers hold exactly. It is 0 if there is no such file."""
    try:
        return path.stat().st_mtime_ns // 1000
    except OSError:
        return 0


def _date(path: Path, changed: int) -> None:
    os.utime(path, ns=(changed * 1000,) * 2)


def _names(folder: Path) -> Iterator[str]:
    with suppress(OSError):
        yield "progress.json"
        yield from filter(_NAME.fullmatch, (f"saved/{name}" for name in os.listdir(folder / "saved")))


class BrowserCopy(AnyWidget):
    """It is never displayed. The page sends all that it has, then "ready", and from then on is sent each change."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__()
        self.is_ready = False
        self.waiting: list[Callable[[], None]] = []
        self._folder, self._markers = readers_folder(), readers_folder() / _MARKERS
        self._known: dict[str, int] = {}  # the versions that the page has
        self.on_msg(self._on_message)

    def _on_message(self, _: object, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        name, changed = message.get("name"), message.get("changed")
        if isinstance(name, str) and _NAME.fullmatch(name) and isinstance(changed, int):
            self._known[name] = changed
            if buffers:
                with suppress(FileError, OSError, OverflowError):
                    self._restore(name, changed, bytes(buffers[0]))
        elif message.get("ready"):
            self.is_ready = True
            while self.waiting:
                self.waiting.pop(0)()

    def _restore(self, name: str, changed: int, content: bytes) -> None:
        if changed > max(_changed(self._folder / name), _changed(self._markers / name)):
            write_file(self._folder / name, content, replace=True, make_folder=True, wait_for_disk=False)
            _date(self._folder / name, changed)
            self._mark(name, changed)

    def _mark(self, name: str, changed: int) -> None:
        (self._markers / name).parent.mkdir(parents=True, exist_ok=True)
        (self._markers / name).touch()
        _date(self._markers / name, changed)

    def copy_changes(self) -> None:
        if self.is_ready:
            for name in {*_names(self._folder), *_names(self._markers)}:
                with suppress(FileError, OSError):
                    self._copy(name)

    def _copy(self, name: str) -> None:
        present = _changed(self._folder / name)
        changed = present or ((last := _changed(self._markers / name)) and last + 1)  # a deletion comes just after
        if changed <= self._known.get(name, 0):
            return
        self._known[name] = changed
        if not present:
            self.send({"name": name, "changed": changed})
        elif len(content := read_bytes(self._folder / name, _LARGEST)) <= _LARGEST:
            self._mark(name, changed)
            self.send({"name": name, "changed": changed}, [content])


_copies: list[BrowserCopy] = []


def begin_copying() -> None:
    if is_on_binder() and (shell := get_ipython()):
        _copies[:] = [BrowserCopy()]
        shell.events.register("post_execute", _copies[0].copy_changes)  # after a click, once its frames have gone


def when_restored(job: Callable[[], None]) -> bool:
    """If the browser has yet to send its copy, do `job` once it has, and return True."""
    is_awaited = bool(_copies) and not _copies[0].is_ready
    if is_awaited:
        _copies[0].waiting.append(job)
    return is_awaited
