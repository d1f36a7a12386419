"""CSV files. Nothing written here can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rulesbook.core.errors import FileError
from rulesbook.core.sheets.grid import Edits, Row, Sheet, filled, tidy

# A sign alone or before a number is no formula. Text that starts with the guarding apostrophe is guarded again.
_FORMULA = re.compile(r"'*(?:[=@\uff1d\uff20\uff0b\uff0d]|[+-](?!(?:[0-9]+\.?[0-9]*|\.[0-9]+)?$))")
_MARKS = ",;\t|"
_OTHER_KINDS = {
    "a JSON file (a saved game or a design, perhaps)": r'\s*(\[\s*)*\{\s*["}]|\s*\[\s*[\["\]]',
    "a web page or an XML file": r"(?i)\s*<(\?xml|!doctype|html|table)",
    "a PDF file": "%PDF",
}


def guarded(text: str) -> str:
    """Text for a CSV cell, with an apostrophe first if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text.lstrip()) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _text(content: bytes, file: str) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    for kind, start in _OTHER_KINDS.items():
        if re.match(start, text[:200]):
            raise FileError(f"{file} is {kind}, not a spreadsheet. A CSV or xlsx file is needed.")
    if "\0" in text:
        raise FileError(f"{file} is neither CSV text nor an xlsx workbook.")
    return text


def _delimiter(text: str) -> str:
    """csv.Sniffer gives up on a title above the header. The right mark splits the most lines."""
    lines = [line[:5000] for line in islice(filter(str.strip, io.StringIO(text, newline="")), 200)]

    def fit(mark: str) -> tuple[int, int]:
        # A line at a time, so that one open quotation mark cannot sway the choice.
        widths = [len(next(csv.reader([line], delimiter=mark, skipinitialspace=True))) for line in lines]
        return sum(width > 1 for width in widths), sum(widths)

    return max(_MARKS, key=fit)


def _swallows_rows(lines: list[str], record: list[str], mark: str) -> bool:
    """Whether a record of several lines comes of a stray quotation mark, not of a cell with a line break."""
    try:
        list(csv.reader(map(str.rstrip, lines), delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # Two stray marks pair up neatly. What lies between them is as wide as a row and, unlike prose, has figures.
    for cell in record:
        parts = [part.strip() for part in cell.split(mark)]
        if re.search("[\r\n]", cell) and len(parts) >= len(record) and sum(not p or p.isdigit() for p in parts) > 1:
            return True
    return False


def _records(text: str, mark: str, file: str) -> Iterator[list[str]]:
    lines = [*io.StringIO(text, newline=""), ""]  # so that a mark left open on the last line also runs on
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=True)
    number, start = 1, 0
    try:
        for record in reader:
            if reader.line_num > start + 1 and _swallows_rows(lines[start : reader.line_num], record, mark):
                break
            yield record
            number, start = number + 1, reader.line_num
        else:
            return
    except csv.Error:  # a cell past the csv module's own limit
        if '"' not in lines[start]:
            raise FileError(f"{file}, row {number} has a cell that is far too long.") from None
    raise FileError(f'{file}, row {number}: a quotation mark (") is opened and not closed. Close it, or remove it.')


def read_csv(content: bytes, file: str) -> Sheet:
    text = _text(content, file)
    records = enumerate(_records(text, _delimiter(text), file), 1)
    rows = (Row(number, tuple(map(_unguarded, record))) for number, record in records if any(record))
    return filled(Sheet(file, "", []), rows)


def _encoded(records: Iterable[Sequence[str]], mark: str) -> bytes:
    out = io.StringIO()
    for record in records:
        # A spreadsheet may split at the other marks too, and so start a cell in the middle of a name.
        has_mark = any(other in cell for cell in record for other in _MARKS if other != mark)
        csv.writer(out, delimiter=mark, quoting=csv.QUOTE_ALL if has_mark else csv.QUOTE_MINIMAL).writerow(record)
    return out.getvalue().encode("utf-8-sig")


def new_csv(lines: Iterable[Iterable[str]]) -> bytes:
    return _encoded(([guarded(tidy(text)) for text in line] for line in lines), ",")


def edited_csv(content: bytes, file: str, edits: Edits) -> bytes:
    """The same file, but for these cells."""
    text = _text(content, file)
    mark = _delimiter(text)
    records = list(_records(text, mark, file))
    width = max(map(len, records))
    for (number, column), value in edits.items():
        records += [[] for _ in range(number - len(records))]
        record = records[number - 1]
        record += [""] * (max(width, column + 1) - len(record))
        record[column] = guarded(tidy(str(value)))
    while records and not records[-1]:
        records.pop()
    return _encoded(records, mark)
