"""What a game is made of: its set-up, and its past as a chain of moments that copies of it can share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextvars import Context
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rulesbook.core.actions import Action
from rulesbook.core.dice import ScriptedDice, Throw
from rulesbook.core.events import Event, Log, event_from
from rulesbook.core.figures import Figures, using
from rulesbook.core.house_rules import HouseRules
from rulesbook.core.rules import Opponent, Rules
from rulesbook.core.scenario import Briefing

OWN_FUNCTION = "your function"


@dataclass(slots=True, eq=False)
class Moment:
    """A state, and the step from `before` that led to it. What it tells never changes."""

    before: Moment | None
    kept: Any  # the state, or None while it is forgotten. `kept or state` spares every move the property's call
    side: str | None = None
    action: Action | None = None
    rolls: tuple[int, ...] = ()
    jottings: Sequence[Any] = ()  # a log's. They are replaced by `events` when those are first read
    revealed: bool = False
    rolled: int = 0  # rolls since the game began
    followed: Sequence[Action] = ()  # what a deputy went on to do, in the same step
    script: tuple[int, ...] | None = None  # scripted rolls still unused; None with seeded dice
    earlier: tuple[Any, ...] | None = None  # saved moves that today's rules could not replay
    played_by: tuple[Rules[Any, Any, Any], Figures] | None = None  # noted on forgetting

    @property
    def state(self) -> Any:
        if self.kept is None:
            moments = [self]
            while (before := moments[-1].before) and before.kept is None:
                moments.append(before)
            for moment in reversed(moments):
                Context().run(moment._play_again)  # unheard by whoever is collecting cells or workings
        return self.kept

    @property
    def events(self) -> Sequence[Event]:
        if self.jottings and type(self.jottings[0]) is not Event:
            self.jottings = tuple(map(event_from, self.jottings))
        return self.jottings

    def forget(self, played_by: tuple[Rules[Any, Any, Any], Figures]) -> None:
        """Let the state go. If it is asked for, the step is taken again with the same rolls."""
        self.played_by, self.kept = played_by, None

    def _play_again(self) -> None:
        assert self.before and self.played_by
        (rules, figures), dice = self.played_by, ScriptedDice(self.rolls)
        with using(figures):
            state, log = self.before.state.copy(), Log(dice)
            for action in (self.action, *self.followed):
                rules.apply(state, rules.check(state, action), dice, log)
        self.kept = state

    def with_script(self, script: tuple[int, ...] | None) -> Moment:
        return replace(self, script=script)

    def history(self) -> list[Moment]:
        """Every moment from the first to this one."""
        moments = [self]
        while (before := moments[-1].before) is not None:
            moments.append(before)
        return moments[::-1]

    def __repr__(self) -> str:
        return f"<Moment after {self.side}'s move>"


class Waiting(NamedTuple):
    """An action that has stopped for real dice: the totals typed so far, and the throw now wanted."""

    action: Action
    typed: tuple[int, ...]
    throw: Throw
    side: str = ""  # whose roll it is, if the rules say


class Seating(NamedTuple):
    """Which sides the computer plays, and whose view was last on the screen. A referee enters every side's orders."""

    computers: Mapping[str, str | Opponent]
    viewer: str
    is_refereed: bool = False

    @property
    def names(self) -> dict[str, str]:
        return {side: OWN_FUNCTION if callable(player) else player for side, player in self.computers.items()}


class Journal:
    """All that a save records. `Game` adds the ways to play."""

    rules: Rules[Any, Any, Any]
    scenario: str
    setup: Any
    options: Any
    sides: tuple[str, ...]
    seed: int
    study: bool
    figures: Figures
    now: Moment
    waiting: Waiting | None
    seating: Seating | None = None  # set once people sit down to it
    briefing: Briefing | None = None  # of a scenario from a file
    house: HouseRules | None = None  # its figures and options are already among the game's own

    @property
    def name(self) -> str:
        """The scenario's title."""
        return self.briefing.title if self.briefing else getattr(self.setup, "title", "") or self.scenario

    @property
    def is_refereed(self) -> bool:
        return bool(self.seating and self.seating.is_refereed)

    @property
    def may_rewind(self) -> bool:
        """Whether undo may pass dice, secrets and other people's moves."""
        return self.study or self.is_refereed

    @property
    def to_act(self) -> str | None:
        """The side that must decide; None once the game is over."""
        side: str | None = (self.now.kept or self.now.state).to_act
        return side

    @property
    def stage(self) -> str:
        """The turn and phase."""
        return self.rules.stage(self.now.state)
