"""Setting down on a planet, and leaving it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.damage import take_damage
from rulesbook.battlespace.operations.checks import (
    DESTROYED,
    USUAL_SKILL,
    Attempt,
    Check,
    Row,
    check,
    cross_out,
    pilot,
    require,
    require_afloat,
)
from rulesbook.battlespace.operations.transit import with_fuel
from rulesbook.core.dice import Dice
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.events import Events, Log, Total
from rulesbook.core.tables import load_table

LANDING = load_table("battlespace", "ops-landing-modifiers")
LIFTOFF = load_table("battlespace", "ops-liftoff-modifiers")

LANDING_RULE, LIFTOFF_RULE = "Planetary Landing", "Liftoff"
GROUNDS = (
    "manned friendly airfield",
    "unmanned friendly airfield",
    "paved surface",
    "unfriendly airfield",
    "open ground",
)
RUNWAY, SMALL_RUNWAY, BRAKING_GAIN = 600, 300, 50
GEAR = "landing gear"


@dataclass(frozen=True)
class Site:
    """Where a craft comes down. `runway` is the flat run in metres."""

    ground: str = "paved surface"
    runway: int = RUNWAY
    airless: bool = False

    def __post_init__(self) -> None:
        if self.ground not in GROUNDS:
            raise unknown("kind of ground", self.ground, GROUNDS)
        whole_number("The runway's metres", self.runway, 0, 100_000)

    def is_vertical_for(self, craft: Craft) -> bool:
        return craft.design.kind == "spheroid" or (self.airless and craft.design.kind == "aerodyne")


PAVED = Site()


def check_can_land(craft: Craft, rule: str = LANDING_RULE) -> None:
    require_afloat(craft, rule)
    kinds = ("spheroid", "aerodyne", "fighter", "shuttle")
    require(
        craft.design.kind in kinds, rule, f"{craft} is not a DropShip, fighter or shuttle, so it keeps off the ground."
    )


def _has_thruster_damage(craft: Craft) -> bool:
    return bool(craft.damage("left thruster") or craft.damage("right thruster"))


def landing_target(craft: Craft, site: Site = PAVED, skill: int = USUAL_SKILL, run_saved: int = 0) -> Total:
    """`run_saved` is the metres of runway that braking has saved."""
    check_can_land(craft)
    design, is_vertical = craft.design, site.is_vertical_for(craft)
    run = (RUNWAY if design.is_dropship else SMALL_RUNWAY) - run_saved
    times = {
        "thrusters damaged": _has_thruster_damage(craft),
        "gear box": craft.damage(GEAR),
        "gear destroyed": craft.is_destroyed(GEAR),
        "nose armor gone": design.is_dropship and not craft.armor_on("nose"),
        "half thrust or less": 0 < 2 * craft.safe_thrust <= design.safe_thrust,
        f"no thrust, {'spheroid' if design.kind == 'spheroid' else 'aerodyne'}": not craft.safe_thrust,
        "short runway": not is_vertical and site.runway < run,
    }
    ground = int(LANDING.number(site.ground) / (2 if is_vertical else 1))
    terms = ((name.removesuffix(" box"), LANDING.number(name) * count) for name, count in times.items() if count)
    return Total.of(pilot(skill), *terms, (site.ground, ground))


def _failed_landing(craft: Craft, margin: int) -> Row:
    return Row("ops-failed-landing" if craft.design.is_dropship else "ops-failed-landing-small", margin)


def landing_result(craft: Craft, roll: Check) -> str:
    if roll.passed:
        return "lands safely"
    return "crashes" if _failed_landing(craft, roll.failure)["crash"] == "yes" else "lands hard"


class Braking(NamedTuple):
    craft: Craft
    run_saved: int = 0
    modifier: int = 0
    must_land: bool = False


def brake(craft: Craft, dice: Dice, skill: int = USUAL_SKILL, log: Log | None = None) -> Braking:
    """An aerodyne DropShip's try for a shorter landing run."""
    require(craft.design.kind == "aerodyne", LANDING_RULE, "Only an aerodyne DropShip makes the braking maneuver.")
    log, roll = log or Log(dice), check(Total.of(pilot(skill)), dice, "the braking maneuver")
    if roll.passed:
        saved = BRAKING_GAIN * roll.margin
        log.add(LANDING_RULE, "{} brakes: {}; its run is {} m.", craft, roll, RUNWAY - saved)
        return Braking(craft, saved)
    row = Row("ops-failed-braking", roll.failure)
    must_land = row["must land"] == "yes"
    log.add(LANDING_RULE, "{} brakes: {}; it needs the full run{}.", craft, roll, " and must land now" * must_land)
    craft = take_damage(craft, row.number("nose"), "nose", dice, log)
    craft = cross_out(craft, GEAR, DESTROYED if row["gear destroyed"] == "yes" else 0, dice, log)
    return Braking(craft, 0, row.number("modifier"), must_land)


def land(
    craft: Craft,
    dice: Dice,
    site: Site = PAVED,
    skill: int = USUAL_SKILL,
    braking: Braking | None = None,
    log: Log | None = None,
) -> Attempt:
    """Make the landing roll, after any `braking`, and mark what a failure does."""
    log, braking = log or Log(dice), braking or Braking(craft)
    craft = braking.craft
    target = Total.of(*landing_target(craft, site, skill, braking.run_saved).modifiers, ("braking", braking.modifier))
    roll = check(target, dice, "landing")
    result = landing_result(craft, roll)
    log.add(LANDING_RULE, "{} comes in: {}; it {}.", craft, roll, result, rests_on=(LANDING.cell(site.ground),))
    if site.is_vertical_for(craft):
        craft = with_fuel(craft, -1)
        if site.ground == "open ground":
            log.add(LANDING_RULE, "Its drive digs a Depth 1 crater.")
    if not roll.passed:
        harm = _wreck_dropship if craft.design.is_dropship else _wreck_small_craft
        craft = harm(craft, _failed_landing(craft, roll.failure), dice, log)
    return Attempt(result, craft, Events(log.events))


def _injuries(row: Row) -> str:
    """The Lethal damage that MechWarrior deals out."""
    harm = {who: row[f"{who} dice"] for who in ("secured", "unsecured")}
    told = [f"{who} people {'die' if x == 'killed' else f'take {x}d6 Lethal'}" for who, x in harm.items() if x != "0"]
    return f" Aboard, {' and '.join(told)}." if told else ""


def _wreck_dropship(craft: Craft, row: Row, dice: Dice, log: Log) -> Craft:
    end = "aft" if craft.design.kind == "spheroid" else "nose"
    points, side, doors, aboard = row.number("nose"), row.number("side"), row.number("doors"), _injuries(row)
    if (hurt := row["units hurt on"]) != "none":
        aboard += f" Each 'Mech or vehicle takes 8d6 + 10 on a 2d6 roll of {hurt} or more, and otherwise 2d6."
    if freeing := row.number("dice of minutes to free"):
        aboard += f" Freeing each 'Mech or vehicle takes {freeing}d6 minutes."
    told = (
        f"{points} on the {end}"
        + f" and {side} on a side" * bool(side)
        + f", and loses {doors} of its doors" * bool(doors)
    )
    log.add(LANDING_RULE, "{} wrecks its gear and takes {}.{}", craft, told, aboard, rests_on=row.cells)
    craft = cross_out(take_damage(craft, points, end, dice, log), GEAR, DESTROYED, dice, log)
    if side:
        craft = take_damage(craft, side, dice.pick(("left", "right"), "the side that strikes"), dice, log)
    for _ in range(doors):
        if whole := [door for door in _doors(craft) if not craft.is_destroyed(door)]:
            craft = cross_out(craft, dice.pick(whole, "the door that is lost"), DESTROYED, dice, log)
    return craft


def _doors(craft: Craft) -> list[str]:
    return [door for hold in range(len(craft.design.holds)) if craft.boxes(door := f"bay {hold + 1} door")]


def _wreck_small_craft(craft: Craft, row: Row, dice: Dice, log: Log) -> Craft:
    if row["crash"] == "yes":
        rows, cargo = row.number("rows"), "lost" if row["cargo lost"] == "yes" else "saved"
        told = "{} is destroyed. Those aboard escape with {} rows of damage, and any cargo is {}."
        log.add(LANDING_RULE, told, craft, rows, cargo, rests_on=row.cells)
        return replace(craft.with_armor("hull", 0), fate="crashes")
    points = row.number("points")
    log.add(LANDING_RULE, "Each craft of {} takes {}.", craft, points, rests_on=row.cells)
    return take_damage(craft, points * (craft.fighters or 1), "hull", dice, log)


def check_can_lift_off(craft: Craft, site: Site = PAVED) -> None:
    check_can_land(craft, LIFTOFF_RULE)
    require(not craft.is_destroyed(GEAR), LIFTOFF_RULE, f"{craft} cannot lift off with its landing gear destroyed.")
    least = load_table("battlespace", "ops-clipped").number("least Safe Thrust for liftoff")
    require(craft.safe_thrust >= least, LIFTOFF_RULE, f"Liftoff needs a Safe Thrust of {least}; {craft} lacks it.")
    has_room = site.is_vertical_for(craft) or site.runway >= RUNWAY
    require(has_room, LIFTOFF_RULE, f"{craft} needs a runway of {RUNWAY} m, not {site.runway}.")


def liftoff_target(craft: Craft, site: Site = PAVED, skill: int = USUAL_SKILL) -> Total:
    """For a vertical liftoff. On open ground the ship stands in the crater that it dug."""
    times = {
        "gear damaged": bool(craft.damage(GEAR)),
        "thrusters damaged": _has_thruster_damage(craft),
        "crater": site.ground == "open ground",
        "computer box": craft.computer_penalty,
        "door jammed open": sum(map(craft.is_destroyed, _doors(craft))),
        "drive box": craft.damage("transit drive"),
        "airfield": "airfield" in site.ground,
    }
    terms = ((name.removesuffix(" box"), LIFTOFF.number(name) * count) for name, count in times.items() if count)
    return Total.of(pilot(skill), *terms)


def lift_off(craft: Craft, dice: Dice, site: Site = PAVED, skill: int = USUAL_SKILL, log: Log | None = None) -> Attempt:
    """Leave the ground. The result is "lifts off" or "falls back"; a run along a runway needs no roll."""
    check_can_lift_off(craft, site)
    log = log or Log(dice)
    if not site.is_vertical_for(craft):
        log.add(LIFTOFF_RULE, "{} runs along the ground and lifts off.", craft)
        return Attempt("lifts off", craft, Events(log.events))
    roll = check(liftoff_target(craft, site, skill), dice, "liftoff")
    log.add(LIFTOFF_RULE, "{} lights its drive: {}; it {}.", craft, roll, "lifts off" if roll.passed else "falters")
    if roll.passed:
        return Attempt("lifts off", craft, Events(log.events))
    row = Row("ops-failed-liftoff", roll.failure)
    craft = cross_out(with_fuel(craft, -row.number("fuel tons")), GEAR, row["gear"], dice, log)
    lifts = row["lifts"] == "yes"
    if row["lifts"] == "roll":
        again = check(Total.of(pilot(skill)), dice, "saving the liftoff")
        log.add(LIFTOFF_RULE, "The gear is damaged. The pilot fights for control: {}.", again)
        lifts = again.passed
    if lifts:
        log.add(LIFTOFF_RULE, "{} lifts off after all.", craft, rests_on=row.cells)
        return Attempt("lifts off", craft, Events(log.events))
    aft = row.number("aft")
    log.add(LIFTOFF_RULE, "{} falls back and takes {} aft.{}", craft, aft, _injuries(row), rests_on=row.cells)
    return Attempt("falls back", take_damage(craft, aft, "aft", dice, log), Events(log.events))
