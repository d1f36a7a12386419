"""Who has won. The book has no victory conditions, so these are ours [Winning an AeroBattle]."""

from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.ground import blast
from rulesbook.battlespace.aerobattle.gunnery import mounts_bearing
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle import deadlock, hanging_back
from rulesbook.battlespace.battle.hanging_back import Track
from rulesbook.core import Log, Outcome, counted
from rulesbook.core.plain_data import maker

RULE = "Winning an AeroBattle"
_new_track = maker(Track)


def _can_bomb(sky: Sky, fighter: Fighter) -> bool:
    has_target = any(unit.side != fighter.side for unit in sky.standing)
    return has_target and any(blast(bomb, fighter.hex) for bomb in fighter.bombs)


def _armed(sky: Sky) -> list[Fighter]:
    """Those with a mount, or with a bomb that does damage and something to drop it on."""
    return [x for x in sky.fighters.values() if not x.fate and (x.working_mounts or _can_bomb(sky, x))]


def _defeat(sky: Sky, side: str, armed: set[str], objectives: list[GroundUnit]) -> str:
    if guarded := objectives and [unit for unit in objectives if unit.side == side]:
        return "" if any(unit.is_standing for unit in guarded) else f"{side} has lost all that it was guarding"
    if side in armed:
        return ""
    if not any(unit.side == side for unit in sky.standing):
        return f"{side} has nothing left in the fight"
    return f"{side} has no fighter left to attack with" if any(unit.is_standing for unit in objectives) else ""


def _holder(sky: Sky) -> str | None:
    """The side that wins by lasting: the only one with an objective to guard."""
    holders = {unit.side for unit in sky.ground.values() if unit.is_objective and unit.is_standing}
    return holders.pop() if len(holders) == 1 else None


def _track(fighter: Fighter) -> Track:
    return _new_track((fighter.trail[0] if fighter.trail else fighter.hex, fighter.hex))


def _hangs_back(sky: Sky, side: str, armed: list[Fighter]) -> bool:
    for attack in sky.declared:
        if (by := sky.fighters.get(attack.by)) and by.side == side:
            target = sky.fighters[attack.target].hex if attack.kind == "air" else by.hex
            if hanging_back.presses_home(_track(by), target):
                return False
    movers, enemies = [], []
    for fighter in armed:
        if fighter.side != side:
            enemies.append(fighter.hex)
        elif sky.thrust_of(fighter):
            movers.append(_track(fighter))
    if sky.board and any(unit.side != side for unit in sky.standing):
        enemies.append(sky.board.under)
    return bool(movers) and hanging_back.keeps_away(movers, enemies)


def note_hanging_back(sky: Sky, log: Log) -> None:
    """Once all have moved and declared. A raid is decided by its objectives, which cannot run."""
    if not (sky.ground and _holder(sky)):
        armed = _armed(sky)
        laggards = [side for side in sky.sides if _hangs_back(sky, side, armed)]
        sky.hung_back = hanging_back.count_turn(sky.hung_back, sky.sides, laggards, log)


def _is_deadlocked(sky: Sky, armed: list[Fighter]) -> bool:
    """Only in space can a fighter with no thrust stay where it is."""
    if not sky.in_space:
        return False
    for fighter in armed:
        if fighter.velocity or sky.thrust_of(fighter):
            return False
    return not any(mounts_bearing(one, other) for one in armed for other in armed if one.side != other.side)


def decision(sky: Sky) -> Outcome | None:
    """The outcome, if the battle ends with this turn."""
    fighters = _armed(sky)
    armed = {fighter.side for fighter in fighters}
    objectives = [unit for unit in sky.ground.values() if unit.is_objective]
    if beaten := {side: reason for side in sky.sides if (reason := _defeat(sky, side, armed, objectives))}:
        return Outcome(tuple(side for side in sky.sides if side not in beaten), "; ".join(beaten.values()), RULE)
    if not armed:
        return Outcome((), "neither side has a fighter left to attack with", RULE, decided=False)
    is_stuck = _is_deadlocked(sky, fighters)
    if sky.turn < sky.turn_limit and not is_stuck:
        return None
    if holder := _holder(sky):
        return Outcome((holder,), f"an objective still stands after {counted(sky.turn, 'turn')}", RULE)
    ending = "no armed fighter can move, and none has a shot at another" if is_stuck else "time has run out"
    if forfeit := hanging_back.forfeit(sky.hung_back, sky.sides, ending):
        return forfeit
    if is_stuck:
        return Outcome((), ending, deadlock.RULE)
    return Outcome((), f"neither side is beaten after {counted(sky.turn, 'turn')}", RULE, decided=False)
