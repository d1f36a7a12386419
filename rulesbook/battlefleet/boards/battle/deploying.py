"""Setting up, by dragging ships from where they would go by default [25]."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from rulesbook.battlefleet.boards.battle.controls import Controls
from rulesbook.battlefleet.boards.battle.plot import PLAN, Counter, Handle, Mark, Plane, Sphere, Square, arrow
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.deployment import MAX_ENTRY_SPEED, ChooseEntry, Place, default_deployment
from rulesbook.battlefleet.tactical.setup import BASE_SPACING
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import Vector, true_distance
from rulesbook.battlefleet.tactical.state import Entry
from rulesbook.tabletop import Button, Draft, Hand, Prompt


class Placing(Controls):
    due = ()  # they are faint already

    @cached_property
    def _defaults(self) -> dict[int, Ship]:
        return {ship.number: ship for ship in default_deployment(self.view)}

    def _cube(self, hand: Hand) -> Vector:
        return hand.order.cube if isinstance(hand.order, Place) else self._defaults[hand.piece].position

    def unplaced(self, hand: Hand) -> Sequence[Ship]:
        return [s._replace(position=self._cube(hand)) if n == hand.piece else s for n, s in self._defaults.items()]

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterator[Mark]:
        if unit and unit.number in self._defaults:
            yield Handle(self._cube(hand))
            for base in self.view.ships.values():
                if unit.kind == base.kind == "Base":
                    yield Sphere(base.position, BASE_SPACING - 1, PLAN)

    def ghost(self, order: Any) -> Iterator[Mark]:
        if isinstance(order, Place):
            ship = self._defaults[order.ship]
            yield Counter(ship._replace(position=order.cube), self.board.colours[ship.side])

    def first_hand(self, last: Any) -> Hand:
        """Somebody who has placed one ship is handed the next."""
        return super().first_hand(last) if last in self.view.ships and self.view.fleet(self.board.side) else Hand()

    def click(self, hand: Hand, piece: int) -> Hand | None:
        return Hand(piece) if piece in self._defaults else None

    def order_at(self, hand: Hand, plane: Plane, square: Square) -> Draft | None:
        if hand.piece not in self._defaults:
            return None
        return Draft(Place(hand.piece, plane.cube(square, self._cube(hand))))

    def prompt(self, hand: Hand) -> Prompt:
        if ship := self._defaults.get(hand.piece):
            return Prompt(f"Place {ship}.", "Drag the yellow ring, or click a square.")
        return Prompt("Deploy.", "Click a ship to put it elsewhere.")

    def verb(self, order: Any) -> str:
        return f"Place at {Vector(*order.cube)}" if isinstance(order, Place) else "Accept the usual places"

    def tip(self, order: Any) -> Sequence[str]:
        if not isinstance(order, Place):
            return ()
        ranges = sorted(
            (true_distance(order.cube, s.position), str(s)) for s in self.view.fleet(enemy_of(self.board.side))
        )
        return [str(Vector(*order.cube)), *(f"Range {gap} to {name}" for gap, name in ranges[:1])]


class Entering(Controls):
    """Choosing the side of the Display to come in at, and the velocity [25.23]."""

    @cached_property
    def _default(self) -> list[Ship]:
        return default_deployment(self.view)

    def _arrivals(self, order: ChooseEntry) -> list[Ship]:
        trial = self.view.copy()
        trial.entries += ((self.board.side, Entry(order.face, order.velocity)),)
        return default_deployment(trial)

    def _straight_in(self, face: str) -> ChooseEntry:
        """At the default's speed."""
        speed = true_distance(self._default[0].velocity, self.view.drift) * (1 if face[0] == "-" else -1)
        return ChooseEntry(face, Vector(*(speed if axis == face[1] else 0 for axis in "xyz")))

    def _drawn(self, hand: Hand) -> tuple[ChooseEntry, Vector]:
        """The entry, and the cube that its velocity is measured from."""
        order = hand.order
        if not isinstance(order, ChooseEntry):
            entries = (self._straight_in(entry.face) for entry in self.offers.orders(ChooseEntry))
            order = next(entry for entry in entries if entry.velocity + self.view.drift == self._default[0].velocity)
        return order, self._arrivals(order)[0].position + self.view.drift

    def unplaced(self, hand: Hand) -> Sequence[Ship]:
        return self._arrivals(self._drawn(hand)[0])

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterator[Mark]:
        order, start = self._drawn(hand)
        yield Handle(start + order.velocity, start, MAX_ENTRY_SPEED)

    def focus(self, fight: list[Vector], hand: Hand) -> list[Vector]:
        order, start = self._drawn(hand)
        reach = (MAX_ENTRY_SPEED,) * 3
        return [*(ship.position for ship in self._arrivals(order)), start - reach, start + reach, self.view.centre]

    def ghost(self, order: Any) -> Iterator[Mark]:
        for ship in self._arrivals(order) if isinstance(order, ChooseEntry) else ():
            yield arrow(ship.position, ship.moved().position)

    def first_hand(self, last: Any) -> Hand:
        return Hand()

    def order_at(self, hand: Hand, plane: Plane, square: Square) -> Draft:
        order, start = self._drawn(hand)
        return Draft(ChooseEntry(order.face, plane.offset(square, start, MAX_ENTRY_SPEED, order.velocity)))

    def buttons(self, hand: Hand) -> Iterator[Button]:
        for face in (entry.face for entry in self.offers.orders(ChooseEntry)):
            yield Button(f"From {face}", Draft(self._straight_in(face)), is_draft=True)

    def prompt(self, hand: Hand) -> Prompt:
        return Prompt("Enter.", "Pick a side on the card, and drag the yellow ring.")

    def verb(self, order: Any) -> str:
        return f"Enter from {order.face}" if isinstance(order, ChooseEntry) else "Accept the usual entry"

    def tip(self, order: Any) -> Sequence[str]:
        if not isinstance(order, ChooseEntry):
            return ()
        return [
            f"Speed {true_distance(order.velocity)} of {MAX_ENTRY_SPEED}: velocity {Vector(*order.velocity).signed}"
        ]
