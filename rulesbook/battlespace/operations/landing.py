"""Setting down on a planet."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.fuel import with_fuel
from rulesbook.battlespace.operations.attempts import (
    DESTROYED,
    USUAL_SKILL,
    Attempt,
    Row,
    bar_if_wrecked,
    cross_out,
    knock,
    pilot,
)
from rulesbook.core import Bar, Check, Checked, Dice, Log, Total, load_table, refuse
from rulesbook.core.errors import BadInput, true_or_false, unknown, whole_number
from rulesbook.core.events import Events

LANDING = load_table("battlespace", "ops-landing-modifiers")

LANDING_RULE, BRAKING_RULE = "Planetary Landing", "Braking Maneuver"
GROUNDS = (
    "manned friendly airfield",
    "unmanned friendly airfield",
    "paved surface",
    "unfriendly airfield",
    "open ground",
)
RUNWAY, SMALL_RUNWAY, BRAKING_GAIN = 600, 300, 50
GEAR = "landing gear"
LANDERS = ("spheroid", "aerodyne", "fighter", "shuttle")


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
        true_or_false("airless", self.airless)

    def is_vertical_for(self, craft: Craft) -> bool:
        return craft.design.kind == "spheroid" or (self.airless and craft.design.kind == "aerodyne")

    def is_worth_braking_for(self, craft: Craft) -> bool:
        can_brake = craft.design.kind == "aerodyne" and not self.airless and craft.max_thrust > 0
        return can_brake and self.runway < RUNWAY


PAVED = Site()


def check_site(site: Site) -> None:
    if not isinstance(site, Site):
        raise BadInput(f'Give the place as a Site, such as Site("open ground"), not {site!r}.')


def bar_to_land(craft: Craft, rule: str = LANDING_RULE) -> Bar | None:
    told = "{} is not a DropShip, fighter or shuttle, so it keeps off the ground."
    return bar_if_wrecked(craft, rule) or (None if craft.design.kind in LANDERS else Bar(rule, told, craft))


def has_thruster_damage(craft: Craft) -> bool:
    return bool(craft.damage("left thruster") or craft.damage("right thruster"))


def landing_target(craft: Craft, site: Site = PAVED, skill: int = USUAL_SKILL, run_saved: int = 0) -> Total:
    """`run_saved` is the metres of runway that braking has saved."""
    refuse(bar_to_land(craft))
    check_site(site)
    design, is_vertical = craft.design, site.is_vertical_for(craft)
    run = (RUNWAY if design.is_dropship else SMALL_RUNWAY) - run_saved
    times = {
        "thrusters damaged": has_thruster_damage(craft),
        "gear box": craft.damage(GEAR),
        "gear destroyed": craft.is_destroyed(GEAR),
        "nose armor gone": design.is_dropship and not craft.armor_on("nose"),
        "half thrust or less": craft.max_thrust > 0 and 2 * craft.safe_thrust <= design.safe_thrust,
        f"no thrust, {'spheroid' if design.kind == 'spheroid' else 'aerodyne'}": not craft.max_thrust,
        "short runway": not is_vertical and site.runway < run,
    }
    ground = int(LANDING.number(site.ground) / (2 if is_vertical else 1))
    terms = ((name.removesuffix(" box"), LANDING.number(name) * count) for name, count in times.items() if count)
    return Total.of(pilot(skill), *terms, (site.ground, ground))


def _failed_landing(craft: Craft, margin: int) -> Row:
    return Row("ops-failed-landing" if craft.design.is_dropship else "ops-failed-landing-small", margin)


def landing_result(craft: Craft, roll: Checked) -> str:
    if roll.passed:
        return "lands safely"
    return "crashes" if _failed_landing(craft, roll.failure)["crash"] == "yes" else "lands hard"


class Braking(NamedTuple):
    craft: Craft
    run_saved: int = 0
    modifier: int = 0
    must_land: bool = False
    may_circle: bool = False


def bar_to_brake(craft: Craft, site: Site = PAVED) -> Bar | None:
    if bar := bar_to_land(craft):
        return bar
    if craft.design.kind != "aerodyne":
        return Bar(BRAKING_RULE, "Only an aerodyne DropShip makes the braking maneuver.")
    if site.airless:
        return Bar(BRAKING_RULE, "With no air, {} comes straight down and needs no run.", craft)
    return None if craft.max_thrust else Bar(BRAKING_RULE, "{} has no thrust to brake with.", craft)


def brake(craft: Craft, dice: Dice, skill: int = USUAL_SKILL, log: Log | None = None) -> Braking:
    """An aerodyne DropShip's try for a shorter landing run."""
    refuse(bar_to_brake(craft))
    log, roll = log or Log(dice), Check(Total.of(pilot(skill))).roll(dice, "the braking maneuver")
    if roll.passed:
        saved = BRAKING_GAIN * roll.margin
        log.add(BRAKING_RULE, "{} brakes: {}; its run is {} m.", craft, roll, RUNWAY - saved)
        return Braking(craft, saved)
    row = Row("ops-failed-braking", roll.failure)
    must_land = row["must land"] == "yes"
    ending = " and must land now" if must_land else ""
    log.add(BRAKING_RULE, "{} brakes: {}; it needs the full run{}.", craft, roll, ending)
    craft = knock(craft, row.number("nose"), "nose", dice, log)
    craft = cross_out(craft, GEAR, DESTROYED if row["gear destroyed"] == "yes" else 0, dice, log)
    return Braking(craft, 0, row.number("modifier"), must_land, not must_land)


def _landing_roll(braking: Braking, site: Site, skill: int, dice: Dice) -> Checked:
    target = landing_target(braking.craft, site, skill, braking.run_saved)
    return Check(Total.of(*target.modifiers, ("braking", braking.modifier))).roll(dice, "landing")


def landing_outcome(
    craft: Craft, dice: Dice, site: Site = PAVED, skill: int = USUAL_SKILL, brakes: bool = False, circles: bool = False
) -> str:
    """How an approach ends, without rolling for the damage: quick enough to give its exact odds."""
    braking = brake(craft, dice, skill) if brakes else Braking(craft)
    if circles and braking.may_circle:
        return "circles"
    return "crashes" if braking.craft.fate else landing_result(craft, _landing_roll(braking, site, skill, dice))


def land(
    craft: Craft,
    dice: Dice,
    site: Site = PAVED,
    skill: int = USUAL_SKILL,
    braking: Braking | None = None,
    log: Log | None = None,
) -> Attempt:
    """Make the landing roll, after any `braking`, and mark what a failure does."""
    refuse(bar_to_land(craft))
    log, braking = log or Log(dice), braking or Braking(craft)
    craft = braking.craft
    if craft.fate:
        return Attempt("crashes", craft, Events(log.events))
    roll = _landing_roll(braking, site, skill, dice)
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


def injuries(row: Row) -> str:
    """The Lethal damage that MechWarrior deals out."""
    harm = {who: row[f"{who} dice"] for who in ("secured", "unsecured")}
    told = [f"{who} people {'die' if x == 'killed' else f'take {x}d6 Lethal'}" for who, x in harm.items() if x != "0"]
    return f" Aboard, {' and '.join(told)}." if told else ""


def _wreck_dropship(craft: Craft, row: Row, dice: Dice, log: Log) -> Craft:
    end = "aft" if craft.design.kind == "spheroid" else "nose"
    points, side, doors, aboard = row.number("nose"), row.number("side"), row.number("doors"), injuries(row)
    if (hurt := row["units hurt on"]) != "none":
        aboard += f" Each 'Mech or vehicle takes 8d6 + 10 on a 2d6 roll of {hurt} or more, and otherwise 2d6."
    if freeing := row.number("dice of minutes to free"):
        aboard += f" Freeing each 'Mech or vehicle takes {freeing}d6 minutes."
    told = f"{points} on the {end} and {side} on a side" if side else f"{points} on the {end}"
    if doors:
        told += f", and loses {doors} of its doors"
    log.add(LANDING_RULE, "{} wrecks its gear and takes {}.{}", craft, told, aboard, rests_on=row.cells)
    craft = cross_out(knock(craft, points, end, dice, log), GEAR, DESTROYED, dice, log)
    if side:
        craft = knock(craft, side, dice.pick(("left", "right"), "the side that strikes"), dice, log)
    for _ in range(doors):
        if whole := [door for door in bay_doors(craft) if not craft.is_destroyed(door)]:
            craft = cross_out(craft, dice.pick(whole, "the door that is lost"), DESTROYED, dice, log)
    return craft


def bay_doors(craft: Craft) -> list[str]:
    return [door for hold in range(len(craft.design.holds)) if craft.boxes(door := f"bay {hold + 1} door")]


def _wreck_small_craft(craft: Craft, row: Row, dice: Dice, log: Log) -> Craft:
    if row["crash"] == "yes":
        rows, cargo = row.number("rows"), "lost" if row["cargo lost"] == "yes" else "saved"
        told = "{} is destroyed. Those aboard escape with {} rows of damage, and any cargo is {}."
        log.add(LANDING_RULE, told, craft, rows, cargo, rests_on=row.cells)
        return replace(craft.with_armor("hull", 0), fate="crashes")
    points = row.number("points")
    total = points * (craft.fighters or 1)
    log.add(LANDING_RULE, "Each craft of {} takes {}, which is {} in all.", craft, points, total, rests_on=row.cells)
    return knock(craft, total, "hull", dice, log)
