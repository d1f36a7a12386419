"""Leaving the ground [Liftoff]."""

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.fuel import with_fuel
from rulesbook.battlespace.operations.attempts import USUAL_SKILL, Attempt, Row, cross_out, knock, pilot
from rulesbook.battlespace.operations.landing import (
    GEAR,
    PAVED,
    RUNWAY,
    Site,
    bar_to_land,
    bay_doors,
    check_site,
    has_thruster_damage,
    injuries,
)
from rulesbook.core import Bar, Check, Dice, Log, Total, load_table, refuse
from rulesbook.core.events import Events

LIFTOFF = load_table("battlespace", "ops-liftoff-modifiers")

LIFTOFF_RULE = "Liftoff"


def bar_to_lift_off(craft: Craft, site: Site = PAVED) -> Bar | None:
    if bar := bar_to_land(craft, LIFTOFF_RULE):
        return bar
    check_site(site)
    if craft.is_destroyed(GEAR):
        return Bar(LIFTOFF_RULE, "{} cannot lift off with its landing gear destroyed.", craft)
    if craft.safe_thrust < (least := load_table("battlespace", "ops-clipped").number("least Safe Thrust for liftoff")):
        return Bar(LIFTOFF_RULE, "Liftoff needs a Safe Thrust of {}; {} lacks it.", least, craft)
    has_room = site.is_vertical_for(craft) or site.runway >= RUNWAY
    return None if has_room else Bar(LIFTOFF_RULE, "{} needs a runway of {} m, not {}.", craft, RUNWAY, site.runway)


def liftoff_target(craft: Craft, site: Site = PAVED, skill: int = USUAL_SKILL) -> Total:
    """For a vertical liftoff. On open ground the ship stands in the crater that it dug."""
    times = {
        "gear damaged": bool(craft.damage(GEAR)),
        "thrusters damaged": has_thruster_damage(craft),
        "crater": site.ground == "open ground",
        "computer box": craft.computer_penalty,
        "door jammed open": sum(map(craft.is_destroyed, bay_doors(craft))),
        "drive box": craft.damage("transit drive"),
        "airfield": "airfield" in site.ground,
    }
    terms = ((name.removesuffix(" box"), LIFTOFF.number(name) * count) for name, count in times.items() if count)
    return Total.of(pilot(skill), *terms)


def lift_off(craft: Craft, dice: Dice, site: Site = PAVED, skill: int = USUAL_SKILL, log: Log | None = None) -> Attempt:
    """Leave the ground. The result is "lifts off" or "falls back"; a run along a runway needs no roll."""
    refuse(bar_to_lift_off(craft, site))
    log = log or Log(dice)
    if not site.is_vertical_for(craft):
        log.add(LIFTOFF_RULE, "{} runs along the ground and lifts off.", craft)
        return Attempt("lifts off", craft, Events(log.events))
    roll = Check(liftoff_target(craft, site, skill)).roll(dice, "liftoff")
    log.add(LIFTOFF_RULE, "{} lights its drive: {}; it {}.", craft, roll, "lifts off" if roll.passed else "falters")
    if roll.passed:
        return Attempt("lifts off", craft, Events(log.events))
    row = Row("ops-failed-liftoff", roll.failure)
    craft = cross_out(with_fuel(craft, -row.number("fuel tons")), GEAR, row["gear"], dice, log)
    lifts = row["lifts"] == "yes"
    if row["lifts"] == "roll":
        again = Check(Total.of(pilot(skill))).roll(dice, "saving the liftoff")
        log.add(LIFTOFF_RULE, "The gear is damaged. The pilot fights for control: {}.", again)
        lifts = again.passed
    if lifts:
        log.add(LIFTOFF_RULE, "{} lifts off after all.", craft, rests_on=row.cells)
        return Attempt("lifts off", craft, Events(log.events))
    aft = row.number("aft")
    log.add(LIFTOFF_RULE, "{} falls back and takes {} aft.{}", craft, aft, injuries(row), rests_on=row.cells)
    return Attempt("falls back", knock(craft, aft, "aft", dice, log), Events(log.events))
