"""A roll against a target number. Play, the log and the odds all use this one."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rulesbook.core.chance import chances
from rulesbook.core.dice import Dice
from rulesbook.core.events import Modifier, Total
from rulesbook.core.figures import Cell
from rulesbook.core.plain_data import maker


class Check(NamedTuple):
    """So many `dice`, plus `bonuses`, must reach `target`. `cells` are where those numbers come from."""

    target: Total
    dice: int = 2
    bonuses: tuple[Modifier, ...] = ()
    cells: tuple[Cell, ...] = ()

    @property
    def needs(self) -> int:
        """The least that the dice themselves must show."""
        needed = self.target.value
        for bonus in self.bonuses:
            needed -= bonus.value
        return needed

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.target.modifiers + self.bonuses

    @property
    def chance(self) -> Fraction:
        return _chance(self.dice, self.needs)

    def roll(self, dice: Dice, why: str = "") -> Checked:
        return _checked((self, dice.roll(why, self.dice)))


class Checked(NamedTuple):
    """A check and what its dice showed. As a part of an event, it supplies the modifiers and cells."""

    check: Check
    roll: int

    @property
    def margin(self) -> int:
        """By how much it succeeded; negative if it failed."""
        return self.roll - self.check.needs

    @property
    def passed(self) -> bool:
        return self.roll >= self.check.needs

    @property
    def failure(self) -> int:
        """By how much it failed; 0 for a success."""
        return max(0, -self.margin)

    @property
    def target(self) -> Total:
        return self.check.target

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.check.modifiers

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.check.cells

    def __repr__(self) -> str:
        rolled = Total((Modifier("rolls", self.roll), *self.check.bonuses))
        return f"needs {self.target}, {rolled}"


_checked = maker(Checked)


@lru_cache(maxsize=256)
def _chance(number: int, needs: int) -> Fraction:
    """Opponents ask for the same few odds again and again."""
    plain = Check(Total.of(("target", needs)), number)
    return chances(lambda dice: plain.roll(dice).passed).get(True, Fraction(0))
