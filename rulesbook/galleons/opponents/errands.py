"""What the scenario wants of each ship just now."""

from math import inf
from typing import NamedTuple

from rulesbook.core import Hex
from rulesbook.galleons.battle.allowances import towing_speed
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.charts import EDGES, to_edge
from rulesbook.galleons.battle.landing import RESCUERS, has_the_party, ledges
from rulesbook.galleons.battle.ships import FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.victory import RUIN, can_pursue
from rulesbook.galleons.opponents.judgement import hull_left, is_within_a_move, might, would_carry, would_dare
from rulesbook.galleons.opponents.temper import STANDARD, Temper

FIGHT = "This brings the most guns to bear for the least risk."
_USUAL_HULL = 16
_TURNS_TO_RESCUE = 25  # to land, wait for the party and fly off the map
_GUN, _ROOM = 1.5, 1.0  # in hull boxes: a gun, and each hex from the nearest rival
_IN_THE_THICK = 2  # hexes
_STALE = 30  # turns
_FAIR_RUN = 8  # hexes
_SORTIE = 3  # hexes from the kraag. Fliers who chase a gunboat any further are only shot down


class Errand(NamedTuple):
    """An edge to leave by, hexes to land in or guard, or a ship to board or tow. With none, she fights."""

    reason: str
    edge: str = ""
    land: tuple[Hex, ...] = ()
    board: Ship | None = None
    tow: Ship | None = None
    guard: tuple[Hex, ...] = ()


def _away(ship: Ship, reason: str, drift: Hex | None = None) -> Errand:
    return Errand(reason, edge=min(EDGES, key=lambda edge: to_edge(drift or ship.hex, edge)))


def to_leeward(view: Battle, ship: Ship) -> Hex:
    """Where a fair wind would soon take a kite."""
    return ship.hex.step((view.wind + 3) % 6, _FAIR_RUN)


def _raiding(view: Battle, ship: Ship, enemies: list[Ship], temper: Temper) -> Errand | None:
    fleet = [unit for unit in view.fleet(ship.side) if unit.kind == SHIP and not unit.struck and not unit.is_immobile]
    if raid := view.raid:
        is_nearest = ship is min(fleet, key=lambda unit: unit.hex.distance(raid.hex), default=None)
        is_due = is_nearest and (RESCUERS in view.units or not enemies)
        return Errand("The landing party must be picked up here.", land=(raid.hex,)) if is_due else None
    able = [unit for unit in fleet if has_the_party(view, unit)]
    is_time = not enemies or view.turn >= min(temper.land_by, (view.options.turn_limit or inf) - _TURNS_TO_RESCUE)
    if able and ship is max(able, key=lambda unit: unit.men) and is_time:
        return Errand("It is time to put the landing party ashore.", land=tuple(ledges(view.chart)))
    return None


def _is_at_bay(view: Battle, raider: Ship) -> bool:
    return min(map(raider.hex.distance, view.chart.fortress)) <= _SORTIE


def _is_outmatched(ship: Ship, armed: list[Ship]) -> bool:
    return bool(armed) and might(ship, armed[0]) < 1.2 * len(armed) * sum(might(enemy, ship) for enemy in armed)


def _salvage(view: Battle, ship: Ship) -> Errand | None:
    """A crippled ship with the hostages aboard can leave the map only at the end of a cable."""
    if ship.kind != SHIP or ship.is_immobile or ship.tug:
        return None
    for other in view.fleet(ship.side):
        if other.name == ship.tow and other.passenger:
            return _away(ship, f"{other.name} must be towed clear.")
        is_adrift = other.passenger and other.is_immobile and not (other.boiler or other.tug or other.struck)
        if is_adrift and other.altitude <= ship.ceiling and towing_speed(ship.speed, ship.size, other.size):
            return Errand(f"{other.name} cannot get away without a tow.", tow=other)
    return None


def _attack(view: Battle, ship: Ship, enemies: list[Ship], temper: Temper) -> Errand | None:
    would_board = ship.arms and (ship.high_martian or ship.design.ram or not ship.mounted)
    would_ram = temper.will_ram and ship.design.ram
    if ship.kind != SHIP or view.basic or not (would_board or would_ram):
        return None
    near = [e for e in enemies if e.kind == SHIP and not e.merchant and e.hex.distance(ship.hex) <= 5]
    for enemy in sorted(near, key=lambda enemy: enemy.hex.distance(ship.hex)):
        if enemy.altitude <= ship.ceiling:
            if would_board and would_carry(ship, enemy, temper.odds):
                return Errand(f"We have the men to take {enemy.name}.", board=enemy)
            if would_board and would_dare(ship, enemy, temper.odds):
                return Errand(f"{enemy.name} outguns us, so our best chance is to run her down.", board=enemy)
            if would_ram and (ship.intent or is_within_a_move(ship, enemy.hex, enemy.altitude)):
                return Errand(f"Our ram will do {enemy.name} more harm than our guns.", board=enemy)
    return None


def _is_baulked(view: Battle, ship: Ship, kite: Ship, temper: Temper) -> bool:
    """Two escorts can always deny her the first move, and so the ram. A harpoon is a poor chance [Scenario 3]."""
    if not kite.struck or view.turn <= temper.harpoon_until or ship.lashed or (ship.intent and view.is_first_player):
        return False
    return sum([not (it.stunned or it.is_immobile) for it in view.enemies(ship.team)]) > 1


def errand(view: Battle, ship: Ship, temper: Temper = STANDARD) -> Errand:
    enemies, is_first = view.enemies(ship.team), ship.flag == view.sides[0]
    if ship.merchant:
        if view.mission == "incident":
            return Errand("The kite runs for the far edge.", edge=view.far_edge(ship.flag))
        return _away(ship, "A merchant runs.", to_leeward(view, ship) if temper.is_prompt else None)
    if ship.passenger and not ship.taken:
        return _away(ship, "We have what we came for.")
    if view.mission == "john-bull" and not is_first and not any(can_pursue(enemy, ship) for enemy in enemies):
        return _away(ship, "The gunboat can no longer pursue.")
    if view.mission == "encounter" and is_first and _is_outmatched(ship, [e for e in enemies if e.mounted]):
        return _away(ship, "No prize is worth the ship.")
    if view.mission == "incident" and not is_first:
        kite = next((unit for unit in view.units.values() if unit.passenger), None)
        if kite and kite.struck and kite.altitude > ship.ceiling and not (kite.fire or ship.lashed):
            return _away(ship, "We can no longer climb to the kite.")
        if kite and kite.merchant and kite.altitude <= ship.ceiling and not _is_baulked(view, ship, kite, temper):
            return Errand("The kite must be boarded while we can still climb to her.", board=kite)
    if view.mission == "raid" and is_first and ship.kind == SHIP:
        task = _salvage(view, ship) or _raiding(view, ship, enemies, temper)
        return task or Errand(FIGHT)
    if view.mission == "raid" and ship.kind == FLIERS and not any(_is_at_bay(view, e) for e in enemies):
        return Errand("They must come to the kraag, and we shall be waiting.", guard=view.chart.fortress)
    return _attack(view, ship, enemies, temper) or Errand(FIGHT)


def unruined(view: Battle, side: str) -> dict[str, Hex]:
    return {name: place for name, place in city_targets(view, side).items() if view.ruin[name] < RUIN}


def is_free_for_all(view: Battle) -> bool:
    return len(view.sides) > 2 and len({unit.team for unit in view.units.values() if not unit.struck}) > 2


def favourites(view: Battle) -> list[Ship]:
    """The ships of a free-for-all, the likeliest to be left flying first: the soundest, or one that keeps away."""
    ships = [it for it in view.units.values() if it.kind == SHIP and not it.struck]

    def prospects(ship: Ship) -> float:
        room = min([ship.hex.distance(it.hex) for it in ships if it.team != ship.team], default=0)
        return hull_left(ship) + _GUN * len(ship.mounted) + _ROOM * room

    return sorted(ships, key=prospects, reverse=True)


def _is_truce(view: Battle, rival: Ship) -> bool:
    """Whether a third ship stands to gain by our fighting this one."""
    if view.mission != "thieves" or not nerves(view):
        return False
    favourite = favourites(view)[0]
    return favourite.side not in (rival.side, view.to_act) and favourite.hex.distance(rival.hex) > _IN_THE_THICK


def nerves(view: Battle) -> float:
    """What is left of a captain's fears. They fade so that a stand-off ends, unless time alone will end it."""
    if view.mission in ("slash", "raid"):
        return max(0.2, 1 - view.turn / 80)
    return max(0, 1 - view.turn / 80 - max(0, view.turn - _STALE) / 40)


def priority(view: Battle, target: Ship, temper: Temper = STANDARD) -> float:
    """Some targets decide the scenario. Among three rivals, whoever is left in peace wins, so the soundest is first."""
    if target.taken and view.mission == "incident":  # Herr Roemer would go down with her
        return 0
    if target.passenger:
        return 4 if target.merchant else 1.5
    if target.taken and target.is_immobile:
        return 0.1
    if target.kind != SHIP:
        return temper.fliers if target.kind == FLIERS else 1
    damage = target.hull_hits / max(1, target.top * target.size)
    if is_free_for_all(view):
        return 0 if _is_truce(view, target) else 1.5 - damage
    is_flagship = view.mission == "pitched" and target.design.name == "Triumph"
    return (1.5 if is_flagship else 1 + damage) * float((_USUAL_HULL / max(4, hull_left(target))) ** temper.weakest)
