from collections import Counter

import pytest

import rulesbook as rb
from benchmarks.wars import HAPPENINGS, happenings
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.practice.strategic import QUESTIONS
from rulesbook.book.practice import question
from tests.battlefleet.strategic.positions import A, M, war


def test_wars_end_either_way_and_everything_happens_in_them():
    wars = [rb.play_out(rb.new_game("battlefleet", "war", seed)) for seed in range(20)]
    assert {game.outcome.winner for game in wars} == {A, M}
    assert set(sum(map(happenings, wars), Counter())) == set(HAPPENINGS)


@pytest.mark.parametrize("players", [("standard", "random"), ("random", "standard")])
def test_standard_beats_random_play_with_every_option(players):
    games = (rb.new_game("battlefleet", "war", seed, daily=True, burns=True, endurance=True) for seed in range(3))
    assert {rb.play_out(game, *players).outcome.winner for game in games} == {(A, M)[players.index("standard")]}


def test_it_masses_on_a_weak_asteroid_but_never_goes_for_a_fourth():
    def first_order(*martian):
        fleets = bf.fleet(A, "Vesta", catapults=6), bf.fleet(A, "Earth", bases=6), bf.fleet(M, "Mars", bases=2)
        return rb.advise(war(*fleets, bf.fleet(M, "Juno", bases=1), mine=martian)).action

    assert first_order("Juno", "Ceres").destination == "Juno"
    assert getattr(first_order("Juno"), "destination", None) != "Juno"


def test_it_leaves_a_hopeless_attack_and_spends_to_stay_alive():
    game = war(bf.fleet(A, "Ceres", miners=1), bf.fleet(M, "Ceres", bases=1), phase="combat")
    assert isinstance(rb.advise(game).action, bf.Retreat)
    game = war(phase="politics", earth=35, agents={801: "Earth"})
    assert rb.advise(game).action == bf.Declare(True)
    assert rb.advise(game.play(bf.Declare(True))).action.points >= 1


@pytest.mark.parametrize("kind", QUESTIONS)
def test_practice_questions_vary_and_accept_their_answers(kind):
    questions = [question("battlefleet", kind, seed) for seed in range(25)]
    assert all(each.is_right(each.worded_answer) and each.working for each in questions)
    assert len({each.worded_answer for each in questions}) > 1
