"""How one step of the turn is played on the board. Each step has its own kind of `Controls`."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

from rulesbook.battlefleet.boards.battle.picture import laser_reach, missile_reach
from rulesbook.battlefleet.boards.battle.plot import Mark, Plane, Square
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Bar, Concerns, Order
from rulesbook.tabletop import Board, Button, Draft, Hand, Prompt, Series

_CLOSE = 13  # cubes each way


class Finishing(Series[Battle]):
    """Like orders, and then the one that ends the phase. It is drawn and worded as they are, unless it has `words`."""

    given: tuple[Order[Battle], ...]
    last: Order[Battle]
    words: str = ""

    @property
    def orders(self) -> Sequence[Action]:
        return *self.given, self.last

    def concerns(self, view: Battle) -> Concerns:
        return Concerns(tuple(piece for order in self.given for piece in order.concerns(view).pieces))


def parts_of(order: Action | None) -> Sequence[Any]:
    return order.given if isinstance(order, Finishing) else () if order is None else (order,)


class Controls:
    """As it stands, it is for a side that is only looking. Methods that a `Board` has too mean the same."""

    def __init__(self, board: Board[Battle]) -> None:
        self.board, self.view, self.offers = board, board.view, board.offers

    @cached_property
    def due(self) -> Collection[Any]:
        """The pieces that are ringed, as they wait for an order."""
        return self.view.request.ships if self.view.request else set(self.offers.pieces)

    def unplaced(self, hand: Hand) -> Sequence[Ship]:
        """Ships to draw faintly, where they would go."""
        return ()

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterable[Mark]:
        """What is drawn for `unit`, the piece in hand."""
        return (*laser_reach(unit), *missile_reach(unit)) if unit and self.view.is_deployed else ()

    def focus(self, fight: list[Vector], hand: Hand) -> list[Vector]:
        return fight

    def ghost(self, order: Any) -> Iterable[Mark]:
        return ()

    def first_hand(self, last: Any) -> Hand:
        return self.take(last if last in self.offers.pieces else next(iter(self.offers.pieces), None))

    def take(self, piece: Any) -> Hand:
        return Hand(piece)

    def click(self, hand: Hand, piece: int) -> Hand | Draft | Bar | None:
        return self.take(piece) if piece in self.offers.pieces else None

    def order_at(self, hand: Hand, plane: Plane, square: Square) -> Draft | None:
        return None

    def draft(self, order: Action) -> Draft:
        return Draft(order)

    def usual(self, hand: Hand) -> Draft:
        return self.offers.drafts[0]

    def is_routine(self) -> bool:
        return False

    def buttons(self, hand: Hand) -> Iterable[Button]:
        return ()

    def prompt(self, hand: Hand) -> Prompt | None:
        return None

    def verb(self, order: Any) -> str:
        return str(order)

    def tip(self, order: Any) -> Sequence[str]:
        return ()


def close_up(fight: list[Vector], centre: Vector, reach: int) -> list[Vector]:
    """All within `reach` of `centre`, and as much of the `fight` as leaves those squares large enough to click."""
    near = [Vector(*(min(max(a, b - _CLOSE), b + _CLOSE) for a, b in zip(cube, centre, strict=True))) for cube in fight]
    return [*near, centre - (reach,) * 3, centre + (reach,) * 3]
