"""The map: worlds, fleets, their courses, and the agents when they matter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import hypot
from typing import TYPE_CHECKING

from rulesbook.battlefleet.boards.battle.silhouettes import SILHOUETTES
from rulesbook.battlefleet.boards.war import silhouettes
from rulesbook.battlefleet.boards.war.fleets import Fleet, bases_at
from rulesbook.battlefleet.boards.war.solar import SUN, bearing, course_shapes, line_of, marker_at, scenery, world_at
from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.state import Agent
from rulesbook.battlefleet.strategic.task_forces import plan
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, WORLDS, date_of
from rulesbook.core import counted
from rulesbook.tabletop import Disc, Hand, Pane, Piece, Point, Shape, Spot, Text, box_around, towards

if TYPE_CHECKING:
    from rulesbook.battlefleet.boards.war.board import WarBoard

PANE = "map"
_SIZES = {"Mercury": 0.6, "Venus": 0.75, "Earth": 1.3, "Mars": 1.2, "Jupiter": 1.6}
_BERTH = 40  # million km from a world's edge to the fleets that are drawn beside it
_RING = tuple(towards(SUN, heading, 40) for heading in range(0, 360, 15))
_CORNER = -500, 415
_ALARM = "#f0553d"


def fleet_at(board: WarBoard, fleet: Fleet) -> Point:
    """The holder's ships lie beside their world on the side away from the Sun, and a visitor's on the other."""
    view = board.view
    if fleet.force:
        return marker_at(view.forces[fleet.force].course, view.turn)
    x, y = world_at(fleet.world, view.turn)
    way = 1 if (x >= 0) == (view.owners[fleet.world] == fleet.side) else -1
    return x + way * (_BERTH + 22 * _SIZES.get(fleet.world, 1)), y - 8


def _world(board: WarBoard, world: str, note: str) -> Piece:
    view, bases = board.view, bases_at(board.view, world)
    dark = sum(base.is_neutralized for base in bases)
    return Piece(
        world,
        world_at(world, view.turn),
        silhouettes.world(world, len(bases) - dark, dark),
        board.paints[view.owners[world]],
        label=f"{world}: {note}" if note else world,
        size=_SIZES.get(world, 1.05),
        is_fixed=True,
        told=f"held by {view.owners[world]}, {counted(len(bases), 'Base')}",
    )


def _fleet(board: WarBoard, fleet: Fleet) -> Piece:
    view, ships = board.view, fleet.ships
    health = sum(ship.strength for ship in ships) / sum(ship.full for ship in ships) if ships else 1
    return Piece(
        fleet.key,
        fleet_at(board, fleet),
        silhouettes.LONE_SHIP if fleet.size == 1 else silhouettes.SQUADRON,
        board.paints[fleet.side],
        bearing(*line_of(view.forces[fleet.force].course, view.turn)) if fleet.force else 0,
        fleet.force,
        str(fleet.size or "?"),
        health if health < 1 else None,
        size=0.9,
        is_due=fleet.key in board.free and not fleet.force,
        told=f"{fleet.contents}, bound for {fleet.world}" if fleet.force else fleet.contents,
    )


def _agent(board: WarBoard, agent: Agent, at: Point) -> Piece:
    told = f"Agent of {agent.side}, value {agent.power}"
    colour, value = board.paints[agent.side], str(agent.power)
    return Piece(agent.number, at, silhouettes.AGENT, colour, badge=value, size=0.8, is_faint=agent.is_used, told=told)


def _agents(board: WarBoard) -> Iterator[Piece]:
    """In rows over their worlds when they are placed or hunted, and in the corner when they can sway a roll."""
    view = board.view
    sides = {"deploy": SIDES, "site": SIDES, "target": (enemy_of(view.job.side),)}.get(view.job.step, ())
    for world in WORLDS:
        x, y = world_at(world, view.turn)
        teams = filter(None, (view.agents_at(world, side) for side in sides))
        for row, team in enumerate(teams):
            for place, agent in enumerate(team):
                yield _agent(board, agent, (x + 50 * (place - (len(team) - 1) / 2), y + 74 + 54 * row))
    for row, side in enumerate(SIDES if view.job.table else ()):
        for place, agent in enumerate(view.agents_at(view.here, side)):
            yield _agent(board, agent, (_CORNER[0] + 20 + 52 * place, _CORNER[1] - 46 - 56 * row))


def _tray(board: WarBoard) -> list[Piece]:
    """What the side has yet to place, in two columns beside the map."""
    view, colour = board.view, board.paints[board.side]
    if view.job.step != "deploy":
        return []
    agents = [agent for agent in view.agents_at("", board.side) if not agent.is_lost]
    ships = [unit for unit in view.units.values() if not unit.world and unit.side == board.side]
    pieces = [_agent(board, agent, (-650, 360 - 72 * row)) for row, agent in enumerate(agents)]
    for row, ship in enumerate(ships):
        pieces.append(
            Piece(ship.number, (-585, 360 - 72 * row), SILHOUETTES[ship.kind], colour, 90, size=0.9, told=str(ship))
        )
    return pieces


def _courses(board: WarBoard, shown: object) -> Iterator[Shape]:
    view = board.view
    for name, force in view.forces.items():
        start = marker_at(force.course, view.turn)
        yield from course_shapes(force.course, view.turn, start, board.paints[force.side], name == shown)
    for voyage in view.voyages:
        ships = view.named(voyage.ships)
        course = plan(view, ships, voyage.destination, voyage.burn).course
        yield from course_shapes(course, view.turn, board.place_of(ships[0]), board.paints[voyage.side], True)[1:]


def solar_pane(board: WarBoard, hand: Hand, places: Mapping[str, str]) -> Pane:
    """`places` are the worlds to mark, each with a word to go after its name."""
    view, tray = board.view, _tray(board)
    marks = list(_courses(board, None if hand.draft else hand.piece))
    if view.here and view.job.step != "orders":
        marks.append(Disc(world_at(view.here, view.turn), fill=_ALARM, opacity=0.16, edge=_ALARM, pixels=27))
    if tray:
        marks.append(Text((-665, 415), "To place", anchor="start"))
    if view.job.table and any(view.agents_at(view.here, side) for side in SIDES):
        marks.append(Text(_CORNER, f"Agents at {view.here}", anchor="start"))
    belt = max(hypot(*world_at(world, 1)) for world in ASTEROIDS) + 22
    corners = [(-belt - 30, -belt), (belt + 30, belt), *[(-650, 0)] * (view.job.step == "deploy")]
    jupiter = world_at("Jupiter", view.turn)
    colour = board.paints[board.side]
    return Pane(
        PANE,
        box_around([*corners, towards(jupiter, bearing(SUN, jupiter), 40)]),
        scenery=scenery(),
        marks=marks,
        spots=[Spot(world, world_at(world, view.turn), _RING, colour) for world in places],
        pieces=[
            *(_world(board, world, places.get(world, "")) for world in WORLDS),
            *(_fleet(board, fleet) for fleet in board.fleets.values()),
            *_agents(board),
            *tray,
        ],
        title=date_of(max(1, view.turn)) + " · truce" * view.in_truce,
        scene="set-up" if view.job.step == "deploy" else "war",
        scales=(0.05, 2),
        follows=True,
        piece_size=24,
        legend=[(board.paints[side], f"{side}: {INDEX[side]}'s morale {view.morale[side]}") for side in SIDES],
    )
