"""Setting up a battle: the map, the forces and what each side is after."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rulesbook.battlespace.battle.planet import INTERFACE
from rulesbook.battlespace.battle.state import MAX_TURNS, Goal, GroundRatings
from rulesbook.battlespace.craft.craft import QUALITIES, Craft, Quality
from rulesbook.battlespace.craft.design import MAX_NAME, Design
from rulesbook.battlespace.craft.roster import MAX_FIGHTERS
from rulesbook.battlespace.operations.landing import GROUNDS, RUNWAY, Site
from rulesbook.core import Hex
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.hexes import DIRECTIONS

SIDE_VIEW = ("left", "up-left", "up-right", "right", "down-right", "down-left")  # the same six, beside a planet
OPENINGS = ("initiative", "movement", "combat")
MAX_SIDES, MAX_UNITS, MAX_MAP, MAX_VELOCITY = 6, 100, 99, 50


@dataclass(frozen=True)
class Placement:
    """A unit as it starts. Make one with `unit`."""

    craft: str | Craft | Design
    name: str
    column: int = 0
    row: int = 0
    heading: int = 0
    velocity: int = 0
    quality: Quality | None = None
    fighters: int | None = None
    loose: bool = False
    docked_to: str | None = None
    aboard: str | None = None
    landed: bool = False
    sail_out: bool = False
    boarders: float = 0
    defenders: float | None = None
    alamos: int = 0
    ground: GroundRatings = GroundRatings()  # noqa: RUF009  (immutable)
    piloting: int = 4
    jump_ready: bool = False
    quick_hours: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.craft, str | Craft | Design):
            raise BadInput(f"A unit needs a name from the roster, a design or a craft, not {self.craft!r}.")
        if not isinstance(self.name, str) or not 0 < len(self.name.strip()) <= MAX_NAME:
            raise BadInput(f"A unit's name must have 1 to {MAX_NAME} characters.")
        whole_number(f"The heading of {self.name}", self.heading, 0, 5)
        whole_number(f"The velocity of {self.name}", self.velocity, 0, MAX_VELOCITY)
        whole_number(f"The Piloting of {self.name}", self.piloting, 0, 12)
        whole_number(f"The Alamos of {self.name}", self.alamos, 0, 10)
        if self.fighters is not None:
            whole_number("The number of fighters", self.fighters, 1, MAX_FIGHTERS)
        if self.quality is not None and self.quality not in QUALITIES:
            raise unknown("crew quality", self.quality, QUALITIES)
        for points in (self.boarders, self.defenders or 0):
            if not isinstance(points, int | float) or not 0 <= points <= 100_000:
                raise BadInput(f"The Marine Points of {self.name} must be from 0 to 100,000, not {points!r}.")
        if self.sail_out and self.velocity:
            raise BadInput(f"{self.name} must be at velocity 0 to have its sail out.")


@dataclass(frozen=True)
class Force:
    side: str
    units: tuple[Placement, ...]
    is_clan: bool = False


@dataclass(frozen=True)
class Setup:
    """A scenario. Make one with `scenario`."""

    forces: tuple[Force, ...]
    title: str = "A battle of your own"
    columns: int = 44
    rows: int = 26
    gravity: float = 0
    asteroids: tuple[tuple[int, int], ...] = ()
    goals: tuple[Goal, ...] = ()
    holder: str | None = None
    turn_limit: int = 40
    landing_ground: str = "open ground"
    runway: int = RUNWAY
    airless: bool = False
    begin: str = "initiative"

    def __post_init__(self) -> None:
        if self.begin not in OPENINGS:
            raise unknown("phase to begin at", self.begin, OPENINGS)
        if self.landing_ground not in GROUNDS:
            raise unknown("kind of landing_ground", self.landing_ground, GROUNDS)
        Site(self.landing_ground, self.runway, self.airless)
        if self.airless and not self.gravity:
            raise BadInput("An airless world still has gravity: give it from above 0 to 5 G.")
        sides = [force.side for force in self.forces]
        names = [placed.name for force in self.forces for placed in force.units]
        whole_number("The number of sides", len(sides), 2, MAX_SIDES)
        whole_number("The number of units", len(names), len(sides), MAX_UNITS)
        whole_number("columns", self.columns, INTERFACE + 2, MAX_MAP)
        whole_number("rows", self.rows, INTERFACE + 2, MAX_MAP)
        whole_number("turn_limit", self.turn_limit, 1, MAX_TURNS)
        if not isinstance(self.gravity, int | float) or not 0 <= self.gravity <= 5:
            raise BadInput(f"gravity must be from 0 (no planet) to 5 G, not {self.gravity!r}.")
        for group, what in ((sides, "sides"), (names, "units")):
            if twice := next((name for name in group if group.count(name) > 1), None):
                raise BadInput(f"Two {what} are called {twice!r}. Give each a name of its own.")
        for force in self.forces:
            if not isinstance(force.side, str) or not 0 < len(force.side) <= MAX_NAME or not force.units:
                raise BadInput(f"The side {force.side!r} needs a name of 1 to {MAX_NAME} characters, and a unit.")
        if not all(isinstance(goal, Goal) and all(isinstance(x, tuple) for x in goal.lists) for goal in self.goals):
            raise BadInput('Write each goal as Goal("Kurita", destroy=("Longhaul",)) or Goal("Davion", land=4).')
        for goal in self.goals:
            whole_number("The number of troops to land", goal.land, 0, MAX_UNITS)
        for side in (*(goal.side for goal in self.goals), *filter(None, [self.holder])):
            if side not in sides:
                raise unknown("side", side, sides)
        for name in (name for goal in self.goals for listed in goal.lists for name in listed):
            if name not in names:
                raise unknown("unit", name, names)
        for column, row in (*self.asteroids, *((p.column, p.row) for f in self.forces for p in f.units)):
            whole_number("A hex's column", column, 0, self.columns - 1)
            whole_number("A hex's row", row, 0, self.rows - 1)


def _place(what: str, at: Sequence[int]) -> tuple[int, int]:
    if not isinstance(at, Sequence) or len(at) != 2:
        raise BadInput(f"{what} must be a column and a row, such as (4, 10), not {at!r}.")
    return (at.column, at.row) if isinstance(at, Hex) else (at[0], at[1])


def unit(
    craft: str | Craft | Design,
    at: Sequence[int] = (0, 0),
    heading: int | str = 0,
    velocity: int = 0,
    name: str = "",
    *,
    quality: Quality | None = None,
    fighters: int | None = None,
    loose: bool = False,
    docked_to: str | None = None,
    aboard: str | None = None,
    landed: bool = False,
    sail_out: bool = False,
    boarders: float = 0,
    defenders: float | None = None,
    alamos: int = 0,
    piloting: int = 4,
    jump_ready: bool = False,
    quick_hours: float | None = None,
    terrain: int = 0,
    gunnery: int = 4,
    weapons: Iterable[int] = (),
) -> Placement:
    """A unit for `scenario`: a name from the roster, a design of your own, or a craft with its damage.

    `at` is a column and a row; beside a planet, an altitude and a distance along the ground. `boarders` and
    `defenders` are Marine Points. A ship that is `jump_ready` has its drive charged and its jump programmed;
    `quick_hours` says that the charge was a quick one. The last three are a ground unit's BattleTech ratings.
    """
    if isinstance(heading, str):
        if heading not in DIRECTIONS + SIDE_VIEW:
            raise unknown("heading", heading, DIRECTIONS + SIDE_VIEW)
        heading = (DIRECTIONS + SIDE_VIEW).index(heading) % 6
    column, row = _place("`at`", at)
    ratings = GroundRatings(
        whole_number("terrain", terrain, -10, 10),
        whole_number("gunnery", gunnery, 0, 8),
        tuple(whole_number("A weapon's damage", damage, 0, 100) for damage in weapons),
    )
    return Placement(
        craft, name or str(craft), column, row, heading, velocity, quality, fighters, loose,
        docked_to, aboard, landed, sail_out, boarders, defenders, alamos, ratings, piloting, jump_ready, quick_hours,
    )  # fmt: skip


def scenario(
    forces: Mapping[str, Placement | Iterable[Placement]],
    *,
    clans: str | Iterable[str] = (),
    title: str = Setup.title,
    size: tuple[int, int] | None = None,
    gravity: float = 0,
    asteroids: Iterable[tuple[int, int]] = (),
    goals: Iterable[Goal] = (),
    holder: str | None = None,
    turn_limit: int = Setup.turn_limit,
    landing_ground: str = Setup.landing_ground,
    runway: int = RUNWAY,
    airless: bool = False,
    begin: str = Setup.begin,
) -> Setup:
    """A scenario for `new_game`: each side's units by its name.

    `clans` names the sides that keep to the Clan rules. A `gravity` in G puts a planet along the map's edge.
    `holder` wins if time runs out. `landing_ground` is what craft land on, such as "unfriendly airfield", and
    `runway` is its flat run in metres. To `begin` at "movement" or "combat", list the sides lowest Initiative first.
    """
    clans = [clans] if isinstance(clans, str) else list(clans)
    if not isinstance(forces, Mapping):
        raise BadInput('Give each side\'s units by its name: {"Davion": [unit(...)], "Kurita": [unit(...)]}.')
    lists = {side: tuple(units) if isinstance(units, Iterable) else (units,) for side, units in forces.items()}
    if not all(isinstance(placed, Placement) for units in lists.values() for placed in units):
        raise BadInput('Make each unit with `unit`, such as unit("Union", at=(4, 10)).')
    for side in clans:
        if side not in lists:
            raise unknown("side", side, lists)
    columns, rows = _place("`size`", size) if size else ((20, 38) if gravity else (Setup.columns, Setup.rows))
    sides = tuple(Force(side, units, side in clans) for side, units in lists.items())
    rocks = tuple(_place("An asteroid's hex", rock) for rock in asteroids)
    site = landing_ground, runway, airless
    return Setup(sides, title, columns, rows, gravity, rocks, tuple(goals), holder, turn_limit, *site, begin)
