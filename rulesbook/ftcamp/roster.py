"""Groups and ships as a spreadsheet: a row a ship (docs/ftcamp.md)."""

import re
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from typing import Any

from rulesbook.core.errors import FileError
from rulesbook.core.sheets import OVERRUN, Row, Sheet, SheetFaults, plain, read_sheets, write_sheets
from rulesbook.ftcamp.checks import CHOICES, MAX_SHIPS, NUMBERS, faults
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship

# Each field's heading, then the others that people use for it.
_HEADINGS = {
    "player": ("Player", "Owner"),
    "alliance": ("Alliance", "Team"),
    "group": ("Group", "Group Name"),
    "role": ("Role", "Arrival", "Arrival Type", "Type of Arrival"),
    "engage": ("Engage", "Engage Value", "EV"),
    "parent": ("Parent", "Parent Group", "Supports"),
    "activity": ("Activity",),
    "name": ("Ship", "Ship Name", "Name", "Craft"),
    "points": ("Points", "Pts", "NPV"),
    "hull": ("Hull", "Hull Boxes"),
    "thrust": ("Thrust",),
    "ftl": ("FTL",),
    "reach": ("Reach", "Range"),
    "bays": ("Bays",),
    "aboard": ("Aboard",),
    "tug": ("Tug",),
}
_FIELDS = {plain(heading): field for field, headings in _HEADINGS.items() for heading in headings}
_OF_GROUP = ("alliance", "role", "engage", "parent", "activity")
_OF_SHIP = ("name", "points", "hull", "thrust", "ftl", "reach", "bays", "aboard", "tug")
_NEEDED = ("player", "group", *_OF_SHIP[:4])
_TRUTHS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_BLANKS = ("", "-", "n/a")
_WHOLE = re.compile(r"[+-]?\d{1,9}(?=([.,]0{1,2})?$)")
_THOUSANDS = re.compile(r"\d{1,3}[, ']\d{3}")


def _value(field: str, text: str) -> Any:
    """A cell as its field's type. Raises ValueError with what is allowed."""
    if field in NUMBERS:
        text = text.replace("−", "-")
        if whole := _WHOLE.match(re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text):
            return int(whole[0])
        raise ValueError("a whole number from {} to {}".format(*NUMBERS[field]))
    known: dict[str, Any] = _TRUTHS if field == "ftl" else {plain(choice): choice for choice in CHOICES.get(field, ())}
    if known and plain(text) not in known:
        raise ValueError("yes or no" if field == "ftl" else f"one of {', '.join(CHOICES[field])}")
    return known[plain(text)] if known else text


class _Reader:
    def __init__(self) -> None:
        self.faults: list[str] = []
        self.groups: dict[str, dict[str, Any]] = {}
        self.ships: list[Ship] = []
        self.places: dict[tuple[object, str], str] = {}  # by a group's name or a ship's place in the list, and field
        self._spellings: dict[tuple[str, str], str] = {}

    def _spelled(self, kind: str, name: str) -> str:
        """A name as it was first written, whatever its letter case here."""
        return self._spellings.setdefault((kind, name.casefold()), name)

    def read(self, sheet: Sheet, header: Row) -> None:
        columns: dict[str, int] = {}
        for column, heading in enumerate(header.cells):
            field = _FIELDS.get(plain(heading))
            if field and columns.setdefault(field, column) != column:
                self.faults.append(f"{sheet.where(header.number, column)}: a second {_HEADINGS[field][0]} column.")
        if missing := [_HEADINGS[field][0] for field in _NEEDED if field not in columns]:
            self.faults.append(f"{sheet.where(header.number)}: the header has no column for {', '.join(missing)}.")
            return
        above: dict[str, Any] = {}
        for row in sheet.rows:
            if row.number > header.number and row.overruns(header):
                self.faults.append(f"{sheet.where(row.number, len(header.cells))}: {OVERRUN}")
            elif row.number > header.number and list(map(plain, row.cells)) != list(map(plain, header.cells)):
                self._read_row(sheet, row, columns, above)

    def _read_row(self, sheet: Sheet, row: Row, columns: dict[str, int], above: dict[str, Any]) -> None:
        def where(field: str) -> str:
            return f"{sheet.where(row.number, columns.get(field))} ({_HEADINGS[field][0]})"

        texts = {field: row.at(column) for field, column in columns.items() if row.at(column).lower() not in _BLANKS}
        if not texts or _is_remark(row, texts):
            return
        before, values = len(self.faults), {}
        for field, text in texts.items():
            try:
                values[field] = _value(field, text)
            except ValueError as error:
                self.faults.append(f"{where(field)}: {text!r} is not {error}.")
        # A blank Player or Group means the one above, as with merged cells.
        if "player" in values and self._spelled("player", values["player"]) != above.get("player"):
            above.clear()
        above |= {field: self._spelled(field, values[field]) for field in ("player", "group") if field in values}
        is_ship = any(field in texts for field in _OF_SHIP)
        for field in _NEEDED if is_ship else _NEEDED[:2]:
            if field not in texts and field not in above:
                self.faults.append(f"{where(field)}: this is needed.")
        if len(self.faults) > before:
            return
        name = above["group"]
        group = self.groups.setdefault(name, {"name": name})
        for field, value in ({f: values[f] for f in _OF_GROUP if f in values} | {"player": above["player"]}).items():
            value = self._spelled(field, value) if field in ("alliance", "parent") else value
            if group.setdefault(field, value) != value:
                self.faults.append(f"{where(field)}: {name} was given {group[field]!r} above, and {value!r} here.")
        for field in ("player", *_OF_GROUP):
            self.places.setdefault((name, field), where(field))
        self.places.setdefault((name, "name"), where("group"))
        if is_ship:
            self.places |= {(len(self.ships), field): where(field) for field in ("group", *_OF_SHIP)}
            self.ships.append(Ship(group=name, **{field: values[field] for field in _OF_SHIP if field in values}))

    def setup(self) -> BattleSetup:
        names = {ship.name.casefold(): ship.name for ship in self.ships}
        ships = tuple(replace(ship, aboard=names.get(ship.aboard.casefold(), ship.aboard)) for ship in self.ships)
        known = {name.casefold(): name for name in self.groups}
        groups = [Group(**fields) for fields in self.groups.values()]
        return BattleSetup(tuple(replace(g, parent=known.get(g.parent.casefold(), g.parent)) for g in groups), ships)

    def placed_faults(self, setup: BattleSetup) -> Iterator[str]:
        for fault in faults(setup):
            if fault.holder:  # the others are no mistake in a file, which may hold one player's forces
                is_group = isinstance(fault.holder, Group)
                key = fault.holder.name if is_group else [s is fault.holder for s in setup.ships].index(True)
                yield f"{self.places[key, fault.field]}: {fault} [{fault.rule}]"


def _is_remark(row: Row, texts: dict[str, str]) -> bool:
    """A line of totals, or a note in the first column alone."""
    is_total = plain(next(filter(None, row.cells))) in ("total", "totals", "subtotal", "sum")
    return is_total or (len(texts) == 1 and not any(row.cells[1:]) and "name" not in texts and "group" not in texts)


def _header(sheet: Sheet) -> Row | None:
    return next((row for row in sheet.rows if len({_FIELDS.get(plain(c)) for c in row.cells} - {None}) >= 4), None)


def read_roster(*paths: str | PathLike[str]) -> BattleSetup:
    """The groups and ships in CSV or xlsx files, on a standard table. Every mistake is reported at once."""
    reader = _Reader()
    for path in paths:
        found = [(sheet, header) for sheet in read_sheets(path) if (header := _header(sheet))]
        if not found:
            needed = ", ".join(_HEADINGS[field][0] for field in _NEEDED)
            raise FileError(f"{path} has no header row. It needs these columns: {needed}.")
        for sheet, header in found:
            if len(sheet.rows) > 4 * MAX_SHIPS:
                raise FileError(f"{path} has too many rows: a battle has at most {MAX_SHIPS} ships.")
            reader.read(sheet, header)
    setup = reader.setup()
    if len(setup.ships) > MAX_SHIPS:
        raise FileError(f"There are {len(setup.ships)} ships: a battle has at most {MAX_SHIPS}.")
    if problems := reader.faults or list(reader.placed_faults(setup)):
        raise SheetFaults(problems)
    if not setup.ships:
        raise FileError(f"There are no ships in {', '.join(map(str, paths)) or 'an empty list of files'}.")
    return setup


def write_roster(setup: BattleSetup, path: str | PathLike[str]) -> None:
    """Write the groups and ships as CSV or xlsx, by the name's ending."""
    groups = {group.name: vars(group) for group in setup.groups}
    manned = {ship.group for ship in setup.ships}
    lines = [{**groups.get(s.group, {}), **vars(s), "ftl": "yes" if s.ftl else "no"} for s in setup.ships]
    lines += [{**group, "group": name, "name": ""} for name, group in groups.items() if name not in manned]
    order = list(groups)
    lines.sort(key=lambda line: order.index(line["group"]) if line["group"] in groups else len(order))
    rows = [[str(line.get(field, "")) for field in _HEADINGS] for line in lines]
    write_sheets(path, {"Roster": [[headings[0] for headings in _HEADINGS.values()], *rows]})
