"""Launching, recovering, docking and jumping, all through `game.play`."""

from dataclasses import replace
from random import Random

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import construction as yard
from rulesbook.battlespace import operations as ops
from tests.battlespace.positions import undisturbed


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


def test_a_stranded_unit_is_picked_up_at_the_second_try():
    table = undisturbed(carrier(), squadron(replace(bs.new_craft("Stuka"), fuel=0)), dice=[3, 4])
    table.order("Carrier", ops.PickUp("Stuka"))
    table.until(turn=10)
    assert table["Stuka"].place == "flying"
    table.until(turn=11)
    assert table["Stuka"].place == "aboard"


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
    with pytest.raises(rb.IllegalAction, match="turn 15"):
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
        ({"jump_ready": True, "sail_out": True}, "furl"),
        ({"jump_ready": True, "docked": True, "dropship": bs.new_craft("Union").with_damage("K-F boom", 2)}, "boom"),
    ],
)
def test_a_ship_that_is_not_ready_cannot_jump(more, told):
    with pytest.raises(rb.IllegalAction, match=told):
        at_the_point(**more).order("Horse", ops.StartJump())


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
