"""The war room: a war to look at without playing."""

import ipywidgets as w

from rulesbook.battlefleet.boards.war.sheets import transit_tracks
from rulesbook.battlefleet.sides import ARES
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook_widgets.battlefleet.war.morale_chart import morale_chart
from rulesbook_widgets.exhibit import row
from rulesbook_widgets.table.easel import BoardView


class WarRoom(BoardView):
    """The map, the transit tracks and the course of morale, as `side` sees them."""

    def __init__(self, game: Game, side: str = ARES) -> None:
        super().__init__(game, side)
        view = game.view(side)
        with using(game.figures):
            self.tracks = w.HTML(transit_tracks(view), layout={"flex": "1 1 460px"})
        self.chart = morale_chart(view)
        self.children += (row(self.tracks, self.chart),)
