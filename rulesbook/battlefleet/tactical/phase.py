"""The shape that every phase and order of the tactical game shares."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.actions import Action, Instruction
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log


class Order(Instruction[Battle]):
    """An action of the tactical game, allowed only in the named `phases`."""

    __slots__ = ()

    phases: ClassVar[tuple[str, ...]]


class Phase:
    name: ClassVar[str]
    title: ClassVar[str]

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Say who acts, in what order."""
        battle.waiting = SIDES

    def has_choice(self, battle: Battle, side: str) -> bool:
        """Whether to ask `side`. It must not depend on secret orders, or skipping would give them away."""
        return False

    def prompt(self, battle: Battle) -> str:
        raise NotImplementedError

    def actions(self, battle: Battle) -> Sequence[Action]:
        raise NotImplementedError

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        """Runs once neither side has anything left to decide."""


class Detachment(tuple[int, ...]):
    """The numbers of ships that take one order together."""

    __slots__ = ()

    def __str__(self) -> str:
        if len(self) == 1:
            return label(self[0])
        listed = list(Counter(self))
        more = f" and {len(listed) - 5} more" if len(listed) > 6 else ""
        return ", ".join(map(str, listed[:5] if more else listed)) + more


def detachment(ships: object, rule: str, repeats: bool = False) -> Detachment:
    """`ships` checked as a tuple of ship numbers."""
    if not isinstance(ships, tuple) or set(map(type, ships)) != {int}:
        raise IllegalAction(rule, f"Name the ships as a tuple of their numbers, such as (101,), not {ships!r}.")
    if not repeats and len(set(ships)) < len(ships):
        raise IllegalAction(rule, "The same ship is named twice.")
    return Detachment(ships)


def first_player(battle: Battle, phase: Phase, rule: str, what: str, dice: Dice, log: Log) -> None:
    """Queue the sides that have something to do, rolling for the lead if both have [21.34]."""
    battle.waiting = tuple(side for side in SIDES if phase.has_choice(battle, side))
    if len(battle.waiting) == 2:
        start = len(dice.rolls)
        first = dice.roll_off(SIDES, f"who {what}", 2)
        if first != battle.side:
            battle.alternate()
        log.add(rule, "Roll for who {}: {}, with {}.", what, first, _Totals(dice.rolls[start:]))


class _Totals(tuple[int, ...]):
    def __str__(self) -> str:
        return " against ".join(map(str, sorted(self[-2:], reverse=True))) + " after a tie" * (len(self) > 2)
