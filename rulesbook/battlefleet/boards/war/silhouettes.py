"""Worlds, fleets and agents as the war's map draws them."""

from functools import cache
from math import cos, sin, tau

from rulesbook.tabletop import Silhouette


def _round(x: float, y: float, radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0 "
    return f"M{x - radius:g} {y:g}{half}{2 * radius:g} 0{half}{-2 * radius:g} 0"


_GLOBE, _NIGHT = _round(0, 0, 8), "M0-8A8 8 0 0 1 0 8 11 11 0 0 0 0-8Z"
_CRATERS = _round(-2.5, -2, 1.7) + _round(2, 3, 2.1) + _round(3, -3, 1)
_WORLDS = {
    "Mercury": Silhouette(_GLOBE, dark=_NIGHT),
    "Venus": Silhouette(_GLOBE, "M-6-3Q0-6 5-4 0-3-6-3ZM-6 2Q0 0 4 3-1 3-6 2Z", _NIGHT),
    "Earth": Silhouette(_GLOBE, "M-5-5-1-6 0-3-3-1-1 1 0 4-2 7-3 2-6-1ZM3-5 6-3 6 1 4 3 2-1Z", _NIGHT),
    "Mars": Silhouette(_GLOBE, "M-4-6.8Q0-9 4-6.8 0-4.5-4-6.8Z", _NIGHT + "M-6 0-2-1 2 1-1 2-4 1.5Z"),
    "Vesta": Silhouette("M-8-1-5-6 1-7 7-4 8 2 4 6-1 5-6 6Z", dark=_CRATERS),
    "Juno": Silhouette("M-7-3-2-8 4-6 5-2 8 2 4 7-3 7-7 3Z", dark=_CRATERS),
    "Ceres": Silhouette(_GLOBE, _round(-3.5, 3, 0.9), _CRATERS),
    "Pallas": Silhouette("M-8 0-6-5 0-8 6-6 8 0 5 6-1 8-6 5Z", dark=_CRATERS),
    "Jupiter": Silhouette(
        _GLOBE, "M-7-4H7L7.6-2.4H-7.6ZM-8 0H8V1H-8ZM-6.4 4.6H6.4L5.4 5.8H-5.4Z", _round(2.5, 2.8, 1.6)
    ),
}
_PLACES = 12  # round a world, for its Bases


@cache
def world(name: str, working: int, neutralized: int) -> Silhouette:
    """Each Base is a diamond above it, and a dark one if it is neutralized."""
    count = working + neutralized
    angles = [tau * (place - (count - 1) / 2) / max(_PLACES, count) for place in range(count)]
    bases = [f"M{11.5 * sin(a):.1f} {-11.5 * cos(a) - 2:.1f}l2 2-2 2-2-2Z" for a in angles]
    plain = _WORLDS[name]
    return plain._replace(hull=plain.hull + "".join(bases), dark=plain.dark + "".join(bases[working:]))


LONE_SHIP = Silhouette("M0-9 6 8 0 4-6 8Z", "M0-4 1.6 1H-1.6Z")
SQUADRON = Silhouette("M0-10 4 2 0-.5-4 2ZM-6-1-2 10-6 7.5-10 10ZM6-1 10 10 6 7.5 2 10Z")
AGENT = Silhouette(
    "M-3-9H3L4-5H7V-3.5H3.5Q3.5 1 0 1T-3.5-3.5H-7V-5H-4ZM-8 9Q-8 2-3 2L0 6 3 2Q8 2 8 9Z", dark="M-4-6H4V-5H-4Z"
)
