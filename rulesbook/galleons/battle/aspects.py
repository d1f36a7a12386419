"""Which way one ship lies from another, and which guns bear [Facing]."""

from collections.abc import Mapping
from functools import cache

from rulesbook.core import Hex
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.yard.design import ASPECTS, BOW, PORT, STARBOARD, STERN

_BY_HEXSIDE = (BOW, STARBOARD, STARBOARD, STERN, PORT, PORT)
_MIDDLES = dict(zip(ASPECTS, (0, 90, 180, 270), strict=True))
_HALF_WIDTHS = dict(zip(ASPECTS, (30, 60, 30, 60), strict=True))
_ORIGIN = Hex(0, 0)


@cache
def _bearing(dq: int, dr: int) -> float:
    return _ORIGIN.bearing(Hex(dq, dr))


def bearing(start: Hex, facing: int, end: Hex) -> float:
    """Degrees clockwise from the bow."""
    return (_bearing(end[0] - start[0], end[1] - start[1]) - 60 * facing) % 360


def _off(angle: float, middle: float) -> float:
    return abs((angle - middle + 180) % 360 - 180)


@cache
def aspects_at(angle: float) -> tuple[str, ...]:
    """The aspect that holds a bearing; both, on the line between two."""
    return tuple(aspect for aspect in ASPECTS if _off(angle, _MIDDLES[aspect]) <= _HALF_WIDTHS[aspect])


@cache
def bears(arcs: tuple[str, ...], angle: float, restricted: bool = False) -> bool:
    """Whether a gun can train on a bearing. `restricted` pivots sweep 180° or 90° [Restricted Firing Arcs]."""
    if not restricted or len(arcs) not in (2, 3):
        return any(aspect in arcs for aspect in aspects_at(angle))
    # Each aspect whose opposite is not covered confines the gun to the half of the sky around it.
    one_sided = [aspect for aspect in arcs if ASPECTS[ASPECTS.index(aspect) - 2] not in arcs]
    return all(_off(angle, _MIDDLES[aspect]) <= 90 for aspect in one_sided)


@cache
def berths(facing: int, other_facing: int) -> Mapping[tuple[str, str], int]:
    """In a shared hex: each possible pair of (where she sees the other, where it sees her), and its direction."""
    return {(_BY_HEXSIDE[(way - facing) % 6], _BY_HEXSIDE[(way + 3 - other_facing) % 6]): way for way in range(6)}


def relative_bearing(ship: Ship, other: Ship) -> float:
    """Where `other` lies from her bow. In one hex, whoever moved last has said where [Movement]."""
    if ship.hex != other.hex:
        return bearing(ship.hex, ship.facing, other.hex)
    if other.name in ship.berths:
        way = ship.berths[other.name]
    else:
        way = other.berths.get(ship.name, 4 if ship.name < other.name else 1) + 3
    return 60.0 * ((way - ship.facing) % 6)


def take_berth(ship: Ship, other: Ship, way: int) -> None:
    ship.berths = ship.berths | {other.name: way}
    if ship.name in other.berths:
        other.berths = {name: known for name, known in other.berths.items() if name != ship.name}


@cache
def _best_berth(facing: int, other_facing: int) -> int:
    choices = berths(facing, other_facing)
    return choices[max(choices, key=lambda pair: [aspect in (PORT, STARBOARD) for aspect in pair])]


def come_alongside(ship: Ship, other: Ship) -> None:
    """Take the berth that shows the most broadside, until her player picks another."""
    take_berth(ship, other, _best_berth(ship.facing, other.facing))
