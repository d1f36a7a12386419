"""A step of a sequence of play."""

from collections.abc import Callable, Sequence
from typing import Generic

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.orders import Order
from rulesbook.core.state import StateT


class Step(Generic[StateT]):
    """It begins, asks each of those who are waiting for orders, and ends. It keeps nothing: the state does.

    A step with a `summary` is a line of the player aid and of the phase track. Those after it that have none are its
    parts.
    """

    name: str  # saved games hold it, so a new name needs a migration
    title = ""
    rule = ""
    summary = ""
    orders: tuple[type[Order[StateT]], ...] = ()

    def begin(self, state: StateT, dice: Dice, log: Log, /) -> None:
        """Say who is waiting. By default that is the job's side.

        A step that comes round with no job on the agenda has no side, so it must set `waiting` here to ask anybody.
        """
        state.waiting = (state.job.side,) if state.job.side else ()

    def is_open(self, state: StateT, /) -> bool:
        """For an interruption: whether it has the floor. Any other step lasts while somebody is waiting."""
        raise NotImplementedError

    def asks(self, state: StateT, /) -> bool:
        """Whether the first in line has a decision to make. A skip is seen by all, so this must use no secret."""
        return True

    def pass_on(self, state: StateT, dice: Dice, log: Log, /) -> None:
        """Play on a little, when there is nothing to ask."""
        state.finish()

    def prompt(self, state: StateT, /) -> str:
        """What the side to act has to decide, in a sentence or two."""
        raise NotImplementedError

    def offers(self, state: StateT, /) -> Sequence[Action]:
        """Never empty, and built only from what the side to act may know. The first should move play on."""
        raise NotImplementedError

    def end(self, state: StateT, dice: Dice, log: Log, /) -> None:
        """Runs once nobody is waiting. It may end the game, or put jobs on the agenda."""


class Chore(Step[StateT]):
    """A step that asks nobody anything."""

    def __init__(
        self, name: str, do: Callable[[StateT, Dice, Log], None], title: str = "", rule: str = "", summary: str = ""
    ) -> None:
        self.name, self._do, self.title, self.rule, self.summary = name, do, title, rule, summary

    def begin(self, state: StateT, dice: Dice, log: Log, /) -> None:
        self._do(state, dice, log)
