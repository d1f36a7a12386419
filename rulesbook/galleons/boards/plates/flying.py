"""Diagrams of moves, seen from above."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulesbook.core import Hex, counted
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import MEDIUM, VERY_HIGH
from rulesbook.galleons.battle.allowances import is_downwind, kite_allowance
from rulesbook.galleons.battle.bombing import drop_modifiers
from rulesbook.galleons.battle.charts import chart
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.contact import TURNING, collision_number, is_end_on
from rulesbook.galleons.battle.courses import AHEAD, PORT, STARBOARD, Helm, Limits, courses, helms_along
from rulesbook.galleons.battle.plotting import plot_limit
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.boards.picture import FIRE, SAFE, path_of
from rulesbook.galleons.boards.plates.drawing import (
    BLUE,
    MIDDLE,
    counter,
    from_above,
    lettered,
    lines_at,
    ring_of,
    tinted,
)
from rulesbook.galleons.campaign.atlas import in_a_day
from rulesbook.tabletop import Bead, Line, Pane, Shape, Text, towards
from rulesbook.tabletop.diagram import Diagram

_HALF = (350, 310)
_NORTH_WIND = (180, "Wind")


def _bounds(unit: Ship, points: int) -> Limits:
    return Limits(chart("open").heights, unit.design.drive, points == 1, VERY_HIGH)


def _trail(unit: Ship, helms: Sequence[Helm], colour: str = BLUE) -> Iterator[Shape]:
    """Her ghost as she leaves each hex, beside the points that she has spent by then."""
    yield Line(path_of(helms), colour, 2.5, is_dashed=True)
    for place, group in groupby(helms, key=lambda helm: helm.hex):
        first, *rest = group
        last, (x, y) = (rest or [first])[-1], place.centre
        if last != helms[0]:
            yield counter(unit)._replace(at=place.centre, heading=60 * last.facing, size=0.8)
            yield Bead((x - 0.42, y + 0.3), str(helms[0].points - last.points), colour)
        if last.facing != first.facing:
            is_tack = last.turns < 0
            turn = "power turn" if last.points < first.points else "tack" if is_tack else "free turn"
            yield Text((x + 0.45, y - 0.15), turn, anchor="start", is_bold=True)


def _course(title: str, unit: Ship, points: int, *steps: str) -> Pane:
    helms = helms_along(_bounds(unit, points), Helm(unit.hex, unit.facing, MEDIUM, points), steps)
    path = path_of(helms)
    room = [(x + across, y + up) for x, y in path for across, up in ((-0.3, -0.1), (0.9, 0.1))]
    return from_above(title, [unit], _trail(unit, helms), room)


def two_moves() -> Diagram:
    galley, steamer = ship("Sky Runner", "Blue"), ship("Aphid", "Blue")
    return Diagram(
        _course("A galley spends 4 points", galley, 4, AHEAD, STARBOARD, AHEAD, AHEAD, PORT, AHEAD),
        _course("A steamer spends 4 points", steamer, 4, STARBOARD, AHEAD, AHEAD, PORT, AHEAD),
        size=_HALF,
    )


def hex_names() -> Diagram:
    """The neighbours of a hex in an odd column, and of one in an even column."""
    panes = []
    for middle in (MIDDLE, MIDDLE.step(1)):
        near = [(middle.step(way).centre, (str(middle.step(way)), name)) for way, name in enumerate(DIRECTIONS)]
        marks: list[Shape] = [tinted([middle], BLUE), *lettered({middle: middle})]
        marks += [text._replace(size=10) for at, lines in near for text in lines_at(at, lines)]
        panes.append(from_above(f"Round hex {middle}", [], marks, [at for at, _ in near]))
    return Diagram(*panes, size=(350, 250))


def _arrow(way: int, start: float, end: float, colour: str) -> Line:
    return Line([towards(MIDDLE.centre, 60 * way, out) for out in (start, end)], colour, 2.5, has_arrow=True)


def _rolls(highest: int) -> str:
    return "1" if highest == 1 else f"1 to {highest}"


def entering() -> Diagram:
    """The rolls that collide, for each way into a ship's hex."""
    other, panes = ship("Sky Runner", "Red"), []
    for title, turn in (("Rolls that collide, if you fly straight", 0), ("If you turn in her hex", TURNING)):
        marks: list[Shape] = [tinted([MIDDLE], FIRE, 0.15)]
        for way in range(6):
            is_end = is_end_on(way + 3, other.facing)
            side = ("over her stern" if way else "over her bow") if is_end else "from the side"
            marks.append(_arrow(way, 1.25, 0.55, SAFE if is_end else FIRE))
            number = collision_number(is_end + turn).value
            marks += lines_at(towards(MIDDLE.centre, 60 * way, 1.6 if is_end else 1.9), [_rolls(number), side])
        panes.append(from_above(title, [other], marks, ring_of(1.6)))
    return Diagram(*panes, size=(350, 290))


def ram_reach() -> Diagram:
    """The hexes that a slow galley and a steamer can enter on their own level."""
    panes = []
    for unit, kind, points in ((ship("Hullcutter", "Red"), "A galley", 3), (ship("Fenian Ram", "Red"), "A steamer", 4)):
        start, costs = Helm(MIDDLE, 0, MEDIUM, points), dict[Hex, int]()
        for end, _ in courses(_bounds(unit, points), start, levels=range(0)):
            costs[end.hex] = min(points - end.points, costs.get(end.hex, points))
        del costs[MIDDLE]
        marks: list[Shape] = [tinted(costs, FIRE, 0.2), *lettered(costs)]
        panes.append(from_above(f"{kind} of speed {points}: points to each hex", [unit], marks, ring_of(3.9)))
    return Diagram(*panes, size=(350, 330))


def points_of_sail() -> Diagram:
    marks: list[Shape] = []
    for way in range(6):
        is_running = is_downwind(way, 0)
        least, most = (kite_allowance(die, is_running) for die in (1, 6))
        words = ["running" if is_running else "beating", f"{least} to {most} points"] if way else ["never"]
        marks += [_arrow(way, 0.3, 1.2, SAFE if is_running else BLUE if way else FIRE)]
        marks += lines_at(towards(MIDDLE.centre, 60 * way, 1.9 if way % 3 else 1.55), words)
    rose = from_above("A kite's headings", [], marks, ring_of(1.7))
    tack = _course("Beating, with a tack", ship("Swiftwood", "Blue", facing=1), 3, AHEAD, PORT, AHEAD, AHEAD)
    return Diagram(*(pane._replace(compass=_NORTH_WIND) for pane in (rose, tack)), size=_HALF)


def passing_over() -> Diagram:
    """What is added to the die for liquid fire, by the hexside through which the attacker leaves."""
    target, marks = ship("Sky Runner", "Red"), list[Shape]()
    for way in range(6):
        is_along = way == target.facing
        modifier = drop_modifiers("liquid_fire", 1, is_along).value
        marks.append(_arrow(way, 0.55, 1.3, SAFE if is_along else BLUE))
        marks += lines_at(towards(MIDDLE.centre, 60 * way, 1.6), [str(modifier).replace("-", "−")])
    title = "From one level up: the modifier for each way out"
    return Diagram(from_above(title, [target], marks, ring_of(1.5)), size=(400, 280))


def plotted_move() -> Diagram:
    """A steamer of speed 6 that plots all that she may, and one that plots a single point."""
    unit, panes = ship("Aphid", "Blue", facing=1), []
    for points in (plot_limit(6), 1):
        bounds = _bounds(unit, points)
        plot = helms_along(bounds, Helm(MIDDLE, unit.facing, MEDIUM, points), [AHEAD] * points)
        rest = helms_along(bounds, plot[-1]._replace(points=points), [AHEAD] * points)
        marks = [*_trail(unit, plot), *_trail(unit, rest, SAFE)]
        pane = from_above(
            f"She plots {counted(points, 'point')}", [unit], marks, [MIDDLE.centre, MIDDLE.step(1, 6).centre]
        )
        panes.append(pane._replace(legend=[(BLUE, "her plot"), (SAFE, "the most that she may then fly")]))
    return Diagram(*panes, size=(350, 260))


def a_days_cruise() -> Diagram:
    panes = []
    for design, drive, name in (
        ("Sky Runner", "galley", "A galley"),
        ("Aphid", "steam", "A steamer"),
        ("Swiftwood", "kite", "A kite"),
    ):
        marks = [tinted(in_a_day(drive, MIDDLE), BLUE)]
        pane = from_above(f"{name}, in a day", [ship(design, "Blue")], marks, ring_of(3.6))
        panes.append(pane._replace(compass=(90, "Wind") if drive == "kite" else None))
    return Diagram(*panes, size=(236, 250))
