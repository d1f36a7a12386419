"""The game loop: one state after another, with the history kept outside them."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import Any, NamedTuple

from rulesbook.core.actions import Action, EnterRoll
from rulesbook.core.dice import Dice, RollNeeded, ScriptedDice, SeededDice, Throw
from rulesbook.core.errors import BadInput, CannotUndo, IllegalAction, unknown
from rulesbook.core.events import Event, Events, Log
from rulesbook.core.figures import IN_FORCE, Figures, using
from rulesbook.core.history import Moment
from rulesbook.core.rules import Outcome, Rules


class Waiting(NamedTuple):
    """An action that has stopped for real dice: the totals typed so far, and the throw now wanted."""

    action: Action
    typed: tuple[int, ...]
    throw: Throw


class Game:
    """A game in progress. Make one with `rulesbook.new_game` or `rulesbook.load`."""

    def __init__(
        self,
        rules: Rules[Any, Any, Any],
        scenario: str,
        setup: Any,
        options: Any,
        *,
        seed: int,
        script: tuple[int, ...] | None,
        study: bool,
        figures: Figures,
    ) -> None:
        self.rules = rules
        self.scenario = scenario
        self.setup = setup
        self.options = options
        self.seed = seed
        self.study = study
        self.figures = figures
        self.sides = rules.sides(setup)
        with using(figures):
            self.now = Moment(None, rules.start(setup, options), script=script)
        self.waiting: Waiting | None = None

    @property
    def to_act(self) -> str | None:
        """The side that must decide; None once the game is over."""
        return self.rules.to_act(self.now.state)

    @property
    def outcome(self) -> Outcome | None:
        """None until the end; then who won and why."""
        if self.to_act is not None:
            return None
        with using(self.figures):
            return self.rules.outcome(self.now.state)

    @property
    def stage(self) -> str:
        """The turn and phase."""
        return self.rules.stage(self.now.state)

    @property
    def prompt(self) -> str:
        """What has to be decided now, or how the game ended."""
        if self.waiting:
            return f"Roll {self.waiting.throw} and enter the total."
        with using(self.figures):
            return str(self.outcome or self.rules.prompt(self.now.state))

    def legal_actions(self) -> Sequence[Action]:
        """Everything that the side to act may do."""
        if self.waiting:
            return [EnterRoll(total) for total in self.waiting.throw.totals]
        state = self.now.state
        if self.rules.to_act(state) is None:
            return ()
        token = IN_FORCE.set(self.figures)  # `using` is too slow for this path
        try:
            return self.rules.actions(state)
        finally:
            IN_FORCE.reset(token)

    def play(self, action: Action) -> None:
        """Take an action for the side to act, or raise `IllegalAction` and change nothing."""
        now = self.now
        if now.script is None:
            self.now = self.step(action, SeededDice(self.seed, now.rolled))
            return
        typed: tuple[int, ...] = ()
        if self.waiting:
            totals = self.waiting.throw.totals
            if not isinstance(action, EnterRoll) or type(action.total) is not int or action.total not in totals:
                wanted = f"Enter the roll of {self.waiting.throw} first: {totals[0]} to {totals[-1]}."
                raise IllegalAction(self.rules.sequence_rule, wanted)
            typed = (*self.waiting.typed, action.total)
            action = self.waiting.action
        dice = ScriptedDice(now.script + typed)
        try:
            self.now, self.waiting = self.step(action, dice)._replace(script=dice.unused), None
        except RollNeeded as need:
            self.waiting = Waiting(action, typed, need.throw)

    def step(self, action: Action, dice: Dice) -> Moment:
        """The moment that `action` would lead to with these dice. The game itself does not move."""
        rules, now = self.rules, self.now
        side = rules.to_act(now.state)
        if side is None:
            raise IllegalAction(rules.sequence_rule, "The game is over.")
        if type(action) not in rules.action_types:
            raise IllegalAction(rules.sequence_rule, f"{action!r} is not an action here: see legal_actions().")
        state, log = now.state.copy(), Log(dice)
        token = IN_FORCE.set(self.figures)
        try:
            rules.apply(state, action, dice, log)
        finally:
            IN_FORCE.reset(token)
        rolls = tuple(dice.rolls)
        return Moment(now, state, side, action, rolls, log.events, log.revealed, now.rolled + len(rolls))

    def view(self, side: str) -> Any:
        """Only what `side` may know."""
        self._check_side(side)
        with using(self.figures):
            return self.rules.view(self.now.state, side)

    @property
    def log(self) -> Events:
        """The events that every side has seen."""
        return Events(event for event in self._events() if event.only is None)

    def log_for(self, side: str) -> Events:
        """The public events and `side`'s own secret ones."""
        self._check_side(side)
        return Events(event for event in self._events() if event.only is None or side in event.only)

    @property
    def can_undo(self) -> bool:
        return self._bar_to_undo() is None

    def undo(self) -> None:
        """Take back the last action. Outside study mode, a die roll or a reveal is final."""
        if bar := self._bar_to_undo():
            raise CannotUndo(bar)
        if self.waiting:
            self.waiting = None
        elif self.now.before:
            self.now = self.now.before

    def copy(self) -> Game:
        """An independent game at the same point. States never change, so the two share their past."""
        twin = object.__new__(Game)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def at(self, move: int) -> Game:
        """A copy of the game as it stood after `move` actions."""
        moments = self.now.history()
        if not 0 <= move < len(moments):
            raise BadInput(f"This game has moves 0 to {len(moments) - 1}, not {move}.")
        past = self.copy()
        past.now, past.waiting = moments[move], None
        return past

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON. If that fails, an older file at `path` stays whole."""
        from rulesbook.core import saves  # pydantic is slow to import

        saves.write(self, path)

    def _events(self) -> list[Event]:
        return [event for moment in self.now.history() for event in moment.events]

    def _check_side(self, side: str) -> None:
        if side not in self.sides:
            raise unknown("side", side, self.sides)

    def _bar_to_undo(self) -> str | None:
        now, waiting = self.now, self.waiting
        if not waiting and now.before is None:
            return "There is nothing to undo."
        final = waiting.typed if waiting else now.rolls or now.revealed
        if final and not self.study:
            return "Dice were rolled or a secret was shown, so that move stands. Use study=True to rewind freely."
        return None

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        return self.copy()

    def __repr__(self) -> str:
        status = self.outcome or f"{self.to_act} to act"
        return f"<{self.rules.game}, {self.scenario}: {status}>"
