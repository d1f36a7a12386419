"""Burning, by dragging the tip of a ship's arrow [20.3]."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from rulesbook.battlefleet.boards.battle.controls import Controls, Finishing, close_up, parts_of
from rulesbook.battlefleet.boards.battle.plot import Handle, Mark, Plane, Square, arrow
from rulesbook.battlefleet.opponents.tactical.pilot import intercept, nearest_burn
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns, burning_formations, unordered
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, burn_cost, true_distance
from rulesbook.core import Action
from rulesbook.tabletop import Button, Draft, Hand, Prompt

_TOO_FAR = 3  # squares past a ship's reach at which pointing still says why not


def _capacity(ships: Sequence[Ship]) -> int:
    return min(ship.burn_capacity for ship in ships)


def _burn(ships: Sequence[Ship], change: Vector) -> Burn:
    return Burn(tuple(sorted(ship.number for ship in ships)), change)


class Flying(Controls):
    """A ship in hand brings its formation with it. One that is taken alone has a burn of nothing drawn."""

    @cached_property
    def flights(self) -> list[list[Ship]]:
        """The formations that can still burn, and then the ships that are in none."""
        free = unordered(self.view)
        formations = burning_formations(self.view, free)
        return formations + [[ship] for ship in free if not any(ship in formation for formation in formations)]

    def _flight(self, number: Any) -> list[Ship]:
        return next((ships for ships in self.flights if self.view.ships.get(number) in ships), [])

    def _drawn(self, hand: Hand) -> tuple[list[Ship], Vector]:
        """The ships in hand, and their change of velocity so far."""
        for burn in parts_of(hand.order):
            if isinstance(burn, Burn) and hand.piece in burn.ships:
                return [self.view.ships[number] for number in burn.ships], burn.change
        return self._flight(hand.piece), ZERO

    def _coasting(self, number: int) -> Vector:
        return self.view.ships[number].moved().position

    def _nearest_enemy(self, cube: Vector) -> Ship | None:
        enemies = self.view.fleet(enemy_of(self.board.side))
        live = [ship for ship in enemies if self.view.counts(ship)] or enemies
        return min(live, key=lambda ship: true_distance(ship.moved().position, cube), default=None)

    def _closing(self, ships: list[Ship]) -> Burn:
        enemy = self._nearest_enemy(ships[0].position)
        return _burn(ships, intercept(ships, enemy) if enemy else ZERO)

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterable[Mark]:
        ships, change = self._drawn(hand)
        if ships:
            start = self._coasting(hand.piece)
            yield Handle(start + change, start, _capacity(ships))

    def focus(self, fight: list[Vector], hand: Hand) -> list[Vector]:
        ships, _ = self._drawn(hand)
        return close_up(fight, self._coasting(hand.piece), _capacity(ships)) if ships else fight

    def ghost(self, order: Any) -> Iterator[Mark]:
        for number in order.ships if isinstance(order, Burn) else ():
            yield arrow(self.view.ships[number].position, self._coasting(number) + order.change)

    def click(self, hand: Hand, piece: int) -> Hand | None:
        if not (flight := self._flight(piece)):
            return None
        ships, _ = self._drawn(hand)
        if piece == hand.piece and len(ships) > 1:
            return Hand(piece, Draft(Burn((piece,), ZERO)))
        return Hand(piece, hand.draft if ships == flight else None)

    def order_at(self, hand: Hand, plane: Plane, square: Square) -> Draft | None:
        ships, planned = self._drawn(hand)
        if not ships:
            return None
        change = plane.offset(square, self._coasting(hand.piece), _capacity(ships), planned)
        is_near = true_distance((*plane.flat(change), 0)) <= _capacity(ships) + _TOO_FAR
        return self.draft(_burn(ships, change)) if is_near else None

    def draft(self, order: Action) -> Draft:
        """The burn of the last ships ends the phase."""
        if isinstance(order, Burn) and len(order.ships) == sum(map(len, self.flights)):
            return Draft(Finishing((order,), EndBurns()))
        return Draft(order)

    def buttons(self, hand: Hand) -> Iterator[Button]:
        ships, _ = self._drawn(hand)
        if not ships:
            return
        if any((closing := self._closing(ships)).change):
            yield Button("Close in", self.draft(closing))
        if any(braking := nearest_burn(self.view.drift - ships[0].velocity, _capacity(ships))):
            yield Button("Brake", self.draft(_burn(ships, braking)))
        if len(self.flights) > 1:
            everyone = Finishing(tuple(map(self._closing, self.flights)), EndBurns(), "All close in")
            yield Button(everyone.words, Draft(everyone))

    def prompt(self, hand: Hand) -> Prompt:
        ships, change = self._drawn(hand)
        if not ships:
            return Prompt("Burn.", "Click a ship to steer it." if self.flights else "Every ship has its burn.")
        lead = f"Steer {len(ships)} ships." if len(ships) > 1 else f"Steer {ships[0]}."
        if any(change):
            return Prompt(lead, "The other map sets the third axis.")
        return Prompt(lead, "Drag the yellow ring, or click a marked square.")

    def verb(self, order: Any) -> str:
        if isinstance(order, Burn):
            return f"Burn {Vector(*order.change).signed}" if any(order.change) else "Hold course"
        return "The rest coast" if self.view.burns else "Coast"

    def tip(self, order: Any) -> Sequence[str]:
        if not isinstance(order, Burn):
            return ()
        ships = [self.view.ships[number] for number in order.ships]
        ends = [ship.moved().position + order.change for ship in ships]
        velocity = ships[0].velocity + order.change
        lines = [f"Burn {burn_cost(ZERO, order.change)} of {_capacity(ships)}: velocity {velocity.signed}"]
        if enemy := self._nearest_enemy(ends[0]):
            gap = min(true_distance(end, enemy.moved().position) for end in ends)
            lines.append(f"Range {gap} to {enemy.number}, if it coasts")
        return lines
