"""The positions and goals of puzzles in a battle."""

from collections.abc import Sequence
from typing import Any

from rulesbook.battlefleet.tactical import setup
from rulesbook.battlefleet.tactical.ships import ship
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Bar
from rulesbook.tabletop.goals import Goal, Play


def battle_position(ships: Sequence[dict[str, Any]]) -> setup.BattleSetup:
    return setup.position(*(ship(**fields) for fields in ships))


class Reach(Goal[Battle]):
    ship: int
    at: Vector

    def miss(self, play: Play[Battle]) -> Bar | None:
        unit = play.now.ships[self.ship]
        return None if unit.position == self.at else Bar("20.42", "{} is at {}.", unit, unit.position)
