"""Cubes, velocities and distance [20.2, 20.3, 21.1]."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product, repeat
from math import dist
from typing import NamedTuple

from rulesbook.core import Bar, refuse
from rulesbook.core.errors import IllegalAction
from rulesbook.core.plain_data import coordinates, maker

MAX_COORDINATE = 10**6


@coordinates
class Vector(NamedTuple):
    """A cube, a velocity or a change in one."""

    x: int
    y: int
    z: int

    def __add__(self, other: Sequence[int]) -> Vector:  # type: ignore[override]
        (x, y, z), (across, along, up) = self, other
        return vector((x + across, y + along, z + up))

    def __sub__(self, other: Sequence[int]) -> Vector:
        (x, y, z), (across, along, up) = self, other
        return vector((x - across, y - along, z - up))

    @property
    def signed(self) -> str:
        return "(" + ", ".join(f"{part:+}" if part else "0" for part in self) + ")"

    def __repr__(self) -> str:
        return f"({self.x}, {self.y}, {self.z})"


ZERO = Vector(0, 0, 0)
vector = maker(Vector)


def true_distance(a: Sequence[int], b: Sequence[int] = ZERO) -> int:
    """Cubes between two places, or the length of one vector [21.15]."""
    return round(dist(a, b))


def distances(origin: Vector, cubes: Iterable[Vector]) -> Iterator[int]:
    """The True Distance to each of `cubes`, several times faster than by asking for each."""
    return map(round, map(dist, repeat(origin), cubes))


def nearest(origin: Vector, cubes: Iterable[Vector]) -> int:
    """The least of the `distances`. There must be a cube."""
    return round(min(map(dist, repeat(origin), cubes)))


def distance_row(a: Sequence[int], b: Sequence[int] = ZERO) -> tuple[int, int]:
    """The row of the True Distance Table: the X and Y differences, smaller first [21.13]."""
    across, along = abs(a[0] - b[0]), abs(a[1] - b[1])
    return min(across, along), max(across, along)


def burn_cost(before: Sequence[int], after: Sequence[int]) -> int:
    """Burn Points needed to change velocity [20.34]."""
    return true_distance(before, after)


def burn_components(before: Sequence[int], after: Sequence[int]) -> tuple[int, ...]:
    """A burn as the Burn Components Table lists it: the sizes of the changes, largest first [20.35]."""
    return tuple(sorted((abs(a - b) for a, b in zip(before, after, strict=True) if a != b), reverse=True))


@cache
def within(radius: int) -> tuple[Vector, ...]:
    """Every offset of True Distance `radius` or less, nearest first."""
    offsets = (Vector(*offset) for offset in product(range(-radius, radius + 1), repeat=3))
    return tuple(sorted((v for v in offsets if true_distance(v) <= radius), key=lambda v: dist(v, ZERO)))


def is_on_display(cube: Vector, display: int) -> bool:
    x, y, z = cube
    return -display <= x <= display and -display <= y <= display and -display <= z <= display


def too_long(vector: Sequence[int], rule: str) -> Bar | None:
    x, y, z = vector
    if abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE and abs(z) <= MAX_COORDINATE:
        return None
    return Bar(rule, "A position or a velocity is at most a million cubes on each axis.")


def as_vector(value: object, rule: str) -> Vector:
    """What a reader typed, as a Vector. It is refused under `rule` unless it is three whole numbers."""
    if not (isinstance(value, tuple | list) and len(value) == 3 and all(type(part) is int for part in value)):
        raise IllegalAction(rule, f"{value!r} is not three whole numbers of cubes (x, y, z).")
    refuse(too_long(value, rule))
    return Vector(*value)
