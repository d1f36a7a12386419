"""The campaign's opponents."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.players import advise
from rulesbook.study.review import has_coach


def until(game, is_there):
    while not is_there(game.now.state):
        game.play(advise(game).action)
    return game


@pytest.mark.parametrize("level", ["easy", "standard", "expert"])
def test_each_level_fights_as_that_level_does_in_any_battle(level):
    game = until(rb.new_game("galleons", "red-captains", seed=1), lambda state: state.battle and state.battle.helm)
    for _ in range(8):
        view, offers = game.view(game.to_act).battle, game.legal_actions()
        assert advise(game, level) == sg.BATTLE.opponents[level](view, offers, None)
        game.play(advise(game).action)


@pytest.mark.parametrize(("goal", "order"), [(None, sg.Patrol), (10**6, sg.Sail)])
def test_the_expert_risks_a_won_campaign_only_for_a_goal(goal, order):
    def is_ready_to_sail_again(state):
        return state.earned and state.job.step == "cruise" and not sg.repair_bill(state.ship)

    game = until(rb.new_game("galleons", "red-captains", seed=1, goal=goal), is_ready_to_sail_again)
    assert isinstance(advise(game, "standard").action, sg.Sail)
    assert isinstance(advise(game, "expert").action, order)


def test_a_campaign_has_the_coach_of_its_battles():
    assert has_coach(rb.new_game("galleons", "red-captains"))
