"""Who fights, where and for what: the printed scenarios and the reader's own battles use the same form."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES, enemy_of
from rulesbook.battlefleet.tactical.ships import (
    COUNTERS_OF_A_KIND,
    FIGHTER_CARGO,
    Boxes,
    Ship,
    cargo_capacity,
    counter,
    kind_of,
    label,
    ship,
)
from rulesbook.battlefleet.tactical.space import ZERO, Vector, true_distance
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.tables import table_names

MAX_NAME = 60
MAX_TURNS = 1000
MAX_SHIPS = 1000
MAX_OF_A_KIND = 30  # in one Force
BASE_SPACING = 6  # [25.11, 25.22]
MAX_BASES = 14  # the counter sheet's [4.21]; that many always fit 6 cubes apart

Deployment = Literal["revolt", "entry"]  # [25.1], [25.2]


@dataclass(frozen=True)
class BattleOptions:
    """`turn_limit` ends a stalled battle as undecided. The Display runs `display` cubes each way from its centre."""

    turn_limit: int | None = None
    display: int = 15
    # Switches: each plays the other reading of a ruling in the register.
    no_group_bonus_at_missiles: bool = False
    unbroken_formations: bool = False

    def __post_init__(self) -> None:
        if self.turn_limit is not None:
            whole_number("turn_limit", self.turn_limit, 1, MAX_TURNS)
        whole_number("display", self.display, 12, 25)


class Muster(NamedTuple):
    """One ship as it comes to the battle. With a `position` it skips deployment."""

    number: int
    side: str
    missiles: int | Literal["full"] = 0
    fighters: int | Literal["full"] = 0
    marked: Boxes = Boxes()  # earlier damage [18.24]
    relief: bool = False  # a defender that is itself entering [25.24]
    position: Vector | None = None
    velocity: Vector = ZERO
    name: str = ""
    spent: int = 0  # Burn boxes that it lacks for want of fuel, which no crew can mend

    def ready(self) -> Ship:
        """Its line on the Battle Record [18.2]."""
        fresh = ship(self.number, self.side, self.position or ZERO, self.velocity, name=self.name)
        cargo = cargo_capacity(fresh.kind)
        missiles = cargo if self.missiles == "full" else whole_number("missiles", self.missiles, 0, 99)
        fighters = cargo // FIGHTER_CARGO if self.fighters == "full" else whole_number("fighters", self.fighters, 0, 99)
        if missiles + FIGHTER_CARGO * fighters > cargo:
            raise BadInput(f"{fresh} has Cargo {cargo}; a missile takes 1 and a fighter {FIGHTER_CARGO} [22.11].")
        marks = (whole_number("Marked boxes", count, 0, 99) for count in self.marked)
        spent = whole_number("Spent Burn boxes", self.spent, 0, fresh.full.burn)
        full = fresh.full._replace(burn=fresh.full.burn - spent)
        left = Boxes(*(max(0, boxes - count) for boxes, count in zip(full, marks, strict=True)))
        return fresh._replace(full=full, left=left, missiles=missiles, fighters=fighters)


def _schedules() -> list[str]:
    return [name for name in table_names("battlefleet") if name.startswith("victory-") and name != "victory-level"]


def _check_bases(bases: Sequence[Muster]) -> None:
    if len(bases) > MAX_BASES:
        raise BadInput(f"A battle can have at most {MAX_BASES} of the kind Base.")
    for one, other in combinations([base.ready() for base in bases if base.position is not None], 2):
        if true_distance(one.position, other.position) < BASE_SPACING or one.velocity != other.velocity:
            raise BadInput(f"{one} and {other} must be {BASE_SPACING} or more cubes apart, and stay so [25.11].")


@dataclass(frozen=True)
class BattleSetup:
    """With no `schedule` of Victory Points, whoever holds the world wins [16.42]."""

    title: str
    defender: str
    deployment: Deployment
    ships: tuple[Muster, ...]
    relief_turn: int | None = None  # None: roll for it [25.24]
    schedule: str | None = None
    conquest_wins: bool = False  # [28.63]

    def __post_init__(self) -> None:
        for side in (self.defender, *(muster.side for muster in self.ships)):
            if side not in SIDES:
                raise unknown("side", side, SIDES)
        if self.deployment not in ("revolt", "entry"):
            raise unknown("deployment", self.deployment, ["revolt", "entry"])
        if self.schedule is not None and self.schedule not in _schedules():
            raise unknown("schedule", self.schedule, _schedules())
        whole_number("The number of ships", len(self.ships), 0, MAX_SHIPS)
        if self.relief_turn is not None:
            whole_number("relief_turn", self.relief_turn, 1, MAX_TURNS)
        for name in (self.title, *(muster.name for muster in self.ships)):
            if not isinstance(name, str) or len(name) > MAX_NAME or not name.isprintable():
                raise BadInput(f"A name is one line of text, of at most {MAX_NAME} characters.")
        for side in SIDES:
            if not any(muster.side == side for muster in self.ships):
                raise BadInput(f"A battle needs both sides, and there are no {side} ships.")
        for number, count in Counter(muster.number for muster in self.ships).items():
            if count > 1:
                raise BadInput(f"Two ships have the number {number}.")
        for muster in self.ships:
            is_base = kind_of(muster.number) == "Base"
            if is_base and (muster.side != self.defender or muster.relief):
                raise BadInput(f"{label(muster.number)} must be the defender's, and there from the start [25.11].")
            if muster.relief and (muster.side != self.defender or self.deployment != "entry"):
                raise BadInput("Only the defender against a hostile entry can have a relief force [25.24].")
        _check_bases([muster for muster in self.ships if kind_of(muster.number) == "Base"])


@dataclass(frozen=True)
class Force:
    """Ships by kind. `load` fills their holds. `names` go to Bases, catapults, transports and miners in turn."""

    bases: int = 0
    catapults: int = 0
    transports: int = 0
    miners: int = 0
    load: Literal["missiles", "fighters"] | None = None
    names: Sequence[str] = ()

    def __post_init__(self) -> None:
        for field in ("bases", "catapults", "transports", "miners"):
            whole_number(field, getattr(self, field), 0, MAX_OF_A_KIND)
        if self.load not in (None, "missiles", "fighters"):
            raise unknown("load", self.load, ["missiles", "fighters", None])
        if isinstance(self.names, str) or len(self.names) > len(self.kinds):
            raise BadInput(f"names must be a list of at most {len(self.kinds)} names, one a ship.")

    @property
    def kinds(self) -> list[str]:
        counts = {"Base": self.bases, "Catapult": self.catapults, "Transport": self.transports, "Miner": self.miners}
        return [kind for kind, count in counts.items() for _ in range(count)]


def battle(
    ares: Force | Sequence[Force],
    martians: Force | Sequence[Force],
    *,
    defender: str = MARTIANS,
    deployment: Deployment = "entry",
    relief: Force | None = None,
    relief_turn: int | None = None,
    title: str = "A battle of your own",
) -> BattleSetup:
    """A battle of your own, for `new_game`. `relief` is a defending force that enters too [25.24]."""
    forces = [
        (side, force, False)
        for side, given in ((ARES, ares), (MARTIANS, martians))
        for force in ([given] if isinstance(given, Force) else given)
    ] + [(defender, force, True) for force in [relief] if force]
    taken: Counter[str] = Counter()
    ships = []
    for side, force, is_relief in forces:
        for place, kind in enumerate(force.kinds):
            if taken[kind] == COUNTERS_OF_A_KIND:
                raise BadInput(f"A battle can have at most {COUNTERS_OF_A_KIND} of the kind {kind}.")
            ships.append(
                Muster(
                    counter(kind, taken[kind]),
                    side,
                    missiles="full" if force.load == "missiles" else 0,
                    fighters="full" if force.load == "fighters" else 0,
                    relief=is_relief,
                    name=force.names[place] if place < len(force.names) else "",
                )
            )
            taken[kind] += 1
    return BattleSetup(title, defender, deployment, tuple(ships), relief_turn)


def position(*ships: Ship, title: str = "A position of your own") -> BattleSetup:
    """A battle already under way, from ships made with `ship`. The side with the Bases, or else Mars, defends."""
    attacker = next((enemy_of(ship.side) for ship in ships if ship.kind == "Base"), ARES)
    musters = (
        Muster(s.number, s.side, s.missiles, s.fighters, s.marked, False, s.position, s.velocity, s.name) for s in ships
    )
    return BattleSetup(title, enemy_of(attacker), "revolt", tuple(musters))
