"""Making out a fresh record sheet for a ship, a battery or a party."""

from dataclasses import fields
from functools import lru_cache
from typing import Any

from rulesbook.core import Hex
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.altitudes import GROUND, MEDIUM, VERY_HIGH, level
from rulesbook.galleons.battle.crew import MARINES, Muster
from rulesbook.galleons.battle.ships import BATTERY, FLIERS, QUALITIES, SHIP, Gun, Ship
from rulesbook.galleons.weapons import HAND_ARMS, MOUNTED, STORES, figure, gunners
from rulesbook.galleons.yard.classes import is_stock, stock
from rulesbook.galleons.yard.design import ASPECTS, Design, Mount
from rulesbook.galleons.yard.faults import approved
from rulesbook.galleons.yard.rating import rate

FLYING_SPEED = 2
_NOWHERE = Hex(0, 0)
_ENTRIES = dict.fromkeys(field.name for field in fields(Ship))


def _guns(design: Design) -> dict[str, Gun]:
    guns: dict[str, Gun] = {}
    for mount in design.mounts:
        label, number = str(mount), 1
        while label in guns:
            number += 1
            label = f"{mount} {number}"
        guns[label] = Gun(mount.weapon, mount.arcs, gunners(mount.weapon), mount.armour, mount.angle, shown=mount.arcs)
    return guns


def _sheet(design: Design, kind: str, crew: Muster, top: int = GROUND, speed: int = 0) -> Ship:
    guns = _guns(design)
    crew = {station: men for station, men in (crew | {label: gun.crew for label, gun in guns.items()}).items() if men}
    stores = {store: count for store in STORES if (count := getattr(design, store))}
    reach = max((figure(gun.weapon, "Long") for gun in guns.values()), default=0)
    return Ship(design.name, "", "", "", design, kind, top, speed, (), reach, crew, crew, guns, stores, _NOWHERE, 0, 0)


@lru_cache(maxsize=256)
def _new_ship(design: Design, figures: Figures) -> Ship:
    # A class may hold an owner's figures from a printed sheet, which need not obey the shipyard.
    rating = rate(design if is_stock(design) else approved(design))
    crew = {station: men for station, men in rating.crew.items() if station != "gunners"}
    new = _sheet(design, SHIP, crew, rating.ceiling, rating.speed)
    new.rows = rating.rows
    return new


def arm(unit: Ship, arms: str) -> None:
    """Issue the marines' weapons [Small Arms Fire]."""
    if arms not in HAND_ARMS:
        raise unknown("small arm", arms, HAND_ARMS)
    unit.set_gun(MARINES, Gun(arms, ASPECTS, 0))
    unit.reach = max(unit.reach, figure(arms, "Long"))


def _enlist(unit: Ship, side: str, at: tuple[int, int], changes: dict[str, Any]) -> Ship:
    unit.side = unit.team = unit.flag = side
    unit.hex = at if isinstance(at, Hex) else Hex.at(*at)
    for name, value in changes.items():
        if name not in _ENTRIES:
            raise unknown("entry on a record sheet", name, _ENTRIES)
        setattr(unit, name, value)
    if unit.quality not in QUALITIES:
        raise unknown("crew quality", unit.quality, QUALITIES)
    return unit


def ship(
    design: Design | str,
    side: str = "",
    at: tuple[int, int] = (13, 10),
    facing: int = 0,
    altitude: str | int = MEDIUM,
    arms: str = "",
    **changes: Any,
) -> Ship:
    """A ship of a class or design, at a column and row. Other keywords fill in her sheet, such as `fire=2`."""
    design = stock(design) if isinstance(design, str) else design
    new = _new_ship(design, IN_FORCE.get()).copy()
    if design.marines:
        arm(new, arms or ("Modern Rifles" if design.yard == "British" else "Muskets"))
    new.facing, new.altitude = whole_number("The facing", facing, 0, 5), min(level(altitude), new.top)
    return _enlist(new, side or design.yard, at, changes)


def battery(
    weapon: str, side: str = "Martian", at: tuple[int, int] = (13, 10), armour: int = 0, **changes: Any
) -> Ship:
    """One gun on the ground [Ground Batteries]."""
    if weapon not in MOUNTED:
        raise unknown("weapon", weapon, MOUNTED)
    mounts = (Mount(weapon, "turntable", armour),)
    design = Design(f"{weapon} battery", "Martian", 1, "none", armour=armour, mounts=mounts)
    return _enlist(_sheet(design, BATTERY, {}), side, at, changes)


def party(
    men: Muster,
    side: str = "Martian",
    at: tuple[int, int] = (13, 10),
    kind: str = FLIERS,
    arms: str = "",
    yard: str = "Martian",
    **changes: Any,
) -> Ship:
    """Men on the wing, or on the ground [High Martians]."""
    speed = FLYING_SPEED if kind == FLIERS else 0
    unit = _sheet(Design(kind.capitalize(), yard, 1, "wings"), kind, men, VERY_HIGH, speed)
    if arms:
        arm(unit, arms)
    return _enlist(unit, side, at, changes)
