"""The Solar Display's ground and courses. It is to scale as far as the belt, and Jupiter is drawn nearer than it is."""

from functools import lru_cache
from math import atan2, degrees, dist, hypot

from rulesbook.battlefleet.strategic.trips import Course
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, WORLDS, planetary_position
from rulesbook.tabletop import Bead, Disc, Line, Point, Shape

SUN = 0.0, 0.0
_TRUE_TO, _SQUEEZE = 430, 0.3  # million km from the Sun, and how much of each further one is shown
_TRACK, _SUNLIGHT = "#33446b", "#ffd166"
_LAUNCHED = 0.3  # of the way along its line, so that a new marker does not hide its world


def drawn(true: Point) -> Point:
    far = hypot(*true)
    share = 1 if far <= _TRUE_TO else (_TRUE_TO + _SQUEEZE * (far - _TRUE_TO)) / far
    return true[0] * share, true[1] * share


def world_at(world: str, turn: float) -> Point:
    return drawn(planetary_position(world, turn))


def between(start: Point, end: Point, part: float) -> Point:
    return start[0] + part * (end[0] - start[0]), start[1] + part * (end[1] - start[1])


def bearing(start: Point, end: Point) -> float:
    return round(degrees(atan2(end[0] - start[0], end[1] - start[1])))


@lru_cache(maxsize=4)
def _scenery(radii: tuple[float, ...]) -> tuple[Shape, ...]:
    belt = [radius for world, radius in zip(WORLDS, radii, strict=True) if world in ASTEROIDS]
    return (
        Disc(SUN, max(belt) + 22, "#8fa3d0", 0.07),
        Disc(SUN, min(belt) - 22, "#080d18", 0.85),
        *(Disc(SUN, radius, edge=_TRACK, is_dashed=radius > _TRUE_TO) for radius in sorted(set(radii))),
        *(Disc(SUN, radius, _SUNLIGHT, 0.035) for radius in (130, 90, 60, 40, 28)),
        Disc(SUN, 16, _SUNLIGHT),
    )


def scenery() -> tuple[Shape, ...]:
    return _scenery(tuple(round(hypot(*world_at(world, 1))) for world in WORLDS))


def line_of(course: Course, turn: int) -> tuple[Point, Point]:
    start, end = course.line(turn)
    return drawn(start), drawn(end)


def marker_at(course: Course, turn: int) -> Point:
    return between(*line_of(course, turn), _LAUNCHED if turn <= course.left else float(course.fraction))


def course_shapes(course: Course, turn: int, start: Point, colour: str, is_bold: bool) -> list[Shape]:
    """From `start` to a hoop where the world will be. A bold one counts off the turns, and traces the world's way."""
    end = line_of(course, turn)[1]
    hoop = Disc(end, edge=colour, pixels=9 if is_bold else 4, width=1.5 if is_bold else 1)
    if not is_bold:
        return [Line((start, end), colour, 1.2, 0.65, is_dashed=True), hoop]
    way = [world_at(course.destination, turn + course.box * step / 12) for step in range(13)]
    beads = (Bead(between(start, end, box / course.box), str(box), colour) for box in range(1, course.box + 1))
    path = [Line((start, end), colour, 2.2, is_dashed=True)] if dist(start, end) else []
    return [Line(way, width=2, opacity=0.55), *path, hoop._replace(pixels=12), *beads]
