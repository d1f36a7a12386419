"""The game loop: one state after another, with the history kept outside them."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from os import PathLike
from random import Random
from secrets import randbits
from typing import Any

from rulesbook.core.actions import Action, EnterRoll
from rulesbook.core.dice import Dice, RollNeeded, ScriptedDice, SeededDice
from rulesbook.core.errors import BadInput, CannotUndo, IllegalAction, unknown, whole_number
from rulesbook.core.events import Event, Events, Log
from rulesbook.core.figures import IN_FORCE, Figures, using
from rulesbook.core.files import write_file
from rulesbook.core.history import Journal, Moment, Waiting
from rulesbook.core.rules import Rules
from rulesbook.core.saving import encode
from rulesbook.core.state import Outcome

MAX_SEED = 2**64
STRIDE = 128  # moves between the states that a game keeps of its further past. `_LATEST` must divide it
_LATEST = 4  # moves whose states it always keeps


class Game(Journal):
    """A game in progress. Make one with `rulesbook.new_game` or `rulesbook.load`."""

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
        self.waiting = None
        self._recent: list[Moment] = []
        self._aged = 0  # how many moments have left `_recent`

    def opening(self, script: tuple[int, ...] | None) -> Moment:
        """The moment before the first move."""
        with using(self.figures):
            return Moment(None, self.rules.start(self.setup, self.options), script=script)

    @property
    def outcome(self) -> Outcome | None:
        """None until the end; then who won and why."""
        outcome: Outcome | None = self.now.state.outcome
        return outcome

    @property
    def prompt(self) -> str:
        """What has to be decided now, or how the game ended."""
        if self.waiting:
            _, _, throw, side = self.waiting
            return f"{side} rolls {throw}. Enter the total." if side else f"Roll {throw} and enter the total."
        with using(self.figures):
            return str(self.outcome or self.rules.prompt(self.now.state))

    def legal_actions(self) -> Sequence[Action]:
        """Everything that the side to act may do."""
        if self.waiting:
            return [EnterRoll(total) for total in self.waiting.throw.totals]
        if IN_FORCE.peek() is not self.figures:  # they nearly always are, and `using` is slow
            with using(self.figures):
                return self.legal_actions()
        state = self.now.kept or self.now.state
        return () if state.outcome else self.rules.step(state).offers(state)

    def why_not(self, action: Action) -> IllegalAction | None:
        """The refusal that `play` would raise, or None if the action is allowed."""
        try:
            if self.waiting:
                self._typed_so_far(self.waiting, action)
            else:
                with using(self.figures):
                    self.rules.check(self.now.state, action)
        except IllegalAction as refusal:
            return refusal.with_traceback(None)
        return None

    def play(self, action: Action) -> None:
        """Take an action for the side to act, or raise `IllegalAction` and change nothing."""
        now = self.now
        if now.script is None:
            self.now = now = self.moment_after(action, SeededDice(self.seed, now.rolled))
            self._recent.append(now)
            if len(self._recent) == 2 * _LATEST:
                self._thin_out()
            return
        typed: tuple[int, ...] = ()
        if self.waiting:
            action, typed = self.waiting.action, self._typed_so_far(self.waiting, action)
        dice = ScriptedDice(now.script + typed)
        try:
            self.now, self.waiting = self.moment_after(action, dice).with_script(dice.unused), None
        except RollNeeded as need:
            self.waiting = Waiting(action, typed, need.throw, need.side)

    def _thin_out(self) -> None:
        """Old states are seldom read, and keeping them all costs a fifth of the time in garbage collection."""
        played_by = self.rules, self.figures
        self._aged += _LATEST
        aged, self._recent = self._recent[:_LATEST], self._recent[_LATEST:]
        for moment in aged if self._aged % STRIDE else aged[:-1]:
            moment.forget(played_by)

    def roll_the_rest(self) -> None:
        """Let the computer roll whatever real dice the action in hand still needs."""
        now, waiting = self.now, self.waiting
        if waiting and now.script is not None:
            dice = ScriptedDice(now.script + waiting.typed, after=SeededDice(self.seed, now.rolled))
            self.now, self.waiting = self.moment_after(waiting.action, dice).with_script(()), None

    def afresh(self, setup: Any = None) -> Game:
        """The same options from the start, with other dice. By default it is the same scenario too."""
        scenario, setup, briefing = ("custom", setup, None) if setup else (self.scenario, self.setup, self.briefing)
        start, script = (self.rules, scenario, setup, self.options), None if self.now.script is None else ()
        game = Game(*start, seed=randbits(32), script=script, study=self.study, figures=self.figures)
        game.briefing, game.house = briefing, self.house
        return game

    def _typed_so_far(self, waiting: Waiting, action: Action) -> tuple[int, ...]:
        totals = waiting.throw.totals
        if not isinstance(action, EnterRoll) or type(action.total) is not int or action.total not in totals:
            wanted = f"Enter the roll of {waiting.throw} first: {totals[0]} to {totals[-1]}."
            raise IllegalAction(self.rules.sequence_rule, wanted)
        return (*waiting.typed, action.total)

    def moment_after(self, action: Action, dice: Dice, followed: Sequence[Action] | None = None) -> Moment:
        """Where `action` would lead with these dice. The game itself does not move.

        A replay gives the orders that `followed` from a deputy, so that a save does not depend on its judgement.
        """
        if IN_FORCE.peek() is not self.figures:
            with using(self.figures):
                return self.moment_after(action, dice, followed)
        rules, now = self.rules, self.now
        state = now.kept or now.state
        side, order = state.to_act, rules.check(state, action)
        state, log = state.copy(), Log(dice)
        rules.apply(state, order, dice, log)
        if followed is None:
            followed = ()
            while delegated := rules.deputy(state):
                rules.apply(state, rules.check(state, delegated), dice, log)
                followed += (delegated,)
        else:
            for delegated in followed:
                rules.apply(state, rules.check(state, delegated), dice, log)
        rolls = tuple(dice.rolls)
        return Moment(
            now, state, side, order, rolls, tuple(log.jottings), log.revealed, now.rolled + len(rolls), followed
        )

    def view(self, side: str) -> Any:
        """Only what `side` may know."""
        self._check_side(side)
        token = IN_FORCE.set(self.figures)
        try:
            return self.rules.view(self.now.state, side)
        finally:
            IN_FORCE.reset(token)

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
        twin._recent = []
        return twin

    def at(self, move: int) -> Game:
        """A copy of the game as it stood after `move` actions."""
        moments = self.now.history()
        if not isinstance(move, Integral) or not 0 <= move < len(moments):
            raise BadInput(f"This game has moves 0 to {len(moments) - 1}, not {move!r}.")
        past = self.copy()
        past.now, past.waiting = moments[move], None
        return past

    def imagine(self, side: str, seed: int) -> Game:
        """A game that agrees with all that `side` can see. The others' secrets are drawn afresh, and so are the dice.

        It is made from the side's view and log alone, so it has no moves to undo, and no set-up.
        """
        rng = Random(f"imagine {whole_number('The seed', seed, -MAX_SEED, MAX_SEED)}")
        view, imagined = self.view(side), self.copy()
        with using(self.figures):
            state = self.rules.imagine(view, side, rng)
        imagined.now = Moment(None, state, jottings=self.log_for(side), earlier=())
        imagined.seed, imagined.waiting, imagined.seating = rng.getrandbits(64), None, None
        imagined.setup, imagined.origin, imagined.notices = {}, "", ()
        return imagined

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON, in place of any file at `path`. If that fails, the older file stays whole."""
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
        if final and not self.may_rewind:
            return "Dice were rolled or a secret was shown, so that move stands. Use study=True to rewind freely."
        return None

    def __deepcopy__(self, memo: dict[int, object]) -> Game:
        return self.copy()

    def __repr__(self) -> str:
        status = self.outcome or f"{self.to_act} to act"
        return f"<{self.rules.game}, {self.scenario}: {status}>"
