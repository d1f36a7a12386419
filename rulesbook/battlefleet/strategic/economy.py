"""Logistics Points, Production Capacity and the Production Track [15.1, 15.2], as plain functions."""

from collections.abc import Iterable, Sequence

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.setup import MAX_LOGISTICS
from rulesbook.battlefleet.strategic.state import Keel
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.core import load_table
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.reckoning import noted, term

COSTS = load_table("battlefleet", "production")
MARTIAN_CAPACITY = load_table("battlefleet", "martian-capacity")
ARES_CAPACITY = 12  # [15.23]
ASTEROID_YIELD = 3  # [15.1]
MARS_YIELD = 2  # [15.13]


def in_orbit(units: Iterable[Unit], side: str, world: str, kind: str) -> int:
    return len([u for u in units if u.world == world and u.kind == kind and u.side == side and not u.force])


def equipped(units: Sequence[Unit], side: str, worlds: Iterable[str] = ASTEROIDS) -> list[str]:
    """The asteroids among `worlds` at which `side` has two miners and a catapult [15.11]."""
    mines = (world for world in worlds if world in ASTEROIDS and in_orbit(units, side, world, "Miner") >= 2)
    return [world for world in mines if in_orbit(units, side, world, "Catapult")]


def on_line(units: Sequence[Unit], side: str, worlds: Iterable[str] = ASTEROIDS, reserved: int = 0) -> list[str]:
    """Those of `side`'s `worlds` that yield. Each needs its own catapult at home, beyond any `reserved` [15.12]."""
    if side not in SIDES:
        raise unknown("side", side, SIDES)
    return equipped(units, side, worlds)[: max(0, in_orbit(units, side, HOME[side], "Catapult") - reserved)]


def income(side: str, asteroids: int) -> int:
    """A turn's Logistics Points, with that many asteroids on line."""
    mined = ASTEROID_YIELD * whole_number("Asteroids", asteroids, 0, len(ASTEROIDS))
    return mined + MARS_YIELD if side == MARTIANS else mined


def stock_after(stock: int, gain: int) -> int:
    """Points over the limit are lost [15.15]."""
    total = term(whole_number("The stock", stock, 0, MAX_LOGISTICS), "in stock") + term(gain, "earned")
    return int(noted("Logistics Points", total.at_most(MAX_LOGISTICS)))


def production_capacity(side: str, turn: int) -> int:
    """The most that `side` may spend on that turn [15.23, 15.24]."""
    return ARES_CAPACITY if side == ARES else MARTIAN_CAPACITY.number(turn)


def can_open_yards(units: Sequence[Unit], side: str) -> bool:
    """The Martians spend and build only with a catapult at Mars and another at Jupiter [15.25]."""
    return side == ARES or all(in_orbit(units, side, world, "Catapult") for world in ("Mars", "Jupiter"))


def advanced(keel: Keel, yards_open: bool = True) -> Keel:
    """One Logistics Phase later [15.22, 15.25]."""
    if keel.delay:
        return keel._replace(delay=keel.delay - 1)
    return keel._replace(box=keel.box - 1) if yards_open else keel
