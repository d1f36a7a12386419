from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.core.plain_data import to_data
from rulesbook.ftcamp.forces import ORBITS, SPACES
from rulesbook.ftcamp.terrain import squares
from rulesbook.study import odds
from tests.driver import Table
from tests.ftcamp.positions import BLUE, LANCE, ORANGE, WARDEN, at, battle, craft, new_battle

RESERVE = ft.Group("Wave", "Blue", "in-system reserve"), ft.Ship("Hammer", "Wave", 900, 20, 4)
SUPPORT = ft.Group("Screen", "Blue", "main support", parent="Fleet"), ft.Ship("Dart", "Screen", 600, 9, 6)


def steps(game):
    """Each decision of the set-up: its name, who makes it, and what for."""
    found = []
    while game.stage.startswith("Set-up"):
        state = game.state
        found.append(
            (game.rules.step(state).name, game.to_act, state.placing[0] if state.placing else state.job.subject)
        )
        game.play(game.legal_actions()[0])
    return found


def test_the_set_up_runs_in_the_order_of_the_rules():
    assert steps(Table.new("ftcamp", "border-station", dice=[4] + [10] * 11 + [1] * 5))[1:] == [
        ("edge", "Blue", ""),
        ("drift", "Blue", ""),
        ("place", "Orange", "Outpost"),
        ("non-player", "Blue", "pirate 1"),
        ("entries", "Blue", ""),
        ("entries", "Orange", ""),
        ("zone", "Orange", ""),
        ("zone", "Blue", ""),
        ("entry zones", "Blue", ""),
        ("place", "Orange", "Guard"),
        ("place", "Orange", "Patrol"),
        ("place", "Blue", "Strike Force"),
    ]


def test_players_take_turns_to_place_non_player_craft():
    game = Table.new("ftcamp", "border-station", dice=[4, 16, 17] + [10] * 9)
    assert [step[1:] for step in steps(game) if step[0] == "non-player"] == [
        ("Blue", "pirate 1"),
        ("Orange", "trader 1"),
        ("Blue", "civilian 1"),
    ]


def test_the_highest_value_picks_the_edge_and_the_lowest_sets_the_order():
    game = new_battle(ft.Group("Rear", "Blue", engage=1), ft.Ship("Tail", "Rear", 50, 5, 4))
    assert game.to_act == "Blue"
    assert [step[1:] for step in steps(game)[2:]] == [
        ("Blue", ""),
        ("Orange", ""),
        ("Blue", "Rear"),
        ("Orange", "Picket"),
        ("Blue", "Fleet"),
    ]


def test_the_winner_of_a_tie_chooses_later():
    setup = ft.BattleSetup((BLUE, replace(ORANGE, engage=5)), (LANCE, WARDEN))
    game = Table.new("ftcamp", setup, dice=[2, 6, 6, 2]).play(ft.LayTerrain(False))
    assert [step[:2] for step in steps(game)[:3]] == [("edge", "Orange"), ("drift", "Orange"), ("zone", "Orange")]


def test_a_zone_is_centred_in_its_own_share_and_ships_stand_in_it():
    game = at(new_battle(), "Set-up, arrival zones")
    assert game.refused(ft.ChooseZone("south", 48)) == "1.2"
    game.play(ft.ChooseZone("north", 95), ft.ChooseZone("south", 20))
    game.play(ft.Move("Warden", 95, 70.5), ft.Done())  # round the corner
    game.play(ft.Move("Lance", 23, 6))
    assert game.refused(ft.Move("Lance", 23.5, 6)) == game.refused(ft.Move("Lance", 23, 6.5)) == "2.4"
    assert "0 to 4" in str(game.refusal(ft.Steer("Lance", 12, 5)))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(24, 120), st.integers(24, 120), st.integers(1, 20_000), st.integers(1, 9), st.data())
def test_ships_start_inside_their_zone_wherever_it_is(length, width, points, count, data):
    ships = [replace(LANCE, name=f"Ship {i}", points=points) for i in range(count)]
    game = Table.new("ftcamp", ft.BattleSetup((BLUE, ORANGE), (*ships, WARDEN), length, width), seed=1)
    at(game, "Set-up, arrival zones")
    for _ in game.sides:
        game.play(game.legal_actions()[data.draw(st.integers(0, len(game.legal_actions()) - 1))])
    state = at(game, "Turn 1, orders").state
    assert all(state.surface.is_in_zone(state.zones[one.player], one.at) for one in state.on_table)


def test_an_enemy_cannot_tell_a_large_fleet_or_an_entry_point():
    def seen(points, x):
        game = new_battle(ft.Ship("Sabre", "Fleet", points, 9, 4), *RESERVE, *SUPPORT)
        at(game, "Set-up, entry points").play(ft.EntryPoint("Wave", x, 9), ft.EntryVector("Wave", x, 2))
        at(game, "Set-up, entry zones").play(ft.EntryZone("Screen", x), ft.Done())
        assert game.to_act == "Orange"
        return to_data(game.view("Orange")), list(map(str, game.log_for("Orange"))), game.view("Blue")

    small, large = seen(50, 1), seen(3000, 12)
    assert small[:2] == large[:2]
    assert (small[2].zones["Blue"].width, large[2].zones["Blue"].width) == (6, 42)


def test_a_reserve_enters_no_faster_than_its_slowest_ship():
    game = at(new_battle(*RESERVE, ft.Ship("Barge", "Wave", 50, 5, 2)), "Set-up, entry points")
    assert game.refused(ft.EntryVector("Wave", 3, 3)) == "2.2"
    assert game.refused(ft.EntryPoint("Wave", 97, 3)) == "2.2"


def test_success_points_buy_distance_or_a_bonus():
    game = at(new_battle(*SUPPORT), "Set-up, entry zones")  # a lead of 2 gives one point; the main zone is 6 wide
    screen = [game.play(ft.EntryZone("Screen", offset)).state.forces["Screen"] for offset in (3, 4, -15)]
    assert [(force.success, force.zone.width) for force in screen] == [(1, 12), (0, 12), (0, 12)]
    assert game.refused(ft.EntryZone("Screen", 16)) == "2.3"


@pytest.mark.parametrize(("die", "first", "later"), [(1, "Fleet", "Scouts"), (2, "Scouts", "Fleet")])
def test_one_part_of_a_split_group_starts(die, first, later):
    split = ft.Group("Scouts", "Blue", "split", parent="Fleet"), ft.Ship("Spark", "Scouts", 50, 5, 6)
    forces = at(new_battle(*split, *SUPPORT, rolls=[die]), "Turn 1, rolls").state.forces
    assert (forces[first].has_arrived, forces[later].has_arrived, forces[later].role) == (True, False, "split")
    assert forces[later].success == forces["Screen"].success == 1


@pytest.mark.parametrize(("role", "bonus"), [("main", 1), ("static support", 4)])
def test_a_static_sets_the_lowest_engage_value_only_when_no_enemy_group_does(role, bonus):
    groups = BLUE, SUPPORT[0], replace(ORANGE, role=role), ft.Group("Fort", "Green", "static", engage=-5)
    setup = ft.BattleSetup(groups, (LANCE, WARDEN, SUPPORT[1], ft.Ship("Keep", "Fort", 9, 9, 0)))
    assert at(Table.new("ftcamp", setup, seed=1), "Set-up, entry zones").state.forces["Screen"].success == bonus


def test_terrain_and_statics_drift_and_ships_do_not():
    game = Table.new("ftcamp", "border-station", dice=[15] + [10] * 11 + [3, 6, 1, 1, 1])
    game.play(ft.LayTerrain(), ft.ChooseEdge("south"), ft.SetDrift(), ft.Move("Bastion", 50, 50))
    mule = craft(at(game, "Turn 1, orders"), "Mule").at
    state = at(game, "Turn 1, combat").state
    assert (state.features["asteroids 1"].at, craft(game, "Bastion").at) == ((16, 12), (54, 50))
    assert craft(game, "Mule").at == mule


def test_squares_cover_the_table():
    assert len(squares(ft.Surface(), 24)) == 12
    assert squares(ft.Surface(), 48) == [(24, 24), (72, 24), (24, 60), (72, 60)]


def test_our_terrain_table_fits_what_the_rules_say():
    def found(space, orbit="middle"):
        return dict(odds(lambda dice: ft.roll_terrain(space, orbit, dice).kind))

    assert all(found(space, orbit)["empty"] > Fraction(1, 2) for space in SPACES for orbit in ORBITS)
    assert len({str(found(space)) for space in SPACES}) == 4
    assert len({str(found("system", orbit)) for orbit in ORBITS}) == 3
    assert {"pirate", "civilian", "trader"} <= set(found("system"))


def test_our_success_points_fit_what_the_rules_say():
    points = [ft.success_points(3 + lead, 3) for lead in range(30)]
    assert points == sorted(points) and points[0] == 0 < points[1]
    assert ft.arrival_check("split", 1, success=ft.success_bonus(6, max(points), 0)).chance < 1


def test_a_result_on_our_tables_is_marked():
    game = at(new_battle(*SUPPORT, rolls=[1]), "Turn 1, orders")
    assert [event.unprinted for event in game.log if event.rule == "3.0"] == [("house",)]


@pytest.mark.parametrize(
    ("extras", "told"),
    [
        ([SUPPORT[0], replace(SUPPORT[1], thrust=0)], "list Screen as tugged"),
        ([replace(LANCE, name="Odd", condition="worn")], "a condition comes only from"),
        ([ft.Group("Lost", "Blue")], "Lost: this group has no ships"),
        ([replace(LANCE, name="lance")], "another ship has this name"),
        ([ft.Ship("Odd", "Fleet", 10, 0, 4)], "hull must be a whole number from 1 to 999, not 0"),
        ([ft.Ship("Odd", "Flet", 10, 1, 4)], "no group 'Flet'"),
        ([ft.Ship("Boat", "Fleet", 10, 1, 4, aboard="Lance")], "carries 1 craft but has 0 bays"),
        ([replace(SUPPORT[0], parent="Picket"), SUPPORT[1]], "a main group of Blue's: Fleet"),
        ([ft.Group("Fort", "Blue", "static", activity="tugged"), ft.Ship("F", "Fort", 1, 1, 0)], r"\[1.4\]"),
    ],
)
def test_a_faulty_set_up_is_refused(extras, told):
    with pytest.raises(rb.BadInput, match=told):
        battle(*extras)


@pytest.mark.parametrize(("role", "chooser"), [("main", "Blue"), ("static support", "Green")])
def test_a_static_can_win_the_edge_only_when_its_side_has_no_main_group(role, chooser):
    groups = BLUE, replace(ORANGE, role=role), ft.Group("Fort", "Green", "static", engage=9, alliance="Orange")
    setup = ft.BattleSetup(groups, (LANCE, WARDEN, ft.Ship("Keep", "Fort", 9, 9, 0)))
    assert Table.new("ftcamp", setup).play(ft.LayTerrain(False)).to_act == chooser


def test_a_reserve_with_no_drive_needs_a_tug_or_a_tender_but_its_roster_can_be_read(tmp_path):
    wave, hammer = RESERVE
    barge = ft.Ship("Barge", "Wave", 50, 5, 2, ftl=False)
    with pytest.raises(rb.BadInput, match=r"Barge has no drive.*\[3.3\]"):
        new_battle(wave, hammer, barge)
    assert new_battle(replace(wave, activity="tugged"), hammer, barge).state.forces["Wave"].level == "Patrol"
    assert new_battle(wave, replace(hammer, bays=1), replace(barge, aboard="Hammer")).to_act
    ft.write_roster(ft.BattleSetup((wave,), (barge,)), tmp_path / "wave.csv")
    assert ft.read_roster(tmp_path / "wave.csv").ships == (barge,)


def test_a_name_and_an_engage_value_are_allowed_up_to_their_limits():
    def rear(letters, engage):
        return ft.Group("Rear", "Blue", engage=engage), ft.Ship("x" * letters, "Rear", 9, 9, 4)

    assert new_battle(*rear(60, -99)).to_act
    for extras, told in ((rear(61, 0), "1 to 60 characters"), (rear(1, -100), "from -99 to 999")):
        with pytest.raises(rb.BadInput, match=told):
            new_battle(*extras)


def test_the_suggested_zones_of_two_allies_are_a_quarter_of_their_share_apart():
    ally = ft.Group("Friends", "Green", engage=4, alliance="Blue"), ft.Ship("Pal", "Friends", 500, 5, 4)
    state = battle(*ally).state
    assert state.zones["Green"].middle - state.zones["Blue"].middle == state.shares["Blue"].width / 4


def test_the_suggested_entry_points_are_apart_and_on_their_own_side():
    second = ft.Group("Late", "Blue", "out-system reserve"), ft.Ship("Anvil", "Late", 9, 9, 4)
    forces = at(new_battle(*RESERVE, *second), "Set-up, entry points").state.forces
    assert [forces[name].entry.at for name in ("Wave", "Late")] == [(12, 7), (52, 12)]


def test_every_entry_speed_up_to_the_thrust_is_offered():
    offered = at(new_battle(*RESERVE), "Set-up, entry points").offered
    assert {order.speed for order in offered if isinstance(order, ft.EntryVector)} == {0, 1, 2, 3, 4}
