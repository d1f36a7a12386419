"""The tables as sheets for an owner to fill in."""

from collections.abc import Iterable
from pathlib import Path

from rulesbook import catalog
from rulesbook.core.errors import FileError
from rulesbook.core.figures import Cell, Figures
from rulesbook.core.files import WouldReplace, check_writable, write_file
from rulesbook.core.sheets import encode_sheets
from rulesbook.core.sheets.grid import Lines, Styled
from rulesbook.core.tables import Table

CONTENTS = "Read me"
_TO_FILL, _YOURS, _HEADING = "FFE9B0", "C8EBDD", "E8E8E8"
_LONGEST_NAME = 31  # Excel's limit for a sheet


def all_tables(games: Iterable[str] = ()) -> list[Table]:
    return [catalog.table(game, name) for game in games or catalog.games() for name in catalog.tables(game)]


def full_name(table: Table) -> str:
    return f"{table.game}/{table.name}"


def sheet_name(table: Table) -> str:
    """Such as "SG weapons": the first two capitals of the game's full name, then the table's name."""
    initials = "".join(filter(str.isupper, catalog.title(table.game).full_name))[:2]
    return f"{initials} {table.name}".strip()[:_LONGEST_NAME]


def _figure(shipped: Cell | None, figures: Figures) -> Styled:
    if shipped is None:
        return Styled("", fill=_HEADING)
    if own := figures.replacing.get(shipped.place):
        return Styled(own.value, fill=_YOURS)
    return Styled("", fill=_TO_FILL) if shipped.is_unprinted else Styled(shipped.value)


def _what_is_allowed(table: Table) -> str:
    if table.by_formula:
        return "The engine works these out, so they cannot be changed."
    others = "".join(f" Under {label}: {column}." for label, column in table.other_columns.items())
    return f"Allowed: {table.usual_column}.{others}"


def _lines(table: Table, figures: Figures) -> Lines:
    def headings(labels: Iterable[str]) -> list[Styled]:
        return [Styled(label, True, _HEADING) for label in labels]

    across = f"Across: {table.column_axis}. " if table.column_axis else ""
    return [
        [Styled(f"{table.title} [{table.rule}] ({full_name(table)})", bold=True)],
        [across + table.about],
        [_what_is_allowed(table)],
        [],
        headings([*table.row_axes, *table.columns]),
        *(
            [*headings(row), *(_figure(table.shipped.get(table.keys_at(row, c)), figures) for c in table.columns)]
            for row in table.rows
        ),
    ]


def to_fill(table: Table, figures: Figures) -> int:
    return sum(cell.is_unprinted and cell.place not in figures.replacing for cell in table.shipped.values())


def _workbook(tables: list[Table], figures: Figures) -> dict[str, Lines]:
    named: dict[str, Table] = {}
    for number, table in enumerate(tables, 1):
        name = sheet_name(table)  # two games may have the same initials, and the same name for a table
        named[f"{number} {name}"[:_LONGEST_NAME] if named.get(name, table) != table else name] = table
    contents: Lines = [
        [Styled("Your own printed tables", bold=True)],
        ["Fill in the yellow cells from your copy of the game. Leave empty any that you do not have."],
        ["White cells are printed or derived; correct one if your copy differs. Green cells are already yours."],
        ["Then run: rulesbook tables use THIS-FILE"],
        [],
        [Styled(heading, True, _HEADING) for heading in ("Sheet", "Table", "Rule", "Cells to fill")],
        *([name, table.title, table.rule, str(to_fill(table, figures) or "")] for name, table in named.items()),
    ]
    return {CONTENTS: contents} | {name: _lines(table, figures) for name, table in named.items()}


def write_tables(path: Path, tables: list[Table], figures: Figures, as_csv: bool, replace: bool) -> None:
    """One workbook, or with `as_csv` a folder with a file a table."""
    files = {path / f"{table.game}-{table.name}.csv": {table.name: _lines(table, figures)} for table in tables}
    if not as_csv:
        if path.suffix.lower() != ".xlsx":
            raise FileError(f"The name {path} must end in .xlsx. For a folder of CSV files, ask for CSV (--csv).")
        files = {path: _workbook(tables, figures)}
    contents = {file: encode_sheets(sheets, file.name) for file, sheets in files.items()}
    try:
        for file, content in contents.items():  # all first, so that a refusal writes nothing
            check_writable(file, content, replace=replace)
    except WouldReplace as error:
        raise WouldReplace(f"{error} It may hold your typing. Choose another name, or --replace it.") from None
    if as_csv:
        try:
            path.mkdir(exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot make the folder {path}: {error.strerror}.") from None
    for file, content in contents.items():
        write_file(file, content, replace=replace)
