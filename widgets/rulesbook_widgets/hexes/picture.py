"""What a hex map shows, as one plain value. It knows no game and no plotting library."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

from rulesbook.core.hexes import Hex

SAND, NIGHT = "#faf5e9", "#0d1321"  # a map carries its own ground, so it reads in any theme


class Window(NamedTuple):
    """The hexes on show: the top left one's `column` and `row`, and how many of each.

    `is_sideways` draws them a quarter turn to the left, so that columns lie level with the lowest at the bottom.
    """

    column: int
    row: int
    columns: int
    rows: int
    is_sideways: bool = False

    def holds(self, place: Hex, margin: int = 0) -> bool:
        return (
            margin <= place.column - self.column < self.columns - margin
            and margin <= place.row - self.row < self.rows - margin
        )

    @property
    def hexes(self) -> list[Hex]:
        return [Hex.at(self.column + c, self.row + r) for c in range(self.columns) for r in range(self.rows)]

    @classmethod
    def around(
        cls, places: Collection[Hex], last: Window | None = None, least: int = 14, most: int = 30, aspect: float = 1.6
    ) -> Window:
        """A window centred on `places`, with `least` to `most` rows, and `aspect` times as wide as it is high.

        The `last` window is kept for as long as it shows them well, since a map that jumps is hard to follow.
        """
        columns, rows = [p.column for p in places] or [0], [p.row for p in places] or [0]
        stretch = aspect * 2 / sqrt(3)
        high = min(most, max(least, max(rows) - min(rows) + 7, ceil((max(columns) - min(columns) + 7) / stretch)))
        if last and last.rows <= 1.5 * high and all(last.holds(place, 1) for place in places):
            return last
        wide = round(high * stretch)
        return cls((min(columns) + max(columns) + 1 - wide) // 2, (min(rows) + max(rows) + 1 - high) // 2, wide, high)


class Area(NamedTuple):
    """Hexes of one colour, with `text` in each. An area with a `name` is in the legend."""

    hexes: Collection[Hex]
    colour: str
    name: str = ""
    text: str = ""


class Counter(NamedTuple):
    """`side` is an index into `game.sides`, or None for nobody's. `facing` is a direction from 0 to 5.

    `badge` is a character or two on the counter, and `label` is written under it. A click reports `key`.
    """

    key: Hashable
    at: Hex
    side: int | None
    facing: float | None = None
    label: str = ""
    badge: str = ""
    size: float = 1
    is_faint: bool = False
    is_selected: bool = False


class Track(NamedTuple):
    """A line through the centres of hexes. With no `colour` it is in the map's ink."""

    hexes: Sequence[Hex]
    colour: str = ""
    name: str = ""
    has_arrow: bool = True
    is_faint: bool = False


class Compass(NamedTuple):
    """An arrow in the map's corner, pointing in a direction from 0 to 5."""

    direction: float
    text: str


@dataclass(frozen=True)
class Picture:
    """`terrain` is solid and `tints` are see-through. `sides` names the liveries for the legend."""

    window: Window
    counters: Sequence[Counter] = ()
    terrain: Sequence[Area] = ()
    tints: Sequence[Area] = ()
    tracks: Sequence[Track] = ()
    compass: Compass | None = None
    sides: Sequence[str] = ()
    ground: str = SAND
    title: str = "Hex map"


def stacks(counters: Iterable[Counter]) -> dict[Hex, list[Counter]]:
    found: dict[Hex, list[Counter]] = {}
    for counter in counters:
        found.setdefault(counter.at, []).append(counter)
    return found
