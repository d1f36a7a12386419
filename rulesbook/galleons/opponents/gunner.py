"""Which gun fires at what, and which shots are better kept."""

from itertools import groupby
from operator import attrgetter

from rulesbook.core import Advice
from rulesbook.galleons.battle.firing import Broadside, CeaseFire, Fire, volley
from rulesbook.galleons.battle.ships import SHIP, Gun, Ship
from rulesbook.galleons.battle.state import Battle, Shot
from rulesbook.galleons.battle.targets import Target, aim_of, find_target
from rulesbook.galleons.battle.torpedoes import DEPTHS, RUN
from rulesbook.galleons.battle.victory import RUIN
from rulesbook.galleons.opponents.errands import priority
from rulesbook.galleons.opponents.fields import SIGHTS, battery, best_fire, fire_after_moving, mobility, number
from rulesbook.galleons.opponents.judgement import mark_of, worth
from rulesbook.galleons.opponents.temper import Temper
from rulesbook.galleons.weapons import GRAPNEL, HALE, HAND_ARMS, LOB, figure, rate_of_fire

_CITY_FIRST = 4  # it is the city that must be ruined, not its defenders


def _has_torpedo_target(view: Battle, ship: Ship) -> bool:
    for place in (ship.hex.step(ship.facing, gap) for gap in range(1, RUN + 1)):
        for unit in view.units.values():
            if unit.hex == place and unit.kind == SHIP and ship.altitude - unit.altitude in DEPTHS:
                return unit.team != ship.team and not unit.struck
    return False


def _is_wasted(view: Battle, ship: Ship, gun: Gun, target: Target, load: str, temper: Temper) -> bool:
    """Whether the gun has a much better shot to come: after her move this turn, or when it would be reloading."""
    if gun.weapon == HALE:
        return False
    chance = aim_of(ship, gun.weapon, target, load).chance
    moves_later = ship.side in view.order[1:] and ship.kind == SHIP and not (ship.is_immobile or ship.lashed)
    if not chance or gun.weapon == LOB:
        return not chance
    if moves_later and chance < 0.3:
        return True
    is_slow = gun.weapon not in HAND_ARMS and rate_of_fire(gun.weapon)[1] > 0
    share = max(moves_later * temper.patience, is_slow * temper.thrift)
    if not share:
        return False
    guns, mark = battery(ship, [(gun, 1)], False), mark_of(target.unit)
    sight = SIGHTS[ship.facing][number(target.hex) - number(ship.hex)]
    later = fire_after_moving(guns, mobility(ship), mark, target.rise)[sight]
    return best_fire(guns, mark, target.rise)[sight] < share * later


def _value(view: Battle, ship: Ship, weapon: str, target: Target, load: str, temper: Temper) -> float:
    if weapon == GRAPNEL:
        return float(target.name == ship.crossing)
    value = worth(ship, weapon, target.distance, target.rise, target.unit, load)
    if not target.unit:  # damage beyond the ruin of a hex is thrown away
        return _CITY_FIRST * value * min(1, max(0, RUIN - view.ruin[target.name]) / max(1, figure(weapon, "DV")))
    if load == "grape":  # one casualty stops a merchant, and shot might sink her with what we came for
        value *= 10 if target.unit.merchant else temper.grape
    return value * priority(view, target.unit, temper)


def best_shots(view: Battle, ship: Ship, shots: list[Shot], temper: Temper) -> dict[str, Shot]:
    """By gun."""
    seen = {name: find_target(view, ship, name) for name in {shot.target for shot in shots} if name}
    chosen = {}
    for label, choices in groupby(shots, attrgetter("gun")):
        gun = ship.guns[label]
        valued = [
            (_value(view, ship, gun.weapon, seen[it.target], it.load, temper) if it.target else 1, it) for it in choices
        ]
        value, shot = max(valued, key=lambda pair: pair[0])
        if not shot.target:
            value = _has_torpedo_target(view, ship)
        if value and not (shot.target and _is_wasted(view, ship, gun, seen[shot.target], shot.load, temper)):
            chosen[label] = shot
    return chosen


def best_shot(view: Battle, temper: Temper) -> Advice:
    for name, shots in groupby(view.shots, attrgetter("ship")):
        if best := best_shots(view, view.units[name], list(shots), temper):
            first = next(iter(best.values()))
            planned = {gun: shot.load for gun, shot in best.items() if shot.target == first.target}
            if first.target in view.units and volley(view, name, first.target) == planned:
                return Advice(Broadside(name, first.target), "That is the best target for every gun that bears on it.")
            return Advice(Fire(*first), "That is this weapon's best shot.")
    return Advice(CeaseFire(), "No shot is worth taking from here.")
