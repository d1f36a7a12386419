"""Plotted Movement: half of each move is written down in secret, and flown before anybody's phase."""

from random import Random

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from rulesbook.core.seat import Seat
from tests.galleons.positions import move, ours, start, theirs, without

RULE = "Plotted Movement"


def plot(name, *steps):
    return sg.Plot(name, steps)


def plotting(own=None, other=None, rest=2):
    game = start(own or ours("Aphid"), other or theirs(at=(3, 3)), begin="orders", plotted_movement=True)
    return game.until("plot", rest=rest)


def flown(game, *steps, rolls=(), rest=6):
    """A flies this plot while B lies still, and A moves first."""
    return game.play(plot("A", *steps, "halt"), plot("B", "halt")).play(sg.MoveFirst("Us"), rolls=rolls, rest=rest)


def test_it_is_off_unless_asked_for():
    game = start(ours(), theirs(), begin="orders").until("move")
    assert game.state.helm.points == 4 and RULE not in {event.rule for event in game.log}


@pytest.mark.parametrize(("speed", "most", "free"), [(6, 3, 3), (5, 3, 2), (2, 1, 1), (1, 1, 0)])
def test_she_plots_half_rounded_up_and_never_passes_her_allowance(speed, most, free):
    game = plotting(ours("Aphid", screws=6 - speed))
    assert game.refused(plot("A", *["ahead"] * (most + 1))) == RULE
    flown(game, *["ahead"] * most)
    assert (game.state.find("A").hex, game.state.helm.points) == (Hex.at(13, 10 - most), free)


@pytest.mark.parametrize("hexes", [0, 1, 2])
def test_she_moves_no_more_in_her_phase_than_she_plotted(hexes):
    game = flown(plotting(), *["ahead"] * hexes)
    assert game.refused(move("A", *["ahead"] * (hexes + 1))) == "Movement"
    ship = game.do(move("A", *["ahead"] * hexes, "halt")).state.find("A")
    assert (ship.way, ship.spent, ship.idle) == (2 * hexes, 2 * hexes, not hexes)


def test_both_sides_fly_their_plots_before_the_first_player_moves():
    game = plotting().play(plot("A", "ahead"), plot("A", "port", "halt"), plot("B", "ahead", "ahead", "halt"))
    assert game.state.find("A").hex == Hex.at(13, 10)
    a, b = game.do(sg.MoveFirst("Them")).state.units.values()
    assert (a.hex, a.facing, b.hex, game.to_act) == (Hex.at(13, 9), 5, Hex.at(3, 1), "Them")
    assert game.told.index("B flies to") < game.told.index("A flies to")


def test_each_turn_is_plotted_afresh():
    game = flown(plotting(), "ahead").until("plot", turn=2, rest=2)
    assert flown(game, "ahead", "ahead", "ahead").state.helm.points == 3


def test_a_ship_of_speed_2_may_plot_a_climb():
    game = plotting(ours("Aphid", screws=4))
    assert plot("A", "climb") in game.offered
    assert (flown(game, "climb").state.find("A").altitude, game.state.helm.points) == (4, 0)


def test_there_is_one_free_drop_in_the_turn():
    game = flown(plotting(), "dive", "ahead")
    assert game.do(move("A", "dive")).state.helm.points == 0


def test_a_kite_rolls_once_and_changes_level_once():
    game = flown(plotting(ours("Swiftwood", facing=3), rest=5), "climb", "ahead", "ahead", "ahead")
    assert game.state.helm.points == 3 and game.asked.count("the wind for A") == 1
    assert game.refused(move("A", "dive")) == "Kites"


def test_a_plot_may_run_into_a_ship_which_ends_her_move_for_the_turn():
    game = flown(plotting(other=theirs(at=(13, 9), facing=1)), "ahead", "ahead", rolls=[1])
    assert game.state.find("A").hex == Hex.at(13, 9) and game.refused(move("A", "ahead")) == "Movement"


def test_a_plot_goes_on_past_a_ship_and_turning_beside_her_is_the_greater_risk():
    game = flown(plotting(ours(), theirs(at=(13, 9), facing=1)), "ahead", "starboard", "ahead", rolls=[5])
    assert "collide on 4 or less" in game.told and game.state.find("A").hex == Hex.at(13, 9).step(1)


def test_a_ram_waits_for_the_first_players_phase():
    game = start(ours("Glory Sled"), theirs(at=(13, 9)), begin="orders", plotted_movement=True)
    game.do(sg.Declare("A", "ram")).until("plot")
    game.play(plot("A", "ahead", "ahead", "halt"), plot("B", "ahead", "halt")).until(when=lambda it: it.state.threats)
    assert [threat.kind for threat in game.state.threats] == ["collision"] and game.state.find("A").intent == "ram"


def test_points_spent_evading_a_plot_come_off_the_rest_of_her_move():
    game = plotting(other=theirs(at=(13, 7), facing=3))
    game.play(plot("A", "ahead", "halt"), plot("B", "ahead", "ahead", "halt"), sg.MoveFirst("Them"))
    assert game.state.threats[0].target == "B"
    assert game.do(sg.Evade(True), 6).state.helm.points == 0


def test_a_plot_that_leaves_the_map_ends_the_battle():
    assert flown(plotting(ours(at=(13, 0))), "leave").outcome.winner == "Them"


def test_with_nobody_at_the_helm_she_keeps_her_speed_over_both_halves():
    game = flown(plotting(without(ours("Small Bird", way=4), "helmsman", "officers", "captain")))
    assert game.do(move("A", "halt")).state.find("A").hex == Hex.at(13, 6)


def test_a_ship_with_no_officer_runs_in_both_halves():
    game = plotting(without(ours(at=(13, 6)), "captain", "officers"))
    game.play(plot("B", "halt"), sg.MoveFirst("Us"), rest=2)
    assert game.state.find("A").hex == Hex.at(13, 2)


def test_a_slow_ship_with_no_officer_gets_off_the_ground():
    game = plotting(without(ours("Aphid", screws=4, altitude=0), "captain", "officers"))
    assert game.play(plot("B", "halt"), sg.MoveFirst("Us"), rest=2).state.find("A").altitude == 1


def test_a_side_flies_its_ships_in_the_order_that_it_plotted_them():
    game = start(ours(), ours(name="C", at=(13, 9)), theirs(at=(3, 3)), begin="orders", plotted_movement=True)
    game.until("plot").do(plot("C"))
    assert game.offered[0] == plot("C", "halt")
    game.play(plot("C", "ahead", "halt"), plot("A", "ahead", "halt"))
    assert not game.play(plot("B", "halt"), sg.MoveFirst("Us")).state.threats


def test_an_ended_plot_stands_and_nobody_plots_for_the_enemy():
    game = start(ours(), ours(name="C", at=(5, 9)), theirs(), begin="orders", plotted_movement=True).until("plot")
    game.do(plot("A", "halt"))
    refused = [plot("A", "ahead"), plot("B", "ahead"), plot("C", "halt", "ahead"), plot("C", "fly")]
    assert {game.refused(order) for order in refused} == {RULE}


def test_plots_and_declarations_are_secret_and_imagining_redraws_them():
    def written(declaration, *steps):
        game = start(ours(), theirs(), begin="orders", plotted_movement=True).play(*declaration).until("plot")
        return game.do(plot("A", *steps, "halt"))

    one, other = written([], "ahead"), written([sg.Declare("A", "ram")], "climb")
    assert Seat(one, "Them").view() == Seat(other, "Them").view()
    assert list(map(str, one.log_for("Them"))) == list(map(str, other.log_for("Them")))
    one.do(plot("B", "halt"))
    assert (one.state.job.step, one.view("Us").plots) == ("initiative", {"A": ("ahead", "halt")})
    assert len({one.imagine("Us", seed).now.state.plots["B"] for seed in range(20)}) > 5


@pytest.mark.parametrize("scenario", rb.scenarios("galleons"))
def test_every_scenario_plays_with_plots_and_keeps_them_secret(scenario, tmp_path):
    game, rng = rb.new_game("galleons", scenario, seed=2, plotted_movement=True), Random(2)
    for count in range(400):
        if not game.to_act:
            break
        if count % 9 == 0:
            side = rng.choice(game.sides)
            imagined = game.imagine(side, count)
            assert (imagined.view(side), imagined.to_act) == (game.view(side), game.to_act)
            imagined.play(rng.choice(imagined.legal_actions()))
        player = rng.choice(["standard", "naive", "naive", "random"])
        game.play(rb.advise(game, player, rng=rng).action)
    assert any(isinstance(moment.action, sg.Plot) for moment in game.now.history())
    game.save(tmp_path / "game.json")
    assert rb.load(tmp_path / "game.json").now.state == game.now.state


def test_the_standard_player_fights_a_plotted_battle_to_a_finish():
    game = rb.play_out(rb.new_game("galleons", "john-bulls-tyranny", seed=1, plotted_movement=True))
    assert game.outcome.winners


def test_a_kites_free_climb_buys_her_no_longer_plot():
    game = plotting(ours("Swiftwood", facing=3), rest=1)
    assert game.state.find("A").points == 2
    assert game.refused(plot("A", "climb", "ahead", "ahead")) == RULE


def test_a_ship_that_the_plots_leave_beside_another_risks_a_collision_to_pull_away():
    game = flown(plotting(ours("Aphid"), theirs(at=(13, 9), facing=1, rudder=6)), "ahead")
    assert game.asked.count("a collision") == 1
    game.do(move("A", "ahead"), 1, rest=6)
    assert game.asked.count("a collision") == 2 and game.state.find("A").hex == Hex.at(13, 9)


def run_down(*steps, first="Them", design="Aphid"):
    """A flies this plot. It is then B's move, with a point left to fly into her."""
    game = plotting(ours(design), theirs(at=(13, 8 - len(steps)), facing=3))
    game.play(plot("A", *steps, "halt"), plot("B", "ahead", "halt"), sg.MoveFirst(first))
    return game.until("move", side="Them")


@pytest.mark.parametrize("hexes", [1, 2, 3])
def test_evading_is_worth_what_she_plotted_and_takes_the_rest_of_her_move(hexes):
    game = run_down(*["ahead"] * hexes).do(move("B", "ahead")).do(sg.Evade(), 6)
    assert game.state.find("A").evading == hexes
    assert game.until("move", side="Us").state.helm.points == 0
    assert game.until("plot", rest=2).state.find("A").points == 6


def test_a_ship_that_plotted_nothing_has_nothing_to_evade_with():
    assert run_down().do(move("B", "ahead"), 6).to_act == "Them"


def test_a_ship_that_has_had_her_phase_evades_out_of_her_next_turn():
    game = run_down("ahead", first="Us").do(move("B", "ahead")).do(sg.Evade(), 6)
    assert game.until("plot", rest=2).state.find("A").points == 3


def test_a_ship_that_evades_before_her_plot_is_flown_still_flies_it():
    game = plotting(other=theirs(at=(13, 9), facing=3))
    game.play(plot("A", "climb", "halt"), plot("B", "ahead", "halt"), sg.MoveFirst("Them")).do(sg.Evade(), 6)
    assert (game.state.find("A").evading, game.state.find("A").altitude) == (2, 4)
    assert game.until("move", side="Us").state.helm.points == 0


def test_a_ship_that_evades_a_friend_in_her_own_phase_has_no_move_left():
    ships = ours("Aphid"), ours("Aphid", (13, 9), name="C"), theirs(at=(3, 3))
    game = start(*ships, begin="orders", plotted_movement=True).until("plot")
    game.play(plot("C", "ahead", "halt"), plot("A", "ahead", "halt"), plot("B", "halt"), sg.MoveFirst("Us"))
    game.do(move("A", "ahead")).do(sg.Evade(), 6).do(move("A", "halt"))
    assert (game.state.find("C").evading, game.state.focus, game.state.helm.points) == (1, "C", 0)


def test_a_slow_ship_with_no_officer_climbs_over_a_cliff():
    runner = without(ours(at=(5, 5), screws=2, altitude=2), "captain", "officers")
    game = start(runner, theirs(at=(13, 18), altitude=5), begin="orders", map="highland", plotted_movement=True)
    assert game.until("move", rest=2).state.find("A").altitude == 3
