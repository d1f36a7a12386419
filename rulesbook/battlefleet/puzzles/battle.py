"""What every puzzle in a battle has: its position, and goals that are drawn in three dimensions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulesbook.battlefleet.boards.battle.plot import PLANES, Mark, flattened
from rulesbook.battlefleet.sides import ARES
from rulesbook.battlefleet.tactical import setup
from rulesbook.battlefleet.tactical.damage import take_hit
from rulesbook.battlefleet.tactical.ships import Ship, ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.errors import BadInput
from rulesbook.tabletop import Shape
from rulesbook.tabletop.goals import Goal, Play


def _ship(hits: Sequence[str] = (), **fields: Any) -> Ship:
    unit = ship(**fields)
    for hit in hits:
        if (after := take_hit(unit, hit)) is None:
            raise BadInput(f"{hit} destroys {unit}.")
        unit = after
    return unit


def battle_position(
    ships: Sequence[dict[str, Any]], unplaced: Sequence[int] = (), scenario: str = ""
) -> setup.BattleSetup:
    """A ship may have taken `hits`. Ares has yet to deploy the `unplaced`, and a `scenario` lends its schedule."""
    placed = setup.position(*(_ship(**fields) for fields in ships))
    musters = *placed.ships, *(setup.Muster(number, ARES) for number in unplaced)
    return replace(placed, ships=musters, schedule=f"victory-{scenario}" if scenario else None)


class BattleGoal(Goal[Battle]):
    """What is `sought` is drawn on both displays and in 3D, and its `faults` are added after a miss."""

    def sought(self, play: Play[Battle], /) -> Iterable[Mark]:
        return ()

    def faults(self, play: Play[Battle], /) -> Iterable[Mark]:
        return ()

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield from flattened(self.sought(play), PLANES[pane])

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield from flattened(self.faults(play), PLANES[pane])
