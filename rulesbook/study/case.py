"""One of a player's decisions, on trial against the expert's candidates."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from rulesbook.core import Action, Advice, Order
from rulesbook.core.thought import Thought
from rulesbook.study.judgement import Candidate
from rulesbook.study.search import Expert, Weighed
from rulesbook.study.trial import MatchedDice, Trials

_LEAST_EFFORT = 600  # steps that a decision counts for, however few the expert would give it


class Choice(NamedTuple):
    """An order that a side gave when it had others. In a battle inside a war, `expert` and `state` are the battle's.

    `later` has the orders that it went on to give before it learned anything new, such as its other ships' moves.
    `run` is the move at which it last did.
    """

    move: int
    stage: str
    expert: Expert[Any]
    state: Any
    given: Action
    later: tuple[Action, ...]
    run: int


class _BriefTrials(Trials[Any]):
    """They end with the phase, before later dice can bury a small loss."""

    def _is_settled(self, world: Any, state: Any) -> bool:
        return self.rules.stage(state) != self.rules.stage(world) or super()._is_settled(world, state)


class Case:
    """`own` has the order given, alone and as the start of any plan that begins with it.

    After it the side plays on as the judgement's policy does, unless the case `is_whole`. Then its later orders follow.
    """

    def __init__(
        self, choice: Choice, view: Any, candidates: Sequence[Candidate], is_whole: bool = False, is_brief: bool = False
    ) -> None:
        self.choice, self.later = choice, choice.later if is_whole else ()
        self._trials = (_BriefTrials if is_brief else Trials)(choice.expert.rules, choice.expert.judgement, view)
        self._effort, self._worlds = max(_LEAST_EFFORT, choice.expert.judgement.effort(view)), 0
        self._due: list[Action] = []  # of the later orders, in the trial under way
        self._certain: dict[Candidate, float] = {}  # the results of trials that have neither dice nor secrets
        plans = [one for one in candidates if one.action == choice.given and one.then and not is_whole]
        given = Candidate(choice.given, "", self._carry_on if is_whole else None)
        self.own = [Weighed(one, []) for one in (given, *plans)]
        self.rivals = [Weighed(one, []) for one in candidates if one.action != choice.given]

    def _carry_on(self, view: Any, actions: Sequence[Action], rng: Random) -> Advice:
        order = self._due.pop(0) if self._due else None
        if isinstance(order, Order) and not self._trials.rules.bar(view, order):
            return Advice(order, "")
        self._due.clear()
        return self._trials.judgement.policy(view, actions, rng)

    @property
    def spent(self) -> float:
        """In the expert's own decisions."""
        return self._trials.spent / self._effort

    def weigh(self, allowance: float, fewest: int, most: int) -> Thought[None]:
        """In worlds that it has not been tried in before."""
        last = self.spent + allowance
        for tried in range(most):
            if tried >= fewest and self.spent >= last:
                break
            self._worlds += 1
            world, self._due = self._trials.world(self._worlds), list(self.later)
            for one in (*self.own, *self.rivals):
                one.results.append(self._try(world, one.candidate))
                yield
        self.own.sort(key=lambda one: -one.prospects)
        self.rivals.sort(key=lambda one: -one.prospects)

    def _try(self, world: Any, candidate: Candidate) -> float:
        if candidate in self._certain:
            return self._certain[candidate]
        result = self._trials.run(world, candidate, self._effort, dice := MatchedDice(self._worlds))
        if not (dice.has_rolled or self._trials.rules.has_secrets):
            self._certain[candidate] = result
        return result

    def loss(self, caution: float = 0) -> float:
        """What the best rival gains, less `caution` standard errors."""
        return min(self.rivals[0].gain_over(one, caution) for one in self.own) if self.rivals else -inf

    @property
    def promise(self) -> float:
        """A steady loss is more likely to be real than a larger one that swings."""
        return self.loss(1 if len(self.rivals[0].results) > 2 else 0)

    def start_afresh(self) -> None:
        """With the best rival alone. Whatever luck made it look the best is forgotten."""
        self.own = [Weighed(one.candidate, []) for one in self.own]
        self.rivals = [Weighed(self.rivals[0].candidate, [])]

    def at_length(self) -> "Case":
        """The same order against the best rival, in trials that go as far as the expert's."""
        return Case(self.choice, self._trials.view, [self.rivals[0].candidate])

    def briefly(self) -> "Case | None":
        """The same in brief trials, if the order or a rival is one that rolls dice at once, such as a shot."""
        view, candidates = self._trials.view, [one.candidate for one in self.rivals]
        orders = self.choice.given, *(one.action for one in candidates)
        is_rolled = any(isinstance(order, Order) and order.forecast(view) for order in orders)
        return Case(self.choice, view, candidates, is_brief=True) if is_rolled and not self.later else None

    @property
    def gains(self) -> tuple[float, ...]:
        return tuple(round(a - b, 6) for a, b in zip(self.rivals[0].results, self.own[0].results, strict=True))

    @property
    def lesson(self) -> object:
        """The same order for the same better one, turn after turn, is told once."""
        return str(self.choice.given), str(self.rivals[0].candidate.action), bool(self.later)

    @property
    def subject(self) -> object:
        """Several orders in one phase may each put off the same better one. They are one mistake."""
        about = self._trials.rules.concerns(self._trials.view, self.rivals[0].candidate.action)
        return self.choice.stage, about.pieces, bool(self.later)
