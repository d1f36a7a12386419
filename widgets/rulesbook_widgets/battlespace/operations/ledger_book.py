"""The repair and maintenance ledger."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as w

from rulesbook.battlespace.construction.costs import Upkeep
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import DROPSHIPS, LARGE_CRAFT
from rulesbook.battlespace.craft.fuel import refuelled
from rulesbook.battlespace.operations import Ledger, Orders, Return, entered, upkeep_of
from rulesbook.battlespace.operations.crew import WORK_WEEKS
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT
from rulesbook.battlespace.operations.homecoming import Homecoming, is_fitted
from rulesbook.battlespace.operations.ledger import usual_crew
from rulesbook.battlespace.operations.ledger_file import LEDGER_FILE, decode_ledger, encode_ledger, stage_of
from rulesbook.battlespace.operations.maintenance import AREAS, CONDITIONS
from rulesbook.battlespace.operations.repairs import SAIL, YARDS, parts_of
from rulesbook.core import counted
from rulesbook.core.dice import SeededDice
from rulesbook.core.errors import RulesbookError, whole_number
from rulesbook.core.files import Document, read_document
from rulesbook.core.plain_data import from_data, to_data
from rulesbook_widgets.battlespace.operations.arrivals import Arrivals
from rulesbook_widgets.battlespace.operations.departures import Departures
from rulesbook_widgets.battlespace.operations.fleet import Ship, as_craft, check_kind, fleet
from rulesbook_widgets.battlespace.operations.ledger_pages import house_mark, outlook, pages
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, fields, set_visible, update
from rulesbook_widgets.files.drafts import Draft, Drafts
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.lifeline import Lifeline, repeatable
from rulesbook_widgets.look.cards import beside, card, styled
from rulesbook_widgets.look.page import bring_into_view
from rulesbook_widgets.text import notice
from rulesbook_widgets.workshop.form import Field, Form, Section

_ANY_JOB = "whatever can be done"
_KINDS = (*DROPSHIPS, *LARGE_CRAFT, *SMALL_CRAFT)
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
        self._past: list[Ledger] = []
        self._is_filling = False
        self.ship, self.part = dropdown("Ship", options=list(self._fleet)), dropdown("Mark damage")
        self.first_job = dropdown("Repair first")
        self.form, self.outlook, self.pages = Form(_SECTIONS, self._on_edit), w.HTML(), w.HTML()
        self.files = FileBar("ledger.json", lambda _: encode_ledger(self._as_typed()), self._take, LEDGER_FILE.limit)
        self.drafts = Drafts(self.kind, self.files)
        self.start_button, self.mark_button = button("Start a ledger"), repeatable(button("Cross out a box"))
        self.week_button, self.undo_button = repeatable(button("Run a week", primary=True)), repeatable(button("Undo"))
        self.first_job.observe(lambda _: self._on_edit(), "value")
        self.start_button.on_click(lambda _: self.start(self._fleet[self.ship.value]))
        self.mark_button.on_click(lambda _: self.mark(self.part.value))
        self.week_button.on_click(lambda _: self.run_week())
        self.undo_button.on_click(lambda _: self._undo())
        self.refuel_button, self.house_mark = button("Refuel"), w.HTML()
        self.refuel_button.on_click(lambda _: self._change_craft(refuelled(self.ledger.craft)))
        self.arrivals, self.departures = Arrivals(self._enter), Departures(self)
        self.form.children[0].children += (self.house_mark,)
        marks = fields(self.part, self.mark_button, self.refuel_button)
        ship = card(fields(self.ship, self.start_button), marks, title="The ship")
        week = card(fields(self.first_job, self.week_button, self.undo_button))
        results = [week, styled(card(self.outlook, self.pages, title="The ledger"), "report")]
        desk = beside([ship, self.form, self.departures], results, "even")
        self._desk = w.VBox([desk, styled(self.files, "card")])
        self.children = (Lifeline(self), self.drafts, self.arrivals, self._desk, self.departures.annex)
        self.start(self._fleet[self.ship.value])

    def start(self, craft: Craft) -> None:
        self._begin(Ledger(craft, upkeep_of(craft)))
        self.files.forget()
        self.drafts.turn_over()

    def receive(self, home: Homecoming) -> None:
        """Take craft that are back from a battle or a voyage. If it is plain where the first one belongs, enter it."""
        arrivals, away = self.arrivals, self.departures.name_of(self.ledger.craft)
        own = [back for back in home.returns if back.after.name == away and not back.is_prize]
        arrivals.offer(home._replace(returns=[*own, *(back for back in home.returns if back not in own)]))
        set_visible(self.drafts.saved, away)  # the card lists the ledgers that matter to a newly opened book
        if own and own[0].entry not in self.ledger.outings:
            arrivals.tell(self._add(own[0]))
            arrivals.list_ledgers()
        elif away and not own:
            arrivals.tell(f"{self.ledger.craft} did not come back. The ledger is as it was.", good=False)
        elif arrivals.is_plain and arrivals.chosen.side == home.side:
            arrivals.enter()
        else:
            arrivals.tell("Choose a craft and its ledger, and press the button.")
            set_visible(self._desk, away)

    def _enter(self, back: Return, path: Path | None) -> str:
        if path is None:
            self.start(back.before)
        elif path != self.drafts.keeper.path:
            self.files.take(read_document(path))
        bring_into_view(self)
        return f"{back.after}'s damage is in this ledger." if back.entry in self.ledger.outings else self._add(back)

    def _add(self, back: Return) -> str:
        self._turn_to(entered(back, self.ledger))
        jobs, lost = counted(len(self.ledger.to_repair), "repair"), back.before.fighters - back.after.fighters
        saved = f" Of {counted(lost, 'fighter')} shot down, {back.recovered or 'none'} can be rebuilt." if lost else ""
        return f"{back.after} is in the ledger below, with {jobs} to make.{saved}"

    def _take(self, file: Document) -> None:
        if not self.drafts.restore(file, self._restore, self._draft()):
            self._begin(decode_ledger(file.content, file.name))
        self.drafts.turn_over(file)

    def _draft(self) -> Draft:
        values = self.form.values | {"first": self.first_job.value}
        return Draft(self.kind, self.ledger.craft.name, stage_of(self.ledger), to_data(self.ledger), values)

    def _restore(self, draft: Draft) -> None:
        self._begin(from_data(Ledger, draft.work, "The ledger"))
        self.form.fill(draft.values)
        self._list_jobs(draft.values["first"])
        self.draw()

    def _begin(self, ledger: Ledger) -> None:
        if ledger.seed is None:
            ledger = replace(ledger, seed=secrets.randbits(32) if self._seed is None else self._seed)
        self._past, orders = [], ledger.orders
        given = {name: value for name, value in to_data(orders).items() if value is not None}
        teams = 0 if orders.repairs is not None and not orders.repairs else orders.teams
        self.form.fill({**ledger.upkeep.areas, **usual_crew(ledger.craft)._asdict(), **given, "teams": teams})
        self.form.hide(["casualties"] if ledger.craft.design.sheet else ["power", "weapons", "yard", "neglect"])
        parts = [it for it in parts_of(ledger.craft) if it != "ship destroyed" and is_fitted(ledger.craft.design, it)]
        update(self.part, options=parts, index=0)
        self._fleet.setdefault(ledger.craft.name, Craft.new(ledger.craft.design, ledger.craft.name))
        update(self.ship, options=list(self._fleet), value=ledger.craft.name)
        self._open(ledger, orders.first)
        set_visible(self._desk, True)

    def mark(self, part: str) -> None:
        """Cross out one box of a system, a facing's armor or the sail, as a battle would."""
        craft = self.ledger.craft
        if part == SAIL:
            craft = replace(craft, sail_integrity=max(0, craft.sail_integrity - 1))
        elif (facing := part.removesuffix(" armor")) != part:
            craft = craft.with_armor(facing, max(0, craft.armor_on(facing) - 1))
        else:
            craft = craft.with_damage(part)
        self._change_craft(craft)

    def _change_craft(self, craft: Craft) -> None:
        typed = self.form.values
        self._turn_to(replace(self.ledger, craft=craft))
        self.form.controls["casualties"].value = typed["casualties"]

    def run_week(self) -> None:
        try:
            dice = SeededDice(self.ledger.seed or 0, _ROLLS_A_WEEK * len(self.ledger.weeks))
            self._turn_to(self._as_typed().after_week(dice))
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
        house = self.ledger.upkeep.missing if values["weapons"] == self.ledger.upkeep.weapons else ()
        upkeep = Upkeep(values["structure"], values["power"], values["weapons"], house)
        hangar = self.ledger.hangar._replace(casualties=values["casualties"])
        return replace(self.ledger, upkeep=upkeep, hangar=hangar, orders=self._orders())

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
            self.outlook.value, self.house_mark.value = outlook(ledger), house_mark(ledger)
        except RulesbookError as error:
            self.outlook.value = notice(error)
        self.pages.value = pages(self.ledger)
        craft = self.ledger.craft
        self.refuel_button.description = f"Refuel ({craft.fuel:,} of {craft.fuel_capacity:,} points)"
        set_visible(self.refuel_button, refuelled(craft) != craft)

    def still_html(self) -> str:
        return f"{self.outlook.value}{self.pages.value}{self.house_mark.value}"
