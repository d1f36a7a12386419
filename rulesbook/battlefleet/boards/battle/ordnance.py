"""Launching missiles and fighters, and steering missiles [22]."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from rulesbook.battlefleet.boards.battle.controls import Controls, Finishing, close_up
from rulesbook.battlefleet.boards.battle.picture import missile_reach
from rulesbook.battlefleet.boards.battle.plot import MISSILE, Handle, Mark, Plane, Square, Stroke, arrow
from rulesbook.battlefleet.opponents.tactical.gunner import missile_gain
from rulesbook.battlefleet.opponents.tactical.standard import standard
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.missiles import (
    MISSILE_REACH,
    Aim,
    Steer,
    can_reach,
    in_reach,
    reach_centre,
    unmoved,
)
from rulesbook.battlefleet.tactical.salvos import ORDNANCE, EndSalvos, Launch
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import ZERO, Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, counted
from rulesbook.tabletop import Button, Draft, Hand, Prompt, StandingOrder


class Launching(Controls):
    def _within_reach(self, carriers: Iterable[int]) -> list[Ship]:
        """Burns are known by now, so it is certain where each ship will be when the missiles steer."""
        ships, enemies = [self.view.ships[n] for n in set(carriers)], self.view.fleet(enemy_of(self.board.side))
        return [enemy for enemy in enemies if any(can_reach(ship, enemy.moved().position) for ship in ships)]

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterable[Mark]:
        return missile_reach(unit) if unit else ()

    def ghost(self, order: Any) -> Iterator[Mark]:
        if isinstance(order, Launch) and order.kind == "Missile":
            for number in dict.fromkeys(order.ships):
                yield from missile_reach(self.view.ships[number])

    def draft(self, order: Action) -> Draft:
        """A launch of all that can be launched ends the phase."""
        offered = self.offers.orders(Launch)
        if offered and order == offered[0] and all(other.kind == offered[0].kind for other in offered):
            return Draft(Finishing((offered[0],), EndSalvos()))
        return Draft(order)

    def is_routine(self) -> bool:
        """There are only missiles to launch, and they would find nothing."""
        launches = self.offers.orders(Launch)
        is_all_missiles = all(launch.kind == "Missile" for launch in launches)
        return is_all_missiles and not self._within_reach(ship for launch in launches for ship in launch.ships)

    def buttons(self, hand: Hand) -> Iterator[Button]:
        for kind in ORDNANCE:
            launches = [launch for launch in self.offers.orders(Launch) if launch.kind == kind]
            for launch in launches:
                if launch is launches[0] or launch.ships == (hand.piece,):
                    yield Button(self.verb(launch), self.draft(launch))

    def prompt(self, hand: Hand) -> Prompt:
        return Prompt("Launch, from a ship's card.", "Fighters can fire this turn. Missiles strike next turn.")

    def verb(self, order: Any) -> str:
        if not isinstance(order, Launch):
            return "Launch no more" if self.view.salvos else "Launch nothing"
        kind = order.kind.lower()
        return f"Launch {len(order.ships)} {kind}s in all" if len(order.ships) > 1 else f"Launch a {kind}"

    def tip(self, order: Any) -> Sequence[str]:
        if isinstance(order, Launch) and order.kind == "Missile":
            return [f"{counted(len(self._within_reach(order.ships)), 'enemy ship')} will be in reach next turn."]
        return ()


class AimAll(StandingOrder[Battle]):
    """Every missile that is left, each in its turn, at the target that the computer would choose."""

    first: Action

    @property
    def orders(self) -> Sequence[Action]:
        return (self.first,)

    def following(self, view: Battle) -> Action:
        return standard(view, (), Random(0)).action


class Steering(Controls):
    """A missile in hand has its best target drawn."""

    def _cube(self, order: Aim | Steer) -> Vector:
        return order.cube(self.view) if isinstance(order, Steer) else self.view.unit(order.target).position

    def _drawn(self, hand: Hand) -> tuple[Vector, Vector]:
        """Where the missile in hand coasts to, and how it steers from there."""
        centre = reach_centre(self.view.missiles[hand.piece])
        return centre, self._cube(hand.order) - centre if isinstance(hand.order, Aim | Steer) else ZERO

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterator[Mark]:
        if isinstance(unit, Missile):
            centre, offset = self._drawn(hand)
            yield Handle(centre + offset, centre, MISSILE_REACH)

    def focus(self, fight: list[Vector], hand: Hand) -> list[Vector]:
        return close_up(fight, self._drawn(hand)[0], MISSILE_REACH) if hand.piece in self.view.missiles else fight

    def ghost(self, order: Any) -> Iterator[Mark]:
        if isinstance(order, Aim | Steer):
            missile = self.view.missiles[order.missile]
            yield Stroke((missile.position, reach_centre(missile)), MISSILE, is_dashed=True)
            yield arrow(reach_centre(missile), self._cube(order))

    def take(self, piece: Any) -> Hand:
        targets = in_reach(self.view, self.view.missiles[piece]) if piece in self.view.missiles else []
        best = max(targets, key=missile_gain, default=None)
        return Hand(piece, Draft(Aim(piece, best.number)) if best and not self.board.is_puzzle else None)

    def click(self, hand: Hand, piece: int) -> Hand | Draft | None:
        if hand.piece is not None and self.view.not_an_enemy(piece, "") is None:
            return Draft(Aim(hand.piece, piece))
        return self.take(piece) if piece in self.offers.pieces else None

    def order_at(self, hand: Hand, plane: Plane, square: Square) -> Draft | None:
        if hand.piece not in self.view.missiles:
            return None
        centre, planned = self._drawn(hand)
        return Draft(Steer(hand.piece, plane.offset(square, centre, MISSILE_REACH, planned)))

    def usual(self, hand: Hand) -> Draft:
        if self.board.is_puzzle and hand.piece in self.view.missiles:
            return Draft(Steer(hand.piece))
        return self.take(hand.piece).draft or self.offers.first(piece=hand.piece) or self.offers.drafts[0]

    def is_routine(self) -> bool:
        """No missile has anything in reach, and all burn out this turn [22.39]."""
        return not self.offers.of(Aim)

    def buttons(self, hand: Hand) -> Iterator[Button]:
        if (left := len(unmoved(self.view, self.board.side))) > 1 and not self.board.is_puzzle:
            first = hand.order if isinstance(hand.order, Aim | Steer) else self.usual(hand).order
            yield Button(f"Aim all {left}", Draft(AimAll(first)))

    def prompt(self, hand: Hand) -> Prompt:
        what = label(hand.piece) if hand.piece in self.view.missiles else "a missile"
        return Prompt(f"Steer {what}.", "Click a target, or drag the yellow ring.")

    def verb(self, order: Any) -> str:
        if isinstance(order, Steer):
            return f"Steer to {order.cube(self.view)}" if any(order.offset) else "Let it coast"
        return f"Aim at {label(order.target)}" if isinstance(order, Aim) else "Aim all"

    def tip(self, order: Any) -> Sequence[str]:
        if isinstance(order, AimAll):
            return ["This missile as drawn, and then every other at its best target."]
        cube = self._cube(order)
        there = [str(ship) for ship in self.view.fleet(enemy_of(self.board.side)) if ship.position == cube]
        return [f"It can strike {' or '.join(there)} this turn." if there else f"No enemy ship is at {cube}."]
