"""Counters to cut out."""

from collections.abc import Iterable, Mapping
from html import escape
from textwrap import wrap

from rulesbook.core.markup import Html
from rulesbook.tabletop.kit import COUNTER, Counter
from rulesbook.tabletop.painting import craft
from rulesbook.tabletop.svg import squeezed

_SIDE = 56  # a counter's own units
_LETTERS = 14  # to a line of its name
_INK = "#1f1e1b"


def name_lines(name: str) -> list[str]:
    """Two at most. A longer name keeps its end, where its number is."""
    lines = wrap(name, _LETTERS)
    return lines if len(lines) <= 2 else [name[: _LETTERS - 1] + "…", name[-_LETTERS:].strip()]


def _words(text: str, x: float, y: float, size: float, room: float, more: str = "") -> str:
    squeeze = "".join(f' {name}="{value}"' for name, value in squeezed(text, size, room).items())
    return f'<text x="{x}" y="{y}" font-size="{size}"{squeeze}{more}>{escape(text)}</text>' if text else ""


def _counter(counter: Counter, colour: str) -> str:
    lines = name_lines(counter.name)
    middle = 26 if len(lines) < 2 else 23
    drawn = f'<rect width="{_SIDE}" height="{_SIDE}" fill="{colour}" opacity=".1"/>' * bool(counter.side)
    if counter.craft:
        size = 1.45 if len(lines) < 2 else 1.25
        drawn += f'<g transform="translate(28 {middle + 1}) scale({size})">{craft(counter.craft, colour)}</g>'
    if counter.has_front:
        drawn += '<path d="M28 1.5l4.5 5.5h-9z"/>'
    drawn += _words(counter.face, 28, middle + 8, 21, 46, f' fill="{colour}" font-weight="700"')
    # A side's first letters tell it apart when the colours are printed in grey.
    drawn += _words(counter.side[:3], 3, 9, 7, 18, ' text-anchor="start"')
    drawn += _words(counter.corner, 53, 9, 7.5, 19, ' text-anchor="end" font-weight="700"')
    for row, line in enumerate(lines):
        drawn += _words(line, 28, 52 - 8 * (len(lines) - 1 - row), 8, 51)
    size_on_paper = f'width="{COUNTER}mm" height="{COUNTER}mm" viewBox="0 0 {_SIDE} {_SIDE}"'
    return f'<svg class="rb-counter" {size_on_paper}>{drawn}<rect class="rb-cut" width="100%" height="100%"/></svg>'


def counter_sheet(counters: Iterable[Counter], colours: Mapping[str, str]) -> Html:
    """They touch, so that one cut parts two rows. Each side's come together, and the markers last."""
    places = {side: place for place, side in enumerate(colours)}
    ordered = sorted(counters, key=lambda counter: places.get(counter.side, len(places)))
    return Html("".join(_counter(counter, colours.get(counter.side, _INK)) for counter in ordered))
