"""Launching, recovering, docking and jumping, all through `game.play`."""

from dataclasses import replace
from random import Random

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import construction as yard
from rulesbook.battlespace import operations as ops
from rulesbook.battlespace.battle.escape import escape_flight
from rulesbook.battlespace.battle.victory import JUMPED
from tests.battlespace.positions import battle, hurt, undisturbed


def carrier(velocity=1, **more):
    return bs.unit("Leopard CV", (20, 60), "north", velocity, "Carrier", **more)


def test_six_fighters_take_two_turns_to_launch_and_a_turn_delays_them():
    table = undisturbed(carrier(), bs.unit("Stuka", aboard="Carrier"))
    table.order("Carrier", ops.Launch("Stuka"), bs.Thrust(1), bs.EndMove())
    table.order("Carrier", bs.Forward(1), bs.Turn("left"), bs.EndMove())
    table.until(turn=3)
    assert table["Stuka"].place == "aboard"
    table.until(turn=4)
    assert (table["Stuka"].place, table["Stuka"].hex, table["Stuka"].velocity) == ("flying", table["Carrier"].hex, 2)


@pytest.mark.parametrize(
    ("ship", "sizes", "turns"),
    [("Leopard CV", (2, 2, 2), [1, 1, 2]), ("Leopard CV", (1, 4, 1), [1, 2, 2]), ("Recharge station", (6, 4), [2, 2])],
)
def test_units_ordered_out_together_share_the_doors(ship, sizes, turns):
    flights = [bs.unit("Stuka", name=f"F{n}", aboard="C", fighters=size) for n, size in enumerate(sizes)]
    table = undisturbed(bs.unit(ship, (20, 60), name="C"), *flights)
    for flight in flights:
        table.order("C", ops.Launch(flight.name))
        assert table.why_not(ops.Launch(flight.name))
    for turn in (1, 2):
        table.until(turn=turn + 1)
        assert [table[flight.name].place == "flying" for flight in flights] == [due <= turn for due in turns]
    assert table["C"].task is None


def test_no_launch_at_speed_in_air_or_through_wrecked_doors():
    wrecked = bs.new_craft("Leopard CV").with_damage("bay 1 door", 2)
    for ship, told in (
        (bs.unit("Leopard CV", (3, 9), 0, 3, "C"), "velocity 2"),
        (bs.unit(wrecked, (9, 9), name="C"), "door"),
    ):
        with pytest.raises(rb.IllegalAction, match=told):
            undisturbed(ship, bs.unit("Stuka", aboard="C"), gravity=1).order("C", ops.Launch("Stuka"))


def squadron(craft="Stuka"):
    return bs.unit(craft, (20, 60), "north", 1, "Stuka")


def test_a_recovered_unit_is_refuelled_and_must_be_serviced():
    table = undisturbed(carrier(), squadron(ops.with_fuel(bs.new_craft("Stuka"), -2)), dice=[3])
    table.order("Stuka", ops.Recover("Carrier"))
    table.until(turn=3)
    assert (table["Stuka"].place, table["Stuka"].craft.armor, table["Stuka"].craft.fuel) == ("aboard", (34,), 75)
    assert ops.fuel_tons(table["Carrier"].craft) == 137 - 12
    with pytest.raises(rb.IllegalAction, match="until turn 18"):
        table.order("Carrier", ops.Launch("Stuka"))


def test_landing_on_a_carrier_that_thrusts_for_two_turns_needs_14():
    table = undisturbed(carrier(), squadron(), dice=[12])
    table.order("Carrier", bs.Thrust(1), bs.EndMove())
    table.order("Stuka", ops.Recover("Carrier"), bs.Thrust(1), bs.EndMove())
    for name in ("Carrier", "Stuka"):
        table.order(name, bs.Thrust(1), bs.EndMove())
    table.until(turn=3)
    assert (table["Stuka"].place, table["Stuka"].craft.armor) == ("aboard", (32,))


def test_a_turning_carrier_destroys_the_fighters_still_outside():
    table = undisturbed(carrier(), squadron(), dice=[5])
    table.order("Stuka", ops.Recover("Carrier"))
    table.order("Carrier", bs.Forward(1), bs.Turn("left"), bs.EndMove())
    table.until(turn=3)
    assert (table["Stuka"].place, table["Stuka"].craft.fighters) == ("aboard", 4)


def test_a_unit_that_has_no_berth_or_is_elsewhere_cannot_land():
    with pytest.raises(rb.IllegalAction, match="no bays"):
        undisturbed(bs.unit("Union", (20, 60), "north", 1, "C"), squadron()).order("Stuka", ops.Recover("C"))
    with pytest.raises(rb.IllegalAction, match="hex"):
        undisturbed(bs.unit("Leopard CV", (25, 60), name="C"), squadron()).order("Stuka", ops.Recover("C"))


def test_a_stranded_unit_is_picked_up_a_fighter_at_a_time():
    pair = replace(bs.new_craft("Stuka").down_to(2), fuel=0)
    table = undisturbed(carrier(), squadron(pair), dice=[3, 4, 4])
    table.order("Carrier", ops.PickUp("Stuka"))
    table.until(turn=15)
    assert table["Stuka"].place == "flying" and "1 of 2 aboard" in table.told
    table.until(turn=16)
    assert (table["Stuka"].place, table["Carrier"].task) == ("aboard", None)


def test_lifeboats_are_picked_up_one_by_one():
    table = undisturbed(carrier(), bs.unit(escape_flight("lifeboat", 3), (20, 60), "north", 1, "Boats"), dice=[4] * 3)
    table.order("Carrier", ops.PickUp("Boats"))
    assert "Boats" in table.until(turn=15).state.units
    assert table.until(turn=16).fate("Boats") == "is picked up by Carrier" and not table.state.departures[0].is_lost


def test_a_pickup_needs_a_helpless_craft_and_a_door():
    stranded = replace(bs.new_craft("Stuka"), fuel=0)
    for ship, small, told in (
        ("Leopard CV", "Stuka", "stranded"),
        (bs.new_craft("Leopard CV").with_damage("bay 1 door", 2), stranded, "door"),
        ("Union", stranded, "no bays"),
    ):
        with pytest.raises(rb.IllegalAction, match=told):
            undisturbed(bs.unit(ship, (20, 60), "north", 1, "C"), squadron(small)).order("C", ops.PickUp("Stuka"))


def test_units_that_land_together_queue_for_the_doors():
    flights = [bs.unit("Stuka", (20, 60), "north", 1, name, fighters=3) for name in ("One", "Two")]
    table = undisturbed(carrier(), *flights, dice=[4, 4])
    for name in ("One", "Two"):
        table.order(name, ops.Recover("Carrier"))
    assert [table.until(turn=2)[name].place for name in ("One", "Two")] == ["aboard", "flying"]
    assert table.until(turn=3)["Two"].place == "aboard"


def test_a_recovery_roll_is_a_control_roll_that_feels_overthrust():
    table = undisturbed(carrier(7), bs.unit("Stuka", (20, 60), "north", 1, fighters=4), dice=[5])
    table.order("Stuka", bs.Thrust(6), bs.Forward(7), ops.Recover("Carrier"))
    assert table.until(turn=2)["Stuka"].craft.armor == (24 - 2,)


def test_fighters_land_on_a_docked_carrier_and_leave_it():
    horse, rider = bs.unit("Invader", (20, 60), "north", 1, "Horse"), carrier(docked_to="Horse")
    table = undisturbed(horse, rider, squadron(), dice=[4])
    table.order("Stuka", ops.Recover("Carrier"))
    assert table.until(turn=18)["Stuka"].host == "Carrier"
    table.order("Carrier", ops.Launch("Stuka"))
    assert table.until(turn=20)["Stuka"].place == "flying"


def test_an_evading_carrier_launches_nothing_and_a_move_has_one_special_action():
    table = undisturbed(carrier(), bs.unit("Stuka", aboard="Carrier"))
    table.order("Carrier", ops.Launch("Stuka"), bs.EndMove())
    table.order("Carrier", bs.Evade(), bs.EndMove())
    assert table.until(turn=3)["Stuka"].place == "aboard" and table.until(turn=4)["Stuka"].place == "flying"
    table = undisturbed(carrier(), squadron()).order("Stuka", bs.Evade())
    assert "already taken a special action" in table.refusal(ops.Recover("Carrier")).reason


def test_a_plane_is_not_launched_into_space():
    table = undisturbed(carrier(), bs.unit("Interceptor", aboard="Carrier"), gravity=1)
    assert "needs air" in table.until("movement").refusal(ops.Launch("Interceptor")).reason


def at_the_point(dropship="Union", jumpship="Invader", dice=(), docked=False, **more):
    rider = bs.unit(dropship, (9, 9), name="Rider", docked_to="Horse" if docked else None)
    return undisturbed(bs.unit(jumpship, (9, 9), name="Horse", **more), rider, dice=dice)


def test_docking_takes_its_minutes_and_feels_battle_damage():
    for craft, is_docked in ((bs.new_craft("Union"), True), (bs.new_craft("Union").with_damage("radar", 2), False)):
        table = at_the_point(craft, dice=[10])
        table.order("Rider", ops.Dock("Horse", 5))
        table.until(turn=5)
        assert table["Rider"].place == "flying"
        table.until(turn=6)
        assert (table["Rider"].place == "docked") == is_docked
    with pytest.raises(rb.IllegalAction, match="turn 16"):
        table.order("Rider", ops.Dock("Horse"))


def test_moving_off_ends_a_docking_and_undocking_frees_a_ship():
    table = at_the_point()
    table.order("Rider", ops.Dock("Horse"))
    table.order("Rider", bs.Thrust(1), bs.EndMove())
    table.until(turn=3)
    assert table["Rider"].task is None and "no longer alongside" in str(table.log)
    table = at_the_point(docked=True)
    table.order("Rider", ops.Undock())
    table.until(turn=2)
    assert (table["Rider"].place, table["Rider"].host) == ("flying", None)


def test_a_jump_takes_the_ship_and_its_riders_off_the_map():
    table = at_the_point(dice=[5], docked=True, jump_ready=True)
    table.order("Horse", ops.StartJump())
    table.until(turn=3)
    assert "Horse" in table.state.units
    table.until(turn=4)
    assert [(gone.unit.name, gone.is_lost) for gone in table.state.departures] == [("Rider", False), ("Horse", False)]


def test_jumping_out_can_be_the_goal():
    horse = bs.unit("Invader", (9, 9), name="Horse", jump_ready=True)
    table = undisturbed(horse, dice=[2], goals=[bs.Goal("Us", escape=("Horse",))])
    table.order("Horse", ops.StartJump())
    table.until(turn=2)
    assert table.outcome.winner == "Us"


def test_a_quick_charge_is_rolled_for_as_the_ship_jumps():
    table = at_the_point(dice=[2, 6, 10], jump_ready=True, quick_hours=24)
    table.order("Horse", ops.StartJump())
    table.until(turn=2)
    assert table["Horse"].craft.damage("drive coil") == 1 and not table["Horse"].jump_ready
    with pytest.raises(rb.BadInput, match="from 16"):
        at_the_point(jump_ready=True, quick_hours=3)


def test_a_tanker_flies_on_from_its_holds_when_its_tanks_run_dry():
    tanker = replace(bs.new_craft(yard.build(yard.BLUEPRINTS["Tanker"])), fuel=5)
    table = undisturbed(bs.unit(tanker, (20, 60)), options={"fuel": True})
    table.order("Tanker", bs.Thrust(5), bs.EndMove())
    table.until(turn=2)
    after = table["Tanker"].craft
    assert (after.fuel, after.hold_fuel) == (after.design.fuel, tanker.hold_fuel - 300)


def test_a_misjump_destroys_the_ship():
    table = at_the_point(
        jumpship=bs.new_craft("Invader").with_damage("drive controller", 2), dice=[2, 2], jump_ready=True
    )
    table.order("Horse", ops.StartJump())
    table.until(turn=2)
    assert [(gone.how, gone.is_lost) for gone in table.state.departures] == [("misjumps", True)]


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ({}, "charged"),
        ({"jump_ready": True, "docked": True, "dropship": bs.new_craft("Union").with_damage("K-F boom", 2)}, "boom"),
    ],
)
def test_a_ship_that_is_not_ready_cannot_jump(more, told):
    with pytest.raises(rb.IllegalAction, match=told):
        at_the_point(**more).order("Horse", ops.StartJump())


def test_a_charged_ship_jumps_with_its_sail_out_even_while_furling_it():
    for is_furling in (False, True):
        table = at_the_point(dice=[4], sail_out=True, jump_ready=True)
        if is_furling:
            table.order("Horse", ops.WorkSail(160))
        table.order("Horse", ops.StartJump())
        assert table.until(turn=3 + is_furling).fate("Horse") == JUMPED


def test_a_jump_cannot_be_started_afresh():
    table = at_the_point(jumpship="Aegis", dice=[12], jump_ready=True)
    table.order("Horse", ops.StartJump(), bs.EndMove())
    with pytest.raises(rb.IllegalAction, match="busy"):
        table.order("Horse", ops.StartJump())


def test_a_failed_helium_tank_keeps_the_charge_for_a_try_an_hour_later():
    table = at_the_point(jumpship=bs.new_craft("Aegis").with_damage("helium tank"), dice=[2, 6, 2, 7], jump_ready=True)
    table.order("Horse", ops.StartJump(), bs.EndMove())
    with pytest.raises(rb.IllegalAction, match="until turn 62"):
        table.until(turn=61).order("Horse", ops.StartJump())
    table.until(turn=62).order("Horse", ops.StartJump(), bs.EndMove())
    assert table.until(turn=63).fate("Horse") == JUMPED


def test_a_collar_that_a_failed_docking_damages_is_lost_to_the_ship():
    ships = bs.unit("Merchant", (9, 9), name="Horse"), bs.unit("Union", name="First", docked_to="Horse")
    table = undisturbed(*ships, bs.unit("Union", (9, 9), name="Second"), dice=[7])
    table.order("Second", ops.Dock("Horse", 5))
    assert (table.until(turn=6)["Horse"].craft.working_collars, table["First"].place) == (1, "docked")
    with pytest.raises(rb.IllegalAction, match="no free collar"):
        table.until(turn=16).order("Second", ops.Dock("Horse", 5))


def hostile(ours, theirs, **more):
    forces = {"Us": bs.unit(ours, (9, 9), name="Pirate", **more), "Them": bs.unit(theirs, (9, 9), name="Prey")}
    return battle(*forces.values(), turn_limit=40)


def test_an_enemy_is_docked_with_only_if_it_cannot_get_away():
    hostile("Union", "Recharge station").order("Pirate", ops.Dock("Prey"))
    hostile("Union", bs.new_craft("Union").with_damage("fuel system")).order("Pirate", ops.Dock("Prey"))
    for prey in ("Union", "Invader"):
        with pytest.raises(rb.IllegalAction, match="disabled"):
            hostile("Union", prey).order("Pirate", ops.Dock("Prey"))


@pytest.mark.parametrize("boarders", [0, 10])
def test_a_ship_casts_off_an_enemy_that_has_no_marines(boarders):
    table = hostile("Union", bs.new_craft("Aegis").with_damage("fuel system"), boarders=boarders)
    table.order("Pirate", ops.Dock("Prey", 5)).until(turn=6, rolls=[12])
    if boarders:
        assert "marines" in ops.CastOff("Pirate").bar_for(table.state, table["Prey"]).reason
    else:
        assert table.order("Prey", ops.CastOff("Pirate")).until(turn=7)["Pirate"].place == "flying"


def test_a_manned_friend_is_not_cast_off():
    table = at_the_point(jumpship="Aegis", docked=True).until("movement")
    assert "its own move" in table.refusal(ops.CastOff("Rider")).reason
    assert "not on a collar" in table.refusal(ops.CastOff("Foe")).reason


def test_a_docking_is_given_up_by_a_ship_that_evades_or_is_abandoned():
    table = at_the_point()
    table.order("Rider", ops.Dock("Horse")).order("Rider", bs.Evade(), bs.EndMove())
    assert table.until(turn=3)["Rider"].task is None and "while it evades" in table.told
    ships = bs.unit("Invader", (9, 9), name="Horse"), bs.unit(hurt("Union", radar=1), (9, 9), name="Rider")
    table = undisturbed(*ships, bs.unit("Union", (30, 30)), options={"lifeboats": True})
    table.order("Rider", ops.Dock("Horse")).until("end").play(bs.AbandonShip("Rider"))
    assert table.until(turn=3)["Rider"].task is None and "It has no crew" in table.told


def test_furling_the_sail():
    table = at_the_point(dice=[12], docked=True, sail_out=True)
    table.order("Horse", ops.WorkSail(130))
    table.until(turn=131)
    assert not table["Horse"].sail_out and table["Horse"].craft.sail_integrity == 4


@pytest.mark.parametrize("seed", range(12))
def test_busy_random_play_ends_and_saves(seed, tmp_path):
    def fleet(tag, at):
        return [
            *([bs.unit("Aegis", at, name=f"{tag} ship", jump_ready=True)] if seed % 2 else []),
            bs.unit("Leopard CV", at, name=f"{tag} carrier", landed=seed % 4 == 0),
            bs.unit("Overlord", at, name=f"{tag} other"),
            bs.unit("Stuka", name=f"{tag} below", aboard=f"{tag} carrier"),
            bs.unit("Corsair", at, name=f"{tag} above", fighters=3),
        ]

    column = 9 * (seed % 2)
    scenario = bs.scenario(
        {"A": fleet("A", (column, 9)), "B": fleet("B", (column, 15))},
        gravity=1 - seed % 2,
        turn_limit=14,
        runway=600 - 50 * (seed // 6),
        airless=seed % 6 == 2,
    )
    game, rng = rb.new_game("battlespace", scenario, seed=seed, lifeboats=True), Random(seed)
    while game.to_act:
        actions = game.legal_actions()
        special = [action for action in actions if isinstance(action, ops.orders.Operation)]
        game.play(
            rng.choice(special)
            if special and rng.random() < 0.6
            else actions[0]
            if rng.random() < 0.6
            else rng.choice(actions)
        )
    assert "is ordered to" in str(game.log)
    game.save(tmp_path / "game.json")
    assert rb.load(tmp_path / "game.json").view("A") == game.view("A")


def lola(**boxes):
    """Its fighters' bay and its shuttles' bay have two doors each."""
    return bs.unit(hurt("Lola III", **boxes), (20, 60), name="Lola")


def test_craft_leave_by_the_doors_of_their_own_bay():
    table = undisturbed(lola(), bs.unit("Stuka", aboard="Lola"), bs.unit("Assault shuttle", name="Boat", aboard="Lola"))
    table.order("Lola", ops.Launch("Stuka"), ops.Launch("Boat")).until(turn=2)
    assert table["Stuka"].place == "aboard"
    table.until(turn=3)
    assert table["Stuka"].place == table["Boat"].place == "flying"


def test_a_wrecked_door_shuts_in_only_its_own_bay():
    boat = bs.unit("Assault shuttle", name="Boat", aboard="Lola")
    table = undisturbed(lola(bay_1_door=9), bs.unit("Stuka", aboard="Lola"), boat)
    assert table.refused(ops.Launch("Stuka")) == "Bay Doors"
    assert table.order("Lola", ops.Launch("Boat")).until(turn=2)["Boat"].place == "flying"


@pytest.mark.parametrize(("fighters", "fits"), [(4, True), (5, False)])
def test_nothing_lands_in_a_bay_whose_door_is_wrecked(fighters, fits):
    table = undisturbed(lola(bay_1_door=9), bs.unit("Stuka", (20, 60), fighters=fighters))
    table.until("movement", when=lambda table: table.state.active.name == "Stuka")
    assert (table.why_not(ops.Recover("Lola")) is None) == fits
    if fits:
        assert table.play(ops.Recover("Lola"), rest=12).until(turn=2)["Stuka"].berths == (1,) * 4


@pytest.mark.parametrize(
    ("velocity", "horse", "may_dock"),
    [(2, (), True), (3, (), False), (2, (bs.Thrust(1),), False)],
    ids=["matched", "faster", "target has thrust"],
)
def test_docking_is_offered_only_at_the_speed_of_a_steady_target(velocity, horse, may_dock):
    ships = bs.unit("Overlord", (9, 30), 0, 2, "Horse"), bs.unit("Union", (9, 30), 0, velocity, "Rider")
    table = undisturbed(*ships).order("Horse", *horse, bs.EndMove())
    table.until("movement", when=lambda table: table.state.active.name == "Rider")
    assert (ops.Dock("Horse") in table.offered) == (not table.why_not(ops.Dock("Horse"))) == may_dock
