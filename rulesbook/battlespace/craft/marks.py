"""Checking that what is marked on a record sheet could be, as when it comes from a file."""

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.core.errors import BadInput, real_number, whole_number


def check_marks(craft: Craft) -> None:
    design = craft.design
    if (design.sheet and craft != craft.with_marks(craft.marked)) or len(craft.armor) != len(design.armor):
        raise BadInput("The craft's armor or list of hits does not match its record sheet.")
    for facing, left, full in zip(design.facings, craft.armor, design.armor, strict=True):
        whole_number(f"The craft's {facing} armor", left, 0, full)
    for field in ("fuel", "drive_integrity", "sail_integrity"):
        whole_number(f"The craft's {field}", getattr(craft, field), 0, getattr(design, field))
    for place in craft.lost_bays:
        whole_number("Each of the craft's lost_bays", place, 0, len(design.bays) - 1)
    whole_number("The craft's tired_days", craft.tired_days, 0, 100_000)
    real_number("The craft's hold_fuel", craft.hold_fuel, 0, design.capacity("fuel"))
    real_number("The craft's odd_fuel", craft.odd_fuel, -design.fuel_tons, design.fuel_tons)
