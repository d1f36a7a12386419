"""A rulebook's answer, held against the engine's."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from html import escape
from typing import Any, Literal

from rulesbook.core.errors import RulesbookError
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.core.reckoning import figure_text

Status = Literal["holds", "misprint", "needs-missing-data", "your-figures", "mismatch"]

STORED = "application/vnd.rulesbook.examples+json"  # the type of output that holds them in a notebook
VERDICTS: dict[Status, str] = {
    "holds": "✓ The book and the engine agree.",
    "misprint": "✗ The book is wrong here.",
    "needs-missing-data": "≈ They agree, but by way of figures that are not printed.",
    "your-figures": "≠ The book's answer was checked with the shipped figures. Yours give another.",
    "mismatch": "✗ The engine does not give the expected answer.",
}


@dataclass(frozen=True, repr=False)
class Example:
    """The fields are the keys of `rulesbook verify --json`. Only a misprint has a `correct` answer."""

    id: str
    printed: str
    computed: str
    status: Status
    note: str = ""
    game: str = ""
    rule: str = ""
    question: str = ""
    steps: list[str] = field(default_factory=list)
    correct: str | None = None
    played: bool = False
    pictured: bool = False

    def __repr__(self) -> str:
        return f"{self.id}: printed {self.printed}; computed {self.computed}; {self.status}. {self.note}".strip()

    def _repr_html_(self) -> str:
        colour = {"holds": "#009e73", "misprint": "#d55e00", "mismatch": "#d55e00"}.get(self.status, "#e69f00")
        return (
            f'<div style="border-left:4px solid {colour};padding:2px 10px;margin:4px 0">{escape(self.question)}'
            f"<div>The book prints <b>{escape(self.printed)}</b>. The engine computes <b>{escape(self.computed)}</b>."
            f"</div>{VERDICTS[self.status]} {escape(self.note)} <small>({escape(self.id)})</small></div>"
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return {STORED: to_data([self])}


class ExampleMismatch(RulesbookError):
    """The engine no longer gives an example's answer."""


# `rulesbook verify` collects examples here, mismatches included, instead of stopping at the first.
COLLECTED: ContextVar[list[Example] | None] = ContextVar("examples", default=None)


def agree(expected: Any, computed: Any, tolerance: float = 0) -> bool:
    each = partial(agree, tolerance=tolerance)
    if isinstance(expected, dict) and isinstance(computed, dict):
        return expected.keys() == computed.keys() and all(each(expected[key], computed[key]) for key in expected)
    if isinstance(expected, tuple | list):
        is_alike = isinstance(computed, tuple | list) and len(expected) == len(computed)
        return is_alike and all(map(each, expected, computed))
    if isinstance(expected, int | float | Fraction) and isinstance(computed, int | float | Fraction):
        return abs(float(expected) - float(computed)) <= tolerance + 1e-9
    return bool(expected == computed)


def worded(answer: object) -> str:
    if isinstance(answer, dict):
        return "; ".join(f"{key}: {worded(value)}" for key, value in answer.items())
    if isinstance(answer, list) or type(answer) is tuple:
        is_nested = any(isinstance(part, list | tuple) for part in answer)
        return (" / " if is_nested else ", ").join(map(worded, answer)) or "none"
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return figure_text(answer) if isinstance(answer, int | float | Fraction) else str(answer)


def judged(
    id: str, printed: object, computed: object, tolerance: float, misprint: str, rests_on: str, correct: object
) -> Example:
    status: Status = "misprint" if misprint else "needs-missing-data" if rests_on else "holds"
    note, is_repeated = misprint or rests_on, agree(printed, computed, tolerance)
    if is_repeated == bool(misprint) or (correct is not None and not agree(correct, computed, tolerance)):
        status, note = "mismatch", "The engine now repeats a misprint." if is_repeated else ""
        if IN_FORCE.get().cells:
            status, note = "your-figures", ""
    return Example(
        id, worded(printed), worded(computed), status, note, correct=None if correct is None else worded(correct)
    )


def example(
    id: str,
    *,
    printed: object,
    computed: object,
    tolerance: float = 0,
    misprint: str = "",
    correct: object = None,
    rests_on: str = "",
) -> Example:
    """Show the book's answer beside the engine's with no working, and raise if they differ.

    An answer is a value, or a list or dict of values. `misprint` says why the book is wrong; the two must then differ,
    and the engine must give what is `correct`. `rests_on` names the unprinted figures that the computed answer needs.
    """
    result = judged(id, printed, computed, tolerance, misprint, rests_on, correct)
    if (collected := COLLECTED.get()) is not None:
        collected.append(result)
    elif result.status == "mismatch":
        raise ExampleMismatch(repr(result))
    return result


def stored_examples(outputs: Iterable[dict[str, Any]]) -> list[Example]:
    """The examples among a notebook cell's stored outputs."""
    found = [example for output in outputs for example in output.get("data", {}).get(STORED, ())]
    return from_data(list[Example], found, "A chapter's stored examples")
