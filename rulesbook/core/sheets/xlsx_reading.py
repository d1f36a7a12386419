"""Workbooks, read with what their cells alone do not tell: what is hidden, merged or never worked out."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell

# openpyxl's public readers either drop hidden rows' marks, or make a cell for every place in a huge range.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rulesbook.core.errors import FileError
from rulesbook.core.sheets.grid import MAX_CELLS, MAX_COLUMNS, MAX_SHEETS, MAX_UNPACKED, Row, Sheet, filled

_TRUE = ("1", "true")


@contextmanager
def opened(content: bytes, file: str) -> Iterator[Any]:
    """The workbook, read-only. Any failure inside the block is reported as damage."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise FileError(f"{file} is too large: it unpacks to more than {MAX_UNPACKED:,} bytes.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            if len(book.worksheets) > MAX_SHEETS:
                raise FileError(f"{file} has more than {MAX_SHEETS} sheets.")
            yield book
    except FileError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file: it raises whatever it runs into
        raise FileError(f"{file} is damaged, or is not an xlsx workbook. Save it again as .xlsx or CSV.") from None


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.12g}%" if cell.number_format.endswith("%") else f"{value:.12g}"
    return str(value)


class _Parser(WorkSheetParser):
    """Gives each cell's formula as well as its stored value."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        formula = element.find(FORMULA_TAG)
        return super().parse_cell(element) | {"formula": "" if formula is None else f"={formula.text or ''}"}


class _Reader:
    def __init__(self, book: Any, file: str) -> None:
        self.book, self.file, self.cells_seen = book, file, 0
        # XlsxWriter, and so pandas, stores 0 for every formula. Its files ask to be worked out on opening.
        settings = book._archive.read("xl/workbook.xml") if "xl/workbook.xml" in book._archive.namelist() else b""
        self.has_false_zeros = bool(re.search(rb'calcId="124519" fullCalcOnLoad="1"', settings))

    def _count(self, cells: int) -> None:
        self.cells_seen += cells
        if self.cells_seen > MAX_CELLS:
            raise FileError(f"{self.file} has more than {MAX_CELLS:,} cells.")

    def _is_uncomputed(self, cell: dict[str, Any]) -> bool:
        if cell["value"] is None:
            return bool(cell["data_type"] != "str")  # which marks a formula whose value is empty text
        return self.has_false_zeros and cell["value"] == 0

    def _rows(self, page: Any, parser: _Parser) -> Iterator[Row]:
        for number, cells in parser.parse():
            self._count(len(cells) + 1)
            texts, uncomputed = {}, set()
            for cell in cells:
                column, formula = cell["column"] - 1, cell.pop("formula")
                if formula and self._is_uncomputed(cell):
                    texts[column] = formula[:100]
                    uncomputed.add(column)
                elif cell["value"] not in (None, ""):
                    texts[column] = _text(ReadOnlyCell(page, **cell))
            looks = parser.row_dimensions.pop(str(number), {})
            if texts:
                line = tuple(texts.get(column, "") for column in range(max(texts) + 1))
                self._count(max(0, len(line) - len(cells)))
                yield Row(number, line, looks.get("hidden") in _TRUE, frozenset(uncomputed))

    def _merged(self, rows: list[Row], parser: _Parser) -> dict[tuple[int, int], tuple[Row, int]]:
        places = {row.number: place for place, row in enumerate(rows)}
        covered: dict[tuple[int, int], tuple[Row, int]] = {}
        for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
            if (top := places.get(area.min_row)) is None:
                continue
            columns = range(area.min_col - 1, min(area.max_col, MAX_COLUMNS))
            for row in rows[top : top + area.max_row - area.min_row + 1]:
                self._count(len(columns) or 1)
                if row.number <= area.max_row:
                    covered |= {(row.number, c): (rows[top], columns[0]) for c in columns if not row.at(c)}
        return covered

    def sheet(self, page: Any) -> Sheet:
        book = self.book
        with page._get_source() as source:
            parser = _Parser(source, page._shared_strings, True, book.epoch, book._date_formats)
            sheet = filled(Sheet(self.file, page.title, [], page.sheet_state != "visible"), self._rows(page, parser))
        hidden = frozenset(
            column
            for looks in parser.column_dimensions.values()
            if looks.get("hidden") in _TRUE
            for column in range(int(looks["min"]) - 1, min(int(looks["max"]), MAX_COLUMNS))
        )
        return sheet._replace(hidden_columns=hidden, merged=self._merged(sheet.rows, parser))


def read_workbook(content: bytes, file: str) -> list[Sheet]:
    with opened(content, file) as book:
        reader = _Reader(book, file)
        return [reader.sheet(page) for page in book.worksheets]
