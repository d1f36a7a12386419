"""A picture of the Solar Display, as values that the live figure and the still both draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import atan2, cos, dist, pi, sin
from typing import NamedTuple

from rulesbook.battlefleet.strategic.physics import AU
from rulesbook.battlefleet.strategic.trips import Change, Course, Trip, month_mark
from rulesbook.battlefleet.strategic.worlds import WORLDS, Point, date_of, orbit_figure, planetary_position
from rulesbook.tabletop.colours import BLUE, GREEN, GREY, PINK, RED, YELLOW
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.drawing.chart import ticks

Path = Sequence[Point]
SUN = Point(0, 0)
STROKES = {"course": BLUE, "ring": GREEN, "trip": RED, "transit": PINK}
_TURNS = sorted(range(-5, 7), key=abs)  # twelfths of a circle, from straight out from the Sun


class Label(NamedTuple):
    """`at` is its middle. One that had to stand off has a `leader` from what it names."""

    text: str
    at: Point
    leader: Path = ()


def circle(centre: Point, radius: float, steps: int = 72) -> list[Point]:
    angles = (2 * pi * step / steps for step in range(steps + 1))
    return [Point(centre.x + radius * cos(angle), centre.y + radius * sin(angle)) for angle in angles]


def orbit_radii() -> list[float]:
    return sorted({AU * orbit_figure(world, "track AU") for world in WORLDS})


@dataclass
class Sky:
    """It shows `half` million km each way from the Sun. `paths` are by their role in `STROKES`."""

    turn: int
    half: float
    markers: list[Point] = field(default_factory=list)
    paths: dict[str, list[Path]] = field(default_factory=lambda: {role: [] for role in STROKES})
    notes: list[tuple[str, Point]] = field(default_factory=list)

    @property
    def worlds(self) -> dict[str, Point]:
        return {world: planetary_position(world, self.turn) for world in WORLDS}

    def _places_for(self, at: Point, wide: float, high: float) -> Iterator[tuple[Point, Path]]:
        """Where a label of that half-size could go: round about `at`, further and further off, and inside the frame."""
        for ring in range(12):
            for turn in _TURNS:
                angle, gap = atan2(at.y, at.x) + turn * pi / 6, high * (1.4 + 1.6 * ring)
                edge = Point(at.x + gap * cos(angle), at.y + gap * sin(angle))
                reach = 1 / max(abs(cos(angle)), abs(sin(angle)))
                place = Point(edge.x + wide * reach * cos(angle), edge.y + high * reach * sin(angle))
                if abs(place.x) + wide < self.half and abs(place.y) + high < self.half:
                    yield place, (at, edge) if ring else ()

    def labels(self) -> list[Label]:
        """A name for everything in view, clear of the dots and of each other."""
        high, worlds, found = self.half / 32, self.worlds, []
        taken = [(at, 0.8 * high) for at in (SUN, *worlds.values(), *self.markers)]
        for text, at in (*worlds.items(), *self.notes):
            wide = 0.52 * high * len(text)
            places = self._places_for(at, wide, high) if max(map(abs, at)) < self.half else ()
            for place, leader in places:
                if all(abs(place.y - y) > 1.9 * high or abs(place.x - x) > wide + other for (x, y), other in taken):
                    taken.append((place, wide))
                    found.append(Label(text, place, leader))
                    break
        return found

    def add_force(self, course: Course) -> None:
        self.markers.append(at := course.approximate_position(self.turn))
        self.notes.append(("Task Force", at))
        self.paths["course"].append(course.line(self.turn))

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
        self.notes.append(("Transit Line", min(tips, key=lambda tip: dist(tip, SUN))))
        self.add_lead(change.measured)


def sky_still(sky: Sky, size: int = 420) -> str:
    left, scale = 50, size / (2 * sky.half)
    svg = Svg(left + size + 10, size + 62, f"The Solar Display on {date_of(sky.turn)}")

    def at(point: Point) -> tuple[float, float]:
        return left + (point.x + sky.half) * scale, 24 + (sky.half - point.y) * scale

    x, y = at(SUN)
    for radius in orbit_radii():
        svg.add("circle", cx=x, cy=y, r=radius * scale, fill="none", stroke="#ccc")
    svg.marker(x, y, "circle", YELLOW, 4, stroke="#b90")
    for role, paths in sky.paths.items():
        for path in paths:
            svg.line(map(at, path), STROKES[role], stroke_width=1.3)
    for place in sky.worlds.values():
        svg.marker(*at(place), "circle", GREY, 4.5)
    for place in sky.markers:
        svg.marker(*at(place), "square", BLUE, 4)
    for text, place, leader in sky.labels():
        if leader:
            svg.line(map(at, leader), GREY)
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
