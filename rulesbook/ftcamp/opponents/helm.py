"""Steering. The referee takes any move on trust, so the computer holds itself to the limit that the puzzles set."""

from collections.abc import Sequence
from math import dist

from rulesbook.ftcamp.movement import destination
from rulesbook.ftcamp.placing import Steer
from rulesbook.ftcamp.state import Battle, Craft
from rulesbook.ftcamp.surface import EDGES, MAX_SPEED, Point, Surface, ahead, course_to, hours_between, sharpest_turn

_CLEAR_OF_THE_EDGE = 2  # mu


def _stopping_distance(speed: int, thrust: int) -> int:
    """This turn's move, and all those of braking after it."""
    return sum(range(speed, 0, -thrust))


def _sea_room(surface: Surface, at: Point, course: int) -> float:
    return dist(at, surface.crossing(at, ahead(at, course, surface.rim))) - _CLEAR_OF_THE_EDGE


def head_for(surface: Surface, craft: Craft, goal: Point, short_by: float = 0) -> Steer:
    """Turn towards `goal`, at the best speed from which the ship can stop `short_by` of it and stay on the table."""
    off, most = hours_between(craft.course, course_to(craft.at, goal)), sharpest_turn(craft.thrust)
    turn = 0 if goal == craft.at else max(-most, min(most, off))
    course, spare = (craft.course + turn) % 12 or 12, craft.thrust - abs(turn)
    room = dist(craft.at, goal) - short_by if abs(off - turn) <= 1 else 0
    if surface.holds(goal):
        room = min(room, _sea_room(surface, craft.at, course))
    slowest, speed = max(0, craft.speed - spare), min(MAX_SPEED, craft.speed + spare)
    while speed > slowest and _stopping_distance(speed, craft.thrust) > room:
        speed -= 1
    return Steer(craft.name, course, speed)


def close_with(view: Battle, craft: Craft, target: Craft) -> Steer:
    """To half its weapons' reach. A warship will be closing too, and is left half the way to come."""
    goal, short_by = destination(view, target), craft.ship.reach / 2
    if target.is_armed and target.usable_thrust:
        short_by = (short_by + dist(craft.at, goal)) / 2
    return head_for(view.surface, craft, goal, short_by)


def _safest(craft: Craft, places: Sequence[Point], threat: Craft) -> Point:
    return max(places, key=lambda place: dist(place, threat.at) - dist(place, craft.at))


def keep_away(surface: Surface, craft: Craft, threat: Craft) -> Steer:
    corners = [(x, y) for x in (0, surface.length) for y in (0, surface.width)]
    return head_for(surface, craft, _safest(craft, corners, threat))


def run_for_the_edge(surface: Surface, craft: Craft, threat: Craft) -> Steer:
    exits = [surface.point(surface.beside(edge, craft.at), -MAX_SPEED) for edge in EDGES]
    return head_for(surface, craft, _safest(craft, exits, threat))
