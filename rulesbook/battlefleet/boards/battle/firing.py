"""Fire Groups, laser fire and detonations [21.3, 23.2]."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any

from rulesbook.battlefleet.boards.battle.controls import Controls
from rulesbook.battlefleet.boards.battle.picture import laser_reach
from rulesbook.battlefleet.boards.battle.plot import FIRE, Mark, Stroke
from rulesbook.battlefleet.opponents.tactical.gunner import gains_by_range
from rulesbook.battlefleet.opponents.tactical.standard import standard
from rulesbook.battlefleet.tactical.combat import CeaseFire, batteries
from rulesbook.battlefleet.tactical.formations import AcceptGroups, JoinGroup, formations_of
from rulesbook.battlefleet.tactical.lasers import GROUP_SIZE, Fire, firing_range, firing_strength, in_range, range_to
from rulesbook.battlefleet.tactical.missiles import Detonate, detonations
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Bar, Concerns
from rulesbook.tabletop import Button, Draft, Hand, Prompt, StandingOrder


def best_shot(battle: Battle, target: int | None = None) -> Action:
    """The next shot at `target`, while any laser can reach it. Otherwise, the one that the computer would take."""
    ready = batteries(battle, battle.side) if target is not None else ()
    shots = (Fire(tuple(ship.number for ship in ships), target or 0) for ships in ready)
    return next((shot for shot in shots if not shot.bar(battle)), None) or standard(battle, (), Random(0)).action


class FireAll(StandingOrder[Battle]):
    """Every laser and missile that is left, each in its own Fire Segment."""

    first: Action
    target: int | None = None

    @property
    def orders(self) -> Sequence[Action]:
        return (self.first,)

    def following(self, view: Battle) -> Action:
        return best_shot(view, self.target)

    def concerns(self, view: Battle) -> Concerns:
        return Concerns(target=self.target)


class Firing(Controls):
    """A ship in hand brings its Fire Group with it, and has its best shot drawn."""

    @cached_property
    def _best(self) -> Action:
        return best_shot(self.view)

    @cached_property
    def _batteries(self) -> list[tuple[int, ...]]:
        return [tuple(ship.number for ship in ships) for ships in batteries(self.view, self.board.side)]

    def _ships(self, numbers: Iterable[int]) -> list[Ship]:
        return [self.view.ships[number] for number in numbers]

    def _battery(self, hand: Hand) -> tuple[int, ...]:
        if isinstance(hand.order, Fire):
            return hand.order.ships
        return next((it for it in self._batteries if hand.piece in it and self.board.is_puzzle), (hand.piece,))

    def _aimed(self, battery: tuple[int, ...]) -> Draft | None:
        """At the target that stands to lose most."""
        ships = self._ships(battery)
        strength = firing_strength(ships)
        near = [target for target in self.view.targets(self.board.side) if in_range(range_to(ships, target))]

        def gain(target: Ship | Missile) -> float:
            return gains_by_range(target, strength)[firing_range(ships, target, self.view).value]

        return Draft(Fire(battery, max(near, key=gain).number)) if near else None

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterable[Mark]:
        return laser_reach(unit) if unit else ()

    def ghost(self, order: Any) -> Iterator[Mark]:
        if isinstance(order, Fire):
            for ship in self._ships(order.ships):
                yield Stroke((ship.position, self.view.unit(order.target).position), FIRE, is_dashed=True)

    def first_hand(self, last: Any) -> Hand:
        best = self._best
        if isinstance(best, Fire | Detonate) and not self.board.is_puzzle:
            return Hand(best.concerns(self.view).pieces[0], Draft(best))
        return super().first_hand(last)

    def take(self, piece: Any) -> Hand:
        if piece in self.view.missiles:
            return Hand(piece, self.offers.first(Detonate, piece=piece))
        shots = (self._aimed(battery) for battery in self._batteries if piece in battery)
        return Hand(piece, None if self.board.is_puzzle else next(filter(None, shots), None))

    def click(self, hand: Hand, piece: int) -> Hand | Draft | Bar | None:
        if self.view.not_an_enemy(piece, "") is None:
            if hand.piece is None:
                return self.offers.first(target=piece)
            if hand.piece in self.view.missiles:
                return Draft(Detonate(hand.piece, piece))
            return Draft(Fire(self._battery(hand), piece))
        if piece == hand.piece and len(self._battery(hand)) > 1:
            return Hand(piece, self._aimed((piece,)))
        return self.take(piece) if (piece,) in self._batteries or piece in self.offers.pieces else None

    def usual(self, hand: Hand) -> Draft:
        return self.take(hand.piece).draft or Draft(CeaseFire() if self.board.is_puzzle else self._best)

    def is_routine(self) -> bool:
        """No shot could do any harm."""
        return isinstance(self._best, CeaseFire)

    def buttons(self, hand: Hand) -> Iterator[Button]:
        shot = hand.order
        if len(self.offers.pieces) > 1 and not self.board.is_puzzle:
            first = shot if isinstance(shot, Fire | Detonate) else self._best
            yield Button("Fire at will", Draft(FireAll(first)))
            if isinstance(shot, Fire):
                yield Button(f"All at {shot.target}", Draft(FireAll(shot, shot.target)))
        if isinstance(shot, Fire):
            for battery in self._batteries:
                if hand.piece in battery and battery != shot.ships:
                    how = "As a group" if len(battery) > 1 else "Alone"
                    yield Button(how, Draft(Fire(battery, shot.target)), is_draft=True)

    def prompt(self, hand: Hand) -> Prompt:
        if hand.piece in self.view.missiles:
            return Prompt(f"Detonate {label(hand.piece)}.", "It strikes a ship in its own cube.")
        if hand.piece not in self.view.ships:
            return Prompt("Fire.", "Click one of your ships.")
        battery = self._battery(hand)
        lead = f"Fire {self.view.ships[hand.piece]}." if len(battery) == 1 else "Fire {}, {} and {}.".format(*battery)
        return Prompt(lead, "Click a target, or another of your ships." if hand.draft else "Click a target in range.")

    def verb(self, order: Any) -> str:
        if isinstance(order, Fire | Detonate):
            return f"{'Fire at' if isinstance(order, Fire) else 'Detonate on'} {label(order.target)}"
        return "Fire at will" if isinstance(order, FireAll) else "Cease fire"

    def tip(self, order: Any) -> Sequence[str]:
        if isinstance(order, FireAll):
            if order.target is None:
                return ["This shot, and then every other at its best target."]
            return [f"Every laser fires at {label(order.target)}. Any that cannot picks its best target."]
        if isinstance(order, Fire):
            ships = self._ships(order.ships)
            reach = firing_range(ships, self.view.unit(order.target), self.view)
            return [f"Laser {firing_strength(ships)} at {reach}"]
        if isinstance(order, CeaseFire) and detonations(self.view, self.board.side):
            return ["Missiles that have not gone off are lost."]
        return ()


class Grouping(Controls):
    def first_hand(self, last: Any) -> Hand:
        return Hand()

    def click(self, hand: Hand, piece: int) -> Draft | None:
        return None if self.view.not_yours(piece, "") else Draft(JoinGroup(piece))

    def guides(self, hand: Hand, unit: Ship | Missile | None) -> Iterable[Mark]:
        return [Stroke([self.view.ships[number].position for number in self.view.picked], FIRE)] * (
            len(self.view.picked) > 1
        )

    def is_routine(self) -> bool:
        """The player is asked which ships to leave out, but not turn after turn. A group can always fire singly."""
        if self.view.picked:
            return False
        formed = (event.parts[0] for event in self.board.events if event.rule == "23.22" and event.parts)
        grouped = {number for group in formed for number in group}
        fleets = formations_of(self.view, self.board.side)
        armed = [[ship.number for ship in formation if ship.can_fire] for formation in fleets]
        return all(len(ships) < GROUP_SIZE or not len(ships) % GROUP_SIZE or grouped & {*ships} for ships in armed)

    def prompt(self, hand: Hand) -> Prompt:
        if picked := self.view.picked:
            return Prompt("Finish the Fire Group.", f"It has {' and '.join(map(str, picked))}. Add another ship.")
        return Prompt("Make Fire Groups of three.", "To choose for yourself, click a ship and add it.")

    def verb(self, order: Any) -> str:
        return "Group them for me" if isinstance(order, AcceptGroups) else f"Add {label(order.ship)}"
