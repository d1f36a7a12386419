"""What engineers get done in a week, and what a crew is paid."""

from dataclasses import replace
from fractions import Fraction

from rulesbook.battlespace.arithmetic import exact, figure, looked_up, nearest
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.core.errors import real_number, unknown, whole_number
from rulesbook.core.reckoning import noted, percent, term

WORK_WEEKS = (50, 60, 70, 80)
ENGINEER_LEVEL, SECONDARY_LEVEL = 6, 3  # the levels that give the Crew Requirements Table's totals


def check_work_week(hours: int) -> None:
    if hours not in WORK_WEEKS:
        raise unknown("work week, in hours, of", hours, WORK_WEEKS)


def support_points(level: int, hours: int = 80, share: float = 1, repair_hours: float = 0) -> int:
    """One engineer's week. `share` is the part spent on this skill; each hour of repairs costs 2 percent."""
    whole_number("The Tech Skill Level", level, 1, 8)
    check_work_week(hours)
    week = looked_up("for the week", "ops-support-points", level, hours)
    part = percent(100 * exact(real_number("share", share, 0, 1)))
    points = noted("Support Points", (week if share == 1 else week * part).nearest())
    if not real_number("The hours on repairs", repair_hours, 0, hours):
        return points
    lost = term(points) * percent(2) * term(exact(repair_hours), "hours")
    return int(noted("Left", term(points) - noted("Lost to repairs", lost.nearest().at_most(points))))


def crew_support(engineers: int, secondaries: int, hours: int = 80, repair_hours: float = 0) -> int:
    """A crew's Support Points for a week. Repairs take an engineer and a secondary engineer at a time."""
    check_work_week(hours)
    numbers = {
        ENGINEER_LEVEL: whole_number("engineers", engineers, 0, 100_000),
        SECONDARY_LEVEL: whole_number("secondaries", secondaries, 0, 100_000),
    }
    real_number("The hours on repairs", repair_hours, 0, hours * min(engineers, secondaries))
    busy_pairs, odd_hours = divmod(repair_hours, hours)
    return sum(
        (number - int(busy_pairs) - 1) * support_points(level, hours) + support_points(level, hours, 1, odd_hours)
        for level, number in numbers.items()
    )


def after_days(craft: Craft, days: int) -> Craft:
    """A crew tires for each day that it works with its quarters damaged [Crew Quality]."""
    return replace(craft, tired_days=craft.tired_days + days if craft.damage("crew quarters") else 0)


def monthly_wages(craft: Craft) -> int:
    """C-bills for the pilots and engineers, at their crew's quality [Crew Requirements]."""
    crew = craft.design.crew
    posts = {"pilot": crew.pilots, "engineer": crew.engineers, "secondary engineer": crew.secondaries}
    base = sum((number * figure("ops-wages", post) for post, number in posts.items()), Fraction(0))
    return nearest(base * figure("crew-quality", craft.quality, "wages"))
