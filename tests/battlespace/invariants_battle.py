"""What is true after every move of a fleet battle."""

from functools import wraps

from rulesbook.battlespace.battle.state import Battle


def in_fleet_battles(law):
    @wraps(law)
    def checked(before, moment):
        if isinstance(before, Battle):
            law(before, moment.state)

    return checked


def both(before, after):
    return [(unit, after.units[name]) for name, unit in before.units.items() if name in after.units]


@in_fleet_battles
def always_a_unit_is_on_the_map_or_among_the_departed(before, after):
    gone = [departure.unit.name for departure in after.departures]
    assert set(before.units) <= {*after.units, *gone} and len(gone) == len(set(gone) - set(after.units))


@in_fleet_battles
def always_damage_stays(before, after):
    for old, new in both(before, after):
        assert all(now <= then for then, now in zip(old.sheet.armor, new.sheet.armor, strict=True))
        assert old.sheet.marked & ~new.sheet.marked == 0 and set(old.craft.lost_bays) <= set(new.craft.lost_bays)


@in_fleet_battles
def always_no_marines_appear_from_nowhere(before, after):
    def points(battle):
        return sum(unit.boarders + unit.defenders for unit in battle.units.values())

    assert points(after) <= points(before) + 0.01
    assert all(unit.boarders >= 0 and unit.defenders >= 0 for unit in after.units.values())


@in_fleet_battles
def always_thrust_is_within_what_the_craft_has(before, after):
    for unit in after.units.values() if after.job.step in ("movement", "combat") else ():
        assert type(unit.spent) is int and unit.spent <= unit.craft.max_thrust and unit.velocity >= 0
        assert not (unit.is_adrift and unit.spent)


@in_fleet_battles
def always_only_manned_working_bays_fire_and_once_each_within_their_heat(before, after):
    for name in {attack.attacker for attack in after.attacks}:
        unit = after.units[name]
        bays = [attack.bay for attack in after.attacks if attack.attacker == name and attack.bay >= 0]
        assert not unit.abandoned and unit.place != "aboard"
        assert len(bays) == len(set(bays) & set(unit.craft.working_bays))
        assert sum(unit.craft.design.bays[place].heat for place in bays) <= unit.craft.design.heat_sinks


@in_fleet_battles
def always_what_is_carried_has_a_carrier_and_each_alamo_a_fighter(before, after):
    for unit in after.units.values():
        assert (unit.host in after.units) == (unit.place in ("docked", "aboard"))
        assert unit.alamos <= unit.craft.fighters
