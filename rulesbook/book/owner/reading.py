"""An owner's figures, read from sheets that are laid out like the tables."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rulesbook.book.owner.layout import CONTENTS, all_tables, full_name, sheet_name
from rulesbook.core.allowed import date_hint, folded, owned
from rulesbook.core.errors import BadInput, FileError
from rulesbook.core.figures import Cell
from rulesbook.core.sheets import MAX_SHEETS, OVERRUN, Row, Sheet, column_letters, plain, read_sheets
from rulesbook.core.tables import Table

_HEADER_WITHIN = 30  # rows that are not empty


class Fault(NamedTuple):
    """A mistake, and as much of its place as is known. `row` and `column` are as a spreadsheet shows them."""

    problem: str
    file: str = ""
    sheet: str = ""
    row: int | None = None
    column: str = ""
    cell: str = ""  # the table and its keys

    def __str__(self) -> str:
        parts = self.file, self.sheet and f"sheet {self.sheet!r}", f"row {self.row}" if self.row else ""
        place = ", ".join(filter(None, [*parts, self.column and f"column {self.column}"]))
        place = f"{place} ({self.cell})" if place and self.cell else place or self.cell
        return f"{place}: {self.problem}" if place else self.problem


@dataclass
class Reading:
    """`cells` has each filled cell, with its place. One that repeats a printed figure is the shipped cell."""

    cells: dict[tuple[object, ...], tuple[Cell, Fault]] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # sheets that are no table

    @property
    def figures(self) -> list[Cell]:
        return [cell for cell, _ in self.cells.values() if cell.source == "owner"]

    def __repr__(self) -> str:
        found = f"{len(self.figures):,} of your figures in {len(self.tables)} tables."
        skipped = [f"Not a table, so skipped: {sheet}." for sheet in self.skipped]
        return "\n".join([*map(str, self.faults), *skipped, f"{len(self.faults)} to mend." if self.faults else found])


def _at(sheet: Sheet, row: Row | None = None, column: int | None = None, problem: str = "") -> Fault:
    letters = "" if column is None else column_letters(column)
    return Fault(problem, sheet.file, sheet.name, row.number if row else None, letters)


def _header(sheet: Sheet, table: Table) -> Row | None:
    axes = set(map(folded, table.row_axes))
    return next(
        (r for r in sheet.rows[:_HEADER_WITHIN] if len(r.cells) > 1 and axes <= set(map(folded, r.cells))), None
    )


def _has_header(sheet: Sheet, table: Table) -> bool:
    header = _header(sheet, table)
    return bool(header and set(map(folded, table.columns)) <= set(map(folded, header.cells)))


def _candidates(sheet: Sheet, tables: list[Table]) -> list[Table]:
    """By the full name in its title; else by the sheet's or file's name, or a title; else by its header alone."""
    top = [cell for row in sheet.rows[:5] for cell in row.cells]
    if found := [table for table in tables if any(f"({full_name(table)})" in folded(cell) for cell in top)]:
        return found
    for names in ({plain(sheet.name)}, {plain(Path(sheet.file).stem)}, set(map(plain, top[:1]))):
        found = [
            table
            for table in tables
            if names & {plain(name) for name in (table.name, table.title, full_name(table), sheet_name(table))}
        ]
        if found:
            return [table for table in found if _header(sheet, table)] or found
    return [table for table in tables if _has_header(sheet, table)]


class _Grid:
    """One sheet, read as one table."""

    def __init__(self, sheet: Sheet, table: Table, header: Row, reading: Reading) -> None:
        self.sheet, self.table, self.header, self.reading = sheet, table, header, reading
        self.headings = list(map(folded, header.cells))
        self.key_columns = [self.headings.index(folded(axis)) for axis in table.row_axes]
        known = {folded(label): label for label in table.columns}
        self.columns = {i: known[h] for i, h in enumerate(self.headings) if h in known and i not in self.key_columns}
        self.rows = {tuple(map(folded, keys)): keys for keys in table.rows}

    def _fault(self, row: Row, column: int, problem: str) -> None:
        self.reading.faults.append(_at(self.sheet, row, column, problem))

    def read(self) -> None:
        body = [row for row in self.sheet.rows if row.number > self.header.number]
        body = [row for row in body if list(map(folded, row.cells)) != self.headings]
        if set(self.columns.values()) != set(self.table.columns):  # otherwise any other column is the owner's notes
            for column in sorted({i for row in body for i, text in enumerate(row.cells) if text}):
                if column not in (*self.key_columns, *self.columns):
                    heading, known = self.header.at(column), ", ".join(self.table.columns)
                    self._fault(
                        self.header, column, f"There is no column {heading!r}.{date_hint(heading)} Use: {known}."
                    )
        above = [""] * len(self.key_columns)
        for row in body:
            # An outer label may be written once for several rows, as the books do.
            labels = [row.at(column) or last for column, last in zip(self.key_columns, above, strict=True)]
            above = [*labels[:-1], ""]
            filled = {column: label for column, label in self.columns.items() if row.at(column)}
            if row.overruns(self.header):
                self._fault(row, len(self.headings), OVERRUN)
            elif keys := self.rows.get(tuple(map(folded, labels))):
                for column, label in filled.items():
                    self._read_cell(row, column, self.table.keys_at(keys, label))
            elif filled:
                self._unknown_row(row, labels)

    def _unknown_row(self, row: Row, labels: list[str]) -> None:
        rows = self.table.rows
        for place, (axis, label) in enumerate(zip(self.table.row_axes, labels, strict=True)):
            known = ", ".join(dict.fromkeys(keys[place] for keys in rows))
            if not (rows := tuple(keys for keys in rows if folded(keys[place]) == folded(label))):
                self._fault(
                    row, self.key_columns[place], f"There is no {axis} {label!r}.{date_hint(label)} Use: {known}."
                )
                return

    def _read_cell(self, row: Row, column: int, keys: tuple[str, ...]) -> None:
        text, shipped, reading = row.at(column), self.table.shipped.get(keys), self.reading
        if shipped is None:
            if plain(text):
                self._fault(row, column, "The table has no cell here, so leave it empty.")
            return
        place = _at(self.sheet, row, column)._replace(cell=shipped.address)
        try:
            cell = owned(shipped, text)
        except BadInput as error:
            reading.faults.append(place._replace(problem=str(error)))
            return
        first, where = reading.cells.setdefault(shipped[:3], (cell, place))
        if first != cell:
            earlier = str(where._replace(cell="", problem=f"it is {first.value!r}."))
            reading.faults.append(place._replace(problem=f"This is {cell.value!r}, but at {earlier}"))


def _read_sheet(sheet: Sheet, tables: list[Table], reading: Reading) -> None:
    found = _candidates(sheet, tables)
    if not found:
        reading.skipped.append(sheet.where())
    elif len(found) > 1:
        names = " or ".join(f"{table.game}-{table.name}" for table in found)
        reading.faults.append(_at(sheet, problem=f"This could be several tables. Name it {names}."))
    elif header := _header(sheet, found[0]):
        reading.tables += [full_name(found[0])] * (full_name(found[0]) not in reading.tables)
        _Grid(sheet, found[0], header, reading).read()
    else:
        wanted = ", ".join([*found[0].row_axes, *found[0].columns])
        reading.faults.append(_at(sheet, problem=f"The header row is missing. It should be: {wanted}."))


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    try:
        listed = (f for f in path.iterdir() if f.suffix.lower() in (".csv", ".tsv", ".xlsx") and f.name[0] not in ".~")
        found = sorted(islice(listed, MAX_SHEETS + 1))
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    if not 0 < len(found) <= MAX_SHEETS:
        raise FileError(f"The folder {path} must hold from 1 to {MAX_SHEETS} CSV or xlsx files.")
    yield from found


def read_tables(paths: list[Path]) -> Reading:
    reading, tables = Reading(), all_tables()
    for file in (file for path in paths for file in _files(path)):
        try:
            sheets = read_sheets(file)
        except FileError as error:
            reading.faults.append(Fault(str(error)))
            continue
        for sheet in sheets:
            if sheet.rows and plain(sheet.name) != plain(CONTENTS):
                _read_sheet(sheet, tables, reading)
    if not reading.tables and not reading.faults:
        told = "No table was recognised. Name the sheet or file after its table, such as battlefleet-laser."
        reading.faults.append(Fault(told, ", ".join(path.name for path in paths)))
    return reading
