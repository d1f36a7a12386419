"""The strategic map, to look at without playing."""

from rulesbook import catalog
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.galleons.boards import campaign_chart as chart
from rulesbook.galleons.boards.campaign import CampaignBoard
from rulesbook.galleons.boards.campaign_cards import hex_card
from rulesbook.galleons.boards.campaign_picture import MARS
from rulesbook.presenter.easel import Easel, Touch
from rulesbook.presenter.frame import Picture
from rulesbook.tabletop import Hand, Patch
from rulesbook.tabletop.hexes import borders
from rulesbook.tabletop.offers import Offers
from rulesbook.tabletop.panes import Accents, still
from rulesbook_widgets.exhibit import dropdown
from rulesbook_widgets.table.easel import LivePicture

_HEIGHT = 720  # pixels, at which the whole map's names are clear of each other


class CampaignMap(LivePicture):
    """Give it a `game` to look at one without playing. With none, it shows a new campaign."""

    def __init__(self, game: Game | None = None) -> None:
        game = game or catalog.new_game("galleons", "red-captains", seed=0)
        side, self._figures = game.sides[0], game.figures
        view = game.view(side)
        offers = Offers((), lambda order: game.rules.concerns(view, order))
        self._board, self._chosen = CampaignBoard(game.rules, view, side, game.sides, offers, ()), view.hex
        self.layer = dropdown("Colour by", options=list(chart.LAYERS))
        self.layer.observe(lambda _: self._recolour(), "value")
        easel = Easel(self._look, _HEIGHT)
        self._paint(easel)
        super().__init__(easel)
        self.children = (self.layer, *self.children)

    def _paint(self, easel: Easel) -> None:
        with using(self._figures):
            (pane,), layer = self._board.panes(Hand()), self.layer.value
            whole = pane._replace(focus=chart.BOUNDS, scales=(0.001, pane.scales[1]))
            whole = whole._replace(scenery=chart.scenery(layer), legend=chart.legend(layer))
            ring = Patch(borders([self._chosen]), edge=pane.ground.ink, width=2)
            easel.picture, easel.card = Picture([whole], {MARS: Accents(ghost=[ring])}), hex_card(self._chosen)

    def _recolour(self) -> None:
        self._paint(self.easel)
        self.draw()

    def _look(self, touch: Touch) -> None:
        if touch.kind == "click" and (place := self._board.place_at(MARS, touch.at)):
            self._chosen = place
            self._paint(self.easel)

    def still_svg(self) -> str:
        """Without the hexes, which would be a third of its size."""
        (pane,) = self.easel.picture.panes
        plain = pane._replace(scenery=tuple(shape for shape in pane.scenery if shape is not chart.GRID))
        return still([plain], width=560, height=_HEIGHT)
