"""One fighter in AeroBattle's finer scale: five armor locations, and a mount for each weapon."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.aerobattle.flight import NOE, THRUST_A_FUEL_POINT, VERY_LOW, Handling
from rulesbook.battlespace.arithmetic import figure, nearest
from rulesbook.battlespace.construction.conversion import POINTS_A_FACTOR
from rulesbook.battlespace.construction.weapons import weapon_counts
from rulesbook.battlespace.craft.design import MIXED, RANGES, Bay, Design
from rulesbook.core import Cell, Hex
from rulesbook.core.errors import BadInput, real_number, unknown, whole_number
from rulesbook.core.plain_data import changer, maker
from rulesbook.core.reckoning import Number, Reckoning, noted, percent, term

LOCATIONS = ("nose", "left wing", "right wing", "aft", "fuselage")
BOMB_UNITS = {"HE": 1, "cluster": 1, "inferno": 1, "mine": 1, "TAG": 1, "built-in TAG": 0, "Arrow IV": 5}
FALLING_BOMBS = ("HE", "cluster", "inferno", "mine")
POINTS_AN_ARMOR_VALUE = 40
FCS_BOXES = 3
FUEL_A_HIT = 3
_handling = maker(Handling)
_AFT = LOCATIONS.index("aft")


def armor_points(armor_value: int) -> int:
    """The points of armor that a BattleSpace Armor Value stands for [Armor Re-scale]."""
    value = term(whole_number("The Armor Value", armor_value, 1, 100), "Armor Value")
    return int(noted("Armor Points", value * POINTS_AN_ARMOR_VALUE))


def armor_locations(points: int) -> dict[str, int]:
    whole_number("Armor Points", points, 1, 4000)
    shares = {place: points * percent(figure("aero-armor", place)) for place in LOCATIONS}
    return {place: noted(place, share.nearest()) for place, share in shares.items()}


class Mount(NamedTuple):
    """One weapon. `damage` is at short, medium, long and extreme range, and `kind` is that of its bay."""

    name: str
    arc: str
    damage: tuple[int, ...]
    heat: int
    is_energy: bool = False
    kind: str = MIXED

    def reach(self, band: int, hexes: int) -> int:
        """Its damage in a range bracket. Point defense reaches one hex only [Range]."""
        return 0 if hexes > 1 and self.kind == "point defense" else self.damage[band]


def mounts(bay: Bay) -> list[Mount]:
    """An arc's Fire Factors and heat, shared among its weapons [Weapons Split and Re-scale]."""
    names = [name for number, name in weapon_counts(bay) for _ in range(number)] or [""]
    energy = [any(word in f"{bay.kind} {name}".lower() for word in ("laser", "ppc")) for name in names]
    factors = zip(RANGES, bay.factors, strict=True)
    damage = {f"{band}-range damage": term(factor, "Fire Factor") * POINTS_A_FACTOR for band, factor in factors}

    def share(label: str, total: Reckoning[Number], place: int) -> int:
        """Odd points go to the first mounts."""
        each = total / term(len(energy), "mounts")
        return noted(
            f"{label} of each {bay.arc} mount", each.up() if place < total.value % len(energy) else each.down()
        )

    return [
        Mount(
            f"{bay.arc} {place + 1}" if len(energy) > 1 else bay.arc,
            bay.arc,
            tuple(share(label, points, place) for label, points in damage.items()),
            share("Heat", term(bay.heat, "heat"), place),
            is_energy,
            bay.kind,
        )
        for place, is_energy in enumerate(energy)
    ]


def bomb_capacity(tons: float) -> int:
    """Units of bombs that a fighter of this mass can carry [Bombing]."""
    mass = term(real_number("A fighter's tons", tons, 1, 200), "tons")
    return noted("Units of bombs", (mass / term(5, "tons for each unit")).down())


@lru_cache(maxsize=256)
def bomb_penalty(bombs: tuple[str, ...]) -> int:
    """Thrust lost to a load, and the penalty on Control and Landing Rolls."""
    return ceil(bomb_units(bombs) / 5)


def bomb_units(bombs: Sequence[str]) -> int:
    for bomb in bombs:
        if bomb not in BOMB_UNITS:
            raise unknown("kind of bomb", bomb, BOMB_UNITS)
    return sum(BOMB_UNITS[bomb] for bomb in bombs)


class Airframe(NamedTuple):
    """A fighter's blank AeroBattle sheet. `armor` follows `LOCATIONS`."""

    name: str
    tons: float
    safe_thrust: int
    max_thrust: int
    heat_sinks: int
    fuel: int
    armor: tuple[int, ...]
    mounts: tuple[Mount, ...]
    is_conventional: bool = False
    is_vtol: bool = False
    is_omni: bool = False
    rests_on: tuple[Cell, ...] = ()


def rescale(design: Design) -> Airframe:
    """One fighter of a BattleSpace unit, in AeroBattle's scale."""
    if design.kind != "fighter":
        raise BadInput(f"AeroBattle is for fighters, and the {design.name} is a {design.kind}.")
    points = armor_points(nearest(Fraction(design.armor[0], design.strength)))
    return Airframe(
        design.name,
        design.tons,
        design.safe_thrust,
        design.max_thrust,
        design.heat_sinks,
        design.fuel,
        tuple(armor_locations(points).values()),
        tuple(mount for bay in design.bays for mount in mounts(bay)),
        is_conventional=design.conventional != "no",
        is_vtol=design.conventional == "propeller",
        is_omni=design.clan,
        rests_on=design.rests_on,
    )


class Fighter(NamedTuple):
    """A fighter and its pilot, in play. `criticals` has an entry for each critical hit taken."""

    name: str
    frame: Airframe
    hex: Hex
    facing: int
    altitude: int
    armor: tuple[int, ...]
    gunnery: int = 4
    piloting: int = 4
    bombs: tuple[str, ...] = ()
    side: str = ""
    criticals: tuple[str, ...] = ()
    lost_mounts: tuple[str, ...] = ()
    thrust_used: int = 0  # at low altitude, in the whole battle, for fuel
    out_of_control: bool = False
    fate: str = ""  # how it left the battle

    # This turn.
    trail: tuple[Hex, ...] = ()
    spent: int = 0
    is_overthrusting: bool = False
    evading: bool = False
    unsettled: tuple[str, ...] = ()  # mounts just lost to critical hits, for which the owner may give up others

    # In space.
    velocity: int = 0
    fuel_burnt: int = 0  # under the optional rule

    def but(self, **changes: object) -> Fighter:
        return _changed(self, changes)

    def hits(self, critical: str) -> int:
        return self.criticals.count(critical)

    def armor_on(self, location: str) -> int:
        return self.armor[LOCATIONS.index(location)]

    @property
    def fuel(self) -> int:
        left = self.frame.fuel - self.fuel_burnt - self.thrust_used // THRUST_A_FUEL_POINT
        if self.criticals:
            left -= FUEL_A_HIT * self.criticals.count("fuel tank")
        return left if left > 0 else 0

    def _thrust(self, rating: int) -> int:
        if not self.armor[_AFT] or (not self.fuel and self.frame.fuel):  # a sheet may leave fuel out
            return 0
        if self.criticals:
            rating -= self.criticals.count("engine")
        if self.bombs:
            rating -= bomb_penalty(self.bombs)
        return rating if rating > 0 else 0

    @property
    def safe_thrust(self) -> int:
        return self._thrust(self.frame.safe_thrust)

    @property
    def max_thrust(self) -> int:
        return self._thrust(self.frame.max_thrust)

    @property
    def lowest_level(self) -> int:
        return VERY_LOW if "FCS radar" in self.criticals else NOE

    @property
    def handling(self) -> Handling:
        """At low altitude. It can force a turn before it sets off, unless it has already turned in this hex."""
        has_turned = len(self.trail) > 1 and self.trail[-2].step(self.facing) != self.hex
        frame = self.frame
        return _handling((frame.is_conventional, frame.is_vtol, not (has_turned or frame.is_conventional)))

    @property
    def is_adrift(self) -> bool:
        return self.out_of_control or not self._thrust(self.frame.max_thrust)

    @property
    def working_mounts(self) -> list[Mount]:
        if self.criticals and self.hits("FCS radar") >= FCS_BOXES:
            return []
        mounts, lost = self.frame.mounts, self.lost_mounts
        return [mount for mount in mounts if mount.name not in lost] if lost else [*mounts]

    def spares_for(self, lost: str) -> list[str]:
        """The other mounts in the location of a `lost` one that are still whole."""
        arc = next(mount.arc for mount in self.frame.mounts if mount.name == lost)
        return [mount.name for mount in self.frame.mounts if mount.arc == arc and mount.name not in self.lost_mounts]

    @property
    def landing_modifier(self) -> int:
        return (5 if self.hits("landing gear") else 0) + bomb_penalty(self.bombs)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        armor = ", ".join(f"{place} {left}" for place, left in zip(LOCATIONS, self.armor, strict=True))
        criticals = f"; critical hits: {', '.join(self.criticals)}" if self.criticals else ""
        fate = f" ({self.fate})" if self.fate else ""
        return f"<{self.name}{fate}: {armor}{criticals}>"


_changed = changer(Fighter)
