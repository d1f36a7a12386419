"""Marks that a worked example or a puzzle adds to the two displays."""

from collections.abc import Iterable, Iterator, Sequence

from rulesbook.battlefleet.boards.battle.plot import FIRE, PLAN, PLANES, Caption, Mark, Plane, Stroke, flattened
from rulesbook.battlefleet.tactical.space import Vector, true_distance
from rulesbook.tabletop import Disc, Line, Shape, Text


def _legs(plane: Plane, start: Vector, end: Vector, colour: str) -> Iterator[Shape]:
    (x, y), (far_x, far_y) = plane.flat(start), plane.flat(end)
    yield Line(((x, y), (far_x, y), (far_x, far_y)), colour, 1.5, is_dashed=True)
    yield Disc((x, y), edge=colour, pixels=4)
    if far_x != x:
        shift = 0, 20 if far_y >= y else -14
        yield Text(((x + far_x) / 2, y), f"{abs(far_x - x)} on X", colour, 12, shift=shift, is_bold=True)
    if far_y != y:
        anchor, aside = ("start", 14) if far_x >= x else ("end", -14)
        text = f"{abs(far_y - y)} on {'XYZ'[plane.up]}"
        yield Text((far_x, (y + far_y) / 2), text, colour, 12, anchor, (aside, 4), is_bold=True)


def counted_squares(start: Sequence[int], end: Sequence[int], colour: str = PLAN) -> dict[str, list[Shape]]:
    """The squares between two cubes, counted along each axis."""
    return {key: list(_legs(plane, Vector(*start), Vector(*end), colour)) for key, plane in PLANES.items()}


def measured(start: Vector, end: Vector, colour: str = FIRE) -> list[Mark]:
    """A line, with its True Distance."""
    middle = Vector(*(round((a + b) / 2) for a, b in zip(start, end, strict=True)))
    length = Caption(middle, f"range {true_distance(start, end)}", colour, (0, -14))
    return [Stroke((start, end), colour, is_dashed=True), length]


def sight_lines(start: Vector, ends: Iterable[Vector]) -> dict[str, list[Shape]]:
    strokes = [Stroke((start, end), FIRE, is_dashed=True) for end in ends]
    return {key: flattened(strokes, plane) for key, plane in PLANES.items()}
