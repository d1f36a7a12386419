"""Who has won. The rulebook prints no scenarios, so all of this is ours [Winning]."""

from collections.abc import Iterable, Sequence

from rulesbook.battlespace.battle import deadlock, hanging_back
from rulesbook.battlespace.battle.hanging_back import Track
from rulesbook.battlespace.battle.state import Battle, Goal, Unit
from rulesbook.battlespace.craft.design import TROOPS
from rulesbook.core import Log, Outcome, counted
from rulesbook.core.plain_data import maker

RULE = "Winning"
JUMPED = "has jumped"
_DESTROYED = "is destroyed or taken"
_STUCK = "no unit can move, and none has a shot"
_new_track = maker(Track)


def is_fighting(unit: Unit) -> bool:
    """Whether it can still shoot or board, or is troops on their way down."""
    if unit.craft.design.kind in TROOPS:
        return unit.place != "landed"
    return not unit.abandoned and (len(unit.craft.working_bays) > 0 or unit.boarders > 0)


def troops_landed(battle: Battle, side: str) -> int:
    units = battle.units.values()
    return len([x for x in units if x.place == "landed" and x.side == side and x.craft.design.kind in TROOPS])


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


def _and(names: Iterable[str]) -> str:
    return " and ".join(names)


def _undoing(battle: Battle, side: str, name: str) -> str | None:
    """How `side` has been rid of a unit that it set out to destroy. Flying off the map does not save one."""
    if unit := battle.units.get(name):
        return _DESTROYED if unit.side == side else "is abandoned" if unit.abandoned else None
    gone = next(gone for gone in battle.departures if gone.unit.name == name)
    return _DESTROYED if gone.is_lost else None if gone.how == JUMPED else gone.how


def _jumped(battle: Battle) -> set[str]:
    return {gone.unit.name for gone in battle.departures if gone.how == JUMPED}


def _all_held(battle: Battle, side: str, names: Iterable[str]) -> list[Unit]:
    """Those units, if `side` has every one of them on the map. Otherwise none."""
    held = []
    for name in names:
        unit = battle.units.get(name)
        if unit is None or unit.side != side:
            return []
        held.append(unit)
    return held


def _achievement(battle: Battle, goal: Goal) -> str | None:
    side, destroy, land, capture, escape, set_down = goal
    if land and troops_landed(battle, side) >= land:
        return f"{land} units of troops are on the ground" if land > 1 else "troops are on the ground"
    if escape and _jumped(battle).issuperset(escape):
        return f"{_and(escape)} got away"
    if set_down and (landers := _all_held(battle, side, set_down)) and all(map(_is_safely_down, landers)):
        return f"{_and(set_down)} landed safely"
    if capture and _all_held(battle, side, capture):
        return f"it has captured {_and(capture)}"
    fates = {}
    for name in destroy:
        if not (fate := _undoing(battle, side, name)):
            return None
        fates[name] = f"{name} {fate}"
    return _and(fates.values()) if fates else None


def _can_get_through(battle: Battle, goal: Goal) -> bool:
    """Whether it can still be reached without another shot: by jumping out, or by landing."""
    if goal.escape:
        manned = [unit for unit in battle.units.values() if unit.side == goal.side and not unit.abandoned]
        can_jump = [unit.name for unit in manned if unit.jump_ready or unit.task or unit.host]
        if _jumped(battle).union(can_jump).issuperset(goal.escape):
            return True
    landers = _all_held(battle, goal.side, goal.set_down)
    return bool(landers) and not any(unit.abandoned or unit.craft.is_destroyed("landing gear") for unit in landers)


def _is_in_reach(battle: Battle, goal: Goal) -> bool:
    side, units = goal.side, battle.units
    if goal.destroy and _jumped(battle).isdisjoint(goal.destroy):
        return True
    if goal.land and goal.land <= len([x for x in units.values() if x.side == side and x.craft.design.kind in TROOPS]):
        return True
    if (
        goal.capture
        and units.keys() >= set(goal.capture)
        and [x for x in units.values() if x.boarders and x.side == side]
    ):
        return True
    return _can_get_through(battle, goal)


def has_failed(battle: Battle, side: str) -> bool:
    """Whether it has goals, and can reach none of them."""
    has_goals = False
    for goal in battle.goals:
        if goal.side == side:
            if _is_in_reach(battle, goal):
                return False
            has_goals = True
    return has_goals


def _runaways(battle: Battle, hunter: str) -> list[str]:
    """The holder's units that `hunter` came for, and that have fled without that being their goal."""
    wanted = {name for goal in battle.goals if goal.side == hunter for name in (*goal.capture, *goal.destroy)}
    wanted -= {name for goal in battle.goals for name in goal.escape}
    fled = [gone.unit for gone in battle.departures if not gone.is_lost]
    return [unit.name for unit in fled if unit.name in wanted and unit.side == battle.holder]


def _track(battle: Battle, unit: Unit) -> Track:
    while unit.host:
        unit = battle.units[unit.host]
    return _new_track((unit.trail[0] if unit.trail else unit.hex, unit.hex))


def _hangs_back(battle: Battle, side: str, fighting: Sequence[Unit]) -> bool:
    units, by, at = battle.units, "", ""
    for attack in battle.attacks:
        if attack.attacker != by or attack.target != at:  # one bay of a salvo speaks for all
            by, at = attack.attacker, attack.target
            if units[by].side == side and hanging_back.presses_home(_track(battle, units[by]), units[at].hex):
                return False
    movers, enemies, is_present = set(), set(), False
    for unit in fighting:
        if unit.side != side:
            enemies.add(unit.hex)
        elif battle.boardings and any(boarding.attacker == unit.name for boarding in battle.boardings):
            return False
        else:
            is_present = True
            if deadlock.has_thrust(unit):
                movers.add(_track(battle, unit))
    if is_present and not movers:
        return False
    return hanging_back.keeps_away(movers, enemies, side == battle.holder)


def note_hanging_back(battle: Battle, log: Log) -> None:
    """Once all have moved and declared their attacks."""
    fighting = [unit for unit in battle.units.values() if is_fighting(unit)]
    if sides := _sides_left(battle):
        laggards = [side for side in sides if _hangs_back(battle, side, fighting)]
        battle.hung_back = hanging_back.count_turn(battle.hung_back, sides, laggards, log)


def fighting_sides(battle: Battle) -> tuple[str, ...]:
    sides: tuple[str, ...] = ()
    for unit in battle.units.values():
        if unit.side not in sides and is_fighting(unit):
            sides += (unit.side,)
    return sides


def _sides_left(battle: Battle) -> tuple[str, ...]:
    left = fighting_sides(battle)
    for goal in battle.goals:
        if goal.side not in left and _can_get_through(battle, goal):
            left += (goal.side,)
    return left


def last_standing(left: tuple[str, ...], note: str = "") -> Outcome:
    return Outcome(left, f"no {'enemy' if left else 'unit'} on the map can still fight{note}", RULE)


def decision(battle: Battle) -> Outcome | None:
    """The outcome, if the battle would end with this End Phase."""
    outcome = _by_arms(battle)
    if outcome and battle.melee and not battle.options.melee_may_win:
        # With one Clan in the battle there is no doubt, though the unit may have been captured since.
        guilty = battle.clans[0] if len(battle.clans) == 1 else battle.everyone[battle.melee].side
        if guilty in outcome.winners:
            return Outcome((), f"{guilty} holds the field, but {battle.melee} dishonored it with a grand melee", RULE)
    return outcome


def _by_arms(battle: Battle) -> Outcome | None:
    note = f", in a grand melee opened by {battle.melee}" if battle.melee else ""
    achieved = {goal.side: reason for goal in battle.goals if (reason := _achievement(battle, goal))}
    if len(achieved) > 1:
        return Outcome((), "more than one side has reached its goal", RULE)
    if achieved:
        return Outcome(tuple(achieved), "".join(achieved.values()) + note, RULE)
    left = _sides_left(battle)
    if len(left) < 2:
        return last_standing(left, note)
    is_late, is_stuck = battle.turn >= battle.turn_limit, deadlock.is_deadlocked(battle)
    holder = battle.holder if battle.holder in left else None
    rivals = [side for side in left if side != holder]
    has_held = holder is not None and all(has_failed(battle, side) for side in rivals)
    if not (is_late or is_stuck or has_held):
        return None
    if holder and (outcome := _flight(battle, rivals)):
        return outcome
    if holder and has_held and not is_late:
        return Outcome((holder,), f"the goal of {_and(rivals)} can no longer be reached{note}", RULE)
    forfeit = hanging_back.forfeit(battle.hung_back, left, _STUCK if is_stuck else "time has run out")
    if forfeit and forfeit.winner != holder:
        return forfeit
    if is_stuck:
        return Outcome((holder,) if holder else (), _STUCK + note, deadlock.RULE)
    if holder:
        return Outcome((holder,), f"it has held out for {counted(battle.turn, 'turn')}{note}", RULE)
    sides = "both" if len(left) == 2 else len(left)
    return Outcome((), f"{sides} sides are still fighting after {counted(battle.turn, 'turn')}", RULE, decided=False)


def _flight(battle: Battle, rivals: Sequence[str]) -> Outcome | None:
    """A holder that has run off with what a rival came for gives up the field to that rival."""
    fled = {side: names for side in rivals if (names := _runaways(battle, side))}
    if not fled:
        return None
    who = _and(dict.fromkeys(name for names in fled.values() for name in names))
    return Outcome(tuple(fled) if len(fled) == 1 else (), f"{who} fled, and left the field to {_and(fled)}", RULE)


def briefing(battle: Battle) -> str:
    """What each side is after."""
    told = ["The last side that can fight wins."]
    for side, destroy, land, capture, escape, set_down in battle.goals:
        aims = {
            f"destroys or drives off {_and(destroy)}": destroy,
            f"lands {counted(land, 'unit')} of troops": land,
            f"captures {_and(capture)}": capture,
            f"jumps out with {_and(escape)}": escape,
            f"lands {_and(set_down)} without wrecking any landing gear": set_down,
        }
        told.append(f"{side} wins at once if it {' or '.join(aim for aim in aims if aims[aim])}.")
    if battle.clans and not battle.options.melee_may_win:
        told.append("A Clan that opens a grand melee can at best draw.")
    if any(goal.set_down for goal in battle.goals):
        told.append(f"The ground: {battle.landing_ground}, with a run of {battle.runway:,} m.")
    ending = f"{battle.holder} wins if it lasts" if battle.holder else "The battle stops undecided after"
    forfeit = f"But a side then loses if it has hung back in {hanging_back.MARGIN} more turns than its enemy."
    return " ".join([*told, f"{ending} {battle.turn_limit} turns.", forfeit])
