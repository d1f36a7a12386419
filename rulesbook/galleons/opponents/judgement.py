"""Rough weights of shots and boarding parties."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.battle.allowances import half
from rulesbook.galleons.battle.casualties import defenders
from rulesbook.galleons.battle.courses import CLIMB_COST
from rulesbook.galleons.battle.crew import plus
from rulesbook.galleons.battle.gunnery import after_armour, aim, can_fire, dice_thrown, save_number
from rulesbook.galleons.battle.melee import kill_number
from rulesbook.galleons.battle.parties import usual_party
from rulesbook.galleons.battle.ships import ASHORE, BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.weapons import GRAPNEL, HALE, HAND_ARMS, LOB, SMUTTS, figure, is_cannon, is_small_arm

MAN = 0.45  # a casualty, in hull boxes
RUBBLE = 3  # a damage point on a city, which is what wins Scenario 4
CITY = "city"
_HOPELESS = 3  # times her own might


class Mark(NamedTuple):
    """All that a shot's worth depends on in its target."""

    kind: str = CITY
    armour: int = 0


def mark_of(target: Ship | None) -> Mark:
    return Mark(target.kind, target.design.armour) if target else Mark()


@lru_cache(maxsize=16384)
def fire_worth(weapon: str, distance: int, rise: int, load: str, ashore: bool, mark: Mark, figures: Figures) -> float:
    kind, armour = mark
    if kind in (FLIERS, ASHORE) and weapon != LOB and is_cannon(weapon):
        load = "grape"
    if weapon in (SMUTTS, GRAPNEL) or not can_fire(weapon, distance, rise, load, ashore):
        return 0
    if weapon == HALE:
        hits = 3.5
    else:
        chance = float(aim(weapon, distance, rise, load=load, ashore=ashore).chance)
        hits = chance * (4 if weapon in HAND_ARMS else dice_thrown(weapon))
    if is_small_arm(weapon):
        return 0 if kind == CITY else hits * MAN * (6 - min(5, save_number(armour).value)) / 6
    dv = figure(weapon, "DV")
    through = float(after_armour(dv, figure(weapon, "Pen"), armour))
    if kind == CITY:
        return 0 if load else hits * dv * RUBBLE
    if kind == BATTERY:
        return hits * min(1, through) * (0.3 if load else 1.2)
    if kind != SHIP:
        return hits * dv * MAN * 2 / 3 if load else 0
    if load:
        return hits * dv * MAN * (1 if rise > 0 else 3) / 6
    crew = through if rise > 0 and weapon != LOB else half(dv) * MAN
    return hits * ((through + crew) / 3 + (1.5 + MAN * dv) / 6 + (dv + through) / 6 + (3 if weapon == LOB else 0))


def worth(ship: Ship, weapon: str, distance: int, rise: int, target: Ship | None, load: str = "") -> float:
    """About how many hull boxes' worth of harm a turn of fire does. A city hex has no `target`."""
    return fire_worth(weapon, distance, rise, load, ship.kind == BATTERY, mark_of(target), IN_FORCE.get())


def hull_left(ship: Ship) -> int:
    return ship.top * ship.size - ship.hull_hits


def weight_of_fire(ship: Ship, mark: Mark) -> float:
    """Of all her guns at two hexes."""
    figures, ashore = IN_FORCE.get(), ship.kind == BATTERY
    fire = sum([fire_worth(gun.weapon, 2, 0, "", ashore, mark, figures) for gun in ship.mounted.values()])
    return fire * (1 + ship.skill / 4)


def might(ship: Ship, foe: Ship) -> float:
    """Her fire at that foe, times what she can take."""
    return weight_of_fire(ship, mark_of(foe)) * hull_left(ship)


def is_outgunned(ship: Ship, foe: Ship) -> bool:
    """Whether she is sure to lose a duel of guns."""
    return might(foe, ship) > _HOPELESS * might(ship, foe)


def pace(ship: Ship) -> int:
    """Her usual move; a kite's is a guess."""
    return 0 if ship.is_immobile else ship.speed or 4


def is_within_a_move(ship: Ship, place: Hex, altitude: int) -> bool:
    return ship.hex.distance(place) + CLIMB_COST * max(0, altitude - ship.altitude) <= pace(ship)


def punch(men: Mapping[str, int], quality: str) -> float:
    """Kills a round times men, which is what decides a long fight."""
    return sum(men.values()) * sum(count * (7 - kill_number(station, quality)) for station, count in men.items())


def would_carry(ship: Ship, target: Ship, odds: float = 1.5) -> bool:
    """Whether her usual boarding party should take the target's deck."""
    if target.struck or target.merchant:
        return True
    return punch(plus(ship.party, usual_party(ship)), ship.quality) > odds * punch(defenders(target), target.quality)


def would_dare(ship: Ship, target: Ship, odds: float) -> bool:
    """Whether to board. A ship that is made for close action, and outgunned, has no better chance at any odds."""
    is_made_for_it = ship.design.ram or ship.high_martian
    return would_carry(ship, target, odds) or (is_made_for_it and is_outgunned(ship, target))


def would_swarm(enemies: Sequence[Ship], target: Ship) -> bool:
    """Whether they would be a match for her deck if they all boarded at once, though none might be alone."""
    if not enemies:
        return False
    men = reduce(plus, (enemy.crew if enemy.is_party else plus(enemy.party, usual_party(enemy)) for enemy in enemies))
    return punch(men, enemies[0].quality) > punch(defenders(target), target.quality) / 2
