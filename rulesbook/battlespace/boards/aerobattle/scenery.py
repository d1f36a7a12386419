"""What lies under the pieces. The country under the sky is only for show; the mapboard's hills and woods count."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import sin
from random import Random

from rulesbook.battlespace.aerobattle import mapboard
from rulesbook.core import Hex
from rulesbook.tabletop import Disc, Ground, HexGrid, Line, Patch, Point, Shape, Text, towards
from rulesbook.tabletop.hexes import borders, centre, hexes_of

_INK = "light-dark(#1c2620,#e4eee6)"
HAZE = Ground("light-dark(#dbe7ee,#101a22)", _INK)
EARTH = Ground("light-dark(#e9e4d0,#1b1c16)", _INK)
MAPBOARD = HexGrid(1, 1, mapboard.COLUMNS, mapboard.ROWS)

_LAND, _GRASS = "light-dark(#e1ead3,#1a2822)", "light-dark(#d9dfb2,#28301f)"
_FIELDS = "light-dark(#d6e4c9,#1d3026)", "light-dark(#eaf0e0,#202c27)"
_RIVER, _TREES = "light-dark(#b4d3e2,#1c3a4c)", "light-dark(#6f9e5c,#3f6b3c)"
_HILLS = "light-dark(#dcc794,#4a4028)", "light-dark(#c9a96c,#655230)", "light-dark(#ad8850,#82683a)"
TARGET_HEX = "light-dark(#b98a3c,#a5823f)"


def region(places: Iterable[Hex], fill: str, opacity: float = 1, edge: str = "none", width: float = 1) -> Patch:
    return Patch(borders(places), fill, opacity, edge, width)


def _country(grid: HexGrid) -> Iterator[Shape]:
    rng, places = Random("country"), hexes_of(grid)
    yield region(places, _LAND)
    for colour in _FIELDS:
        seeds = rng.sample(places, len(places) // 40)
        fields = {place for seed in seeds for place in seed.within(2) if seed.distance(place) < 1 + 1.6 * rng.random()}
        yield region(fields.intersection(places), colour)
    width = centre(Hex.at(grid.columns - 1, 0))[0] + 0.3
    xs = (step / 60 * (width + 0.3) - 0.3 for step in range(61))
    yield Line([(x, -grid.rows * (0.7 + 0.13 * sin(x / 3.4) + 0.03 * sin(x * 0.9))) for x in xs], _RIVER, 9)


@lru_cache(maxsize=8)
def sky(grid: HexGrid, in_space: bool, under: Hex | None) -> tuple[Shape, ...]:
    if in_space:
        return region(hexes_of(grid), "#24407a", 0.14, "#3d5486"), grid
    if under is None:
        return *_country(grid), grid
    return *_country(grid), grid, region([under], TARGET_HEX, 0.8, _INK, 1.5)


def _trees(at: Point) -> Iterator[Shape]:
    return (Disc(towards(at, heading, 0.2), 0.21, _TREES, 0.9) for heading in (0, 120, 240))


@lru_cache(maxsize=8)
def ground(board: mapboard.Mapboard) -> tuple[Shape, ...]:
    hills = [(place, level) for place, level in board.hills if level]
    contours = [
        region([place for place, level in hills if level > below], colour, edge="#0003")
        for below, colour in enumerate(_HILLS)
    ]
    woods = [tree for place in board.woods for tree in _trees(centre(place))]
    levels = [Text(centre(place), str(level), size=9) for place, level in hills]
    return region(mapboard.HEXES, _GRASS), *contours, MAPBOARD, *woods, *levels
