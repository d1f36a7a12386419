"""A battle on show."""

from rulesbook.battlefleet.sides import ARES
from rulesbook.core.game import Game
from rulesbook_widgets.table.easel import BoardView


class TacticalPlot(BoardView):
    """A battle as `side` sees it, to look at without playing. `select` shows one ship's card and reach."""

    def __init__(self, game: Game, side: str = ARES, select: int | None = None) -> None:
        super().__init__(game, side, select)
