"""Setting up an AeroBattle, and its state at one moment."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rulesbook.battlespace.aerobattle.fighter import Fighter, bomb_capacity, bomb_units, rescale
from rulesbook.battlespace.aerobattle.flight import ALTITUDES, MEDIUM, altitude_level
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, GroundWeapon, Mapboard, as_hex, check_on_board
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.design import MAX_NAME, Design
from rulesbook.core.errors import BadInput, IllegalAction, unknown, whole_number
from rulesbook.core.hexes import DIRECTIONS, Hex

MAX_TURNS, MAX_UNITS, MAX_MAP, MAX_VELOCITY = 200, 40, 60, 30
SPACE_RULE = "AeroBattle in Space"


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
        crewed = self.gunnery, self.piloting, self.bombs, self.side
        return Fighter(
            self.name, frame, self.hex, self.facing, self.altitude, frame.armor, *crewed, velocity=self.velocity
        )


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
    known = GroundUnit._fields[4:-2]
    for rating in ratings.keys() - set(known):
        raise unknown("rating", rating, known)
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


Attack = Literal["air", "strafing", "strike", "dive bombing", "ripple bombing", "TAG", "return fire"]


class Declared(NamedTuple):
    """An attack that waits for the dice. `arms` are mounts or bombs; `hexes` are on the mapboard."""

    kind: Attack
    by: str
    target: str = ""
    arms: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()


@dataclass
class Sky:
    """The whole state. Nothing in it is secret."""

    title: str
    sides: tuple[str, ...]
    columns: int
    rows: int
    turn_limit: int
    board: Mapboard | None
    fighters: dict[str, Fighter]
    ground: dict[str, GroundUnit]
    fires: tuple[Hex, ...] = ()
    mines: tuple[Hex, ...] = ()
    in_space: bool = False
    counts_fuel: bool = False  # in space

    turn: int = 0
    phase: Literal["initiative", "movement", "combat", "return fire", "over"] = "initiative"
    order: tuple[str, ...] = ()  # the sides, lowest Initiative first
    queue: tuple[str, ...] = ()  # the units still to act in this phase
    declared: tuple[Declared, ...] = ()
    lines: dict[str, tuple[Hex, ...]] = field(default_factory=dict)  # each fighter's pass over the mapboard

    def copy(self) -> Sky:
        twin = object.__new__(Sky)
        twin.__dict__.update(self.__dict__, fighters=self.fighters.copy(), ground=self.ground.copy())
        twin.lines = self.lines.copy()
        return twin

    @property
    def to_act(self) -> str | None:
        if self.phase in ("initiative", "over"):
            return self.sides[0] if self.phase == "initiative" else None
        return (self.ground if self.phase == "return fire" else self.fighters)[self.queue[0]].side

    @property
    def active(self) -> Fighter:
        return self.fighters[self.queue[0]]

    @property
    def flying(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.fate]

    @property
    def standing(self) -> list[GroundUnit]:
        return [unit for unit in self.ground.values() if unit.is_standing]

    def holds(self, place: Hex) -> bool:
        return 0 <= place.q < self.columns and 0 <= place.r + place.q // 2 < self.rows

    def thrust_of(self, fighter: Fighter) -> int:
        """The most that it can spend this turn."""
        return min(fighter.max_thrust, fighter.fuel) if self.counts_fuel and fighter.frame.fuel else fighter.max_thrust

    def put(self, fighter: Fighter) -> None:
        self.fighters[fighter.name] = fighter

    def enemy(self, name: str, rule: str) -> Fighter:
        found = next((x for x in self.flying if x.name == name and x.side != self.to_act), None)
        if found is None:
            raise IllegalAction(rule, f"There is no enemy fighter called {name!r} in the fight.")
        return found

    def is_attacking_ground(self, name: str) -> bool:
        return any(attack.by == name and attack.kind not in ("air", "TAG") for attack in self.declared)

    def done(self) -> None:
        self.queue = self.queue[1:]


def start(setup: AeroSetup, options: AeroOptions) -> Sky:
    fighters, ground = {x.name: x.fighter for x in setup.sorties}, {x.name: x for x in setup.ground}
    for fighter in list(fighters.values()) if setup.in_space else ():
        if fighter.frame.is_conventional:
            raise BadInput(f"{fighter} is a conventional aircraft, and must have air to fly in.")
        fighters[fighter.name] = fighter._replace(altitude=MEDIUM)  # all on one level, and none at NOE
    table = setup.title, setup.sides, setup.columns, setup.rows, options.turn_limit or setup.turn_limit, setup.board
    return Sky(*table, fighters, ground, in_space=setup.in_space, counts_fuel=setup.in_space and options.fuel)
