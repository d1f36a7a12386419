"""When a battle ends [4.0], and what it scores [4.1]."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from math import dist

from rulesbook.core import Chore, Dice, Job, Log, Outcome
from rulesbook.core.errors import unknown, whole_number
from rulesbook.ftcamp.state import DESTROYED, OVERSHOT, PRESENT, WAITING, Battle

UNOPPOSED = "no opposition remains"
HARMLESS = "no more than one side has offensive craft"
STALEMATE = "neither side can affect the other"
BY_AGREEMENT = "the players agreed to stop"
OUT_OF_TIME = "the turn limit was reached"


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
    pairs = ((a, b) for a in craft if a.is_armed for b in craft if battle.are_enemies(a.player, b.player))
    return None if any(dist(a.at, b.at) <= a.ship.reach for a, b in pairs) else STALEMATE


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
    if why := ending(battle):
        finish(battle, why)


END = Chore(
    "end",
    _look_for_the_end,
    "B. End?",
    "4.0",
    "Stop if one side is unopposed, its enemies are harmless, or it is stalemate.",
)


def outcome(battle: Battle) -> Outcome:
    found = scores(battle)
    leaders = {battle.alliances[player] for player, score in found.items() if score == max(found.values())}
    is_won = len(leaders) == 1 and battle.ending != STALEMATE
    return Outcome(
        tuple(player for player in battle.players if is_won and battle.alliances[player] in leaders),
        f"{battle.ending}. Victory Points: {', '.join(f'{p} {float(score):.2f}' for p, score in found.items())}",
        "4.1",
        "Best score",
        tuple((player, float(score)) for player, score in found.items()),
        decided=is_won or battle.ending != OUT_OF_TIME,
    )
