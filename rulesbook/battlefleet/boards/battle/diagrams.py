"""Marks that a worked example adds to the two displays, by each one's key."""

from collections.abc import Iterable, Iterator, Sequence

from rulesbook.battlefleet.boards.battle.plot import FIRE, PLAN, PLANES, Plane, Stroke, flattened
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.tabletop import Disc, Line, Shape, Text


def _legs(plane: Plane, start: Vector, end: Vector) -> Iterator[Shape]:
    (x, y), (far_x, far_y) = plane.flat(start), plane.flat(end)
    yield Line(((x, y), (far_x, y), (far_x, far_y)), PLAN, 1.5, is_dashed=True)
    yield Disc((x, y), edge=PLAN, pixels=4)
    if far_x != x:
        shift = 0, 20 if far_y >= y else -14
        yield Text(((x + far_x) / 2, y), f"{abs(far_x - x)} on X", PLAN, 12, shift=shift, is_bold=True)
    if far_y != y:
        anchor, aside = ("start", 14) if far_x >= x else ("end", -14)
        text = f"{abs(far_y - y)} on {'XYZ'[plane.up]}"
        yield Text((far_x, (y + far_y) / 2), text, PLAN, 12, anchor, (aside, 4), is_bold=True)


def counted_squares(start: Sequence[int], end: Sequence[int]) -> dict[str, list[Shape]]:
    """The squares between two cubes, counted along each axis."""
    return {key: list(_legs(plane, Vector(*start), Vector(*end))) for key, plane in PLANES.items()}


def sight_lines(start: Vector, ends: Iterable[Vector]) -> dict[str, list[Shape]]:
    strokes = [Stroke((start, end), FIRE, is_dashed=True) for end in ends]
    return {key: flattened(strokes, plane) for key, plane in PLANES.items()}
