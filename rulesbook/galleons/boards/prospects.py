"""How things would stand at the end of a course: what she meets, whom she can fire at, and who can fire at her."""

from collections.abc import Iterator, Sequence

from rulesbook.core import Bar, Hex, counted
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.aspects import come_alongside
from rulesbook.galleons.battle.charts import edge_crossed
from rulesbook.galleons.battle.contact import ram_number
from rulesbook.galleons.battle.courses import CRASH_LANDS, CRASHES, LANDS, LEAVES, OVER, Helm
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.snags import snags
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.arcs import arcs, bearing_on, dangers_to, marks_for
from rulesbook.galleons.boards.handling import POINTS
from rulesbook.galleons.boards.picture import FIRE, Colours, path_of, piece_of
from rulesbook.galleons.boards.ways import Pilotage
from rulesbook.tabletop import Bead, Line, Shape, Text

_FATAL = {CRASHES: "She is destroyed.", CRASH_LANDS: "She is lost, though her crew is safe."}


def moved(view: Battle, ship: Ship, end: Helm) -> tuple[Battle, Ship]:
    """A copy of the battle with her at the end of a course."""
    trial = view.copy()
    there = trial.own(ship.name)
    there.hex, there.facing, there.altitude = end.hex, end.facing, end.altitude
    for other in view.units.values():
        if other.hex == end.hex != ship.hex:
            come_alongside(there, trial.own(other.name))
    return trial, there


def stance(ship: Ship, end: Helm) -> str:
    if end.end == LEAVES:
        return f"leaves by the {edge_crossed(end.hex)}"
    rise = end.altitude - ship.altitude
    change = "lands at " if end.end == LANDS else "↑ " if rise > 0 else "↓ " if rise else ""
    return f"{change}{ALTITUDES[end.altitude]}" + f", facing {POINTS[end.facing]}" * (ship.kind == SHIP)


def _meetings(trial: Battle, ship: Ship) -> Iterator[str]:
    for other in trial.beside(ship):
        is_quarry = other.team != ship.team and trial.job.step == "move" and trial.is_first_player
        if other.name in (ship.tow, *ship.lashed):
            continue
        if ship.kind != SHIP:
            yield f"They can board {other.name}"
        elif is_quarry and ship.intent == "ram" and (other.is_immobile or other.struck):
            yield f"Rams {other.name}, which cannot move"
        elif is_quarry and ship.intent == "ram":
            yield f"Rams {other.name} on {ram_number(0, ship.skill).value} or less, unless she evades"
        else:
            then = ", and then grapples" if is_quarry and ship.intent else ""
            yield f"She may collide with {other.name}{then}"
    if ship.kind == SHIP and snags(trial, ship):
        yield "Mines or drogues may go off here"


def outlook(view: Battle, ship: Ship, end: Helm) -> Iterator[str]:
    if end.end in (LEAVES, *_FATAL):
        yield _FATAL.get(end.end, "She cannot come back.")
        return
    trial, there = moved(view, ship, end)
    yield from _meetings(trial, there)
    marks, dangers = marks_for(trial, there), dangers_to(trial, there)
    if marks:
        name, _, count, _ = marks[0]
        yield bearing_on(count, name)
        if others := len({mark[0] for mark in marks}) - 1:
            yield f"{counted(others, 'other target')} in reach"
    if dangers:
        yield bearing_on(sum(count for _, count in dangers), "her").replace(" gun", " enemy gun")
    elif marks:
        yield "No enemy gun bears on her"
    if not marks and (foes := view.enemies(ship.team)):
        foe = min(foes, key=lambda it: it.hex.distance(end.hex))
        gap = counted(foe.hex.distance(end.hex), "hex", "hexes")
        yield f"No shot: {foe.name} is {gap} off, at {ALTITUDES[foe.altitude]}"


def ghost(view: Battle, ship: Ship, helms: Sequence[Helm], colours: Colours) -> Iterator[Shape]:
    colour, end, path = colours[ship.side], helms[-1], path_of(helms)
    if end.end not in (LEAVES, *_FATAL):
        trial, there = moved(view, ship, end)
        for _, place, _, aspects in marks_for(trial, there)[:1]:
            yield from arcs(there, aspects[:1])
            yield Line([end.hex.centre, place.centre], colour, 1.2, 0.8)
        yield from (Line([foe.hex.centre, end.hex.centre], FIRE, 1.2, 0.8, True) for foe, _ in dangers_to(trial, there))
    yield Line(path, colour, 2.5, is_dashed=True)
    yield from (Bead(at, str(number), colour) for number, at in enumerate(path[1:-1], 1))
    yield piece_of(view, ship, colours)._replace(at=path[-1], heading=60 * end.facing)
    if end.altitude != ship.altitude:
        arrow = "↑" if end.altitude > ship.altitude else "↓"
        yield Text(path[-1], f"{arrow} {ALTITUDES[end.altitude]}", colour, anchor="start", shift=(22, 2), is_bold=True)


def why_not(pilotage: Pilotage, place: Hex) -> Bar | None:
    """The likeliest reason that no course ends in a hex. Far beyond the map's edge there is nothing to say."""
    bounds, start, name = pilotage.bounds, pilotage.start, pilotage.ship.name
    gap, ground = start.hex.distance(place), bounds.heights.get(place)
    if ground is None or start.end:
        return OVER if start.end else None
    if gap > start.points:
        return Bar("Movement", "That hex is {} away, and {} has {}.", gap, name, counted(start.points, "point"))
    if place in bounds.closed:
        return Bar("Scenario 3", "The island is neutral, and {} must keep off it.", name)
    if ground >= start.altitude:
        return Bar("Altitude", "The land there is at {}, and {} cannot get above it.", ALTITUDES[ground], name)
    if bounds.too_far and gap + start.hexes > bounds.most_hexes:
        return bounds.too_far
    if bounds.drive == "kite" and not bounds.steering:
        return Bar("Kites", "{} cannot come round to that hex, and never heads into the wind.", name)
    return bounds.steering or Bar("Movement", "{} has too few points to come round to that hex.", name)
