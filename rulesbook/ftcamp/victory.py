"""When a battle ends [4.0], and what it scores [4.1]."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import combinations
from math import dist

from rulesbook.core import Chore, Dice, Job, Log, Outcome, counted
from rulesbook.core.errors import unknown, whole_number
from rulesbook.ftcamp.state import CHASING, DESTROYED, OVERSHOT, PRESENT, WAITING, Battle, Craft, Lull

UNOPPOSED = "no opposition remains"
HARMLESS = "no more than one side has offensive craft"
STALEMATE = "neither side can affect the other"
BY_AGREEMENT = "the players agreed to stop"
OUT_OF_TIME = "the turn limit was reached"
LONGEST_LULL = 10  # turns; a house figure
BROKEN_OFF = f"{LONGEST_LULL} turns have passed with no damage done and nobody closing"

_WARNING = 3  # turns before a lull ends the battle
_HAIR = 0.25  # mu; places are rounded, so ships that fly in step seem to close by a little
_FOOTING = {PRESENT: 2, OVERSHOT: 2, CHASING: 1}  # any other survivor has left, and has none


def threatens(battle: Battle, craft: Craft, target: Craft) -> bool:
    is_hostile = craft.is_armed and battle.are_enemies(craft.player, target.player)
    return is_hostile and dist(craft.at, target.at) <= craft.ship.reach


def ending(battle: Battle) -> str | None:
    """Which of the clear-cut ends has come, if any."""
    craft = [one for one in battle.craft.values() if one.status in (PRESENT, OVERSHOT)]
    if len({battle.alliances[one.player] for one in craft}) < 2:
        return UNOPPOSED
    if len({battle.alliances[one.player] for one in craft if one.is_armed}) < 2:
        return HARMLESS
    if any(one.thrust or one.speed or one.status == OVERSHOT for one in craft):
        return None
    if battle.drift.speed and len({one.is_static for one in craft}) > 1:  # a static may drift up to a crippled ship
        return None
    return None if any(threatens(battle, a, b) for a in craft for b in craft) else STALEMATE


def _lull(battle: Battle) -> Lull:
    """Damage starts the count afresh. It waits while enemies draw nearer, or while any craft is on its way."""
    last, pairs = battle.lull, combinations(battle.on_table, 2)
    gap = min((dist(a.at, b.at) for a, b in pairs if battle.are_enemies(a.player, b.player)), default=None)
    damage = sum(one.damage for one in battle.craft.values() if one.status != WAITING)
    if last is None or damage != last.damage:
        return Lull(0, damage, gap)
    is_closing = gap is None or last.gap is None or gap < last.gap - _HAIR
    is_coming = any(one.status in (WAITING, OVERSHOT) for one in battle.craft.values())
    return Lull(last.turns + (not (is_closing or is_coming)), damage, gap)


def victory_points(
    player: str, before: Mapping[str, int], after: Mapping[str, int], allies: Collection[str] = ()
) -> Fraction | None:
    """What is left of a player's force plus all that the enemies lost, over what it began as.

    None if nothing of the player's arrived.
    """
    for name in (player, *allies, *after):
        if name not in before:
            raise unknown("player", name, before)
    for name, points in before.items():
        whole_number(f"{name}'s points after", after.get(name), 0, whole_number(f"{name}'s points", points, 0, 10**8))
    losses = sum(before[name] - after[name] for name in before if name != player and name not in allies)
    return Fraction(after[player] + losses, before[player]) if before[player] else None


def points_before_and_after(battle: Battle) -> tuple[dict[str, int], dict[str, int]]:
    before, after = dict.fromkeys(battle.players, 0), dict.fromkeys(battle.players, 0)
    for craft in battle.craft.values():
        if craft.status != WAITING:
            before[craft.player] += craft.ship.points
        if craft.status not in (WAITING, DESTROYED):
            after[craft.player] += craft.ship.points
    return before, after


def scores(battle: Battle) -> dict[str, Fraction]:
    before, after = points_before_and_after(battle)
    found = {
        player: victory_points(player, before, after, [p for p in before if not battle.are_enemies(p, player)])
        for player in battle.players
    }
    return {player: score for player, score in found.items() if score is not None}


def finish(battle: Battle, why: str) -> None:
    """Stop the fighting. `LastPursuit` takes over, and then has the battle scored."""
    battle.job, battle.ending, battle.reported, battle.waiting = Job(END.name), why, (), tuple(battle.players)


def declare_result(battle: Battle, log: Log) -> None:
    battle.end(outcome(battle))
    log.add("4.0", "The battle ends: {}.", battle.ending)
    before, after = points_before_and_after(battle)
    for player, score in scores(battle).items():
        enemy_losses = score * before[player] - after[player]
        told = "{} scores ({} left + {} lost by enemies) ÷ {} brought = {:.2f}."
        log.add("4.1", told, player, after[player], enemy_losses, before[player], float(score))


def _look_for_the_end(battle: Battle, dice: Dice, log: Log) -> None:
    battle.lull = _lull(battle)
    left = LONGEST_LULL - battle.lull.turns
    if why := ending(battle) or (None if left else BROKEN_OFF):
        finish(battle, why)
    elif left <= _WARNING:
        log.add("4.0", "Nobody is fighting. It will be a stalemate after {}.", counted(left, "more quiet turn"))


END = Chore(
    "end",
    _look_for_the_end,
    "B. End?",
    "4.0",
    "Stop if one side is unopposed, its enemies are harmless, or it is stalemate.",
)


def _has_left(battle: Battle, alliance: str) -> bool:
    """Whether its armed craft have all gone, and not merely after an enemy that went first."""
    footing: dict[str, int] = {}
    for craft in battle.craft.values():
        if craft.is_armed and craft.status not in (WAITING, DESTROYED):
            side = battle.alliances[craft.player]
            footing[side] = max(footing.get(side, 0), _FOOTING.get(craft.status, 0))
    own = footing.pop(alliance, _FOOTING[PRESENT])  # a side that was wiped out or disarmed did not run
    return own < _FOOTING[PRESENT] and any(other >= own for other in footing.values())


def _forfeit(battle: Battle, alliance: str) -> str:
    """Why the best score wins nothing for this alliance, if it does not."""
    if _has_left(battle, alliance):
        return "left the field"
    if battle.ending == OUT_OF_TIME:
        craft = battle.on_table
        ours = [one for one in craft if battle.alliances[one.player] == alliance]
        if not any(threatens(battle, a, b) or threatens(battle, b, a) for a in ours for b in craft):
            return "was out of range"
    return ""


def outcome(battle: Battle) -> Outcome:
    found = scores(battle)
    top = max(found.values(), default=None)
    leaders = {battle.alliances[player] for player, score in found.items() if score == top}
    winners: tuple[str, ...] = ()
    why = battle.ending
    if len(leaders) == 1 and battle.ending not in (STALEMATE, BROKEN_OFF):
        (best,) = leaders
        if forfeit := _forfeit(battle, best):
            why += f", and the side with the best score {forfeit}"
        else:
            winners = tuple(player for player in battle.players if battle.alliances[player] == best)
    return Outcome(
        winners,
        f"{why}. Victory Points: {', '.join(f'{p} {float(score):.2f}' for p, score in found.items())}",
        "4.1",
        "Best score",
        tuple((player, float(score)) for player, score in found.items()),
        decided=bool(winners) or battle.ending != OUT_OF_TIME,
    )
