"""A game's past, as a chain of moments that copies of the game can share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulesbook.core.actions import Action
from rulesbook.core.events import Event


class Moment(NamedTuple):
    """A state, and the step from `before` that led to it."""

    before: Moment | None
    state: Any
    side: str | None = None
    action: Action | None = None
    rolls: tuple[int, ...] = ()
    events: Sequence[Event] = ()
    revealed: bool = False
    rolled: int = 0  # rolls since the game began
    followed: Sequence[Action] = ()  # what a deputy went on to do, in the same step
    script: tuple[int, ...] | None = None  # scripted rolls still unused; None with seeded dice
    earlier: tuple[Any, ...] | None = None  # saved moves that today's rules could not replay

    def history(self) -> list[Moment]:
        """Every moment from the first to this one."""
        moments = [self]
        while (before := moments[-1].before) is not None:
            moments.append(before)
        return moments[::-1]

    def __repr__(self) -> str:
        return f"<Moment after {self.side}'s move>"
