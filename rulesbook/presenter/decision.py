"""One decision: the piece in hand, the order being drawn, and what is being pointed at."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import dist
from typing import Any, NamedTuple

from rulesbook.core import Action, Bar
from rulesbook.core.errors import IllegalAction, RulesbookError
from rulesbook.core.seat import Seat
from rulesbook.presenter.frame import Odds, Picture
from rulesbook.presenter.solid import solid_of
from rulesbook.presenter.tips import Tip
from rulesbook.study.exact import odds
from rulesbook.tabletop import Board, Draft, Grip, Hand, Pane, Point, Series
from rulesbook.tabletop.panes import Accents


class Pointer(NamedTuple):
    """What is under the pointer, and what a click there would spell."""

    piece: Any = None
    draft: Draft | None = None
    refusal: Bar | IllegalAction | None = None
    hand: Hand | None = None
    pane: str = ""
    at: Point | None = None


class Decision:
    def __init__(self, seat: Seat, board: Board[Any], last: Hashable = None) -> None:
        self._seat, self.board = seat, board
        self.hand = board.first_hand(last) if board.offers else Hand()
        self.is_chosen = False  # by the player, so that a second click gives it
        self.looking: Any = None
        self.pointer = self._anchor = Pointer()
        self._panes: tuple[Hand, Sequence[Pane]] | None = None
        self._solid: tuple[tuple[Hand, Accents], str] | None = None
        self._odds: dict[Action, Odds | None] = {}

    @property
    def panes(self) -> Sequence[Pane]:
        if self._panes is None or self._panes[0] is not self.hand:
            self._panes = self.hand, self.board.panes(self.hand)
        return self._panes[1]

    @cached_property
    def _keys(self) -> dict[str, Hashable]:
        listed = (key for key, _, _ in self.board.roster())
        return {str(key): key for key in (*self.board.names.values(), *self.board.offers.pieces, *listed)}

    def piece_named(self, name: str) -> Hashable:
        drawn = (piece.key for pane in self.panes for piece in pane.pieces if str(piece.key) == name)
        return next(drawn, self._keys.get(name))

    @property
    def due(self) -> Draft:
        """What the blue button gives."""
        return self.hand.draft or self.board.usual(self.hand)

    def why_not(self, draft: Draft | None) -> IllegalAction | None:
        if draft and isinstance(series := draft.order, Series):
            bar = series.bar(self.board.view)
            return IllegalAction(bar.rule, bar.reason) if bar else self._seat.why_not(series.orders[0])
        return self._seat.why_not(draft.order) if draft else None

    def _spelling(self, found: Hand | Draft | Bar | None, pointer: Pointer) -> Pointer:
        if isinstance(found, Hand):
            return pointer._replace(hand=found)
        if refusal := found if isinstance(found, Bar) else self.why_not(found):
            return pointer._replace(refusal=refusal)
        return pointer._replace(draft=found if isinstance(found, Draft) else None)

    def at_piece(self, name: str, pane: str = "") -> Pointer:
        key = self.piece_named(name)
        shown = sorted(self.panes, key=lambda shown: shown.key != pane)
        places = (Pointer(key, pane=each.key, at=it.at) for each in shown for it in each.pieces if it.key == key)
        pointer = next(places, Pointer(key))
        return self._spelling(
            self.board.click(self.hand, key) if self.board.offers and key is not None else None, pointer
        )

    def at_place(self, pane: Pane, point: Point, name: str = "") -> Pointer:
        spot = next((spot for spot in pane.spots if str(spot.key) == name), None) if name else None
        place = spot.key if spot else self.board.place_at(pane.key, point)
        if place is None or not self.board.offers:
            return Pointer()
        pointer = Pointer(pane=pane.key, at=spot.at if spot else point)
        return self._spelling(self.board.order_at(self.hand, pane.key, place), pointer)

    def drag(self, pane: Pane, point: Point) -> None:
        pointer = self.at_place(pane, point)
        is_tethered = any(isinstance(mark, Grip) and mark.is_tethered for mark in pane.marks)
        if not pointer.draft and is_tethered and pane.spots:
            pointer = self.at_place(pane, min((spot.at for spot in pane.spots), key=lambda at: dist(at, point)))
        if pointer.draft:
            self.choose(pointer.draft, pointer)
        self.pointer = pointer

    def at_button(self, draft: Draft) -> Pointer:
        return self._spelling(draft, Pointer())

    def click(self, pointer: Pointer) -> Action | None:
        """Choose what is pointed at. If it was chosen already, return the order to give."""
        is_again = self.is_chosen and pointer.draft and pointer.draft.order == self.hand.order
        # Checking a place on a second map is no second click.
        is_on_another_map = pointer.pane and self._anchor.pane not in ("", pointer.pane)
        if is_again and not is_on_another_map:
            return self.hand.order
        if pointer.draft:
            self.choose(pointer.draft, pointer)
        elif pointer.hand:
            self.hand, self.is_chosen, self.looking = pointer.hand, False, None
            self.pointer = self._anchor = Pointer()
        else:
            self.looking, self.pointer = pointer.piece, pointer
        return None

    def choose(self, draft: Draft, pointer: Pointer | None = None) -> None:
        """Draw an order. Its piece comes into the hand, if it is another's."""
        pieces = () if self.why_not(draft) else self.board.offers.concerns(draft.order).pieces
        piece = pieces[0] if pieces and self.hand.piece not in pieces else self.hand.piece
        self.hand, self.is_chosen, self.looking = Hand(piece, draft), True, None
        self.pointer, self._anchor = Pointer(), pointer or Pointer()

    def back_out(self) -> None:
        if self.looking is None or self.is_chosen:
            self.hand = self.board.take(self.hand.piece) if self.is_chosen else Hand(self.hand.piece)
        self.is_chosen, self.looking = False, None
        self.pointer = self._anchor = Pointer()

    @property
    def previewed(self) -> Action | None:
        """The legal order whose ghost and odds are on show."""
        draft = self.pointer.draft or self.hand.draft
        return draft.order if draft and not self.why_not(draft) else None

    @property
    def carded(self) -> Any:
        return next((key for key in (self.pointer.piece, self.looking) if key is not None), self.hand.piece)

    def odds(self, order: Action) -> Odds | None:
        if order not in self._odds and (counted := self.board.chances(order)):
            self._odds[order] = Odds(*counted)
        if order not in self._odds:
            try:
                rule = self.board.forecast(order)
                found = odds(rule) if rule else None
            except RulesbookError as error:  # strict play, or too many rolls to count
                self._odds[order] = Odds((), str(error))
            else:
                chances = (
                    [(str(result), float(found[result])) for result in sorted(found, key=self.board.rank)]
                    if found
                    else []
                )
                self._odds[order] = Odds(chances, found.footnote) if found else None
        return self._odds[order]

    def _marked(self, order: Action | None) -> Accents:
        about = self.board.offers.concerns(order) if order else None
        held = () if self.hand.piece is None else (self.hand.piece,)
        if about and self.hand.piece in about.pieces:
            held += about.pieces
        return Accents(held, about.target if about else None, self.carded if self.carded not in held else None)

    def solid(self) -> str:
        """The 3D view, which is drawn again only when it would differ."""
        order = self.previewed
        shown = Hand(self.hand.piece, Draft(order) if order else None), self._marked(order)
        if self._solid is None or self._solid[0] != shown:
            self._solid = shown, solid_of(self.board, *shown)
        return self._solid[1]

    def picture(self) -> Picture:
        board, order = self.board, self.previewed
        marked = self._marked(order)
        accents = {
            pane.key: marked._replace(ghost=board.ghost(order, pane.key) if order else ()) for pane in self.panes
        }
        return Picture(self.panes, accents, self._tip(order), board.solid_view)

    def _tip(self, order: Action | None) -> Tip | None:
        pointer = self.pointer if self.pointer.draft or self.pointer.refusal else self._anchor
        if pointer.at is None:
            return None
        if pointer.refusal:
            return Tip(pointer.pane, pointer.at, [pointer.refusal.reason], pointer.refusal.rule)
        return Tip(pointer.pane, pointer.at, self.board.tip(order)) if order else None

    def places_of_note(self, pane: Pane) -> list[Point]:
        """The piece in hand first, then its target and its marked places."""
        about = self.board.offers.concerns(order) if (order := self.previewed) else None
        wanted = self.hand.piece, about.target if about else None
        places = [piece.at for key in wanted for piece in pane.pieces if piece.key == key]
        return places + [spot.at for spot in pane.spots]
