"""A story: one printed example, or one of ours, as a function that can be told again with other inputs and dice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any

from rulesbook.book.examples import STORED, ExampleMismatch
from rulesbook.core.errors import RulesbookError, unknown, whole_number
from rulesbook.core.figures import SHIPPED, Figures, using
from rulesbook.core.plain_data import to_data
from rulesbook.core.reckoning import NOTES
from rulesbook.worked import page
from rulesbook.worked.cup import Cup
from rulesbook.worked.tale import Tale


@dataclass(frozen=True, repr=False)
class Telling:
    """`stopped` is why the rules would not go on, as they may not with a reader's inputs or dice."""

    title: str
    tale: Tale
    figures: Figures
    stopped: RulesbookError | None = None

    def checked(self) -> "Telling":
        """Raise unless it ran to its end and gave every answer that it should."""
        if self.stopped:
            raise self.stopped
        if wrong := [example for example in self.tale.examples if example.status == "mismatch"]:
            raise ExampleMismatch("\n".join(map(repr, wrong)))
        return self

    def html(self) -> str:
        """Without its stylesheet."""
        with using(self.figures):
            return page.story_html(self.title, self.tale, self.stopped)

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return {"text/plain": repr(self), "text/html": page.styled(self.html()), STORED: to_data(self.tale.examples)}

    def __repr__(self) -> str:
        return "\n".join([self.title, *map(repr, self.tale.examples)])


@dataclass(frozen=True, repr=False)
class Story:
    """`choices` are the values that a reader may give each of the function's inputs."""

    game: str
    rule: str
    title: str
    function: Callable[..., None]
    choices: Mapping[str, Sequence[Any]]

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", "-")

    @property
    def inputs(self) -> dict[str, Any]:
        """As the book has them."""
        return {name: signature(self.function).parameters[name].default for name in self.choices}

    def tell(
        self,
        inputs: Mapping[str, Any] | None = None,
        dice: Iterable[int] | None = None,
        figures: Figures = SHIPPED,
        is_lenient: bool = False,
    ) -> Telling:
        """`dice` take the place of the story's own, as `Cup` says."""
        changed = self.inputs | {name: self._allowed(name, value) for name, value in (inputs or {}).items()}
        is_the_books = changed == self.inputs and dice is None and figures is SHIPPED
        tale = Tale(self.game, self.rule, Cup(dice, is_lenient), is_the_books)
        token = NOTES.set(tale.notes)
        try:
            with using(figures):
                self.function(tale, **changed)
            tale.cup.check_empty()
        except RulesbookError as error:
            return Telling(self.title, tale, figures, error)
        finally:
            NOTES.reset(token)
        return Telling(self.title, tale, figures)

    def _allowed(self, name: str, value: Any) -> Any:
        if name not in self.choices:
            raise unknown(f"input of {self.name} called", name, self.choices)
        choices, words = self.choices[name], name.replace("_", " ")
        if isinstance(choices, range):
            return whole_number(words.capitalize(), value, choices[0], choices[-1])
        if value not in choices:
            raise unknown(words, value, choices)
        return choices[choices.index(value)]

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return self.tell().checked()._repr_mimebundle_()

    def __repr__(self) -> str:
        inputs = ", ".join(f"{name}={value!r}" for name, value in self.inputs.items())
        return f"<{self.name} [{self.rule}] {self.title}{f': {inputs}' * bool(inputs)}>"


def story(game: str, rule: str, title: str, /, **choices: Sequence[Any]) -> Callable[[Callable[..., None]], Story]:
    """Make a story of `function(tale, **inputs)`, whose defaults are the book's. A range takes any number within it."""
    return lambda function: Story(game, rule, title, function, choices)
