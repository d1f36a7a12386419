"""Bits of HTML that many widgets share. All text that goes in is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

from rulesbook.book.lookup import by_mark
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Event
from rulesbook.core.markup import html_table
from rulesbook.tabletop.colours import GREEN, RED

_LONGEST_TIP = 400


def notice(text: object, good: bool = False, game: str | None = None) -> str:
    """A message with a red edge, or a green one if it is `good`. Given the `game`, a refusal links to its rule."""
    html = escape(str(text)).replace("\n", "<br>")
    if game and isinstance(text, IllegalAction):
        html = f"{escape(text.reason)} {rule_reference(game, text.rule)}"
    return notice_box(html, good)


def notice_box(html: str, good: bool = False) -> str:
    """A notice whose contents are HTML already."""
    colour = GREEN if good else RED
    style = f"border-left:4px solid {colour};background:{colour}1c;border-radius:6px;padding:5px 10px;margin:2px 0"
    return f'<div role="status" style="{style}">{html}</div>'


def paper(picture: object) -> str:
    """A picture that is drawn on white, such as an `Svg`, marked so that a dark theme darkens it."""
    return f'<div class="rb-paper" style="line-height:0">{picture}</div>'


def rule_reference(game: str, rule: str) -> str:
    """`[20.34]`, showing the rule when pointed at, and opening its chapter when clicked."""
    passage = by_mark(game).get(rule)
    tip = f' title="{escape(passage.plain_text[:_LONGEST_TIP])}"' if passage else ""
    link = passage and passage.link
    way = f' href="{escape(link)}" target="_blank"' if link else ""
    return f'<a{way}{tip} style="opacity:.7;text-decoration:underline dotted">[{escape(rule)}]</a>'


def event_line(game: str, event: Event) -> str:
    if event.kind == "heading":
        return f'<div style="margin-top:4px"><b>{escape(event.text)}</b></div>'
    mark = ""
    if event.unprinted:
        cells = "; ".join(dict.fromkeys(f"{c.address} ({c.source})" for c in event.cells if c.is_unprinted))
        mark = f' <sup style="opacity:.7" title="Rests on {escape(cells)}">{", ".join(event.unprinted)}</sup>'
    text = escape(event.text) if event.only is None else f"<i>{escape(event.text)}</i>"
    return f"<div>{text} {rule_reference(game, event.rule)}{mark}</div>"


def log_html(game: str, events: Iterable[Event], height: int = 230) -> str:
    """A box that opens scrolled to the newest event."""
    box = f"display:flex;flex-direction:column-reverse;max-height:{height}px;overflow-y:auto;line-height:1.45"
    lines = "".join(event_line(game, event) for event in events)
    return f'<div style="{box}"><div>{lines}</div></div>'


def grid(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A plain table of text."""
    style = "padding:3px 6px;text-align:left;line-height:1.4;border-bottom:1px solid #8883"
    return html_table(header, rows, style, "border-collapse:collapse")
