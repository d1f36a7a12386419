"""The weekly upkeep of a ship, and what breaks without it."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rulesbook.battlespace.arithmetic import figure, nearest
from rulesbook.battlespace.craft.craft import Craft, weapons_system
from rulesbook.battlespace.operations.attempts import Attempt, cross_out
from rulesbook.core import Cell, Dice, Log, Total, load_table
from rulesbook.core.errors import real_number, unknown, whole_number
from rulesbook.core.events import Events

AFFECTED = load_table("battlespace", "ops-affected-systems")
CONDITIONS = load_table("battlespace", "ops-maintenance-reduction").labels["condition"]

FAILURE_RULE = "Effects of Maintenance"
AREAS = ("structure", "power", "weapons")
MOTHBALLED, MOTHBALLING, POWERED_DOWN = "mothballed", "about to be mothballed", "powered down"
_LAST_ROW = 20
_MOST_REROLLS = 20


def maintenance_due(mpv: int, condition: str = CONDITIONS[0]) -> int:
    """Maintenance Points for a week in this `condition` [Maintenance]."""
    return nearest(whole_number("The MPV", mpv, 0, 10**9) * figure("ops-maintenance-reduction", condition) / 100)


def maintenance_cost(points: int) -> int:
    """C-bills for the small parts that so much work uses up [Maintenance Costs]."""
    return nearest(Fraction(whole_number("The Maintenance Points", points, 0, 10**10), 100))


def shortfall_modifier(percent_met: float, last_week: int = 0) -> int:
    """One for each full tenth left undone, on top of last week's modifier. A week of full care clears it."""
    whole_number("Last week's modifier", last_week, 0, 100_000)
    short = 100 - real_number("The percentage of maintenance done", percent_met, 0, 100)
    return int(round(short, 6) // 10) + last_week if short else 0


class Wear(NamedTuple):
    modifier: int
    total: Total
    failures: int


def wear(percent_met: float, dice: Dice, last_week: int = 0) -> Wear:
    """The week's roll for one area of maintenance."""
    modifier = shortfall_modifier(percent_met, last_week)
    roll, fresh = dice.roll("wear and tear", 2), shortfall_modifier(percent_met)
    total = Total.of(("roll", roll), ("shortfall", fresh), ("last week's modifier", modifier - fresh))
    if percent_met == 100:
        return Wear(0, total, int(total.value == 12))
    listed = int(figure("ops-systems-failure", min(total.value, _LAST_ROW)))
    return Wear(modifier, total, listed + max(0, total.value - _LAST_ROW))


def _named(craft: Craft, cell: Cell, dice: Dice) -> list[str]:
    """The systems on this record sheet that a row of the Affected Systems Table can mean."""
    holds = range(1, len(craft.design.holds) + 1)
    if cell.value == "K-F drive":
        part = load_table("battlespace", "ops-drive-failure").cell(dice.roll("the part of the K-F drive", 2)).value
        if craft.design.kind == "station":
            return ["battery"] if part == "drive controller" else []
        return [part] if part != "lithium battery" or craft.design.lithium_battery else []
    return {
        "bay door": [f"bay {hold} door" for hold in holds],
        "cargo bay": [f"bay {hold}" for hold in holds],
        "transit drive": ["transit drive", "station-keeping drive"],
        "crew quarters": ["crew quarters", "recreation"],
    }.get(cell.value, [cell.value, f"auxiliary {cell.value}"])


def _failing_system(craft: Craft, area: str, dice: Dice) -> tuple[str, tuple[Cell, ...]]:
    if area == "weapons":
        bays = [bay for place, bay in enumerate(craft.design.bays) if place not in craft.lost_bays]
        bays = [bay for bay in bays if bay.is_capital] or bays
        return weapons_system(dice.pick(bays, "the bay that fails"), craft.design) if bays else "", ()
    column = f"{'DropShip' if craft.design.is_dropship else 'large'} {area}"
    for _ in range(_MOST_REROLLS):
        cell = AFFECTED.cell(dice.roll("the system that fails", 2), column)
        if whole := [x for x in _named(craft, cell, dice) if craft.boxes(x) and not craft.is_destroyed(x)]:
            return dice.pick(whole, "which of them fails"), (cell,)
    return "", ()


def fail_system(craft: Craft, area: str, dice: Dice, log: Log | None = None) -> Attempt:
    """One failure in an area: a box of some system, or of a small craft's armor. The result names it."""
    if area not in AREAS:
        raise unknown("area of maintenance", area, AREAS)
    log = log or Log(dice)
    if craft.design.sheet is None:
        if not craft.armor[0]:
            return Attempt("nothing", craft, Events(log.events))
        log.add(FAILURE_RULE, "{} loses a box of armor.", craft)
        worn = craft.with_armor("hull", craft.armor[0] - 1)
        return Attempt("armor", worn if worn.armor[0] else replace(worn, fate="is grounded"), Events(log.events))
    system, cells = _failing_system(craft, area, dice)
    if system:
        log.add(FAILURE_RULE, "A failure aboard {} crosses out a box: {}.", craft, system, rests_on=cells)
    return Attempt(system or "nothing", cross_out(craft, system, 1, dice, log), Events(log.events))
