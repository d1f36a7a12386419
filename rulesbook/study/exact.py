"""Exact odds of any rule function that takes dice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from rulesbook.core.chance import branches
from rulesbook.core.dice import Dice
from rulesbook.core.errors import BadInput
from rulesbook.core.markup import bar, html_table

if TYPE_CHECKING:
    import pandas as pd

H = TypeVar("H", bound=Hashable)
K = TypeVar("K", bound=Hashable)


class Odds(Mapping[H, Fraction]):
    """Each result's chance. `unprinted` is the share that rests on `borrowed`, `house` or `variant` figures."""

    def __init__(
        self, chances: Mapping[H, Fraction], unprinted: Fraction = Fraction(0), is_varied: bool = False
    ) -> None:
        self._chances = dict(chances)
        self.unprinted = unprinted
        self.is_varied = is_varied  # whether a variant is among them

    @cached_property
    def _order(self) -> list[H]:
        """Numbers from the lowest; anything else from the likeliest."""
        results: list[Any] = list(self._chances)
        numeric = all(isinstance(result, int | Fraction) for result in results)
        results.sort(key=None if numeric else lambda result: (-self._chances[result], str(result)))
        return results

    def __getitem__(self, result: H) -> Fraction:
        return self._chances[result]

    def __iter__(self) -> Iterator[H]:
        return iter(self._order)

    def __len__(self) -> int:
        return len(self._chances)

    def chance(self, test: Callable[[H], object] = bool) -> Fraction:
        """The chance of a result that passes `test`."""
        return sum((chance for result, chance in self._chances.items() if test(result)), Fraction(0))

    def mean(self, value: Callable[[Any], int | Fraction] = Fraction) -> Fraction:
        return sum((value(result) * chance for result, chance in self._chances.items()), Fraction(0))

    def map(self, part: Callable[[H], K]) -> Odds[K]:
        """The odds of one `part` of the result: `odds(shot).map(lambda shot: shot.result)`."""
        chances: defaultdict[K, Fraction] = defaultdict(Fraction)
        for result, chance in self._chances.items():
            chances[part(result)] += chance
        return Odds(chances, self.unprinted, self.is_varied)

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        rows = [(result, chance, float(chance)) for result, chance in self.items()]
        return pd.DataFrame(rows, columns=["result", "fraction", "probability"])

    @property
    def footnote(self) -> str:
        sources = "variant, borrowed or house" if self.is_varied else "borrowed or house"
        return f"{float(self.unprinted):.0%} of this rests on {sources} figures." if self.unprinted else ""

    def __repr__(self) -> str:
        lines = [f"{result}: {float(chance):.1%}" for result, chance in self.items()]
        return "\n".join([*lines, self.footnote]).rstrip()

    def _repr_html_(self) -> str:
        top = max(self.values())
        rows = (
            (result, f"{float(chance):.1%}", chance if chance.denominator < 10**6 else "", bar(chance / top))
            for result, chance in self.items()
        )
        return f"{html_table((), rows)}<small>{self.footnote}</small>"


def odds(rule: Callable[[Dice], H]) -> Odds[H]:
    """The exact odds of `rule`, from running it over every roll: `odds(lambda dice: dice.roll() > 4)`."""
    if not callable(rule):
        raise BadInput(f"Give a function of the dice, such as lambda dice: dice.roll() > 4, not {rule!r}.")
    chances: defaultdict[H, Fraction] = defaultdict(Fraction)
    unprinted, is_varied = Fraction(0), False
    for branch in branches(rule):
        if not isinstance(branch.result, Hashable):
            kind = type(branch.result).__name__
            raise BadInput(f"Results are counted, so the rule must return a number, word or tuple, not a {kind}.")
        chances[branch.result] += branch.chance
        if any(cell.is_unprinted for cell in branch.cells):
            unprinted += branch.chance
            is_varied = is_varied or any(cell.source == "variant" for cell in branch.cells)
    return Odds(chances, unprinted, is_varied)
