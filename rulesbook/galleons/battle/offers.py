"""The same orders are offered again and again, so each is made once."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from rulesbook.core import Action

A = TypeVar("A", bound=Action)


def _offered(order: A) -> A:
    """What the rules themselves have made needs no checking of its fields."""
    object.__setattr__(order, "is_well_typed", True)
    return order


def reused(make: Callable[..., A]) -> Callable[..., A]:
    """`make`, keeping the orders that it has lately made."""
    return lru_cache(maxsize=2048)(lambda *fields: _offered(make(*fields)))


class ByStation(dict[str, A]):
    """One ship's orders of one kind, by the station that each names."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[str], A]) -> None:
        self._make = make

    def __missing__(self, station: str) -> A:
        order = self[station] = _offered(self._make(station))
        return order
