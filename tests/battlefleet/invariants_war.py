"""What every move of a war must keep true."""

from collections import Counter
from functools import wraps

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.units import COUNTER_SHEET, FULL_TANK


def of_a_war(law):
    @wraps(law)
    def check(before, moment):
        if isinstance(before, War):
            law(before, moment.state, moment)

    return check


def cites(moment, *rules):
    return any(event.rule in rules for event in moment.events)


def counters(war):
    return Counter([*war.units, *(keel.number for keel in war.keels), *unsited_bases(war)])


def unsited_bases(war):
    return [job.number for job in (war.job, *war.agenda) if job.step == "new base"]


@of_a_war
def always_has_each_counter_in_one_place(before, after, moment):
    assert all(count == 1 for count in counters(after).values())
    assert all(unit.number in COUNTER_SHEET[unit.kind] for unit in after.units.values())


@of_a_war
def always_gains_a_hull_only_by_building_and_loses_one_only_in_battle(before, after, moment):
    assert (counters(after) - counters(before)).total() == isinstance(moment.action, bf.Build)
    assert before.contact or not counters(before) - counters(after)


@of_a_war
def always_keeps_figures_on_their_tracks(before, after, moment):
    assert all(0 < unit.strength <= unit.full and 0 <= unit.fuel <= FULL_TANK for unit in after.units.values())
    for side in (bf.ARES, bf.MARTIANS):
        assert 0 <= after.morale[side] <= 99 and 0 <= after.logistics[side] <= 16 and 0 <= after.political[side] <= 9


@of_a_war
def always_pays_for_work_out_of_both_stock_and_capacity(before, after, moment):
    spent = {side: stock - after.logistics[side] for side, stock in before.logistics.items()}
    if isinstance(moment.action, bf.Build | bf.Service):
        assert sum(spent.values()) == spent[moment.side] == before.allowance - after.allowance > 0
        assert after.allowance >= 0
    else:
        assert max(spent.values()) <= 0
        assert min(spent.values()) == 0 or cites(moment, "15.1", "15.14")


@of_a_war
def always_refuels_only_at_a_friendly_world(before, after, moment):
    for unit in after.units.values():
        if unit.number in before.units and unit.fuel > before.units[unit.number].fuel:
            assert cites(moment, "9.83") and after.owners[unit.world] == unit.side and not unit.force


@of_a_war
def always_has_a_ship_under_each_marker_and_a_base_with_its_world(before, after, moment):
    assert {unit.force for unit in after.units.values()} - {""} == set(after.forces)
    for unit in after.units.values():
        if force := after.forces.get(unit.force):
            assert (force.side, force.course.destination) == (unit.side, unit.world) and force.course.box <= 4
        assert unit.is_ship or (after.owners[unit.world] == unit.side and not unit.force)


@of_a_war
def always_has_each_agent_on_the_ground_or_on_a_friendly_ship_or_lost(before, after, moment):
    for agent in after.agents.values() if after.phase != "setup" else ():
        assert bool(agent.world) + bool(agent.ship) + agent.is_lost == 1
        assert not agent.ship or after.units[agent.ship].side == agent.side


@of_a_war
def always_spends_points_through_agents_that_are_alive_there_and_fresh(before, after, moment):
    if isinstance(moment.action, bf.Spend):
        agents = [before.agents[number] for number in moment.action.agents]
        assert all(agent.world == before.here and not agent.is_used for agent in agents)
        assert moment.action.points <= min(before.political[moment.side], sum(agent.power for agent in agents))


@of_a_war
def always_keeps_dry_ships_out_of_battle_and_battles_out_of_a_truce(before, after, moment):
    if after.contact:
        assert not after.in_truce
        assert all(after.units[number].fuel for number in after.contact.fought if number in after.units)


@of_a_war
def always_clears_enemy_orbits_by_the_end_of_combat(before, after, moment):
    if before.phase == "combat" != after.phase and not (before.truce or after.outcome or cites(moment, "12.22")):
        assert all(after.owners[unit.world] == unit.side for unit in after.units.values() if not unit.force)
