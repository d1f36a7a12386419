"""The `expert` opponent of every game: it tries a few orders in imagined worlds, and gives the one that does best."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf, sqrt
from random import Random
from statistics import fmean
from typing import Any, Generic, NamedTuple

from rulesbook.core.actions import Action, Advice
from rulesbook.core.chance import throws
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.rules import Rules
from rulesbook.core.state import StateT
from rulesbook.core.thought import Thinker, Thought, finish, under
from rulesbook.study.judgement import Candidate, Judgement
from rulesbook.study.trial import MatchedDice, Trials

_MOST_THROWS = 6**4  # of a trial whose every roll is worth going through
_FEWEST_WORLDS = 3  # before a spread means anything
_MOST_WORLDS = 64
_HOPELESS = 2.0  # standard errors behind the leader
_NEGLIGIBLE = 1e-6


class Weighed(NamedTuple):
    """A candidate's prospects in each world that it was tried in, or else their one exact figure."""

    candidate: Candidate
    results: list[float]
    is_exact: bool = False

    @property
    def prospects(self) -> float:
        return fmean(self.results)

    def gain_over(self, other: "Weighed", caution: float) -> float:
        """In the worlds that both were tried in, less `caution` standard errors."""
        gains = [ours - theirs for ours, theirs in zip(self.results, other.results, strict=False)]
        mean, worlds = fmean(gains), len(gains)
        if self.is_exact or not caution:
            return mean
        if worlds == 1:
            return -inf
        return mean - caution * sqrt(sum([(gain - mean) ** 2 for gain in gains]) / (worlds - 1) / worlds)


class Expert(Thinker, Generic[StateT]):
    """Its choice depends on its view alone. It leaves its random stream unread, since that comes of the game's seed."""

    __name__ = "expert"

    def __init__(self, rules: Rules[Any, Any, StateT], judgement: Judgement[StateT]) -> None:
        self.rules, self.judgement = rules, judgement

    def ponder(self, view: StateT, actions: Sequence[Action], rng: Random) -> Thought[Advice]:
        candidates = self.judgement.candidates(view, actions)
        chosen = candidates[0]
        if any(candidate.action != chosen.action for candidate in candidates):
            weighed = yield from self._weighing(view, candidates, self.judgement.effort(view))
            chosen = self.best(weighed).candidate
        return Advice(chosen.action, chosen.reason)

    def best(self, weighed: Sequence[Weighed]) -> Weighed:
        """The first, unless another that lasted the course has done clearly better."""
        first, worlds = weighed[0], max(len(one.results) for one in weighed)
        lasted = [one for one in weighed if len(one.results) == worlds]
        gain, place = max((one.gain_over(first, self.judgement.caution), -n) for n, one in enumerate(lasted))
        return lasted[-place] if gain > _NEGLIGIBLE else first

    def weigh(self, view: StateT, candidates: Sequence[Candidate], effort: int) -> list[Weighed]:
        """Each candidate's prospects, in about `effort` steps, and never more than twice that."""
        return finish(self._weighing(view, candidates, effort))

    def _weighing(self, view: StateT, candidates: Sequence[Candidate], effort: int) -> Thought[list[Weighed]]:
        trials = Trials(self.rules, self.judgement, view)
        lax = Figures(IN_FORCE.get().cells)  # a trial is not a result, so strict play allows any figure
        exact = yield from under(lax, self._exactly(trials, candidates, effort))
        return exact or (yield from under(lax, self._by_sampling(trials, candidates, effort)))

    def _exactly(self, trials: Trials[StateT], candidates: Sequence[Candidate], effort: int) -> Thought[list[Weighed]]:
        """Over every roll, if nothing is hidden and the dice are few. Otherwise nothing."""
        world = trials.world(0)
        if self.rules.has_secrets and any(trials.world(number) != world for number in range(1, _FEWEST_WORLDS)):
            return []
        weighed: list[Weighed] = []
        with suppress(BadInput):  # too many rolls to go through
            for candidate in candidates:
                total, allowance = 0.0, effort * (len(weighed) + 1) // len(candidates)
                for result, ways, out_of, _ in throws(partial(trials.run, world, candidate, effort // len(candidates))):
                    if out_of > _MOST_THROWS or trials.spent > allowance:
                        return []
                    total += result * ways / out_of
                    yield
                weighed.append(Weighed(candidate, [total], True))
        return weighed if len(weighed) == len(candidates) else []

    def _by_sampling(
        self, trials: Trials[StateT], candidates: Sequence[Candidate], effort: int
    ) -> Thought[list[Weighed]]:
        """A world at a time. A candidate that falls far behind is dropped, but never the first."""
        weighed = running = [Weighed(candidate, []) for candidate in candidates]
        last, most_steps = trials.spent + effort, max(1, effort // len(candidates))
        for number in count(1):
            world, before = trials.world(number), trials.spent
            for one in running:
                one.results.append(trials.run(world, one.candidate, most_steps, MatchedDice(number)))
                yield
            if number == _MOST_WORLDS or 2 * trials.spent - before > last:
                break
            if number >= _FEWEST_WORLDS:
                leader = max(running, key=lambda one: one.prospects)
                running = [one for one in running if one is weighed[0] or leader.gain_over(one, _HOPELESS) <= 0]
                if all(one.candidate.action == running[0].candidate.action for one in running):
                    break
        return weighed
