"""A war at one moment."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.setup import WarOptions
from rulesbook.battlefleet.strategic.trips import Course
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Theatre
from rulesbook.core.plain_data import maker


class TaskForce(NamedTuple):
    """A marker in transit. Its ships are the units whose `force` is its name [8.12]."""

    name: str
    side: str
    course: Course
    shifted: int = 0  # the turn on which its course was set [8.42]


task_force = maker(TaskForce)


class Voyage(NamedTuple):
    """A transit order that is written but not yet revealed [8.43]."""

    side: str
    ships: tuple[int, ...]
    destination: str
    burn: int = 0
    apart: bool = False


class Agent(NamedTuple):
    """On the ground at `world`, or aboard `ship`. `seen` is where the enemy last saw its counter."""

    number: int
    side: str
    power: int
    world: str = ""
    seen: str = ""
    ship: int = 0
    is_used: bool = False
    is_lost: bool = False

    def __str__(self) -> str:
        return f"Agent {self.number}"


class Bid(NamedTuple):
    points: int
    agents: tuple[int, ...]


class Keel(NamedTuple):
    """A counter on the Production Track. It stands still for `delay` turns."""

    number: int
    side: str
    box: int
    delay: int = 0


class Truce(NamedTuple):
    declared: int
    site: str = ""


class Contact(NamedTuple):
    """The meeting of fleets that is being settled."""

    world: str
    rolls: int = 0
    fought: tuple[int, ...] = ()  # the units that have taken part
    ships: int = 0  # how many of those are ships [10.12]
    bases: tuple[int, ...] = ()  # those being counted [9.43]
    martian_losses: int = 0
    revealed: tuple[int, int] = (0, 0)  # the attacker's and the defender's totals at the last roll
    owed: tuple[int, int] = (0, 0)  # what that roll cost each

    def left_to(self, is_defender: bool, has_paid: bool = True) -> int:
        """A side's strength as far as the last roll has shown it."""
        place = 1 if is_defender else 0
        return self.revealed[place] - self.owed[place] if has_paid else self.revealed[place]


@dataclass(slots=True)
class War(Theatre):
    """The whole state. Mappings of two figures are by side; Earth's morale is under Ares.

    Most orders change none of the mappings, so copies share them: replace one whole, as `put` does.
    """

    options: WarOptions
    tactical: bool
    units: Mapping[int, Unit]
    owners: Mapping[str, str]
    agents: Mapping[int, Agent]
    morale: Mapping[str, int]
    logistics: Mapping[str, int]
    political: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    forces: Mapping[str, TaskForce] = field(default_factory=dict)
    keels: tuple[Keel, ...] = ()
    phase: str = "setup"  # after that, the name of the step that opened the phase
    chronicle: tuple[tuple[int, int, int], ...] = ()  # each finished turn, with Earth's and Mars's morale

    # Secret until both sides have chosen.
    voyages: tuple[Voyage, ...] = ()
    sealed: Mapping[str, str] = field(default_factory=dict)
    bids: Mapping[str, Bid] = field(default_factory=dict)
    held_back: tuple[int, ...] = field(default=(), kw_only=True)  # agents' ships that do not go in [13.13]

    contact: Contact | None = None
    leaving: tuple[int, ...] = ()  # ships that must withdraw
    owed: int = 0  # Strength Points that the side to act has still to lose
    battle: Battle | None = field(default=None, kw_only=True)
    delegated: tuple[str, ...] = ()  # the sides that have handed this battle to the computer
    earth_bases_lost: int = 0
    lost: tuple[tuple[str, int], ...] = field(default=(), kw_only=True)  # each unit destroyed or taken, by side
    handed_over: Mapping[str, int] = field(default_factory=dict)  # the turn on which a world last changed hands

    spenders: tuple[str, ...] = ()
    truce: Truce | None = None
    truce_breakers: tuple[str, ...] = ()
    safe_conduct: str = ""  # the site of talks just ended, which agents may still leave [13.24]

    allowance: int = 0  # Production Capacity left to the side in its Logistics Phase
    no_missiles_until: int = 0
    copied: Mapping[str, int] = field(default_factory=dict)  # the turn from which a side has the enemy's weapon

    @property
    def here(self) -> str:
        """The world that the job in hand is about, if there is one."""
        return self.job.subject

    @property
    def in_truce(self) -> bool:
        """A truce binds from the turn after it is declared [13.1]."""
        return self.truce is not None and self.truce.declared < self.turn

    def attacker_at(self, world: str) -> str:
        """The side that does not hold it [9.23]."""
        return enemy_of(self.owners[world])

    def units_at(self, world: str, side: str) -> list[Unit]:
        """A side's ships and Bases in the In Orbit box."""
        return [u for u in self.units.values() if u.world == world and u.side == side and not u.force]

    def ships_at(self, world: str, side: str) -> list[Unit]:
        units = self.units.values()
        return [u for u in units if u.world == world and u.side == side and not u.force and u.kind != "Base"]

    def fleet(self, side: str) -> list[Unit]:
        """All of a side's ships, wherever they are."""
        return [unit for unit in self.units.values() if unit.side == side and unit.kind != "Base"]

    def named(self, numbers: Iterable[int]) -> list[Unit]:
        return list(map(self.units.__getitem__, numbers))

    def ships_in(self, force: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.force == force]

    def agents_at(self, world: str, side: str) -> list[Agent]:
        return [agent for agent in self.agents.values() if agent.world == world and agent.side == side]

    def worlds_of(self, side: str) -> list[str]:
        return [world for world, owner in self.owners.items() if owner == side]

    def put(self, *units: Unit) -> None:
        self.units = placed = dict(self.units)
        for unit in units:
            placed[unit.number] = unit

    def put_agents(self, *agents: Agent) -> None:
        if agents:
            self.agents = {**self.agents, **{agent.number: agent for agent in agents}}

    def seal(self, choice: str) -> None:
        """Keep the choice of the side to act until the other has made its own."""
        self.sealed = {**self.sealed, self.side: choice}
        self.finish()
