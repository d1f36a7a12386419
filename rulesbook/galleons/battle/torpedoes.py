"""Smutts torpedoes in flight [Smutts Dischargers]."""

from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Threat, Torpedo

RULE = "Smutts Dischargers"
RUN, MOVES = 6, 5


def launch(battle: Battle, ship: Ship, log: Log) -> None:
    """It makes its first run once this phase's gunfire is over."""
    ship.use("torpedoes")
    battle.launched += 1
    name = f"Torpedo {battle.launched}"
    battle.torpedoes = battle.torpedoes | {name: Torpedo(ship.side, ship.hex, ship.facing, ship.altitude, 0, MOVES)}
    log.add(RULE, "{} launches {}.", ship.name, name)


def wind_up(battle: Battle, side: str | None) -> None:
    """Start the next run of `side`'s torpedoes, or with no side, the first run of those just launched."""
    if battle.torpedoes:
        battle.torpedoes = {
            name: it._replace(run=RUN, moves=it.moves - 1) if it.side == side or it.moves == MOVES else it
            for name, it in battle.torpedoes.items()
        }


def fly(battle: Battle, dice: Dice, log: Log) -> bool:
    """Move one torpedo one hex, or end it. Says whether there was anything to do."""
    name = next((name for name, it in battle.torpedoes.items() if it.run or not it.moves), None)
    if name is None:
        return False
    torpedo = battle.torpedoes[name]
    place = torpedo.hex.step(torpedo.facing)
    if not torpedo.run or battle.chart.heights.get(place, 9) >= torpedo.altitude or place in battle.closed:
        battle.torpedoes = {key: it for key, it in battle.torpedoes.items() if key != name}
        log.add(RULE, "{} ends its run at {}.", name, torpedo.hex)
        return True
    battle.torpedoes = battle.torpedoes | {name: torpedo._replace(hex=place, run=torpedo.run - 1)}
    met = [
        unit.name
        for unit in battle.units.values()
        if unit.hex == place and unit.kind == SHIP and torpedo.altitude - unit.altitude in (0, 1)
    ]
    while met:
        met.remove(first := dice.pick(met, "which ship the torpedo meets first"))
        battle.threats += (Threat("torpedo", name, first),)
    return True
