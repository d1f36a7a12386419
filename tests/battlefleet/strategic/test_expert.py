import re
from random import Random

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.strategic.rules import STRATEGIC
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.study.judgement import Candidate
from tests.battlefleet.strategic.positions import A, M, war

EXPERT = STRATEGIC.opponents["expert"]
EARTH = bf.fleet(A, "Earth", bases=6)


def test_it_strikes_with_everything_at_a_home_that_can_be_taken():
    game = war(bf.fleet(A, "Earth", catapults=9, bases=6), bf.fleet(M, "Mars", bases=2), earth=42, mars=90)
    while not isinstance(order := rb.advise(game, "expert").action, bf.Send):
        game.play(order)
    assert order.destination == "Mars"


def test_it_spends_enough_to_stay_alive_and_keeps_something_for_mars():
    agents = {801: "Earth", 802: "Earth", 803: "Mars", 804: "Mars"}
    game = war(phase="politics", earth=35, mars=45, agents=agents)
    assert rb.advise(game, "expert").action == bf.Declare(True)
    assert rb.advise(game.play(bf.Declare(True)), "expert").action.points in (1, 2)


@pytest.mark.parametrize("level", ["standard", "expert"])
def test_the_advice_to_declare_names_an_amount(level):
    advice = rb.advise(war(phase="politics", earth=35, mars=45, agents={801: "Earth", 802: "Earth"}), level)
    assert advice.action == bf.Declare(True) and re.match(r"Spending [1-9] Political Point", advice.reason)


def test_it_aims_at_the_agent_who_would_be_missed_rather_than_the_largest():
    game = war(phase="politics", earth=75, mars=85, agents={801: "Jupiter", 802: "Mars"}, dice=[5, 6])
    while game.state.job.step != "target":
        game.play(game.legal_actions()[0])
    assert (game.to_act, rb.advise(game, "expert").action) == (M, bf.Assassinate(802))


def test_its_judgement_prefers_leaving_to_a_hopeless_battle():
    game = war(bf.fleet(A, "Ceres", miners=2), bf.fleet(M, "Ceres", catapults=4, bases=1), EARTH, phase="combat")
    orders = [Candidate(bf.Stand(), ""), Candidate(bf.Retreat((201, 202), "Earth"), "")]
    standing, leaving = EXPERT.weigh(game.view(A), orders, 200)
    assert leaving.prospects > standing.prospects


def test_no_secret_and_no_coming_die_changes_its_choice():
    game, compared = rb.new_game("battlefleet", "war", 4, daily=True, burns=True, turn_limit=3), 0
    while side := game.to_act:
        advice = rb.advise(game, "expert" if side == M else "standard")
        if side == M and game.view(M).turn == 2:
            assert rb.advise(game.imagine(M, 1), "expert") == advice
            compared += 1
        game.play(advice.action)
    assert compared > 5


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_a_tactical_battle_is_fought_by_the_opponent_of_the_same_level(level):
    fleets = bf.fleet(A, "Ceres", catapults=2), bf.fleet(M, "Ceres", miners=2, bases=1)
    game = war(*fleets, phase="combat", tactical=True).play(bf.Stand(), bf.Stand())
    for _ in range(6):
        battle = game.view(game.to_act).battle
        order = rb.advise(game, level).action
        assert order == TACTICAL.opponents[level](battle, TACTICAL.actions(battle), Random(0)).action
        game.play(order)


def test_standard_beats_easy_from_both_seats():
    def wins(side):
        players = ("standard", "easy") if side == A else ("easy", "standard")
        return sum(rb.play_out(rb.new_game("battlefleet", "war", n), *players).outcome.winner == side for n in range(6))

    assert wins(A) > 3 and wins(M) > 3
