"""The hyperspace jump: how long it takes, what can go wrong, and what it does to those nearby."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.damage import settle, strike
from rulesbook.battlespace.operations.attempts import Attempt, Row, bar_if_wrecked, cross_out, require
from rulesbook.battlespace.operations.charging import QUICK_RULE, bar_if_no_drive, quick_charge_target
from rulesbook.core import Bar, Check, Dice, Log, Total, refuse
from rulesbook.core.chance import chances
from rulesbook.core.errors import real_number, whole_number
from rulesbook.core.events import Events

JUMP_RULE, DRIVE_RULE, FIELD_RULE = "Making the Jump", "K-F Drive Damage", "Jump Field Damage"
LONGEST_JUMP = 30
COLLAR_TONS = 60_000
RESET_MINUTES = 60  # after the helium tank has failed
MISJUMPS = "misjumps"
ARRIVALS = ("arrives", "arrives, drive damaged", "off course")


def collars_needed(tons: float) -> int:
    """Docking collars that a DropShip, or a tug with its load, takes up."""
    return ceil(real_number("The tons docked", tons, 1, 10_000_000) / COLLAR_TONS)


def calculation_minutes(craft: Craft, dice: Dice, navigation: int = 0, pirate: bool = False) -> int:
    """Working out the jump. `navigation` is the Navigation Skill Level: higher is better."""
    whole_number("The Navigation Skill Level", navigation, 0, 12)
    has_computer = not craft.is_destroyed("computer") or craft.computer_penalty < craft.damage("computer")
    require(has_computer or not pirate, JUMP_RULE, f"With no computer, {craft} cannot work out a pirate point.")
    point = f"{'pirate' if pirate else 'standard'} point {'with' if has_computer else 'without'} computer"
    row = Row("ops-jump-time", point)
    return max(
        row.number("least"), (dice.roll("the jump calculations", 2) - navigation) * row.number("minutes a point")
    )


def programming_minutes(dice: Dice) -> int:
    return dice.roll("programming the drive", 3)


def initiation_minutes(dice: Dice) -> int:
    return ceil(dice.roll("starting the jump program", 2) / 2)


def jump_seconds(craft: Craft, light_years: float = LONGEST_JUMP) -> float:
    return real_number("The light years jumped", light_years, 0, LONGEST_JUMP) / 2 * craft.design.collars


def bar_to_jump(
    craft: Craft, dropships: Iterable[Craft] = (), load: Craft | None = None, are_docked: bool = False
) -> Bar | None:
    """Why no roll could make a jump. `load` is what the first DropShip, a tug, is pushing.

    Those that `are_docked` already may be locked to a wrecked collar, and still ride on it [Docking Collar].
    """
    if bar := bar_if_no_drive(craft, JUMP_RULE) or bar_if_wrecked(craft, JUMP_RULE):
        return bar
    if not craft.power:
        return Bar(JUMP_RULE, "{} has no power.", craft)
    if craft.damage("K-F drive destroyed"):
        return Bar(DRIVE_RULE, "The K-F drive of {} is destroyed.", craft)
    if load and not load.design.is_dropship:
        return Bar("Moving Damaged Craft", "A tug can bring only a DropShip through a jump.")
    taken, pushed = 0, load.design.tons if load else 0
    for dropship in dropships:
        if not dropship.design.is_dropship:
            return Bar(JUMP_RULE, "Only DropShips ride through a jump, and {} is not one.", dropship)
        if dropship.is_destroyed("K-F boom"):
            return Bar(JUMP_RULE, "{} cannot jump: its K-F boom is destroyed.", dropship)
        taken, pushed = taken + collars_needed(dropship.design.tons + pushed), 0
    collars = craft.design.collars if are_docked else craft.working_collars
    told = "The DropShips need {} collars, and {} has {}."
    return Bar(JUMP_RULE, told, taken, craft, collars) if taken > collars else None


@dataclass(frozen=True, repr=False)
class Jump(Attempt):
    """`charge_used` is in percent. `detour` is the percentage added to the way in from the jump point."""

    charge_used: int = 100
    detour: int = 0

    @property
    def has_arrived(self) -> bool:
        return self.result in ARRIVALS


def drive_targets(craft: Craft) -> dict[str, Total]:
    """The roll that each damaged part of the drive calls for, in the order that they are made."""
    tank, initiator, coil, controller = map(
        craft.damage, ("helium tank", "field initiator", "drive coil", "drive controller")
    )
    targets = {
        "helium tank": Total.of(("base", 5), ("tank boxes", 2 * tank)),
        "field initiator": Total.of(("base", 8)),
        "drive coil": Total.of(("base", 9), ("coil boxes", coil)),
        "drive controller": Total.of(("base", 6), ("other drive boxes", controller - 1 + coil + initiator)),
    }
    return {system: target for system, target in targets.items() if craft.damage(system)}


_STOPPED = {
    "helium tank": ("stays, and may try again in an hour", 0),
    "field initiator": ("aborts", 10),
    "drive coil": ("stays, drained and jump-sick", 100),
}


def _rolls_due(craft: Craft, quick_hours: float | None, station: Craft | None) -> dict[str, Total]:
    """The tank fails before any charge is drawn, so its roll comes ahead of a quick charge's."""
    refuse(bar_to_jump(craft))
    targets = drive_targets(craft)
    if quick_hours is None:
        return targets
    tank = {system: target for system, target in targets.items() if system == "helium tank"}
    return tank | {"quick charge": quick_charge_target(craft, quick_hours, station)} | targets


def jump_odds(craft: Craft, quick_hours: float | None = None, station: Craft | None = None) -> dict[str, Fraction]:
    """The exact chance of each result of `jump`, a roll at a time: together they can fall in too many ways."""
    found: defaultdict[str, Fraction] = defaultdict(Fraction)
    so_far = Fraction(1)
    for system, target in _rolls_due(craft, quick_hours, station).items():
        results = chances(partial(_result_of, craft, system, target))
        passed = results.pop("", Fraction(0))
        for result, chance in results.items():
            found[result] += so_far * chance
        so_far *= passed
    found["arrives"] += so_far
    return {result: chance for result, chance in found.items() if chance}


def _result_of(craft: Craft, system: str, target: Total, dice: Dice) -> str:
    failure = _try_part(craft, system, target, dice, Log(dice))
    return failure.result if failure else ""


def jump(
    craft: Craft, dice: Dice, quick_hours: float | None = None, log: Log | None = None, station: Craft | None = None
) -> Jump:
    """Make the jump. `quick_hours` is the time spent on a quick charge, from its own plant or from a `station`."""
    log = log or Log(dice)
    for system, target in _rolls_due(craft, quick_hours, station).items():
        if failure := _try_part(craft, system, target, dice, log):
            return failure
    log.add(JUMP_RULE, "{} jumps, and arrives safely.", craft)
    return Jump("arrives", craft, Events(log.events))


def _try_part(craft: Craft, system: str, target: Total, dice: Dice, log: Log) -> Jump | None:
    """None if the part holds; otherwise how the jump ends."""
    roll, rule = Check(target).roll(dice, f"the {system}"), QUICK_RULE if system == "quick charge" else DRIVE_RULE
    log.add(rule, "The {} of {} {}: it {}.", system, craft, roll, "holds" if roll.passed else "fails")
    if roll.passed:
        return None
    if system == "quick charge":
        return _lose_charge(craft, dice, log)
    if system == "drive controller":
        return _go_astray(craft, roll.failure, dice, log)
    result, used = _STOPPED[system]
    log.add(DRIVE_RULE, "{} {}, with {} percent of its charge spent.", craft, result, used)
    return Jump(result, craft, Events(log.events), used)


def _lose_charge(craft: Craft, dice: Dice, log: Log) -> Jump:
    row = Row("ops-quick-charge-failure", dice.roll("the failed quick charge", 2))
    lost, system = row.number("percent lost"), row["system"]
    craft = cross_out(craft, system, row["boxes"], dice, log)
    harm = (
        "" if system == "none" else f", and its {system} is {'destroyed' if craft.is_destroyed(system) else 'damaged'}"
    )
    log.add(QUICK_RULE, "{} loses {} percent of its charge{}.", craft, lost, harm, rests_on=row.cells)
    return Jump("loses charge" if system == "none" else "loses charge, drive damaged", craft, Events(log.events), lost)


def _go_astray(craft: Craft, margin: int, dice: Dice, log: Log) -> Jump:
    row = Row("ops-failed-jump", margin)
    result = row["result"].replace("arrives", "arrives, drive damaged")
    for system in ("coil", "controller"):
        craft = cross_out(craft, f"drive {system}", row[system], dice, log)
    detour = 10 * dice.roll("how far off course", 2) if result == "off course" else 0
    told = {
        "off course": f"arrives off course, drive damaged, with {detour} percent more to travel",
        "misjump": "misjumps and is lost",
    }
    log.add(DRIVE_RULE, "{} {}.", craft, told.get(result, result), rests_on=row.cells)
    after = replace(craft, fate=MISJUMPS) if result == "misjump" else craft
    return Jump(result, after, Events(log.events), 100, detour)


def field_damage(metres: float, dice: Dice) -> int:
    """Points to each facing of a craft this far from a jump. Each person aboard takes ten times as many."""
    row = Row("ops-jump-field", int(min(real_number("The distance in metres", metres, 0, 10**15), 10_000)))
    number = row.number("dice")
    return number and ceil(dice.roll("jump field damage", number) / row.number("divisor"))


def caught_in_field(craft: Craft, metres: float, dice: Dice) -> Attempt:
    log, points, after = Log(dice), field_damage(metres, dice), craft
    where = "each fighter" if craft.fighters else "each facing"
    log.add(
        FIELD_RULE, "{}, {:,} m away, takes {} on {}; each person takes {}.", craft, metres, points, where, points * 10
    )
    for facing in craft.design.facings:
        after = strike(after, points * (craft.fighters or 1), facing, dice, log, is_bay=False)
    return Attempt(f"{points} points", settle(craft, after, dice, log), Events(log.events))


def is_prone_to_sickness(dice: Dice) -> bool:
    """Rolled once in a character's life: a double means sickness at every jump."""
    return dice.roll("jump sickness, first die") == dice.roll("jump sickness, second die")


class Sickness(NamedTuple):
    penalty: int
    minutes: int


def jump_sickness(is_prone: bool, saved: bool = False) -> Sickness:
    """The penalty on skill rolls after a jump. `saved` is MechWarrior's Build Saving Roll."""
    return Sickness(1, 1) if not is_prone else Sickness(1, 5) if saved else Sickness(2, 15)
