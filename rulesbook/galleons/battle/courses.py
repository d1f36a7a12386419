"""Where one step of a move leads, and what it costs. Play, the map and the opponents all use this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rulesbook.core import Bar, Hex
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.core.plain_data import maker
from rulesbook.galleons.battle.charts import Heights, edge_crossed

AHEAD, PORT, STARBOARD, CLIMB, DIVE = SHIP_STEPS = ("ahead", "port", "starboard", "climb", "dive")
WING_STEPS = (*DIRECTIONS, CLIMB, DIVE)
LANDS, CRASH_LANDS, CRASHES, LEAVES, STOPPED = "lands", "crash-lands", "crashes", "leaves", "stopped"
CLIMB_COST = 2
_FLITS = {name: direction for direction, name in enumerate(DIRECTIONS)}


@dataclass(frozen=True, slots=True, eq=False)
class Limits:
    """What holds for the whole of one ship's move. Caches know it by identity, so give them `shared_limits`."""

    heights: Heights
    drive: str
    is_crawling: bool  # her allowance is down to 1
    ceiling: int
    wind: int = 0
    steering: Bar | None = None
    trimming: Bar | None = None
    most_hexes: int = 99
    too_far: Bar | None = None
    closed: frozenset[Hex] = frozenset()
    way_out: str = ""  # the only edge that she may leave by
    least_hexes: int = 0  # with nobody at the helm


shared_limits = lru_cache(maxsize=2048)(Limits)


class Helm(NamedTuple):
    """A move so far. `turns` is −1 after a tack, and `end` is set once the move can go no further."""

    hex: Hex
    facing: int
    altitude: int
    points: int
    hexes: int = 0
    dropped: int = 0
    climbed: int = 0
    turns: int = 0
    may_turn: bool = False
    end: str = ""

    @property
    def spot(self) -> tuple[Hex, int]:
        return self.hex, self.altitude


_helm = maker(Helm)


OVER = Bar("Movement", "Her move is over.")
NO_HELM = Bar("Ship's Crew", "With nobody at the helm she holds her course and speed.")
_SPENT = Bar("Movement", "She has no movement point left for that.")
_AGROUND = Bar("Altitude", "She is on the ground, and must climb first.")
_NO_TURN = Bar("Movement", "She turns one hexside after entering a hex or paying for a level, and not otherwise.")
_IN_IRONS = Bar("Kites", "A kite never heads into the wind, and a tack must be her only turn.")
_ONE_LEVEL = Bar("Kites", "A kite changes altitude by one level a turn at most.")
_CEILING = Bar("Altitude", "She is at her ceiling.")
_NEUTRAL = Bar("Scenario 3", "Nobody may fly over the neutral island.")
_WRONG_EDGE = Bar("Scenario 3", "The kite must leave by the edge opposite the one she came in at.")
_NO_PATH = Bar("High Martians", "Fliers stay on the map and above the ground, and descend one level a turn at most.")


def _ahead(limits: Limits, helm: Helm) -> Helm | Bar:
    place, facing, altitude, points, hexes, dropped, climbed, turns, _, _ = helm
    if points < 1:
        return _SPENT
    if hexes >= limits.most_hexes:
        return limits.too_far or _SPENT
    if limits.drive == "kite" and facing == limits.wind:
        return _IN_IRONS
    place, end = place.step(facing), ""
    ground = limits.heights.get(place)
    if ground is None:
        if limits.way_out and limits.way_out != edge_crossed(place):
            return _WRONG_EDGE
        end = LEAVES
    elif place in limits.closed:
        return _NEUTRAL
    elif ground >= altitude:
        end = CRASHES if hexes else LANDS if dropped < 2 else CRASH_LANDS
    return _helm((place, facing, altitude, points - 1, hexes + 1, dropped, climbed, turns, True, end))


def _turn(limits: Limits, helm: Helm, way: int) -> Helm | Bar:
    place, facing, altitude, points, hexes, dropped, climbed, turns, may_turn, _ = helm
    if limits.steering:
        return limits.steering
    if not may_turn:
        if limits.drive != "steam" and not (limits.drive == "kite" and facing == limits.wind):
            return _NO_TURN
        if points < 1:
            return _SPENT
        points -= 1
    facing = (facing + way) % 6
    if limits.drive == "kite":
        if turns < 0 or (turns and facing == limits.wind):
            return _IN_IRONS
        facing, turns = ((facing + way) % 6, -1) if facing == limits.wind else (facing, 1)
    return _helm((place, facing, altitude, points, hexes, dropped, climbed, turns, False, ""))


def _change_level(limits: Limits, helm: Helm, rise: int) -> Helm | Bar:
    place, facing, altitude, points, hexes, dropped, climbed, turns, may_turn, _ = helm
    if limits.trimming:
        return limits.trimming
    if rise > 0 and altitude >= limits.ceiling:
        return _CEILING
    if limits.drive == "kite":
        if dropped or climbed:
            return _ONE_LEVEL
        cost = 0
    elif limits.drive == "wings":
        if rise < 0 and dropped:
            return _NO_PATH
        cost = CLIMB_COST if rise > 0 else 1
    else:
        # A ship that is down to speed 1 may climb instead of moving.
        cost = (1 if limits.is_crawling else CLIMB_COST) if rise > 0 else min(dropped, 1)
    if cost > points:
        return _SPENT
    end = ""
    if rise < 0 and altitude - 1 <= limits.heights[place] and limits.drive != "wings":
        end = CRASH_LANDS if dropped or hexes > 1 else LANDS
    if (cost or end) and hexes + (0 if end else points - cost) < limits.least_hexes:
        return NO_HELM
    dropped, climbed, may_turn = dropped + (rise < 0), climbed + (rise > 0), may_turn or cost > 0
    return _helm((place, facing, altitude + rise, points - cost, hexes, dropped, climbed, turns, may_turn, end))


def _flit(limits: Limits, helm: Helm, direction: int) -> Helm | Bar:
    place = helm.hex.step(direction)
    if helm.points < 1:
        return _SPENT
    if limits.heights.get(place, 99) > helm.altitude or place in limits.closed:
        return _NO_PATH
    return _helm((place, 0, helm.altitude, helm.points - 1, helm.hexes + 1, helm.dropped, helm.climbed, 0, False, ""))


def advance(limits: Limits, helm: Helm, step: str) -> Helm | Bar:
    """The move after one more step, or the rule that forbids the step [Movement, Altitude, Kites]."""
    if helm.end:
        return OVER
    if step == CLIMB:
        return _change_level(limits, helm, 1)
    if step in _FLITS:
        return _flit(limits, helm, _FLITS[step])
    if helm.altitude <= limits.heights[helm.hex]:
        return _AGROUND
    if step == AHEAD:
        return _ahead(limits, helm)
    return _change_level(limits, helm, -1) if step == DIVE else _turn(limits, helm, 1 if step == STARBOARD else -1)


def helms_along(limits: Limits, start: Helm, steps: Iterable[str]) -> list[Helm]:
    """The move at its start and after each step, as far as they are allowed."""
    helms = [start]
    for step in steps:
        if isinstance(after := advance(limits, helms[-1], step), Bar):
            break
        helms.append(after)
    return helms


def steps_for(limits: Limits) -> tuple[str, ...]:
    return WING_STEPS if limits.drive == "wings" else SHIP_STEPS


def _stance(helm: Helm) -> tuple[Hex, int, int, bool, int]:
    """Two courses that agree in these differ only in the points that they leave."""
    return helm.hex, helm.facing, helm.altitude, helm.may_turn, helm.turns


def courses(
    limits: Limits,
    start: Helm,
    avoid: frozenset[tuple[Hex, int]] = frozenset(),
    levels: range = range(6),
    goal: Hex | None = None,
) -> Iterator[tuple[Helm, tuple[str, ...]]]:
    """Each way that the move could end, with the fewest steps that lead there.

    A course may end at a hex and level in `avoid`, but never passes through one. It keeps within `levels`,
    and within reach of any `goal`.
    """
    steps, best = steps_for(limits), {_stance(start): start.points}
    queue: list[tuple[Helm, tuple[str, ...]]] = [(start, ())]
    for helm, path in queue:
        yield helm, path
        is_crowded = bool(avoid) and helm.spot in avoid
        if helm.end or (is_crowded and helm.spot != start.spot):
            continue
        for step in steps:
            if is_crowded and step in (PORT, STARBOARD) and limits.drive != "steam":
                continue
            if (step == CLIMB and helm.altitude + 1 not in levels) or (
                step == DIVE and helm.altitude - 1 not in levels
            ):
                continue
            after = advance(limits, helm, step)
            if isinstance(after, Helm) and not (goal and after.hex.distance(goal) > after.points):
                key = _stance(after)
                if best.get(key, -1) < after.points:
                    best[key] = after.points
                    queue.append((after, (*path, step)))
