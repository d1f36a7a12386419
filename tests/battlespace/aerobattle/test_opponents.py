"""The computer players of an AeroBattle, and the shortcuts that they and the offers rest on."""

from math import inf
from random import Random

import pytest

import rulesbook as rb
from benchmarks.tricks.battlespace_aerobattle import TRICKS
from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace.aerobattle.reach import Flights, places
from rulesbook.battlespace.opponents.aerobattle.gunner import attack
from rulesbook.battlespace.opponents.aerobattle.pilot import Pilot, Temper
from rulesbook.battlespace.opponents.aerobattle.standard import MOVEMENT
from rulesbook.core import Hex
from tests.battlespace.aerobattle.positions import BOARD, depot, in_air, over_the_board

SCENARIOS = "aero-dogfight", "aero-ground-attack", "aero-space-dogfight"


def moments_to_move(scenario, player):
    game = rb.play_out(rb.new_game("battlespace", scenario, seed=3), player, player, move_limit=60)
    return [moment.state for moment in game.now.history() if moment.state.job.step in MOVEMENT][::3]


def wins(scenario, seat, player, games):
    players = (player, "standard") if seat == 0 else ("standard", player)
    played = [rb.play_out(rb.new_game("battlespace", scenario, seed=seed), *players) for seed in range(games)]
    return sum(game.outcome.winner == game.sides[seat] for game in played)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_numbered_moves_are_those_that_end_on_the_map(scenario):
    for sky in moments_to_move(scenario, "random")[:8]:
        flights = Flights(sky, int)
        assert [flights[number] for number in range(len(flights))] == list(flights)
        assert all(map(sky.holds, places(sky, sky.active)))
        for facing in range(6):
            room = sky.room_ahead(sky.active._replace(facing=facing))
            assert sky.holds(sky.active.hex.step(facing, room)) and not sky.holds(sky.active.hex.step(facing, room + 1))


@pytest.mark.parametrize("temper", [Temper(), Temper(fear=2, is_thorough=True)])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_hexes_that_a_pilot_skips_hold_nothing_better(scenario, temper):
    for sky in moments_to_move(scenario, "standard")[:8]:
        pilot = Pilot(sky, temper)
        assert pilot.moves()[0].score == max((move.score for move in pilot.moves(1000)), default=inf)


@pytest.mark.parametrize(
    "order",
    [aero.FlyTo(Hex(10.0, 3), "north", "low"), aero.FlyTo((10, 3), "north", "low"), aero.FlyTo(BOARD, 0, "low")],
)
def test_a_move_of_the_wrong_types_is_still_refused(order):
    assert "FlyTo, field" in str(in_air(aero.sortie("Stuka", (10, 9)), depot()).why_not(order))


def test_standard_strafes_a_row_of_units():
    trucks = [aero.ground_unit(f"Truck {row}", (8, row), 10, is_objective=True) for row in (6, 7, 9)]
    order = rb.advise(over_the_board("low", *trucks)).action
    assert isinstance(order, aero.Strafe) and order.first == Hex.at(8, 9)


def test_standard_lines_its_run_up_with_a_row_of_units():
    trucks = [aero.ground_unit(f"Truck {n}", Hex.at(5, 9).step(1, n), 10, is_objective=True) for n in range(3)]
    game = in_air(aero.sortie("Corsair", (10, 10), "north", "low"), *trucks)
    assert (rb.advise(game).action.hex, rb.advise(game).action.facing) == (BOARD, "north-east")


def test_standard_bombs_what_moves_and_keeps_the_bombs_that_it_does_not_need():
    convoy = aero.ground_unit("Convoy", (4, 4), 35, cover=1, is_objective=True)
    game = over_the_board("low", convoy, depot(is_immobile=True, is_objective=True), bombs=["HE"] * 8)
    assert rb.advise(game).action == aero.DiveBomb(convoy.hex, ("HE",) * 4)


def test_standard_stalls_over_the_target_for_another_run():
    game = over_the_board("low", depot(is_immobile=True, is_objective=True)).play(aero.HoldFire())
    assert rb.advise(game).action == aero.Stall()


def test_a_raider_leaves_an_interceptor_alone_when_time_is_short():
    foe = aero.sortie("Shilone", (10, 5), "north", "low")
    sky = over_the_board("low", foe, depot(is_immobile=True, is_objective=True)).play(aero.FlyOn()).view("Us")
    early = attack(sky).action
    sky.turn = sky.turn_limit - 1
    assert isinstance(early, aero.Shoot) and isinstance(attack(sky).action, aero.Strike)


def test_standard_evades_when_it_must_move_first_among_enemies():
    foes = [aero.sortie("Shilone", (column, 11), "north", name=f"Red {column}") for column in (19, 21)]
    assert rb.advise(in_air(aero.sortie("Corsair", (20, 7), "north"), *foes)).action == aero.Evade()


def test_standard_makes_several_kinds_of_attack_in_the_raid():
    games = [rb.play_out(rb.new_game("battlespace", "aero-ground-attack", seed=seed)) for seed in range(4)]
    assert {aero.Strafe, aero.Strike, aero.DiveBomb} <= {type(x.action) for game in games for x in game.now.history()}


@pytest.mark.parametrize("trick", ["idle", "flee"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_keeping_out_of_the_fight_does_not_save_kurita(scenario, trick):
    assert not wins(scenario, 1, TRICKS[trick], 1)


def test_easy_mostly_loses_and_expert_mostly_wins_from_the_same_seat():
    assert wins("aero-dogfight", 0, "easy", 3) < 2 <= wins("aero-dogfight", 0, "expert", 3)


def test_the_experts_move_owes_nothing_to_the_coming_dice():
    game = rb.play_out(rb.new_game("battlespace", "aero-dogfight", seed=2), move_limit=30)
    while game.now.state.job.step not in MOVEMENT:
        game.play(rb.advise(game).action)
    games = [game, *(game.imagine(game.to_act, seed) for seed in (1, 2))]
    assert len({rb.advise(each, "expert", Random(number)) for number, each in enumerate(games)}) == 1
