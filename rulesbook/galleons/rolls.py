"""The game's rolls of one die against a number."""

from functools import lru_cache

from rulesbook.core import Check, Total


@lru_cache(maxsize=64)
def at_least(number: int) -> Check:
    return Check(Total.of(("base", number)), dice=1)


def above(number: int) -> Check:
    """For what happens on `number` or less: it happens when this check fails."""
    return at_least(number + 1)
