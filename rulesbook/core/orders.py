"""An order: an action that holds its own rule."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, dataclass_transform, get_type_hints

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import Bar
from rulesbook.core.events import Log
from rulesbook.core.plain_data import well_typed
from rulesbook.core.state import StateT

T = TypeVar("T")

# An order marks its fields with these, as in `ships: Who[tuple[int, ...]]` or `target: Whom[str | None]`.
Who = Annotated[T, "pieces"]  # the piece that is given the order, or a tuple of them
Whom = Annotated[T, "target"]  # the piece that it is aimed at
Where = Annotated[T, "place"]  # a hex, a cube, a point or a world

Forecast = Callable[[Dice], Hashable]
"""A rule that waits only for its dice. Running it over every roll gives the odds."""


class Concerns(NamedTuple):
    """What an order has to do with, so that a board need not read its words."""

    pieces: tuple[Any, ...] = ()
    target: Any = None
    place: Any = None


def _find_roles(kind: type) -> dict[str, str]:
    hints = get_type_hints(kind, include_extras=True)
    marks = ((mark, name) for name, hint in hints.items() for mark in getattr(hint, "__metadata__", ()))
    return {mark: name for mark, name in marks if mark in Concerns._fields}


_roles: Callable[[type], dict[str, str]] = cache(_find_roles)


@dataclass_transform(frozen_default=True)
class Order(Action, Generic[StateT]):
    """Each kind is a frozen dataclass, whose fields have been checked before any of these methods is called."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"revalidate_instances": "always"}
    _typed: ClassVar[Any] = None  # `typed` keeps its answer here, since an opponent gives many an order again and again

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        kind: Any = dataclass(frozen=True)(cls)
        cls.is_well_typed = not fields(kind)

    def typed(self) -> Self:
        """This order with its fields as their declared types, or `BadInput`."""
        typed: Self = self._typed
        if typed is None:
            typed = well_typed(self)
            try:
                hash(self)
            except TypeError:  # it holds a list or the like, which its maker may yet change
                return typed
            object.__setattr__(self, "_typed", typed)
        return typed

    def bar(self, state: StateT, /) -> Bar | None:
        """Why the side to act may not do this, or None if it may. It changes nothing, and uses no other side's secret.

        This is the only place where an order is refused. The offers are filtered by it, or by the parts it is made of.
        """
        return None

    def carry_out(self, state: StateT, dice: Dice, log: Log, /) -> None:
        """Change `state`, which is a private copy, and tell the log."""
        raise NotImplementedError

    def forecast(self, view: StateT, /) -> Forecast | None:
        """The roll that `carry_out` would make, if its odds are worth showing first."""
        return None

    def concerns(self, view: StateT, /) -> Concerns:
        """By default, the fields that are marked `Who`, `Whom` and `Where`."""
        found = {role: getattr(self, name) for role, name in _roles(type(self)).items()}
        pieces = found.pop("pieces", view.in_hand)
        return Concerns(pieces if isinstance(pieces, tuple) else (pieces,), **found)


def allowed(state: StateT, orders: Iterable[Order[StateT]]) -> list[Action]:
    """Those of `orders` that nothing bars."""
    return [order for order in orders if not order.bar(state)]


def first_bar(bars: Iterable[Bar | None]) -> Bar | None:
    return next(filter(None, bars), None)
