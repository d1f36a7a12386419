"""Ships and their lines on the Battle Record [18]."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.tactical.space import ZERO, Vector, as_vector, vector
from rulesbook.core import load_table
from rulesbook.core.errors import BadInput, unknown
from rulesbook.core.plain_data import maker

RATINGS = load_table("battlefleet", "ships")

# A counter's first digit tells its kind [4.21].
KINDS = ("Catapult", "Miner", "Transport", "Base", "Missile", "Fighter")
SHIP_KINDS = KINDS[:3]
COUNTERS_OF_A_KIND = 90
FIGHTER_CARGO = 2  # a missile takes 1 [22.11]
REPAIR_TRACK = (Fraction(0), Fraction(1, 2), Fraction(1), Fraction(2))  # by boxes left [24.0]


def counter(kind: str, index: int) -> int:
    """The number of a kind's counter, counting from 0. As on the counter sheet, none ends in 0."""
    series = KINDS.index(kind) + 1
    return series * 100 + index + index // 9 + 1 if index < COUNTERS_OF_A_KIND else series * 1000 + index


def kind_of(number: int) -> str:
    series = number // (100 if number < 1000 else 1000)
    return KINDS[series - 1] if 1 <= series <= len(KINDS) else "Ship"


def label(number: int) -> str:
    return f"{kind_of(number)} {number}"


class Boxes(NamedTuple):
    """A count for each of the four tracks. The Laser track ends in a 0 box, so it is one longer than its strength."""

    laser: int = 0
    burn: int = 0
    launch: int = 0
    repair: int = 0


def full_boxes(kind: str) -> Boxes:
    repair = Fraction(RATINGS.cell(kind, "Repair").value)
    if repair not in REPAIR_TRACK:
        raise BadInput(f"A {kind}'s Repair Capacity must be 2, 1, 1/2 or 0, not {repair}.")
    laser, burn, launch = (RATINGS.number(kind, rating) for rating in ("Laser", "Burn", "Launch"))
    return Boxes(laser + 1, burn, launch, REPAIR_TRACK.index(repair))


def cargo_capacity(kind: str) -> int:
    return RATINGS.number(kind, "Cargo")


class Ship(NamedTuple):
    """A ship, Base or fighter. `left` counts the boxes of `full` that are not marked off."""

    number: int
    kind: str
    side: str
    full: Boxes
    left: Boxes
    position: Vector = ZERO
    velocity: Vector = ZERO
    missiles: int = 0
    fighters: int = 0
    name: str = ""

    @property
    def laser_strength(self) -> int | None:
        """None once the laser is destroyed; 0 still fires [18.41, 21.23]."""
        return self.left.laser - 1 if self.left.laser else None

    @property
    def burn_capacity(self) -> int:
        """Burn Points a turn [18.42]."""
        return self.left.burn

    @property
    def launch_capacity(self) -> int:
        """Launches a turn [18.43]. A neutralized Base has none [16.43]."""
        return 0 if self.is_neutralized else self.left.launch

    @property
    def repair_capacity(self) -> Fraction:
        """Boxes mended a turn [18.44]."""
        return REPAIR_TRACK[self.left.repair]

    @property
    def marked(self) -> Boxes:
        return Boxes(*(full - left for full, left in zip(self.full, self.left, strict=True)))

    @property
    def is_ship(self) -> bool:
        """A catapult, miner or transport."""
        return self.kind in SHIP_KINDS

    @property
    def can_fire(self) -> bool:
        return self.left.laser > 0

    @property
    def is_armed(self) -> bool:
        """Whether it has a laser, or something that it can launch."""
        return self.left.laser > 0 or bool(self.launch_capacity and (self.missiles or self.fighters))

    @property
    def is_crippled(self) -> bool:
        return self.left.burn == 0 and self.kind != "Base"

    @property
    def is_neutralized(self) -> bool:
        """A Base whose laser is destroyed [16.43]."""
        return self.kind == "Base" and self.left.laser == 0

    @property
    def has_major_damage(self) -> bool:
        """Laser, Burn or Repair is destroyed [18.11]."""
        return not self.can_fire or self.is_crippled or self.left.repair == 0 < self.full.repair

    @property
    def holds_the_field(self) -> bool:
        """An uncrippled ship, or a Base that can fire [27.17]."""
        return self.left.laser > 0 if self.kind == "Base" else self.left.burn > 0 and self.kind != "Fighter"

    def moved(self) -> Ship:
        """After the Joint Movement Phase [20.42]."""
        (x, y, z), velocity = self.position, self.velocity
        across, along, up = velocity
        if not (across or along or up):
            return self
        return self.flying(vector((x + across, y + along, z + up)), velocity)

    def flying(self, position: Vector, velocity: Vector) -> Ship:
        """The same ship at another place or speed. Every turn does this to every ship, and `_replace` is slow."""
        number, kind, side, full, left, _, _, missiles, fighters, name = self
        return _ship((number, kind, side, full, left, position, velocity, missiles, fighters, name))

    def carrying(self, missiles: int, fighters: int) -> Ship:
        return _ship((*self[:7], missiles, fighters, self.name))

    def with_boxes(self, track: str, count: int) -> Ship:
        """The same ship with `count` boxes left on one track."""
        place = Boxes._fields.index(track)
        left = _boxes((*self.left[:place], count, *self.left[place + 1 :]))
        return _ship((*self[:4], left, *self[5:]))

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.name else f"{self.kind} {self.number}"

    def __repr__(self) -> str:
        laser = "destroyed" if self.laser_strength is None else self.laser_strength
        return (
            f"{self} at {self.position}, velocity {self.velocity.signed}: Laser {laser}, "
            f"Burn {self.burn_capacity}, Launch {self.launch_capacity}, Repair {self.repair_capacity}"
        )


_boxes, _ship = maker(Boxes), maker(Ship)


class Missile(NamedTuple):
    """`drift` is its launcher's velocity [22.36]. It is `aimed` once it has made its own move."""

    number: int
    side: str
    position: Vector
    drift: Vector
    aimed: bool = False

    @property
    def kind(self) -> str:
        return "Missile"

    def __str__(self) -> str:
        return label(self.number)


def ship(
    number: int,
    side: str = ARES,
    at: Sequence[int] = ZERO,
    velocity: Sequence[int] = ZERO,
    missiles: int = 0,
    fighters: int = 0,
    name: str = "",
) -> Ship:
    """An undamaged ship. Numbers from 101 are catapults, 201 miners, 301 transports, 401 Bases, 601 fighters."""
    kind = kind_of(number) if isinstance(number, int) else ""
    if kind not in RATINGS.labels["kind"]:
        series = [f"{counter(kind, 0)} and up ({kind})" for kind in KINDS if kind != "Missile"]
        raise unknown("ship numbered", number, series)
    full = full_boxes(kind)
    return Ship(
        number, kind, side, full, full, as_vector(at, "20.12"), as_vector(velocity, "20.22"), missiles, fighters, name
    )


def missile(side: str = MARTIANS, at: Sequence[int] = ZERO, drift: Sequence[int] = ZERO) -> Missile:
    """A missile just launched."""
    return Missile(counter("Missile", 0), side, as_vector(at, "20.12"), as_vector(drift, "22.36"))


def after_battle(ship: Ship) -> Ship:
    """With minor damage made good, unless its Repair Capacity is gone. Major damage stays [18.13]."""
    if ship.left.repair == 0:
        return ship
    laser, burn = (ship.full.laser if ship.left.laser else 0), (ship.full.burn if ship.left.burn else 0)
    return ship._replace(left=ship.full._replace(laser=laser, burn=burn))
