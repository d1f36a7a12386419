"""Panes to look at and point on, with no game being played: for lessons, and for a position on show."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.core.seat import Seat
from rulesbook.presenter import parts
from rulesbook.presenter.boards import board_of
from rulesbook.presenter.frame import Picture
from rulesbook.presenter.gestures import Cue, Gesture
from rulesbook.presenter.solid import ringed
from rulesbook.presenter.viewer import Viewer
from rulesbook.tabletop import Card, Hand, Pane, Point
from rulesbook.tabletop.nodes import node
from rulesbook.tabletop.panes import Accents
from rulesbook.tabletop.solids import Drawing


class Touch(NamedTuple):
    """A "point", "click" or "drag" in a pane, with the key of the piece or marked place under it, if any."""

    kind: str
    pane: str
    at: Point
    piece: Any = None
    place: Any = None


class Easel:
    """Set `picture`, and perhaps `card` and `drawing`. `on_touch` may set them again."""

    def __init__(self, on_touch: Callable[[Touch], object] | None = None, height: int = 440) -> None:
        self.picture = Picture()
        self.card: Card | None = None
        self.drawing: Drawing | None = None
        self.viewer, self._on_touch, self._height = Viewer(), on_touch, height

    def answer(self, gesture: Gesture) -> Iterator[Cue]:
        panes = self.picture.panes
        if not self.viewer.take(gesture, panes) and self._on_touch and (gesture.pane or gesture.piece):
            self._on_touch(self._touch(gesture, panes))
        yield self.cue()

    def _touch(self, gesture: Gesture, panes: Sequence[Pane]) -> Touch:
        pane = next((pane for pane in panes if pane.key == gesture.pane), panes[0])
        piece = next((it.key for each in panes for it in each.pieces if str(it.key) == gesture.piece), None)
        place = next((spot.key for spot in pane.spots if str(spot.key) == gesture.place), None)
        return Touch(gesture.kind, pane.key, self.viewer.camera(pane).place((gesture.x, gesture.y)), piece, place)

    def cue(self) -> Cue:
        for pane in self.picture.panes:
            if pane.follows:
                self.viewer.attend(pane, ())
        board = node("div.rb-board", self.viewer.draw(*self.picture))
        card = node("aside.rb-side", node("section.rb-card", parts.record(self.card))) if self.card else None
        solid = self.drawing.as_json if self.drawing and self.viewer.shows_solid(self.picture.solid_view) else None
        return Cue(node("div.rb-easel.rb-look", (board, card), style=f"height:{self._height}px"), solid=solid)


class Position(Easel):
    """A game as `side` sees it. A click on a piece shows its card and its reach."""

    def __init__(self, game: Game, side: str = "", select: Any = None) -> None:
        super().__init__(self._look)
        seat = Seat(game, side or game.to_act or game.sides[0])
        self._figures = game.figures
        with using(game.figures):
            self.board = board_of(game, seat.side, seat.chronicle.entries())
        self.select(select)

    def select(self, piece: Any) -> None:
        board, hand = self.board, Hand(piece)
        with using(self._figures):
            panes = board.panes(hand)
            accents = dict.fromkeys((pane.key for pane in panes), Accents((piece,)))
            self.picture, drawing = Picture(panes, accents, None, board.solid_view), board.solid(hand)
            self.drawing = drawing and ringed(drawing, Accents((piece,)))
            self.card = board.card(piece, hand) or Card("Click a piece to see its card.")

    def _look(self, touch: Touch) -> None:
        if touch.kind == "click":
            self.select(touch.piece)
