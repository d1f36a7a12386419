"""The coach: it goes back over a side's decisions, and finds those at which it gave up the most.

It sees each as the side did, and tries the order given against the expert's candidates in the same imagined worlds.
The real dice and secrets play no part, and nor does what came of the order.
"""

import reprlib
from collections.abc import Iterator
from math import floor, log2
from random import Random
from typing import Any

from rulesbook.core import Rules
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.figures import Figures
from rulesbook.core.game import Game
from rulesbook.core.history import Moment
from rulesbook.core.rules import Nested
from rulesbook.core.thought import Thought, under
from rulesbook.study.case import Case, Choice
from rulesbook.study.mistakes import FEWEST, MOST, Mistake, Review
from rulesbook.study.search import Expert

# Work is counted in the expert's own decisions, so that a review repeats, and takes about as long in every game.
_GLANCING, _SIFTING, _CONFIRMING = 18, 12, 16
_GLANCING_AT_SHOTS = 4
_FIRST_LOOK = 0.7  # its share of the progress bar. The rest is for a closer look, if one is needed
_LISTING = 0.01  # of a decision, to find its candidates
_FINALISTS = 8
_RIVALS = 2  # that a decision keeps once it has been sifted
_FEWEST_WORLDS, _MOST_WORLDS = 8, 50  # in which a mistake is first confirmed
_MOST_A_ROUND = 12  # worlds, before that
_CAUTION = 2.5  # standard errors
_LEAST_COST = 0.01


def _expert_of(rules: Rules[Any, Any, Any]) -> Expert[Any] | None:
    expert = rules.opponents.get("expert")
    return expert if isinstance(expert, Expert) else None


def has_coach(game: Game) -> bool:
    """A campaign whose own expert tries nothing out has one for its battles."""
    inner = [step.rules for step in game.rules.steps if isinstance(step, Nested)]
    return any(map(_expert_of, (game.rules, *inner)))


def _is_clear(case: Case) -> bool:
    return case.loss(_CAUTION) > 0 and case.loss() >= _LEAST_COST


def _worst_first(cases: list[Case]) -> list[Case]:
    lessons: dict[object, Case] = {}
    for case in sorted(cases, key=lambda case: -case.loss()):
        lessons.setdefault(case.lesson, case)
    return list(lessons.values())


def _once_each(cases: list[Case]) -> list[Case]:
    """A run of orders is told as a whole, unless one of them accounts for half its cost."""
    wholes = {case.choice.run: case for case in cases if case.later}
    for case in cases:
        if not case.later and (whole := wholes.get(case.choice.run)) and 2 * case.loss() >= whole.loss():
            del wholes[case.choice.run]
    return [*wholes.values(), *(case for case in cases if not case.later and case.choice.run not in wholes)]


class Coach:
    """One review. `progress` runs from 0 to 1 while `think` does."""

    def __init__(self, game: Game, side: str, effort: int = 1) -> None:
        if side not in game.sides:
            raise unknown("side", side, game.sides)
        if not has_coach(game):
            raise BadInput("These rules have no expert, so there is no coach to review them.")
        self.game, self.side, self._effort = game.copy(), side, whole_number("effort", effort, 1, 100)
        self.progress, self._span = 0.0, (0.0, _FIRST_LOOK)

    def think(self) -> Thought[Review]:
        return under(Figures(self.game.figures.cells), self._review())  # as in the search, strict play bars no trial

    def _review(self) -> Thought[Review]:
        runs = []
        for run in self._runs():
            runs += [choices] if (choices := self._choices(run)) else []
            yield
        cases, examined = yield from self._glance(runs)
        shots = [brief for case in cases if (brief := case.briefly())]
        clear = _once_each((yield from self._confirm((yield from self._sift(cases)))))
        if len(clear) < FEWEST:
            found = {case.choice.move for case in clear}
            clear += yield from self._look_closer([case for case in shots if case.choice.move not in found])
        worst = _worst_first(clear)[:MOST]
        self.progress, limits = 1.0, []
        if not _expert_of(self.game.rules):
            limits.append("It judges only the battles.")
        if self.game.now.history()[0].earlier:
            limits.append("The moves from before this game was saved cannot be made again.")
        return Review(self.side, tuple(map(self._mistake, worst)), sum(map(len, runs)), examined, tuple(limits))

    def _reach(self, work: float) -> None:
        start, end = self._span
        self.progress = start + (end - start) * work / (_GLANCING + _SIFTING + _CONFIRMING)

    def _mistake(self, case: Case) -> Mistake:
        choice, (better, reason, _) = case.choice, case.rivals[0].candidate
        position = self.game.at(choice.move)
        return Mistake(choice.move, choice.stage, choice.given, case.later, better, reason, case.gains, position)

    def _runs(self) -> Iterator[list[tuple[int, Moment]]]:
        """The side's orders, in runs: each ends with a roll, a reveal, a report, the phase, or another side's turn."""
        run: list[tuple[int, Moment]] = []
        for move, moment in enumerate(self.game.now.history()[1:]):
            if moment.action and moment.action.is_report:
                yield run
                run = []
            elif moment.side == self.side and moment.before:
                run.append((move, moment))
                is_new_phase = self.game.rules.stage(moment.state) != self.game.rules.stage(moment.before.state)
                if moment.rolls or moment.revealed or is_new_phase or moment.state.to_act != self.side:
                    yield run
                    run = []
        yield run

    def _choices(self, run: list[tuple[int, Moment]]) -> list[Choice]:
        """Without any order that no expert has a view on, such as handing over the command of a battle."""
        choices, outer = [], self.game.rules
        orders = [moment.action for _, moment in run if moment.action]
        for place, ((move, moment), order) in enumerate(zip(run, orders, strict=True), 1):
            assert moment.before
            rules, state = outer.nested(moment.before.state) or (outer, moment.before.state)
            if (expert := _expert_of(rules)) and type(order) in rules.action_types and len(rules.actions(state)) > 1:
                stage = outer.stage(moment.before.state)
                choices.append(Choice(move, stage, expert, state, order, tuple(orders[place:]), run[0][0]))
        return choices

    def _cases(self, choice: Choice, with_whole: bool) -> list[Case]:
        rules = choice.expert.rules
        view = rules.view(choice.state, self.side)
        candidates = choice.expert.judgement.candidates(view, rules.actions(choice.state))
        if all(candidate.action == choice.given for candidate in candidates):
            return []
        return [Case(choice, view, candidates), *([Case(choice, view, candidates, True)] if with_whole else ())]

    def _glance(self, runs: list[list[Choice]]) -> Thought[tuple[list[Case], int]]:
        """A few worlds each. A game that is too long for even one is sampled evenly.

        Small errors add up, so from the first order that the expert might not give, a run is tried as a whole too.
        """
        cases: list[Case] = []
        examined, spent, allowance, total = 0, 0.0, self._effort * _GLANCING, sum(map(len, runs))
        for run in Random(0).sample(runs, len(runs)):
            if spent >= allowance:
                break
            has_strayed = False
            for choice in run:
                share = (allowance - spent) / (total - examined) / 2
                for case in self._cases(choice, not has_strayed and choice is not run[-1]):
                    yield from case.weigh(share, 1, _MOST_A_ROUND)
                    cases.append(case)
                    spent, has_strayed = spent + case.spent, True
                examined, spent = examined + 1, spent + _LISTING
                self._reach(_GLANCING * min(1, max(spent / allowance, examined / total)))
                yield
        return cases, examined

    def _sift(self, cases: list[Case]) -> Thought[list[Case]]:
        """Each round keeps the half that look worse, and tries them in more worlds."""
        rounds = max(1, floor(log2(max(1, len(cases)) / _FINALISTS)))
        for done in range(rounds):
            cases = _worst_first(cases)[: max(2 * _FINALISTS, len(cases) // 2)]
            for place, case in enumerate(cases, 1):
                yield from case.weigh(self._effort * _SIFTING / rounds / len(cases), 1, _MOST_A_ROUND)
                del case.rivals[_RIVALS:]
                self._reach(_GLANCING + _SIFTING * (done + place / len(cases)) / rounds)
        worst: dict[object, Case] = {}
        for case in sorted(cases, key=lambda case: -case.promise):
            if case.loss() > 0:
                worst.setdefault(case.subject, case)
        return list(worst.values())[:_FINALISTS]

    def _confirm(self, finalists: list[Case]) -> Thought[list[Case]]:
        """In fresh worlds, so that no luck that brought a case this far counts. The doubtful get a second round."""
        doubtful = finalists
        for case in finalists:
            case.start_afresh()
        for done in range(2):
            for place, case in enumerate(doubtful, 1):
                allowance, most = self._effort * _CONFIRMING / 2 / len(doubtful), self._effort * _MOST_WORLDS
                yield from case.weigh(allowance, _FEWEST_WORLDS, most * (1 + 2 * done))
                self._reach(_GLANCING + _SIFTING + _CONFIRMING * (done + place / len(doubtful)) / 2)
            doubtful = [case for case in finalists if case.loss(1) > 0 and case.loss(_CAUTION) <= 0]
        return list(filter(_is_clear, finalists))

    def _look_closer(self, shots: list[Case]) -> Thought[list[Case]]:
        """A poor shot costs too little to be seen turns later. One that seems to pay in the long run is let off."""
        self._span = _FIRST_LOOK, 1.0
        for place, case in enumerate(shots, 1):
            yield from case.weigh(self._effort * _GLANCING_AT_SHOTS / len(shots), 1, _MOST_A_ROUND)
            self._reach(_GLANCING * place / len(shots))
        clear = []
        for case in (yield from self._confirm((yield from self._sift(shots)))):
            longer = case.at_length()
            yield from longer.weigh(0, _FEWEST_WORLDS, _FEWEST_WORLDS)
            clear += [case] * (longer.loss(-_CAUTION) >= 0)
        return clear


def review(game: Game, side: str | None = None, *, effort: int = 1, progress: bool = True) -> Review:
    """The three to five decisions at which `side` gave up the most, or fewer if no more were clear mistakes.

    By default it is the side of the person who played, or else the first. `effort` multiplies the work.
    """
    from tqdm.auto import tqdm

    if not isinstance(game, Game):
        raise BadInput(f"That needs a game from new_game or load, not {reprlib.repr(game)}.")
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
