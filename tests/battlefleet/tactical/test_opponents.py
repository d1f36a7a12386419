"""`standard` pursues each scenario's goal, and `expert` does better."""

from dataclasses import replace
from functools import reduce
from random import Random

import pytest

import rulesbook as rb
from benchmarks.tricks.battlefleet_tactical import TRICKS
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.opponents.tactical.score import expected_points
from rulesbook.battlefleet.tactical.base_sites import BaseSites, has_room
from rulesbook.battlefleet.tactical.ships import counter
from rulesbook.battlefleet.tactical.space import Vector
from tests.battlefleet.tactical.positions import ares, hit, martian, start
from tests.driver import Table

A, M = bf.ARES, bf.MARTIANS


def scored_as(scenario, *ships):
    return Table.new("battlefleet", replace(bf.position(*ships), schedule=f"victory-{scenario}"), seed=0)


def orders(game, side, kind):
    return [now.action for now in game.now.history() if now.side == side and isinstance(now.action, kind)]


def test_an_attacker_who_never_moves_is_attacked():
    game = rb.play_out(rb.new_game("battlefleet", "first-pallas", seed=1), TRICKS["idle"], "standard")
    assert orders(game, M, bf.Fire) and game.outcome.winner == M


def test_a_garrison_is_not_lured_away_from_its_base():
    game = start(*[ares(101 + i, (25, i, 0)) for i in range(2)], martian(401), martian(201, (2, 0, 0)))
    rb.play_out(game, TRICKS["idle"], "standard")
    assert not orders(game, M, bf.Burn) and game.outcome.winner == M


def test_a_defender_does_not_chase_an_enemy_that_flies_past():
    game = start(ares(301, (12, 0, 0), velocity=(3, 0, 0), missiles=3), martian(302, (4, 0, 0)))
    assert rb.advise(game.until("burn", side=M)).action.change.x < 0


@pytest.mark.parametrize(("silenced", "leaves"), [(1, False), (2, True)])
def test_raiders_leave_once_they_have_the_points(silenced, leaves):
    bases = [ares(401 + i, (0, 6 * i - 12, 0)) for i in range(5)]
    bases[:silenced] = [hit(base, "L9") for base in bases[:silenced]]
    raiders = [martian(101 + i, (14, i, 0)) for i in range(3)]
    game = scored_as("raid-on-l5", *bases, *raiders).until("withdrawal", side=M)
    assert (rb.advise(game).action == bf.Withdraw((101, 102, 103))) == leaves


def test_a_base_with_missiles_is_fired_on_from_beyond_their_reach():
    game = start(martian(401, missiles=4), *[ares(101 + i, (14, 0, 0)) for i in range(3)], turn_limit=5)
    rb.play_out(game)
    assert orders(game, A, bf.Fire) and not orders(game, M, bf.Launch)


def test_an_attacker_with_no_missiles_starts_7_cubes_from_the_base_and_stays_there():
    game = rb.new_game("battlefleet", "first-pallas", seed=1, turn_limit=2)
    rb.play_out(game, "standard", TRICKS["camp-1"])
    assert {bf.true_distance(place.cube) for place in orders(game, A, bf.Place)} == {7}
    assert orders(game, A, bf.Fire) and not orders(game, A, bf.Burn)


@pytest.mark.parametrize(("cubes", "fighters", "backs_off"), [(4, 1, False), (4, 0, True), (6, 1, True)])
def test_an_attacker_that_is_in_among_a_garrisons_fighters_presses_on(cubes, fighters, backs_off):
    game = start(ares(101, (cubes, 0, 0)), martian(401), martian(201, fighters=fighters)).until("burn", side=A)
    assert (rb.advise(game).action.change.x > 0) == backs_off


def test_a_fleet_with_missiles_enters_in_open_order_against_a_garrison_with_fighters():
    game = rb.play_out(rb.new_game("battlefleet", "second-pallas", seed=1, turn_limit=1))
    assert orders(game, A, bf.AcceptDeployment) and not orders(game, A, bf.Place)


def test_a_garrison_takes_its_missiles_to_an_enemy_that_stands_beyond_their_reach():
    game = rb.play_out(rb.new_game("battlefleet", "vesta", seed=1, turn_limit=1), "standard", TRICKS["camp-7"])
    assert orders(game, A, bf.Launch)


def test_expert_puts_its_base_in_a_fire_group_where_that_does_more_harm():
    garrison = [martian(401), *[martian(204 + i) for i in range(4)]]
    game = start(ares(201, (5, 0, 0)), *garrison).until("grouping", side=M)
    joined = []
    for _ in range(3):
        joined.append(order := rb.advise(game, "expert").action)
        game.play(order)
    assert bf.JoinGroup(401) in joined


@pytest.mark.parametrize("miners", [5, 12])
def test_expert_finishes_a_fire_group_that_a_player_began(miners):
    game = start(ares(301, (4, 0, 0)), *[martian(counter("Miner", i)) for i in range(miners)])
    game.until("grouping", side=M).play(bf.JoinGroup(204))
    for _ in range(2):
        game.play(rb.advise(game, "expert").action)
    assert 204 in game.view(M).groups[0]


def test_one_decoy_does_not_draw_every_missile():
    fleet = [ares(301 + i, (0, i, 0), missiles=3) for i in range(5)]
    game = start(*fleet, martian(201, (4, 0, 0)), martian(101, (15, 15, 15))).until("salvo")
    assert len(rb.advise(game).action.ships) == 4


@pytest.mark.parametrize(("scenario", "sent"), [("battle-for-mars", 3), ("second-pallas", 0)])
def test_ships_are_sent_off_only_where_that_earns_points(scenario, sent):
    game = rb.play_out(rb.new_game("battlefleet", scenario, seed=1), move_limit=4)
    assert [departure.ship.side for departure in game.view(A).departures] == [M] * sent


@pytest.mark.parametrize("scenario", rb.scenarios("battlefleet")[:6])
def test_the_score_that_a_player_expects_is_the_one_that_the_rules_give(scenario):
    game = rb.new_game("battlefleet", scenario, seed=1)
    rb.play_out(game, *[lambda view, actions, rng: actions[0]] * 2)
    before = game.now.before.state
    assert expected_points(before, before.defender) == dict(game.outcome.scores)


def test_experts_burn_does_not_depend_on_the_enemys_secret_one():
    def answer(change):
        game = start(ares(301), martian(302, (5, 0, 0)), martian(201, (5, 1, 0))).until("burn")
        return rb.advise(game.play(bf.Burn((301,), change), bf.EndBurns()), "expert")

    assert answer((3, 0, 0)) == answer((-3, 0, 0))


def test_expert_plays_a_whole_battle_and_gives_its_reasons():
    game = rb.new_game("battlefleet", "vesta", seed=2)
    while game.to_act:
        action, reason = rb.advise(game, "expert" if game.to_act == A else "easy")
        assert reason.endswith(".")
        game.play(action)
    assert game.outcome.winner == A and len({place.cube for place in orders(game, A, bf.Place)}) == 1


@pytest.mark.parametrize("scenario", ["first-pallas", "juno", "battle-for-mars"])
def test_standard_brings_its_fleet_on_in_one_cube(scenario):
    game = rb.new_game("battlefleet", scenario, seed=1)
    while game.now.state.phase != "burn":
        game.play(rb.advise(game).action)
    assert len({ship.position for ship in game.now.state.fleet(A) if ship.kind != "Base"}) == 1


def test_the_sites_listed_for_a_base_are_those_with_room():
    bases, span = [Vector(12, -12, 3), Vector(0, 1, 2), Vector(-9, 14, -12)], range(-12, 13)
    cubes = [Vector(x, y, z) for x in span for y in span for z in span]
    wanted, sites = [cube for cube in cubes if has_room(cube, bases)], reduce(BaseSites.clear_of, bases, BaseSites(12))
    places = [0, -1, *Random(0).sample(range(len(wanted)), 50)]
    assert list(sites) == wanted and [sites[place] for place in places] == [wanted[place] for place in places]
