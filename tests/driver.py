"""One way to drive any game in a test: through `play`, with the dice in the test's hands."""

import pytest

import rulesbook as rb
from rulesbook.core.actions import EnterRoll

MOST_MOVES = 2000


class Table(rb.Game):
    """A game that answers its own calls for dice. A call that it has no answer for fails the test."""

    @classmethod
    def new(cls, *arguments, **options):
        """As `rb.new_game`."""
        return cls.of(rb.new_game(*arguments, **options))

    @classmethod
    def of(cls, game, routine=None, idle=None):
        """`routine(table, throw)` may answer a throw that no test cares about. `idle(table)` is what does least."""
        table = object.__new__(cls)
        table.__dict__ = game.__dict__ | {"rolls": [], "asked": [], "_routine": routine, "_idle": idle}
        return table

    @property
    def state(self):
        return self.now.state

    @property
    def offered(self):
        return list(self.legal_actions())

    @property
    def told(self):
        return "\n".join(event.text for event in self.log)

    def copy(self):
        return Table.of(self, self._routine, self._idle)

    def begin(self, *actions):
        """Take these actions and answer no throw, so that the game may be left waiting for dice."""
        for action in actions:
            super().play(action)
        return self

    def play(self, *actions, rolls=(), rest=None):
        """`rolls` join the queue that answers throws. Once it is empty, each die shows `rest`, as nearly as it can."""
        self.rolls += rolls
        for action in actions:
            super().play(action)
            while self.waiting:
                super().play(EnterRoll(self._answer(self.waiting.throw, rest)))
        return self

    def do(self, action, *rolls, rest=None):
        """An action that takes exactly these rolls."""
        return self.play(action, rolls=rolls, rest=rest).with_no_roll_left()

    def with_no_roll_left(self):
        assert not self.rolls, f"rolls were left over: {self.rolls}"
        return self

    def _answer(self, throw, rest):
        if self._routine and (total := self._routine(self, throw)):
            return total
        self.asked.append(throw.why)
        if self.rolls:
            return self.rolls.pop(0)
        assert rest, f"no roll is left for {throw}"
        return min(max(rest, throw.totals[0]), throw.totals[-1])

    def until(self, step=None, *, turn=None, side=None, stage="", when=None, rolls=(), rest=None):
        """Idle until a decision that fits all that is given, or the end. `stage` is how the stage's name ends."""
        self.rolls += rolls
        for _ in range(MOST_MOVES):
            state = self.state
            fits = step in (None, state.job.step) and turn in (None, state.turn) and side in (None, self.to_act)
            if not self.to_act or (fits and self.stage.endswith(stage) and (not when or when(self))):
                return self
            self.play(self._idle(self) if self._idle else self.legal_actions()[0], rest=rest)
        raise AssertionError(f"still not there at {self.stage}")

    def next_turn(self, rolls=(), rest=None):
        """To the first decision of a later turn, with every roll used."""
        turn = self.state.turn
        return self.until(when=lambda table: table.state.turn > turn, rolls=rolls, rest=rest).with_no_roll_left()

    def refusal(self, action):
        """The error that `action` raises, having checked that `why_not` foresaw it and that nothing changed."""
        before, foreseen = self.now, self.why_not(action)
        with pytest.raises(rb.IllegalAction) as raised:
            super().play(action)
        assert self.now is before and str(foreseen) == str(raised.value)
        return raised.value

    def refused(self, action):
        """The rule under which `action` is refused."""
        return self.refusal(action).rule
