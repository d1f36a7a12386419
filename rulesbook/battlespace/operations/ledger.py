"""A ship's repair and maintenance, week by week."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike

from rulesbook.battlespace.construction.costs import (
    Upkeep,
    fighter_maintenance,
    maintenance_values,
    printed_maintenance,
    stand_ins,
)
from rulesbook.battlespace.construction.examples import blueprint_of
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import Crew, Design
from rulesbook.battlespace.craft.marks import check_marks
from rulesbook.battlespace.operations.attempts import USUAL_SKILL, Attempt, bar_if_wrecked, require
from rulesbook.battlespace.operations.crew import after_days, check_work_week, crew_support, monthly_wages
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT
from rulesbook.battlespace.operations.hangar import (
    HULL,
    Hangar,
    bar_to_mend,
    crossed_off,
    fighter_job,
    flyable,
    repair_fighter,
)
from rulesbook.battlespace.operations.maintenance import (
    AREAS,
    CONDITIONS,
    FAILURE_RULE,
    MOTHBALLED,
    MOTHBALLING,
    POWERED_DOWN,
    fail_system,
    maintenance_cost,
    maintenance_due,
    wear,
)
from rulesbook.battlespace.operations.parts import part_price
from rulesbook.battlespace.operations.repairs import (
    DRIVE_CORE,
    REPAIR_RULE,
    WHOLE_DRIVE,
    Job,
    Yard,
    bar_to_repair,
    needs_work,
    patch_rule,
    points_missing,
    repair,
    repair_job,
    short_by,
)
from rulesbook.core import Bar, Dice, Log, load_table, refuse
from rulesbook.core.errors import BadInput, real_number, unknown, whole_number
from rulesbook.core.figures import cells_read
from rulesbook.core.files import write_file

YARD_HOURS = 168
MAX_WEEKS = 520
_MOST_FAILURES = 40  # in an area in a week; by then nothing is left to fail

_Purchase = tuple[str, int | None]  # a system, and its price if it has one


def has_upkeep(design: Design) -> bool:
    """Troops and buildings are kept up by BattleTech's rules, and lifeboats by none."""
    return bool(design.sheet) or design.kind in SMALL_CRAFT


def upkeep_of(craft: Craft) -> Upkeep:
    """Its blueprint's figures, or its row of the Maintenance Table, or the formulas applied to its record sheet.

    A fighter unit or shuttle has one figure, which stands as its structure's.
    """
    if not craft.design.sheet:
        return Upkeep(fighter_maintenance(craft.design), 0, 0)
    if craft.design.upkeep:
        structure, power, weapons, names = craft.design.upkeep
        rest = stand_ins(craft.design.bays, craft.design.clan, names)
        return Upkeep(structure, power, weapons + rest.weapons, rest.missing)
    name, listed = craft.design.name, load_table("battlespace", "ops-maintenance").labels["ship"]
    if name in listed and name in roster.roster() and craft.design == roster.design(name):
        return printed_maintenance(name)
    return maintenance_values(blueprint_of(craft.design))


@dataclass(frozen=True)
class Orders:
    """How a week is spent. `repairs` are the jobs to work on, in order; None takes on all that can be done here.

    Of those, `first` goes before the rest. `teams` jobs go on at once. A shortfall is shared evenly, unless `neglect`
    names the area that takes it first. `engineers` and `secondaries` replace the record sheet's numbers.
    """

    yard: Yard = "field"
    condition: str = CONDITIONS[0]
    hours: int = 80
    repairs: Sequence[str] | None = None
    teams: int = 1
    supervisor: int = USUAL_SKILL
    neglect: str = ""
    engineers: int | None = None
    secondaries: int | None = None
    first: str = ""

    def __post_init__(self) -> None:
        check_work_week(self.hours)
        if isinstance(self.repairs, str):
            object.__setattr__(self, "repairs", (self.repairs,))


@dataclass(frozen=True)
class Week:
    """A line of the ledger. `percent_met` runs structure, power, weapons.

    `c_bills` is for wages, small parts and new parts, but for the new parts that are `unpriced` by any source.
    """

    due: int
    support: int
    repair_hours: float
    percent_met: tuple[float, float, float]
    mended: tuple[str, ...]
    failed: tuple[str, ...]
    c_bills: int
    story: tuple[str, ...]
    unpriced: tuple[str, ...] = ()
    condition: str = ""  # unknown in older files


def percent_met(due: dict[str, int], support: int, neglect: str = "") -> dict[str, float]:
    """How much of each area's maintenance so many Support Points cover."""
    if neglect and neglect not in due:
        raise unknown("area of maintenance", neglect, due)
    others = sum(points for area, points in due.items() if area != neglect)
    shared = min(100, 100 * support / others) if others else 100
    met = {area: shared if points else 100 for area, points in due.items()}
    if due.get(neglect):
        met[neglect] = min(100, 100 * max(0, support - others) / due[neglect])
    return met


@dataclass(frozen=True, repr=False)
class Ledger:
    """It never changes: `after_week` gives the next one.

    `orders` stand for any week that is given none. `seed` is that of the ledger book's dice, once it has been in one.
    """

    craft: Craft
    upkeep: Upkeep
    weeks: tuple[Week, ...] = ()
    modifiers: tuple[int, int, int] = (0, 0, 0)  # each area's shortfall so far
    past_repair: tuple[str, ...] = ()  # systems that now need a new part
    begun: tuple[tuple[Job, float], ...] = ()  # unfinished jobs, and the hours put in
    hangar: Hangar = Hangar()  # noqa: RUF009  (immutable)
    orders: Orders = field(default_factory=Orders)
    seed: int | None = None
    outings: tuple[str, ...] = ()  # the battles and voyages whose damage has been entered

    def __post_init__(self) -> None:
        craft, design = self.craft, self.craft.design
        told = f"A ledger is for a ship, a fighter unit or a shuttle, and {craft} is not one."
        require(has_upkeep(design), FAILURE_RULE, told)
        for area, points in self.upkeep.areas.items():
            whole_number(f"The {area} MPV", points, 0, 10**9)
        check_marks(craft)
        for job, done in self.begun:
            real_number(f"The hours in begun for the {job.system}", done, 0, job.hours)
        for modifier in self.modifiers:
            whole_number("Each figure in modifiers", modifier, 0, 100_000)
        whole_number("The casualties recovered", self.hangar.casualties, 0, 0 if design.sheet else crossed_off(craft))

    @property
    def to_repair(self) -> list[str]:
        if self.craft.design.sheet:
            return needs_work(self.craft)
        return [HULL] if self.hangar.has_work(self.craft) else []

    def next_condition(self, wanted: str) -> str:
        """A ship that has been in use spends a week being made ready for mothballs [Maintenance]."""
        is_in_use = self.weeks and self.weeks[-1].condition not in ("", MOTHBALLING, MOTHBALLED)
        return MOTHBALLING if wanted == MOTHBALLED and is_in_use else wanted

    def due(self, condition: str) -> dict[str, int]:
        """A week's Maintenance Points, by area. Fighters that are gone for good need none."""
        craft, condition = self.craft, self.next_condition(condition)
        kept, full = (1, 1) if craft.design.sheet else (flyable(craft) + self.hangar.casualties, craft.design.strength)
        return {area: maintenance_due(mpv * kept // full, condition) for area, mpv in self.upkeep.areas.items()}

    def bar_to_job(self, system: str, orders: Orders) -> Bar | None:
        craft = crewed(self.craft, orders)
        if orders.yard == "field" and self.next_condition(orders.condition) == MOTHBALLED:
            return Bar("Maintenance", "A ship in mothballs has no crew to make repairs.")
        if not craft.design.sheet:
            return bar_to_mend(craft, self.hangar.is_casualty_next(craft))
        return bar_to_repair(craft, system, orders.yard)

    def job(self, system: str, orders: Orders) -> Job:
        """The next try at `system`, or `IllegalAction` if it cannot be made here."""
        refuse(self.bar_to_job(system, orders))
        craft = crewed(self.craft, orders)
        if not craft.design.sheet:
            return fighter_job(craft, self.hangar.is_casualty_next(craft), orders.supervisor, orders.yard)
        return repair_job(craft, system, orders.yard, orders.supervisor, new_part=system in self.past_repair)

    def hours_done(self, job: Job) -> float:
        """A job is as far along as it was, though another yard or supervisor has changed its length."""
        for old, done in self.begun:
            if (old.system, old.is_replacement) == (job.system, job.is_replacement):
                return done * job.hours / old.hours if job.target else min(done, job.hours)
        return 0

    def possible_repairs(self, orders: Orders) -> list[str]:
        """What can be worked on here, quickest first."""
        systems = [system for system in self.to_repair if not self.bar_to_job(system, orders)]
        return sorted(systems, key=lambda system: self.job(system, orders).hours)

    def after_week(self, dice: Dice, orders: Orders | None = None, log: Log | None = None) -> Ledger:
        """Make the week's repairs, spend what Support Points are left, and roll for failures."""
        orders, log = orders or self.orders, log or Log(dice)
        first = len(log.events)
        if not self.hangar.casualties:
            refuse(bar_if_wrecked(self.craft, FAILURE_RULE))
        if len(self.weeks) >= MAX_WEEKS:
            raise BadInput(f"A ledger holds {MAX_WEEKS} weeks. Start another with this ship.")
        manned, condition = crewed(self.craft, orders), self.next_condition(orders.condition)
        if condition != orders.condition:
            log.add("Maintenance", "{} spends this week being made ready for mothballs.", self.craft)
        crew, is_field = manned.design.crew, orders.yard == "field"
        worked, hours, mended, bought = self._repaired(orders, dice, log)
        support = crew_support(crew.engineers, crew.secondaries, orders.hours, hours if is_field else 0)
        due = self.due(orders.condition)
        met, craft, modifiers, failed = percent_met(due, support, orders.neglect), worked.craft, [], []
        for area, last_week in zip(AREAS, self.modifiers, strict=True):
            if not due[area]:
                modifiers.append(last_week)
                continue
            with cells_read() as cells:
                roll = wear(met[area], dice, last_week)
            modifiers.append(roll.modifier)
            told = "The {} gets {} percent of its maintenance: {}; systems failing: {}."
            part = f"{area} area" if craft.design.sheet else "unit"
            log.add(FAILURE_RULE, told, part, int(met[area]), roll.total, roll.failures, rests_on=tuple(cells))
            for _ in range(min(roll.failures, _MOST_FAILURES)):
                failure = fail_system(craft, area, dice, log)
                craft = failure.craft
                if failure.result != "nothing":
                    failed.append(failure.result)
        wages = 0 if condition == MOTHBALLED else round(monthly_wages(manned) * 7 / 30)
        c_bills = maintenance_cost(sum(due.values())) + wages + sum(price or 0 for _, price in bought)
        unpriced = tuple(system for system, price in bought if price is None)
        shares = met["structure"], met["power"], met["weapons"]
        story = tuple(map(str, log.events[first:]))
        week = Week(
            sum(due.values()), support, hours, shares, tuple(mended), tuple(failed), c_bills, story, unpriced, condition
        )
        is_tiring = self.craft.damage("crew quarters") and condition not in (POWERED_DOWN, MOTHBALLED)
        craft = after_days(craft, 7 if is_tiring else 0)
        structure, power, weapons = modifiers
        return replace(worked.with_craft(craft), weeks=(*self.weeks, week), modifiers=(structure, power, weapons))

    def _repaired(self, orders: Orders, dice: Dice, log: Log) -> tuple[Ledger, float, list[str], list[_Purchase]]:
        """The ledger after the week's repairs, the hours that they took, what was mended and what was bought."""
        crew, is_field = crewed(self.craft, orders).design.crew, orders.yard == "field"
        shift = orders.hours if is_field else YARD_HOURS
        teams = whole_number("teams", orders.teams, 1, 1000)
        pool = full = float(shift * (min(teams, crew.engineers, crew.secondaries) if is_field else teams))
        ledger, mended, bought = self, [], list[_Purchase]()
        systems = list(dict.fromkeys(self._wanted(orders)))
        for system in systems:
            refuse(self.bar_to_job(system, orders))  # before any roll
        shifts = dict.fromkeys(systems, float(shift))  # only one team at a time can work on a system
        while systems:
            system = systems.pop(0)
            while (left := min(shifts[system], pool)) > 0 and system in ledger.to_repair:
                job = ledger.job(system, orders)
                needed = job.hours - (done := ledger.hours_done(job))
                others = tuple(entry for entry in ledger.begun if entry[0].system != system)
                spent = min(needed, left)
                shifts[system], pool = shifts[system] - spent, pool - spent
                if spent < needed:
                    craft, done, purchases = _patched(ledger.craft, job, done + spent, log)
                    ledger, bought = replace(ledger, craft=craft, begun=(*others, (job, done))), bought + purchases
                    break
                attempt, purchases = ledger._attempt(job, orders, dice, log)
                bought += purchases
                barred = [x for x in ledger.past_repair if x != system or attempt.result != "mended"]
                ledger = replace(ledger, past_repair=tuple(barred), begun=others).with_craft(attempt.craft)
                if attempt.result == "mended":
                    mended.append(system)
                if attempt.result == "needs a new part":  # a long job, so it waits for the others
                    ledger = replace(ledger, past_repair=(*ledger.past_repair, system))
                    systems.append(system)
                    break
        return ledger, round(full - pool, 6), mended, bought

    def _wanted(self, orders: Orders) -> Sequence[str]:
        if orders.repairs is not None:
            return orders.repairs
        first = [orders.first] if orders.first in self.to_repair else []
        doomed = DRIVE_CORE if self.craft.damage(WHOLE_DRIVE) else ()  # they are replaced with it
        return [*first, *(system for system in self.possible_repairs(orders) if system not in doomed)]

    def _attempt(self, job: Job, orders: Orders, dice: Dice, log: Log) -> tuple[Attempt, list[_Purchase]]:
        craft = self.craft
        if not craft.design.sheet:
            box = repair_fighter(
                craft, dice, self.hangar.is_casualty_next(craft), None, orders.supervisor, log, orders.yard
            )
            return box, [(HULL, box.c_bills)]
        attempt = repair(craft, job, dice, log)
        return attempt, [_buy(craft, job.system, log)] if job.is_replacement and attempt.result == "mended" else []

    def with_craft(self, craft: Craft) -> Ledger:
        """After repairs or wear, which may change what is in the hangar, or clear a system of all its trouble."""
        if not craft.design.sheet:
            return replace(self, craft=craft, hangar=self.hangar.after(self.craft, craft))
        wanting = needs_work(craft)
        begun = tuple((job, done) for job, done in self.begun if job.system in wanting)
        return replace(self, craft=craft, past_repair=tuple(x for x in self.past_repair if x in wanting), begun=begun)

    def save(self, path: str | PathLike[str]) -> None:
        from rulesbook.battlespace.operations.ledger_file import encode_ledger  # which imports this module

        write_file(path, encode_ledger(self), replace=True)

    def __repr__(self) -> str:
        lines = [line for number, week in enumerate(self.weeks, 1) for line in (f"Week {number}", *week.story)]
        return "\n".join([*lines, repr(self.craft)])


def _patched(craft: Craft, job: Job, done: float, log: Log) -> tuple[Craft, float, list[_Purchase]]:
    """Unfinished armor or sail goes on a point at a time: the craft, the hours toward the next point, and the cost."""
    missing = 0 if job.target else points_missing(craft, job.system)
    if not (points := int(round(missing * done / job.hours, 6))):
        return craft, done, []
    log.add(patch_rule(job.system), "{} has {} of {} points of its {} made good.", craft, points, missing, job.system)
    purchase = _buy(short_by(craft, job.system, points), job.system, log)
    return short_by(craft, job.system, missing - points), max(0, done - job.hours * points / missing), [purchase]


def _buy(craft: Craft, system: str, log: Log) -> _Purchase:
    if price := part_price(craft, system):
        log.add(REPAIR_RULE, "The new {} costs {:,} C-bills, at {} prices.", *price)
    else:
        log.add(REPAIR_RULE, "No source gives the price of the new {}, so it is not counted.", system)
    return system, price.c_bills if price else None


def usual_crew(craft: Craft) -> Crew:
    """A small craft's sheet lists only its pilots, so it is given a technician a craft, and at least a team of two."""
    design = craft.design
    return design.crew if design.sheet else design.crew._replace(engineers=1, secondaries=max(1, design.strength - 1))


def crewed(craft: Craft, orders: Orders) -> Craft:
    """With the engineers whom `orders` give it."""
    crew = usual_crew(craft)
    for post in ("engineers", "secondaries"):
        if (number := getattr(orders, post)) is not None:
            crew = crew._replace(**{post: whole_number(post, number, 0, 100_000)})
    return craft if crew == craft.design.crew else replace(craft, design=replace(craft.design, crew=crew))
