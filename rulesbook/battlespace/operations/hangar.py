"""Mending fighters and shuttles, and keeping count of a unit's casualties [Fighter Repair]."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations.attempts import USUAL_SKILL, Attempt
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT
from rulesbook.battlespace.operations.repairs import FIGHTER_RULE, Job, Yard, crew_terms, dock_share, timed
from rulesbook.core import Bar, Check, Dice, Log, Total, refuse
from rulesbook.core.errors import whole_number
from rulesbook.core.events import Events

HULL = "hull armor"


def flyable(craft: Craft) -> int:
    """The fighters that are not crossed off, or 1 for a shuttle that is not."""
    return craft.fighters or int(craft.armor[0] > 0)


def crossed_off(craft: Craft) -> int:
    return craft.design.strength - flyable(craft)


def _with_one_more_box(craft: Craft) -> Craft:
    return replace(craft.with_armor("hull", craft.armor[0] + 1), fate="")


def _has_only_casualties(craft: Craft) -> bool:
    """Whether the next box to mend belongs to a craft that is crossed off."""
    return bool(craft.fate) or flyable(_with_one_more_box(craft)) > flyable(craft)


def bar_to_mend(craft: Craft, recovered: bool) -> Bar | None:
    if craft.design.kind not in SMALL_CRAFT:
        return Bar(FIGHTER_RULE, "{} is not a fighter unit or a shuttle.", craft)
    if craft.armor[0] == craft.design.armor[0]:
        return Bar(FIGHTER_RULE, "{} is not damaged.", craft)
    told = "What is left to mend in {} is a casualty: it must first be recovered."
    return Bar(FIGHTER_RULE, told, craft) if _has_only_casualties(craft) and not recovered else None


def fighter_job(craft: Craft, recovered: bool = False, supervisor: int = USUAL_SKILL, yard: Yard = "field") -> Job:
    """One try at a box. `recovered` is for a casualty."""
    refuse(bar_to_mend(craft, recovered))
    terms, hours = crew_terms(craft, supervisor), (18 if recovered else 6) * dock_share(yard, needs_dock=False)
    return Job(HULL, timed(hours, terms), Total.of(("difficulty", 6), *terms))


def box_price(craft: Craft, recovered: bool = False, price: int | None = None) -> int:
    """`price` is one craft's, if it is known."""
    if price is None:
        price = 20_000_000 if craft.design.clan else 4_000_000
    return whole_number("price", price, 0, 10**12) * (5 if recovered else 1) // 100


@dataclass(frozen=True, repr=False)
class FighterRepair(Attempt):
    hours: float
    c_bills: int


def repair_fighter(
    craft: Craft,
    dice: Dice,
    recovered: bool = False,
    price: int | None = None,
    supervisor: int = USUAL_SKILL,
    log: Log | None = None,
    yard: Yard = "field",
) -> FighterRepair:
    """Try for one box of a fighter unit or shuttle. `recovered` is for a casualty; `price` is one craft's."""
    job, cost = fighter_job(craft, recovered, supervisor, yard), box_price(craft, recovered, price)
    assert job.target
    log, roll = log or Log(dice), Check(job.target).roll(dice, "the repair")
    result, paid = ("mended", cost) if roll.passed else ("failed", 0)
    log.add(
        FIGHTER_RULE, "A box of {} {}: {}, after {:g} hours and {:,} C-bills.", craft, roll, result, job.hours, paid
    )
    return FighterRepair(
        result, _with_one_more_box(craft) if roll.passed else craft, Events(log.events), job.hours, paid
    )


class Hangar(NamedTuple):
    """What a unit's record sheet does not show. The flyable craft are mended first, then a casualty at a time."""

    casualties: int = 0  # crossed off, but recovered
    is_rebuilding: bool = False  # the row that is part mended is a casualty's

    def has_work(self, craft: Craft) -> bool:
        return craft.armor[0] < craft.design.armor[0] and bool(self.casualties or not _has_only_casualties(craft))

    def is_casualty_next(self, craft: Craft) -> bool:
        return self.is_rebuilding or (self.has_work(craft) and _has_only_casualties(craft))

    def after(self, before: Craft, now: Craft) -> "Hangar":
        """A casualty that is begun leaves the count, and a craft that wear has grounded joins it."""
        gained = flyable(now) - flyable(before)
        is_part_mended = now.armor[0] < now.design.armor[0] and not _has_only_casualties(now)
        return Hangar(self.casualties - gained, is_part_mended and (gained > 0 or (self.is_rebuilding and not gained)))
