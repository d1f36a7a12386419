"""The table top, in mu: x runs east and y north from the south-west corner. Courses are clock hours."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, cos, pi, sin
from operator import itemgetter
from typing import NamedTuple

Point = tuple[float, float]

EDGES = ("south", "east", "north", "west")
OUTWARD = {"south": (0, -1), "east": (1, 0), "north": (0, 1), "west": (-1, 0)}
COURSES = (12, *range(1, 12))
ZONE_DEPTH = 6
MAX_SPEED = 200
_BY_X, _BY_Y = itemgetter(0), itemgetter(1)


@lru_cache(maxsize=4096)
def velocity(course: int, speed: float) -> Point:
    return round(speed * sin(course * pi / 6), 6), round(speed * cos(course * pi / 6), 6)


def ahead(at: Point, course: int, distance: float) -> Point:
    dx, dy = velocity(course, distance)
    return round(at[0] + dx, 1), round(at[1] + dy, 1)


def course_to(start: Point, end: Point) -> int:
    return round(atan2(end[0] - start[0], end[1] - start[1]) * 6 / pi) % 12 or 12


def hours_between(course: int, other: int) -> int:
    """The shorter turn from one course to the other, with starboard positive."""
    return (other - course + 6) % 12 - 6


def sharpest_turn(thrust: int) -> int:
    """In hours. The referee does not enforce this; the puzzles and the computer keep to it."""
    return thrust // 2


def worded(at: Point) -> str:
    return f"({at[0] + 0:g}, {at[1] + 0:g})"


class Stretch(NamedTuple):
    """A length of the rim. Places on the rim are in mu anticlockwise from the south-west corner."""

    middle: float
    width: float


class Surface(NamedTuple):
    length: int = 96
    width: int = 72

    @property
    def centre(self) -> Point:
        return self.length / 2, self.width / 2

    @property
    def rim(self) -> int:
        return 2 * (self.length + self.width)

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] <= self.length and 0 <= at[1] <= self.width

    def nearest(self, at: Point) -> Point:
        return min(max(at[0], 0), self.length), min(max(at[1], 0), self.width)

    def extent(self, edge: str) -> int:
        """The distance from `edge` to the opposite one."""
        return self.length if OUTWARD[edge][0] else self.width

    def edge_length(self, edge: str) -> int:
        return self.width if OUTWARD[edge][0] else self.length

    def depth(self, edge: str, at: Point) -> float:
        """How far `at` is in from `edge`."""
        if edge in ("south", "north"):
            return at[1] if edge == "south" else self.width - at[1]
        return at[0] if edge == "west" else self.length - at[0]

    def deepest(self, edge: str, points: Sequence[Point]) -> float:
        """The greatest `depth` of any of them."""
        key = _BY_X if OUTWARD[edge][0] else _BY_Y
        return self.depth(edge, max(points, key=key) if edge in ("south", "west") else min(points, key=key))

    def nearest_edge(self, at: Point) -> str:
        return min(EDGES, key=lambda edge: self.depth(edge, at))

    def place(self, edge: str, along: float) -> float:
        """The place on the rim where `edge` has this x, or this y for the east and west edges."""
        half = self.length + self.width
        places = {"south": along, "east": self.length + along, "north": half + self.length - along}
        return places.get(edge, self.rim - along) % self.rim

    def beside(self, edge: str, at: Point) -> float:
        """The place on `edge` that is level with `at`."""
        return self.place(edge, at[bool(OUTWARD[edge][0])])

    def edge_at(self, place: float) -> tuple[str, float]:
        """The inverse of `place`."""
        place %= self.rim
        for edge in EDGES[:-1]:
            if place < self.edge_length(edge):
                return edge, self.length - place if edge == "north" else place
            place -= self.edge_length(edge)
        return "west", self.width - place

    def point(self, place: float, depth: float = 0) -> Point:
        """The point `depth` in from a place on the rim."""
        edge, along = self.edge_at(place)
        across = depth if edge in ("south", "west") else self.extent(edge) - depth
        x, y = (across, along) if OUTWARD[edge][0] else (along, across)
        return round(x, 1), round(y, 1)

    def offset(self, start: float, place: float) -> float:
        """The shorter way round the rim from `start` to `place`; anticlockwise is positive."""
        half = self.length + self.width
        return (place - start + half) % (2 * half) - half

    def covers(self, stretch: Stretch, place: float) -> bool:
        return abs(self.offset(stretch.middle, place)) <= stretch.width / 2 + 1e-6

    def is_in_zone(self, zone: Stretch, at: Point) -> bool:
        near = [edge for edge in EDGES if self.depth(edge, at) <= ZONE_DEPTH]
        return self.holds(at) and any(self.covers(zone, self.beside(edge, at)) for edge in near)

    def shares(self, edge: str, count: int) -> list[Stretch]:
        """The rim in equal parts, the first centred on `edge` [1.2]."""
        first = self.place(edge, self.edge_length(edge) / 2)
        return [Stretch((first + i * self.rim / count) % self.rim, self.rim / count) for i in range(count)]

    def crossing(self, start: Point, end: Point) -> Point:
        """Where a straight move from `start`, on the table, to `end`, off it, meets the edge."""
        gaps = [(self.depth(edge, start), self.depth(edge, end)) for edge in EDGES]
        share = min((before / (before - after) for before, after in gaps if after < 0 <= before), default=0)
        x, y = (round(a + share * (b - a), 1) for a, b in zip(start, end, strict=True))
        return self.nearest((x, y))
