"""The ground under a battle: desert, canals, hills, the city and the fortress."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from math import hypot
from random import Random

from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.altitudes import ALTITUDES, INITIALS
from rulesbook.galleons.battle.charts import COLUMNS, ROWS, Chart, chart
from rulesbook.tabletop import Disc, HexGrid, Patch, Point, Shape, Text, box_around, towards
from rulesbook.tabletop.hexes import borders, bounds_of, flowing

GRID = HexGrid(0, 0, COLUMNS, ROWS)
BOUNDS = bounds_of(GRID)
_SURROUND = 20  # hexes of shade beyond the edges

_LEVELS = (
    "light-dark(#e3bf9b,#453226)",
    "light-dark(#d8a97f,#573d2c)",
    "light-dark(#c9926a,#6b4932)",
    "light-dark(#b67a57,#805739)",
)
_CONTOUR, _SHADE = "light-dark(#8d5a38,#a8794f)", "light-dark(#5a3218,#000000)"
_DUNE, _BEYOND = "light-dark(#c79a70,#5c4330)", "light-dark(#d3bca5,#1e1813)"
_WATER, _SHORE, _CROPS = "light-dark(#7db7c9,#2c6679)", "light-dark(#5a9bb0,#3d8096)", "light-dark(#9db574,#3f5a34)"
_CITY, _ISLAND, _ROOFS = "light-dark(#e6ddee,#4b435c)", "light-dark(#c5b3dd,#655685)", "light-dark(#86729f,#a796c2)"
_FORTRESS, _WALLS = "light-dark(#8b7a76,#6a5f60)", "light-dark(#4d403d,#b9aaa6)"
_ASHES = "light-dark(#57504c,#171413)"

Loop = Sequence[Point]


def _neighbours(loop: Loop) -> Iterator[tuple[Point, Point, Point]]:
    return zip((loop[-1], *loop[:-1]), loop, (*loop[1:], loop[0]), strict=True)


def _widened(loop: Loop, by: float) -> Loop:
    found = []
    for (x0, y0), (x, y), (x1, y1) in _neighbours(loop):
        share = by / hypot(x1 - x0, y1 - y0)
        found.append((x - (y1 - y0) * share, y + (x1 - x0) * share))
    return found


def _dunes(ground: Chart) -> Patch:
    rng = Random("dunes")
    places = rng.sample(list(ground.heights), 30)
    crescent = (-1, 0), (-0.5, 0.2), (0.1, 0.27), (0.6, 0.16), (1, -0.08), (0.5, 0.06), (0, 0.13), (-0.5, 0.1)
    sized = ((place.centre, rng.uniform(0.35, 0.8)) for place in places)
    return Patch([[(x + size * dx, y + size * dy) for dx, dy in crescent] for (x, y), size in sized], _DUNE, 0.3)


def _canals(ground: Chart) -> Iterator[Shape]:
    beyond = [near for place in ground.canals for near in place.within(1) if near not in ground.heights]
    loops = [flowing(loop)[::2] for loop in borders((*ground.canals, *ground.city, *beyond))]
    yield Patch([_widened(loop, 0.14) for loop in loops], _CROPS, 0.55)
    yield Patch([_widened(loop, -0.24) for loop in loops], _WATER, 1, _SHORE)


def _hills(ground: Chart) -> Iterator[Shape]:
    """Their edges keep to the hexes, since a ship that misjudges one is lost."""
    for height in range(1, ground.summit + 1):
        loops = borders(place for place, level in ground.heights.items() if level >= height)
        yield Patch([[(x + 0.08, y - 0.11) for x, y in loop] for loop in loops], _SHADE, 0.22)
        yield Patch(loops, _LEVELS[height - 1], 1, _CONTOUR)
    for place, height in ground.heights.items():
        if height and place not in ground.fortress and (height > 2 or not (place.q - place.r) % 3):
            yield Text(place.centre, INITIALS[height], _CONTOUR, 9, is_bold=True)


def _houses(places: Collection[Hex], size: float) -> list[Loop]:
    rng, found = Random("houses"), list[Loop]()
    for place in places:
        for way in range(0, 360, 60):
            at, reach = towards(place.centre, way + 30, 0.33), size * rng.uniform(0.7, 1.1)
            found.append([towards(at, way + corner, reach) for corner in (-25, 85, 155, 265)])
    return found


def _buildings(ground: Chart) -> Iterator[Shape]:
    if ground.city:
        yield Patch(borders(ground.city), _CITY, 1, _ROOFS, 1.5)
        yield Patch(borders(ground.island), _ISLAND, 1, _SHORE, 4)
        yield Patch(_houses(ground.city, 0.13), _ROOFS, 0.8)
        yield from (Disc(place.centre, 0.15, _CITY, 1, _ROOFS, 2) for place in sorted(ground.island))
    if ground.fortress:
        walls = borders(ground.fortress)
        yield Patch(walls, _FORTRESS, 1, _WALLS, 3)
        yield from (Disc(corner, 0.1, _FORTRESS, 1, _WALLS, 2) for loop in walls for corner in loop[::2])


@lru_cache(maxsize=16)
def _terrain(name: str, figures: Figures) -> tuple[Shape, ...]:
    ground, (left, bottom, right, top) = chart(name), box_around((BOUNDS[:2], BOUNDS[2:]), _SURROUND)
    far = (left, top), (right, top), (right, bottom), (left, bottom)
    beyond = Patch([far, *borders(ground.heights)], _BEYOND)
    return _dunes(ground), *_canals(ground), *_hills(ground), *_buildings(ground), beyond, GRID


def terrain(name: str) -> tuple[Shape, ...]:
    return _terrain(name, IN_FORCE.get())


def rubble(places: Collection[Hex]) -> list[Shape]:
    return [Patch(borders(places), _ASHES, 0.85), Patch(_houses(places, 0.07), _ROOFS, 0.6)] if places else []


def legend(ground: Chart) -> list[tuple[str, str]]:
    found = [(_LEVELS[height - 1], ALTITUDES[height]) for height in range(1, ground.summit + 1)]
    features = (ground.city, _CITY, "City"), (ground.island, _ISLAND, "Island"), (ground.fortress, _FORTRESS, "Kraag")
    return found + [(colour, name) for places, colour, name in features if places]
