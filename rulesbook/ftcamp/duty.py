"""The shapes that every step of the sequence shares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Instruction
from rulesbook.ftcamp.state import Battle

Chore = Callable[[Battle, str, Dice, Log], None]
"""What the referee does unasked. It is given its task's subject."""


class Duty(NamedTuple):
    """A kind of decision. It is skipped when it is not needed."""

    title: str
    rule: str
    prompt: Callable[[Battle], str]
    actions: Callable[[Battle], Sequence[Action]]
    is_needed: Callable[[Battle], object] = lambda battle: True


class Order(Instruction[Battle]):
    """An action that is allowed only in the named kinds of task."""

    __slots__ = ()

    duties: ClassVar[tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Done(Order):
    duties = ("non-player", "entries", "entry zones", "place", "return", "orders", "combat")

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish_task()
        battle.reported = ()

    def __str__(self) -> str:
        return "Done"


def within(rule: str, name: str, value: object, low: float, high: float, whole: bool = True) -> None:
    is_number = type(value) is int or (not whole and isinstance(value, float))
    if not (is_number and isinstance(value, int | float) and low <= value <= high):
        raise IllegalAction(rule, f"{name} must be a {'whole ' * whole}number from {low:g} to {high:g}, not {value!r}.")
