"""Dice that rules are handed: seeded, or scripted from an example or a real table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from rulesbook.core.errors import RulesbookError, whole_number

T = TypeVar("T")

_BLANK_HASH = blake2b(digest_size=8)  # copying it is quicker than making another


class Throw(NamedTuple):
    """A call for dice: how many, with how many sides, and what for."""

    number: int
    sides: int
    why: str

    @property
    def totals(self) -> range:
        return range(self.number, self.number * self.sides + 1)

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f" for {self.why}" if self.why else "")


class RollNeeded(RulesbookError):
    """The script has run out; `throw` says what to roll next, and `side` whose roll it is, if it is anyone's."""

    side = ""

    def __init__(self, throw: Throw) -> None:
        super().__init__(throw)
        self.throw = throw

    def __str__(self) -> str:
        return f"One more roll is needed: {self.throw}."


@contextmanager
def rolled_by(side: str) -> Iterator[None]:
    """Around rolls that belong to `side`, whoever's action has led to them."""
    try:
        yield
    except RollNeeded as need:
        need.side = side
        raise


class Dice(ABC):
    """A source of rolls. `rolls` lists the totals given so far."""

    __slots__ = ("rolls",)

    def __init__(self) -> None:
        self.rolls: list[int] = []

    @abstractmethod
    def _total(self, number: int, sides: int, why: str) -> int: ...

    def roll(self, why: str = "", number: int = 1, sides: int = 6) -> int:
        """The total of `number` dice. `why` is shown to a player who rolls real ones."""
        total = self._total(number, sides, why)
        self.rolls.append(total)
        return total

    def pick(self, items: Sequence[T], why: str = "") -> T:
        """One of `items` at random, by a die with that many sides."""
        return items[0] if len(items) == 1 else items[self.roll(why, sides=len(items)) - 1]

    def roll_off(self, names: Sequence[str], why: str, number: int = 1) -> str:
        """Whoever rolls highest; those who tie for it roll again."""
        while len(names) > 1:
            totals = [self.roll(f"{why} ({name})", number) for name in names]
            best = max(totals)
            names = [name for name, total in zip(names, totals, strict=True) if total == best]
        return names[0]


class SeededDice(Dice):
    """Each roll depends only on the seed and its place in the series, so a game copies for free."""

    __slots__ = ("_seed", "_start")

    def __init__(self, seed: int, start: int = 0) -> None:
        self.rolls = []
        self._seed = seed
        self._start = start

    def _total(self, number: int, sides: int, why: str) -> int:
        place = self._start + len(self.rolls)
        total = 0
        for die in range(number):
            total += self._face(place, die, sides)
        return total

    def _face(self, place: int, die: int, sides: int) -> int:
        hashed = _BLANK_HASH.copy()
        hashed.update(b"%d %d %d" % (self._seed, place, die))
        return 1 + int.from_bytes(hashed.digest()) % sides

    def faces(self, place: int, number: int, sides: int) -> tuple[int, ...]:
        """What each die showed in the roll at `place` in the series."""
        return tuple(self._face(place, die, sides) for die in range(number))


class ScriptedDice(Dice):
    """Gives the listed totals in order, then those of the dice `after`, or with none raises `RollNeeded`."""

    __slots__ = ("_after", "_script")

    def __init__(self, script: Iterable[int], after: Dice | None = None) -> None:
        self.rolls = []
        self._script, self._after = tuple(script), after

    @property
    def unused(self) -> tuple[int, ...]:
        return self._script[len(self.rolls) :]

    def _total(self, number: int, sides: int, why: str) -> int:
        throw = Throw(number, sides, why)
        if len(self.rolls) >= len(self._script):
            if self._after:
                return self._after.roll(why, number, sides)
            raise RollNeeded(throw)
        return whole_number(f"The roll of {throw}", self._script[len(self.rolls)], number, number * sides)


def rolls(*totals: int) -> ScriptedDice:
    """Dice that give these totals, in order: `rolls(5, 3)`."""
    return ScriptedDice(totals)
