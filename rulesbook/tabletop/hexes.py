"""Hexes as shapes. Neighbouring centres are one unit apart."""

from collections.abc import Iterable, Sequence
from math import dist, sqrt

from rulesbook.core.hexes import Hex
from rulesbook.tabletop.shapes import Box, HexGrid, Point, Spot, box_around

# A corner is a whole number of quarter widths across and half heights down, so that neighbours share it exactly.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_INSET = 0.9


def _corner(across: int, down: int, is_sideways: bool = False) -> Point:
    x, y = across / sqrt(12), -down / 2
    return (-y, x) if is_sideways else (x, y)


def centre(place: Hex, is_sideways: bool = False) -> Point:
    return _corner(3 * place.q, 2 * place.r + place.q, is_sideways)


def hex_at(point: Point, is_sideways: bool = False) -> Hex:
    x, y = (point[1], -point[0]) if is_sideways else point
    near = Hex.at(round(x * 2 / sqrt(3)), round(-y))
    return min(near.within(1), key=lambda place: dist(place.centre, (x, y)))


_OUTLINES = {
    way: tuple((_INSET * x, _INSET * y) for x, y in (_corner(*c, way) for c in _CORNERS)) for way in (False, True)
}


def hex_spot(place: Hex, colour: str = "", told: str = "", is_sideways: bool = False) -> Spot:
    return Spot(place, centre(place, is_sideways), _OUTLINES[is_sideways], colour, told)


def borders(places: Iterable[Hex], is_sideways: bool = False) -> list[list[Point]]:
    """The outlines of a region, for a `Patch`."""
    inside, onward = set(places), {}
    for place in sorted(inside):
        q, r = place
        for side in range(6):
            if place.step(side) not in inside:
                start, end = ((3 * q + x, 2 * r + q + y) for x, y in (_CORNERS[side], _CORNERS[(side + 1) % 6]))
                onward[start] = end
    loops = []
    while onward:
        loop = [next(iter(onward))]
        while loop[-1] in onward:
            loop.append(onward.pop(loop[-1]))
        loops.append([_corner(*corner, is_sideways) for corner in loop[:-1]])
    return loops


def flowing(loop: Sequence[Point]) -> Sequence[Point]:
    """One of a region's `borders`, without the corners of its hexes."""
    for _ in range(3):
        threes = zip((loop[-1], *loop[:-1]), loop, (*loop[1:], loop[0]), strict=True)
        loop = [((a[0] + 2 * b[0] + c[0]) / 4, (a[1] + 2 * b[1] + c[1]) / 4) for a, b, c in threes]
    return loop


def hexes_of(grid: HexGrid) -> list[Hex]:
    return [Hex.at(grid.column + c, grid.row + r) for c in range(grid.columns) for r in range(grid.rows)]


def bounds_of(grid: HexGrid) -> Box:
    columns, rows = (grid.column, grid.column + grid.columns - 1), (grid.row, grid.row + grid.rows - 1)
    return box_around((centre(Hex.at(column, row), grid.is_sideways) for column in columns for row in rows), 1)


def roofs(grid: HexGrid) -> tuple[list[Point], list[Point]]:
    """Where each column begins, and the steps that draw one hex's upper three sides and go on to the next.

    Drawn down every column, they make the whole grid but for its lowest edges.
    """
    tops = (Hex.at(grid.column + column, grid.row) for column in range(grid.columns))
    starts = [_corner(3 * q - 2, 2 * r + q, grid.is_sideways) for q, r in tops]
    return starts, [_corner(*step, grid.is_sideways) for step in ((1, -1), (2, 0), (1, 1), (-4, 2))]
