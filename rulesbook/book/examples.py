"""A rulebook's worked example, held against the engine."""

import re
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from html import escape
from typing import Any, Literal, cast

from rulesbook.core.errors import RulesbookError
from rulesbook.core.figures import IN_FORCE

Status = Literal["holds", "misprint", "needs-missing-data", "your-figures", "mismatch"]

_VERDICTS: dict[Status, tuple[str, str]] = {
    "holds": ("✓ The book and the engine agree.", "#009e73"),
    "misprint": ("✗ The book is wrong here:", "#d55e00"),
    "needs-missing-data": ("≈ They agree, but only by way of figures that are not printed:", "#e69f00"),
    "your-figures": ("≠ The book's answer was checked with the shipped figures. Yours give another.", "#e69f00"),
    "mismatch": ("✗ The engine does not give the expected answer.", "#d55e00"),
}


@dataclass(frozen=True, repr=False)
class Example:
    id: str
    printed: str
    computed: str
    status: Status
    note: str = ""

    def __repr__(self) -> str:
        return f"{self.id}: printed {self.printed}; computed {self.computed}; {self.status}. {self.note}".strip()

    def _repr_html_(self) -> str:
        verdict, colour = _VERDICTS[self.status]
        side = '<div style="display:inline-block;vertical-align:top;min-width:30%;max-width:46%;margin-right:2%">'
        printed, computed = ("<br>".join(map(escape, answer.split("; "))) for answer in (self.printed, self.computed))
        return (
            f'<div style="border-left:4px solid {colour};padding:2px 10px">'
            f"{side}<small>The book prints</small><br><b>{printed}</b></div>"
            f"{side}<small>The engine computes</small><br><b>{computed}</b></div>"
            f"<div>{verdict} {escape(self.note)} <small>({escape(self.id)})</small></div></div>"
        )


class ExampleMismatch(RulesbookError):
    """The engine no longer gives an example's answer."""


# `rulesbook verify` collects examples here, mismatches included, instead of stopping at the first.
COLLECTED: ContextVar[list[Example] | None] = ContextVar("examples", default=None)


def _agree(printed: Any, computed: Any, tolerance: float) -> bool:
    agree = partial(_agree, tolerance=tolerance)
    if isinstance(printed, dict) and isinstance(computed, dict):
        return printed.keys() == computed.keys() and all(agree(printed[key], computed[key]) for key in printed)
    if isinstance(printed, tuple | list):
        is_alike = isinstance(computed, tuple | list) and len(printed) == len(computed)
        return is_alike and all(map(agree, printed, computed))
    if isinstance(printed, int | float | Fraction) and isinstance(computed, int | float | Fraction):
        return abs(float(printed) - float(computed)) <= tolerance + 1e-9
    return bool(printed == computed)


def _worded(answer: object) -> str:
    if isinstance(answer, dict):
        return "; ".join(f"{key}: {_worded(value)}" for key, value in answer.items())
    if isinstance(answer, list) or type(answer) is tuple:
        return ", ".join(map(_worded, answer)) or "none"
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return f"{answer:.7g}" if isinstance(answer, float) else str(answer)


def example(
    id: str,
    *,
    printed: object,
    computed: object,
    tolerance: float = 0,
    misprint: str = "",
    rests_on: str = "",
) -> Example:
    """Show the book's answer beside the engine's, and raise if they differ.

    An answer is a value, or a list or dict of values. `misprint` says why the book is wrong; the two must
    then differ. `rests_on` names the unprinted figures that the computed answer needs.
    """
    status: Status = "misprint" if misprint else "needs-missing-data" if rests_on else "holds"
    note = misprint or rests_on
    if _agree(printed, computed, tolerance) == bool(misprint):
        status, note = "mismatch", "The engine now repeats a misprint." if misprint else ""
        if IN_FORCE.get().cells:
            status, note = "your-figures", ""
    result = Example(id, _worded(printed), _worded(computed), status, note)
    if (collected := COLLECTED.get()) is not None:
        collected.append(result)
    elif status == "mismatch":
        raise ExampleMismatch(repr(result))
    return result


_STORED = re.compile(r"(\S+): printed (.*); computed (.*); (holds|misprint|needs-missing-data)\. ?(.*)", re.DOTALL)


def stored_examples(outputs: Iterable[dict[str, Any]]) -> list[Example]:
    """The examples among a notebook cell's stored outputs, read back from their text."""
    texts = ("".join(output.get("data", {}).get("text/plain", "")) for output in outputs)
    found = filter(None, map(_STORED.fullmatch, texts))
    return [Example(match[1], match[2], match[3], cast(Status, match[4]), match[5]) for match in found]
