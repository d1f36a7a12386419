"""What a hit does: its location, and each critical result [Damage]."""

from collections.abc import Callable
from typing import NamedTuple

from rulesbook.core import Dice, Log, load_table
from rulesbook.galleons.battle.allowances import half
from rulesbook.galleons.battle.casualties import at_the_rail, lose_men, suffer, sweep_deck
from rulesbook.galleons.battle.crew import DECKHANDS, MANOEUVRE, minus, plus
from rulesbook.galleons.battle.gunnery import after_armour, after_passing_through, save_number, unsaved, whole_hits
from rulesbook.galleons.battle.orders import blow
from rulesbook.galleons.battle.ships import BATTERY, Ship
from rulesbook.galleons.battle.state import Battle, Hit
from rulesbook.galleons.battle.trim import hole, lose_trim
from rulesbook.galleons.rolls import at_least
from rulesbook.galleons.weapons import GRAPNEL, HALE, LOB, SMUTTS, STORES, WEAPONS, cell, figure, is_cannon

LOCATIONS = load_table("galleons", "hit-location")
CRITICALS = load_table("galleons", "critical-hits")
INSIDE = 99  # the penetration of a blast that is already within the armour
SWEPT = ("Crew", "Gun")  # where grape and shrapnel do harm
_RACKS = ("liquid_fire", "bombs", "spikes")
_PROTECTED = ("Magazine", "Bridge", "Trim Damage", "Fire/Boiler")


class Effect(NamedTuple):
    """The first thing that one shot does: `amount` hull hits, casualties, guns or critical rolls."""

    what: str
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.what} {self.amount}" if self.what in ("hull", "crew") else self.what


NO_EFFECT = Effect("no effect")


def round_from(
    weapon: str, target: str, load: str = "", aspects: tuple[str, ...] = (), upward: bool = False, source: str = ""
) -> Hit:
    """One hit by a gun or launcher. Altitude means nothing to a lob gun."""
    kind = {LOB: "lob", GRAPNEL: "grapnel", HALE: "rocket"}.get(weapon) or load or "shot"
    pen, dv = figure(weapon, "Pen"), figure(weapon, "DV")
    return Hit(target, weapon, pen, dv, kind, aspects, upward and weapon != LOB, source)


def blast(target: Ship, weapon: str, dv: int = 0) -> Hit:
    """A mine, torpedo or drogue going off against a ship. It always upsets her trim."""
    return Hit(target.name, weapon, figure(weapon, "Pen"), dv or figure(weapon, "DV"), "blast")


def mine_of(ship: Ship) -> str:
    return f"{ship.design.yard} Tether Mine"


def _through(hit: Hit, armour: int, dice: Dice, log: Log) -> int:
    if armour <= hit.pen:
        return hit.dv
    left = after_armour(hit.dv, hit.pen, armour)
    dv = whole_hits(left, dice)
    told = "halves the damage to {:g}" if left else "stops all the damage"
    odd = "" if dv == left else ", and the die for the odd half makes it {}"
    log.add("Armor and Penetration", f"Armour {{}} against Pen {{}} {told}{odd}.", armour, hit.pen, float(left), dv)
    return dv


def _one_battery(ship: Ship, labels: list[str]) -> list[str]:
    """All her rockets count as one gun [Hale Rocket Batteries]."""
    rockets = [label for label in labels if ship.guns[label].weapon == HALE]
    return [label for label in labels if label not in rockets[1:]]


def exposed(ship: Ship, aspects: tuple[str, ...]) -> list[str]:
    facing = [label for label, gun in ship.mounted.items() if not aspects or any(a in gun.arcs for a in aspects)]
    racks = [rack for rack in _RACKS if rack in ship.stores]
    return _one_battery(ship, facing) + racks + ["spikes"] * (ship.stores.get("spikes", 0) - 1)


def _wreck_gun(battle: Battle, ship: Ship, label: str, killed: int, log: Log) -> int:
    """Destroy a gun and kill up to `killed` of its crew; the rest join the deckhands. Returns how many died."""
    men = ship.crew.get(label, 0)
    killed = min(men, killed)
    ship.set_gun(label, ship.guns[label]._replace(state="destroyed"))
    ship.crew = plus(minus(ship.crew, {label: men}), {DECKHANDS: men - killed} if men > killed else {})
    text = "{} loses her {}, and {} of its crew." if killed > 0 else "{} loses her {}."
    log.add("Damage", text, ship.name, label, killed, kind="gun", shows=blow(ship.name, ship.name, 1, label))
    if ship.kind == BATTERY:
        battle.remove(ship, "destroyed")
    return killed


def _gun_hit(battle: Battle, ship: Ship, hit: Hit, dice: Dice, log: Log) -> None:
    label = dice.pick(exposed(ship, hit.aspects), "which gun is hit")
    if not (dv := _through(hit, 0 if label in _RACKS else ship.guns[label].armour, dice, log)):
        return
    men = 0 if hit.upward else dv - 1
    if label in _RACKS:
        ship.use(label)
        log.add("Damage", "{} loses a {}.", ship.name, STORES[label])
    else:
        men -= _wreck_gun(battle, ship, label, men, log)
    if ship.fate:
        return
    suffer(battle, ship, men, dice, log)
    if hit.upward and hit.dv > 1:  # the further points are crew hits, which from below strike the hull
        hole(battle, ship, _through(hit._replace(dv=hit.dv - 1), ship.design.armour, dice, log), dice, log)


def _explode(battle: Battle, ship: Ship, weapon: str, count: int, dice: Dice, log: Log) -> None:
    log.add("Magazine", "Aboard {}, {} × {} go off.", ship.name, count, weapon)
    for _ in range(count):
        strike(battle, Hit(ship.name, weapon, INSIDE, figure(weapon, "DV"), "inside"), dice, log)


def magazines(ship: Ship) -> list[str]:
    """The guns and stores that can blow up. Guns of DV 1 do so only in a ship that has a larger one [Magazine]."""
    has_large = any(is_cannon(gun.weapon) and figure(gun.weapon, "DV") > 1 for gun in ship.mounted.values())
    found = [
        label
        for label, gun in ship.mounted.items()
        if (has_large and is_cannon(gun.weapon))
        or gun.weapon == HALE
        or (gun.weapon == SMUTTS and "torpedoes" in ship.stores)
    ]
    stowed = {"mines": not ship.mines_up, "drogues": not ship.drogues_down, "liquid_fire": True}
    return _one_battery(ship, found) + [store for store, is_in in stowed.items() if is_in and store in ship.stores]


def magazine(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> None:
    if ship.kind == BATTERY:
        log.add("Ground Batteries", "The magazine of {} explodes, and destroys it.", ship.name)
        return battle.remove(ship, "destroyed")
    if not (found := magazines(ship)):
        return ignite(battle, ship, dv, dice, log)
    label = dice.pick(found, "which magazine explodes")
    if label == "liquid_fire":
        ship.use(label)
        log.add("Martian Liquid Fire", "A rack of liquid fire bursts aboard {}.", ship.name)
        return ignite(battle, ship, dice.roll("the level of the fire"), dice, log)
    if label in STORES:
        count = ship.stores[label]
        ship.use(label, count)
        return _explode(battle, ship, mine_of(ship) if label == "mines" else STORES[label], count, dice, log)
    weapon = ship.guns[label].weapon
    log.add("Magazine", "The magazine of her {} explodes.", label, rests_on=(cell(weapon, "DV"),))
    _wreck_gun(battle, ship, label, ship.guns[label].crew, log)
    if weapon in (HALE, SMUTTS):
        count = dice.roll("how many rockets go off") if weapon == HALE else ship.stores["torpedoes"]
        if weapon == SMUTTS:
            ship.use("torpedoes", count)
        return _explode(battle, ship, weapon, count, dice, log)
    hole(battle, ship, figure(weapon, "DV"), dice, log)
    return critical(battle, ship, Hit(ship.name, weapon, INSIDE, figure(weapon, "DV")), dice, log)


def ignite(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> None:
    ship.fire = max(ship.fire, dv) if battle.options.fires_do_not_add else ship.fire + dv
    log.add("Fire", "{} is on fire, at level {}.", ship.name, ship.fire)


def _bridge(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> None:
    ship.bridge_hit = True
    log.add("Bridge", "{} must hold her course and altitude next turn.", ship.name)
    lose_men(battle, ship, half(dv), "bridge", log)


def _boiler(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> None:
    if ship.blown or (holds := at_least(dv).roll(dice, "the boiler")).passed:
        ship.boiler += dv
        log.add("Fire/Boiler", "{} loses {} speed while her steam lines are patched.", ship.name, dv)
        return
    ship.blown, ship.crew = True, minus(ship.crew, {MANOEUVRE: ship.design.power})
    text = "{} is less than {}: the boiler of {} bursts, killing her engineers."
    log.add("Fire/Boiler", text, holds.roll, dv, ship.name)
    for _ in range(ship.design.power):
        critical(battle, ship, Hit(ship.name, "boiler", INSIDE, 1), dice, log)


def _screw(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> None:
    ship.screws, ship.jury_rig = ship.screws + 1, False
    log.add("Screw/Mast", "{} is slowed by 1 for good.", ship.name)


def _rudder(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> None:
    ship.rudder += dv
    log.add("Rudder Jammed", "{} cannot turn until she rolls above {}, or a 6.", ship.name, ship.rudder)


def _lifters(battle: Battle, ship: Ship, dv: int, dice: Dice, log: Log) -> None:
    ship.lifters += dv
    log.add("Lifters Jammed", "{} cannot climb or dive until she rolls above {}, or a 6.", ship.name, ship.lifters)


EFFECTS: dict[str, Callable[[Battle, Ship, int, Dice, Log], object]] = {
    "Magazine": magazine,
    "Bridge": _bridge,
    "Fire/Boiler": _boiler,
    "Trim Damage": lose_trim,
    "Rudder Jammed": _rudder,
    "Fire": ignite,
    "Lifters Jammed": _lifters,
    "Screw/Mast": _screw,
}


def critical(battle: Battle, ship: Ship, hit: Hit, dice: Dice, log: Log) -> None:
    if ship.fate:
        return
    total = dice.roll("the critical hit", 2)
    found = CRITICALS.cell(total)
    shows = blow(ship.name, ship.name, 1, found.value)
    log.add("Damage", "Critical hit on {}, {}: {}.", ship.name, total, found, kind="critical", shows=shows)
    result = "Fire" if found.value == "Fire/Boiler" and ship.design.drive != "steam" else found.value
    if ship.kind == BATTERY and result not in ("Fire", "Magazine"):
        log.add("Ground Batteries", "That does nothing to a battery.")
    elif dv := _through(hit, ship.design.armour if result in _PROTECTED else 0, dice, log):
        EFFECTS[result](battle, ship, dv, dice, log)


def part_struck(die: int, upward: bool) -> str:
    """A shot from below cannot find the crew, and holes the hull instead."""
    part = LOCATIONS.cell(die).value
    return "Hull" if part == "Crew" and upward else part


def _locate(ship: Ship, hit: Hit, dice: Dice, log: Log) -> str:
    for attempt in range(2):
        # Rolling again until the result is not a gun comes to one roll among the other faces.
        faces = [face for face in range(1, 7) if not attempt or LOCATIONS.cell(face).value != "Gun"]
        die = dice.pick(faces, "the hit location again, leaving out the gun" if attempt else "the hit location")
        found = LOCATIONS.cell(die)
        if found.value != "Gun" or hit.kind == "grape" or exposed(ship, hit.aspects):
            break
    part, known = part_struck(die, hit.upward), (WEAPONS.cell(hit.weapon, "DV"),)
    text = "{} (DV {}) strikes {}. Location {}: {}" + ("." if part == found.value else ", which from below is Hull.")
    shows = {"at": ship.name, "weapon": hit.weapon, "part": part}
    log.add("Damage", text, hit.weapon, hit.dv, ship.name, die, found, rests_on=known, kind="location", shows=shows)
    return part


def effect_of(hit: Hit, part: str, armour: int, dice: Dice, log: Log, is_battery: bool = False) -> Effect:
    """What a hit on `part` comes to. A battery's armour covers its men, and it has no hull to harm."""
    cover = armour if is_battery else 0
    if hit.kind == "grape":
        effect = Effect("crew", _through(hit, cover, dice, log) if part in SWEPT else 0)
    elif part == "Crew":
        effect = Effect("crew", half(_through(hit, cover, dice, log)))
    elif part == "Hull":
        effect = Effect("hull", 0 if is_battery else _through(hit, armour, dice, log))
    else:
        effect = Effect(part.lower(), 1)
    return effect if effect.amount else NO_EFFECT


def _bullets(battle: Battle, ship: Ship, hit: Hit, dice: Dice, log: Log) -> None:
    for left in range(hit.dv, 0, -1):
        # Boarders at the rail have no armour, so their hits are saved one at a time.
        count, armour = (1, 0) if at_the_rail(battle, ship) else (left, ship.design.armour)
        save = save_number(armour, hit.aim)
        lost = unsaved(count, save.value, dice)
        text = "{} saves on {} or less ({}). Hits: {}; casualties: {}."
        parts = ship.name, min(5, save.value), save, count, lost
        log.add("Small Arms Fire", text, *parts, kind="saves", shows=blow(ship.name, ship.name, lost))
        sweep_deck(battle, ship, lost, dice, log)
        if count == left:
            return


def strike(battle: Battle, hit: Hit, dice: Dice, log: Log) -> None:
    """Work out one hit, from its location to its last consequence."""
    if (ship := battle.units.get(hit.target)) is None:
        return None
    if hit.kind == "bullets" or ship.is_party:
        return _bullets(battle, ship, hit, dice, log)
    armour = ship.design.armour
    if battle.options.nonexploding_rounds and hit.kind in ("shot", "lob") and ship.kind != BATTERY:
        if (dv := after_passing_through(hit.dv, hit.pen, armour, dice)) < hit.dv:
            log.add("Nonexploding Rounds", "The round goes clean through {}.", ship.name)
        hit = hit._replace(dv=dv)
    what, amount = effect_of(hit, _locate(ship, hit, dice, log), armour, dice, log, ship.kind == BATTERY)
    if what == "crew":
        (sweep_deck if hit.kind == "grape" else suffer)(battle, ship, amount, dice, log)
    elif what == "hull":
        hole(battle, ship, amount, dice, log)
    elif what == "gun":
        _gun_hit(battle, ship, hit, dice, log)
    elif what == "critical":
        critical(battle, ship, hit, dice, log)
    if hit.kind in ("lob", "blast"):
        lose_trim(battle, ship, hit.dv, dice, log)
    return None
