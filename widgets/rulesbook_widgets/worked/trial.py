"""A story with its inputs and dice in the reader's hands, and its position on the table."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import ipywidgets as w

from rulesbook.book.examples import worded
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import SHIPPED, Figures
from rulesbook.core.game import Game
from rulesbook.core.questions import one_figure
from rulesbook.core.sitting import Sitting
from rulesbook.presenter import Presenter
from rulesbook.worked import page
from rulesbook.worked.cup import Rolled
from rulesbook.worked.story import Story, Telling
from rulesbook_widgets.exhibit import Exhibit, button, close_all, dropdown, fields, row, set_visible
from rulesbook_widgets.table.host import Host
from rulesbook_widgets.text import notice

_LONGEST_LIST = 40


def text_box(description: str, value: str = "") -> w.Text:
    return w.Text(
        value,
        description=description,
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": "auto"},
    )


def _control(name: str, choices: Sequence[Any], value: Any) -> w.ValueWidget:
    words = name.replace("_", " ").capitalize()
    if isinstance(choices, range) and len(choices) > _LONGEST_LIST:  # text, as a number box hides a slip
        return text_box(words, str(value))
    return dropdown(words, options=[(worded(choice), choice) for choice in choices], value=value)


def _value(control: w.ValueWidget) -> Any:
    if not isinstance(control, w.Text):
        return control.value
    with suppress(ValueError):
        if not re.search(r"[^\W\d]", control.value):  # "2k" is not 2
            return int(one_figure(control.value))
    raise BadInput(f"{control.description} must be a whole number.")


def practice_table(game: Game) -> Host:
    """One person gives every order and enters every die. Nothing is kept."""
    sitting = Sitting(game.copy())
    sitting.is_kept = False
    sitting.referee()
    presenter = Presenter(sitting)
    presenter.standing.is_briefing = False
    return Host(presenter)


class Trial(Exhibit):
    """`on_tell` is called whenever `telling` has changed, or an input `has_slip` and so no longer fits it."""

    is_framed = False

    def __init__(self, story: Story, on_tell: Callable[[Telling], object], figures: Figures = SHIPPED) -> None:
        super().__init__()
        self.story, self._on_tell, self._figures = story, on_tell, figures
        self.inputs = {name: _control(name, story.choices[name], value) for name, value in story.inputs.items()}
        self.dice: list[w.Dropdown] = []
        self.table: Host | None = None
        self._throws: list[object] = []
        self._form, self._problem, self._seat = fields(), w.HTML(), w.VBox()
        self.reset, self.open = button("Put it back"), button("Open on the table", primary=True)
        self.children = (self._form, self._problem, row(self.open, self.reset), self._seat)
        self._is_busy = False
        for control in self.inputs.values():
            control.observe(self._retell, "value")
        self.reset.on_click(self._put_back)
        self.open.on_click(self.lay_table)
        self._show(self._as_written())

    def _as_written(self) -> Telling:
        return self.story.tell(figures=self._figures, is_lenient=True)

    def _put_back(self, _: object) -> None:
        self._is_busy = True
        for name, value in self.story.inputs.items():
            self.inputs[name].value = str(value) if isinstance(self.inputs[name], w.Text) else value
        self._show(self._as_written())

    def _retell(self, _: object) -> None:
        if self._is_busy:
            return
        try:
            inputs = {name: _value(control) for name, control in self.inputs.items()}
            dice, first = [die.value for die in self.dice], self._as_written()
            is_as_written = inputs == self.story.inputs and dice == [it.total for it in first.tale.cup.rolled]
            self._show(first if is_as_written else self.story.tell(inputs, dice, self._figures, is_lenient=True))
        except BadInput as error:
            self._problem.value, self.has_slip = notice(error), True
            set_visible(self.reset, True)
            self._on_tell(self.telling)

    def _show(self, telling: Telling) -> None:
        self.telling, self._problem.value, self._is_busy, self.has_slip = telling, "", True, False
        self._lay_dice(telling.tale.cup.rolled)
        self._is_busy = False
        set_visible(self.open, telling.tale.opening and not self.table)
        set_visible(self.reset, not telling.tale.is_the_books and self._form.children)
        if self.table:
            self.lay_table()
        self._on_tell(telling)

    def _lay_dice(self, rolled: Sequence[Rolled]) -> None:
        """A changed die may call for other dice after it."""
        throws: list[object] = [it.throw for it in rolled]
        same = 0
        while throws[same : same + 1] == self._throws[same : same + 1] and same < len(throws):
            same += 1
        spare, self.dice, self._throws = self.dice[same:], self.dice[:same], throws
        for it in rolled[same:]:
            self.dice.append(dropdown(str(it.throw), options=it.throw.totals))
            self.dice[-1].observe(self._retell, "value")
        for die, it in zip(self.dice, rolled, strict=True):
            die.value = it.total
        self._form.children = (*self.inputs.values(), *self.dice)
        for die in spare:
            close_all(die)

    def lay_table(self, _: object = None) -> None:
        old, position = self.table, self.telling.tale.opening
        self.table = practice_table(position) if position else None
        self._seat.children = (self.table,) if self.table else ()
        set_visible(self.open, False)
        if old:
            close_all(old)


def told(telling: Telling) -> str:
    return page.styled(telling.html())
