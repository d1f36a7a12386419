"""The parts of a move: changing velocity, flying and turning [Using Thrust Points]."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from rulesbook.battlespace.battle import planet
from rulesbook.battlespace.battle.control import margin_of_failure
from rulesbook.battlespace.battle.hits import hurt, settle_hits
from rulesbook.battlespace.battle.state import Battle, Leg, Move, Unit
from rulesbook.core import Bar, Dice, Hex, Log, load_table
from rulesbook.core.errors import whole_number
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.reckoning import Number, Reckoning, added, term

TURNING = load_table("battlespace", "turning")

RULE = "Using Thrust Points"
LEFT, RIGHT = -1, 1
WAYS = {"left": LEFT, "straight": 0, "right": RIGHT}
TURNS_IN_A_HEX = {"spheroid": 2, "aerodyne": 2, "jumpship": 1, "warship": 1}
EVADING_THRUST = 1
GENTLE_MANEUVER = 2  # the most thrust that a damaged bridge can handle with no roll
_LAST_ROW = 15
# The offers meet these at nearly every click.
_MIDWAY = Bar(RULE, "Velocity changes at the beginning or the end of a move, not in the middle.")
_AT_REST = Bar(RULE, "Velocity cannot fall below 0.")
_TOO_SOON = Bar(RULE, "A moving unit must go forward one hex before it turns.")
_TOO_LATE = Bar(RULE, "The move is over, so it is too late to turn.")
_TOO_DEAR = Bar("Thrust Points", "There is not enough thrust left for that.")
_SPECIALS = {
    "evade": "evades",
    "roll": "rolls over",
    "formation": "changes formation",
    "hover": "hovers",
    "heading": "swings its course round to its nose",
    "store": "stores its thrust",
    "release": "spends its stored thrust",
}


def turning_cost(velocity: int) -> int:
    """Thrust Points to turn one hexside."""
    if whole_number("Velocity", velocity, 0, 10_000) <= _LAST_ROW:
        return TURNING.number(velocity)
    return TURNING.number(_LAST_ROW) + velocity - _LAST_ROW


@lru_cache(maxsize=256)
def _turning_cost(velocity: int, figures: Figures) -> int:
    return turning_cost(velocity)


def has_free_facing(battle: Battle, unit: Unit) -> bool:
    """Whether its nose may point away from its heading [Optional Facing]."""
    return battle.options.separate_facing and not planet.is_in_air(battle, unit.hex)


def cost_to_turn(battle: Battle, unit: Unit, way: int) -> int | None:
    """With its damage counted; None if that side's thruster is destroyed."""
    craft = unit.craft
    extra = (
        craft.thruster_penalty("left" if (way == LEFT) != unit.rolled else "right") if craft.has_lame_thruster else 0
    )
    if extra is None:
        return None
    cost = 1 if has_free_facing(battle, unit) else _turning_cost(unit.velocity, IN_FORCE.get())
    return (cost if craft.design.conventional == "no" else ceil(cost / 2)) + extra


def cost_to_thrust(battle: Battle, unit: Unit, change: int) -> int:
    if change < 0:
        return -change
    return 2 * change if battle.has_air and planet.is_in_air(battle, unit.hex) else change


def is_spheroid_in_air(battle: Battle, unit: Unit) -> bool:
    return unit.craft.design.kind == "spheroid" and planet.is_in_air(battle, unit.hex)


def hexes_left(unit: Unit, move: Move) -> int:
    return 0 if move.is_halted or unit.place != "flying" else unit.velocity - move.flown


def is_sluggish(unit: Unit) -> bool:
    """A civilian crew in pressure suits must announce its maneuvers a turn ahead [Life Support]."""
    return not unit.craft.design.military and not unit.craft.has_life_support


def bar_to_thrust_at_all(unit: Unit) -> Bar | None:
    if unit.out_of_control:
        return Bar("Control Rolls", "An Out-of-Control unit cannot spend thrust.")
    if unit.sail_out:
        return Bar("Attacking the Jump Sail", "A ship must stay still while its sail is out.")
    if unit.abandoned:
        return Bar("Emergency Exit Systems", "Nobody is left aboard.")
    if failure := unit.craft.thrust_failure:
        rule, cause = failure
        return Bar(rule, "{} cannot spend thrust: {}.", unit, cause)
    return None if unit.place == "flying" else Bar(RULE, "A unit that is docked, carried or landed cannot maneuver.")


def thrust_budget(battle: Battle, unit: Unit) -> int:
    """The most that a unit can spend this turn."""
    most = unit.craft.max_thrust
    if not most or bar_to_thrust_at_all(unit):
        return 0
    return min(most, unit.craft.fuel) if battle.uses_fuel(unit) else most


def bar_to_spend(unit: Unit, move: Move, cost: int) -> Bar | None:
    if cost <= move.budget - unit.spent:
        return None
    if not move.budget and is_sluggish(unit) and not unit.craft.thrust_failure:
        return Bar("Life Support", "A civilian crew in pressure suits must announce each maneuver a turn ahead.")
    return bar_to_thrust_at_all(unit) or _TOO_DEAR


def _faces_to_thrust(unit: Unit, change: int) -> bool:
    return (unit.facing - unit.heading) % 6 == (0 if change > 0 else 3)


def bar_to_thrust(battle: Battle, unit: Unit, move: Move, change: int) -> Bar | None:
    if move.flown and hexes_left(unit, move):
        return _MIDWAY
    velocity = unit.velocity + unit.speed_change + change
    if velocity < 0:
        return _AT_REST
    if unit.hovering:
        return Bar("Hover", "A hovering craft's thrust only holds it up.")
    if battle.options.separate_facing and has_free_facing(battle, unit) and not _faces_to_thrust(unit, change):
        return Bar("Optional Facing", "Point the nose along the heading to speed up, and against it to slow down.")
    if battle.has_air and change > 0 and velocity > planet.SPHEROID_VELOCITY and is_spheroid_in_air(battle, unit):
        return Bar("Atmosphere", "A spheroid cannot pass velocity 2 in atmosphere.")
    return bar_to_spend(unit, move, cost_to_thrust(battle, unit, change))


def bar_to_turn(battle: Battle, unit: Unit, move: Move, way: int) -> Bar | None:
    if move.is_halted:
        return _TOO_LATE
    if unit.velocity and not has_free_facing(battle, unit):
        if not move.flown:
            return _TOO_SOON
        if move.turns_here >= TURNS_IN_A_HEX.get(unit.craft.design.kind, 99):
            return Bar(RULE, "In one hex a DropShip may turn two hexsides, and a JumpShip or WarShip one.")
    cost = cost_to_turn(battle, unit, way)
    if cost is None:
        return Bar("Left/Right Thruster", "That side's thruster is destroyed.")
    return bar_to_spend(unit, move, cost)


def moving(battle: Battle) -> tuple[Unit, Move]:
    """The unit whose move it is, and that move so far."""
    assert battle.move
    return battle.units[battle.queue[0]], battle.move


def thrust(battle: Battle, change: int) -> None:
    """Before the unit has flown, this counts at once. Afterwards it counts from next turn."""
    unit, move = moving(battle)
    cost = cost_to_thrust(battle, unit, change)
    unit, move = battle.changing(unit), battle.add_leg(move, "thrust", change, cost)
    unit.spent += cost
    if move.flown or move.is_halted:
        unit.speed_change += change
        move.is_halted = True
    else:
        unit.velocity += change
        if not unit.velocity:
            unit.heading = unit.facing


def turn(battle: Battle, way: int, is_paid_for: bool = False) -> None:
    unit, move = moving(battle)
    cost = 0 if is_paid_for else cost_to_turn(battle, unit, way) or 0
    unit, move = battle.changing(unit), battle.add_leg(move, "turn", way, cost)
    unit.spent += cost
    unit.facing = (unit.facing + way) % 6
    if not (unit.velocity and has_free_facing(battle, unit)):
        unit.heading = unit.facing
    move.turns_here += 1


def _clear_run(battle: Battle, unit: Unit, most: int) -> tuple[int, tuple[Hex, ...]]:
    """How far a unit flies before anything can befall it, and the hexes that it notes on the way."""
    if most == 1 or not (battle.gravity or battle.rocks):
        return most, (unit.hex.step(unit.heading, most),)
    trail = [ahead := unit.hex.step(unit.heading)]
    while len(trail) < most and ahead not in battle.rocks:
        beyond = ahead.step(unit.heading)
        if battle.gravity and (unit.hex.q <= planet.INTERFACE or beyond.q <= planet.INTERFACE):
            break
        trail.append(ahead := beyond)
    return len(trail), tuple(trail)


def fly(battle: Battle, hexes: int, dice: Dice, log: Log) -> None:
    """Forward, through whatever is in the way. The unit may be stopped short, or destroyed."""
    unit, move = moving(battle)
    name, flown = unit.name, 0
    while flown < hexes:
        stride, trail = _clear_run(battle, unit, hexes - flown)
        ahead = trail[-1]
        if battle.gravity and not planet.may_enter(battle, name, ahead, dice, log):
            break
        flown += stride
        battle.clock += len(trail)
        unit = battle.changing(unit)
        unit.came_from = unit.hex if stride == 1 else ahead.step(unit.heading, -1)
        unit.hex, unit.arrival = ahead, battle.clock
        unit.trail += trail
        if unit.facing != unit.heading and planet.is_in_air(battle, ahead):
            unit.facing = unit.heading
        if battle.rocks and ahead in battle.rocks:
            dodge_asteroid(battle, unit, unit.is_overthrusting, dice, log)
            unit = battle.units[name]
    battle.move = move = battle.add_leg(move, "forward", flown) if flown else replace(move)
    move.flown += flown
    move.turns_here, move.is_halted = 0, flown < hexes


def asteroid_damage(number: int, dice: Dice) -> int:
    """What flying into an asteroid's hex does to a craft whose Control Roll needs `number` [Asteroids]."""
    return 10 * dice.roll("the collision's damage") if margin_of_failure(number, dice, "missing an asteroid") else 0


def dodge_asteroid(battle: Battle, unit: Unit, overthrust: bool, dice: Dice, log: Log) -> None:
    number = planet.control_number_here(battle, unit, overthrust)
    points = asteroid_damage(number.value, dice)
    text = "{} needs {} to miss an asteroid, and " + ("hits it: {} on the nose." if points else "does.")
    log.add("Asteroids", text, unit.name, number, points)
    hurt(battle, unit.name, points, "nose", dice, log)


def bridge_rolls(unit: Unit, legs: Sequence[Leg], jink: int = 0) -> int:
    """How many Control Rolls a move calls for [Bridge]. `jink` is any thrust that went only on evading."""
    if unit.craft.has_no_bridge:
        return jink + sum(leg.cost for leg in legs)
    return sum(leg.cost > GENTLE_MANEUVER for leg in legs) if unit.craft.bridge_penalty else 0


def finish_move(battle: Battle, dice: Dice, log: Log) -> None:
    """Fly any hexes that are left, and bring along whatever the unit carries."""
    unit, move = moving(battle)
    if unit.place == "flying":
        if left := hexes_left(unit, move):
            fly(battle, left, dice, log)
        if unit.name in battle.units:
            _arrive(battle, dice, log)
    battle.finish()


def _arrive(battle: Battle, dice: Dice, log: Log) -> None:
    unit, move = moving(battle)
    jink = EVADING_THRUST if unit.evading and not unit.spent else 0
    rolls = bridge_rolls(unit, move.legs, jink) if unit.craft.marked else 0
    if jink or rolls or unit.stored:
        unit = battle.changing(unit)
        unit.spent += jink
        unit.control_rolls = rolls
        if unit.stored and all(leg.kind != "store" for leg in move.legs):
            unit.stored = 0
    if move.legs:
        speed = unit.velocity + unit.speed_change
        text = "{} {}: hex {}, velocity {}, {} thrust spent."
        is_by_table = unit.heading != move.start.heading and not has_free_facing(battle, unit)
        cells = (TURNING.cell(min(unit.velocity, _LAST_ROW)),) if is_by_table else ()
        log.add(RULE, text, unit.name, Route(move.legs), unit.hex, speed, unit.spent, rests_on=cells)
    if battle.has_air:
        planet.check_speed(battle, unit.name, dice, log)
    if battle.holds(unit.hex):
        bring_along(battle, unit)
    else:
        _leave(battle, unit.name, dice, log)


def _leave(battle: Battle, name: str, dice: Dice, log: Log) -> None:
    """Damage taken on the way out tells now, since the unit will miss the End Phase."""
    settle_hits(battle, name, dice, log)
    if name in battle.units:
        log.add("Mapsheets", "{} leaves the map.", name)
        battle.remove(name, "left the map", is_lost=False)


def bring_along(battle: Battle, host: Unit) -> None:
    """Whatever is docked to or aboard `host` shares its hex, course and speed [Docked DropShips]."""
    name = host.name
    for unit in battle.units.values():  # only their values change
        if unit.host and unit.host == name:
            battle.units[unit.name] = moved = unit.carried_with(host)
            if moved.place == "docked":
                bring_along(battle, moved)


class Route(tuple[Leg, ...]):
    """A move's legs, worded."""

    __slots__ = ()

    @property
    def cost(self) -> Reckoning[Number]:
        return added(term(leg.cost, f"as it {_worded(leg)}") for leg in self)

    def __str__(self) -> str:
        return ", ".join(map(_worded, self)) or "stays where it is"


def _worded(leg: Leg) -> str:
    kind, amount, _ = leg
    if kind == "thrust":
        return f"{'speeds up' if amount > 0 else 'slows'} by {abs(amount)}"
    if kind == "turn":
        way = "right" if amount > 0 else "left"
        return f"turns {way} {abs(amount)} hexsides" if abs(amount) > 1 else f"turns {way}"
    return f"flies {amount}" if kind == "forward" else _SPECIALS.get(kind, kind)
