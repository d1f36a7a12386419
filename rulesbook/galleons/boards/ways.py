"""Every way in which one ship's move or plot could end, and the best of those that end in one hex."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulesbook.core import Hex
from rulesbook.galleons.battle.allowances import limits
from rulesbook.galleons.battle.courses import CLIMB, CRASH_LANDS, CRASHES, DIVE, Helm, Limits, advance, courses
from rulesbook.galleons.battle.manoeuvres import hazards, plotted
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.opponents.errands import Errand, errand
from rulesbook.galleons.opponents.pilot import Pilot
from rulesbook.galleons.opponents.scoring import Score, scorer

_WORTH_A_LEVEL = 0.75  # in hull boxes: she keeps her altitude unless another is this much better
_ALL_LEVELS = range(6)


class Way(NamedTuple):
    end: Helm
    path: tuple[str, ...]

    @property
    def steps(self) -> tuple[str, ...]:
        return plotted(self.path, self.end)


Ways = Mapping[Hex, Mapping[tuple[int, int], Way]]  # by hex, and then by altitude and facing


@lru_cache(maxsize=32)
def _ways(bounds: Limits, start: Helm, avoid: frozenset[tuple[Hex, int]], levels: range, goal: Hex | None) -> Ways:
    """Of those that end alike, the one that leaves most points. None of them wrecks her."""
    found: dict[Hex, dict[tuple[int, int], Way]] = {}
    for end, path in courses(bounds, start, avoid, levels, goal):
        if end.end not in (CRASHES, CRASH_LANDS) and (end.end or end.hexes >= bounds.least_hexes):
            here, key = found.setdefault(end.hex, {}), (end.altitude, end.facing)
            if key not in here or here[key].end.points < end.points:
                here[key] = Way(end, path)
    return found


class Pilotage:
    def __init__(self, view: Battle, ship: Ship, start: Helm) -> None:
        self.view, self.ship, self.start = view, ship, start
        self.bounds, self.avoid = limits(view, ship), hazards(view, ship)

    def ways_to(self, place: Hex) -> Mapping[tuple[int, int], Way]:
        """One hex is searched for at a time, since a search for all would hold up her first preview."""
        return _ways(self.bounds, self.start, self.avoid, _ALL_LEVELS, place).get(place, {})

    def ends(self, altitude: int | None = None) -> dict[Hex, str]:
        """The hexes that she can reach, at `altitude` if one is given, and what must befall her in each."""
        # With no hill near, the same hexes are reached on the level, and finding those is much quicker.
        heights, start = self.bounds.heights, self.start
        is_clear = all(heights.get(place, 0) < start.altitude for place in start.hex.within(start.points))
        is_level = is_clear and altitude in (None, start.altitude)
        found = _ways(self.bounds, start, self.avoid, range(0) if is_level else _ALL_LEVELS, None)
        fates = {
            place: [way.end.end for (level, _), way in here.items() if altitude in (None, level)]
            for place, here in found.items()
        }
        return {place: min(ends) for place, ends in fates.items() if ends}

    def straight_to(self, altitude: int) -> Way | None:
        """A climb or dive where she is, unless it is barred or would wreck her."""
        rise, end = altitude - self.start.altitude, self.start
        path = (CLIMB if rise > 0 else DIVE,) * abs(rise)
        for step in path:
            if not isinstance(after := advance(self.bounds, end, step), Helm) or after.end == CRASH_LANDS:
                return None
            end = after
        return Way(end, path)

    @cached_property
    def _score(self) -> Score:
        """As the computer would judge it. A ship with no errand that a player is sure to share just fights."""
        view, ship = self.view, self.ship
        task = errand(view, ship) if ship.merchant else Errand("")
        return Pilot(view, ship, task, scorer(view, ship, task))

    def quarry_at(self, place: Hex, altitude: int) -> Ship | None:
        """The enemy that she means to ram, grapple or board there."""
        ship = self.ship
        if not (ship.intent or ship.kind != SHIP or (ship.high_martian and ship.party)):
            return None
        foes = (it for it in self.view.units.values() if it.team != ship.team and it.kind == SHIP)
        return next((it for it in foes if (it.hex, it.altitude) == (place, altitude)), None)

    def best(self, place: Hex, altitude: int | None = None) -> Way | None:
        def worth(way: Way) -> tuple[bool, float]:
            change = abs(way.end.altitude - self.start.altitude)
            value = self._score(way.end) - _WORTH_A_LEVEL * change - 0.01 * len(way.path)
            return self.quarry_at(*way.end.spot) is not None, value

        found = [way for (level, _), way in self.ways_to(place).items() if altitude in (None, level)]
        # A plunge is never the usual thing, unless it is to meet a ship or there is no other way.
        gentle = [it for it in found if abs(it.end.altitude - self.start.altitude) < 2 or self.quarry_at(*it.end.spot)]
        return max(gentle or found, key=worth, default=None)
