"""Every way that a rule can fall out, found by running the rule itself over every roll."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from rulesbook.core.dice import Dice
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import CELLS_READ, Cell

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

MAX_BRANCHES = 500_000
MAX_ROLLS = 200


@cache
def ways(number: int, sides: int) -> tuple[int, ...]:
    """How many throws give each total, from the lowest up."""
    counts = Counter({0: 1})
    for _ in range(number):
        before, counts = counts, Counter()
        for total, count in before.items():
            counts.update(dict.fromkeys(range(total, total + sides), count))
    return tuple(counts[total] for total in sorted(counts))


class Branch(NamedTuple, Generic[T]):
    result: T
    chance: Fraction
    cells: list[Cell]


class _Odometer(Dice):
    """Dice that step through every series of totals, like the wheels of an odometer."""

    def __init__(self) -> None:
        super().__init__()
        self.wheels: list[list[int]] = []  # [position, positions]
        self.ways = self.throws = 1

    def _total(self, number: int, sides: int, why: str) -> int:
        counts, place = ways(number, sides), len(self.rolls)
        if place == len(self.wheels):
            if place == MAX_ROLLS:
                raise BadInput(f"This rule can roll more than {MAX_ROLLS} times, so it cannot be enumerated.")
            self.wheels.append([0, len(counts)])
        position = self.wheels[place][0]
        self.ways *= counts[position]
        self.throws *= sides**number
        return number + position

    def roll_off(self, names: Sequence[str], why: str, number: int = 1) -> str:
        # Ties could go on for ever, but a roll-off favours nobody.
        return self.pick(names, why)

    def turn(self) -> bool:
        """Move to the next series; False after the last."""
        self.rolls, self.ways, self.throws = [], 1, 1
        while self.wheels and self.wheels[-1][0] + 1 == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def throws(rule: Callable[[Dice], T]) -> Iterator[tuple[T, int, int, list[Cell]]]:
    """Each series of rolls that `rule` can ask for: its result, its ways out of how many, and the cells it read."""
    dice = _Odometer()
    for _ in range(MAX_BRANCHES):
        cells: list[Cell] = []
        token = CELLS_READ.set(cells)  # `cells_read` is too slow for this path
        try:
            result = rule(dice)
        finally:
            CELLS_READ.reset(token)
        yield result, dice.ways, dice.throws, cells
        if not dice.turn():
            return
    raise BadInput(f"The dice can fall in more than {MAX_BRANCHES:,} ways here. Split the rule, or simulate it.")


def branches(rule: Callable[[Dice], T]) -> Iterator[Branch[T]]:
    """`throws`, with each chance as a fraction."""
    return (Branch(result, Fraction(count, out_of), cells) for result, count, out_of, cells in throws(rule))


def chances(rule: Callable[[Dice], H]) -> dict[H, Fraction]:
    """The exact chance of each result of `rule`."""
    found: defaultdict[H, Fraction] = defaultdict(Fraction)
    for branch in branches(rule):
        found[branch.result] += branch.chance
    return dict(found)
