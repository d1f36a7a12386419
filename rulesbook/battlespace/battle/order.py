"""The shapes that every order, phase and optional section of a battle shares."""

from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar

from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.core.actions import Action, Advice
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Instruction

Bar = tuple[str, str] | None
"""The rule that forbids something and the reason, or None if it is allowed."""


class Order(Instruction[Battle]):
    """An action of a battle, allowed only in the named `phases`."""

    __slots__ = ()

    phases: ClassVar[tuple[str, ...]] = ("movement",)

    def forecast(self, battle: Battle) -> Callable[[Dice], Hashable] | None:
        """The roll that this order leads to, if its odds are worth showing first."""
        return None


class Section:
    """A part of the rules that plugs into the sequence of play. `sections.py` lists them.

    Offers are asked for at every click, so the common case should return at once.
    """

    orders: ClassVar[tuple[type[Order], ...]] = ()

    def before_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        pass

    def offers(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        """Special actions for the moving unit. Asked before it maneuvers, and once it has flown."""
        return ()

    def after_movement(self, battle: Battle, dice: Dice, log: Log) -> None:
        pass

    def attacks(self, battle: Battle, unit: Unit) -> Sequence[Action]:
        """What a unit may do in the Combat Phase besides firing its bays."""
        return ()

    def end_phase(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Runs after damage and Control Rolls, and before gravity."""

    def decisions(self, battle: Battle, side: str) -> Sequence[Action]:
        """What a side may order as the End Phase closes."""
        return ()

    def advise(self, battle: Battle, actions: Sequence[Action]) -> Advice | None:
        """One of this section's `actions`, if a sensible player would take it now."""
        return None


class Phase:
    name: ClassVar[str]
    title: ClassVar[str]

    def __init__(self, sections: Sequence[Section]) -> None:
        self.sections = sections

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Fill `battle.queue`."""

    def call_up(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Set `battle.waiting` for the first in the queue, or finish with it if it has nothing to decide."""
        raise NotImplementedError

    def prompt(self, battle: Battle) -> str:
        raise NotImplementedError

    def actions(self, battle: Battle) -> Sequence[Action]:
        raise NotImplementedError

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Runs once the queue is empty."""
