"""A game's past cut into turns, with the board as each one left it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulesbook.core.chronicle import Chronicle
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook.core.rules import Nested
from rulesbook.presenter.boards import board_of
from rulesbook.tabletop import Board, Hand, Pane, Shot
from rulesbook.tabletop.panes import Accents
from rulesbook.tabletop.stories import Story, story_for


@dataclass(eq=False)
class Turn:
    """A turn, or the part of one that lies between battles. It begins during the move `first`, and ends during `last`."""

    story: Story
    heading: str
    first: int
    last: int = 0
    battle: str = ""  # the battle inside a war that it belongs to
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
        self._viewer = side or (game.seating.viewer if game.seating else game.sides[0])
        self.turns = list(self._cut())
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
                following = Turn(inner, inner.opening, move, battle=f"Battle {battles}. {name}")
                turn.is_cut_short, turn.is_final = not turn.battle, bool(turn.battle)
            elif turn.battle and story.is_own(event):
                heading, turn.is_final = story.heading(event), True
                following = outer = Turn(story, heading or outer.heading, move, is_resumed=not heading)
            elif (heading := turn.story.heading(event)) and heading != turn.heading:
                following = Turn(turn.story, heading, move, battle=turn.battle)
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
        return board_of(self.game, side or self._viewer, entries, shown=(self.game.rules, view))

    def _board_in_play(self, move: int) -> Board[Any]:
        return board_of(self.game, self._viewer, self.entries[: move + 1])

    def board_after(self, turn: Turn) -> Board[Any] | None:
        """None if the move that ended the turn played on through another, so that no position was kept."""
        if turn.battle and turn.is_final:
            for move in range(turn.first, turn.last + 1):
                if ended := self.entries[move].battle_ended:
                    return board_of(self.game, self._viewer, self.entries[: move + 1], shown=ended)
        is_passed = any(it.last == turn.last and not it.is_final for it in self._after(turn)[:1])
        if is_passed and not turn.is_cut_short:
            return None
        board = self._board_in_play(turn.last) if turn.battle else self.board(turn.last)
        return None if turn.battle and board.rules is self.game.rules else board

    def _after(self, turn: Turn) -> list[Turn]:
        return self.turns[self.turns.index(turn) + 1 :]

    def picture(self, turn: Turn) -> tuple[Sequence[Pane], Sequence[Accents]]:
        """A turn with shooting is shown at its last shot, with a line for each; any other as it ended."""
        fired = [(move, event) for move, event in turn.happenings if move > turn.first and turn.story.attack(event)]
        if not fired:
            is_within = turn.story.is_drawn_before_the_end and turn.first < turn.last and not turn.is_final
            board = self.board(turn.last - 1) if is_within else self.board_after(turn)
            return board.panes(Hand()) if board else (), ()
        boards = {move: self._board_in_play(move - 1) for move in dict(fired)}
        panes = boards[fired[-1][0]].panes(Hand())
        accents = []
        for pane in panes:
            drawn = (shape for move, event in fired for shape in boards[move].effects(event, pane.key))
            places = {piece.at for piece in pane.pieces}  # a target may have moved on since an earlier shot
            drawn = (shape for shape in drawn if isinstance(shape, Shot) and shape.end in places)
            shots = sorted((it._replace(text="") for it in drawn if isinstance(it, Shot)), key=lambda it: it.is_hit)
            accents.append(Accents(effects=list({(it.start, it.end): it for it in shots}.values())))
        return panes, accents
