"""What the tactical plot shows, worked out once for its 3D view, its two flat displays and its still."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, cos, floor, sin, tau
from typing import NamedTuple

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.burning import possible_burns
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector
from rulesbook.core.events import Event
from rulesbook.tabletop.colours import GREEN, PINK, livery

Place = Sequence[float]


class Plane(NamedTuple):
    """One of the game's two displays. `up` is the axis that runs up its page."""

    name: str
    seen_from: str
    up: int
    colour: str

    @property
    def title(self) -> str:
        return f"{self.name}: from {self.seen_from}"

    def burn_towards(self, ship: Ship, x: int, up: int, capacity: int, planned: Sequence[int]) -> Vector:
        """The burn for a click on this display, keeping all it can of `planned` on the axis that it hides."""
        coasting, hidden = ship.moved().position, 3 - self.up
        fits = [c for c in (ZERO, *possible_burns(capacity)) if self.flatten(coasting + c) == (x, up)]
        return min(fits, key=lambda change: abs(change[hidden] - planned[hidden]), default=ZERO)

    def flatten(self, place: Place) -> tuple[float, float]:
        return place[0], place[self.up]


SIDE_VIEW = Plane("X-Z display", "the side", 2, PINK)
TOP_VIEW = Plane("X-Y display", "above", 1, GREEN)

_SIZES = {"Base": 1.6, "Catapult": 1.15, "Transport": 1.0, "Miner": 0.85, "Fighter": 0.55, "Missile": 0.5}
_TRAIL_TURNS = 3
_LABEL_WIDTH, _LABEL_HEIGHT = 42, 11  # pixels


class Piece(NamedTuple):
    number: int
    side: int
    position: Vector
    size: float
    shape: str
    is_faint: bool  # out of action, or not yet deployed
    name: str

    @property
    def colour(self) -> str:
        return livery(self.side).colour


class Stroke(NamedTuple):
    """`role` is "trail", "velocity", "shot", "plan" or "offset"."""

    role: str
    side: int
    points: Sequence[Place]


class Sphere(NamedTuple):
    """`role` is "laser" or "missile"."""

    role: str
    centre: Vector
    radius: float

    def ring(self, first: int, second: int) -> list[Place]:
        """Its outline in the plane of two axes."""
        points = []
        for step in range(49):
            point = [float(part) for part in self.centre]
            point[first] += self.radius * cos(tau * step / 48)
            point[second] += self.radius * sin(tau * step / 48)
            points.append(point)
        return list(points)


class Window(NamedTuple):
    """The cube of space in view."""

    centre: Vector
    half: int

    def holds(self, place: Place, margin: float = 0) -> bool:
        return all(abs(a - b) <= self.half - margin for a, b in zip(place, self.centre, strict=True))

    def span(self, axis: int) -> tuple[int, int]:
        return self.centre[axis] - self.half, self.centre[axis] + self.half

    def ticks(self, axis: int, stretch: float = 1) -> list[int]:
        step = 2 if self.half <= 6 else 5 * ceil(self.half / 18)
        low, high = self.centre[axis] - stretch * self.half, self.centre[axis] + stretch * self.half
        return list(range(ceil(low / step) * step, floor(high) + 1, step))


def window_around(places: Sequence[Place], last: Window | None = None) -> Window:
    """A window on `places`. It stays as it was while that still suits, so the picture does not jump."""
    spans = [(min(parts), max(parts)) for parts in zip(*(places or [ZERO]), strict=True)]
    half = max(6, 2 * ceil(max(high - low for low, high in spans) / 4 + 1))
    if last and last.half <= 1.4 * half and all(last.holds(place, 1) for place in places):
        return last
    return Window(Vector(*(round((low + high) / 2) for low, high in spans)), half)


@dataclass
class Plot:
    window: Window
    pieces: list[Piece]
    strokes: list[Stroke]
    selected: tuple[int, ...] = ()
    spheres: list[Sphere] = field(default_factory=list)
    reachable: list[Vector] = field(default_factory=list)  # where a burn could put the selection

    def labelled(self, flatten: Callable[[Place], tuple[float, float]], pixels: float) -> list[Piece]:
        """One piece of each crowd, named as "C101+2", in a view where half the window is `pixels` long."""
        cubes = self.window.half / pixels
        crowds: dict[tuple[float, float], list[Piece]] = {}
        named = [piece for piece in self.pieces if piece.shape != "diamond" or piece.number in self.selected]
        for piece in sorted(named, key=lambda p: (p.number not in self.selected[:1], -p.size)):
            x, y = flatten(piece.position)
            near = (
                (a, b) for a, b in crowds if abs(x - a) < _LABEL_WIDTH * cubes and abs(y - b) < _LABEL_HEIGHT * cubes
            )
            crowds.setdefault(next(near, (x, y)), []).append(piece)
        return [first._replace(name=f"{first.name}+{len(rest)}") if rest else first for first, *rest in crowds.values()]


def piece(unit: Ship | Missile, is_deployed: bool = True) -> Piece:
    side = SIDES.index(unit.side)
    is_out = isinstance(unit, Ship) and (unit.is_crippled or unit.is_neutralized)
    shape = "diamond" if isinstance(unit, Missile) else livery(side).marker
    initial = "" if unit.kind == "Missile" else unit.kind[0]
    return Piece(
        unit.number, side, unit.position, _SIZES[unit.kind], shape, is_out or not is_deployed, f"{initial}{unit.number}"
    )


def velocities(ships: Iterable[Ship]) -> list[Stroke]:
    moving = (ship for ship in ships if ship.velocity != ZERO)
    return [Stroke("velocity", SIDES.index(s.side), (s.position, s.moved().position)) for s in moving]


def history(ships: dict[int, Ship], events: Sequence[Event]) -> list[Stroke]:
    """Trails for the last few turns, and the latest shots."""
    trails = {number: [ship.position] for number, ship in ships.items()}
    shots: list[Stroke] = []
    turns = 0
    for event in reversed(events):
        if not (shown := event.shows):
            continue
        if event.kind == "strike" and len(shots) < 6 and not turns:
            side, target = SIDES.index(shown["side"]), Vector(*shown["to"])
            shots += [Stroke("shot", side, (Vector(*source), target)) for source in shown["from"]]
        elif event.kind == "movement":
            turns += 1
            if turns > _TRAIL_TURNS:
                break
            for number, velocity in shown["velocities"]:  # so that a shift of the Display carries the trail along
                if number in trails:
                    trails[number].append(trails[number][-1] - velocity)
    moved = {number: trail for number, trail in trails.items() if len(set(trail)) > 1}
    return [Stroke("trail", SIDES.index(ships[number].side), trail) for number, trail in moved.items()] + shots


def arrowhead(tail: Place, tip: Place, size: float, up: int) -> list[Place]:
    """A chevron at `tip`, lying in the plane of x and the axis `up`."""
    dx, dy = tip[0] - tail[0], tip[up] - tail[up]
    scale = size / ((dx * dx + dy * dy) ** 0.5 or 1)
    barbs = []
    for sign in (1, -1):
        barb = [float(part) for part in tip]
        barb[0] -= scale * (dx + 0.45 * sign * dy)
        barb[up] -= scale * (dy - 0.45 * sign * dx)
        barbs.append(barb)
    return [barbs[0], tip, barbs[1]]
