"""An exercise that marks itself."""

from collections.abc import Callable, Sequence
from html import escape

import ipywidgets as w

from rulesbook.core.errors import BadInput
from rulesbook.core.questions import Question
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row
from rulesbook_widgets.look.cards import styled, unlabelled
from rulesbook_widgets.text import notice


def _folded(title: str, text: str) -> str:
    return f'<details><summary style="cursor:pointer">{title}</summary>{escape(text)}</details>' if text else ""


class Exercise(Exhibit):
    """With `on_mark` it is a drill: it reports each mark, and explains a wrong answer at once."""

    def __init__(self, question: Question, on_mark: Callable[[bool], None] | None = None) -> None:
        super().__init__()
        self._on_mark = on_mark
        self.question = question
        self.reply = unlabelled(
            dropdown("Your answer", options=question.options, value=None)
            if question.options
            else w.Text(
                description="Your answer", placeholder="Your answer", continuous_update=False, layout={"width": "160px"}
            )
        )
        self.verdict, check = styled(w.HTML(), "grow"), button("Check", primary=True)
        self.reply.observe(self.mark, "value")
        check.on_click(self.mark)
        self.children = (
            styled(w.HTML(self._asked()), "prose"),
            row(self.reply, check, self.verdict),
            w.HTML(self._help()),
        )

    def mark(self, _: object = None) -> None:
        if not self.reply.value:
            self.verdict.value = notice("Give an answer first.")
            return
        try:
            is_right = self.question.is_right(self.reply.value)
        except BadInput as error:
            self.verdict.value = notice(error)
        else:
            help = (
                f"{self.question.working} Answer: {self.question.worded_answer}." if self._on_mark else "Try the hint."
            )
            self.verdict.value = notice("✓ Right." if is_right else f"✗ Not quite. {help}", is_right)
            if self._on_mark:
                self._on_mark(is_right)

    def _asked(self) -> str:
        return f'<div style="line-height:1.5"><b>Exercise.</b> {escape(self.question.text)}</div>'

    def _help(self) -> str:
        answer = f"{self.question.worded_answer}. {self.question.working}"
        return f'<div style="line-height:1.5">{_folded("Hint", self.question.hint)}{_folded("Answer", answer)}</div>'

    def still_html(self) -> str:
        return self._asked() + self._help()


def exercise(
    text: str, answer: object, *, hint: str, working: str, choices: Sequence[str] = (), tolerance: float = 0
) -> Exercise:
    """Ask `text`, and mark the reply against `answer`, which the engine supplies."""
    return Exercise(Question(text, answer, hint, working, choices, tolerance))
