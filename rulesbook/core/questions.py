"""Questions that the engine marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulesbook.core.errors import BadInput

_NUMBER = re.compile(r"[+-]?(?:\d+/[1-9]\d*|\d+\.?\d*|\.\d+)")
_THOUSANDS = re.compile(r"(?<=\d)[, ](?=\d{3}(?!\d))")
MAX_REPLY = 200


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
        reply = reply.replace("−", "-").replace("–", "-")
        if isinstance(self.answer, tuple):
            wanted = self.answer
        else:
            wanted, reply = (self.answer,), _THOUSANDS.sub("", reply).replace(",", ".")
        given = [Fraction(number) for number in _NUMBER.findall(reply)]
        if len(given) != len(wanted):
            raise BadInput("Type one number." if len(wanted) == 1 else f"Type {len(wanted)} numbers, with commas.")
        return all(abs(a - b) <= self.tolerance + 1e-9 for a, b in zip(given, wanted, strict=True))
