"""Which column of a roster holds which field."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from rulesbook.core.sheets.grid import Row, Sheet, plain
from rulesbook.ftcamp.faults import CHOICES

# Each field's heading, then the others that people use for it.
HEADINGS = {
    "player": ("Player", "Owner"),
    "alliance": ("Alliance", "Team"),
    "group": ("Group", "Group Name"),
    "role": ("Role", "Arrival", "Arrival Type", "Type of Arrival"),
    "engage": ("Engage", "Engage Value", "EV"),
    "parent": ("Parent", "Parent Group", "Supports"),
    "activity": ("Activity",),
    "name": ("Ship", "Ship Name", "Name", "Craft"),
    "quantity": ("Qty", "Quantity", "Count", "Copies", "How Many", "Number of Ships", "No. of Ships", "# of Ships"),
    "points": ("Points", "Pts", "NPV"),
    "hull": ("Hull", "Hull Boxes"),
    "thrust": ("Thrust",),
    "ftl": ("FTL",),
    "reach": ("Reach", "Range"),
    "bays": ("Bays",),
    "aboard": ("Aboard",),
    "tug": ("Tug",),
    "length": ("Table Length",),
    "width": ("Table Width",),
    "space": ("Table Space",),
    "orbit": ("Table Orbit",),
}
# These count only where no column has one of the headings above.
_LOOSE_HEADINGS = {
    "player": ("Player Name",),
    "alliance": ("Allies",),
    "engage": ("Engage Val", "Engagement", "Engagement Value"),
    "activity": ("Activities",),
    "points": ("Cost", "Points Each", "Points Value", "Points Cost"),
    "hull": ("Hull Points", "Hull Rows"),
    "thrust": ("Thrust Rating",),
    "ftl": ("FTL Drive", "Has FTL"),
    "reach": ("Max Range", "Weapon Range", "Longest Range"),
}
OF_GROUP = ("alliance", "role", "engage", "parent", "activity")
OF_SHIP = ("name", "points", "hull", "thrust", "ftl", "reach", "bays", "aboard", "tug")
OF_TABLE = ("length", "width", "space", "orbit")
NEEDED = ("player", "group", "name", "points", "hull", "thrust")

_FIELDS = {plain(heading): field for field, headings in HEADINGS.items() for heading in headings}
_LOOSE_FIELDS = _FIELDS | {plain(h): field for field, headings in _LOOSE_HEADINGS.items() for h in headings}
_UNIT = re.compile(r"\b(in )?(mu|each|per ship|boxes|optional|y/n|yes/no)\W*$", re.IGNORECASE)
_FOR_ONE_SHIP = re.compile(r"\b(each|per ship)\W*$", re.IGNORECASE)
_REMARKS = re.compile(r"note|comment|remark", re.IGNORECASE)
_MAY_COUNT = ("no", "nr", "num", "number", "amount", "ships", "x", "n", "")


def heading(field: str) -> str:
    return HEADINGS[field][0]


def _loose_field(text: str) -> str | None:
    """The field of a heading that has a unit, is a plural or is a plain synonym."""
    key = plain(_UNIT.sub("", text))
    return next((_LOOSE_FIELDS[k] for k in (key, key.removesuffix("s"), f"{key}s") if k in _LOOSE_FIELDS), None)


def is_header(row: Row) -> bool:
    return len({_loose_field(cell) for cell in row.cells if cell} - {None}) >= 4


class Block(NamedTuple):
    """A header, and the rows under it as far as the next. `columns` is by field."""

    sheet: Sheet
    header: Row
    rows: list[Row]
    columns: dict[str, int]

    def where(self, row: Row, field: str) -> str:
        return f"{self.sheet.where(row.number, self.columns.get(field))} ({heading(field)})"

    def shown(self, row: Row, field: str) -> str:
        """The text that a row shows for a field, which may be that of a cell above that is merged with it."""
        if field not in self.columns:
            return ""
        return self.sheet.source(row, self.columns[field])[0].at(self.columns[field])

    def is_for_one_ship(self, field: str) -> bool:
        """Whether the field's heading says so, as "Points each" does."""
        return bool(_FOR_ONE_SHIP.search(self.header.at(self.columns[field])))

    def others(self) -> list[int]:
        """The columns that hold something, but no field."""
        used = {column for row in self.rows for column, text in enumerate(row.cells) if text}
        return sorted(used - set(self.columns.values()))


def find_columns(header: Row) -> dict[str, int]:
    """Each field's column. "Points each" wins over "Points", which is then the row's total, and that over "Cost"."""
    for_one = [_loose_field(text) if _FOR_ONE_SHIP.search(text) else None for text in header.cells]
    exact = [_FIELDS.get(plain(text)) for text in header.cells]
    columns: dict[str, int] = {}
    for fields in (for_one, exact, map(_loose_field, header.cells)):
        for column, field in enumerate(fields):
            if field:
                columns.setdefault(field, column)
    return columns


def _resembled(block: Block, column: int) -> str | None:
    """The missing field that this column seems to be meant for, if any."""
    text, values = block.header.at(column), [row.at(column) for row in block.rows if row.at(column)]
    absent = {key: field for key, field in _LOOSE_FIELDS.items() if field not in block.columns}
    if _REMARKS.search(text):
        return None
    is_small = all(re.fullmatch(r"x?[0-9]{1,2}x?", value) for value in values)
    is_serial = values == [str(number) for number in range(1, len(values) + 1)]
    if text and plain(text) in _MAY_COUNT and is_small and not is_serial:
        return absent.get("qty")
    for field in ("role", "activity"):
        if values and field not in block.columns and set(map(plain, values)) <= set(map(plain, CHOICES[field])):
            return field
    if _loose_field(text) in block.columns:
        return None
    words = [word for word in re.findall(r"\w+", text.casefold()) if word in absent]
    anagrams = [key for key in absent if sorted(key) == sorted(plain(text))]
    likely = words or anagrams or get_close_matches(plain(text), absent, 1, 0.8)
    return absent[likely[0]] if likely else None


def header_faults(block: Block) -> list[str]:
    sheet, header, columns = block.sheet, block.header, block.columns
    faults = []
    if missing := [heading(field) for field in NEEDED if field not in columns]:
        faults.append(f"{sheet.where(header.number)}: the header has no column for {', '.join(missing)}.")
    others = block.others()
    for column in sorted({*others, *range(len(header.cells))} - set(columns.values())):
        text, where = header.at(column), sheet.where(header.number, column)
        field = _FIELDS.get(plain(text))
        if field and not block.is_for_one_ship(field):
            faults.append(f"{where}: a second {heading(field)} column.")
        elif problem := header.problem(column):
            faults.append(f"{where}: {problem}")
        elif column in others and (field := _resembled(block, column)):
            called = repr(text) if text else "this column"
            told = f"{where}: is {called} the {heading(field)} column? Head it {heading(field)}, or Notes if not."
            if field in ("points", "hull") and "quantity" in columns:
                told += f" {heading(field)} must be for one ship, not for the whole row."
            faults.append(told)
    return faults
