"""Moments share their units and moves, so nothing may change one in place."""

from random import Random

import pytest

import rulesbook as rb
from rulesbook.battlespace.scenarios.shipped import SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_play_changes_no_earlier_moment(scenario):
    options = {"stored_thrust": True, "separate_facing": True, "fuel": True, "lifeboats": True}
    for seed, chosen in enumerate([{}, {}, options]):
        game, rng, past = rb.new_game("battlespace", scenario, seed=seed, **chosen), Random(seed), []
        while game.to_act:
            past.append((game.now.state, game.now.state.apart()))
            game.play(rng.choice(game.legal_actions()))
        assert all(state == copy for state, copy in past)


def test_writing_on_the_units_of_a_view_leaves_the_game_alone():
    game = rb.new_game("battlespace", "dropship-duel", seed=1)
    game.play(game.legal_actions()[0])
    view = game.view(game.to_act)
    view.active.velocity = view.move.start.velocity = view.move.budget = 99
    battle = game.now.state
    assert 99 not in (battle.active.velocity, battle.move.start.velocity, battle.move.budget)
