"""The Solar Display [7]: nine worlds on circular tracks."""

from datetime import date, timedelta
from functools import lru_cache
from math import cos, dist, radians, sin
from typing import NamedTuple

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.physics import AU, TURN_DAYS
from rulesbook.core import load_table
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.reckoning import Number, Reckoning, term

ORBITS = load_table("battlefleet", "orbits")
WORLDS = ("Mercury", "Venus", "Earth", "Mars", "Vesta", "Juno", "Ceres", "Pallas", "Jupiter")  # outward
SETTLED = WORLDS[2:]  # where ships, Bases and agents can start [6.13, 6.18]
ASTEROIDS = WORLDS[4:8]
SITES = ("Earth", "Mars", *ASTEROIDS)  # for talks [13.21]
HOME = {ARES: "Earth", MARTIANS: "Mars"}  # [15.11]
MAX_TURN = 10_000
_REVOLT_DAY = date(2094, 1, 1)


class Point(NamedTuple):
    """Millions of kilometres from the Sun."""

    x: float
    y: float

    def __repr__(self) -> str:
        return f"({self.x:.0f}, {self.y:.0f})"


def known_world(world: str) -> str:
    if world not in WORLDS:
        raise unknown("world", world, WORLDS)
    return world


def orbit_figure(world: str, figure: str) -> float:
    return float(ORBITS.cell(known_world(world), figure).value)


def days_between_positions(world: str) -> Reckoning[Number]:
    """Its year, shared among the Positions of its track [7.11]."""
    year, positions = (ORBITS.cell(known_world(world), figure) for figure in ("days", "positions"))
    return term(float(year.value), "days", year) / term(int(positions.value), "Positions", positions)


def planetary_position(world: str, turn: float = 1) -> Point:
    """Where a world stands during a Game-Turn: one Position counter-clockwise for each turn gone by [7.12, 7.21]."""
    angle = radians(orbit_figure(world, "degrees") + 360 * (turn - 1) / orbit_figure(world, "positions"))
    radius = AU * orbit_figure(world, "track AU")
    return Point(radius * cos(angle), radius * sin(angle))


def distance_between(world: str, other: str, turn: float = 1) -> float:
    """Millions of kilometres, during that turn [7.13]."""
    return dist(planetary_position(world, turn), planetary_position(other, turn))


def date_of(turn: int) -> str:
    """The day on which a Game-Turn begins."""
    return _date_of(whole_number("The turn", turn, 1, MAX_TURN))


@lru_cache(maxsize=64)
def _date_of(turn: int) -> str:
    day = _REVOLT_DAY + timedelta(days=TURN_DAYS * (turn - 1))
    return f"{day.day} {day:%B %Y}"
