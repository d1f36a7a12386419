"""How the rarer rules, such as boarding or docking, plug into the sequence of play."""

from collections.abc import Sequence

from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.core import Action, Dice, Log, Order


class Section:
    """A part of the rules, with the orders that it adds to each phase. `battlespace/rules.py` lists the sections.

    Offers are asked for at every click, so the common case should return at once.
    """

    movement_orders: tuple[type[Order[Battle]], ...] = ()
    combat_orders: tuple[type[Order[Battle]], ...] = ()
    end_orders: tuple[type[Order[Battle]], ...] = ()

    def before_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        pass

    def offers(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        """Special actions for the moving unit. Asked before it maneuvers, and once it has flown."""
        return ()

    def after_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        pass

    def attacks(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        """What a unit with boarders or Alamos may do in the Combat Phase besides firing its bays."""
        return ()

    def end_phase(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Runs after damage and Control Rolls, and before gravity."""

    def may_decide(self, battle: Battle) -> bool:
        """Whether any side might have `decisions`. In most turns none has, and none is asked."""
        return False

    def decisions(self, battle: Battle) -> Sequence[Action]:
        """What the side to act may order as the End Phase closes."""
        return ()
