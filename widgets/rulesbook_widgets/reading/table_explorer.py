"""Any table: pick a cell or roll for it, see where its figure comes from, and type in your own."""

from html import escape
from random import Random

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.dice import SeededDice
from rulesbook.core.errors import BadInput, RulesbookError, whole_number
from rulesbook.core.figures import IN_FORCE, SOURCES, Figures, Source, using
from rulesbook.core.table_html import source_badge, source_key, table_html
from rulesbook.owner import set_figure
from rulesbook.owner.chosen import location
from rulesbook_widgets.exhibit import Exhibit, button, fields, row, search_box, set_visible
from rulesbook_widgets.look.cards import card, heading, styled
from rulesbook_widgets.reading.cell_grid import CellGrid, Keys
from rulesbook_widgets.text import notice, rule_reference
from rulesbook_widgets.workshop.form import Field, Form, Section

_MOST_ROWS = 22  # a longer table gets a search box, and its still shows only the rows around the chosen one


class TableExplorer(Exhibit):
    """`start` gives the keys of the cell that is lit at first."""

    source: Source = "owner"  # of a figure that is typed in
    asking = "Own the game? This cell is", "as your copy prints it"
    actions = "Use my figure", "Use the shipped figure"

    def __init__(self, game: str, name: str, *start: str | int) -> None:
        super().__init__()
        self.table = table = catalog.table(game, name)
        self.grid, self.search, self.found = CellGrid(table), search_box("Find", "Words in a row"), w.HTML()
        self.result, self.message, self.key = styled(w.HTML(), "result"), w.HTML(), w.HTML()
        self.dice = Form([Section("", [Field("modifier", f"Add to the {next(iter(table.dice), '')}", 0)])])
        self.roll_button = button("Roll", primary=True)
        self.typed = w.Text(description=self.asking[0], placeholder=self.asking[1])
        self.typed.style.description_width, self.typed.layout.width = "initial", "100%"
        self.keep_button, self.restore_button = map(button, self.actions)

        title = w.HTML(f"{heading(table.title)} {rule_reference(table.game, table.rule)}")
        rolling = card(fields(self.dice, self.roll_button))
        editor = card(fields(self.typed), row(self.keep_button, self.restore_button))
        set_visible(self.search, len(table.rows) > _MOST_ROWS)
        set_visible(rolling, table.dice)
        set_visible(editor, not table.by_formula)
        sheet = card(row(styled(title, "caption"), self.search), self.grid, self.found, self.key)
        self.children = (styled(row(sheet, row(card(self.result, self.message), rolling, editor)), "spread"),)

        self._draw_grid()
        self.choose(table.find(*start).keys if start else self.chosen)
        self.grid.observe(lambda _: self._tell(), "chosen")
        self.search.observe(lambda _: self._draw_grid(), "value")
        self.roll_button.on_click(self.roll)
        self.keep_button.on_click(lambda _: self.edit(self.typed.value))
        self.restore_button.on_click(lambda _: self.edit(None))

    @property
    def chosen(self) -> Keys:
        return self.grid.places[self.grid.chosen]

    def choose(self, keys: Keys, rolled: str = "") -> None:
        self.grid.chosen = self.grid.places.index(keys)
        self._tell(rolled)

    def roll(self, _: object = None) -> None:
        """Roll for each axis that is a die. The others stay as they are in the chosen cell."""
        try:
            modifier = whole_number("The modifier", self.dice.values["modifier"], -99, 99)
        except BadInput as error:
            self.message.value = notice(error)
            return
        dice, keys, told = (
            SeededDice(Random().getrandbits(64)),
            dict(zip(self.table.axes, self.chosen, strict=True)),
            [],
        )
        for axis, throw in self.table.dice.items():
            number, sides = map(int, throw.split("d"))
            total = dice.roll(axis, number, sides)
            told.append(f"{axis} {total} {modifier:+} = {total + modifier}" if modifier else f"{axis} {total}")
            keys[axis], modifier = self.table.nearest(axis, total + modifier), 0
        self.search.value = ""
        self.choose(tuple(keys.values()), f"Rolled {', '.join(told)}.")

    def figures(self) -> Figures:
        """Those that the table is shown with."""
        return IN_FORCE.get()

    def put(self, keys: Keys, typed: str | None) -> str:
        """Keep a figure, and say what will come of it."""
        if set_figure(self.table.game, self.table.name, keys, typed).source != "owner":
            return "This is the shipped figure."
        return f"It counts in odds and in new games{', and is kept for next time' if location() else ''}."

    def edit(self, typed: str | None) -> None:
        """Put a figure in the chosen cell, or with None take it out."""
        try:
            if typed is not None and not typed.strip():
                raise BadInput(f"Type the figure first: {self.table.column_of(self.table.find(*self.chosen))}.")
            told = self.put(self.chosen, typed)
        except RulesbookError as error:
            self.message.value = notice(error)
            return
        self._draw_grid()
        self._tell()
        self.message.value = notice(told, good=True)

    def _draw_grid(self) -> None:
        """Show the rows that hold every word searched for. If the chosen cell is not in one, the first is chosen."""
        table, words, depth = self.table, self.search.value.casefold().split(), len(self.table.row_axes)
        rows = [keys for keys in table.rows if all(word in " ".join(keys).casefold() for word in words)]
        with using(self.figures()):
            self.grid.draw(rows)
            self.key.value = f"<small><div>{escape(table.about)}</div>{source_key(table)}</small>"
        self.found.value = "" if rows else notice(f"No row has “{self.search.value.strip()}”.")
        if self.chosen[:depth] not in rows:
            self.choose(next((keys for keys in self.grid.places if keys[:depth] in rows), self.chosen))

    def _tell(self, rolled: str = "") -> None:
        table = self.table
        shipped = table.shipped[self.chosen]
        cell = self.figures().replacing.get(shipped.place, shipped)
        where = ", ".join(
            key if any(map(str.isalpha, key)) else f"{axis} {key}"
            for axis, key in zip(table.axes, cell.keys, strict=True)
        )
        note = f" {escape(cell.note)}" if cell.source != "printed" or cell.note != table.note else ""
        self.result.value = (
            f'<div role="status"><small>{escape(where)}</small><div>Result: <b>{escape(cell.value)}</b></div>'
            f"<div>{escape(rolled)}</div>"
            f"<small>It is {source_badge(cell.source)}: it {SOURCES[cell.source]}.{note}</small></div>"
        )
        set_visible(self.restore_button, cell.source == self.source)
        self.typed.value = self.message.value = ""

    def _rows_near(self) -> tuple[Keys, ...]:
        rows, chosen = self.table.rows, self.chosen[: len(self.table.row_axes)]
        if len(rows) <= _MOST_ROWS:
            return rows
        if len(chosen) > 1:
            return tuple(keys for keys in rows if keys[0] == chosen[0])
        first = min(max(rows.index(chosen) - 5, 0), len(rows) - 11)
        return rows[first : first + 11]

    def still_html(self) -> str:
        grid = table_html(self.table, self.chosen, self._rows_near())
        return f"{self.result.value}{grid}<small>{escape(self.table.about)}</small>"
