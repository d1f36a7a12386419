"""A game's past cut into turns, with the board as each one left it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from rulesbook.core.chronicle import Chronicle
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook.core.rules import Nested
from rulesbook.presenter.boards import board_of
from rulesbook.tabletop import Board, Hand, Pane, Shape, Shot
from rulesbook.tabletop.panes import Accents
from rulesbook.tabletop.stories import Story, story_for


@dataclass(eq=False)
class Turn:
    """A turn, or the part of one between battles. It begins during the move `first`, and ends during `last`."""

    story: Story
    heading: str
    first: int
    last: int = 0
    battle: str = ""  # the battle inside a war that it belongs to
    battle_began: int = 0
    is_resumed: bool = False  # after a battle
    is_cut_short: bool = False  # by a battle
    is_final: bool = False  # of its battle, or of the game
    happenings: list[tuple[int, Event]] = field(default_factory=list)  # each with its move

    @property
    def events(self) -> list[Event]:
        return [event for _, event in self.happenings]

    @property
    def title(self) -> str:
        return self.story.title(f"{self.heading}, continued" if self.is_resumed else self.heading, self.events)


class Past:
    """As `side` knows it. With no side, nothing is hidden."""

    def __init__(self, game: Game, side: str | None) -> None:
        self.game, self.entries = game, Chronicle(game, side).entries()
        self.viewer = side or (game.seating.viewer if game.seating else game.sides[0])
        self.turns = list(self._cut())
        self._following = dict(pairwise(self.turns))
        self.is_resumed = bool(game.at(0).now.earlier)

    def _cut(self) -> Iterator[Turn]:
        """By its events, since one move may play several turns, and a resumed game has no earlier positions."""
        story = story_for(self.game.rules)
        inner = next((story_for(step.rules) for step in self.game.rules.steps if isinstance(step, Nested)), story)
        turn = outer = Turn(story, story.opening, 0)
        battles = 0
        for move, event in ((entry.move, event) for entry in self.entries for event in entry.events if not event.only):
            following = None
            if name := story.battle(event):
                battles += 1
                following = Turn(inner, inner.opening, move, battle=f"{battles}. {name}", battle_began=move)
                turn.is_cut_short, turn.is_final = not turn.battle, bool(turn.battle)
            elif turn.battle and story.is_own(event):
                heading, turn.is_final = story.heading(event), True
                following = outer = Turn(story, heading or outer.heading, move, is_resumed=not heading)
            elif (heading := turn.story.heading(event)) and heading != turn.heading:
                following = Turn(turn.story, heading, move, battle=turn.battle, battle_began=turn.battle_began)
                outer = outer if turn.battle else following
            if following:
                turn.last = move
                yield turn
                turn = following
            turn.happenings.append((move, event))
        turn.last, turn.is_final = self.entries[-1].move, True
        yield turn

    def board(self, move: int, side: str = "") -> Board[Any]:
        """The game's own board after a move, even during a battle inside it. With `side`, it is that side's."""
        entries = self.entries[: move + 1]
        view = self.game.at(move).view(side) if side else entries[-1].view()
        return board_of(self.game, side or self.viewer, entries, shown=(self.game.rules, view))

    def _board_in_play(self, move: int) -> Board[Any]:
        return board_of(self.game, self.viewer, self.entries[: move + 1])

    def board_after(self, turn: Turn) -> Board[Any] | None:
        """None if the move that ended the turn played on through the next, so that no position was kept."""
        following = self._following.get(turn)
        if turn.battle and turn.is_final:
            for move in range(max(turn.first, turn.battle_began + 1), turn.last + 1):
                if ended := self.entries[move].battle_ended:
                    return board_of(self.game, self.viewer, self.entries[: move + 1], shown=ended)
        if following and following.last == turn.last and not (turn.is_cut_short and turn.last):
            return None
        board = self._board_in_play(turn.last) if turn.battle else self.board(turn.last)
        is_over = turn.battle and (board.rules is self.game.rules or (turn.is_final and following))
        return None if is_over else board

    def picture(self, turn: Turn) -> tuple[Sequence[Pane], Sequence[Accents]]:
        """A turn with shooting is shown at its last shot, with a line for each; any other as it ended."""
        fired = [(move, event) for move, event in turn.happenings if move > turn.first and turn.story.attack(event)]
        if not fired:
            board = self.board_after(turn)
            if turn.first < turn.last and (not board or (turn.story.is_drawn_before_the_end and not turn.is_final)):
                board = (self._board_in_play if turn.battle else self.board)(turn.last - 1)
            return board.panes(Hand()) if board else (), ()
        boards = {move: self._board_in_play(move - 1) for move in dict(fired)}
        panes = boards[fired[-1][0]].panes(Hand())
        effects = ([it for move, event in fired for it in boards[move].effects(event, pane.key)] for pane in panes)
        return panes, [Accents(effects=_shots(shapes, pane)) for pane, shapes in zip(panes, effects, strict=True)]


def _shots(shapes: Sequence[Shape], pane: Pane) -> list[Shot]:
    """One between any two places, which is a hit if any was. Those at a target that has since moved are left out."""
    places = {piece.at for piece in pane.pieces}
    shots = [shape._replace(text="") for shape in shapes if isinstance(shape, Shot) and shape.end in places]
    return list({(shot.start, shot.end): shot for shot in sorted(shots, key=lambda shot: shot.is_hit)}.values())
