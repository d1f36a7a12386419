"""The war on a real table. Trips are measured with a ruler, so here the Solar Display is to scale throughout."""

from collections.abc import Iterator
from math import hypot
from typing import Any

from rulesbook.battlefleet.boards.battle.plot import PLANES
from rulesbook.battlefleet.boards.battle.silhouettes import SILHOUETTES
from rulesbook.battlefleet.boards.kits.battle import battle_record, display, pair_of, velocity_markers
from rulesbook.battlefleet.boards.war import silhouettes
from rulesbook.battlefleet.boards.war.board import WarBoard
from rulesbook.battlefleet.boards.war.sheets import condition, whereabouts
from rulesbook.battlefleet.boards.war.solar import SUN, bearing
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.opening import DEPLOYMENT
from rulesbook.battlefleet.strategic.setup import AGENTS, MAX_LOGISTICS
from rulesbook.battlefleet.strategic.trips import MEASURE, month_mark
from rulesbook.battlefleet.strategic.units import COUNTER_SHEET, STRENGTHS
from rulesbook.battlefleet.strategic.worlds import ORBITS, WORLDS, date_of, orbit_figure, planetary_position
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.setup import BattleOptions
from rulesbook.battlefleet.tactical.ships import RATINGS, counter, label, ship
from rulesbook.core import Cell, Rules
from rulesbook.tabletop import PLAIN, Disc, Line, Pane, Patch, Shape, Text, towards
from rulesbook.tabletop.colours import BLUE, GREEN, GREY, ORANGE, RED
from rulesbook.tabletop.forms import boxes, headed, ruled, track
from rulesbook.tabletop.kit import Counter, Kit, Map
from rulesbook.tabletop.nodes import Content, node

_SCALE = 0.29  # millimetres to a million km, at which the Measure is as long as a page is wide
_SHARED_TRACK = {"Juno": (GREEN, -16), "Ceres": (BLUE, 16), "Pallas": (RED, 36)}  # colours, and where the numbers go
_TASK_FORCES, _SALVO, _IN_A_BATTLE = 12, 10, 20  # how many of each a side's counters allow for


def _positions(world: str) -> Iterator[Shape]:
    """Each has the number of the first turn on which the world stands there [7.1]."""
    colour, beside = _SHARED_TRACK.get(world, ("", 16))
    for turn in range(1, int(orbit_figure(world, "positions")) + 1):
        at = planetary_position(world, turn)
        words = f"{world} 1" if turn == 1 else world[0] * bool(colour) + str(turn)
        yield Disc(at, edge=colour or GREY, width=3, pixels=4 if turn == 1 else 1.5)
        room = 1.8 if turn == 1 and abs(at.x) > abs(at.y) else 1
        yield Text(
            towards(at, bearing(SUN, at), beside * room), words, colour, 11 if turn == 1 else 9, is_bold=turn == 1
        )


def _solar_display() -> Map:
    radii = sorted({round(hypot(*planetary_position(world))) for world in WORLDS})
    tracks = [Disc(SUN, radius, edge=GREY, width=0.7) for radius in radii]
    scenery = Disc(SUN, 16, ORANGE), *tracks, *(shape for world in WORLDS for shape in _positions(world))
    edge = radii[-1] + 45
    box = -edge, -edge, edge, edge
    note = "A Position's number is the first turn on which its world is there."
    return Map("Solar Display", Pane("solar", box, PLAIN, scenery), box, _SCALE, note=note)


def _measure() -> Map:
    """[8.27]"""
    one, two = month_mark(1), month_mark(2)
    scenery = (
        Patch([[(0, 0), (two, 0), (two, 50), (0, 50)]], edge="#000"),
        Line([(one, 0), (one, 50)], width=1),
        Text((one / 2, 25), "1 turn", size=14),
        Text(((one + two) / 2, 25), "2 turns. Anything further takes 3.", size=14),
    )
    box = -4, -4, two + 4, 54
    return Map("Time/Distance Measure", Pane("measure", box, PLAIN, scenery), box, _SCALE, note="Cut it out.")


class WarKit(Kit[WarBoard]):
    has_secret_records = True

    def set_up(self) -> Iterator[Content]:
        view = self.board.view
        yield "The printed map is lost. This Solar Display and its Measure are derived from the true orbits."
        if view.phase == "setup":
            yield (
                "Every ship and world is Ares's at first. Ares places its ships in transit in Box 1 or 2 of any track "
                "but Mercury's and Venus's. They come from Earth, or from Mars if they are bound for Earth. "
                "Then Ares puts its agents on any of those worlds, and the Martians put theirs [6.1]. "
                "Then roll for the revolt [6.2], and change the counters of all that goes over."
            )
            places = {
                unit.world: [it for it in view.units.values() if it.world == unit.world] for unit in view.units.values()
            }
            rows = [
                (
                    world or "In transit",
                    *(" ".join(str(it.number) for it in units if it.kind == kind) for kind in COUNTER_SHEET),
                )
                for world, units in places.items()
            ]
            yield ruled(("Where", *(f"{kind}s" for kind in COUNTER_SHEET)), rows)
        else:
            held = ", ".join(world for world in WORLDS if view.owners[world] == SIDES[1])
            yield f"It is turn {view.turn}, {date_of(view.turn)}. The Martians hold {held}."
            yield "Each side's secret records say where its ships and agents are."
        building = {
            side: [f"{label(it.number)} in Box {it.box}" for it in view.keels if it.side == side] for side in SIDES
        }
        stocks = [(s, view.morale[s], view.political[s], view.logistics[s], ", ".join(building[s])) for s in SIDES]
        yield ruled(("Side", "Morale", "Political Points", "Logistics Points", "Production Track"), stocks)

    def special_rules(self) -> Iterator[str]:
        if self.board.view.tactical:
            yield (
                "Battles are fought on the two displays, by the second card. There is no surrender. "
                "Missiles and fighters are loaded only at the home planet [15.4]."
            )

    def maps(self) -> Iterator[Map]:
        yield _solar_display()
        yield _measure()
        if self.board.view.tactical:
            yield from (display(plane, BattleOptions().display) for plane in PLANES.values())

    def counters(self) -> Iterator[Counter]:
        """Ships and worlds change sides, so each side has them all [4.2]. That also keeps the fleets secret."""
        is_tactical = self.board.view.tactical
        for side in SIDES:
            yield from (Counter(world, silhouettes.world(world, 0, 0), side) for world in WORLDS)
            for kind, numbers in COUNTER_SHEET.items():
                for number in numbers:
                    single = [Counter(label(number), SILHOUETTES[kind], side)]
                    yield from pair_of(kind, number, side) if is_tactical else single
            for kind in ("Missile", "Fighter") if is_tactical else ():
                yield from (one for n in range(_SALVO) for one in pair_of(kind, counter(kind, n), side))
            yield from (
                Counter(f"Agent {n}", silhouettes.AGENT, side, corner=str(it)) for n, it in AGENTS[side].items()
            )
            yield from (Counter(f"Force {side[0]}{n + 1}", silhouettes.SQUADRON, side) for n in range(_TASK_FORCES))
            yield from [Counter("New agent", silhouettes.AGENT, side, corner="1")] * sum(
                power > 1 for power in AGENTS[side].values()
            )  # [11.46]
            for name, face in (("Morale", "×10"), ("Morale", "×1"), ("Political", "Pol"), ("Logistics", "Log")):
                yield Counter(name, side=side, face=face)
        yield Counter("Game-Turn", face="T")
        yield Counter("Truce", face="Tr")
        yield from [Counter("Neutralized", face="N")] * len(COUNTER_SHEET["Base"])
        yield from velocity_markers(_IN_A_BATTLE * is_tactical)

    def sheets(self) -> dict[str, list[Content]]:
        header = "World", "In Orbit", *(f"Box {box}" for box in range(1, 5))
        return {
            "Ship Transit Tracks": [ruled(header, [(node("b", world),) for world in WORLDS], style="track")],
            "Turn, morale and points": [
                track("Game-Turn", range(1, 37)),
                *(track(f"{INDEX[side]}'s Morale Index", range(10)) for side in SIDES),
                track("Political Points", range(10)),
                track("Logistics Points", range(MAX_LOGISTICS + 1)),
                track("Production Track", range(5, -1, -1)),
            ],
        }

    def records(self, side: str) -> Iterator[Content]:
        """The Fleet Status Chart has a line for every counter, and is filled in for those that the side has [6.4]."""
        view, rows = self.boards[side].view, list[tuple[object, ...]]()
        for kind, numbers in COUNTER_SHEET.items():
            faces = range(STRENGTHS.number(kind), 0, -1)
            for number in numbers:
                if (unit := view.units.get(number)) and unit.side == side:
                    where = f"{unit.force}, Box {view.forces[unit.force].course.box} for " if unit.force else ""
                    rows.append((unit, boxes(faces, unit.full - unit.strength), where + unit.world, condition(unit)))
                else:
                    rows.append((label(number), boxes(faces)))
        agents = [it for it in view.agents.values() if it.side == side]
        placed = [(it, it.power, whereabouts(it) if view.phase != "setup" else "") for it in agents]
        fleet = ruled(("Fleet Status", "Strength", "Where", "Fuel and cargo"), rows)
        yield node("div.rb-columns", (fleet, ruled(("Agent", "Value", "Where, or aboard which ship"), placed)))
        header = "Task Force", "The numbers of the ships that are in it", "Origin Point", "Left on turn", "Bound for"
        forces = [(f"{side[0]}{n + 1}",) for n in range(_TASK_FORCES)]
        yield headed("Task Forces [8.23]", ruled(header, forces, style="form"))
        if view.tactical:
            counts = {"Catapult": 8, "Miner": 8, "Transport": 5, "Base": 4, "Fighter": _SALVO}
            blank = [ship(counter(kind, 0), side) for kind, count in counts.items() for _ in range(count)]
            yield battle_record(blank, has_numbers=False)

    def inner_rules(self) -> list[Rules[Any, Any, Any]]:
        return [TACTICAL] if self.board.view.tactical else []

    def cells(self) -> Iterator[Cell]:
        yield from (*ORBITS, *MEASURE, *STRENGTHS, *DEPLOYMENT, *(RATINGS if self.board.view.tactical else ()))
