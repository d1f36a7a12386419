"""The base of a ship designer: a form, a budget and faults that follow it, files, a record sheet and a battle."""

import os
from collections.abc import Collection, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import ipywidgets as w

from rulesbook.core.errors import BadInput, Bar, FileError, IllegalAction, RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.game import Game
from rulesbook.core.keeping import describe, kind_of, saved_work
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.tabletop.colours import BLUE, RED
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row, set_visible
from rulesbook_widgets.files.drafts import Draft, Drafts
from rulesbook_widgets.files.file_bar import FileBar
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.look.cards import beside, card, styled
from rulesbook_widgets.look.page import bring_into_view
from rulesbook_widgets.play.arena import Arena
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.text import grid, notice, notice_box, rule_reference
from rulesbook_widgets.workshop.differences import Differences, Listed
from rulesbook_widgets.workshop.form import Field, Form, Rows, Section
from rulesbook_widgets.workshop.record_sheet import RecordSheet

__all__ = ["Budget", "Designer", "Field", "Report", "Rows", "Section"]

D = TypeVar("D")


class Budget(NamedTuple):
    """Something that a design spends, item by item. With a `limit` it gets a bar."""

    name: str
    items: Mapping[str, float]
    limit: float | None = None
    unit: str = ""


class Report(NamedTuple):
    """What the rules make of a design. A fault is its rule and its reason. `note` may say which figures are ours."""

    budgets: Sequence[Budget] = ()
    ratings: Mapping[str, object] = {}
    faults: Sequence[Bar] = ()
    note: str = ""
    all_clear: str = "The design is legal."


def _amount(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def _budget_html(budget: Budget) -> str:
    spent, limit, bar = sum(budget.items.values()), budget.limit, ""
    total = f"{_amount(spent)} {budget.unit}"
    if limit is not None:
        left = round(limit - spent, 6)
        total = f"{_amount(spent)} of {_amount(limit)} {budget.unit}, {_amount(abs(left))} "
        total += "over" if left < 0 else "left"
        share = min(1, max(0, spent / limit)) if limit > 0 else 1
        filled = f'<div style="height:8px;width:{share:.0%};background:{RED if left < 0 else BLUE}"></div>'
        bar = f'<div style="background:#8884;border-radius:4px;overflow:hidden;margin:4px 0">{filled}</div>'
    items = grid((), [(name, _amount(amount)) for name, amount in budget.items.items() if amount])
    return f'<div style="margin-bottom:8px"><b>{escape(budget.name)}</b>: {escape(total)}{bar}{items}</div>'


def report_html(game: str, report: Report) -> str:
    faults = "".join(f"<li>{escape(reason)} {rule_reference(game, rule)}</li>" for rule, reason in report.faults)
    verdict = notice(f"✓ {report.all_clear}", good=True)
    if faults:
        verdict = notice_box(f'<b>To mend</b><ul style="margin:0;padding-left:18px">{faults}</ul>')
    ratings = f'<div style="margin:8px 0">{grid((), report.ratings.items())}</div>'
    budgets = "".join(map(_budget_html, report.budgets))
    return f'<div style="line-height:1.5">{verdict}{ratings}{budgets}<small>{escape(report.note)}</small></div>'


class Designer(Exhibit, Generic[D]):
    """A game subclasses this, and supplies `report`, `draw_sheet`, `write`, `read` and `battle`.

    The form's names are the fields of the design, a dataclass. Where they are not, override `build` and `values_of`.
    `examples` are designs to start from, and `battle_fields` stand beside the battle button.
    """

    kind: ClassVar[str]  # what its files are called, such as "<game> design"
    file_limit: ClassVar[int]  # in bytes

    def __init__(
        self,
        game: str,
        design: D,
        sections: Sequence[Section],
        examples: Mapping[str, D] | None = None,
        battle_fields: Sequence[Field] = (),
        file_name: str = "design.json",
    ) -> None:
        super().__init__()
        self._game, self.design = game, design
        self._error: RulesbookError | None = None  # why the form's values are not a design, if they are not
        self.form, self.battle_form = Form(sections, self._on_edit), Form([Section("", battle_fields)])
        self.summary, self.message = styled(w.HTML(), "figures"), w.HTML()
        self.files = FileBar(file_name, self._encode, self._take, self.file_limit, update=self._update)
        self.drafts, self.arena = Drafts(self.kind, self.files), Arena()
        own_battles = (kept for kept in saved_work() if (kept.game, kept.scenario) == (game, "custom"))
        self.arena.last_battle.offer(describe(self.replaced) or own_battles)
        self.differences = Differences()
        self.sheet = RecordSheet(name=f"{Path(file_name).stem}.svg")
        self.battle_button = button("Send into battle", primary=True)
        self.battle_button.on_click(lambda _: self.send_into_battle())
        self.battle_row = row(self.battle_button)
        self._sheet_card = card(self.sheet, title="Record sheet")
        inputs = [self._example_card(examples), self.form] if examples else [self.form]
        results = [styled(card(self.summary), "report"), card(self.battle_form, self.battle_row, self.message)]
        self.children: tuple[w.Widget, ...] = (
            Lifeline(self),
            self.drafts,
            self.differences,
            beside(inputs, results),
            styled(self.files, "card"),
            self._sheet_card,
            self.arena,
        )
        self._fill(design)

    @property
    def panel(self) -> PlayPanel | None:
        return self.arena.panel

    def report(self, design: D) -> Report:
        raise NotImplementedError

    def draw_sheet(self, design: D) -> Svg:
        """Called for legal designs only."""
        raise NotImplementedError

    def write(self, design: D, name: str) -> bytes:
        raise NotImplementedError

    def write_over(self, design: D, old: Document) -> bytes:
        """The new contents for a file that exists. Override this if such a file may hold more than the design."""
        return self.write(design, Path(old.name).name)

    def read(self, content: bytes, name: str) -> D:
        raise NotImplementedError

    @staticmethod
    def is_foreign(file: Document) -> bool:
        """Whether this is another program's file that `convert` opens. Such a file is never written."""
        return False

    def convert(self, file: Document) -> tuple[D, Mapping[str, Sequence[str]]]:
        """The design in a foreign file, and under headings each way in which it differs from the file."""
        raise NotImplementedError

    def battle(self, design: D, **choices: Any) -> Game:
        """A game in which the first side has the design. `choices` are the values of the `battle_fields`."""
        raise NotImplementedError

    def seat(self, game: Game) -> PlayPanel:
        return PlayPanel(game)

    def build(self, values: dict[str, Any]) -> D:
        return from_data(type(self.design), to_data(self.design) | values, "The design")

    def values_of(self, design: D) -> dict[str, Any]:
        return dict(to_data(design))

    def hidden(self, values: dict[str, Any]) -> Collection[str]:
        """The fields and lists that do not apply to a design with these values."""
        return ()

    def title_of(self, values: dict[str, Any]) -> str:
        """What a list of saved work calls the design."""
        return str(values.get("name", ""))

    def show(self, design: D) -> None:
        """Put `design` in the form. The draft of the last one stays in the list of saved work."""
        self._fill(design)
        self.differences.hide()
        self.files.forget()
        self.drafts.turn_over()

    def _fill(self, design: D) -> None:
        self.design = design
        self.form.fill(self.values_of(design))
        self._assess(is_edited=False)

    def _design_to_save(self) -> D:
        if self._error:
            raise BadInput(f"Not saved. {self._error}")
        return self.design

    def _check_not_foreign(self, file: Document) -> None:
        if self.is_foreign(file):
            raise FileError(
                f"Not saved. {Path(file.name).name} is for another program. Choose a new name, ending .json."
            )

    def _encode(self, name: str) -> bytes:
        self._check_not_foreign(Document(name, b""))
        return self.write(self._design_to_save(), name)

    def _update(self, old: Document) -> bytes:
        self._check_not_foreign(old)
        return self.write_over(self._design_to_save(), old)

    def _take_foreign(self, file: Document) -> None:
        design, differences = self.convert(file)
        self.show(design)
        self.files.name.value = f"{os.path.splitext(file.name)[0]}.json"
        self.differences.tell(Listed(Path(file.name).name, differences))
        self.drafts.keep(self._draft())
        bring_into_view(self.differences)

    def _take(self, file: Document) -> bool:
        if self.is_foreign(file):
            self._take_foreign(file)
            return False
        if not self.drafts.restore(file, self._restore, self._draft()):
            self._fill(self.read(file.content, file.name))
            self.differences.hide()
        self.drafts.turn_over(file)
        if file.path is None or not kind_of(file.content):  # uploads and spreadsheets are in no list of saved work
            self.drafts.keep(self._draft())
        return True

    def _draft(self) -> Draft:
        values = self.form.values
        if listed := self.differences.listed:
            values = values | {"differences": to_data(listed)}
        return Draft(self.kind, self.title_of(values), "", to_data(self.design), values)

    def _restore(self, draft: Draft) -> None:
        self.design = from_data(type(self.design), draft.work, "The design")
        self.form.fill(draft.values)
        self.differences.hide()
        if listed := draft.values.get("differences"):
            self.differences.tell(from_data(Listed, listed, "The differences"))
        self._assess(is_edited=True)

    def send_into_battle(self) -> None:
        """Open a play panel under the designer, in place of the last one."""
        try:
            self.battle_form.check()
            self.arena.seat(lambda: self.seat(self.battle(self.design, **self.battle_form.values)))
            self.message.value = ""
        except RulesbookError as error:
            self.message.value = notice(error)

    def _example_card(self, examples: Mapping[str, D]) -> w.VBox:
        # A button, so that brushing the list does not throw away a design.
        self.examples = dropdown("Start from", options=list(examples))
        self.example_button = button("Open")
        self.example_button.on_click(lambda _: self.show(examples[self.examples.value]))
        return card(row(self.examples, self.example_button))

    def _on_edit(self) -> None:
        self._assess(is_edited=True)
        self.drafts.keep(self._draft())

    def _assess(self, is_edited: bool) -> None:
        values, sheet, self._error = self.form.values, None, None
        self.form.hide(self.hidden(values))
        try:
            self.form.check()
            if is_edited:
                self.design = self.build(values)
            report = self.report(self.design)
            self.summary.value = report_html(self._game, report)
            sheet = None if report.faults else self.draw_sheet(self.design)
        except IllegalAction as error:
            self._error = error
            self.summary.value = report_html(self._game, Report(faults=[Bar(error.rule, error.reason)]))
        except RulesbookError as error:
            self._error, self.summary.value = error, notice(error)
        self.sheet.show(sheet)
        set_visible(self._sheet_card, sheet)
        self.battle_button.disabled = sheet is None

    def still_svg(self) -> str | None:
        return self.sheet.still_svg()

    def still_html(self) -> str | None:
        return str(self.summary.value)
