"""The same orders are offered again and again, so each is made once."""

from collections.abc import Callable
from functools import lru_cache

from rulesbook.core.actions import A, as_offered


def reused(make: Callable[..., A]) -> Callable[..., A]:
    """`make`, keeping the orders that it has lately made."""
    return lru_cache(maxsize=2048)(lambda *fields: as_offered(make(*fields)))


class ByStation(dict[str, A]):
    """One ship's orders of one kind, by the station that each names."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[str], A]) -> None:
        self._make = make

    def __missing__(self, station: str) -> A:
        order = self[station] = as_offered(self._make(station))
        return order
