"""The diagrams with which the chapters teach the war's rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rulesbook.battlefleet.boards.battle.silhouettes import SILHOUETTES
from rulesbook.battlefleet.boards.war import silhouettes
from rulesbook.battlefleet.boards.war.diagrams import display, globe
from rulesbook.battlefleet.boards.war.solar import SUN, bearing
from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.combat import counted_bases
from rulesbook.battlefleet.strategic.economy import ASTEROID_YIELD
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.political_rolls import morale_roll
from rulesbook.battlefleet.strategic.setup import STARTING_MORALE
from rulesbook.battlefleet.strategic.trips import Course, change_course, month_mark, readings, trip
from rulesbook.battlefleet.strategic.truces import talks_begin
from rulesbook.battlefleet.strategic.units import fleet
from rulesbook.battlefleet.strategic.worlds import SETTLED, WORLDS, date_of, orbit_figure, planetary_position
from rulesbook.core import counted
from rulesbook.core.dice import rolls
from rulesbook.tabletop import PLAIN, Disc, Line, Pane, Patch, Piece, Point, Shape, Text, box_around, towards
from rulesbook.tabletop.colours import GREEN, GREY, ORANGE, PINK, RED, SKY, side_colours
from rulesbook.tabletop.diagram import Diagram, flow
from rulesbook.tabletop.graphs import block, sketch

_Cell = tuple[str, str]  # its text, and its fill if it stands out
_FACES = range(1, 7)


def _grid(title: str, header: Sequence[object], rows: Sequence[tuple[str, Sequence[_Cell]]], side: int = 90) -> Diagram:
    """`side` is the width of the rows' names, in pixels."""
    lines = max(text.count("\n") + 1 for _, cells in rows for text, _ in cells)
    wide, high = min(130, (690 - side) / len(header)), 16 + 14 * lines
    left, top = (side - wide * len(header)) / 2, high * len(rows) / 2 - 22
    marks: list[Shape] = [
        Text((left + wide * (place + 0.5), top + 11), str(name), is_bold=True) for place, name in enumerate(header)
    ]
    for row, (name, cells) in enumerate(rows):
        y = top - high * (row + 0.5)
        marks.append(Text((left - 8, y), name, anchor="end", is_bold=True))
        for place, (text, fill) in enumerate(cells):
            x, words = left + wide * place, text.splitlines()
            marks.append(
                block(x + 1, y - high / 2 + 1, x + wide - 1, y + high / 2 - 1, fill or GREY, 0.2 + 0.2 * bool(fill))
            )
            marks += [Text((x + wide / 2, y + 7 * (len(words) - 1) - 14 * n), it) for n, it in enumerate(words)]
    return Diagram(sketch(title, marks), size=(round(side + wide * len(header)) + 30, high * len(rows) + 66))


# The order of play.


def game_turn() -> Diagram:
    steps = {
        "Ship Movement": "Ships that are under way come a month closer, and some arrive.",
        "Transit Allocation": "Both sides set new courses, and move agents.",
        "Combat": "Wherever enemies share an orbit, they fight or one side leaves.",
        "Political": "One die is rolled for Earth's morale, and then one for Mars's.",
        "Logistics": "Earn points, and spend them on mending and building.",
        "Planetary Movement": "Every world moves on round the Sun.",
    }
    return flow("The six phases of a Game-Turn", steps.items())


def battle_round() -> Diagram:
    steps = {
        "Stand or go": "Each side may withdraw any of its ships. The next chapter has those rules.",
        "Add up": "Total each side's ships and Bases, leaving out any at half strength or less.",
        "Find the column": "The attacker's total as a percentage of the defender's, rounded down.",
        "Roll one die": "It gives the attacker's percentage loss, then the defender's.",
        "Take the losses": "Each side reads its own total and percentage on the Percentage Loss Table, and shares "
        "that many points among its units.",
        "Go round again": "Until only one side is left. Then damage short of major mends.",
    }
    return flow("One roll of an abstract battle", steps.items())


def meeting() -> Diagram:
    steps = {
        "Count the visitors": "The attacker says how many ships he has. The defender says nothing.",
        "Stand or go": "Both choose in secret. Ships that are out of fuel must go, and a Base may be surrendered. If "
        "that leaves only one side, skip to step 6.",
        "Fight": "Roll and take losses. Before each further roll, either side may withdraw.",
        "Move morale": "For the battle, by the number of ships that began it.",
        "Tidy up": "Ships that fought are out of fuel, and have spent their ordnance. The loser's must leave.",
        "Capture": "An attacker who is left alone takes the world. If it is an asteroid, morale moves.",
    }
    return flow("A meeting at one world", steps.items())


def political_phase() -> Diagram:
    steps = {
        "Drift": "For holding all four asteroids, and for Earth from turn 5 on.",
        "Take points": "Each side gets the tens digit of its morale, for its agents to spend.",
        "Talks": "Only in a truce, from the second turn after it was declared.",
        "Earth's roll": "Ares rolls in the box of Earth's morale, and the result is carried out in full.",
        "Mars's roll": "The Martians roll in the box of Mars's morale, as it now stands.",
        "Points lapse": "Any that were not spent are lost.",
    }
    return flow("The Political Phase", steps.items())


def bidding() -> Diagram:
    steps = {
        "Who can?": "A side with points left, and an agent in the right place who has not yet acted.",
        "Declare": "Both say at once whether they will spend. Yes means at least 1.",
        "Bid": "Each chooses an amount in secret, up to the values of the agents that it uses.",
        "Roll": "The die, plus Ares's points, less the Martians'. Read it as no less than 1, and no more than 6.",
    }
    return flow("Bending a roll", steps.items())


def opening() -> Diagram:
    steps = {
        "Lay it out": "The worlds, Bases and ships in orbit, all Ares's. Then the markers and the Production Track.",
        "Ares places": "Its ten ships in transit, and its nine agents.",
        "Martians place": "Their four agents.",
        "The revolt": f"For {', '.join(SETTLED[:-1])} and {SETTLED[-1]} in turn: bid, roll, and let the Martians pick "
        "their ships. An agent can act on only one of these rolls.",
        "Hide the fleets": "Unspent Political Points are lost, and ships go under markers.",
        "Turn 1": "Only Combat, Logistics and Planetary Movement. Ships in transit first move on turn 2.",
    }
    return flow("From the box to turn 2", steps.items())


def logistics_phase() -> Diagram:
    steps = {
        "Replace agents": "Each one that was lost comes back on its home planet, at value 1.",
        "Advance the yards": "Every counter on the Production Track moves down a box. At 0 it is finished.",
        "Earn": "For each asteroid on line, and for Mars.",
        "Resupply": "At friendly worlds, for nothing: fuel, catapults' lasers, and missiles or fighters.",
        "Spend": "On servicing and building, up to your Production Capacity.",
    }
    return flow("The Logistics Phase", steps.items())


# The Solar Display.


def _sky(title: str, worlds: Sequence[str]) -> Pane:
    marks: list[Shape] = []
    for world in worlds:
        count = int(orbit_figure(world, "positions"))
        if world not in ("Juno", "Pallas"):  # Ceres's dots serve for their track [7.22]
            marks += [Disc(planetary_position(world, 1 + it), fill=GREY, pixels=1.5) for it in range(count)]
        marks.append(Line([planetary_position(world, 1 + it / 8) for it in range(17)], ORANGE, 2, has_arrow=True))
    pane = display(title, worlds, [globe(world, planetary_position(world)) for world in worlds], marks)
    return pane._replace(focus=box_around([SUN], max(planetary_position(worlds[-1], it).x for it in range(150)) * 0.95))


def starting_sky() -> Diagram:
    """Each world at the start, with an arrow to where it will be two turns later."""
    return Diagram(_sky("The inner planets", WORLDS[:4]), _sky("Mars and beyond", WORLDS[3:]), size=(380, 380))


def _lead(origin: str, destination: str, turn: int) -> Pane:
    voyage = trip(origin, destination, turn)
    pieces = [
        globe(origin, voyage.start),
        globe(destination, planetary_position(destination, turn), f"{destination} now", True),
    ]
    marks: list[Shape] = [Disc(voyage.start, month_mark(1), edge=GREEN, width=1.5)]
    for it in readings(voyage.start, destination, turn):
        pieces.append(globe(destination, it.end, f"{destination} in {counted(it.turns, 'turn')}", it.end != voyage.end))
    marks.append(Line((voyage.start, voyage.end), SKY))
    legend = [(GREEN, "the one-month mark"), (SKY, "the trip")]
    pane = display(f"{origin} to {destination}: {voyage.duration}", (origin, destination), pieces, marks, legend)
    return pane._replace(focus=box_around([voyage.start], 1.4 * month_mark(1)))


def both_ways(world: str, other: str, turn: int) -> Diagram:
    return Diagram(_lead(world, other, turn), _lead(other, world, turn), size=(380, 380))


def _times(origin: str, destination: str, last: int) -> _Cell:
    if origin == destination:
        return "", ""
    turns = {turn: trip(origin, destination, turn).turns for turn in range(1, last + 1)}
    [(usual, _)] = Counter(turns.values()).most_common(1)
    spells = ((time, list(spell)) for time, spell in groupby(turns, turns.__getitem__) if time != usual)
    others = [f"{time} on {spell[0]}" + f"–{spell[-1]}" * bool(spell[1:]) for time, spell in spells]
    return "\n".join([str(usual), *others]), GREEN if 1 in turns.values() else ""


def timetable(last: int = 24) -> Diagram:
    """What the Measure reads for every trip between the settled worlds, up to that turn."""
    rows = [(f"From {origin}", [_times(origin, world, last) for world in SETTLED]) for origin in SETTLED]
    return _grid(f"Turns for a trip that starts on turns 1 to {last}", [f"to {world}" for world in SETTLED], rows)


def down_the_track(origin: str, destination: str, turn: int) -> Diagram:
    """Where a Task Force's marker is, from the turn of its order until it arrives."""
    course, boxes = Course.of(trip(origin, destination, turn), turn), range(4, -1, -1)

    def cell(flown: int, box: int) -> _Cell:
        told = "is put here" if not flown else "moves here" if box else "arrives; may fight"
        return (f"A1 {told}", SKY) if box == course.after(flown).box else ("", "")

    rows = [(f"Turn {turn + flown}", [cell(flown, box) for box in boxes]) for flown in range(course.box + 1)]
    title = f"{destination}'s transit track, as A1 comes from {origin}"
    return _grid(title, [f"Box {box}" if box else "In Orbit" for box in boxes], rows, 50)


def transit_line(origin: str, destination: str, turn: int, others: Sequence[str]) -> Diagram:
    """A Task Force a turn out, and what it would take to turn for each of the `others`."""
    course = Course.of(trip(origin, destination, turn), turn).after(1)
    (start, end), here = course.line(turn + 1), course.approximate_position(turn + 1)
    heading = bearing(start, end)
    ends = [towards(here, heading + side, 2000) for side in (-90, 90)]
    pieces = [
        globe(origin, start, "Origin Point", is_elsewhen=True),
        globe(destination, end),
        Piece("force", here, silhouettes.SQUADRON, SKY, heading, "Approximate Position"),
    ]
    for world in others:
        change = change_course(course, world, turn + 1)
        measured, turns = change.measured.turns, change.course.box
        told = f"{world}: {measured} {'+' if turns > measured else '−'} 1 = {counted(turns, 'turn')}"
        pieces.append(globe(world, change.measured.end, told))
    marks: list[Shape] = [
        Patch([[*ends, *(towards(it, heading, 2000) for it in ends[::-1])]], GREEN, 0.16),
        Line(ends, PINK),
        Line((start, end), SKY, is_dashed=True),
    ]
    legend = [(SKY, "Line of Travel"), (PINK, "Transit Line"), (GREEN, "above it")]
    pane = display(date_of(turn + 1), (origin, destination, *others), pieces, marks, legend)
    return Diagram(pane._replace(focus=box_around((it.at for it in pieces), 50)), size=(680, 420))


# Strength, morale, truces and supply.


def strengths() -> Diagram:
    """What each kind of unit adds to its side's total, as it takes losses."""
    units = sorted(fleet(catapults=1, miners=1, transports=1, bases=1), key=lambda it: it.full)
    losses = range(units[-1].full + 1)

    def cells(kind: int) -> Iterator[_Cell]:
        for left in (units[kind]._replace(strength=units[kind].full - lost) for lost in losses):
            if left.strength <= 0:
                yield "destroyed" * (not left.strength), ""
            else:
                yield ("major damage", RED) if left.needs_service else (f"adds {left.strength}", GREEN)

    rows = [(unit.kind, list(cells(place))) for place, unit in enumerate(units)]
    return _grid("What a unit is worth, by the points that it has lost", list(losses), rows, 70)


def bases_that_count() -> Diagram:
    def cell(world: str, working: int) -> _Cell:
        count = len(counted_bases(fleet(bases=working), world))
        return str(count), ORANGE * (count < working)

    places = {"At Earth": "Earth", "At Mars": "Mars", "Elsewhere": "Ceres"}
    rows = [(name, [cell(world, working) for working in range(1, 7)]) for name, world in places.items()]
    return _grid("How many Bases count", [f"{working} working" for working in range(1, 7)], rows)


def danger() -> Diagram:
    """How many faces of the die lose the war, in each box of morale."""

    def cell(side: str, level: int) -> _Cell:
        faces = sum(morale_roll(side, level, rolls(die)).result.endswith("victory") for die in _FACES)
        if level == STARTING_MORALE[side] // 10 * 10:
            return f"starts at {STARTING_MORALE[side]}", SKY
        return (f"{faces} in 6", RED) if faces else ("", "")

    levels = range(30, 100, 10)
    rows = [(INDEX[side], [cell(side, level) for level in levels]) for side in SIDES]
    return _grid("The chance that one morale roll loses the war", [f"{it} to {it + 9}" for it in levels], rows, 50)


def truce_calendar(declared: int) -> Diagram:
    turns = range(declared, talks_begin(declared) + 2)
    terms = [("bind", ORANGE) if turn > declared else ("are declared", "") for turn in turns]
    talks = [("roll to end it", SKY) if turn >= talks_begin(declared) else ("", "") for turn in turns]
    return _grid("A truce, turn by turn", [f"Turn {it}" for it in turns], [("The terms", terms), ("The talks", talks)])


def _supply_line(y: float, source: str, crew: Sequence[str], home: str, side: str, told: str) -> Iterator[Shape]:
    colour = side_colours(SIDES)[side]

    def ship(kind: str, at: Point) -> Iterator[Shape]:
        yield Piece(kind, at, SILHOUETTES[kind], colour, 90)
        yield Text((at[0], at[1] - 28), kind.lower())

    for world, x in ((source, -290), (home, 290)):
        yield Piece(world, (x, y), silhouettes.world(world, 0, 0), colour, size=1.3)
        yield Text((x, y - 28), world, is_bold=True)
    for place, kind in enumerate(crew):
        yield from ship(kind, (-230 + 55 * place, y))
    yield from ship("Catapult", (230, y))
    yield Line(((-250 + 55 * len(crew), y), (195, y)), PLAIN.ink, 1.5, is_dashed=True, has_arrow=True)
    yield Text((55, y + 12), told, size=12)


def supply_lines() -> Diagram:
    ore = f"ore: {ASTEROID_YIELD} Logistics Points a turn"
    marks = [
        *_supply_line(35, "Vesta", ("Miner", "Miner", "Catapult"), "Earth", ARES, ore),
        *_supply_line(-45, "Jupiter", ("Catapult",), "Mars", MARTIANS, "fuel: the Martians may spend and build"),
    ]
    return Diagram(sketch("The ships that an economy ties up", marks)._replace(piece_size=14), size=(680, 200))
