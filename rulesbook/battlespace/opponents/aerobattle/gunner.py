"""Declaring attacks."""

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.air_attacks import HoldFire, Shoot, shots_at, volleys
from rulesbook.battlespace.aerobattle.combat import ReturnFire, return_targets
from rulesbook.battlespace.aerobattle.ground_attacks import PassOver, line_entries
from rulesbook.battlespace.aerobattle.gunnery import angle_of_attack, shot_to_hit
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.opponents.aerobattle.raider import flak, is_raider, runs
from rulesbook.battlespace.opponents.aerobattle.worth import point_worth, telling
from rulesbook.core import Advice

_PASSING = 5  # the fire from the ground that it will draw even if it leaves the ground alone


def attack(sky: Sky) -> Advice:
    """What the active fighter had best declare."""
    fighter, found = sky.active, []
    for target in sky.flying:
        if shots := shots_at(sky, target):
            mounts, needs = tuple(volleys(sky, shots)[0]), shot_to_hit(sky, fighter, target).value
            points = sum([shots[mount] for mount in shots if mount.name in mounts]) * chance_to_roll(needs)
            told = f"This should score about {points:.0f} points on {target}."
            weight = point_worth(sky, target) * telling(sky, target, angle_of_attack(fighter, target))
            if points:
                found.append((points * weight, Advice(Shoot(target.name, mounts), told)))
    is_over_enemies = fighter.name in sky.lines and is_raider(sky, fighter)
    if is_over_enemies:
        found += [(run.worth + _PASSING, Advice(run.order, run.reason)) for run in runs(sky)]
    if found:
        return max(found, key=lambda pair: pair[0])[1]
    dangers = {place: flak(sky, fighter, place) for place in line_entries(fighter.facing)} if is_over_enemies else {}
    if any(dangers.values()):
        return Advice(PassOver(min(dangers, key=dangers.__getitem__)), "This line draws the least fire from below.")
    return Advice(HoldFire(), "Nothing would hit.")


def return_fire(sky: Sky) -> Advice:
    unit = sky.ground[sky.waiting[0]]

    def promise(name: str) -> float:
        fighter = sky.fighters[name]
        return chance_to_roll(ground.return_to_hit(unit, fighter, sky.lines[name]).value) * point_worth(sky, fighter)

    target = max(return_targets(sky, unit.name), key=promise)
    return Advice(ReturnFire(target), f"Fire at {target} is likely to do the most harm.")
