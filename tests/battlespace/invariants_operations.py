"""What launching, docking, landing and jumping must never break."""

from rulesbook.battlespace.battle.planet import GROUND
from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.craft.fuel import fuel_tons
from rulesbook.battlespace.operations.flight_deck import SMALL_CRAFT, craft_in


def _units(state):
    return list(state.units.values()) if isinstance(state, Battle) else []


def _fuel(state):
    return sum(fuel_tons(unit.craft) * craft_in(unit.craft) for unit in _units(state))


def always_no_fuel_is_made(before, moment):
    assert _fuel(moment.state) <= _fuel(before) + 1e-6


def always_a_ship_holds_no_more_than_it_was_built_for(before, moment):
    for ship in _units(moment.state):
        design, aboard = ship.craft.design, moment.state.carried_by(ship.name, "aboard")
        small = sum(craft_in(unit.craft) for unit in aboard if unit.craft.design.kind in SMALL_CRAFT)
        assert small <= design.capacity("fighters") + design.capacity("small craft")
        assert len(moment.state.docked_ships(ship.name)) <= (1 if design.is_dropship else design.collars)


def always_a_carried_unit_has_a_host_and_a_landed_one_is_still(before, moment):
    for unit in _units(moment.state):
        assert (unit.host in moment.state.units) == (unit.place in ("docked", "aboard"))
        assert unit.place != "landed" or (unit.hex.q, unit.velocity) == (GROUND, 0)


def always_a_task_is_begun_by_a_crew_in_control(before, moment):
    for was in _units(before):
        unit = moment.state.units.get(was.name)
        if unit and unit.task and not was.task:
            assert not was.abandoned and (not was.out_of_control or unit.task.kind in ("undock", "lift off"))
