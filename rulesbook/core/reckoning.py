"""Arithmetic that can show its working, since the words and the result come from the same terms."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from fractions import Fraction
from functools import reduce
from math import ceil, floor, sqrt
from typing import Any, Generic, Protocol, TypeVar

from rulesbook.core.figures import Cell

Number = int | float | Fraction
N = TypeVar("N", bound=Number, covariant=True)
M = TypeVar("M", bound=Number)

_WORDS, _SUM, _PRODUCT, _TERM = range(4)  # how tightly each binds


def figure_text(value: Number) -> str:
    """With thousands marked, and no more than six decimal figures."""
    number = float(value)
    text = f"{round(number):,}" if number.is_integer() or abs(number) >= 1e6 else f"{number:,.6g}"
    return text.replace("-", "−")


def _divide(a: Any, b: Any) -> Any:
    return Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b


def _operation(sign: str, apply: Callable[[Any, Any], Any], binds: int) -> tuple[_Operator, _Operator]:
    def forward(left: Reckoning[Any] | Number, right: Reckoning[Any] | Number) -> Reckoning[Number]:
        a, b = (side if isinstance(side, Reckoning) else term(side) for side in (left, right))
        least = binds + (sign in "−÷")
        return Reckoning(apply(a.value, b.value), lambda: f"{a.within(binds)} {sign} {b.within(least)}", binds, (a, b))

    return forward, lambda right, left: forward(left, right)


class Reckoning(Generic[N]):
    """Make one with `term`, and go on with + − × ÷ and the methods. It is worded only when it is read."""

    __slots__ = ("_binds", "_sources", "_words", "value")

    def __init__(self, value: N, words: Callable[[], str], binds: int, sources: tuple[Any, ...] = ()) -> None:
        self.value, self._words, self._binds, self._sources = value, words, binds, sources

    __add__, __radd__ = _operation("+", operator.add, _SUM)
    __sub__, __rsub__ = _operation("−", operator.sub, _SUM)
    __mul__, __rmul__ = _operation("×", operator.mul, _PRODUCT)
    __truediv__, __rtruediv__ = _operation("÷", _divide, _PRODUCT)

    def __pow__(self, power: int) -> Reckoning[Number]:
        """Squared or cubed."""
        return Reckoning(self.value**power, lambda: self.within(_TERM) + "²³"[power - 2], _TERM, (self,))

    def root(self) -> Reckoning[float]:
        return Reckoning(sqrt(self.value), lambda: f"√{self.within(_TERM)}", _TERM, (self,))

    def then(self, value: M, words: str) -> Reckoning[M]:
        """A rounding or a limit, which is told only if it changes the result."""
        is_same = value == self.value
        if is_same:
            return Reckoning(value, self._words, self._binds, (self,))
        return Reckoning(value, lambda: f"{self}, {words}", _WORDS, (self,))

    def up(self) -> Reckoning[int]:
        return self.then(ceil(self.value), "rounded up")

    def down(self) -> Reckoning[int]:
        return self.then(floor(self.value), "rounded down")

    def nearest(self) -> Reckoning[int]:
        """A half goes up."""
        return self.then(floor(Fraction(str(self.value)) + Fraction(1, 2)), "rounded")

    def at_least(self: Reckoning[M], least: M) -> Reckoning[M]:
        return self.then(max(self.value, least), "raised to the least allowed")

    def at_most(self: Reckoning[M], most: M) -> Reckoning[M]:
        return self.then(min(self.value, most), "cut to the most allowed")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for it in self._sources for cell in ((it,) if isinstance(it, Cell) else it.cells))

    def within(self, binds: int) -> str:
        """Its words as part of something that binds so tightly."""
        return self._words() if self._binds >= binds else f"({self if self._binds == _WORDS else self._words()})"

    def __str__(self) -> str:
        words, result = self._words(), figure_text(self.value)
        if self._binds == _WORDS:
            return f"{words}: {result}"
        return words if self._binds == _TERM and words.split()[0] == result else f"{words} = {result}"


_Operator = Callable[[Reckoning[Any], Reckoning[Any] | Number], Reckoning[Number]]


def term(value: M, label: str = "", cell: Cell | None = None) -> Reckoning[M]:
    """A number with its name or unit after it, and the table cell that it came from, if any."""
    return Reckoning(value, lambda: f"{figure_text(value)} {label}".strip(), _TERM, (cell,) if cell else ())


def percent(value: Number) -> Reckoning[Fraction]:
    """So many hundredths, exactly as written."""
    return Reckoning(Fraction(str(value)) / 100, lambda: f"{figure_text(value)}%", _TERM)


def added(terms: Iterable[Reckoning[Any]]) -> Reckoning[Number]:
    """The sum of those that are not 0."""
    return reduce(operator.add, [it for it in terms if it.value] or [term(0)])


class Worked(Protocol[N]):
    """A `Reckoning`, a `Total`, or anything else whose text shows how its value came about."""

    @property
    def value(self) -> N: ...


NOTES: ContextVar[list[tuple[str, Worked[Number]]] | None] = ContextVar("working", default=None)


def noted(label: str, working: Worked[M]) -> M:
    """Its value. A worked example that is listening gets the working too, so never note inside a cached function."""
    if (notes := NOTES.get()) is not None:
        notes.append((label, working))
    return working.value
