"""A battle at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesbook.core import Hex, Job, State
from rulesbook.core.copying import copier
from rulesbook.core.errors import unknown
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.plain_data import unsaved
from rulesbook.galleons.battle.charts import OPPOSITE, Chart, chart_under, closed_to_all
from rulesbook.galleons.battle.courses import Helm
from rulesbook.galleons.battle.crew import CAPTAIN, MARINE_OFFICERS, MARINES, has_officer
from rulesbook.galleons.battle.setup import BattleOptions
from rulesbook.galleons.battle.ships import ASHORE, Ship, copy_sheet

BOARDERS, DEFENDERS, AT_THE_RAIL = "boarders", "defenders", "men at the rail"
CHARGE = "charge"


class Shot(NamedTuple):
    ship: str
    gun: str
    target: str = ""
    load: str = ""


class Hit(NamedTuple):
    """A hit that has yet to do its damage. `aspects` are the target's; none means from any side."""

    target: str
    weapon: str
    pen: int
    dv: int  # for small arms, the number of hits
    kind: str = "shot"  # or "lob", "blast", "grape", "bullets" or "grapnel"
    aspects: tuple[str, ...] = ()
    upward: bool = False
    source: str = ""
    aim: int = 0  # added to the target's saving throws


class Threat(NamedTuple):
    """A collision, ram, grapple or torpedo that `target` may try to evade, or mines or drogues that she has met.

    A `CHARGE` is a ram or grapple that has no target yet, and names the attacker twice.
    """

    kind: str
    source: str
    target: str
    modifier: int = 0  # for mines and drogues, the roll that sets them off
    step: str = ""  # the step that `source` goes on to take, if she gets clear


class Loss(NamedTuple):
    """Casualties that the owner has yet to pick, from the crew, its leaders, its officers or the bridge."""

    ship: str
    men: int
    pool: str
    who: str = ""  # in a boarding action: the boarders, the defenders or the men at the rail


class Torpedo(NamedTuple):
    side: str
    hex: Hex
    facing: int
    altitude: int
    run: int  # hexes left in this move
    moves: int  # moves left after this one
    turn: int = 0  # of its latest move


class Mooring(NamedTuple):
    """A tether mine anchored to the ground."""

    side: str
    hex: Hex
    altitude: int

    @property
    def spot(self) -> tuple[Hex, int]:
        return self.hex, self.altitude


class Raid(NamedTuple):
    """Where and when the landing party went in, and who [Scenario 6]."""

    hex: Hex
    turn: int
    is_back: bool = False
    ship: str = ""  # that it came from
    men: tuple[tuple[str, int], ...] = ((MARINE_OFFICERS, 1), (MARINES, 9))


_NOTHING: dict[str, Ship] = {}


class _Sharing:
    __slots__ = ("_shared",)
    _shared: Mapping[str, Ship]  # the units of the battle that this one was copied from


@unsaved("shots")
@dataclass(slots=True)
class Battle(State, _Sharing):
    """The whole state. A side's view is a Battle without the enemy's secrets.

    Most orders change one ship, and copying forty sheets for each would be slow. So a copy shares its ships with the
    battle before it, and there is one rule: take a ship from `own`, or first call `own_at` or `own_all`, if you will
    change her. Copies share each `Mapping` too, so those are replaced whole.
    """

    title: str
    map: str
    mission: str
    basic: bool
    options: BattleOptions
    sides: tuple[str, ...]  # the first is the one that the mission is given to
    teams: Mapping[str, str]
    zones: Mapping[str, str]
    units: dict[str, Ship]
    moorings: Mapping[str, Mooring] = field(default_factory=dict)
    gone: tuple[Ship, ...] = ()
    job: Job = field(default=Job("wind"), kw_only=True)
    wind: int = 0  # the direction that it blows from
    order: tuple[str, ...] = ()  # the sides still to move this turn; the first is moving
    first: str = ""  # the side that moves first this turn

    edges: Mapping[str, str] = field(default_factory=dict)  # where each side came in
    stationed: tuple[str, ...] = ()  # the units that the scenario has placed
    placed: tuple[str, ...] = ()
    focus: str = ""  # the ship being given orders, or moved
    signalled: tuple[str, ...] = ()  # the sides that have made a signal this turn
    unmoved: tuple[str, ...] = ()
    helm: Helm | None = None
    plots: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by ship, in the order that they are flown
    shots: tuple[Shot, ...] = ()  # all that the side to act can still fire
    hits: tuple[Hit, ...] = ()
    threats: tuple[Threat, ...] = ()
    losses: tuple[Loss, ...] = ()
    torpedoes: Mapping[str, Torpedo] = field(default_factory=dict)
    launched: int = 0  # numbers the torpedoes and flying parties

    toll: int = 0  # the lasting harm done by the end of the last turn, and the turns since it last grew
    lull: int = 0

    ruin: Mapping[str, int] = field(default_factory=dict)  # damage points by city hex [Scenario 4]
    dithering: int = 0
    reinforcements: int = 0
    raid: Raid | None = None

    def __post_init__(self) -> None:
        self._shared = _NOTHING

    def copy(self) -> Battle:
        twin = _copy(self)
        twin._shared, twin.units = self.units, self.units.copy()
        return twin

    def own(self, name: str) -> Ship:
        """One unit, which may now be changed."""
        unit = self.units[name]
        if self._shared.get(name) is unit:
            unit = self.units[name] = copy_sheet(unit)
        return unit

    def own_at(self, *places: Hex) -> None:
        """Any unit in these hexes that is fetched after this may be changed. Ships that are tied share a hex."""
        for name, unit in self.units.items():
            if unit.hex in places:
                self.own(name)

    def own_all(self) -> None:
        """Any unit that is fetched after this may be changed."""
        units = self.units
        for name, unit in self._shared.items():
            if units.get(name) is unit:
                units[name] = copy_sheet(unit)
        self._shared = _NOTHING

    @property
    def to_act(self) -> str | None:
        if self.losses or self.threats:
            ship = self.units[self.in_hand[0]]
            boarders = ship.boarders if self.losses and self.losses[0].who == BOARDERS else None
            return None if self.outcome else (boarders or ship).side
        return self.waiting[0] if self.waiting else None

    @property
    def in_hand(self) -> tuple[str, ...]:
        """The ship that must pick her casualties or answer a threat, if any."""
        if self.losses:
            return (self.losses[0].ship,)
        return (self.threats[0].target,) if self.threats else ()

    @property
    def chart(self) -> Chart:
        return chart_under(self.map, IN_FORCE.get())

    @property
    def closed(self) -> frozenset[Hex]:
        return closed_to_all(self.chart, self.mission)

    def far_edge(self, side: str) -> str:
        """The one by which its merchant must leave [Scenario 3]."""
        return OPPOSITE[self.edges.get(side, "west")]

    @property
    def is_first_player(self) -> bool:
        return self.order[:1] == (self.first,) and not self.plots

    def fleet(self, side: str) -> list[Ship]:
        return [unit for unit in self.units.values() if unit.side == side]

    def enemies(self, team: str) -> list[Ship]:
        return [unit for unit in self.units.values() if unit.team != team and not unit.struck]

    def beside(self, ship: Ship) -> list[Ship]:
        """The other ships in her hex and at her altitude."""
        place = ship.hex
        return [unit for unit in self.units.values() if unit.hex == place and unit.is_beside(ship)]

    def is_commanded(self, ship: Ship) -> bool:
        """Whether she has an officer alive, aboard or away with her men [Ship's Crew]."""
        if CAPTAIN in ship.crew or CAPTAIN in ship.party or ship.is_officered:
            return True
        raid = self.raid if self.raid and self.raid.ship == ship.name else None
        if raid and not raid.is_back:
            return True
        for unit in self.units.values():
            is_hers = unit.home == ship.name or (raid and unit.kind == ASHORE)
            if is_hers and unit.team == ship.team and unit.is_officered:
                return True
            party = unit.boarders
            if party and ship.name in party.homes and party.team == ship.team and has_officer(party.men):
                return True
        return False

    def is_landed(self, ship: Ship) -> bool:
        return ship.altitude <= self.chart.heights[ship.hex]

    def find(self, name: str) -> Ship:
        """A unit by name, on the map or gone from it."""
        known = {unit.name: unit for unit in self.gone} | self.units
        if name not in known:
            raise unknown("ship", name, known)
        return known[name]

    def moor(self, name: str, mine: Mooring) -> None:
        self.moorings = {**self.moorings, name: mine}

    def put_plot(self, name: str, steps: tuple[str, ...]) -> None:
        self.plots = {**self.plots, name: steps}

    def remove_plot(self, name: str) -> None:
        self.plots = {other: steps for other, steps in self.plots.items() if other != name}

    def put_torpedo(self, name: str, torpedo: Torpedo) -> None:
        self.torpedoes = {**self.torpedoes, name: torpedo}

    def remove_torpedo(self, name: str) -> None:
        self.torpedoes = {other: torpedo for other, torpedo in self.torpedoes.items() if other != name}

    def unlash(self, ship: Ship) -> None:
        """Part her grapples and tow cables."""
        for other in self.units.values():
            if ship.name in other.lashed:
                other.lashed = tuple(name for name in other.lashed if name != ship.name)
            if ship.name in (other.tow, other.tug):
                other.tow = other.tug = ""
        ship.lashed, ship.tow, ship.tug = (), "", ""

    def remove(self, ship: Ship, fate: str) -> None:
        self.unlash(ship)
        ship.fate = fate
        del self.units[ship.name]
        self.gone += (ship,)
        self.losses = tuple(loss for loss in self.losses if loss.ship != ship.name)
        self.threats = tuple(threat for threat in self.threats if ship.name not in (threat.source, threat.target))


_copy = copier(Battle)
