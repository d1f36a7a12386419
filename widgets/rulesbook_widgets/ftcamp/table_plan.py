"""The plan of the table, to look at without playing."""

from rulesbook.core.game import Game
from rulesbook_widgets.table.easel import BoardView


class TablePlan(BoardView):
    """`game` as `side` sees it. A click on a ship or an entry point shows its card."""

    def __init__(self, game: Game, side: str | None = None) -> None:
        super().__init__(game, side or "")
