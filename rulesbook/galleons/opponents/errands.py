"""What the scenario wants of each ship just now."""

from typing import NamedTuple

from rulesbook.core import Hex
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.charts import EDGES, OPPOSITE, to_edge
from rulesbook.galleons.battle.landing import RESCUERS, has_the_party, ledges
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.victory import RUIN, can_pursue
from rulesbook.galleons.opponents.judgement import might, would_carry

LAND_BY = 30  # the turn on which the raiders stop waiting for the kraag's guns to fall silent


class Errand(NamedTuple):
    """At most one of: an edge to leave by, hexes to land in, or a ship to board. With none, she fights."""

    reason: str
    edge: str = ""
    land: tuple[Hex, ...] = ()
    board: Ship | None = None


def _away(ship: Ship, reason: str) -> Errand:
    return Errand(reason, edge=min(EDGES, key=lambda edge: to_edge(ship.hex, edge)))


def _raiding(view: Battle, ship: Ship, enemies: list[Ship]) -> Errand | None:
    fleet = [unit for unit in view.fleet(ship.side) if unit.kind == SHIP and not unit.struck and not unit.is_immobile]
    if raid := view.raid:
        is_nearest = ship is min(fleet, key=lambda unit: unit.hex.distance(raid.hex), default=None)
        is_due = is_nearest and (RESCUERS in view.units or not enemies)
        return Errand("The landing party must be picked up here.", land=(raid.hex,)) if is_due else None
    able = [unit for unit in fleet if has_the_party(view, unit)]
    if able and ship is max(able, key=lambda unit: unit.men) and (not enemies or view.turn >= LAND_BY):
        return Errand("It is time to put the landing party ashore.", land=tuple(ledges(view.chart)))
    return None


def _is_outmatched(ship: Ship, armed: list[Ship]) -> bool:
    return bool(armed) and might(ship, armed[0]) < 1.2 * len(armed) * sum(might(enemy, ship) for enemy in armed)


def errand(view: Battle, ship: Ship) -> Errand:
    enemies, is_first = view.enemies(ship.team), ship.flag == view.sides[0]
    if ship.merchant:
        if view.mission == "incident":
            return Errand("The kite runs for the far edge.", edge=OPPOSITE[view.edges.get(ship.flag, "west")])
        return _away(ship, "A merchant runs.")
    if ship.passenger and not ship.taken:
        return _away(ship, "We have what we came for.")
    if view.mission == "john-bull" and not is_first and not any(can_pursue(enemy, ship) for enemy in enemies):
        return _away(ship, "The gunboat can no longer pursue.")
    if view.mission == "encounter" and is_first and _is_outmatched(ship, [e for e in enemies if e.mounted]):
        return _away(ship, "No prize is worth the ship.")
    if view.mission == "incident" and not is_first:
        kite = next((unit for unit in view.units.values() if unit.passenger), None)
        if kite and kite.struck and not any(e.mounted and e.hex.distance(kite.hex) < 7 for e in enemies):
            return Errand("The kite has stopped, and must be boarded.", board=kite)
    if view.mission == "raid" and is_first and ship.kind == SHIP and (task := _raiding(view, ship, enemies)):
        return task
    near = [e for e in enemies if e.kind == SHIP and not e.merchant and e.hex.distance(ship.hex) <= 5]
    if (
        ship.kind == SHIP
        and ship.arms
        and not view.basic
        and (ship.high_martian or ship.design.ram or not ship.mounted)
    ):
        for enemy in sorted(near, key=lambda enemy: enemy.hex.distance(ship.hex)):
            if enemy.altitude <= ship.ceiling and would_carry(ship, enemy):
                return Errand(f"We have the men to take {enemy.name}.", board=enemy)
    return Errand("This brings the most guns to bear for the least risk.")


def unruined(view: Battle, side: str) -> dict[str, Hex]:
    return {name: place for name, place in city_targets(view, side).items() if view.ruin[name] < RUIN}


def priority(view: Battle, target: Ship) -> float:
    """Some targets decide the scenario."""
    if target.passenger or (view.mission == "pitched" and target.design.name == "Triumph"):
        return 4 if target.merchant else 1.5
    if target.taken and target.is_immobile:
        return 0.1
    return 1 + target.hull_hits / max(1, target.top * target.size)
