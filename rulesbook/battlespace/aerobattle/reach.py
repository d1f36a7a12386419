"""The thousand or so moves that a fighter has the thrust for, listed once for every hex that it might start from."""

from array import array
from bisect import bisect, bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, islice, repeat
from operator import sub
from typing import Any

from rulesbook.battlespace.aerobattle import flight, space_courses
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import ORIGIN, Handling, Offset, Ways, ahead_of, hex_at, turned
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.hexes import DIRECTIONS

_COLUMN = 1000  # more than the rows of any fan and map
_NO_WAYS: Ways = {}


class Fan:
    """The offsets that a fighter with some facing can fly to. Its moves are numbered by column and row.

    Going south by half hexes, `2 * r + q`, the map is a plain rectangle. So its edges cut each column in one place.
    There are hundreds of fans, so they share their ways and keep their numbers in arrays.
    """

    def __init__(self, northward: Mapping[Offset, Ways], facing: int, thrust: int) -> None:
        self._northward, self.thrust = northward, thrust
        self._back = (*turned((1, 0), -facing), *turned((0, 1), -facing))  # the matrix that turns it northward
        sizes = dict(zip(map(turned, northward, repeat(facing)), map(len, northward.values()), strict=True))
        self.offsets = tuple(sorted(sizes))
        self.starts = array("i", [0, *accumulate(map(sizes.__getitem__, self.offsets))])  # each offset's first move
        self._keys = array("i", [_COLUMN * q + r for q, r in self.offsets])
        self.west, east = (self.offsets[0][0], self.offsets[-1][0]) if northward else (0, 0)
        self._columns = range(self.west, east + 1)
        downs = [2 * r + q for q, r in self.offsets]
        self._top, self._bottom = min(downs, default=0), max(downs, default=0) + 1
        self.one_ahead = northward.get(ahead_of(ORIGIN, 0), _NO_WAYS)
        self._north_of: dict[int, Sequence[int]] = {}

    def ways(self, offset: Offset) -> Ways:
        (q, r), (a, b, c, d) = offset, self._back
        return self._northward.get((a * q + c * r, b * q + d * r), _NO_WAYS)

    def north_of(self, line: int) -> Sequence[int]:
        """For each column, the number of its first move that ends at least `line` half hexes to the south."""
        line = self._top if line < self._top else self._bottom if line > self._bottom else line
        if (found := self._north_of.get(line)) is None:
            keys, starts = self._keys, self.starts
            firsts = [starts[bisect_left(keys, _COLUMN * q + (line - q + 1) // 2)] for q in self._columns]
            found = self._north_of[line] = array("i", firsts)
        return found

    def on_map(self, sky: Sky, start: Hex) -> list[Offset]:
        (q, r), width, height = start, sky.columns, 2 * sky.rows
        return [x for x in self.offsets if 0 <= q + x[0] < width and 0 <= 2 * (r + x[1]) + q + x[0] < height]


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


def places(sky: Sky, fighter: Fighter) -> dict[Hex, Ways]:
    """Each hex of the map in which a fighter can end its move."""
    fan, (q, r) = fan_of(sky, fighter), fighter.hex
    return {hex_at(q + a, r + b): fan.ways((a, b)) for a, b in fan.on_map(sky, fighter.hex)}


class Flights(Sequence[tuple[Hex, str, Any]]):
    """The arguments of each legal move of the active fighter, made on demand."""

    def __init__(self, sky: Sky, name_level: Callable[[int], object]) -> None:
        fighter = sky.active
        fan, (q, r) = fan_of(sky, fighter), fighter.hex
        self._sky, self.fighter, self.fan, self._name_level = sky, fighter, fan, name_level
        top, west = -2 * r - q, -q - fan.west
        columns = slice(west if west > 0 else 0, max(0, west + sky.columns))
        self._ends = fan.north_of(top + 2 * sky.rows)[columns]
        self._counts = [0, *accumulate(map(sub, self._ends, fan.north_of(top)[columns]))]
        self.length = self._counts[-1]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        fan, fighter, column = self.fan, self.fighter, bisect(self._counts, index)
        number = self._ends[column - 1] - self._counts[column] + index
        place = bisect(fan.starts, number) - 1
        (q, r), (a, b) = fighter.hex, fan.offsets[place]
        turn, level = next(islice(fan.ways((a, b)), number - fan.starts[place], None))
        return hex_at(q + a, r + b), DIRECTIONS[(fighter.facing + turn) % 6], self._name_level(level)

    def __iter__(self) -> Iterator[tuple[Hex, str, Any]]:
        for place, ways in places(self._sky, self.fighter).items():
            for turn, level in ways:
                yield place, DIRECTIONS[(self.fighter.facing + turn) % 6], self._name_level(level)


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
