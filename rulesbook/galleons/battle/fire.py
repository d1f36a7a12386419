"""Firing, at the end of each movement phase. Damage waits until every side has fired [Fire Combat]."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.hexes import Hex
from rulesbook.galleons.battle import torpedoes
from rulesbook.galleons.battle.aspects import aspects_at, bearing, bears, come_alongside, relative_bearing
from rulesbook.galleons.battle.bombing import bombard, city_targets
from rulesbook.galleons.battle.contact import lash
from rulesbook.galleons.battle.damage import strike
from rulesbook.galleons.battle.gunnery import Aim, Reach, aim, dice_thrown
from rulesbook.galleons.battle.helm import Bar
from rulesbook.galleons.battle.phase import Listed, Order, Phase
from rulesbook.galleons.battle.ships import BATTERY, SHIP, Gun, Ship
from rulesbook.galleons.battle.sight import hexes_between, is_blocked
from rulesbook.galleons.battle.state import Battle, Hit, Shot
from rulesbook.galleons.weapons import (
    GARDNER,
    GRAPNEL,
    HALE,
    HAND_ARMS,
    LOB,
    SMUTTS,
    figure,
    is_cannon,
    is_small_arm,
    next_shot,
)

RULE = "Fire Combat"
_RULES = {LOB: "Martian Lob Guns", GRAPNEL: "Power Grapnel"}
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


def sight(battle: Battle, ship: Ship, name: str, unit: Ship | None, place: Hex) -> Target | Bar:
    """The target as she sees it, or why none of her weapons may fire at it."""
    altitude = unit.altitude if unit else battle.chart.heights[place]
    if unit and unit.boarders and unit.boarders.team == ship.team:
        return Bar("Boarding Actions", "Your own boarders are on her deck.")
    if battle.mission == "incident" and not battle.closed.isdisjoint(hexes_between(ship.hex, place)):
        return Bar("Scenario 3", "Nobody may fire over the neutral island.")
    if battle.options.line_of_sight:
        others = [(other.hex, other.altitude) for other in battle.units.values() if other.kind == SHIP]
        if is_blocked(ship.hex, place, others, ship.altitude, altitude):
            return Bar("Line of Sight", "Another ship is in the way.")
    angle = relative_bearing(ship, unit) if unit else bearing(ship.hex, ship.facing, place)
    return Target(name, unit, place, ship.hex.distance(place), altitude - ship.altitude, angle)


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


def possible_shots(battle: Battle, side: str) -> Iterator[Shot]:
    places = [(unit.name, unit, unit.hex) for unit in battle.units.values() if unit.team != battle.teams[side]]
    city, reach = [(name, None, place) for name, place in city_targets(battle, side).items()], Reach()
    for ship in battle.fleet(side):
        if not ship.guns or is_silent(ship):
            continue
        seen = [sight(battle, ship, *it) for it in (*places, *city) if ship.hex.distance(it[2]) <= ship.reach]
        if not seen and "torpedoes" not in ship.stores:
            continue
        for label, gun in ship.guns.items():
            if not is_ready(battle, ship, label):
                continue
            if gun.weapon == SMUTTS:
                yield ship.name, label, "", ""
                continue
            for load in loads(battle, gun.weapon):
                for target in seen:
                    if isinstance(target, Target) and not gun_bar(battle, ship, gun, target, load, reach):
                        yield ship.name, label, target.name, load


def find_target(battle: Battle, ship: Ship, name: str) -> Target:
    unit, place = battle.units.get(name), city_targets(battle, ship.side).get(name)
    if unit and unit.team != ship.team:
        place = unit.hex
    if place is None:
        raise IllegalAction(RULE, f"{name!r} is not an enemy on the map.")
    if isinstance(target := sight(battle, ship, name, unit, place), Bar):
        raise IllegalAction(*target)
    return target


def aim_of(ship: Ship, weapon: str, target: Target, load: str) -> Aim:
    ashore = ship.kind == BATTERY
    return aim(weapon, target.distance, target.rise, skill=ship.skill, burning=ship.fire > 0, load=load, ashore=ashore)


def _score(battle: Battle, ship: Ship, weapon: str, load: str, victim: Ship, count: int) -> None:
    upward, aspects = victim.altitude > ship.altitude and weapon != LOB, aspects_at(relative_bearing(victim, ship))
    if is_small_arm(weapon):
        steadiness = ship.marksmen - (weapon == "Bows") - (ship.skill < 0)
        battle.hits += (Hit(victim.name, weapon, 0, count, "bullets", aim=steadiness),) * (count > 0)
        return
    kind = {LOB: "lob", GRAPNEL: "grapnel", HALE: "rocket"}.get(weapon) or load or "shot"
    hit = Hit(victim.name, weapon, figure(weapon, "Pen"), figure(weapon, "DV"), kind, aspects, upward, ship.name)
    battle.hits += (hit,) * count


def _roll(battle: Battle, ship: Ship, label: str, target: Target, load: str, dice: Dice, log: Log) -> int:
    """Roll to hit, with a second roll for each miss if another ship shares the hex. Returns the hits."""
    weapon = ship.guns[label].weapon
    sights, why = aim_of(ship, weapon, target, load), f"{label} to hit"
    faces = [dice.roll(why) for _ in range(dice_thrown(weapon, ship.hands(label), load))]
    lowest = sights.lowest
    hits = sum([face >= lowest for face in faces])
    rule = "Small Arms Fire" if is_small_arm(weapon) else "Shrapnel and Grapeshot" if load else _RULES.get(weapon, RULE)
    text = "{} fires {} at {}: {}; rolls {}; hits: {}."
    log.add(rule, text, ship.name, label, target.name, sights, Listed(faces), hits, kind="shot")
    if load == "burst" and 1 in faces:
        ship.set_gun(label, ship.guns[label]._replace(state="jammed"))
        log.add("Gardner Guns", "The Gardner of {} jams.", ship.name)
    if target.unit and weapon != GRAPNEL and (near := [u for u in battle.beside(target.unit) if u is not ship]):
        for _ in range(len(faces) - hits):
            if (die := dice.roll("a stray shot")) >= lowest:
                victim = dice.pick(near, "the ship that the stray shot finds")
                log.add(RULE, "A miss is rolled again, {}, and finds {}.", die, victim.name)
                _score(battle, ship, weapon, load, victim, 1)
    return hits


def _shoot(battle: Battle, ship: Ship, label: str, name: str, load: str, dice: Dice, log: Log) -> None:
    gun = ship.guns[label]
    weapon = gun.weapon
    short = 0 if weapon in HAND_ARMS else figure(weapon, "Crew") - ship.hands(label)
    ready = battle.turn + 1 if weapon in HAND_ARMS else next_shot(weapon, battle.turn, short)
    ship.set_gun(label, gun._replace(ready=ready, shown=gun.arcs, state="spent" * (weapon == HALE)))
    battle.shots = tuple([shot for shot in battle.shots if shot[1] != label or shot[0] != ship.name])
    if weapon == SMUTTS:
        torpedoes.launch(battle, ship, log)
        return
    target = find_target(battle, ship, name)
    if weapon == HALE:
        hits = dice.roll("how many rockets hit")
        log.add("Hale Rocket Batteries", "{} fires {} at {}: {} hit.", ship.name, label, name, hits, kind="shot")
    else:
        hits = _roll(battle, ship, label, target, load, dice, log)
    if target.unit:
        _score(battle, ship, weapon, load, target.unit, hits)
    else:
        bombard(battle, name, hits * figure(weapon, "DV"), log)


def _refusal(battle: Battle, ship: Ship, label: str, name: str, load: str) -> Bar:
    if label not in ship.guns:
        return Bar(RULE, f"{ship.name} has no weapon {label!r}. She has: {', '.join(ship.guns)}.")
    gun = ship.guns[label]
    if is_silent(ship) or not is_ready(battle, ship, label):
        return Bar(RULE, f"The {label} is {gun.state or 'unloaded, unmanned or out of action'}.")
    if load not in loads(battle, gun.weapon) or gun.weapon == SMUTTS:
        return Bar(RULE, f"The {label} cannot be fired in that way.")
    return gun_bar(battle, ship, gun, find_target(battle, ship, name), load, Reach()) or _NO_ARC


@dataclass(frozen=True, slots=True)
class Fire(Order):
    """One weapon. `load` may be "grape" (or shrapnel), or "burst" for a Gardner. A torpedo has no `target`."""

    ship: str
    gun: str
    target: str = ""
    load: str = ""

    phases = ("fire",)
    touches_others = False

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship = battle.own(self.ship, RULE)
        if (self.ship, self.gun, self.target, self.load) not in battle.shots:
            raise IllegalAction(*_refusal(battle, ship, str(self.gun), str(self.target), self.load))
        _shoot(battle, ship, self.gun, self.target, self.load, dice, log)

    def __str__(self) -> str:
        load = {"grape": ", with grape or shrapnel", "burst": ", a fast burst"}.get(self.load, "")
        return f"{self.ship}: {self.gun} at {self.target}{load}" if self.target else f"{self.ship}: launch a torpedo"


def volley(battle: Battle, ship: str, target: str) -> dict[str, str]:
    """The weapons that a broadside fires, each with its plainest load."""
    found: dict[str, str] = {}
    for firer, label, name, load in battle.shots:
        if firer == ship and name == target and name and not label.startswith(GRAPNEL):
            found.setdefault(label, load)
    return found


@dataclass(frozen=True, slots=True)
class Broadside(Order):
    """Everything that bears, except a power grapnel."""

    ship: str
    target: str

    phases = ("fire",)
    touches_others = False
    heading = "Fire all that bear"

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship = battle.own(self.ship, RULE)
        if not (guns := volley(battle, self.ship, self.target)):
            find_target(battle, ship, str(self.target))
            raise IllegalAction(RULE, f"{self.ship} has no loaded weapon that bears on {self.target} and reaches.")
        for label, load in guns.items():
            _shoot(battle, ship, label, self.target, load, dice, log)

    def __str__(self) -> str:
        return f"{self.ship}: fire all that bear at {self.target}"


@dataclass(frozen=True, slots=True)
class CeaseFire(Order):
    phases = ("fire",)
    touches_others = False
    is_last_resort = True

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.shots = ()

    def __str__(self) -> str:
        return "Hold fire"


def _haul(battle: Battle, hit: Hit, dice: Dice, log: Log) -> None:
    """A grapnel has struck: the smaller ship is winched to the larger [Power Grapnel]."""
    pair = [battle.units[name] for name in (hit.source, hit.target) if name in battle.units]
    if len(pair) < 2 or pair[0].altitude != pair[1].altitude:
        return
    if pair[0].hex != pair[1].hex:
        least = min(ship.size for ship in pair)
        hauled = dice.pick([ship for ship in pair if ship.size == least], "which ship is hauled in")
        anchor = pair[hauled is pair[0]]
        battle.unlash(hauled)
        hauled.hex, hauled.berths = anchor.hex, {}
        come_alongside(hauled, anchor)
        log.add("Power Grapnel", "{} is hauled into the hex of {}.", hauled.name, anchor.name)
    lash(pair[0], pair[1], log)


def _clear_jams(ship: Ship, dice: Dice, log: Log) -> None:
    for label, gun in ship.guns.items():
        if gun.state == "jammed" and ship.hands(label):
            die = dice.roll("clearing the Gardner")
            ship.set_gun(label, gun._replace(state="" if die >= 4 else "jammed"))
            log.add("Gardner Guns", "{} clears her Gardner on 4 or more, and rolls {}.", ship.name, die)


def _fire(shot: Shot) -> Fire:
    return Fire(*shot)


def _broadside(pair: tuple[str, str]) -> Broadside:
    return Broadside(*pair)


_CEASE = (CeaseFire(),)


class Firing(Phase):
    name = "fire"
    title = "fire"

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in battle.units.values():
            if ship.design.yard == "British":
                _clear_jams(ship, dice, log)
        first = battle.sides.index(battle.order[0])
        battle.waiting = battle.sides[first:] + battle.sides[:first]
        battle.shots = tuple(possible_shots(battle, battle.waiting[0]))

    def asks(self, battle: Battle) -> bool:
        return bool(battle.shots)

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
        if battle.waiting:
            battle.shots = tuple(possible_shots(battle, battle.waiting[0]))

    def prompt(self, battle: Battle) -> str:
        later = " A weapon held now can fire later this turn." * (len(battle.order) > 1)
        return f"Fire, or hold your fire. Hits do their damage once every side has fired.{later}"

    def actions(self, battle: Battle) -> Sequence[Action]:
        pairs = list({(s[0], s[2]): None for s in battle.shots if s[2] and not s[1].startswith(GRAPNEL)})
        return Actions(
            _CEASE,
            Menu(Broadside.heading, _broadside, {"pair": pairs}),
            Menu("Fire one weapon", _fire, {"shot": battle.shots}),
        )

    def end(self, battle: Battle, dice: Dice, log: Log) -> str:
        hits, battle.hits = battle.hits, ()
        for hit in sorted(hits, key=lambda hit: hit.kind == "grapnel"):
            if hit.kind == "grapnel":
                _haul(battle, hit, dice, log)
            else:
                strike(battle, hit, dice, log)
        torpedoes.wind_up(battle, None)
        return "melee"
