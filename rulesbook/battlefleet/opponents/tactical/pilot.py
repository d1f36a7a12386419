"""How a computer player steers."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from math import ceil, copysign, dist, sqrt

from rulesbook.battlefleet.tactical.shifting import mean
from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, burn_cost, within


@cache
def _hardest(capacity: int) -> list[Vector]:
    return [change for change in within(capacity) if burn_cost(ZERO, change) == capacity]


def nearest_burn(wanted: Sequence[float], capacity: int) -> Vector:
    """The change of velocity, of those that `capacity` pays for, that comes closest to `wanted`."""
    rounded = Vector(*[int(copysign(ceil(abs(part) - 0.5), part)) for part in wanted])
    if burn_cost(ZERO, rounded) <= capacity:
        return rounded
    changes = _hardest(capacity)
    gaps = list(map(dist, changes, repeat(wanted)))
    return changes[gaps.index(min(gaps))]


def middle(ships: Sequence[Ship]) -> Vector:
    return ships[0].position if len(ships) == 1 else mean([ship.position for ship in ships])


def head_for(ships: Sequence[Ship], place: Sequence[float], drift: Vector, share: float = 1.0) -> Vector:
    """The burn that takes ships with one velocity to a `place` that moves at `drift`, slowly enough to stop there.

    In one turn they cover at most this `share` of the way.
    """
    here, velocity, capacity = middle(ships), ships[0].velocity, min([ship.left.burn for ship in ships])
    distance = dist(here, place)
    pace = min(share, sqrt(1.5 * capacity / distance)) if distance else 0.0
    return nearest_burn([drift[i] - velocity[i] + (place[i] - here[i]) * pace for i in range(3)], capacity)


def intercept(ships: Sequence[Ship], goal: Ship) -> Vector:
    """The burn that takes ships with one velocity towards `goal`. One that can burn may be closing too."""
    return head_for(ships, goal.position, goal.velocity, 0.6 if goal.left.burn else 1.0)


def towards(origin: Sequence[float], place: Sequence[float], cubes: float) -> list[float]:
    """The point that is so many `cubes` from `origin`, on the line to `place`."""
    if not (distance := dist(origin, place)):
        return [origin[0] + cubes, origin[1], origin[2]]
    return [start + (end - start) * cubes / distance for start, end in zip(origin, place, strict=True)]
