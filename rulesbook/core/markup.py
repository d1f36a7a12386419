"""Plain HTML tables. Whatever is not marked as `Html` is escaped."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from itertools import repeat

LEFT = "text-align:left"


class Html(str):
    """Text that is HTML already."""


def _tag(name: str, content: object, style: str = "") -> Html:
    text = content if isinstance(content, Html) else escape(str(content))
    return Html(f'<{name} style="{style}">{text}</{name}>' if style else f"<{name}>{text}</{name}>")


def html_table(
    header: Sequence[object], rows: Iterable[Sequence[object]], style: str | Sequence[str] = "", table_style: str = ""
) -> Html:
    """`header` may be empty. `style` is CSS for every cell, or a list of it for each column."""

    def line(tag: str, values: Sequence[object]) -> Html:
        styles = repeat(style) if isinstance(style, str) else style
        return _tag("tr", Html("".join(map(_tag, repeat(tag), values, styles))))

    top = line("th", header) if header else ""
    return _tag("table", Html(top + "".join(line("td", row) for row in rows)), table_style)


def bar(share: float | Fraction) -> Html:
    """A bar for a cell, at its full length when `share` is 1."""
    return _tag("div", "", f"background:#0072b2;height:10px;width:{float(160 * share):.0f}px")
