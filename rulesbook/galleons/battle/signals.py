"""Signals between the players of one team [Signal Communication]."""

from functools import lru_cache
from operator import countOf

from rulesbook.core import Dice, Log
from rulesbook.galleons.battle.aspects import bearing
from rulesbook.galleons.battle.crew import SIGNALMAN
from rulesbook.galleons.battle.orders import Listed, ShipOrder
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle

RULE = "Signal Communication"
MAX_WORDS, MAX_LETTERS = 6, 200
STOCK_SIGNALS = ("Engage the enemy more closely", "Keep your distance", "Come to my aid", "Withdraw")


def fits_one_hoist(text: str) -> bool:
    """Whether a message is short enough for the optional rule."""
    return 0 < len(text.split()) <= MAX_WORDS


def can_read(reader: Ship, sender: Ship, wind: int) -> bool:
    """She needs a signalman, and smoke hides a burning ship from those downwind."""
    angle = bearing(reader.hex, wind, sender.hex)
    is_upwind = reader.hex != sender.hex and min(angle, 360 - angle) < 90
    return SIGNALMAN in reader.crew and not (sender.fire and is_upwind)


def _has_had_his_hoist(battle: Battle, side: str) -> bool:
    return battle.options.written_signals and side in battle.signalled


class Signal(ShipOrder):
    """A message for the allied players who can read it. Any text may be sent, not only the ones offered."""

    text: str

    rule = RULE
    heading = "Signal"
    secret = True

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if SIGNALMAN not in ship.crew:
            return "She has no signalman."
        if not self.text.strip() or len(self.text) > MAX_LETTERS:
            return f"A signal is text of 1 to {MAX_LETTERS} characters."
        if _has_had_his_hoist(battle, ship.side) or (battle.options.written_signals and not fits_one_hoist(self.text)):
            return f"Each player hoists one signal a turn, of {MAX_WORDS} words at most."
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        friends = [unit for unit in battle.units.values() if unit.team == ship.team and unit is not ship]
        readers = [unit for unit in friends if can_read(unit, ship, battle.wind)]
        battle.signalled = tuple(dict.fromkeys((*battle.signalled, ship.side)))
        sides, names = (ship.side, *(unit.side for unit in readers)), Listed(unit.name for unit in readers)
        log.add(RULE, "{} signals “{}”. Read by: {}.", ship.name, self.text, names, only=tuple(dict.fromkeys(sides)))

    def __str__(self) -> str:
        return f"{self.ship}: signal “{self.text}”"


@lru_cache(maxsize=256)
def _stock_signals(name: str) -> tuple[ShipOrder, ...]:
    return tuple(Signal(name, text) for text in STOCK_SIGNALS)


def signals_for(battle: Battle, ship: Ship) -> tuple[ShipOrder, ...]:
    """A lone player has nobody to signal to, unless he has asked for the written rule."""
    if not battle.options.written_signals and (len(battle.sides) < 3 or countOf(battle.teams.values(), ship.team) < 2):
        return ()
    return _stock_signals(ship.name) if SIGNALMAN in ship.crew and not _has_had_his_hoist(battle, ship.side) else ()
