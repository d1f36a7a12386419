"""Flying near a planet. A hex's column is its altitude [Atmospheric Operations]."""

from math import floor
from typing import cast

from rulesbook.battlespace.battle.control import CONTROL, control_number, logged_roll, reentry_number
from rulesbook.battlespace.battle.hits import doom, hurt, wreck
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.design import TROOPS, Design
from rulesbook.core import Dice, Hex, Log, Total, load_table
from rulesbook.core.reckoning import noted, term

AIR = load_table("battlespace", "atmosphere")

GROUND, INTERFACE, LOW_ORBIT = 0, 5, 6
ROWS = ("Ground", "Row 1", "Row 2", "Row 3", "Row 4", "Interface")
UPWARD, DOWNWARD = (1, 2), (4, 5)
CEILINGS = {"interceptor": 2, "propeller": 1}
HEX_KM = 18
SPHEROID_VELOCITY = 2
HOVER_THRUST = 2
DAMAGE_PER_POINT = 5


def kph(velocity: float) -> float:
    """A hex is 18 km and a turn is a minute [Mapsheets]."""
    speed = term(HEX_KM, "km a hex") * term(velocity, "a turn") * term(60, "turns an hour")
    return cast("float", noted("Kilometers an hour", speed))


def velocity_gained(gravities: float, turns: float = 1) -> float:
    """Hexes a turn gained by accelerating, with 1 G taken as 10 m/s² [Thrust Points]."""
    gained = term(gravities, "G") * term(10, "m/s² a G") * term(60 * turns, "seconds")
    speed = term(noted("Meters a second gained", gained), "m/s")
    return float(noted("Hexes a turn", speed * term(60, "seconds a turn") / term(HEX_KM * 1000, "m a hex")))


def is_in_air(battle: Battle, place: Hex) -> bool:
    return battle.has_air and place.q < INTERFACE


def is_in_space(battle: Battle, place: Hex) -> bool:
    """Beside an airless world, every row is space."""
    return place.q > INTERFACE or battle.airless


def safe_velocity(altitude: int, design: Design | None = None) -> int:
    """The most that a row allows, from Ground (0) to Interface (5) [Atmosphere]."""
    limit = AIR.number(ROWS[altitude], "velocity")
    is_spheroid = design is not None and design.kind == "spheroid" and altitude < INTERFACE
    return min(limit, SPHEROID_VELOCITY) if is_spheroid else limit


def friction(design: Design, velocity: int, altitude: int) -> int:
    """The damage for flying at that velocity in that row [Atmosphere]."""
    return DAMAGE_PER_POINT * max(0, velocity - safe_velocity(altitude, design)) if altitude <= INTERFACE else 0


def control_number_here(battle: Battle, unit: Unit, overthrust: bool, critical_damage: int = 0) -> Total:
    """A unit's Control Roll, with the air's modifiers if it is in the air [Control Rolls]."""
    return control_number(unit.craft, overthrust, critical_damage if is_in_air(battle, unit.hex) else None)


def escape_thrust(gravity: float) -> int:
    """The thrust needed to climb from the interface into space [Space/Atmosphere Interface]."""
    return 4 + (floor((gravity - 1) * 2 + 1e-9) if gravity > 1 else -floor((1 - gravity) * 4 + 1e-9))


def may_enter(battle: Battle, name: str, ahead: Hex, dice: Dice, log: Log) -> bool:
    """Take a unit across whatever lies between its hex and the next. False if it is stopped or destroyed."""
    unit = battle.units[name]
    design, row, next_row = unit.craft.design, unit.hex.q, ahead.q
    if row > INTERFACE and next_row > INTERFACE:
        return True
    if next_row < GROUND or (next_row == GROUND and unit.out_of_control):
        wreck(battle, name, "crashes", "Atmosphere", log)
        return False
    if battle.airless:
        return True
    if next_row > CEILINGS.get(design.conventional, next_row):
        log.add("Atmosphere", "{} is at its ceiling.", name)
        return False
    crossing, thrust = (row, next_row), 0 if unit.is_adrift else unit.craft.max_thrust
    if crossing == (INTERFACE, LOW_ORBIT) and thrust < escape_thrust(battle.gravity):
        log.add("Space/Atmosphere Interface", "{} needs {} thrust to reach space.", name, escape_thrust(battle.gravity))
        return False
    is_forced_down = unit.out_of_control and crossing == (INTERFACE, INTERFACE - 1)
    return (crossing != (LOW_ORBIT, INTERFACE) and not is_forced_down) or _reenter(battle, unit, dice, log)


def _reenter(battle: Battle, unit: Unit, dice: Dice, log: Log) -> bool:
    rule, design = "Space/Atmosphere Interface", unit.craft.design
    if design.kind in TROOPS:
        number = Total.of(("cocoon", CONTROL.number("cocoon")))
        if burns := logged_roll(unit, number, "Dropping Troops", "for re-entry", dice, log):
            wreck(battle, unit.name, "burns up", "Dropping Troops", log)
        return not burns
    if design.is_large or unit.out_of_control:
        if not unit.sheet.fate:
            doom(battle, unit.name, "burns up", rule, log)
        return False
    if margin := logged_roll(unit, reentry_number(unit.craft, unit.abandoned), rule, "for re-entry", dice, log):
        log.add(rule, "{} stops dead and takes {} on the nose.", unit.name, DAMAGE_PER_POINT * margin)
        battle.put(unit.but(velocity=0, speed_change=0))
        hurt(battle, unit.name, DAMAGE_PER_POINT * margin, "nose", dice, log)
    return not margin


def check_speed(battle: Battle, name: str, dice: Dice, log: Log) -> None:
    """Friction burns a unit that was too fast for the lowest row that it flew into [Atmosphere]."""
    unit = battle.units[name]
    row = min((*unit.trail[1:], unit.hex)).q
    if row <= INTERFACE and (points := friction(unit.craft.design, unit.velocity, row)):
        excess = points // DAMAGE_PER_POINT
        log.add("Atmosphere", "{} is {} too fast for {}: {} on the nose.", name, excess, ROWS[row], points)
        hurt(battle, name, points, "nose", dice, log)
