"""Smutts torpedoes in flight [Smutts Dischargers]."""

from rulesbook.core import Dice, Log, Step
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Threat, Torpedo

RULE = "Smutts Dischargers"
RUN, MOVES = 6, 5
DEPTHS = (0, 1)  # the levels below its own at which it finds a ship


def launch(battle: Battle, ship: Ship, log: Log) -> None:
    """It makes its first run once this phase's gunfire is over."""
    ship.use("torpedoes")
    battle.launched += 1
    name = f"Torpedo {battle.launched}"
    battle.put_torpedo(name, Torpedo(ship.side, ship.hex, ship.facing, ship.altitude, 0, MOVES))
    log.add(RULE, "{} launches {}.", ship.name, name)


def wind_up(battle: Battle, side: str | None) -> None:
    """Start the next run of `side`'s torpedoes, or with no side, the first run of those just launched."""
    for name, torpedo in battle.torpedoes.items():
        is_due = torpedo.side == side or (side and torpedo.side not in battle.order)  # its owner has no phase to come
        if torpedo.moves == MOVES or (is_due and torpedo.turn < battle.turn):
            battle.put_torpedo(name, torpedo._replace(run=RUN, moves=torpedo.moves - 1, turn=battle.turn))


def next_to_run(battle: Battle) -> str:
    """The first torpedo, if any, that has hexes to run or has made its last move."""
    for name, torpedo in battle.torpedoes.items():
        if torpedo.run or not torpedo.moves:
            return name
    return ""


class TorpedoRun(Step[Battle]):
    """Torpedoes fly a hex at a time, so that each ship in their way can answer."""

    name = "torpedoes"

    def is_open(self, battle: Battle) -> bool:
        return bool(next_to_run(battle))

    def asks(self, battle: Battle) -> bool:
        return False

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        name = next_to_run(battle)
        torpedo = battle.torpedoes[name]
        place = torpedo.hex.step(torpedo.facing)
        if not torpedo.run or battle.chart.heights.get(place, 9) >= torpedo.altitude or place in battle.closed:
            battle.remove_torpedo(name)
            log.add(RULE, "{} ends its run at {}.", name, torpedo.hex)
            return
        battle.put_torpedo(name, torpedo._replace(hex=place, run=torpedo.run - 1))
        met = [
            unit.name
            for unit in battle.units.values()
            if unit.hex == place and unit.kind == SHIP and torpedo.altitude - unit.altitude in DEPTHS
        ]
        while met:
            met.remove(first := dice.pick(met, "which ship the torpedo meets first"))
            battle.threats += (Threat("torpedo", name, first),)
