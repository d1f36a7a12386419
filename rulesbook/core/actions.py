"""Actions, and lazy lists of them that the table can lay out as menus."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product, starmap
from typing import Any, ClassVar, NamedTuple, TypeVar, overload


class Action:
    """Base of all actions. Each is a frozen dataclass that reads well under str()."""

    __slots__ = ()

    heading: ClassVar[str] = ""  # many actions with one heading fold into one button
    is_last_resort: ClassVar[bool] = False  # it moves play on, but at a price, so the table does not stress it
    is_pass: ClassVar[bool] = False  # it only moves play on, in a step whose first offer does more
    is_report: ClassVar[bool] = False  # it tells what happened on a real table, so the coach does not judge it
    secret: ClassVar[bool] = False  # the other sides must not learn which one was chosen
    is_well_typed: ClassVar[bool] = True  # its fields need no checking. An order's do, unless the rules offered it


A = TypeVar("A", bound=Action)


def as_offered(order: A) -> A:
    """Mark an order that the rules made, whose fields need no checking. The conformance tests hold offers to this."""
    object.__setattr__(order, "is_well_typed", True)
    return order


@dataclass(frozen=True, slots=True)
class EnterRoll(Action):
    """The total of real dice, typed in."""

    total: int

    is_last_resort = True  # no total is to be preferred

    def __str__(self) -> str:
        return f"Rolled {self.total}"


class Advice(NamedTuple):
    """An opponent's choice and its reason, which the hint button shows."""

    action: Action
    reason: str


class _Lazy(Sequence[Action]):
    __slots__ = ("_length",)
    _length: int

    def _at(self, index: int) -> Action:
        raise NotImplementedError

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> list[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | list[Action]:
        if type(index) is int and 0 <= index < self._length:
            action = self._at(index)
            return action if action.is_well_typed else as_offered(action)
        places = range(self._length)[index]
        return self._at(places) if isinstance(places, int) else list(map(self._at, places))

    def __repr__(self) -> str:
        more = [f"... and {self._length - 12:,} more"] if self._length > 12 else []
        return "\n".join([*map(str, self[:12]), *more])


class Menu(_Lazy):
    """`make(a, b, ...)` for every combination of the `axes`' values, or `only` for the listed ones.

    The table shows a dial an axis. Menus that share a `heading` are told apart by `subject`.
    """

    __slots__ = ("axes", "heading", "make", "only", "subject")

    def __init__(
        self,
        heading: str,
        make: Callable[..., Action],
        axes: Mapping[str, Sequence[Any]],
        subject: object = "",
        only: Sequence[tuple[Any, ...]] | None = None,
    ) -> None:
        self.heading = heading
        self.make = make
        self.axes = axes
        self.subject = subject
        self.only = only
        if only is None:
            length = 1
            for values in axes.values():
                length *= len(values)
            self._length = length
        else:
            self._length = len(only)

    def _at(self, index: int) -> Action:
        if self.only is not None:
            return self.make(*self.only[index])
        if len(self.axes) == 1:
            [values] = self.axes.values()
            return self.make(values[index])
        picks = []
        for values in list(self.axes.values())[::-1]:
            index, place = divmod(index, len(values))
            picks.append(values[place])
        return self.make(*picks[::-1])

    def __iter__(self) -> Iterator[Action]:
        return starmap(self.make, self.combinations())

    def combinations(self) -> Iterable[tuple[Any, ...]]:
        """The values on the axes that spell each action."""
        return product(*self.axes.values()) if self.only is None else self.only

    @property
    def kind(self) -> type[Action]:
        """The class of its actions."""
        return type(self[0])


class Actions(_Lazy):
    """Lists and menus, end to end. The first action should be the one that moves play on."""

    __slots__ = ("parts",)

    def __init__(self, *parts: Sequence[Action]) -> None:
        self.parts = parts
        length = 0
        for part in parts:
            length += part._length if type(part) is Menu else len(part)
        self._length = length

    def _at(self, index: int) -> Action:
        for part in self.parts:
            size = part._length if type(part) is Menu else len(part)
            if index < size:
                return part._at(index) if type(part) is Menu else part[index]
            index -= size
        raise IndexError(index)

    def __iter__(self) -> Iterator[Action]:
        return chain.from_iterable(self.parts)


class Deferred(Actions):
    """Actions that are not listed until they are read. Most computer players never look."""

    def __init__(self, listing: Callable[[], Sequence[Action]]) -> None:
        self._listing = listing

    def __getattr__(self, name: str) -> Any:
        if name not in ("parts", "_length"):
            raise AttributeError(name)
        listed = self._listing()
        Actions.__init__(self, *(listed.parts if isinstance(listed, Actions) else (listed,)))
        return getattr(self, name)


Kinds = frozenset[type[Action]]


def parts_of(actions: Sequence[Action]) -> Iterator[Sequence[Action]]:
    """The lists and menus that are not empty."""
    if isinstance(actions, Actions):
        for part in actions.parts:
            yield from parts_of(part)
    elif len(actions):
        yield actions


def _of_kinds(kinds: Kinds, actions: Sequence[Action]) -> Iterator[Sequence[Action]]:
    for part in parts_of(actions):
        if isinstance(part, Menu):
            yield part if part.kind in kinds else ()
        else:
            yield [action for action in part if type(action) in kinds]


def offers_any(kinds: Kinds, actions: Sequence[Action]) -> bool:
    return any(map(len, _of_kinds(kinds, actions)))


def way_on(actions: Sequence[Action]) -> list[Action]:
    """The one offer, if there are any, that only moves play on: a pass, or else the first."""
    listed = (action for part in parts_of(actions) if not isinstance(part, Menu) for action in part)
    return [action for action in listed if action.is_pass][:1] or list(actions[:1])


def narrowed(kinds: Kinds, actions: Sequence[Action]) -> Actions:
    """Those of these kinds, and always the `way_on`."""
    return Actions([action for action in way_on(actions) if type(action) not in kinds], *_of_kinds(kinds, actions))
