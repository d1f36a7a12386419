from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import ftcamp as ft
from tests.driver import Table
from tests.ftcamp.positions import at, battle, charge, craft, follow, run

SABRE = ft.Ship("Sabre", "Fleet", 100, 9, 4)
FERRET = ft.Ship("Ferret", "Picket", 60, 5, 6)
MULE = ft.Ship("Mule", "Fleet", 50, 8, 2, tug="military")


def names(setup):
    return {ship.name for ship in setup.ships}


@pytest.mark.parametrize(
    ("options", "last", "why"),
    [
        ({}, (), "no opposition remains"),
        ({"turn_limit": 1}, (), "no opposition remains"),
        ({}, (ft.CallHalt(), ft.Vote()), "the players agreed to stop"),
    ],
)
def test_the_last_ship_can_be_chased_however_the_battle_ends(options, last, why):
    game = run(battle(**options), Lance=(48, -5)).play(*last).until(stage="giving chase")
    assert (game.to_act, game.offered, game.outcome) == ("Orange", [ft.Done(), ft.Pursue("Warden")], None)
    assert game.play(ft.Pursue("Warden")).outcome.reason.startswith(why)
    assert names(ft.chase_battle(game.view("Blue"))) == {"Lance", "Warden"}


def test_a_game_saved_while_pursuers_are_being_named_is_not_over(tmp_path):
    run(battle(), Lance=(48, -5)).until(stage="giving chase").save(tmp_path / "game.json")
    game = rb.load(tmp_path / "game.json")
    assert (game.to_act, game.notices) == ("Orange", ())


def test_running_away_wins_nothing_and_a_ship_that_nobody_follows_escapes():
    game = run(battle(), Lance=(48, -5)).until(stage="the end")
    assert (craft(game, "Lance").status, game.outcome.winners, game.outcome.decided) == ("escaped", (), True)
    with pytest.raises(rb.BadInput, match="no chase"):
        ft.chase_battle(game.view("Blue"))


def test_pursuers_must_go_in_their_next_orders():
    game = run(battle(SABRE, FERRET), Lance=(48, -5)).until("orders", turn=2, side="Orange")
    assert ft.Pursue("Ferret") in game.play(ft.Pursue("Warden")).offered
    assert game.until("orders", turn=3, side="Orange").refused(ft.Pursue("Ferret")) == "3.1.1"
    assert craft(game, "Lance").status == "being chased"


def test_a_player_who_may_give_chase_is_told_who_ran_and_that_it_is_now_or_never():
    last = run(battle(), Lance=(48, -5)).until(stage="giving chase")
    assert "Lance ran off at (48, 0), at speed 11" in last.prompt
    game = run(battle(SABRE), Lance=(48, -5)).until("orders", turn=2)
    assert "chase" not in game.prompt
    assert game.play(ft.Done()).prompt.endswith(", at speed 11. You can give chase only in these orders.")
    assert "chase" not in game.until("orders", turn=3, side="Orange").prompt


def test_a_ship_that_cannot_move_is_not_asked_to_give_chase():
    game = run(battle(), Lance=(48, -5)).play(ft.SetThrust("Warden", 0), ft.Done(), ft.Done())
    assert game.outcome and craft(game, "Lance").status == "escaped"


def test_the_chase_starts_on_one_course_with_the_gap_and_the_speeds():
    chase = follow(run(battle(), Lance=(48, -5)))
    assert chase.stage == "Turn 1, orders"
    assert [(c.at, c.course, c.speed) for c in chase.state.on_table] == [((30, 24), 3, 11), ((0, 24), 3, 7)]


def test_a_scroll_does_not_change_the_gap():
    game = run(battle(SABRE), Lance=(48, -5)).until("orders", turn=2)
    before = craft(game, "Warden").at
    game.play(ft.Scroll("west"), ft.Vote())
    assert craft(game, "Warden").at != before
    assert craft(game.play(ft.Done(), ft.Pursue("Warden")), "Warden").behind == 30


def test_ships_that_run_different_ways_make_different_chases():
    game = battle(SABRE, FERRET, replace(SABRE, name="Dirk"))
    run(game, Lance=(48, -5), Dirk=(46, -5), Sabre=(-5, 40)).until(stage="giving chase")
    assert ft.Pursue("Ferret", "Sabre") in game.offered and game.refused(ft.Pursue("Ferret", "Warden")) == "3.1.1"
    view = game.play(ft.Pursue("Warden"), ft.Pursue("Ferret", "Sabre")).view("Blue")
    assert names(ft.chase_battle(view)) == {"Lance", "Dirk", "Warden"}
    assert names(ft.chase_battle(view, "Sabre")) == {"Sabre", "Ferret"}


def test_the_chase_keeps_the_charge_and_a_misjump_costs_half_the_full_hull():
    game = at(charge(battle(), 2).play(ft.Charge("Lance")), "Turn 3, combat").play(ft.Damage("Lance", 9))
    chase = follow(run(at(game, "Turn 4, orders"), Lance=(48, -5)))
    assert (craft(chase, "Lance").charge, craft(chase, "Lance").hull_left) == (3, 11)
    assert craft(chase.play(ft.Jump("Lance"), ft.Done()).do(ft.Done(), 17), "Lance").hull_left == 1


def test_the_chase_keeps_damaged_systems_and_they_can_be_repaired():
    game = run(battle(), Lance=(48, -5))
    game.play(ft.SetThrust("Warden", 2), ft.Drive("Warden", False))
    chase = follow(game)
    assert (craft(chase, "Warden").thrust, craft(chase, "Warden").is_drive_damaged) == (2, True)
    at(chase, "Turn 1, combat").play(ft.SetThrust("Warden", 4), ft.Drive("Warden", True))


def test_a_disarmed_ship_is_still_harmless_in_the_chase():
    chase = follow(run(battle(), Lance=(48, -5)).play(ft.Weapons("Warden", False)))
    assert "offensive" in chase.outcome.reason and craft(chase, "Warden").ship.reach == 36


def test_the_chase_keeps_a_tow_and_its_readiness():
    chase = follow(run(battle(MULE).play(ft.Tow("Mule", "Lance")), Mule=(48, -5)))
    lance = craft(chase, "Lance")
    assert (lance.tug, lance.level, lance.at) == ("Mule", "Patrol", craft(chase, "Mule").at)


def test_the_bonus_to_wake_goes_on_growing_in_the_chase():
    dock = ft.Group("Dock", "Blue", "static support", activity="maintain orbit"), replace(SABRE, group="Dock")
    chase = follow(run(battle(*dock, rolls=[1]), Sabre=(48, -5)))
    assert craft(chase.copy().do(ft.RollAll(), 3), "Sabre").level == "Patrol"
    assert craft(chase.do(ft.RollAll(), 4), "Sabre").level == "Battle"


def test_a_chase_can_be_saved_and_written_as_a_roster(tmp_path):
    chase = follow(run(battle(), Lance=(48, -5)).play(ft.Damage("Warden", 3)))
    chase.save(tmp_path / "chase.json")
    assert rb.load(tmp_path / "chase.json").now.state == chase.state
    for _ in ("new", "updated"):
        ft.write_roster(chase.setup, tmp_path / "chase.csv")
        assert [ship.hull for ship in ft.read_roster(tmp_path / "chase.csv").ships] == [20, 7]


def test_a_static_keeps_its_damage_for_the_next_battle_even_if_it_drifted_off():
    groups = ft.Group("A", "Blue", "static", 2), ft.Group("B", "Orange", "static", 1)
    ships = ft.Ship("Fort", "A", 9, 40, 0, reach=99), ft.Ship("Keep", "B", 9, 9, 0, reach=99)
    game = Table.new("ftcamp", ft.BattleSetup(groups, ships), dice=[9, 6])
    game.play(ft.LayTerrain(False), ft.ChooseEdge("south"), ft.SetDrift(), ft.Move("Fort", 5, 20))
    at(game, "Turn 1, combat").play(ft.Damage("Fort", 15)).until(stage="the end")
    assert craft(game, "Fort").status == "adrift"
    fort = craft(Table.new("ftcamp", ft.statics_left(game.view("Blue"))), "Fort")
    assert (fort.hull_left, fort.ship.hull) == (25, 40)
