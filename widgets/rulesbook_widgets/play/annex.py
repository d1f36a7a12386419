"""Handing work on from one tool, or from the table, to another."""

from typing import Any

import ipywidgets as w

from rulesbook_widgets.exhibit import close_all
from rulesbook_widgets.game_widgets import names_in
from rulesbook_widgets.look.page import bring_into_view


class Annex(w.VBox):  # type: ignore[misc]
    """The place under a widget where it opens the next one, such as the battle for a design."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: Any = None
        self.taker: Any = None  # a tool elsewhere on the page, which is waiting for its work to come back

    def show(self, widget: w.Widget) -> None:
        """Show `widget` in place of the last one."""
        last, self.shown, self.children = self.shown, widget, (widget,)
        bring_into_view(widget)
        if last:
            close_all(last)

    def hand_on(self, game: str, kind: str, work: object) -> None:
        """Give `work` to the `receive` of the tool of this `kind` among the game's `TOOLS`, opening one if need be."""
        tool = next((it for it in (self.taker, self.shown) if getattr(it, "kind", None) == kind), None)
        if tool:
            bring_into_view(tool)
        else:
            self.show(tool := next(it for it in names_in(game)["TOOLS"] if it.kind == kind)())
        tool.receive(work)
