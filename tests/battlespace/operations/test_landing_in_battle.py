"""Landing, braking and lifting off, with air and without, through `game.play`."""

from itertools import product

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import operations as ops
from rulesbook.battlespace.opponents.battle import planning
from rulesbook.study import odds
from tests.battlespace.positions import undisturbed


@pytest.mark.parametrize(("name", "velocity"), [("Union", 0), ("Leopard", 1)])
def test_landing_and_lifting_off_again(name, velocity):
    table = undisturbed(bs.unit(name, (0, 9), name="S"), gravity=1, landing_ground="paved surface", dice=[4, 4])
    table.order("S", ops.Land())
    table.until(turn=2)
    assert table["S"].place == "landed" and not table["S"].craft.marked
    table.order("S", ops.LiftOff())
    table.until(turn=3)
    assert (table["S"].place, table["S"].velocity) == ("flying", velocity)


def test_damaged_gear_makes_a_landing_fail_and_a_moving_ship_cannot_land():
    table = undisturbed(
        bs.unit(bs.new_craft("Union").with_damage("landing gear"), (0, 9), name="S"), gravity=1, dice=[7]
    )
    table.order("S", ops.Land())
    table.until(turn=2)
    assert table["S"].craft.is_destroyed("landing gear")
    with pytest.raises(rb.IllegalAction, match="velocity 0"):
        undisturbed(bs.unit("Union", (0, 9), 0, 1, "S"), gravity=1).order("S", ops.Land())


def short_final(*dice, craft="Leopard", piloting=4, **setup):
    ship = bs.unit(craft, (0, 9), name="S", piloting=piloting)
    return undisturbed(ship, **{"gravity": 1, "landing_ground": "paved surface", "runway": 450, **setup}, dice=dice)


@pytest.mark.parametrize(
    ("order", "dice", "is_wrecked"),
    [(ops.Land(), [5], True), (ops.Brake(), [7, 4], False), (ops.Brake(), [6, 5], True), (ops.Brake(), [3, 6], False)],
)
def test_enough_braking_spares_the_penalty_for_a_short_runway(order, dice, is_wrecked):
    table = short_final(*dice)
    table.order("S", order)
    table.until(turn=2)
    assert (table["S"].place, table["S"].craft.is_destroyed("landing gear")) == ("landed", is_wrecked)


def test_a_pilot_who_just_fails_to_brake_may_circle_and_try_again():
    table = short_final(3, 7, 4)
    table.order("S", ops.Brake(circle=True))
    table.until(turn=2)
    assert table["S"].place == "flying" and not table["S"].hovering
    table.order("S", ops.Brake(circle=True))
    table.until(turn=3)
    assert table["S"].place == "landed" and not table["S"].craft.marked


def test_a_pilot_who_fails_by_five_must_land_with_a_penalty():
    table = short_final(2, 9, piloting=7)
    table.order("S", ops.Brake(circle=True))
    table.until(turn=2)
    assert table["S"].place == "landed" and "short runway 2 + braking 1 = 10" in str(table.log)


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ({"craft": "Union"}, "Only an aerodyne"),
        ({"airless": True}, "no air"),
        ({"craft": bs.new_craft("Leopard").with_damage("fuel system")}, "no thrust"),
    ],
)
def test_who_cannot_brake(more, told):
    with pytest.raises(rb.IllegalAction, match=told):
        short_final(**more).order("S", ops.Brake())


def test_a_short_runway_strands_a_winged_ship():
    table = short_final(7)
    table.order("S", ops.Land())
    table.until(turn=3)
    assert table["S"].place == "landed" and "lift off" not in str(table.log)
    assert "not 450" in ops.LiftOff().bar_for(table.state, table["S"]).reason


def test_the_panels_odds_are_those_of_the_landing_itself():
    game, leopard = short_final(), bs.new_craft("Leopard")
    shown = odds(game.rules.forecast(game.view("Us"), ops.Brake()))
    rolled = odds(lambda dice: ops.land(leopard, dice, ops.Site(runway=450), braking=ops.brake(leopard, dice)).result)
    assert dict(shown.items()) == dict(rolled.items())


def test_an_aerodyne_lands_and_lifts_off_vertically_on_an_airless_world():
    table = short_final(5, 7, airless=True, runway=0, landing_ground="open ground")
    table.order("S", ops.Land())
    table.until(turn=2)
    assert table["S"].place == "landed" and ops.fuel_tons(table["S"].craft) == pytest.approx(136, abs=0.1)
    table.order("S", ops.LiftOff())
    table.order("S", bs.Hover(), bs.EndMove())
    table.until(turn=4)
    assert table["S"].place == "flying" and "crater 3 = 7" in str(table.log)


def test_with_no_air_there_is_no_reentry_drag_or_speed_limit_but_everything_falls():
    table = undisturbed(bs.unit("Union", (7, 9), "down-right", 4, "S"), gravity=1, airless=True)
    table.until(turn=2)
    ship = table["S"]
    assert (ship.hex.column, ship.velocity, ship.craft.armor) == (2, 4, ship.craft.design.armor)
    table.until(turn=3)
    assert [gone.how for gone in table.state.departures] == ["crashes"]


def test_with_no_air_guns_keep_their_range():
    def targets(airless):
        sides = {"Us": bs.unit("Union", (2, 5), "right"), "Them": bs.unit("Leopard", (2, 13))}
        game = rb.new_game("battlespace", bs.scenario(sides, gravity=1, airless=airless), seed=1)
        for action in (bs.RollInitiative(), bs.EndMove(), bs.EndMove()):
            game.play(action)
        return [shot.target for shot in game.view("Us").solutions.get("Union", ())]

    assert (targets(True), targets(False)) == (["Leopard"], [])


@pytest.mark.parametrize(("roll", "winner"), [(6, "Us"), (5, None)])
def test_setting_down_wins_only_with_the_gear_whole(roll, winner):
    table = short_final(roll, goals=[bs.Goal("Us", set_down=("S",))])
    table.order("S", ops.Land())
    table.until(turn=2)
    assert (table.outcome and table.outcome.winner) == winner


@pytest.mark.parametrize("airless", [False, True])
@pytest.mark.parametrize("craft", ["Union", "Leopard"])
def test_the_computer_flies_down_from_orbit_and_lands(craft, airless):
    sides = {"Us": bs.unit(craft, (15, 5), "right", 2), "Them": bs.unit("Overlord", (0, 37), landed=True)}
    setup = bs.scenario(sides, gravity=1, airless=airless, runway=450, goals=[bs.Goal("Us", set_down=(craft,))])
    game = rb.play_out(rb.new_game("battlespace", setup, seed=2, turn_limit=15))
    assert "landed safely" in game.outcome.reason
    assert ("brakes" in str(game.log)) == (craft == "Leopard" and not airless)


@pytest.mark.parametrize(
    ("craft", "setup", "told"),
    [
        ("Union", {"airless": True}, "still has gravity"),
        ("Union", {"gravity": 1, "runway": -5}, "runway's metres .* 0 to 100000"),
        ("Interceptor", {"gravity": 1, "airless": True}, "air to fly in"),
    ],
)
def test_an_impossible_world_is_named(craft, setup, told):
    with pytest.raises(rb.BadInput, match=told):
        undisturbed(bs.unit(craft, (1, 9), name="S"), **setup)


def test_circling_takes_two_thrust_on_top_of_the_move():
    table = short_final(3, options={"fuel": True})
    table.order("S", bs.Turn("left"), ops.Brake(circle=True))
    table.until(turn=2)
    assert table["S"].craft.design.fuel - table["S"].craft.fuel == 3
    with pytest.raises(rb.IllegalAction, match="Circling takes 2"):
        table.order("S", bs.Fly("L L L L L"), ops.Brake(circle=True))


def test_no_ship_lands_or_starts_on_the_ground_with_another_docked_to_it():
    rider = bs.unit("Overlord", docked_to="S")
    with pytest.raises(rb.IllegalAction, match="docked to it"):
        undisturbed(bs.unit("Leopard", (0, 9), name="S"), rider, gravity=1).order("S", ops.Land())
    with pytest.raises(rb.BadInput, match="no collar"):
        undisturbed(bs.unit("Leopard", (0, 9), name="S", landed=True), rider, gravity=1)


@pytest.mark.parametrize(("craft", "gravity"), [("Union", 0), ("Aegis", 1)])
def test_a_goal_of_setting_down_must_be_possible(craft, gravity):
    with pytest.raises(rb.BadInput, match="set_down goal"):
        undisturbed(bs.unit(craft, (9, 9)), gravity=gravity, goals=[bs.Goal("Us", set_down=(craft,))])


@pytest.mark.parametrize("airless", [False, True])
@pytest.mark.parametrize("craft", ["Union", "Leopard"])
def test_the_computer_brings_battle_armor_low_enough_to_get_out(craft, airless):
    raid = [bs.unit(craft, (12, 5), "right", 2), bs.unit("Battle armor", aboard=craft)]
    sides = {"Us": raid, "Them": bs.unit("Overlord", (0, 37), landed=True)}
    setup = bs.scenario(sides, gravity=1, airless=airless, goals=[bs.Goal("Us", land=1)])
    assert rb.play_out(rb.new_game("battlespace", setup, seed=2, turn_limit=20)).outcome.winner == "Us"


def test_the_computers_move_does_not_depend_on_an_earlier_battle_with_other_troops():
    def flown(troops):
        raid = [bs.unit("Union", (7, 5), "down-right", 2), bs.unit(troops, aboard="Union", name="Troops")]
        sides = {"Us": raid, "Them": bs.unit("Overlord", (0, 37), landed=True)}
        setup = bs.scenario(sides, gravity=1, airless=True, goals=[bs.Goal("Us", land=1)])
        return str(rb.play_out(rb.new_game("battlespace", setup, seed=2, turn_limit=2)).log)

    planning.plan.cache_clear()
    alone = flown("Battle armor")
    planning.plan.cache_clear()
    flown("BattleMech")
    assert flown("Battle armor") == alone


def test_a_bay_that_a_fall_crushes_loses_the_units_in_it():
    crushed = []
    for half, column in product((1, 6), range(1, 7)):
        ship = bs.unit(bs.new_craft("Union").with_armor("aft", 2), (0, 9), name="S", landed=True, piloting=12)
        mechs = [bs.unit("BattleMech", name=f"M{number}", aboard="S") for number in range(12)]
        table = undisturbed(ship, *mechs, gravity=1, dice=[2, *[half, column] * 2])
        table.until("movement", when=lambda table: table.state.active.name == "S").play(ops.LiftOff(), rest=12)
        if "S" in table.until(turn=2, rest=12).state.units:
            crushed.append(bool(table["S"].craft.damage("bay 1")))
            assert (len(table.state.carried_by("S", "aboard")) < 12) == crushed[-1]
    assert any(crushed)


def test_a_liftoff_is_given_up_if_the_gear_goes_in_the_same_turn():
    table = undisturbed(bs.unit("Union", (0, 9), name="S", landed=True), gravity=1).until("movement")
    table.state.put(table["S"].but(hit=table["S"].craft.with_damage("landing gear", 9)))
    table.order("S", ops.LiftOff())
    assert table.until(turn=2)["S"].place == "landed" and "give up its special action" in table.told
