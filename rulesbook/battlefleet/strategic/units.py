"""Ships and Bases, as the Fleet Status Chart records them [6.4, 9.55]."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rulesbook.battlefleet.sides import ARES, SIDES
from rulesbook.battlefleet.tactical.ships import Boxes, counter, kind_of, label
from rulesbook.core import counted, load_table
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.plain_data import maker

STRENGTHS = load_table("battlefleet", "strength-values")
COUNTERS = {"Catapult": 31, "Miner": 27, "Transport": 14, "Base": 14}  # [4.21]
COUNTER_SHEET = {kind: [counter(kind, index) for index in range(count)] for kind, count in COUNTERS.items()}
FULL_TANK = 12  # Burn Points, which only the optional rule spends a few at a time


class Unit(NamedTuple):
    """A ship or Base. It orbits `world`, or is bound there if it belongs to a Task Force in transit, `force`."""

    number: int
    kind: str
    side: str
    full: int
    strength: int
    world: str = ""
    force: str = ""
    fuel: int = FULL_TANK
    missiles: int = 0
    fighters: int = 0
    unfitted: bool = False  # a catapult that has no laser yet [6.42]
    marked: Boxes = Boxes()  # what a tactical battle destroyed [18.12]
    arrived: tuple[int, int] = (0, 0)  # the turn, and with trips timed by the day, the day of that turn
    is_garrison: bool = False  # its world rose under it during a truce, so it is no envoy and may stay [12.25]

    @property
    def is_ship(self) -> bool:
        return self.kind != "Base"

    @property
    def needs_service(self) -> bool:
        """Major damage that costs Logistics Points to put right [9.52, 18.11]."""
        return 2 * self.strength <= self.full or any(self.marked)

    @property
    def has_major_damage(self) -> bool:
        """A catapult without its laser counts as having it [9.52, 9.91]."""
        return self.unfitted or self.needs_service

    @property
    def is_neutralized(self) -> bool:
        """A Base at half strength or less [9.46]."""
        return self.kind == "Base" and 2 * self.strength <= self.full

    @property
    def is_fit(self) -> bool:
        """Fuelled, and without major damage."""
        return self.fuel > 0 and not self.has_major_damage

    @property
    def is_armed(self) -> bool:
        """Whether it carries missiles or fighters."""
        return bool(self.missiles or self.fighters)

    @property
    def condition(self) -> str:
        notes = {
            "neutralized" if self.is_neutralized else "major damage": self.needs_service,
            "no laser": self.unfitted,
            f"fuel {self.fuel}" if self.fuel else "out of fuel": self.fuel < FULL_TANK,
            "missiles" if self.missiles == 1 else f"{self.missiles} missiles": self.missiles,
            "fighters" if self.fighters == 1 else f"{self.fighters} fighters": self.fighters,
        }
        return ", ".join(note for note, applies in notes.items() if applies)

    def bound_for(self, world: str, force: str) -> Unit:
        """Under that marker, and so nobody's garrison. `_replace` is too slow for this path."""
        return _unit((*self[:5], world, force, *self[7:-1], False))

    def in_orbit(self, turn: int, day: int) -> Unit:
        """Arrived where it was bound."""
        return _unit((*self[:6], "", *self[7:-2], (turn, day), self.is_garrison))

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    def __repr__(self) -> str:
        return ", ".join(filter(None, [f"{self}: {self.strength} of {self.full}", self.condition]))


_unit = maker(Unit)


def unit(number: int, side: str = ARES, world: str = "") -> Unit:
    """An undamaged unit. Numbers from 101 are catapults, 201 miners, 301 transports and 401 Bases."""
    kind = kind_of(number) if isinstance(number, int) else ""
    if kind not in COUNTERS:
        raise unknown("unit numbered", number, [f"{counter(kind, 0)} and up ({kind})" for kind in COUNTERS])
    if side not in SIDES:
        raise unknown("side", side, SIDES)
    full = STRENGTHS.number(kind)
    return Unit(number, kind, side, full, full, world)


def fleet(
    side: str = ARES,
    world: str = "",
    *,
    catapults: int = 0,
    miners: int = 0,
    transports: int = 0,
    bases: int = 0,
    armed: bool = False,
) -> tuple[Unit, ...]:
    """Undamaged units by kind. `armed` gives each ship its side's missiles or fighters [9.3]."""
    counts = dict(zip(COUNTERS, (catapults, miners, transports, bases), strict=True))
    made = (
        unit(counter(kind, index), side, world)
        for kind, count in counts.items()
        for index in range(whole_number(f"The number of {kind}s", count, 0, COUNTERS[kind]))
    )
    missiles, fighters = int(armed and side == ARES), int(armed and side != ARES)
    return tuple(u._replace(missiles=missiles, fighters=fighters) if u.is_ship else u for u in made)


def patched_up(damaged: Unit) -> Unit:
    """After the Combat Phase: anything short of major damage is made good [9.56]."""
    return damaged if 2 * damaged.strength <= damaged.full else damaged._replace(strength=damaged.full)


def listed(words: Iterable[str], nothing: str = "nothing") -> str:
    *most, last = list(words) or [nothing]
    return f"{', '.join(most)} and {last}" if most else last


class Group(tuple[int, ...]):
    """Unit numbers, which read as "2 catapults and 1 miner"."""

    __slots__ = ()

    def __str__(self) -> str:
        if len(self) == 1:
            return label(self[0])
        kinds = Counter(map(kind_of, sorted(self)))
        return listed((counted(n, kind if kind == "Base" else kind.lower()) for kind, n in kinds.items()), "no ships")


_label = lru_cache(maxsize=1024)(label)


def told(group: tuple[int, ...]) -> Group | str:
    """For the log. Most orders are for one ship, and plain text gives the garbage collector nothing to follow."""
    return _label(group[0]) if len(group) == 1 else Group(group)


def numbers(units: Iterable[Unit]) -> tuple[int, ...]:
    return tuple([each.number for each in units])
