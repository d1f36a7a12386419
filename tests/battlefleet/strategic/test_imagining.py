"""An imagined war redraws each kind of secret, and keeps to what the side knows."""

from random import Random

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.strategic.conquest import combatants
from tests.battlefleet.strategic.positions import QUIET, A, M, war

DONE = bf.EndOrders()


def draws(game, side=M, count=30):
    return [game.imagine(side, seed).now.state for seed in range(count)]


def under_way(*orders, **position):
    fleets = bf.fleet(A, "Earth", catapults=2, miners=3), bf.fleet(M, "Ceres", miners=1, bases=1)
    return war(*fleets, agents={801: "Earth"}, dice=QUIET * 3, turn=3, **position).play(*orders)


def test_a_decoy_and_a_fleet_are_imagined_alike_and_a_marker_is_never_empty():
    decoy, fleet = (
        under_way(bf.Send(ships, "Ceres"), DONE, DONE).until("maintenance", side=M)
        for ships in ((201,), (101, 102, 201, 202))
    )
    assert draws(decoy) == draws(fleet)
    assert {len(state.ships_in("A1")) for state in draws(decoy, count=100)} == {1, 2, 3, 4}
    assert {tuple(sorted(ship.kind[0] for ship in state.fleet(A))) for state in draws(decoy)} == {tuple("CCMMM")}


def test_the_enemy_keeps_its_counters_so_that_a_new_hull_gets_the_same_number():
    game = under_way()
    assert {tuple(sorted(state.units)) for state in draws(game)} == {tuple(sorted(game.state.units))}


def test_an_embarked_agent_cargo_and_the_day_of_arrival_are_redrawn():
    game = under_way(bf.Embark(801, 101), bf.Send((101,), "Ceres"), DONE, DONE, options={"daily": True})
    states = draws(game.until("maintenance", side=M))
    assert {state.units[state.agents[801].ship].force for state in states} == {"", "A1"}
    assert {ship.missiles for state in states for ship in state.fleet(A)} == {0, 1}
    assert len({state.forces["A1"].course.day for state in states}) > 5


def test_written_orders_are_redrawn_only_for_a_side_that_has_been_asked():
    states = draws(under_way(DONE))
    assert {bool(state.voyages) for state in states} == {True, False}
    assert {state.sealed[A] for state in states} == {"done", "wait"}
    assert not any(state.voyages or state.sealed for state in draws(under_way(), A))


def test_a_declaration_and_a_bid_are_redrawn():
    game = war(phase="politics", agents={801: "Earth", 802: "Earth", 701: "Earth"}).play(bf.Declare(True))
    assert {state.sealed[A] for state in draws(game)} == {"spend", "pass"}
    game.play(bf.Declare(True), bf.Spend(1, (802,)))
    assert {state.bids[A].points for state in draws(game)} == {1, 2, 3}


def test_an_attacker_that_has_chosen_may_have_stood_or_left():
    game = war(bf.fleet(A, "Ceres", miners=2), bf.fleet(M, "Ceres", bases=1), phase="combat").play(bf.Stand())
    assert {sum(len(voyage.ships) for voyage in state.voyages) for state in draws(game)} == {0, 1, 2}


def test_the_strength_that_a_roll_has_shown_is_kept():
    fleets = bf.fleet(A, "Ceres", catapults=3), bf.fleet(M, "Ceres", catapults=2), bf.fleet(M, "Mars", miners=4)
    game = war(*fleets, phase="combat", dice=[3]).play(bf.Stand(), bf.Stand())
    assert game.state.job.step == "losses"
    assert {bf.total_strength(combatants(state, M)).value for state in draws(game, A)} == {8}


def test_a_tactical_battle_keeps_its_ships_and_redraws_its_burns():
    fleets = bf.fleet(A, "Ceres", catapults=2), bf.fleet(A, "Earth", catapults=2), bf.fleet(M, "Ceres", miners=2)
    states = draws(war(*fleets, phase="combat", tactical=True).until(stage="Burn Phase", side=M))
    assert {tuple(ship.number for ship in state.ships_at("Ceres", A)) for state in states} == {(101, 102)}
    assert len({tuple(state.battle.burns.items()) for state in states}) > 5


@pytest.mark.parametrize(("scenario", "seed"), [("war", 3), ("war-tactical", 5)])
def test_play_goes_on_from_every_decision_of_a_war(scenario, seed):
    game, rng = rb.new_game("battlefleet", scenario, seed=seed, turn_limit=5, daily=True), Random(seed)
    while game.to_act:
        game.play(rb.advise(game, rng=rng).action)
        for side in game.sides:
            imagined = game.imagine(side, seed)
            assert imagined.view(side) == game.view(side)
            for _ in range(3):
                if imagined.to_act:
                    imagined.play(imagined.legal_actions()[0])
