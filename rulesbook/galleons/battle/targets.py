"""Which weapons can fire at what [Fire Combat]."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulesbook.core import Bar, Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.plain_data import maker
from rulesbook.galleons.battle.aspects import bearing, bears, relative_bearing
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.gunnery import Aim, Reach, aim, dice_thrown
from rulesbook.galleons.battle.line_of_sight import is_blocked, passes_over
from rulesbook.galleons.battle.orders import Listed
from rulesbook.galleons.battle.ships import BATTERY, SHIP, Gun, Ship
from rulesbook.galleons.battle.state import Battle, Shot
from rulesbook.galleons.weapons import (
    GARDNER,
    GRAPNEL,
    HALE,
    HAND_ARMS,
    LOB,
    PORTABLE,
    SMUTTS,
    figure,
    is_cannon,
    is_small_arm,
)

RULE = "Fire Combat"
_NO_ARC = Bar(RULE, "That weapon does not bear.")
_ANGLE = Bar("Hale Rocket Batteries", "That battery is angled the other way.")
_MEN_ONLY = Bar("High Martians", "Only small arms, grape and shrapnel can hit a party of men.")
_STRUCK = Bar(RULE, "She has surrendered.")
_NO_MEN = Bar("Aerial Bombardment", "Only shot, shell and rockets harm a city.")
_GRAPNEL = Bar("Power Grapnel", "A grapnel is fired at a ship at the same altitude that is not yet grappled to her.")


class Target(NamedTuple):
    """Something to shoot at, as one ship sees it. A city hex has no `unit`."""

    name: str
    unit: Ship | None
    hex: Hex
    distance: int
    rise: int
    angle: float


_target = maker(Target)
_shot = lru_cache(maxsize=4096)(Shot)  # the same ones are listed phase after phase


def sight(battle: Battle, ship: Ship, name: str, unit: Ship | None, place: Hex) -> Target | Bar:
    """The target as she sees it, or why none of her weapons may fire at it."""
    altitude = unit.altitude if unit else battle.chart.heights[place]
    if unit and unit.boarders and unit.boarders.team == ship.team:
        return Bar("Boarding Actions", "Your own boarders are on her deck.")
    if battle.mission == "incident" and passes_over(ship.hex, place, battle.closed):
        return Bar("Scenario 3", "Nobody may fire over the neutral island.")
    if battle.options.line_of_sight:
        others = [(other.hex, other.altitude) for other in battle.units.values() if other.kind == SHIP]
        if is_blocked(ship.hex, place, others, ship.altitude, altitude):
            return Bar("Line of Sight", "Another ship is in the way.")
    angle = relative_bearing(ship, unit) if unit else bearing(ship.hex, ship.facing, place)
    return _target((name, unit, place, ship.hex.distance(place), altitude - ship.altitude, angle))


def gun_bar(battle: Battle, ship: Ship, gun: Gun, target: Target, load: str, reach: Reach) -> Bar | None:
    weapon, unit = gun.weapon, target.unit
    if bar := reach.bar(weapon, target.distance, target.rise, load, ship.kind == BATTERY):
        return bar
    if not (bears(gun.arcs, target.angle, battle.options.restricted_arcs) or (weapon == HALE and not target.distance)):
        return _NO_ARC
    if gun.angle and (gun.angle == "up") != (target.rise > 0):
        return _ANGLE
    if weapon == GRAPNEL:
        return None if unit and unit.kind == SHIP and not target.rise and unit.name not in ship.lashed else _GRAPNEL
    if unit is None:
        return _NO_MEN if load == "grape" or is_small_arm(weapon) else None
    if unit.struck:
        return _STRUCK
    return _MEN_ONLY if unit.is_party and load != "grape" and not is_small_arm(weapon) else None


def loads(battle: Battle, weapon: str) -> tuple[str, ...]:
    if weapon == GARDNER:
        return "", "burst"
    return ("", "grape") if not battle.basic and weapon != LOB and is_cannon(weapon) else ("",)


def is_silent(ship: Ship) -> bool:
    """Whether she cannot fire at all."""
    return bool(ship.stunned or ship.struck or (ship.fire and ship.kind == BATTERY))


def is_ready(battle: Battle, ship: Ship, label: str) -> bool:
    gun = ship.guns[label]
    if gun.state or gun.ready > battle.turn or (gun.weapon == SMUTTS and "torpedoes" not in ship.stores):
        return False
    hands = ship.hands(label)
    return dice_thrown(gun.weapon, hands) > 0 if gun.weapon in HAND_ARMS else hands > 0


def possible_shots(battle: Battle, side: str) -> list[Shot]:
    shots: list[Shot] = []
    team, armed, enemies = battle.teams[side], [], []
    for unit in battle.units.values():
        if unit.team != team:
            enemies.append(unit)
        elif unit.side == side and unit.guns and not is_silent(unit):
            armed.append(unit)
    city = city_targets(battle, side).items() if battle.ruin else ()
    for ship in armed:
        sights, here, longest = [], ship.hex, ship.reach
        west, east = here.q - longest, here.q + longest  # most are far off, which this shows quickly
        for unit in enemies:
            if west <= unit.hex[0] <= east and here.distance(unit.hex) <= longest:
                sights.append(sight(battle, ship, unit.name, unit, unit.hex))
        for name, place in city:
            if west <= place[0] <= east and here.distance(place) <= longest:
                sights.append(sight(battle, ship, name, None, place))
        if sights or "torpedoes" in ship.stores:
            shots += _shots_of(battle, ship, [target for target in sights if isinstance(target, Target)])
    return shots


def _shots_of(battle: Battle, ship: Ship, seen: list[Target]) -> Iterator[Shot]:
    reach = Reach()
    for label, gun in ship.guns.items():
        weapon = gun.weapon
        if not (seen or weapon == SMUTTS) or not is_ready(battle, ship, label):
            continue
        if weapon == SMUTTS:
            yield _shot(ship.name, label)
            continue
        for load in loads(battle, weapon):
            for target in seen:
                if not gun_bar(battle, ship, gun, target, load, reach):
                    yield _shot(ship.name, label, target.name, load)


def might_fire(battle: Battle, side: str) -> bool:
    """Whether the enemy must reckon with a portable gun, for all he knows of where it stands [Maxim Guns].

    The side is then asked to fire even if it has no shot, since passing over it would give the secret away.
    """
    for ship in battle.units.values():
        if ship.side != side or ship.design.weapons.isdisjoint(PORTABLE) or is_silent(ship):
            continue
        for label, gun in ship.guns.items():
            if gun.weapon in PORTABLE and not gun.state and gun.fired < battle.turn and ship.hands(label):
                longest = figure(gun.weapon, "Long")
                for unit in battle.enemies(ship.team):
                    if unit.altitude <= ship.altitude and ship.hex.distance(unit.hex) <= longest:
                        return True
    return False


def look_for(battle: Battle, ship: Ship, name: str) -> Target | Bar:
    """An enemy or a city hex by its name, as she sees it."""
    if (unit := battle.units.get(name)) and unit.team != ship.team:
        return sight(battle, ship, name, unit, unit.hex)
    if place := city_targets(battle, ship.side).get(name):
        return sight(battle, ship, name, None, place)
    return Bar(RULE, "{!r} is not an enemy on the map.", name)


def may_harpoon(battle: Battle, ship: Ship, other: Ship) -> bool:
    """Whether she could fire a power grapnel at `other` in this phase."""
    loaded = [gun for label, gun in ship.guns.items() if gun.weapon == GRAPNEL and is_ready(battle, ship, label)]
    if not loaded or isinstance(target := look_for(battle, ship, other.name), Bar):
        return False
    return any(not gun_bar(battle, ship, gun, target, "", Reach()) for gun in loaded)


def find_target(battle: Battle, ship: Ship, name: str) -> Target:
    """The target of a shot that is allowed."""
    target = look_for(battle, ship, name)
    assert isinstance(target, Target)
    return target


@lru_cache(maxsize=4096)
def _aim(weapon: str, distance: int, rise: int, load: str, firer: tuple[int, bool, bool], figures: Figures) -> Aim:
    skill, burning, ashore = firer
    return aim(weapon, distance, rise, skill=skill, burning=burning, load=load, ashore=ashore)


def aim_of(ship: Ship, weapon: str, target: Target, load: str) -> Aim:
    firer = ship.skill, ship.fire > 0, ship.kind == BATTERY
    return _aim(weapon, target.distance, target.rise, load, firer, IN_FORCE.get())


def why_no_shot(battle: Battle, ship: Ship, label: str, name: str, load: str) -> Bar:
    """Which of the tests in `possible_shots` a shot has failed."""
    if label not in ship.guns:
        return Bar(RULE, "{} has no weapon {!r}. She has: {}.", ship.name, label, Listed(ship.guns))
    gun = ship.guns[label]
    if gun.ready > battle.turn and not gun.state:
        return Bar(RULE, "The {} will not be ready until turn {}.", label, gun.ready)
    if is_silent(ship) or not is_ready(battle, ship, label):
        return Bar(RULE, "The {} is {}.", label, gun.state or "unmanned or out of action")
    if load not in loads(battle, gun.weapon) or gun.weapon == SMUTTS:
        return Bar(RULE, "The {} cannot be fired in that way.", label)
    target = look_for(battle, ship, name)
    return target if isinstance(target, Bar) else gun_bar(battle, ship, gun, target, load, Reach()) or _NO_ARC
