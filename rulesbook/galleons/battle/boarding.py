"""Saying which parties will cross, before the fire [Boarding Actions]."""

from collections.abc import Sequence

from rulesbook.core import Action, Dice, Log, Order, Step, Whom
from rulesbook.galleons.battle.crew import ALL_OFFICERS, headcount
from rulesbook.galleons.battle.crossing import can_reach, flies, party_of
from rulesbook.galleons.battle.landing import PickUp, PutAshore, landing_orders
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import ShipOrder, open_to
from rulesbook.galleons.battle.prizes import RULE, Recall
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import may_harpoon
from rulesbook.galleons.weapons import GRAPNEL


class Board(ShipOrder):
    """Send her party across once this phase's fire is over. To a friend, they go as extra hands."""

    target: Whom[str]

    rule = RULE
    heading = "Board"

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        target = battle.units.get(self.target)
        if target is None or target is ship or not (can_reach(ship, target) or may_harpoon(battle, ship, target)):
            return "She must be grappled to the ship, be able to harpoon it, or have fliers in its hex at its altitude."
        if ship.boarders or ship.stunned or ship.crossing or not party_of(ship):
            return "She needs a party that is formed and free to go, and no enemy on her own deck."
        if target.boarders and target.team != ship.team:
            return None if target.boarders.team == ship.team else "Others are boarding her already."
        return None if target.team == ship.team or headcount(party_of(ship), ALL_OFFICERS) else "An officer must lead."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        ship.crossing = self.target
        log.add(RULE, "{} makes ready to board {}.", ship.name, self.target)

    def __str__(self) -> str:
        return f"{self.ship}: board {self.target}"


class EndBoarding(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Send nobody else"


_board, _recall = reused(Board), reused(Recall)


def _within_reach(battle: Battle, ship: Ship) -> list[Ship]:
    """The units that her party might get at. Grappled ships share a hex, and a harpoon reaches the next."""
    place = ship.hex
    if GRAPNEL in ship.design.weapons:
        return [unit for unit in battle.units.values() if unit is not ship and place.distance(unit.hex) <= 1]
    if not (ship.lashed or flies(ship)):
        return []
    return [unit for unit in battle.units.values() if unit.hex == place and unit is not ship and can_reach(ship, unit)]


def boarding_orders(battle: Battle) -> list[Action]:
    found: list[Action] = []
    side, is_raid = battle.side, battle.mission == "raid"
    for ship in battle.units.values():
        if ship.side != side or ship.struck:
            continue
        orders: list[ShipOrder] = []
        if party_of(ship):
            for unit in _within_reach(battle, ship):
                orders.append(_board(ship.name, unit.name))
        if ship.taken:
            orders.append(_recall(ship.name))
        if is_raid:
            orders += landing_orders(battle, ship)
        if orders:
            found += open_to(battle, ship, orders)
    return found


class Boarding(Step[Battle]):
    name = "board"
    title = "Boarding"
    rule = RULE
    summary = "He says which of his parties will cross, once the fire is over."
    orders = (EndBoarding, Board, Recall, PutAshore, PickUp)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = () if battle.basic else battle.order[:1]

    def asks(self, battle: Battle) -> bool:
        return bool(boarding_orders(battle))

    def prompt(self, battle: Battle) -> str:
        return "Send men across. They go after this phase's fire, and small arms may catch them at the rail."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return [EndBoarding(), *boarding_orders(battle)]
