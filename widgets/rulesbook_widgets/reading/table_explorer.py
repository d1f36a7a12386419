"""Any table: choose the inputs or roll for them, see where the result comes from, and type in your own."""

from html import escape
from random import Random

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.dice import SeededDice
from rulesbook.core.errors import BadInput, RulesbookError, UnknownName
from rulesbook.core.figures import SOURCES
from rulesbook.core.table_html import source_badge, table_html
from rulesbook.owner import set_figure
from rulesbook.owner.chosen import location
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row, set_visible
from rulesbook_widgets.text import notice

_MOST_ROWS = 22  # a longer table shows only the rows around the chosen one


class TableExplorer(Exhibit):
    """`start` gives the keys of the cell that is lit at first."""

    def __init__(self, game: str, name: str, *start: str | int) -> None:
        super().__init__()
        self.table = table = catalog.table(game, name)
        keys = table.find(*start).keys if start else next(iter(table.shipped))
        self.inputs = {
            axis: dropdown(axis, options=labels, value=key)
            for (axis, labels), key in zip(table.labels.items(), keys, strict=True)
        }
        self.roll_button = button("Roll", primary=True)
        self.modifier = w.BoundedIntText(
            0,
            min=-99,
            max=99,
            description=f"add to the {next(iter(table.dice), '')}",
            style={"description_width": "initial"},
            layout={"width": "190px"},
        )
        self.result, self.grid = w.HTML(), w.HTML(layout={"overflow": "auto"})
        for part in (self.roll_button, self.modifier):
            set_visible(part, table.dice)
        for control in self.inputs.values():
            control.observe(lambda _: self.draw(), "value")
        self.roll_button.on_click(self.roll)
        self.typed = w.Text(placeholder="as your copy prints it", layout={"width": "220px"})
        self.keep_button, self.restore_button = button("Use my figure"), button("Use the shipped figure")
        self.keep_button.on_click(lambda _: self.edit(self.typed.value))
        self.restore_button.on_click(lambda _: self.edit(None))
        self.message = w.HTML()
        self._editor = row(w.Label("Own the game? This cell is"), self.typed, self.keep_button, self.restore_button)
        inputs = row(*self.inputs.values(), self.roll_button, self.modifier)
        self.children = (inputs, self.result, self.grid, self._editor, self.message)
        self.draw()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(control.value for control in self.inputs.values())

    def roll(self, _: object = None) -> None:
        dice, modifier, told = SeededDice(Random().getrandbits(64)), self.modifier.value, []
        for axis, throw in self.table.dice.items():
            number, sides = map(int, throw.split("d"))
            total = dice.roll(axis, number, sides)
            told.append(f"{axis} {total} {modifier:+} = {total + modifier}" if modifier else f"{axis} {total}")
            self.inputs[axis].value = self.table.nearest(axis, total + modifier)
            modifier = 0
        self.draw(f"Rolled {', '.join(told)}. ")

    def edit(self, typed: str | None) -> None:
        """Put the owner's figure in the chosen cell, or with None the shipped one."""
        try:
            if typed is not None and not typed.strip():
                raise BadInput(f"Type the figure first: {self.table.column_of(self.table.find(*self.chosen))}.")
            cell = set_figure(self.table.game, self.table.name, self.chosen, typed)
        except RulesbookError as error:
            self.message.value = notice(error)
            return
        self.draw()
        kept = "It counts in odds and in new games" + (", and is kept for next time" if location() else "")
        self.message.value = notice(f"{kept}." if cell.source == "owner" else "This is the shipped figure.", good=True)

    def draw(self, rolled: str = "") -> None:
        table, chosen = self.table, self.chosen
        try:
            keys = table.find(*chosen).keys
        except UnknownName:
            said = "The table has no entry here."
            set_visible(self._editor, False)
        else:
            cell = next(cell for cell in table if cell.keys == keys)
            note = f" {escape(cell.note)}" if cell.source != "printed" or cell.note != table.note else ""
            source = f"It is {source_badge(cell.source)}: it {SOURCES[cell.source]}."
            said = f"Result: <b>{escape(cell.value)}</b>. {source}{note}"
            set_visible(self._editor, not table.by_formula)
            set_visible(self.restore_button, cell.source == "owner")
        self.typed.value = self.message.value = ""
        self.result.value = f'<div style="line-height:1.5;min-height:3em">{escape(rolled)}{said}</div>'
        self.grid.value = f"{table_html(table, chosen, self._rows())}<small>{escape(table.about)}</small>"

    def _rows(self) -> tuple[tuple[str, ...], ...]:
        rows, chosen = self.table.rows, self.chosen[: len(self.table.row_axes)]
        if len(rows) <= _MOST_ROWS:
            return rows
        if len(chosen) > 1:
            return tuple(keys for keys in rows if keys[0] == chosen[0])
        first = min(max(rows.index(chosen) - 5, 0), len(rows) - 11)
        return rows[first : first + 11]

    def still_html(self) -> str:
        return str(self.result.value + self.grid.value)
