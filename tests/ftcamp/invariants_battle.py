"""What holds at every move of a refereed battle."""

from rulesbook.ftcamp.ftl import MAX_CHARGE
from rulesbook.ftcamp.placing import Move, Steer
from rulesbook.ftcamp.state import ADRIFT, CHASED, CHASING, DESTROYED, ESCAPED, JUMPED, WAITING


def always_the_same_ships_and_none_regains_hull(before, moment):
    assert [craft.ship for craft in moment.state.craft.values()] == [craft.ship for craft in before.craft.values()]
    for craft in moment.state.craft.values():
        assert before.craft[craft.name].damage <= craft.damage <= craft.ship.hull
        assert craft.hull_left or craft.status == DESTROYED


def always_gone_for_good(before, moment):
    for craft in before.craft.values():
        if craft.status in (DESTROYED, JUMPED, ESCAPED, ADRIFT, CHASING):
            assert moment.state.craft[craft.name].status == craft.status


def always_on_the_table_and_with_its_carrier(before, moment):
    battle = moment.state
    assert all(battle.surface.holds(craft.at) for craft in battle.on_table)
    for craft in battle.craft.values():
        if host := craft.aboard or craft.tug:
            assert battle.craft[host].status == craft.status
        assert sum(bool(rider.aboard) for rider in battle.riders(craft.name)) <= craft.ship.bays
        assert (craft.status != WAITING) == battle.forces[craft.ship.group].has_arrived


def always_one_charge_at_a_time(before, moment):
    for craft in moment.state.craft.values():
        assert 0 <= craft.charge <= min(MAX_CHARGE, before.craft[craft.name].charge + 1)


def always_nothing_offline_or_static_is_moved_once_placed(before, moment):
    if isinstance(moment.action, Move | Steer) and not before.placing and moment.action.name not in before.features:
        craft = before.craft[moment.action.name]
        assert craft.is_on_table and craft.usable_thrust and not craft.tug


def always_a_pursuer_for_each_chase_at_the_end(before, moment):
    if moment.state.outcome:
        craft = moment.state.craft.values()
        assert {c.chase for c in craft if c.status == CHASED} == {c.chase for c in craft if c.status == CHASING}
