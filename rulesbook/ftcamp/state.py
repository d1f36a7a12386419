"""The referee's books."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulesbook.core.errors import IllegalAction
from rulesbook.ftcamp.arrivals import ONLINE, STATES
from rulesbook.ftcamp.forces import BattleOptions, Ship
from rulesbook.ftcamp.scrolling import UNSCROLLED, Due, Scrolled, scrolls_due
from rulesbook.ftcamp.surface import Point, Stretch, Surface
from rulesbook.ftcamp.terrain import Drift, Feature

WAITING, PRESENT, OVERSHOT, DESTROYED = "yet to arrive", "on the table", "overshot", "destroyed"
JUMPED, ESCAPED, CHASED, CHASING, ADRIFT = "jumped out", "escaped", "being chased", "giving chase", "adrift"


class Craft(NamedTuple):
    """A ship in a battle. One that is `aboard` a tender or behind a `tug` has that ship's status."""

    ship: Ship
    player: str
    thrust: int
    is_armed: bool
    level: str = ONLINE
    status: str = WAITING
    at: Point = (0, 0)
    course: int = 12
    speed: int = 0
    damage: int = 0
    aboard: str = ""
    tug: str = ""
    charge: int = 0
    has_peaked: bool = False  # the charge has been at six
    is_drive_damaged: bool = False
    order: str = ""  # "charge" or "jump", this turn
    bound_for: Point | None = None  # where it was reported to end this turn's move
    is_steered: bool = False  # its new vector was reported this turn
    recovered: int = 0  # craft taken aboard this turn
    waking_since: int = 1
    rolled_on: int = 0
    due_back: int = 0

    @property
    def name(self) -> str:
        return self.ship.name

    @property
    def hull_left(self) -> int:
        return self.ship.hull - self.damage

    @property
    def is_on_table(self) -> bool:
        return self.status == PRESENT and not self.aboard

    @property
    def is_offline(self) -> bool:
        return STATES[self.level] == "Offline"

    @property
    def is_static(self) -> bool:
        return not self.ship.thrust


class Entry(NamedTuple):
    """Where and how a reserve will jump in [2.2]."""

    at: Point
    course: int
    speed: int


class Force(NamedTuple):
    """A group in a battle. `entry`, `zone` and `success` are its owner's secret until it arrives."""

    name: str
    player: str
    role: str
    engage: int
    parent: str
    level: str
    has_arrived: bool = False
    ready_on: int = 1
    rolled_on: int = 0
    entry: Entry | None = None
    zone: Stretch | None = None
    success: int = 0


class Task(NamedTuple):
    """Something to be done: a decision by `player`, or with no player a chore that the referee does unasked."""

    kind: str
    player: str = ""
    subject: str = ""


@dataclass(slots=True)
class Battle:
    surface: Surface
    space: str
    orbit: str
    options: BattleOptions
    alliances: dict[str, str]  # by player
    forces: dict[str, Force]
    craft: dict[str, Craft]
    agenda: tuple[Task, ...]
    turn: int = 0
    features: dict[str, Feature] = field(default_factory=dict)
    drift: Drift = field(default_factory=Drift)
    shares: dict[str, Stretch] = field(default_factory=dict)  # by alliance
    zones: dict[str, Stretch] = field(default_factory=dict)  # by player; another player's has no width in a view
    scrolled: Scrolled = UNSCROLLED
    reported: tuple[tuple[str, str], ...] = ()  # what has been settled in this task, and so is not offered again
    ending: str = ""

    def copy(self) -> Battle:
        twin = object.__new__(Battle)
        for name in self.__slots__:
            value = getattr(self, name)
            setattr(twin, name, value.copy() if type(value) is dict else value)
        return twin

    def seen_by(self, player: str) -> Battle:
        view = self.copy()
        view.craft = {n: c for n, c in self.craft.items() if c.player == player or c.status != WAITING}
        for force in self.forces.values():
            if force.player != player:
                view.forces[force.name] = force._replace(entry=None, zone=None, success=0)
        view.zones = {p: zone if p == player else Stretch(zone.middle, 0) for p, zone in self.zones.items()}
        if self.to_act != player:
            view.reported = ()
        return view

    @property
    def task(self) -> Task:
        return self.agenda[0]

    @property
    def to_act(self) -> str | None:
        return self.agenda[0].player if self.agenda else None

    @property
    def players(self) -> list[str]:
        return list(self.alliances)

    @property
    def on_table(self) -> list[Craft]:
        return [craft for craft in self.craft.values() if craft.is_on_table]

    @property
    def scrolls_due(self) -> list[Due]:
        return scrolls_due(self.on_table, self.surface, self.scrolled)

    def are_enemies(self, one: str, other: str) -> bool:
        return self.alliances[one] != self.alliances[other]

    def members(self, group: str) -> list[Craft]:
        return [craft for craft in self.craft.values() if craft.ship.group == group]

    def points(self, group: str) -> int:
        return sum(craft.ship.points for craft in self.members(group))

    def riders(self, name: str) -> list[Craft]:
        """The craft aboard this one or in its tow."""
        return [craft for craft in self.craft.values() if name in (craft.aboard, craft.tug)]

    def find(self, name: object, rule: str, own: bool = True) -> Craft:
        """The craft on the table with this name, or a refusal that gives away nothing about hidden ones."""
        craft = self.craft.get(name) if isinstance(name, str) else None
        if craft is None or not craft.is_on_table:
            raise IllegalAction(rule, f"There is no craft called {name!r} on the table.")
        if own and craft.player != self.to_act:
            raise IllegalAction(rule, f"{name} belongs to {craft.player}.")
        return craft

    def amend(self, name: str, **changes: Any) -> Craft:
        self.craft[name] = craft = self.craft[name]._replace(**changes)
        return craft

    def carry(self, name: str, **changes: Any) -> None:
        """Change the place, vector or status of a craft and of all that rides with it."""
        self.amend(name, **changes)
        for rider in self.riders(name):
            self.carry(rider.name, **changes)

    def amend_force(self, name: str, **changes: Any) -> None:
        self.forces[name] = self.forces[name]._replace(**changes)

    def do_next(self, *tasks: Task) -> None:
        """Put `tasks` before the one in hand."""
        self.agenda = (*tasks, *self.agenda)

    def finish_task(self) -> Task:
        task, self.agenda = self.task, self.agenda[1:]
        return task

    def note(self, what: str, subject: str) -> None:
        self.reported += ((what, subject),)

    def is_open(self, what: str, subject: str) -> bool:
        return (what, subject) not in self.reported
