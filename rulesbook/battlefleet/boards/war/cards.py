"""The cards of a fleet, a world, a unit and an agent, and the one for the war as a whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rulesbook.battlefleet.boards.war.fleets import Fleet, bases_at
from rulesbook.battlefleet.boards.war.meetings import odds_rows
from rulesbook.battlefleet.boards.war.rolls import assumption, bid_buttons, face_rows
from rulesbook.battlefleet.boards.war.sheets import condition, destroyed, whereabouts
from rulesbook.battlefleet.boards.war.voyages import sailing, surrendering
from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.agents import Embark, can_board
from rulesbook.battlefleet.strategic.allocation import Regroup
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.contact import Retreat, may_surrender, open_havens, staying
from rulesbook.battlefleet.strategic.economy import on_line
from rulesbook.battlefleet.strategic.logistics import Build
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.political_rolls import roll_title
from rulesbook.battlefleet.strategic.state import Agent
from rulesbook.battlefleet.strategic.task_forces import FleetMenu, in_sailing_order
from rulesbook.battlefleet.strategic.truces import talks_begin
from rulesbook.battlefleet.strategic.units import Group, Unit, listed
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS
from rulesbook.battlefleet.tactical.ships import kind_of
from rulesbook.core import counted
from rulesbook.tabletop import Boxes, Button, Card, Draft, Fact, Hand

if TYPE_CHECKING:
    from rulesbook.battlefleet.boards.war.board import WarBoard


def _team(agents: Sequence[Agent]) -> str:
    return ", ".join(f"{agent.number} ({agent.power})" for agent in agents)


def _mines(view: WarView) -> list[str]:
    return on_line(list(view.units.values()), view.viewer, view.worlds_of(view.viewer))


def _troubles(ship: Unit) -> Iterator[str]:
    if ship.needs_service:
        yield f"with {destroyed(ship)} destroyed" if any(ship.marked) else "at half strength or less"
    if ship.unfitted:
        yield "with no laser"
    if not ship.fuel:
        yield "out of fuel"


def _ship_rows(view: WarView, ships: Sequence[Unit]) -> Iterator[Fact]:
    troubles = Counter(trouble for ship in ships for trouble in _troubles(ship))
    if troubles:
        yield Fact("Unfit", "; ".join(f"{count} {trouble}" for trouble, count in troubles.items()), is_harm=True)
    carried = {ship.number for ship in ships}
    if aboard := [agent for agent in view.agents.values() if agent.ship in carried]:
        yield Fact("Agents", _team(aboard))
    if voyages := [voyage for voyage in view.voyages if voyage.ships[0] in carried]:
        yield Fact("Orders", "; ".join(f"{Group(voyage.ships)} to {voyage.destination}" for voyage in voyages))


def _boardings(board: WarBoard, fleet: Fleet) -> list[Button]:
    """One for each agent on the ground, who takes the ship that would sail first."""
    view, offered = board.view, board.offers.of(Embark, piece=fleet.key)
    if not offered:
        return []
    ship = in_sailing_order(view, fleet.ships)[0]
    agents = (agent for agent in view.agents_at(fleet.world, fleet.side) if can_board(view, agent, ship))
    return [Button(f"Embark Agent {_team([agent])}", Draft(Embark(agent.number, ship.number))) for agent in agents]


def _regroupings(board: WarBoard, fleet: Fleet) -> list[Button]:
    """By numbers of each kind. Picking out one ship waits under "More"."""
    drafts = board.offers.of(Regroup, piece=fleet.key)
    menus = {draft.menu.heading: draft for draft in reversed(drafts) if isinstance(draft.menu, FleetMenu)}
    return [Button(f"{heading}…", draft, is_draft=True) for heading, draft in menus.items()]


def fleet_card(board: WarBoard, fleet: Fleet, hand: Hand) -> Card:
    view, note = board.view, "in orbit"
    if fleet.force:
        note = f"{fleet.world} in {counted(view.forces[fleet.force].course.box, 'turn')}"
    rows = [Fact("Ships", fleet.contents)]
    if fleet.ships:
        rows += [Fact("Strength", str(total_strength(fleet.ships))), *_ship_rows(view, fleet.ships)]
    buttons = [] if hand.draft else [*_boardings(board, fleet), *_regroupings(board, fleet)]
    return Card(fleet.title, board.colours[fleet.side], note, rows, buttons)


def world_card(board: WarBoard, world: str) -> Card:
    view, bases = board.view, bases_at(board.view, world)
    rows: list[Fact | Boxes] = []
    if bases:
        rows.append(Boxes("Bases", len(bases), sum(base.is_neutralized for base in bases)))
        rows.append(Fact("Their strength", str(total_strength(bases, world))))
    for fleet in board.fleets.values():
        if fleet.world == world:
            due = f", in {counted(view.forces[fleet.force].course.box, 'turn')}" if fleet.force else " in orbit"
            rows.append(Fact(fleet.force or fleet.side, fleet.contents + due))
    rows += [Fact(f"Agents of {side}", _team(team)) for side in SIDES if (team := view.agents_at(world, side))]
    if world == "Jupiter":
        rows.append(Fact("On this map", "drawn nearer than it is"))
    if world in ASTEROIDS and view.owners[world] == view.viewer:
        wants = "idle: it needs 2 miners and a catapult, and a catapult at home"
        rows.append(Fact("Mine", "on line" if world in _mines(view) else wants))
    return Card(world, board.colours[view.owners[world]], f"held by {view.owners[world]}", rows)


def unit_card(board: WarBoard, unit: Unit) -> Card:
    rows: list[Fact | Boxes] = [Boxes("Strength", unit.full, unit.full - unit.strength)]
    rows += [Fact("Condition", condition(unit), not unit.is_fit)] * bool(unit.condition)
    return Card(str(unit), board.colours[unit.side], unit.world or "not yet placed", rows)


def agent_card(board: WarBoard, agent: Agent) -> Card:
    is_waiting = board.view.phase == "setup" and not agent.world
    rows = [Fact("Value", f"{agent.power}: the most points that it can spend on a roll")]
    rows += [Fact("This turn", "has acted")] * agent.is_used
    return Card(str(agent), board.colours[agent.side], "not yet placed" if is_waiting else whereabouts(agent), rows)


def meeting_card(board: WarBoard) -> Card:
    view, buttons = board.view, []
    if board.step == "stand":
        ships, haven = staying(view), open_havens(view)[0]
        if ships:
            buttons.append(Button("Plan a withdrawal", sailing(view, Retreat, ships, haven), is_draft=True))
        if may_surrender(view):
            buttons.append(Button(f"Give up {view.here}", surrendering(haven if ships else ""), is_draft=True))
    fleet = board.fleets.get(board.at_stake)
    ships_rows = [Fact("Your ships", fleet.contents), *_ship_rows(view, fleet.ships)] if fleet else []
    role = "you defend" if view.owners[view.here] == view.viewer else "you attack"
    return Card(f"At {view.here}", board.colours[board.side], role, [*odds_rows(view), *ships_rows], buttons)


def roll_card(board: WarBoard) -> Card:
    view, title = board.view, roll_title(board.view)
    odds = Fact("Odds", assumption(view))
    rows, buttons = ([odds], bid_buttons(view)) if board.step == "bid" else ([*face_rows(view), odds], [])
    return Card(title[0].upper() + title[1:], rows=rows, buttons=buttons)


def war_card(board: WarBoard) -> Card:
    view, side = board.view, board.side
    keels = sorted((keel.box + keel.delay, kind_of(keel.number)) for keel in view.keels if keel.side == side)
    rows = [
        Fact("Morale", ", ".join(f"{INDEX[each]} {view.morale[each]}" for each in (side, enemy_of(side)))),
        Fact("Logistics", f"{counted(view.logistics[side], 'point')}; mines on line: {listed(_mines(view), 'none')}"),
        Fact("Yards", ", ".join(f"{kind} in {turns}" for turns, kind in keels) or "empty"),
    ]
    if truce := view.truce:
        talks = f"; talks at {truce.site} from turn {talks_begin(truce.declared)}" if truce.site else ""
        rows.append(Fact("Truce", f"from turn {truce.declared + 1}{talks}"))
    threats = (
        f"{force.name} at {force.course.destination} in {force.course.box}"
        for force in sorted(view.forces.values(), key=lambda force: force.course.box)
        if force.side != side and view.owners[force.course.destination] == side
    )
    if inbound := ", ".join(threats):
        rows.append(Fact("Enemy due", inbound, is_harm=True))
    builds = [Button(board.verb(draft.order), draft) for draft in board.offers.of(Build)]
    return Card(side, board.colours[side], counted(len(view.fleet(side)), "ship"), rows, builds)
