from fractions import Fraction

import pytest

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.study import odds
from tests.driver import Table
from tests.ftcamp.positions import at, battle, craft, new_battle


def late(role, activity="ready"):
    return ft.Group("Wave", "Blue", role, parent="Fleet", activity=activity), ft.Ship("Hammer", "Wave", 300, 20, 4)


@pytest.mark.parametrize(
    ("role", "needs"),
    [("split", 6), ("main support", 6), ("in-system reserve", 6), ("reserve support", 8), ("out-system reserve", 8)],
)
def test_arrival_numbers(role, needs):
    assert [ft.arrival_check(role, turn).needs for turn in (1, 2, 3)] == [needs, needs - 1, needs - 2]


def test_a_reserve_jumps_in_where_it_was_written_down():
    game = at(new_battle(*late("out-system reserve"), rolls=[5, 5]), "Set-up, entry points")
    game.play(ft.EntryPoint("Wave", 30, 40), ft.EntryVector("Wave", 9, 2))
    assert "Hammer" not in at(game, "Turn 3, orders").view("Orange").craft  # 5 + 2 is short of 8
    hammer = at(game, "Turn 4, orders").view("Orange").craft["Hammer"]
    assert (hammer.at, hammer.course, hammer.speed) == ((30, 40), 9, 2)


def test_the_arrival_bonus_starts_when_readiness_is_passed():
    # Readiness 5+: 4 fails, 4 + 1 passes. Arrival 6+: 5 fails that turn, and 5 + 1 passes the next.
    game = at(new_battle(*late("in-system reserve", "tugged"), rolls=[4, 4, 5, 5]), "Turn 2, orders")
    assert craft(game, "Hammer").status == "yet to arrive"
    assert craft(at(game, "Turn 3, orders"), "Hammer").is_on_table


def test_support_is_placed_in_its_own_entry_zone():
    game = at(new_battle(*late("main support"), rolls=[6]), "Set-up, entry zones").play(ft.EntryZone("Wave", 15))
    at(game, "Turn 1, rolls").play(ft.Roll("Wave"), ft.Move("Hammer", 66, 0))
    assert game.refused(ft.Move("Hammer", 48, 0)) == "2.3"


def test_success_points_are_for_splits_and_support_only():
    with pytest.raises(rb.BadInput):
        ft.arrival_check("in-system reserve", 1, success=1)


def test_each_craft_wakes_by_itself_and_an_offline_one_takes_no_orders():
    dock = ft.Group("Dock", "Blue", "static support", activity="civilian restocking")
    game = battle(dock, ft.Ship("A", "Dock", 9, 9, 4), ft.Ship("B", "Dock", 9, 9, 4), rolls=[6, 5])
    assert game.refused(ft.Steer("A", 3, 1)) == game.refused(ft.Move("A", 3, 1)) == "3.3"
    assert "Offline" in str(game.refusal(ft.Charge("A")))
    at(game, "Turn 2, orders")
    assert (craft(game, "A").level, craft(game, "B").level) == ("Battle", "Normal")


def test_arrival_chances_match_every_way_that_a_battle_can_go():
    start = at(new_battle(*late("in-system reserve", "tugged")), "Turn 1, rolls")

    def has_arrived(dice):
        game = start.copy()
        while game.stage != "Turn 2, orders":
            game.now = game.moment_after(game.legal_actions()[0], dice)
        return craft(game, "Hammer").is_on_table

    assert ft.arrival_chances("in-system reserve", "Patrol")[2] == odds(has_arrived).chance()
    assert list(ft.arrival_chances("reserve support", turns=4).values()) == [0, 0, Fraction(1, 6), Fraction(4, 9)]


def moved(lance, warden, *extras):
    """Both ships at a place, with a course and speed, at the start of turn 2."""
    game = battle(*extras)
    for name, (x, y, course, speed) in (("Lance", lance), ("Warden", warden)):
        game.play(ft.Steer(name, course, speed), ft.Move(name, x, y), ft.Done())
    return game.play(ft.Done(), ft.Done())


def test_an_automatic_scroll_must_be_made_and_two_fix_the_table():
    game = moved((60, 30, 3, 48), (70, 40, 3, 48))
    assert "the table scrolls" in game.refusal(ft.Done()).reason
    game.play(ft.Scroll("east"))
    assert (craft(game, "Lance").at, game.stage) == ((12, 30), "Turn 2, orders")
    at(game, "Turn 3, scrolling").play(ft.Scroll("east"))
    assert "fixed" in str(game.refusal(ft.Scroll("west")))
    assert game.to_act == "Blue"


def test_a_chase_scroll_needs_no_consent_and_keeps_everyone_on_the_table():
    game = moved((20, 30, 3, 4), (70, 40, 3, 4)).play(ft.Scroll("east"))
    assert (craft(game, "Lance").at, craft(game, "Warden").at, game.to_act) == ((0, 30), (50, 40), "Blue")


@pytest.mark.parametrize(("agree", "x"), [(True, 12), (False, 60)])
def test_any_other_scroll_needs_consent(agree, x):
    game = moved((60, 30, 3, 4), (70, 40, 9, 3))
    assert [due.kind for due in game.view("Blue").scrolls_due] == ["Agreed Scroll"]
    game.play(ft.Scroll("east"), ft.Vote(agree))
    assert (craft(game, "Lance").at[0], game.stage, game.to_act) == (x, "Turn 2, orders", "Blue")


def test_the_middle_line_is_in_neither_half_and_speed_must_be_below_thrust():
    assert [due.kind for due in ft.scrolls_due([ft.Model((48, 36), 3, 1)])] == ["Chase Scroll"]
    assert ft.scrolls_due([ft.Model((60, 36), 3, 1), ft.Model((60, 36), 9, 4, thrust=4)]) == []


def at_the_edge():
    """Lance has crossed the south edge at speed 7."""
    game = battle(ft.Ship("Sabre", "Fleet", 100, 9, 4))
    return game.play(ft.Steer("Lance", 6, 7), ft.Done(), ft.Done())


def test_an_overshoot_comes_back_where_it_left():
    game = at_the_edge()
    left_at = craft(game.play(ft.Overshoot()), "Lance").at
    at(game, "Turn 4, returning")  # 1.5 × 7 ÷ 4 rounds up to 3
    assert craft(game, "Lance").at == left_at and left_at[1] == 0
    assert game.refused(ft.Steer("Lance", 1, 5)) == "3.1.1"
    assert craft(game.play(ft.Steer("Lance", 1, 4)), "Lance").course == 1


def test_without_thrust_there_is_no_way_back():
    game = at(battle().play(ft.Steer("Lance", 6, 1)), "Turn 1, combat").play(ft.SetThrust("Lance", 0))
    assert craft(at(game, "Turn 2, combat"), "Lance").status == "adrift"


def test_a_free_escape_needs_every_other_player():
    game = at_the_edge().play(ft.Escape())
    assert game.to_act == "Orange"
    assert craft(game.play(ft.Vote()), "Lance").status == "escaped"


def test_a_disputed_escape_becomes_a_chase_battle():
    game = at(at_the_edge().play(ft.Escape(), ft.Vote(False), ft.Damage("Warden", 3)), "Turn 2, orders")
    assert game.refused(ft.Pursue("Sabre")) == "3.1.1"
    game.play(ft.Done(), ft.Pursue("Warden"))
    chase = ft.chase_battle(game.view("Blue"))
    assert [(ship.name, ship.hull) for ship in chase.ships] == [("Lance", 20), ("Warden", 7)]
    assert chase.length > 96 and chase.width < 72
    assert Table.new("ftcamp", chase).sides == ("Blue", "Orange")


def test_a_tender_launches_all_and_recovers_half():
    boats = [ft.Ship(name, "Fleet", 10, 2, 6, ftl=False, aboard="Hive") for name in "ABC"]
    game = battle(ft.Ship("Hive", "Fleet", 100, 9, 2, bays=3), *boats)
    game.play(ft.Launch("Hive"), ft.Recover("Hive", "A"), ft.Recover("Hive", "B"))
    assert "only 2 a turn" in str(game.refusal(ft.Recover("Hive", "C")))
    at(game, "Turn 1, combat").play(ft.Damage("Hive", 9))
    assert [craft(game, name).status for name in "ABC"] == ["destroyed", "destroyed", "on the table"]


def test_victory_points_count_arrivals_and_enemy_losses_only():
    ally = ft.Group("Friends", "Green", engage=4, alliance="Blue"), ft.Ship("Pal", "Friends", 500, 5, 4)
    game = at(battle(*ally, *late("out-system reserve"), ft.Ship("Sabre", "Fleet", 100, 9, 4)), "Turn 1, combat")
    game.play(ft.Damage("Pal", 5), ft.Damage("Sabre", 9), ft.Damage("Warden", 10), ft.Damage("Lance", 19))
    outcome = ft.take_defaults(game, "the end").outcome
    assert dict(outcome.scores) == {"Blue": (400 + 200) / 500, "Orange": 600 / 200, "Green": 200 / 500}
    assert "no opposition" in outcome.reason


def test_allies_win_together():
    game = at(Table.new("ftcamp", "four-fleets", seed=1), "Turn 1, combat")
    game.play(ft.Damage("Reaver", 24), ft.CallHalt(), ft.Vote(), ft.Vote())
    assert game.copy().play(ft.Vote(False)).stage == "Turn 1, combat"
    assert game.play(ft.Vote()).outcome.winners == ("Aster", "Drake")


def test_the_battle_ends_when_the_enemy_is_disarmed():
    game = at(battle(), "Turn 1, combat").play(ft.Weapons("Warden", False), ft.Done(), ft.Done())
    assert "offensive" in game.outcome.reason


@pytest.mark.parametrize(("gap", "is_over"), [(24, False), (25, True)])
def test_statics_out_of_reach_are_a_stalemate(gap, is_over):
    groups = ft.Group("A", "Blue", "static", 2), ft.Group("B", "Orange", "static", 1)
    ships = ft.Ship("Fort", "A", 9, 9, 0, reach=24), ft.Ship("Keep", "B", 9, 9, 0, reach=12)
    game = at(Table.new("ftcamp", ft.BattleSetup(groups, ships), seed=1), "Set-up, placing")
    game.play(ft.Move("Fort", 40, 20), ft.Done(), ft.Move("Keep", 40, 20 + gap))
    assert (ft.take_defaults(game, "Turn 1, orders").outcome is not None) == is_over


def test_a_battle_that_nobody_ends_stops_at_the_turn_limit():
    outcome = rb.play_out(Table.new("ftcamp", "border-station", seed=1, turn_limit=3)).outcome
    assert not outcome.decided


@pytest.mark.parametrize(
    "action",
    [
        ft.Move("Lance", float("nan"), 1),
        ft.Move(["Lance"], 1, 1),
        ft.Move("Warden", 1, 1),
        ft.Steer("Lance", 0, 1),
        ft.Steer("Lance", 1, "fast"),
        ft.Scroll("up"),
        ft.Tow("Lance", None),
        ft.Damage("Warden", 1),
    ],
)
def test_nonsense_is_refused_with_a_rule(action):
    assert battle().refusal(action).rule


def test_a_question_leaves_the_track_at_the_step_that_it_broke_into():
    def lit(game):
        return game.stage, [mark.title for mark in game.rules.track(game.state) if mark.is_lit]

    assert lit(battle().play(ft.CallHalt())) == ("Turn 1, a question", ["Orders"])
    assert lit(at_the_edge().play(ft.Escape())) == ("Turn 1, a question", ["Movement"])
    assert lit(at(new_battle(*late("main support"), rolls=[6]), "Turn 1, placing")) == ("Turn 1, placing", ["Rolls"])


def test_a_refused_motion_is_not_offered_again_in_that_step():
    game = battle().play(ft.CallHalt(), ft.Vote(False))
    assert game.to_act == "Blue" and ft.CallHalt() not in game.offered
    assert ft.CallHalt() in game.play(ft.Done()).offered


@pytest.mark.parametrize(("offset", "has_arrived"), [(0, True), (15, False)])
def test_a_success_point_that_is_not_spent_on_distance_helps_the_roll(offset, has_arrived):
    game = at(new_battle(*late("main support"), rolls=[5]), "Set-up, entry zones").play(ft.EntryZone("Wave", offset))
    assert craft(at(game, "Turn 1, orders"), "Hammer").is_on_table == has_arrived


def test_a_craft_that_is_cast_off_starts_its_bonus_to_wake_from_nothing():
    game = battle(ft.Ship("Mule", "Fleet", 50, 8, 2, tug="military"), rolls=[4, 4]).play(ft.Tow("Mule", "Lance"))
    at(game, "Turn 3, orders").play(ft.CastOff("Lance"))
    assert [craft(at(game, f"Turn {turn}, orders"), "Lance").level for turn in (4, 5)] == ["Patrol", "Battle"]


def test_only_a_ship_that_can_move_has_its_place_corrected():
    dock = ft.Group("Dock", "Blue", "static support", activity="repair"), ft.Ship("Raven", "Dock", 400, 30, 4)
    fort = ft.Group("Fort", "Blue", "static"), ft.Ship("Keep", "Fort", 300, 40, 0)
    game = at(battle(*dock, *fort), "Turn 1, combat")
    assert [game.refused(ft.Move(name, 90, 70)) for name in ("Raven", "Keep")] == ["3.3", "1.4"]
    assert craft(game.play(ft.Move("Lance", 47, 5)), "Lance").at == (47, 5)


def test_a_static_is_at_rest_once_it_is_launched():
    game = battle(ft.Ship("Hive", "Fleet", 100, 9, 2, bays=1), ft.Ship("Buoy", "Fleet", 9, 2, 0, aboard="Hive"))
    assert (craft(game, "Hive").speed, craft(game.play(ft.Launch("Hive")), "Buoy").speed) == (2, 0)


def test_a_battle_that_is_decided_on_the_last_turn_says_so():
    game = at(battle(turn_limit=1), "Turn 1, combat").play(ft.Damage("Warden", 10), ft.Done(), ft.Done())
    assert game.outcome.reason.startswith("no opposition remains") and game.outcome.winners == ("Blue",)


@pytest.mark.parametrize(("drift", "is_over"), [(2, True), (6, False)])
def test_a_crippled_ship_and_a_far_static_are_a_stalemate_unless_the_static_drifts(drift, is_over):
    groups = ft.Group("A", "Blue", engage=2), ft.Group("B", "Orange", "static", 1)
    ships = ft.Ship("Hulk", "A", 9, 9, 4, reach=6), ft.Ship("Keep", "B", 9, 9, 0, reach=6)
    game = Table.new("ftcamp", ft.BattleSetup(groups, ships), dice=[6, drift])
    game.play(ft.LayTerrain(False), ft.ChooseEdge("south"), ft.SetDrift())
    at(game, "Turn 1, orders").play(ft.Steer("Hulk", 12, 0))
    at(game, "Turn 1, combat").play(ft.SetThrust("Hulk", 0), ft.Done(), ft.Done())
    assert (game.outcome is not None) == is_over


@pytest.mark.parametrize("order", [ft.Charge, ft.Jump, ft.CastOff])
def test_an_order_with_only_a_name_has_that_checked(order):
    assert battle().refused(order(["Lance"])) == "1.6"


def test_a_hit_on_the_main_drive_is_offered_as_half_thrust_or_none():
    offered = at(battle(), "Turn 1, combat").offered
    assert [order.thrust for order in offered if isinstance(order, ft.SetThrust) and order.name == "Lance"] == [0, 2]


@pytest.mark.parametrize(("end", "exit_point"), [((100, -20), (93.3, 0)), ((110, -10), (96, 4))])
def test_a_ship_that_cuts_a_corner_leaves_by_the_first_edge_that_it_meets(end, exit_point):
    game = at(battle(), "Turn 1, combat").play(ft.Move("Lance", 90, 10))
    at(game, "Turn 2, orders").play(ft.Move("Lance", *end), ft.Done(), ft.Done())
    assert craft(game, "Lance").at == exit_point


def test_a_reserve_appears_in_ranks_of_five():
    more = [ft.Ship(f"Boat {number}", "Wave", 9, 9, 4) for number in range(5)]
    game = at(new_battle(*late("in-system reserve"), *more, rolls=[6]), "Set-up, entry points")
    at(game.play(ft.EntryPoint("Wave", 30, 40), ft.EntryVector("Wave", 12, 2)), "Turn 1, orders")
    assert [one.at for one in game.state.members("Wave")] == [
        (30, 40),
        (34, 40),
        (26, 40),
        (38, 40),
        (22, 40),
        (30, 36),
    ]


def test_the_orders_on_offer_cover_the_table_the_likely_speeds_and_the_tows():
    offered = battle(ft.Ship("Mule", "Fleet", 50, 8, 2, tug="military")).offered  # all start at Mule's speed, 2
    assert max((order.x, order.y) for order in offered if isinstance(order, ft.Move)) == (96, 72)
    assert max(order.speed for order in offered if isinstance(order, ft.Steer)) == 2 + 2 * 4
    assert [order for order in offered if isinstance(order, ft.Tow)] == [ft.Tow("Mule", "Lance")]


def test_the_log_shows_the_sum_behind_a_score():
    game = at(battle(), "Turn 1, combat").play(ft.Damage("Warden", 10), ft.Done(), ft.Done())
    assert "Blue scores (400 left + 200 lost by enemies) ÷ 400 brought = 1.50." in game.told
