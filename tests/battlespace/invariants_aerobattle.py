"""What is true at every move of an AeroBattle."""

from rulesbook.battlespace.aerobattle.state import Sky


def _fighters(before, moment):
    """Each fighter before the move, and after it."""
    return zip(before.fighters.values(), moment.state.fighters.values(), strict=True) if isinstance(before, Sky) else ()


def always_a_fighter_regains_no_armor_fuel_bombs_or_mounts(before, moment):
    for was, now in _fighters(before, moment):
        assert all(0 <= left <= had for had, left in zip(was.armor, now.armor, strict=True))
        assert 0 <= now.fuel <= was.fuel and len(now.bombs) <= len(was.bombs)
        assert len(set(now.lost_mounts)) == len(now.lost_mounts) >= len(was.lost_mounts)


def always_a_lost_fighter_stays_where_it_fell(before, moment):
    for was, now in _fighters(before, moment):
        assert not was.fate or (now.fate, now.hex, now.armor) == (was.fate, was.hex, was.armor)


def always_a_fighter_in_the_fight_is_on_the_map_and_above_the_ground(before, moment):
    for _, now in _fighters(before, moment):
        assert now.fate or (moment.state.holds(now.hex) and 1 <= now.altitude <= 6 and now.armor_on("fuselage"))


def always_nothing_lost_is_asked_and_nothing_adrift_is_steered(before, moment):
    sky = moment.state
    if isinstance(sky, Sky) and sky.in_hand and not sky.outcome:
        if sky.job.step == "return fire":
            assert sky.ground[sky.waiting[0]].is_standing
        else:
            assert not sky.active.fate and not (sky.job.step.startswith("movement") and sky.active.is_adrift)


def always_a_fighter_declares_within_its_heat_sinks(before, moment):
    for _, now in _fighters(before, moment):
        fired = [name for attack in moment.state.declared if attack.by == now.name for name in attack.arms]
        assert sum(mount.heat * fired.count(mount.name) for mount in now.frame.mounts) <= now.frame.heat_sinks
