"""The search, on a game small enough to solve in the head: one bet, and then a few dice."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from rulesbook.core import Advice, Job, Order, Outcome, Rules, State, Step
from rulesbook.study.judgement import Candidate, Judgement
from rulesbook.study.search import Expert
from rulesbook.study.trial import MatchedDice, Trials


@dataclass
class Purse(State):
    gold: float = 0
    trap: int | None = None  # the secret


class Bet(Order[Purse]):
    """Gains `sure`, and the total of `dice` dice less their average. The trap takes `risk` times its size."""

    sure: float
    dice: int = 0
    risk: int = 0

    def carry_out(self, purse, dice, log):
        purse.gold += self.sure + sum(dice.roll("luck") - 3.5 for _ in range(self.dice)) - self.risk * (purse.trap or 0)
        purse.turn += 1


class Dare(Order[Purse]):
    def carry_out(self, purse, dice, log):
        purse.end(Outcome(("We",) if dice.roll("the dare", 2) >= 6 else ("They",), "dared", "1"))


class Betting(Step[Purse]):
    name, orders = "bet", (Bet, Dare)

    def offers(self, purse):
        return [Bet(0)]


class Bets(Rules):
    steps, sides, start = (Betting(),), None, None

    def __init__(self, has_secrets):
        self.has_secrets = has_secrets

    def imagine(self, view, side, rng):
        view.trap = rng.randrange(1, 5) if self.has_secrets else None
        return view


@dataclass
class Greed(Judgement[Purse]):
    tried: list
    turns: int = 1
    steps: int = 500
    scale = 20.0
    asked = 0

    def candidates(self, view, actions):
        return [one if isinstance(one, Candidate) else Candidate(one, f"Try {one}.") for one in self.tried]

    def policy(self, view, actions, rng):
        self.asked += 1
        return Advice(actions[0], "")

    def is_settled(self, start, state):
        return state.turn >= start.turn + self.turns

    def lead(self, state, side):
        return state.gold

    def effort(self, view):
        return self.steps


START = Purse(job=Job("bet"), waiting=("We",))


def choice(greed, has_secrets=False, seed=0):
    return Expert(Bets(has_secrets), greed)(START, (), Random(seed))


def weighed(greed, has_secrets=False):
    return Expert(Bets(has_secrets), greed).weigh(START, greed.candidates(START, ()), greed.steps)


def test_few_dice_are_gone_through_exactly():
    sure, dare = weighed(Greed([Bet(0), Dare()]))
    assert dare.is_exact
    assert (sure.prospects, dare.prospects) == (0.5, pytest.approx(26 / 36))
    assert choice(Greed([Bet(0), Dare()])) == Advice(Dare(), f"Try {Dare()}.")


def test_many_dice_are_sampled_with_the_same_luck_for_each_candidate():
    greed = Greed([Bet(0, 30), Bet(0.1, 30)])
    worse, better = weighed(greed)
    assert not better.is_exact
    assert all(a < b for a, b in zip(worse.results, better.results, strict=True))
    assert choice(greed).action == Bet(0.1, 30)


def test_a_secret_is_drawn_afresh_in_each_world():
    greed = Greed([Bet(1.5, risk=1), Bet(0)])
    assert choice(greed).action == Bet(1.5, risk=1)
    assert choice(greed, has_secrets=True).action == Bet(0)
    assert len(set(weighed(greed, has_secrets=True)[0].results)) > 1


def test_the_first_candidate_stands_unless_another_is_clearly_better():
    assert choice(Greed([Bet(0, 9), Bet(0, 9, risk=1)])).action == Bet(0, 9)
    assert choice(Greed([Bet(0, 9), Bet(50, 8)], steps=2)).action == Bet(0, 9)  # one world shows nothing


def test_a_plan_is_followed_through_its_trial():
    plan = Candidate(Bet(-1), "It pays later.", lambda view, actions, rng: Bet(2))
    assert choice(Greed([Bet(0), plan], turns=2)).action == Bet(-1)
    assert choice(Greed([Bet(0), plan], turns=1)).action == Bet(0)


@pytest.mark.parametrize("turns", [3, 10**9])
def test_effort_is_counted_in_steps_even_if_play_never_settles(turns):
    greed = Greed([Bet(0, 9), Bet(0, 10), Bet(0, 11)], turns, steps=60)
    choice(greed)
    assert 0 < greed.asked <= 2 * greed.steps


def test_nothing_is_searched_when_there_is_one_order():
    greed = Greed([Bet(1), Bet(1)], turns=5)
    assert choice(greed).action == Bet(1)
    assert greed.asked == 0


def test_the_random_stream_is_not_read():
    assert len({choice(Greed([Bet(0, 9), Bet(0, 10), Bet(0, 11)], steps=12), seed=n) for n in range(20)}) == 1


def test_a_trial_leaves_its_world_as_it_was():
    trials = Trials(Bets(True), Greed([], turns=3), START)
    world = trials.world(1)
    assert trials.run(world, Candidate(Bet(5), ""), 10, MatchedDice(1)) > 0.5
    assert (world.gold, START.trap, trials.spent) == (0, None, 3)


def test_matched_dice_are_fair_and_depend_only_on_their_purpose():
    first, second = MatchedDice(1), MatchedDice(1)
    second.roll("something else")
    totals = [first.roll("a shot", 2) for _ in range(3600)]
    assert totals[:20] == [second.roll("a shot", 2) for _ in range(20)]
    for total, times in Counter(totals).items():
        assert times == pytest.approx(100 * (6 - abs(total - 7)), abs=60)
