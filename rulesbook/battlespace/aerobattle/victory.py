"""Who has won. The book has no victory conditions, so these are ours [Winning an AeroBattle]."""

from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.ground import blast
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.core import Outcome

RULE = "Winning an AeroBattle"


def _is_armed(sky: Sky, fighter: Fighter) -> bool:
    """With a mount, or with a bomb that does damage and something to drop it on."""
    has_target = any(unit.side != fighter.side for unit in sky.standing)
    return bool(fighter.working_mounts) or (has_target and any(blast(bomb, fighter.hex) for bomb in fighter.bombs))


def _defeat(sky: Sky, side: str, armed: set[str]) -> str:
    objectives = [unit for unit in sky.ground.values() if unit.is_objective]
    if guarded := [unit for unit in objectives if unit.side == side]:
        return "" if any(unit.is_standing for unit in guarded) else f"{side} has lost all that it was guarding"
    if side in armed:
        return ""
    if not any(unit.side == side for unit in sky.standing):
        return f"{side} has nothing left in the fight"
    return f"{side} has no fighter left to attack with" if any(unit.is_standing for unit in objectives) else ""


def decision(sky: Sky) -> Outcome | None:
    """The outcome, if the battle ends with this turn."""
    armed = {fighter.side for fighter in sky.flying if _is_armed(sky, fighter)}
    if beaten := {side: reason for side in sky.sides if (reason := _defeat(sky, side, armed))}:
        return Outcome(tuple(side for side in sky.sides if side not in beaten), "; ".join(beaten.values()), RULE)
    if not armed:
        return Outcome((), "neither side has a fighter left to attack with", RULE, decided=False)
    if sky.turn < sky.turn_limit:
        return None
    holders = tuple(dict.fromkeys(unit.side for unit in sky.standing if unit.is_objective))
    if len(holders) == 1:
        return Outcome(holders, f"an objective still stands after {sky.turn} turns", RULE)
    return Outcome((), f"neither side is beaten after {sky.turn} turns", RULE, decided=False)
