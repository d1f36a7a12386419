"""Small models for 3D pictures.

A model's x runs ahead, y to port and z up. Its figures are hundredths of the size at which it is placed, so a craft
reaches from about -100 to 100.
"""

from collections.abc import Iterable, Sequence
from math import cos, sin, tau
from typing import NamedTuple

Corner = tuple[int, int, int]
LIVERY = ""  # the paint of a part that takes the colour in which its model is placed


class Part(NamedTuple):
    """A skin stretched over ribs, and closed at both ends. Ribs are convex, and all have as many corners."""

    ribs: tuple[tuple[Corner, ...], ...]
    paint: str = LIVERY

    def moved(self, ahead: float = 0, to_port: float = 0, up: float = 0) -> "Part":
        return skin([[(x + ahead, y + to_port, z + up) for x, y, z in rib] for rib in self.ribs], self.paint)

    def upright(self) -> "Part":
        """Stood on its tail, so that a tube becomes a mast or a funnel."""
        return skin([[(-z, y, x) for x, y, z in rib] for rib in self.ribs], self.paint)

    def paired(self) -> tuple["Part", "Part"]:
        """With its mirror image on the other beam."""
        return self, skin([[(x, -y, z) for x, y, z in rib] for rib in self.ribs], self.paint)


Model = tuple[Part, ...]


def skin(ribs: Iterable[Iterable[Sequence[float]]], paint: str = LIVERY) -> Part:
    return Part(tuple(tuple((round(x), round(y), round(z)) for x, y, z in rib) for rib in ribs), paint)


def sheet(*corners: Corner, paint: str = LIVERY) -> Part:
    """A flat piece, such as a fin or a sail."""
    return skin([corners], paint)


def box(low: Corner, high: Corner, paint: str = LIVERY) -> Part:
    (aft, right, bottom), (fore, left, top) = low, high
    return skin([[(x, right, bottom), (x, left, bottom), (x, left, top), (x, right, top)] for x in (aft, fore)], paint)


def tube(*stations: tuple[float, float], sides: int = 6, paint: str = LIVERY) -> Part:
    """A round body. Each station is a place along x and the radius there."""
    angles = [tau * side / sides for side in range(sides)]
    return skin([[(x, r * cos(a), r * sin(a)) for a in angles] for x, r in stations], paint)


ARROWHEAD: Model = (tube((-100, 34), (0, 0)),)
