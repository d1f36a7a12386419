"""A battle on show, and a craft's record sheet."""

from rulesbook.battlespace.boards.sheet import sheet
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import Design
from rulesbook.core.game import Game
from rulesbook_widgets.table.easel import BoardView
from rulesbook_widgets.workshop import record_sheet


class BattleMap(BoardView):
    """A click on a unit shows its card and its field of fire. `arcs_of` names one to begin with."""

    def __init__(self, game: Game, arcs_of: str | None = None) -> None:
        super().__init__(game, select=arcs_of)


class RecordSheet(record_sheet.RecordSheet):
    """A craft's sheet, with a button that exports it as SVG."""

    def __init__(self, craft: Craft | Design | str) -> None:
        super().__init__(sheet(craft))
