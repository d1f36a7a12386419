"""The coach: it goes back over a side's decisions, and finds those at which it gave up the most.

It sees each as the side did, and tries the order given against the expert's candidates in the same imagined worlds.
The real dice and secrets play no part, and nor does what came of the order.
"""

from collections.abc import Sequence
from math import floor, inf, log2
from random import Random
from typing import Any, NamedTuple

from rulesbook.core import Action, Nested
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.figures import Figures
from rulesbook.core.game import Game
from rulesbook.core.history import Moment
from rulesbook.core.thought import Thought, under
from rulesbook.study.judgement import Candidate
from rulesbook.study.mistakes import MOST, Mistake, Review
from rulesbook.study.search import Expert, Weighed
from rulesbook.study.trial import MatchedDice, Trials

# Work is counted in the expert's own decisions, so that a review repeats, and takes about as long in every game.
_GLANCING, _SIFTING, _CONFIRMING = 18, 12, 16
_LEAST_EFFORT = 600  # steps that a decision counts for, however few the expert would give it
_LISTING = 0.01  # of a decision, to find its candidates
_FINALISTS = 8
_RIVALS = 2  # that a decision keeps once it has been sifted
_FEWEST_WORLDS, _MOST_WORLDS = 8, 100  # in which a mistake is confirmed
_MOST_A_ROUND = 16
_CAUTION = 2.5  # standard errors
_LEAST_COST = 0.01


class _Choice(NamedTuple):
    """An order that the side gave when it had others."""

    move: int
    stage: str
    before: Moment
    given: Action


class _Case:
    """One decision on trial. `own` has the order given, alone and as the start of any plan that begins with it."""

    def __init__(self, choice: _Choice, expert: Expert[Any], view: Any, offers: Sequence[Action]) -> None:
        self.choice, self._trials = choice, Trials(expert.rules, expert.judgement, view)
        self._effort, self._worlds = max(_LEAST_EFFORT, expert.judgement.effort(view)), 0
        found = expert.judgement.candidates(view, offers)
        plans = [one for one in found if one.action == choice.given and one.then]
        self.own = [Weighed(one, []) for one in (Candidate(choice.given, ""), *plans)]
        self.rivals = [Weighed(one, []) for one in found if one.action != choice.given]

    @property
    def spent(self) -> float:
        return self._trials.spent / self._effort

    def weigh(self, allowance: float, fewest: int, most: int) -> Thought[None]:
        """In worlds that it has not been tried in before."""
        last = self.spent + allowance
        for tried in range(most):
            if tried >= fewest and self.spent >= last:
                break
            self._worlds += 1
            world = self._trials.world(self._worlds)
            for one in (*self.own, *self.rivals):
                one.results.append(self._trials.run(world, one.candidate, self._effort, MatchedDice(self._worlds)))
                yield
        self.own.sort(key=lambda one: -one.prospects)
        self.rivals.sort(key=lambda one: -one.prospects)

    def loss(self, caution: float = 0) -> float:
        return min(self.rivals[0].gain_over(one, caution) for one in self.own) if self.rivals else -inf

    def start_afresh(self) -> None:
        """With the best rival alone. Whatever luck made it look the best is forgotten."""
        self.own = [Weighed(one.candidate, []) for one in self.own]
        self.rivals = [Weighed(self.rivals[0].candidate, [])]

    @property
    def subject(self) -> object:
        """Several orders in one phase may each put off the same better one. They are one mistake."""
        trials = self._trials
        return self.choice.stage, trials.rules.concerns(trials.view, self.rivals[0].candidate.action).pieces

    def mistake(self, game: Game) -> Mistake:
        (move, stage, _, given), better = self.choice, self.rivals[0]
        gains = tuple(round(a - b, 6) for a, b in zip(better.results, self.own[0].results, strict=True))
        return Mistake(move, stage, given, better.candidate.action, better.candidate.reason, gains, game.at(move))


def has_coach(game: Game) -> bool:
    """A campaign has one if its battles do."""
    inner = [step.rules for step in game.rules.steps if isinstance(step, Nested)]
    return any(isinstance(rules.opponents.get("expert"), Expert) for rules in (game.rules, *inner))


class Coach:
    """One review. `progress` runs from 0 to 1 while `think` does."""

    def __init__(self, game: Game, side: str, effort: int = 1) -> None:
        if side not in game.sides:
            raise unknown("side", side, game.sides)
        if not has_coach(game):
            raise BadInput("These rules have no expert, so there is no coach to review them.")
        self.game, self.side, self._effort = game.copy(), side, whole_number("effort", effort, 1, 100)
        self.progress = 0.0

    def think(self) -> Thought[Review]:
        return under(Figures(self.game.figures.cells), self._review())  # as in the search, strict play bars no trial

    def _review(self) -> Thought[Review]:
        choices = yield from self._choices()
        cases, examined = yield from self._glance(choices)
        finalists = yield from self._sift(cases)
        for place, case in enumerate(finalists, 1):
            case.start_afresh()
            yield from case.weigh(self._effort * _CONFIRMING / len(finalists), _FEWEST_WORLDS, _MOST_WORLDS)
            self._reach(_GLANCING + _SIFTING + _CONFIRMING * place / len(finalists))
        clear = [case for case in finalists if case.loss(_CAUTION) > 0 and case.loss() >= _LEAST_COST]
        mistakes = sorted((case.mistake(self.game) for case in clear), key=lambda mistake: -mistake.cost)[:MOST]
        self.progress = 1.0
        return Review(self.side, tuple(mistakes), len(choices), examined, bool(self.game.now.history()[0].earlier))

    def _reach(self, work: float) -> None:
        self.progress = work / (_GLANCING + _SIFTING + _CONFIRMING)

    def _choices(self) -> Thought[list[_Choice]]:
        choices, rules = [], self.game.rules
        for move, moment in enumerate(self.game.now.history()[1:]):
            if moment.side == self.side and moment.before and moment.action:
                if len(rules.actions(moment.before.state)) > 1:
                    choices.append(_Choice(move, rules.stage(moment.before.state), moment.before, moment.action))
                yield
        return choices

    def _case(self, choice: _Choice) -> _Case | None:
        """None for an order that no expert has a view on, such as handing over the command of a battle."""
        rules, state = self.game.rules.nested(choice.before.state) or (self.game.rules, choice.before.state)
        expert = rules.opponents.get("expert")
        if not isinstance(expert, Expert) or type(choice.given) not in rules.action_types:
            return None
        return _Case(choice, expert, rules.view(state, self.side), rules.actions(state))

    def _glance(self, choices: list[_Choice]) -> Thought[tuple[list[_Case], int]]:
        """One world each. A game that is too long for that is sampled evenly."""
        cases, examined, spent, allowance = [], 0, 0.0, self._effort * _GLANCING
        for choice in Random(0).sample(choices, len(choices)):
            if spent >= allowance:
                break
            examined, spent = examined + 1, spent + _LISTING
            if (case := self._case(choice)) and case.rivals:
                yield from case.weigh(0, 1, 1)
                cases.append(case)
                spent += case.spent
            self._reach(_GLANCING * min(1, max(spent / allowance, examined / len(choices))))
            yield
        return cases, examined

    def _sift(self, cases: list[_Case]) -> Thought[list[_Case]]:
        """Each round tries them in more worlds, and keeps the half that look worse."""
        rounds = max(1, floor(log2(max(1, len(cases)) / _FINALISTS)))
        for done in range(rounds):
            cases.sort(key=lambda case: -case.loss())
            cases = cases[: max(2 * _FINALISTS, len(cases) // 2)]
            for place, case in enumerate(cases, 1):
                yield from case.weigh(self._effort * _SIFTING / rounds / len(cases), 1, _MOST_A_ROUND)
                del case.rivals[_RIVALS:]
                self._reach(_GLANCING + _SIFTING * (done + place / len(cases)) / rounds)
        worst: dict[object, _Case] = {}
        for case in sorted(cases, key=lambda case: -case.loss()):
            if case.loss() > 0:
                worst.setdefault(case.subject, case)
        return list(worst.values())[:_FINALISTS]


def review(game: Game, side: str | None = None, *, effort: int = 1, progress: bool = True) -> Review:
    """The three to five decisions at which `side` gave up the most, or fewer if no more were clear mistakes.

    By default it is the side of the person who played, or else the first. `effort` multiplies the work.
    """
    from tqdm.auto import tqdm

    if not isinstance(game, Game):
        raise BadInput(f"That needs a game from new_game or load, not {game!r}.")
    computers = game.seating.computers if game.seating else {}
    person = next((it for it in game.sides if it not in computers), game.sides[0])
    coach = Coach(game, person if side is None else side, effort)
    thought = coach.think()
    with tqdm(total=100, bar_format="Reviewing {l_bar}{bar}", leave=False, disable=not progress) as bar:
        while True:
            try:
                next(thought)
            except StopIteration as end:
                found: Review = end.value
                return found
            bar.update(int(100 * coach.progress) - bar.n)
