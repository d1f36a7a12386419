"""What the state of every game has: where it is in the sequence of play, and how it ended."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Any, NamedTuple, Self, TypeVar, Union, get_args, get_origin, get_type_hints

from rulesbook.core.copying import copier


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


class Job(NamedTuple):
    """A step that is in hand or due, by its name, with its particulars if it has any."""

    step: str
    side: str = ""
    subject: str = ""  # a world or a ship
    number: int = 0
    table: str = ""  # to roll on


def _find_dicts(kind: type) -> tuple[str, ...]:
    dicts = []
    for name, hint in get_type_hints(kind).items():
        choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        classes = [cls for choice in choices if isinstance(cls := get_origin(choice) or choice, type)]
        if len(choices) == len(classes) == 1 and issubclass(classes[0], dict):
            dicts.append(name)
        elif any(issubclass(cls, dict | list | set) for cls in classes):
            raise TypeError(f"Copies would share {kind.__name__}.{name}. Make it a tuple or a plain dict.")
    return tuple(dicts)


def _find_mappings(kind: type) -> tuple[str, ...]:
    return tuple(name for name, hint in get_type_hints(kind).items() if get_origin(hint) is Mapping)


_copier: Callable[[type], Callable[[Any], Any]] = cache(lambda kind: copier(kind, own=_find_dicts(kind)))
_mapping_fields: Callable[[type], tuple[str, ...]] = cache(_find_mappings)


@dataclass(kw_only=True)
class State:
    """A game at one moment. Each field is a dict or is immutable, and so is what the dicts hold."""

    job: Job
    agenda: tuple[Job, ...] = ()
    waiting: tuple[str, ...] = ()  # the sides, or the units, that have still to finish the job
    turn: int = 1
    outcome: Outcome | None = None

    def copy(self) -> Self:
        """A copy that the rules may change freely. It has its own dicts, and shares everything else."""
        twin: Self = _copier(type(self))(self)
        return twin

    def apart(self) -> Self:
        """A copy that has its own mappings too, for a player's code, which might write in them."""
        twin = self.copy()
        for name in _mapping_fields(type(self)):
            setattr(twin, name, dict(getattr(twin, name)))
        return twin

    @property
    def to_act(self) -> str | None:
        """The side that must decide; None once the game is over.

        Override this if units are waiting and not sides, or if an interruption asks somebody else.
        """
        return self.waiting[0] if self.waiting else None

    @property
    def side(self) -> str:
        """The side whose part of the job this is, even while an interruption asks another."""
        return self.waiting[0]

    @property
    def in_hand(self) -> tuple[Any, ...]:
        """The pieces that an order concerns if it names none, such as the ship whose move it is."""
        return ()

    def finish(self) -> None:
        """The first of those waiting has done."""
        self.waiting = self.waiting[1:]

    def do_next(self, *jobs: Job) -> None:
        """Do these, in order, once the job in hand has ended and before anything else that is due."""
        self.agenda = jobs + self.agenda

    def end(self, outcome: Outcome) -> None:
        """The one way to end a game."""
        self.outcome, self.waiting, self.agenda = outcome, (), ()


@dataclass(kw_only=True)
class Theatre(State):
    """The state of a war or campaign, within which battles are fought by other rules."""

    battle: Any = None

    def copy(self) -> Self:
        twin = State.copy(self)
        twin.battle = self.battle and self.battle.copy()
        return twin


StateT = TypeVar("StateT", bound=State)
TheatreT = TypeVar("TheatreT", bound=Theatre)
