"""Titled sections as one HTML file, which prints alike on A4 and on Letter."""

import re
from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

from rulesbook.core.markup import Html
from rulesbook.tabletop.nodes import Content, markup, node

# What both papers hold inside their margins, in CSS pixels. paper.css has the same figures.
WIDTH, HEIGHT = 716, 960
HEADING = 36  # of that height, what a section's title takes
PIXELS_TO_A_MILLIMETRE = 96 / 25.4


class Section(NamedTuple):
    """It begins a page, and runs on over as many as it needs. Text in `body` is escaped unless it is `Html`.

    One that `is_one_page` is a box of exactly one page, which it must not overflow. One that `runs_on` follows the
    section before it on the same page. `note` stands beside the title, and `style` is a class for CSS.
    """

    title: str
    body: Content | Iterable[Content]
    note: str = ""
    is_one_page: bool = False
    runs_on: bool = False
    style: str = ""


def _section(section: Section) -> Html:
    heading = node("header.rb-heading", (node("h2", section.title), node("span", section.note)))
    classes = f"rb-section.{'rb-one-page' * section.is_one_page}.{'rb-runs-on' * section.runs_on}.{section.style}"
    return markup(node(f"section.{classes}", (section.title and heading, node("div.rb-body", section.body))))


def _stylesheet(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


def document(title: str, sections: Iterable[Section], css: str = "") -> str:
    """A whole file that needs no other, in the light theme's colours. `css` is added to the shared styles."""
    styles = _stylesheet("rulesbook.presenter", "theme.css"), _stylesheet("rulesbook.presenter", "record.css")
    advice = node("p.rb-advice", "Print on A4 or Letter, upright, at 100% (not “fit to page”), on one side.")
    page = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width={WIDTH + 80}">{markup(node("title", title))}'
        f"<style>{''.join(styles)}{_stylesheet('rulesbook.paper', 'paper.css')}{css}</style></head>"
        f'<body class="rb-look">{markup(advice)}\n{chr(10).join(map(_section, sections))}\n</body></html>\n'
    )
    return re.sub(r"light-dark\((#\w+), ?#\w+\)", r"\1", page)
