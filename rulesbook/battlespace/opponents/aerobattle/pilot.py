"""Choosing a move: the damage to be dealt from each ending, against that to be taken and the place that it leaves."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from math import inf
from typing import NamedTuple

from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import (
    ALTITUDES,
    LOW,
    MEDIUM,
    NOE,
    Offset,
    Ways,
    altitude_cost,
    altitude_name,
    hex_at,
)
from rulesbook.battlespace.aerobattle.gunnery import (
    HEXSIDE,
    LEAST_RANGE,
    battery_of,
    chances_by_range,
    level_angle,
    lie,
)
from rulesbook.battlespace.aerobattle.low_altitude import FlyTo, Stall
from rulesbook.battlespace.aerobattle.reach import fan_of
from rulesbook.battlespace.aerobattle.space import Burn
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.sight import SECTORS
from rulesbook.battlespace.opponents.aerobattle.raider import is_raider, run_from
from rulesbook.battlespace.opponents.aerobattle.worth import point_worth, telling
from rulesbook.core import Action, Hex
from rulesbook.core.hexes import DIRECTIONS

_MOST_ENEMIES = 5  # the nearest
_UNSURE = 0.5  # of the fire to and from an enemy that has yet to move
_CLOSING = 0.5  # for each hex to the nearest enemy
_CRUISE = 2  # in space, the fastest at which a turn costs 1
_EDGE = (200, 6, 2, 0)  # by the hexes of map ahead
_TOO_FAST = 200
_APPROACH = 30  # for a raider that is well placed for the next run
_ANGLES = [level_angle(place) for place in range(SECTORS)]


class Temper(NamedTuple):
    """How much a pilot cares for damage dealt and taken, and whether it looks at every altitude."""

    greed: float = 1
    fear: float = 0.7
    is_thorough: bool = False


class Move(NamedTuple):
    score: float
    order: Action
    reason: str
    dealt: float  # the worth of its attack
    taken: float  # and of the enemy's on it


class _Foe(NamedTuple):
    """An enemy as a pilot expects to find it. Each list is by range, and is the worth of a point that is aimed."""

    name: str
    hex: Hex
    astern: int  # added to the sector in which we see it, this gives the sector in which it sees us
    altitude: int
    points: list[list[int]]
    angles: dict[str, float]  # how much more a shot counts from its own altitude
    ours: list[list[float]]  # within Safe Thrust, and beyond it
    theirs: list[list[float]]  # while we move, and at rest


def _guess(sky: Sky, enemy: Fighter) -> Fighter:
    """Where an enemy is, or may be once it has moved."""
    if enemy.name not in sky.waiting:
        return enemy
    ahead = enemy.hex.step(enemy.facing, enemy.velocity if sky.in_space else min(2, enemy.safe_thrust))
    if sky.board and enemy.hex.distance(sky.board.under) <= enemy.safe_thrust and is_raider(sky, enemy):
        return enemy.but(hex=sky.board.under, altitude=min(LOW, enemy.altitude), trail=())
    return enemy.but(hex=ahead, trail=())


def is_busy(sky: Sky, fighter: Fighter) -> bool:
    """Whether it is likely to attack the ground."""
    return sky.board is not None and fighter.hex == sky.board.under and is_raider(sky, fighter)


def footing(sky: Sky, fighter: Fighter, place: Hex, facing: int, level: int, is_raiding: bool) -> float:
    """How well an ending leaves a fighter for the next turn, wherever the enemy's fighters are."""
    if sky.in_space:
        can_stop = sky.holds(place.step(facing, max(0, level - fighter.safe_thrust // 2)))
        return -max(0, level - _CRUISE) / 4 - (0 if can_stop else _TOO_FAST)
    room = 3 if sky.holds(place.step(facing, 3)) else sum([sky.holds(place.step(facing, n)) for n in (1, 2)])
    if not (is_raiding and sky.board):
        return -_EDGE[room] - (level < MEDIUM) - 2 * (level == NOE)
    hexes, way = lie(sky.board.under.q - place.q, sky.board.under.r - place.r)
    if not hexes:  # it can stall for another run, or must come right round
        return -_EDGE[room] - (0 if NOE < level <= MEDIUM else _APPROACH / 2)
    off_course = abs((way - HEXSIDE * facing + SECTORS // 2) % SECTORS - SECTORS // 2)
    return -_EDGE[room] - 1.5 * off_course - 2 * max(0, hexes - 3) - 2 * abs(level - LOW)


class Pilot:
    """The active fighter's view of its moves."""

    def __init__(self, sky: Sky, temper: Temper = Temper()) -> None:  # noqa: B008
        self.sky, self.temper = sky, temper
        self.fighter = fighter = sky.active
        self.is_raiding = is_raider(sky, fighter)
        self.safe_thrust, self.points = fighter.safe_thrust, battery_of(fighter).points
        self.frailty = point_worth(sky, fighter)
        enemies = [other for other in sky.flying if other.side != fighter.side]
        enemies = [enemy for enemy in enemies if enemy.working_mounts or enemy.bombs] or enemies
        if len(enemies) > _MOST_ENEMIES:
            enemies = nsmallest(_MOST_ENEMIES, enemies, key=lambda enemy: enemy.hex.distance(fighter.hex))
        self.foes = [self._foe(_guess(sky, enemy)) for enemy in enemies]
        self.levels = self._levels()

    def _foe(self, enemy: Fighter) -> _Foe:
        sky, fighter, sure = self.sky, self.fighter, _UNSURE if enemy.name in self.sky.waiting else 1
        busy, prize = is_busy(sky, enemy), sure * point_worth(sky, enemy)
        cost = 0 if busy else sure * self.frailty
        steady = fighter.but(trail=(), altitude=MEDIUM)
        straining = steady.but(is_overthrusting=True, trail=(fighter.hex,))  # and at rest, to spare a copy
        ours = [[prize * chance for chance in chances_by_range(x, enemy, busy)] for x in (steady, straining)]
        theirs = [[cost * chance for chance in chances_by_range(enemy, x)] for x in (steady, straining)]
        astern, points = SECTORS // 2 - HEXSIDE * enemy.facing, battery_of(enemy).points
        angles = {angle: telling(sky, enemy, angle) for angle in set(_ANGLES)}
        return _Foe(enemy.name, enemy.hex, astern, enemy.altitude, points, angles, ours, theirs)

    def _levels(self) -> set[int]:
        """The altitudes worth looking at."""
        if self.temper.is_thorough:
            return set(ALTITUDES[1:])
        levels = {self.fighter.altitude, *(foe.altitude for foe in self.foes)}
        levels |= {LOW, MEDIUM} if self.is_raiding else {min(self.fighter.altitude + 1, MEDIUM)}
        return levels - {NOE}

    def _hopes(self) -> list[tuple[float, Offset]]:
        """For each hex of the map in reach, a score that no ending there can beat. The most hopeful come first."""
        sky, (q, r), greed, fear = self.sky, self.fighter.hex, self.temper.greed, self.temper.fear
        heaviest, reach = [max(row) for row in self.points], len(self.points)
        closing, foes = 0 if self.is_raiding else _CLOSING, []
        for foe in self.foes:
            gaps = [0] if sky.in_space else [abs(level - foe.altitude) for level in self.levels]
            blind, angles = LEAST_RANGE[max(gaps)], {angle: max(1, more) for angle, more in foe.angles.items()}
            foes.append((foe.hex.q - q, foe.hex.r - r, blind, foe.ours[0], foe.theirs[0], angles, foe))
        found = []
        for offset in fan_of(sky, self.fighter).on_map(sky, self.fighter.hex):
            a, b = offset
            dealt, taken, nearest = 0.0, 0.0, 1000 if foes else 0
            for dq, dr, blind, ours, theirs, angles, foe in foes:
                hexes, way = lie(dq - a, dr - b)
                if hexes < nearest:
                    nearest = hexes
                if hexes < reach:
                    seen_from = (way + foe.astern) % SECTORS
                    if (most := ours[hexes] * heaviest[hexes] * angles[_ANGLES[seen_from]]) > dealt:
                        dealt = most
                    if hexes >= blind:
                        taken += theirs[hexes] * foe.points[hexes][seen_from]
            hope = greed * dealt - fear * taken - closing * nearest
            if self.is_raiding and sky.board:
                gap = sky.board.under.distance(hex_at(q + a, r + b))
                hope = hope - 2 * max(0, gap - 3) if gap else inf
            found.append((hope, offset))
        found.sort(reverse=True)
        return found

    def _endings(self, ways: Ways) -> Iterator[tuple[int, int, int, bool]]:
        """The facing, level and thrust of those worth weighing, and whether it stays at rest."""
        facing, altitude, in_space = self.fighter.facing, self.fighter.altitude, self.sky.in_space
        for (turn, level), (thrust, turns, _) in ways.items():
            if in_space:
                # Thrust at the end of a move is worth spending only to get back to a nimble speed.
                if level == len(turns) or level == _CRUISE < len(turns):
                    yield (facing + turn) % 6, level, thrust, not turns
            elif level in self.levels:
                yield (facing + turn) % 6, level, thrust + altitude_cost(altitude, level), not turns

    def _best_at(self, place: Hex, endings: Iterator[tuple[int, int, int, bool]], floor: float) -> Move | None:
        """The best of some endings in a hex, if any beats `floor`."""
        sky, fighter, (greed, fear, _), best = self.sky, self.fighter, self.temper, None
        lies = [(foe, *lie(foe.hex.q - place.q, foe.hex.r - place.r)) for foe in self.foes]
        gap = 0 if self.is_raiding else _CLOSING * min([hexes for _, hexes, _ in lies], default=0)
        lies = [seen for seen in lies if seen[1] < len(self.points)]
        is_over = self.is_raiding and sky.board and place == sky.board.under
        for facing, level, thrust, is_at_rest in endings:
            dealt, taken, target, is_straining = 0.0, 0.0, "", thrust > self.safe_thrust
            for foe, hexes, way in lies:
                apart, seen_from = 0 if sky.in_space else abs(level - foe.altitude), (way + foe.astern) % SECTORS
                if hexes >= LEAST_RANGE[apart]:
                    taken += foe.theirs[is_at_rest][hexes] * foe.points[hexes][seen_from]
                    shot = foe.ours[is_straining][hexes] * self.points[hexes][(way - HEXSIDE * facing) % SECTORS]
                    if hexes and not apart:
                        shot *= foe.angles[_ANGLES[seen_from]]
                    if shot > dealt:
                        dealt, target = shot, foe.name
            score, run = greed * dealt, None
            if is_over:
                there = fighter.but(hex=place, facing=facing, altitude=level, is_overthrusting=is_straining)
                if (run := run_from(sky, there)) and run.worth > score:
                    score = dealt = run.worth
            score -= fear * taken + gap + thrust / 20
            if (
                score > floor
                and (score := score + footing(sky, fighter, place, facing, level, self.is_raiding)) > floor
            ):
                floor, best = score, (facing, level, target, run, dealt, taken)
        if best is None:
            return None
        facing, level, target, run, dealt, taken = best
        way_name = DIRECTIONS[facing]
        order = Burn(place, way_name, level) if sky.in_space else FlyTo(place, way_name, altitude_name(level))
        return Move(floor, order, self._reason(target, bool(run), taken), dealt, taken)

    def _reason(self, target: str, is_run: bool, taken: float) -> str:
        if is_run:
            return "This ends over the target."
        if not target:
            return "This sets up the next attack run." if self.is_raiding else "This works round towards the enemy."
        if target in self.sky.waiting:
            return f"This covers the way that {target} is heading."
        return f"This gives a shot at {target}" + ("." if taken else ", out of the enemy's present line of fire.")

    def _stall(self) -> Move | None:
        """Over the target, dropping a level makes another run without coming round."""
        fighter, level = self.fighter, self.fighter.altitude - 1
        if fighter.frame.is_vtol or level < fighter.lowest_level or not is_busy(self.sky, fighter):
            return None
        move = self._best_at(fighter.hex, iter([(fighter.facing, level, 0, True)]), -inf)
        return move and move._replace(order=Stall(), reason="Stalling keeps it over the target for another run.")

    def moves(self, most: int = 1) -> Sequence[Move]:
        """The best ending in each of the best few hexes, the best first."""
        (q, r), ways = self.fighter.hex, fan_of(self.sky, self.fighter).ways
        found = [stall] if self.temper.greed and (stall := self._stall()) else []
        for hope, offset in self._hopes():
            floor = found[-1].score if len(found) == most else -inf
            if hope <= floor:
                break
            if move := self._best_at(hex_at(q + offset[0], r + offset[1]), self._endings(ways(offset)), floor):
                found = sorted([*found, move], key=lambda move: -move.score)[:most]
        return found

    def looming(self) -> float:
        """The worth of the fire that it may yet draw from enemies that have still to move."""
        here = self.fighter.hex
        waiting = [foe for foe in self.foes if foe.name in self.sky.waiting and foe.hex.distance(here) <= 12]
        return sum([foe.theirs[0][1] * foe.points[1][0] for foe in waiting])
