"""Where a ship's guns bear, in pictures and in words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import dist

from rulesbook.core import Bar, Hex, counted
from rulesbook.galleons.battle.aspects import aspects_at, bearing
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.gunnery import Reach
from rulesbook.galleons.battle.ships import Gun, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import Target, gun_bar, is_silent, loads, sight
from rulesbook.galleons.weapons import SMUTTS, figure
from rulesbook.galleons.yard.design import ASPECTS, BOW, STERN
from rulesbook.tabletop import Patch, Point, Shape, Text, towards
from rulesbook.tabletop.hexes import borders

_ORIGIN = Hex(0, 0)
_ENDS = "light-dark(#e8603c,#c8603c)"
_GLOW, _RIM = "light-dark(#fff06a,#9c8420)", "light-dark(#b8901c,#a8902e)"


def working_guns(ship: Ship) -> list[Gun]:
    """Those that are whole and manned, loaded or not."""
    guns = () if is_silent(ship) else ship.guns.items()
    return [gun for label, gun in guns if not gun.state and gun.weapon != SMUTTS and ship.hands(label)]


def why_not_on(view: Battle, ship: Ship, gun: Gun, seen: Target) -> Bar | None:
    """Why the gun cannot be brought on the target with any load."""
    reach = Reach()
    bars = [gun_bar(view, ship, gun, seen, load, reach) for load in loads(view, gun.weapon)]
    return bars[0] if all(bars) else None


def guns_on(view: Battle, ship: Ship, target: Ship | None, place: Hex) -> tuple[int, tuple[str, ...]]:
    """How many of her weapons bear on a ship or a city hex and reach it, and the aspects in which it lies."""
    seen = sight(view, ship, "", target, place) if ship.hex.distance(place) <= ship.reach else None
    if not isinstance(seen, Target):
        return 0, ()
    return sum(not why_not_on(view, ship, gun, seen) for gun in working_guns(ship)), aspects_at(seen.angle)


def marks_for(view: Battle, ship: Ship) -> list[tuple[str, Hex, int, tuple[str, ...]]]:
    """All that she could fire at, with her guns on it and its aspects. The best covered comes first."""
    marks: list[tuple[str, Ship | None, Hex]] = [(it.name, it, it.hex) for it in view.enemies(ship.team)]
    marks += [("the city", None, place) for place in city_targets(view, ship.side).values()]
    found = [(name, place, *guns_on(view, ship, unit, place)) for name, unit, place in marks]
    return sorted((mark for mark in found if mark[2]), key=lambda mark: (-mark[2], ship.hex.distance(mark[1])))


def dangers_to(view: Battle, ship: Ship) -> list[tuple[Ship, int]]:
    found = ((enemy, guns_on(view, enemy, ship, ship.hex)[0]) for enemy in view.enemies(ship.team))
    return [(enemy, count) for enemy, count in found if count]


def bearing_on(count: int, name: str) -> str:
    return f"{counted(count, 'gun')} {'bears' if count == 1 else 'bear'} on {name}"


@lru_cache(maxsize=512)
def _outline(facing: int, aspect: str, reach: int) -> list[list[Point]]:
    near = (place for place in _ORIGIN.within(reach) if place != _ORIGIN)
    return borders(place for place in near if aspect in aspects_at(bearing(_ORIGIN, facing, place)))


def arcs(
    ship: Ship,
    aspects: Sequence[str] = ASPECTS,
    is_named: bool = False,
    strength: float = 1,
    around: Iterable[Ship] = (),
) -> Iterator[Shape]:
    """Each aspect as far as its guns reach on the level. A hex on a dividing line has both tints.

    The names keep clear of the ships `around` her, if they can.
    """
    taken = [other.hex.centre for other in around if other.hex != ship.hex]
    (x, y), guns = ship.hex.centre, working_guns(ship)
    for aspect in aspects:
        ranges = [figure(gun.weapon, "Long") for gun in guns if aspect in gun.arcs]
        if reach := max(ranges, default=2 * is_named):
            loops = [[(x + dx, y + dy) for dx, dy in loop] for loop in _outline(ship.facing, aspect, reach)]
            tint = _ENDS if is_named and aspect in (BOW, STERN) else _GLOW
            yield Patch(loops, tint, strength * min(0.24, 0.1 + 0.035 * len(ranges)), _RIM)
        if is_named:
            way, out = 60 * ship.facing + 90 * ASPECTS.index(aspect), min(reach, 3.2) - 0.2
            places = [towards((x, y), way + turn, out) for turn in (0, 25, -25)]
            at = next((it for it in places if all(dist(it, other) > 1.2 for other in taken)), places[0])
            yield Text(at, f"{aspect}: {counted(len(ranges), 'gun')}", "", 10, is_bold=True)
