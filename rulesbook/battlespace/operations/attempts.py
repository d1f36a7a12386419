"""What campaign rules share: a 2d6 roll against a target number, and the result of trying something."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.damage import settle
from rulesbook.core.chance import chances
from rulesbook.core.dice import Dice
from rulesbook.core.errors import BadInput, IllegalAction, whole_number
from rulesbook.core.events import Events, Log, Modifier, Total
from rulesbook.core.figures import Cell
from rulesbook.core.tables import Key, load_table

USUAL_SKILL = 4
DESTROYED = "destroyed"


class Check(NamedTuple):
    target: Total
    roll: int

    @property
    def margin(self) -> int:
        """By how much it succeeded; negative if it failed."""
        return self.roll - self.target.value

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    @property
    def failure(self) -> int:
        """The Margin of Failure; 0 for a success."""
        return max(0, -self.margin)

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.target.modifiers

    def __repr__(self) -> str:
        return f"needs {self.target}, rolls {self.roll}"


def check(target: Total, dice: Dice, why: str) -> Check:
    return Check(target, dice.roll(why, 2))


def check_odds(target: Total, name: Callable[[Check], str]) -> dict[str, Fraction]:
    """The exact chance of each result of one roll, as `name` calls them."""
    return chances(lambda dice: name(check(target, dice, "")))


def pilot(skill: int) -> tuple[str, int]:
    """The first term of a Piloting roll's target. Lower is better."""
    return "Piloting", whole_number("The Piloting target number", skill, 0, 12)


@dataclass(frozen=True, repr=False)
class Attempt:
    """How it went: `result` in a few words, the craft afterwards, and the events that tell the story."""

    result: str
    craft: Craft
    events: Events

    def __repr__(self) -> str:
        return repr(self.events)

    def _repr_html_(self) -> str:
        return self.events._repr_html_()


class Row:
    """One row of a results table. `cells` are those read so far, for the event that reports them."""

    def __init__(self, table: str, *keys: Key) -> None:
        self._table, self._keys = load_table("battlespace", table), keys
        self.cells: tuple[Cell, ...] = ()

    def __getitem__(self, column: str) -> str:
        self.cells += (self._table.cell(*self._keys, column),)
        return self.cells[-1].value

    def number(self, column: str) -> int:
        return int(self[column])


def cross_out(craft: Craft, system: str, boxes: int | str, dice: Dice, log: Log) -> Craft:
    """Mark so many boxes of a system, or all for "destroyed". A craft without the system is spared."""
    number = craft.boxes(system) if boxes == DESTROYED else int(boxes)
    return settle(craft, craft.with_damage(system, number), dice, log) if number and craft.boxes(system) else craft


def require(condition: object, rule: str, reason: str) -> None:
    if not condition:
        raise IllegalAction(rule, reason)


def require_afloat(craft: Craft, rule: str) -> None:
    if not isinstance(craft, Craft):
        raise BadInput(f"This needs a craft, not {craft!r}. Make one from a name or a design with new_craft.")
    require(not craft.fate, rule, f"{craft} has been destroyed.")
