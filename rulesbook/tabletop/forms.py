"""Forms to fill in with a pencil. `rulesbook/paper/kit.css` says how they look."""

from collections.abc import Iterable, Sequence

from rulesbook.core.markup import Html
from rulesbook.tabletop.nodes import Content, Node, markup, node


def _row(tag: str, cells: Iterable[object]) -> Html:
    inside = (markup(node(tag, cell if isinstance(cell, Node | str) else str(cell))) for cell in cells)
    return Html(f"<tr>{''.join(inside)}</tr>")


def ruled(header: Sequence[object], rows: Iterable[Sequence[object]] = (), blank: int = 0, style: str = "") -> Node:
    """A table, and so many `blank` rows after it. A short row ends in empty cells.

    `style` may be "form", with room to write, or "track", with room for counters.
    """
    lines = [_row("td", [*row, *[""] * (len(header) - len(row))]) for row in (*rows, *[()] * blank)]
    return node(f"table.rb-ruled.{style and f'rb-{style}'}", (node("thead", _row("th", header)), node("tbody", lines)))


def boxes(faces: Iterable[object], lost: int = 0) -> Node:
    """Boxes to tick off, with the first so many marked already."""
    return node("span.rb-boxes", [node(f"i.rb-box.{'rb-lost' * (n < lost)}", str(it)) for n, it in enumerate(faces)])


def track(title: str, faces: Iterable[object]) -> Node:
    """Squares for a marker to move along."""
    return node("figure.rb-squares", (node("h3", title), *(node("span", str(face)) for face in faces)))


def headed(title: str, *parts: Content) -> Html:
    return Html("".join(markup(part) for part in (node("h3", title), *parts) if part))


def picture(svg: object, is_half: bool = False) -> Node:
    """A record sheet, across the page or half of it."""
    return node(f"figure.rb-record-sheet.{'rb-half' * is_half}", Html(svg))
