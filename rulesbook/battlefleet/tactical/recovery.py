"""The end of a battle: who holds the world [16.42], and what becomes of each ship [26]."""

from typing import NamedTuple

from rulesbook.battlefleet.tactical.ships import Ship
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Cell, Dice, Log, load_table

RECOVERY = load_table("battlefleet", "recovery")


def recover(holds_world: bool, dice: Dice, ship: object = "a crippled ship") -> Cell:
    """Roll for one crippled ship, whose side does or does not hold the world [26.0]."""
    return RECOVERY.cell(dice.roll(f"the recovery of {ship}"), "friendly" if holds_world else "unfriendly")


def holder(battle: Battle) -> str | None:
    """Who holds the world, once a side has nothing left to fight with; None until then [16.42, 27.17]."""
    fighting: set[str] = set()
    for ship in (*battle.ships.values(), *battle.reserves.values()):
        if ship.side not in fighting and ship.holds_the_field:
            if fighting:
                return None
            fighting.add(ship.side)
    return battle.attacker if battle.attacker in fighting else battle.defender


def conclude(battle: Battle, side: str, dice: Dice, log: Log) -> None:
    battle.holder = side
    log.add("16.42", "The battle is over, and the world is held by {}.", side)
    withdrawn = [departure.ship for departure in battle.departures if departure.how == "withdrawn"]
    for ship in (*battle.ships.values(), *withdrawn):  # [19.25]
        if ship.is_crippled and ship.is_ship:
            cell = recover(ship.side == side, dice, ship)
            battle.recoveries += ((ship.number, cell.value),)
            log.add("26.2", "{} is crippled and rolls {}: {}.", ship, dice.rolls[-1], cell)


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


def fates(battle: Battle) -> list[Fate]:
    """Every ship and Base that came to the battle. Fighters and missiles do not outlast it [22.19]."""
    recoveries = dict(battle.recoveries)
    places = [*[(ship, None) for ship in (battle.ships | battle.reserves).values()], *battle.departures]
    found = [Fate(ship, how, recoveries.get(ship.number)) for ship, how in places if ship.kind != "Fighter"]
    return sorted(found, key=lambda fate: fate.ship.number)
