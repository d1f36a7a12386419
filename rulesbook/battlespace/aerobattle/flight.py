"""Altitude levels and low-altitude courses. What is cached is keyed on the `figures` in force, which it rests on."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

from rulesbook.core import Hex, load_table
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.figures import Figures
from rulesbook.core.reckoning import noted, term

NOE, VERY_LOW, LOW, MEDIUM, HIGH, VERY_HIGH = ALTITUDES = range(1, 7)
TOP_SPEED = 12
HEX_METRES, TURN_SECONDS = 500, 10
THRUST_TURN = 2
CLIMB = 2
HOVER = 1
THRUST_A_FUEL_POINT = 5
ALTITUDE_NAMES = load_table("battlespace", "aero-altitude").labels["name"][::-1]
_STEPS = [tuple(Hex(0, 0).step(facing)) for facing in range(6)]
hex_at = lru_cache(maxsize=8192)(Hex)  # looking one up is several times as quick as making it


def altitude_level(name: str) -> int:
    """1 for "NOE", up to 6 for "very high"."""
    if name not in ALTITUDE_NAMES:
        raise unknown("altitude", name, ALTITUDE_NAMES)
    return ALTITUDE_NAMES.index(name) + 1


def altitude_name(level: int) -> str:
    return ALTITUDE_NAMES[level - 1]


def airspeed(velocity: int) -> float:
    """Kilometres a minute, for a velocity in low-altitude hexes a turn."""
    flown = term(whole_number("Velocity", velocity, 0, TOP_SPEED), "hexes") * term(HEX_METRES / 1000, "km a hex")
    return float(noted("Kilometres a minute", flown * term(60 / TURN_SECONDS, "turns a minute")))


def straight_hexes(velocity: int, conventional: bool = False) -> int:
    """Hexes that a fighter must fly straight before each free turn."""
    whole_number("Velocity", velocity, 1, TOP_SPEED)
    kind = "conventional" if conventional else "aerospace"
    return load_table("battlespace", "aero-straight-movement").number(velocity, kind)


def altitude_cost(before: int, after: int) -> int:
    """Thrust to change level. A dive of two levels or more gives a point back."""
    if after >= before:
        return CLIMB * (after - before)
    return -1 if before - after > 1 else 0


class Course(NamedTuple):
    """A way to fly one turn. `turns` has an entry a hex: the hexsides turned there, with right positive.

    `pivot` is the turn that it makes before it sets off.
    """

    thrust: int
    turns: tuple[int, ...]
    pivot: int = 0

    @property
    def velocity(self) -> int:
        return len(self.turns)

    def flown(self, start: Hex, facing: int) -> list[tuple[Hex, int]]:
        """Each hex entered, with the facing on leaving it."""
        facings = [(facing + self.pivot + sides) % 6 for sides in accumulate(self.turns)]
        return list(zip(self.trail(start, facing)[1:], facings, strict=True))

    def trail(self, start: Hex, facing: int) -> tuple[Hex, ...]:
        """`start`, and each hex entered."""
        (q, r), facing, hexes = start, (facing + self.pivot) % 6, [start]
        a, b = _STEPS[facing]
        for turn in self.turns:
            q += a
            r += b
            if turn:
                a, b = _STEPS[facing := (facing + turn) % 6]
            hexes.append(hex_at(q, r))
        return tuple(hexes)


# Plain tuples are quicker to make than a `Hex` or a `Course`, and much lighter to keep by the thousand.
Offset = tuple[int, int]
Ending = tuple[Offset, int]  # with the facing
Bare = tuple[int, tuple[int, ...], int]  # the fields of a `Course`
ORIGIN = 0, 0


def ahead_of(offset: Offset, facing: int) -> Offset:
    a, b = _STEPS[facing]
    return offset[0] + a, offset[1] + b


@lru_cache(maxsize=64)
def courses(conventional: bool, figures: Figures, may_pivot: bool = False, most: float = inf) -> Mapping[Ending, Bare]:
    """The cheapest course to each hex and facing, for a fighter at Hex(0, 0) that faces north.

    Only those that take at `most` so much thrust are found.
    """
    runs = [straight_hexes(velocity, conventional) for velocity in range(1, TOP_SPEED + 1)]
    best: dict[Ending, Bare] = {}
    for run in set(runs):
        # By hex, facing and hexes flown since the last turn.
        pivots = (0, -1, 1) if may_pivot else (0,)
        reached: dict[tuple[Offset, int, int], Bare] = {
            (ORIGIN, pivot % 6, 0): (THRUST_TURN * abs(pivot), (), pivot) for pivot in pivots
        }
        for needed in runs[: len(runs) - runs[::-1].index(run)]:  # a velocity at a time
            before, reached = reached, {}
            for (place, facing, straight), (thrust, turns, pivot) in before.items():
                is_free = straight + 1 >= run
                ahead = ahead_of(place, facing)
                for turn in (0, -1, 1) if is_free or not conventional else (0,):
                    key = ahead, (facing + turn) % 6, 0 if turn else run if is_free else straight + 1
                    course = thrust + 1 + (THRUST_TURN if turn and not is_free else 0), (*turns, turn), pivot
                    if course[0] <= most and (key not in reached or course < reached[key]):
                        reached[key] = course
            if needed == run:
                for (place, facing, _), course in reached.items():
                    best[place, facing] = min(course, best.get((place, facing), course))
    return {ending: best[ending] for ending in sorted(best, key=lambda ending: (best[ending][0], ending))}


class Handling(NamedTuple):
    """What decides the courses that a fighter can fly."""

    is_conventional: bool
    is_vtol: bool
    may_pivot: bool

    def courses(self, figures: Figures, most: float = inf) -> Mapping[Ending, Bare]:
        flights = courses(self.is_conventional, figures, self.may_pivot, most)
        hover: dict[Ending, Bare] = {(ORIGIN, 0): (HOVER, (), 0)}
        return {**hover, **flights, **hover} if self.is_vtol else flights  # the cheapest comes first


@lru_cache(maxsize=8192)
def turned(offset: Offset, sides: int) -> Offset:
    """`offset` swung clockwise about the origin."""
    q, r = offset
    for _ in range(sides % 6):
        q, r = -r, q + r
    return q, r


Ways = dict[tuple[int, int], Bare]
"""How to end a move in some hex, by the hexsides turned clockwise and the altitude level or (in space) velocity."""


_ENDS = [{level: (turn, level) for level in ALTITUDES} for turn in range(6)]  # shared, to save memory


@lru_cache(maxsize=384)
def ways(handling: Handling, altitude: int, thrust: int, lowest: int, figures: Figures) -> dict[Offset, Ways]:
    """Each offset that a fighter which faces north can fly to. An offset's cheapest courses come first."""
    spare = {level: thrust - altitude_cost(altitude, level) for level in ALTITUDES if level >= lowest}
    found: dict[Offset, Ways] = {}
    for (offset, turn), course in handling.courses(figures, thrust + 1).items():  # a dive gives a point back
        if ends := {_ENDS[turn][level]: course for level, most in spare.items() if course[0] <= most}:
            found.setdefault(offset, {}).update(ends)
    return found
