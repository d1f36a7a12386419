"""The chapters' wording of each rule, and what belongs with it."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from urllib.parse import quote

from rulesbook import catalog
from rulesbook.book.chapters import Chapter, NotebookCell, anchor, chapters
from rulesbook.book.examples import Example, stored_examples
from rulesbook.book.lookup.result import result_html
from rulesbook.core.rulings import Rulings
from rulesbook.core.tables import Table

_MARKS = re.compile(r"(?:[-*] |\d+\. )?\*\*((?:\[[^\]]+\],? ?)+)\*\* ?")
_BLOCK_START = re.compile(r"\n\n+|\n(?=#|(?:[-*] |\d+\. )\*\*\[)")
_HEADING = re.compile(r"^#", re.MULTILINE)
_PICTURES = ("image/svg+xml", "text/html")
_NO_DIAGRAM = re.compile(r"(_chart|PlayPanel|Puzzles?|Worked|@story|Tinker|Planner|exercise)\(")


@dataclass(frozen=True, repr=False)
class Passage:
    """A chapter's wording of some rules, as Markdown. `marks` are their case numbers or headings."""

    game: str
    marks: tuple[str, ...]
    text: str
    chapter: Chapter
    section: str
    fragment: str  # the nearest place that JupyterLab can open: its heading, or else its cell
    diagram: str  # HTML, or empty

    @property
    def rulings(self) -> Rulings:
        return Rulings(ruling for ruling in catalog.rulings(self.game) if ruling.rule in self.marks)

    @property
    def examples(self) -> tuple[Example, ...]:
        return tuple(example for mark in self.marks for example in _examples(self.game).get(mark, ()))

    @property
    def tables(self) -> tuple[Table, ...]:
        """Those that cite it, and those that it names."""
        return tuple(t for t in _tables(self.game) if t.rule in self.marks or _is_named(t, self.plain_text))

    @cached_property
    def plain_text(self) -> str:
        return " ".join(re.sub(r"[*`]", "", self.text).split())

    @property
    def link(self) -> str | None:
        """A relative link to its chapter, or None if the running notebook is not in a copy of the book."""
        address = self.chapter.address
        way = next((up for up in ("", "../") if os.path.isfile(up + address)), None)
        return None if way is None else f"{way}{address}#{self.fragment}"

    def __repr__(self) -> str:
        marks = " ".join(f"[{mark}]" for mark in self.marks)
        lines = [f"{marks} {self.plain_text}", f"Chapter: {self.chapter.title}"]
        return "\n".join([*lines, *map(repr, self.rulings), *map(repr, self.examples)])

    def _repr_html_(self) -> str:
        return result_html(self, self.link)


@cache
def _tables(game: str) -> list[Table]:
    return [catalog.table(game, name) for name in catalog.tables(game)]


def _is_named(table: Table, text: str) -> bool:
    return f"{table.title.removesuffix(' Table')} Table" in text


@cache
def _examples(game: str) -> dict[str, list[Example]]:
    """By the mark of the rule that each one shows."""
    found = defaultdict(list)
    for chapter in _chapters(game):
        for cell in chapter.cells:
            for example in stored_examples(cell.outputs):
                found[example.rule].append(example)
    return found


def _picture(cell: NotebookCell) -> str:
    if _NO_DIAGRAM.search(cell.source):
        return ""
    shown = ("".join(output.get("data", {}).get(kind, "")) for output in cell.outputs for kind in _PICTURES)
    return next((markup for markup in shown if "<svg" in markup), "")


def _first_picture(cells: list[NotebookCell]) -> str:
    """The first before any heading."""
    for cell in cells:
        if cell.kind == "markdown" and _HEADING.search(cell.source):
            break
        if picture := _picture(cell):
            return picture
    return ""


def _worded_rules(markdown: str, section: str) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """Section, marks and text of each marked block, and one unmarked entry for each heading."""
    blocks = [block.strip("\n") for block in _BLOCK_START.split(markdown) if block.strip()]
    for place, block in enumerate(blocks):
        if block.startswith("#"):
            section = block.partition("\n")[0].lstrip("# ")
            yield section, (), ""
        elif found := _MARKS.match(block):
            text = [block[found.end() :]]
            for later in blocks[place + 1 :]:
                # A cell's last paragraph introduces the code below it; a list or table goes on with the rule.
                if later.startswith("#") or _MARKS.match(later) or (later is blocks[-1] and later[0] not in "|-1"):
                    break
                text.append(later)
            yield section, tuple(re.findall(r"\[([^\]]+)\]", found[1])), "\n\n".join(text)


def _passages(game: str, chapter: Chapter) -> Iterator[Passage]:
    section, cells = chapter.title, chapter.cells
    for place, cell in enumerate(cells):
        found = list(_worded_rules(cell.source, section)) if cell.kind == "markdown" else []
        opening, section = section, found[-1][0] if found else section
        for own, marks, text in found:
            if marks:
                below = _first_picture(cells[place + 1 :]) if own == section else ""
                above = _first_picture(cells[:place][::-1]) if own == opening else ""
                fragment = f"cell-id=cell-{place}" if own == opening else quote(anchor(own))
                yield Passage(game, marks, text, chapter, own, fragment, below or above)


@cache
def _chapters(game: str) -> list[Chapter]:
    return chapters(catalog.known_game(game))


@cache
def passages(game: str) -> tuple[Passage, ...]:
    """Every worded rule of a game, in reading order."""
    return tuple(passage for chapter in _chapters(game) for passage in _passages(game, chapter))


@cache
def by_mark(game: str) -> dict[str, Passage]:
    return {mark: passage for passage in reversed(passages(game)) for mark in passage.marks}
