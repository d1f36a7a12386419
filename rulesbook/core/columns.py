"""What a table's cells may hold, as its file declares (docs/data.md)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)", re.ASCII)
_WHOLE = re.compile(r"[+-]?(?:0|[1-9]\d*)", re.ASCII)


def _is_within(value: str, limits: Sequence[float]) -> bool:
    """Only a figure that may be negative is written with a sign."""
    least, most = limits
    return least <= float(value) <= most and (least < 0 or value[0] not in "+-")


class Column(NamedTuple):
    """A value must be in one of the ranges, or be one of the words, or fit the pattern."""

    whole: Sequence[int] = ()  # the least and the most
    decimal: Sequence[float] = ()
    words: Sequence[str] = ()
    pattern: str = ""
    allowed: str = ""  # all of this in words; a pattern needs it

    def admits(self, value: str) -> bool:
        return bool(
            value in self.words
            or (self.whole and _WHOLE.fullmatch(value) and _is_within(value, self.whole))
            or (self.decimal and NUMBER.fullmatch(value) and _is_within(value, self.decimal))
            or (self.pattern and re.fullmatch(self.pattern, value, re.ASCII))
        )

    def __str__(self) -> str:
        if self.allowed:
            return self.allowed
        ranges = {"a whole number": self.whole, "a number": self.decimal}
        numbers = ["{} from {:,} to {:,}".format(kind, *limits) for kind, limits in ranges.items() if limits]
        *others, last = *numbers, *self.words
        return f"{', '.join(others)} or {last}" if others else last
