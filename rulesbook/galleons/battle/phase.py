"""The shape that every phase and order of a battle shares."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Instruction
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle


class Order(Instruction[Battle]):
    """An action in a battle, allowed only at the named `phases`."""

    __slots__ = ()

    phases: ClassVar[tuple[str, ...]]
    touches_others: ClassVar[bool] = True  # if not, it changes only the ship that it gets from `Battle.own`


class ShipOrder(Order):
    """An order to one of the player's own ships. The same `bar` filters the offers and refuses a wrong one."""

    __slots__ = ()

    ship: str
    rule: ClassVar[str]
    is_basic: ClassVar[bool] = False
    touches_others = False

    def bar(self, battle: Battle, ship: Ship) -> str | None:
        """Why she may not; None if she may."""
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        raise NotImplementedError

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship = battle.own(self.ship, self.rule)
        if battle.basic and not self.is_basic:
            raise IllegalAction(self.rule, "This scenario uses only the basic rules.")
        if reason := "She has surrendered." if ship.struck else self.bar(battle, ship):
            raise IllegalAction(self.rule, reason)
        self.obey(battle, ship, dice, log)


def allowed(battle: Battle, ship: Ship, orders: Iterable[ShipOrder]) -> list[Action]:
    return [order for order in orders if not order.bar(battle, ship)]


class Phase:
    name: ClassVar[str]
    title: ClassVar[str]

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Say who acts, in what order."""

    def asks(self, battle: Battle) -> bool:
        """Whether the first side that is waiting has a decision to make."""
        return True

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Play on a little when it has none."""
        battle.finish()

    def prompt(self, battle: Battle) -> str:
        raise NotImplementedError

    def actions(self, battle: Battle) -> Sequence[Action]:
        raise NotImplementedError

    def end(self, battle: Battle, dice: Dice, log: Log) -> str:
        """Runs once nobody is waiting, and names the next phase."""
        raise NotImplementedError


class Listed(tuple[object, ...]):
    """Dice or names, as the log words them."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(map(str, self)) or "none"
