"""Ships that are together, which the map shows as one piece."""

from typing import NamedTuple

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.units import Group, Unit, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.core import counted


def fleet_key(side: str, world: str, force: str = "") -> str:
    return force or f"{side} at {world}"


def key_of(unit: Unit) -> str:
    """The piece that stands for a unit. A Base goes with its world."""
    return fleet_key(unit.side, unit.world, unit.force) if unit.is_ship else unit.world


class Fleet(NamedTuple):
    """In orbit at `world`, or bound there under the marker `force`. The enemy's has no `ships`, and seldom a `size`."""

    side: str
    world: str
    force: str
    ships: list[Unit]
    size: int | None

    @property
    def key(self) -> str:
        return fleet_key(self.side, self.world, self.force)

    @property
    def title(self) -> str:
        return f"Task Force {self.force}" if self.force else self.key

    @property
    def contents(self) -> str:
        if self.ships:
            return str(Group(numbers(self.ships)))
        return f"{counted(self.size, 'ship')} of unknown kind" if self.size else "hidden ships"


def fleets_in(view: WarView) -> dict[str, Fleet]:
    found = []
    for world in WORLDS:
        for side in SIDES:
            if ships := view.ships_at(world, side):
                found.append(Fleet(side, world, "", ships, len(ships)))
            elif side != view.viewer and world in view.sightings:
                found.append(Fleet(side, world, "", [], view.sightings[world]))
    for name, force in view.forces.items():
        ships = view.ships_in(name)
        found.append(Fleet(force.side, force.course.destination, name, ships, len(ships) or None))
    return {fleet.key: fleet for fleet in found}


def bases_at(view: WarView, world: str) -> list[Unit]:
    return [unit for unit in view.units_at(world, view.owners[world]) if not unit.is_ship]
