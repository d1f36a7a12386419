"""A game's tables, read from data files that are laid out like the printed ones (docs/data.md)."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from math import inf
from typing import TYPE_CHECKING, Any

from rulesbook.core.columns import Column
from rulesbook.core.errors import UnprintedFigure, unknown
from rulesbook.core.figures import CELLS_READ, IN_FORCE, STAND_INS, Cell
from rulesbook.core.table_html import table_html

if TYPE_CHECKING:
    import pandas as pd

Key = str | int

_BAND = re.compile(r"(?P<low>[+-]?\d+)%?(?:(?:-| to )(?P<high>[+-]?\d+)%?|(?P<up>\+)|(?P<down> or less))?")


@cache
def _span(label: str) -> tuple[float, float]:
    band = _BAND.fullmatch(label)
    if band is None:
        return inf, -inf
    return -inf if band["down"] else int(band["low"]), inf if band["up"] else int(band["high"] or band["low"])


def _covers(label: str, number: int) -> bool:
    """Whether a label such as `3`, `0-1`, `200%+` or `2 or less` takes in a number."""
    low, high = _span(label)
    return low <= number <= high


class Table:
    """A grid of cells. Keys run over `row_axes`, then `column_axis` if the table has one."""

    def __init__(self, game: str, name: str, data: dict[str, Any]) -> None:
        self.game = game
        self.name = name
        self.title: str = data["title"]
        self.rule: str = data["rule"]
        self.about: str = data.get("about", "")
        self.note: str = data.get("note", "")
        self.usual_column = Column(**{key: data[key] for key in Column._fields if key in data})
        self.other_columns = {label: Column(**declared) for label, declared in data.get("columns", {}).items()}
        self.by_formula: bool = data.get("by_formula", False)  # the engine computes it, so it cannot be replaced
        self.dice: dict[str, str] = data.get("dice", {})
        self.row_axes: tuple[str, ...] = tuple(data["rows"])
        self.column_axis: str | None = data.get("column")
        self.axes = self.row_axes + ((self.column_axis,) if self.column_axis else ())
        header, *body = ([part.strip() for part in line.split("|")] for line in data["grid"].strip().split("\n"))
        self.columns = tuple(header[len(self.row_axes) :])
        self.rows = tuple(tuple(line[: len(self.row_axes)]) for line in body)
        self.shipped: dict[tuple[str, ...], Cell] = {}
        marks = {"": {"source": data["source"], "note": self.note}, **data.get("marks", {})}
        for row, line in zip(self.rows, body, strict=True):
            for column, text in zip(self.columns, line[len(row) :], strict=True):
                value, _, mark = text.partition("^")
                if value:
                    keys = self.keys_at(row, column)
                    self.shipped[keys] = Cell(game, name, keys, value, **marks[mark])
        self._found: dict[tuple[Key, ...], Cell] = {}

    def keys_at(self, row: tuple[str, ...], column: str) -> tuple[str, ...]:
        return (*row, column) if self.column_axis else row

    def column_of(self, cell: Cell) -> Column:
        """What the cell may hold."""
        return self.other_columns.get(cell.keys[-1], self.usual_column)

    @cached_property
    def labels(self) -> dict[str, tuple[str, ...]]:
        """Each axis's labels, in printed order."""
        return {
            axis: self.columns if axis == self.column_axis else tuple(dict.fromkeys(r[i] for r in self.rows))
            for i, axis in enumerate(self.axes)
        }

    def nearest(self, axis: str, number: int) -> str:
        """The label on `axis` for a modified roll, which may have run off either end."""
        for gap in range(1000):
            for label in self.labels[axis]:
                if _covers(label, number - gap) or _covers(label, number + gap):
                    return label
        raise unknown(axis, number, self.labels[axis])

    def find(self, *keys: Key) -> Cell:
        """The shipped cell at `keys`. A number finds the band that holds it."""
        if keys not in self._found:
            self._found[keys] = self._search(keys)
        return self._found[keys]

    def _search(self, keys: tuple[Key, ...]) -> Cell:
        if len(keys) != len(self.axes):
            raise unknown(f"way to read {self.name} by", keys, [" and ".join(self.axes)])
        if (labelled := self.shipped.get(tuple(map(str, keys)))) is not None:
            return labelled
        places = list(self.shipped)
        for i, (axis, key) in enumerate(zip(self.axes, keys, strict=True)):
            labels = dict.fromkeys(place[i] for place in places)
            fits = {x for x in labels if x == key or (isinstance(key, int) and _covers(x, key))}
            if not fits:
                raise unknown(f"{axis} (in the table {self.name})", key, labels)
            places = [place for place in places if place[i] in fits]
        return self.shipped[places[0]]

    def cell(self, *keys: Key) -> Cell:
        """The figure in force at `keys`. Rules read tables through this, so odds can trace their sources."""
        cell = self._found.get(keys) or self.find(*keys)
        figures = IN_FORCE.get()
        if figures.replacing:
            cell = figures.replacing.get((self.game, self.name, cell.keys), cell)  # `cell.place` is slower
        if figures.strict and cell.source in STAND_INS:
            raise UnprintedFigure(f"Strict play needs the printed figure for {cell.address}; ours is {cell.source}.")
        if (read := CELLS_READ.get()) is not None:
            read.append(cell)
        return cell

    def number(self, *keys: Key) -> int:
        return int(self.cell(*keys).value)

    def __iter__(self) -> Iterator[Cell]:
        """Every figure in force, for display."""
        replacing = IN_FORCE.get().replacing
        return (replacing.get(cell.place, cell) for cell in self.shipped.values())

    @property
    def cells(self) -> pd.DataFrame:
        """A row a cell: its keys, `value`, `source` and `note`."""
        import pandas as pd

        rows = [(*cell.keys, cell.value, cell.source, cell.note) for cell in self]
        frame = pd.DataFrame(rows, columns=[*self.axes, "value", "source", "note"])
        return frame.astype({axis: int for axis in self.axes if all(map(str.isdecimal, self.labels[axis]))})

    def _repr_html_(self) -> str:
        return table_html(self)

    def __repr__(self) -> str:
        return f"<{self.title} [{self.rule}]: {len(self.shipped)} cells>"


@cache
def data_files(game: str, folder: str) -> dict[str, Any]:
    """The TOML files in one of a game's data folders, by name."""
    found = files("rulesbook").joinpath(game, "data", folder)
    paths = sorted(found.iterdir(), key=lambda path: path.name) if found.is_dir() else []
    return {path.name.removesuffix(".toml"): path for path in paths if path.name.endswith(".toml")}


def table_names(game: str) -> tuple[str, ...]:
    return tuple(data_files(game, "tables"))


@cache
def load_table(game: str, name: str) -> Table:
    known = data_files(game, "tables")
    if name not in known:
        raise unknown(f"{game} table", name, known)
    return Table(game, name, tomllib.loads(known[name].read_text(encoding="utf-8")))
