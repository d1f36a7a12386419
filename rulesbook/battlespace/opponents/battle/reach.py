"""A unit's courses by the hex in which they end. Few ships handle differently, so they are worked out once."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rulesbook.battlespace.battle import maneuvers
from rulesbook.battlespace.battle.courses import Course, courses
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.core import Hex
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.plain_data import maker

_hex, _course = maker(Hex), maker(Course)


class Ending(NamedTuple):
    """The ways to end in one hex, the cheapest first. Their hexes are counted from the unit's own."""

    offset: Hex
    ways: tuple[Course, ...]


@dataclass(frozen=True)
class _Handling:
    """`facts` is all that `courses` depends on, but for where the unit is."""

    facts: tuple[object, ...]
    top_speed: int
    every_hex: bool
    mover: tuple[Battle, Unit, Move] = field(compare=False)


def endings(battle: Battle, unit: Unit, move: Move, top_speed: int, every_hex: bool) -> tuple[Ending, ...]:
    design = unit.craft.design
    turning = [maneuvers.cost_to_turn(battle, unit, way) for way in (maneuvers.LEFT, maneuvers.RIGHT)]
    air = maneuvers.has_free_facing(battle, unit), maneuvers.cost_to_thrust(battle, unit, 1)
    course = unit.place, unit.heading, unit.facing, unit.velocity, unit.spent
    so_far = move.budget, move.flown, move.turns_here, move.is_halted
    height = unit.hex.q if battle.options.separate_facing and battle.has_air else None  # turns change at the air's edge
    facts = design.kind, design.conventional, *turning, *air, height, *course, *so_far, IN_FORCE.get()
    return _endings(_Handling(facts, top_speed, every_hex, (battle, unit, move)))


def shifted(course: Course, q: int, r: int) -> Course:
    steps, end, heading, facing, velocity, spent, bends = course
    corners = tuple([_hex((bend.q + q, bend.r + r)) for bend in bends])
    return _course((steps, _hex((end.q + q, end.r + r)), heading, facing, velocity, spent, corners))


@lru_cache(maxsize=512)
def _endings(handling: _Handling) -> tuple[Ending, ...]:
    battle, unit, move = handling.mover
    found: dict[Hex, dict[tuple[int, int, int], Course]] = {}
    for course in sorted(courses(battle, unit, move, handling.top_speed, handling.every_hex), key=lambda x: x.spent):
        found.setdefault(course.hex, {}).setdefault((course.heading, course.facing, course.velocity), course)
    ways = [tuple([shifted(x, -unit.hex.q, -unit.hex.r) for x in ending.values()]) for ending in found.values()]
    return tuple([Ending(ending[0].hex, ending) for ending in ways])
