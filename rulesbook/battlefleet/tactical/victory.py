"""Victory Points and levels [27]."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rulesbook.battlefleet.sides import MARTIANS, SIDES
from rulesbook.battlefleet.tactical.recovery import Fate, fates
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Log, Outcome, load_table

LEVELS = load_table("battlefleet", "victory-level")
DRAW = "Draw"
_ORDINALS = {1: "first", 2: "second"}
_WITHDRAWALS: dict[str | None, tuple[str, ...]] = {
    "withdrawn before deployment": ("ship withdrawn",),
    "withdrawn": ("ship withdrawn", "ship withdrawn after deployment"),
}


class Award(NamedTuple):
    """A line of a Victory Point Schedule, earned `times` times."""

    what: str
    times: int
    each: int

    def __str__(self) -> str:
        return f"{self.what}: {self.times} × {self.each}"


class _Awards(tuple[Award, ...]):
    def __str__(self) -> str:
        return "; ".join(map(str, self)) or "nothing"


@cache
def _ratio(text: str) -> tuple[int, int]:
    return Fraction(text).as_integer_ratio()


def victory_level(points: int, other_points: int) -> str:
    """The level that the larger of two scores wins by [27.15, 27.2]."""
    low, high = sorted((points, other_points))
    for level in LEVELS.labels["level"]:
        times, over = _ratio(LEVELS.cell(level).value)
        if high > 0 and high * over >= low * times:
            return level
    return DRAW


def _feats(holder: str | None, side: str, ends: Sequence[Fate]) -> list[str]:
    """Each thing that `side` has done and any schedule rewards, as often as it has done it."""
    feats = ["possession"] if holder == side else []
    own_bases_out = enemy_bases_out = 0
    for fate in ends:
        ship = fate.ship
        if ship.kind != "Base":
            if ship.side != side:
                feats += _against_a_ship(fate)
            elif fate.departure == "withdrawn before deployment":
                feats.append("own ship withdrawn before deployment")
        elif not (fate.is_destroyed or ship.is_neutralized):
            if ship.side == side:
                feats.append("own Base still working")
        elif ship.side == side:
            own_bases_out += 1
        else:
            enemy_bases_out += 1
            feats += "Base out of action", "Base destroyed" if fate.is_destroyed else "Base neutralized"
            feats.append(f"{_ORDINALS.get(enemy_bases_out, 'later')} Base out of action")
    return feats if own_bases_out else [*feats, "no Base lost"]


def _against_a_ship(fate: Fate) -> list[str]:
    feats = list(_WITHDRAWALS.get(fate.departure, ()))
    if fate.is_destroyed or fate.is_captured:  # [27.16]
        feats.append("ship destroyed")
    elif fate.ship.has_major_damage:
        feats.append("ship seriously damaged")
    return feats


def awards(battle: Battle, side: str) -> list[Award]:
    """What `side` has earned so far. Possession and lost cripples count only once the battle is over."""
    return awards_for(battle.schedule, battle.holder, side, fates(battle))


def awards_for(name: str | None, holder: str | None, side: str, ends: Sequence[Fate]) -> list[Award]:
    """What the schedule of this `name` gives `side`, if the ships come to these `ends`."""
    if name is None:
        return []
    schedule, feats = load_table("battlefleet", name), _feats(holder, side, ends)
    rewarded = schedule.labels["award"]
    if "Base destroyed" not in rewarded:
        feats += ["Base neutralized" for feat in feats if feat == "Base destroyed"]
    lines = [(what, schedule.cell(what, side).value) for what in rewarded if what in feats]
    return [Award(what, feats.count(what), int(each)) for what, each in lines if each != "-"]


def total_points(earned: list[Award]) -> int:
    return sum([award.times * award.each for award in earned])


def victory_points(battle: Battle, side: str) -> int:
    return total_points(awards(battle, side))


def outcome(battle: Battle, points: Mapping[str, int] | None = None, broken_off: str = "") -> Outcome:
    """The result of a battle that has ended, with the `points` if they are known, and why it was `broken_off`."""
    if battle.holder is None:
        reason = f"both sides were still fighting at the limit of {battle.turn_limit} turns"
        return Outcome((), reason, "27.17", decided=False)
    if battle.schedule is None:
        return Outcome((battle.holder,), broken_off or "the enemy has nothing left to fight with", "16.42")
    scores = tuple((side, points[side] if points else victory_points(battle, side)) for side in SIDES)
    if battle.conquest_wins and battle.holder == battle.attacker:
        is_mars = (battle.schedule, battle.defender) == ("victory-battle-for-mars", MARTIANS)
        reason = "Mars has fallen" if is_mars else "the world has fallen"
        return Outcome((battle.holder,), reason, "28.63", "Automatic Victory", scores)
    (leader, high), (_, low) = sorted(scores, key=lambda score: -score[1])
    level = victory_level(high, low)
    reason = f"{high} Victory Points to {low}" + (f"; {broken_off}" if broken_off else "")
    return Outcome(() if level == DRAW else (leader,), reason, "27.2", level, scores)


def final_score(battle: Battle, log: Log) -> dict[str, int]:
    """Each side's Victory Points, told line by line [27.15]."""
    points, ends = {}, fates(battle)
    for side in SIDES if battle.schedule else ():
        earned = awards_for(battle.schedule, battle.holder, side, ends)
        points[side] = total_points(earned)
        log.add("27.15", "Victory Points for {}: {} ({}).", side, points[side], _Awards(earned))
    return points
