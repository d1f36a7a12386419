"""Where a fighter can get to in space, by BattleSpace's own movement rules [Using Thrust Points]."""

from functools import lru_cache

from rulesbook.battlespace.aerobattle.flight import Course, Ending, Reach, turned
from rulesbook.battlespace.battle.maneuvers import turning_cost
from rulesbook.core import Hex
from rulesbook.core.figures import Figures

_TURNS = (0, -1, 1, -2, 2, 3)  # a fighter may turn any number of hexsides in a hex


@lru_cache(maxsize=128)
def reach(facing: int, velocity: int, thrust: int, figures: Figures) -> Reach:
    """Each offset that a fighter can fly to, by column and row. An offset's cheapest endings come first."""
    found: Reach = {}
    for (offset, turn, last), course in _cheapest(velocity, thrust, figures):
        found.setdefault(turned(offset, facing), []).append(((facing + turn) % 6, last, course))
    return dict(sorted(found.items()))


@lru_cache(maxsize=64)
def _cheapest(velocity: int, thrust: int, figures: Figures) -> list[tuple[tuple[Hex, int, int], Course]]:
    """The cheapest course to each hex, facing and last velocity, for a fighter at Hex(0, 0) that faces north."""
    best: dict[tuple[Hex, int, int], Course] = {}
    for speed in range(max(0, velocity - thrust), velocity + thrust + 1):
        for (place, facing), course in _at_speed(velocity, speed, thrust).items():
            spare = thrust - course.thrust
            for last in range(max(0, speed - spare), speed + spare + 1):  # velocity may change again at the end
                whole = course._replace(thrust=course.thrust + abs(last - speed))
                best[place, facing, last] = min(whole, best.get((place, facing, last), whole))
    return sorted(best.items(), key=lambda item: (item[1].thrust, abs(item[0][2] - item[1].velocity), item[0]))


def _at_speed(velocity: int, speed: int, thrust: int) -> dict[Ending, Course]:
    """The cheapest course to each hex and facing that begins by changing from `velocity` to `speed`."""
    # The first hex is straight ahead, unless the fighter comes to rest and turns there.
    pivoting = [Course(velocity + abs(pivot) * turning_cost(0) + speed, (), pivot) for pivot in _TURNS[1:]]
    starts = [Course(abs(speed - velocity), ()), *pivoting]
    reached = {(Hex(0, 0), start.pivot % 6): start for start in starts if start.thrust <= thrust}
    cost = turning_cost(speed)
    for _ in range(speed):
        before, reached = reached, {}
        for (place, facing), (spent, turns, pivot) in before.items():
            for turn in _TURNS:
                if (total := spent + abs(turn) * cost) <= thrust:
                    key, course = (place.step(facing), (facing + turn) % 6), Course(total, (*turns, turn), pivot)
                    reached[key] = min(course, reached.get(key, course))
    return reached
