"""What the puzzles in `data/puzzles/` are written with: their positions, and the goals that they may set."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesbook.core import Bar, Hex, counted
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle import setup
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.arcs import arcs, bearing_on, dangers_to, guns_on
from rulesbook.tabletop import Patch, Shape, Text
from rulesbook.tabletop.goals import GOLD, Goal, Play
from rulesbook.tabletop.hexes import borders


def position(ships: Sequence[dict[str, Any]], **rest: Any) -> setup.BattleSetup:
    return setup.position(*(ship(**fields) for fields in ships), **rest)


def _gone(battle: Battle, *names: str) -> Bar | None:
    lost = [name for name in names if name not in battle.units]
    return Bar("Movement", "{} is out of the battle.", lost[0]) if lost else None


class Reach(Goal[Battle]):
    """`at` is a column and a row."""

    ship: str
    at: tuple[int, int]
    altitude: str = ""

    def miss(self, play: Play[Battle]) -> Bar | None:
        if bar := _gone(play.now, self.ship):
            return bar
        unit = play.now.units[self.ship]
        if short := unit.hex.distance(Hex.at(*self.at)):
            return Bar("Movement", "{} has stopped {} from the gold hex.", self.ship, counted(short, "hex", "hexes"))
        if self.altitude not in ("", height := ALTITUDES[unit.altitude]):
            return Bar("Altitude", "{} is at {}, and not at {}.", self.ship, height, self.altitude)
        return None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        place = Hex.at(*self.at)
        yield Patch(borders([place]), GOLD, 0.45, GOLD, 3)
        if self.altitude:
            yield Text(place.centre, self.altitude, size=10, is_bold=True)


class BringToBear(Goal[Battle]):
    ship: str
    target: str
    guns: int = 1

    def miss(self, play: Play[Battle]) -> Bar | None:
        if bar := _gone(play.now, self.ship, self.target):
            return bar
        target = play.now.units[self.target]
        count, _ = guns_on(play.now, play.now.units[self.ship], target, target.hex)
        told = "{}, and you need {}. A gun must have her both in its arc and in its range."
        return Bar("Fire Combat", told, bearing_on(count, self.target), self.guns) if count < self.guns else None

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if unit := play.now.units.get(self.ship):
            yield from arcs(unit, is_named=True)


class KeepClear(Goal[Battle]):
    """No more than so many enemy `guns` bear on her."""

    ship: str
    guns: int = 0

    def miss(self, play: Play[Battle]) -> Bar | None:
        if bar := _gone(play.now, self.ship):
            return bar
        count = sum(guns for _, guns in dangers_to(play.now, play.now.units[self.ship]))
        return Bar("Fire Combat", "Of the enemy's, {}.", bearing_on(count, self.ship)) if count > self.guns else None

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if unit := play.now.units.get(self.ship):
            for enemy, _ in dangers_to(play.now, unit):
                yield from arcs(enemy, is_named=True)
