"""Setting up an AeroBattle."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulesbook.battlespace.aerobattle.fighter import Fighter, bomb_capacity, bomb_units, rescale
from rulesbook.battlespace.aerobattle.flight import ALTITUDES, altitude_level
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, GroundWeapon, Mapboard, as_hex, check_on_board
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.design import MAX_NAME, Design
from rulesbook.core import Hex
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.hexes import DIRECTIONS

MAX_TURNS, MAX_UNITS, MAX_MAP, MAX_VELOCITY = 200, 40, 60, 30
_RATINGS = ("cover", "movement", "gunnery", "is_immobile", "is_infantry", "is_objective")


@dataclass(frozen=True)
class AeroOptions:
    turn_limit: int | None = None  # None for the scenario's own
    fuel: bool = False  # in space; at low altitude thrust always burns fuel

    def __post_init__(self) -> None:
        if self.turn_limit is not None:
            whole_number("turn_limit", self.turn_limit, 1, MAX_TURNS)


class Sortie(NamedTuple):
    """A fighter as it starts. A roster name is looked up when the game begins, under the figures then in force."""

    craft: str | Design
    name: str
    hex: Hex
    facing: int
    altitude: int
    gunnery: int = 4
    piloting: int = 4
    bombs: tuple[str, ...] = ()
    side: str = ""
    velocity: int = 0

    @property
    def fighter(self) -> Fighter:
        frame = rescale(roster.design(self.craft) if isinstance(self.craft, str) else self.craft)
        if (units := bomb_units(self.bombs)) > (most := bomb_capacity(frame.tons)):
            raise BadInput(f"{self.name} can carry 0 to {most} units of bombs, not {units}.")
        start = self.name, frame, self.hex, self.facing, self.altitude, frame.armor
        return Fighter(*start, self.gunnery, self.piloting, self.bombs, self.side, velocity=self.velocity)


@dataclass(frozen=True)
class AeroSetup:
    """A scenario. Make one with `air_battle`."""

    sides: tuple[str, ...]
    sorties: tuple[Sortie, ...]
    ground: tuple[GroundUnit, ...] = ()
    board: Mapboard | None = None
    title: str = "An AeroBattle of your own"
    columns: int = 32
    rows: int = 14
    turn_limit: int = 30
    in_space: bool = False

    def __post_init__(self) -> None:
        whole_number("The number of sides", len(set(self.sides)), 2, 2)
        whole_number("columns", self.columns, 8, MAX_MAP)
        whole_number("rows", self.rows, 8, MAX_MAP)
        whole_number("turn_limit", self.turn_limit, 1, MAX_TURNS)
        units: list[Sortie | GroundUnit] = [*self.sorties, *self.ground]
        whole_number("The number of fighters", len(self.sorties), 1, MAX_UNITS)
        whole_number("The number of ground units", len(self.ground), 0, MAX_UNITS)
        names = [unit.name for unit in units]
        for name in (*self.sides, *names):
            if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME or names.count(name) > 1:
                raise BadInput(f"Each side and unit needs its own name of 1 to {MAX_NAME} characters, unlike {name!r}.")
        if {unit.side for unit in units} != set(self.sides):
            raise BadInput("Each of the two sides needs at least one unit.")
        if self.in_space and (self.ground or self.board):
            raise BadInput("A battle in space has no mapboard and no ground units.")
        if self.ground and not self.board:
            raise BadInput("Ground units need a mapboard: pass board=Mapboard(...).")
        for place in [sortie.hex for sortie in self.sorties] + ([self.board.under] if self.board else []):
            whole_number("A low-altitude hex's column", place.column, 0, self.columns - 1)
            whole_number("A low-altitude hex's row", place.row, 0, self.rows - 1)
        for sortie in self.sorties:
            whole_number(f"The facing of {sortie.name}", sortie.facing, 0, 5)
            whole_number(f"The altitude of {sortie.name}", sortie.altitude, ALTITUDES[0], ALTITUDES[-1])
            whole_number(f"The Piloting of {sortie.name}", sortie.piloting, 0, 12)
            if whole_number(f"The velocity of {sortie.name}", sortie.velocity, 0, MAX_VELOCITY) and not self.in_space:
                raise BadInput(f"{sortie.name} has a velocity, but this is not space: pass in_space=True.")
        for unit in units:
            whole_number(f"The Gunnery of {unit.name}", unit.gunnery, 0, 12)
        for unit in self.ground:
            check_on_board(unit.hex, unit.name)
            whole_number(f"The strength of {unit.name}", unit.strength, 1, 10_000)
            whole_number(f"The cover of {unit.name}", unit.cover, -10, 10)
            whole_number(f"The movement of {unit.name}", unit.movement, 0, 10)
            for number in (number for weapon in unit.weapons for number in weapon):
                whole_number(f"A weapon's damage or range on {unit.name}", number, 1, 1000)


def sortie(
    craft: str | Design,
    at: Sequence[int] = (0, 0),
    facing: str = "north",
    altitude: str = "medium",
    name: str = "",
    *,
    gunnery: int = 4,
    piloting: int = 4,
    bombs: Iterable[str] = (),
    velocity: int = 0,
) -> Sortie:
    """One fighter, by its name in the roster or from a design. `.fighter` gives its AeroBattle sheet.

    In space it has a `velocity` in place of an `altitude`.
    """
    if facing not in DIRECTIONS:
        raise unknown("facing", facing, DIRECTIONS)
    if not isinstance(bombs, Iterable):
        raise BadInput(f'List the bombs by kind, as in ["HE"] * 4, not {bombs!r}.')
    load = (bombs,) if isinstance(bombs, str) else tuple(bombs)
    place = as_hex(at), DIRECTIONS.index(facing), altitude_level(altitude)
    return Sortie(craft, name or str(craft), *place, gunnery, piloting, load, velocity=velocity)


def ground_unit(
    name: str, at: Sequence[int], strength: int, weapons: Iterable[tuple[int, int]] = (), **ratings: Any
) -> GroundUnit:
    """A unit on the mapboard. `weapons` pairs damage with range; `ratings` are `GroundUnit`'s other fields."""
    for rating in ratings.keys() - set(_RATINGS):
        raise unknown("rating", rating, _RATINGS)
    guns = list(weapons) if isinstance(weapons, Iterable) else [weapons]
    if not all(isinstance(gun, Sequence) and len(gun) == 2 for gun in guns):
        raise BadInput(f"List the weapons of {name} as pairs of damage and range, as in [(5, 18)], not {weapons!r}.")
    return GroundUnit(name, as_hex(at), strength, tuple(GroundWeapon(*gun) for gun in guns), **ratings)


def air_battle(
    forces: Mapping[str, Iterable[Sortie | GroundUnit]],
    board: Mapboard | None = None,
    title: str = AeroSetup.title,
    size: tuple[int, int] = (AeroSetup.columns, AeroSetup.rows),
    turn_limit: int = AeroSetup.turn_limit,
    *,
    in_space: bool = False,
) -> AeroSetup:
    """A scenario for `new_game`: a list of units for each of two sides."""
    sorties, ground = [], []
    for side, units in forces.items():
        for unit in [units] if isinstance(units, Sortie | GroundUnit) else units:
            if isinstance(unit, Sortie):
                sorties.append(unit._replace(side=side))
            elif isinstance(unit, GroundUnit):
                ground.append(unit._replace(side=side))
            else:
                raise BadInput(f"Make each unit with `sortie` or `ground_unit`, not {unit!r}.")
    return AeroSetup(tuple(forces), tuple(sorties), tuple(ground), board, title, *size, turn_limit, in_space)
