"""The live record of a fighter or a ground unit."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from rulesbook.battlespace.aerobattle.air_attacks import Arms
from rulesbook.battlespace.aerobattle.fighter import LOCATIONS, Fighter
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.tabletop import Boxes, Fact

_POINTS_A_BOX, _BOXES_A_ROW = 5, 12


def _boxes(label: str, left: int, full: int, longest: int) -> Boxes:
    """The label has the points that are left. A box is 5 of them, or a multiple if the `longest` row needs it."""
    each = _POINTS_A_BOX * ceil(longest / (_POINTS_A_BOX * _BOXES_A_ROW))
    return Boxes(f"{label} {left}", ceil(full / each), ceil(full / each) - ceil(left / each))


def fighter_rows(sky: Sky, fighter: Fighter) -> Iterator[Fact | Boxes]:
    frame = fighter.frame
    for location, left, full in zip(LOCATIONS, fighter.armor, frame.armor, strict=True):
        yield _boxes(location.capitalize(), left, full, max(frame.armor))
    most = sky.thrust_of(fighter)
    fuel = f", fuel {fighter.fuel}" if frame.fuel and (sky.counts_fuel or not sky.in_space) else ""
    yield Fact("Thrust", f"{min(most, fighter.safe_thrust)} safe, {most} at most{fuel}", not most)
    if fighter.bombs:
        yield Fact("Bombs", str(Arms(fighter.bombs)))
    hits = Counter(hit for hit in fighter.criticals if hit != "weapon")
    harms = [f"{hit} ×{count}" if count > 1 else hit for hit, count in hits.items()] + list(fighter.lost_mounts)
    if harms:
        yield Fact("Damaged", ", ".join(harms), is_harm=True)
    states = {
        "Out-of-Control": fighter.out_of_control,
        "overthrust": fighter.is_overthrusting,
        "evading": fighter.evading,
    }
    if any(states.values()):
        yield Fact("This turn", ", ".join(state for state in states if states[state]), fighter.out_of_control)


def weapons_of(unit: GroundUnit) -> str:
    alike = Counter(unit.weapons).items()
    return ", ".join(f"{count} of {damage} damage to range {reach}" for (damage, reach), count in alike) or "none"


def unit_rows(unit: GroundUnit) -> Iterator[Fact | Boxes]:
    yield _boxes("Strength", max(0, unit.strength - unit.damage), unit.strength, unit.strength)
    yield Fact("Weapons", weapons_of(unit))
    yield Fact("Cover", f"{unit.cover:+}{', immobile' * unit.is_immobile}")
