"""Launching and recovering fighters and shuttles, and bringing in the casualties."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.battle.control import control_number, needing
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import STOWAGE
from rulesbook.battlespace.operations.attempts import Attempt, knock, require
from rulesbook.core import Bar, Check, Dice, Log, Total, refuse
from rulesbook.core.errors import whole_number
from rulesbook.core.events import Events

LAUNCH_RULE, RECOVERY_RULE = "Launching Small Craft", "Recovering Small Craft"
CASUALTY_RULE = "Recovering Fighter Casualties"
SMALL_CRAFT = ("fighter", "shuttle")
CRAFT_A_DOOR = 2
TURNAROUND_MINUTES = 15  # 10 to refuel and rearm, and 5 to make ready
PICKUP_MINUTES, PICKUP_NUMBER = 5, 4


@lru_cache(maxsize=64)
def open_hangars(carrier: Craft) -> tuple[int, ...]:
    """The places of the holds for small craft that are left, and that have a door which opens."""
    places = [i for i, hold in enumerate(carrier.design.holds) if hold.contents in STOWAGE["fighter"]]
    return tuple(i for i in places if carrier.working_doors(i) and not carrier.is_destroyed(f"bay {i + 1}"))


def deck_rate(carrier: Craft, hangars: Iterable[int] = ()) -> int:
    """Small craft that can leave or enter in a turn, by the doors of those `hangars` or else of them all."""
    return CRAFT_A_DOOR * sum(map(carrier.working_doors, set(hangars) or open_hangars(carrier)))


def bar_to_use_deck(carrier: Craft, unit: Craft) -> Bar | None:
    if unit.design.kind not in SMALL_CRAFT:
        return Bar(LAUNCH_RULE, "{} is not a fighter unit or a shuttle.", unit)
    return None if open_hangars(carrier) else Bar(LAUNCH_RULE, "{} has no working door for small craft.", carrier)


def craft_in(unit: Craft) -> int:
    """The fighters, pods or lifeboats of a unit, or its one shuttle."""
    return unit.fighters or unit.design.strength


def deck_turns(carrier: Craft, unit: Craft, ahead: int = 0) -> int:
    """Turns for a whole unit to launch or to land by all the doors, with so many craft `ahead` of it."""
    refuse(bar_to_use_deck(carrier, unit))
    return ceil((ahead + craft_in(unit)) / deck_rate(carrier))


def _rebased(control: Total, base: int) -> Total:
    """A Control Roll's modifiers, on another base number."""
    return Total.of(("base", base), *control.modifiers[1:])


def recovery_target(unit: Craft, thrusting_turns: int = 0, control: Total | None = None) -> Total:
    """`thrusting_turns` are those in which the carrier used its drive while the unit was landing.

    A battle gives the unit's `control` number, which counts its own thrust and the air.
    """
    thrust = 5 * whole_number("The turns of thrust", thrusting_turns, 0, 100)
    return Total.of(*_rebased(control or control_number(unit), 4).modifiers, ("carrier's thrust", thrust))


def recover(
    unit: Craft, dice: Dice, thrusting_turns: int = 0, log: Log | None = None, control: Total | None = None
) -> Attempt:
    """The roll as the last craft of a unit comes aboard. Each point of failure is 2 of damage."""
    require(unit.design.kind in SMALL_CRAFT, RECOVERY_RULE, f"{unit} is not a fighter unit or a shuttle.")
    log, roll = log or Log(dice), Check(recovery_target(unit, thrusting_turns, control)).roll(dice, "the recovery")
    result = f"{2 * roll.failure} damage" if roll.failure else "no damage"
    log.add(RECOVERY_RULE, "{} comes aboard: {}; {}.", unit, roll, result)
    return Attempt(result, knock(unit, 2 * roll.failure, "hull", dice, log), Events(log.events))


def dodge_turning_carrier(unit: Craft, landed: int, control: Total, dice: Dice, log: Log) -> Craft:
    """The carrier has turned during a recovery. On a failure only the `landed` fighters are left."""
    roll = Check(_rebased(control, 6)).roll(dice, "dodging the carrier")
    told = "it gets clear" if roll.passed else "all that are still outside are destroyed"
    log.add(RECOVERY_RULE, "The carrier turns across {}, which {}: {}.", unit, roll, told)
    if roll.passed:
        return unit
    return unit.down_to(landed) if landed else replace(unit.with_armor("hull", 0), fate="flies into its carrier")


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


def casualties(unit: Craft, dice: Dice, flew: int | None = None) -> Casualties:
    """`flew` is the number that went into the battle, if the unit was under strength."""
    require(unit.design.kind == "fighter", CASUALTY_RULE, f"{unit} is not a fighter unit.")
    destroyed = pilots = 0
    for _ in range(lost := (unit.design.strength if flew is None else flew) - unit.fighters):
        if not _FIGHTER_SAVED.roll(dice, "a crossed-off fighter").passed:
            destroyed += 1
            pilots += _PILOT_SAVED.roll(dice, "its pilot").passed
    return Casualties(lost - destroyed, destroyed, pilots)
