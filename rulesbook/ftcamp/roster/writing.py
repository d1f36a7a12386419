"""A set-up as a new roster file."""

from collections import Counter
from typing import Any

from rulesbook.core.errors import FileError
from rulesbook.core.sheets import encode_sheets
from rulesbook.core.sheets.grid import tidy
from rulesbook.ftcamp.forces import BattleSetup
from rulesbook.ftcamp.roster.cells import cell_for
from rulesbook.ftcamp.roster.columns import HEADINGS, OF_TABLE, heading
from rulesbook.ftcamp.roster.names import unqualified
from rulesbook.ftcamp.roster.reading import decode_roster

Entry = dict[str, Any]  # the values of one row, by field


def _tidied(values: Entry) -> Entry:
    return {field: tidy(value) if isinstance(value, str) else value for field, value in values.items()}


def group_entries(setup: BattleSetup) -> list[Entry]:
    return [_tidied({"group" if f == "name" else f: value for f, value in vars(g).items()}) for g in setup.groups]


def entries(setup: BattleSetup) -> list[Entry]:
    """An entry for each ship and for each group that has none, a group at a time."""
    ships = [_tidied(vars(ship)) for ship in setup.ships]
    found = []
    for group in group_entries(setup):
        found += [group | ship for ship in ships if ship["group"] == group["group"]] or [group]
        ships = [ship for ship in ships if ship["group"] != group["group"]]
    return found + [{"player": ""} | ship for ship in ships]


def meaning(entry: Entry) -> tuple[str, ...]:
    """An entry for comparing, without the letter case of references or a suffix such as " (Ada)"."""
    names = {f: unqualified(entry[f], entry["player"]) for f in ("name", "group", "parent", "aboard") if f in entry}
    entry = entry | names
    folded = {field: entry[field].casefold() for field in ("alliance", "parent", "aboard") if field in entry}
    return tuple(str((entry | folded).get(field, "")) for field in HEADINGS)


def check_reads_back(setup: BattleSetup, content: bytes, name: str) -> BattleSetup:
    """What `content` holds. Raises unless that is `setup`, in any order."""
    roster = decode_roster((content, name))
    if roster.unread:
        raise FileError(f"It would not read back. {roster.unread[0]}")
    wanted, found = entries(setup), Counter(map(meaning, entries(roster.setup)))
    found.subtract(map(meaning, wanted))
    if lost := next((entry for entry in wanted if found[meaning(entry)] < 0), None):
        called = lost.get("name") or lost["group"] or "A line with no name"
        raise FileError(f"{called} would read back differently. Give each player and group a name of its own.")
    if any(found.values()) or any(getattr(roster.setup, field) != getattr(setup, field) for field in OF_TABLE):
        raise FileError("It would read back differently.")
    return roster.setup


def new_roster(setup: BattleSetup, name: str) -> bytes:
    """CSV or xlsx, by the name's ending. The table is on the first row."""
    fields = [field for field in HEADINGS if field != "quantity"]
    first, *rest = entries(setup) or [{}]
    first |= {field: getattr(setup, field) for field in OF_TABLE}
    rows = [[str(cell_for(f, entry[f])) if f in entry else "" for f in fields] for entry in (first, *rest)]
    content = encode_sheets({"Roster": [list(map(heading, fields)), *rows]}, name)
    try:
        check_reads_back(setup, content, name)
    except FileError as error:
        raise FileError(f"{name} was not saved. {error}") from None
    return content
