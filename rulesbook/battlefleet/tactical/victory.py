"""Victory Points and levels [27]."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.recovery import fates
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.rules import Outcome
from rulesbook.core.tables import load_table

LEVELS = load_table("battlefleet", "victory-level")
DRAW = "Draw"


class Award(NamedTuple):
    """A line of a Victory Point Schedule, earned `times` times."""

    what: str
    times: int
    each: int

    def __str__(self) -> str:
        return f"{self.what}: {self.times} × {self.each}"


def victory_level(points: int, other_points: int) -> str:
    """The level that the larger of two scores wins by [27.15, 27.2]."""
    low, high = sorted((points, other_points))
    for level in LEVELS.labels["level"]:
        if high > 0 and (low <= 0 or Fraction(high, low) >= Fraction(LEVELS.cell(level).value)):
            return level
    return DRAW


def _feats(battle: Battle, side: str) -> defaultdict[str, int]:
    """How often `side` has done each thing that any schedule rewards."""
    feats = defaultdict(int, {"possession": int(battle.holder == side), "no Base lost": 1})
    for fate in fates(battle):
        ship, is_own = fate.ship, fate.ship.side == side
        is_out = fate.is_destroyed or ship.is_neutralized
        if ship.kind == "Base" and is_own:
            feats["own Base still working"] += not is_out
            feats["no Base lost"] *= not is_out
        elif ship.kind == "Base":
            feats["Base out of action"] += is_out
            feats["Base destroyed" if fate.is_destroyed else "Base neutralized"] += is_out
        elif is_own:
            feats["own ship withdrawn before deployment"] += fate.departure == "withdrawn before deployment"
        else:
            is_lost = fate.is_destroyed or fate.is_captured  # [27.16]
            feats["ship destroyed"] += is_lost
            feats["ship seriously damaged"] += ship.has_major_damage and not is_lost
            feats["ship withdrawn"] += fate.departure in ("withdrawn", "withdrawn before deployment")
            feats["ship withdrawn after deployment"] += fate.departure == "withdrawn"
    bases = feats["Base out of action"]
    feats["first Base out of action"] = int(bases >= 1)
    feats["second Base out of action"] = int(bases >= 2)
    feats["later Base out of action"] = max(0, bases - 2)
    return feats


def awards(battle: Battle, side: str) -> list[Award]:
    """What `side` has earned so far. Possession and lost cripples count only once the battle is over."""
    if battle.schedule is None:
        return []
    schedule, feats = load_table("battlefleet", battle.schedule), _feats(battle, side)
    if "Base destroyed" not in schedule.labels["award"]:
        feats["Base neutralized"] = feats["Base out of action"]
    lines = ((what, schedule.cell(what, side).value) for what in schedule.labels["award"] if feats[what])
    return [Award(what, feats[what], int(each)) for what, each in lines if each != "-"]


def total_points(earned: list[Award]) -> int:
    return sum(award.times * award.each for award in earned)


def victory_points(battle: Battle, side: str) -> int:
    return total_points(awards(battle, side))


def outcome(battle: Battle) -> Outcome:
    """The result of a battle that has ended."""
    if battle.holder is None:
        reason = f"both sides were still fighting at the limit of {battle.turn_limit} turns"
        return Outcome((), reason, "27.17", decided=False)
    if battle.schedule is None:
        return Outcome((battle.holder,), "the enemy has nothing left to fight with", "16.42")
    scores = tuple((side, victory_points(battle, side)) for side in SIDES)
    if battle.conquest_wins and battle.holder == battle.attacker:
        return Outcome((battle.holder,), "Mars has fallen", "28.63", "Automatic Victory", scores)
    (leader, high), (_, low) = sorted(scores, key=lambda score: -score[1])
    level = victory_level(high, low)
    return Outcome(() if level == DRAW else (leader,), f"{high} Victory Points to {low}", "27.2", level, scores)
