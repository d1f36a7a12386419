"""A table drawn as in the book, with each cell's source marked."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Protocol

from rulesbook.core.figures import SOURCES, Cell, Source

# A letter as well as a tint, so that colour is never the only sign.
MARKS: dict[Source, tuple[str, str]] = {
    "printed": ("", "transparent"),
    "derived": ("d", "rgba(86,180,233,.22)"),
    "borrowed": ("b", "rgba(204,121,167,.28)"),
    "house": ("h", "rgba(230,159,0,.25)"),
    "owner": ("o", "rgba(0,158,115,.25)"),
    "variant": ("v", "rgba(213,94,0,.32)"),
}
_BOX = "padding:1px 8px;text-align:center;line-height:1.5;border:1px solid rgba(128,128,128,.35)"
_LIT = "font-weight:bold;box-shadow:inset 0 0 0 99px rgba(0,114,178,.22)"
_CHOSEN = "font-weight:bold;background:#0072b2;color:#fff"


class Drawable(Protocol):
    """What is needed of a `Table`, which itself imports this module."""

    title: str
    rule: str
    row_axes: tuple[str, ...]
    column_axis: str | None
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[str, ...]

    def keys_at(self, row: tuple[str, ...], column: str) -> tuple[str, ...]: ...
    def __iter__(self) -> Iterator[Cell]: ...


def source_badge(source: Source) -> str:
    letter, tint = MARKS[source]
    return f'<span style="background:{tint};">{source}<sup>{letter}</sup></span>'


def source_key(table: Drawable) -> str:
    """What the marks in this table mean."""
    used = {cell.source for cell in table}
    return "; ".join(f"{source_badge(source)} {meaning}" for source, meaning in SOURCES.items() if source in used) + "."


def _heading(text: str, lit: bool = False) -> str:
    return f'<th style="{_BOX};{_LIT if lit else ""}">{escape(text)}</th>'


def _figure(cell: Cell | None, style: str) -> str:
    if cell is None:
        return f'<td style="{_BOX};{style}"></td>'
    letter, tint = MARKS[cell.source]
    mark = f"<sup>{letter}</sup>" if letter else ""
    return f'<td style="{_BOX};background:{tint};{style}" title="{cell.source}">{escape(cell.value)}{mark}</td>'


def table_html(table: Drawable, chosen: Sequence[str] = (), rows: Sequence[tuple[str, ...]] | None = None) -> str:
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
            style = _LIT if row == lit_row or column == lit_column else ""
            line.append(_figure(cells.get(keys), _CHOSEN if keys == tuple(chosen) else style))
        lines.append("".join(line))
    return (
        f"<div><b>{escape(table.title)}</b> [{escape(table.rule)}]"
        f'<table style="border-collapse:collapse;margin:4px 0"><tr>{"</tr><tr>".join(lines)}</tr></table>'
        f'<div style="font-size:90%;line-height:1.5">{source_key(table)}</div></div>'
    )
