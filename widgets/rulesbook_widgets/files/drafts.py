"""A form as it stands, kept after each edit though it may not spell a whole design yet (docs/saves.md)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.core.files import Document, Format
from rulesbook.core.keeping import Keeper, format_of, slug
from rulesbook.core.plain_data import from_data, to_data
from rulesbook_widgets.files.saved_list import SavedList
from rulesbook_widgets.text import notice

DRAFT = Format("Rulesbook draft", 1, 8_000_000)


@dataclass
class Draft:
    """`of` is the kind of work, and `work` the last whole piece of it. `values` are what the form's boxes hold."""

    of: str
    name: str
    stage: str
    work: dict[str, Any]
    values: dict[str, Any]


class Drafts(w.VBox):  # type: ignore[misc]
    """Keeps a tool's work in progress, and lists the earlier work of its `kind`, which it hands to `take`."""

    def __init__(self, kind: str, take: Callable[[Document], None]) -> None:
        self.kind, self.keeper = kind, Keeper(slug(kind))
        self.saved, self.trouble = SavedList(take, lambda kept: kept.kind == kind), w.HTML()
        super().__init__([self.saved, self.trouble])

    def keep(self, draft: Draft) -> None:
        try:
            self.keeper.keep(DRAFT.encode(to_data(draft)))
            self.trouble.value = ""
        except FileError as error:
            self.trouble.value = notice(f"This work is not being kept. {error} Use Download to take a copy.")

    def turn_over(self, opened: Document | None = None) -> None:
        """Other work has taken the screen. It gets a file of its own, and the last joins the list."""
        self.keeper = Keeper(slug(self.kind))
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
        return True
