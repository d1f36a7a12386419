"""The referee's books."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rulesbook.core import State
from rulesbook.core.plain_data import changer
from rulesbook.ftcamp.arrivals import ONLINE, STATES
from rulesbook.ftcamp.forces import BattleOptions, Condition, Ship
from rulesbook.ftcamp.ftl import ftl_choices
from rulesbook.ftcamp.scrolling import UNSCROLLED, Due, Scrolled, scrolls_due
from rulesbook.ftcamp.surface import Point, Stretch, Surface
from rulesbook.ftcamp.terrain import NON_PLAYER, Drift, Feature

WAITING, PRESENT, OVERSHOT, DESTROYED = "yet to arrive", "on the table", "overshot", "destroyed"
JUMPED, ESCAPED, CHASED, CHASING, ADRIFT = "jumped out", "escaped", "being chased", "giving chase", "adrift"
UNWORN = Condition()
ORDERS, COMBAT = "orders", "combat"  # the steps in which a move means something other than placing


def unused(name: str, taken: Container[str]) -> str:
    """`name`, with stars after it if need be."""
    return unused(f"{name}*", taken) if name in taken else name


class Chase(NamedTuple):
    """The ships of one alliance that run over one edge in one turn are chased together [3.1.1]."""

    alliance: str = ""
    edge: str = ""
    turn: int = 0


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
    order: str = ""  # "charge" or "jump", this turn; a jump is its owner's secret
    bound_for: Point | None = None  # where it was reported to end this turn's move
    is_steered: bool = False  # its new vector was reported this turn
    recovered: int = 0  # craft taken aboard this turn
    waking_since: int = 1
    rolled_on: int = 0
    due_back: int = 0
    chase: Chase = Chase()  # the one in which it runs or follows
    behind: int = 0  # how far from its quarry it was when it gave chase
    is_away: bool = False  # it ran, and no more ships may follow it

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

    @property
    def is_overcharging(self) -> bool:
        """If so, it must charge or jump this turn [3.1.2]."""
        return not self.is_drive_damaged and "wait" not in ftl_choices(self.charge, self.has_peaked)


_changed = changer(Craft)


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


class Lull(NamedTuple):
    """How many quiet turns have passed, and how the battle stood when that was last counted [4.0]."""

    turns: int
    damage: int  # to all the craft that have arrived
    gap: float | None  # between the nearest enemies, if two are on the table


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
    lull: Lull | None = None
    ending: str = ""  # why the battle is over; pursuers may still have to be named before it is scored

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
    def non_players(self) -> list[Feature]:
        return [feature for feature in self.features.values() if feature.kind in NON_PLAYER]

    @property
    def scrolls_due(self) -> list[Due]:
        return scrolls_due(self.on_table, self.surface, self.scrolled)

    @property
    def fugitives(self) -> list[Craft]:
        """Those whose escape is in dispute, and that may still be followed."""
        return [c for c in self.craft.values() if c.status == CHASED and not (c.is_away or c.aboard)]

    @property
    def engaged(self) -> list[Force]:
        """The groups whose Engage Values are compared. Statics stand in only if main groups are unopposed [2.3]."""
        mains = [force for force in self.forces.values() if force.role == "main"]
        sides = {self.alliances[force.player] for force in mains}
        statics = [f for f in self.forces.values() if f.role == "static" and self.alliances[f.player] not in sides]
        return mains if len(sides) > 1 else mains + statics

    def are_enemies(self, one: str, other: str) -> bool:
        return self.alliances[one] != self.alliances[other]

    def members(self, group: str) -> list[Craft]:
        return [craft for craft in self.craft.values() if craft.ship.group == group]

    def points(self, group: str) -> int:
        return sum(craft.ship.points for craft in self.members(group))

    def riders(self, name: str) -> list[Craft]:
        """The craft aboard this one or in its tow."""
        return [craft for craft in self.craft.values() if name in (craft.aboard, craft.tug)]

    def enlist(self, ship: Ship) -> None:
        force, worn = self.forces[ship.group], ship.condition
        hull, thrust, reach = ship.hull + worn.lost_hull, ship.thrust + worn.lost_thrust, ship.reach + worn.lost_reach
        whole = ship if worn == UNWORN else replace(ship, hull=hull, thrust=thrust, reach=reach, condition=UNWORN)
        self.craft[ship.name] = Craft(
            whole,
            force.player,
            ship.thrust,
            ship.reach > 0,
            force.level,
            damage=worn.lost_hull,
            aboard=ship.aboard,
            is_drive_damaged=worn.is_drive_damaged,
        )

    def name_feature(self, name: str) -> str:
        """A name that no feature has, and no craft that has been seen."""
        return unused(name, {*self.features, *(n for n, craft in self.craft.items() if craft.status != WAITING)})

    def mark_arrived(self, group: str) -> None:
        """A feature that has the name of one of its ships gives it up only now, when that is no secret."""
        self.amend_force(group, has_arrived=True)
        for name in [craft.name for craft in self.members(group) if craft.name in self.features]:
            new = self.name_feature(name)
            self.features[new] = self.features.pop(name)._replace(name=new)
            self.agenda = tuple(job._replace(subject=new) if job.subject == name else job for job in self.agenda)

    def amend(self, name: str, **changes: Any) -> Craft:
        self.craft[name] = craft = _changed(self.craft[name], changes)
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
