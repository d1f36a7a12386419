"""Counting the turns in which a side keeps out of the fight, in a fleet battle or an AeroBattle [Hanging Back]."""

from collections.abc import Collection, Mapping
from math import inf
from typing import NamedTuple

from rulesbook.core import Hex, Log, Outcome

RULE = "Hanging Back"
MARGIN = 5  # turns


class Track(NamedTuple):
    """Where a unit began this turn's move, and where it ended."""

    start: Hex
    end: Hex


def presses_home(track: Track, target: Hex) -> bool:
    """Whether an attack clears its side of hanging back. A parting shot does not."""
    return track.end.distance(target) <= track.start.distance(target)


def keeps_away(movers: Collection[Track], enemies: Collection[Hex], may_wait: bool = False) -> bool:
    """Whether a side's moves have failed to narrow the gap to the nearest enemy. `may_wait` is for a holder."""
    before = after = inf
    for start, end in movers:
        for enemy in enemies:
            if (gap := start.distance(enemy)) < before:
                before = gap
            if (gap := end.distance(enemy)) < after:
                after = gap
    return after > before if may_wait else after >= before


def _keenest(turns: Mapping[str, int], sides: Collection[str]) -> str | None:
    """The side, if any, that every other has hung back `MARGIN` turns more than."""
    first, *others = sorted(sides, key=lambda side: turns.get(side, 0))
    return first if others and turns.get(others[0], 0) - turns.get(first, 0) >= MARGIN else None


def count_turn(before: Mapping[str, int], sides: Collection[str], laggards: list[str], log: Log) -> Mapping[str, int]:
    """The turns `before`, and one more for each laggard. It warns when that begins to decide the battle."""
    if not laggards:
        return before
    turns = dict(before)
    for side in laggards:
        turns[side] = turns.get(side, 0) + 1
    if max(turns.values()) >= MARGIN and (now := _keenest(turns, sides)) != (was := _keenest(before, sides)):
        told = "The enemies of {} have hung back so often that it wins if time runs out."
        log.add(RULE, told if now else "Hanging back no longer decides the battle for {}.", now or was)
    return turns


def forfeit(turns: Mapping[str, int], sides: Collection[str], ending: str) -> Outcome | None:
    """The win, if any, of a side whose enemies would not fight. `ending` says why the battle is over."""
    if not (winner := _keenest(turns, sides)):
        return None
    laggards = " and ".join(f"{side} hung back in {turns[side]} turns" for side in sides if side != winner)
    return Outcome((winner,), f"{ending}, and {laggards} to {winner}'s {turns.get(winner, 0)}", RULE)
