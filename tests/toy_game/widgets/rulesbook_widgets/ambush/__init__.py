from collections.abc import Sequence

import ipywidgets as w

from rulesbook.ambush.battle import Battle
from rulesbook.core.events import Event
from rulesbook_widgets.play.board import Board
from rulesbook_widgets.text import grid


class Fleets(Board):
    def __init__(self) -> None:
        super().__init__()
        self.table = w.HTML()
        self.children = (self.table,)

    def show(self, view: Battle, side: str, events: Sequence[Event]) -> None:
        self.table.value = grid(("Side", "Ships"), [(name, ", ".join(ships)) for name, ships in view.fleets.items()])
