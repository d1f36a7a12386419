"""The shape that every step and command of the strategic game shares."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.battlefleet.tactical.detachments import Detachment
from rulesbook.battlefleet.tactical.ships import label
from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Instruction


class Command(Instruction[War]):
    """An action of the strategic game, allowed only in the named `stages`."""

    __slots__ = ()

    stages: ClassVar[tuple[str, ...]]


def _nothing(war: War, dice: Dice, log: Log) -> None:
    pass


class Stage(NamedTuple):
    """`begin` says who must decide, if anyone. `end` runs once they all have. Either may queue further jobs."""

    begin: Callable[[War, Dice, Log], None]
    prompt: Callable[[War], str] = lambda war: ""
    actions: Callable[[War], Sequence[Action]] = lambda war: ()
    end: Callable[[War, Dice, Log], None] = _nothing


def ask_its_side(war: War, dice: Dice, log: Log) -> None:
    war.waiting = (war.job.side,)


def detachment(ships: object, rule: str, repeats: bool = False) -> Detachment:
    if not isinstance(ships, tuple) or set(map(type, ships)) != {int}:
        raise IllegalAction(rule, f"Name the ships as a tuple of their numbers, such as (101,), not {ships!r}.")
    if not repeats and len(set(ships)) < len(ships):
        raise IllegalAction(rule, "The same ship is named twice.")
    return Detachment(ships)


def own_units(war: War, numbers: object, rule: str) -> list[Unit]:
    """Units of the side to act, or a refusal that reads the same whether or not the enemy has that number."""
    units = []
    for number in detachment(numbers, rule):
        unit = war.units.get(number)
        if unit is None or unit.side != war.side:
            raise IllegalAction(rule, f"{label(number)} is not yours.")
        units.append(unit)
    return units


def own_ships(war: War, numbers: object, rule: str) -> list[Unit]:
    ships = own_units(war, numbers, rule)
    if not all(ship.is_ship for ship in ships):
        raise IllegalAction(rule, "That takes a ship, not a Base.")
    return ships


def one_of(world: object, rule: str, allowed: Sequence[str] = WORLDS) -> None:
    if world not in allowed:
        raise IllegalAction(rule, f"Choose from {', '.join(allowed)}; not {world!r}.")
