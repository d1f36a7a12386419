"""A table whose cells are picked by click or by key."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from anywidget import AnyWidget
from traitlets import Int, Unicode

from rulesbook.core.figures import Cell
from rulesbook.core.table_html import MARKS
from rulesbook.core.tables import Table

Keys = tuple[str, ...]


class CellGrid(AnyWidget):
    """`chosen` is the place of the picked cell in `places`. An empty cell has none, so it cannot be picked."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    html = Unicode().tag(sync=True)
    title = Unicode().tag(sync=True)
    chosen = Int().tag(sync=True)

    def __init__(self, table: Table) -> None:
        super().__init__(title=table.title)
        self._table, self.places = table, list(table.shipped)

    def draw(self, rows: Sequence[Keys]) -> None:
        """Show these rows, with the figures that are in force."""
        table = self._table
        cells = {cell.keys: _figure(place, cell) for place, cell in enumerate(table)}
        lines = []
        for above, row in zip([(), *rows], rows, strict=False):
            labels = (_label(label, row[: i + 1] == above[: i + 1]) for i, label in enumerate(row))
            figures = (cells.get(table.keys_at(row, column), '<td role="gridcell"></td>') for column in table.columns)
            lines.append(_row([*labels, *figures]))
        self.html = f'<table role="none"><thead>{_head(table)}</thead><tbody>{"".join(lines)}</tbody></table>'


def _row(cells: Sequence[str]) -> str:
    return f'<tr role="row">{"".join(cells)}</tr>'


def _head(table: Table) -> str:
    over = '<th role="columnheader" class="rbw-over"'
    names = [f'<th role="columnheader">{escape(axis)}</th>' for axis in table.row_axes]
    labels = _row([*names, *(f"{over}>{escape(column)}</th>" for column in table.columns)])
    if not table.column_axis:
        return labels
    axis = f'{over} colspan="{len(table.columns)}">{escape(table.column_axis)}</th>'
    return _row([f'<th colspan="{len(names)}"></th>', axis]) + labels


def _label(text: str, is_ditto: bool) -> str:
    look = ' class="rbw-ditto"' if is_ditto else ""
    return f'<th role="rowheader"{look}>{escape(text)}</th>'


def _figure(place: int, cell: Cell) -> str:
    letter, tint = MARKS[cell.source]
    look, mark = (f' style="--tint:{tint}"', f"<sup>{letter}</sup>") if letter else ("", "")
    return f'<td role="gridcell" data-cell="{place}"{look}>{escape(cell.value)}{mark}</td>'
