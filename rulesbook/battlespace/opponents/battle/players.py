"""The computer players. Both keep to the map and to the Clan rules; only `standard` weighs the odds."""

from collections.abc import Sequence
from random import Random

from rulesbook.battlespace.battle import declaring, maneuvers, movement_phase
from rulesbook.battlespace.battle.gunnery import strength_against
from rulesbook.battlespace.battle.rare_moves import Hover, PowerUp
from rulesbook.battlespace.battle.sections import SECTIONS
from rulesbook.battlespace.battle.state import Battle, Move, Solution
from rulesbook.battlespace.craft.craft import DRIVE
from rulesbook.battlespace.opponents.battle.planning import Plan, Situation, plan, priority
from rulesbook.core.actions import Action, Advice

_STEPS: dict[str, Action] = {
    "+": movement_phase.FASTER,
    "-": movement_phase.SLOWER,
    "F": movement_phase.ONE_HEX,
    "L": movement_phase.TURN_LEFT,
    "R": movement_phase.TURN_RIGHT,
    "H": movement_phase.CHANGE_HEADING,
}
_ROUTINE = {
    "initiative": "Nothing moves until the dice say who goes first.",
    "resolving": "The thicker armor keeps the shot out for longer.",
    "end": "No crew needs an order.",
}


def standard(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Goes where it expects to deal more than it takes, and fires where the damage counts most."""
    return _advise(view, actions, True)


def naive(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Points at the nearest enemy, closes to short range and fires at it."""
    return _advise(view, actions, False)


def _advise(battle: Battle, actions: Sequence[Action], is_cunning: bool) -> Advice:
    for section in SECTIONS:
        if advice := section.advise(battle, actions):
            return advice
    if battle.phase == "movement":
        return _move(battle, list(actions), is_cunning)
    return _fire(battle, is_cunning) if battle.phase == "combat" else Advice(actions[0], _ROUTINE[battle.phase])


def _steps_taken(move: Move) -> str:
    signs = {"thrust": "-+", "turn": "LR", "forward": "FF", "heading": "HH"}
    return "".join(signs[kind][amount > 0] * max(1, abs(amount)) for kind, amount, _ in move.legs if kind in signs)


def _move(battle: Battle, offered: list[Action], is_cunning: bool) -> Advice:
    unit, move = maneuvers.moving(battle)
    for action in offered:
        if isinstance(action, Hover):
            return Advice(action, "At rest in atmosphere it would fall.")
        if isinstance(action, PowerUp) and action.system == DRIVE:
            return Advice(action, "Without its drive the ship would drift out of the fight.")
    if not move.budget:
        return Advice(movement_phase.END_MOVE, f"{unit.name} cannot maneuver.")
    taken = _steps_taken(move)
    chosen = plan(Situation.of(battle, move.start, Move(move.start, move.budget), is_cunning))
    if not chosen.course.steps.startswith(taken):  # somebody else began this move
        chosen, taken = plan(Situation.of(battle, unit, move, is_cunning)), ""
    specials = {"evade": movement_phase.EVADE, "roll": movement_phase.ROLL_OVER, "formation": movement_phase.GO_TIGHT}
    if chosen.special and specials[chosen.special] in offered:
        return Advice(specials[chosen.special], _why_special(chosen))
    rest = chosen.course.steps[len(taken) :]
    left = maneuvers.hexes_left(unit, move)
    step = movement_phase.Forward(left) if left and rest.startswith("F" * left) else _STEPS.get(rest[:1])
    return Advice(step if step and rest.strip("F") and step in offered else movement_phase.END_MOVE, _why(chosen))


def _why(chosen: Plan) -> str:
    course = chosen.course
    aim = f"End in hex {course.hex} at velocity {course.velocity}"
    if chosen.deals >= 0.1:
        return f"{aim}: from there the unit should deal about {chosen.deals:.1f} and take about {chosen.takes:.1f}."
    return f"{aim}, to close on {chosen.quarry}." if chosen.quarry else f"{aim}, and stay out of trouble."


def _why_special(chosen: Plan) -> str:
    return {
        "evade": "The unit will have little to shoot at, so being hard to hit costs it almost nothing.",
        "roll": "The other side has the better armor or guns.",
        "formation": "Only half of a loose formation can fire.",
    }[chosen.special]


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
