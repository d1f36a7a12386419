"""AeroBattle's standard opponent. It looks one move ahead, and weighs the damage to be dealt against that taken."""

from collections.abc import Sequence
from random import Random

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.air_attacks import Shoot
from rulesbook.battlespace.aerobattle.combat import CombatPhase, ReturnFire, ReturnFirePhase, return_targets
from rulesbook.battlespace.aerobattle.fighter import FALLING_BOMBS, Fighter
from rulesbook.battlespace.aerobattle.flight import LOW, MEDIUM, VERY_LOW, altitude_name
from rulesbook.battlespace.aerobattle.ground_attacks import DiveBomb, PassOver, RippleBomb, Strafe, Strike, under_fire
from rulesbook.battlespace.aerobattle.gunnery import air_to_hit, best_volley, mounts_bearing, shot_to_hit
from rulesbook.battlespace.aerobattle.low_altitude import FlyTo, LowAltitudeMovement
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, attack_line
from rulesbook.battlespace.aerobattle.movement import Evade, endings, flown
from rulesbook.battlespace.aerobattle.space import Burn, SpaceMovement
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.aerobattle.weapon_hits import WeaponHits
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.core import Action, Advice, Hex
from rulesbook.core.hexes import DIRECTIONS

_FEAR = 0.7  # of damage taken, against damage dealt
_RUN_WORTH = 60  # a pass over the mapboard, in points of damage to a fighter
_FINISH_WORTH = 20  # the last few points of a unit
_EDGE_ROOM = 3
_CRUISE = 2  # in space, the fastest at which a turn costs 1


def standard(sky: Sky, actions: Sequence[Action], rng: Random) -> Advice:
    match sky.job.step:
        case LowAltitudeMovement.name:
            return _move(sky, actions, rng)
        case SpaceMovement.name:
            return _burn(sky, actions, rng)
        case CombatPhase.name:
            return _attack(sky, actions)
        case ReturnFirePhase.name:
            return _return_fire(sky)
        case WeaponHits.name:
            return Advice(actions[0], "That is the weakest mount there.")
    return Advice(actions[0], "Nothing happens until Initiative is rolled.")


def _attack(sky: Sky, actions: Sequence[Action]) -> Advice:
    best = max(actions, key=lambda action: _worth(sky, action))
    worth = _worth(sky, best)
    if worth:
        return Advice(best, f"This is the best attack on offer: about {worth:.0f} points.")
    passes = {action: _flak(sky, action.through) for action in actions if isinstance(action, PassOver)}
    if any(passes.values()):
        return Advice(min(passes, key=passes.__getitem__), "This line draws the least fire from the ground.")
    return Advice(best, "Nothing would hit.")


def _flak(sky: Sky, through: Hex) -> float:
    """The damage that the active fighter can expect from the ground, on the attack line through a hex."""
    assert sky.board
    fighter, line = sky.active, attack_line(through, sky.active.facing)
    return sum(
        weapon.damage * chance_to_roll(ground.return_to_hit(unit, fighter, line).value)
        for unit in sky.standing
        if unit.side != fighter.side
        for weapon in ground.return_weapons(unit, fighter, line, sky.board)
    )


def _return_fire(sky: Sky) -> Advice:
    unit = sky.ground[sky.waiting[0]]
    targets = [sky.fighters[name] for name in return_targets(sky, unit.name)]
    numbers = {x.name: ground.return_to_hit(unit, x, sky.lines[x.name]).value for x in targets}
    target = min(targets, key=lambda x: (numbers[x.name], min(x.armor))).name
    return Advice(ReturnFire(target), f"{target} is the easiest to hit, at {numbers[target]}.")


def _expected(attacker: Fighter, target: Fighter) -> float:
    bearing = mounts_bearing(attacker, target)
    if not bearing:
        return 0
    points = sum(bearing[mount] for mount in best_volley(bearing.items(), attacker.frame.heat_sinks))
    return points * chance_to_roll(air_to_hit(attacker, target).value)


def _guess(sky: Sky, enemy: Fighter) -> Fighter:
    """Where an enemy is, or will be if it has yet to move and holds its course."""
    if enemy.name not in sky.waiting:
        return enemy
    hexes = enemy.velocity if sky.in_space else min(3, enemy.safe_thrust)
    return enemy._replace(hex=enemy.hex.step(enemy.facing, hexes))


def _run_worth(sky: Sky, me: Fighter, mapboard: Hex) -> float:
    height = LOW if any(bomb in FALLING_BOMBS for bomb in me.bombs) else VERY_LOW
    if me.hex == mapboard:
        return _RUN_WORTH * (0.7 if me.is_overthrusting else 1) if me.altitude in (height, LOW) else 0
    # Best placed for the next run: near the board, and pointing at it.
    off_course = abs((me.hex.bearing(mapboard, me.facing) + 180) % 360 - 180)
    gap = max(0, me.hex.distance(mapboard) - 3)
    return _RUN_WORTH / 2 - off_course / 10 - 2 * gap - 2 * abs(me.altitude - LOW)


def _exchange(me: Fighter, enemies: Sequence[Fighter]) -> tuple[float, float]:
    """The damage that a fighter can expect to deal, and to take."""
    return max((_expected(me, enemy) for enemy in enemies), default=0), sum(_expected(enemy, me) for enemy in enemies)


def _prospect(me: Fighter, enemies: Sequence[Fighter]) -> str:
    dealt, on = max(((_expected(me, enemy), enemy.name) for enemy in enemies), default=(0, ""))
    return f"From there it should score about {dealt:.0f} points on {on}." if dealt >= 1 else "This closes in safely."


def _burn(sky: Sky, actions: Sequence[Action], rng: Random) -> Advice:
    fighter = sky.active
    enemies = [_guess(sky, other) for other in sky.flying if other.side != fighter.side]
    armed = [enemy for enemy in enemies if enemy.working_mounts]

    def score(me: Fighter) -> float:
        dealt, taken = _exchange(me, armed)
        gap = min((me.hex.distance(enemy.hex) for enemy in armed), default=0) if me.working_mounts else 0
        can_stop = sky.holds(me.hex.step(me.facing, max(0, me.velocity - me.safe_thrust // 2)))
        haste = max(0, me.velocity - _CRUISE) / 4 + (0 if can_stop else 100)
        return dealt - _FEAR * taken - gap / 2 - haste - me.spent / 20 + rng.random() / 2

    # Thrust at the end of a move is worth weighing only to get back down to a nimble speed.
    options = [
        flown(sky, fighter, place, facing, velocity, course)
        for place, facing, velocity, course in endings(sky, fighter)
        if velocity in (course.velocity, min(course.velocity, _CRUISE))
    ]
    if not options:
        return Advice(actions[0], "It is going too fast to stay on the map.")
    best = max(options, key=score)
    dealt, taken = _exchange(best, armed)
    if not fighter.evading and 4 * dealt < taken:
        return Advice(Evade(), "It will have little to shoot at, so being hard to hit costs almost nothing.")
    return Advice(Burn(best.hex, DIRECTIONS[best.facing], best.velocity), _prospect(best, armed))


def _move(sky: Sky, actions: Sequence[Action], rng: Random) -> Advice:
    fighter = sky.active
    enemies = [_guess(sky, other) for other in sky.flying if other.side != fighter.side]
    is_raiding = sky.board and any(unit.side != fighter.side for unit in sky.standing)
    heights = {fighter.altitude, MEDIUM, *(enemy.altitude for enemy in enemies)}
    if is_raiding:
        heights.add(LOW)

    def score(me: Fighter) -> float:
        dealt, taken = _exchange(me, enemies)
        value = dealt - _FEAR * taken + (1 if me.altitude >= MEDIUM else 0) - me.spent / 20
        if is_raiding and sky.board:
            value += _run_worth(sky, me, sky.board.under)
        elif enemies:
            value -= min(me.hex.distance(enemy.hex) for enemy in enemies) / 2
        room = sum(sky.holds(me.hex.step(me.facing, count)) for count in range(1, _EDGE_ROOM + 1))
        return value - (1000, 6, 2, 0)[room] + rng.random() / 2

    ends = endings(sky, fighter)
    options = [flown(sky, fighter, place, way, level, course) for place, way, level, course in ends if level in heights]
    if not options:
        return Advice(actions[0], "There is no room left to turn.")
    best = max(options, key=score)
    reason = _prospect(best, enemies)
    if is_raiding and sky.board:
        reason = "This ends over the target." if best.hex == sky.board.under else "This sets up the next attack run."
    return Advice(FlyTo(best.hex, DIRECTIONS[best.facing], altitude_name(best.altitude)), reason)


def _value(sky: Sky, unit: GroundUnit, points: float, chance: float) -> float:
    """Damage beyond what a unit can take is wasted, and an objective counts for far more."""
    worth = min(points * chance, max(unit.strength - unit.damage, _FINISH_WORTH) * chance**0.5)
    worth *= 10 if unit.is_objective else 1
    return -worth if unit.side == sky.to_act else worth


def _worth(sky: Sky, action: Action) -> float:
    fighter = sky.active
    if isinstance(action, Shoot):
        target = sky.fighters[action.target]
        points = sum(x for mount, x in mounts_bearing(fighter, target).items() if mount.name in action.mounts)
        return points * chance_to_roll(shot_to_hit(sky, fighter, target).value)
    if isinstance(action, Strike | Strafe):
        points = sum(mount.damage[0] for mount in fighter.frame.mounts if mount.name in action.mounts)
        units = under_fire(sky, action.declared(sky))
        chances = [(x, chance_to_roll(ground.ground_to_hit(action.kind, fighter, x).value)) for x in units]
        return sum(_value(sky, unit, points, chance) for unit, chance in chances)
    if isinstance(action, DiveBomb):
        return _bombing_worth(sky, action.kind, [(action.at, action.bombs)])
    if isinstance(action, RippleBomb):
        loads = ground.ripple_loads(action.bombs, action.hexes, action.doubled)
        return _bombing_worth(sky, action.kind, list(zip(action.declared(sky).hexes, loads, strict=True)))
    return 0


def _bombing_worth(sky: Sky, kind: str, drops: Sequence[tuple[Hex, Sequence[str]]]) -> float:
    worth = 0.0
    for unit in sky.standing:
        near = [(aim, bombs) for aim, bombs in drops if aim.distance(unit.hex) <= 1]
        if points := sum(ground.blast(bomb, aim).get(unit.hex, 0) for aim, bombs in near for bomb in bombs):
            worth += _value(sky, unit, points, chance_to_roll(ground.ground_to_hit(kind, sky.active).value))
    return worth - sum(len(bombs) for _, bombs in drops) / 100 if worth else 0  # keep bombs that would add nothing
