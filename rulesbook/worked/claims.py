"""Checking an answer that somebody else claims, such as a magazine's. A wrong one is a result, not an error."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rulesbook.book.examples import worded
from rulesbook.core.errors import BadInput, IllegalAction, unknown
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.markup import Html
from rulesbook.core.questions import MAX_REPLY, Question
from rulesbook.worked import page
from rulesbook.worked.beats import Part
from rulesbook.worked.shelf import stories, story_names
from rulesbook.worked.story import Telling

_YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
_NUMBERS = int | float | Fraction


def _words(text: str) -> list[str]:
    found = re.findall(r"[^\W\d]+|(?<![\w%])-?\d+(?:\.\d+)?|\d+", text.casefold().replace("−", "-"))
    return [word for word in found if word != "and"] or text.split()


def is_right(claim: object, computed: object, tolerance: float = 0) -> bool:
    """`claim` is a value, or text as a person types it. Of an answer with several names, it may give only some."""
    if isinstance(computed, dict):
        if not isinstance(claim, Mapping) and len(computed) == 1:
            claim = dict.fromkeys(computed, claim)
        if not isinstance(claim, Mapping) or not claim:
            raise BadInput(f"This answer has several parts. Give a dict with any of: {', '.join(map(str, computed))}.")
        if strange := [name for name in claim if name not in computed]:
            raise unknown("part of the answer called", strange[0], computed)
        return all(is_right(value, computed[name], tolerance) for name, value in claim.items())
    text = (claim if isinstance(claim, str) else worded(claim)).strip()
    if not text or len(text) > MAX_REPLY:
        raise BadInput(f"A claimed answer has 1 to {MAX_REPLY} characters.")
    if isinstance(computed, bool):
        if (said := _YES_OR_NO.get(text.casefold().rstrip(".!"))) is None:
            raise BadInput("Answer this one with yes or no.")
        return said == computed
    if isinstance(computed, _NUMBERS):
        shown = Fraction(worded(computed).replace(",", "").replace("−", "-"))
        return any(Question("", it, tolerance=tolerance).is_right(text) for it in (computed, shown))
    if isinstance(computed, list | tuple) and computed and all(type(it) in (int, float, Fraction) for it in computed):
        for spelling in (re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text), text):  # a comma may mark thousands
            given = [Fraction(word) for word in _words(spelling) if word[-1].isdecimal()]
            if len(given) == len(computed):
                return all(abs(a - b) <= tolerance + 1e-9 for a, b in zip(given, computed, strict=True))
        return False
    wanted, said_words = _words(worded(computed)), _words(text)
    is_a_set = isinstance(computed, list | tuple) and all(isinstance(it, str) for it in computed)
    return sorted(said_words) == sorted(wanted) if is_a_set else said_words == wanted


@dataclass(frozen=True, repr=False)
class Verdict:
    """`computed` is None if the rules forbid what the claim supposes. `steps` then ends with their reason."""

    telling: Telling
    claim: object
    computed: object
    is_right: bool
    steps: list[str]

    @classmethod
    def on(cls, telling: Telling, part: Part | None, claim: object) -> "Verdict":
        steps = [str(line) for line in telling.tale.lines_up_to(part)]
        if part is None or part.computed is None:
            return cls(telling, claim, None, False, [*steps, str(telling.stopped)])
        return cls(telling, claim, part.computed, is_right(claim, part.computed, part.tolerance), steps)

    @property
    def told(self) -> str:
        if self.computed is None:
            return "✗ The rules do not let it come to that."
        return "✓ The claim is right." if self.is_right else "✗ The claim is wrong."

    def html(self) -> Html:
        """Without the working."""
        named = ("The claim", worded(self.claim)), ("The engine computes", self._answer)
        return page.verdict_html("holds" if self.is_right else "mismatch", self.told, *named)

    @property
    def _answer(self) -> str:
        return "no answer" if self.computed is None else worded(self.computed)

    def _repr_html_(self) -> str:
        return page.styled(self.html() + self.telling.html())

    def __repr__(self) -> str:
        return "\n".join([*self.steps, f"{self.told} Claimed {worded(self.claim)}; computed {self._answer}."])


def check(game: str, name: str, /, claim: object, dice: Iterable[int] | None = None, **inputs: Any) -> Verdict:
    """Work a story through with your figures, and judge a claimed answer. `stories(game)` lists names and inputs.

    `name` is an example's id, or a story's name, which means its last question. Every one of `dice` must be used.
    """
    if name not in story_names(game):
        raise unknown(f"{game} example or story", name, (it.name for it in stories(game)))
    if dice is not None and (isinstance(dice, str) or not isinstance(dice, Iterable)):
        raise BadInput(f"dice must be a list of totals, such as [5, 3], not {dice!r}.")
    story = story_names(game)[name]
    ids = [part.id for part in story.tell().tale.parts]
    place = ids.index(name) if name in ids else len(ids) - 1
    telling = story.tell(inputs, dice, IN_FORCE.get())
    if telling.stopped and not isinstance(telling.stopped, IllegalAction):
        raise telling.stopped
    parts = telling.tale.parts
    return Verdict.on(telling, parts[place] if place < len(parts) else None, claim)
