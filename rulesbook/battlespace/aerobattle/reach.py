"""The thousand or so moves that a fighter has the thrust for, listed once for every hex that it might start from."""

from bisect import bisect, bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any

from rulesbook.battlespace.aerobattle import flight, space_courses
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import Handling, Ways, turned
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.hexes import DIRECTIONS


class Fan:
    """The `ways` to end at each offset from a fighter with some facing. Its moves are numbered by column and row."""

    def __init__(self, northward: Mapping[Hex, Ways], facing: int, thrust: int) -> None:
        self.thrust = thrust
        swung = {turned(offset, facing): ways for offset, ways in northward.items()}
        self.offsets = sorted(swung)
        self.ways: dict[tuple[int, int], Ways] = {offset: swung[offset] for offset in self.offsets}
        self.starts = [0, *accumulate(map(len, self.ways.values()))]  # the number of each offset's first move
        self._columns: list[tuple[int, list[int], int]] = []  # with its rows, and the place of its first offset
        first = 0
        for column, offsets in groupby(self.offsets, key=lambda offset: offset.q):
            rows = [offset.r for offset in offsets]
            self._columns.append((column, rows, first))
            first += len(rows)

    def on_map(self, sky: Sky, start: Hex) -> list[tuple[int, int, int]]:
        """The slices of `offsets` that end on the map, a column each, each after the count of moves so far."""
        (q, r), width, height, starts = start, sky.columns, sky.rows, self.starts
        spans, count = [], 0
        for column, rows, first in self._columns:
            if 0 <= (column := column + q) < width:
                top = -r - column // 2
                begin = first if rows[0] >= top else first + bisect_left(rows, top)
                end = first + bisect_left(rows, top + height)
                count += starts[end] - starts[begin]
                spans.append((count, begin, end))
        return spans


@lru_cache(maxsize=2048)
def _in_air(handling: Handling, facing: int, altitude: int, thrust: int, lowest: int, figures: Figures) -> Fan:
    return Fan(flight.ways(handling, altitude, thrust, lowest, figures), facing, thrust)


@lru_cache(maxsize=384)
def _in_space(facing: int, velocity: int, thrust: int, figures: Figures) -> Fan:
    return Fan(space_courses.ways(velocity, thrust, figures), facing, thrust)


_latest: list[tuple[Fighter, tuple[bool, bool, Figures], Fan]] = []  # offering, checking and flying all ask for it


def fan_of(sky: Sky, fighter: Fighter) -> Fan:
    conditions = sky.in_space, sky.counts_fuel, IN_FORCE.get()
    for whose, under, fan in _latest:
        if whose is fighter and under == conditions:
            return fan
    facing, thrust, figures = fighter.facing, sky.thrust_of(fighter), conditions[-1]
    if sky.in_space:
        fan = _in_space(facing, fighter.velocity, thrust, figures)
    else:
        fan = _in_air(fighter.handling, facing, fighter.altitude, thrust, fighter.lowest_level, figures)
    _latest[:] = [(fighter, conditions, fan)]
    return fan


def ways_to(sky: Sky, fighter: Fighter, place: Hex) -> Ways:
    q, r = fighter.hex
    return fan_of(sky, fighter).ways.get((place[0] - q, place[1] - r), {})


def places(sky: Sky, fighter: Fighter) -> dict[Hex, Ways]:
    """Each hex of the map in which a fighter can end its move."""
    fan, (q, r) = fan_of(sky, fighter), fighter.hex
    offsets = [offset for _, first, end in fan.on_map(sky, fighter.hex) for offset in fan.offsets[first:end]]
    return {Hex(q + a, r + b): fan.ways[a, b] for a, b in offsets}


class Flights(Sequence[tuple[Hex, str, Any]]):
    """The arguments of each legal move of the active fighter, made on demand."""

    def __init__(self, sky: Sky, name_level: Callable[[int], object]) -> None:
        self._fighter = fighter = sky.active
        self._fan, self._name_level = fan_of(sky, fighter), name_level
        self._spans = self._fan.on_map(sky, fighter.hex)
        self.length = self._spans[-1][0] if self._spans else 0

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        fan, fighter = self._fan, self._fighter
        count, _, last = self._spans[bisect_left(self._spans, (index + 1,))]
        number = fan.starts[last] - count + index
        place = bisect(fan.starts, number) - 1
        offset = fan.offsets[place]
        turn, level = list(fan.ways[offset])[number - fan.starts[place]]
        end = Hex(fighter.hex.q + offset.q, fighter.hex.r + offset.r)
        return end, DIRECTIONS[(fighter.facing + turn) % 6], self._name_level(level)

    def __iter__(self) -> Iterator[tuple[Hex, str, Any]]:
        fan, (q, r), facing = self._fan, self._fighter.hex, self._fighter.facing
        for _, first, end in self._spans:
            for offset in fan.offsets[first:end]:
                place = Hex(q + offset.q, r + offset.r)
                for turn, level in fan.ways[offset]:
                    yield place, DIRECTIONS[(facing + turn) % 6], self._name_level(level)


class Dials(Mapping[str, Sequence[Any]]):
    """The axes of a menu, worked out only if somebody looks at them."""

    def __init__(self, make: Callable[[], dict[str, Sequence[Any]]]) -> None:
        self._make = make
        self._made: dict[str, Sequence[Any]] = {}

    @property
    def _axes(self) -> dict[str, Sequence[Any]]:
        self._made = self._made or self._make()
        return self._made

    def __getitem__(self, name: str) -> Sequence[Any]:
        return self._axes[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._axes)

    def __len__(self) -> int:
        return len(self._axes)
