"""For the rule sets that are not on the sequence machine yet."""

from typing import Any, Generic, NamedTuple, TypeVar

from rulesbook.core import rules
from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.orders import Concerns

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Base: Any = rules.Rules


class Step(NamedTuple):
    title: str
    rule: str
    summary: str


class Instruction(Action, Generic[C]):
    __slots__ = ()

    def carry_out(self, state: C, dice: Dice, log: Log, /) -> None:
        raise NotImplementedError


class Rules(Base, Generic[A, B, C]):  # type: ignore[misc]
    def check(self, state: Any, action: Any) -> Any:
        if self.to_act(state) is None:
            raise IllegalAction(self.sequence_rule, "The game is over.")
        if type(action) not in self.action_types:
            raise IllegalAction(self.sequence_rule, f"{action!r} is not an action here: see legal_actions().")
        return action

    def restore(self, state: Any) -> None:
        return

    def track(self, state: Any) -> Any:
        return []

    def concerns(self, view: Any, action: Any) -> Any:
        return Concerns()
