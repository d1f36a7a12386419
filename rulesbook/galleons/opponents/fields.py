"""Fields of fire: what a ship's guns are worth at every distance and bearing, worked out once for each battery.

A pilot weighs hundreds of hexes for a move, so a hex goes by its `number`, and a field is a plain list.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.battle.aspects import bearing, bears
from rulesbook.galleons.battle.charts import COLUMNS, ROWS
from rulesbook.galleons.battle.courses import CLIMB_COST
from rulesbook.galleons.battle.ships import BATTERY, Gun, Ship
from rulesbook.galleons.opponents.judgement import Mark, fire_worth, pace

SECTORS = 24  # each multiple of 30°, where an arc may end, and the space after it
FARTHEST = COLUMNS + ROWS  # more than any distance on the map
_WIDTH = 4 * FARTHEST
_ORIGIN = Hex(0, 0)
# The hexes lost in turning to a target, for each 30° that it lies off the bow.
_TURNING = {"steam": (0, 0, 0, 0, 1, 1, 2), "galley": (0, 0, 1, 1, 2, 3, 3), "kite": (0, 0, 1, 1, 2, 3, 3)}

Field = Sequence[float]  # by `SECTORS * distance + sector`


def number(place: Hex) -> int:
    """The difference of two numbers says where one hex lies from the other."""
    return place[0] * _WIDTH + place[1]


def numbered(found: int) -> Hex:
    q, r = divmod(found + _WIDTH // 2, _WIDTH)
    return Hex(q, r - _WIDTH // 2)


class Sights(dict[int, int]):
    """For a ship with one facing: a hex's place in a field, by its number less hers."""

    def __init__(self, facing: int) -> None:
        self.facing = facing

    def __missing__(self, offset: int) -> int:
        place = numbered(offset)
        twelfth, beyond = divmod(bearing(_ORIGIN, self.facing, place), 30)
        sector = int(2 * twelfth) + (beyond > 0)
        return self.setdefault(offset, SECTORS * _ORIGIN.distance(place) + sector)


SIGHTS = tuple(map(Sights, range(6)))


def _all_round(by_distance: Iterable[float]) -> Field:
    return _padded([value for value in by_distance for _ in range(SECTORS)])


def _padded(near: list[float]) -> Field:
    return near + [0.0] * (SECTORS * FARTHEST - len(near))


@cache
def within(radius: int) -> Field:
    return _all_round([1.0] * (min(radius, FARTHEST) + 1))


DISTANCE = _all_round(range(FARTHEST))


class Battery(NamedTuple):
    """Some of a ship's guns: each one's weapon, arcs and angle, and the share of its fire that counts."""

    guns: tuple[tuple[str, tuple[str, ...], str, float], ...]
    reach: int
    ashore: bool
    restricted: bool
    figures: Figures


def battery(ship: Ship, guns: Iterable[tuple[Gun, float]], restricted: bool) -> Battery:
    shares = tuple([(gun.weapon, gun.arcs, gun.angle, share) for gun, share in guns if share])
    return Battery(shares, min(ship.reach, FARTHEST - 1), ship.kind == BATTERY, restricted, IN_FORCE.get())


@lru_cache(maxsize=1024)
def _gun_field(gun: Battery, mark: Mark, rise: int) -> list[float]:
    ((weapon, arcs, angle, share),) = gun.guns
    is_aimed = not angle or (angle == "up") == (rise > 0)
    bearings = [is_aimed and bears(arcs, 15.0 * sector, gun.restricted) for sector in range(SECTORS)]
    values = [fire_worth(weapon, far, rise, "", gun.ashore, mark, gun.figures) for far in range(gun.reach + 1)]
    return [share * value * does_bear for value in values for does_bear in bearings]


@lru_cache(maxsize=2048)
def fire(guns: Battery, mark: Mark, rise: int) -> Field:
    """Their fire at a target that is `rise` levels higher."""
    fields = [_gun_field(guns._replace(guns=(gun,)), mark, rise) for gun in guns.guns]
    return _padded(list(map(sum, zip(*fields, strict=True))))


@lru_cache(maxsize=2048)
def best_fire(guns: Battery, mark: Mark, rise: int) -> Field:
    """The same, if she may face as she likes."""
    field = fire(guns, mark, rise)
    return _all_round([max(field[SECTORS * far : SECTORS * (far + 1)]) for far in range(guns.reach + 1)])


class Mobility(NamedTuple):
    drive: str
    points: int
    levels: range  # that she can gain in a move


def mobility(ship: Ship) -> Mobility:
    drive, points = ship.design.drive, pace(ship)
    most = 0 if ship.lifters else min(1 if drive == "kite" else 2, ship.ceiling - ship.altitude)
    return Mobility(drive, points, range(0 if ship.lifters or ship.altitude < 2 else -1, max(0, most) + 1))


@lru_cache(maxsize=2048)
def fire_after_moving(guns: Battery, mover: Mobility, mark: Mark, rise: int) -> Field:
    """About the best that she can do from anywhere that her move can take her. A target astern costs her hexes."""
    turning, choices = _TURNING.get(mover.drive, (0,) * 7), []
    for levels in mover.levels:
        points = mover.points - (0 if mover.drive == "kite" else CLIMB_COST * max(0, levels))
        if points >= 0:
            choices.append((points, best_fire(guns, mark, rise - levels)[::SECTORS]))
    near = []
    for far in range(min(FARTHEST, guns.reach + mover.points + 1)):
        found = dict.fromkeys(turning, 0.0)
        for lost, (points, by_distance) in product(found, choices):
            nearest, farthest = max(0, far - max(0, points - lost)), far + points // 2
            found[lost] = max(found[lost], *by_distance[nearest : farthest + 1])
        near += [found[turning[min(sector, SECTORS - sector) // 2]] for sector in range(SECTORS)]
    return _padded(near)
