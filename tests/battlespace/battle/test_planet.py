from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from tests.battlespace.positions import battle, gunboat, hurt


def near_planet(craft, altitude, heading, velocity, red=None, gravity=1, **more):
    return battle(bs.unit(craft, (altitude, 10), heading, velocity, "Ship", **more), red, gravity=gravity)


@pytest.mark.parametrize(("side", "row"), [("right", 14), ("left", 13)])
def test_gravity_pulls_a_moving_unit_to_the_hex_that_its_owner_picks(side, row):
    ship = near_planet("Union", 11, "right", 3).play(bs.FallTo(side)).next_turn()["Ship"]
    assert (ship.hex.column, ship.hex.row, ship.velocity) == (10, row, 3)


def test_re_entry_succeeds_on_four_and_fails_at_five_damage_a_point():
    assert near_planet("Union", 6, "down-right", 1).next_turn([4])["Ship"].hex.q == 5
    table = near_planet("Union", 6, "down-right", 3).play(bs.Forward(3), rolls=[2])
    assert (table["Ship"].hex.q, table["Ship"].velocity) == (6, 0)
    ship = table.next_turn([12])["Ship"]  # gravity then brings a second roll
    assert (ship.craft.armor_on("nose"), ship.hex.q) == (8, 5)


def test_damage_makes_re_entry_harder():
    assert bs.reentry_number(hurt("Union", bridge=1, transit_drive=2, radar=1)).value == 8
    assert bs.reentry_number(hurt("Union", fuel_system=1)).value == 9


def test_a_warship_burns_up():
    assert near_planet("Lola III", 6, "right", 1).next_turn().fate("Ship") == "burns up"


@pytest.mark.parametrize(("gravity", "altitude"), [(1.5, 6), (2, 5)])
def test_climbing_to_space_needs_thrust(gravity, altitude):
    assert near_planet("Union", 5, "up-right", 1, gravity=gravity).play(bs.Forward())["Ship"].hex.q == altitude
    assert [bs.escape_thrust(g) for g in (0.5, 0.75, 1, 1.4, 1.5, 2)] == [2, 3, 4, 4, 5, 6]


def test_air_doubles_the_cost_of_speed_and_drags():
    table = near_planet("Leopard", 3, "right", 2).play(bs.Thrust(2))
    assert table["Ship"].spent == 4
    assert (table.next_turn()["Ship"].velocity, table["Ship"].hex.q) == (3, 3)


def test_overspeed_burns_the_nose_and_a_failed_control_roll_costs_altitude():
    blue = [bs.unit("Leopard", (2, 10), "right", 8, "Ship"), bs.unit("Union", (40, 5))]
    table = battle(blue, gravity=1).next_turn([5])
    assert (table["Ship"].craft.armor_on("nose"), table["Ship"].out_of_control, table["Ship"].hex.q) == (4, True, 1)


def test_an_out_of_control_craft_crashes_on_reaching_the_ground():
    assert near_planet("Leopard", 1, "right", 4).next_turn([5]).fate("Ship") == "crashes"


@pytest.mark.parametrize(("craft", "damage", "number"), [("Union", 0, 7), ("Leopard", 11, 8), ("Shilone", 0, 5)])
def test_control_numbers_in_air(craft, damage, number):
    assert bs.control_number(bs.new_craft(craft), air_damage=damage).value == number


def test_a_spheroid_is_slow_but_hovers():
    assert near_planet("Union", 3, "right", 2).refused(bs.Thrust(1)) == "Atmosphere"
    assert near_planet("Union", 3, "right", 0).refused(bs.Hover()) == "Hover"
    assert near_planet("Leopard", 3, "up-left", 0).refused(bs.Hover()) == "Hover"
    assert near_planet("Union", 3, "up-left", 0).play(bs.Hover()).next_turn()["Ship"].hex.q == 3
    assert near_planet("Union", 3, "up-left", 0).next_turn()["Ship"].hex.q == 2


def test_a_craft_at_rest_in_a_ground_hex_crashes():
    assert near_planet("Leopard", 0, "right", 0).next_turn().fate("Ship") == "crashes"


@pytest.mark.parametrize(("kind", "ceiling"), [("interceptor", 2), ("propeller", 1)])
def test_conventional_aircraft_have_a_ceiling_and_turn_cheaply(kind, ceiling):
    plane = replace(bs.design("Interceptor"), conventional=kind)
    assert near_planet(plane, 0, "up-right", 3).play(bs.Forward(3))["Ship"].hex.q == ceiling
    assert near_planet(plane, 1, "right", 3).play(bs.Fly("F L"))["Ship"].spent == 1


def test_range_through_air():
    assert [bs.range_through_air(n) for n in range(7)] == ["short"] * 2 + ["medium"] * 2 + ["long"] * 2 + [
        "out of range"
    ]
    table = battle(
        gunboat(1, at=(3, 10), heading="right", velocity=2), bs.unit("Leopard", (3, 12), "right", 2), gravity=1
    )
    assert table.fire(bs.FireAt("Leopard"), rolls=[2]).last_to_hit() == {"medium range": 8}


@pytest.mark.parametrize(("kind", "may_fire"), [("laser", False), ("naval laser", True)])
def test_only_capital_bays_fire_through_the_interface(kind, may_fire):
    red = [bs.unit("Leopard", (4, 9), "right", 2), bs.unit("Union", (5, 9), "right", 1)]
    table = battle(gunboat(1, kind=kind, at=(7, 10), heading="down-right"), red, gravity=1).until("combat")
    assert bs.FireAt("Union") in table.offered and (bs.FireAt("Leopard") in table.offered) == may_fire


def ground_table(target, **more):
    return near_planet("Shilone", 0, "right", 2, [bs.unit("SDS base", (0, 59)), target], **more)


def test_each_fighter_strafes_by_itself_and_the_ground_shoots_back():
    mech = bs.unit("BattleMech", (0, 12), landed=True, terrain=1, gunnery=3, weapons=[10, 8])
    table = ground_table(mech).fire(bs.Strafe("BattleMech", 3), rolls=[7, 7, 6, 9, 8, 12])
    assert "ground unit 6 + terrain 1 = 7; 2 of 3 hit, for 80 BattleTech points in 16 groups of 5" in table.told
    assert (table["BattleMech"].craft.armor, table["Ship"].craft.armor) == ((7,), (27,))


def test_a_dropship_hits_a_building_on_four_from_its_own_hex_only():
    red = [bs.unit("SDS base", (0, 59)), bs.unit("Building", (0, 12)), bs.unit("Building", (0, 13), name="Next")]
    table = near_planet("Leopard", 0, "right", 2, red).until("combat")
    assert table.refused(bs.Aim("Next", "nose PPC")) == "Ground Attacks"
    assert table.fire(bs.Aim("Building", "aft laser"), rolls=[4])["Building"].craft.armor == (10,)


def test_an_sds_base_fires_up_its_wedge_on_a_six():
    red = [
        bs.unit("Union", (7, 9), "right", 1),
        bs.unit("Leopard", (8, 9), "right", 1),
        bs.unit("Shilone", (5, 9), "right", 1),
    ]
    red.append(bs.unit("Avenger", (5, 19), "right", 1))
    table = battle(bs.unit("SDS base", (0, 10)), red, gravity=1).until("combat")
    assert {action.target for action in table.offered if isinstance(action, bs.FireAt)} == {"Union", "Shilone"}
    assert table.refused(bs.Aim("Shilone", "naval PPC")) == "WarShips"
    table.fire(bs.Aim("Shilone", "missile battery"), rolls=[6])
    assert table.last_to_hit() == {"surface to orbit": 6} and table["Shilone"].craft.armor == (23,)


@pytest.mark.parametrize(("rolls", "points"), [([10], 110), ([9, 1, 2], 70), ([6, 1, 4], 0)])
def test_bombardment_scatters_and_falls_off(rolls, points):
    blue = [bs.unit("Lola III", (6, 10), "down-right"), bs.unit("Union", (40, 5))]
    forces = blue, [bs.unit("Building", (0, 13)), bs.unit("SDS base", (0, 59))]
    table = battle(*forces, gravity=1, bombardment=True).fire(bs.Aim("Building", "nose naval laser"), rolls=rolls)
    assert table["Building"].craft.armor == (12 - points // 10,)
    without = battle(*forces, gravity=1).next_turn().now.history()
    assert all(moment.state.job.step != "combat" for moment in without)


def test_an_alamo_levels_the_ground_even_on_a_near_miss():
    table = ground_table(bs.unit("Building", (0, 12)), alamos=1)
    assert table.fire(bs.LaunchAlamo("Building"), rolls=[6, 1, 6]).fate("Building") == "is vaporized"
    assert [tuple(bs.nuclear_blast(n)) for n in (25, 50, 51)] == [
        (500, True, True),
        (0, False, True),
        (0, False, False),
    ]


def dropping(altitude, velocity, troops="BattleMech", count=1, ship="Union", **more):
    cargo = [bs.unit(troops, name=f"T{n}", aboard="Ship") for n in range(count)]
    return battle([bs.unit(ship, (altitude, 10), "right", velocity, "Ship"), *cargo], gravity=1, **more)


def test_troops_fall_a_row_a_turn_and_landing_them_wins():
    table = dropping(2, 2, ship="Leopard", goals=[bs.Goal("Blue", land=1)]).play(bs.Drop("T0")).next_turn()
    assert table["T0"].hex.q == 1
    table.play(bs.Thrust(1)).next_turn([4])
    assert (table["T0"].place, table.outcome.winner) == ("landed", "Blue")


@pytest.mark.parametrize(("roll", "survives"), [(8, True), (7, False)])
def test_a_cocoon_needs_an_eight(roll, survives):
    table = dropping(7, 1).play(bs.Drop("T0")).next_turn().play(bs.Fly("F L L")).next_turn([12, roll])
    assert ("T0" in table.state.units) == survives


def test_limits_on_dropping():
    assert bs.Drop("T1") in dropping(9, 2, count=2).play(bs.Drop("T0")).offered
    assert dropping(3, 3, ship="Leopard").refused(bs.Drop("T0")) == "Dropping Troops"
    assert dropping(9, 0, "Battle armor").refused(bs.Drop("T0")) == "Dropping Troops"
    assert dropping(9, 0, count=5).play(*(bs.Drop(f"T{n}") for n in range(4))).refused(bs.Drop("T4")) == "Bay Doors"
    assert dropping(9, 0, ship=bs.new_craft("Union").with_damage("bay 1 door", 2)).refused(bs.Drop("T0")) == "Bay Doors"


def test_failed_landings():
    assert bs.landing_number(25, {"gyro hits": 1, "hip hits": 1}).value == 12
    assert tuple(bs.touch_down(6, 55, rb.rolls(4, 2, 7))) == (2, 12, "north-east", 7, 0)
    assert bs.touch_down(8, 55, rb.rolls(2, 1, 20, 3)).mapboards == 6
    assert bs.touch_down(4, 1, rb.rolls(2, 5, 9, 1, 2), troopers=2).damage == 14
    assert bs.touch_down(10, 55, rb.rolls(2)).is_destroyed


def test_the_owner_picks_where_a_jumpship_and_dropped_troops_fall():
    blue = [bs.unit("Union", (9, 10), name="Ship"), bs.unit("BattleMech", name="T", aboard="Ship")]
    table = battle([*blue, bs.unit("Invader", (12, 10))], gravity=1).play(bs.Drop("T")).until("falling")
    assert table.offered == [bs.FightOn(), *(bs.LetFall(name, "left") for name in ("Ship", "T", "Invader"))]
    assert table.refused(bs.LetFall("Far", "left")) == "Gravity"
    left = table.copy().play(bs.LetFall("T", "left"), bs.LetFall("Invader", "left")).next_turn()
    table.next_turn()
    assert [table[name].hex.row - left.state.units[name].hex.row for name in ("Ship", "T", "Invader")] == [0, 1, 1]


def test_the_prompt_says_which_way_each_unit_will_fall():
    table = battle([bs.unit("Invader", (12, 10)), bs.unit("Merchant", (14, 10))], gravity=1).until("falling")
    assert "To the right: Invader, Merchant." in table.prompt and "left" not in table.prompt
    assert "To the right: Merchant. To the left: Invader." in table.play(bs.LetFall("Invader", "left")).prompt


def test_a_side_whose_units_all_chose_in_their_moves_is_not_stopped_for_gravity():
    assert all(x.state.job.step != "falling" for x in near_planet("Union", 9, "right", 1).next_turn().now.history())


def test_falling_into_an_asteroid_takes_a_roll():
    table = battle(bs.unit("Union", (10, 30)), gravity=1, asteroids=[(9, 29), (9, 30)]).next_turn([5, 1])
    assert table["Union"].craft.armor_on("nose") == 8


def test_the_air_counts_in_every_control_roll():
    table = battle(gunboat(1, at=(4, 30), velocity=2), bs.unit("Shilone", (4, 29), 0, 3), gravity=1)
    assert table.fire(bs.FireAt("Shilone"), rolls=[12, 4])["Shilone"].out_of_control
    assert not table.next_turn([5])["Shilone"].out_of_control
    table = near_planet(hurt("Union", bridge=1), 3, "right", 0).play(bs.Thrust(2)).next_turn([12])
    assert "bridge 1 + overthrust 2 + spheroid in atmosphere 1 = 10" in table.told
    table = battle(bs.unit("Shilone", (4, 30), 0, 1), gravity=1, asteroids=[(4, 29)]).do(bs.Forward(), 5)
    assert not table["Shilone"].hit


def out_of_control_in_the_interface(way):
    table = battle(bs.unit(hurt("Union", bridge=1), (5, 50), 0, 3), gravity=1)
    return table.play(bs.Fly(f"F3 {way} {way}")).next_turn([2], rest=2)


def test_an_out_of_control_ship_cannot_climb_out_of_the_interface():
    assert out_of_control_in_the_interface("R").until(turn=3, rest=2)["Union"].hex.q == 5


def test_an_out_of_control_ship_burns_up_if_it_drifts_down_from_the_interface():
    assert out_of_control_in_the_interface("L").until(turn=3, rest=2).fate("Union") == "burns up"


def test_a_dip_into_thick_air_burns_as_much_as_stopping_there():
    table = near_planet("Seydlitz", 3, "down-right", 7).play(bs.Fly("F1 R R R F1 L F5")).next_turn([12])
    assert "1 too fast for Row 2: 5 on the nose" in table.told and table["Ship"].hex.q > 2


def test_stored_thrust_keeps_to_a_spheroids_limit_and_cannot_undo_a_failed_re_entry():
    table = battle(bs.unit("Union", (3, 10), "right", 1), gravity=1, stored_thrust=True)
    assert "speeds up by 1:" in table.play(bs.StoreThrust(), bs.SpendStored("speed up")).told
    table = battle(bs.unit("Union", (6, 10), "down-right", 1), gravity=1, stored_thrust=True).do(bs.StoreThrust(), 2)
    assert table.refused(bs.SpendStored("speed up")) == "Optional Thrust Point Use"


def test_an_interceptor_cannot_start_above_its_ceiling():
    with pytest.raises(rb.BadInput, match="ceiling"):
        near_planet("Interceptor", 3, "right", 1)


def test_half_of_a_loose_formation_strafes():
    table = ground_table(bs.unit("Building", (0, 12)), loose=True).until("combat")
    assert table.refused(bs.Strafe("Building", 4)) == "Ground Attacks" and bs.Strafe("Building", 3) in table.offered


def test_the_ground_fires_back_at_an_alamo_run():
    table = ground_table(bs.unit("BattleMech", (0, 12), landed=True, weapons=[20]), alamos=1)
    assert table.fire(bs.LaunchAlamo("BattleMech"), rolls=[10, 10, 12])["Ship"].craft.armor == (26,)


def over_two_buildings(**more):
    bays = tuple(bs.Bay(arc, "laser", 1, (factor,) * 4) for arc, factor in (("nose", 1), ("fore-left", 1), ("aft", 3)))
    ship = bs.unit(replace(gunboat().craft, bays=bays), (0, 12), name="Ship", landed=True, **more)
    buildings = [bs.unit("Building", (0, 12), name=name) for name in "AB"]
    return battle(ship, [bs.unit("SDS base", (0, 59)), *buildings], gravity=1).until("combat")


def test_a_dropship_even_landed_fires_on_the_ground_within_its_arcs():
    table = over_two_buildings().play(bs.Aim("A", "nose laser"))
    assert table.refused(bs.Aim("A", "aft laser")) == "Ground Attacks"
    assert bs.Aim("A", "aft laser") not in table.offered and bs.Aim("B", "aft laser") in table.offered
    assert [attack.bay for attack in table.play(bs.FireAt("A")).state.attacks] == [0, 1]
    assert [attack.bay for attack in over_two_buildings().play(bs.FireAt("A")).state.attacks] == [1, 2]


def test_only_capital_bays_bombard_even_an_airless_world():
    bays = bs.Bay("nose", "laser", 1, (5,) * 4), bs.Bay("nose", "naval laser", 1, (5,) * 4)
    ship = bs.unit(bs.new_craft(replace(bs.design("Lola III"), bays=bays)).with_damage("CIC"), (6, 10), "down-right")
    red = [bs.unit("Building", (0, 13)), bs.unit("SDS base", (0, 59))]
    table = battle(ship, red, gravity=1, airless=True, bombardment=True).until("combat")
    assert table.refused(bs.Aim("Building", "nose laser")) == "Orbit to Surface Bombardment"
    assert "bombardment 10 + CIC 1 = 11" in table.fire(bs.FireAt("Building"), rolls=[11]).told


def test_two_units_a_turn_leave_each_door_of_a_landed_ship():
    mechs = [bs.unit("BattleMech", name=f"T{n}", aboard="Overlord") for n in range(5)]
    table = battle([bs.unit("Overlord", (0, 10), landed=True), *mechs], gravity=1)
    assert table.play(*(bs.Drop(f"T{n}") for n in range(4))).refused(bs.Drop("T4")) == "Bay Doors"


def test_troops_leave_only_by_the_doors_of_their_own_bay():
    design = replace(bs.design("Union"), holds=(bs.Hold("mechs", 2), bs.Hold("mechs", 2)))
    table = dropping(9, 0, count=4, ship=design).play(bs.Drop("T0"))
    assert [order.unit for order in table.offered if isinstance(order, bs.Drop)] == ["T2", "T3"]
    assert table.next_turn()["T2"].berths == (1,)


def test_fighters_and_shuttles_share_a_ships_bays():
    aboard = [bs.unit("Shilone", fighters=2, aboard="Union"), bs.unit("Assault shuttle", aboard="Union")]
    with pytest.raises(rb.BadInput, match="no bay"):
        battle([bs.unit("Union", (10, 10)), *aboard])
