"""The tactical plot: things in three dimensions, and how they fall on the game's two flat displays [20.13]."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, degrees
from typing import NamedTuple

from rulesbook.battlefleet.boards.battle.silhouettes import SILHOUETTES, SIZES
from rulesbook.battlefleet.boards.solid import FLOOR, WALL, Craft, Space
from rulesbook.battlefleet.sides import ARES
from rulesbook.battlefleet.tactical.missiles import MISSILE_REACH
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, within
from rulesbook.tabletop import Disc, Grip, Ground, Line, Pane, Patch, Piece, Point, Ruling, Shape, Spot, Text
from rulesbook.tabletop.colours import on_dark

PLAN, FIRE, MISSILE, INK = "#ffd84d", "#ff6f5b", "#8fd8ff", "#e6eaf2"
GOAL = "#5df2a0"  # gold, which other games use, would be lost among the yellow squares

Square = tuple[int, int]

_SQUARE = (-0.42, -0.42), (0.42, -0.42), (0.42, 0.42), (-0.42, 0.42)
_LEAST_SPAN = 7
_ROOMY, _LEAST_SIZE = 8, 0.55  # more pieces than this shrink, so that they stay near their squares


class Plane(NamedTuple):
    """One of the two displays. `up` is the axis that runs up its page."""

    key: str
    title: str
    up: int
    colour: str
    ground: Ground

    def flat(self, cube: Vector) -> Square:
        return cube[0], cube[self.up]

    def cube(self, square: Square, like: Vector) -> Vector:
        """The cube in `square` that agrees with `like` on the axis that this display hides."""
        return like._replace(**{"x": square[0], "xyz"[self.up]: square[1]})

    def offset(self, square: Square, start: Vector, reach: int, planned: Vector) -> Vector:
        """From `start` to `square`. It keeps as much of `planned`, on the hidden axis, as `reach` allows."""
        wanted, hidden = self.cube(square, start + planned) - start, 3 - self.up
        fitting = (offset for offset in within(reach) if self.flat(offset) == self.flat(wanted))
        return min(fitting, key=lambda offset: abs(offset[hidden] - wanted[hidden]), default=wanted)


SIDE = Plane("side", "From the side: X and Z", 2, WALL, Ground("#1a1020", INK, has_stars=True))
ABOVE = Plane("above", "From above: X and Y", 1, FLOOR, Ground("#091a19", INK, has_stars=True))
PLANES = {plane.key: plane for plane in (SIDE, ABOVE)}


def square_at(point: Point) -> Square:
    return round(point[0]), round(point[1])


class Counter(NamedTuple):
    """A ship or missile. A `is_ghost` is not yet there, and one that `is_held` is never moved aside in a crowd."""

    unit: Ship | Missile
    colour: str
    label: str = ""
    is_ghost: bool = False
    is_due: bool = False
    is_held: bool = False
    is_minor: bool = False

    @property
    def course(self) -> Vector:
        """The way that it points. The game has no facing, so the sides at rest just face each other."""
        unit = self.unit
        velocity = unit.velocity if isinstance(unit, Ship) else unit.drift
        return velocity if any(velocity) else Vector(1 if unit.side == ARES else -1, 0, 0)

    @property
    def is_out(self) -> bool:
        return isinstance(ship := self.unit, Ship) and (ship.is_crippled or ship.is_neutralized)

    def piece(self, plane: Plane, size: float = 1) -> Piece:
        """In the thickest crowds, flames and rings would hide the ships."""
        unit, is_hurt = self.unit, isinstance(self.unit, Ship) and self.unit.left != self.unit.full
        return Piece(
            unit.number,
            plane.flat(unit.position),
            SILHOUETTES[unit.kind],
            self.colour,
            0 if unit.kind == "Base" else round(degrees(atan2(*plane.flat(self.course)))),
            self.label,
            health=sum(unit.left) / sum(unit.full) if is_hurt and isinstance(unit, Ship) else None,
            size=SIZES[unit.kind] * size,
            is_faint=self.is_ghost or self.is_out,
            is_burning=isinstance(unit, Ship) and unit.has_major_damage and size > _LEAST_SIZE,
            is_due=self.is_due and size > _LEAST_SIZE,
            is_fixed=self.is_held,
            told=f"{unit.side} {unit} at {unit.position}",
            is_minor=self.is_minor,
            ink=self.colour,
        )

    def craft(self) -> Craft:
        unit, is_faint = self.unit, self.is_ghost or self.is_out
        name = self.label or str(unit.number)
        colour, is_burning = on_dark(self.colour), isinstance(unit, Ship) and unit.has_major_damage
        key = str(unit.number)
        return Craft(key, unit.kind, name, colour, unit.position, self.course, is_faint, is_burning, self.is_held)


class Stroke(NamedTuple):
    points: Sequence[Vector]
    colour: str
    width: float = 1.5
    opacity: float = 1
    is_dashed: bool = False
    has_arrow: bool = False


class Sphere(NamedTuple):
    """All within a True Distance of `reach`. Distances round, so its skin lies half a cube further out."""

    centre: Vector
    reach: int
    colour: str


class Handle(NamedTuple):
    """What the player drags. The squares within `reach` of `start` are marked for it."""

    at: Vector
    start: Vector = ZERO
    reach: int = 0


class Beacon(NamedTuple):
    """A cube that a puzzle asks for."""

    at: Vector


class Caption(NamedTuple):
    """Words on the flat displays, `shift` pixels right and down from a cube."""

    at: Vector
    text: str
    colour: str = INK
    shift: Point = (0, -22)


Mark = Stroke | Sphere | Handle | Counter | Beacon | Caption


def cubes_of(marks: Iterable[Mark]) -> Iterator[Vector]:
    """Those to keep in view for the sake of some marks. A sphere may run out of the picture."""
    for mark in marks:
        yield from mark.points if isinstance(mark, Stroke) else [mark.at] if isinstance(mark, Beacon) else ()


def arrow(tail: Vector, tip: Vector, colour: str = PLAN, opacity: float = 1) -> Stroke:
    return Stroke((tail, tip), colour, 2 if colour == PLAN else 1.3, opacity, has_arrow=True)


def flattened(marks: Iterable[Mark], plane: Plane) -> list[Shape]:
    shapes: list[Shape] = []
    for mark in marks:
        match mark:
            case Stroke():
                shapes.append(Line([plane.flat(point) for point in mark.points], *mark[1:]))
            case Sphere(centre, reach, colour) if colour == GOAL:
                shapes.append(Disc(plane.flat(centre), reach + 0.5, GOAL, 0.1, GOAL, 2))
            case Sphere(centre, reach, colour):
                shapes.append(Disc(plane.flat(centre), reach + 0.5, colour, 0.05, f"{colour}99", is_dashed=True))
            case Handle():
                shapes.append(Grip(plane.flat(mark.at), PLAN, is_tethered=True))
            case Counter():
                shapes.append(mark.piece(plane))
            case Beacon():
                x, y = plane.flat(mark.at)
                shapes.append(Patch([[(x + 1.2 * a, y + 1.2 * b) for a, b in _SQUARE]], GOAL, 0.75, GOAL, 2))
            case Caption():
                shapes.append(Text(plane.flat(mark.at), mark.text, mark.colour, 12, shift=mark.shift, is_bold=True))
    return shapes


_piece = lru_cache(maxsize=1024)(Counter.piece)  # an order changes few of them


@lru_cache(maxsize=16)
def _squares(start: Square, reach: int) -> tuple[Spot, ...]:
    offsets = dict.fromkeys(offset[:2] for offset in within(reach)) if reach else ()
    squares = [(start[0] + across, start[1] + up) for across, up in offsets]
    colour = PLAN if reach < MISSILE_REACH else f"{PLAN}70"  # so many would outshine the ships
    return tuple(Spot(square, square, _SQUARE, colour, "square {}, {}".format(*square)) for square in squares)


@lru_cache(maxsize=8)
def _scenery(plane: Plane, world: Vector | None, display: int) -> tuple[Shape, ...]:
    if world is None:
        return (Ruling(plane.colour),)
    x, y = at = plane.flat(world)
    edge = [
        (x + across * (display + 0.5), y + up * (display + 0.5)) for across, up in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    glow = [Disc(at, radius, "#9aa7c4", 0.07) for radius in (2.2, 1.7, 1.3)]
    return Ruling(plane.colour), Patch([edge], edge=f"{plane.colour}88", is_dashed=True), *glow


@dataclass
class Plot:
    """`focus` is the cubes to keep in view. The Display runs `display` cubes each way from the `world`, if any."""

    counters: Sequence[Counter]
    marks: Sequence[Mark]
    focus: Sequence[Vector]
    world: Vector | None = None
    display: int = 0
    scene: str = ""

    @property
    def box(self) -> tuple[Vector, Vector]:
        """Its Y and Z are equally long, so that the displays have one scale and a ship's two counters line up."""
        spans = [(min(parts), max(parts)) for parts in zip(*self.focus or [ZERO], strict=True)]
        across, *others = (max(_LEAST_SPAN, high - low) for low, high in spans)
        lengths = across, max(others), max(others)
        low = Vector(*((low + high - length) // 2 for (low, high), length in zip(spans, lengths, strict=True)))
        return low, low + lengths

    def panes(self) -> list[Pane]:
        low, high = self.box
        handles = [mark for mark in self.marks if isinstance(mark, Handle)]
        size = min(1, max(_LEAST_SIZE, (_ROOMY / max(1, len(self.counters))) ** 0.35))
        return [
            Pane(
                plane.key,
                (*plane.flat(low), *plane.flat(high)),
                plane.ground,
                _scenery(plane, self.world, self.display),
                flattened(self.marks, plane),
                [spot for handle in handles for spot in _squares(plane.flat(handle.start), handle.reach)],
                [_piece(counter, plane, size) for counter in self.counters],
                plane.title,
                self.scene,
                scales=(0.001, 40),
                follows=True,
                piece_size=0.6,
            )
            for plane in PLANES.values()
        ]

    def solid(self, more: Iterable[Mark] = ()) -> Space:
        low, high = self.box
        space = Space(low, high, [counter.craft() for counter in self.counters])
        for mark in (*self.marks, *more):
            match mark:
                case Stroke(points, colour, width, opacity, is_dashed, has_arrow=True):
                    space.arrow(points[0], points[-1], on_dark(colour), opacity, width, is_dashed)
                case Stroke(points, colour, width, opacity, is_dashed):
                    space.line(points, on_dark(colour), opacity, width, is_dashed)
                case Sphere(centre, reach, colour):
                    space.reach(centre, reach + 0.5, colour)
                case Handle():
                    space.dots([mark.at], PLAN, 1, 7)
                case Beacon():
                    space.dots([mark.at], GOAL, 1, 12)
                case Counter():
                    space.ghost(mark.craft())
        return space
