"""A game at one screen: which sides the computer plays, whose seat is showing, and keeping it after each move."""

from collections.abc import Mapping
from hashlib import sha256
from random import Random
from typing import Any

from rulesbook.core.actions import Action, Advice, Kinds
from rulesbook.core.chronicle import Chronicle
from rulesbook.core.corrections import Entered, corrected, take_back_die
from rulesbook.core.errors import CannotUndo, FileError, unknown
from rulesbook.core.game import Game
from rulesbook.core.history import OWN_FUNCTION, Moment, Seating, Waiting
from rulesbook.core.keeping import Keeper, slug
from rulesbook.core.plain_data import to_data
from rulesbook.core.players import find_opponent, opponents
from rulesbook.core.rules import Opponent
from rulesbook.core.save_format import canonical
from rulesbook.core.saving import Encoder
from rulesbook.core.seat import Seat
from rulesbook.core.thought import Thinker, Thought

Computers = Mapping[str, str | Opponent]


class Sitting:
    """A game and its players. It starts with the seats that `game` has, making no move and showing no secret.

    A save cannot hold an opponent that is the user's own function. Pass those again in `at_hand`, by side.
    People are offered only the `taught` orders, if any are named, and the computer takes their other steps.
    The computer replies at once, up to a decision of a `Thinker`'s. It then `is_thinking`, and `think` carries on.
    """

    def __init__(self, game: Game, at_hand: Computers | None = None, taught: Kinds | None = None) -> None:
        self.game, self.taught = game, taught
        self.notices = list(game.notices)
        self.trouble = ""  # why the last move could not be kept
        self._warned_at = ""
        start = canonical([game.rules.game, game.rules.name, to_data(game.setup)])
        self.keeper = Keeper(f"{slug(game.name)}-{sha256(start.encode()).hexdigest()[:6]}")
        self._encoder: Encoder | None = None
        self._rng = Random(f"{game.seed} sitting")
        self._thought: tuple[Thought[None], Moment] | None = None  # with the moment at which it was put down
        self._whole_story = Chronicle(game, None)
        self._uncorrected: tuple[Moment, Waiting | None] | None = None  # how things stood before a correction
        self.seat = self._seat_for(game.seating.viewer if game.seating else game.sides[0])
        self._is_covered = False
        self.is_kept = True  # a practice range is not worth a file
        if game.seating:
            game.seating = game.seating._replace(computers=self._available(game.seating.computers, at_hand or {}))
            self._cover_from_rivals()
            self._follow_play()

    def _seat_for(self, side: str) -> Seat:
        return Seat(self.game, side, self._whole_story if self.is_refereed else None, self.taught)

    def _cover_from_rivals(self) -> None:
        """Cover a game that has secrets and several people, since any of them may be at the screen."""
        self._is_covered = self.keeps_secrets and self.game.to_act is not None

    def _available(self, computers: Computers, at_hand: Computers) -> Computers:
        known, own = opponents(self.game), {side: player for side, player in at_hand.items() if callable(player)}
        computers = {side: own.get(side, x) if x == OWN_FUNCTION else x for side, x in computers.items()}
        gone = [side for side, player in computers.items() if not callable(player) and player not in known]
        for side in gone:
            self.notices.append(f"{side} was played by {computers[side]}, which is not here, so standard takes over.")
        return {**computers, **dict.fromkeys(gone, "standard")}

    @property
    def computers(self) -> Computers:
        return self.game.seating.computers if self.game.seating else {}

    @property
    def is_refereed(self) -> bool:
        return self.game.is_refereed

    @property
    def viewer(self) -> str:
        return self.seat.side

    @property
    def _people(self) -> list[str]:
        return [side for side in self.game.sides if side not in self.computers]

    @property
    def is_unseated(self) -> bool:
        """Whether somebody has yet to say who plays which side."""
        return self.game.seating is None and self.game.to_act is not None

    @property
    def is_watched(self) -> bool:
        """Whether the computer plays every side."""
        return not self._people

    @property
    def next_up(self) -> str | None:
        """The person who must take the screen before anything more is shown."""
        side = self.game.to_act
        if self.game.seating and side != self.viewer and side in self._people and not self.game.waiting:
            return side
        return self.viewer if self._is_covered else None

    @property
    def is_covered(self) -> bool:
        return self.is_unseated or self.next_up is not None

    @property
    def is_reply_due(self) -> bool:
        game = self.game
        return (game.to_act in self.computers or self.seat.is_spared(game)) and not (game.waiting or self.is_watched)

    @property
    def is_thinking(self) -> bool:
        """A thought lapses if the game is moved by anything else, such as Undo."""
        return self._thought is not None and self._thought[1] is self.game.now

    @property
    def is_idle(self) -> bool:
        """Whether the viewer is to be offered nothing."""
        return self.is_covered or self.is_reply_due or self.is_watched

    def prepare(self, board: Any) -> None:
        """Before the viewer decides on a new board."""

    def sit_down(self, computers: Computers) -> None:
        """Give these sides to the computer, and let it play. The screen goes to whoever is then to act."""
        is_resumed = bool(self.game.origin or self.game.seating)
        self._assign(computers)
        self._take_up(self._replies())
        if self.game.to_act in self._people:
            self.take_screen()
        if is_resumed:
            self._cover_from_rivals()

    def change_seats(self, computers: Computers) -> None:
        """As `sit_down`, in the middle of play. If the view must change, it is covered first."""
        view, was_covered = (self.viewer, self.is_refereed), self.is_covered
        self._assign(computers)
        is_new_view = was_covered or (self.viewer, self.is_refereed) != view
        self._is_covered = is_new_view and self.game.rules.has_secrets and not self.is_watched
        self._follow_play()
        self._keep_if_begun()
        self.go_on()

    def _assign(self, computers: Computers) -> None:
        for side, player in computers.items():
            if side not in self.game.sides:
                raise unknown("side", side, self.game.sides)
            find_opponent(self.game, player)
        was_refereed = self.is_refereed
        self.game.seating = Seating(dict(computers), self.viewer, was_refereed and not computers)
        self._is_covered, self._thought = False, None
        if was_refereed and computers:
            self._turn_to(self.viewer)
        if self.viewer in computers and self._people:
            self._turn_to(self._people[0])

    def take_screen(self) -> None:
        self._turn_to(self.next_up or self.viewer)
        self._is_covered = False

    def _turn_to(self, side: str) -> None:
        self.seat = self._seat_for(side)  # a new one, so that a click meant for the cover is stale
        self.game.seating = Seating(self.computers, side, self.is_refereed)

    def _follow_play(self) -> None:
        if self.next_up and (self.is_refereed or not self.game.rules.has_secrets):
            self.take_screen()

    @property
    def keeps_secrets(self) -> bool:
        """Whether several people share the screen who must not see each other's views."""
        return len(self._people) > 1 and self.game.rules.has_secrets and not self.is_refereed

    def referee(self, is_on: bool = True) -> None:
        """One person enters every side's orders. Nothing is hidden, and any slip can be mended, dice and all."""
        self.game.seating, self._uncorrected, self._thought = Seating({}, self.viewer, is_on), None, None
        self.take_screen()
        self._cover_from_rivals()
        self._keep_if_begun()

    def _keep_if_begun(self) -> None:
        if self.game.now.before or self.keeper.path:
            self.keep()

    def play(self, action: Action, moment: str) -> None:
        """Make and keep the viewer's move. `go_on` lets the computer reply."""
        self.seat.play(action, moment)
        self._moved()

    def roll_the_rest(self) -> None:
        self.game.roll_the_rest()
        self._moved()

    def _moved(self) -> None:
        self._uncorrected = None
        self.notices.clear()
        self._follow_play()
        self.keep()

    def undo(self, moment: str) -> None:
        """A referee takes back one thing at a time: a correction, a real die or a move."""
        game, now, waiting = self.game, self.game.now, self.game.waiting
        if self._uncorrected:
            self.seat.check(moment)
            game.now, game.waiting = self._uncorrected
        else:
            self.seat.undo(moment)
            action, typed = (waiting.action, waiting.typed) if waiting else (now.action, now.rolls)
            if self.is_refereed and game.now.script == () and action and typed:
                take_back_die(game, action, typed)
        self._moved()
        self.go_on()

    @property
    def can_undo(self) -> bool:
        return self.is_just_corrected or self.seat.can_undo

    @property
    def is_just_corrected(self) -> bool:
        return self._uncorrected is not None

    def correct(self, move: int, mended: Entered | None) -> int:
        """Put `mended` in place of an earlier move, or strike it out. Return how many later ones no longer fit."""
        if not self.is_refereed:
            raise CannotUndo("Only a referee may correct an earlier move.")
        game, later = self.game, [entry.entered for entry in self._whole_story.entries()[move + 1 :]]
        again, lost = corrected(game, move, mended, later)
        before, game.now, game.waiting = (game.now, game.waiting), again.now, again.waiting
        self._moved()
        self._uncorrected = before
        return lost

    def hint(self) -> Advice:
        return self.seat.ask(find_opponent(self.game, "standard"), Random(0))

    def finish_stage(self) -> None:
        """Let the computer decide for the viewer, or for everyone when watched, until the phase changes."""
        try:
            self._take_up(self._rest_of_stage())
        finally:
            self.keep()

    def go_on(self) -> None:
        """Let the computer reply, and keep the game again."""
        if self.is_reply_due and not self.is_thinking:
            try:
                self._take_up(self._replies())
            finally:
                self.keep()

    def resume_thinking(self) -> None:
        """For a game that was left while an opponent thought. No move is made until `think` is called."""
        side = self.game.to_act
        if side and self.is_reply_due and not self.is_thinking and isinstance(self._player_of(side), Thinker):
            self._thought = self._replies(), self.game.now

    def think(self) -> None:
        """A little more. A game that has a file is kept after each move that comes of it."""
        if self._thought and self.is_thinking:
            thought, before = self._thought
            try:
                self._take_up(thought)
            finally:
                if self.game.now is not before and self.keeper.path:
                    self.keep()

    def _take_up(self, thought: Thought[None]) -> None:
        self._thought = None
        for _ in thought:
            self._thought = thought, self.game.now
            break

    def _rest_of_stage(self) -> Thought[None]:
        game, stage, viewer = self.game, self.game.stage, self.viewer
        while game.to_act and game.stage == stage and not (game.waiting or self.next_up) and self.viewer == viewer:
            yield from self._move_for(game.to_act)
            yield from self._replies()

    def _replies(self) -> Thought[None]:
        while self.is_reply_due and self.game.to_act:
            yield from self._move_for(self.game.to_act)
        self._follow_play()

    def _move_for(self, side: str) -> Thought[None]:
        self._uncorrected = None
        advice = yield from Seat(self.game, side).ponder(self._player_of(side), self._rng)
        self.game.play(advice.action)

    def _player_of(self, side: str) -> Opponent:
        return find_opponent(self.game, self.computers.get(side, "standard"))

    def check_kept(self) -> None:
        """Call this before replacing the game. If it could not be saved, the first call after each move raises."""
        if self.trouble and self._warned_at != self.seat.moment:
            self._warned_at = self.seat.moment
            raise FileError(f"{self.trouble} Or click again to give it up.")

    def encode(self) -> bytes:
        self._encoder = self._encoder or Encoder(self.game)
        return self._encoder.encode()

    def keep(self) -> None:
        if not self.is_kept:
            return
        try:
            self.keeper.keep(self.encode())
            self.trouble = ""
        except FileError as error:
            self.trouble = f"This game is not being kept. {error} Use Download to take a copy."
