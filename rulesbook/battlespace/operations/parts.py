"""What a new part costs, from the construction prices [Repair]."""

from dataclasses import replace
from fractions import Fraction

from rulesbook.battlespace.arithmetic import exact, figure
from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.costs import Price, quantities, weapon_price
from rulesbook.battlespace.construction.examples import blueprint_of
from rulesbook.battlespace.construction.weapons import listed_weapons
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations.attempts import require
from rulesbook.battlespace.operations.repairs import (
    DRIVE_CORE,
    FIGHTER_RULE,
    SAIL,
    lost_bays,
    parts_of,
    points_missing,
    repair_row,
)
from rulesbook.core.errors import BadInput, unknown
from rulesbook.core.figures import cells_read

_DRIVE = ("drive unit", "engine control unit")
# For a row of the repair table, how the names of its rows in the cost table begin.
_ROWS = {
    **{part: (part,) for part in ("bridge", "computer", "landing gear", "life support", *DRIVE_CORE)},
    **dict.fromkeys(("transit drive", "station-keeping drive"), _DRIVE),
    **dict.fromkeys(("grav deck", "station grav deck"), ("small grav", "large grav", "station grav")),
    "station drive": ("engine",),  # it is one with the power plant
    **dict.fromkeys(("fusion plant", "plant destroyed"), ("engine ton",)),
    "docking collar": ("docking collar", "docking hardpoint"),
    "thruster": ("attitude thruster",),
    "radar": ("sensors",),
    "reaction mass": ("fuel tank",),
    "escape systems": ("lifeboat",),
    "K-F drive destroyed": DRIVE_CORE,
}


def part_price(craft: Craft, system: str) -> Price | None:
    """A new `system`, or enough armor or sail to make the damage good. None if no source prices it."""
    require(craft.design.sheet, FIGHTER_RULE, f"{craft} is a small craft, and is paid for by the box.")
    if system not in (parts := parts_of(craft)):
        raise unknown(f"part of {craft} called", system, parts)
    with cells_read() as cells:
        try:
            amount = _amount(craft, system)
        except BadInput:  # a hull or a gun that the construction rules do not know
            return None
    return Price.of(system, amount, cells) if amount else None


def _amount(craft: Craft, system: str) -> Fraction:
    design, row = craft.design, repair_row(craft, system)
    kind, tons = design.kind, int(design.tons)
    if system.endswith(" armor"):
        points = points_missing(craft, system)
        price = figure("build-costs", "armor ton") * figure("build-armor-types", design.armor_type, "cost multiplier")
        return points * price / formulas.points_per_ton(kind, tons, design.clan, design.armor_type)
    if system == SAIL:
        torn = 1 - Fraction(craft.sail_integrity, design.sail_integrity)
        return torn * formulas.sail_tons(kind, tons) * figure("build-costs", "sail ton")
    if row == "bay door":
        doors = [hold.doors for number, hold in enumerate(design.holds, 1) if system == f"bay {number} door"]
        return sum(doors) * figure("build-costs", "door")
    if row.endswith("weapons"):
        guns = [group for place in lost_bays(craft, system) for group in listed_weapons(design.bays[place])]
        return Fraction(sum(weapon_price(replace(group, ammo=0), design.clan) for group in guns))
    if row not in _ROWS:
        return Fraction(0)
    with cells_read():  # the rest of the ship's figures are no part of this price
        counts = [count for rows in quantities(blueprint_of(design)).values() for count in rows.items()]
    wanted = [(name, times) for name, times in counts if times and name.startswith(_ROWS[row])]
    return Fraction(sum(figure("build-costs", name) * exact(+times) for name, times in wanted))
