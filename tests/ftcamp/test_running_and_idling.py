"""No battle is won, or kept going for ever, by running away or standing still."""

import pytest

import rulesbook as rb
from rulesbook import ftcamp as ft
from tests.ftcamp.positions import at, battle, charge, craft, run

FERRET = ft.Ship("Ferret", "Picket", 60, 5, 6)
MULE = ft.Ship("Mule", "Fleet", 50, 8, 2, reach=0)
SABRE = ft.Ship("Sabre", "Fleet", 100, 9, 4)
LEFT = "the side with the best score left the field"
QUIET = "10 turns have passed with no damage done and nobody closing"


def at_rest(*extras, **options):
    """At turn 1's combat, with the sides at rest on opposite edges, out of range."""
    game = battle(*extras, **options)
    for _ in game.sides:
        game.play(*(ft.Steer(one.name, 12, 0) for one in game.state.own_craft if one.speed), ft.Done())
    return at(game, "Turn 1, combat")


def ahead(*extras, **options):
    """At turn 2's orders. Blue has killed Ferret, and lost nothing."""
    return at(at_rest(FERRET, *extras, **options).play(ft.Damage("Ferret", 5)), "Turn 2, orders")


def to_the_end(game):
    return game.until(stage="the end").outcome


def test_players_who_stand_still_are_warned_and_then_draw():
    game = at(at_rest(), "Turn 7, orders")
    assert "stalemate" not in game.told
    assert "after 3 more quiet turns" in at(game, "Turn 8, orders").told
    outcome = to_the_end(game)
    assert (game.state.turn, outcome.winners, outcome.decided) == (11, (), True) and outcome.reason.startswith(QUIET)


def test_a_side_that_is_ahead_wins_nothing_by_standing_still():
    game = ahead()
    outcome = to_the_end(game)
    assert (game.state.turn, outcome.winners, dict(outcome.scores)["Blue"]) == (12, (), 1.15)


def test_damage_starts_the_count_afresh():
    game = at(at_rest(), "Turn 10, combat").play(ft.Damage("Warden", 1))
    assert to_the_end(game).reason.startswith(QUIET) and game.state.turn == 21


def test_turns_of_closing_are_not_counted():
    game = at(at_rest(), "Turn 2, orders").play(ft.Steer("Lance", 12, 2))
    at(game, "Turn 17, orders").play(ft.Steer("Lance", 12, 0))
    assert to_the_end(game).reason.startswith(QUIET) and game.state.turn == 26


def test_a_ship_that_dodges_to_and_fro_only_puts_off_the_draw():
    game = ahead()
    while not game.outcome:
        turn = game.state.turn
        game.play(ft.Steer("Lance", 6 if turn % 2 else 12, 4)).until("orders", turn=turn + 1)
    assert (game.state.turn, game.outcome.winners) == (22, ()) and game.outcome.reason.startswith(QUIET)


def test_the_count_waits_for_a_ship_that_is_due_back():
    game = ahead().play(ft.Steer("Lance", 6, 40), ft.Done(), ft.Done(), ft.Overshoot())
    assert craft(at(game, "Turn 17, orders"), "Lance").is_on_table


def test_the_count_waits_for_a_reserve():
    wave = ft.Group("Wave", "Blue", "out-system reserve"), ft.Ship("Hammer", "Wave", 300, 20, 4)
    game = at(at_rest(*wave, rolls=[1] * 6), "Turn 8, orders").play(ft.Steer("Hammer", 12, 0))
    assert to_the_end(game).reason.startswith(QUIET) and game.state.turn == 18


def test_a_count_is_kept_in_a_save(tmp_path):
    at(at_rest(), "Turn 6, orders").save(tmp_path / "game.json")
    game = rb.load(tmp_path / "game.json")
    assert game.notices == () and ft.take_defaults(game, "the end").view("Blue").turn == 11


@pytest.mark.parametrize("rearguard", [(), (MULE,)])
def test_a_side_that_is_ahead_and_jumps_out_keeps_its_score_but_does_not_win(rearguard):
    outcome = to_the_end(charge(ahead(*rearguard, rolls=[10]), 3).play(ft.Jump("Lance")))
    scores = dict(outcome.scores)
    assert outcome.winners == () and LEFT in outcome.reason and scores["Blue"] > 1 > scores["Orange"]


@pytest.mark.parametrize("answer", [ft.Done(), ft.Pursue("Warden")])
def test_a_side_that_is_ahead_and_flies_off_does_not_win(answer):
    outcome = run(ahead(), Lance=(48, -5)).until(stage="giving chase").play(answer).outcome
    assert outcome.winners == () and outcome.reason.startswith(f"no opposition remains, and {LEFT}")


def test_a_side_that_is_ahead_wins_if_a_warship_stays():
    game = run(ahead(SABRE), Lance=(48, -5)).play(ft.CallHalt(), ft.Vote())
    assert to_the_end(game).winners == ("Blue",)


def test_a_side_that_is_ahead_wins_though_it_follows_the_last_enemy_off_the_table():
    game = at(at_rest(SABRE).play(ft.Damage("Sabre", 9)), "Turn 2, orders")
    outcome = run(game, Lance=(48, -5)).until(stage="giving chase").play(ft.Pursue("Warden")).outcome
    assert outcome.winners == ("Orange",)


def test_a_side_that_leaves_no_armed_enemy_behind_has_not_run():
    game = run(ahead(), Lance=(48, -5)).play(ft.Weapons("Warden", False))
    assert to_the_end(game).winners == ("Blue",)


def test_a_side_that_fights_to_the_last_may_have_the_best_score():
    game = at_rest(ft.Ship("Titan", "Fleet", 900, 9, 4)).play(ft.Damage("Titan", 9), ft.Damage("Warden", 10))
    assert to_the_end(game).winners == ("Orange",)


@pytest.mark.parametrize(("speed", "winners"), [(0, ()), (40, ("Blue",))])
def test_at_the_turn_limit_the_best_score_wins_only_within_range(speed, winners):
    outcome = to_the_end(ahead(turn_limit=2).play(ft.Steer("Lance", 12, speed)))
    assert (outcome.winners, outcome.decided) == (winners, bool(winners))
    assert outcome.reason.startswith("the turn limit") and ("out of range" in outcome.reason) != bool(winners)


def test_a_long_overshoot_does_not_run_out_the_clock_for_a_win():
    game = ahead().play(ft.Steer("Lance", 6, 140), ft.Done(), ft.Done(), ft.Overshoot())
    assert (to_the_end(game).winners, game.state.turn) == ((), 50)
