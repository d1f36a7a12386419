"""The chapters' diagrams. Each is a plan of a position, or is worked out by the rule that it shows."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesbook.core import Log
from rulesbook.core.dice import rolls
from rulesbook.core.markup import LEFT, html_table
from rulesbook.ftcamp.arrivals import (
    arrival_check,
    furthest_entry,
    readiness_check,
    readiness_level,
    turns_away,
    zone_width,
)
from rulesbook.ftcamp.boards import silhouettes
from rulesbook.ftcamp.boards.plan import HOUR, Plan
from rulesbook.ftcamp.boards.previews import blast_ring
from rulesbook.ftcamp.boards.scenery import FAINT, SCROLL, along_rim, box, scenery
from rulesbook.ftcamp.drills import position
from rulesbook.ftcamp.forces import BY_JUMP, BY_ZONE, BattleOptions
from rulesbook.ftcamp.ftl import FULL_CHARGE, MAX_CHARGE, ftl_choices, jump_modifier
from rulesbook.ftcamp.movement import destination, jump_point
from rulesbook.ftcamp.rules import REFEREE
from rulesbook.ftcamp.scenarios import SCENARIOS
from rulesbook.ftcamp.setting_up import LayTerrain
from rulesbook.ftcamp.state import Battle
from rulesbook.ftcamp.surface import COURSES, ZONE_DEPTH, Point, Stretch, Surface, ahead
from rulesbook.ftcamp.terrain import Feature, roll_drift, squares
from rulesbook.tabletop import PLAIN, Disc, Line, Pane, Patch, Piece, Shape, Text
from rulesbook.tabletop.colours import GREEN, ORANGE, SKY, side_colours
from rulesbook.tabletop.diagram import Diagram, flow

_HALF, _STRIP = (360, 310), (720, 250)
_TABLE = Surface()


def _plan(*ships: dict[str, Any]) -> Plan:
    """The first ship is Blue's and the last Orange's, unless they say otherwise."""
    sided = [{"group": "Orange" if ship is ships[-1] else "Blue", **ship} for ship in ships]
    battle = REFEREE.start(position(sided), BattleOptions())
    return Plan(battle, side_colours(("Blue", "Orange")))


def _alone(**ship: Any) -> tuple[Battle, Piece]:
    plan = _plan(ship, {"name": "Anvil", "at": (0, 0)})
    return plan.view, plan.pieces[0]


def _table(title: str, marks: Sequence[Shape], pieces: Sequence[Piece] = (), terrain: tuple[Feature, ...] = ()) -> Pane:
    """The cloth's own heading is left off, since the title takes its place."""
    cloth = [it for it in scenery(_TABLE, terrain) if not (isinstance(it, Text) and "north" in it.text)]
    return Pane("plan", (0, 0, *_TABLE), scenery=tuple(cloth), marks=marks, pieces=pieces, title=title, piece_size=2)


def _zone(zone: Stretch, colour: str) -> Iterator[Shape]:
    yield from (Patch([loop], colour, 0.3, colour) for loop in along_rim(_TABLE, zone, ZONE_DEPTH))
    yield Disc(_TABLE.point(zone.middle), fill=colour, edge="#fff", pixels=3.5)


def _span(start: Point, end: Point, text: str, colour: str = "", below: float = 13) -> Iterator[Shape]:
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    yield from (Line((middle, tip), colour, 1.3, has_arrow=True) for tip in (start, end))
    yield Text(middle, text, colour, shift=(0, below))


def steps(of: str) -> Diagram:
    """Those of the "set-up", or of a "turn"."""
    wanted = [step for step in REFEREE.sequence if step.title.startswith("Set-up") == (of == "set-up")]
    title = "Setting up" if of == "set-up" else "Each turn"
    return flow(title, ((step.title.partition(". ")[2], step.summary) for step in wanted))


def clock(course: int = 2, speed: int = 8) -> Diagram:
    view, ship = _alone(name="Lance", at=(48, 36), course=course, speed=speed)
    end = destination(view, view.craft["Lance"])
    marks: list[Shape] = [
        Disc(ship.at, 11, edge=FAINT, width=0.6),
        *(Text(ahead(ship.at, hour, 12.3), str(hour), is_bold=hour == course) for hour in COURSES),
        *(Line([ahead(ship.at, hour, far) for far in (10.4, 11)], FAINT, 1) for hour in COURSES),
        Line((ship.at, end), SKY, has_arrow=True),
        Text(ahead(ship.at, 12, 9), "north", FAINT),
        Text(end, f"{speed} mu", SKY, shift=(0, 22)),
    ]
    title = f"Course {course}, speed {speed}"
    return Diagram(Pane("clock", (37, 25, 59, 47), marks=marks, pieces=[ship], title=title, piece_size=1.6), size=_HALF)


def terrain(*totals: int) -> Diagram:
    """A table in a star system's middle orbit, with these rolls for its squares."""
    plan, dice = _plan({"name": "Lance", "at": (0, 0)}, {"name": "Warden", "at": (0, 0)}), rolls(*totals)
    LayTerrain().carry_out(plan.view, dice, Log(dice))
    side, marks = plan.view.options.square, list[Shape]()
    for (x, y), total in zip(squares(_TABLE, side), totals, strict=True):
        marks.append(Patch([box((x - side / 2, y - side / 2), (x + side / 2, y + side / 2))], edge=FAINT))
        marks.append(Text((x - side / 2, y + side / 2), f"roll {total}", FAINT, anchor="start", shift=(6, 12)))
    marks += [Text(it.at, it.kind, shift=(0, 36)) for it in plan.terrain]
    passing = [piece for piece in plan.pieces if piece.key in plan.view.features]
    return Diagram(_table("One roll for each square", marks, passing, plan.terrain), size=(560, 430))


def shares() -> Diagram:
    def pane(count: int) -> Pane:
        parts = zip(_TABLE.shares("south", count), (SKY, ORANGE, GREEN), strict=False)
        marks: list[Shape] = [Text((48, 16), "the chooser's edge", SKY)]
        for share, colour in parts:
            marks += [Patch([loop], colour, 0.85) for loop in along_rim(_TABLE, share, 2.5)]
            marks.append(Text(_TABLE.point(share.middle, 10), f"{share.width:g} mu", colour, is_bold=True))
        return _table(f"{count} sides", marks)

    return Diagram(pane(2), pane(3), size=_HALF)


def drift(course: int = 4, die: int = 5) -> Diagram:
    rolled = roll_drift(rolls(course, die))
    _, station = _alone(name="Bastion", at=(48, 36))
    places = [ahead(station.at, rolled.course, turn * rolled.speed) for turn in range(4)]
    marks: list[Shape] = [station._replace(at=at) for at in places[1:]]
    marks += [Text(at, f"turn {turn}", anchor="start", shift=(18, -14)) for turn, at in enumerate(places[1:], 2)]
    title = f"Dice of {course} and {die}: {rolled}"
    pane = Pane("drift", (46, 31, 59, 37), marks=marks, pieces=[station], title=title, piece_size=0.8)
    return Diagram(pane, size=(420, 230))


def arrivals() -> Diagram:
    """Where each kind of group first appears."""
    plan = _plan(
        {"name": "Lance", "at": (21, 3)},
        {"name": "Sabre", "at": (28, 3)},
        {"name": "Mule", "group": "Orange", "at": (62, 54), "course": 7},
        {"name": "Bastion", "at": (72, 56)},
    )
    pieces = [
        *(piece._replace(label="") for piece in plan.pieces),
        Piece("later", (48, 3), silhouettes.INCOMING, SKY, size=0.8),
        Piece("reserve", (76, 26), silhouettes.JUMP_POINT, SKY, size=0.8),
    ]
    marks = [
        *_zone(Stretch(24, 12), SKY),
        *_zone(Stretch(48, 6), SKY),
        Text((24, 9), "main arrivals: at the start", SKY, anchor="end", shift=(45, 0)),
        Text((45, 9), "splits and support: later, over the edge", SKY, anchor="start"),
        Text((76, 31), "reserves: later, by FTL jump", SKY),
        Text((67, 63), "a static and its guard: at the start", ORANGE),
    ]
    return Diagram(_table("Who comes where", marks, pieces), size=(600, 450))


def zones() -> Diagram:
    marks: list[Shape] = []
    for middle, points in (14, 480), (46, 700), (98, 1100):
        zone = Stretch(middle, zone_width(points))
        marks += _zone(zone, SKY)
        at = min(middle, 78), 10
        marks.append(Text(at, f"{points:,} points: {zone.width} mu", SKY))
    marks.append(Text((53, 3), f"{ZONE_DEPTH} mu deep", FAINT, anchor="start"))
    pane = _table("Three Main Arrival Zones. Each dot is a midpoint.", marks)
    return Diagram(pane._replace(focus=(0, 0, 96, 14)), size=(720, 190))


def success(points: int = 2, main_width: int = 12) -> Diagram:
    """How far an entry zone's midpoint may go for each Success Point that is spent."""
    marks, middle = list(_zone(Stretch(48, main_width), SKY)), 48
    marks.append(Text((middle, 3), "main zone"))
    for spent in range(points + 1):
        far, y = furthest_entry(main_width, spent), 9 + 5.5 * spent
        told = f"spend {spent}: up to {far} mu each way, with {points - spent} left for the roll"
        marks += _span((middle - far, y), (middle + far, y), told, SCROLL, -12)
        marks += [Line([(x, 0), (x, y)], SCROLL, 0.8, 0.5, True) for x in (middle - far, middle + far)]
    pane = _table(f"Where the midpoint of an entry zone may be, with {points} Success Points", marks)
    return Diagram(pane._replace(focus=(0, 0, 96, 23)), size=_STRIP)


def _chart(title: str, rows: dict[str, list[int]]) -> Diagram:
    """What the die must show on each turn."""
    turns = len(next(iter(rows.values())))
    marks: list[Shape] = [Text((2 * turn + 1, 0.45), f"turn {turn + 1}") for turn in range(turns)]
    for row, (name, needs) in enumerate(rows.items()):
        marks.append(Text((-0.2, -row - 0.5), name, anchor="end"))
        for turn, need in enumerate(needs):
            shade = 0.1 * min(6, max(0, 7 - need))
            marks.append(Patch([box((2 * turn, -row), (2 * turn + 2, -row - 1))], GREEN, shade, FAINT, 0.6))
            marks.append(Text((2 * turn + 1, -row - 0.5), "no" if need > 6 else "sure" if need < 2 else f"{need}+"))
    focus = -4, 0.8 - len(rows), 2 * turns, 0.7
    return Diagram(
        Pane("chart", focus, PLAIN, marks=marks, title=title, scales=(28, 28)), size=(720, 28 * len(rows) + 66)
    )


def arrival_rolls() -> Diagram:
    rows = {role: [arrival_check(role, turn).needs for turn in range(1, 9)] for role in BY_ZONE + BY_JUMP}
    return _chart("What the die must show to arrive, before any Success Points", rows)


def readiness_rolls() -> Diagram:
    levels = "Alert", "Patrol", "Normal", "Powered Down"
    rows = {level: [readiness_check(level, turn).needs for turn in range(1, 10)] for level in levels}
    return _chart("What the die must show to come online", rows)


def scrolls() -> Diagram:
    """One ship runs east, and the other decides which scroll is due."""

    def pane(at: Point, course: int, speed: int, why: str) -> Pane:
        dart = {"name": "Dart", "at": (72, 20), "course": 3, "speed": 16}
        plan = _plan(dart, {"name": "Warden", "at": at, "course": course, "speed": speed})
        marks = [*(it for it in plan.marks if not isinstance(it, Text)), Line([(48, 0), (48, 72)], FAINT, 1)]
        title = next((str(due) for due in plan.view.scrolls_due if due.edge == "east"), "No scroll, unless all agree")
        return _table(title, [*marks, Text((48, 66), why)], plan.pieces)

    return Diagram(
        pane((60, 46), 3, 14, "both in the east half, heading east"),
        pane((70, 46), 9, 3, "Warden heads back at 3, with thrust 4"),
        pane((24, 46), 3, 14, "in different halves, both heading east"),
        pane((70, 46), 9, 14, "Warden heads back too fast to stop"),
        size=_HALF,
    )


def overshoot(speed: int = 12, thrust: int = 4) -> Diagram:
    view, ship = _alone(name="Lance", at=(89, 36), course=3, speed=speed, thrust=thrust)
    end = destination(view, view.craft["Lance"])
    exit_point, away = _TABLE.crossing(ship.at, end), turns_away(speed, thrust)
    marks: list[Shape] = [
        Line((ship.at, end), SKY, has_arrow=True),
        Line((exit_point, ahead(exit_point, 11, thrust)), SCROLL, has_arrow=True),
        Disc(exit_point, fill=SCROLL, pixels=4),
        Text((97, 34.5), f"she leaves at speed {speed}", SKY, anchor="start"),
        Text(
            (97, 39.5),
            f"1.5 × {speed} ÷ {thrust}, rounded up, is {away} turns. She is back here,",
            SCROLL,
            anchor="start",
        ),
        Text((97, 38.3), f"on any course, at speed {thrust} or less", SCROLL, anchor="start"),
    ]
    pane = _table(f"An overshoot, with thrust {thrust}", marks, [ship])
    return Diagram(pane._replace(focus=(86, 32, 118, 41), piece_size=1.3), size=(600, 200))


def charges() -> Diagram:
    marks: list[Shape] = []
    for charge in range(MAX_CHARGE + 1):
        x, colour = 3 * charge, ORANGE if charge > FULL_CHARGE else GREEN if charge == FULL_CHARGE else SKY
        marks += [Patch([box((x, 0), (x + 3, 1))], colour, 0.35, FAINT), Text((x + 1.5, 0.5), str(charge), size=14)]
        lines = [", ".join(ftl_choices(charge)[:2]), *ftl_choices(charge)[2:]]
        lines += [f"roll {jump_modifier(charge):+}"] if charge > FULL_CHARGE else []
        marks += [Text((x + 1.5, -0.45 - 0.55 * row), line) for row, line in enumerate(lines)]
    pane = Pane(
        "charges", (0, -0.9, 21, 1.2), PLAIN, marks=marks, title="A ship's charge, and the orders that it allows"
    )
    return Diagram(pane, size=(720, 135))


def jump() -> Diagram:
    view, ship = _alone(name="Dart", at=(10, 36), course=3, speed=16, charge=FULL_CHARGE)
    craft = view.craft["Dart"]
    half, end, ring = jump_point(craft), destination(view, craft), blast_ring(craft)
    marks: list[Shape] = [
        ring,
        Line((ship.at, half), SKY, has_arrow=True),
        Line((half, end), SKY, is_dashed=True, has_arrow=True),
        ship._replace(at=ahead(end, 3, 1.2), heading=3 * HOUR),
        Text((half[0], 40), "she rolls here, half-way"),
        Text((half[0], 32), f"a blast reaches {ring.radius:g} mu", ring.edge),
        Text((end[0] + 1, 34), "if she fails, she ends here"),
    ]
    pane = Pane("jump", (9, 32.5, 29, 39.5), marks=marks, pieces=[ship], title="A jump at speed 16", piece_size=1)
    return Diagram(pane, size=(600, 240))


class Forces:
    """A sample battle's groups and ships, for setting it up by hand."""

    def __init__(self, scenario: str) -> None:
        self.name, self.setup = scenario, SCENARIOS[scenario]

    def _repr_html_(self) -> str:
        groups, rows = {group.name: group for group in self.setup.groups}, []
        for ship in self.setup.ships:
            group = groups[ship.group]
            role = group.role + f" for {group.parent}" * bool(group.parent)
            own = group.player, group.name, role, group.engage or "", readiness_level(group.activity, group.role)
            rows.append([*own, ship.name, ship.points, ship.hull, ship.thrust, ship.reach or "unarmed"])
        header = "Player", "Group", "Role", "Engage Value", "Readiness", "Ship", "Points", "Hull", "Thrust", "Reach"
        return html_table(header, rows, f"{LEFT};padding:2px 5px", "font-size:90%")

    def __repr__(self) -> str:
        return f"<the forces of {self.name}>"
