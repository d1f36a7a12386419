"""The designer's formulas for a trip at 0.01 g. Distances are in millions of kilometres and times in days."""

from math import isfinite, sqrt

from rulesbook.battlefleet.strategic.units import FULL_TANK
from rulesbook.core.errors import BadInput

TURN_DAYS = 29.274
AU = 149.598
MILLIMETRES_TO_THE_AU = 50  # on the Solar Display [4.5]
_DAY = 86_400  # seconds
_THRUST = 0.01 * 9.8  # metres a second, every second
ACCELERATION = _THRUST * _DAY**2 / 1e9
_BURN_POINT = 1000 / (4 * 60) * _DAY / 1e6  # a cube of 1,000 km in a Tactical Turn of four minutes
BURNS = range(0, FULL_TANK + 1, 2)  # half to start and half to stop


def _amount(name: str, value: float) -> float:
    if not isinstance(value, int | float) or not isfinite(value) or not 0 <= value <= 1e9:
        raise BadInput(f"{name} must be a number from 0 to a billion, not {value!r}.")
    return value


def speed_after(days: float) -> float:
    """Kilometres a second after that long at full thrust."""
    return _THRUST * _amount("The days", days) * _DAY / 1000


def sprint_days(distance: float) -> float:
    """From rest, without ever braking."""
    return sqrt(2 * _amount("The distance", distance) / ACCELERATION)


def burn_velocity(burn: int) -> float:
    """What that many Burn Points add to a whole trip's speed."""
    if type(burn) is not int or burn not in BURNS:
        raise BadInput(f"Burn Points are spent in twos, from 0 to {FULL_TANK}, not {burn!r}.")
    return burn / 2 * _BURN_POINT


def mean_velocity(days: float, burn: int = 0) -> float:
    """Over a trip that speeds up for half of its time and brakes for the rest."""
    return ACCELERATION / 4 * _amount("The days", days) + burn_velocity(burn)


def trip_distance(days: float, burn: int = 0) -> float:
    return days * mean_velocity(days, burn)


def trip_days(distance: float, burn: int = 0) -> float:
    """The inverse of `trip_distance`."""
    head_start = 2 * burn_velocity(burn) / ACCELERATION
    return sqrt(head_start**2 + 4 * _amount("The distance", distance) / ACCELERATION) - head_start


def year_days(radius: float) -> float:
    """Kepler's third law, for an orbit of `radius` AU."""
    return 365.26 * sqrt(_amount("The radius", radius) ** 3)


def map_distance(millimetres: float) -> float:
    """What a length on the Solar Display stands for."""
    return _amount("The length", millimetres) * AU / MILLIMETRES_TO_THE_AU
