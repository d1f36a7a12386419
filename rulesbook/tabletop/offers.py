"""The legal choices as a board needs them, and the order that is being put together."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from operator import eq
from typing import Any, ClassVar, NamedTuple, TypeVar

from rulesbook.core import Action, Concerns, Menu, Order
from rulesbook.core.actions import parts_of
from rulesbook.core.state import StateT

A = TypeVar("A", bound=Action)


class Series(Order[StateT]):
    """Several orders that the table gives in turn, and that one Undo takes back. A board makes its own kinds.

    The rest are dropped when one is refused, or when play has passed to another phase, side or piece in hand. The
    table asks the rules only about the first, so `bar` says why a later one would be refused.
    """

    @property
    def orders(self) -> Sequence[Action]:
        raise NotImplementedError


class StandingOrder(Series[StateT]):
    """A series that lasts out the phase, while the sides take turns. Each order is chosen when its turn comes."""

    outlasts_phase: ClassVar[bool] = False  # it then stands until `following` ends it, whichever rules are in play

    def following(self, view: StateT) -> Action | None:
        """The next order, or None to ask the player again."""
        raise NotImplementedError


class Draft(NamedTuple):
    """A half-made order. If it comes from a `menu`, each axis with a choice is a dial on the card.

    A board may make up a menu of its own. An axis with no values takes text that the player types, and one whose
    name begins with "_" has no dial, since the board sets it.
    """

    order: Action
    menu: Menu | None = None
    values: tuple[Any, ...] = ()

    @classmethod
    def of(cls, menu: Menu, *values: Any) -> Draft:
        """By default, the menu's first order."""
        values = values or next(iter(menu.combinations()))
        return cls(menu.make(*values), menu, values)

    @property
    def picks(self) -> dict[str, Any]:
        return dict(zip(self.menu.axes, self.values, strict=True)) if self.menu else {}

    def turned(self, **picks: Any) -> Draft:
        """With these values on its axes. If the menu has `only` some orders, the others change as little as can be."""
        assert self.menu
        values = tuple((self.picks | picks).values())
        if self.menu.only is not None:
            places = [place for place, axis in enumerate(self.menu.axes) if axis in picks]
            fitting = (found for found in self.menu.only if all(found[place] == values[place] for place in places))
            values = max(fitting, key=lambda found: tuple(map(eq, found, values)), default=values)
        return Draft.of(self.menu, *values)

    def choices(self, axis: str) -> Sequence[Any]:
        """The values of one axis that go with those on the axes before it."""
        assert self.menu
        if self.menu.only is None or not self.menu.axes[axis]:
            return self.menu.axes[axis]
        place = list(self.menu.axes).index(axis)
        fitting = {found[place] for found in self.menu.only if found[:place] == self.values[:place]}
        return [value for value in self.menu.axes[axis] if value in fitting]


class Offers:
    """`drafts` has each listed order, and the first of each menu. A menu of one axis is a list too."""

    def __init__(self, actions: Sequence[Action], concerns: Callable[[Action], Concerns]) -> None:
        self.actions, self.concerns = actions, concerns

    def __bool__(self) -> bool:
        return bool(len(self.actions))

    @cached_property
    def drafts(self) -> list[Draft]:
        found: list[Draft] = []
        for part in parts_of(self.actions):
            if not isinstance(part, Menu):
                found += map(Draft, part)
            elif len(part.axes) == 1:
                found += [Draft.of(part, *values) for values in part.combinations()]
            else:
                found.append(Draft.of(part))
        return found

    @cached_property
    def _about(self) -> list[tuple[Draft, Concerns]]:
        return [(draft, self.concerns(draft.order)) for draft in self.drafts]

    @cached_property
    def pieces(self) -> list[Hashable]:
        """Those that can be given an order."""
        return list(dict.fromkeys(piece for _, about in self._about for piece in about.pieces))

    def of(self, *kinds: type[Action], piece: Hashable = None, target: Hashable = None) -> list[Draft]:
        """Those of these kinds, given to `piece` and aimed at `target`. Whatever is not named may be anything."""
        return [
            draft
            for draft, about in self._about
            if (not kinds or isinstance(draft.order, kinds))
            and (piece is None or piece in about.pieces)
            and (target is None or target == about.target)
        ]

    def first(self, *kinds: type[Action], piece: Hashable = None, target: Hashable = None) -> Draft | None:
        return next(iter(self.of(*kinds, piece=piece, target=target)), None)

    def orders(self, kind: type[A]) -> list[A]:
        return [draft.order for draft in self.drafts if isinstance(draft.order, kind)]

    @cached_property
    def general(self) -> list[Draft]:
        """Those that are given to no piece."""
        return [draft for draft, about in self._about if not about.pieces]
