"""A game's tables set small for paper, with the figures in force and their sources' marks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from math import ceil
from typing import NamedTuple

from rulesbook import catalog
from rulesbook.core.figures import SOURCES, Cell, Source
from rulesbook.core.markup import Html
from rulesbook.core.table_html import MARKS
from rulesbook.core.tables import Table
from rulesbook.tabletop.nodes import Content, Node, node

Labels = tuple[str, ...]
_LONGEST_WORD = 16  # anything longer is a row of a map, a character to a hex
MEANINGS: dict[Source, str] = {**SOURCES, "borrowed": "comes from another public source"}  # paper has no notes

# It goes inside a section, so that any document can take a card as it is.
STYLE = node("style", Html(files("rulesbook.paper").joinpath("card.css").read_text(encoding="utf-8")))


def _place_in_book(table: Table) -> tuple[int, str, str]:
    section, _, case = table.rule.partition(".")
    return (int(section), case, table.name) if section.isdecimal() else (0, "", table.name)


@cache
def numbered(game: str) -> dict[str, int]:
    """Each table's number in the appendix: by case number, if the game has them, and then by name."""
    tables = sorted((catalog.table(game, name) for name in catalog.tables(game)), key=_place_in_book)
    return {table.name: number for number, table in enumerate(tables, 1)}


def _tint(source: Source) -> str | None:
    letter, tint = MARKS[source]
    return f"background:{tint}" if letter else None


def marked(text: str, source: Source, tag: str = "span") -> Node:
    letter, _ = MARKS[source]
    return node(tag, (text, letter and node("sup", letter)), style=_tint(source))


def source_key(cells: Iterable[Cell]) -> list[Content]:
    used = {cell.source for cell in cells} - {"printed"}
    meanings = ((marked(source, source), f" {meaning}. ") for source, meaning in MEANINGS.items() if source in used)
    return ["A figure with no mark is printed. ", *(part for parts in meanings for part in parts)]


class Grid(NamedTuple):
    """Part of a table, as it is to be laid out. `axes` name the rows' labels, and `across` the columns'."""

    axes: Labels
    across: str
    rows: Sequence[Labels]
    columns: Sequence[str]
    cells: dict[tuple[Labels, str], Cell]

    @classmethod
    def of(cls, table: Table, rows: Sequence[str] = (), columns: Sequence[str] = ()) -> "Grid":
        """By default, of every row and column."""
        kept_rows = [row for row in table.rows if not rows or row[0] in rows]
        kept_columns, in_force = columns or table.columns, {cell.keys: cell for cell in table}
        places = {(row, column): table.keys_at(row, column) for row in kept_rows for column in kept_columns}
        cells = {place: in_force[keys] for place, keys in places.items() if keys in in_force}
        return cls(table.row_axes, table.column_axis or "", kept_rows, kept_columns, cells)

    def turned(self) -> "Grid":
        """With the last label of each row along the top."""
        *outer, last = self.axes
        has_columns = bool(self.across or not outer)
        cells = {((*row[:-1], *[column] * has_columns), row[-1]): cell for (row, column), cell in self.cells.items()}
        rows, columns = (list(dict.fromkeys(labels)) for labels in zip(*cells, strict=True))
        if not outer:
            return Grid((last,), "", rows, columns, cells)
        return Grid((*outer, *[self.across] * has_columns), last, rows, columns, cells)

    def folded(self, folds: int) -> list["Grid"]:
        """As so many shorter grids, to stand side by side."""
        each = ceil(len(self.rows) / folds)
        return [self._replace(rows=self.rows[start : start + each]) for start in range(0, len(self.rows), each)]

    @property
    def source(self) -> Source | None:
        """That of every cell, if they share one."""
        first, *others = {cell.source for cell in self.cells.values()}
        return None if others else first


def _lines(grid: Grid) -> Iterator[Node]:
    is_marked = grid.source is None
    for _, run in groupby(grid.rows, lambda row: row[0]):
        block = list(run)
        for place, row in enumerate(block):
            labels = [node("th", row[0], rowspan=len(block))] * (not place) + [node("th", it) for it in row[1:]]
            found = (grid.cells.get((row, column)) for column in grid.columns)
            cells = [
                marked(it.value, it.source if is_marked else "printed", "td") if it else node("td") for it in found
            ]
            yield node("tr.rb-block" if len(block) > 1 and not place else "tr", (*labels, *cells))


def _table(grid: Grid) -> Node:
    top = node("tr", [node("th", name) for name in (*grid.axes, *grid.columns)])
    is_chart = all(len(cell.value) > _LONGEST_WORD and " " not in cell.value for cell in grid.cells.values())
    return node("table.rb-chart" if is_chart else "table", (node("thead", top), node("tbody", list(_lines(grid)))))


def set_out(table: Table, grids: Sequence[Grid], about: str = "", anchor: str | None = None) -> Node:
    """Under its number and title. A source that every figure shares is marked there, and not in each cell."""
    source, across = grids[0].source, grids[0].across
    caption: list[Content] = [node("b", f"{numbered(table.game)[table.name]}. {table.title}")]
    if across and any(column[0].isdecimal() for column in grids[0].columns):
        caption.append(f" (columns: {across})")
    if source and source != "printed":
        caption += [" ", marked(f"all {source}", source)]
    parts = node("figcaption", caption), node("div.rb-folds", [_table(grid) for grid in grids])
    return node("figure.rb-grid", (*parts, about and node("p", about)), id=anchor)
