"""When a battle ends, and that nobody gains by refusing to fight."""

from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, flee, hit, idle, martian, play_until, start
from tests.driver import Table

A, M = bf.ARES, bf.MARTIANS
STAY = bf.EndWithdrawal(), bf.EndWithdrawal()
LULL = "the battle was broken off, as no ship has been harmed for 20 turns"


def standard(game):
    return rb.advise(game).action


def test_help_that_is_still_on_its_way_does_not_hold_the_world():
    setup = bf.battle(bf.Force(miners=1), bf.Force(miners=1), relief=bf.Force(catapults=1), relief_turn=6)
    game = Table.new("battlefleet", setup).until(turn=2, side=M).play(bf.Withdraw((202,)), bf.EndWithdrawal())
    assert (game.outcome.winner, game.state.turn) == (A, 2)
    assert "Martians: no ship left on the Display that can move and no working Base." in game.told


@pytest.mark.parametrize(("roll", "is_over"), [(6, False), (7, False), (8, True)])
def test_an_empty_world_falls_unless_its_relief_is_there_in_time(roll, is_over):
    setup = bf.battle(bf.Force(miners=1), bf.Force(), relief=bf.Force(catapults=1))
    game = Table.new("battlefleet", setup, dice=[roll]).until("burn")
    assert (game.outcome and game.outcome.winner) == (A if is_over else None)


@pytest.mark.parametrize("other", [idle, standard])
@pytest.mark.parametrize(("runner", "winner"), [(A, M), (M, A)])
def test_the_side_that_runs_loses(runner, winner, other):
    sign = 1 if runner == M else -1
    ships = bf.ship(101, runner, (12 * sign, 0, 0), (sign, 0, 0)), bf.ship(201, winner, (0, 3, 0))
    game = play_until(start(*ships), {runner: flee, winner: other})
    assert (game.outcome.winner, game.outcome.reason, game.state.turn) == (winner, LULL, 21)
    assert [(ship.number, how) for ship, how in game.state.departures] == [(101, "withdrawn")]


def test_the_players_are_told_when_a_lull_will_end_the_battle_and_where_the_world_is():
    game = start(ares(201), martian(101, (12, 0, 0))).play(bf.ProposeShift((3, 0, 0)), bf.Answer(True))
    assert "broken off" not in game.until("burn", turn=11).prompt
    assert "by the end of turn 21" in game.until("burn", turn=12).prompt and "now at (-3, 0, 0)" in game.prompt
    assert game.until(stage="the end").state.turn == 21


def test_standard_gives_up_a_chase_and_goes_back_to_the_world():
    game = play_until(start(ares(201), martian(101, (12, 0, 0))), {M: flee, A: standard})
    assert bf.true_distance(game.state.ships[201].position) < 15


@pytest.mark.parametrize("scenario", rb.scenarios("battlefleet")[:6])
def test_every_scenario_ends_if_nobody_does_anything(scenario):
    game = play_until(Table.new("battlefleet", scenario, seed=1), {A: idle, M: idle})
    assert game.state.holder == game.state.defender and game.outcome.reason.endswith(LULL)


def test_running_costs_the_points_of_a_withdrawal():
    game = play_until(Table.new("battlefleet", "first-pallas", seed=1), {A: flee, M: idle})
    assert dict(game.outcome.scores) == {A: 0, M: 6 * 2 + 4}


@pytest.mark.parametrize(
    ("ships", "winner"),
    [
        ((ares(201, (6, 0, 0)), martian(202, (-7, 0, 0))), A),
        ((ares(201, (6, 0, 0)), martian(202, (-6, 0, 0))), M),
        ((ares(201), martian(401, (14, 0, 0))), M),
        ((hit(ares(201), "L3"), ares(202, (0, 15, 0)), martian(203, (14, 0, 0))), M),
        ((ares(201, (14, 0, 0)), hit(martian(202), "L3")), M),
        ((ares(201, (14, 0, 0)), hit(martian(202), "B2"), martian(203, (-15, 0, 0))), A),
    ],
    ids=["nearer", "as near", "a Base", "an unarmed attacker", "an unarmed defender", "a cripple"],
)
def test_who_holds_the_world_when_both_stand_still(ships, winner):
    assert play_until(start(*ships), {A: idle, M: idle}).outcome.winner == winner


@pytest.mark.parametrize(("second_die", "last_turn"), [(1, 25), (2, 21)])  # iL, or a B that a Base ignores
def test_only_harm_puts_off_the_end(second_die, last_turn):
    game = start(ares(201), martian(401, (1, 0, 0)), dice=[])
    game.until("combat", turn=5, side=A, rest=None, rolls=ARES_FIRST * 5)
    game.play(bf.Fire((201,), 401), rolls=[1, second_die]).until(when=lambda _: False, rolls=ARES_FIRST * 20)
    assert game.state.turn == last_turn


def test_a_lull_waits_for_the_relief():
    setup = bf.battle(bf.Force(miners=1), bf.Force(bases=1), relief=bf.Force(miners=1), relief_turn=30)
    assert play_until(Table.new("battlefleet", setup, seed=1), {A: idle, M: idle}).state.turn == 50


def test_a_battle_with_no_weapon_left_ends_at_once():
    unarmed = hit(ares(201), "L3"), hit(martian(202, (5, 0, 0)), "L3")
    outcome = start(*unarmed).play(*STAY).outcome
    assert (outcome.winner, outcome.reason) == (M, "the battle was broken off, as neither side has a weapon left")
    loaded = hit(ares(301, missiles=1), "L4")
    assert start(loaded, *unarmed).play(*STAY).outcome is None
    assert start(hit(loaded, "iL", "iL"), *unarmed).play(*STAY).outcome


def test_the_last_missile_still_gets_its_chance():
    game = start(hit(ares(301, missiles=1), "L4"), hit(martian(201, (5, 0, 0)), "L3"), dice=[12]).until("salvo")
    game.play(bf.Launch((301,), "Missile")).until("missiles").play(bf.Aim(501, 201))
    assert game.until("combat").play(bf.Detonate(501, 201)).outcome.winner == A


@pytest.mark.parametrize(("die", "points"), [(1, 4 + 3 + 2), (4, 4 + 4)])
def test_a_losers_cripple_counts_as_withdrawn_if_it_is_recovered(die, points):
    setup = replace(bf.position(hit(ares(201), "B2"), martian(401, (3, 0, 0))), schedule="victory-first-pallas")
    assert dict(Table.new("battlefleet", setup, dice=[die]).play(*STAY).outcome.scores)[M] == points


def test_standard_keeps_a_garrison_alive_until_its_relief_comes():
    game = Table.new("battlefleet", "juno", seed=1)
    play_until(game, {A: standard, M: standard}, lambda game: game.outcome or game.state.turn == 5)
    assert not game.state.reserves
