"""A ship's record sheet, to look at and export."""

from rulesbook.core.game import Game
from rulesbook.galleons import Design, ship
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.boards.sheet import ship_sheet
from rulesbook_widgets.workshop.record_sheet import RecordSheet


class ShipSheet(RecordSheet):
    """The sheet of a class, a design or a ship, or of the ship called `name` in a game. It exports as SVG."""

    def __init__(self, subject: Ship | Design | Game | str, name: str = "") -> None:
        turn = 0
        if isinstance(subject, Game):
            view = subject.view(subject.sides[0])
            subject, turn = view.find(name), view.turn
        unit = subject if isinstance(subject, Ship) else ship(subject)
        super().__init__(ship_sheet(unit, turn), "ship-sheet.svg")
