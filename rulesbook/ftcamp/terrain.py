"""Terrain, non-player craft and drift [1.1] [1.3] [1.5]."""

from typing import NamedTuple

from rulesbook.core import Cell, Dice, Total, load_table
from rulesbook.ftcamp.surface import Point, Surface

NON_PLAYER = ("trader", "civilian", "pirate")


class Feature(NamedTuple):
    """A piece of terrain or a non-player craft."""

    name: str
    kind: str
    at: Point


class Drift(NamedTuple):
    course: int = 12
    speed: int = 0

    def __str__(self) -> str:
        return f"{self.speed} mu a turn towards {self.course} o'clock" if self.speed else "none"


class Find(NamedTuple):
    kind: str
    total: Total
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.total}: {self.kind}"


def squares(surface: Surface, side: int = 24) -> list[Point]:
    """The middle of each square. Where the table does not divide evenly, the last ones are cut short."""
    across, up = ([(low + min(low + side, size)) / 2 for low in range(0, size, side)] for size in surface)
    return [(x, y) for y in up for x in across]


def roll_terrain(space: str, orbit: str, dice: Dice, why: str = "terrain") -> Find:
    adjustment = (load_table("ftcamp", "orbit").cell(orbit),) if "system" in space else ()
    total = Total.of(("roll", dice.roll(why, 3)), *((f"{orbit} orbit", int(cell.value)) for cell in adjustment))
    cell = load_table("ftcamp", "terrain").cell(total.value, space)
    return Find(cell.value, total, (cell, *adjustment))


def roll_drift(dice: Dice) -> Drift:
    return Drift(dice.roll("the drift's direction", sides=12), max(0, dice.roll("the drift's speed") - 2))
