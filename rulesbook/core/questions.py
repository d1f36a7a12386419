"""Questions that the engine marks."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulesbook.core.errors import BadInput

_NUMBER = re.compile(r"[+-]?(?:\d+/[1-9]\d*|\d+\.?\d*|\.\d+)")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0)[, ](?=\d{3}(?!\d))")
_MIXED = re.compile(r"(?<![\d./])(\d+) +(\d+/[1-9]\d*)")
_SMALL = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
MAX_REPLY = 200


def signed(text: str) -> str:
    """With a plain hyphen for each way of writing a minus sign."""
    return re.sub(r"(?i)(?:\bminus|^\s*-)\s*", "-", text.replace("−", "-").replace("–", "-"))


def one_figure(text: str) -> str:
    """The number in a reply, as `Fraction` reads it: from `1,200 tons`, `0,183`, `1½`, `minus 2` or `three`."""
    text = re.sub("[¼-¾⅐-⅞]", lambda it: " " + unicodedata.normalize("NFKC", it[0]).replace("\u2044", "/"), text)
    text = _MIXED.sub(lambda it: str(int(it[1]) + Fraction(it[2])), text)
    if (word := text.casefold().strip(" .!")) in _SMALL:
        return str(_SMALL.index(word))
    found: list[str] = _NUMBER.findall(_THOUSANDS.sub("", signed(text)).replace(",", "."))
    if len(found) != 1:
        raise BadInput("Type one number.")
    return found[0]


@dataclass(frozen=True)
class Question:
    """`answer` comes from the engine: a number, a tuple of numbers, a yes or no, or one of `choices`."""

    text: str
    answer: object
    hint: str = ""
    working: str = ""
    choices: Sequence[str] = ()
    tolerance: float = 0

    def __post_init__(self) -> None:
        if self.options and self.worded_answer not in self.options:
            raise BadInput(f"The answer {self.answer!r} is not among the choices {self.options}.")

    @property
    def options(self) -> tuple[str, ...]:
        return ("yes", "no") if isinstance(self.answer, bool) else tuple(self.choices)

    @property
    def worded_answer(self) -> str:
        if isinstance(self.answer, bool):
            return "yes" if self.answer else "no"
        return f"{self.answer:.6g}" if isinstance(self.answer, float) else str(self.answer)

    def is_right(self, reply: str) -> bool:
        """Mark a reply as a person types it: `(+1, −2, 0)`, `1,200 tons`, `5/6`, `Yes`."""
        if len(reply) > MAX_REPLY:
            raise BadInput(f"An answer has at most {MAX_REPLY} characters.")
        if self.options or not isinstance(self.answer, int | float | Fraction | tuple):
            return reply.casefold().split() == self.worded_answer.casefold().split()
        wanted = self.answer if isinstance(self.answer, tuple) else (self.answer,)
        figures = _NUMBER.findall(signed(reply)) if isinstance(self.answer, tuple) else [one_figure(reply)]
        given = [Fraction(figure) for figure in figures]
        if len(given) != len(wanted):
            raise BadInput("Type one number." if len(wanted) == 1 else f"Type {len(wanted)} numbers, with commas.")
        return all(abs(a - b) <= self.tolerance + 1e-9 for a, b in zip(given, wanted, strict=True))
