"""The computer players. Both keep to the map and to the Clan rules; only `standard` weighs the odds."""

from collections.abc import Sequence
from random import Random

from rulesbook.battlespace.battle import declaring, maneuvers, move_orders
from rulesbook.battlespace.battle.courses import Course
from rulesbook.battlespace.battle.ending import EndPhase, FallingPhase
from rulesbook.battlespace.battle.initiative import InitiativePhase
from rulesbook.battlespace.battle.resolving import ResolvingPhase
from rulesbook.battlespace.battle.state import Battle, Move
from rulesbook.battlespace.opponents.battle import gunner, specials
from rulesbook.battlespace.opponents.battle.planning import NAIVE, STANDARD, Plan, Situation, Style, plan
from rulesbook.core import Action, Advice

_STEPS: dict[str, Action] = {
    "+": move_orders.FASTER,
    "-": move_orders.SLOWER,
    "F": move_orders.ONE_HEX,
    "L": move_orders.TURN_LEFT,
    "R": move_orders.TURN_RIGHT,
    "H": move_orders.CHANGE_HEADING,
}
_SIGNS = {"thrust": "-+", "turn": "LR", "forward": "FF", "heading": "HH"}
STANCES: dict[str, tuple[Action, str]] = {
    "evade": (move_orders.EVADE, "Being hard to hit is worth more to the unit now than its own aim."),
    "roll": (move_orders.ROLL_OVER, "Rolling over brings the ship's better armor or guns round to the enemy."),
    "formation": (move_orders.GO_TIGHT, "Only half of a loose formation can fire."),
}
_ROUTINE = {
    InitiativePhase.name: "Nothing moves until the dice say who goes first.",
    ResolvingPhase.name: "The thicker armor keeps the shot out for longer.",
    FallingPhase.name: "One hex below is much like the other.",
    EndPhase.name: "No crew needs an order.",
}


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Goes where it expects to deal more than it takes, and fires where the damage counts most."""
    return advise(view, actions, STANDARD)


def naive(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Points at the nearest enemy, closes to short range and fires at it."""
    return advise(view, actions, NAIVE)


def advise(battle: Battle, actions: Sequence[Action], style: Style) -> Advice:
    if battle.move:
        offered = list(actions)
        return specials.in_movement(battle, offered) or _move(battle, offered, style)
    if battle.job.step == declaring.DeclaringPhase.name:
        return specials.in_combat(battle, actions) or gunner.fire(battle, style)
    return specials.in_end_phase(battle, actions) or Advice(actions[0], _ROUTINE[battle.job.step])


def steps_taken(move: Move) -> str:
    return "".join([_SIGNS[kind][amount > 0] * (abs(amount) or 1) for kind, amount, _ in move.legs if kind in _SIGNS])


def has_flown(battle: Battle) -> bool:
    """Whether the moving unit has steered a course to its end, has been stopped short, or cannot steer at all."""
    unit, move = maneuvers.moving(battle)
    return not move.budget or move.is_halted or (not maneuvers.hexes_left(unit, move) and bool(steps_taken(move)))


def intention(battle: Battle, style: Style = STANDARD) -> tuple[Plan, str]:
    """The plan for the moving unit, and those of its steps that are still to be taken."""
    unit, move = maneuvers.moving(battle)
    taken, start = steps_taken(move), move.start.but(task=unit.task) if unit.task else move.start
    chosen = plan(Situation.of(battle, start, Move(start, move.budget), style))
    if not chosen.course.steps.startswith(taken):  # somebody else began this move
        chosen, taken = plan(Situation.of(battle, unit, move, style)), ""
    return chosen, chosen.course.steps[len(taken) :]


def course_begun_by(battle: Battle, order: Action, offered: Sequence[Action]) -> Course | None:
    """The course that `standard` has in mind, if that order is its next step along it."""
    unit, move = maneuvers.moving(battle)
    if unit.task or not move.budget or specials.in_movement(battle, offered):
        return None
    return intention(battle)[0].course if _move(battle, offered, STANDARD).action == order else None


def _move(battle: Battle, offered: Sequence[Action], style: Style) -> Advice:
    unit, move = maneuvers.moving(battle)
    if not move.budget:
        return Advice(move_orders.END_MOVE, f"{unit.name} cannot maneuver.")
    chosen, rest = intention(battle, style)
    if chosen.stance and not move.legs and STANCES[chosen.stance][0] in offered:
        return Advice(*STANCES[chosen.stance])
    left = maneuvers.hexes_left(unit, move)
    step = move_orders.forward(left) if left and rest.startswith("F" * left) else _STEPS.get(rest[:1])
    # Ending the move flies the hexes that are left, but gives no chance to do anything on arriving.
    is_worth_a_step = rest.strip("F") or (rest and specials.has_business(battle, unit))
    return Advice(step if step and is_worth_a_step and step in offered else move_orders.END_MOVE, chosen.reason)
