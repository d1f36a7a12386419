"""A story's pictures, which are the table's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulesbook.core import Action
from rulesbook.core.chronicle import Chronicle
from rulesbook.core.game import Game
from rulesbook.core.history import Seating
from rulesbook.core.markup import Html
from rulesbook.presenter import parts
from rulesbook.presenter.boards import board_of
from rulesbook.tabletop import Board, Card, Draft, Hand, Pane, Shape
from rulesbook.tabletop.nodes import markup
from rulesbook.tabletop.panes import Accents, side_by_side
from rulesbook.tabletop.shapes import Box, Point, Shot, Text
from rulesbook.tabletop.svg import Svg, sheets_html

Size = tuple[int, int]
Drawable = Pane | list[Pane] | Card | Svg


def board_at(game: Game, side: str = "", back: int = 0, choices: Sequence[Action] = ()) -> Board[Any]:
    """As a referee sees it while the side to act gives its orders, or with `side`, as that side does."""
    viewer, game = side or game.to_act or game.sides[0], game.copy()
    game.seating = game.seating or Seating({}, viewer)
    entries = Chronicle(game, side or None).entries()
    return board_of(game, viewer, entries[: len(entries) - back], choices)


@dataclass(frozen=True)
class Framing:
    """How a position is pictured. Each field is a keyword of `Tale.picture`."""

    select: Any = None  # the piece to ring, with its arcs or reach
    order: Action | None = None  # a legal one, drawn as the table previews it
    shots: bool = False  # the board before the last move, with that move's fire on it
    marks: Sequence[Shape] | Mapping[str, Sequence[Shape]] = field(default_factory=dict)  # for every pane, or by key
    panes: Sequence[str] = ()  # the keys of those to show; by default all
    focus: Box | None = None
    side: str = ""
    size: Size | None = None

    def draw(self, game: Game) -> Html:
        board = board_at(game, self.side, self.shots, game.legal_actions() if self.order else ())
        panes, accents = [], []
        for pane in board.panes(Hand(self.select, Draft(self.order) if self.order else None)):
            if pane.key in self.panes or not self.panes:
                marks = self.marks.get(pane.key, ()) if isinstance(self.marks, Mapping) else self.marks
                ghost = board.ghost(self.order, pane.key) if self.order else ()
                fire = [shape for event in game.now.events if self.shots for shape in board.effects(event, pane.key)]
                panes.append(pane._replace(marks=[*pane.marks, *marks, *_calls(fire)], focus=self.focus or pane.focus))
                silent = [it._replace(text="") if isinstance(it, Shot) else it for it in fire]
                accents.append(Accents(() if self.select is None else (self.select,), ghost=ghost, effects=silent))
        return _panes(panes, accents, self.size)


def _calls(effects: Sequence[Shape]) -> list[Text]:
    """On the table each rises and fades in its turn. In a still, those at one place share a line."""
    calls: dict[Point, list[Shot]] = {}
    for shot in effects:
        if isinstance(shot, Shot) and shot.text:
            calls.setdefault(shot.end, []).append(shot)
    lines = []
    for end, shots in calls.items():
        colour = next((shot.colour for shot in shots if shot.is_hit), "")
        lines.append(Text(end, ", ".join(shot.text for shot in shots), colour, 13, shift=(0, -32), is_bold=True))
    return lines


def _panes(panes: Sequence[Pane], accents: Sequence[Accents], size: Size | None) -> Html:
    return side_by_side(panes, accents, *size or (360 * min(2, len(panes)), 270))


def drawn(thing: Drawable, size: Size | None = None) -> Html:
    if isinstance(thing, Card):
        return markup(parts.record(thing))
    if isinstance(thing, Svg):
        return Html(sheets_html([thing]))
    return _panes([thing] if isinstance(thing, Pane) else thing, (), size)
