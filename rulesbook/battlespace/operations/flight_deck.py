"""Launching and recovering fighters and shuttles, and bringing in the casualties."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.battle.control import control_number, needing
from rulesbook.battlespace.craft.craft import Craft, armor_rows
from rulesbook.battlespace.craft.damage import take_damage
from rulesbook.battlespace.operations.attempts import Attempt, require
from rulesbook.core import Bar, Check, Dice, Log, Total, refuse
from rulesbook.core.errors import whole_number
from rulesbook.core.events import Events

LAUNCH_RULE, RECOVERY_RULE = "Launching Small Craft", "Recovering Small Craft"
CASUALTY_RULE = "Recovering Fighter Casualties"
SMALL_CRAFT = ("fighter", "shuttle")
CRAFT_A_DOOR = 2
TURNAROUND_MINUTES = 15  # 10 to refuel and rearm, and 5 to make ready
PICKUP_MINUTES, PICKUP_NUMBER = 5, 4


def _hangars(carrier: Craft) -> list[int]:
    return [i for i, hold in enumerate(carrier.design.holds) if hold.contents in ("fighters", "small craft")]


def berths(carrier: Craft) -> int:
    """Room for small craft in the bays that are left."""
    return sum(int(carrier.design.holds[i].capacity * carrier.share_left(f"bay {i + 1}")) for i in _hangars(carrier))


def deck_rate(carrier: Craft) -> int:
    """Small craft that can leave or enter in a turn."""
    return CRAFT_A_DOOR * sum(map(carrier.working_doors, _hangars(carrier)))


def bar_to_use_deck(carrier: Craft, unit: Craft) -> Bar | None:
    if unit.design.kind not in SMALL_CRAFT:
        return Bar(LAUNCH_RULE, "{} is not a fighter unit or a shuttle.", unit)
    return None if deck_rate(carrier) else Bar(LAUNCH_RULE, "{} has no working door for small craft.", carrier)


def deck_turns(carrier: Craft, unit: Craft) -> int:
    """Turns for a whole unit to launch or to land."""
    refuse(bar_to_use_deck(carrier, unit))
    return ceil((unit.fighters or 1) / deck_rate(carrier))


def _control(unit: Craft, base: int) -> Total:
    """A Control Roll's usual modifiers, on another base number."""
    return Total.of(("base", base), *control_number(unit).modifiers[1:])


def recovery_target(unit: Craft, thrusting_turns: int = 0) -> Total:
    """`thrusting_turns` are those in which the carrier used its drive while the unit was landing."""
    thrust = 5 * whole_number("The turns of thrust", thrusting_turns, 0, 100)
    return Total.of(*_control(unit, 4).modifiers, ("carrier's thrust", thrust))


def recover(unit: Craft, dice: Dice, thrusting_turns: int = 0, log: Log | None = None) -> Attempt:
    """The roll as the last craft of a unit comes aboard. Each point of failure is 2 of damage."""
    require(unit.design.kind in SMALL_CRAFT, RECOVERY_RULE, f"{unit} is not a fighter unit or a shuttle.")
    log, roll = log or Log(dice), Check(recovery_target(unit, thrusting_turns)).roll(dice, "the recovery")
    result = f"{2 * roll.failure} damage" if roll.failure else "no damage"
    log.add(RECOVERY_RULE, "{} comes aboard: {}; {}.", unit, roll, result)
    return Attempt(result, take_damage(unit, 2 * roll.failure, "hull", dice, log), Events(log.events))


def dodge_turning_carrier(unit: Craft, landed: int, dice: Dice, log: Log) -> Craft:
    """The carrier has turned during a recovery. On a failure only the `landed` fighters are left."""
    roll = Check(_control(unit, 6)).roll(dice, "dodging the carrier")
    told = "it gets clear" if roll.passed else "all that are still outside are destroyed"
    log.add(RECOVERY_RULE, "The carrier turns across {}, which {}: {}.", unit, roll, told)
    if roll.passed:
        return unit
    if not landed:
        return replace(unit.with_armor("hull", 0), fate="flies into its carrier")
    return unit.with_armor("hull", sum(armor_rows(unit.design.strength, unit.design.armor[0])[-landed:]))


def picks_up(dice: Dice) -> bool:
    """Five minutes' try at netting a drifting craft. A failure costs only the time."""
    return needing(PICKUP_NUMBER).roll(dice, "the pickup").passed


class Casualties(NamedTuple):
    """Of the fighters crossed off: those that can be repaired, those destroyed, and the latter's living pilots."""

    repairable: int
    destroyed: int
    pilots_saved: int


_FIGHTER_SAVED = Check(Total.of(("recovery", 5)), dice=1)
_PILOT_SAVED = Check(Total.of(("rescue", 6)), dice=1)


def casualties(unit: Craft, dice: Dice) -> Casualties:
    require(unit.design.kind == "fighter", CASUALTY_RULE, f"{unit} is not a fighter unit.")
    destroyed = pilots = 0
    for _ in range(lost := unit.design.strength - unit.fighters):
        if not _FIGHTER_SAVED.roll(dice, "a crossed-off fighter").passed:
            destroyed += 1
            pilots += _PILOT_SAVED.roll(dice, "its pilot").passed
    return Casualties(lost - destroyed, destroyed, pilots)
