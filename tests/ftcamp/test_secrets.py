import pytest

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.core.figures import Figures
from tests.driver import Table
from tests.ftcamp.positions import BLUE, LANCE, ORANGE, WARDEN, at, battle, charge, new_battle

RESERVE = ft.Group("Wave", "Blue", "in-system reserve"), ft.Ship("Hammer", "Wave", 900, 20, 4)
SUPPORT = ft.Group("Screen", "Blue", "main support", parent="Fleet"), ft.Ship("Dart", "Screen", 600, 9, 6)


def guesses(game):
    return [game.imagine("Orange", seed).now.state for seed in range(20)]


def test_a_guess_redraws_hidden_ships_entry_points_and_zones():
    drawn = guesses(at(new_battle(*RESERVE, *SUPPORT), "Turn 1, rolls"))
    assert not any({"Hammer", "Dart"} & set(state.craft) for state in drawn)
    assert {len(state.members("Wave")) for state in drawn} == {1, 2, 3}
    assert len({state.forces["Wave"].entry for state in drawn}) == 20
    assert len({state.forces["Screen"].zone for state in drawn}) > 10
    assert {state.forces["Screen"].success for state in drawn} == {0, 1}
    assert {state.zones["Blue"].width for state in drawn} == {6}  # Lance is on the table, for all to count


def test_a_guess_does_not_depend_on_the_truth():
    def drawn(points, x):
        game = at(new_battle(ft.Ship("Sabre", "Fleet", points, 9, 4), *RESERVE, *SUPPORT), "Set-up, entry points")
        game.play(ft.EntryPoint("Wave", x, 9))
        return guesses(at(game, "Set-up, entry zones").play(ft.EntryZone("Screen", x)))

    assert drawn(50, 1) == drawn(3000, 12)


def test_a_guess_keeps_the_bonus_that_a_failed_roll_has_shown():
    game = at(new_battle(*SUPPORT, rolls=[1]), "Turn 1, orders")
    assert "Success Points 1" in game.told
    zones = {state.forces["Screen"].zone.middle for state in guesses(game) if state.forces["Screen"].success == 1}
    assert {state.forces["Screen"].success for state in guesses(game)} == {1} and zones <= set(range(45, 52))


def test_a_guess_can_be_played_out_from_the_first_decision():
    game = rb.new_game("ftcamp", "four-fleets", seed=1, turn_limit=12).imagine("Aster", 1)
    assert rb.play_out(game).outcome
    assert all(force.has_arrived for force in game.now.state.forces.values() if force.role == "in-system reserve")


def test_a_jump_order_leaves_no_trace_until_the_ships_move():
    game = charge(battle(), 3).play(ft.Move("Lance", 48, 20))
    stays, jumps = game.copy().play(ft.Done()), game.play(ft.Jump("Lance"), ft.Done())
    assert (jumps.view("Orange"), jumps.log_for("Orange")) == (stays.view("Orange"), stays.log_for("Orange"))
    assert jumps.view("Blue").craft["Lance"].order == "jump" and "will try to jump" in str(jumps.log_for("Blue"))


def test_a_guess_redraws_the_jumps_of_those_who_have_had_their_orders():
    def orders(game, side):
        states = [game.imagine(side, seed).now.state for seed in range(20)]
        return [{state.craft[name].order for state in states} for name in ("Lance", "Warden")]

    game = battle()
    for turn in (2, 3, 4):
        assert orders(game, "Orange") == [{""}, {""}]
        at(game.play(ft.Charge("Lance"), ft.Done(), ft.Charge("Warden")), f"Turn {turn}, orders")
    assert orders(game, "Blue") == orders(game.copy().play(ft.CallHalt()), "Blue") == [{""}, {""}]
    assert orders(game.copy().play(ft.Done()), "Orange") == [{"", "jump"}, {""}]
    assert orders(game.play(ft.Jump("Lance"), ft.Done()), "Orange") == [{"", "jump"}, {""}]
    assert orders(game, "Blue") == [{"jump"}, {"", "jump"}]
    assert orders(game.do(ft.Done(), 15), "Orange") == [{""}, {""}]


@pytest.mark.parametrize(("role", "thrust", "rolls"), [("in-system reserve", 4, [6]), ("static", 0, [])])
def test_a_feature_gives_up_its_name_only_when_a_ship_of_that_name_appears(role, thrust, rolls):
    setup = ft.BattleSetup(
        (BLUE, ORANGE, ft.Group("Wave", "Blue", role)), (LANCE, WARDEN, ft.Ship("trader 1", "Wave", 9, 9, thrust))
    )
    game = Table.new("ftcamp", setup, dice=[16] + [10] * 11 + rolls).play(ft.LayTerrain())
    assert list(game.view("Orange").features) == ["trader 1"]
    at(game, "Set-up, non-player craft").play(ft.Move(*game.state.features, 5, 5))
    at(game, "Turn 1, combat").play(ft.Move("trader 1*", 7, 7))
    assert list(game.state.features.values()) == [("trader 1*", "trader", (7, 7))]


def test_a_hopeless_roll_is_made_if_skipping_it_would_tell_of_success_points():
    figures = Figures([rb.table("ftcamp", "arrival").find("main support")._replace(value="7+")])
    for offset in (0, 15):
        game = at(new_battle(*SUPPORT, figures=figures), "Set-up, entry zones").play(ft.EntryZone("Screen", offset))
        assert game.until(turn=1).stage == "Turn 1, rolls"


def test_what_a_player_has_settled_is_secret_only_from_others_in_the_set_up():
    game = at(new_battle(*RESERVE, rolls=[1]), "Set-up, entry points").play(ft.EntryPoint("Wave", 9, 9))
    assert (game.view("Blue").reported, game.view("Orange").reported) == ((("point", "Wave"),), ())
    at(game, "Turn 1, orders").play(ft.Move("Lance", 9, 9))
    assert game.imagine("Orange", 1).now.state.reported == (("move", "Lance"),)
