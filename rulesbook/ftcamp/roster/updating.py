"""A set-up saved into the roster that it came from. Only the cells that differ change, so all else is kept."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING, fields
from typing import NamedTuple

from rulesbook.core.errors import FileError
from rulesbook.core.sheets import edit_sheets
from rulesbook.core.sheets.grid import Row
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship
from rulesbook.ftcamp.roster.cells import cell_for, is_blank, value_of
from rulesbook.ftcamp.roster.columns import OF_GROUP, OF_SHIP, OF_TABLE, Block, heading
from rulesbook.ftcamp.roster.lines import Line, Lines
from rulesbook.ftcamp.roster.names import qualified
from rulesbook.ftcamp.roster.reading import STANDARD_TABLE, read_lines, roster_of, ship_names
from rulesbook.ftcamp.roster.writing import Entry, check_reads_back, entries, group_entries, meaning

_FIELDS = ("player", "group", *OF_GROUP, *OF_SHIP, "quantity")
_DEFAULTS = {f.name: f.default for f in (*fields(Group), *fields(Ship)) if f.default is not MISSING} | {"quantity": 1}


class Updated(NamedTuple):
    content: bytes
    notes: list[str]


class _Slot(NamedTuple):
    """A row of the file: what it means now, and the ships that it stands for."""

    line: Line
    old: Entry
    names: list[str]

    @property
    def has_own_cells(self) -> bool:
        ours = self.line.block.columns.values()
        return any(text and column not in ours for column, text in enumerate(self.line.row.cells))


def _slots(lines: Lines) -> list[_Slot]:
    def key(line: Line) -> tuple[str, str]:
        return line.values["player"].casefold(), line.values["group"].casefold()

    groups: dict[tuple[str, str], Entry] = defaultdict(dict)
    for line in reversed(lines.forces):  # so that the first spelling wins
        groups[key(line)] |= {f: line.values[f] for f in ("player", "group", *OF_GROUP) if f in line.values}
    return [
        _Slot(line, _DEFAULTS | line.values | groups[key(line)], names)
        for line, names in zip(lines.forces, ship_names(lines.forces), strict=True)
        if line.values.get("quantity") != 0
    ]


def _as_in_file(wanted: list[Entry], slots: list[_Slot]) -> list[Entry]:
    """The entries with names such as "FF1 (Ada)" changed back to the file's own, "FF1"."""
    groups = {(slot.old["player"], slot.old["group"]) for slot in slots}
    ships = {(slot.old["player"], name) for slot in slots for name in slot.names}
    for names, used_in in ((groups, ("group", "parent")), (ships, ("name", "aboard"))):
        own = {(player, qualified(name, player)): name for player, name in names}
        own = {key: name for key, name in own.items() if key not in names}
        wanted = [e | {f: own.get((e["player"], e[f]), e[f]) for f in used_in if f in e} for e in wanted]
    return wanted


def _with_quantities(wanted: list[Entry], slots: list[_Slot]) -> list[Entry]:
    """The ships of a row with a quantity as one entry again, if they are all still alike."""
    for slot in slots:
        ships = [e for e in wanted if e["player"] == slot.old["player"] and e.get("name") in slot.names]
        alike = [ship | {"name": slot.old["name"], "quantity": len(ships)} for ship in ships]
        if ships and len(ships) == len(slot.names) and all(ship == alike[0] for ship in alike):
            wanted = [alike[0] if e is ships[0] else e for e in wanted if e is ships[0] or e not in ships]
    return wanted


def _matched(wanted: list[Entry], groups: list[Entry], slots: list[_Slot]) -> tuple[dict[int, Entry], list[Entry]]:
    """The entry for each slot, by its place, and the entries that are new."""

    def agree(*names: str) -> Callable[[_Slot, Entry], bool]:
        return lambda slot, entry: all(slot.old.get(name) == entry.get(name) for name in names)

    placed: dict[int, Entry] = {}
    for place, slot in enumerate(slots):
        if not slot.names and (group := next((g for g in groups if agree("player", "group")(slot, g)), None)):
            placed[place] = group
    new = [entry for entry in wanted if entry not in placed.values()]
    for is_same in (
        agree("player", "group", "name"),
        lambda slot, entry: slot.old["player"] == entry["player"] and entry.get("name") in slot.names,
        agree("name"),
        agree("player", "group", "points", "hull", "thrust"),  # renamed
        agree("player", "group", "hull", "thrust"),  # renamed and refitted
    ):
        for place, slot in enumerate(slots):
            if place not in placed and (found := [at for at, entry in enumerate(new) if is_same(slot, entry)]):
                placed[place] = new.pop(found[0])
    return placed, new


class _Editor:
    """Collects the changes to a file's cells. If `is_sparing`, a blank that means the right thing stays blank."""

    def __init__(self, lines: Lines, is_sparing: bool) -> None:
        self.is_sparing = is_sparing
        self.edits: dict[str, dict[tuple[int, int], str | int]] = defaultdict(dict)
        self._last_rows = {block.sheet.name: block.sheet.rows[-1].number for block in lines.blocks}
        self._widths = {block.sheet.name: max(len(row.cells) for row in block.sheet.rows) for block in lines.blocks}
        self._added: dict[tuple[str, str], int] = {}

    def new_row(self, block: Block) -> Row:
        self._last_rows[block.sheet.name] += 1
        return Row(self._last_rows[block.sheet.name], ())

    def put(self, block: Block, row: Row, field: str, cell: str | int) -> None:
        name, column = block.sheet.name, block.columns.get(field)
        if column is None:
            if (name, field) not in self._added:
                self._added[name, field] = self._widths[name]
                self._widths[name] += 1
            column = self._added[name, field]
            self.edits[name][block.header.number, column] = heading(field)
        self.edits[name][row.number, column] = cell

    def write(self, block: Block, row: Row, old: Entry, entry: Entry) -> None:
        """Make a row that means `old` mean `entry`. An empty entry clears it."""
        entry = {"quantity": 1} | entry if "name" in entry else entry
        for field in _FIELDS:
            text = block.shown(row, field)
            if field not in entry:
                if field in block.columns and row.at(block.columns[field]):
                    self.put(block, row, field, "")
                continue
            value = entry[field]
            if field not in block.columns:
                is_right = value == _DEFAULTS[field]
            elif self.is_sparing and value == old.get(field):
                is_right = True
            elif is_blank(field, text):
                is_right = cell_for(field, value) == ""
            else:
                is_right = value == value_of(field, text)
            if not is_right:
                self.put(block, row, field, cell_for(field, value))

    def write_table(self, setup: BattleSetup, lines: Lines, first: tuple[Block, Row]) -> None:
        for field in OF_TABLE:
            value, given = getattr(setup, field), [line for line in lines.tables if field in line.values]
            for line in given:
                if line.values[field] != value:
                    self.put(line.block, line.row, field, value)
            if not given and value != STANDARD_TABLE[field]:
                self.put(*first, field, value)


class _Way(NamedTuple):
    """How much of a file's own layout to keep."""

    blanks: bool  # a blank cell that means the right thing stays blank
    quantities: bool  # like ships stay on one row
    rows: bool  # each ship stays on its row


# A blank, or the numbering of a class, may have leaned on a row that has changed. So each way is tried in turn.
_WAYS = (_Way(True, True, True), _Way(False, True, True), _Way(False, False, True))
_IN_ORDER = _Way(False, False, False)


def _notes(slot: _Slot, entry: Entry) -> list[str]:
    """A note if the row's ship is gone or renamed while the user's own cells stay beside it."""
    where, was = slot.line.block.sheet.where(slot.line.row.number), slot.old.get("name", slot.old["group"])
    if not slot.has_own_cells or (entry and entry.get("name", was) in (was, *slot.names)):
        return []
    fate = f"now {entry['name']}" if entry else "gone"
    return [f"{where}: {was} is {fate}. Your other cells on its row are kept."]


def _attempt(setup: BattleSetup, content: bytes, name: str, lines: Lines, way: _Way) -> tuple[Updated, BattleSetup]:
    """The new file, and what it reads back as."""
    slots, editor, notes = _slots(lines), _Editor(lines, way.blanks), []
    wanted, groups = _as_in_file(entries(setup), slots), _as_in_file(group_entries(setup), slots)
    if way.quantities:
        wanted = _with_quantities(wanted, slots)
    placed, new = _matched(wanted, groups, slots) if way.rows else ({}, wanted)
    written = []
    for place, slot in enumerate(slots):
        block, row, _ = slot.line
        if place not in placed and new and not slot.has_own_cells:
            placed[place] = new.pop(0)
        editor.write(block, row, slot.old, placed.get(place, {}))
        notes += _notes(slot, placed.get(place, {}))
        if place in placed:
            written.append((block, row))
    sheets = {slot.old["player"]: slot.line.block.sheet.name for slot in slots}
    last_blocks = {block.sheet.name: block for block in lines.blocks}
    for entry in new:
        block = last_blocks[sheets.get(entry["player"], lines.blocks[-1].sheet.name)]
        written.append((block, editor.new_row(block)))
        editor.write(*written[-1], {}, entry)
    editor.write_table(setup, lines, written[0] if written else (lines.blocks[-1], editor.new_row(lines.blocks[-1])))
    edited = edit_sheets(content, name, editor.edits)
    return Updated(edited, notes), check_reads_back(setup, edited, name)


def _first_that_works(setup: BattleSetup, content: bytes, name: str, lines: Lines) -> tuple[Updated, BattleSetup]:
    for way in _WAYS[:-1]:
        with suppress(FileError):
            return _attempt(setup, content, name, lines, way)
    return _attempt(setup, content, name, lines, _WAYS[-1])


def updated_roster(setup: BattleSetup, content: bytes, name: str) -> Updated:
    """Raises `FileError` with the cause if `content` is no roster, or cannot take `setup` with nothing lost."""
    lines = read_lines([(content, name)])
    old = roster_of(lines)
    if old.unread:
        raise FileError(old.unread[0])
    if old.setup == setup:
        return Updated(content, [])
    updated, found = _first_that_works(setup, content, name, lines)
    is_in_order = list(map(meaning, entries(found))) == list(map(meaning, entries(setup)))
    # Ships stay on their rows, beside their notes. Where there are no notes, they can take the set-up's order.
    if not is_in_order and len(lines.blocks) == 1 and not lines.blocks[0].others():
        with suppress(FileError):
            updated, _ = _attempt(setup, content, name, lines, _IN_ORDER)
    return updated
