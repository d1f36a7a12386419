from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace.aerobattle import flight, ground, gunnery, mapboard
from rulesbook.core.chance import chances
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.hexes import Hex
from tests.battlespace.aerobattle.positions import BOARD, depot, in_air, over_the_board
from tests.driver import Table

CORSAIR = aero.sortie("Corsair").fighter
MIDDLE = Hex.at(8, 8)


@pytest.mark.parametrize("conventional", [False, True])
def test_the_cheapest_courses_are_those_found_by_trying_every_one(conventional):
    best = {}
    for velocity in range(1, 8):
        run = aero.straight_hexes(velocity, conventional)
        for turns in product((-1, 0, 1), repeat=velocity):
            thrust, straight, place, facing = velocity, 0, Hex(0, 0), 0
            for turn in turns:
                place, straight = place.step(facing), straight + 1
                if turn:
                    thrust += 0 if straight >= run else 99 if conventional else 2
                    facing, straight = (facing + turn) % 6, 0
            best[place, facing] = min(thrust, best.get((place, facing), 99))
    courses = flight.courses(conventional, IN_FORCE.get())
    found = {ending: thrust for ending, (thrust, _, _) in courses.items() if thrust <= 7}
    assert found == {ending: thrust for ending, thrust in best.items() if thrust <= 7}


def test_house_hit_locations_treat_the_wings_alike_and_reach_the_fuselage():
    table = rb.table("battlespace", "aero-hit-location")
    columns = {angle: Counter(table.cell(die, angle).value for die in range(1, 7)) for angle in table.columns}
    assert all(column["fuselage"] for column in columns.values())
    assert all(columns[x]["left wing"] == columns[x]["right wing"] for x in ("fore", "aft", "above or below"))
    assert columns["left"]["left wing"] == columns["right"]["right wing"]


def test_losing_a_location_is_fatal_in_air_but_not_in_space():
    assert aero.take_hit(CORSAIR, 40, "fore", rb.rolls(1, 8)).fate == "loses its nose and falls"
    noseless = aero.take_hit(CORSAIR, 45, "fore", rb.rolls(1, 1), in_air=False)
    assert (noseless.fate, noseless.armor_on("fuselage"), noseless.lost_mounts) == ("", 55, ("nose 1", "nose 2"))
    assert aero.take_hit(noseless, 55, "fore", rb.rolls(1), in_air=False).fate == "breaks up"
    assert aero.take_hit(CORSAIR, 40, "aft", rb.rolls(1, 1), in_air=False).max_thrust == 0


@pytest.mark.parametrize(("roll", "told"), [(8, "rolls 8 and is unhurt"), (5, "rolls 5 and takes 3 rows")])
def test_ejecting_hurts_by_as_much_as_the_roll_falls_short(roll, told):
    assert told in in_air(aero.sortie("Stuka", (3, 9), altitude="NOE"), depot()).do(aero.Stall(), roll).told


def test_critical_hits():
    def hit(angle, *rolls, fighter=CORSAIR):
        return aero.take_hit(fighter, 1, angle, rb.rolls(rolls[0], 6, *rolls[1:]))

    assert len(hit("fore", 1, 1).working_mounts) == len(CORSAIR.working_mounts) - 1
    assert (hit("aft", 1, 4).safe_thrust, hit("aft", 1, 4).max_thrust) == (5, 8)
    assert hit("left", 3, 2).landing_modifier == 5
    assert (hit("left", 3, 3, 9).fuel, hit("left", 3, 3, 10).fate) == (72, "explodes")
    assert not hit("aft", 1, 3, 4).out_of_control and hit("aft", 1, 3, 3).out_of_control
    assert hit("aft", 1, 3, 3, 8, fighter=CORSAIR._replace(altitude=flight.LOW)).fate == "crashes"
    assert hit("aft", 1, 3, 4, fighter=CORSAIR._replace(bombs=("HE",))).out_of_control
    blind = hit("fore", 1, 4)
    assert aero.ground_to_hit("strike", blind).value == 10
    assert hit("fore", 1, 4, fighter=hit("fore", 1, 4, fighter=blind)).working_mounts == []


def test_air_to_air_numbers_arcs_and_angles():
    me = aero.sortie("Corsair", (5, 10), "north", "NOE", gunnery=3).fighter
    foe = aero.sortie("Stuka", (5, 2), "north", "NOE").fighter
    omni = aero.sortie("Clan OmniFighter", (5, 10), "north", "NOE").fighter
    assert [gunnery.air_to_hit(*x).value for x in ((me, foe), (me, foe, True), (omni, foe))] == [9, 6, 9]
    assert [mount.name for mount in gunnery.mounts_bearing(me, foe)] == ["nose 1", "nose 2"]
    assert [gunnery.angle_of_attack(me, foe._replace(facing=x)) for x in (0, 1, 3, 5)] == [
        "aft",
        "right",
        "fore",
        "left",
    ]
    above = foe._replace(hex=Hex.at(5, 8), altitude=3)
    assert not gunnery.mounts_bearing(me, above) and gunnery.mounts_bearing(me, above._replace(altitude=2))
    assert gunnery.angle_of_attack(me, above) == "above or below"


def test_a_mapboard_takes_columns_and_rows():
    assert aero.Mapboard((10, 8), [((4, 5), 2)]) == aero.Mapboard(BOARD, ((Hex.at(4, 5), 2),))


def test_scatter():
    dive, ripple = (chances(lambda dice, x=x: aero.scatter(MIDDLE, 2, dice, x)) for x in (False, True))
    assert set(dive) == {MIDDLE.step(way, far) for way in range(6) for far in range(1, 7)}
    assert set(ripple) == {MIDDLE.step(way, far) for way in (1, 2, 3) for far in range(1, 7)}
    assert aero.scatter(MIDDLE, 0, rb.rolls(2, 3), ripple=True) == MIDDLE.step(5, 3)


def test_return_fire_needs_range_height_and_at_noe_a_long_look():
    unit, board = aero.ground_unit("Tank", (5, 8), 50, [(5, 9), (8, 15)], movement=1), aero.Mapboard(BOARD)
    line, low = mapboard.attack_line(MIDDLE, 0), CORSAIR._replace(altitude=flight.LOW)
    assert [len(ground.return_weapons(unit, low._replace(altitude=x), line, board)) for x in (3, 4, 5)] == [2, 1, 0]
    assert ground.return_weapons(unit._replace(is_infantry=True), low, line, board) == []
    skimming = low._replace(altitude=flight.NOE)
    ridge = replace(board, hills=tuple((Hex.at(6, row), 2) for row in range(4, 13)))
    assert ground.return_weapons(unit, skimming, line, board) and not ground.return_weapons(unit, skimming, line, ridge)
    numbers = [
        ground.return_to_hit(x, y, line).value
        for x, y in ((unit, low), (unit, skimming), (unit._replace(hex=MIDDLE), low))
    ]
    assert numbers == [11, 13, 9]


def test_climbing_diving_and_bombs_change_how_far_a_fighter_gets():
    def reach(altitude, **more):
        game = in_air(aero.sortie("Stuka", (3, 13), "north", "medium", **more), depot())
        flights = [x for x in game.legal_actions() if isinstance(x, aero.FlyTo) and x.altitude == altitude]
        return max(13 - x.hex.row for x in flights)

    assert [reach(x) for x in ("medium", "very high", "low", "very low")] == [8, 4, 8, 9]
    assert reach("medium", bombs=["HE"] * 6) == 6


def test_moving_burns_fuel_and_too_much_is_refused():
    game = in_air(aero.sortie("Stuka", (3, 13), "north"), depot())
    assert "takes 9 thrust" in game.refusal(aero.FlyTo(Hex.at(3, 4), "north", "medium")).reason
    game.play(aero.FlyTo(Hex.at(3, 5), "north", "medium"))
    assert game.view("Us").fighters["Stuka"].fuel == 74


def test_a_stall_drops_a_level_but_a_vtol_hovers():
    vtol = replace(bs.design("Interceptor"), conventional="propeller")
    for craft, level in (("Stuka", 3), (vtol, 4)):
        game = in_air(aero.sortie(craft, (3, 9), name="A"), depot())
        game.play(aero.Stall())
        assert game.view("Us").fighters["A"].altitude == level
    game = in_air(aero.sortie("Stuka", (3, 9), altitude="NOE"), depot(), dice=[8])
    game.play(aero.Stall())
    assert game.outcome.winner == "Them"


def duel(*dice):
    game = in_air(
        aero.sortie("Corsair", (3, 10), name="A"), aero.sortie("Seydlitz", (3, 5), "south", name="B"), dice=dice
    )
    game.play(aero.FlyTo(Hex.at(3, 9), "north", "medium"))
    game.play(aero.FlyTo(Hex.at(3, 6), "south", "medium"))
    return game


def test_heat_limits_a_volley_and_a_doomed_fighter_still_fires():
    game = duel(6, 1, 1, 6, 1, 8, 6, 1, 1)
    assert "19 heat" in game.refusal(aero.Shoot("B", ("nose 1", "nose 2", "left wing"))).reason
    game.play(aero.Shoot("B", ("nose 1", "nose 2")))
    game.play(aero.Shoot("A", ("nose 1",)))
    game.play(aero.HoldFire())
    assert game.outcome.winner == "Us" and game.view("Us").fighters["A"].armor_on("nose") == 35


def test_a_fighter_out_of_control_tumbles_two_levels_and_may_crash():
    game = duel(6, 4, 6, 4, 3, 3, 8)
    for action in (aero.Shoot("B", ("nose 1",)), aero.HoldFire(), aero.HoldFire(), aero.Stall()):
        game.play(action)
    assert game.view("Us").fighters["B"].altitude == 2
    while game.to_act:
        game.play(aero.HoldFire())
    assert game.view("Us").fighters["B"].fate == "crashes"


def damage(game):
    return [unit.damage for unit in game.view("Us").ground.values()]


def test_a_strafing_run_rolls_for_all_in_its_five_hexes_with_energy_weapons_only():
    units = depot("Near", (8, 10)), depot("Far", (8, 6), cover=2), depot("Clear", (8, 5))
    game = over_the_board("low", *units, dice=[8, 9])
    assert "mounts that can" in game.refusal(aero.Strafe(Hex.at(8, 10), ("nose 1",))).reason
    game.play(aero.Strafe(Hex.at(8, 10), ("left wing 1",)))
    assert damage(game) == [10, 0, 0] and "groups of 5, 5" in str(game.log)


def test_a_strike_is_easy_on_a_building_and_barred_by_height_or_a_hill():
    game = over_the_board("low", depot(is_immobile=True), dice=[4])
    game.play(aero.Strike("Depot", ("nose 1",)))
    assert damage(game) == [7]
    assert "NOE, very low, low" in over_the_board("medium", depot()).refusal(aero.Strike("Depot", ("nose 1",))).reason
    assert (
        "dead zone"
        in over_the_board("NOE", depot(), hills=((Hex.at(8, 10), 3),)).refusal(aero.Strike("Depot", ("nose 1",))).reason
    )


def test_each_dive_bomb_scatters_by_itself_and_the_load_lightens():
    bombs = ("HE", "cluster", "inferno", "mine")
    game = over_the_board("medium", depot(), depot("North", (8, 5)), bombs=bombs, dice=[5, 1, 3, 4, 1, 2, 1, 5, 4, 6])
    game.play(aero.DiveBomb(MIDDLE, bombs))
    sky = game.view("Us")
    assert damage(game) == [5, 10] and "on the back" in str(game.log)
    assert (sky.fires, len(sky.mines), sky.fighters["Stuka"].safe_thrust) == ((MIDDLE.step(1),), 7, 5)


def test_a_ripple_rolls_for_each_hex():
    game = over_the_board("high", depot(), depot("Next", (8, 7)), bombs=["HE"] * 3, dice=[11, 10, 3, 2, 1])
    assert "one or two" in game.refusal(aero.RippleBomb(MIDDLE, ("HE",) * 3, 1)).reason
    game.play(aero.RippleBomb(MIDDLE, ("HE",) * 3, 2))
    assert damage(game) == [20, 0]


def test_tag_helps_the_bombers():
    pair = [aero.sortie("Stuka", (10, 9), name=name, bombs=[load]) for name, load in (("A", "HE"), ("B", "TAG"))]
    game = in_air(pair, depot(), dice=[6, 4, 1])
    for action in [
        *[aero.FlyTo(BOARD, "north", "medium")] * 2,
        aero.DiveBomb(MIDDLE, ("HE",)),
        aero.Designate("Depot"),
    ]:
        game.play(action)
    assert damage(game) == [10]


def test_the_attack_line_decides_the_return_fire():
    for through, dice, armor in ((MIDDLE, [9, 1, 1], 33), (Hex.at(7, 8), [9], 48)):
        game = over_the_board("low", depot(weapons=[(15, 9)]), dice=dice)
        game.play(aero.PassOver(through))
        game.play(aero.ReturnFire("Stuka"))
        assert game.view("Us").fighters["Stuka"].armor_on("nose") == armor


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: aero.sortie("Seydlitz", bombs=["Arrow IV"]).fighter, "0 to 4 units"),
        (lambda: aero.sortie("Stuka", bombs=4), "by kind"),
        (lambda: aero.ground_unit("Tank", (1, 1), 5, (5, 18)), "pairs of damage and range"),
        (lambda: aero.sortie("Union").fighter, "for fighters"),
        (lambda: aero.sortie("Stuka", altitude="orbit"), "very high"),
        (lambda: aero.air_battle({"A": aero.sortie("Stuka"), "B": depot()}), "mapboard"),
        (lambda: aero.air_battle({"A": aero.sortie("Stuka"), "B": aero.sortie("Stuka")}), "its own name"),
    ],
)
def test_a_bad_set_up_says_why(make, told):
    with pytest.raises(rb.BadInput, match=told):
        make()


@pytest.mark.parametrize("scenario", ["aero-dogfight", "aero-ground-attack", "aero-space-dogfight"])
def test_standard_beats_random_from_either_side(scenario):
    assert rb.play_out(rb.new_game("battlespace", scenario, seed=1), "standard", "random").outcome.winner == "Davion"
    assert rb.play_out(rb.new_game("battlespace", scenario, seed=1), "random", "standard").outcome.winner == "Kurita"


def test_an_order_that_names_a_mount_twice_or_a_hex_off_the_mapboard_is_refused():
    game = over_the_board("low", depot(), bombs=["HE"])
    assert game.refused(aero.Strike("Depot", ("nose 1", "nose 1"))) == "Strike"
    assert game.refused(aero.Strafe(Hex.at(8, 18), ("left wing 1",))) == "Air-to-Ground Fire"
    assert game.refused(aero.DiveBomb(MIDDLE, ("HE", "HE"))) == game.refused(aero.Designate("Depot")) == "Bombing"


def test_an_order_says_what_it_concerns():
    game = in_air(aero.sortie("Stuka", (10, 9), altitude="low"), depot())
    assert game.rules.concerns(game.state, aero.FlyOn()) == (("Stuka",), None, BOARD)
    game.play(aero.FlyOn())
    assert game.rules.concerns(game.state, aero.Strike("Depot", ("nose 1",))) == (("Stuka",), "Depot", MIDDLE)


def test_a_side_may_have_the_name_of_an_enemy_unit():
    sides = {"Us": aero.sortie("Stuka", (3, 9), name="Them"), "Them": aero.sortie("Stuka", (20, 9), name="Us")}
    game = Table.new("battlespace", aero.air_battle(sides), dice="typed")
    assert game.to_act == "Us"
    assert game.do(aero.Scramble(), 2, 3).to_act == "Us" and game.state.active.name == "Them"
