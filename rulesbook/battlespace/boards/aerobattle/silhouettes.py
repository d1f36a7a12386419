"""Single fighters and ground units, from above. The drawings are our own."""

from rulesbook.battlespace.aerobattle.fighter import Airframe
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit
from rulesbook.tabletop import Silhouette

_CANOPY = "M0-6.2Q1.3-4.5 .9-2H-.9Q-1.3-4.5 0-6.2Z"
_DART = Silhouette(
    "M0-10 1.6-4 2 0 7 7V8.5L2 7 1.4 9H-1.4L-2 7-7 8.5V7L-2 0-1.6-4Z", _CANOPY, "M-1.2 6H1.2V9H-1.2Z", "M0 0V5"
)
_SWEPT = Silhouette(
    "M0-10 1.5-7 4-4.6V-3.6L1.9-4 2.3-.5 8 3.6V1H9V7L2.6 6 2.2 9H-2.2"
    "L-2.6 6-9 7V1H-8V3.6L-2.3-.5-1.9-4-4-3.6V-4.6L-1.5-7Z",
    _CANOPY,
    "M.3 6H2V9H.3ZM-2 6H-.3V9H-2Z",
    "M3 4.2 7.5 5.4M-3 4.2-7.5 5.4M0 0V4",
)
_WING = Silhouette(
    "M0-9 2.6-5 10 3V7L5.5 4 3.4 5 2.4 7.6H-2.4L-3.4 5-5.5 4-10 7V3L-2.6-5Z",
    _CANOPY,
    "M-2 4.6H2V7.6H-2Z",
    "M3-2 8.4 3.6M-3-2-8.4 3.6",
)
_HEAVY = Silhouette(
    "M-1.4-10H1.4L2.4-7.4 5.4-6.6V-5L2.6-4.6 3-1 5 0V-3H6.4V.4L10 2V6.4L4 6.8V9.4H-4V6.8L-10 6.4V2L-6.4.4V-3H-5V0"
    "L-3-1-2.6-4.6-5.4-5V-6.6L-2.4-7.4Z",
    _CANOPY,
    "M.6 5.6H3.6V9.4H.6ZM-3.6 5.6H-.6V9.4H-3.6Z",
    "M4.4 4.6H9M-4.4 4.6H-9M0 0V4",
)
_PLANE = Silhouette(
    "M0-9 1.5-7V-3L10-1.6V1L1.3 1.6.8 6.4 4.4 7.4V9H-4.4V7.4L-.8 6.4-1.3 1.6-10 1V-1.6L-1.5-3V-7Z", _CANOPY
)
_LIGHT_TONS, _HEAVY_TONS = 45, 75

_BUILDING = Silhouette("M-8-7H3V-3H8V7H-8Z", "M-6.5-5.5H-3V5.5H-6.5Z", "M-3-5.5H1V5.5H-3ZM3.5 0H6.5V5.5H3.5Z")
_FORT = Silhouette("M-4-7H4L8-3V4L4 8H-4L-8 4V-3Z", "M-.8-10H.8V-1H-.8Z", "M-4 1a4 4 0 1 0 8 0a4 4 0 1 0-8 0Z")
_TRUCK = Silhouette("M-3.5-9H3.5L4.5-7V9H-4.5V-7Z", "M-3-7H3V-5H-3Z", "M-3.5-3H3.5V8H-3.5Z", "M-3.5 0H3.5M-3.5 4H3.5")
_TANK = Silhouette(
    "M-7-6H7V8H-7Z",
    "M-2.2-10H-.8V-1H.8V-10H2.2V-1L3.2 1V5H-3.2V1L-2.2-1Z",
    "M-7-6H-4.4V8H-7ZM4.4-6H7V8H4.4Z",
)
_MECH = Silhouette(
    "M-9-9H-6V-1H-4L-2.4-4.6H2.4L4-1H6V-9H9V4.6H4.4L3.4 7H-3.4L-4.4 4.6H-9Z",
    "M-1.6-3.4H1.6L2.2-.6H-2.2Z",
    "M-9 0H-5.4V4.6H-9ZM5.4 0H9V4.6H5.4ZM-2.4 3H2.4V6H-2.4Z",
)
_TROOPS = Silhouette("".join(f"M{x} {y}a3 3 0 1 0 6 0a3 3 0 1 0-6 0Z" for x, y in ((-3, -4), (-8, 4), (2, 4))))
_MECH_STRENGTH = 100  # a ground unit has no kind, so a strong one is drawn as a 'Mech


def of_fighter(frame: Airframe) -> Silhouette:
    if frame.is_conventional:
        return _PLANE
    if frame.tons <= _LIGHT_TONS:
        return _DART
    return _HEAVY if frame.tons >= _HEAVY_TONS else _WING if frame.tons >= 60 else _SWEPT


def of_unit(unit: GroundUnit) -> Silhouette:
    if unit.is_infantry:
        return _TROOPS
    if unit.is_immobile:
        return _FORT if unit.weapons else _BUILDING
    if not unit.weapons:
        return _TRUCK
    return _MECH if unit.strength >= _MECH_STRENGTH else _TANK
