"""A found rule as HTML. The table, the notebooks and the static edition all show this."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from rulesbook.book.examples import Example
from rulesbook.book.glossary import explained
from rulesbook.core.table_html import table_html
from rulesbook.core.tables import Table

if TYPE_CHECKING:
    from rulesbook.book.lookup.passage import Passage

_LONGEST_OPEN = 16  # rows of a table
_FITTED = '<svg style="max-width:100%;height:auto" '
_MOST_OPEN = 2  # tables of one rule


def _fold(summary: str, html: str, is_open: bool = False) -> str:
    return (
        f'<details{" open" * is_open} style="margin:4px 0"><summary style="cursor:pointer;display:list-item">'
        f'{escape(summary)}</summary><div style="overflow-x:auto">{html}</div></details>'
    )


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count > 1)}"


def _table(table: Table, may_open: bool) -> str:
    return _fold(table.title, table_html(table), may_open and len(table.rows) <= _LONGEST_OPEN)


def _example(example: Example) -> str:
    steps = "".join(f"<li>{escape(step)}</li>" for step in example.steps)
    return example._repr_html_() + (_fold("The working", f"<ol>{steps}</ol>") if steps else "")


@cache
def _wording(passage: Passage) -> str:
    import mistune

    unlinked = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", passage.text)  # its links lead on only from its own chapter
    return explained(passage.game, str(mistune.create_markdown(plugins=["table"])(unlinked)))


def _extras(passage: Passage, is_open: bool) -> Iterator[str]:
    tables = passage.tables
    yield from (_table(table, is_open and len(tables) <= _MOST_OPEN) for table in tables)
    if passage.diagram:
        yield _fold("Diagram", passage.diagram.replace("<svg ", _FITTED, 1), is_open)
    if rulings := passage.rulings:
        yield _fold(_counted(len(rulings), "ruling"), rulings._repr_html_(), is_open)
    if examples := passage.examples:
        yield _fold(_counted(len(examples), "worked example"), "".join(map(_example, examples)))


def result_parts(passage: Passage, link: str | None, is_open: bool) -> list[str]:
    """The rule, and then its tables, diagram, rulings and examples, each in a fold."""
    marks, title = " ".join(f"[{mark}]" for mark in passage.marks), passage.chapter.title
    place = escape(title if passage.section == title else f"{title}: {passage.section}")
    if link:
        place = f'<a href="{escape(link)}" target="_blank" style="text-decoration:underline">{place}</a>'
    return [f"<b>{escape(marks)}</b> <small>{place}</small>{_wording(passage)}", *_extras(passage, is_open)]


def result_html(passage: Passage, link: str | None, is_open: bool = True) -> str:
    style = "line-height:1.5;padding:8px 0;border-bottom:1px solid #8884"
    return f'<div class="rb-result" style="{style}">{"".join(result_parts(passage, link, is_open))}</div>'
