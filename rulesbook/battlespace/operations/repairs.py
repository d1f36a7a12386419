"""Mending critical systems, armor and sails."""

import re
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple, get_args

from rulesbook.battlespace.craft.craft import Craft, weapons_system
from rulesbook.battlespace.operations.attempts import USUAL_SKILL, Attempt, Row, bar_if_wrecked
from rulesbook.battlespace.operations.crew import after_days
from rulesbook.core import Bar, Check, Dice, Log, Total, refuse
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.events import Events
from rulesbook.core.reckoning import noted, percent, term

Yard = Literal["field", "dry dock", "pressurized dock"]

YARDS: tuple[Yard, ...] = get_args(Yard)
REPAIR_RULE, COMPONENT_RULE, FIGHTER_RULE = "Repair", "Component Repair", "Fighter Repair"
SAIL = "jump sail"
DRIVE_CORE = ("field initiator", "drive coil", "drive controller", "helium tank", "charging system")
WHOLE_DRIVE = "K-F drive destroyed"
_DRIVE_PARTS = (WHOLE_DRIVE, *DRIVE_CORE)
_HARD_TO_FIT = (*_DRIVE_PARTS, "lithium battery")


def supervisor_modifier(base_target: int) -> int:
    """From the supervising engineer's Tech target number in MechWarrior: lower is better [Repair Modifiers]."""
    own = term(whole_number("The supervisor's Tech target number", base_target, 0, 12), "Tech target")
    return int(noted("Supervisor's modifier", own - term(USUAL_SKILL, "for a usual engineer")))


def time_percent(modifier: int) -> int:
    """What a change in difficulty adds to a repair's time."""
    return int(noted("Percent added to the time", 10 * term(modifier, "points of difficulty")))


def repair_row(craft: Craft, system: str) -> str:
    design = craft.design
    if design.kind == "station" and system in ("grav deck", "station-keeping drive"):
        return "station grav deck" if system == "grav deck" else "station drive"
    if design.is_large and system == "crew quarters":
        return "large craft crew quarters"
    if re.fullmatch(r"bay \d( door)?", system):
        return "bay door" if system.endswith("door") else "cargo bay"
    kind = re.search(r"(capital weapons|weapons|thruster|bridge|computer)$", system)
    return kind[1] if kind else system


def lost_bays(craft: Craft, system: str) -> list[int]:
    return [place for place in craft.lost_bays if weapons_system(craft.design.bays[place], craft.design) == system]


def parts_of(craft: Craft) -> list[str]:
    """All that can be damaged: critical systems by name, then each facing's armor, then the sail."""
    design = craft.design
    systems = sorted(craft.grid.masks, key=str.casefold) if design.sheet else []
    return [*systems, *(f"{facing} armor" for facing in design.facings), *([SAIL] if design.sail_integrity else [])]


def needs_work(craft: Craft) -> list[str]:
    """Everything that can be worked on: critical systems, then each facing's armor, then the sail."""
    design = craft.design
    systems = [hit.system for hit in craft.hits] + [weapons_system(design.bays[i], design) for i in craft.lost_bays]
    plates = [
        f"{x} armor" for x, left, full in zip(design.facings, craft.armor, design.armor, strict=True) if left < full
    ]
    return [*dict.fromkeys(systems), *plates, *([SAIL] if craft.sail_integrity < design.sail_integrity else [])]


def points_missing(craft: Craft, system: str) -> int:
    """Of the sail, or of a facing's armor."""
    if system == SAIL:
        return craft.design.sail_integrity - craft.sail_integrity
    facing = system.removesuffix(" armor")
    return craft.design.armor[craft.design.facings.index(facing)] - craft.armor_on(facing)


def short_by(craft: Craft, system: str, points: int) -> Craft:
    """With just so many points missing from the sail, or from a facing's armor."""
    gain, facing = points_missing(craft, system) - points, system.removesuffix(" armor")
    if system == SAIL:
        return replace(craft, sail_integrity=craft.sail_integrity + gain)
    return craft.with_armor(facing, craft.armor_on(facing) + gain)


def patch_rule(system: str) -> str:
    return "Jump Sail Repair" if system == SAIL else "Armor Repair"


class Job(NamedTuple):
    """One try at a repair. `target` is None if no roll is needed."""

    system: str
    hours: float
    target: Total | None = None
    can_repeat: bool = True
    is_replacement: bool = False

    def __repr__(self) -> str:
        roll = f"needs {self.target}{'' if self.can_repeat else ', one try only'}" if self.target else "no roll"
        return f"{'Replace' if self.is_replacement else 'Repair'} {self.system}: {round(self.hours, 2):g} hours, {roll}"


def crew_terms(craft: Craft, supervisor: int) -> tuple[tuple[str, int], ...]:
    is_self_sealing = craft.design.clan and craft.design.sheet is not None and craft.design.kind != "station"
    return ("supervisor", supervisor_modifier(supervisor)), ("Clan self-sealing", -is_self_sealing)


def timed(hours: float, terms: tuple[tuple[str, int], ...]) -> float:
    share = percent(100 + time_percent(sum(value for _, value in terms)))
    return float(noted("Hours for one try", term(Fraction(hours), "hours") * share))


def dock_share(yard: Yard, needs_dock: bool) -> float:
    """The part of a job's stated time that it takes in this yard [Repair Facilities]."""
    if yard not in YARDS:
        raise unknown("place of repair", yard, YARDS)
    return 1 if yard == "field" else 0.5 if not needs_dock else 0.75 if yard == "pressurized dock" else 1


def _needs_dock(craft: Craft, system: str) -> bool:
    if system == SAIL or system.endswith(" armor"):
        return system == SAIL
    is_ruined_tank = system == "reaction mass" and craft.is_destroyed(system)
    return is_ruined_tank or Row("ops-repair", repair_row(craft, system))["where"] == "dry dock"


def bar_to_repair(craft: Craft, system: str, yard: Yard) -> Bar | None:
    if bar := bar_if_wrecked(craft, REPAIR_RULE):
        return bar
    if not craft.design.sheet:
        return Bar(FIGHTER_RULE, "{} is a small craft: use repair_fighter.", craft)
    if system not in (wanting := needs_work(craft)):
        raise unknown(f"damage on {craft} to the", system, wanting)
    if yard != "field":
        return None
    if not (craft.design.crew.engineers and craft.design.crew.secondaries):
        return Bar("Repair Modifiers", "A repair needs an engineer and a secondary engineer.")
    if system == SAIL:
        return Bar("Jump Sail Repair", "A sail is mended only in dry dock.")
    return Bar(COMPONENT_RULE, "The {} needs a dry dock.", system) if _needs_dock(craft, system) else None


def repair_job(
    craft: Craft, system: str, yard: Yard = "field", supervisor: int = USUAL_SKILL, new_part: bool = False
) -> Job:
    """The time and the roll for one box of a system, or for all of a facing's armor or of the sail.

    With `new_part`, or where the book allows nothing else, the whole system is replaced.
    """
    refuse(bar_to_repair(craft, system, yard))
    design, share = craft.design, dock_share(yard, _needs_dock(craft, system))
    if system == SAIL:
        return Job(system, 4 * points_missing(craft, system) * share, is_replacement=True)
    if system.endswith(" armor"):
        return Job(system, points_missing(craft, system) / 3 * share, is_replacement=True)
    row, is_destroyed = Row("ops-repair", repair_row(craft, system)), craft.is_destroyed(system)
    difficulty, hours = row["destroyed" if is_destroyed else "damaged"], float(row["hours"]) * share
    if system == "escape systems":  # timed by the pod or boat
        hours *= max(1, ceil((design.escape_pods + design.lifeboats) / craft.boxes(system)))
    terms = crew_terms(craft, supervisor)
    if new_part or difficulty == "X" or not craft.damage(system):
        target = Total.of(("new part", 9 if system in _HARD_TO_FIT else 7), *terms)
        return Job(system, timed(hours if row["damaged"] == "X" else 10 * hours, terms), target, is_replacement=True)
    target = Total.of(("difficulty", int(difficulty.removesuffix("NR"))), *terms)
    return Job(system, timed(hours, terms), target, can_repeat=not difficulty.endswith("NR"))


def repair(craft: Craft, job: Job, dice: Dice, log: Log | None = None) -> Attempt:
    """Roll for a job. The result is "mended", "failed", or "needs a new part" when it may not be tried again."""
    log, system, design = log or Log(dice), job.system, craft.design
    if job.target is None:
        log.add(patch_rule(system), "{} has its {} made good.", craft, system)
        return Attempt("mended", short_by(craft, system, 0), Events(log.events))
    bays = [] if job.is_replacement else lost_bays(craft, system)
    rule, verb = (REPAIR_RULE, "Replacing") if job.is_replacement else (COMPONENT_RULE, "Repairing")
    passes = []
    for part in [f"{design.bays[place]} bay" for place in bays] or [system]:
        roll = Check(job.target).roll(dice, f"the {part}")
        log.add(rule, "{} the {} of {} {}: {}.", verb, part, craft, roll, "done" if roll.passed else "it fails")
        passes.append(roll.passed)
    is_whole = job.is_replacement or (bays and all(passes))
    after = craft.repaired(system, craft.damage(system) if is_whole else int(any(passes)))
    revived = (
        lost_bays(craft, system)
        if job.is_replacement and passes[0]
        else [x for x, ok in zip(bays, passes, strict=False) if ok]
    )
    after = replace(after if any(passes) else craft, lost_bays=tuple(x for x in craft.lost_bays if x not in revived))
    if system == WHOLE_DRIVE and passes[0]:
        for part in _DRIVE_PARTS:
            after = after.repaired(part, after.damage(part))
    result = "mended" if all(passes) else "failed" if job.can_repeat else "needs a new part"
    return Attempt(result, after_days(after, 0), Events(log.events))
