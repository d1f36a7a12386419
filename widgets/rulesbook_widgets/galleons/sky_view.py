"""The battle in 3D. Each ship stands on a pole with a rung for every level."""

from collections.abc import Collection
from math import cos, radians, sin

from rulesbook.core.hexes import Hex
from rulesbook.galleons.altitudes import INITIALS, VERY_HIGH
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Mooring, Torpedo
from rulesbook.tabletop.colours import GREY, RED, SKY, YELLOW, livery
from rulesbook_widgets.drawing.scene import Drawing, Triangle
from rulesbook_widgets.galleons.battle_picture import CONTOURS
from rulesbook_widgets.hexes.live_map import Window

Point = tuple[float, float, float]
_CORNERS = [(cos(radians(60 * i)) / 3**0.5, sin(radians(60 * i)) / 3**0.5) for i in range(7)]


def _rim(place: Hex, z: float, scale: float = 1) -> list[Point]:
    x, y = place.centre
    return [(x + scale * dx, y + scale * dy, z) for dx, dy in _CORNERS]


def _prism(place: Hex, height: float) -> list[Triangle]:
    top, foot = _rim(place, height), _rim(place, 0)
    lid: list[Triangle] = [(top[0], top[i], top[i + 1]) for i in range(1, 5)]
    walls = [t for i in range(6) for t in ((top[i], top[i + 1], foot[i]), (foot[i], foot[i + 1], top[i + 1]))]
    return [*lid, *walls] if height else lid


def _hull(unit: Ship, z: float, size: float) -> list[Triangle]:
    (x, y), angle = unit.hex.centre, radians(60 * unit.facing)

    def at(ahead: float, abeam: float, up: float) -> Point:
        ahead, abeam = ahead * size, abeam * size
        return x + ahead * sin(angle) + abeam * cos(angle), y + ahead * cos(angle) - abeam * sin(angle), z + up * size

    bow, port, starboard, keel = at(1, 0, 0), at(-0.7, -0.5, 0), at(-0.7, 0.5, 0), at(-0.5, 0, -0.45)
    faces: list[Triangle] = [(bow, port, starboard), (bow, port, keel), (bow, starboard, keel), (port, starboard, keel)]
    return [*faces, (at(0.4, 0, 0), at(-0.5, 0, 0), at(-0.4, 0, 1.1))] if unit.design.drive == "kite" else faces


def sky_drawing(view: Battle, window: Window, selected: Collection[str]) -> Drawing:
    (left, back), (right, front) = window.hexes[0].centre, window.hexes[-1].centre
    reach, chart = max(right - left, back - front) / 2, view.chart
    level = reach / 4.2
    drawing = Drawing(((left + right) / 2, (back + front) / 2, 1.6 * level), 1.02 * reach)
    frame = [(left, front), (right, front), (right, back), (left, back), (left, front)]
    a, b, c, d = ((x, y, -0.03) for x, y in frame[:4])
    drawing.surface([(a, b, c), (a, c, d)], CONTOURS[2], strength=0.3)
    for height in range(VERY_HIGH + 1):
        z = height * level
        drawing.line([(left, front, z), (left, back, z), (right, back, z)], GREY, 0.45)
        drawing.label((right, back, z), INITIALS[height], "#ffffff", 0.8, (5, -4))
    drawing.label(((left + right) / 2, front, 0), "SOUTH", GREY, shift=(-18, -16))
    for place in window.hexes:
        if ground := chart.heights[place]:
            colour = "#6e5a55" if place in chart.fortress else CONTOURS[ground]
            drawing.surface(_prism(place, (ground - 0.15) * level), colour, strength=0.6)
        elif place in chart.city or place in chart.canals:
            drawing.surface(_prism(place, 0), "#a99bbd" if place in chart.city else SKY, strength=0.5)
    for unit in view.units.values():
        if not window.holds(unit.hex):
            continue
        (x, y), (colour, shape, _) = unit.hex.centre, livery(view.sides.index(unit.side))
        ground, z = chart.heights[unit.hex], unit.altitude * level + 0.15
        is_picked = unit.name in selected
        if unit.kind == SHIP:
            drawing.surface(_hull(unit, z, reach / 10), colour, unit.name, 0.5 if unit.struck else 1)
        drawing.solid(shape, (x, y, z + 0.1), reach / 45, RED if unit.fire else colour, unit.name)
        drawing.line([(x, y, ground * level), (x, y, z)], YELLOW if is_picked else colour, 0.8)
        drawing.line(_rim(unit.hex, ground * level, 0.7), YELLOW if is_picked else colour, 0.8)
        for rung in range(ground + 1, unit.altitude):
            drawing.line([(x - 0.25, y, rung * level), (x + 0.25, y, rung * level)], colour, 0.8)
        if is_picked or unit.kind == SHIP:
            drawing.label((x, y, z), INITIALS[unit.altitude], YELLOW if is_picked else "#ffffff")
    floating: list[Mooring | Torpedo] = [*view.moorings.values(), *view.torpedoes.values()]
    for it in floating:
        if window.holds(it.hex):
            drawing.solid("diamond", (*it.hex.centre, it.altitude * level), reach / 60, GREY)
    return drawing
