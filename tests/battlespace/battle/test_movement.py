from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.battle.courses import every_course
from rulesbook.battlespace.battle.planet import is_in_air
from rulesbook.core.hexes import Hex
from tests.battlespace.positions import battle, gunboat, hurt


def flying(craft="Union", velocity=3, **settings):
    return battle(bs.unit(craft, (20, 30), 0, velocity, "Ship"), **settings)


def test_three_teams_move_as_in_the_example():
    def fleet(side, count):
        return [bs.unit("Union", (2 * n, 5), name=f"{side}{n}") for n in range(count)]

    setup = bs.scenario({"A": fleet("A", 3), "B": fleet("B", 4), "C": fleet("C", 2)})
    game = rb.new_game("battlespace", setup, dice=[7, 10, 4])
    game.play(bs.RollInitiative())
    movers = []
    for _ in range(9):
        movers.append(game.to_act)
        game.play(bs.EndMove())
    assert "".join(movers) == "CAABBCABB"


def test_tied_initiative_is_rolled_again():
    assert bs.initiative_order(["A", "B", "C"], rb.rolls(7, 7, 3, 9, 5)) == ("C", "B", "A")


def test_large_craft_move_first_and_drifters_last():
    blue = [bs.unit("Shilone", (1, 9)), bs.unit("Union", (2, 9)), bs.unit(hurt("Leopard", fuel_system=1), (3, 9), 0, 2)]
    table = battle(blue, [bs.unit("Lola III", (50, 50)), bs.unit("Overlord", (52, 50))])
    assert table.state.queue == ("Lola III", "Union", "Overlord", "Shilone", "Leopard")
    assert table.next_turn()["Leopard"].hex == Hex.at(3, 7)


def test_a_side_chooses_among_its_units_of_one_size():
    table = battle([bs.unit("Union", (1, 9)), bs.unit("Leopard", (2, 9)), bs.unit("Shilone", (3, 9))])
    assert table.refused(bs.MoveInstead("Shilone")) == "Movement Phase"
    assert table.play(bs.MoveInstead("Leopard")).state.active.name == "Leopard"


def test_the_turning_cost_table():
    assert [bs.turning_cost(v) for v in range(15)] == [1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8]
    assert bs.turning_cost(40) > bs.turning_cost(15) >= 8


def test_early_thrust_counts_now_and_late_thrust_next_turn():
    table = flying().play(bs.Fly("+1 F4 -2"))
    assert table.refused(bs.Turn("left")) == "Using Thrust Points"
    ship = table.next_turn()["Ship"]
    assert (ship.hex, ship.velocity) == (Hex.at(20, 26), 2)


@pytest.mark.parametrize(
    ("craft", "velocity", "route", "rule"),
    [
        ("Union", 3, "L", "Using Thrust Points"),
        ("Union", 3, "F +1", "Using Thrust Points"),
        ("Union", 3, "-4", "Using Thrust Points"),
        ("Union", 3, "F4", "Using Thrust Points"),
        ("Union", 2, "F L L L", "Using Thrust Points"),
        ("Lola III", 2, "F R R", "Using Thrust Points"),
        ("Union", 3, "+6", "Thrust Points"),
        ("Union", 11, "F L", "Thrust Points"),
        ("Union", 3, "sideways", "Using Thrust Points"),
        ("Union", 3, "H", "Optional Facing"),
    ],
)
def test_illegal_moves(craft, velocity, route, rule):
    assert flying(craft, velocity).refused(bs.Fly(route)) == rule


@pytest.mark.parametrize(
    ("craft", "velocity", "route", "heading", "spent"),
    [("Union", 3, "F L L", 4, 4), ("Shilone", 4, "F R R R R", 4, 8), ("Lola III", 0, "R R R", 3, 3)],
)
def test_turns_and_their_cost(craft, velocity, route, heading, spent):
    ship = flying(craft, velocity).play(bs.Fly(route))["Ship"]
    assert (ship.heading, ship.spent) == (heading, spent)


@pytest.mark.parametrize("options", [{}, {"separate_facing": True}])
@pytest.mark.parametrize(("craft", "velocity"), [("Union", 0), ("Union", 3), ("Lola III", 2), ("Shilone", 4)])
def test_each_hex_that_the_plotter_offers_is_reached_at_its_price(craft, velocity, options):
    start = flying(craft, velocity, **options)
    for place, (course, *_) in every_course(start.view("Blue")).items():
        game = start.copy()
        if course.steps:
            game.play(bs.Fly(course.route))
        assert (game.view("Blue").active.hex, game.view("Blue").active.spent) == (place, course.spent)


def test_a_route_is_judged_before_its_dice_are_rolled():
    table = flying(asteroids=[(20, 29)])
    assert table.refused(bs.Fly("F3 L L L")) == "Using Thrust Points" and not table.asked
    assert table.do(bs.Fly("F3 L"), 5, 1)["Ship"].heading == 5


def test_a_failed_reentry_drops_the_rest_of_a_route():
    ship = battle(bs.unit("Union", (6, 30), "down-left", 2, "Ship"), gravity=1).do(bs.Fly("F2 L"), 2)["Ship"]
    assert (ship.hex.q, ship.velocity, ship.heading) == (6, 0, 5)


def test_a_move_concerns_the_moving_unit_and_the_hex_that_it_reaches():
    table = flying()
    assert table.rules.concerns(table.state, bs.Forward(2)) == (("Ship",), None, Hex.at(20, 28))
    assert table.rules.concerns(table.state, bs.Fly("F2 R F")) == (("Ship",), None, Hex.at(20, 28).step(1))


def test_leaving_the_map_loses_the_battle():
    table = battle(bs.unit("Union", (5, 1), 0, 3)).next_turn()
    assert (table.fate("Union"), table.outcome.winner) == ("left the map", "Red")


def test_special_actions_come_first_and_fit_the_craft():
    assert flying().play(bs.Forward()).refused(bs.Evade()) == "Special Actions"
    assert flying("Shilone").refused(bs.RollOver()) == "Roll-Over"
    assert flying().refused(bs.ChangeFormation("loose")) == "Change Formation"


def test_stored_thrust_pays_for_a_turn_that_is_too_dear():
    table = flying(velocity=11, stored_thrust=True).play(bs.StoreThrust())
    assert table.refused(bs.SpendStored("turn left")) == "Optional Thrust Point Use"
    table.next_turn().play(bs.StoreThrust(), bs.SpendStored("turn left"))
    assert (table["Ship"].heading, table["Ship"].stored) == (5, 0)


def test_stored_thrust_is_lost_by_easing_off_and_needs_its_option():
    assert flying(stored_thrust=True).play(bs.StoreThrust()).next_turn().next_turn()["Ship"].stored == 0
    assert flying().refused(bs.StoreThrust()) == "Optional Thrust Point Use"


def test_a_jumpship_saves_five_turns_for_one_point():
    table = flying("Invader", 0, stored_thrust=True)
    for _ in range(4):
        table.play(bs.StoreThrust())
        assert bs.SpendStored("speed up") not in table.offered
        table.next_turn()
    assert table.play(bs.StoreThrust(), bs.SpendStored("speed up"))["Ship"].velocity == 1


def test_the_advanced_movement_example():
    table = flying(velocity=5, separate_facing=True).play(bs.Fly("F5 L"))
    assert (table["Ship"].heading, table["Ship"].facing, table["Ship"].spent) == (0, 5, 1)
    assert table.next_turn().refused(bs.Thrust(-1)) == "Optional Facing"
    table.play(bs.Fly("F4 H F"))
    assert (table["Ship"].hex, table["Ship"].spent) == (Hex.at(20, 21).step(5), 5)
    ship = table.next_turn().play(bs.Fly("L L L -2")).next_turn()["Ship"]
    assert (ship.hex, ship.velocity, ship.facing) == (Hex.at(20, 21).step(5, 4), 3, 2)


@pytest.mark.parametrize(("option", "used"), [(True, 3), (False, 0)])
def test_thrust_burns_fuel_only_under_the_option(option, used):
    ship = flying(fuel=option).play(bs.Thrust(3)).next_turn()["Ship"]
    assert ship.craft.design.fuel - ship.craft.fuel == used


def test_a_dry_tank_stops_the_engines():
    design = bs.Design("Dry", "spheroid", 900, (9,) * 4, 3, 5, fuel=2, heat_sinks=1, bays=bs.design("Union").bays)
    table = flying(design, 1, fuel=True, turn_limit=3)
    assert table.refused(bs.Thrust(3)) == "Thrust Points"
    assert table.play(bs.Thrust(2)).next_turn()["Ship"].craft.max_thrust == 0


@pytest.mark.parametrize(("rolls", "armor"), [([6], 18), ([5, 1], 8)])
def test_flying_through_an_asteroid(rolls, armor):
    assert flying(asteroids=[(20, 29)]).next_turn(rolls)["Ship"].craft.armor_on("nose") == armor


def test_a_veteran_crew_adds_one_to_its_control_roll():
    table = battle(bs.unit("Union", (20, 30), 0, 3, quality="veteran"), asteroids=[(20, 29)])
    assert table.next_turn([5])["Union"].craft.armor_on("nose") == 18


def test_an_evading_coast_spends_one_point_and_says_so():
    table = battle(bs.unit("Union", (10, 10), 0, 1)).play(bs.Evade()).next_turn()
    assert "velocity 1, 1 thrust spent" in table.told


@pytest.mark.parametrize(("order", "rolls"), [(bs.Evade(), 1), (bs.Thrust(3), 3), (bs.Forward(), 0)])
def test_with_no_bridge_each_point_of_thrust_takes_a_roll(order, rolls):
    table = battle(bs.unit(hurt("Union", bridge=4), (10, 10), 0, 1)).play(order).next_turn([11] * rolls)
    assert not table["Union"].out_of_control


@pytest.mark.parametrize(("thrust", "needs"), [(3, "bridge 1 = 7"), (4, "overthrust 2 = 9")])
def test_overthrust_is_judged_by_the_drive_as_it_was_during_the_move(thrust, needs):
    ship = bs.unit(hurt("Union", bridge=1).with_armor("aft", 0), (10, 30))
    table = battle(gunboat(3, at=(10, 30)), ship).order("Union", bs.Thrust(thrust))
    table.fire(bs.FireAt("Union"), rolls=[12, 6, 3, 12])
    assert table["Union"].craft.safe_thrust == 2 and needs in table.told


@pytest.mark.parametrize(
    "ship", [hurt("Invader", radar=1), replace(hurt("Union", fusion_plant=1), shed_first=("drive",))]
)
def test_a_ship_with_no_thrust_that_can_still_act_keeps_its_place_in_the_order(ship):
    table = battle(bs.unit("Shilone", (10, 20)), bs.unit(ship, (10, 10), name="Ship"))
    assert table.state.queue == ("Ship", "Shilone")


def test_a_hulk_drifts_last():
    table = battle(bs.unit(hurt("Union", fuel_system=1), (10, 10)), bs.unit("Shilone", (10, 20)))
    assert table.state.queue == ("Shilone", "Union")


def test_a_collision_deals_groups_of_four_and_no_block():
    table = battle(bs.unit(bs.new_craft("Union").with_armor("nose", 8), (10, 11), 0, 1), asteroids=[(10, 10)])
    table.play(bs.Forward(), rolls=[2, 2, 1, 1, 1, 4, 1, 6]).with_no_roll_left()
    assert len(table["Union"].sheet.crossed_out) == 12 and "block" not in table.told


def test_stored_thrust_is_one_hard_maneuver_for_a_damaged_bridge():
    table = battle(bs.unit(hurt("Union", bridge=1), (10, 30), 0, 1), stored_thrust=True)
    assert table.play(bs.StoreThrust(), bs.SpendStored("speed up"), rolls=[12]).until(turn=2)["Union"].velocity == 6


@pytest.mark.parametrize(
    ("craft", "rule"),
    [
        (replace(bs.new_craft("Union"), fuel=4), "Optional Thrust Point Use"),
        (bs.new_craft(replace(bs.design("Invader"), military=False)).with_damage("life support", 9), "Life Support"),
    ],
)
def test_storing_needs_the_full_thrust_and_a_crew_that_can_use_it(craft, rule):
    assert battle(bs.unit(craft, (10, 10)), stored_thrust=True, fuel=True).refused(bs.StoreThrust()) == rule


def test_a_unit_at_rest_may_stay_in_its_hex_and_speed_up_for_next_turn():
    table = battle(bs.unit("Union", (10, 10)))
    assert bs.SpeedUpAfterwards() in table.offered
    ship = table.play(bs.SpeedUpAfterwards(), bs.Thrust(1)).next_turn()["Union"]
    assert (str(ship.hex), ship.velocity, table.refused(bs.SpeedUpAfterwards())) == ("1010", 2, "Using Thrust Points")
    assert battle(bs.unit("Shilone", (3, 10)), gravity=1).refused(bs.SpeedUpAfterwards()) == "Gravity"


@pytest.mark.parametrize(("die", "fate", "armor"), [(1, "left the map", 18), (3, "is destroyed", 0)])
def test_damage_taken_on_the_way_off_the_map_still_tells(die, fate, armor):
    table = battle(bs.unit("Shilone", (10, 1), 0, 3), asteroids=[(10, 0)]).play(bs.EndMove(), rolls=[2, die])
    assert (table.fate("Shilone"), table.state.departures[0].unit.craft.armor) == (fate, (armor,))


@pytest.mark.parametrize(("column", "heading"), [(6, "down-right"), (3, "up-right")])
def test_courses_across_the_edge_of_the_air_are_flown_as_they_are_priced(column, heading):
    ship = bs.unit("Leopard", (column, 30), heading, 3, "Ship")
    view = battle(ship, gravity=1, separate_facing=True).until("movement").view("Blue")
    found = [course for listed in every_course(view).values() for course in listed if course.steps]
    assert {is_in_air(view, course.hex) for course in found} == {True, False}
    for course in found:
        after = view.copy()
        assert bs.Fly(course.route)._rehearse(after) is None, course
        if after.move and not after.move.is_halted:  # it has not flown into the ground
            unit = after.active
            assert (unit.hex, unit.heading, unit.facing, unit.velocity, unit.spent) == course[1:6], course
