"""A ledger's accounts, as HTML."""

from collections import Counter
from html import escape

from rulesbook.battlespace.battle.control import fatigue
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations import Ledger, Orders, part_price
from rulesbook.battlespace.operations.forecast import forecast
from rulesbook.battlespace.operations.hangar import box_price
from rulesbook.battlespace.operations.repairs import SAIL, points_missing
from rulesbook_widgets.text import grid, notice

_WEEKS_SHOWN = 12


def outlook(ledger: Ledger) -> str:
    """What the coming week holds, under the ledger's standing orders."""
    jobs = [_job_line(ledger, system, ledger.orders) for system in ledger.to_repair]
    table = grid(("To repair", "Boxes", "Hours", "Roll", "Chance", "New part"), jobs)
    repairs = table if jobs else "<p>Nothing needs repair.</p>"
    return f"{_upkeep_notice(ledger)}{_fatigue_notice(ledger.craft)}{repairs}"


def _fatigue_notice(craft: Craft) -> str:
    told = "Until its quarters are mended, the crew tires daily. It adds {} to each to-hit number and Control Roll."
    return notice(told.format(fatigue(craft))) if fatigue(craft) else ""


def _upkeep_notice(ledger: Ledger) -> str:
    week = forecast(ledger)
    hours = f"{round(week.repair_hours, 1):g} hours or more" if week.repair_hours else "nobody"
    needs = f"{ledger.craft} needs {week.due:,} points a week{' (part house)' if ledger.upkeep.missing else ''}."
    told = f"{needs} With {hours} on repairs, the crew gives {week.support:,}."
    if week.support >= week.due:
        return notice(told, good=True)
    rest = f", or Ship's state to “{week.condition}”" if week.condition else ""
    return notice(f"{told}\nAny shortfall makes failures likely. Set Engineers to {week.engineers:,}{rest}.")


def house_mark(ledger: Ledger) -> str:
    if not ledger.upkeep.missing:
        return ""
    names = ", ".join(name.removeprefix("MPV of the ") for name in ledger.upkeep.missing)
    told = f"No source gives the MPV of the {names}. Type your own total, or fill in the Master Weapons Table."
    return f'<div style="line-height:1.4"><small><b>Weapons is a house figure.</b> {escape(told)}</small></div>'


def _job_line(ledger: Ledger, system: str, orders: Orders) -> tuple[object, ...]:
    craft = ledger.craft
    boxes = f"{craft.damage(system)} of {craft.boxes(system)}" if craft.boxes(system) else ""
    if system == SAIL:
        boxes = f"{points_missing(craft, system)} of {craft.design.sail_integrity}"
    elif system.endswith(" armor"):
        lost = points_missing(craft, system)
        boxes = f"{lost} of {lost + craft.armor_on(system.removesuffix(' armor'))}"
    if bar := ledger.bar_to_job(system, orders):
        return system, boxes, "", bar.reason, "", ""
    job = ledger.job(system, orders)
    done = round(ledger.hours_done(job), 1)
    hours = f"{round(job.hours, 1):g}" + (f" ({done:g} done)" if done else "")
    part = _price(craft, system) if job.is_replacement else ""
    if not craft.design.sheet:
        part = f"{box_price(craft, ledger.hangar.is_casualty_next(craft)):,} C-bills a box"
    if (target := job.target) is None:
        return system, boxes, hours, "none", "", part
    chance = chance_to_roll(target.value)
    return system, boxes, hours, str(target) if job.can_repeat else f"{target}, one try only", f"{chance:.0%}", part


def _price(craft: Craft, system: str) -> str:
    price = part_price(craft, system)
    return f"{price.c_bills:,} C-bills ({price.source})" if price else "no source gives a price"


def _counted(systems: tuple[str, ...]) -> str:
    return ", ".join(f"{system} ×{times}" if times > 1 else system for system, times in Counter(systems).items())


def pages(ledger: Ledger) -> str:
    if not ledger.weeks:
        return ""
    header = ("Week", "Due", "Given", "Met", "Repair hours", "Mended", "Failed", "C-bills")
    lines = [
        (
            *(
                number,
                f"{week.due:,}",
                f"{week.support:,}",
                "/".join(dict.fromkeys(f"{x:.0f}%" for x in week.percent_met)),
            ),
            *(f"{round(week.repair_hours, 1):g}", _counted(week.mended), _counted(week.failed), f"{week.c_bills:,}"),
        )
        for number, week in enumerate(ledger.weeks, 1)
    ]
    story = "".join(f"<div>{escape(line)}</div>" for line in ledger.weeks[-1].story)
    spent = f"{sum(week.c_bills for week in ledger.weeks):,} C-bills so far, in wages and parts."
    if unpriced := [system for week in ledger.weeks for system in week.unpriced]:
        spent += escape(f" Add what no source prices: {', '.join(unpriced)}.")
    rolls = f'<details style="line-height:1.5"><summary>{spent} Last week\'s rolls:</summary>{story}</details>'
    return grid(header, lines[-_WEEKS_SHOWN:]) + rolls
