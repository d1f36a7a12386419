"""Saving to and opening from a named file, here or on the reader's own computer."""

import os
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.core.files import MAX_BYTES, Document, WouldReplace, expand, read_document, write_file
from rulesbook.core.keeping import DRAFT, format_of, kept_folder
from rulesbook_widgets.exhibit import button, row, set_visible
from rulesbook_widgets.files.courier import Courier
from rulesbook_widgets.look.cards import styled
from rulesbook_widgets.text import notice


class FileBar(w.VBox):  # type: ignore[misc]
    """A file name with Save, Load, Download and Upload. `encode` gives the contents for a file of that name.

    Save goes over a file only if this work came from it or last went to it, and it has not changed since. For any
    other it offers a Replace button. Where a file holds more than the work, as a workbook does, pass `update`: it is
    given the file as it is on disk now, and returns it with the work put in. `take` opens a file, and returns False
    if that was only something to work from, which Save must not go to.
    """

    def __init__(
        self,
        name: str,
        encode: Callable[[str], bytes],
        take: Callable[[Document], bool | None] | None = None,
        limit: int = MAX_BYTES,
        save_text: str = "Save",
        update: Callable[[Document], bytes] | None = None,
    ) -> None:
        self.name = styled(w.Text(name, description="File", style={"description_width": "initial"}), "file")
        self.save_button, self.load_button = button(save_text), button("Load")
        self.download_button = button("Download", tooltip="Send a copy to your own computer")
        self.replace_button, self.message = button("Replace it"), w.HTML()
        self.courier = Courier(limit if take else 0, lambda file: self._try(lambda: self.take(file)), self._tell)
        buttons = self.save_button, self.load_button, self.download_button, self.courier
        super().__init__([row(self.name, *buttons), row(self.message, self.replace_button)])
        self._encode, self._update, self._take, self._limit = encode, update, take, limit
        self._seen: dict[Path, bytes] = {}
        set_visible(self.load_button, take)
        self._tell("")
        self.name.observe(lambda _: set_visible(self.replace_button, False), "value")
        self.save_button.on_click(lambda _: self._try(lambda: self.save(self._path)))
        self.replace_button.on_click(lambda _: self._try(lambda: self.save(self._path, replace=True)))
        self.load_button.on_click(lambda _: self._try(lambda: self.load(self._path)))
        self.download_button.on_click(lambda _: self._try(self._download))

    @property
    def _path(self) -> Path:
        if not (name := self.name.value.strip().strip('"')):
            raise FileError("Type a file name first.")
        return expand(name)

    @property
    def full_name(self) -> str:
        """The name in the box, with its folder if the file exists, so that any notebook can find it."""
        name = self.name.value.strip().strip('"')
        return str(self._path.absolute()) if os.path.isfile(os.path.expanduser(name)) else name

    def _content_for(self, path: Path) -> bytes:
        if self._update and os.path.isfile(path):
            return self._update(read_document(path, self._limit))
        return self._encode(path.name)

    def save(self, path: Path, replace: bool = False) -> None:
        content = self._content_for(path)
        write_file(path, content, over=self._seen.get(path.absolute()), replace=replace)
        self._seen[path.absolute()] = content
        self._tell(f"Saved as {path}.")

    def load(self, path: Path) -> None:
        self.take(read_document(path, self._limit))

    def take(self, file: Document) -> None:
        assert self._take
        if self._take(file) is False:
            self._tell(f"Opened {Path(file.name).name}.")
        else:
            self.note(file)

    def note(self, file: Document) -> None:
        """Record that `file` was opened. Save will go to it, unless it is a draft or a game that was kept unasked."""
        self.forget()
        is_kept = format_of(file.content) == DRAFT.name or (file.path and file.path.parent == kept_folder())
        if not is_kept:
            self.name.value = file.name
            if file.path:
                self._seen[file.path] = file.content
        self._tell(f"Opened {Path(file.name).name}.")

    def forget(self) -> None:
        """Call this when other work takes the screen, so that Save asks before it replaces the last work's file."""
        self._seen.clear()
        self._tell("")

    def _download(self) -> None:
        path = self._path
        is_ours = path.absolute() in self._seen
        self.courier.download(path.name, self._content_for(path) if is_ours else self._encode(path.name))
        self._tell(f"Sent {path.name} to your browser's downloads.")

    def _try(self, job: Callable[[], None]) -> None:
        try:
            job()
        except RulesbookError as error:
            self._tell(error)

    def _tell(self, news: str | RulesbookError) -> None:
        is_asking = isinstance(news, WouldReplace)
        text = f"{news} Change the name to keep both." if is_asking else news
        self.message.value = notice(text, good=isinstance(news, str)) if news else ""
        set_visible(self.replace_button, is_asking)
