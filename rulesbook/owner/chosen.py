"""The figures that this user has chosen, kept between sessions (docs/your-tables.md)."""

import os
import warnings
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from platformdirs import user_config_path

from rulesbook import catalog
from rulesbook.core.errors import BadInput, FileError, RulesbookError
from rulesbook.core.figures import IN_FORCE, SHIPPED, Figures
from rulesbook.core.files import Format, WouldReplace, check_writable, expand, read_bytes, write_file
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.core.typed_figures import owned

VARIABLE = "RULESBOOK_FIGURES"
SHIPPED_ONLY = {VARIABLE: "shipped"}  # an environment in which the user's file is neither read nor written
FORMAT = Format("Rulesbook figures", 1, 4_000_000)


@dataclass
class Figure:
    game: str
    table: str
    keys: tuple[str, ...]
    value: str


@dataclass
class Choice:
    strict: bool
    figures: list[Figure]


def location() -> Path | None:
    named = os.environ.get(VARIABLE)
    if named == SHIPPED_ONLY[VARIABLE]:
        return None
    return expand(named) if named else user_config_path("rulesbook") / "figures.json"


def _decode(content: bytes, path: Path) -> tuple[Figures, list[str]]:
    """The figures in a file, and why each of any others is left out."""
    choice = from_data(Choice, FORMAT.decode(content, str(path)), str(path))
    cells, stale = [], []
    for figure in choice.figures:
        try:
            cells.append(owned(catalog.table(figure.game, figure.table).find(*figure.keys), figure.value))
        except BadInput as error:
            stale.append(f"{figure.table}: {', '.join(figure.keys)}: {error}")
    return Figures([cell for cell in cells if cell.source == "owner"], choice.strict), stale


def _backup_of(path: Path) -> Path:
    return Path(f"{path}.bak")


def _read_backup(path: Path) -> Figures:
    backup = _backup_of(path)
    try:
        return _decode(read_bytes(backup, FORMAT.limit), backup)[0]
    except RulesbookError as error:
        raise FileError(f"There are no earlier figures to restore. {error}") from None


def _advice(path: Path) -> str:
    try:
        good = len(_read_backup(path).cells)
    except FileError:
        return "Run `rulesbook tables stop`, then use your tables again."
    return (
        f"An earlier version, {_backup_of(path).name}, has {good:,} of your figures: run `rulesbook tables restore` "
        "to use it, or `rulesbook tables stop` for the shipped figures."
    )


def read() -> Figures:
    path = location()
    if path is None or not os.path.exists(path):
        return SHIPPED
    try:
        figures, stale = _decode(read_bytes(path, FORMAT.limit), path)
    except RulesbookError as error:
        raise FileError(f"{error} {_advice(path)}") from None
    if stale:
        warnings.warn(f"{len(stale)} of your figures in {path} are left out. The first: {stale[0]}", stacklevel=2)
    return figures


def current() -> Figures:
    """What is kept now, which another kernel or the command line may have changed."""
    return read() if location() else IN_FORCE.chosen


def _set_aside(path: Path, content: bytes) -> None:
    for number in count(1):
        with suppress(WouldReplace):
            write_file(f"{path}.damaged-{number}", content)
            return


def _back_up(path: Path, content: bytes) -> None:
    """Only a file with figures in it becomes the .bak, so that a damaged or emptied one never costs a good one."""
    try:
        figures, stale = _decode(content, path)
    except RulesbookError:
        _set_aside(path, content)
        return
    if stale:
        _set_aside(path, content)
    elif figures.cells:
        write_file(_backup_of(path), content, replace=True)


def keep(figures: Figures) -> None:
    """Make `figures` the default, here and in later sessions. What they replace is kept beside them."""
    if path := location():
        choice = Choice(figures.strict, [Figure(*cell.place, cell.value) for cell in sorted(figures.cells)])
        content = FORMAT.encode(to_data(choice))
        old = read_bytes(path) if os.path.isfile(path) else None
        if old != content:
            check_writable(path, over=old)
            if old is not None:
                _back_up(path, old)
            write_file(path, content, over=old, make_folder=True)
    IN_FORCE.choose(figures)


def restore() -> None:
    """Go back to the figures in the .bak. Those that they replace take their place, so this can be undone."""
    path = location()
    if path is None:
        raise FileError(f"There are no earlier figures to restore while {VARIABLE} is set to shipped.")
    keep(_read_backup(path))
