"""Your own printed tables: export, check and use them (docs/your-tables.md)."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from os import PathLike

from rulesbook import catalog
from rulesbook.core.errors import BadInput, FileError, true_or_false
from rulesbook.core.figure_trials import unplayable
from rulesbook.core.figures import IN_FORCE, SHIPPED, Cell, Figures, using
from rulesbook.core.files import expand
from rulesbook.core.sheets.grid import SheetFaults
from rulesbook.core.typed_figures import owned
from rulesbook.owner import chosen
from rulesbook.owner.layout import all_tables, write_tables
from rulesbook.owner.reading import Fault, Reading, read_tables

Name = str | PathLike[str]


def export_tables(path: Name, *games: str, csv: bool = False, replace: bool = False) -> None:
    """Write the tables of these games, or of all, with the unprinted cells empty.

    `path` is an xlsx workbook, or with `csv` a folder.
    """
    true_or_false("csv", csv)
    true_or_false("replace", replace)
    write_tables(expand(path), all_tables(games), chosen.current(), csv, replace)


def check_tables(*paths: Name) -> Reading:
    """Read workbooks, CSV files or folders of them, and change nothing. The result has `figures` and `faults`."""
    try:
        reading = read_tables([expand(path) for path in paths])
    except OSError as error:  # even asking whether a name is a folder's can fail
        raise FileError(f"Cannot read {error.filename}: {error.strerror}.") from None
    for cell, problem in unplayable(sorted(chosen.current().cells), list(reading.cells.values()), catalog.title):
        where = reading.found_at.get(cell.place, Fault("", cell=f"Your earlier figure for {cell.address}"))
        reading.faults.append(where._replace(problem=problem))
    return reading


def use_tables(*paths: Name) -> Reading:
    """Add the figures in these files to yours. If there is any fault, raise with all of them and add nothing."""
    reading = check_tables(*paths)
    if reading.faults:
        raise SheetFaults([*map(str, reading.faults)])
    add_figures(reading)
    return reading


def add_figures(reading: Reading) -> None:
    """Keep the figures of a reading that has no faults."""
    _keep(reading.cells.values())


def _keep(cells: Iterable[Cell]) -> None:
    now = chosen.current()
    merged = now.replacing | {cell.place: cell for cell in cells}
    chosen.keep(Figures([cell for cell in merged.values() if cell.source == "owner"], now.strict))


def set_figure(game: str, table: str, keys: Iterable[str | int], value: str | None) -> Cell:
    """Put one figure from your copy in force, or with None go back to the shipped one."""
    if not isinstance(keys, Iterable):
        raise BadInput(f"keys must be a list of the cell's row and column labels, such as [{keys!r}].")
    shipped = catalog.table(game, table).find(*keys)
    cell = shipped if value is None else owned(shipped, str(value))
    for culprit, problem in unplayable(sorted(chosen.current().cells), [cell], catalog.title):
        raise BadInput(problem if culprit == cell else f"Your figure for {culprit.address} depends on this. {problem}")
    _keep([cell])
    return cell


def stop_tables(game: str | None = None, table: str | None = None) -> None:
    """Go back to the shipped figures for one table or one game. With neither, do so for all and end strict play."""
    if game is None:
        if table is not None:
            raise BadInput("Name the game as well as the table.")
        chosen.keep(SHIPPED)
        return
    tables = [catalog.table(game, table)] if table else all_tables([game])
    now = chosen.current()
    dropped = [cell for one in tables for cell in one.shipped.values() if cell.place in now.replacing]
    for culprit, problem in unplayable(sorted(now.cells), dropped, catalog.title):
        raise BadInput(f"Your figure for {culprit.address} depends on that table. {problem}")
    _keep(dropped)


def set_strict(strict: bool) -> None:
    """From now on, refuse (or allow) results that rest on a `borrowed` or `house` figure."""
    chosen.keep(Figures(chosen.current().cells, true_or_false("strict", strict)))


def strictly() -> AbstractContextManager[None]:
    """Strict for one `with` block, and for games and studies that are started in it."""
    return using(Figures(IN_FORCE.get().cells, strict=True))
