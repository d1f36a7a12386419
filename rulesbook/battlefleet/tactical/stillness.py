"""Each order of a phase asks the same questions, and meanwhile no ship has moved."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.state import Battle

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def while_still(work_out: Callable[[tuple[Ship, ...], K], T]) -> Callable[[Battle, K], T]:
    """Keep what follows from the ships on the Display, for each key, until one of them changes. It may read no table.

    An `lru_cache` would hash every ship at every call. Comparing them is instant, since they are the same objects.
    """
    last: dict[K, tuple[tuple[Ship, ...], T]] = {}

    def recall(battle: Battle, key: K) -> T:
        ships, known = tuple(battle.ships.values()), last.get(key)
        if known is None or known[0] != ships:
            known = last[key] = ships, work_out(ships, key)
        return known[1]

    return recall


def while_in_reserve(work_out: Callable[[Battle, K], T]) -> Callable[[Battle, K], T]:
    """The same for what follows from the reserves and their arrivals, which are only ever replaced whole."""
    last: dict[K, tuple[object, object, T]] = {}

    def recall(battle: Battle, key: K) -> T:
        known = last.get(key)
        if known is None or known[0] is not battle.reserves or known[1] is not battle.arrivals:
            known = last[key] = battle.reserves, battle.arrivals, work_out(battle, key)
        return known[2]

    return recall
