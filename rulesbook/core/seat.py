"""A seat: all that one side may see and do. People and opponents reach a game through nothing else."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from rulesbook.core.actions import Action, Advice, Deferred, Kinds, narrowed, offers_any
from rulesbook.core.chronicle import Chronicle
from rulesbook.core.errors import BadInput, CannotUndo, IllegalAction, StaleAction, unknown
from rulesbook.core.events import Events
from rulesbook.core.figures import IN_FORCE, using
from rulesbook.core.game import Game
from rulesbook.core.notation import WrittenAction, write_action, write_event
from rulesbook.core.orders import Forecast
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.core.rules import Opponent
from rulesbook.core.thought import Thinker, Thought, under

CHOICES_A_REPORT = 200


class Seat:
    def __init__(self, game: Game, side: str, chronicle: Chronicle | None = None, taught: Kinds | None = None) -> None:
        """A referee brings one `chronicle` to every seat. A learner is offered only the orders `taught` so far."""
        if side not in game.sides:
            raise unknown("side", side, game.sides)
        self._game = game
        self.side = side
        self._taught = taught
        self._seen: tuple[object, object] = (None, None)
        self._moment = ""
        self.chronicle = chronicle or Chronicle(game, side)

    @property
    def moment(self) -> str:
        """A token for the game as it stands. It is not a count, since that would give away secret orders."""
        game = self._game
        if self._seen[0] is not game.now or self._seen[1] is not game.waiting:
            self._seen, self._moment = (game.now, game.waiting), secrets.token_hex(6)
        return self._moment

    @property
    def may_act(self) -> bool:
        """Whether it is this side's turn. Anyone may roll real dice, as somebody must for the computer."""
        return self._game.to_act == self.side or self._game.waiting is not None

    @property
    def stage(self) -> str:
        return self._game.stage

    @property
    def prompt(self) -> str:
        """Another side's prompt could name its secrets."""
        to_act = self._game.to_act
        return self._game.prompt if self.may_act or to_act is None else f"Waiting for {to_act}."

    def view(self) -> Any:
        """What this side knows. Changing it changes nothing in the game."""
        return self._game.view(self.side)

    def log(self) -> Events:
        return self._game.log_for(self.side)

    def choices(self) -> Sequence[Action]:
        actions = self._game.legal_actions() if self.may_act else ()
        return actions if self._taught is None or self._game.waiting else narrowed(self._taught, actions)

    def is_spared(self, game: Game) -> bool:
        """Whether `game` stands at a step of this side's in which nothing has been taught."""
        is_due = game.to_act == self.side and not game.waiting
        return is_due and self._taught is not None and not offers_any(self._taught, game.legal_actions())

    def _untaught(self, action: Action) -> IllegalAction | None:
        if self._taught is None or type(action) in self._taught or self._game.waiting or action in self.choices()[:1]:
            return None
        return IllegalAction(self._game.rules.sequence_rule, "That order is not part of this lesson.")

    def why_not(self, action: Action) -> IllegalAction | None:
        """Out of turn it gives no other reason, since that could tell of another side's secrets."""
        if not self.may_act and self._game.to_act:
            return IllegalAction(self._game.rules.sequence_rule, f"It is not your turn. {self.prompt}")
        return self._game.why_not(action) or self._untaught(action)

    def forecast(self, view: Any, action: Action) -> Forecast | None:
        """The rule that `action` would put to the dice, as far as this side's `view` can tell."""
        if refusal := self.why_not(action):
            raise refusal
        return None if self._game.waiting else self._game.rules.forecast(view, action)

    def ask(self, opponent: Opponent, rng: Random) -> Advice:
        """What `opponent` would do in this seat, and why."""
        game = self._game
        if game.to_act != self.side or game.waiting:
            raise BadInput(f"There is no decision to make. {self.prompt}")
        token = IN_FORCE.set(game.figures)  # `using` is too slow for this path
        try:
            choice = opponent(self.view(), Deferred(game.copy().legal_actions), rng)
        finally:
            IN_FORCE.reset(token)
        return self._allowed(choice if isinstance(choice, Advice) else Advice(choice, ""))

    def ponder(self, opponent: Opponent, rng: Random) -> Thought[Advice]:
        """As `ask`, for the side to act. A `Thinker` is put down before it starts, and then as often as it likes."""
        if not isinstance(opponent, Thinker):
            return self.ask(opponent, rng)
        yield
        thought = opponent.ponder(self.view(), Deferred(self._game.copy().legal_actions), rng)
        return self._allowed((yield from under(self._game.figures, thought)))

    def _allowed(self, advice: Advice) -> Advice:
        return Advice(self.choices()[0], "") if self._untaught(advice.action) else advice

    def check(self, moment: str) -> None:
        """Refuse whatever was chosen while the game stood otherwise, such as the second click of a pair."""
        if moment != self.moment:
            raise StaleAction(self._game.rules.sequence_rule, "The game has moved on since that was chosen.")

    def play(self, action: Action | Mapping[str, Any], moment: str) -> None:
        """Take `action`, which was chosen at `moment`. It may be plain data, as `report` lists it."""
        self.check(moment)
        game = self._game
        if isinstance(action, Mapping):
            written = {name: value for name, value in action.items() if name not in ("text", "concerns")}
            action = from_data(WrittenAction, written, "The action").read(game.rules)
        if (self._taught is not None or not self.may_act) and (refusal := self.why_not(action)):
            raise refusal
        game.play(action)

    @property
    def can_undo(self) -> bool:
        try:
            self._undone()
        except CannotUndo:
            return False
        return True

    def undo(self, moment: str) -> None:
        """Take back the last decision that a person made, with the computer's replies to it."""
        self.check(moment)
        earlier = self._undone()
        self._game.now, self._game.waiting = earlier.now, earlier.waiting

    def _undone(self) -> Game:
        earlier = self._game.copy()
        computers = earlier.seating.computers if earlier.seating else {}
        earlier.undo()
        if len(computers) < len(earlier.sides):
            while earlier.to_act in computers or self.is_spared(earlier):
                earlier.undo()
            if earlier.to_act != self.side and not earlier.may_rewind:
                raise CannotUndo("The last move was the other player's.")
        return earlier

    def report(self, first_line: int = 0, first_choice: int = 0) -> dict[str, Any]:
        """All that this side may see, as plain data. Choices can run to thousands, so they come a page at a time."""
        game, view, choices = self._game, self.view(), self.choices()
        with using(game.figures):
            page = choices[first_choice : first_choice + CHOICES_A_REPORT]
            listed = [
                write_action(action) | {"text": str(action), "concerns": to_data(game.rules.concerns(view, action))}
                for action in page
            ]
        return {
            "moment": self.moment,
            "side": self.side,
            "to_act": game.to_act,
            "stage": self.stage,
            "track": to_data(game.rules.track(view)),
            "prompt": self.prompt,
            "view": to_data(view),
            "log": [write_event(event) for event in self.log()[first_line:]],
            "choices": listed,
            "choice_count": len(choices),
            "can_undo": self.can_undo,
            "outcome": to_data(game.outcome),
        }
