"""The battle in 3D, standing on the X-Y display with the X-Z display as its back wall [20.13]."""

from collections.abc import Collection, Sequence
from math import ceil, cos, dist, sin, sqrt
from statistics import median
from typing import NamedTuple

from rulesbook.battlefleet.boards.models import BLAZE, MODELS
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.tabletop.modelling import sheet
from rulesbook.tabletop.solids import Drawing, Point

FLOOR, WALL, FAINT = "#35c49b", "#dd8fba", "#8793ab"

_SIZES = {"Base": 1.15, "Catapult": 1.05, "Transport": 1.0, "Miner": 0.9, "Fighter": 0.6, "Missile": 0.55}
_SMALL = ("Fighter", "Missile")
_GOLDEN_ANGLE = 2.4


class Craft(NamedTuple):
    """It points along `heading`. One that `is_held` is tied to both of its counters."""

    key: str
    kind: str
    name: str
    colour: str
    position: Point
    heading: Point
    is_faint: bool
    is_burning: bool
    is_held: bool


def _size_among(cubes: Collection[Point], diagonal: float) -> float:
    """Ships are drawn as large as their neighbours leave room for, within reason."""
    gaps = [min((dist(cube, other) for other in cubes if other != cube), default=diagonal) for cube in cubes]
    return min(diagonal / 17, max(diagonal / (28 + len(cubes) / 4), 0.5 * median(gaps or [0])))


class Space(Drawing):
    """The two displays about the cubes from `low` to `high`, and every craft."""

    def __init__(self, low: Vector, high: Vector, craft: Sequence[Craft]) -> None:
        low, high = Vector(*((end - 1) // 2 * 2 for end in low)), Vector(*((end + 2) // 2 * 2 for end in high))
        super().__init__("The battle in three dimensions", low, high, has_stars=True)
        self._unit = _size_among({it.position for it in craft if it.kind not in _SMALL}, dist(low, high))
        self._displays(low, high)
        self._fleets(craft)

    def ghost(self, craft: Craft) -> None:
        """Where an order would put a craft."""
        size = self._unit * _SIZES[craft.kind]
        self.craft(MODELS[craft.kind], craft.position, size, craft.colour, craft.heading, strength=0.35)
        self._counters(craft.position, craft.colour, is_marked=True)

    def reach(self, centre: Point, radius: float, colour: str) -> None:
        """A sphere, shown by its equator and one meridian."""
        for axis in ((0, 0, 1), (0, 1, 0)):
            self.ring(centre, radius, colour, 0.4, 1.2, is_dashed=True, axis=axis)

    def _displays(self, low: Vector, high: Vector) -> None:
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
        self.note((left - gap, back, top), "Z", WALL)
        self.note((right + 2.4 * gap, (front + back) / 2, bottom - gap), "Y", FLOOR)
        self.note(((left + right) / 2, front - 2.4 * gap, bottom - gap), "X", FLOOR)
        for ticks, place in (
            (x, lambda at: (at, front - 1.2 * gap, bottom)),
            (z, lambda at: (right + gap, back, at)),
            (y, lambda at: (right + gap, at, bottom)),
        ):
            for tick in ticks:
                self.note(place(tick), str(tick).replace("-", "−"), FAINT)

    def _fleets(self, craft: Sequence[Craft]) -> None:
        stacks: dict[Point, list[Craft]] = {}
        for it in craft:
            stacks.setdefault(it.position, []).append(it)
        for (x, y, z), stack in stacks.items():
            stack.sort(key=lambda it: -_SIZES[it.kind])
            unit = self._unit * max(0.6, len(stack) ** -0.2)
            for place, it in enumerate(stack):  # a stack fans out as a sunflower's seeds do
                out, angle = 1.2 * unit * sqrt(place), 1.2 + _GOLDEN_ANGLE * place
                self._fly(it, (x + out * cos(angle), y, z + 0.8 * out * sin(angle)), unit * _SIZES[it.kind])
            is_held = any(it.is_held for it in stack)
            if is_held or stack[0].kind not in _SMALL:
                self._counters((x, y, z), stack[0].colour, is_held)

    def _fly(self, it: Craft, at: Point, size: float) -> None:
        self.craft(MODELS[it.kind], at, size, it.colour, it.heading, it.key, 0.4 if it.is_faint else 1)
        if it.is_burning:
            self.craft(BLAZE, at, size, it.colour, it.heading)
        if it.is_held or it.kind not in _SMALL:
            ink = FAINT if it.is_faint else f"color-mix(in srgb, {it.colour} 40%, white)"
            self.label(at, it.name, ink, 1 if it.is_faint else 2, it.key)

    def _display(self, colour: str, corners: Sequence[Point]) -> None:
        self.scenery((sheet(*((int(x), int(y), int(z)) for x, y, z in corners)),), [(0, 0, 0)], 100, colour, 0.07)
        self.line([*corners, corners[0]], colour, 0.6, 1.2)

    def _counters(self, at: Point, colour: str, is_marked: bool) -> None:
        (x, y, z), radius = at, self._unit / 3
        floor, wall = (x, y, self.low[2]), (x, self.high[1], z)
        self.line([at, floor], colour, 0.8 if is_marked else 0.35, 1.2)
        self.ring(floor, radius, colour, 0.9 if is_marked else 0.6)
        if is_marked:
            self.line([at, wall], colour, 0.5, 1.2)
            self.ring(wall, radius, colour, 0.9, axis=(0, 1, 0))
