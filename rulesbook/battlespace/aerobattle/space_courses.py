"""Where a fighter can get to in space, by BattleSpace's own movement rules [Using Thrust Points]."""

from functools import lru_cache

from rulesbook.battlespace.aerobattle.flight import ORIGIN, Bare, Ending, Offset, Ways, ahead_of
from rulesbook.battlespace.battle.maneuvers import turning_cost
from rulesbook.core.figures import Figures

_TURNS = (0, -1, 1, -2, 2, 3)  # a fighter may turn any number of hexsides in a hex


@lru_cache(maxsize=64)
def ways(velocity: int, thrust: int, figures: Figures) -> dict[Offset, Ways]:
    """Each offset that a fighter which faces north can fly to. An offset's cheapest endings come first."""
    best: dict[tuple[Offset, int, int], Bare] = {}
    for speed in range(max(0, velocity - thrust), velocity + thrust + 1):
        for (place, facing), (spent, turns, pivot) in _at_speed(velocity, speed, thrust).items():
            spare = thrust - spent
            for last in range(max(0, speed - spare), speed + spare + 1):  # velocity may change again at the end
                key, course = (place, facing, last), (spent + abs(last - speed), turns, pivot)
                if key not in best or course < best[key]:
                    best[key] = course
    ranked = sorted([(course[0], abs(key[2] - len(course[1])), key) for key, course in best.items()])
    found: dict[Offset, Ways] = {}
    ends: dict[tuple[int, int], tuple[int, int]] = {}  # shared, to save memory
    for _, _, key in ranked:
        found.setdefault(key[0], {})[ends.setdefault(key[1:], key[1:])] = best[key]
    return found


def _at_speed(velocity: int, speed: int, thrust: int) -> dict[Ending, Bare]:
    """The cheapest course to each hex and facing that begins by changing from `velocity` to `speed`."""
    # The first hex is straight ahead, unless the fighter comes to rest and turns there.
    pivoting = [(velocity + abs(pivot) * turning_cost(0) + speed, pivot) for pivot in _TURNS[1:]]
    starts = [(abs(speed - velocity), 0), *pivoting]
    reached: dict[Ending, Bare] = {
        (ORIGIN, pivot % 6): (spent, (), pivot) for spent, pivot in starts if spent <= thrust
    }
    cost = turning_cost(speed)
    for _ in range(speed):
        before, reached = reached, {}
        for (place, facing), (spent, turns, pivot) in before.items():
            ahead = ahead_of(place, facing)
            for turn in _TURNS:
                if (total := spent + abs(turn) * cost) > thrust:
                    break
                key, course = (ahead, (facing + turn) % 6), (total, (*turns, turn), pivot)
                if key not in reached or course < reached[key]:
                    reached[key] = course
    return reached
