"""The die rolls that Political Points can bend [11.33]. `ares` and `martians` are the points that each spends."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.morale import political_points
from rulesbook.battlefleet.strategic.state import War
from rulesbook.core import Cell, Dice, Job, Total, load_table
from rulesbook.core.dice import rolls
from rulesbook.core.errors import unknown, whole_number
from rulesbook.core.events import Modifier
from rulesbook.core.figures import IN_FORCE, Figures

T = TypeVar("T")

MORALE_TABLES = {ARES: "earth-morale", MARTIANS: "mars-morale"}
_MOST_POINTS = 9  # [11.39]


class Rolled(NamedTuple):
    total: Total
    cells: tuple[Cell, ...]

    @property
    def result(self) -> str:
        return ", ".join(cell.value for cell in self.cells)

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.total.modifiers

    def __str__(self) -> str:
        face = _face(self.total.value)
        return f"{self.total}" if face == self.total.value else f"{self.total}, read as {face}"

    def __repr__(self) -> str:
        return f"{self}: {self.result}"


def _face(total: int) -> int:
    return max(1, min(6, total))


def _roll(table: str, dice: Dice, ares: int, martians: int, *places: tuple[str | int | None, ...]) -> Rolled:
    """Read `table` at each of `places`, in which None stands for the modified die [11.34, 11.35]."""
    for points in (ares, martians):
        whole_number("Political Points", points, 0, _MOST_POINTS)
    found = load_table("battlefleet", table)
    total = Total.of(("die", dice.roll(f"the {found.title} Table")), (ARES, ares), (MARTIANS, -martians))
    face = _face(total.value)
    return Rolled(total, tuple([found.cell(*[face if key is None else key for key in keys]) for keys in places]))


def morale_roll(side: str, level: int, dice: Dice, ares: int = 0, martians: int = 0) -> Rolled:
    """On `side`'s Morale Effects Table, at that morale level [10.2, 10.4]."""
    if side not in SIDES:
        raise unknown("side", side, SIDES)
    return _roll(MORALE_TABLES[side], dice, ares, martians, (political_points(level), None))


def revolt_roll(world: str, dice: Dice, ares: int = 0, martians: int = 0) -> Rolled:
    """For the opening revolt or a counter-revolt [12.3]."""
    return _roll("revolt", dice, ares, martians, (None, world))


def assassination_roll(by: str, dice: Dice, ares: int = 0, martians: int = 0) -> Rolled:
    """For an attempt that the side `by` has ordered [11.47]."""
    return _roll("assassination", dice, ares, martians, (None, by))


def truce_roll(dice: Dice, ares: int = 0, martians: int = 0) -> Rolled:
    """Who may decline, and who picks the site [13.4]."""
    return _roll("truce", dice, ares, martians, (None, "may decline"), (None, "site"))


def negotiation_roll(dice: Dice, ares: int = 0, martians: int = 0) -> Rolled:
    """Who may end the truce [13.5]."""
    return _roll("negotiation", dice, ares, martians, (None,))


def sabotage_roll(dice: Dice, ares: int = 0, martians: int = 0) -> Rolled:
    """For an attempt on Ares's yards [14.2]."""
    return _roll("sabotage", dice, ares, martians, (None,))


def _roll_for(job: Job, level: int, dice: Dice, ares: int = 0, martians: int = 0) -> Rolled:
    match job.table:
        case "morale":
            return morale_roll(job.side, level, dice, ares, martians)
        case "revolt" | "counter-revolt":
            return revolt_roll(job.subject, dice, ares, martians)
        case "assassination":
            return assassination_roll(job.side, dice, ares, martians)
    rules = {"truce": truce_roll, "negotiation": negotiation_roll, "sabotage": sabotage_roll}
    return rules[job.table](dice, ares, martians)


def roll_at_hand(war: War, dice: Dice, ares: int, martians: int) -> Rolled:
    """The roll that the current job is about."""
    return _roll_for(war.job, war.morale.get(war.job.side, 0), dice, ares, martians)


@lru_cache(maxsize=1024)
def _results(job: Job, level: int, figures: Figures) -> tuple[str, ...]:
    return tuple(_roll_for(job, level, rolls(die)).result for die in range(1, 7))


def results_of(job: Job, level: int) -> tuple[str, ...]:
    """What each face of the modified die gives in that job's roll. `level` is the morale of the job's side."""
    return _results(job, level, IN_FORCE.get())


def shifted(faces: Sequence[T], points: int) -> list[T]:
    """What each face of the die comes to, when the bids add that many points to it."""
    return [faces[_face(die + points) - 1] for die in range(1, 7)]


def roll_title(war: War) -> str:
    job = war.job
    return {
        "morale": f"the {'Earth' if job.side == ARES else 'Martian'} Morale Effects roll",
        "revolt": f"the revolt at {war.here}",
        "counter-revolt": f"the counter-revolt at {war.here}",
        "assassination": f"the attempt on Agent {job.number}",
        "truce": "the terms of the truce",
        "negotiation": f"the talks at {war.here}",
        "sabotage": "the sabotage attempt",
    }[job.table]
