"""Plain ships for trying out a rule, where the rulebook's example names none."""

from typing import Any

from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.weapons import HALE
from rulesbook.galleons.yard.design import ASPECTS, Design, Mount
from rulesbook.galleons.yard.faults import positions_for

_TWO_HEXES_OFF = ((0, -2), (2, 0), (0, 2), (-2, 0))  # columns and rows, for each aspect of a ship that faces north


def _steamer(name: str, size: int, **fittings: Any) -> Design:
    return Design(name, "British", size, "steam", "steel", power=size, bunker=2 * size, **fittings)


def armed(*weapons: str | Mount, name: str = "Plover", size: int = 3, side: str = "Blue", **changes: Any) -> Ship:
    """A steamer of speed 6 with just these weapons. One that is only named fires ahead; rockets, upward."""
    mounts = tuple(
        it if isinstance(it, Mount) else Mount(it, positions_for(it)[0], angle="up" * (it == HALE)) for it in weapons
    )
    return ship(_steamer(name, size, mounts=mounts), side, **changes)


def unarmed(name: str = "Shrike", size: int = 3, armour: int = 0, side: str = "Red", **changes: Any) -> Ship:
    """A steamer of speed 6 that cannot fire back."""
    return ship(_steamer(name, size, armour=armour), side, **changes)


def all_round(middle: Ship) -> dict[str, Ship]:
    """An unarmed enemy in each aspect of a ship that faces north."""
    column, row = middle.hex.column, middle.hex.row
    return {
        aspect: unarmed(f"{aspect.capitalize()} target", at=(column + across, row + down), altitude=middle.altitude)
        for aspect, (across, down) in zip(ASPECTS, _TWO_HEXES_OFF, strict=True)
    }
