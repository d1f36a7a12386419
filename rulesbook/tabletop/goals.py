"""What a puzzle asks for. Each game's `puzzles` module has its own kinds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, dataclass_transform

from rulesbook.core import Action, Bar
from rulesbook.core.events import Event
from rulesbook.core.state import StateT
from rulesbook.tabletop.shapes import Shape

T = TypeVar("T")

GOLD = "light-dark(#d99a00,#ffc933)"  # a goal's marks


@dataclass(frozen=True)
class Play(Generic[StateT]):
    """An attempt so far. `orders` are those that the player's `side` chose, and `events` all that happened."""

    side: str
    states: Sequence[StateT]
    orders: Sequence[Action]
    events: Sequence[Event]

    @property
    def start(self) -> StateT:
        return self.states[0]

    @property
    def now(self) -> StateT:
        return self.states[-1]

    def reported(self, kind: type[T]) -> list[T]:
        """The parts of the events that are of this kind, such as each `Check`."""
        return [part for event in self.events for part in event.parts if isinstance(part, kind)]


@dataclass_transform(frozen_default=True)
class Goal(Generic[StateT]):
    """Each kind is a frozen dataclass. It judges what the player decided, and never what the dice made of it."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True)(cls)

    def miss(self, play: Play[StateT], /) -> Bar | None:
        """How the play falls short, in its own figures and with the rule behind it. None if the goal is met."""
        raise NotImplementedError

    def marks(self, play: Play[StateT], pane: str, /) -> Iterable[Shape]:
        """The goal on the board, such as a flag on the hex to reach."""
        return ()

    def sought(self, play: Play[StateT], /) -> Iterable[object]:
        """The same in the board's own terms, if it keeps them in view or draws them in 3D."""
        return ()

    def blame(self, play: Play[StateT], pane: str, /) -> Iterable[Shape]:
        """What is added to the board after a miss, such as the arc in which the ship lies."""
        return ()
