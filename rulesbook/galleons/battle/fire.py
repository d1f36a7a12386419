"""Firing, at the end of each movement phase. Damage waits until every side has fired [Fire Combat]."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.galleons.battle import torpedoes
from rulesbook.galleons.battle.aspects import aspects_at, come_alongside, relative_bearing
from rulesbook.galleons.battle.bombing import bombard
from rulesbook.galleons.battle.contact import lash
from rulesbook.galleons.battle.damage import strike
from rulesbook.galleons.battle.gunnery import dice_thrown
from rulesbook.galleons.battle.phase import Listed, Order, Phase
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle, Hit, Shot
from rulesbook.galleons.battle.targets import RULE, Target, aim_of, find_target, possible_shots, refusal
from rulesbook.galleons.weapons import (
    GRAPNEL,
    HALE,
    HAND_ARMS,
    LOB,
    SMUTTS,
    figure,
    is_small_arm,
    next_shot,
)

_RULES = {LOB: "Martian Lob Guns", GRAPNEL: "Power Grapnel"}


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
    text, line = "{} fires {} at {}: {}; rolls {}; hits: {}.", {"by": ship.name, "at": target.name}
    log.add(rule, text, ship.name, label, target.name, sights, Listed(faces), hits, kind="shot", shows=line)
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
        text, line = "{} fires {} at {}: {} hit.", {"by": ship.name, "at": name}
        log.add("Hale Rocket Batteries", text, ship.name, label, name, hits, kind="shot", shows=line)
    else:
        hits = _roll(battle, ship, label, target, load, dice, log)
    if target.unit:
        _score(battle, ship, weapon, load, target.unit, hits)
    else:
        bombard(battle, name, hits * figure(weapon, "DV"), log)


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
            raise IllegalAction(*refusal(battle, ship, str(self.gun), str(self.target), self.load))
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


def list_shots(battle: Battle) -> None:
    """Note what the side to act can fire. Striking off each shot as it is taken is quicker than asking again."""
    if battle.phase == "fire" and battle.waiting:
        battle.shots = tuple(possible_shots(battle, battle.waiting[0]))


class Firing(Phase):
    name = "fire"
    title = "fire"

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        for ship in battle.units.values():
            if ship.design.yard == "British":
                _clear_jams(ship, dice, log)
        first = battle.sides.index(battle.order[0])
        battle.waiting = battle.sides[first:] + battle.sides[:first]
        list_shots(battle)

    def asks(self, battle: Battle) -> bool:
        return bool(battle.shots)

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
        list_shots(battle)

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
