"""Drafts: a form's contents, saved after each edit even if they are not yet a valid design (docs/saves.md)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.keeping import DRAFT, Keeper, format_of, slug
from rulesbook.core.plain_data import from_data, to_data
from rulesbook_widgets.files.courier import bare_name
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.files.saved_list import SavedList
from rulesbook_widgets.text import notice


@dataclass
class Draft:
    of: str  # the `kind` of the widget that made it
    name: str
    stage: str
    work: dict[str, Any]  # the last valid design
    values: dict[str, Any]  # what the form's boxes hold
    file: str = ""  # where Save was to write it


class Drafts(w.VBox):  # type: ignore[misc]
    """Keeps a tool's work in progress, and lists the earlier work of its `kind`, which it opens through `files`."""

    def __init__(self, kind: str, files: FileBar) -> None:
        self.kind, self.keeper, self._files = kind, Keeper(slug(kind)), files
        self._last: Draft | None = None
        self.saved, self.trouble = SavedList(files.take, lambda kept: kept.kind == kind), w.HTML()
        super().__init__([self.saved, self.trouble])
        files.name.observe(lambda _: self.keep(self._last) if self._last else None, "value")

    def keep(self, draft: Draft) -> None:
        self._last = draft = replace(draft, file=self._files.full_name)
        try:
            self.keeper.keep(DRAFT.encode(to_data(draft)))
            self.trouble.value = ""
        except FileError as error:
            self.trouble.value = notice(f"This work is not being kept. {error} Use Download to take a copy.")

    def turn_over(self, opened: Document | None = None) -> None:
        """Start a new draft file, or go on with the one that was `opened`. The last draft joins the list."""
        self.keeper, self._last = Keeper(slug(self.kind)), None
        if opened:
            self.keeper.go_on_with(opened)
        self.saved.refresh(in_use=self.keeper.path)

    def restore(self, file: Document, fill: Callable[[Draft], None], present: Draft) -> bool:
        """If `file` is a draft, `fill` the form from it. If it is a damaged one, the `present` work comes back."""
        if format_of(file.content) != DRAFT.name:
            return False
        draft = from_data(Draft, DRAFT.decode(file.content, file.name), file.name)
        if draft.of != self.kind:
            raise FileError(f"{file.name} holds a {draft.of}, not a {self.kind}.")
        try:
            fill(draft)
        except (RulesbookError, TraitError, TypeError, ValueError, LookupError, AttributeError):
            fill(present)
            raise FileError(f"{file.name} is damaged: its values do not fit the form.") from None
        self._last = None  # or the work that is leaving would take the new name
        if draft.file:
            self._files.name.value = _file_name(draft, file)
        return True


def _file_name(draft: Draft, opened: Document) -> str:
    """The shortest name for the draft's file. An uploaded draft may name no folder."""
    if opened.path is None:
        return bare_name(draft.file)
    path = Path(draft.file)
    return path.name if path.parent == Path.cwd() else draft.file
