"""The repair and maintenance ledger."""

import secrets
from collections import Counter
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.construction import Blueprint, blueprint_of, weapon
from rulesbook.battlespace.construction.costs import Upkeep
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import DROPSHIPS, LARGE_CRAFT
from rulesbook.battlespace.operations import (
    Ledger,
    Orders,
    crew_support,
    part_price,
    upkeep_of,
)
from rulesbook.battlespace.operations.crew import WORK_WEEKS
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT
from rulesbook.battlespace.operations.hangar import box_price
from rulesbook.battlespace.operations.ledger import usual_crew
from rulesbook.battlespace.operations.ledger_file import LEDGER_FILE, decode_ledger, encode_ledger, stage_of
from rulesbook.battlespace.operations.maintenance import AREAS, CONDITIONS
from rulesbook.battlespace.operations.repairs import SAIL, YARDS, parts_of
from rulesbook.core.dice import SeededDice
from rulesbook.core.errors import BadInput, RulesbookError, whole_number
from rulesbook.core.files import Document
from rulesbook.core.plain_data import from_data, to_data
from rulesbook_widgets.battlespace.operations.fleet import Ship, as_craft, check_kind, fleet
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, fields, update
from rulesbook_widgets.files.drafts import Draft, Drafts
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.lifeline import Lifeline, repeatable
from rulesbook_widgets.look.cards import beside, card, styled
from rulesbook_widgets.text import grid, notice
from rulesbook_widgets.workshop.form import Field, Form, Section

_ANY_JOB = "whatever can be done"
_KINDS = (*DROPSHIPS, *LARGE_CRAFT, *SMALL_CRAFT)
_WEEKS_SHOWN = 12
_ROLLS_A_WEEK = 100_000
_SECTIONS = (
    Section("Maintenance Point Values", [Field(area, area.capitalize(), 0, step=100, width=90) for area in AREAS]),
    Section(
        "This week",
        [
            Field("yard", "Place", "field", YARDS),
            Field("condition", "Ship's state", CONDITIONS[0], CONDITIONS),
            Field("hours", "Hours", 80, WORK_WEEKS),
            Field("engineers", "Engineers", 0, width=62),
            Field("secondaries", "Secondary engineers", 0, width=62),
            Field("casualties", "Casualties recovered", 0, width=62),
            Field("teams", "Repair teams (0 for none)", 1, width=62),
            Field("supervisor", "Supervisor's Tech roll", 4, range(13)),
            Field("neglect", "A shortfall falls on", "", {"all alike": "", **{area: area for area in AREAS}}),
        ],
    ),
)


class LedgerBook(Exhibit):
    """A ship's repairs, upkeep and failures, a week at a click. `ships` are your own, damage and all.

    Each new ledger has dice of its own, unless you fix the `seed`.
    """

    kind = LEDGER_FILE.name

    def __init__(self, *ships: Ship, seed: int | None = None) -> None:
        super().__init__()
        for ship in ships:
            check_kind(as_craft(ship), *_KINDS)
        self._fleet, self._seed = fleet([*ships, "Invader"], *_KINDS), seed
        self._plans = {ship.name: ship for ship in ships if isinstance(ship, Blueprint)}
        self._past: list[Ledger] = []
        self._lacking, self._is_filling = "", False
        self.ship, self.part = dropdown("Ship", options=list(self._fleet)), dropdown("Mark damage")
        self.first_job = dropdown("Repair first")
        self.form, self.outlook, self.pages = Form(_SECTIONS, self._on_edit), w.HTML(), w.HTML()
        self.files = FileBar("ledger.json", lambda _: encode_ledger(self._complete()), self._take, LEDGER_FILE.limit)
        self.drafts = Drafts(self.kind, self.files)
        self.start_button, self.mark_button = button("Start a ledger"), repeatable(button("Cross out a box"))
        self.week_button, self.undo_button = repeatable(button("Run a week", primary=True)), repeatable(button("Undo"))
        self.first_job.observe(lambda _: self._on_edit(), "value")
        self.start_button.on_click(lambda _: self.start(self._fleet[self.ship.value]))
        self.mark_button.on_click(lambda _: self.mark(self.part.value))
        self.week_button.on_click(lambda _: self.run_week())
        self.undo_button.on_click(lambda _: self._undo())
        ship = card(fields(self.ship, self.start_button), fields(self.part, self.mark_button), title="The ship")
        week = card(fields(self.first_job, self.week_button, self.undo_button))
        results = [week, styled(card(self.outlook, self.pages, title="The ledger"), "report")]
        desk = beside([ship, self.form], results, "even")
        self.children = (Lifeline(self), self.drafts, desk, styled(self.files, "card"))
        self.start(self._fleet[self.ship.value])

    def start(self, craft: Craft) -> None:
        plan = self._plans.get(craft.name)
        upkeep = upkeep_of(craft)
        numbers: Counter[str] = Counter()
        for group in (plan or blueprint_of(craft.design)).weapons if upkeep.missing else ():
            numbers[f"MPV of the {weapon(group.weapon, craft.design.clan)}"] += group.number
        lacking = "; ".join(f"{numbers[name] or 'each weapon'} × the {name}" for name in upkeep.missing)
        self._begin(Ledger(craft, upkeep._replace(missing=())), lacking)
        self.files.forget()
        self.drafts.turn_over()

    def _take(self, file: Document) -> None:
        if not self.drafts.restore(file, self._restore, self._draft()):
            self._begin(decode_ledger(file.content, file.name))
        self.drafts.turn_over(file)

    def _draft(self) -> Draft:
        values = self.form.values | {"first": self.first_job.value, "lacking": self._lacking}
        return Draft(self.kind, self.ledger.craft.name, stage_of(self.ledger), to_data(self.ledger), values)

    def _restore(self, draft: Draft) -> None:
        self._begin(from_data(Ledger, draft.work, "The ledger"), str(draft.values["lacking"]))
        self.form.fill(draft.values)
        self._list_jobs(draft.values["first"])
        self.draw()

    def _begin(self, ledger: Ledger, lacking: str = "") -> None:
        if ledger.seed is None:
            ledger = replace(ledger, seed=secrets.randbits(32) if self._seed is None else self._seed)
        self._past, self._lacking, orders = [], lacking, ledger.orders
        given = {name: value for name, value in to_data(orders).items() if value is not None}
        teams = 0 if orders.repairs is not None and not orders.repairs else orders.teams
        self.form.fill({**ledger.upkeep.areas, **usual_crew(ledger.craft)._asdict(), **given, "teams": teams})
        self.form.hide(["casualties"] if ledger.craft.design.sheet else ["power", "weapons", "yard", "neglect"])
        update(self.part, options=[part for part in parts_of(ledger.craft) if part != "ship destroyed"], index=0)
        self._open(ledger, orders.first)

    def mark(self, part: str) -> None:
        """Cross out one box of a system, a facing's armor or the sail, as a battle would."""
        craft = self.ledger.craft
        if part == SAIL:
            craft = replace(craft, sail_integrity=max(0, craft.sail_integrity - 1))
        elif (facing := part.removesuffix(" armor")) != part:
            craft = craft.with_armor(facing, max(0, craft.armor_on(facing) - 1))
        else:
            craft = craft.with_damage(part)
        typed = self.form.values
        self._turn_to(replace(self.ledger, craft=craft))
        self.form.controls["casualties"].value = typed["casualties"]

    def run_week(self) -> None:
        try:
            dice = SeededDice(self.ledger.seed or 0, _ROLLS_A_WEEK * len(self.ledger.weeks))
            self._turn_to(self._complete().after_week(dice))
        except RulesbookError as error:
            self.outlook.value = notice(error)

    def _turn_to(self, ledger: Ledger) -> None:
        self._past.append(self.ledger)
        self._open(ledger)
        self.drafts.keep(self._draft())

    def _undo(self) -> None:
        if self._past:
            self._open(self._past.pop())
            self.drafts.keep(self._draft())

    def _on_edit(self) -> None:
        if not self._is_filling:
            self.draw()
            self.drafts.keep(self._draft())

    def _open(self, ledger: Ledger, first: str = "") -> None:
        self.ledger: Ledger = ledger
        self.form.fill(self.form.values | {"casualties": ledger.hangar.casualties})
        self._list_jobs(first)
        self.draw()

    def _list_jobs(self, first: str) -> None:
        jobs = [_ANY_JOB, *self.ledger.to_repair]
        self._is_filling = True
        update(self.first_job, options=jobs, index=jobs.index(first) if first in jobs else 0)
        self._is_filling = False

    def _as_typed(self) -> Ledger:
        self.form.check()
        values = self.form.values
        upkeep = Upkeep(values["structure"], values["power"], values["weapons"])
        hangar = self.ledger.hangar._replace(casualties=values["casualties"])
        return replace(self.ledger, upkeep=upkeep, hangar=hangar, orders=self._orders())

    def _asking(self) -> str:
        """A request for the figures that no source gives, until the Weapons box has been changed to hold them."""
        is_unanswered = not self.ledger.weeks and self.form.values["weapons"] == self.ledger.upkeep.weapons
        request = f"Add to the Weapons box what no source gives: {self._lacking}."
        return request if self._lacking and is_unanswered else ""

    def _complete(self) -> Ledger:
        if request := self._asking():
            raise BadInput(request)
        return self._as_typed()

    def _orders(self) -> Orders:
        values: dict[str, Any] = {
            name: value for name, value in self.form.values.items() if name in Orders.__dataclass_fields__
        }
        teams = whole_number("The number of repair teams", values["teams"], 0, 1000)
        first = "" if self.first_job.value in (_ANY_JOB, None) else self.first_job.value
        return replace(Orders(**values), teams=max(1, teams), repairs=None if teams else (), first=first)

    def draw(self) -> None:
        self.undo_button.disabled = not self._past
        try:
            ledger = self._as_typed()
            self.outlook.value = self._outlook(ledger, ledger.orders)
        except RulesbookError as error:
            self.outlook.value = notice(error)
        self.pages.value = _pages(self.ledger)

    def _outlook(self, ledger: Ledger, orders: Orders) -> str:
        due = sum(ledger.due(orders.condition).values())
        support = crew_support(orders.engineers or 0, orders.secondaries or 0, orders.hours)
        told = f"{ledger.craft} needs {due:,} points a week. With nobody on repairs, the crew gives {support:,}."
        lacking = notice(self._asking()) if self._asking() else ""
        jobs = [_job_line(ledger, system, orders) for system in ledger.to_repair]
        table = (
            grid(("To repair", "Boxes", "Hours", "Roll", "Chance", "New part"), jobs)
            if jobs
            else "<p>Nothing needs repair.</p>"
        )
        return f"{lacking}{notice(told, good=support >= due)}{table}"

    def still_html(self) -> str:
        return f"{self.outlook.value}{self.pages.value}"


def _job_line(ledger: Ledger, system: str, orders: Orders) -> tuple[object, ...]:
    craft = ledger.craft
    boxes = f"{craft.damage(system)} of {craft.boxes(system)}" if craft.boxes(system) else ""
    if not craft.design.sheet:
        boxes = f"{craft.design.armor[0] - craft.armor[0]} of {craft.design.armor[0]}"
    if bar := ledger.bar_to_job(system, orders):
        return system, boxes, "", bar.reason, "", ""
    job = ledger.job(system, orders)
    done = round(ledger.hours_done(job), 1)
    hours = f"{round(job.hours, 1):g}" + (f" ({done:g} done)" if done else "")
    part = _price(craft, system) if job.is_replacement else ""
    if not craft.design.sheet:
        part = f"{box_price(craft, ledger.hangar.is_casualty_next(craft)):,} C-bills a box"
    if (target := job.target) is None:
        return system, boxes, hours, "none", "", part
    chance = chance_to_roll(target.value)
    return system, boxes, hours, str(target) if job.can_repeat else f"{target}, one try only", f"{chance:.0%}", part


def _price(craft: Craft, system: str) -> str:
    price = part_price(craft, system)
    return f"{price.c_bills:,} C-bills ({price.source})" if price else "no source gives a price"


def _counted(systems: tuple[str, ...]) -> str:
    return ", ".join(f"{system} ×{times}" if times > 1 else system for system, times in Counter(systems).items())


def _pages(ledger: Ledger) -> str:
    if not ledger.weeks:
        return ""
    header = ("Week", "Due", "Given", "Met", "Repair hours", "Mended", "Failed", "C-bills")
    lines = [
        (
            *(
                number,
                f"{week.due:,}",
                f"{week.support:,}",
                "/".join(dict.fromkeys(f"{x:.0f}%" for x in week.percent_met)),
            ),
            *(f"{round(week.repair_hours, 1):g}", _counted(week.mended), _counted(week.failed), f"{week.c_bills:,}"),
        )
        for number, week in enumerate(ledger.weeks, 1)
    ]
    story = "".join(f"<div>{escape(line)}</div>" for line in ledger.weeks[-1].story)
    spent = f"{sum(week.c_bills for week in ledger.weeks):,} C-bills so far, in wages and parts."
    if unpriced := [system for week in ledger.weeks for system in week.unpriced]:
        spent += escape(f" Add what no source prices: {', '.join(unpriced)}.")
    rolls = f'<details style="line-height:1.5"><summary>{spent} Last week\'s rolls:</summary>{story}</details>'
    return grid(header, lines[-_WEEKS_SHOWN:]) + rolls
