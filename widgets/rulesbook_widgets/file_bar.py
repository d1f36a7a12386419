"""Saving to and opening from a named file."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from rulesbook.core.errors import FileError, RulesbookError
from rulesbook_widgets.exhibit import button, row, set_visible
from rulesbook_widgets.text import notice


class FileBar(w.VBox):  # type: ignore[misc]
    """A file name with Save and Load. It asks before it replaces a file that it did not write or open."""

    def __init__(
        self,
        name: str,
        save: Callable[[Path], object],
        load: Callable[[Path], object] | None = None,
        save_text: str = "Save",
    ) -> None:
        self.name = w.Text(name, description="File", style={"description_width": "initial"})
        self.save_button, self.load_button, self.message = button(save_text), button("Load"), w.HTML()
        super().__init__([row(self.name, self.save_button, self.load_button), self.message])
        self._save, self._load = save, load
        set_visible(self.load_button, load)
        self._replaceable: Path | None = None
        self.save_button.on_click(lambda _: self._try(self._on_save))
        self.load_button.on_click(lambda _: self._try(self._on_load))

    def _try(self, job: Callable[[Path], str]) -> None:
        try:
            if not (name := self.name.value.strip().strip('"')):
                raise FileError("Type a file name first.")
            self.message.value = job(Path(name).expanduser())
        except (RulesbookError, OSError) as error:
            self.message.value = notice(error)

    def _on_save(self, path: Path) -> str:
        is_another = path.exists() and path != self._replaceable
        self._replaceable = path
        if is_another:
            again = self.save_button.description
            return notice(f"{path} already exists. Click {again} again to replace it, or change the name.")
        self._save(path)
        return notice(f"Saved as {path}.", good=True)

    def _on_load(self, path: Path) -> str:
        assert self._load
        self._load(path)
        self._replaceable = path
        return notice(f"Opened {path}.", good=True)
