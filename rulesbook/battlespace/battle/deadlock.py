"""A battle in which nothing more can happen [Deadlock]."""

from rulesbook.battlespace.battle import gunnery
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.craft import DRIVE, Craft
from rulesbook.battlespace.craft.design import ESCAPE_CRAFT, TROOPS

RULE = "Deadlock"


def _powerings(craft: Craft) -> list[Craft]:
    """The craft as it is, and with power moved to each system that has none [Fusion Plant]."""
    users = craft.power_users
    return [craft, *(craft.but(shed_first=tuple(x for x in users if x != fed)) for fed in craft.unpowered)]


def has_thrust(unit: Unit) -> bool:
    """Whether it can maneuver, or will again."""
    if unit.abandoned or (unit.place == "landed" and unit.craft.is_destroyed("landing gear")):
        return False
    if unit.craft.max_thrust:
        return True
    return DRIVE in unit.craft.unpowered and any(craft.max_thrust for craft in _powerings(unit.craft))


def _can_move(battle: Battle, unit: Unit) -> bool:
    """By thrust, by drifting or falling, by jumping, or by marching out of a ship."""
    kind = unit.craft.design.kind
    if has_thrust(unit) or (unit.place == "flying" and (unit.velocity or battle.gravity)):
        return True
    can_store = battle.options.stored_thrust and kind == "jumpship" and unit.craft.station_keeping
    can_march = battle.gravity and kind in TROOPS and unit.place == "aboard"
    return bool(unit.task or can_march or (not unit.abandoned and (unit.jump_ready or can_store)))


def _can_attack(battle: Battle, unit: Unit) -> bool:
    """From where it lies, though it may have to roll over, move power, close ranks or undock."""
    if (unit.boarders or unit.alamos) and any(x.hex == unit.hex and x.side != unit.side for x in battle.units.values()):
        return True
    free = unit.but(loose=False, place="flying" if unit.place == "docked" else unit.place)
    can_roll = unit.craft.design.sheet and unit.craft.design.kind != "station" and unit.place == "flying"
    rolls = (False, True) if can_roll and not unit.craft.thrust_failure else (unit.rolled,)
    stances = (free.but(craft=craft, rolled=rolled) for craft in _powerings(unit.craft) for rolled in rolls)
    return any(gunnery.can_fire(stance) and gunnery.solutions(battle, stance) for stance in stances)


def is_deadlocked(battle: Battle) -> bool:
    units = []
    for unit in battle.units.values():
        if unit.craft.design.kind not in ESCAPE_CRAFT:
            if _can_move(battle, unit):
                return False
            units.append(unit)
    return not battle.boardings and not any(_can_attack(battle, unit) for unit in units)
