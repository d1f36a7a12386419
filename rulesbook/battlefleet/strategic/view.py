"""What one side knows of a war."""

from collections import Counter
from dataclasses import dataclass, field

from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.battlefleet.tactical.rules import TACTICAL


@dataclass
class WarView(War):
    """A War without the enemy's ships, embarked agents and unrevealed choices. Bases stay in sight.

    `sightings` has each world that enemy ships orbit, with their number where 8.15 reveals it. `enemy_ships`
    counts the whole enemy fleet by kind, since every defection, launch and loss is announced.
    """

    viewer: str = ""
    sightings: dict[str, int | None] = field(default_factory=dict)
    enemy_ships: dict[str, int] = field(default_factory=dict)


def seen_by(war: War, side: str) -> WarView:
    view = object.__new__(WarView)
    view.__dict__ = vars(war.copy())
    view.viewer = side
    enemies = war.fleet(enemy_of(side))
    orbiting = Counter(unit.world for unit in enemies if not unit.force)
    is_face_up = war.phase == "setup"  # [6.0]
    view.sightings = {w: orbiting[w] if is_face_up or war.owners[w] == side else None for w in WORLDS if orbiting[w]}
    view.enemy_ships = dict(sorted(Counter(unit.kind for unit in enemies).items()))
    if not is_face_up:
        for unit in enemies:
            del view.units[unit.number]
    for unit in war.units.values():
        if unit.side != side and not unit.is_ship:
            view.put(unit._replace(missiles=0, fighters=0))
    for agent in war.agents.values():
        if agent.side != side:
            view.agents[agent.number] = agent._replace(world=agent.seen, ship=0)  # [11.22]
    for force in war.forces.values():
        if force.side != side and force.course.day:
            view.forces[force.name] = force._replace(course=force.course._replace(day=0))
    view.voyages = tuple(voyage for voyage in war.voyages if voyage.side == side)
    view.sealed = {owner: choice for owner, choice in war.sealed.items() if owner == side}
    view.bids = {owner: bid for owner, bid in war.bids.items() if owner == side}
    view.held_back = tuple(number for number in war.held_back if number in view.units)
    view.leaving = tuple(number for number in war.leaving if number in view.units)
    if war.to_act != side:
        view.owed = view.allowance = 0
    if war.contact:
        view.contact = war.contact._replace(fought=tuple(n for n in war.contact.fought if n in view.units), ships=0)
    view.battle = war.battle and TACTICAL.view(war.battle, side)
    return view
