"""What one side knows of a war."""

from dataclasses import dataclass, field

from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.ships import SHIP_KINDS
from rulesbook.core.copying import copier


@dataclass(slots=True)
class WarView(War):
    """A War without the enemy's ships, embarked agents and unrevealed choices. Bases stay in sight.

    `sightings` has each world that enemy ships orbit, with their number where 8.15 reveals it. `enemy_ships`
    counts the whole enemy fleet by kind, since every defection, launch and loss is announced. For the same
    reason `enemy_counters` has their numbers, which a new hull cannot take.
    """

    viewer: str = ""
    sightings: dict[str, int | None] = field(default_factory=dict)
    enemy_ships: dict[str, int] = field(default_factory=dict)
    enemy_counters: tuple[int, ...] = ()


_as_view = copier(WarView, source=War)


def seen_by(war: War, side: str) -> WarView:
    view = _as_view(war)
    view.viewer = side
    is_face_up = war.phase == "setup"  # [6.0]
    view.units, view.agents, view.forces = units, agents, forces = dict(war.units), dict(war.agents), dict(war.forces)
    view.owners, view.handed_over, view.copied = dict(war.owners), dict(war.handed_over), dict(war.copied)
    view.morale, view.logistics, view.political = dict(war.morale), dict(war.logistics), dict(war.political)
    kinds, counters, orbiting = [], [], []
    for unit in war.units.values():
        if unit.side == side:
            continue
        if unit.kind == "Base":
            if unit.is_armed:
                units[unit.number] = unit._replace(missiles=0, fighters=0)
            continue
        kinds.append(unit.kind)
        counters.append(unit.number)
        if not unit.force:
            orbiting.append(unit.world)
        if not is_face_up:
            del units[unit.number]
    view.sightings = {
        w: orbiting.count(w) if is_face_up or war.owners[w] == side else None for w in WORLDS if w in orbiting
    }
    view.enemy_ships = {kind: kinds.count(kind) for kind in SHIP_KINDS if kind in kinds}
    view.enemy_counters = tuple(sorted(counters))
    for agent in war.agents.values():
        if agent.side != side and (agent.ship or agent.world != agent.seen):
            agents[agent.number] = agent._replace(world=agent.seen, ship=0)  # [11.22]
    for force in war.forces.values():
        if force.side != side and force.course.day:
            forces[force.name] = force._replace(course=force.course._replace(day=0))
    if war.voyages:
        view.voyages = tuple([voyage for voyage in war.voyages if voyage.side == side])
    view.sealed = {side: war.sealed[side]} if side in war.sealed else {}
    view.bids = {side: war.bids[side]} if side in war.bids else {}
    if war.held_back or war.leaving:
        view.held_back = tuple(number for number in war.held_back if number in units)
        view.leaving = tuple(number for number in war.leaving if number in units)
    if war.to_act != side:
        view.owed = view.allowance = 0
    if war.contact:
        view.contact = war.contact._replace(fought=tuple(n for n in war.contact.fought if n in view.units), ships=0)
    view.battle = war.battle and TACTICAL.view(war.battle, side)
    return view
