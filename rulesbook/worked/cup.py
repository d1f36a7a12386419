"""The dice of one story: the book's, or a reader's in their place."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulesbook.core.dice import Dice, RollNeeded, Throw
from rulesbook.core.errors import BadInput, whole_number

_MOST_ROLLS = 1000


class Ours(int):
    """A roll that the book does not give, so that the story says it is of our choosing."""


class Rolled(NamedTuple):
    total: int
    throw: Throw
    is_ours: bool = False

    def __str__(self) -> str:
        return f"{self.total} ({self.throw}{'; our roll' * self.is_ours})"


class Cup:
    """`given` replaces the story's own rolls, in order.

    If it `is_lenient`, a roll that is missing or does not fit is made up and a spare one is dropped: a reader who
    changes one die cannot know which others will then be wanted.
    """

    def __init__(self, given: Iterable[int] | None = None, is_lenient: bool = False) -> None:
        self._given, self._is_lenient = None if given is None else deque(given), is_lenient
        self._handfuls: list[Handful] = []
        self.rolled: list[Rolled] = []  # those that a reader may change
        self.untold: list[Rolled] = []

    def handful(self, script: Sequence[int], then: int | None = None, sides: Sequence[str] = ()) -> "Handful":
        self._handfuls.append(Handful(self, script, then, sides))
        return self._handfuls[-1]

    def draw(self, throw: Throw, scripted: int | None) -> Rolled:
        total = scripted if self._given is None else self._given.popleft() if self._given else None
        if self._is_lenient:
            # Not always the same, or a tie that is rolled again would never end.
            middle = Ours(throw.totals[len(throw.totals) // 2 - len(self.rolled) % 2])
            total = next(it for it in (total, scripted, middle) if it in throw.totals)
        if total is None:
            raise RollNeeded(throw)
        whole_number(f"The roll of {throw}", total, throw.totals[0], throw.totals[-1])
        self.rolled.append(Rolled(int(total), throw, isinstance(total, Ours)))
        return self.rolled[-1]

    def check_empty(self) -> None:
        """A roll too many means that the example is not the one that was meant."""
        left = [total for it in self._handfuls for total in it.unused] if self._given is None else self._given
        if left and not self._is_lenient:
            used = "; ".join(map(str, self.rolled)) or "none"
            raise BadInput(f"These rolls are left over: {', '.join(map(str, left))}. The rules used: {used}.")


class Handful(Dice):
    """The rolls of one move or call. When `script` runs out, each die shows `then`, if that is given.

    The exception is a roll-off between `sides` that has tied, which would otherwise never end.
    """

    def __init__(self, cup: Cup, script: Sequence[int], then: int | None, sides: Sequence[str]) -> None:
        super().__init__()
        self._cup, self._script, self._then = cup, script, then
        self._sides, self._stake = sides, ""
        self._asked: list[str] = []  # the latest rolls for that stake

    def _is_rolled_again(self, why: str) -> bool:
        """A roll-off asks each side in turn, as in "the initiative (Blue)" or "the Initiative of Blue"."""
        stakes = (why.removesuffix(end) for side in self._sides for end in (f" ({side})", f" of {side}"))
        if (stake := min(stakes, key=len, default=why)) == why or stake != self._stake:
            self._stake, self._asked = stake, []
        self._asked.append(why)
        return self._asked.count(why) > 1 and len(set(self._asked)) > 1

    @property
    def unused(self) -> Sequence[int]:
        return self._script[len(self.rolls) :]

    def _total(self, number: int, sides: int, why: str) -> int:
        throw, is_tied = Throw(number, sides, why), self._is_rolled_again(why)
        if self._then and not self.unused:
            if len(self.rolls) > _MOST_ROLLS:
                raise BadInput(f"With every further die showing {self._then}, the rolling never ends.")
            total = throw.totals[len(self.rolls) % len(throw.totals)] if is_tied else number * min(self._then, sides)
            rolled = Rolled(total, throw, is_ours=True)
        else:
            rolled = self._cup.draw(throw, next(iter(self.unused), None))
        self._cup.untold.append(rolled)
        return rolled.total
