"""What a game tells the search: which orders are worth trying, how far to look, and who is then ahead."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import tanh
from random import Random
from typing import Generic, NamedTuple

from rulesbook.core.actions import Action, Advice
from rulesbook.core.rules import Opponent
from rulesbook.core.state import StateT


class Candidate(NamedTuple):
    """An order worth trying. If it begins a plan of several, `then` plays the side's own part of the trial."""

    action: Action
    reason: str
    then: Opponent | None = None


class Judgement(ABC, Generic[StateT]):
    """One rule set's sense of a position. It is given views and imagined worlds, and never the real state."""

    scale: float  # the lead that is worth about three wins in four
    caution = 1.0  # standard errors by which a candidate must beat the first

    @abstractmethod
    def candidates(self, view: StateT, actions: Sequence[Action]) -> Sequence[Candidate]:
        """The best few legal orders, with the best guess first. If they are all one order, nothing is searched."""

    @abstractmethod
    def policy(self, view: StateT, actions: Sequence[Action], rng: Random) -> Advice:
        """How every side is taken to play on in a trial. The offers are listed only if it looks at them."""

    @abstractmethod
    def is_settled(self, start: StateT, state: StateT) -> bool:
        """Whether a trial that began at `start` has gone far enough to be judged."""

    @abstractmethod
    def lead(self, state: StateT, side: str) -> float:
        """How far `side` is ahead in a game that is not over, in any unit."""

    @abstractmethod
    def effort(self, view: StateT) -> int:
        """The steps of play that this decision may take. A step costs more in a large battle."""

    def suppose(self, world: StateT, side: str) -> None:
        """Change what `imagine` has drawn at random to what the other sides would more likely have done."""

    def prospects(self, state: StateT, side: str) -> float:
        """From 0 for a lost game to 1 for a won one."""
        if outcome := state.outcome:
            return float(side in outcome.winners) if outcome.winners else 0.5
        return 0.5 + tanh(0.55 * self.lead(state, side) / self.scale) / 2
