"""The game loop: one state after another, with the history kept outside them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Integral
from os import PathLike
from typing import Any, NamedTuple

from rulesbook.core.actions import Action, EnterRoll
from rulesbook.core.dice import Dice, RollNeeded, ScriptedDice, SeededDice, Throw
from rulesbook.core.errors import BadInput, CannotUndo, IllegalAction, unknown
from rulesbook.core.events import Event, Events, Log
from rulesbook.core.figures import IN_FORCE, Figures, using
from rulesbook.core.files import write_file
from rulesbook.core.history import Moment
from rulesbook.core.rules import Opponent, Outcome, Rules

OWN_FUNCTION = "your function"


class Waiting(NamedTuple):
    """An action that has stopped for real dice: the totals typed so far, and the throw now wanted."""

    action: Action
    typed: tuple[int, ...]
    throw: Throw


class Seating(NamedTuple):
    """Which sides the computer plays, and whose view was last on the screen."""

    computers: Mapping[str, str | Opponent]
    viewer: str

    @property
    def names(self) -> dict[str, str]:
        return {side: OWN_FUNCTION if callable(player) else player for side, player in self.computers.items()}


class Game:
    """A game in progress. Make one with `rulesbook.new_game` or `rulesbook.load`."""

    seating: Seating | None = None  # set once people sit down to it
    origin = ""  # the file that it was opened from
    notices: tuple[str, ...] = ()  # what its player should know about that opening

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
        resumed: tuple[tuple[str, ...], Moment] | None = None,
    ) -> None:
        """`resumed` gives the sides and the moment of a saved game, in place of the set-up's own."""
        self.rules = rules
        self.scenario = scenario
        self.setup = setup
        self.options = options
        self.seed = seed
        self.study = study
        self.figures = figures
        self.sides, self.now = resumed or (rules.sides(setup), self.opening(script))
        self.waiting: Waiting | None = None

    def opening(self, script: tuple[int, ...] | None) -> Moment:
        """The moment before the first move."""
        with using(self.figures):
            return Moment(None, self.rules.start(self.setup, self.options), script=script)

    @property
    def name(self) -> str:
        """The scenario's title."""
        return getattr(self.setup, "title", "") or self.scenario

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

    def step(self, action: Action, dice: Dice, followed: Sequence[Action] | None = None) -> Moment:
        """The moment that `action` would lead to with these dice. The game itself does not move.

        A replay gives the orders that `followed` from a deputy, so that a save does not depend on its judgement.
        """
        rules, now = self.rules, self.now
        side, state, log = rules.to_act(now.state), now.state.copy(), Log(dice)
        token = IN_FORCE.set(self.figures)
        try:
            self._apply(state, side, action, dice, log)
            if followed is None:
                followed = ()
                while order := rules.deputy(state):
                    rules.apply(state, order, dice, log)
                    followed += (order,)
            else:
                for order in followed:
                    self._apply(state, rules.to_act(state), order, dice, log)
        finally:
            IN_FORCE.reset(token)
        rolls = tuple(dice.rolls)
        return Moment(now, state, side, action, rolls, log.events, log.revealed, now.rolled + len(rolls), followed)

    def _apply(self, state: Any, side: str | None, action: Action, dice: Dice, log: Log) -> None:
        rules = self.rules
        if side is None:
            raise IllegalAction(rules.sequence_rule, "The game is over.")
        if type(action) not in rules.action_types:
            raise IllegalAction(rules.sequence_rule, f"{action!r} is not an action here: see legal_actions().")
        rules.apply(state, action, dice, log)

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
        if not isinstance(move, Integral) or not 0 <= move < len(moments):
            raise BadInput(f"This game has moves 0 to {len(moments) - 1}, not {move!r}.")
        past = self.copy()
        past.now, past.waiting = moments[move], None
        return past

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON, in place of any file at `path`. If that fails, the older file stays whole."""
        from rulesbook.core.saves import encode  # which imports this module

        write_file(path, encode(self), replace=True)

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
