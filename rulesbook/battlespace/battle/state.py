"""A battle at one moment."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import GROUND_FORCES
from rulesbook.battlespace.craft.fuel import drawing_on_holds
from rulesbook.core import Bar, Hex, State
from rulesbook.core.copying import copier
from rulesbook.core.errors import whole_number
from rulesbook.core.plain_data import unsaved

Place = Literal["flying", "docked", "aboard", "landed"]
Mode = Literal["bay", "sail", "ground", "strafe", "bombard", "alamo"]
Down = Literal[4, 5]  # the two directions towards a planet
MAX_TURNS = 500


@dataclass(frozen=True)
class Options:
    """The optional rules that a set-up does not bring in by itself, as a planet or an asteroid does."""

    stored_thrust: bool = False
    separate_facing: bool = False
    debris: bool = False
    lifeboats: bool = False
    point_defense: bool = False
    fuel: bool = False
    bombardment: bool = False
    annihilation: bool = False  # the Clans use every fighter, whatever the enemy's number
    turn_limit: int | None = None  # None for the scenario's own
    # Switches: each plays the other reading of a ruling in the register.
    no_capital_fire_at_small_craft: bool = False
    lone_fighters_fire: bool = False
    overthrust_rolls: bool = False
    melee_may_win: bool = False

    def __post_init__(self) -> None:
        if self.turn_limit is not None:
            whole_number("turn_limit", self.turn_limit, 1, MAX_TURNS)


class Goal(NamedTuple):
    """A way for `side` to win at once: `land` so many troops, or do one of the others with all the units named."""

    side: str
    destroy: tuple[str, ...] = ()
    land: int = 0
    capture: tuple[str, ...] = ()
    escape: tuple[str, ...] = ()  # by jumping
    set_down: tuple[str, ...] = ()  # on the planet, with its gear whole

    @property
    def lists(self) -> tuple[tuple[str, ...], ...]:
        return self.destroy, self.capture, self.escape, self.set_down


class GroundRatings(NamedTuple):
    """What BattleTech knows about a unit on the ground. `weapons` is the damage of each that has range 6 or more."""

    terrain: int = 0
    gunnery: int = 4
    weapons: tuple[int, ...] = ()


class Task(NamedTuple):
    """A special action under way. `other` is the second unit in it, and `heading` the course that must be held.

    `detail` is the minutes allowed for docking or for the sail, the turns that a recovering carrier has thrust, the
    craft picked up so far, the places that a launch leaves spare at the doors, or whether a braking pilot will circle.
    """

    kind: Literal["launch", "recover", "pick up", "dock", "undock", "land", "brake", "lift off", "sail", "jump"]
    other: str
    rule: str
    turns: int = 1
    heading: int = 0
    detail: int = 0
    behind: tuple[str, ...] = ()  # the units to be launched after `other`


@dataclass(slots=True)
class Unit:
    """A counter. With a planet on the map, a hex's column is its altitude.

    Earlier moments share it, so set fields only on the copy that `Battle.changing` has just made, or use `but`.
    """

    name: str
    side: str
    craft: Craft
    hex: Hex
    heading: int
    facing: int
    velocity: int
    came_from: Hex
    place: Place = "flying"
    host: str | None = None  # what it is docked to or aboard
    locked: bool = False  # its docking collar will not let go
    rolled: bool = False
    loose: bool = False
    out_of_control: bool = False
    sail_out: bool = False
    abandoned: bool = False
    stored: int = 0  # tenths of a Thrust Point
    announced: tuple[int, int] | None = None  # next turn's change of velocity, and its turn
    falls: Down = 4  # the direction in which gravity takes it
    boarders: float = 0.0  # Marine Points
    defenders: float = 0.0
    alamos: int = 0
    ground: GroundRatings = GroundRatings()  # noqa: RUF009  (immutable)
    opponent: str | None = None  # whom a Clan unit is duelling
    provoked_by: tuple[str, ...] = ()
    arrival: int = 0  # a unit that entered its hex later has a higher number
    trail: tuple[Hex, ...] = ()  # the bends of its last move
    piloting: int = 4
    jump_ready: bool = False  # its drive is charged and its jump programmed
    task: Task | None = None
    ready_turn: int = 0  # when it may next be launched, or try again to dock

    # Until the End Phase.
    spent: int = 0
    evading: bool = False
    hovering: bool = False
    speed_change: int = 0  # bought at the end of its move
    control_rolls: int = 0
    hit: Craft | None = None  # its sheet with this turn's damage marked

    quick_hours: float | None = None  # spent charging its drive, if that was a quick charge
    earlier_opponents: tuple[str, ...] = ()  # which a Clan unit attacked before `opponent`
    boats_gone: bool = False  # an earlier crew took them
    berths: tuple[int, ...] = ()  # for each craft of a unit that is aboard, its place in the host's holds
    reset_turn: int = 0  # when it may try again to jump

    @property
    def sheet(self) -> Craft:
        """Its record sheet as marked, though this turn's damage has not taken effect."""
        return self.hit or self.craft

    @property
    def is_overthrusting(self) -> bool:
        return self.spent > self.craft.safe_thrust

    @property
    def duels(self) -> tuple[str, ...]:
        """Every enemy that a Clan unit has attacked."""
        return (*self.earlier_opponents, self.opponent) if self.opponent else ()

    @property
    def is_adrift(self) -> bool:
        """Nobody has the helm."""
        return self.out_of_control or self.abandoned

    @property
    def is_ground_target(self) -> bool:
        return self.place == "landed" and self.craft.design.kind in GROUND_FORCES

    def is_matched_with(self, other: Unit) -> bool:
        """Whether `other` is flying in its hex, with its velocity and heading."""
        is_alike = self.velocity == other.velocity and self.hex == other.hex
        return is_alike and other.place == "flying" and (self.heading == other.heading or not self.velocity)

    def but(self, **changes: object) -> Unit:
        twin = _copy_unit(self)
        for name in changes:
            setattr(twin, name, changes[name])
        return twin

    def carried_with(self, host: Unit) -> Unit:
        """With its host's hex, course and speed."""
        twin = _copy_unit(self)
        twin.hex, twin.came_from, twin.arrival = host.hex, host.came_from, host.arrival
        twin.heading, twin.facing, twin.velocity = host.heading, host.facing, host.velocity
        return twin

    def __hash__(self) -> int:
        return hash((self.name, self.hex, self.facing, self.velocity))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.name} in {self.hex}: heading {self.heading}, facing {self.facing}, velocity {self.velocity}>"


_copy_unit = copier(Unit)


class Leg(NamedTuple):
    """One part of a move: "thrust", "forward", "turn" (right is positive), or the name of a special action."""

    kind: str
    amount: int = 0
    cost: int = 0


_leg = lru_cache(maxsize=256)(Leg)


@dataclass(slots=True, unsafe_hash=True)
class Move:
    """The move under way. `budget` is the thrust that the unit may spend in it.

    Earlier moments share it, so set fields only on the copy that `Battle.add_leg` has just made.
    """

    start: Unit
    budget: int
    legs: tuple[Leg, ...] = ()
    flown: int = 0
    turns_here: int = 0
    is_halted: bool = False  # it will fly and turn no further


_copy_move = copier(Move)


class Solution(NamedTuple):
    """The bays, by their places in the design, that can fire at a target."""

    target: str
    bays: tuple[int, ...]
    band: int  # 0 for short range, to 3 for extreme


@dataclass(frozen=True, slots=True)
class Attack:
    attacker: str
    target: str
    bay: int  # its place in the design; -1 for strafing or an Alamo
    mode: Mode = "bay"
    fighters: int = 0  # how many strafe


class Debris(NamedTuple):
    hex: Hex
    heading: int
    velocity: int


class Boarding(NamedTuple):
    attacker: str
    target: str
    state: Literal["fighting", "partial control", "repulsed"] = "fighting"
    crew_share: float = 0.0  # how much of a counter-boarding party is its ship's own crew

    def involves(self, name: str) -> bool:
        return name in (self.attacker, self.target)


class Departure(NamedTuple):
    """A unit that has left the map, as it was then. `how` reads after its name."""

    unit: Unit
    how: str
    is_lost: bool = True


def is_on_map(place: Hex, columns: int, rows: int) -> bool:
    q = place.q
    return 0 <= q < columns and 0 <= place.r + q // 2 < rows


@unsaved("has_air", "rocks", "solutions", "bays_left", "falling")
@dataclass(slots=True)
class Battle(State):
    """The whole state. Nothing in it is secret."""

    title: str
    sides: tuple[str, ...]
    clans: tuple[str, ...]
    options: Options
    columns: int
    rows: int
    gravity: float  # in G; 0 with no planet on the map
    asteroids: tuple[Hex, ...]
    goals: tuple[Goal, ...]
    holder: str | None  # who wins when time runs out
    turn_limit: int
    units: dict[str, Unit]
    departures: tuple[Departure, ...] = ()
    debris: tuple[Debris, ...] = ()
    boardings: tuple[Boarding, ...] = ()
    melee: str | None = None  # the Clan unit that opened a grand melee
    landing_ground: str = "open ground"
    runway: int = 600  # metres
    airless: bool = False
    hung_back: Mapping[str, int] = field(default_factory=dict)  # turns, by side
    has_air: bool = False
    rocks: frozenset[tuple[int, int]] = frozenset()  # the `asteroids` again, for looking up

    order: tuple[str, ...] = ()  # the sides, lowest Initiative first
    queue: tuple[str, ...] = ()  # the units still to move or declare; `waiting` has the side of each
    clock: int = 0  # counts the hexes entered, for `Unit.arrival`
    move: Move | None = None
    solutions: Mapping[str, tuple[Solution, ...]] = field(default_factory=dict)
    attacks: tuple[Attack, ...] = ()
    bays_left: tuple[Solution, ...] = ()  # the last attacker's solutions, less the bays that have fired or are too hot
    falling: tuple[str, ...] = ()  # as the End Phase begins: the units that are about to fall, and may choose which way
    corners: tuple[tuple[str, str, str], ...] = ()  # attacker, target and the facing that it chose
    abandoning: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.has_air = bool(self.gravity) and not self.airless
        self.rocks = frozenset([(q, r) for q, r in self.asteroids])

    def apart(self) -> Self:
        """With its own units and move too."""
        twin = State.apart(self)
        twin.units = {name: _copy_unit(unit) for name, unit in self.units.items()}
        if self.move:
            twin.move = _copy_move(self.move)
            twin.move.start = _copy_unit(self.move.start)
        twin.departures = tuple([Departure(_copy_unit(unit), how, is_lost) for unit, how, is_lost in self.departures])
        return twin

    @property
    def active(self) -> Unit:
        """The unit that is moving or declaring its attacks."""
        return self.units[self.queue[0]]

    @property
    def everyone(self) -> dict[str, Unit]:
        """Those that have left the map too."""
        return self.units | {gone.unit.name: gone.unit for gone in self.departures}

    @property
    def in_hand(self) -> tuple[str, ...]:
        return self.queue[:1]

    def bar_to_name(self, name: str, rule: str) -> Bar | None:
        return None if name in self.units else Bar(rule, "There is no unit called {!r} in this battle.", name)

    def put(self, unit: Unit) -> None:
        self.units[unit.name] = unit

    def changing(self, unit: Unit) -> Unit:
        """A copy of `unit` that has been put in its place, for the caller to change at once."""
        self.units[unit.name] = twin = _copy_unit(unit)
        return twin

    def add_leg(self, move: Move, kind: str, amount: int = 0, cost: int = 0) -> Move:
        """Go on with a copy of `move` that has one more leg. Like follows like as a single maneuver."""
        self.move = twin = _copy_move(move)
        if amount and move.legs and (last := move.legs[-1]).kind == kind and last.amount * amount > 0:
            twin.legs = (*move.legs[:-1], _leg(kind, last.amount + amount, last.cost + cost))
        else:
            twin.legs += (_leg(kind, amount, cost),)
        return twin

    def change_craft(self, name: str, change: Callable[[Craft], Craft]) -> None:
        """Alter a craft at once, keeping any damage that waits for the End Phase."""
        unit = self.units[name]
        self.put(unit.but(craft=change(unit.craft), hit=unit.hit and change(unit.hit)))

    def carried_by(self, name: str, place: Place) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.host == name and unit.place == place]

    def docked_ships(self, name: str) -> list[Unit]:
        """A boarding shuttle also counts as docked, but takes no collar."""
        return [unit for unit in self.carried_by(name, "docked") if unit.craft.design.sheet]

    def enemies(self, side: str) -> list[Unit]:
        """Those that can be shot at: a docked ship is hit only by chance [Docked DropShips]."""
        return [unit for unit in self.units.values() if unit.side != side and unit.host is None]

    def holds(self, place: Hex) -> bool:
        return is_on_map(place, self.columns, self.rows)

    def uses_fuel(self, unit: Unit) -> bool:
        return unit.craft.design.kind == "escape pod" or (self.options.fuel and unit.craft.design.fuel > 0)

    def after_burn(self, unit: Unit) -> Craft:
        """A unit's craft once this turn's thrust has been paid for [Fuel]."""
        if not (unit.spent and self.uses_fuel(unit)):
            return unit.craft
        return drawing_on_holds(unit.craft.but(fuel=max(0, unit.craft.fuel - unit.spent)))

    def remove(self, name: str, how: str, is_lost: bool = True) -> None:
        """Take a unit off the map, with all that is aboard or docked to it. It pays for its thrust as it goes."""
        for carried in [unit.name for unit in self.units.values() if unit.host == name]:
            self.remove(carried, how, is_lost)
        gone = self.units.pop(name)
        self.departures += (Departure(gone.but(craft=self.after_burn(gone)), how, is_lost),)

    def line_up(self, names: Iterable[str]) -> None:
        """These units are to act, in this order."""
        self.queue = tuple(names)
        self.waiting = tuple([self.units[name].side for name in self.queue])

    def finish(self) -> None:
        self.queue, self.waiting, self.move = self.queue[1:], self.waiting[1:], None
