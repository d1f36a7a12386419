"""The reference card: one rule set on two pages, in the order of play, from the game's `data/cards/<rules>.toml`."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulesbook import catalog
from rulesbook.core.figures import Cell
from rulesbook.core.plain_data import from_data
from rulesbook.core.rules import Rules
from rulesbook.core.rulings import Ruling
from rulesbook.core.tables import data_files
from rulesbook.paper.grids import STYLE, Grid, marked, numbered, set_out, source_key
from rulesbook.paper.pages import Section
from rulesbook.tabletop.nodes import Content, Node, node

_MARKUP = re.compile(r"(\*.+?\*|\[.+?\]|\{.+?\})")


@dataclass(frozen=True)
class Extract:
    """A table, or some of its rows and columns."""

    table: str
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    turned: bool = False
    folds: int = 1
    axes: tuple[str, ...] = ()  # shorter names for the rows' labels
    wraps: bool = False  # its cells may run to several lines


@dataclass(frozen=True)
class Block:
    """A phase, or a part of one. A title that is a step's takes that step's rule.

    In a note, *stars* make bold, [brackets] cite a rule, {table: key, key} is a figure, {table} is that table's number,
    and {ruling = the words} gives way to the ruling's other reading when its switch is on.
    """

    title: str
    notes: tuple[str, ...]
    rule: str = ""
    beside: tuple[Extract, ...] = ()
    below: tuple[Extract, ...] = ()


@dataclass(frozen=True)
class Card:
    title: str
    front: tuple[Block, ...]
    back: tuple[Block, ...] = ()
    type_size: float = 10  # in pixels: as large as leaves each page some room


def card_of(rules: Rules[Any, Any, Any]) -> Card:
    """A rule set with no card of its own has its sequence of play."""
    if path := data_files(rules.game, "cards").get(rules.name):
        return from_data(Card, tomllib.loads(path.read_text(encoding="utf-8")), f"The card {rules.name}")
    title = f"{catalog.title(rules.game).full_name}: {rules.name}"
    return Card(title, tuple(Block(step.title, (step.summary,)) for step in rules.sequence))


class _Typesetter:
    def __init__(self, rules: Rules[Any, Any, Any], options: object) -> None:
        self.game, self.steps = rules.game, {step.title: step for step in rules.sequence}
        self.switched = {it.name: it for it in catalog.rulings(self.game) if getattr(options, it.switch, False)}
        self.worded: set[str] = set()  # the rulings that a note has given
        self.cells: list[Cell] = []

    def _words(self, note: str) -> Iterator[Content]:
        for part in _MARKUP.split(note):
            if part.startswith("*"):
                yield node("b", part[1:-1])
            elif part.startswith("["):
                yield node("cite", part)
            elif part.startswith("{"):
                yield self._filled_in(part[1:-1])
            else:
                yield part

    def _filled_in(self, field: str) -> Content:
        if " = " in field:
            name, _, usual = field.partition(" = ")
            (ruling,) = catalog.rulings(self.game, name)
            self.worded.add(name)
            return _house_rule(ruling) if name in self.switched else f"{usual}†"
        name, _, keys = field.partition(": ")
        table = catalog.table(self.game, name)
        if not keys:
            return f"table {numbered(self.game)[name]}"
        wanted = table.find(*keys.split(", ")).keys
        self.cells.append(cell := next(cell for cell in table if cell.keys == wanted))
        return marked(cell.value, cell.source)

    def _tables(self, place: str, extracts: Sequence[Extract]) -> Node | None:
        drawn = []
        for extract in extracts:
            table = catalog.table(self.game, extract.table)
            grid = Grid.of(table, extract.rows, extract.columns)
            grid = grid._replace(axes=extract.axes or grid.axes)
            self.cells += grid.cells.values()
            grids = (grid.turned() if extract.turned else grid).folded(extract.folds)
            drawn.append(node("div.rb-wrapped" if extract.wraps else "div.rb-unwrapped", set_out(table, grids)))
        return node(f"div.rb-{place}", drawn) if drawn else None

    def block(self, block: Block) -> Node:
        step = self.steps.get(block.title)
        rule = block.rule or (step.rule if step else "")
        heading = node("h3", (block.title, None if rule in ("", block.title) else node("cite", f"[{rule}]")))
        notes = node("ul", [node("li", list(self._words(note))) for note in block.notes])
        parts = heading, self._tables("beside", block.beside), notes, self._tables("below", block.below)
        return node("div.rb-phase" if step else "div.rb-phase.rb-part", parts)

    def foot(self) -> Node:
        others = [_house_rule(ruling) for name, ruling in self.switched.items() if name not in self.worded]
        key = "† Our ruling, where the rulebook is unclear. Tables are numbered as in the appendix. "
        return node("p.rb-key", (*others, key, *source_key(self.cells)))


def _house_rule(ruling: Ruling) -> Node:
    return node("mark", f"House rule [{ruling.rule}]: {ruling.otherwise} ")


def reference_card(rules: Rules[Any, Any, Any], options: object = None) -> list[Section]:
    """Its one or two pages, with the figures in force and the switches that are on in a game's `options`."""
    card, setter = card_of(rules), _Typesetter(rules, options)
    pages = [[*map(setter.block, blocks)] for blocks in (card.front, card.back) if blocks]
    pages[-1].append(setter.foot())
    return [
        Section(
            card.title,
            (STYLE if number == 1 else None, node("div", page, style=f"font-size:{card.type_size:g}px")),
            f"Unofficial reference card, {number} of {len(pages)}",
            style="rb-small",
        )
        for number, page in enumerate(pages, 1)
    ]
