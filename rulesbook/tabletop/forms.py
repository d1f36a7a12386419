"""Forms to fill in with a pencil. `rulesbook/paper/kit.css` says how they look."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from rulesbook.core import Cell
from rulesbook.core.events import resting_on
from rulesbook.core.markup import Html
from rulesbook.tabletop.nodes import Content, Node, markup, node


def _cell(tag: str, cell: object) -> Html:
    """A very long word may break, so that no table is wider than the page."""
    if not isinstance(cell, Node):
        cell = re.sub(r"\S{17,}", lambda word: "\N{ZERO WIDTH SPACE}".join(wrap(word[0], 8)), str(cell))
    return markup(node(tag, cell))


def _row(tag: str, cells: Iterable[object]) -> Html:
    return Html(f"<tr>{''.join(_cell(tag, cell) for cell in cells)}</tr>")


def ruled(header: Sequence[object], rows: Iterable[Sequence[object]] = (), blank: int = 0, style: str = "") -> Node:
    """A table, and so many `blank` rows after it. A short row ends in empty cells.

    `style` may be "form", with room to write, or "track", with room for counters.
    """
    lines = [_row("td", [*row, *[""] * (len(header) - len(row))]) for row in (*rows, *[()] * blank)]
    return node(f"table.rb-ruled.{style and f'rb-{style}'}", (node("thead", _row("th", header)), node("tbody", lines)))


def turn_log(title: str, starts: Iterable[tuple[object, object]], turns: int, across: int) -> Iterator[Node]:
    """A line for each name, with its figure at the start and room for each turn, in forms of so many turns `across`."""
    lines = list(starts)
    for first in range(1, turns + 1, across):
        numbers = range(first, min(first + across, turns + 1))
        header = "Turn", *["Start"] * (first == 1), *numbers
        form = ruled(header, lines if first == 1 else [(name,) for name, _ in lines], style="form.rb-log")
        yield headed(title if first == 1 else f"{title}, continued", form)


def boxes(faces: Iterable[object], lost: int = 0) -> Node:
    """Boxes to tick off, with the first so many marked already."""
    return node("span.rb-boxes", [node(f"i.rb-box.{'rb-lost' * (n < lost)}", str(it)) for n, it in enumerate(faces)])


def track(title: str, faces: Iterable[object]) -> Node:
    """Squares for a marker to move along."""
    return node("figure.rb-squares", (node("h3", title), *(node("span", str(face)) for face in faces)))


def headed(title: str, *parts: Content) -> Node:
    return node("div.rb-headed", (node("h3", title), *parts))


def footnote(cells: Iterable[Cell]) -> Node:
    return node("p.rb-aside", resting_on(cells))


def picture(svg: object, is_half: bool = False) -> Node:
    """A record sheet, across the page or half of it."""
    return node(f"figure.rb-record-sheet.{'rb-half' * is_half}", Html(svg))
