"""What decides the steps that are open to a ship. Most moves share a few outlooks, so they are worth a cache."""

from functools import lru_cache
from typing import Any

from rulesbook.core import Hex
from rulesbook.galleons.battle.charts import Heights, edge_crossed
from rulesbook.galleons.battle.courses import Helm, Limits

_WAYS = range(6)


@lru_cache(maxsize=32)
def _look_alikes(heights: Heights, closed: frozenset[Hex], drive: str) -> list[dict[Hex, tuple[Hex, int]]]:
    """For each facing and hex, the first hex and facing with the same ground below and ahead.

    Fliers look all round, and a kite's facing matters for the wind.
    """

    def ground(place: Hex) -> object:
        return (heights[place], place in closed) if place in heights else edge_crossed(place)

    first: dict[object, tuple[Hex, int]] = {}
    found: list[dict[Hex, tuple[Hex, int]]] = [{} for _ in _WAYS]
    for place, height in heights.items():
        around = tuple([ground(place.step(way)) for way in _WAYS])
        for facing in _WAYS:
            seen = height, around if drive == "wings" else around[facing], facing if drive == "kite" else 0
            found[facing][place] = first.setdefault(seen, (place, facing))
    return found


def outlook(limits: Limits, helm: Helm) -> tuple[Any, ...]:
    """The fields of a helm from which the same steps are open."""
    place, facing, altitude, points, hexes, dropped, climbed, turns, may_turn, end = helm
    place, facing = _look_alikes(limits.heights, limits.closed, limits.drive)[facing].get(place) or (place, facing)
    if not (limits.too_far or limits.least_hexes):  # with no set number of hexes to fly, no rule counts past two
        points, hexes = points if points < 2 else 2, hexes if hexes < 2 else 2
    return place, facing, altitude, points, hexes, dropped if dropped < 2 else 2, climbed and 1, turns, may_turn, end
