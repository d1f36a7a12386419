"""The referee's books."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulesbook.core.state import State
from rulesbook.ftcamp.arrivals import ONLINE, STATES
from rulesbook.ftcamp.forces import BattleOptions, Ship
from rulesbook.ftcamp.scrolling import UNSCROLLED, Due, Scrolled, scrolls_due
from rulesbook.ftcamp.surface import Point, Stretch, Surface
from rulesbook.ftcamp.terrain import Drift, Feature

WAITING, PRESENT, OVERSHOT, DESTROYED = "yet to arrive", "on the table", "overshot", "destroyed"
JUMPED, ESCAPED, CHASED, CHASING, ADRIFT = "jumped out", "escaped", "being chased", "giving chase", "adrift"
ORDERS, COMBAT = "orders", "combat"  # the steps in which a move means something other than placing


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
    def usable_thrust(self) -> int:
        return 0 if self.is_offline else self.thrust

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


class Motion(NamedTuple):
    """What a player has asked the others to agree to. The first `voters` of those waiting have yet to answer."""

    kind: str
    subject: str
    voters: int


@dataclass
class Battle(State):
    surface: Surface
    space: str
    orbit: str
    options: BattleOptions
    alliances: dict[str, str]  # by player
    forces: dict[str, Force]
    craft: dict[str, Craft] = field(default_factory=dict)
    turn: int = field(default=0, kw_only=True)  # the set-up comes before turn 1
    features: dict[str, Feature] = field(default_factory=dict)
    drift: Drift = field(default_factory=Drift)
    shares: dict[str, Stretch] = field(default_factory=dict)  # by alliance
    zones: dict[str, Stretch] = field(default_factory=dict)  # by player; another player's has no width in a view
    scrolled: Scrolled = UNSCROLLED
    choosing_order: tuple[str, ...] = ()  # in which the players name their zones
    placing: tuple[str, ...] = ()  # the groups that are to be put on the table now
    motion: Motion | None = None
    hit_drive: str = ""  # the craft whose owner must keep or lose its charge
    reported: tuple[tuple[str, str], ...] = ()  # what the player has settled in this step, and is not offered again
    ending: str = ""

    @property
    def in_hand(self) -> tuple[str, ...]:
        name = self.hit_drive or self.job.subject
        return (name,) if name else ()

    @property
    def is_giving_orders(self) -> bool:
        return self.job.step == ORDERS

    @property
    def players(self) -> list[str]:
        return list(self.alliances)

    @property
    def on_table(self) -> list[Craft]:
        return [craft for craft in self.craft.values() if craft.is_on_table]

    @property
    def own_craft(self) -> list[Craft]:
        """Those on the table that belong to the player to act."""
        side = self.side
        return [craft for craft in self.craft.values() if craft.player == side and craft.is_on_table]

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

    def unused(self, name: str) -> str:
        """`name`, with stars after it if a craft or feature has it already."""
        return self.unused(f"{name}*") if name in self.craft or name in self.features else name

    def enlist(self, ship: Ship) -> None:
        force = self.forces[ship.group]
        self.craft[ship.name] = Craft(ship, force.player, ship.thrust, ship.reach > 0, force.level, aboard=ship.aboard)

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

    def break_in(self, *players: str) -> None:
        """Ask these players first, and then go back to whoever was acting."""
        self.waiting = players + self.waiting

    def note(self, what: str, subject: str) -> None:
        self.reported += ((what, subject),)

    def is_unreported(self, what: str, subject: str) -> bool:
        return (what, subject) not in self.reported
