"""What a game must provide for the shared loop, saves, widgets and tests to work."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from rulesbook.core.actions import Action, Advice
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log


@dataclass(frozen=True)
class Outcome:
    """How a game ended. With no `winners` it is a draw, or undecided if `decided` is false."""

    winners: tuple[str, ...]
    reason: str
    rule: str
    level: str = ""
    scores: tuple[tuple[str, float], ...] = ()
    decided: bool = True

    @property
    def winner(self) -> str | None:
        """The winning side, or the first of several allies."""
        return self.winners[0] if self.winners else None

    def __str__(self) -> str:
        if self.winners:
            result = f"{self.level or 'Victory'} for {' and '.join(self.winners)}"
        else:
            result = "Draw" if self.decided else "Undecided"
        return f"{result}: {self.reason} [{self.rule}]"


class Step(NamedTuple):
    """A line of the sequence of play, for the player aid."""

    name: str
    rule: str
    summary: str


class State(Protocol):
    def copy(self) -> Self:
        """A copy that `Rules.apply` may change freely. Immutable parts are shared."""


SetupT = TypeVar("SetupT")
OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT", bound=State)

Opponent = Callable[[Any, Sequence[Action], Random], Action | Advice]
"""A computer player: a function of its side's view, the legal actions and its own random stream."""


class Rules(ABC, Generic[SetupT, OptionsT, StateT]):
    """One way to play a game, such as its battles or its campaign.

    Set-ups, options, states and actions are dataclasses or named tuples, which are saved by field name.
    Renaming a field needs a migration (docs/saves.md).
    """

    game: str
    name: str
    sequence_rule: str  # cited when an action comes out of turn
    sequence: tuple[Step, ...]
    setup_type: type[SetupT]
    options_type: type[OptionsT]
    state_type: type[StateT]
    action_types: tuple[type[Action], ...]
    scenarios: Mapping[str, SetupT]
    opponents: Mapping[str, Opponent]
    has_secrets = True  # without any, two people can watch one screen all the time

    @abstractmethod
    def sides(self, setup: SetupT) -> tuple[str, ...]: ...

    @abstractmethod
    def start(self, setup: SetupT, options: OptionsT) -> StateT:
        """The state at the first decision. Any set-up rolls follow from the first action."""

    @abstractmethod
    def to_act(self, state: StateT) -> str | None: ...

    @abstractmethod
    def stage(self, state: StateT) -> str:
        """The turn and phase, such as "Turn 2, Combat Phase"."""

    @abstractmethod
    def prompt(self, state: StateT) -> str:
        """What the side to act has to decide, in a sentence or two."""

    @abstractmethod
    def actions(self, state: StateT) -> Sequence[Action]:
        """Never empty while the game lasts, and built only from what the side to act may know."""

    @abstractmethod
    def apply(self, state: StateT, action: Action, dice: Dice, log: Log) -> None:
        """Check `action`, carry it out and play on to the next decision.

        `state` is a private copy, thrown away if this raises `IllegalAction`.
        """

    @abstractmethod
    def view(self, state: StateT, side: str) -> Any:
        """What `side` may know, as a value that compares with == and shares nothing mutable with `state`."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    def gamble(self, view: Any, action: Action) -> Callable[[Dice], Hashable] | None:
        """The rule function that `action` would put to the dice, for showing its odds first."""
        return None

    def deputy(self, state: StateT) -> Action | None:
        """The next order of a side that has handed its command to the computer, if such a side is to act."""
        return None

    def fill_caches(self, state: StateT) -> None:
        """Work out the `unsaved` fields of a state that has been read from a file."""
        return


@dataclass(frozen=True)
class Title:
    """A published game. Each game's package has one, named `TITLE`."""

    name: str
    full_name: str
    publisher: str
    rules: tuple[Rules[Any, Any, Any], ...]
