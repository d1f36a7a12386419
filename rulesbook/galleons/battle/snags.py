"""Which mines and drogues a ship meets at her hex and level, however she came there."""

from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Threat

SNAGS = ("mines", "drogues", "moorings")
_CERTAIN, _BROUGHT_UP, _DROGUE, _CHARTED_DROGUE = 1, 6, 5, 6  # the rolls that set them off


def snags(battle: Battle, ship: Ship) -> list[Threat]:
    """Those that she has run on, and those of her own that she has brought against another ship."""
    found = [
        Threat("moorings", name, ship.name)
        for name, mine in battle.moorings.items()
        if mine.hex == ship.hex and mine.altitude == ship.altitude and battle.teams[mine.side] != ship.team
    ]
    for other in battle.units.values():
        if other.hex != ship.hex or other.kind != SHIP or abs(other.altitude - ship.altitude) != 1:
            continue
        if other.name in (ship.tow, ship.tug, *ship.lashed):
            continue
        upper, lower = (ship, other) if ship.altitude > other.altitude else (other, ship)
        if lower.mines_up:
            found.append(Threat("mines", lower.name, upper.name, _CERTAIN if upper is ship else _BROUGHT_UP))
        if upper.drogues_down:
            needs = _CHARTED_DROGUE if battle.options.drogues_hit_on_six else _DROGUE
            found.append(Threat("drogues", upper.name, lower.name, needs))
    return found
