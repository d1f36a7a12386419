"""Charging a K-F drive: by sail, from the power plant, at a station, or into a battery."""

from dataclasses import replace

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations.attempts import DESTROYED, Attempt, cross_out, require
from rulesbook.battlespace.operations.stars import sail_charge
from rulesbook.core import Bar, Check, Dice, Log, Total, load_table, refuse
from rulesbook.core.errors import real_number, whole_number
from rulesbook.core.events import Events
from rulesbook.core.reckoning import noted, percent, term

SAIL_RULE, QUICK_RULE = "Jump Sail Recharging", "Quick Charge"
SPREAD_MINUTES, FURL_MINUTES = 80, 160
BEAM_HOURS = 150
QUICKEST_HOURS = 16


def bar_if_no_drive(craft: Craft, rule: str) -> Bar | None:
    return None if craft.design.kind in ("jumpship", "warship") else Bar(rule, "{} has no K-F drive.", craft)


def bar_to_work_sail(craft: Craft) -> Bar | None:
    if not craft.sail_integrity:
        return Bar(SAIL_RULE, "{} has no sail that can be used.", craft)
    return None if craft.sail_time_multiple else Bar(SAIL_RULE, "The sail array of {} is destroyed.", craft)


def sail_minutes(craft: Craft, furl: bool = False) -> int:
    """The recommended time to spread or furl the sail."""
    refuse(bar_to_work_sail(craft))
    usual = term(FURL_MINUTES if furl else SPREAD_MINUTES, "as a rule")
    added = ((craft.sail_time_multiple or 1) - 1) * 100
    return int(noted("Minutes for the sail", usual + percent(added) * usual if added else usual))


def sail_target(craft: Craft, furl: bool = False, minutes: int | None = None) -> Total:
    usual = sail_minutes(craft, furl)
    spare = 0 if minutes is None else whole_number("The minutes taken", minutes, 1, 100_000) - usual
    return Total.of(("base", 3), ("haste", 3 * (max(0, -spare) // 10)), ("care", -(max(0, spare) // 10)))


def handle_sail(
    craft: Craft, dice: Dice, furl: bool = False, minutes: int | None = None, log: Log | None = None
) -> Attempt:
    """Spread or furl the sail. A failure tears it, and leaves the job to do again."""
    log = log or Log(dice)
    roll = Check(sail_target(craft, furl, minutes)).roll(dice, "handling the sail")
    result = "sail intact" if roll.passed else "sail torn"
    log.add(SAIL_RULE, "{} {} its sail: {}; {}.", craft, "furls" if furl else "spreads", roll, result)
    after = craft if roll.passed else replace(craft, sail_integrity=craft.sail_integrity - 1)
    return Attempt(result, after, Events(log.events))


def _slowed(craft: Craft, hours: float) -> float:
    refuse(bar_if_no_drive(craft, SAIL_RULE))
    require(craft.sail_integrity, SAIL_RULE, f"The sail of {craft} is destroyed.")
    points = craft.damage("charging system") + craft.design.sail_integrity - craft.sail_integrity
    return hours * (10 + points) / 10


def recharge_hours(craft: Craft, star: str) -> float:
    """Hours under sail. Each point of damage to the sail or the charging system adds a tenth."""
    return _slowed(craft, int(sail_charge(star).value))


def station_charge_hours(craft: Craft, station: Craft | None = None) -> float:
    """Hours to take a charge that a station beams to the sail."""
    return _slowed(craft, BEAM_HOURS * _transfer_multiple(station))


def _transfer_multiple(station: Craft | None) -> float:
    """Each box adds a quarter, by beam or by cable [Energy Transfer]."""
    if station is None:
        return 1
    has_banks = station.design.batteries > station.damage("battery")
    require(has_banks and not station.is_destroyed("energy transfer"), SAIL_RULE, f"{station} has no charge to give.")
    return (4 + station.damage("energy transfer")) / 4


def quick_charge_target(craft: Craft, hours: float, station: Craft | None = None) -> Total:
    """The roll needed after `hours` on the power plant, or docked at a `station`."""
    refuse(bar_if_no_drive(craft, QUICK_RULE))
    slowness = (10 + craft.damage("charging system")) * _transfer_multiple(station)
    real_number("The hours of quick charging", hours, QUICKEST_HOURS * slowness / 10, 10_000)
    counted = int(round(hours * 10 / slowness, 6))
    return Total.of(("base", load_table("battlespace", "ops-quick-charge").number(counted)))


def has_battery(craft: Craft) -> bool:
    return craft.design.lithium_battery and not craft.is_destroyed("lithium battery")


def quick_charge_battery(craft: Craft, hours: float, dice: Dice, station: Craft | None = None) -> Attempt:
    """Hurry a charge into the lithium-fusion battery. A failure destroys it."""
    require(has_battery(craft), QUICK_RULE, f"{craft} has no working lithium-fusion battery.")
    log, roll = Log(dice), Check(quick_charge_target(craft, hours, station)).roll(dice, "the battery's quick charge")
    result = "battery charged" if roll.passed else "battery destroyed"
    log.add(QUICK_RULE, "{} quick-charges its battery: {}; {}.", craft, roll, result)
    after = craft if roll.passed else cross_out(craft, "lithium battery", DESTROYED, dice, log)
    return Attempt(result, after, Events(log.events))
