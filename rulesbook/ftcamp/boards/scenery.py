"""The cloth, its terrain, and stretches of its rim. A piece of terrain has only a middle, so its size is for show."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from rulesbook.ftcamp.surface import OUTWARD, Point, Stretch, Surface
from rulesbook.ftcamp.terrain import Feature
from rulesbook.tabletop import Disc, Line, Patch, Shape, Text, towards

FAINT, SCROLL = "#8d9ab5", "#f0d24a"
TERRAIN = {"dust": "#b48ae0", "asteroids": "#a2998a", "planetoid": "#b9835a"}
_CLOTH, _RULING = "#1b2b4d", "#7f9bd6"


def box(corner: Point, opposite: Point) -> list[Point]:
    return [corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])]


def along_rim(surface: Surface, stretch: Stretch, depth: float) -> list[list[Point]]:
    """A stretch of the rim as a box on each edge that it touches."""
    boxes, start, left = [], stretch.middle - stretch.width / 2, min(stretch.width, surface.rim)
    while left > 0.01:
        edge, along = surface.edge_at(start + 0.001)
        run = min(left, (along if edge in ("north", "west") else surface.edge_length(edge) - along) + 0.001)
        boxes.append(box(surface.point(start + 0.001), surface.point(start + run - 0.001, depth)))
        start, left = start + run, left - run
    return boxes


def middle_of(surface: Surface, edge: str, depth: float = 0) -> Point:
    return surface.point(surface.place(edge, surface.edge_length(edge) / 2), depth)


def given_up(surface: Surface, edge: str, distance: int) -> Patch:
    """The empty strip that a scroll towards `edge` leaves behind."""
    (length, width), (dx, dy) = surface, OUTWARD[edge]
    low = length - distance if dx < 0 else 0, width - distance if dy < 0 else 0
    high = distance if dx > 0 else length, distance if dy > 0 else width
    return Patch([box(low, high)], SCROLL, 0.07, SCROLL, 0.8, is_dashed=True)


def _cloth(surface: Surface) -> Iterator[Shape]:
    length, width = surface
    step = 12 if max(surface) <= 144 else 24
    yield Patch([box((0, 0), surface)], _CLOTH, 0.5, "#44598a")
    for x in range(0, length + 1, step):
        yield Line([(x, 0), (x, width)], _RULING, 1, 0.2 if x % 24 == 0 else 0.09)
        yield Text((x, 0), str(x), FAINT, 9, shift=(0, 16))
    for y in range(0, width + 1, step):
        yield Line([(0, y), (length, y)], _RULING, 1, 0.2 if y % 24 == 0 else 0.09)
        yield Text((0, y), str(y), FAINT, 9, "end", (-10, 0))
    yield Text((length / 2, width), "north · course 12 · distances in mu", FAINT, 10, shift=(0, -17))


def _lump(at: Point, radius: float, corners: int, rng: Random) -> list[Point]:
    return [towards(at, 360 * step / corners, radius * rng.uniform(0.7, 1.15)) for step in range(corners)]


def _terrain(feature: Feature) -> Iterator[Shape]:
    name, kind, at = feature
    rng = Random(name)

    def near(reach: float) -> Point:
        return towards(at, rng.uniform(0, 360), reach * rng.random() ** 0.5)

    if kind == "dust":
        yield from (Disc(near(4.5), rng.uniform(3, 6), TERRAIN[kind], 0.075) for _ in range(9))
    elif kind == "asteroids":
        for shade in ("#6f6a63", TERRAIN[kind]):
            yield from (Patch([_lump(near(6), rng.uniform(0.4, 1.1), 6, rng)], shade) for _ in range(7))
    else:
        x, y = at
        shadow = [towards(at, hour, 3.5) for hour in range(45, 226, 15)] + [(x + 0.3, y - 1.3), (x + 1.3, y - 0.3)]
        yield from (Disc(at, 4.2, "#e0a878", 0.12), Disc(at, 3.5, TERRAIN[kind]), Patch([shadow], "#000", 0.35))
        yield from (Disc(near(2.3), rng.uniform(0.3, 0.7), "#000", 0.16) for _ in range(4))


@lru_cache(maxsize=8)
def scenery(surface: Surface, terrain: tuple[Feature, ...]) -> tuple[Shape, ...]:
    return (*_cloth(surface), *(shape for feature in terrain for shape in _terrain(feature)))
