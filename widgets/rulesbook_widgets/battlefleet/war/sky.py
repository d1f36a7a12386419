"""A picture of the Solar Display, as values that the live figure and the still both draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import cos, dist, pi, sin
from typing import NamedTuple

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.physics import AU
from rulesbook.battlefleet.strategic.state import TaskForce
from rulesbook.battlefleet.strategic.trips import Change, Course, Trip, month_mark
from rulesbook.battlefleet.strategic.worlds import WORLDS, Point, date_of, orbit_figure, planetary_position
from rulesbook.tabletop.colours import GREEN, GREY, PINK, RED, YELLOW, livery
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.drawing.chart import ticks

Path = Sequence[Point]
SUN = Point(0, 0)
STROKES = {"Ares": livery(0).colour, "Martians": livery(1).colour, "ring": GREEN, "trip": RED, "transit": PINK}
_LAUNCHED = 0.15  # of the way along its line, so that a new marker does not hide its world


class Marker(NamedTuple):
    name: str
    side: str
    at: Point


def circle(centre: Point, radius: float, steps: int = 72) -> list[Point]:
    angles = (2 * pi * step / steps for step in range(steps + 1))
    return [Point(centre.x + radius * cos(angle), centre.y + radius * sin(angle)) for angle in angles]


def orbit_radii() -> list[float]:
    return sorted({AU * orbit_figure(world, "track AU") for world in WORLDS})


def _between(start: Point, end: Point, part: float) -> Point:
    return Point(start.x + part * (end.x - start.x), start.y + part * (end.y - start.y))


@dataclass
class Sky:
    """It shows `half` million km each way from `centre`. `paths` are by their role in `STROKES`."""

    turn: int
    half: float
    centre: Point = SUN
    owners: Mapping[str, str] = field(default_factory=dict)
    markers: list[Marker] = field(default_factory=list)
    paths: dict[str, list[Path]] = field(default_factory=lambda: {role: [] for role in STROKES})
    notes: list[tuple[str, Point]] = field(default_factory=list)

    @property
    def worlds(self) -> dict[str, Point]:
        return {world: planetary_position(world, self.turn) for world in WORLDS}

    def colour(self, world: str) -> str:
        return STROKES.get(self.owners.get(world, ""), GREY)

    def labels(self) -> list[tuple[str, Point]]:
        """Names with their owners' shapes, moved up or down where two would collide, or else left out."""
        line, worlds = self.half / 17, self.worlds
        glyphs = {world: livery(SIDES.index(side)).glyph for world, side in self.owners.items()}
        names = [(glyphs.get(world, "") + world, at) for world, at in worlds.items()]
        placed = [("", at) for at in (SUN, *worlds.values())]  # the dots are in the way too
        for text, at in [*names[2:], *((m.name, m.at) for m in self.markers), *self.notes, *names[:2]]:
            way = 1 if at.y >= 0 else -1
            spots = (Point(at.x, at.y + line * way * step) for step in (1.1, -1.1, 2, -2))
            width = line * 0.3
            for spot in spots:
                if all(abs(spot.y - p.y) > line * 0.9 or abs(spot.x - p.x) > width * len(text + t) for t, p in placed):
                    placed.append((text, spot))
                    break
        return [(text, spot) for text, spot in placed if text]

    def add_force(self, force: TaskForce) -> None:
        start, end = force.course.line(self.turn)
        is_new = self.turn <= force.course.left
        at = _between(start, end, _LAUNCHED) if is_new else force.course.approximate_position(self.turn)
        self.markers.append(Marker(force.name, force.side, at))
        self.paths[force.side].append((start, end))

    def add_rings(self, centre: Point, burn: int = 0) -> None:
        """The one- and two-month marks, swung around an Origin Point."""
        self.paths["ring"] += [circle(centre, month_mark(months, burn)) for months in (1, 2)]

    def add_trip(self, start: Point, end: Point) -> None:
        """A line to a hoop, where the destination will be."""
        self.paths["trip"] += [(start, end), circle(end, self.half / 38, 16)]

    def add_lead(self, voyage: Trip, burn: int = 0) -> None:
        self.add_rings(voyage.start, burn)
        self.add_trip(voyage.start, voyage.end)

    def add_change(self, course: Course, change: Change) -> None:
        """The Transit Line, square to the Line of Travel, and the distance that is measured [8.53, 8.54]."""
        (start, end), here = course.line(self.turn), course.approximate_position(self.turn)
        reach = self.half * 0.8 / (dist(start, end) or 1)
        across = Point((start.y - end.y) * reach, (end.x - start.x) * reach)
        tips = [Point(here.x + way * across.x, here.y + way * across.y) for way in (1, -1)]
        self.paths["transit"].append(tips)
        self.notes.append(("Transit Line", min(tips, key=lambda tip: dist(tip, self.centre))))
        self.add_lead(change.measured)


def sky_still(sky: Sky, size: int = 420) -> str:
    left, scale = 50, size / (2 * sky.half)
    svg = Svg(left + size + 10, size + 62, f"The Solar Display on {date_of(sky.turn)}")

    def at(point: Point) -> tuple[float, float]:
        return left + (point.x - sky.centre.x + sky.half) * scale, 24 + (sky.centre.y + sky.half - point.y) * scale

    x, y = at(SUN)
    for radius in orbit_radii():
        svg.add("circle", cx=x, cy=y, r=radius * scale, fill="none", stroke="#ccc")
    svg.marker(x, y, "circle", YELLOW, 4, stroke="#b90")
    for role, paths in sky.paths.items():
        for path in paths:
            svg.line(map(at, path), STROKES[role], stroke_width=1.3)
    for world, place in sky.worlds.items():
        svg.marker(*at(place), "circle", sky.colour(world), 4.5)
    for marker in sky.markers:
        colour, shape, _ = livery(SIDES.index(marker.side))
        svg.marker(*at(marker.at), shape, colour, 4)
    for text, place in sky.labels():
        svg.text(at(place)[0], at(place)[1] + 4, text, text_anchor="middle", font_size=10)
    # White margins, over whatever ran off the edge.
    for x, y, wide, high in ((0, 0, left, 999), (0, 0, 999, 24), (0, size + 24, 999, 99), (left + size, 0, 99, 999)):
        svg.add("rect", x=x, y=y, width=wide, height=high, fill="#fff")
    svg.add("rect", x=left, y=24, width=size, height=size, fill="none", stroke="#999")
    for tick in ticks(-2 * sky.half, 2 * sky.half, 14):
        x, y = at(Point(tick, tick))
        if left <= x <= left + size:
            svg.text(x, size + 38, f"{tick:g}", text_anchor="middle")
        if 24 <= y <= 24 + size:
            svg.text(left - 4, y + 4, f"{tick:g}", text_anchor="end")
    svg.text(left, 16, f"Turn {sky.turn}: {date_of(sky.turn)}", font_weight="bold", font_size=13)
    svg.text(left + size / 2, size + 55, "million km", text_anchor="middle")
    svg.text(0, 0, "million km", text_anchor="middle", transform=f"translate(11 {24 + size / 2}) rotate(-90)")
    return str(svg)
