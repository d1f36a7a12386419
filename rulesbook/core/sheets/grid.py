"""A sheet as rows of tidy text, whatever kind of file it came from."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rulesbook.core.errors import FileError

MAX_BYTES = 4_000_000
MAX_UNPACKED = 30_000_000  # an xlsx file is a zip archive
MAX_SHEETS, MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_TEXT = 500, 20_000, 200, 1_000_000, 2_000
MOST_FAULTS_SHOWN = 200
OVERRUN = "This value is past the last heading. Has a comma inside a number split it in two?"
HIDDEN_SHEET = "This sheet is hidden, so it is left out. Unhide it to have it read."

_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\u200b-\u200f\ufeff\ufffe\uffff]")
_ERRORS = ("#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d|\d+[/.]\d+[/.]\d+|\d+[-. ]+{_MONTH}.*|{_MONTH}[-. ]+\d+", re.IGNORECASE)

Edits = Mapping[tuple[int, int], str | int]  # new values by row number and column; "" empties a cell


def listed(lines: Sequence[str]) -> str:
    """One a line, cut short if there are very many."""
    more = len(lines) - MOST_FAULTS_SHOWN
    return "\n".join([*lines[:MOST_FAULTS_SHOWN], f"... and {more:,} more."] if more > 0 else lines)


class SheetFaults(FileError):
    """Every mistake in a spreadsheet, each with its place."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(faults)
        self.faults = list(faults)

    def __str__(self) -> str:
        return listed(self.faults)


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows. `cells` stops at the last that is not empty."""

    number: int
    cells: tuple[str, ...]
    is_hidden: bool = False
    uncomputed: frozenset[int] = frozenset()  # the columns whose formula has no stored value

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def problem(self, column: int) -> str:
        """Why a cell's text is not its value, if it is not."""
        if column in self.uncomputed:
            return "This formula has no stored value. Type the value, or save the file from a spreadsheet program."
        if self.at(column) in _ERRORS:
            return f"This cell shows the spreadsheet's error {self.at(column)}."
        return ""

    def overruns(self, header: "Row") -> bool:
        """Whether a value, not a remark, lies just past the header: the sign of a comma inside a number."""
        return re.fullmatch(r"[+-]?\d+|yes|no", self.at(len(header.cells)), re.IGNORECASE) is not None

    def excerpt(self) -> str:
        text = ", ".join(filter(None, self.cells))
        return repr(text if len(text) <= 50 else f"{text[:47]}...")


class Sheet(NamedTuple):
    """The rows that are not empty. A CSV file's one sheet has no `name`."""

    file: str
    name: str
    rows: list[Row]
    is_hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    merged: Mapping[tuple[int, int], tuple[Row, int]] = {}  # for each covered cell, the one that covers it

    def where(self, row: int | None = None, column: int | None = None) -> str:
        parts = [self.file, f"sheet {self.name!r}" if self.name else "", f"row {row}" if row else ""]
        return ", ".join(filter(None, [*parts, "" if column is None else f"column {column_letters(column)}"]))

    def source(self, row: Row, column: int) -> tuple[Row, int]:
        """The row and column whose text shows at this place: its own, unless a merged cell covers it."""
        return self.merged.get((row.number, column), (row, column))


class Styled(NamedTuple):
    """A cell for a new workbook. `fill` is a colour as RRGGBB."""

    text: str
    bold: bool = False
    fill: str = ""


Lines = Sequence[Sequence[str | Styled]]


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def plain(text: str) -> str:
    """A heading or keyword without its letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def tidy(text: str) -> str:
    """Text without stray spaces and invisible characters."""
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", text)).split())


def date_hint(text: str) -> str:
    """A sentence to add to a fault, if the text looks like a date."""
    is_date = _DATE.fullmatch(text)
    return " A spreadsheet has made it a date: format the cell as text and type it again." if is_date else ""


def filled(sheet: Sheet, rows: Iterable[Row]) -> Sheet:
    """`sheet` with these rows, tidied and held to the limits. Empty rows count for nothing."""
    kept: list[Row] = []
    for row in rows:
        if any(row.cells[MAX_COLUMNS:]):
            raise FileError(f"{sheet.where(row.number)} has more than {MAX_COLUMNS} columns.")
        cells = [text and tidy(text) for text in row.cells[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        if len(longest := max(cells, key=len)) > MAX_TEXT:
            raise FileError(f"{sheet.where(row.number, cells.index(longest))} has more than {MAX_TEXT:,} characters.")
        if len(kept) == MAX_ROWS:
            raise FileError(f"{sheet.where()} has more than {MAX_ROWS:,} rows.")
        kept.append(row._replace(cells=tuple(cells)))
    return sheet._replace(rows=kept)
