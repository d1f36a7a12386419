"""Diagrams of height, seen from the side."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from rulesbook.core import Hex, counted
from rulesbook.galleons.altitudes import ALTITUDES, GROUND, HIGH, MEDIUM, VERY_HIGH, level
from rulesbook.galleons.battle.charts import chart
from rulesbook.galleons.battle.commissioning import FLYING_SPEED, battery, party, ship
from rulesbook.galleons.battle.courses import AHEAD, CLIMB, DIVE, Helm, Limits, courses, helms_along
from rulesbook.galleons.battle.gunnery import aim, can_fire
from rulesbook.galleons.battle.manoeuvres import hazards
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.torpedoes import DEPTHS, RUN
from rulesbook.galleons.boards.diagrams import LEVEL, RULING, scales, square
from rulesbook.galleons.boards.picture import FIRE, SAFE
from rulesbook.galleons.boards.plates.drawing import BLUE, FAR, MIDDLE, counter, staged
from rulesbook.tabletop import PLAIN, Line, Pane, Patch, Shape, Text
from rulesbook.tabletop.diagram import Diagram

Square = tuple[int, int]  # hexes off, and altitude
_EARTH = "light-dark(#c9926a,#6b4932)"


def _side_on(
    title: str,
    width: int,
    ships: Mapping[int, Ship],
    squares: Mapping[Square, tuple[str, str]],
    marks: Iterable[Shape] = (),
) -> Pane:
    """`ships` are by their hexes off, and each of the `squares` has a colour and a word."""
    every = [(hexes, height) for hexes in range(width + 1) for height in range(len(ALTITUDES))]
    drawn: list[Shape] = [
        Patch([loop for it in every if it[1] == GROUND for loop in square(*it)], _EARTH, 0.35),
        *(Patch(square(*it), colour, 0.3) for it, (colour, _) in squares.items()),
        Patch([loop for it in every for loop in square(*it)], edge=RULING),
        *scales(width, GROUND),
        *marks,
    ]
    taken = {(hexes, unit.altitude) for hexes, unit in ships.items()}
    drawn += [
        Text((x, y * LEVEL), word, is_bold=True)
        for (x, y), (_, word) in squares.items()
        if word and (x, y) not in taken
    ]
    pieces = [counter(unit)._replace(at=(hexes, unit.altitude * LEVEL), heading=90) for hexes, unit in ships.items()]
    focus = (-1.7, -0.7, width + 0.1, 5.6 * LEVEL)
    return Pane("side", focus, PLAIN, (), drawn, (), pieces, title, scales=(8, 44), piece_size=0.33)


def _bounds(drive: str, points: int, ceiling: int = VERY_HIGH) -> Limits:
    return Limits(chart("open").heights, drive, points == 1, ceiling)


def climbing() -> Diagram:
    """Two moves of 4 points, with the cost of each step."""
    panes = []
    for title, start, steps in (
        ("Up a level, and 2 hexes", MEDIUM, (CLIMB, AHEAD, AHEAD)),
        ("Down two levels, and 3 hexes", HIGH, (AHEAD, DIVE, AHEAD, DIVE, AHEAD)),
    ):
        helms = helms_along(_bounds("galley", 4), Helm(MIDDLE, 0, start, 4), steps)
        costs = {
            (after.hexes, after.altitude): (BLUE, str(before.points - after.points or "free"))
            for before, after in pairwise(helms)
        }
        path = Line([(it.hexes, it.altitude * LEVEL) for it in helms], BLUE, 2, 0.45)
        pane = _side_on(title, 4, {0: ship("Sky Runner", "Blue", altitude=start)}, costs, [path])
        panes.append(pane._replace(legend=[(BLUE, "the points for each step")]))
    return Diagram(*panes, size=(350, 320))


def gun_from_the_side(weapon: str = "Rogue", altitude: str = "Medium") -> Diagram:
    """The lowest roll that hits, at each distance and level. A gun on the Ground is a battery's."""
    height, squares, width = level(altitude), {}, 7
    is_ashore = height == GROUND
    for hexes in range(width + 1):
        for other in range(len(ALTITUDES)):
            if can_fire(weapon, hexes, other - height, ashore=is_ashore):
                sights = aim(weapon, hexes, other - height, ashore=is_ashore)
                squares[hexes, other] = SAFE if sights.band == "close" else FAR, str(sights.lowest)
    unit = battery(weapon, "Red") if is_ashore else ship("Aphid", "Blue", altitude=height)
    title = f"{weapon} {'on the ground' if is_ashore else f'at {altitude}'}: the lowest roll that hits"
    pane = _side_on(title, width, {0: unit}, squares)
    return Diagram(pane._replace(legend=[(SAFE, "close range"), (FAR, "long range")]), size=(520, 330))


def flier_reach() -> Diagram:
    start, costs = Helm(MIDDLE, 0, MEDIUM, FLYING_SPEED), dict[Square, int]()
    for end, _ in courses(_bounds("wings", FLYING_SPEED), start):
        costs.setdefault((end.hex.distance(MIDDLE), end.altitude), FLYING_SPEED - end.points)
    fliers = party({"marines": 1}, "Red", altitude=MEDIUM)
    squares = {place: (FIRE, str(cost)) for place, cost in costs.items()}
    return Diagram(_side_on("Fliers: the points to each place", 4, {0: fliers}, squares), size=(380, 310))


def torpedo_run() -> Diagram:
    squares = {(hexes, MEDIUM - down): (FIRE, "") for hexes in range(1, RUN + 1) for down in DEPTHS}
    run = Line([(0.5, MEDIUM * LEVEL), (RUN, MEDIUM * LEVEL)], FIRE, 2, 1, True, True)
    title = f"A torpedo's run of {counted(RUN, 'hex', 'hexes')}, and where it finds ships"
    return Diagram(_side_on(title, RUN + 1, {0: ship("Thunderer", "Blue")}, squares, [run]), size=(520, 310))


def cables() -> Diagram:
    """Where raised mines and a lowered drogue lie."""
    ships = {
        1: ship("Clearsight", "Red", Hex.at(13, 9), mines_up=True),
        3: ship("Swiftwood", "Red", Hex.at(13, 7), drogues_down=True),
    }
    stranger, squares, lines = ship("Aphid", "Blue"), {}, []
    for place, height in sorted(hazards(staged(stranger, *ships.values()), stranger)):
        if (unit := ships.get(hexes := place.distance(MIDDLE))) and height != unit.altitude:
            squares[hexes, height] = FIRE, "mines" if height > unit.altitude else "drogue"
            lines.append(Line([(hexes, unit.altitude * LEVEL), (hexes, (0.3 * unit.altitude + 0.7 * height) * LEVEL)]))
    return Diagram(_side_on("Mines float above, and a drogue hangs below", 4, ships, squares, lines), size=(400, 320))
