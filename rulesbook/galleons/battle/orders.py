"""What all the orders to one ship have in common."""

from collections.abc import Iterable
from typing import ClassVar

from rulesbook.core import Action, Bar, Dice, Log, Order, Who
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle


def not_yours(battle: Battle, name: str, rule: str) -> Bar | None:
    """Refuses a name that is not one of the acting side's units."""
    unit = battle.units.get(name)
    return None if unit and unit.side == battle.side else Bar(rule, "You have nothing called {!r} on the map.", name)


class ShipOrder(Order[Battle]):
    """An order to one of the player's own ships. Each kind supplies `objection` and `obey`."""

    ship: Who[str]

    rule: ClassVar[str]
    is_basic: ClassVar[bool] = False

    def bar(self, battle: Battle) -> Bar | None:
        ship = battle.units.get(self.ship)
        if ship is None or ship.side != battle.waiting[0]:
            return not_yours(battle, self.ship, self.rule)
        if battle.basic and not self.is_basic:
            return Bar(self.rule, "This scenario uses only the basic rules.")
        reason = "She has surrendered." if ship.struck else self.objection(battle, ship)
        return Bar(self.rule, reason) if reason else None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        self.obey(battle, battle.own(self.ship), dice, log)

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        """Why she may not; None if she may."""
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        """Carry it out. To change any ship but her, call `battle.own_all()` first."""
        raise NotImplementedError


def open_to(battle: Battle, ship: Ship, orders: Iterable[ShipOrder]) -> list[Action]:
    """Those of `orders` that she could obey, given that she takes orders at all."""
    found: list[Action] = []
    for order in orders:
        if (order.is_basic or not battle.basic) and not order.objection(battle, ship):
            found.append(order)
    return found


class Listed(tuple[object, ...]):
    """Dice or names, as the log words them."""

    def __str__(self) -> str:
        return ", ".join(map(str, self)) or "none"


def blow(by: str, at: str, hits: int, weapon: str = "") -> dict[str, str | int]:
    """What an attack's event shows on the board. Harm that comes from nobody is `by` her that suffers it."""
    return {"by": by, "at": at, "hits": int(hits), "weapon": weapon}
