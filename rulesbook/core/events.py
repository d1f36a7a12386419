"""Events: results that carry their own explanation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any, NamedTuple

from rulesbook.core.dice import Dice
from rulesbook.core.figures import UNPRINTED, Cell, Source
from rulesbook.core.plain_data import maker


class Modifier(NamedTuple):
    label: str
    value: int


_modifier = maker(Modifier)


class Total(NamedTuple):
    """A sum of labelled modifiers, so that the explanation and the result cannot disagree."""

    modifiers: tuple[Modifier, ...]

    @classmethod
    def of(cls, *terms: tuple[str, int]) -> Total:
        """The first term and each later one that is not zero."""
        kept: list[Modifier] = []
        for term in terms:
            if term[1] or not kept:
                kept.append(_modifier(term))
        return cls(tuple(kept))

    @property
    def value(self) -> int:
        total = 0
        for _, value in self.modifiers:
            total += value
        return total

    def __str__(self) -> str:
        first, *rest = self.modifiers
        terms = "".join(f" {'−' if value < 0 else '+'} {label} {abs(value)}" for label, value in rest)
        return f"{first.label} {first.value}" + (f"{terms} = {self.value}" if rest else "")


class Event(NamedTuple):
    """Something that happened. The text is made from `template` and `parts` only when it is read.

    A part may offer `cells` and `modifiers` of its own, as the result of a shot does.
    """

    rule: str
    template: str
    parts: tuple[Any, ...] = ()
    rolls: tuple[int, ...] = ()
    rests_on: tuple[Cell, ...] = ()
    only: tuple[str, ...] | None = None  # the sides that may read it; None for all
    kind: str = ""  # "heading", or a game's own tag for what its widgets draw
    shows: Mapping[str, Any] | None = None  # what they draw it from, as plain data

    @property
    def text(self) -> str:
        return self.template.format(*self.parts)

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(modifier for part in self.parts for modifier in getattr(part, "modifiers", ()))

    @property
    def cells(self) -> tuple[Cell, ...]:
        found = [(part,) if isinstance(part, Cell) else getattr(part, "cells", ()) for part in self.parts]
        return (*(cell for cells in found for cell in cells), *self.rests_on)

    @property
    def unprinted(self) -> tuple[Source, ...]:
        """Which of `borrowed`, `house` and `variant` this result rests on."""
        return unprinted_sources(self.cells)

    def __str__(self) -> str:
        mark = f" (rests on {' and '.join(self.unprinted)} figures)" if self.unprinted else ""
        return f"{self.text} [{self.rule}]{mark}"

    def __repr__(self) -> str:
        return str(self)


_event = maker(Event)


def event_from(jotting: tuple[Any, ...]) -> Event:
    """What a `Log` has jotted down, as an event."""
    rule, template, rolls, rests_on, only, kind, shows, *parts = jotting
    return _event((rule, template, tuple(parts), rolls, rests_on, only, kind, shows))


def unprinted_sources(cells: Iterable[Cell]) -> tuple[Source, ...]:
    sources = {cell.source for cell in cells}
    return tuple(source for source in UNPRINTED if source in sources)


def resting_on(cells: Iterable[Cell]) -> str:
    """A footnote, unless every one is printed."""
    return f"Rests on {' and '.join(sources)} figures." if (sources := unprinted_sources(cells)) else ""


class Events(tuple[Event, ...]):
    """A log that prints a line an event."""

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Events(found) if isinstance(index, slice) else found

    def __repr__(self) -> str:
        return "\n".join(map(str, self))

    def _repr_html_(self) -> str:
        return "".join(f"<div>{escape(str(event))}</div>" for event in self)


class Log:
    """Collects the events of one step. Each event takes the dice rolled since the one before.

    Until it is read, each is a jotting: one flat, plain tuple. The garbage collector soon stops following those,
    but never a named one, and a long game has thousands.
    """

    __slots__ = ("_dice", "_seen", "jottings", "revealed")

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._seen = 0
        self.jottings: list[tuple[Any, ...]] = []
        self.revealed = False

    @property
    def events(self) -> list[Event]:
        return list(map(event_from, self.jottings))

    def add(
        self,
        rule: str,
        template: str,
        *parts: Any,
        rests_on: tuple[Cell, ...] = (),
        only: tuple[str, ...] | None = None,
        kind: str = "",
        shows: Mapping[str, Any] | None = None,
    ) -> None:
        """Record an event. Parts must never change afterwards; users' names go in parts, never the template."""
        rolls: tuple[int, ...] = ()
        if so_far := self._dice.rolls:
            rolls, self._seen = tuple(so_far[self._seen :]), len(so_far)
        self.jottings.append((rule, template, rolls, rests_on, only, kind, shows, *parts))

    def retell(self, events: Iterable[Event]) -> None:
        """Add those of another log."""
        self.jottings += [(rule, template, *others, *parts) for rule, template, parts, *others in events]

    def reveal(self) -> None:
        """Mark this step as showing a secret, so that it cannot be undone in play."""
        self.revealed = True
