"""What a told story is made of."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rulesbook.book.examples import Example
from rulesbook.core.figures import Cell, Source
from rulesbook.core.markup import Html
from rulesbook.core.tables import load_table
from rulesbook.worked.cup import Rolled

_MOST_CELLS = 6


class Words(NamedTuple):
    text: str


class Picture(NamedTuple):
    """It is drawn only when it is shown, which keeps `rulesbook verify` quick."""

    caption: str
    draw: Callable[[], Html]


def cell_texts(cells: Iterable[Cell]) -> Iterator[tuple[str, Source | None]]:
    """Each with its source. A long run from one table, or from those whose titles begin alike, is only counted."""
    for title, alike in groupby(cells, lambda cell: load_table(cell.game, cell.table).title.partition(":")[0]):
        if len(run := list(alike)) > _MOST_CELLS:
            yield f"{title}: {len(run)} cells ({' and '.join(dict.fromkeys(cell.source for cell in run))})", None
            continue
        for cell in run:
            mark = "" if cell.source == "printed" else f" ({cell.source})"
            yield f"{load_table(cell.game, cell.table).title}{cell.reading}{mark}", cell.source


class Line(NamedTuple):
    """One step of the working. `read` is the cell that its dice reached, and `slip` what the book does instead."""

    text: str
    rule: str = ""
    rolls: tuple[Rolled, ...] = ()
    cells: tuple[Cell, ...] = ()
    kind: str = ""  # "order", "event" or "refusal", if it comes from a game
    read: Cell | None = None
    slip: str = ""

    def __str__(self) -> str:
        parts = (
            self.text,
            self.rolls and f"Rolled {', '.join(map(str, self.rolls))}.",
            *(f"{text}." for text, _ in cell_texts(self.cells)),
            self.rule and f"[{self.rule}]",
            self.slip and f"The book goes wrong here: {self.slip}",
        )
        return " ".join(part for part in parts if part)


@dataclass
class Part:
    """One question. `example` is None if the book does not ask it, or if the reader has changed the story."""

    id: str
    question: str
    rule: str
    beats: list[Words | Picture | Line] = field(default_factory=list)
    computed: object = None
    tolerance: float = 0
    example: Example | None = None

    @property
    def lines(self) -> list[Line]:
        return [beat for beat in self.beats if isinstance(beat, Line)]
