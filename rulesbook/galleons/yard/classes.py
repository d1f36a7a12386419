"""The seventeen classes that the scenarios name, as shipyard orders."""

from functools import lru_cache
from typing import Any

from rulesbook.core import Cell, load_table
from rulesbook.core.errors import BadInput, unknown
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.weapons import HALE, MOUNTED, STORES
from rulesbook.galleons.yard.design import Design, Mount
from rulesbook.galleons.yard.faults import IllegalDesign, misreadings, positions_for

SHIPS = load_table("galleons", "ships")
ARMAMENTS = load_table("galleons", "armaments")
CLASSES = SHIPS.labels["class"]

# For each column: the positions of one weapon, and those of the first and the second of two.
_PIVOTS = {
    "Forward": (("forward",), ("forward port",), ("forward starboard",)),
    "Stern": (("stern tower",), ("stern port",), ("stern starboard",)),
    "Wings": (
        ("port wing", "starboard wing"),
        ("port wing fore", "starboard wing fore"),
        ("port wing aft", "starboard wing aft"),
    ),
}


def _listed(name: str, column: str) -> list[str]:
    text = ARMAMENTS.cell(name, column).value
    return [] if text == "-" else [part.strip() for part in text.split(",")]


def _mounts(name: str, column: str) -> list[Mount]:
    mounts, listed = [], _listed(name, column)
    for place, text in enumerate(listed):
        weapon, _, armour = text.partition("/")
        weapon, angle = (HALE, weapon.removeprefix(HALE).strip()) if weapon.startswith(HALE) else (weapon, "")
        if weapon not in MOUNTED or not (armour or "0").isdecimal():
            raise unknown(f"weapon (for the {name})", text, MOUNTED)
        if column in _PIVOTS:
            positions = _PIVOTS[column][0 if len(listed) == 1 else 1 + place % 2]
        else:
            positions = ("port", "starboard") if column == "Broadsides" else positions_for(weapon)[:1]
        mounts += [Mount(weapon, position, int(armour or 0), angle=angle) for position in positions]
    return mounts


@lru_cache(maxsize=128)
def _stock(name: str, figures: Figures) -> Design:
    values: dict[str, Any] = {column.lower(): SHIPS.cell(name, column).value for column in SHIPS.columns}
    values = {field: int(value) if value.isdecimal() else value for field, value in values.items()}
    values |= {"ram": values["ram"] == "yes", "hull_size": values["hull"]}
    del values["hull"]
    fields = {title: field for field, title in STORES.items()}
    for text in _listed(name, "Stores"):
        count, _, title = text.partition(" ")
        if title not in fields or not count.isdecimal():
            raise BadInput(f"The {name}'s store {text!r} should be a number and one of: {', '.join(fields)}.")
        values[fields[title]] = int(count)
    mounts = tuple(mount for column in ARMAMENTS.columns[:-1] for mount in _mounts(name, column))
    design = Design(name, mounts=mounts, **values)
    if found := misreadings(design):
        raise IllegalDesign(f"The class {name}", found)
    return design


def stock(name: str) -> Design:
    """The design of one of `CLASSES`."""
    if name not in CLASSES:
        raise unknown("class of ship", name, CLASSES)
    return _stock(name, IN_FORCE.get())


def is_stock(design: Design) -> bool:
    return design.name in CLASSES and ((printed := stock(design.name)) is design or printed == design)


def class_cells(design: Design) -> tuple[Cell, ...]:
    """Cells to cite for a stock design; none for a player's own."""
    if is_stock(design):
        cited = SHIPS.cell(design.name, "Hull"), ARMAMENTS.cell(design.name, "Forward")
        if varied := IN_FORCE.get().variants:
            tables = SHIPS.name, ARMAMENTS.name
            return *cited, *(cell for cell in varied if cell.table in tables and cell.keys[0] == design.name)
        return cited
    return ()
