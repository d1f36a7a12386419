"""A frame: all that the table shows at one instant, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesbook.core.chronicle import Roll
from rulesbook.core.figures import Cell
from rulesbook.core.markup import Html
from rulesbook.core.rules import Mark
from rulesbook.presenter.tips import Tip
from rulesbook.tabletop import Card, Pane, Prompt
from rulesbook.tabletop.panes import Accents


class Control(NamedTuple):
    """A button. A click on it reports `do` and `value`."""

    text: str
    do: str
    value: str = ""
    is_enabled: bool = True
    is_on: bool | None = None


class Dial(NamedTuple):
    """One axis of the order being put together. With no `choices` it takes text."""

    name: str
    choices: Sequence[str]
    chosen: str


class Level(NamedTuple):
    """An opponent on offer, and what it is like."""

    name: str
    told: str
    is_chosen: bool


class Odds(NamedTuple):
    chances: Sequence[tuple[str, float]]
    footnote: str


class Span(NamedTuple):
    """A stretch of a line, and the piece that it names, if any."""

    text: str
    piece: str = ""
    colour: str = ""


class Line(NamedTuple):
    """An event: its headline, and the working that it opens to."""

    key: str
    spans: tuple[Span, ...]
    rule: str = ""
    working: str = ""
    rolls: tuple[Roll, ...] = ()
    cells: tuple[Cell, ...] = ()
    kind: str = ""  # "heading", "secret", "taken" for a step with no choice, or "loss"
    read: Cell | None = None  # the cell that its dice reached

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Note(NamedTuple):
    text: str
    tone: str = "advice"  # or "warning"
    rule: str = ""


class Column(NamedTuple):
    """A side's forces or losses."""

    side: str
    colour: str
    items: Sequence[str]


class Notice(NamedTuple):
    """A briefing, an ending or the cover between two players."""

    title: str
    paragraphs: Sequence[tuple[str, str]] = ()  # each with its heading, if any
    heading: str = ""  # of the columns
    columns: Sequence[Column] = ()
    rule: str = ""
    controls: Sequence[Control] = ()
    tone: str = ""


class Task(NamedTuple):
    """A puzzle's goal or a mistake's story, which stays in view, and a tab for each of its set."""

    notice: Notice
    tabs: Sequence[Control]
    is_review: bool = False  # the log is then shown in place of the result


class Sheet(NamedTuple):
    """What opens over the board: a rule, a table, the records or the players."""

    title: str
    body: Html
    slot: str = ""  # for something of the host's


class Orders(NamedTuple):
    """The lower part of the card."""

    title: str = ""
    dials: Sequence[Dial] = ()
    buttons: Sequence[Control] = ()
    odds: Odds | None = None
    lines: Sequence[str] = ()


class Picture(NamedTuple):
    panes: Sequence[Pane] = ()
    accents: Mapping[str, Accents] = {}
    tip: Tip | None = None
    solid_view: str = ""


@dataclass(frozen=True)
class Frame:
    moment: str
    move: int
    side: str
    title: str
    stage: str
    track: Sequence[Mark]
    prompt: Prompt
    go: Control
    prompt_rule: str = ""
    house: str = ""  # the name of any house rules in force
    task: Task | None = None
    buttons: Sequence[Control] = ()
    picture: Picture = field(default_factory=Picture)
    card: Card | None = None
    record: str = ""  # the piece whose whole sheet the card can open
    orders: Orders = field(default_factory=Orders)
    roster: Sequence[tuple[Span, str]] = ()
    briefing: Notice | None = None
    levels: Sequence[Level] = ()  # offered with the briefing
    result: Sequence[Line] = ()
    log: Sequence[Line] = ()
    past: tuple[int, int] = (0, 0)  # how many turning points there are to look back over, and how far back this is
    notes: Sequence[Note] = ()
    curtain: Notice | None = None
    sheet: Sheet | None = None
    is_playing_back: bool = False
    progress: int | None = None  # of long work, out of 100
