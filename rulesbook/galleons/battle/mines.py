"""Tether mines above a ship, and drogue torpedoes below her."""

from rulesbook.core import Dice, Log, counted
from rulesbook.galleons.battle.damage import blast, mine_of, strike
from rulesbook.galleons.battle.orders import ShipOrder, blow
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Mooring, Threat
from rulesbook.galleons.rolls import at_least
from rulesbook.galleons.weapons import STORES, figure

MINES, DROGUES = "Tether Mines", "Drogue Torpedoes"
_UNSKILLED = "Her captors do not know how to set them."


def _detonate(battle: Battle, owner: Ship, store: str, victim: Ship, needs: int, dice: Dice, log: Log) -> None:
    """One roll for all that she has out; they go off together, as one hit."""
    rule, weapon = (MINES, mine_of(owner)) if store == "mines" else (DROGUES, STORES[store])
    if needs > 1:
        touch = at_least(needs).roll(dice, f"the {store} of {owner.name}")
        log.add(rule, "The {} of {} touch {} on {} or more: {}.", store, owner.name, victim.name, needs, touch.roll)
        if not touch.passed:
            return
    count = owner.stores[store]
    owner.use(store, count)
    owner.mines_up, owner.drogues_down = owner.mines_up and store != "mines", owner.drogues_down and store == "mines"
    shows = blow(owner.name, victim.name, count, weapon)
    log.add(rule, "{} runs on {} × {} of {}.", victim.name, count, weapon, owner.name, kind="blast", shows=shows)
    strike(battle, blast(victim, weapon, count * figure(weapon, "DV")), dice, log)


def _detonate_moorings(battle: Battle, first: Mooring, ship: Ship, dice: Dice, log: Log) -> None:
    met = [name for name, mine in battle.moorings.items() if mine == first]
    weapon = "Martian Tether Mine"
    battle.moorings = {name: mine for name, mine in battle.moorings.items() if name not in met}
    shows = blow(ship.name, ship.name, len(met), weapon)
    log.add(MINES, "{} runs on {} × {} moored to the ground.", ship.name, len(met), weapon, kind="blast", shows=shows)
    strike(battle, blast(ship, weapon, len(met) * figure(weapon, "DV")), dice, log)


def set_off(battle: Battle, snag: Threat, dice: Dice, log: Log) -> None:
    """Settle one of `snags`, unless an earlier blast has taken the ship or the mines away."""
    if (victim := battle.units.get(snag.target)) is None:
        return
    if snag.kind == "moorings":
        if snag.source in battle.moorings:
            _detonate_moorings(battle, battle.moorings[snag.source], victim, dice, log)
    elif (owner := battle.units.get(snag.source)) and (owner.mines_up if snag.kind == "mines" else owner.drogues_down):
        _detonate(battle, owner, snag.kind, victim, snag.modifier, dice, log)


def cut_mines(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """Each mine floats up on its own, and strikes a ship overhead on a 6."""
    count, ship.mines_up = ship.stores["mines"], False
    ship.use("mines", count)
    log.add(MINES, "{} cuts {} loose.", ship.name, counted(count, "mine"))
    above = [u for u in battle.units.values() if u.hex == ship.hex and u.altitude > ship.altitude and u.kind == SHIP]
    for _ in range(count):
        for other in sorted(above, key=lambda unit: unit.altitude):
            if not other.fate and at_least(6).roll(dice, f"a loose mine rising past {other.name}").passed:
                strike(battle, blast(other, mine_of(ship)), dice, log)
                break


class SetMines(ShipOrder):
    raised: bool = True

    rule = MINES

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if "mines" not in ship.stores:
            return "She has no tether mines."
        if ship.foreign and self.raised:
            return _UNSKILLED
        return "They are so already." if ship.mines_up == self.raised else None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.mines_up = self.raised
        log.add(MINES, "{} {} her mines.", ship.name, "raises" if self.raised else "hauls down")

    def __str__(self) -> str:
        return f"{self.ship}: {'raise' if self.raised else 'haul down'} mines"


class SetDrogues(ShipOrder):
    lowered: bool = True

    rule = DROGUES

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        if "drogues" not in ship.stores:
            return "She has no drogue torpedoes."
        if ship.foreign and self.lowered:
            return _UNSKILLED
        return "They are so already." if ship.drogues_down == self.lowered else None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.drogues_down = self.lowered
        log.add(DROGUES, "{} {} her drogues.", ship.name, "lowers" if self.lowered else "hauls up")

    def __str__(self) -> str:
        return f"{self.ship}: {'lower' if self.lowered else 'haul up'} drogues"


class CutMines(ShipOrder):
    rule = MINES

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        return None if ship.mines_up else "She has no mines raised."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        battle.own_all()
        cut_mines(battle, ship, dice, log)

    def __str__(self) -> str:
        return f"{self.ship}: cut mines loose"
