"""Goals about where ships are, and how they are moving. Nobody fires in these puzzles, so every ship is still there."""

from collections.abc import Iterator
from dataclasses import replace

from rulesbook.battlefleet.boards.battle.diagrams import counted_squares, measured
from rulesbook.battlefleet.boards.battle.picture import laser_reach, missile_reach
from rulesbook.battlefleet.boards.battle.plot import FIRE, GOAL, Beacon, Caption, Mark, Sphere, Stroke
from rulesbook.battlefleet.puzzles.battle import BattleGoal
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.formations import FORMATION_GAP, formations
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE, in_range
from rulesbook.battlefleet.tactical.missiles import MISSILE_REACH, can_reach, reach_centre
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import WITHDRAWAL_RANGE, is_clear
from rulesbook.core import Bar, counted
from rulesbook.tabletop import Shape
from rulesbook.tabletop.goals import Play


def _gap(one: Ship, other: Ship) -> int:
    return true_distance(one.position, other.position)


def _velocity_of(ship: Ship) -> Caption:
    return Caption(ship.position, ship.velocity.signed, FIRE)


class Reach(BattleGoal):
    """With no `ship`, any of the player's will do."""

    at: Vector
    ship: int = 0

    def _nearest(self, play: Play[Battle]) -> Ship:
        fleet = [ship for ship in play.now.fleet(play.side) if self.ship in (0, ship.number)]
        return min(fleet, key=lambda ship: true_distance(ship.position, self.at))

    def miss(self, play: Play[Battle]) -> Bar | None:
        ship = self._nearest(play)
        told = "{} has ended at {}, and the green cube is {}."
        return None if ship.position == self.at else Bar("20.42", told, ship, ship.position, self.at)

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        yield Beacon(self.at)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield from counted_squares(self._nearest(play).position, self.at, FIRE)[pane]


class Match(BattleGoal):
    """The velocity of the `other` ship. With none, to be at rest."""

    ship: int
    other: int = 0

    def _wanted(self, battle: Battle) -> Vector:
        return battle.ships[self.other].velocity if self.other else ZERO

    def miss(self, play: Play[Battle]) -> Bar | None:
        ship, wanted = play.now.ships[self.ship], self._wanted(play.now)
        if ship.velocity == wanted:
            return None
        if not self.other:
            return Bar("20.21", "{} still has velocity {.signed}, so it will fly on.", ship, ship.velocity)
        return Bar("20.33", "{} has velocity {.signed}, and needs {.signed}.", ship, ship.velocity, wanted)

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        if self.other:
            start = play.now.ships[self.ship].position
            yield Stroke((start, start + self._wanted(play.now)), GOAL, 2, is_dashed=True, has_arrow=True)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        yield _velocity_of(play.now.ships[self.ship])


class Close(BattleGoal):
    """To be within `range` of the `target`. Until the ships move, the ring is where it will coast to."""

    ship: int
    target: int
    range: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        ship, target = play.now.ships[self.ship], play.now.ships[self.target]
        gap, told = _gap(ship, target), "{} is at range {} from {}, and you need {} or less."
        return Bar("21.15", told, ship, gap, target, self.range) if gap > self.range else None

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        target = play.now.ships[self.target]
        yield Sphere((target.moved() if play.now.phase == "burn" else target).position, self.range, GOAL)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        yield from measured(play.now.ships[self.ship].position, play.now.ships[self.target].position)


class Cover(BattleGoal):
    """To be within `range` of all the `cubes` to which an enemy may go."""

    ship: int
    cubes: tuple[Vector, ...]
    range: int

    def _furthest(self, ship: Ship) -> Vector:
        return max(self.cubes, key=lambda cube: true_distance(ship.position, cube))

    def miss(self, play: Play[Battle]) -> Bar | None:
        cube = self._furthest(ship := play.now.ships[self.ship])
        gap, told = true_distance(ship.position, cube), "Had it gone to {}, the range would be {}. You need {} or less."
        return Bar("20.36", told, cube, gap, self.range) if gap > self.range else None

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        return map(Beacon, self.cubes)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        ship = play.now.ships[self.ship]
        yield from measured(ship.position, self._furthest(ship))


class KeepOut(BattleGoal):
    """Of the reach of one `enemy` laser."""

    ship: int
    enemy: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        ship, enemy = play.now.ships[self.ship], play.now.ships[self.enemy]
        gap, told = _gap(ship, enemy), "{} is at range {} from {}, whose laser reaches {}."
        return Bar("21.15", told, ship, gap, enemy, MAX_RANGE) if in_range(gap) else None

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        return laser_reach(play.now.ships[self.enemy])

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        yield from measured(play.now.ships[self.ship].position, play.now.ships[self.enemy].position)


class GetClear(BattleGoal):
    """Every ship of the player's is free to withdraw."""

    def _pinned(self, play: Play[Battle]) -> list[tuple[Ship, Ship]]:
        enemies = play.now.fleet(enemy_of(play.side))
        return [(ship, enemy) for ship in play.now.fleet(play.side) for enemy in enemies if not is_clear(ship, [enemy])]

    def miss(self, play: Play[Battle]) -> Bar | None:
        told = "{} is at range {} from {}. To withdraw, it must be more than {} from every enemy."
        bars = (Bar("19.23", told, ship, _gap(ship, by), by, WITHDRAWAL_RANGE) for ship, by in self._pinned(play))
        return next(bars, None)

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        return (Sphere(enemy.position, WITHDRAWAL_RANGE, FIRE) for enemy in play.now.fleet(enemy_of(play.side)))

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        for ship, enemy in self._pinned(play)[:1]:
            yield from measured(ship.position, enemy.position)


class WinByLeaving(GetClear):
    """To withdraw every ship as the next turn begins, and be ahead."""

    def miss(self, play: Play[Battle]) -> Bar | None:
        if outcome := play.now.outcome:
            return None if play.side in outcome.winners else Bar("27.2", "It has ended at {}.", outcome.reason)
        chance = next((battle for battle in play.states if battle.turn > play.start.turn), play.now)
        if pinned := super().miss(replace(play, states=[chance])):
            return Bar(pinned.rule, "At the start of turn {}: {}", chance.turn, pinned.reason)
        return Bar("27.17", "The battle goes on while you have a ship on the Display.")


class Dodge(BattleGoal):
    """To end the turn where no missile that the `launcher` launched in it could strike. The launcher coasts."""

    ship: int
    launcher: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        ship, launcher = play.now.ships[self.ship], play.start.ships[self.launcher]
        if not can_reach(launcher, ship.position):
            return None
        centre, told = reach_centre(launcher), "A missile would coast to {} and steer {} cubes. {} is only {} away."
        return Bar("22.37", told, centre, MISSILE_REACH, ship, true_distance(centre, ship.position))

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        return missile_reach(play.start.ships[self.launcher])

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        yield from measured(play.now.ships[self.ship].position, reach_centre(play.start.ships[self.launcher]))


class FormUp(BattleGoal):
    """All the player's ships are one formation."""

    def _stray(self, play: Play[Battle]) -> tuple[Ship, Ship] | None:
        """A ship that is not in the largest formation, and the nearest other."""
        fleet = play.now.fleet(play.side)
        largest = max(formations(fleet), key=len, default=fleet[:1])
        stray = next((ship for ship in fleet if ship not in largest), None)
        return (stray, min(largest, key=lambda ship: _gap(ship, stray))) if stray else None

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not (pair := self._stray(play)):
            return None
        stray, other = pair
        if stray.velocity != other.velocity:
            told = "{} has velocity {.signed}, and {} has {.signed}. A formation has just one."
            return Bar("23.0", told, stray, stray.velocity, other, other.velocity)
        told = "{} is {} from {}. It must be within {} of another ship."
        return Bar("23.0", told, stray, counted(_gap(stray, other), "cube"), other, FORMATION_GAP)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        if pair := self._stray(play):
            stray, other = pair
            is_alike = stray.velocity == other.velocity
            yield from measured(stray.position, other.position) if is_alike else [_velocity_of(stray)]
