"""Saying which parties will cross, before the fire [Boarding Actions]."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap

from rulesbook.core import Action, Dice, Hex, Log, Order, Step, Whom
from rulesbook.galleons.battle.charts import shared_hex
from rulesbook.galleons.battle.crew import ALL_OFFICERS, headcount
from rulesbook.galleons.battle.crossing import can_reach, party_of
from rulesbook.galleons.battle.landing import PickUp, PutAshore, landing_orders
from rulesbook.galleons.battle.orders import ShipOrder, open_to
from rulesbook.galleons.battle.prizes import RULE, Recall
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import may_harpoon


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


_board = lru_cache(maxsize=1024)(Board)


@lru_cache(maxsize=1024)
def _neighbourhood(place: Hex) -> frozenset[Hex]:
    return frozenset(starmap(shared_hex, place.within(1)))


def boarding_orders(battle: Battle) -> list[Action]:
    found: list[Action] = []
    side = battle.side
    for ship in battle.units.values():
        if ship.side != side or ship.struck:
            continue
        orders = landing_orders(battle, ship)
        if ship.taken:
            orders.insert(0, Recall(ship.name))
        if party_of(ship):
            around = _neighbourhood(ship.hex)
            near = [unit for unit in battle.units.values() if unit.hex in around and unit is not ship]
            orders[:0] = [_board(ship.name, unit.name) for unit in near]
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
