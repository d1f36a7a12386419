"""One line of an equipment block: a weapon of the book's, a stand-in for one, ammunition, or something else."""

import re
from functools import cache
from typing import NamedTuple

from rulesbook.battlespace.construction.megamek.blocks import whole
from rulesbook.battlespace.construction.megamek.words import key, meanings
from rulesbook.battlespace.construction.weapons import CAPITAL, CLAN, INNER_SPHERE, WEAPONS, Weapon

AR10 = "AR10"
_MAKES = {"is": INNER_SPHERE, "clan": CLAN, "cl": CLAN}
_MAKE = re.compile(r"is|clan(?!ti)|cl")  # CLAntiMissileSystem begins with CL
# Marks before a name: (B) begins one of MegaMek's bays, and (R) faces aft.
_MARKS = re.compile(r"(?i)^(?:\([BR]\) *){1,4}")
# What ammunition's name has besides its weapon's.
_AMMUNITION = re.compile(r"ammo|clan|artemis(i?v)?capable|cluster|(full|half|proto)$")


class Item(NamedTuple):
    name: str  # as the file has it
    make: str
    model: str  # the name's key, without its make
    is_rear: bool
    is_ammunition: bool
    shots: int | None  # old files give none: each line is a ton


def read_item(line: str, block: str) -> Item:
    name, shots = _MARKS.sub("", line), None
    is_rear = "(R)" in line.removesuffix(name).upper()
    is_ammunition = "ammo" in name.casefold()
    if is_ammunition and ":" in name:
        name, count = name.split(":")[:2]
        shots = whole(count, f"The ammunition in the <{block}> block", 1_000_000)
    prefix = make[0] if (make := _MAKE.match(key(name))) else ""
    model = key(name).removeprefix(prefix)
    model = _AMMUNITION.sub("", model) if is_ammunition else model
    return Item(name, _MAKES.get(prefix, INNER_SPHERE), model, is_rear, is_ammunition, shots)


@cache
def _names() -> dict[str, str]:
    return {key(name): name for _, name in WEAPONS.rows} | {key(AR10): AR10} | meanings("weapons")


def book_name(item: Item) -> str | None:
    """The book's name for this weapon, or for the one that this ammunition feeds, whichever side makes it."""
    return _names().get(item.model)


def stand_in_name(item: Item) -> str | None:
    return meanings("weapon-stand-ins").get(item.model)


def own_model(name: str, make: str) -> Weapon | None:
    """None if the book gives this weapon only to the other side."""
    return next((Weapon(origin, name) for origin in (make, CAPITAL) if (origin, name) in WEAPONS.rows), None)
