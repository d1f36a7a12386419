"""Goals for where a ship goes."""

from collections.abc import Iterator

from rulesbook.core import Bar, Hex, counted
from rulesbook.core.dice import ScriptedDice
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES, level
from rulesbook.galleons.battle.allowances import allowance, is_downwind, limits
from rulesbook.galleons.battle.courses import Helm, courses, helms_along
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.picture import FIRE, path_of
from rulesbook.galleons.boards.telling import place_of
from rulesbook.galleons.puzzles.positions import gone
from rulesbook.tabletop import Disc, Line, Patch, Shape, Text
from rulesbook.tabletop.goals import GOLD, Goal, Play
from rulesbook.tabletop.hexes import borders

_BEST_WIND = 6


class Reach(Goal[Battle]):
    """`at` is a column and a row."""

    ship: str
    at: tuple[int, int]
    altitude: str = ""

    def miss(self, play: Play[Battle]) -> Bar | None:
        if bar := gone(play.now, self.ship):
            return bar
        unit = play.now.units[self.ship]
        if short := unit.hex.distance(Hex.at(*self.at)):
            rule = "Plotted Movement" if play.now.options.plotted_movement else "Movement"
            return Bar(rule, "{} has stopped {} from the gold hex.", self.ship, counted(short, "hex", "hexes"))
        if self.altitude and unit.altitude != level(self.altitude):
            return Bar("Altitude", "{} is at {}, and not at {}.", self.ship, ALTITUDES[unit.altitude], self.altitude)
        return None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        place = Hex.at(*self.at)
        yield Patch(borders([place]), GOLD, 0.45, GOLD, 3)
        if self.altitude:
            yield Text(place.centre, self.altitude, size=10, is_bold=True)


class Running(Goal[Battle]):
    """A kite ends her move facing downwind."""

    ship: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        facing = play.now.find(self.ship).facing
        told = "{} is heading {}, so she will be beating, with half her die."
        return None if is_downwind(facing, play.now.wind) else Bar("Kites", told, self.ship, DIRECTIONS[facing])


class PassClear(Goal[Battle]):
    """No die is rolled for a collision."""

    def _risked(self, play: Play[Battle]) -> list[str]:
        return [event.shows["at"] for event in play.events if event.kind == "collision" and event.shows]

    def miss(self, play: Play[Battle]) -> Bar | None:
        told = "You had to roll for a collision with {}, since you moved in her hex at her level."
        return next((Bar("Collisions", told, name) for name in self._risked(play)), None)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if place := place_of(play.start, self._risked(play)[0]):
            yield Disc(place.centre, 0.8, FIRE, 0.14, FIRE, 2)


class OutOfReach(Goal[Battle]):
    """The `enemy` could not come to her hex and level in one move, even with the best of winds."""

    ship: str
    enemy: str
    rule: str = "Ramming and Grappling"

    def _chase(self, battle: Battle) -> list[Helm]:
        trial = battle.copy()
        foe, spot = trial.own(self.enemy), (battle.units[self.ship].hex, battle.units[self.ship].altitude)
        foe.gust = _BEST_WIND
        foe.points = allowance(trial, foe, ScriptedDice(())).value
        bounds, start = limits(trial, foe), Helm(foe.hex, foe.facing, foe.altitude, foe.points)
        for end, path in courses(bounds, start, goal=spot[0]):
            if end.spot == spot:
                return helms_along(bounds, start, path)
        return []

    def miss(self, play: Play[Battle]) -> Bar | None:
        if bar := gone(play.now, self.ship, self.enemy):
            return bar
        if not (chase := self._chase(play.now)):
            return None
        spent, points = chase[0].points - chase[-1].points, chase[0].points
        return Bar(self.rule, "{} can reach {} with {} of {} points.", self.enemy, self.ship, spent, points)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if not gone(play.now, self.ship, self.enemy):
            yield Line(path_of(self._chase(play.now)), FIRE, 3, is_dashed=True, has_arrow=True)
