"""The six altitudes, as levels 0 to 5 [Altitude]."""

from rulesbook.core.errors import unknown

ALTITUDES = ("Ground", "Very Low", "Low", "Medium", "High", "Very High")
INITIALS = ("G", "VL", "L", "M", "H", "VH")
GROUND, VERY_LOW, LOW, MEDIUM, HIGH, VERY_HIGH = range(6)


def level(altitude: str | int) -> int:
    """An altitude's level, given its name or the level itself."""
    if altitude in ALTITUDES:
        return ALTITUDES.index(altitude)
    if type(altitude) is int and GROUND <= altitude <= VERY_HIGH:
        return altitude
    raise unknown("altitude", altitude, ALTITUDES)
