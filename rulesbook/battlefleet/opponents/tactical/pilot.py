"""How a computer player steers."""

from collections.abc import Sequence
from math import dist, sqrt

from rulesbook.battlefleet.tactical.shifting import mean
from rulesbook.battlefleet.tactical.ships import Boxes, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector, within
from rulesbook.battlefleet.tactical.state import Battle


def nearest_burn(wanted: Sequence[float], capacity: int) -> Vector:
    """The change of velocity, of those that `capacity` pays for, that comes closest to `wanted`."""
    return min(within(capacity), key=lambda change: dist(change, wanted))


def make_for_the_world(ships: Sequence[Ship], view: Battle) -> Vector:
    """The burn that brings ships with one velocity to rest at the world."""
    mark = ships[0]._replace(position=view.centre, velocity=view.drift, left=Boxes())
    return intercept(ships, mark)


def intercept(ships: Sequence[Ship], goal: Ship) -> Vector:
    """The burn that takes ships with one velocity towards `goal`, no faster than they can brake from."""
    gap, velocity = goal.position - mean([ship.position for ship in ships]), ships[0].velocity
    distance, capacity = dist(gap, ZERO), min(ship.burn_capacity for ship in ships)
    # An enemy that can burn may be closing too.
    speed = min(distance * (0.6 if goal.burn_capacity else 1.0), sqrt(1.5 * capacity * distance))
    return nearest_burn([goal.velocity[i] - velocity[i] + gap[i] * speed / (distance or 1) for i in range(3)], capacity)
