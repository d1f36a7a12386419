"""The battle maps."""

from functools import cache, lru_cache
from typing import NamedTuple

from rulesbook.core import Cell, Hex, load_table
from rulesbook.core.errors import unknown
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.altitudes import GROUND, HIGH

COLUMNS, ROWS = 27, 21
CENTRE = Hex.at(COLUMNS // 2, ROWS // 2)
EDGES = ("west", "east", "north", "south")
OPPOSITE = {"west": "east", "east": "west", "north": "south", "south": "north"}

# Each map's table, and the features that are ignored on it.
MAPS = {
    "open": ("map-canal", "CI"),
    "city": ("map-canal", ""),
    "highland": ("map-highland", "F"),
    "kraag": ("map-highland", ""),
}

_OPEN_SKY = frozenset[Hex]()

shared_hex = cache(Hex)  # for the areas that caches hold, which overlap


class Heights(dict[Hex, int]):
    """The level of the ground in every hex of a map. It never changes, so it may be part of a cache's key."""

    __hash__ = object.__hash__  # type: ignore[assignment]


class Chart(NamedTuple):
    heights: Heights
    canals: tuple[Hex, ...]
    city: tuple[Hex, ...]  # the island included
    island: frozenset[Hex]
    fortress: tuple[Hex, ...]
    edges: dict[str, tuple[Hex, ...]]
    cell: Cell
    summit: int

    def __repr__(self) -> str:
        return f"<A map of {COLUMNS} by {ROWS} hexes>"


@lru_cache(maxsize=32)
def chart_under(name: str, figures: Figures) -> Chart:
    if name not in MAPS:
        raise unknown("map", name, MAPS)
    source, ignored = MAPS[name]
    lines = [load_table("galleons", source).cell(row) for row in range(ROWS)]
    marks = {Hex.at(column, row): mark for row, line in enumerate(lines) for column, mark in enumerate(line.value)}

    def marked(wanted: str) -> tuple[Hex, ...]:
        return tuple(place for place, mark in marks.items() if mark in wanted and mark not in ignored)

    edges = {
        "west": tuple(Hex.at(0, row) for row in range(ROWS)),
        "east": tuple(Hex.at(COLUMNS - 1, row) for row in range(ROWS)),
        "north": tuple(Hex.at(column, 0) for column in range(COLUMNS)),
        "south": tuple(Hex.at(column, ROWS - 1) for column in range(COLUMNS)),
    }
    levels = {"F": HIGH}  # a fortress
    heights = {place: int(mark) if mark.isdecimal() else levels.get(mark, GROUND) for place, mark in marks.items()}
    canals = tuple(place for place, mark in marks.items() if mark == "~" or (mark in "CI" and mark in ignored))
    features = canals, marked("CI"), frozenset(marked("I")), marked("F")
    return Chart(Heights(heights), *features, edges, lines[0], max(heights.values()))


def chart(name: str) -> Chart:
    """One of `MAPS`."""
    return chart_under(name, IN_FORCE.get())


def edge_crossed(place: Hex) -> str:
    """The edge beyond which a hex off the map lies."""
    return "west" if place.column < 0 else "east" if place.column >= COLUMNS else "north" if place.row < 0 else "south"


def closed_to_all(chart: Chart, mission: str) -> frozenset[Hex]:
    """Hexes that nobody may fly or fire over [Scenario 3]."""
    return chart.island if mission == "incident" else _OPEN_SKY


def to_edge(place: Hex, edge: str) -> int:
    """Hexes to go to leave by `edge`."""
    column, row = place.column, place.row
    return (column + 1, COLUMNS - column, row + 1, ROWS - row)[EDGES.index(edge)]
