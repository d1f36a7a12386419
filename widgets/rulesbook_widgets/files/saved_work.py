"""All of the reader's saved work, each piece opening in its own widget."""

from functools import partial
from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import FileError
from rulesbook.core.files import Document
from rulesbook.core.house_rules import HOUSE_RULES
from rulesbook.core.keeping import Kept, kind_of
from rulesbook.core.save_format import SAVE
from rulesbook.core.scenario import SCENARIO
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.files.saved_list import SavedList
from rulesbook_widgets.game_widgets import tools
from rulesbook_widgets.house.editor import HouseRulesEditor
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.look.page import bring_into_view
from rulesbook_widgets.play.panel import PlayPanel


def _tool_for(kind: str) -> Any:
    """The widget class that opens this kind of file, from the games' `TOOLS`, or None."""
    return next((tool for tool in tools() if tool.kind == kind), None)


def can_open(kept: Kept) -> bool:
    return kept.kind in (SAVE.name, SCENARIO.name, HOUSE_RULES.name) or _tool_for(kept.kind) is not None


def _tool_converting(file: Document) -> Any:
    return next((tool for tool in tools() if hasattr(tool, "is_foreign") and tool.is_foreign(file)), None)


def widget_for(file: Document) -> Any:
    tool = _tool_for(kind := kind_of(file.content)) or _tool_converting(file)
    if kind == HOUSE_RULES.name:
        tool = partial(HouseRulesEditor, catalog.house_rules_in(file.content, file.name).game)
    if not tool:
        if file.name.lower().endswith((".csv", ".xlsx")):
            hints = (tool.spreadsheet_hint for tool in tools() if hasattr(tool, "spreadsheet_hint"))
            raise FileError(" ".join([f"{file.name} is a spreadsheet.", *hints]))
        return PlayPanel.of_file(file)
    widget: Any = tool()
    try:
        widget.files.take(file)
    except FileError:
        widget.close()
        raise
    return widget


class SavedWork(Exhibit):
    """Continue, a list of every saved game and design, and Upload."""

    is_framed = False

    def __init__(self) -> None:
        super().__init__()
        self.saved, self.place = SavedList(self.take, can_open, uploads=True), w.VBox()
        self.work: Any = None
        self.children = (Lifeline(self), self.saved, self.place)

    def take(self, file: Document) -> None:
        if isinstance(self.work, PlayPanel):
            self.work.sitting.check_kept()
        last, self.work = self.work, widget_for(file)
        self.place.children = (self.work,)
        bring_into_view(self.work)
        if last:
            last.close()
        self.saved.refresh(in_use=file.path)

    def still_html(self) -> str:
        return "<i>Run this cell to continue a game, or to open any of your saved work.</i>"
