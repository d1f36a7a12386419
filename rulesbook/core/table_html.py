"""A table drawn as in the book, with each cell's source marked."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from rulesbook.core.figures import SOURCES, Cell, Source

if TYPE_CHECKING:
    from rulesbook.core.tables import Table

# A letter as well as a tint, so that colour is never the only sign.
_MARKS: dict[Source, tuple[str, str]] = {
    "printed": ("", "transparent"),
    "derived": ("d", "rgba(86,180,233,.22)"),
    "borrowed": ("b", "rgba(204,121,167,.28)"),
    "house": ("h", "rgba(230,159,0,.25)"),
    "owner": ("o", "rgba(0,158,115,.25)"),
}
_BOX = "padding:1px 8px;text-align:center;line-height:1.5;border:1px solid rgba(128,128,128,.35)"
_LIT = "font-weight:bold;box-shadow:inset 0 0 0 99px rgba(0,114,178,.22)"
_CHOSEN = "font-weight:bold;background:#0072b2;color:#fff"


def source_badge(source: Source) -> str:
    letter, tint = _MARKS[source]
    return f'<span style="background:{tint};">{source}<sup>{letter}</sup></span>'


def _heading(text: str, lit: bool = False) -> str:
    return f'<th style="{_BOX};{_LIT * lit}">{escape(text)}</th>'


def _figure(cell: Cell | None, style: str) -> str:
    if cell is None:
        return f'<td style="{_BOX};{style}"></td>'
    letter, tint = _MARKS[cell.source]
    mark = f"<sup>{letter}</sup>" if letter else ""
    return f'<td style="{_BOX};background:{tint};{style}" title="{cell.source}">{escape(cell.value)}{mark}</td>'


def table_html(table: Table, chosen: Sequence[str] = (), rows: Sequence[tuple[str, ...]] | None = None) -> str:
    """`rows` (by default all) of `table`, with the row, column and cell at `chosen` lit."""
    cells = {cell.keys: cell for cell in table}
    lit_row = tuple(chosen[: len(table.row_axes)])
    lit_column = chosen[-1] if chosen and table.column_axis else None
    lines = []
    if table.column_axis:
        lines.append(
            f'<th colspan="{len(table.row_axes)}"></th>'
            f'<th colspan="{len(table.columns)}" style="{_BOX}">{escape(table.column_axis)}</th>'
        )
    lines.append("".join([*map(_heading, table.row_axes), *(_heading(c, c == lit_column) for c in table.columns)]))
    for row in table.rows if rows is None else rows:
        line = [_heading(label, row == lit_row) for label in row]
        for column in table.columns:
            keys = table.keys_at(row, column)
            style = _CHOSEN if keys == tuple(chosen) else _LIT * (row == lit_row or column == lit_column)
            line.append(_figure(cells.get(keys), style))
        lines.append("".join(line))
    used = {cell.source for cell in cells.values()}
    key = "; ".join(f"{source_badge(source)} {meaning}" for source, meaning in SOURCES.items() if source in used)
    return (
        f"<div><b>{escape(table.title)}</b> [{escape(table.rule)}]"
        f'<table style="border-collapse:collapse;margin:4px 0"><tr>{"</tr><tr>".join(lines)}</tr></table>'
        f'<div style="font-size:90%;line-height:1.5">{key}.</div></div>'
    )
