"""The Master Weapons Table, and weapons grouped into bays."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.arithmetic import exact, nearest
from rulesbook.battlespace.craft.design import CAPITAL_MISSILES, MIXED, RANGES, Bay
from rulesbook.core import load_table
from rulesbook.core.errors import real_number, unknown, whole_number
from rulesbook.core.reckoning import Reckoning, noted, term

WEAPONS = load_table("battlespace", "build-weapons")

INNER_SPHERE, CLAN, CAPITAL = "Inner Sphere", "Clan", "capital"
FULL_TURNS = 10
CAPITAL_BAY_LIMIT = 70
MAX_IN_A_GROUP = 500
MIRRORS = {
    "left wing": "right wing",
    "fore-left": "fore-right",
    "aft-left": "aft-right",
    "left broadside": "right broadside",
}


class Weapon(NamedTuple):
    """A row of the Master Weapons Table. `origin` is the list that it is in."""

    origin: str
    name: str

    def has(self, column: str) -> bool:
        return (*self, column) in WEAPONS.shipped

    def figure(self, column: str) -> Fraction:
        return Fraction(WEAPONS.cell(*self, column).value)

    def term(self, column: str) -> Reckoning[Fraction]:
        cell = WEAPONS.cell(*self, column)
        return term(Fraction(cell.value), column.replace("tons", "ton") if cell.value == "1" else column, cell)

    @property
    def bay(self) -> str:
        return WEAPONS.cell(*self, "bay").value

    @property
    def bands(self) -> int:
        """How many range bands it reaches: 1 for short, up to 4 for extreme."""
        reach = WEAPONS.cell(*self, "range").value
        if reach not in RANGES:
            raise unknown(f"range (for the {self})", reach, RANGES)
        return RANGES.index(reach) + 1

    @property
    def needs_ammunition(self) -> bool:
        return self.has("ammo cost")

    def shots(self, tons: float) -> int:
        load = term(exact(tons), "ton" if tons == 1 else "tons")
        shots = load / self.term("tons a shot") if self.origin == CAPITAL else load * self.term("shots a ton")
        return noted(f"{self.name} shots", shots.down())

    def __str__(self) -> str:
        return self.name if self.origin == CAPITAL else f"{self.origin} {self.name}"


def weapon_names() -> tuple[str, ...]:
    """Each name once, by kind of bay. A ship gets its own side's model, if there is one."""
    rows = sorted(WEAPONS.rows, key=lambda row: (row[0] == CAPITAL, WEAPONS.find(*row, "bay").value.casefold()))
    return tuple(dict.fromkeys(name for _, name in rows))


def weapon(name: str, clan: bool = False) -> Weapon:
    """The weapon that a Clan or Inner Sphere ship gets by this name. "Clan ER PPC" insists on the Clan model."""
    origins = (CLAN, INNER_SPHERE, CAPITAL) if clan else (INNER_SPHERE, CLAN, CAPITAL)
    for origin in origins:
        if (row := (origin, str(name).removeprefix(f"{origin} "))) in WEAPONS.rows:
            return Weapon(*row)
    raise unknown("weapon", name, weapon_names())


@dataclass(frozen=True)
class Armament:
    """Like weapons in one arc. `ammo` is the tons that they share; by default, enough for ten turns."""

    weapon: str
    arc: str = "nose"
    number: int = 1
    ammo: float | None = None

    def __post_init__(self) -> None:
        weapon(self.weapon)
        whole_number(f"The number of {self.weapon}", self.number, 1, MAX_IN_A_GROUP)
        if self.ammo is not None:
            real_number(f"The tons of ammo for the {self.weapon}", self.ammo, 0, 1_000_000)

    def ammo_tons(self, clan: bool = False) -> float:
        model = weapon(self.weapon, clan)
        if not model.needs_ammunition:
            return 0
        if self.ammo is not None:
            return self.ammo
        shots = FULL_TURNS * self.number
        tons = shots * model.figure("tons a shot") if model.origin == CAPITAL else shots / model.figure("shots a ton")
        return max(self.number, ceil(tons))

    def tons(self, clan: bool = False) -> float:
        """The weapons alone."""
        return float(noted(self.weapon, self.number * weapon(self.weapon, clan).term("tons")))

    def turns_of_fire(self, clan: bool = False) -> int | None:
        """None for weapons that need no ammunition."""
        model = weapon(self.weapon, clan)
        return model.shots(self.ammo_tons(clan)) // self.number if model.needs_ammunition else None

    def __str__(self) -> str:
        return f"{self.number} {self.weapon}"


def both_sides(*left: Armament) -> tuple[Armament, ...]:
    """Weapons in left-hand arcs, each followed by its twin on the right."""
    for group in left:
        if group.arc not in MIRRORS:
            raise unknown("left-hand arc", group.arc, MIRRORS)
    return tuple(twin for group in left for twin in (group, replace(group, arc=MIRRORS[group.arc])))


def weapon_counts(bay: Bay) -> list[tuple[int, str]]:
    """The weapons that a record sheet names for a bay, from text such as "2 AC/5, 1 Gauss Rifle"."""
    return [(int(number), name) for number, name in re.findall(r"(?:^|, )([1-9]\d{0,2}) ([^,]+)", bay.weapons)]


def listed_weapons(bay: Bay) -> list[Armament]:
    return [Armament(name, bay.arc, number) for number, name in weapon_counts(bay)]


class _Barrel(NamedTuple):
    label: str
    model: Weapon
    factor: Fraction


def _barrels(group: Armament, clan: bool) -> list[_Barrel]:
    model, turns = weapon(group.weapon, clan), group.turns_of_fire(clan)
    share = Fraction(3, 4) if turns is not None and turns < FULL_TURNS else 1
    return [_Barrel(group.weapon, model, model.figure("Fire Factor") * share)] * group.number


def _bay(arc: str, kind: str, barrels: Sequence[_Barrel], bonus: int = 0) -> Bay:
    reaching = [[barrel.factor for barrel in barrels if barrel.model.bands > band] for band in range(len(RANGES))]
    short, medium, long, extreme = (nearest(sum(factors)) + bonus if factors else 0 for factors in reaching)
    heat = int(sum(barrel.model.figure("heat") for barrel in barrels))
    names = ", ".join(f"{number} {name}" for name, number in Counter(barrel.label for barrel in barrels).items())
    return Bay(arc, kind, heat, (short, medium, long, extreme), names)


def _loads(kind: str, barrels: list[_Barrel]) -> Iterator[list[_Barrel]]:
    """Capital weapons spill into another bay at 70 Fire Factors, and each missile launcher has its own."""
    load: list[_Barrel] = []
    for barrel in barrels:
        is_full = kind in CAPITAL_MISSILES or sum(other.factor for other in load) + barrel.factor > CAPITAL_BAY_LIMIT
        if load and barrel.model.origin == CAPITAL and is_full:
            yield load
            load = []
        load.append(barrel)
    yield load


def weapon_bays(weapons: Iterable[Armament], clan: bool = False) -> tuple[Bay, ...]:
    """A ship's weapons as bays, with their heat and Fire Factors [Choose Weapons]."""
    grouped: dict[tuple[str, str], list[_Barrel]] = {}
    for group in weapons:
        grouped.setdefault((group.arc, weapon(group.weapon, clan).bay), []).extend(_barrels(group, clan))
    return tuple(_bay(arc, kind, load) for (arc, kind), barrels in grouped.items() for load in _loads(kind, barrels))


def fighter_bays(weapons: Iterable[Armament], clan: bool = False, targeting_computer: bool = False) -> tuple[Bay, ...]:
    """A fighter's weapons, added up by arc [Converting AeroTech Craft]."""
    grouped: dict[str, list[_Barrel]] = {}
    for group in weapons:
        grouped.setdefault(group.arc, []).extend(_barrels(group, clan))
    return tuple(_bay(arc, MIXED, barrels, 1 if targeting_computer else 0) for arc, barrels in grouped.items())
