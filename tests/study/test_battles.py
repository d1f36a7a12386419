"""Whole abstract battles."""

from fractions import Fraction
from functools import cache

import icepool
import pytest

import rulesbook as rb
from rulesbook.battlefleet.strategic.combat import Clash, fight, leave_above, leave_below
from rulesbook.battlefleet.strategic.units import fleet
from rulesbook.core.dice import SeededDice
from rulesbook.core.figures import Figures, using
from rulesbook.study import Share, battle_odds, odds

THIRTY = fleet(catapults=3, transports=4, miners=3)
TWENTY_FOUR = fleet(catapults=3, transports=2, miners=3)
TWENTY_ONE = fleet("Martians", bases=1, catapults=2, transports=1, miners=2)


@pytest.mark.parametrize("attackers", [THIRTY, TWENTY_FOUR])
@pytest.mark.parametrize("keep", ["ships", "strength"])
def test_the_winner_and_survivors_match_icepool(attackers, keep):
    @cache
    def ending(clash):
        if clash.winner:
            return icepool.Die([(clash.winner, len(clash.attackers), len(clash.defenders))])
        return icepool.Die([ending(clash.after_round(rb.rolls(die), keep)) for die in range(1, 7)]).simplify()

    expected = ending(Clash(attackers, TWENTY_ONE))
    found = battle_odds(attackers, TWENTY_ONE, keep=keep)
    assert found.win == expected.marginals[0].probability("attacker")
    for role, place in (("attacker", 1), ("defender", 2)):
        counts = expected.marginals[place]
        assert dict(found.survivors(role)) == {count: counts.probability(count) for count in counts}


def test_policies_give_the_same_odds_as_fighting_out_every_roll():
    attackers, defenders = fleet(catapults=2, miners=1), fleet("Martians", bases=1, miners=1)

    def fought(dice):
        result = fight(Clash(attackers, defenders), dice, leave_below(101), leave_above(200))
        return result.winner, result.attackers, result.defenders

    expected = odds(fought)
    found = battle_odds(attackers, defenders, attacker_leaves=101, defender_leaves=200).endings
    assert dict(found) == dict(expected) and len(found) > 5
    assert found.unprinted == expected.unprinted and 0 < found.unprinted < 1


def test_simulated_battles_agree_within_their_interval():
    dice = SeededDice(7)
    wins = sum(fight(Clash(TWENTY_FOUR, TWENTY_ONE), dice).winner == "attacker" for _ in range(1500))
    low, high = Share(wins, 1500).interval
    assert low < battle_odds(TWENTY_FOUR, TWENTY_ONE).win < high and high - low < 0.06


def test_an_attacker_who_leaves_in_time_keeps_more_ships_fit():
    stubborn, careful = (battle_odds(TWENTY_FOUR, TWENTY_ONE, attacker_leaves=at) for at in (None, 101))
    assert careful.win <= stubborn.win
    assert careful.survivors("attacker", fit=True).mean() > stubborn.survivors("attacker", fit=True).mean()


def test_a_policy_may_be_a_function():
    found = battle_odds(THIRTY, TWENTY_ONE, attacker_leaves=lambda clash: True)
    assert (found.win, dict(found.survivors("attacker"))) == (0, {10: 1})
    assert "withdraws by your rule" in found.terms


def test_under_ten_per_cent_there_is_no_attack():
    found = battle_odds(fleet(miners=1), TWENTY_ONE)  # [9.28]
    assert (found.win, found.endings.unprinted) == (0, 0)


def test_only_two_of_earths_bases_count():
    attackers, bases = fleet("Martians", catapults=6), fleet(bases=6)  # [9.43]
    assert "24 against 12" in battle_odds(attackers, bases, "Earth").terms
    assert battle_odds(attackers, bases, "Earth").win > battle_odds(attackers, bases, "Ceres").win


def test_figures_in_force_are_used_even_after_the_shipped_ones():
    assert battle_odds(THIRTY, TWENTY_ONE).win > Fraction(1, 2)
    rout = [cell._replace(value="50/5", source="owner") for cell in rb.table("battlefleet", "abstract-combat")]
    with using(Figures(rout)):
        assert battle_odds(THIRTY, TWENTY_ONE).win == 0


def test_the_result_states_its_terms_and_makes_a_frame():
    found = battle_odds(TWENTY_FOUR, TWENTY_ONE, attacker_leaves=76, defender_leaves=200)
    for text in (repr(found), found._repr_html_()):
        assert f"wins {float(found.win):.1%}" in text and "withdraws under 76%" in text and "house" in text
    frame = found.to_frame()
    assert frame.fraction.sum() == 1 and frame[frame.winner == "attacker"].fraction.sum() == found.win


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        ((30, 21), {}, "as a fleet"),
        (((), TWENTY_ONE), {}, "as a fleet"),
        ((TWENTY_ONE, THIRTY), {}, "Base cannot attack"),
        ((THIRTY, TWENTY_ONE, "earth"), {}, "Earth"),
        ((THIRTY, TWENTY_ONE), {"keep": "calm"}, "ships, strength"),
        ((THIRTY, TWENTY_ONE), {"attacker_leaves": 0.75}, "whole number"),
    ],
)
def test_bad_input_is_explained(arguments, keywords, message):
    with pytest.raises(rb.BadInput, match=message):
        battle_odds(*arguments, **keywords)
