"""Users' spreadsheets, CSV or xlsx, to and from bytes. The xlsx modules load on first use, as openpyxl is slow to."""

from collections.abc import Mapping
from os import PathLike
from pathlib import PurePath

from rulesbook.core.errors import FileError
from rulesbook.core.files import read_bytes
from rulesbook.core.sheets.csv_text import edited_csv, new_csv, read_csv
from rulesbook.core.sheets.grid import MAX_BYTES, Edits, Lines, Sheet

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def decode_sheets(content: bytes, file: str) -> list[Sheet]:
    """Every sheet, hidden ones included. `file` is the name to use in faults."""
    if len(content) > MAX_BYTES:
        raise FileError(f"{file} is too large: the limit for a spreadsheet is {MAX_BYTES:,} bytes.")
    if content.startswith(_OLD_OFFICE):
        raise FileError(f"{file} is an old .xls file or has a password. Save it as .xlsx or CSV, with no password.")
    if content.startswith(_ZIP):
        from rulesbook.core.sheets.xlsx_reading import read_workbook

        sheets = read_workbook(content, file)
    elif file.startswith("~$"):
        raise FileError(f"{file} is the lock file that Excel keeps beside an open workbook. Use {file[2:]} itself.")
    else:
        sheets = [read_csv(content, file)]
    if not any(sheet.rows for sheet in sheets):
        raise FileError(f"{file} is empty.")
    return sheets


def encode_sheets(sheets: Mapping[str, Lines], file: str) -> bytes:
    """A new workbook, or one sheet as CSV, by the ending of `file`."""
    suffix = PurePath(file).suffix.lower()
    if suffix == ".xlsx":
        from rulesbook.core.sheets.xlsx_writing import new_workbook

        return new_workbook(sheets)
    if suffix == ".csv" and len(sheets) == 1:
        (lines,) = sheets.values()
        return new_csv((cell if isinstance(cell, str) else cell.text for cell in line) for line in lines)
    raise FileError(f"The name {file} must end in {'.xlsx or .csv' if len(sheets) == 1 else '.xlsx'}.")


def edit_sheets(content: bytes, file: str, edits: Mapping[str, Edits]) -> bytes:
    """A file that `decode_sheets` has read, with some cells changed in the named sheets and all else kept."""
    if not any(edits.values()):
        return content
    if content.startswith(_ZIP):
        from rulesbook.core.sheets.xlsx_editing import edited_workbook

        return edited_workbook(content, file, edits)
    return edited_csv(content, file, edits[""])


def read_sheets(path: str | PathLike[str]) -> list[Sheet]:
    return decode_sheets(read_bytes(path, MAX_BYTES), PurePath(path).name)
