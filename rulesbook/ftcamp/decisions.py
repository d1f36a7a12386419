"""What the referee's steps and orders have in common."""

from collections.abc import Sequence
from typing import ClassVar

from rulesbook.core import Action, Bar, Dice, Log, Order, Step, Who
from rulesbook.ftcamp.state import Battle, Craft
from rulesbook.ftcamp.surface import EDGES


class Decision(Step[Battle]):
    """A step that asks the players something."""

    stage: str  # how `game.stage` ends; a `title` is the wording of the player aid
    question: str  # the prompt, with {} for the job's subject
    choices: Sequence[Action]  # the offers, if they are always the same

    def prompt(self, battle: Battle) -> str:
        return self.question.format(battle.job.subject)

    def offers(self, battle: Battle) -> Sequence[Action]:
        return list(self.choices)


class Round(Decision):
    """A decision that is put to every player in turn."""

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = tuple(battle.alliances)

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        Done().carry_out(battle, dice, log)


class Done(Order[Battle]):
    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()
        battle.placing, battle.reported = battle.placing[1:], ()

    def __str__(self) -> str:
        return "Done"


class CraftOrder(Order[Battle]):
    """An order or a report for a craft on the table. The offers have the craft to hand, and ask only `bar_for`."""

    name: Who[str]

    rule: ClassVar[str]
    is_for_any_player: ClassVar[bool] = False

    def bar(self, battle: Battle) -> Bar | None:
        absent = bar_to_naming(battle, self.name, self.rule, self.is_for_any_player)
        return absent or self.bar_for(battle, battle.craft[self.name])

    def bar_for(self, battle: Battle, craft: Craft) -> Bar | None:
        raise NotImplementedError


def bar_to_naming(battle: Battle, name: str, rule: str, is_for_any_player: bool = False) -> Bar | None:
    """A hidden craft gets the same refusal as one that does not exist."""
    craft = battle.craft.get(name)
    if craft is None or not craft.is_on_table:
        return Bar(rule, "There is no craft called {!r} on the table.", name)
    if craft.player != battle.side and not is_for_any_player:
        return Bar(rule, "{} belongs to {}.", name, craft.player)
    return None


def out_of_range(rule: str, what: str, value: float, low: int, high: int) -> Bar | None:
    return None if low <= value <= high else Bar(rule, "{} must be from {} to {}.", what, low, high)


def no_such_edge(rule: str, edge: str) -> Bar | None:
    return None if edge in EDGES else Bar(rule, "The edges are {}; not {!r}.", ", ".join(EDGES), edge)
