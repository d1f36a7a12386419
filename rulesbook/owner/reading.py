"""An owner's figures, read from sheets that are laid out like the tables."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rulesbook.core.errors import BadInput, FileError
from rulesbook.core.figures import Cell, Place
from rulesbook.core.sheets import read_sheets
from rulesbook.core.sheets.grid import (
    HIDDEN_SHEET,
    MAX_SHEETS,
    OVERRUN,
    Row,
    Sheet,
    column_letters,
    date_hint,
    listed,
    plain,
)
from rulesbook.core.tables import Table
from rulesbook.core.typed_figures import folded, owned
from rulesbook.owner.layout import CONTENTS, all_tables, full_name, sheet_name

_HEADER_WITHIN = 30  # rows that are not empty
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")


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
    """What some sheets hold. A filled cell that repeats a printed figure is the shipped cell."""

    cells: dict[Place, Cell] = field(default_factory=dict)
    found_at: dict[Place, Fault] = field(default_factory=dict)  # each cell's sheet, row and column, with no problem yet
    faults: list[Fault] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # sheets that are no table
    notes: list[str] = field(default_factory=list)  # all else that was left out, or was read though hidden

    @property
    def figures(self) -> list[Cell]:
        return [cell for cell in self.cells.values() if cell.source == "owner"]

    def __repr__(self) -> str:
        found = f"{len(self.figures):,} of your figures in {len(self.tables)} tables."
        skipped = [f"Not a table, so skipped: {sheet}." for sheet in self.skipped]
        told = listed([*map(str, self.faults), *skipped, *self.notes])
        return f"{told}\n{f'{len(self.faults)} to mend.' if self.faults else found}".lstrip()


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

    def _note(self, row: Row | None, column: int | None, told: str) -> None:
        self.reading.notes.append(str(_at(self.sheet, row, column, told)))

    def read(self) -> None:
        top = self.sheet.rows.index(self.header)
        for row in self.sheet.rows[:top]:
            if tuple(folded(row.at(column)) for column in self.key_columns) in self.rows and self._filled(row):
                self._fault(row, self.key_columns[0], "This row of the table is above the header. Move it below.")
            elif sum(map(bool, row.cells)) > 1:  # a title needs no note
                self._note(row, None, f"{row.excerpt()} is left out, as it is above the header.")
        body = [row for row in self.sheet.rows[top + 1 :] if list(map(folded, row.cells)) != self.headings]
        self._check_columns(body)
        above = [""] * len(self.key_columns)
        for row in body:
            # An outer label may be written once for several rows, as the books do.
            labels = [row.at(column) or last for column, last in zip(self.key_columns, above, strict=True)]
            above = [*labels[:-1], ""]
            self._read_row(row, labels)

    def _check_columns(self, body: list[Row]) -> None:
        used = {column for row in body for column, text in enumerate(row.cells) if text}
        is_complete = set(self.columns.values()) == set(self.table.columns)
        for column in sorted(used - {*self.key_columns, *self.columns}):
            heading, known = self.header.at(column), ", ".join(self.table.columns)
            if is_complete or plain(heading) in _REMARKS:
                called = f"The column {heading!r}" if heading else "A column with no heading"
                self._note(None, column, f"{called} is left out.")
            else:
                self._fault(self.header, column, f"There is no column {heading!r}.{date_hint(heading)} Use: {known}.")
        for column in sorted(used & self.columns.keys() & self.sheet.hidden_columns):
            self._note(None, column, "This column is hidden, but is read.")

    def _filled(self, row: Row) -> dict[int, tuple[Row, int]]:
        """For each column with a figure, the cell that holds it. One merged cell may give several figures."""
        sources = {column: self.sheet.source(row, column) for column in self.columns}
        return {column: (at, left) for column, (at, left) in sources.items() if left in self.columns and at.at(left)}

    def _read_row(self, row: Row, labels: list[str]) -> None:
        filled, keys = self._filled(row), self.rows.get(tuple(map(folded, labels)))
        if keys is None and any(plain(label) in _TOTALS for label in labels):
            self._note(row, None, f"{row.excerpt()} is left out, as a row of totals.")
        elif row.overruns(self.header):
            self._fault(row, len(self.headings), OVERRUN)
        elif keys:
            for column, (source, left) in filled.items():
                if problem := source.problem(left):
                    self._fault(row, column, problem)
                else:
                    self._read_cell(row, column, self.table.keys_at(keys, self.columns[column]), source.at(left))
            if filled and row.is_hidden:
                self._note(row, None, "This row is hidden, but is read.")
        elif filled:
            self._unknown_row(row, labels)
        else:
            self._note(row, None, f"{row.excerpt()} is left out, as a remark.")

    def _unknown_row(self, row: Row, labels: list[str]) -> None:
        rows = self.table.rows
        for place, (axis, label) in enumerate(zip(self.table.row_axes, labels, strict=True)):
            known = ", ".join(dict.fromkeys(keys[place] for keys in rows))
            if not (rows := tuple(keys for keys in rows if folded(keys[place]) == folded(label))):
                self._fault(
                    row, self.key_columns[place], f"There is no {axis} {label!r}.{date_hint(label)} Use: {known}."
                )
                return

    def _read_cell(self, row: Row, column: int, keys: tuple[str, ...], text: str) -> None:
        shipped, reading = self.table.shipped.get(keys), self.reading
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
        first, where = reading.cells.setdefault(cell.place, cell), reading.found_at.setdefault(cell.place, place)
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
        if full_name(found[0]) not in reading.tables:
            reading.tables.append(full_name(found[0]))
        _Grid(sheet, found[0], header, reading).read()
    else:
        wanted = ", ".join([*found[0].row_axes, *found[0].columns])
        reading.faults.append(_at(sheet, problem=f"The header row is missing. It should be: {wanted}."))


def _files(path: Path, reading: Reading) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    try:
        inside = sorted(file for file in path.iterdir() if not file.name.startswith((".", "~$")))
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    found = [file for file in inside if file.suffix.lower() in (".csv", ".tsv", ".xlsx")]
    if not 0 < len(found) <= MAX_SHEETS:
        raise FileError(f"The folder {path} must hold from 1 to {MAX_SHEETS} CSV or xlsx files.")
    reading.notes += [
        f"{file.name}: This is no CSV or xlsx file, so it is left out." for file in inside if file not in found
    ]
    yield from found


def read_tables(paths: list[Path]) -> Reading:
    reading, tables = Reading(), all_tables()
    for file in (file for path in paths for file in _files(path, reading)):
        try:
            sheets = read_sheets(file)
        except FileError as error:
            reading.faults.append(Fault(str(error)))
            continue
        for sheet in sheets:
            if sheet.rows and sheet.is_hidden:
                reading.notes.append(f"{sheet.where()}: {HIDDEN_SHEET}")
            elif sheet.rows and plain(sheet.name) != plain(CONTENTS):
                _read_sheet(sheet, tables, reading)
    if not reading.tables and not reading.faults:
        example = f"{tables[0].game}-{tables[0].name}"
        told = f"No table was recognised. Name the sheet or file after its table, such as {example}."
        reading.faults.append(Fault(" ".join([told, *reading.notes[:5]]), ", ".join(path.name for path in paths)))
    return reading
