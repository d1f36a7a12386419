"""Where one more Base may go [25.11, 25.22]."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any

from rulesbook.battlefleet.tactical.setup import BASE_SPACING
from rulesbook.battlefleet.tactical.space import Vector, true_distance, within

_MARGIN = BASE_SPACING - 1


def has_room(cube: Vector, bases: Sequence[Vector]) -> bool:
    return all(true_distance(cube, base) >= BASE_SPACING for base in bases)


@cache
def _shapes(display: int) -> tuple[int, dict[int, int]]:
    """As bits: a slice of the Display, and each slice of what a Base in its first corner would keep clear."""
    width, span = 2 * (display + _MARGIN) + 1, range(_MARGIN, 2 * display + _MARGIN + 1)
    ball = dict.fromkeys(range(-_MARGIN, _MARGIN + 1), 0)
    for x, y, z in within(_MARGIN):
        ball[x] |= 1 << (y + _MARGIN) * width + z + _MARGIN
    return sum(1 << y * width + z for y, z in product(span, span)), ball


class BaseSites(Sequence[Vector]):
    """The cubes with room, in order. There are some 30,000, so each slice across X is one number with a bit a cube."""

    def __init__(self, display: int) -> None:
        """With no Base placed."""
        self._display, self._edge, self._width = display, display + _MARGIN, 2 * (display + _MARGIN) + 1
        whole, _ = _shapes(display)
        self._slices = dict.fromkeys(range(-display, display + 1), whole)
        self._counts = dict.fromkeys(self._slices, whole.bit_count())
        self._length = sum(self._counts.values())

    def clear_of(self, base: Vector) -> BaseSites:
        """Those of these that leave room for one more Base."""
        (x, y, z), (_, ball), sites = base, _shapes(self._display), BaseSites(self._display)
        sites._slices, sites._counts = slices, counts = self._slices.copy(), self._counts.copy()
        if max(abs(y), abs(z)) <= self._edge:
            shift = (y + self._edge) * self._width + z + self._edge
            for gap, near in ball.items():
                if x + gap in slices:
                    slices[x + gap] &= ~(near << shift >> _MARGIN * self._width + _MARGIN)
                    counts[x + gap] = slices[x + gap].bit_count()
        sites._length = sum(counts.values())
        return sites

    def __len__(self) -> int:
        return self._length

    def _cube(self, x: int, bit: int) -> Vector:
        y, z = divmod(bit, self._width)
        return Vector(x, y - self._edge, z - self._edge)

    def __getitem__(self, index: Any) -> Any:
        place = range(self._length)[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        for x, count in self._counts.items():  # noqa: B007
            if place < count:
                break
            place -= count
        bits = self._slices[x]
        first = bisect_right(range(bits.bit_length()), place, key=lambda bit: (bits & (2 << bit) - 1).bit_count())
        return self._cube(x, first)

    def __iter__(self) -> Iterator[Vector]:
        return iter(self._listed)

    @cached_property
    def _listed(self) -> list[Vector]:
        """The table goes through them again and again while a Base is in hand."""
        digits = {x: f"{bits:b}"[::-1] for x, bits in self._slices.items()}
        return [self._cube(x, bit) for x in digits for bit, digit in enumerate(digits[x]) if digit == "1"]
