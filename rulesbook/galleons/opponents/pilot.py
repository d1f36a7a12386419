"""Choosing a course: a change of level, and then the best of all the ways to fly on. None hits the ground."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import inf
from operator import add, itemgetter
from typing import NamedTuple

from rulesbook.core import Advice, Bar, Hex
from rulesbook.galleons.battle.allowances import is_downwind, limits
from rulesbook.galleons.battle.bombing import RULES as DROPPED
from rulesbook.galleons.battle.charts import COLUMNS, Heights, to_edge
from rulesbook.galleons.battle.courses import (
    CLIMB,
    DIVE,
    LANDS,
    LEAVES,
    Helm,
    Limits,
    courses,
    helms_along,
    shared_limits,
)
from rulesbook.galleons.battle.manoeuvres import HALT, hazards, plotted
from rulesbook.galleons.battle.movement import Move
from rulesbook.galleons.battle.plotting import Plot, as_plotted, course
from rulesbook.galleons.battle.ships import FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.opponents.errands import Errand
from rulesbook.galleons.opponents.fields import number, numbered
from rulesbook.galleons.opponents.scoring import Score

NEVER = -1e9
Path = tuple[str, ...]
_ORIGIN = Hex(0, 0)
_STEPS = tuple(number(_ORIGIN.step(facing)) for facing in range(6))
_LEVEL = range(0)
_NEAR_THE_GROUND = (5, 2, 1, 0.4, 0, 0)  # height is time in which to recover trim
_CLOSER_LOOKS = 16  # hexes whose facings are weighed, once she has some course
_WORTH_A_DETOUR = 0.5


@lru_cache(maxsize=32)
def _ground(heights: Heights, closed: frozenset[Hex]) -> dict[int, int]:
    return {number(place): height for place, height in heights.items() if place not in closed}


@lru_cache(maxsize=COLUMNS)
def _plain(radius: int) -> Heights:
    return Heights(dict.fromkeys(_ORIGIN.within(radius), 0))


@lru_cache(maxsize=1024)
def _in_open_sky(bounds: Limits, start: Helm) -> dict[int, dict[int, Path]]:
    """Every level course, by the number of its last hex and her facing there. It is the same wherever she is."""
    found: dict[int, dict[int, Path]] = {}
    for end, path in courses(bounds, start, levels=_LEVEL):
        if end.hexes >= bounds.least_hexes or not path:
            found.setdefault(number(end.hex), {}).setdefault(end.facing, path)
    return found


def _level_courses(bounds: Limits, helm: Helm) -> dict[int, dict[int, Path]]:
    points, drive = min(helm.points, COLUMNS), bounds.drive
    wind, turns = (bounds.wind, helm.turns) if drive == "kite" else (0, 0)
    most, least = min(points, bounds.most_hexes - helm.hexes), max(0, bounds.least_hexes - helm.hexes)
    open_sky = shared_limits(_plain(points), drive, False, 1, wind, bounds.steering, most_hexes=most, least_hexes=least)
    return _in_open_sky(open_sky, Helm(_ORIGIN, helm.facing, 1, points, turns=turns, may_turn=helm.may_turn))


class Opening(NamedTuple):
    """The climb or dive that a course begins with, if any, and the ways on from there."""

    path: Path
    helm: Helm
    onward: dict[int, dict[int, Path]]


class Pilot(Score):
    """`score`, with the dangers of the ground and of other ships. `prey` is where she means to meet a ship."""

    def __init__(
        self, view: Battle, ship: Ship, task: Errand, score: Score, prey: tuple[Hex, int] | None = None
    ) -> None:
        self.view, self.ship, self.task, self.score, self.prey = view, ship, task, score, prey
        self.bounds, self.avoid = limits(view, ship), hazards(view, ship)
        self.ground = _ground(self.bounds.heights, self.bounds.closed)

    def standing(self, places: Sequence[int], altitude: int) -> list[float]:
        values, ground = self.score.standing(places, altitude), self.ground
        if self.ship.kind == FLIERS:
            return values
        if not self.task.land:
            risks = [_NEAR_THE_GROUND[max(0, altitude - height)] for height in range(6)]
            values = [value - risks[ground[place]] for value, place in zip(values, places, strict=True)]
        for spot in self.avoid:
            if spot[1] == altitude and (place := number(spot[0])) in places:
                values[places.index(place)] += 8 if spot == self.prey else -8
        return values

    def aim(self, place: int, altitude: int) -> list[float]:
        """A ship that cannot turn in place must not face a wall, and a kite needs a fair wind and room to run."""
        values, drive = self.score.aim(place, altitude), self.bounds.drive
        if drive not in ("galley", "kite"):
            return values
        for facing, step in enumerate(_STEPS):
            if self.ground.get(place + step, 0 if self.task.edge else 9) >= altitude:
                values[facing] -= 5
            if drive == "kite" and not self.task.edge:
                values[facing] -= 0.5 * (not is_downwind(facing, self.view.wind))
                values[facing] -= 3 * (place + 2 * step not in self.ground)
        return values

    def _is_her_goal(self, end: Helm) -> bool:
        if end.end == LEAVES:
            return bool(self.task.edge)
        if end.spot == self.prey:
            return end.end in ("", LANDS)
        return end.end == LANDS and end.hex in self.task.land and end.spot not in self.avoid

    def __call__(self, helm: Helm) -> float:
        if helm.end:
            return -NEVER if self._is_her_goal(helm) else NEVER
        return super().__call__(helm)

    def to_her_goal(self, start: Helm) -> tuple[Helm, Path] | None:
        """A course that leaves the map, lands or meets her prey, if her errand can be done in this move."""
        bounds, task, here = self.bounds, self.task, start.altitude
        searches: list[tuple[range, Hex | None]] = []
        if task.edge and to_edge(start.hex, task.edge) <= start.points:
            searches.append((range(here, here + 2), None))
        if self.prey:
            searches.append((range(min(here, self.prey[1]), max(here, self.prey[1]) + 1), self.prey[0]))
        searches += [(range(here - 1, here + 3), it) for it in task.land if it.distance(start.hex) <= 1]
        for levels, goal in searches:
            for end, path in courses(bounds, start, self.avoid, levels, goal):
                if self._is_her_goal(end):
                    return end, path
        return None

    def _openings(self, start: Helm) -> list[Opening]:
        found = []
        for path in ((), (CLIMB,), (DIVE,), (CLIMB, CLIMB)):
            helms = helms_along(self.bounds, start, path)
            if len(helms) > len(path) and self._is_clear(helms):
                found.append(Opening(path, helms[-1], _level_courses(self.bounds, helms[-1])))
        # Pulling away from a ship risks a collision, and changing level first does not.
        is_crowded = start.spot in self.avoid and not self.prey
        return [it for it in found if not (is_crowded and it.helm.spot in self.avoid)] or found

    def _is_clear(self, helms: list[Helm]) -> bool:
        """She keeps off the ground, and passes through no ship or mine."""
        start, avoid = helms[0].spot, self.avoid
        return not helms[-1].end and not any(helm.spot in avoid and helm.spot != start for helm in helms[1:-1])

    def _ranked(self, openings: list[Opening]) -> list[tuple[float, float, int, Opening]]:
        """Each hex and level, with the most that it is likely to be worth and its standing, best first."""
        found: list[tuple[float, float, int, Opening]] = []
        for opening in openings:
            here, altitude, ground = number(opening.helm.hex), opening.helm.altitude, self.ground
            top = altitude + (self.ship.kind == FLIERS)
            places = [here + offset for offset in opening.onward if ground.get(here + offset, 9) < top or not offset]
            standing = self.standing(places, altitude)
            hopes = map(add, standing, self.score.best_aim(places, altitude))
            found += zip(hopes, standing, places, [opening] * len(places), strict=True)
        return sorted(found, key=itemgetter(0), reverse=True)

    def _detours(self, opening: Opening, place: int) -> Iterator[tuple[Helm, Path]]:
        goal = numbered(place)
        for end, path in courses(self.bounds, opening.helm, self.avoid, _LEVEL, goal):
            if end.hex == goal and not end.end and opening.helm.spot not in self.avoid:
                yield end, opening.path + path

    def best_course(self, start: Helm) -> tuple[Helm, Path]:
        """The courses of the open sky are tried on the real map, best first, until none that is left can do better."""
        best: tuple[Helm, Path] = start, ()
        most = -inf
        blocked: list[tuple[float, int, Opening]] = []
        for looks, (hope, standing, place, opening) in enumerate(self._ranked(self._openings(start))):
            if hope <= most or (looks >= _CLOSER_LOOKS and most > -inf):
                break
            aims, ways = self.aim(place, opening.helm.altitude), opening.onward[place - number(start.hex)]
            for facing in sorted(ways, key=aims.__getitem__, reverse=True):
                if (value := standing + aims[facing]) <= most:
                    break
                path = opening.path + ways[facing]
                if len(helms := helms_along(self.bounds, start, path)) > len(path) and self._is_clear(helms):
                    best, most = (helms[-1], path), value
                else:
                    blocked.append((value, place, opening))
        if blocked and (missed := max(blocked, key=itemgetter(0)))[0] > most + _WORTH_A_DETOUR:
            return max([best, *self._detours(missed[2], missed[1])], key=lambda way: self(way[0]))
        return best

    def good_courses(self, start: Helm) -> list[tuple[Helm, Path]]:
        """To each of her most promising hexes and levels, with its best facing. The best is first."""
        found = []
        for _, standing, place, opening in self._ranked(self._openings(start))[:_CLOSER_LOOKS]:
            aims, ways = self.aim(place, opening.helm.altitude), opening.onward[place - number(start.hex)]
            facing = max(ways, key=aims.__getitem__)
            path = opening.path + ways[facing]
            if len(helms := helms_along(self.bounds, start, path)) > len(path) and self._is_clear(helms):
                found.append((standing + aims[facing], helms[-1], path))
        return [(end, path) for _, end, path in sorted(found, key=itemgetter(0), reverse=True)]


def could_meet(view: Battle, ship: Ship, other: Ship, points: int) -> bool:
    """Whether a move of so many points could take her to where the other lies now."""
    pilot = Pilot(view, ship, Errand(""), Score(), (other.hex, other.altitude))
    return pilot.to_her_goal(Helm(ship.hex, ship.facing, ship.altitude, points)) is not None


def best_move(view: Battle, ship: Ship, task: Errand, score: Score) -> Move:
    assert view.helm
    if ship.stunned or ship.struck or (ship.hex in task.land and view.is_landed(ship)):
        return Move(ship.name, (HALT,))
    will_ram = view.is_first_player and (ship.intent == "ram" or bool(ship.intent and task.board))
    other = task.tow or (task.board if will_ram or ship.high_martian else None)
    if will_ram and not other:
        ships = [enemy for enemy in view.enemies(ship.team) if enemy.kind == SHIP]
        other = min(ships, key=lambda enemy: enemy.hex.distance(ship.hex), default=None)
    pilot = Pilot(view, ship, task, score, (other.hex, other.altitude) if other else None)
    end, path = pilot.to_her_goal(view.helm) or pilot.best_course(view.helm)
    return move_along(pilot, end, path)


def move_along(pilot: Pilot, end: Helm, path: Path) -> Move:
    view, ship, task, steps = pilot.view, pilot.ship, pilot.task, plotted(path, end)
    assert view.helm
    if end.spot != view.helm.spot and not end.end and (task.tow or not DROPPED.keys().isdisjoint(ship.stores)):
        # Her move stays open if there is something to be done where it ends.
        is_overhead = any(e.hex == end.hex and e.altitude < end.altitude for e in view.enemies(ship.team))
        if is_overhead or end.hex in view.chart.city or (task.tow and end.spot == pilot.prey):
            return Move(ship.name, steps)
    return Move(ship.name, (*steps, HALT))


def best_plot(view: Battle, choose: Callable[[Battle], Advice]) -> Advice:
    """As much of the whole move that `choose` would make as she may plot [Plotted Movement]."""
    ahead = as_plotted(view)
    ship, written = view.units[ahead.focus], view.plots.get(ahead.focus, ())
    assert ahead.helm
    ahead.helm = ahead.helm._replace(points=ahead.helm.points + ship.points // 2)
    move, reason = choose(ahead)
    assert isinstance(move, Move)
    steps = tuple(step for step in move.steps if step != HALT)
    while isinstance(course(view, ship, written + steps), Bar):
        steps = steps[:-1]
    return Advice(Plot(ship.name, (*steps, HALT)), reason)
