"""Counting the turns in which a side keeps out of the fight, in a fleet battle or an AeroBattle [Hanging Back]."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rulesbook.core import Hex, Log, Outcome

RULE = "Hanging Back"
MARGIN = 5  # turns


class Track(NamedTuple):
    """Where a unit began this turn's move, and where it ended."""

    start: Hex
    end: Hex


def _gap(ours: Iterable[Hex], theirs: Collection[Hex]) -> int:
    return min([here.distance(there) for here in ours for there in theirs])


def _ground_gained(tracks: Iterable[Track], enemies: Sequence[Hex]) -> int:
    """How much the moves have narrowed the gap to the nearest enemy."""
    moves, places = list(tracks), set(enemies)
    if not (moves and places):
        return 0
    return _gap({start for start, _ in moves}, places) - _gap({end for _, end in moves}, places)


def hangs_back(
    movers: Iterable[Track], enemies: Sequence[Hex], attacks: Iterable[tuple[Track, Hex]], may_wait: bool = False
) -> bool:
    """Whether a side has neither closed in nor attacked. A parting shot is no attack; `may_wait` is for a holder."""
    for (start, end), target in attacks:
        if end.distance(target) <= start.distance(target):
            return False
    return _ground_gained(movers, enemies) < (0 if may_wait else 1)


def _keenest(turns: dict[str, int], sides: Collection[str]) -> str | None:
    """The side, if any, that every other has hung back `MARGIN` turns more than."""
    first, *others = sorted(sides, key=lambda side: turns.get(side, 0))
    return first if others and turns.get(others[0], 0) - turns.get(first, 0) >= MARGIN else None


def count_turn(turns: dict[str, int], sides: Collection[str], laggards: Collection[str], log: Log) -> None:
    """Add to each laggard's `turns`, with a warning when that begins to decide the battle."""
    if not laggards:
        return
    was = _keenest(turns, sides)
    for side in laggards:
        turns[side] = turns.get(side, 0) + 1
    if (now := _keenest(turns, sides)) != was:
        told = "The enemies of {} have hung back so often that it wins if time runs out."
        log.add(RULE, told if now else "Hanging back no longer decides the battle for {}.", now or was)


def forfeit(turns: dict[str, int], sides: Collection[str], ending: str) -> Outcome | None:
    """The win, if any, of a side whose enemies would not fight. `ending` says why the battle is over."""
    if not (winner := _keenest(turns, sides)):
        return None
    laggards = " and ".join(f"{side} hung back in {turns[side]} turns" for side in sides if side != winner)
    return Outcome((winner,), f"{ending}, and {laggards} to {winner}'s {turns.get(winner, 0)}", RULE)
