"""A roster's rows as lines of values. Every other row and column gets a fault or a note."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from rulesbook.core.errors import FileError
from rulesbook.core.sheets.grid import HIDDEN_SHEET, OVERRUN, Row, Sheet
from rulesbook.ftcamp.faults import MAX_SHIPS
from rulesbook.ftcamp.roster.cells import TICKS, is_blank, is_nothing, value_of
from rulesbook.ftcamp.roster.columns import (
    NEEDED,
    OF_SHIP,
    OF_TABLE,
    Block,
    find_columns,
    header_faults,
    heading,
    is_header,
)
from rulesbook.ftcamp.roster.totals import cost_of_one, kind_of_row, may_be_totals

MAX_ROWS = 4 * MAX_SHIPS  # room for headers, totals and remarks
_UNCLEAR = "is this a ship or a row of totals? For a ship, write yes or no under FTL. For totals, empty its Thrust."
# Such as "Frigate x4", "3x Cruiser", "Frigate (4)" or "4 Frigates". Any of them could be a ship's name.
_COUNTED = re.compile(r"(\bx|[×*]) ?\d+\W*$|\b\d+ ?(x\b|[×*])|^\d+x|\(\d{1,2}\)$|^\d{1,2} \D+s$", re.IGNORECASE)


class Line(NamedTuple):
    """A row for a ship, for several of a class, or for a group alone. It always has its player and group."""

    block: Block
    row: Row
    values: dict[str, Any]

    def where(self, field: str) -> str:
        return self.block.where(self.row, field)


@dataclass
class Lines:
    """All that has been read from some files. `tables` are the lines that say something of the table."""

    forces: list[Line] = field(default_factory=list)
    tables: list[Line] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rows_seen: int = 0

    def add_file(self, sheets: list[Sheet]) -> None:
        known = len(self.blocks)
        for sheet in (sheet for sheet in sheets if sheet.rows):
            if sheet.is_hidden:
                self.notes.append(f"{sheet.where()}: {HIDDEN_SHEET}")
            elif any(map(is_header, sheet.rows[:MAX_ROWS])):
                _SheetReader(sheet, self).read()
            else:
                self.notes.append(f"{sheet.where()}: This sheet has no roster's header, so it is left out.")
        if len(self.blocks) == known:
            hidden = [f" The hidden sheet {sheet.name!r} is not read." for sheet in sheets if sheet.is_hidden]
            needed = ", ".join(map(heading, NEEDED))
            raise FileError(f"{sheets[0].file} has no header row. It needs these columns: {needed}.{''.join(hidden)}")


def _blocks(sheet: Sheet) -> list[Block]:
    """A sheet may have a header for each player, with its columns in another order."""
    starts = [place for place, row in enumerate(sheet.rows) if is_header(row)]
    # Below the first, a row with figures is a ship whose names happen to be headings.
    starts[1:] = [place for place in starts[1:] if not any(map(str.isdigit, sheet.rows[place].cells))]
    return [
        Block(sheet, sheet.rows[start], sheet.rows[start + 1 : end], find_columns(sheet.rows[start]))
        for start, end in pairwise([*starts, len(sheet.rows)])
    ]


def _texts(block: Block, row: Row) -> dict[str, str]:
    """The row's own cells that give a value, by field. A dash says something only on a ship's row."""
    texts = {f: row.at(column) for f, column in block.columns.items() if not is_blank(f, row.at(column))}
    stated = {field: text for field, text in texts.items() if not is_nothing(text)}
    return texts if stated.keys() & OF_SHIP else stated


class _SheetReader:
    def __init__(self, sheet: Sheet, lines: Lines) -> None:
        self.sheet, self.lines = sheet, lines
        self.above: dict[str, str] = {}  # the player and group that a blank cell stands for
        self.ships: list[dict[str, Any]] = []
        self.lone_player: Row | None = None  # a heading or a remark: the next row tells which

    def _fault(self, where: str, problem: str) -> None:
        self.lines.faults.append(f"{where}: {problem}")

    def _leave_out(self, row: Row, what: str) -> None:
        self.lines.notes.append(f"{self.sheet.where(row.number)}: {row.excerpt()} is left out, as {what}.")

    def read(self) -> None:
        self.lines.rows_seen += len(self.sheet.rows)
        if self.lines.rows_seen > MAX_ROWS:
            raise FileError(f"{self.sheet.file} has too many rows: a battle has at most {MAX_SHIPS} ships.")
        blocks = _blocks(self.sheet)
        self.lines.blocks += blocks
        self._pass_over_top(blocks[0])
        for block in blocks:
            self.lines.faults += header_faults(block)
            if all(field in block.columns for field in NEEDED):
                first = len(self.lines.forces)
                self._note_columns(block)
                for row in block.rows:
                    self._read_row(block, row)
                self._settle_blank_drives(block, self.lines.forces[first:])
        if self.lone_player:
            self._leave_out(self.lone_player, "a remark")

    def _pass_over_top(self, block: Block) -> None:
        for place, row in enumerate(self.sheet.rows[: self.sheet.rows.index(block.header)]):
            texts = _texts(block, row)
            if "name" in texts and all(texts.get(field, "")[:1].isdigit() for field in ("points", "hull")):
                self._fault(self.sheet.where(row.number), "this ship is above the header row. Move it below.")
            elif place or sum(map(bool, row.cells)) > 1:  # the title needs no note
                self._leave_out(row, "it is above the header")

    def _note_columns(self, block: Block) -> None:
        for column in block.others():
            called = (
                f"The column {block.header.at(column)!r}" if block.header.at(column) else "A column with no heading"
            )
            self.lines.notes.append(f"{self.sheet.where(column=column)}: {called} is left out.")
        for name, column in block.columns.items():
            if column in self.sheet.hidden_columns:
                self.lines.notes.append(f"{self.sheet.where(column=column)}: {heading(name)} is hidden, but is read.")

    def _settle_blank_drives(self, block: Block, lines: list[Line]) -> None:
        """A blank FTL cell means yes, except in a column of ticks."""
        given = {block.shown(line.row, "ftl").lower() for line in lines if "ftl" in line.values}
        blank = [line for line in lines if "name" in line.values and "ftl" not in line.values]
        if blank and given and all(value_of("ftl", text) for text in given):
            has_drive = not given <= set(TICKS)
            for line in blank:
                line.values["ftl"] = has_drive
            told = "yes. Write no for a ship with no drive" if has_drive else "no, since the other ships are ticked"
            self.lines.notes.append(f"{blank[0].where('ftl')}: A blank is read as {told}.")

    def _read_row(self, block: Block, row: Row) -> None:
        texts, first = _texts(block, row), next(filter(None, row.cells))
        kind = kind_of_row(first, texts, self.ships)
        is_note = first.startswith(("# ", "//")) and "points" not in texts
        is_lone = len(row.cells) == 1 and not texts.keys() & {"player", "group", "name", *OF_TABLE}
        if kind == "totals":
            self._leave_out(row, "a row of totals")
        elif row.overruns(block.header):
            self._fault(self.sheet.where(row.number, len(block.header.cells)), OVERRUN)
        elif not texts or is_note or is_lone:
            self._leave_out(row, "a remark")
        elif row.is_hidden:
            self._fault(self.sheet.where(row.number), f"{row.excerpt()} is hidden. Unhide the row, or delete it.")
        elif kind == "unclear":
            self._fault(block.where(row, "name"), _UNCLEAR)
        elif texts.keys() == {"player"}:
            if self.lone_player:
                self._leave_out(self.lone_player, "a remark")
            self.lone_player = row
        else:
            self._note_doubts(block, row, first, texts)
            self._read_line(block, row, texts)

    def _note_doubts(self, block: Block, row: Row, first: str, texts: dict[str, str]) -> None:
        name, where = texts.get("name", ""), block.where(row, "name")
        if "quantity" not in texts and _COUNTED.search(name):
            self.lines.notes.append(f"{where}: {name!r} is read as one ship. For several, use a Qty column.")
        if may_be_totals(first, texts, self.ships):
            told = "is read as a ship, though its points and hull add up the rows above. If not, call it Total."
            self.lines.notes.append(f"{where}: {name!r} {told}")

    def _values(self, block: Block, row: Row, texts: dict[str, str]) -> dict[str, Any]:
        values = {}
        for name, text in texts.items():
            column = block.columns[name]
            if problem := self.sheet.source(row, column)[0].problem(column):
                self._fault(block.where(row, name), problem)
                continue
            try:
                values[name] = value_of(name, text)
            except ValueError as error:
                self._fault(block.where(row, name), f"{text!r} is not {error}")
        return values

    def _settle_lone_player(self, block: Block, texts: dict[str, str]) -> None:
        """A name alone in the Player column heads the rows below, unless they name their own player."""
        if (row := self.lone_player) is None:
            return
        self.lone_player = None
        name = _texts(block, row).get("player", next(filter(None, row.cells))).removesuffix(":")
        if "player" in texts:
            self._leave_out(row, "a remark")
        elif len(name.split()) > 4 or ":" in name or row.uncomputed:
            told = f"is {row.excerpt()} a player or a remark? Give the next row its player."
            self._fault(block.where(row, "player"), told)
        else:
            self.above = {"player": name}
            self.lines.notes.append(f"{block.where(row, 'player')}: {name!r} is read as the player of the rows below.")

    def _read_line(self, block: Block, row: Row, texts: dict[str, str]) -> None:
        is_ship, known = bool(texts.keys() & {*OF_SHIP, "quantity"}), len(self.lines.faults)
        if is_ship:
            texts = {f: text for f in block.columns if not is_blank(f, text := block.shown(row, f))}
        values = self._values(block, row, texts)
        if table := {name: values.pop(name) for name in OF_TABLE if name in values}:
            self.lines.tables.append(Line(block, row, table))
        if texts.keys() <= set(OF_TABLE):
            return
        self._settle_lone_player(block, texts)
        if "player" in values and values["player"].casefold() != self.above.get("player", "").casefold():
            self.above = {}
        self.above |= {name: values[name] for name in ("player", "group") if name in values}
        for name in NEEDED if is_ship else ("player", "group"):
            if name not in texts and name not in self.above:
                self._fault(block.where(row, name), "this is needed.")
        if (column := cost_of_one(block, row, values)) is not None:
            told = f"is {values['points']} for one ship, or {values['quantity']} × {row.at(column)}?"
            self._fault(block.where(row, "points"), f"{told} Head the column for one ship Points each.")
        if values.get("quantity") == 0:
            self._leave_out(row, "its quantity is 0")
        if len(self.lines.faults) == known and len(self.above) == 2:
            self.lines.forces.append(Line(block, row, values | self.above))
            if is_ship:
                self.ships.append(values | self.above)
