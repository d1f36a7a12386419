"""Scrolling the table [1.0]. A scroll towards an edge follows the fight that way, so the models move back."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple, Protocol

from rulesbook.ftcamp.surface import EDGES, OUTWARD, Point, Surface, velocity

AUTOMATIC, CHASE, AGREED = "Automatic Scroll", "Chase Scroll", "Agreed Scroll"


class Moving(Protocol):
    @property
    def at(self) -> Point: ...
    @property
    def course(self) -> int: ...
    @property
    def speed(self) -> int: ...
    @property
    def thrust(self) -> int: ...


class Model(NamedTuple):
    """A ship on the table, for trying the scrolling rules without a battle."""

    at: Point
    course: int
    speed: int
    thrust: int = 4


class Scrolled(NamedTuple):
    """The net distance that the table has scrolled to the east and to the north."""

    east: int = 0
    north: int = 0

    def towards(self, edge: str) -> int:
        return self.east * OUTWARD[edge][0] + self.north * OUTWARD[edge][1]

    def after(self, edge: str, distance: int) -> "Scrolled":
        return Scrolled(self.east + distance * OUTWARD[edge][0], self.north + distance * OUTWARD[edge][1])

    def is_fixed(self, surface: Surface) -> bool:
        return abs(self.east) >= surface.length or abs(self.north) >= surface.width


class Due(NamedTuple):
    kind: str
    edge: str
    distance: int

    def __str__(self) -> str:
        return f"{self.kind}: {self.distance} mu to the {self.edge}"


UNSCROLLED, STANDARD_TABLE = Scrolled(), Surface()


def scroll_distance(
    craft: Sequence[Moving], edge: str, surface: Surface = STANDARD_TABLE, scrolled: Scrolled = UNSCROLLED
) -> int:
    """How far the table can scroll towards `edge`: 0 if it is fixed or a craft is at the back."""
    extent = surface.extent(edge)
    if scrolled.is_fixed(surface) or not craft:
        return 0
    room = min(extent - surface.depth(edge, one.at) for one in craft)
    return max(0, min(extent // 2, floor(room), extent - scrolled.towards(edge)))


def scroll_kind(craft: Sequence[Moving], edge: str, surface: Surface = STANDARD_TABLE) -> str | None:
    """Which of the three conditions holds for a scroll towards `edge`."""
    dx, dy = OUTWARD[edge]
    closing = [vx * dx + vy * dy for vx, vy in (velocity(one.course, one.speed) for one in craft)]
    is_in_half = all(surface.depth(edge, one.at) < surface.extent(edge) / 2 for one in craft)
    if all(speed > 0 for speed in closing):
        return AUTOMATIC if is_in_half else CHASE
    can_stop = all(speed >= 0 or -speed < one.thrust for speed, one in zip(closing, craft, strict=True))
    return AGREED if is_in_half and can_stop else None


def scrolls_due(
    craft: Sequence[Moving], surface: Surface = STANDARD_TABLE, scrolled: Scrolled = UNSCROLLED
) -> list[Due]:
    """The scrolls whose conditions hold, an Automatic Scroll first."""
    found = [
        Due(kind, edge, distance)
        for edge in EDGES
        if (kind := scroll_kind(craft, edge, surface)) and (distance := scroll_distance(craft, edge, surface, scrolled))
    ]
    return sorted(found, key=lambda due: (AUTOMATIC, CHASE, AGREED).index(due.kind))
