"""Each order of a phase asks the same questions, and meanwhile no ship has moved."""

from collections.abc import Callable
from typing import TypeVar

from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.state import Battle

T = TypeVar("T")


def while_still(work_out: Callable[[tuple[Ship, ...], str], T]) -> Callable[[Battle, str], T]:
    """Keep what follows from the ships on the Display, for each side, until one of them changes. It may read no table.

    An `lru_cache` would hash every ship at every call. Comparing them is instant, since they are the same objects.
    """
    last: dict[str, tuple[tuple[Ship, ...], T]] = {}

    def recall(battle: Battle, side: str) -> T:
        ships, known = tuple(battle.ships.values()), last.get(side)
        if known is None or known[0] != ships:
            known = last[side] = ships, work_out(ships, side)
        return known[1]

    return recall
