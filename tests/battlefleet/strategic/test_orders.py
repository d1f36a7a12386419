import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from tests.battlefleet.strategic.positions import QUIET, A, M, changed, force_of, war

DONE, WAIT = bf.EndOrders(), bf.EndOrders(wait=True)


def fleets(**position):
    ares = bf.fleet(A, "Earth", catapults=2, miners=2), bf.fleet(A, "Vesta", transports=1)
    return war(*ares, bf.fleet(M, "Ceres", miners=1, bases=1), dice=QUIET * 3, earth=59, **position)


def test_a_task_force_moves_a_box_a_turn_and_arrives():
    game = fleets().play(bf.Send((101, 201), "Juno"), DONE, DONE)
    assert force_of(game, 101).course.box == 2
    assert force_of(game.until("orders", turn=3), 101).course.box == 1
    assert [ship.number for ship in game.until("orders", turn=4).state.ships_at("Juno", A)] == [101, 201]


def test_orders_that_the_rules_forbid():
    game = fleets().play(bf.Send((101,), "Juno"))
    assert game.refused(bf.Send((101,), "Vesta")) == "8.42"
    assert game.refused(bf.Send((102, 301), "Juno")) == "8.11"
    assert game.refused(bf.Send((), "Juno")) == "8.14"
    assert game.refused(bf.Send((203,), "Juno")) == "8.41"
    assert game.refused(bf.Send((102,), "Juno", burn=2)) == "Fuel for speed"
    assert game.refused(bf.Stand()) == "5.2"


def test_tracks_are_revealed_from_the_sun_outward():
    game = fleets().play(bf.Send((101,), "Pallas"), bf.Send((301,), "Juno"), DONE, WAIT)
    assert game.to_act == M and [f.course.destination for f in game.view(M).forces.values()] == ["Pallas"]
    game.play(WAIT)
    assert [f.course.destination for f in game.view(M).forces.values()] == ["Pallas", "Juno"]


def test_a_revealed_track_is_closed_and_a_shifted_force_cannot_be_shifted_again():
    game = fleets().play(bf.Send((101,), "Pallas"), WAIT, DONE)
    assert game.refused(bf.Send((102,), "Juno")) == "8.43"
    assert game.refused(bf.Send((101,), "Juno")) == "8.42"


def test_markers_can_be_split_and_joined_but_never_left_empty():
    orders = bf.Send((101,), "Juno"), bf.Send((102,), "Juno"), bf.Send((201,), "Juno", apart=True)
    game = fleets().play(*orders, bf.Send((202,), "Ceres"), DONE, DONE).until("orders", turn=3)
    assert [force_of(game, ship).name for ship in (101, 102, 201, 202)] == ["A1", "A1", "A2", "A3"]
    assert game.refused(bf.Regroup((202,), "A1")) == "8.11"
    assert game.refused(bf.Regroup((201,))) == "8.14"
    game.play(bf.Regroup((201,), "A1"), bf.Regroup((101,)))
    assert {name: len(game.state.ships_in(name)) for name in game.state.forces} == {"A1": 2, "A2": 1, "A3": 1}


def test_part_of_a_task_force_can_change_course():
    game = fleets().play(bf.Send((101, 102), "Ceres"), DONE, DONE).until("orders", turn=3)
    game.play(bf.Send((101,), "Earth"), DONE, DONE)
    assert [force_of(game, ship).course[1::3] for ship in (101, 102)] == [("Earth", 3), ("Ceres", 1)]


def test_a_cometary_orbit_misses_one_combat_phase():
    game = war(bf.fleet(A, "Ceres", miners=1), bf.fleet(M, "Ceres", bases=1), dice=QUIET)
    game.play(bf.Send((201,), "Ceres"), DONE, DONE).until("stand")
    assert game.state.turn == 3


def test_agents_ride_ships_between_friendly_worlds_only():
    game = fleets(agents={801: "Earth", 802: "Vesta"})
    assert game.refused(bf.Embark(802, 101)) == "11.25"
    game.play(bf.Embark(801, 101), bf.Embark(801, 102), bf.Embark(802, 301))
    game.play(bf.Send((102,), "Ceres"), bf.Send((301,), "Juno"), DONE, DONE)
    assert game.until("orders", turn=3).refused(bf.Debark(801)) == "11.25"  # still in transit
    game.play(bf.Debark(802))
    assert game.until("orders", turn=4).refused(bf.Debark(801)) == "11.25"  # over an enemy world
    assert game.state.agents[802].world == "Juno"


def test_a_short_trip_timed_by_the_day_arrives_in_the_same_turn():
    game = fleets(options={"daily": True}).play(bf.Send((301,), "Juno"), bf.Send((101,), "Ceres"), DONE, DONE)
    assert game.state.turn == 2 and game.state.ships_at("Juno", A)
    assert force_of(game, 101).course.box == 1 and force_of(game, 101).course.day > 0
    assert [force.course.day for force in game.view(M).forces.values()] == [0]


def test_burning_fuel_shortens_a_trip_and_empties_the_tank():
    game = war(bf.fleet(A, "Juno", miners=2), options={"burns": True}, dice=QUIET)
    assert game.refused(bf.Send((201,), "Vesta", burn=3)) == "Fuel for speed"
    game.play(bf.Send((201,), "Vesta", burn=12), bf.Send((202,), "Vesta"), DONE, DONE)
    assert [(force_of(game, n).course.box, game.state.units[n].fuel) for n in (201, 202)] == [(1, 0), (2, 12)]


def test_the_martians_may_win_by_lasting():
    game = war(turn=24, phase="planets", options={"endurance": True})
    assert (game.outcome.winner, game.outcome.rule) == (M, "Lasting two years")
    assert war(turn=23, phase="planets", options={"endurance": True}, dice=QUIET).outcome is None
    assert not war(turn=5, phase="planets", options={"turn_limit": 5}).outcome.decided


def test_any_part_of_a_task_force_is_offered_for_regrouping():
    orders = bf.Send((101, 102, 201), "Juno"), bf.Send((202,), "Juno", apart=True)
    game = fleets().play(*orders, DONE, DONE).until("orders", turn=3)
    offered = {action for action in game.offered if isinstance(action, bf.Regroup)}
    joins = {bf.Regroup(ships, "A2") for ships in ((101,), (102,), (201,), (101, 102), (101, 201), (101, 102, 201))}
    splits = {bf.Regroup(ships) for ships in ((101,), (102,), (201,), (101, 102))}
    assert offered == joins | splits | {bf.Regroup((202,), "A1")}
    assert not any(map(game.why_not, offered))


def test_any_one_ship_is_offered_whatever_burn_it_has_fuel_for():
    ships = bf.fleet(A, "Juno", miners=1), changed(bf.fleet(A, "Juno", miners=1), fuel=4)
    hurries = [a for a in war(*ships, options={"burns": True}).offered if isinstance(a, bf.Send) and a.burn]
    most = {ships: max(a.burn for a in hurries if a.ships == ships) for ships in {a.ships for a in hurries}}
    assert most == {(201,): 12, (202,): 4, (201, 202): 4} and "Juno" not in {a.destination for a in hurries}


def test_the_first_turn_of_a_position_of_ones_own_has_no_politics():
    phases = [war(phase="combat", turn=turn, agents={801: "Earth"}).state.phase for turn in (1, 2)]
    assert phases == ["logistics", "politics"]


def test_the_limits_on_turns_are_the_manuals():
    options = rb.new_game("battlefleet", "war", turn_limit=1000).options
    assert (options.turn_limit, options.battle_turns) == (1000, 60)
    with pytest.raises(rb.BadInput):
        rb.new_game("battlefleet", "war", turn_limit=1001)
