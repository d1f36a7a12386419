"""What campaign rules share: the result of trying something, and the tables that say what went wrong."""

from dataclasses import dataclass

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.damage import settle, take_damage
from rulesbook.core import Bar, Cell, Dice, Log, load_table
from rulesbook.core.errors import BadInput, IllegalAction, whole_number
from rulesbook.core.events import Events
from rulesbook.core.tables import Key

USUAL_SKILL = 4
DESTROYED = "destroyed"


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


def knock(craft: Craft, points: int, facing: str, dice: Dice, log: Log) -> Craft:
    """Damage from a collision or a fall, which never comes in the blocks of a weapons bay."""
    return take_damage(craft, points, facing, dice, log, is_bay=False)


def require(condition: object, rule: str, reason: str) -> None:
    if not condition:
        raise IllegalAction(rule, reason)


def bar_if_wrecked(craft: Craft, rule: str) -> Bar | None:
    if not isinstance(craft, Craft):
        raise BadInput(f"This needs a craft, not {craft!r}. Make one from a name or a design with new_craft.")
    return Bar(rule, "{} has been destroyed.", craft) if craft.fate else None
