"""`four-fleets` with ten of every ship."""

from dataclasses import replace

from rulesbook.ftcamp import BattleSetup
from rulesbook.ftcamp.scenarios import FOUR_FLEETS


def setup() -> BattleSetup:
    ships = [
        replace(ship, name=f"{ship.name} {number}", aboard=ship.aboard and f"{ship.aboard} {number}")
        for ship in FOUR_FLEETS.ships
        for number in range(1, 11)
    ]
    return replace(FOUR_FLEETS, ships=tuple(ships))
