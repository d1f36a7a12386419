"""Users' spreadsheets, CSV or xlsx, as rows of tidy text. Nothing written here can become a formula."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, time
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from rulesbook.core.errors import FileError
from rulesbook.core.files import read_bytes, write_file

MAX_BYTES = 4_000_000
MAX_UNPACKED = 30_000_000  # an xlsx file is a zip archive
MAX_SHEETS, MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_TEXT = 500, 20_000, 200, 1_000_000, 2_000
MOST_FAULTS_SHOWN = 200
OVERRUN = "This value is past the last heading. Has a comma inside a number split it in two?"

_FORMULA = re.compile(r"'*[=+@-](?![\d.]*$)")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\u200b-\u200f\ufeff\ufffe\uffff]")


class SheetFaults(FileError):
    """Every mistake in a spreadsheet, each with its place."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(faults)
        self.faults = list(faults)

    def __str__(self) -> str:
        more = len(self.faults) - MOST_FAULTS_SHOWN
        return "\n".join(self.faults[:MOST_FAULTS_SHOWN]) + f"\n... and {more:,} more." * (more > 0)


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows. `cells` stops at the last that is not empty."""

    number: int
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def overruns(self, header: "Row") -> bool:
        """Whether a value, not a remark, lies just past the header: the sign of a comma inside a number."""
        return re.fullmatch(r"[+-]?\d+|yes|no", self.at(len(header.cells)), re.IGNORECASE) is not None


class Sheet(NamedTuple):
    """The rows that are not empty. A CSV file's one sheet has no `name`."""

    file: str
    name: str
    rows: list[Row]

    def where(self, row: int | None = None, column: int | None = None) -> str:
        parts = [self.file, f"sheet {self.name!r}" if self.name else "", f"row {row}" if row else ""]
        return ", ".join(filter(None, [*parts, "" if column is None else f"column {column_letters(column)}"]))


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def plain(text: str) -> str:
    """A heading or keyword without its letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, text.casefold()))


def tidy(text: str) -> str:
    """Text without stray spaces and invisible characters."""
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", text)).split())


def read_sheets(path: str | PathLike[str]) -> list[Sheet]:
    content, file = read_bytes(path, MAX_BYTES), Path(path).name
    if len(content) > MAX_BYTES:
        raise FileError(f"{path} is too large: the limit for a spreadsheet is {MAX_BYTES:,} bytes.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"{path} is an old .xls file or has a password. Save it as .xlsx or CSV, with no password.")
    sheets = _read_workbook(content, file) if content.startswith(b"PK\x03\x04") else [_read_csv(content, file)]
    if not any(sheet.rows for sheet in sheets):
        raise FileError(f"{path} is empty.")
    return sheets


def _sheet(file: str, name: str, lines: Iterable[Sequence[str]]) -> Sheet:
    sheet = Sheet(file, name, [])
    for number, line in enumerate(lines, 1):
        if number > MAX_ROWS:
            raise FileError(f"{sheet.where()} has more than {MAX_ROWS:,} rows.")
        if any(line[MAX_COLUMNS:]):
            raise FileError(f"{sheet.where(number)} has more than {MAX_COLUMNS} columns.")
        cells = [text and tidy(text) for text in line[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells and len(longest := max(cells, key=len)) > MAX_TEXT:
            raise FileError(f"{sheet.where(number, cells.index(longest))} has more than {MAX_TEXT:,} characters.")
        if cells:
            sheet.rows.append(Row(number, tuple(cells)))
    return sheet


def _read_csv(content: bytes, file: str) -> Sheet:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise FileError(f"{file} is neither CSV text nor an xlsx workbook.")

    def lines(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def fit(delimiter: str) -> tuple[int, int]:
        # csv.Sniffer gives up on a title above the header. The right mark splits the most rows.
        widths = [len(line) for line in islice(lines(delimiter), 200)]
        return sum(width > 1 for width in widths), sum(widths)

    try:
        found = lines(max(",;\t|", key=fit))
        return _sheet(file, "", ([c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in line] for line in found))
    except csv.Error as error:
        raise FileError(f"{file} is damaged: {error}. Look for a quotation mark that is never closed.") from None


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.12g}%" if cell.number_format.endswith("%") else f"{value:.12g}"
    return str(value)


def _read_workbook(content: bytes, file: str) -> list[Sheet]:
    from openpyxl import load_workbook

    seen = 0

    def lines(page: Any) -> Iterator[list[str]]:
        nonlocal seen
        page.reset_dimensions()  # some programs record them wrongly
        for line in page.iter_rows():
            if (seen := seen + len(line) + 1) > MAX_CELLS:
                raise FileError(f"{file} has more than {MAX_CELLS:,} cells.")
            yield [_cell_text(cell) for cell in line]

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise FileError(f"{file} is too large: it unpacks to more than {MAX_UNPACKED:,} bytes.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            pages = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False).worksheets
            if len(pages) > MAX_SHEETS:
                raise FileError(f"{file} has more than {MAX_SHEETS} sheets.")
            return [_sheet(file, page.title, lines(page)) for page in pages]
    except FileError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file: it raises whatever it runs into
        raise FileError(f"{file} is damaged, or is not an xlsx workbook. Save it again as .xlsx or CSV.") from None


class Styled(NamedTuple):
    """A cell for a workbook. `fill` is a colour as RRGGBB."""

    text: str
    bold: bool = False
    fill: str = ""


Lines = Sequence[Sequence[str | Styled]]


def write_sheets(path: str | PathLike[str], sheets: Mapping[str, Lines]) -> None:
    """Write a workbook, or one sheet as CSV, by the ending of `path`. Every cell is text."""
    suffix = Path(path).suffix.lower()
    if suffix == ".xlsx":
        write_file(path, _workbook(sheets), replace=True)
    elif suffix == ".csv" and len(sheets) == 1:
        out = io.StringIO()
        for line in next(iter(sheets.values())):
            texts = (tidy(cell if isinstance(cell, str) else cell.text) for cell in line)
            csv.writer(out).writerow(f"'{text}" if _FORMULA.match(text) else text for text in texts)
        write_file(path, out.getvalue().encode("utf-8-sig"), replace=True)
    else:
        raise FileError(f"The name {path} must end in .xlsx{' or .csv' * (len(sheets) == 1)}.")


def _workbook(sheets: Mapping[str, Lines]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill

    book, bold = Workbook(), Font(bold=True)
    book.remove(book.worksheets[0])
    for name, lines in sheets.items():
        page = book.create_sheet(name)
        widths: dict[int, int] = {}
        for number, line in enumerate(lines, 1):
            for column, given in enumerate(line):
                text, is_bold, fill = Styled(given) if isinstance(given, str) else given
                cell = page.cell(number, column + 1)
                cell.number_format = "@"  # or a spreadsheet turns 10/30 into a date
                if text:
                    cell.value, cell.data_type = tidy(text), "s"
                if is_bold:
                    cell.font = bold
                if fill:
                    cell.fill = PatternFill("solid", fgColor=fill)
                if len(line) > 1:  # a lone title runs on into the cells beside it
                    widths[column] = max(widths.get(column, 6), len(text))
        for column, width in widths.items():
            page.column_dimensions[column_letters(column)].width = min(width, 60) + 2
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
