"""A turn's thrust is paid for, however the turn ends for the unit that spent it."""

from dataclasses import replace

import pytest

from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace import operations as ops
from tests.battlespace.aerobattle.positions import depot, in_air, in_space
from tests.battlespace.positions import battle, gunboat, undisturbed


def burnt(game, name):
    craft = next(gone.unit.craft for gone in game.state.departures if gone.unit.name == name)
    return craft.design.fuel - craft.fuel


@pytest.mark.parametrize(("fuel", "points"), [(True, 3), (False, 0)])
def test_a_ship_that_leaves_the_map_pays(fuel, points):
    game = battle(bs.unit("Union", (5, 1)), fuel=fuel).play(bs.Thrust(3), bs.EndMove())
    assert burnt(game, "Union") == points


def test_a_ship_that_jumps_pays():
    game = battle(bs.unit("Aegis", (5, 20), jump_ready=True), fuel=True)
    game.play(ops.StartJump(), bs.Thrust(1), bs.EndMove(), rest=1)
    assert burnt(game.until(when=lambda table: False, rest=1), "Aegis") == 1


def test_a_unit_that_is_shot_down_has_paid():
    game = battle(bs.unit("Stuka", (10, 9), fighters=1), gunboat(99), fuel=True).order("Stuka", bs.Thrust(2))
    game.until("combat", side="Red").play(bs.FireAt("Stuka"), rest=12)
    assert burnt(game, "Stuka") == 2


def test_thrust_on_the_turn_of_a_recovery_comes_out_of_the_tanks():
    carrier = bs.unit("Leopard CV", (20, 60), "north", 1, "Carrier")
    stuka = bs.unit("Stuka", (20, 60), "north", 0, fighters=1)
    game = undisturbed(carrier, stuka, options={"fuel": True}).order("Carrier", bs.EndMove())
    had = sum(ops.fuel_tons(game[name].craft) for name in ("Carrier", "Stuka"))
    game.order("Stuka", bs.Thrust(1)).play(ops.Recover("Carrier"), rest=12).until(turn=2, rest=12)
    design = game["Stuka"].craft.design
    left = sum(ops.fuel_tons(game[name].craft) for name in ("Carrier", "Stuka"))
    assert (game["Stuka"].place, had - left) == ("aboard", pytest.approx(design.fuel_tons / design.fuel))


def test_a_carrier_cannot_give_away_the_fuel_that_it_has_just_burnt():
    carrier = bs.unit(replace(bs.new_craft("Leopard CV"), fuel=1), (20, 60), name="Carrier")
    stuka = bs.unit(replace(bs.new_craft("Stuka").down_to(1), fuel=5), (20, 60), "north", 1)
    game = undisturbed(carrier, stuka, options={"fuel": True}).order("Carrier", bs.Thrust(1), bs.EndMove())
    game.until("movement", when=lambda table: table.state.active.name == "Stuka").play(ops.Recover("Carrier"), rest=12)
    game.until(turn=2, rest=12)
    assert (game["Stuka"].place, game["Stuka"].craft.fuel, game["Carrier"].craft.fuel) == ("aboard", 5, 0)


def test_a_fighter_that_breaks_off_pays_for_the_hexes_to_the_edge():
    game = in_air(aero.sortie("Stuka", (3, 3)), depot()).play(aero.BreakOff())
    assert game.state.fighters["Stuka"].thrust_used == 4


@pytest.mark.parametrize(("velocity", "points"), [(1, 3), (6, 0)])
def test_in_space_it_pays_for_the_velocity_that_it_lacks(velocity, points):
    game = in_space(aero.sortie("Stuka", (3, 3), velocity=velocity), aero.sortie("Corsair", (40, 40)), fuel=True)
    assert game.play(aero.BreakOff()).state.fighters["Stuka"].fuel_burnt == points
