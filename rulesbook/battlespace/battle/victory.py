"""Who has won. The rulebook prints no scenarios, so all of this is ours [Winning]."""

from rulesbook.battlespace.battle.state import Battle, Goal, Unit
from rulesbook.battlespace.craft.design import TROOPS
from rulesbook.core import Outcome

RULE = "Winning"
JUMPED = "has jumped"


def is_fighting(unit: Unit) -> bool:
    """Whether it can still shoot or board, or is troops on their way down."""
    if unit.craft.design.kind in TROOPS:
        return unit.place != "landed"
    return not unit.abandoned and bool(unit.craft.working_bays or unit.boarders)


def troops_landed(battle: Battle, side: str) -> int:
    return sum(
        unit.place == "landed" and unit.side == side and unit.craft.design.kind in TROOPS
        for unit in battle.units.values()
    )


def troops_aboard(battle: Battle, unit: Unit) -> frozenset[str]:
    """The kinds of troops that it carries."""
    return frozenset(carried.craft.design.kind for carried in battle.carried_by(unit.name, "aboard")) & set(TROOPS)


def must_set_down(battle: Battle, unit: Unit) -> bool:
    """For a goal, or to let out battle armor, which cannot be dropped without air."""
    is_named = any(goal.side == unit.side and unit.name in goal.set_down for goal in battle.goals)
    return is_named or (
        battle.airless and unit.craft.design.is_dropship and "battle armor" in troops_aboard(battle, unit)
    )


def _is_safely_down(unit: Unit) -> bool:
    """A DropShip that fails its landing roll always wrecks its gear."""
    return unit.place == "landed" and not unit.craft.is_destroyed("landing gear")


def _achievement(battle: Battle, goal: Goal) -> str | None:
    if goal.land and troops_landed(battle, goal.side) >= goal.land:
        return f"{goal.land} units of troops are on the ground"
    if not any(goal.lists):
        return None
    lost = {departure.unit.name for departure in battle.departures if departure.is_lost}
    taken = {unit.name for unit in battle.units.values() if unit.side == goal.side}
    if goal.escape and {gone.unit.name for gone in battle.departures if gone.how == JUMPED}.issuperset(goal.escape):
        return f"{' and '.join(goal.escape)} got away"
    if goal.set_down and all(name in taken and _is_safely_down(battle.units[name]) for name in goal.set_down):
        return f"{' and '.join(goal.set_down)} landed safely"
    if goal.capture and taken.issuperset(goal.capture):
        return f"it has captured {' and '.join(goal.capture)}"
    if goal.destroy and (lost | taken).issuperset(goal.destroy):
        return f"{' and '.join(goal.destroy)} {'is' if len(goal.destroy) == 1 else 'are'} destroyed or taken"
    return None


def decision(battle: Battle) -> Outcome | None:
    """The outcome, if the battle would end with this End Phase."""
    note = f", in a grand melee opened by {battle.melee}" if battle.melee else ""
    achieved = {goal.side: reason for goal in battle.goals if (reason := _achievement(battle, goal))}
    if len(achieved) > 1:
        return Outcome((), "more than one side has reached its goal", RULE)
    if achieved:
        return Outcome(tuple(achieved), "".join(achieved.values()) + note, RULE)
    left = tuple(dict.fromkeys(unit.side for unit in battle.units.values() if is_fighting(unit)))
    if len(left) < 2:
        return Outcome(left, f"no {'enemy' if left else 'unit'} on the map can still fight{note}", RULE)
    if battle.turn < battle.turn_limit:
        return None
    if battle.holder in left:
        return Outcome((battle.holder,), f"it has held out for {battle.turn} turns{note}", RULE)
    return Outcome((), f"both sides are still fighting after {battle.turn} turns", RULE, decided=False)


def briefing(battle: Battle) -> str:
    """What each side is after."""
    told = ["The last side that can fight wins."]
    for side, destroy, land, capture, escape, set_down in battle.goals:
        aims = {
            f"destroys {' and '.join(destroy)}": destroy,
            f"lands {land} units of troops": land,
            f"captures {' and '.join(capture)}": capture,
            f"jumps out with {' and '.join(escape)}": escape,
            f"lands {' and '.join(set_down)} without wrecking any landing gear": set_down,
        }
        told.append(f"{side} wins at once if it {' or '.join(aim for aim in aims if aims[aim])}.")
    if any(goal.set_down for goal in battle.goals):
        told.append(f"The ground: {battle.landing_ground}, with a run of {battle.runway:,} m.")
    ending = f"{battle.holder} wins if it lasts" if battle.holder else "The battle stops undecided after"
    return " ".join([*told, f"{ending} {battle.turn_limit} turns."])
