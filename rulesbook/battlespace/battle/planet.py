"""Flying near a planet. A hex's column is its altitude [Atmospheric Operations]."""

from math import floor

from rulesbook.battlespace.battle.control import CONTROL, logged_roll, reentry_number
from rulesbook.battlespace.battle.hits import doom, hurt, wreck
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.design import TROOPS, Design
from rulesbook.core import Dice, Hex, Log, Total, load_table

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
    return velocity * HEX_KM * 60


def velocity_gained(gravities: float, turns: float = 1) -> float:
    """Hexes a turn gained by accelerating, with 1 G taken as 10 m/s² [Thrust Points]."""
    return gravities * 10 * 60 * turns * 60 / (HEX_KM * 1000)


def is_in_air(battle: Battle, place: Hex) -> bool:
    return place.q < INTERFACE and battle.has_air


def is_in_space(battle: Battle, place: Hex) -> bool:
    """Beside an airless world, every row is space."""
    return place.q > INTERFACE or battle.airless


def safe_velocity(altitude: int, design: Design | None = None) -> int:
    """The most that a row allows, from Ground (0) to Interface (5) [Atmosphere]."""
    limit = AIR.number(ROWS[altitude], "velocity")
    is_spheroid = design is not None and design.kind == "spheroid" and altitude < INTERFACE
    return min(limit, SPHEROID_VELOCITY) if is_spheroid else limit


def escape_thrust(gravity: float) -> int:
    """The thrust needed to climb from the interface into space [Space/Atmosphere Interface]."""
    return 4 + (floor((gravity - 1) * 2 + 1e-9) if gravity > 1 else -floor((1 - gravity) * 4 + 1e-9))


def may_enter(battle: Battle, name: str, ahead: Hex, dice: Dice, log: Log) -> bool:
    """Take a unit across whatever lies between its hex and the next. False if it is stopped or destroyed."""
    unit = battle.units[name]
    design = unit.craft.design
    if ahead.q < GROUND or (ahead.q == GROUND and unit.out_of_control):
        wreck(battle, name, "crashes", "Atmosphere", log)
        return False
    if battle.airless:
        return True
    if ahead.q > CEILINGS.get(design.conventional, ahead.q):
        log.add("Atmosphere", "{} is at its ceiling.", name)
        return False
    if (unit.hex.q, ahead.q) == (INTERFACE, LOW_ORBIT) and unit.craft.max_thrust < escape_thrust(battle.gravity):
        log.add("Space/Atmosphere Interface", "{} needs {} thrust to reach space.", name, escape_thrust(battle.gravity))
        return False
    return (unit.hex.q, ahead.q) != (LOW_ORBIT, INTERFACE) or _reenter(battle, unit, dice, log)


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
    if margin := logged_roll(unit, reentry_number(unit.craft), rule, "for re-entry", dice, log):
        log.add(rule, "{} stops dead and takes {} on the nose.", unit.name, DAMAGE_PER_POINT * margin)
        battle.put(unit._replace(velocity=0, speed_change=0))
        hurt(battle, unit.name, DAMAGE_PER_POINT * margin, "nose", dice, log)
    return not margin


def check_speed(battle: Battle, name: str, dice: Dice, log: Log) -> None:
    """Friction burns a unit that ends its move too fast for its row [Atmosphere]."""
    unit = battle.units[name]
    if unit.hex.q <= INTERFACE and (excess := unit.velocity - safe_velocity(unit.hex.q, unit.craft.design)) > 0:
        points = DAMAGE_PER_POINT * excess
        log.add("Atmosphere", "{} is {} too fast for {}: {} on the nose.", name, excess, ROWS[unit.hex.q], points)
        hurt(battle, name, points, "nose", dice, log)


def drag_and_fall(battle: Battle, name: str, dice: Dice, log: Log) -> None:
    """The End Phase's work on one flying unit: drag first, then gravity [Gravity]."""
    unit = battle.units[name]
    altitude, is_troops = unit.hex.q, unit.craft.design.kind in TROOPS
    is_stalled = not unit.velocity and not unit.speed_change and not unit.hovering
    if altitude == GROUND and (is_stalled or unit.out_of_control) and not is_troops:
        wreck(battle, name, "crashes", "Gravity", log)
        return
    velocity = max(0, unit.velocity + unit.speed_change - is_in_air(battle, unit.hex))
    if velocity != unit.velocity or unit.speed_change:
        battle.put(unit := unit.but(velocity=velocity, speed_change=0))
    loses_lift = (not velocity and not unit.hovering) or (unit.out_of_control and altitude < INTERFACE)
    falls = loses_lift or is_in_space(battle, unit.hex)
    below = unit.hex.step(unit.falls)
    if not battle.holds(below):
        below = unit.hex.step(sum(DOWNWARD) - unit.falls)
    if falls and altitude > GROUND and may_enter(battle, name, below, dice, log):
        battle.clock += 1
        facing = unit.heading if is_in_air(battle, below) else unit.facing
        battle.put(battle.units[name].but(hex=below, came_from=unit.hex, arrival=battle.clock, facing=facing))
        if below.q <= (GROUND if battle.airless else INTERFACE) and not is_troops:
            log.add("Gravity", "{} falls to {}.", name, ROWS[below.q])
