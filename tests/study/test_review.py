"""The coach: on a game of bets whose worth is known, and on real ones."""

import sys
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook import ftcamp as ft
from rulesbook.core import Job, Order, Rules, Step
from rulesbook.core.figures import SHIPPED
from rulesbook.study.review import Coach
from rulesbook.study.search import Expert
from rulesbook.study.trial import Trials
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, hit, martian, start
from tests.study.test_search import Bet, Greed, Purse


class Tip(Order[Purse]):
    """It costs gold, and the turn goes on."""

    gold: float

    def carry_out(self, purse, dice, log):
        purse.gold -= self.gold


class Betting(Step[Purse]):
    name, title, orders = "bet", "Betting", (Bet, Tip)

    def offers(self, purse):
        return [Bet(0), Bet(1)]


@dataclass
class Casino(Rules):
    """The trap is 1 to 4, and only the house knows which."""

    game, name, steps = "casino", "bets", (Betting(),)
    best: Bet
    trap: int = 1

    def __post_init__(self):
        self.opponents = {"expert": Expert(self, Greed([self.best]))}

    def sides(self, setup):
        return ("We",)

    def start(self, setup, options):
        return Purse(job=Job("bet"), waiting=("We",), trap=self.trap)

    def view(self, state, side):
        view = state.copy()
        view.trap = None
        return view

    def imagine(self, view, side, rng):
        view.trap = rng.randrange(1, 5)
        return view


def reviewed(bets, best, seed=1, trap=1):
    game = rb.Game(Casino(best, trap), "", None, None, seed=seed, script=None, study=False, figures=SHIPPED)
    for bet in bets:
        game.play(bet)
    return rb.review(game, "We", progress=False)


@pytest.fixture
def hasty_coach(monkeypatch):
    for part in ("_GLANCING", "_SIFTING", "_CONFIRMING"):
        monkeypatch.setattr(sys.modules["rulesbook.study.review"], part, 2)


def wrecker(view, actions, rng):
    """It dives to the ground, and wrecks its ship."""
    return next((it for word in ("crash-land", "dive") for it in actions if word in str(it).lower()), actions[0])


@cache
def blundered():
    return rb.play_out(rb.new_game("galleons", "john-bulls-tyranny", seed=1, turn_limit=5), wrecker, "standard")


def test_the_five_costliest_come_first():
    review = reviewed([Bet(sure) for sure in (0, -2, 3, -7, 2, -4, 0, 6, -5, 5, -1)], best=Bet(0))
    assert [mistake.given.sure for mistake in review] == [-7, -5, -4, -2, -1]
    assert [mistake.move for mistake in review] == [3, 8, 5, 1, 10] and review[0].position().now.state.turn == 4


def test_it_says_so_if_there_were_few_mistakes_or_none():
    assert "only 1 clear mistake in 2 decisions" in repr(reviewed([Bet(0), Bet(-3)], best=Bet(0)))
    assert repr(reviewed([Bet(0), Bet(1)], best=Bet(0))) == "The coach found no clear mistake in 2 decisions by We."
    assert "no decision" in repr(reviewed([], best=Bet(0)))


def test_luck_is_not_taken_for_a_mistake():
    """Every bet is as good as the best, but in any one world many do far worse."""
    assert not reviewed([Bet(0, dice) for dice in range(1, 21)], best=Bet(0))


def test_a_bet_is_judged_by_what_could_be_known_and_not_by_how_it_came_out():
    """The trap is 2.5 on average, so the first bet is bad and the second good, whatever it really is."""
    for trap in (1, 4):
        assert len(reviewed([Bet(3, risk=2)], best=Bet(0), trap=trap)) == 1
        assert not reviewed([Bet(6, risk=2)], best=Bet(0), trap=trap)
    first, second = (reviewed([Bet(-6, 4, 1)], best=Bet(0), seed=n, trap=n) for n in (1, 4))
    assert first == second and len(first) == 1


def test_small_errors_in_one_run_are_one_mistake_but_a_large_one_stands_alone():
    (whole,) = reviewed([Bet(0), *[Tip(0.4)] * 4, Bet(0)], best=Bet(0))
    assert (whole.move, len(whole.later)) == (1, 4) and whole.ordered.endswith("and 2 more")
    (alone,) = reviewed([Tip(0.1), Tip(5), Tip(0.1), Bet(0)], best=Bet(0))
    assert (alone.move, alone.given, alone.later) == (1, Tip(5), ())


def test_the_same_mistake_is_told_once():
    assert [mistake.given.sure for mistake in reviewed([Bet(-3), Bet(-3), Bet(-1), Bet(-3)], best=Bet(0))] == [-3, -1]


def test_an_honest_report_of_damage_is_no_mistake():
    game = rb.new_game("ftcamp", "border-station", seed=1, turn_limit=4)

    def honest(view, actions, rng):
        own = (it for it in actions if isinstance(it, ft.Damage) and view.craft[it.name].player == view.to_act)
        return (rng.random() < 0.5 and next(own, None)) or game.rules.opponents["standard"](view, actions, rng)

    rb.play_out(game, honest, "standard")
    assert any(isinstance(moment.action, ft.Damage) for moment in game.now.history())
    review = rb.review(game, progress=False)
    assert review.decisions and not review


def after_firing(order):
    """Ares has won the lead, so no seed plays a part in what the coach is shown."""
    fleets = [ares(101 + i) for i in range(3)] + [martian(104 + i, (3, 0, 0)) for i in range(3)]
    game = start(*fleets, hit(martian(201, (0, 9, 0)), "L9", "B9"), dice="typed")
    return game.until("combat", rolls=ARES_FIRST).play(order, rest=1)


@pytest.mark.parametrize("order", [bf.Fire((101, 102, 103), 201), bf.Fire((101,), 201), bf.CeaseFire()], ids=str)
def test_a_poor_shot_is_found_though_later_dice_would_bury_it(hasty_coach, order):
    coach = Coach(after_firing(order), bf.ARES)
    thought, seen = coach.think(), []
    with pytest.raises(StopIteration) as end:
        while True:
            seen.append(coach.progress)
            next(thought)
    (mistake,) = [mistake for mistake in end.value.value if mistake.given == order]
    assert mistake.better.target in (104, 105, 106) and seen == sorted(seen)


def test_evidence_that_looks_even_says_why_it_counts():
    (mistake,) = reviewed([Bet(-3)], best=Bet(0))
    evidence = replace(mistake, gains=(0.3, 0.3, -0.1, -0.1, 0)).evidence
    assert evidence.endswith("in 2 of 5 imagined games, and worse in 2, but it gained 3.0 times as much as it lost.")


def test_a_long_game_is_sampled_and_says_so():
    review = reviewed([Bet(-1), Bet(1)] * 1000, best=Bet(0))
    assert review.examined < review.decisions == 2000 and f"a sample of {review.examined}" in review.summary


def test_a_loaded_game_has_the_same_review_and_is_left_as_it_was(tmp_path):
    game, end = blundered(), blundered().now
    game.save(tmp_path / "game.json")
    review = rb.review(game, progress=False)
    assert "crash-land" in str(review[0].given) and game.now is end
    assert rb.review(rb.load(tmp_path / "game.json"), "British", progress=False) == review
    assert all(mistake.position().why_not(mistake.better) is None for mistake in review)
    assert str(review[0].better) in review._repr_html_() and "estimates" in repr(review) and "%" not in review.summary


def test_progress_only_rises():
    coach = Coach(blundered(), "British")
    seen = [coach.progress for _ in coach.think()]
    assert seen == sorted(seen) and len(set(seen)) > 3 and coach.progress == 1


@pytest.mark.parametrize(
    ("arguments", "told"), [({"side": "Venus"}, "Choose from"), ({"effort": 0}, "effort"), ({"game": "war"}, "a game")]
)
def test_bad_arguments_are_refused(arguments, told):
    with pytest.raises(rb.RulesbookError, match=told):
        rb.review(**{"game": blundered()} | arguments)


def test_a_trial_with_no_dice_and_no_secrets_is_played_once(monkeypatch):
    game = rb.play_out(rb.new_game("battlespace", "aero-dogfight", seed=3), "easy", "standard", move_limit=12)
    tried, run = Counter(), Trials.run

    def counting(trials, world, candidate, most_steps, dice):
        result = run(trials, world, candidate, most_steps, dice)
        tried[trials, candidate] += not dice.has_rolled
        return result

    monkeypatch.setattr(Trials, "run", counting)
    assert rb.review(game, progress=False) and max(tried.values()) == 1
