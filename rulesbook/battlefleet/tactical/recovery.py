"""What becomes of each ship when a battle is over [26]."""

from typing import NamedTuple

from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Cell, Dice, Log, load_table
from rulesbook.core.plain_data import maker

RECOVERY = load_table("battlefleet", "recovery")


def recover(holds_world: bool, dice: Dice, ship: object = "a crippled ship") -> Cell:
    """Roll for one crippled ship, whose side does or does not hold the world [26.0]."""
    return RECOVERY.cell(dice.roll(f"the recovery of {ship}"), "friendly" if holds_world else "unfriendly")


def conclude(battle: Battle, holder: str, dice: Dice, log: Log) -> None:
    """Roll for each ship that this battle crippled, even one that has withdrawn [19.25, 26.0]."""
    battle.holder = holder
    log.add("16.42", "The battle is over, and the world is held by {}.", holder)
    withdrawn = [departure.ship for departure in battle.departures if departure.how == "withdrawn"]
    for ship in (*battle.ships.values(), *withdrawn):
        if ship.is_crippled and ship.is_ship and ship.number not in battle.recovered:
            cell = recover(ship.side == holder, dice, ship)
            battle.recoveries += ((ship.number, cell.value),)
            log.add("26.2", "{} is crippled and rolls {}: {}.", ship, dice.rolls[-1], cell)
            if cell.value == "Friendly Recovery" and ship.side != holder and ship.number in battle.ships:
                battle.depart(ship.number, "withdrawn")  # [26.11]


class Fate(NamedTuple):
    """How a ship or Base came out of a battle. `departure` is how it left the Display, if it did."""

    ship: Ship
    departure: str | None
    recovery: str | None

    @property
    def is_destroyed(self) -> bool:
        return self.departure == "destroyed" or self.recovery == "Lost"  # [26.12]

    @property
    def is_captured(self) -> bool:
        return self.recovery == "Enemy Recovery"  # [26.13]


_fate = maker(Fate)


def fates(battle: Battle) -> list[Fate]:
    """Every ship and Base that came to the battle. Fighters and missiles do not outlast it [22.19]."""
    recoveries = dict(battle.recoveries)
    places = [*[(ship, None) for ship in battle.mustered], *battle.departures]
    found = [_fate((ship, how, recoveries.get(ship.number))) for ship, how in places if ship.kind != "Fighter"]
    return sorted(found, key=lambda fate: fate.ship.number)
