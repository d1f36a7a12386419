"""The BattleTech mapboard under one low-altitude hex, and what stands on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulesbook.battlespace.battle.sight import lines
from rulesbook.core import Hex, Total, load_table
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.reckoning import noted

COLUMNS, ROWS = 15, 17
CENTRE = Hex.at(8, 8)
HEXES = tuple(Hex.at(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1))
WOODS_LEVELS = 2
_ON_BOARD = frozenset(HEXES)


def as_hex(at: Sequence[int]) -> Hex:
    if not isinstance(at, Sequence) or len(at) != 2 or not all(type(number) is int for number in at):
        raise BadInput(f"A hex must be a column and a row, such as (4, 10), not {at!r}.")
    return at if isinstance(at, Hex) else Hex.at(*at)


def is_on_board(place: object) -> bool:
    return isinstance(place, Hex) and place in _ON_BOARD


@lru_cache(maxsize=2048)
def attack_line(through: Hex, facing: int) -> tuple[Hex, ...]:
    """The row of hexes that a fighter passes over, in the order that it does so."""
    return tuple(place for count in range(-ROWS, ROWS + 1) if (place := through.step(facing, count)) in _ON_BOARD)


def noe_level(elevation: int, wooded: bool = False) -> int:
    """The elevation level of a fighter at NOE: 2 over the ground, or 1 over trees [Altitude Levels]."""
    above = (("trees", WOODS_LEVELS), ("clearance", 1)) if wooded else (("clearance", 2),)
    return noted("Elevation level", Total.of(("ground", whole_number("The elevation level", elevation, 0, 20)), *above))


def dead_zone(levels: int) -> int:
    """Hexes sheltered from a fighter at NOE by a hill that stands so many levels above them [Strafing]."""
    whole_number("The hill's levels", levels, -20, 20)
    return levels if levels > 4 else load_table("battlespace", "aero-dead-zone").number(levels)


@dataclass(frozen=True)
class Mapboard:
    """`under` is the low-altitude hex that it fills. `hills` pairs a hex with its elevation level."""

    under: Hex
    hills: tuple[tuple[Hex, int], ...] = ()
    woods: tuple[Hex, ...] = ()

    def __post_init__(self) -> None:
        # A reader gives a hex as a column and a row.
        object.__setattr__(self, "under", as_hex(self.under))
        object.__setattr__(self, "hills", tuple((as_hex(place), level) for place, level in self.hills))
        object.__setattr__(self, "woods", tuple(map(as_hex, self.woods)))
        for place, level in (*self.hills, *((place, 0) for place in self.woods)):
            check_on_board(place, "A hill or wood")
            whole_number("A hill's level", level, 0, 20)

    @cached_property
    def _levels(self) -> dict[Hex, int]:
        return dict(self.hills)

    def elevation(self, place: Hex) -> int:
        return self._levels.get(place, 0)

    def skimmed_at(self, place: Hex) -> int:
        """The elevation level at which a fighter at NOE crosses `place`."""
        return noe_level(self.elevation(place), place in self.woods)

    def is_sheltered(self, place: Hex, facing: int) -> bool:
        """Whether a hill hides `place` from a fighter that comes in at NOE with this facing."""
        rises = ((back, self.elevation(place.step(facing, -back)) - self.elevation(place)) for back in range(1, 21))
        return any(rise > 0 and back <= dead_zone(rise) for back, rise in rises)

    def can_see(self, here: Hex, there: Hex) -> bool:
        """From the ground to a fighter at NOE: anything of level 2 or more is in the way [Return Fire]."""

        def is_open(place: Hex) -> bool:
            return self.elevation(place) + (WOODS_LEVELS if place in self.woods else 0) < 2

        return here == there or any(all(map(is_open, line[:-1])) for line in lines(here, there))


def check_on_board(place: Hex, what: str) -> None:
    if not is_on_board(place):
        raise BadInput(f"{what} must be in a hex from column 1 to {COLUMNS} and row 1 to {ROWS}, not {place}.")


class GroundWeapon(NamedTuple):
    damage: int
    range: int


class GroundUnit(NamedTuple):
    """A 'Mech, vehicle or building. BattleTech supplies its figures.

    `cover` is its to-hit modifier for movement and terrain, and `movement` the one on its own fire.
    `strength` is the damage that puts it out of action, in place of BattleTech's record sheet.
    """

    name: str
    hex: Hex
    strength: int
    weapons: tuple[GroundWeapon, ...] = ()
    cover: int = 0
    movement: int = 0
    gunnery: int = 4
    is_immobile: bool = False
    is_infantry: bool = False
    is_objective: bool = False
    side: str = ""
    damage: int = 0

    @property
    def is_standing(self) -> bool:
        return self.damage < self.strength

    def __str__(self) -> str:
        return self.name
