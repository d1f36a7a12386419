"""The figures that this user has chosen, kept between sessions (docs/your-tables.md)."""

import os
import warnings
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_config_path

from rulesbook.core.errors import BadInput, FileError
from rulesbook.core.figures import IN_FORCE, SHIPPED, Cell, Figures
from rulesbook.core.files import Format, write_file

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
    return Path(named).expanduser() if named else user_config_path("rulesbook") / "figures.json"


def _cell(figure: Figure) -> Cell:
    from rulesbook.core.allowed import owned
    from rulesbook.core.tables import load_table

    spec = find_spec(f"rulesbook.{figure.game}") if figure.game.isalpha() else None
    if not (spec and spec.submodule_search_locations):
        raise BadInput(f"There is no game {figure.game!r}.")
    return owned(load_table(figure.game, figure.table).find(*figure.keys), figure.value)


def read() -> Figures:
    path = location()
    if path is None or not os.path.exists(path):
        return SHIPPED
    from rulesbook.core.records import from_data  # pydantic is slow to import

    try:
        choice = from_data(Choice, FORMAT.read(path), str(path))
    except (FileError, BadInput) as error:
        raise FileError(f"{error} Run `rulesbook tables stop`, then use your tables again.") from None
    cells, stale = [], []
    for figure in choice.figures:
        try:
            cells.append(_cell(figure))
        except BadInput as error:
            stale.append(f"{figure.table}: {', '.join(figure.keys)}: {error}")
    if stale:
        warnings.warn(f"{len(stale)} of your figures in {path} are left out. The first: {stale[0]}", stacklevel=2)
    return Figures([cell for cell in cells if cell.source == "owner"], choice.strict)


def current() -> Figures:
    """What is kept now, which another kernel or the command line may have changed."""
    return read() if location() else IN_FORCE.chosen


def keep(figures: Figures) -> None:
    """Make `figures` the default, here and in later sessions. What they replace is kept beside them as a .bak."""
    from rulesbook.core.records import to_data

    if path := location():
        choice = Choice(figures.strict, [Figure(*cell[:4]) for cell in sorted(figures.cells)])
        content = FORMAT.encode(to_data(choice))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            old = path.read_bytes() if path.exists() else content
        except OSError as error:
            raise FileError(f"Cannot keep your figures in {path}: {error.strerror}.") from None
        if old != content:
            write_file(f"{path}.bak", old, replace=True)
        write_file(path, content, replace=True)
    IN_FORCE.choose(figures)
