"""Groups and ships as a spreadsheet: a row a ship (docs/ftcamp.md)."""

import warnings
from os import PathLike

from rulesbook.core.errors import FileError
from rulesbook.core.files import WouldReplace, check_writable, expand, read_bytes, write_file
from rulesbook.core.sheets.grid import MAX_BYTES, SheetFaults, listed
from rulesbook.ftcamp.forces import BattleSetup
from rulesbook.ftcamp.roster.reading import Roster, decode_roster
from rulesbook.ftcamp.roster.updating import updated_roster
from rulesbook.ftcamp.roster.writing import new_roster

__all__ = [
    "Roster",
    "RosterNotes",
    "check_roster",
    "decode_roster",
    "new_roster",
    "read_roster",
    "updated_roster",
    "write_roster",
]


class RosterNotes(UserWarning):
    """What was left out of a roster, or was read in one of two possible ways."""


def _tell(notes: list[str]) -> None:
    if notes:
        warnings.warn(listed(notes), RosterNotes, stacklevel=3)


def check_roster(*paths: str | PathLike[str]) -> Roster:
    """Read CSV or xlsx files. The result has the `setup`, its `faults`, and `notes` on what was left out."""
    return decode_roster(*((read_bytes(path, MAX_BYTES), expand(path).name) for path in paths))


def read_roster(*paths: str | PathLike[str]) -> BattleSetup:
    """The battle in CSV or xlsx files. Every mistake is raised at once, and what was left out is a warning."""
    roster = check_roster(*paths)
    if roster.faults:
        raise SheetFaults(roster.faults)
    if not roster.setup.ships:
        where = ", ".join(map(str, paths)) or "an empty list of files"
        raise FileError(listed([f"There are no ships in {where}.", *roster.notes]))
    _tell(roster.notes)
    return roster.setup


def write_roster(setup: BattleSetup, path: str | PathLike[str], *, replace: bool = False) -> None:
    """Write the set-up as CSV or xlsx, by the name's ending.

    A roster that is there already is updated, and keeps all else that it holds. With `replace`, it is written anew.
    """
    file = expand(path)
    content = new_roster(setup, file.name)
    check_writable(path, replace=True)
    old = read_bytes(path, MAX_BYTES) if file.exists() and not replace else b""
    notes: list[str] = []
    if old:
        try:
            content, notes = updated_roster(setup, old, file.name)
        except FileError as error:
            told = f"{path} exists and cannot be updated. {error} Choose another name, or pass replace=True."
            raise WouldReplace(told) from None
    write_file(path, content, over=old, replace=replace)
    _tell(notes)
