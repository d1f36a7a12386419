"""Damage in a battle: marked when it lands, and in effect from the End Phase [End Phase]."""

from rulesbook.battlespace.battle import holds
from rulesbook.battlespace.battle.state import Battle, Debris, Unit
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.damage import settle, strike
from rulesbook.battlespace.craft.design import TROOPS
from rulesbook.battlespace.craft.effects import effect_in_battle
from rulesbook.core import Dice, Log

_LEAVES_NO_DEBRIS = ("fighter", "escape pod", "lifeboat", *TROOPS)


def hurt(battle: Battle, name: str, points: int, facing: str, dice: Dice, log: Log, hour: int = 0) -> None:
    """Mark a hit on a unit's sheet. Give the `hour` that it comes from only for the fire of a weapons bay."""
    unit = battle.units[name]
    if points:
        sheet = strike(unit.sheet, points, facing, dice, log, hour, is_bay=bool(hour))
        battle.changing(unit).hit = sheet


def doom(battle: Battle, name: str, fate: str, rule: str, log: Log) -> None:
    """Destroy a unit whatever its armor. It stays on the map until the End Phase."""
    unit = battle.units[name]
    battle.put(unit.but(hit=unit.sheet.but(fate=fate)))
    log.add(rule, "{} {}.", name, fate, kind="wreck")


def wreck(battle: Battle, name: str, fate: str, rule: str, log: Log) -> None:
    """Destroy a unit now, with all that it carries."""
    log.add(rule, "{} {}.", name, fate, kind="wreck")
    battle.change_craft(name, lambda craft: craft.but(fate=fate))
    battle.remove(name, fate)


def apply_damage(battle: Battle, dice: Dice, log: Log) -> None:
    for unit in list(battle.units.values()):
        if unit.hit:
            settle_hits(battle, unit.name, dice, log)


def settle_hits(battle: Battle, name: str, dice: Dice, log: Log) -> None:
    if (unit := battle.units.get(name)) and unit.hit:  # unless it went down with its carrier
        take_effect(battle, unit, settle(unit.craft, unit.hit, dice, log), dice, log)


def take_effect(battle: Battle, unit: Unit, after: Craft, dice: Dice, log: Log) -> None:
    """Give a unit its settled record sheet, and pass the damage on to whatever it carries."""
    before, unit = unit.craft, battle.changing(unit)
    unit.craft, unit.hit = after, None
    unit.sail_out = unit.sail_out and after.sail_integrity > 0
    unit.alamos = unit.alamos and min(unit.alamos, after.fighters)
    if after.fate:
        _clear_away(battle, unit, after.fate)
        return
    _report(before, after, log)
    if after.marked != before.marked:
        _lose_cargo(battle, before, after, log)
        _lose_collars(battle, before, after, dice, log)


def _report(before: Craft, after: Craft, log: Log) -> None:
    if after.design.sheet is None and after.fighters < before.fighters:
        log.add("Damage to Fighters", "{} is down to {} of {} fighters.", after, after.fighters, after.design.strength)
    for system, marked, _ in after.hits if after.marked != before.marked else ():
        if marked > before.damage(system) and (told := effect_in_battle(after, system)):
            log.add(told.rule, "{}, {}: {}.", after, system, told.text)


def _clear_away(battle: Battle, unit: Unit, fate: str) -> None:
    for docked in battle.carried_by(unit.name, "docked"):
        battle.put(docked.but(place="flying", host=None, locked=False))
    battle.remove(unit.name, fate)
    if battle.options.debris and unit.craft.design.kind not in _LEAVES_NO_DEBRIS and unit.place != "landed":
        battle.debris += (Debris(unit.hex, unit.heading, unit.velocity),)


def _lose_cargo(battle: Battle, before: Craft, after: Craft, log: Log) -> None:
    for name, places in holds.survivors(battle, before, after).items():
        unit = battle.units[name]
        if not places:
            wreck(battle, name, "is lost with its bay", "Cargo Bay", log)
            continue
        left = unit.craft.down_to(len(places)) if unit.craft.fighters else unit.craft
        battle.put(unit.but(craft=left, berths=places, alamos=min(unit.alamos, left.fighters)))
        _report(unit.craft, left, log)


def _lose_collars(battle: Battle, before: Craft, after: Craft, dice: Dice, log: Log) -> None:
    """Empty collars go first. A ship on a wrecked one is thrown off or locked on [Docking Collar]."""
    if after.working_collars == before.working_collars or not after.design.is_large:
        return
    held = [unit for unit in battle.docked_ships(after.name) if not unit.locked]
    for unit in held[after.working_collars :]:
        if dice.roll(f"the collar that holds {unit.name}") <= 3:
            battle.put(unit.but(place="flying", host=None))
            log.add("Docking Collar", "The wrecked collar throws {} off.", unit.name)
        else:
            battle.put(unit.but(locked=True))
            log.add("Docking Collar", "The wrecked collar locks {} in place.", unit.name)
