"""A ship's record sheet. Ground batteries and parties of men on their own use the same sheet."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rulesbook.core import Hex
from rulesbook.core.copying import copier
from rulesbook.galleons.altitudes import ALTITUDES, GROUND
from rulesbook.galleons.battle.courses import Helm
from rulesbook.galleons.battle.crew import (
    CAPTAIN,
    DECKHANDS,
    GUARD,
    HELMSMAN,
    MANOEUVRE,
    MARINE_OFFICERS,
    MARINES,
    OFFICERS,
    PETTY,
    TRIMSMAN,
    Muster,
    as_hands,
    has_officer,
    headcount,
    minus,
    plus,
)
from rulesbook.galleons.weapons import HAND_ARMS, figure
from rulesbook.galleons.yard.design import Design

QUALITIES = ("Green", "Trained", "Crack")
SHIP, BATTERY, FLIERS, ASHORE = "ship", "battery", "flying party", "landing party"


class Gun(NamedTuple):
    """`crew` is its full crew. It can fire from turn `ready`, unless its `state` is jammed, spent or destroyed."""

    weapon: str
    arcs: tuple[str, ...]
    crew: int
    armour: int = 0
    angle: str = ""
    ready: int = 0
    state: str = ""
    shown: tuple[str, ...] = ()  # where the enemy last saw a portable gun
    fired: int = 0  # the turn from which its reloading is counted

    @property
    def is_lost(self) -> bool:
        return self.state in ("spent", "destroyed")


class Boarders(NamedTuple):
    """Enemies on a ship's deck, and what they bring from the ship that sent most of them."""

    side: str
    team: str
    home: str
    men: Muster
    quality: str
    arms: str
    yard: str
    fly: bool  # they are High Martians
    conveyors: bool = False
    consorts: tuple[str, ...] = ()  # other ships that have sent men

    @property
    def homes(self) -> tuple[str, ...]:
        return self.home, *self.consorts


@lru_cache(maxsize=1024)
def _rows_lost(rows: tuple[int, ...], men: int) -> int:
    return sum(marked <= sum(rows) - men for marked in accumulate(rows))


@lru_cache(maxsize=1024)
def _speed(rated: int, rows: tuple[int, ...], men: int, screws: int, jury_rig: bool, boiler: int) -> int:
    return max(0, max(rated - _rows_lost(rows, men) - screws, jury_rig) - boiler)


@dataclass(slots=True)
class Ship:
    """Its dicts are replaced whole, never changed in place, so that a copy is cheap."""

    name: str
    side: str
    team: str
    flag: str  # the side that she began on
    design: Design
    kind: str
    top: int  # her ceiling and speed when undamaged
    rated: int
    rows: tuple[int, ...]
    reach: int  # her longest range
    complement: Muster
    crew: Muster
    guns: dict[str, Gun]
    stores: dict[str, int]
    hex: Hex
    facing: int
    altitude: int
    quality: str = "Trained"
    marksmen: bool = False
    high_martian: bool = False
    merchant: bool = False  # she gives up at the first damage

    hull_hits: int = 0
    fire: int = 0
    boiler: int = 0  # speed lost for the time being
    blown: bool = False
    screws: int = 0
    jury_rig: bool = False
    rudder: int = 0  # the damage value that jams it
    lifters: int = 0
    bridge_hit: bool = False  # this turn
    shaken: bool = False  # by last turn's bridge hit
    stunned: int = 0  # movement phases to go, counting this one
    stand_ins: tuple[str, ...] = ()  # posts that officers have taken
    bled: bool = False  # the officer die has been rolled this phase

    points: int = 0  # her allowance for this move
    gust: int = 0  # a kite's die for her next move, once rolled
    owed: int = 0  # points spent in advance on evading
    evading: int = 0
    sank: bool = False  # she has used her free drop
    way: int = 0  # hexes and points in her last move
    spent: int = 0
    idle: bool = False  # she lay still for all of her last move
    flown: Helm | None = None  # the plotted half of this turn's move
    reserve: int | None = None  # the most that her plot leaves her to spend, until her own phase begins
    berths: dict[str, int] = field(default_factory=dict)  # where each ship in her hex lies, as a direction

    intent: str = ""  # "ram" or "grapple"
    lashed: tuple[str, ...] = ()
    tow: str = ""  # the ship that she tows, and the one that tows her
    tug: str = ""
    party: Muster = field(default_factory=dict)
    crossing: str = ""  # the ship that her party is boarding this phase
    cut_down: int = 0
    chosen: Muster = field(default_factory=dict)  # those of the party who are picked to cross first
    boarders: Boarders | None = None
    mines_up: bool = False
    drogues_down: bool = False
    drops: tuple[tuple[str, str], ...] = ()  # stores to let go as she leaves the hex, and their targets
    flown_off: int = 0  # conveyors this turn
    lent: int = 0  # deckhands who have fired a weapon this turn
    home: str = ""  # the ship that sent a flying party, a prize crew or a borrowed officer

    struck: bool = False
    taken: int = 0  # the turn on which she became a prize
    prisoners: int = 0
    guard: str = MARINES  # the rank of the man who guards them
    foreign: bool = False  # her captors cannot work her
    scuttling: int = 0  # 1 once ordered; 2 once only an officer is left
    passenger: bool = False  # she carries whoever the scenario is about
    fate: str = ""  # set when she leaves the map

    def copy(self) -> Ship:
        return copy_sheet(self)

    def apart(self) -> Ship:
        """A copy with dicts of its own too, for a view, whose holder may write to them."""
        twin = self.copy()
        twin.complement, twin.crew, twin.party = self.complement.copy(), self.crew.copy(), self.party.copy()
        twin.guns, twin.stores, twin.berths = self.guns.copy(), self.stores.copy(), self.berths.copy()
        twin.chosen = self.chosen.copy()
        twin.boarders = self.boarders and self.boarders._replace(men=self.boarders.men.copy())
        return twin

    @property
    def size(self) -> int:
        return self.design.hull_size

    @property
    def is_party(self) -> bool:
        return self.kind in (FLIERS, ASHORE)

    @property
    def ceiling(self) -> int:
        """Each full row of hull hits takes a level off [Damage]."""
        return max(GROUND, self.top - self.hull_hits // self.design.hull_size) if self.hull_hits else self.top

    @property
    def hull_rows(self) -> dict[str, int]:
        """The unmarked hull boxes for each altitude, from the top down."""
        left = self.top * self.size - self.hull_hits
        return {ALTITUDES[i]: max(0, min(self.size, left - (i - 1) * self.size)) for i in range(self.top, 0, -1)}

    @property
    def rows_lost(self) -> int:
        """Rows of the manoeuvring crew that are wholly marked off [Maneuvering Crew Hits]."""
        return _rows_lost(self.rows, self.crew.get(MANOEUVRE, 0))

    @property
    def is_immobile(self) -> bool:
        """Whether she has no way at all of moving, for the time being."""
        if self.design.propulsion == "kite":
            return not self.crew.get(MANOEUVRE) or (self.screws + self.rows_lost >= 7 and not self.jury_rig)
        return not self.speed

    @property
    def speed(self) -> int:
        """A steamer's or galley's movement allowance, after damage. A kite rolls for hers."""
        if self.kind == FLIERS:
            return self.rated
        if self.blown or not (men := self.crew.get(MANOEUVRE)):
            return 0
        return _speed(self.rated, self.rows, men, self.screws, self.jury_rig, self.boiler)

    @property
    def is_officered(self) -> bool:
        return has_officer(self.crew) or has_officer(self.party)

    @property
    def men(self) -> int:
        return headcount(self.crew) + headcount(self.party)

    @property
    def all_hands(self) -> Muster:
        """Everyone aboard, as he would be rated on another ship."""
        men = plus(self.crew, self.party)
        return as_hands(plus(minus(men, {GUARD: 1}), {self.guard: 1}) if GUARD in men else men)

    @property
    def skill(self) -> int:
        """−1, 0 or +1. High Martians are Green at everything but boarding [Crew Quality, High Martians]."""
        return -1 if self.high_martian else QUALITIES.index(self.quality) - 1

    @property
    def arms(self) -> str:
        return self.guns[MARINES].weapon if MARINES in self.guns else ""

    @property
    def mounted(self) -> dict[str, Gun]:
        """The guns and launchers still in their mounts."""
        return {label: gun for label, gun in self.guns.items() if not gun.is_lost and label != MARINES}

    @property
    def has_helm_and_trim(self) -> bool:
        """Whether her own helmsman and trimsman are at their posts, with no officer standing in."""
        return HELMSMAN in self.crew and TRIMSMAN in self.crew and not self.stand_ins

    def is_beside(self, other: Ship) -> bool:
        """Whether she is another ship in the hex of `other`, and at its altitude."""
        return self.altitude == other.altitude and self.hex == other.hex and self is not other and self.kind == SHIP

    def is_manned(self, post: str) -> bool:
        """Whether someone stands at the helm or the trim station [Ship's Crew]."""
        if post in self.crew:
            return True
        return post in self.stand_ins and self.stand_ins.index(post) < headcount(self.crew, (CAPTAIN, OFFICERS))

    def fill_posts(self) -> None:
        """Petty officers, then officers, take over an empty trim station or helm [Ship's Crew]."""
        self.stand_ins = ()
        for post in (TRIMSMAN, HELMSMAN):
            if post in self.crew:
                continue
            if PETTY in self.crew:
                self.crew = plus(minus(self.crew, {PETTY: 1}), {post: 1})
            elif len(self.stand_ins) < headcount(self.crew, (CAPTAIN, OFFICERS)):
                self.stand_ins += (post,)

    def hands(self, label: str) -> int:
        """The men who would work a weapon if it fired now."""
        gun = self.guns[label]
        if gun.weapon in HAND_ARMS:
            return headcount(self.crew, None if self.kind == FLIERS else (MARINES, MARINE_OFFICERS))
        if gun.crew:
            return self.crew.get(label, 0)
        spare = 0 if self.foreign else max(0, self.crew.get(DECKHANDS, 0) - self.lent)
        return min(spare, figure(gun.weapon, "Crew"))

    def set_gun(self, label: str, gun: Gun) -> None:
        self.guns = self.guns | {label: gun}

    def use(self, store: str, count: int = 1) -> None:
        self.stores = minus(self.stores, {store: count})

    def __repr__(self) -> str:
        where = self.fate or f"at {self.hex}, {ALTITUDES[self.altitude]}"
        return f"{self.name} ({self.side}), {where}: {self.hull_hits} hull hits, {self.men} men"


copy_sheet = copier(Ship)
