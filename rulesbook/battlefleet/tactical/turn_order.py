"""Who goes first within a phase."""

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Dice, Log, Step


class BothSides(Step[Battle]):
    """A step that asks Ares, and then the Martians, if they have a choice."""

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.waiting = SIDES

    def has_choice(self, battle: Battle, side: str) -> bool:
        return True

    def asks(self, battle: Battle) -> bool:
        return self.has_choice(battle, battle.waiting[0])

    def roll_for_the_lead(self, battle: Battle, rule: str, what: str, dice: Dice, log: Log) -> None:
        """Queue the sides that have something to do. If both have, dice say which is first [21.34]."""
        battle.waiting = tuple([side for side in SIDES if self.has_choice(battle, side)])
        if len(battle.waiting) == 2:
            start = len(dice.rolls)
            first = dice.roll_off(SIDES, f"who {what}", 2)
            if first != battle.side:
                battle.alternate()
            log.add(rule, "Roll for who {}: {}, with {}.", what, first, _Totals(dice.rolls[start:]))


class _Totals(tuple[int, ...]):
    def __str__(self) -> str:
        high, low = sorted(self[-2:], reverse=True)
        return f"{high} against {low}" if len(self) == 2 else f"{high} against {low} after a tie"
