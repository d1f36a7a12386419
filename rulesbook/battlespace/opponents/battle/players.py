"""The computer players. Both keep to the map and to the Clan rules; only `standard` weighs the odds."""

from collections.abc import Sequence
from random import Random

from rulesbook.battlespace.battle import declaring, maneuvers, move_orders
from rulesbook.battlespace.battle.ending import EndPhase, FallingPhase
from rulesbook.battlespace.battle.gunnery import strength_against
from rulesbook.battlespace.battle.initiative import InitiativePhase
from rulesbook.battlespace.battle.resolving import ResolvingPhase
from rulesbook.battlespace.battle.state import Battle, Move, Solution
from rulesbook.battlespace.opponents.battle import specials
from rulesbook.battlespace.opponents.battle.planning import Plan, Situation, plan, priority
from rulesbook.core import Action, Advice

_STEPS: dict[str, Action] = {
    "+": move_orders.FASTER,
    "-": move_orders.SLOWER,
    "F": move_orders.ONE_HEX,
    "L": move_orders.TURN_LEFT,
    "R": move_orders.TURN_RIGHT,
    "H": move_orders.CHANGE_HEADING,
}
_WHY_SPECIAL = {
    "evade": "The unit will have little to shoot at, so being hard to hit costs it almost nothing.",
    "roll": "The other side has the better armor or guns.",
    "formation": "Only half of a loose formation can fire.",
}
_ROUTINE = {
    InitiativePhase.name: "Nothing moves until the dice say who goes first.",
    ResolvingPhase.name: "The thicker armor keeps the shot out for longer.",
    FallingPhase.name: "One hex below is much like the other.",
    EndPhase.name: "No crew needs an order.",
}


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Goes where it expects to deal more than it takes, and fires where the damage counts most."""
    return _advise(view, actions, True)


def naive(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Points at the nearest enemy, closes to short range and fires at it."""
    return _advise(view, actions, False)


def _advise(battle: Battle, actions: Sequence[Action], is_cunning: bool) -> Advice:
    if battle.move:
        offered = list(actions)
        return specials.in_movement(battle, offered) or _move(battle, offered, is_cunning)
    if battle.job.step == declaring.DeclaringPhase.name:
        return specials.in_combat(battle, actions) or _fire(battle, is_cunning)
    return specials.in_end_phase(battle, actions) or Advice(actions[0], _ROUTINE[battle.job.step])


def _steps_taken(move: Move) -> str:
    signs = {"thrust": "-+", "turn": "LR", "forward": "FF", "heading": "HH"}
    return "".join(signs[kind][amount > 0] * max(1, abs(amount)) for kind, amount, _ in move.legs if kind in signs)


def intention(battle: Battle, is_cunning: bool = True) -> tuple[Plan, str]:
    """The plan for the moving unit, and those of its steps that are still to be taken."""
    unit, move = maneuvers.moving(battle)
    taken = _steps_taken(move)
    chosen = plan(Situation.of(battle, move.start, Move(move.start, move.budget), is_cunning))
    if not chosen.course.steps.startswith(taken):  # somebody else began this move
        chosen, taken = plan(Situation.of(battle, unit, move, is_cunning)), ""
    return chosen, chosen.course.steps[len(taken) :]


def _move(battle: Battle, offered: list[Action], is_cunning: bool) -> Advice:
    unit, move = maneuvers.moving(battle)
    if not move.budget:
        return Advice(move_orders.END_MOVE, f"{unit.name} cannot maneuver.")
    chosen, rest = intention(battle, is_cunning)
    orders = {"evade": move_orders.EVADE, "roll": move_orders.ROLL_OVER, "formation": move_orders.GO_TIGHT}
    if chosen.special and orders[chosen.special] in offered:
        return Advice(orders[chosen.special], _WHY_SPECIAL[chosen.special])
    left = maneuvers.hexes_left(unit, move)
    step = move_orders.Forward(left) if left and rest.startswith("F" * left) else _STEPS.get(rest[:1])
    return Advice(step if step and rest.strip("F") and step in offered else move_orders.END_MOVE, _why(chosen))


def _why(chosen: Plan) -> str:
    course = chosen.course
    aim = f"End in hex {course.hex} at velocity {course.velocity}"
    if chosen.deals >= 0.1:
        return f"{aim}: from there the unit should deal about {chosen.deals:.1f} and take about {chosen.takes:.1f}."
    return f"{aim}, to close on {chosen.quarry}." if chosen.quarry else f"{aim}, and stay out of trouble."


def _fire(battle: Battle, is_cunning: bool) -> Advice:
    unit = battle.active

    def damage(shot: Solution) -> float:
        scoring = max(1, 0.58 * strength_against(battle, unit, battle.units[shot.target]))
        attacks = declaring.salvo(battle, unit, shot)
        return scoring * sum(declaring.expected_damage(battle, attack, shot.band) for attack in attacks)

    worth = {
        shot: priority(battle, unit.side, battle.units[shot.target]) for shot in declaring.open_shots(battle, unit)
    }
    hoped = {shot: damage(shot) for shot in worth if worth[shot]}
    if not any(hoped.values()):
        return Advice(declaring.CEASE_FIRE, "Nothing worth hitting can be hit.")
    if is_cunning:
        best = max(hoped, key=lambda shot: hoped[shot] * worth[shot])
        return Advice(declaring.FireAt(best.target), f"That should do about {hoped[best]:.1f} damage where it counts.")
    best = min(hoped, key=lambda shot: unit.hex.distance(battle.units[shot.target].hex))
    return Advice(declaring.FireAt(best.target), "It is the nearest target.")
