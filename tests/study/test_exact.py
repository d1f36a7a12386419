"""Exact odds, held against icepool, which shares no code with them."""

from fractions import Fraction
from functools import cache
from random import Random

import icepool
import pytest
from icepool import d6

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.dice import SeededDice
from rulesbook.core.figures import Figures, using
from rulesbook.study import Share, chains, odds, repeat

LASER = rb.table("battlefleet", "laser")


def fractions(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def shot(strength, distance):
    return lambda dice: bf.fire_laser(strength, distance, dice).result


@pytest.mark.parametrize(("strength", "distance"), [(0, 0), (2, 3), (4, 5), (7, 9), (12, 2)])
def test_a_laser_shot_matches_icepool(strength, distance):
    expected = icepool.map(lambda a, b: LASER.find(min(a + strength, 12), b, distance).value, d6, d6)
    assert dict(odds(shot(strength, distance))) == fractions(expected)


def test_a_rule_may_roll_again_depending_on_the_first_roll():
    found = odds(lambda dice: dice.roll(number=2) + (dice.roll(sides=4) if dice.roll() > 4 else 0))
    assert dict(found) == fractions(2 @ d6 + (d6 > 4).if_else(icepool.d4, 0))
    assert found.mean() == 7 + Fraction(5, 6)


def test_the_unprinted_share_counts_the_lost_cells():
    # At range 0-1 the second die's faces 1 to 3 are printed, and further out only 1 and 2 [21.5].
    assert odds(shot(0, 1)).unprinted == Fraction(1, 2)
    assert odds(shot(0, 5)).unprinted == Fraction(2, 3)
    assert odds(lambda dice: bf.detonate(dice).value).unprinted == 0


def test_an_owners_figures_change_the_odds_and_the_share():
    own = [cell._replace(value="D", source="owner") for cell in LASER if cell.source == "house"]
    with using(Figures(own)):
        found = odds(shot(0, 5))
    assert (found["D"], found.unprinted) == (Fraction(2, 3), 0)


def test_odds_draw_themselves_and_make_a_frame():
    found = odds(lambda dice: "<b>hit" if dice.roll() > 4 else "miss")
    assert repr(found) == "miss: 66.7%\n<b>hit: 33.3%"
    assert "&lt;b&gt;hit" in found._repr_html_() and "2/3" in found._repr_html_()
    assert found.to_frame().set_index("result").fraction.to_dict() == {"miss": Fraction(2, 3), "<b>hit": Fraction(1, 3)}


def test_map_merges_results_and_keeps_the_share():
    hits = odds(shot(0, 5)).map(lambda result: result != "-")
    assert list(hits) == [False, True] and sum(hits.values()) == 1
    assert hits.unprinted == Fraction(2, 3)


def test_results_that_cannot_be_counted_are_refused():
    with pytest.raises(rb.BadInput, match="not a list"):
        odds(lambda dice: [dice.roll()])
    with pytest.raises(rb.BadInput, match="not a list"):
        repeat(lambda state, dice: state, [1], bool)


def test_seeded_dice_agree_with_the_exact_odds():
    dice = SeededDice(4)
    low, high = Share(sum(shot(4, 3)(dice) != "-" for _ in range(3000)), 3000).interval
    assert low < odds(shot(4, 3)).chance(lambda result: result != "-") < high


def test_rounds_with_no_effect_are_solved_and_not_cut_off():
    """The shooter's chance at craps is famously 244/495."""

    def craps(point, dice):
        roll = dice.roll(number=2)
        if point is None:
            return "win" if roll in (7, 11) else "lose" if roll in (2, 3, 12) else roll
        return "win" if roll == point else "lose" if roll == 7 else point

    assert repeat(craps, None, lambda state: state in ("win", "lose"))["win"] == Fraction(244, 495)


def test_a_process_may_go_back_to_an_earlier_state():
    """The gambler's ruin at odds of 1 to 2, from 3 with a goal of 10: (2**3 - 1) / (2**10 - 1)."""
    found = repeat(lambda purse, dice: purse + (1 if dice.roll() > 4 else -1), 3, lambda purse: purse in (0, 10))
    assert dict(found) == {0: Fraction(1016, 1023), 10: Fraction(7, 1023)}


@pytest.mark.parametrize("seed", range(25))
def test_tangled_chains_match_icepool(seed):
    rng = Random(seed)
    # A six always climbs, so that every state can reach an end: 8 and up.
    leads_to = [[*(rng.randrange(11) for _ in range(5)), state + 1] for state in range(8)]

    def step(state, dice):
        return leads_to[state][max(dice.roll(), dice.roll()) - 1 if state % 2 else dice.roll() - 1]

    def theirs(state):
        return state if state >= 8 else ((d6.highest(2) if state % 2 else d6) - 1).map(lambda i: leads_to[state][i])

    expected = icepool.Die([0]).map(theirs, repeat="inf")
    assert dict(repeat(step, 0, lambda state: state >= 8)) == fractions(expected)


def test_the_unprinted_share_of_a_process_follows_every_path():
    """Firing until the first hit rests on printed cells only if every miss before it does too."""
    cells = [LASER.find(first, second, 5) for first in range(1, 7) for second in range(1, 7)]
    printed = [cell.value for cell in cells if not cell.is_unprinted]
    hit, miss = Fraction(len(printed) - printed.count("-"), 36), Fraction(printed.count("-"), 36)
    found = repeat(lambda _, dice: shot(0, 5)(dice), "-", lambda result: result != "-")
    assert found.unprinted == 1 - hit / (1 - miss)


def test_fire_until_crippled_matches_icepool():
    miner = bf.ship(201)

    def is_out(ship):
        return ship is None or ship.is_crippled or not ship.can_fire

    @cache
    def crippled(ship):
        if is_out(ship):
            return icepool.Die([ship is not None and ship.is_crippled])

        def after(first, second):
            hit = bf.take_hit(ship, LASER.find(first + 4, second, 3).value)
            return icepool.Reroll if hit == ship else crippled(hit)

        return icepool.map(after, d6, d6)

    found = repeat(lambda ship, dice: bf.take_hit(ship, shot(4, 3)(dice)), miner, is_out)
    assert found.chance(lambda ship: ship is not None and ship.is_crippled) == crippled(miner).probability(True)


def test_a_process_that_is_already_over_ends_there():
    found = repeat(lambda state, dice: state + 1, 5, bool)
    assert (dict(found), found.unprinted) == ({5: 1}, 0)


def test_a_process_with_no_way_out_is_refused():
    with pytest.raises(rb.BadInput, match="for ever"):
        repeat(lambda state, dice: {0: 9 if dice.roll() > 3 else 1, 1: 2, 2: 1}[state], 0, lambda state: state == 9)


def test_a_process_with_too_many_states_is_refused(monkeypatch):
    monkeypatch.setattr(chains, "MAX_STATES", 50)
    with pytest.raises(rb.BadInput, match="more than 50 states"):
        repeat(lambda total, dice: total + dice.roll(), 0, lambda total: total < 0)
