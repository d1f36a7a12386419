"""The campaign's opponents."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.players import advise
from rulesbook.galleons.battle.allowances import is_downwind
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


def test_a_captain_with_no_prize_money_sails_in_a_ship_that_he_cannot_pay_to_mend():
    midway = sg.Midway(sg.atlas().cities["Parhoon"], sg.ship("Clearsight", hull_hits=8))
    game = rb.new_game("galleons", sg.CampaignSetup(funds=100, midway=midway))
    assert isinstance(advise(game).action, sg.Sail)


@pytest.mark.parametrize("seed", range(3))
def test_the_expert_sets_a_merchant_before_the_wind(seed):
    def is_a_merchant_setting_up(state):
        battle = state.battle
        return battle and battle.job.step == "deploy" and all(it.merchant for it in battle.fleet(battle.side))

    game = until(rb.new_game("galleons", "red-captains", seed=seed), is_a_merchant_setting_up)
    game.play(advise(game, "expert").action)
    battle = game.view("Enemy").battle
    assert is_downwind(battle.units[battle.placed[0]].facing, battle.wind)


def test_a_campaign_has_the_coach_of_its_battles():
    assert has_coach(rb.new_game("galleons", "red-captains"))
