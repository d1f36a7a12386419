"""Who sits at the screen: which sides the computer plays, and whose secrets may be shown."""

from collections.abc import Mapping
from random import Random

from rulesbook.core.actions import Action
from rulesbook.core.errors import CannotUndo, unknown
from rulesbook.core.game import Game
from rulesbook.core.players import advise, find_opponent
from rulesbook.core.rules import Opponent


class Sitting:
    def __init__(self, game: Game, computers: Mapping[str, str | Opponent]) -> None:
        for side, player in computers.items():
            if side not in game.sides:
                raise unknown("side", side, game.sides)
            find_opponent(game, player)
        self.game = game
        self.computers = dict(computers)
        self.viewer = next((side for side in game.sides if side not in computers), game.sides[0])
        self._rng = Random(f"{game.seed} sitting")
        self.let_computers_play()
        if game.to_act and game.to_act not in computers:
            self.viewer = game.to_act

    @property
    def is_watched(self) -> bool:
        """Whether the computer plays every side."""
        return len(self.computers) == len(self.game.sides)

    @property
    def next_up(self) -> str | None:
        """The person who must take the screen before anything more is shown."""
        side = self.game.to_act
        return side if side != self.viewer and side not in self.computers and not self.game.waiting else None

    def play(self, action: Action) -> None:
        self.game.play(action)
        self.let_computers_play()

    def let_computers_play(self) -> None:
        game = self.game
        while game.to_act in self.computers and not game.waiting and not self.is_watched:
            self._move_for(game.to_act)
        if game.to_act and game.to_act not in self.computers and not game.rules.has_secrets:
            self.viewer = game.to_act

    def finish_stage(self) -> None:
        """Let the computer decide for the viewer, or for everyone when watched, until the phase changes."""
        game, stage, viewer = self.game, self.game.stage, self.viewer
        while game.to_act and game.stage == stage and not game.waiting and not self.next_up and self.viewer == viewer:
            self._move_for(game.to_act)
            self.let_computers_play()

    def _move_for(self, side: str | None) -> None:
        self.game.play(advise(self.game, self.computers.get(side or "", "standard"), self._rng).action)

    def undone(self) -> Game:
        """The game before the last decision that a person made, or `CannotUndo`."""
        earlier = self.game.copy()
        earlier.undo()
        while earlier.to_act in self.computers and not self.is_watched:
            earlier.undo()
        if earlier.to_act != self.viewer and not self.is_watched and not earlier.study:
            raise CannotUndo("The last move was the other player's.")
        return earlier

    def undo(self) -> None:
        earlier = self.undone()
        self.game.now, self.game.waiting = earlier.now, earlier.waiting
        if not self.game.rules.has_secrets:
            self.let_computers_play()

    def turning_points(self) -> list[int]:
        """The moves at which the viewer learned something. Counting the others would give away secret orders."""
        return [
            move
            for move, moment in enumerate(self.game.now.history())
            if not move or any(event.only is None or self.viewer in event.only for event in moment.events)
        ]
