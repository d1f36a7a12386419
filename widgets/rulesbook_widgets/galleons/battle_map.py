"""A battle to look at without playing."""

from rulesbook.core.game import Game
from rulesbook_widgets.table.easel import BoardView


class BattleMap(BoardView):
    """As `side` sees it. `select` shows a ship's aspects or, if she is the one to move, where she can go."""

    def __init__(self, game: Game, side: str = "", select: str = "") -> None:
        view = game.view(side or game.to_act or game.sides[0])
        super().__init__(game, side, view.find(select).name if select else view.focus or None)
