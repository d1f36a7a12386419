"""The designer's formulas for a trip at 0.01 g. Distances are in millions of kilometres and times in days."""

from math import isfinite

from rulesbook.battlefleet.strategic.units import FULL_TANK
from rulesbook.core.errors import BadInput
from rulesbook.core.reckoning import Number, Reckoning, noted, term

TURN_DAYS = 29.274
AU = 149.598
MILLIMETRES_TO_THE_AU = 50  # on the Solar Display [4.5]
BURNS = range(0, FULL_TANK + 1, 2)  # half to start and half to stop

_DAY = term(86_400, "seconds a day")
_THRUST = term(0.01, "g") * term(9.8, "m/s²")
_ACCELERATION = term(_THRUST.value, "m/s²") * _DAY * _DAY / term(10**9, "m to the million km")
ACCELERATION = float(_ACCELERATION.value)
_DRIVE = term(ACCELERATION, "acceleration")
_BURN_POINT = term(1000, "km") / term(4, "minutes") * term(1440, "minutes a day") / 10**6  # a cube a Tactical Turn
_BOOSTS = {burn: term(burn, "Burn Points") / 2 * term(float(_BURN_POINT.value), "each") for burn in BURNS}


def _amount(name: str, value: float) -> float:
    if not isinstance(value, int | float) or not isfinite(value) or not 0 <= value <= 1e9:
        raise BadInput(f"{name} must be a number from 0 to a billion, not {value!r}.")
    return value


def _told(label: str, working: Reckoning[Number]) -> float:
    return float(noted(label, working))


def _days(days: float) -> Reckoning[float]:
    return term(_amount("The days", days), "day" if days == 1 else "days")


def _distance(distance: float) -> Reckoning[float]:
    return term(_amount("The distance", distance), "million km")


def acceleration() -> float:
    """Millions of kilometres a day, every day."""
    noted("Acceleration, in m/s²", _THRUST)
    return _told("In million km a day, every day", _ACCELERATION)


def speed_after(days: float) -> float:
    """Kilometres a second after that long at full thrust."""
    return _told("Speed, in km/s", _THRUST * _days(days) * _DAY / term(1000, "m to the km"))


def sprint_days(distance: float) -> float:
    """From rest, without ever braking."""
    return _told("Days without braking", (2 * _distance(distance) / _DRIVE).root())


def boost(burn: int) -> float:
    """`burn_velocity`, with no working noted."""
    if type(burn) is not int or burn not in BURNS:
        raise BadInput(f"Burn Points are spent in twos, from 0 to {FULL_TANK}, not {burn!r}.")
    return float(_BOOSTS[burn].value)


def burn_velocity(burn: int) -> float:
    """What that many Burn Points add to a whole trip's speed."""
    boost(burn)
    noted("One Burn Point, in million km a day", _BURN_POINT)
    return _told("Speed added, with half kept for stopping", _BOOSTS[burn])


def _mean_velocity(days: float, burn: int) -> Reckoning[Number]:
    driven, added = _DRIVE / 4 * _days(days), boost(burn)
    return driven + term(added, "for the burn") if burn else driven


def mean_velocity(days: float, burn: int = 0) -> float:
    """Over a trip that speeds up for half of its time and brakes for the rest."""
    return _told("Average speed, in million km a day", _mean_velocity(days, burn))


def reach(days: float, burn: int = 0) -> Reckoning[Number]:
    """`trip_distance`, with its working kept and not noted."""
    return _mean_velocity(days, burn) * _days(days)


def trip_distance(days: float, burn: int = 0) -> float:
    return _told("Distance from rest to rest, in million km", reach(days, burn))


def trip_days(distance: float, burn: int = 0) -> float:
    """The inverse of `trip_distance`."""
    factor = term(_told("Days squared for each million km", 4 / _DRIVE))
    square, added = factor * _distance(distance), boost(burn)
    if not burn:
        return _told("Days for the trip", square.root())
    head_start = term(_told("The burn's head start, in days", 2 / _DRIVE * term(added, "for the burn")))
    return _told("Days for the trip", (head_start**2 + square).root() - head_start)


def kepler(radius: float) -> Reckoning[Number]:
    """His third law, for an orbit of `radius` AU."""
    return term(365.26, "days") * (term(_amount("The radius", radius)) ** 3).root()


def year_days(radius: float) -> float:
    return _told("Its year", kepler(radius))


def map_distance(millimetres: float) -> float:
    """What a length on the Solar Display stands for."""
    length = term(_amount("The length", millimetres), "mm")
    return _told("Million km", length * term(AU, "million km to the AU") / term(MILLIMETRES_TO_THE_AU, "mm to the AU"))
