"""The battle in 3D, standing on the X-Y display with the X-Z display as its back wall [20.13]."""

from collections.abc import Collection, Sequence
from math import ceil, cos, dist, sin, sqrt
from typing import NamedTuple

from rulesbook.battlefleet.boards.models import MODELS
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.tabletop.modelling import sheet
from rulesbook.tabletop.solids import AHEAD, Drawing, Point

FLOOR, WALL, FAINT = "#35c49b", "#dd8fba", "#8793ab"
IN_HAND, FIRE = "#ffffff", "#ff6f5b"

_SIZES = {"Base": 1.15, "Catapult": 1.05, "Transport": 1.0, "Miner": 0.9, "Fighter": 0.6, "Missile": 0.55}
_SMALL = ("Fighter", "Missile")
_GOLDEN_ANGLE = 2.4


class Craft(NamedTuple):
    """It points along `heading`. It `is_faint` if it is out of action, or not yet deployed."""

    key: str
    kind: str
    name: str
    colour: str
    position: Point
    heading: Point = AHEAD
    is_faint: bool = False


class Space(Drawing):
    """The cubes from `low` to `high`, with the two displays."""

    def __init__(self, low: Vector, high: Vector) -> None:
        super().__init__("The battle in three dimensions", low, high, has_stars=True)
        longest = max(high - low)
        step = 2 if longest <= 16 else 5 * ceil(longest / 50)
        x, y, z = (range(ceil(a / step) * step, b + 1, step) for a, b in zip(low, high, strict=True))
        (left, front, bottom), (right, back, top) = low, high
        self._display(FLOOR, [low, (right, front, bottom), (right, back, bottom), (left, back, bottom)])
        self._display(WALL, [(left, back, top), high, (right, back, bottom), (left, back, bottom)])
        self.ruling([(x[0], front, bottom), (x[0], back, bottom)], (step, 0, 0), len(x), FLOOR, 0.22)
        self.ruling([(left, y[0], bottom), (right, y[0], bottom)], (0, step, 0), len(y), FLOOR, 0.22)
        self.ruling([(x[0], back, top), (x[0], back, bottom)], (step, 0, 0), len(x), WALL, 0.2)
        self.ruling([(left, back, z[0]), (right, back, z[0])], (0, 0, step), len(z), WALL, 0.2)
        gap = longest / 20
        self.note((right + gap, back, top + gap), "Z", WALL)
        self.note((right + 2.4 * gap, (front + back) / 2, bottom - gap), "Y", FLOOR)
        self.note(((left + right) / 2, front - 2.4 * gap, bottom - gap), "X", FLOOR)
        for ticks, place in (
            (x, lambda at: (at, front - 1.2 * gap, bottom)),
            (z, lambda at: (right + gap, back, at)),
            (y, lambda at: (right + gap, at, bottom)),
        ):
            for tick in ticks:
                self.note(place(tick), str(tick).replace("-", "−"), FAINT)

    def fleets(self, craft: Sequence[Craft], marked: Collection[str] = ()) -> None:
        """Draw all the craft. Those that are `marked` are named first, and tied to both of their counters."""
        crowd = sum(it.kind not in _SMALL for it in craft)
        unit = dist(self.low, self.high) / (24 + 0.5 * min(crowd, 30))
        stacks: dict[Point, list[Craft]] = {}
        for it in craft:
            stacks.setdefault(it.position, []).append(it)
        for (x, y, z), stack in stacks.items():
            stack.sort(key=lambda it: -_SIZES[it.kind])
            shrunk = unit * max(0.6, len(stack) ** -0.2)
            for place, it in enumerate(stack):  # a stack fans out as a sunflower's seeds do
                out, angle = 1.2 * shrunk * sqrt(place), 1.2 + _GOLDEN_ANGLE * place
                at = x + out * cos(angle), y, z + 0.8 * out * sin(angle)
                size = shrunk * _SIZES[it.kind]
                self.craft(MODELS[it.kind], at, size, it.colour, it.heading, it.key, 0.4 if it.is_faint else 1)
                if it.key in marked:
                    self.label(at, it.name, priority=3, key=it.key)
                elif it.kind not in _SMALL:
                    self.label(at, it.name, FAINT if it.is_faint else "", 1 if it.is_faint else 2, it.key)
            is_marked = any(it.key in marked for it in stack)
            if is_marked or stack[0].kind not in _SMALL:
                self._counters((x, y, z), stack[0].colour, unit / 3, is_marked)

    def reach(self, centre: Point, radius: float, colour: str) -> None:
        """A sphere, shown by its equator and one meridian."""
        for axis in ((0, 0, 1), (0, 1, 0)):
            self.ring(centre, radius, colour, 0.45, 1.2, is_dashed=True, axis=axis)

    def _display(self, colour: str, corners: Sequence[Point]) -> None:
        self.scenery((sheet(*((int(x), int(y), int(z)) for x, y, z in corners)),), [(0, 0, 0)], 100, colour, 0.07)
        self.line([*corners, corners[0]], colour, 0.6, 1.2)

    def _counters(self, at: Point, colour: str, radius: float, is_marked: bool) -> None:
        x, y, z = at
        floor, wall = (x, y, self.low[2]), (x, self.high[1], z)
        self.line([at, floor], colour, 0.8 if is_marked else 0.35, 1.2)
        self.ring(floor, radius, colour, 0.9 if is_marked else 0.6)
        if is_marked:
            self.line([at, wall], colour, 0.5, 1.2)
            self.ring(wall, radius, colour, 0.9, axis=(0, 1, 0))
