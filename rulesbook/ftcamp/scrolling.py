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
    if scrolled.is_fixed(surface) or not craft:
        return 0
    extent = surface.extent(edge)
    room = extent - surface.deepest(edge, [one.at for one in craft])
    return max(0, min(extent // 2, floor(room), extent - scrolled.towards(edge)))


def scroll_kind(craft: Sequence[Moving], edge: str, surface: Surface = STANDARD_TABLE) -> str | None:
    """Which of the three conditions holds for a scroll towards `edge`."""
    dx, dy = OUTWARD[edge]
    half, is_in_half, is_closing = surface.extent(edge) / 2, True, True
    for one in craft:
        vx, vy = velocity(one.course, one.speed)
        closing = vx * dx + vy * dy
        is_closing = is_closing and closing > 0
        is_in_half = is_in_half and surface.depth(edge, one.at) < half
        can_stop = closing >= 0 or -closing < one.thrust
        if not (is_closing or (is_in_half and can_stop)):
            return None
    if is_closing:
        return AUTOMATIC if is_in_half else CHASE
    return AGREED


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
