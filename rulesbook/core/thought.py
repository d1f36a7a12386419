"""Long work that can be put down and taken up again, so that a table stays alive with no threads."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from random import Random
from typing import Any, TypeVar

from rulesbook.core.actions import Action, Advice
from rulesbook.core.figures import Figures, using

T = TypeVar("T")

Thought = Generator[None, None, T]
"""It yields wherever it may be put down, and returns its result. No `using` block may span a yield: see `under`."""


def finish(thought: Thought[T]) -> T:
    try:
        while True:
            next(thought)
    except StopIteration as end:
        result: T = end.value
        return result


def under(figures: Figures, thought: Thought[T]) -> Thought[T]:
    """`thought`, with `figures` in force while it runs and not while it is put down."""
    while True:
        with using(figures):
            try:
                next(thought)
            except StopIteration as end:
                result: T = end.value
                return result
        yield


class Thinker(ABC):
    """An opponent that takes its time."""

    @abstractmethod
    def ponder(self, view: Any, actions: Sequence[Action], rng: Random) -> Thought[Advice]: ...

    def __call__(self, view: Any, actions: Sequence[Action], rng: Random) -> Advice:
        return finish(self.ponder(view, actions, rng))
