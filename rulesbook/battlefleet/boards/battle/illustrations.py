"""The battle chapters' diagrams. Each figure in them is the rules' own."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from textwrap import wrap
from typing import Any

from rulesbook.battlefleet.boards.battle.diagrams import measured
from rulesbook.battlefleet.boards.battle.picture import courses, missile_reach, short_name
from rulesbook.battlefleet.boards.battle.plot import (
    ABOVE,
    FIRE,
    GOAL,
    INK,
    MISSILE,
    PLAN,
    SIDE,
    Caption,
    Counter,
    Handle,
    Mark,
    Plot,
    Sphere,
    Stroke,
    arrow,
)
from rulesbook.battlefleet.boards.battle.records import tracks
from rulesbook.battlefleet.drills import coast_to
from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.tactical.burning import burned
from rulesbook.battlefleet.tactical.damage import take_hit
from rulesbook.battlefleet.tactical.formations import formations
from rulesbook.battlefleet.tactical.lasers import Fire, in_range
from rulesbook.battlefleet.tactical.missiles import MISSILE_REACH, reach_centre
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.setup import position
from rulesbook.battlefleet.tactical.ships import Missile, Ship, missile, ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, burn_cost, true_distance
from rulesbook.battlefleet.tactical.withdrawal import WITHDRAWAL_RANGE, is_clear
from rulesbook.core.actions import EnterRoll
from rulesbook.core.figures import IN_FORCE, SHIPPED, using
from rulesbook.core.game import Game
from rulesbook.tabletop import Disc, Line, Pane, Patch, Point, Shape, Text
from rulesbook.tabletop.colours import on_dark, side_colours
from rulesbook.tabletop.diagram import Diagram
from rulesbook.tabletop.shapes import Box
from rulesbook.tabletop.svg import Svg

_WIDTH = 750
_ON_PAPER = side_colours(SIDES)
_LIT = {side: on_dark(colour) for side, colour in _ON_PAPER.items()}


def _row(panes: Sequence[Pane], height: int = 260) -> Diagram:
    return Diagram(*panes, size=(_WIDTH // len(panes) - 4, height))


def _maps(units: Sequence[Ship | Missile], marks: Iterable[Mark] = (), focus: Sequence[Vector] = ()) -> list[Pane]:
    counters = [Counter(unit, _LIT[unit.side], short_name(unit)) for unit in units]
    arrows = courses([unit for unit in units if isinstance(unit, Ship)], _LIT)
    return Plot(counters, [*arrows, *marks], focus or [unit.position for unit in units]).panes()


def _from_above(title: str, focus: Box, units: Sequence[Ship | Missile], *marks: Mark) -> Pane:
    return _maps(units, marks)[1]._replace(title=title, focus=focus)


def the_room() -> Diagram:
    """One ship, hanging between the floor and the wall, and its two counters [20.13]."""
    unit, size = ship(301, at=(4, 1, 4)), 6

    def seen(x: float, y: float, z: float) -> Point:
        return x + 0.5 * y, z + 0.5 * y

    def grid(colour: str, *corners: Point) -> Iterator[Shape]:
        (a, b), (c, d), _, (e, f) = corners
        yield Patch([corners], colour, 0.12, colour)
        for share in (step / size for step in range(1, size)):
            for (dx, dy), (ex, ey) in (((c - a, d - b), (e - a, f - b)), ((e - a, f - b), (c - a, d - b))):
                start = a + share * dx, b + share * dy
                yield Line((start, (start[0] + ex, start[1] + ey)), colour, 1, 0.25)

    x, y, z = unit.position
    at, floor, wall = seen(x, y, z), seen(x, y, 0), seen(x, size, z)
    marks: list[Shape] = [
        *grid(ABOVE.colour, seen(0, 0, 0), seen(size, 0, 0), seen(size, size, 0), seen(0, size, 0)),
        *grid(SIDE.colour, seen(0, size, 0), seen(size, size, 0), seen(size, size, size), seen(0, size, size)),
        Line((floor, at, wall), INK, 1, is_dashed=True),
        Disc(floor, fill=ABOVE.colour, pixels=6),
        Disc(wall, fill=SIDE.colour, pixels=6),
        Text(seen(size / 2, 0, 0), "X", INK, 13, shift=(0, 12), is_bold=True),
        Text(seen(0, size / 2, 0), "Y", ABOVE.colour, 13, shift=(-14, -4), is_bold=True),
        Text(seen(0, size, size / 2), "Z", SIDE.colour, 13, shift=(-12, 0), is_bold=True),
    ]
    piece = Counter(unit, _LIT[ARES], str(unit.position)).piece(SIDE)._replace(at=at)
    room = Pane("room", (0.5, 0, 8.5, 9), marks=marks, pieces=[piece], title="A ship and its two shadows")
    side, above = _maps([unit], focus=[ZERO, Vector(size, size, size)])
    wall_map = side._replace(title=f"The wall: X {x}, Z {z}", focus=(0, 0, size, size))
    return _row([room, wall_map, above._replace(title=f"The floor: X {x}, Y {y}", focus=(0, 0, size, size))])


@using(SHIPPED)
def a_burn() -> Diagram:
    """Velocity, a burn, and the move that follows [20.3, 20.4]."""
    unit, box = ship(201, velocity=(4, 0, 0)), (0, -3, 7, 5)
    after, tip = burned(unit, (-1, 2, 0)), unit.moved().position
    end = after.moved().position
    return _row(
        [
            _from_above("1. The arrow is its velocity", box, [unit], Caption(tip, unit.velocity.signed)),
            _from_above(
                "2. A burn moves the arrow's tip",
                box,
                [unit],
                Handle(end, tip, unit.burn_capacity),
                arrow(unit.position, end),
                Caption(end, after.velocity.signed, PLAN),
            ),
            _from_above(
                "3. It moves, and keeps that arrow", box, [after.moved()], Stroke((ZERO, end), INK, 1, 0.5, True)
            ),
        ]
    )


def velocity_markers() -> Diagram:
    """Which chit goes under which counter [20.26]."""
    unit = ship(301, velocity=(3, -1, 2))
    (x, y, z), (side, above) = unit.velocity, _maps([unit], focus=[Vector(-3, -3, -3), Vector(4, 3, 3)])

    def chit(left: float, text: str) -> list[Shape]:
        square = [(left, -3.2), (left + 1.7, -3.2), (left + 1.7, -1.9), (left, -1.9)]
        return [Patch([square], INK, 0.15, INK), Text((left + 0.85, -2.55), text, INK, 12, is_bold=True)]

    return _row(
        [
            side._replace(marks=[*side.marks, *chit(-0.85, f"Z {z:+}")]),
            above._replace(marks=[*above.marks, *chit(-1.8, f"X {x:+}"), *chit(0.1, f"Y {y:+}")]),
        ]
    )


def burn_prices() -> Diagram:
    """What each change of X and Y costs, with three changes of Z [20.37]."""
    colours, panes = (INK, GOAL, MISSILE, PLAN, FIRE), []
    for z in range(3):
        costs = {(x, y): burn_cost(ZERO, (x, y, z)) for x, y in product(range(-4, 5), repeat=2)}
        marks = [Text(at, str(cost), colours[cost], 13, is_bold=True) for at, cost in costs.items() if cost <= 4]
        title = f"With a change of {z} in Z" if z else "With no change in Z"
        panes.append(_from_above(title, (-4, -4, 4, 4), [])._replace(marks=[Disc((0, 0), 0.45, edge=INK), *marks]))
    return _row(panes)


def ranges() -> Diagram:
    """The range to each square of the floor, at three differences in height [21.15]."""
    panes = []
    for z in (0, 4, 8):
        gaps = {(x, y): true_distance((x, y, z)) for x, y in product(range(10), repeat=2) if x or y}
        marks = [Text(at, str(gap), (PLAN, INK)[gap % 2], 12) for at, gap in gaps.items() if in_range(gap)]
        title = f"Target {z} higher or lower" if z else "Target at the same height"
        panes.append(_from_above(title, (0.5, 0, 8.5, 9), [ship(301)])._replace(marks=marks))
    return _row(panes, 270)


def a_formation() -> Diagram:
    """Three ships that are one, and two that are not in it [23.0]."""
    places = {301: (0, 0, 0), 302: (0, 2, 0), 201: (1, 4, 0), 304: (-5, 0, 0)}
    fleet = [ship(number, at=at, velocity=(3, 0, 0)) for number, at in places.items()]
    fleet.append(ship(303, at=(1, -2, 0), velocity=(4, 0, 0)))
    (together,) = formations(fleet)
    marks: list[Mark] = [Stroke([it.position for it in together], GOAL, 14, 0.35)]
    for unit in fleet:
        why = "in formation" if unit in together else "too far off" if unit.velocity == fleet[0].velocity else "faster"
        marks.append(Caption(unit.moved().position, why, GOAL if unit in together else FIRE, (0, -13)))
    return _row([_from_above("From above, all at one height", (-6, -2, 6, 4), fleet, *marks)])


def a_missiles_flight() -> Diagram:
    """Its ride, its coast and its steering [22.33 to 22.38]."""
    launcher, target = ship(301, velocity=(4, 0, 0), missiles=1), ship(201, MARTIANS, at=(12, 4, 0))
    moved, centre = launcher.moved().position, reach_centre(launcher)
    marks: list[Mark] = [
        *missile_reach(launcher),
        arrow(moved, centre, MISSILE),
        arrow(centre, target.position),
        Caption(Vector(2, 0, 0), "1. rides along", INK, (0, -16)),
        Caption(Vector(6, 0, 0), "2. coasts", MISSILE, (8, -16)),
        Caption(Vector(10, 1, 0), f"3. steers up to {MISSILE_REACH}", PLAN, (42, 0)),
    ]
    units: list[Ship | Missile] = [launcher, missile(ARES, moved, launcher.velocity), target]
    return _row([_from_above("Step 1 is this turn. Steps 2 and 3 are next turn", (0, -5, 14, 6), units, *marks)], 360)


def who_may_leave() -> Diagram:
    """Two ships that look alike from above [19.23]."""
    base, fleet = ship(401, MARTIANS), [ship(301, at=(-8, 3, 1)), ship(302, at=(7, -4, 6))]
    marks: list[Mark] = [Sphere(base.position, WITHDRAWAL_RANGE, FIRE)]
    for unit in fleet:
        words, colour = ("may leave", GOAL) if is_clear(unit, [base]) else ("must stay", FIRE)
        marks += [*measured(base.position, unit.position, colour), Caption(unit.position, words, colour)]
    return _row(_maps([base, *fleet], marks, [Vector(-9, -8, -8), Vector(9, 8, 8)]), 320)


def _battle(setup: Any, script: tuple[int, ...] | None = None) -> Game:
    return Game(
        TACTICAL, "custom", setup, TACTICAL.options_type(), seed=1, script=script, study=False, figures=IN_FORCE.get()
    )


def deployed(scenario: str) -> list[Ship]:
    """A scenario's ships, in the places that the table offers by default."""
    game = coast_to(_battle(TACTICAL.scenarios[scenario]), "burn")
    return list(game.view(ARES).ships.values())


def a_deployment(scenario: str) -> Diagram:
    return _row(_maps(deployed(scenario)), 340)


def the_turn(*taught: str) -> Svg:
    """The phases in order [17.0]. If some are `taught`, by their steps' names, the others are pale."""
    steps = [step for step in TACTICAL.steps if step.name not in ("deployment", "entry", "grouping")]
    svg = Svg(_WIDTH, 30 * len(steps) + 8, "The phases of a turn")
    for place, step in enumerate(steps):
        y, ink = 19 + 30 * place, "#222" if step.name in taught or not taught else "#aaa"
        if place:
            svg.line([(20, y - 19), (20, y - 11)], "#888")
        svg.add("circle", cx=20, cy=y, r=11, fill=ink)
        svg.text(20, y + 4, "ABCDEFG"[place], fill="#fff", text_anchor="middle", font_size=12, font_weight=600)
        svg.text(40, y + 4, step.title, fill=ink, font_size=13, font_weight=600)
        svg.text(300, y + 4, step.summary, fill=ink, font_size=12)
    return svg


@using(SHIPPED)
def a_record_line() -> Svg:
    """A catapult's four tracks after some hits, and how to read each [18.4]."""
    unit, hits = ship(101), ("L2", "B1", "R")
    for hit in hits:
        unit = take_hit(unit, hit) or unit
    readings = (
        f"L2 marked two. Its Laser Strength is now {unit.laser_strength}. Even the 0 box would fire.",
        f"B1 marked one. It can burn {unit.burn_capacity}. With the last box marked it is crippled.",
        f"Unharmed. It can launch {unit.launch_capacity} a turn.",
        f"R marked one. Its crew mends {unit.repair_capacity} box a turn.",
    )
    svg = Svg(_WIDTH, 172, "A line of the Battle Record")
    svg.text(
        12, 22, f"{unit}, after {', '.join(hits)}. The first unmarked box is ringed.", font_size=13, font_weight=600
    )
    for row, (track, marked, reading) in enumerate(zip(tracks(unit), unit.marked, readings, strict=True)):
        y = 36 + 33 * row
        svg.text(12, y + 17, track.label, font_size=13)
        for place, face in enumerate(track.faces):
            x, is_marked = 72 + 29 * place, place < marked
            edge = {"stroke": _ON_PAPER[ARES], "stroke_width": 3} if place == marked else {"stroke": "#888"}
            svg.add("rect", x=x, y=y, width=24, height=24, rx=4, fill="#c93a28" if is_marked else "#fff", **edge)
            svg.text(x + 12, y + 17, face, fill="#fff" if is_marked else "#222", text_anchor="middle", font_size=13)
        svg.text(235, y + 17, reading, font_size=13)
    return svg


@using(SHIPPED)
def fire_segments() -> Svg:
    """One Combat Phase of four ships against two, in which no laser is hit [21.32]."""
    ships = [ship(301 + n, at=(0, n, 0)) for n in range(2)] + [ship(201, at=(0, -3, 0)), ship(101, at=(0, 4, 0))]
    ships += [ship(202 + n, MARTIANS, at=(8, n, 0)) for n in range(2)]
    game = coast_to(_battle(position(*ships), script=()), "combat", lead=MARTIANS)
    svg, place = Svg(_WIDTH, 118, "The Fire Segments of one Combat Phase"), 0
    for row, side in enumerate(SIDES):
        svg.text(10, 54 + 42 * row, side, fill=_ON_PAPER[side], font_size=13, font_weight=600)
    while (battle := game.view(ARES)).phase == "combat":
        shot = next(order for order in game.legal_actions() if isinstance(order, Fire))
        x, y = 80 + 110 * place, 32 + 42 * SIDES.index(battle.side)
        place += 1
        svg.text(x + 51, 20, f"Segment {place}", text_anchor="middle", font_size=12)
        svg.add("rect", x=x, y=y, width=102, height=36, rx=6, fill=_ON_PAPER[battle.side])
        for line, words in enumerate(wrap(f"{battle.ships[shot.ships[0]]} fires", 13)):
            svg.text(x + 51, y + 15 + 14 * line, words, fill="#fff", text_anchor="middle", font_size=12)
        for order in (shot, EnterRoll(1), EnterRoll(1)):
            game.play(order)
    return svg
