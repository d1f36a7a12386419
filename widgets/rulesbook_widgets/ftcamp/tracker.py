"""The turn tracker."""

import ipywidgets as w

from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.ftcamp.boards.tracker import tracker_html
from rulesbook.tabletop.colours import side_colours
from rulesbook_widgets.exhibit import Exhibit


class TurnTracker(Exhibit):
    """The rolls owed, drives, scrolls and score, as `side` knows them."""

    def __init__(self, game: Game, side: str | None = None) -> None:
        super().__init__()
        side = side or game.to_act or game.sides[0]
        with using(game.figures):
            self.text = w.HTML(tracker_html(game.view(side), side_colours(game.sides)))
        self.children = (self.text,)

    def still_html(self) -> str:
        return str(self.text.value)
