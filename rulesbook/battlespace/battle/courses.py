"""The moves worth weighing for a unit, worked out without playing them. The board marks these too."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from math import inf
from typing import NamedTuple

from rulesbook.battlespace.battle import maneuvers, planet
from rulesbook.battlespace.battle.maneuvers import LEFT, RIGHT
from rulesbook.battlespace.battle.state import Battle, Move, Unit
from rulesbook.core import Hex

Turns = list[tuple[str, int, int]]  # the steps, hexsides and cost of each


class Course(NamedTuple):
    """`steps` has a character a step: + and - for thrust, F, L, R, and H to change heading."""

    steps: str
    hex: Hex
    heading: int
    facing: int
    velocity: int
    spent: int
    bends: tuple[Hex, ...] = ()

    @property
    def route(self) -> str:
        """As `Fly` reads it."""
        words: list[tuple[str, int]] = []
        for step in self.steps:
            is_run = bool(words) and words[-1][0] == step and step in "+-F"
            words.append((step, words.pop()[1] + 1 if is_run else 1))
        return " ".join(f"{step}{run}" if step in "+-F" else step for step, run in words)


def _turns(battle: Battle, unit: Unit, velocity: int, most: int) -> Turns:
    """Each of up to `most` hexsides. The first is no turn at all."""
    found, going = [("", 0, 0)], unit.but(velocity=velocity)
    for step, way in (("L", LEFT), ("R", RIGHT)):
        if (cost := maneuvers.cost_to_turn(battle, going, way)) is not None:
            found += [(step * times, way * times, cost * times) for times in range(1, most + 1)]
    return found


def _last_turns(battle: Battle, unit: Unit, end: Hex, velocity: int) -> Turns:
    """For a move that ends across the edge of the air, where Optional Facing begins or ceases to apply."""
    there = unit.but(hex=end)
    cap = 3 if maneuvers.has_free_facing(battle, there) else maneuvers.TURNS_IN_A_HEX.get(unit.craft.design.kind, 3)
    return _turns(battle, there, velocity, cap)


def _thrust(change: int) -> str:
    return "+" * change if change > 0 else "-" * -change


def courses(battle: Battle, unit: Unit, move: Move, top_speed: int, every_hex: bool = False) -> Iterator[Course]:
    """Ways to finish a move, with one bend on the way and a turn at the end. Bends are few unless `every_hex`."""
    if move.is_halted or unit.place != "flying":
        yield Course("", unit.hex, unit.heading, unit.facing, unit.velocity, unit.spent)
        return
    is_free = maneuvers.has_free_facing(battle, unit)
    cap = 3 if is_free else maneuvers.TURNS_IN_A_HEX.get(unit.craft.design.kind, 3)
    turns: dict[int, Turns] = {}
    has_edge = battle.options.separate_facing and battle.has_air
    for start in (_free_starts if is_free else _starts)(battle, unit, move, top_speed):
        velocity, left = start.velocity, start.velocity - move.flown
        if velocity not in turns:
            turns[velocity] = _turns(battle, unit, velocity, cap if velocity else 3)
        first = 0 if move.flown and not move.turns_here else 1
        stops = (
            range(first, left) if every_hex else [stop for stop in sorted({first, left // 2}) if first <= stop < left]
        )
        bends = [] if is_free else [(stop, *turn) for stop in stops for turn in turns[velocity][1:]]
        for stop, steps, hexsides, cost in [(left, "", 0, 0), *bends]:
            if (spent := start.spent + cost) > move.budget and steps:
                continue
            bend, heading = unit.hex.step(start.heading, stop), (start.heading + hexsides) % 6
            end, flown = bend.step(heading, left - stop), start.steps + "F" * stop + steps + "F" * (left - stop)
            nose, ends_free, endings = start.facing + hexsides, is_free, turns[velocity]
            if has_edge and steps and not planet.is_in_air(battle, bend):
                continue  # out there a turn swings only the nose
            if has_edge and planet.is_in_air(battle, end) == is_free:
                nose, ends_free, endings = heading, not is_free, _last_turns(battle, unit, end, velocity)
            for last, swing, price in endings:
                is_over_cap = not left and velocity and not is_free and len(last) + move.turns_here > cap
                if not last or (spent + price <= move.budget and not is_over_cap):
                    facing = (nose + swing) % 6
                    going = heading if ends_free and velocity else facing
                    yield Course(flown + last, end, going, facing, velocity, spent + price, (bend,))


def _changes(battle: Battle, unit: Unit, velocity: int, spare: int, top_speed: int) -> range:
    if maneuvers.is_spheroid_in_air(battle, unit):
        top_speed = min(top_speed, planet.SPHEROID_VELOCITY)
    most = min(spare // maneuvers.cost_to_thrust(battle, unit, 1), top_speed - velocity)
    return range(-min(velocity, spare), max(most, 0) + 1)


def _starts(battle: Battle, unit: Unit, move: Move, top_speed: int) -> Iterator[Course]:
    """What a unit can do before it flies: turn if it is at rest, then change velocity."""
    here = Course("", unit.hex, unit.heading, unit.facing, unit.velocity, unit.spent)
    if move.flown:
        yield here
        return
    for steps, hexsides, cost in _turns(battle, unit, 0, 0 if unit.velocity else 3):
        if (spare := move.budget - unit.spent - cost) < 0 and steps:
            continue
        way = (unit.heading + hexsides) % 6
        for change in _changes(battle, unit, unit.velocity, max(spare, 0), top_speed):
            if change or not steps:
                spent = unit.spent + cost + maneuvers.cost_to_thrust(battle, unit, change)
                yield Course(steps + _thrust(change), unit.hex, way, way, unit.velocity + change, spent)


def _free_starts(battle: Battle, unit: Unit, move: Move, top_speed: int) -> Iterator[Course]:
    """The same under Optional Facing: point the nose, then burn or swing the course round."""
    yield Course("", unit.hex, unit.heading, unit.facing, unit.velocity, unit.spent)
    for steps, hexsides, cost in _turns(battle, unit, 0, 3):
        facing, spent = (unit.facing + hexsides) % 6, unit.spent + cost
        if (facing - unit.heading) % 6 == 3 and not move.flown:
            for brake in range(1, min(unit.velocity, move.budget - spent) + 1):
                yield Course(steps + "-" * brake, unit.hex, unit.heading, facing, unit.velocity - brake, spent + brake)
        if facing != unit.heading and unit.velocity:
            steps, spent = steps + "H", spent + unit.velocity
        most = 0 if move.flown else max(0, top_speed - unit.velocity)
        for change in range(min(most, move.budget - spent) + 1):
            yield Course(steps + "+" * change, unit.hex, facing, facing, unit.velocity + change, spent + change)


def path(start: Hex, course: Course) -> list[Hex]:
    """The hexes that a course enters, in order."""
    return hexes_along(start, (*course.bends, course.hex))


def hexes_along(start: Hex, corners: Iterable[Hex]) -> list[Hex]:
    found, here = [], start
    for corner in corners:
        length = here.distance(corner)
        dq, dr = ((corner.q - here.q) // length, (corner.r - here.r) // length) if length else (0, 0)
        found += [Hex(here.q + dq * i, here.r + dr * i) for i in range(1, length + 1)]
        here = corner
    return found


def _windings(start: Course, hexes: int, turns: Turns, first: int, budget: int) -> Iterable[Course]:
    """The cheapest way to each hex and heading, with a turn before any hex from the `first` on."""
    found = [start]
    for flown in range(hexes):
        best: dict[tuple[Hex, int], Course] = {}
        for steps, place, heading, _, velocity, spent, bends in found:
            for turn, hexsides, cost in turns if flown >= first else turns[:1]:
                if turn and spent + cost > budget:
                    continue
                way = (heading + hexsides) % 6
                key = place.step(way), way
                if key not in best or spent + cost < best[key].spent:
                    corners = (*bends, place) if turn else bends
                    best[key] = Course(f"{steps}{turn}F", key[0], way, way, velocity, spent + cost, corners)
        found = list(best.values())
    return found


def _curves(battle: Battle, unit: Unit, move: Move, top_speed: int) -> Iterator[Course]:
    """Courses that bend more than once. They reach hexes that a single bend cannot."""
    if move.is_halted or unit.place != "flying" or maneuvers.has_free_facing(battle, unit):
        return
    cap, first = maneuvers.TURNS_IN_A_HEX.get(unit.craft.design.kind, 3), int(not move.flown or bool(move.turns_here))
    has_edge = battle.options.separate_facing  # the unit is then in the air, and may climb out of it
    for start in _starts(battle, unit, move, top_speed):
        turns = _turns(battle, unit, start.velocity, cap)
        if start.spent + 2 * min((cost for turn, _, cost in turns if turn), default=inf) > move.budget:
            continue
        for steps, end, heading, _, velocity, spent, bends in _windings(
            start, start.velocity - move.flown, turns, first, move.budget
        ):
            if len(bends) < 2 or (has_edge and not all(planet.is_in_air(battle, bend) for bend in bends)):
                continue
            ends_free = has_edge and not planet.is_in_air(battle, end)
            for last, swing, price in _last_turns(battle, unit, end, velocity) if ends_free else turns:
                if spent + price <= move.budget:
                    facing = (heading + swing) % 6
                    going = heading if ends_free else facing
                    yield Course(steps + last, end, going, facing, velocity, spent + price, bends)


def _all_courses(battle: Battle, unit: Unit, move: Move) -> Iterator[Course]:
    most = unit.velocity + move.budget
    return chain(courses(battle, unit, move, most, every_hex=True), _curves(battle, unit, move, most))


def can_stay_on_map(battle: Battle, unit: Unit) -> bool:
    """Through a whole move that it has yet to begin."""
    move = Move(unit, maneuvers.thrust_budget(battle, unit))
    return any(battle.holds(course.hex) for course in _all_courses(battle, unit, move))


def every_course(battle: Battle) -> dict[Hex, list[Course]]:
    """The moving unit's `courses` and curves, by the hex in which they end."""
    found: dict[Hex, list[Course]] = {}
    for course in _all_courses(battle, *maneuvers.moving(battle)):
        found.setdefault(course.hex, []).append(course)
    return found


def late_changes(battle: Battle, course: Course) -> Iterator[tuple[int, int]]:
    """Each change of velocity that the moving unit could still buy at the end of a course, with its cost."""
    unit, move = maneuvers.moving(battle)
    if not (course.velocity or move.is_halted):
        return
    unit = unit.but(hex=course.hex, heading=course.heading, facing=course.facing)
    unit, move = unit.but(velocity=course.velocity, spent=course.spent), replace(move, is_halted=True)
    for sign in (-1, 1):
        for change in count(sign, sign):
            if maneuvers.bar_to_thrust(battle, unit, move, change):
                break
            yield change, maneuvers.cost_to_thrust(battle, unit, change)
