"""Checking an answer that somebody else claims, such as a magazine's. A wrong one is a result, not an error."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from rulesbook.book.examples import agree, worded
from rulesbook.core.errors import BadInput, IllegalAction, unknown
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.markup import Html
from rulesbook.core.questions import MAX_REPLY, one_figure, signed
from rulesbook.worked import page
from rulesbook.worked.beats import Part
from rulesbook.worked.shelf import stories, story_names
from rulesbook.worked.story import Telling

_YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
_NUMBERS = int | float | Fraction
_SCALES: dict[str, Fraction] = {
    "%": Fraction(1, 100),
    "per": Fraction(1, 100),
    "k": Fraction(1000),
    "thousand": Fraction(1000),
    "million": Fraction(10**6),
}


def _words(text: str) -> list[str]:
    found = re.findall(r"[^\W\d]+|(?<![\w%])-?\d+(?:\.\d+)?|\d+", signed(text.casefold()))
    return [word for word in found if word not in ("and", "then", "to", "the")] or text.split()


def _is_the_number(text: str, computed: int | float | Fraction, tolerance: float) -> bool:
    """A decimal or a percentage may be rounded, to two figures or more. A whole number may not: rules turn on that."""
    figure = "0" if text.casefold().strip(".") == "none" else one_figure(text)
    unit = re.search(r"\d\s*(%|per(?= ?cent)|k\b|thousand|million)", text.casefold())
    scale, places = _SCALES[unit[1]] if unit else Fraction(1), len(figure.partition(".")[2])
    is_fine = "/" not in figure and len(re.sub(r"\D", "", figure).lstrip("0")) > 1
    for it in {scale, max(scale, Fraction(1))}:  # the answer may itself be a percentage
        is_rounded = is_fine and not float(computed).is_integer() and (places or it < 1)
        if agree(Fraction(figure) * it, computed, max(tolerance, float(it) * 0.1**places / 2 if is_rounded else 0)):
            return True
    return False


def _are_the_numbers(text: str, computed: Sequence[object], tolerance: float) -> bool:
    spellings = text, re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)  # a comma may mark thousands
    readings = [[Fraction(word) for word in _words(it) if word[-1].isdecimal()] for it in spellings]
    if run := re.fullmatch(r"(\d{1,2})\s*(?:-|to)\s*(\d{1,2})", signed(text)):
        readings.append([Fraction(it) for it in range(int(run[1]), int(run[2]) + 1)])
    return any(agree(it, computed, tolerance) for it in readings)


def _is_in_any_order(said: list[str], items: list[list[str]]) -> bool:
    if not items:
        return not said
    firsts = (place for place, item in enumerate(items) if said[: len(item)] == item)
    return any(_is_in_any_order(said[len(items[it]) :], items[:it] + items[it + 1 :]) for it in firsts)


def is_right(claim: object, computed: object, tolerance: float = 0, question: str = "") -> bool:
    """`claim` is a value, or text as a person types it. Of an answer with several names, it may give only some.

    A list of names may be in any order, unless one is repeated or the `question` asks for their order.
    """
    if isinstance(computed, dict):
        if not isinstance(claim, Mapping) and len(computed) == 1:
            claim = dict.fromkeys(computed, claim)
        if not isinstance(claim, Mapping) or not claim:
            raise BadInput(f"This answer has several parts. Give a dict with any of: {', '.join(map(str, computed))}.")
        if strange := [name for name in claim if name not in computed]:
            raise unknown("part of the answer called", strange[0], computed)
        return all(is_right(value, computed[name], tolerance, question) for name, value in claim.items())
    text = (claim if isinstance(claim, str) else worded(claim)).strip()
    if not text or len(text) > MAX_REPLY:
        raise BadInput(f"A claimed answer has 1 to {MAX_REPLY} characters.")
    if isinstance(computed, bool):
        if (said := _YES_OR_NO.get(_words(text)[0])) is None:
            raise BadInput("Answer this one with yes or no.")
        return said == computed
    if isinstance(computed, _NUMBERS):
        return _is_the_number(text, computed, tolerance)
    items = computed if isinstance(computed, list | tuple) else ()
    if items and all(type(it) in (int, float, Fraction) for it in items):
        return _are_the_numbers(text, items, tolerance)
    is_a_set = items and all(isinstance(it, str) for it in items) and len(set(items)) == len(items)
    if is_a_set and not re.search(r"\border\b", question):
        return _is_in_any_order(_words(text), [_words(it) for it in items])
    return _words(text) == _words(worded(computed))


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
        return cls(telling, claim, part.computed, is_right(claim, part.computed, part.tolerance, part.question), steps)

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
    known = {it.casefold(): it for it in story_names(game)}
    if not (found := known.get(str(name).strip().casefold().replace("_", "-"))):
        near = get_close_matches(str(name), known.values())
        raise unknown(f"{game} example or story", name, near or (it.name for it in stories(game)))
    if dice is not None and (isinstance(dice, str) or not isinstance(dice, Iterable)):
        raise BadInput(f"dice must be a list of totals, such as [5, 3], not {dice!r}.")
    story = story_names(game)[found]
    parts = story.tell().tale.parts
    place = next((place for place, part in enumerate(parts) if part.id == found), len(parts) - 1)
    telling = story.tell(inputs, dice, IN_FORCE.get())
    if telling.stopped and not isinstance(telling.stopped, IllegalAction):
        raise telling.stopped
    parts = telling.tale.parts
    return Verdict.on(telling, parts[place] if place < len(parts) else None, claim)
