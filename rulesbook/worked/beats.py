"""What a told story is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesbook.book.examples import Example
from rulesbook.core.figures import Cell
from rulesbook.core.markup import Html
from rulesbook.core.tables import load_table
from rulesbook.worked.cup import Rolled


class Words(NamedTuple):
    text: str


class Picture(NamedTuple):
    """It is drawn only when it is shown, which keeps `rulesbook verify` quick."""

    caption: str
    draw: Callable[[], Html]


def cell_text(cell: Cell) -> str:
    mark = "" if cell.source == "printed" else f" ({cell.source})"
    return f"{load_table(cell.game, cell.table).title}{cell.reading}{mark}"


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
            *(f"{cell_text(cell)}." for cell in self.cells),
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
