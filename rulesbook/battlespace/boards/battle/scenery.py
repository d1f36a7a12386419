"""What never moves: the hexes, asteroids, and a planet with its air. A planet is seen from the side."""

from collections.abc import Iterator
from functools import lru_cache
from math import sin
from random import Random

from rulesbook.battlespace.battle.planet import GROUND, INTERFACE, ROWS, safe_velocity
from rulesbook.battlespace.battle.state import Battle
from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.tabletop import Disc, HexGrid, Line, Patch, Point, Shape, Text, towards
from rulesbook.tabletop.hexes import borders, bounds_of, centre, hexes_of

_ROW = centre(Hex(1, 0), True)[1]  # how high one row of air is
_AIR = ("#3c7fb1", "#2f6ba0", "#24568a", "#1a4172", "#132f58", "#241f4d")  # from the Ground row up to the interface
_BETWEEN_LABELS = 13
_BEYOND = 30  # how far the planet is drawn past the map's edges


def grid_of(battle: Battle) -> HexGrid:
    return HexGrid(0, 0, battle.columns, battle.rows, bool(battle.gravity))


def at(battle: Battle, place: Hex) -> Point:
    return centre(place, bool(battle.gravity))


def bearing(battle: Battle, direction: float) -> float:
    """A direction on the hexes, as degrees clockwise from the top of the picture."""
    return 60 * direction - 90 * bool(battle.gravity)


def arrow(battle: Battle, direction: int) -> str:
    return ("←↖↗→↘↙" if battle.gravity else "↑↗↘↓↙↖")[direction]


def _asteroid(place: Hex, middle: Point) -> Iterator[Shape]:
    rng = Random(str(place))
    rim = [towards(middle, 40 * step + rng.uniform(-12, 12), rng.uniform(0.36, 0.5)) for step in range(9)]
    yield Patch([rim], "#8b7a66", 1, "#b5a58e")
    yield Patch([[*rim[2:7], towards(middle, 150, 0.12)]], "#000", 0.28)
    for way in (330, 70):
        yield Disc(towards(middle, way + rng.uniform(-30, 30), 0.2), rng.uniform(0.05, 0.1), "#5d5042")


def _nebulae(grid: HexGrid) -> Iterator[Shape]:
    left, bottom, right, top = bounds_of(grid)
    for across, up, colour in ((0.25, 0.7, "#3b5bd6"), (0.72, 0.3, "#8a3fb8")):
        middle = left + across * (right - left), bottom + up * (top - bottom)
        for ring in range(1, 15):
            yield Disc(middle, ring * (top - bottom) / 26, colour, 0.011)


def _planet(grid: HexGrid, is_airless: bool) -> Iterator[Shape]:
    left, right = -_BEYOND, grid.rows + _BEYOND
    for row in range(0) if is_airless else range(GROUND, INTERFACE + 1):
        low, high = (row - 0.5) * _ROW, (row + 0.5) * _ROW
        yield Patch([[(left, low), (right, low), (right, high), (left, high)]], _AIR[row], 0.8)
    if not is_airless:
        top = (INTERFACE + 0.5) * _ROW
        yield Line([(left, top), (right, top)], "#8f86ff", 1.5, 0.6)
    for base, colour in ((-0.08, ("#47693d", "#6b675f")), (-0.36, ("#2f4a2a", "#4a4740"))):
        hills = [(x, base + 0.09 * sin(1.3 * x + 9 * base) + 0.07 * sin(0.5 * x)) for x in range(-2, grid.rows + 3)]
        yield Patch([[(left, -_BEYOND), (left, base), *hills, (right, base), (right, -_BEYOND)]], colour[is_airless])


def _edge(grid: HexGrid) -> Shape:
    """A unit that ends its move beyond it has left the battle."""
    return Patch(borders(hexes_of(grid), grid.is_sideways), edge="#6d7fa8", width=1.5)


def _row_names(grid: HexGrid) -> Iterator[Shape]:
    for along in range(1, grid.rows, _BETWEEN_LABELS):
        for row, name in enumerate(ROWS):
            yield Text((along, row * _ROW), f"{name}: up to {safe_velocity(row)}", "#c4d6ee", 9, "start")


@lru_cache(maxsize=8)
def _scenery(grid: HexGrid, asteroids: tuple[Hex, ...], is_airless: bool, figures: Figures) -> tuple[Shape, ...]:
    shapes = [*(_planet(grid, is_airless) if grid.is_sideways else _nebulae(grid)), grid, _edge(grid)]
    if grid.is_sideways and not is_airless:
        shapes += _row_names(grid)
    return (*shapes, *(shape for rock in asteroids for shape in _asteroid(rock, centre(rock, grid.is_sideways))))


def scenery(battle: Battle) -> tuple[Shape, ...]:
    return _scenery(grid_of(battle), battle.asteroids, battle.airless, IN_FORCE.get())
