"""Who comes where and when: zones [2.4], Success Points [2.3], arrival rolls [3.0] and readiness [3.3]."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from rulesbook.core import Cell, Check, Checked, Dice, Total, load_table
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.events import Modifier
from rulesbook.ftcamp.forces import ACTIVITIES, BY_JUMP, BY_ZONE

ONLINE = "Battle"
STATES = {ONLINE: "Online", "Alert": "Passive", "Patrol": "Passive", "Normal": "Offline", "Powered Down": "Offline"}
_LEVELS = dict(zip(ACTIVITIES, (ONLINE, "Alert", "Normal", "Patrol", "Patrol", "Normal", "Powered Down"), strict=True))
MAX_TURN = 1000


def zone_width(points: int) -> int:
    """The mu of edge that a force of so many points arrives over."""
    return 6 * ceil(whole_number("points", points, 0, 10**8) / 500)


def success_points(engage: int, lowest: int) -> int:
    """For a split or support whose parent has this Engage Value."""
    return load_table("ftcamp", "success-points").number(max(0, engage - lowest))


def furthest_entry(main_width: float, points: int) -> int:
    """How far an entry zone's midpoint may be from the main zone's, with all its Success Points spent on that."""
    return int(main_width / 2) + points * load_table("ftcamp", "success-spending").number("widening")


def success_bonus(main_width: float, points: int, offset: int) -> int:
    """The bonus to arrive that is left after entering `offset` mu from the main zone's midpoint."""
    for spent in range(points + 1):
        if abs(offset) <= furthest_entry(main_width, spent):
            return (points - spent) * load_table("ftcamp", "success-spending").number("roll")
    raise BadInput(f"With {points} Success Points the furthest is {furthest_entry(main_width, points)} mu.")


def readiness_level(activity: str, role: str = "main") -> str:
    if activity not in _LEVELS:
        raise unknown("activity", activity, _LEVELS)
    return "Patrol" if activity == "tugged" and role in BY_JUMP else _LEVELS[activity]


def turn_bonus(turn: int, since: int = 1) -> int:
    """1 for each turn after the first on which the roll could be made."""
    return whole_number("turn", turn, since, MAX_TURN + 1) - since


class DieCheck(Check):
    """A check on one die, worded as a referee would say it."""

    def roll(self, dice: Dice, why: str = "") -> Checked:
        return DieRoll(*super().roll(dice, why))

    def __str__(self) -> str:
        return f"{self.target.value}+" + "".join(f", {value:+} for {label}" for label, value in self.bonuses)


class SureSixCheck(DieCheck):
    """One that a natural 6 always passes."""

    @property
    def needs(self) -> int:
        return min(6, super().needs)

    def __str__(self) -> str:
        return f"{super().__str__()}, or a natural 6"


class DieRoll(Checked):
    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return Modifier("die", self.roll), *self.check.bonuses

    def __repr__(self) -> str:
        or_six = " or a natural 6" if isinstance(self.check, SureSixCheck) else ""
        return f"{Total(self.modifiers)}, needing {self.target.value}{or_six}"


def _die_check(table: str, row: str, *bonuses: Modifier) -> Check:
    return _check_against(load_table("ftcamp", table).cell(row), row, bonuses)


@lru_cache(maxsize=512)
def _check_against(cell: Cell, row: str, bonuses: tuple[Modifier, ...]) -> Check:
    target = Total((Modifier(row, int(cell.value.rstrip("+"))),))
    return DieCheck(target, 1, tuple(bonus for bonus in bonuses if bonus.value), (cell,))


def arrival_check(role: str, turn: int, ready_on: int = 1, success: int = 0, six_arrives: bool = False) -> Check:
    """`ready_on` is the turn on which the group passed its readiness check."""
    if success and role not in BY_ZONE:
        raise BadInput(f"Success Points help only a {' or '.join(BY_ZONE)}, not {role!r}.")
    waited = Modifier("turns waited", turn_bonus(turn, ready_on))
    check = _die_check("arrival", role, waited, Modifier("Success Points", success))
    return SureSixCheck(*check) if six_arrives else check


def readiness_check(level: str, turn: int, since: int = 1, must_beat: bool = False) -> Check:
    check = _die_check("readiness", level, Modifier("turns waited", turn_bonus(turn, since)))
    return check._replace(target=Total((*check.target.modifiers, Modifier("to beat it", 1)))) if must_beat else check


def arrival_chances(role: str, level: str = ONLINE, success: int = 0, turns: int = 12) -> dict[int, Fraction]:
    """The exact chance that a group has arrived by each turn."""
    asleep = Fraction(0 if level == ONLINE else 1)
    waiting = {1: 1 - asleep}  # by the turn on which it became ready
    arrived = {}
    for turn in range(1, whole_number("turns", turns, 1, 50) + 1):
        woken = asleep * readiness_check(level, turn).chance
        asleep -= woken
        waiting[turn] = waiting.get(turn, Fraction(0)) + woken
        for since, chance in waiting.items():
            waiting[since] = chance and chance * (1 - arrival_check(role, turn, since, success).chance)
        arrived[turn] = 1 - asleep - sum(waiting.values())
    return arrived


def turns_away(speed: int, thrust: int) -> int | None:
    """How long a ship that overshot the edge takes to come back [3.1.1]; None for never."""
    whole_number("speed", speed, 0, 10_000)
    return max(1, ceil(Fraction(3 * speed, 2 * thrust))) if whole_number("thrust", thrust, 0, 99) else None
