"""Burning, by dragging the tip of a ship's arrow [20.3]."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from rulesbook.battlefleet.boards.battle.controls import Controls, Finishing, close_up, parts_of
from rulesbook.battlefleet.boards.battle.firing import best_shot
from rulesbook.battlefleet.boards.battle.plot import Handle, Mark, Plane, Square, arrow
from rulesbook.battlefleet.opponents.tactical.pilot import intercept, nearest_burn
from rulesbook.battlefleet.opponents.tactical.score import is_beaten
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns, burning_formations, unordered
from rulesbook.battlefleet.tactical.formations import AcceptGroups
from rulesbook.battlefleet.tactical.repair import RepairTheRest
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, burn_cost, true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import EndWithdrawal
from rulesbook.core import Action, Concerns
from rulesbook.tabletop import Button, Draft, Hand, Prompt, StandingOrder

_TOO_FAR = 3  # squares past a ship's reach at which pointing still says why not
_ATTACK_TURNS = 3


def _capacity(ships: Sequence[Ship]) -> int:
    return min(ship.burn_capacity for ship in ships)


def _burn(ships: Sequence[Ship], change: Vector) -> Burn:
    return Burn(tuple(sorted(ship.number for ship in ships)), change)


def _flights(view: Battle) -> list[list[Ship]]:
    """The formations that can still burn, and then the ships that are in none."""
    free = unordered(view)
    formations = burning_formations(view, free)
    return formations + [[ship] for ship in free if not any(ship in formation for formation in formations)]


def _nearest_enemy(view: Battle, cube: Vector) -> Ship | None:
    enemies = view.fleet(enemy_of(view.side))
    live = [ship for ship in enemies if view.counts(ship)] or enemies
    return min(live, key=lambda ship: true_distance(ship.moved().position, cube), default=None)


def _closing(view: Battle, ships: list[Ship]) -> Burn:
    enemy = _nearest_enemy(view, ships[0].position)
    return _burn(ships, intercept(ships, enemy) if enemy else ZERO)


def _in_the_fight(view: Battle, side: str) -> int:
    return sum(map(view.counts, view.fleet(side)))


class Attack(StandingOrder[Battle]):
    """Close in and fire at will, turn after turn. It stops at a loss, and at any choice but these."""

    first: Burn
    until: int  # the turn whose Burn Phase is the player's again
    ships: int  # of the side's own that were in the fight
    was_outgunned: bool

    outlasts_phase = True

    @property
    def orders(self) -> Sequence[Action]:
        return (self.first,)

    def following(self, view: Battle) -> Action | None:
        if not (isinstance(view, Battle) and view.is_deployed) or _in_the_fight(view, view.side) < self.ships:
            return None
        match view.job.step:
            case "burn" if view.turn < self.until:
                return next((_closing(view, ships) for ships in _flights(view)), EndBurns())
            case "combat":
                return best_shot(view)
            case "grouping":
                return AcceptGroups()
            case "repair":
                return RepairTheRest()
            case "withdrawal" if self.was_outgunned or not is_beaten(view, view.side):
                return EndWithdrawal()
        return None

    def concerns(self, view: Battle) -> Concerns:
        return Concerns()


class Flying(Controls):
    """A ship in hand brings its formation with it. One that is taken alone has a burn of nothing drawn."""

    @cached_property
    def flights(self) -> list[list[Ship]]:
        return _flights(self.view)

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
        if not ships or self.board.is_puzzle:
            return
        if any((closing := _closing(self.view, ships)).change):
            yield Button("Close in", self.draft(closing))
        if any(braking := nearest_burn(self.view.drift - ships[0].velocity, _capacity(ships))):
            yield Button("Brake", self.draft(_burn(ships, braking)))
        if len(self.flights) > 1:
            everyone = Finishing(tuple(_closing(self.view, each) for each in self.flights), EndBurns(), "All close in")
            yield Button(everyone.words, Draft(everyone))
        view, side = self.view, self.board.side
        attack = Attack(closing, view.turn + _ATTACK_TURNS, _in_the_fight(view, side), is_beaten(view, side))
        yield Button(self.verb(attack), Draft(attack))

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
        if isinstance(order, Attack):
            return f"Attack for {_ATTACK_TURNS} turns"
        return "The rest coast" if self.view.burns else "Coast"

    def tip(self, order: Any) -> Sequence[str]:
        if isinstance(order, Attack):
            return ["Every ship closes in and fires at will. You are asked again if you lose one."]
        if not isinstance(order, Burn):
            return ()
        ships = [self.view.ships[number] for number in order.ships]
        ends = [ship.moved().position + order.change for ship in ships]
        velocity = ships[0].velocity + order.change
        lines = [f"Burn {burn_cost(ZERO, order.change)} of {_capacity(ships)}: velocity {velocity.signed}"]
        if enemy := _nearest_enemy(self.view, ends[0]):
            gap = min(true_distance(end, enemy.moved().position) for end in ends)
            lines.append(f"Range {gap} to {enemy.number}, if it coasts")
        return lines
