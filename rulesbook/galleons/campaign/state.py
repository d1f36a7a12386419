"""A campaign at one moment."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from rulesbook.core import Hex, Job, Theatre
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.galleons.battle.setup import BattleOptions
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.campaign.atlas import Land, atlas
from rulesbook.galleons.campaign.encounters import CAPTAIN, TYPES
from rulesbook.galleons.campaign.money import ADVANCE
from rulesbook.galleons.yard.design import Design

WEEK = 7
YARD, CRUISE, FIGHT, AUCTION, TREK = "yard", "cruise", "battle", "auction", "trek"  # the names of the steps


@dataclass(frozen=True)
class Midway:
    """A career under way: the captain is `at` a hex, with a `ship` and any `prizes`, or with men `on_foot`.

    The men that her sheet lacks count as lost on this voyage.
    """

    at: Hex
    ship: Ship | None = None
    prizes: tuple[Ship, ...] = ()
    on_foot: int = 0

    def __post_init__(self) -> None:
        if self.at not in atlas().lands:
            raise BadInput(f"{self.at} is not a hex of the strategic map.")
        if bool(whole_number("The men on foot", self.on_foot, 0, 1000)) == bool(self.ship):
            raise BadInput("Give the captain a ship or men on foot, but not both.")
        if self.prizes and not self.ship:
            raise BadInput("Men on foot bring no prizes.")


@dataclass(frozen=True)
class CampaignSetup:
    """`designs` are offered at the yard beside the stock classes. `enemies` adds designs to the types that are met."""

    designs: tuple[Design, ...] = ()
    funds: int = ADVANCE
    enemies: tuple[tuple[str, Design], ...] = ()
    midway: Midway | None = None

    def __post_init__(self) -> None:
        whole_number("The funds", self.funds, 0, 10**9)
        for kind, _ in self.enemies:
            if kind not in TYPES:
                raise unknown("type of enemy", kind, TYPES)


@dataclass(frozen=True)
class CampaignOptions(BattleOptions):
    """The battles' options, a time limit, and the prize money that wins at once, if any."""

    turn_limit: int | None = 30
    weeks: int = 8
    goal: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number("weeks", self.weeks, 1, 520)
        if self.goal is not None:
            whole_number("goal", self.goal, 1, 10**9)


class Entry(NamedTuple):
    """A line of the ledger. Spending is negative."""

    day: int
    what: str
    pounds: int


class Trek(NamedTuple):
    men: int
    weeks: int = 0
    may_march: bool = False


@dataclass(slots=True)
class Campaign(Theatre):
    """The sheets of its ship and prizes are shared with earlier moments, so a change is made to a copy."""

    options: CampaignOptions
    designs: tuple[Design, ...]
    hex: Hex
    ledger: tuple[Entry, ...]
    day: int = 1
    track: tuple[Hex, ...] = ()
    ship: Ship | None = None
    quality: str = "Green"
    prizes: tuple[Ship, ...] = ()
    earned: int = 0
    sailed_with: int = 0  # her crew when she first left friendly skies or met an enemy; 0 until then
    battle: Battle | None = field(default=None, kw_only=True)
    battles: int = 0
    trek: Trek | None = None
    enemies: tuple[tuple[str, Design], ...] = ()

    @property
    def money(self) -> int:
        return sum([entry.pounds for entry in self.ledger])

    @property
    def land(self) -> Land:
        return atlas().lands[self.hex]

    @property
    def days_left(self) -> int:
        return self.options.weeks * WEEK - self.day + 1

    def book(self, what: str, pounds: int) -> None:
        self.ledger += (Entry(self.day, what, pounds),)

    def go(self, place: Hex, days: int) -> None:
        self.track, self.hex, self.day = (*self.track[-11:], self.hex), place, self.day + days

    def turn_to(self, step: str) -> None:
        """End the step in hand, and give the captain this one next."""
        self.waiting = ()
        self.do_next(Job(step, CAPTAIN))
