"""What a battle works out ahead or passes over, to be quick, agrees with the rules that it stands for."""

from dataclasses import fields
from itertools import product
from random import Random

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.battle import sight
from rulesbook.battlespace.battle.control import control_number, keep_control, may_lose_control
from rulesbook.core import Hex, Log
from rulesbook.core.figures import IN_FORCE
from tests.battlespace.positions import battle


@pytest.mark.parametrize("design", ["Union", "Invader"])
def test_a_unit_that_is_spared_its_control_rolls_had_none_to_make(design):
    blank, marks = battle(bs.unit(design, (10, 10), name="A")).state, {bool: True, int: 2}
    unit = blank.units["A"]
    marked = [unit.but(**{it.name: marks[type(it.default)]}) for it in fields(unit) if type(it.default) in marks]
    marked += [unit.but(craft=unit.craft.with_damage(system, 99)) for system in unit.craft.grid.masks]
    spared = [unit for unit in marked if not may_lose_control(unit)]
    for unit in spared:
        state, dice = blank.copy(), rb.rolls()
        state.put(unit)
        keep_control(state, "A", control_number(unit.craft), [], dice, log := Log(dice))
        assert state.units["A"] == unit and not log.events
    assert spared


@pytest.mark.parametrize("note", ["bays_left", "falling"])
def test_a_note_that_is_not_saved_is_worked_out_again(note):
    game, rng = rb.new_game("battlespace", "planetary-assault", seed=3), Random(3)
    while not getattr(game.now.state, note):
        game.play(rng.choice(game.legal_actions()))
    state = game.now.state.copy()
    setattr(state, note, ())
    game.rules.restore(state)
    assert state == game.now.state


def test_the_range_through_air_is_that_of_the_line_itself():
    for row, far_row, dr in product(range(9), range(1, 13), range(-16, 17)):
        whole = sight._air_range(row, far_row - row, dr, IN_FORCE.get())
        assert sight.air_range(Hex(row, 0), Hex(far_row, dr)) == whole


def test_a_base_fires_into_the_wedge_where_each_hex_of_range_is_a_row():
    base = Hex(0, 7)
    assert all(sight.is_above(base, place) == (base.distance(place) == place.q) for place in base.within(12))
