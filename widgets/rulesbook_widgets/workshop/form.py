"""Forms: labelled fields, and lists of rows that the user adds and removes. Values are plain data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import ipywidgets as w
from traitlets import CFloat, observe

from rulesbook.core.errors import BadInput, RulesbookError
from rulesbook_widgets.exhibit import button, close_all, dropdown, fields, row, set_visible, update
from rulesbook_widgets.lifeline import repeatable
from rulesbook_widgets.look.cards import card, styled

_BRIEF = 4  # rows of no more fields than this fit on a line, and share the first one's labels


class Field(NamedTuple):
    """One control on a form.

    With `options` (values, or values by label) it is a drop-down list. Otherwise the type of `default` makes it a tick
    box, a number or a text box. Numbers are neither clamped nor rounded: `Form.check` and the rules say what is
    wrong with them. In a row, `names_from` is another list of rows, whose "name" fields are its options.
    """

    name: str
    label: str
    default: Any
    options: Sequence[Any] | Mapping[str, Any] = ()
    step: float = 1
    width: int = 0  # in pixels; a longer label widens the box
    names_from: str = ""


class Rows(NamedTuple):
    """A list of like things, such as guns. Its value is a list of dicts. `add` is the text of its button."""

    name: str
    add: str
    fields: Sequence[Field]
    most: int = 100


class Section(NamedTuple):
    title: str
    parts: Sequence[Field | Rows]


def _options(field: Field) -> list[tuple[str, Any]]:
    options = field.options or [field.default]
    return list(options.items()) if isinstance(options, Mapping) else [(str(value), value) for value in options]


class _IntIfWhole(CFloat):  # type: ignore[type-arg]
    def validate(self, obj: Any, value: Any) -> Any:
        return int(value) if isinstance(value, int) or float(value).is_integer() else float(value)


class _WholeNumber(w.FloatText):  # type: ignore[misc]
    """Its value is what the box shows, as an int if it is whole. An `IntText` would show 2.5 and give 2."""

    value = _IntIfWhole(0).tag(sync=True)

    @observe("value")
    def _mark_fraction(self, _: object) -> None:
        (self.remove_class if isinstance(self.value, int) else self.add_class)("rbw-wrong")


def name_of(control: w.Widget) -> str:
    """Its label, without any hint in brackets."""
    return str(control.description).partition(" (")[0]


def _control(field: Field) -> w.Widget:
    label = field.label or field.name.replace("_", " ").capitalize()
    if field.options or field.names_from:
        return dropdown(label, options=_options(field), value=field.default)
    if isinstance(field.default, bool):
        return w.Checkbox(field.default, description=label, indent=False, layout={"width": "auto"})
    is_text = isinstance(field.default, str)
    width = f"{field.width or (170 if is_text else 75)}px"
    looks = {"description": label, "style": {"description_width": "initial"}, "layout": {"width": width}}
    if is_text:
        return w.Text(field.default, continuous_update=False, **looks)
    return (_WholeNumber if isinstance(field.default, int) else w.FloatText)(field.default, step=field.step, **looks)


class _Line:
    """Fields side by side."""

    def __init__(self, parts: Sequence[Field], changed: Callable[[], None]) -> None:
        self.fields = parts
        self.controls = {field.name: _control(field) for field in parts}
        for control in self.controls.values():
            control.observe(lambda _: changed(), "value")
        self.box = fields(*self.controls.values())

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def fill(self, values: Mapping[str, Any]) -> None:
        for field in self.fields:
            control, value = self.controls[field.name], values.get(field.name, field.default)
            if isinstance(control, w.Dropdown) and value not in [known for _, known in control.options]:
                control.options = [*_options(field), (str(value), value)]  # a file's odd value is shown, not lost
            control.value = value


class RowList:
    def __init__(self, rows: Rows, changed: Callable[[], None]) -> None:
        self.rows, self._changed = rows, changed
        self.lines: list[_Line] = []
        self._unshown: list[Mapping[str, Any]] = []  # what each row was filled with, fields not on the form included
        self.add_button = repeatable(button(rows.add))
        self.add_button.on_click(lambda _: self._edit([*self.values, {}]))
        self.box = w.VBox([row(self.add_button)])
        if len(rows.fields) <= _BRIEF:
            styled(self.box, "brief")

    @property
    def values(self) -> list[dict[str, Any]]:
        return [{**given, **line.values} for given, line in zip(self._unshown, self.lines, strict=True)]

    def remove(self, place: int) -> None:
        self._edit([values for index, values in enumerate(self.values) if index != place])

    def _edit(self, values: Sequence[Mapping[str, Any]]) -> None:
        self.fill(values)
        self._changed()

    def fill(self, values: Sequence[Mapping[str, Any]]) -> None:
        changed, self._changed = self._changed, lambda: None
        try:
            spare, self.lines = self.lines[len(values) :], self.lines[: len(values)]
            while len(self.lines) < len(values):
                self.lines.append(self._new_line(len(self.lines)))
            self._unshown = list(values)
            for line, given in zip(self.lines, values, strict=True):
                line.fill(given)
        finally:
            self._changed = changed
        self.box.children = (*(line.box for line in self.lines), self.box.children[-1])
        update(self.add_button, disabled=len(values) >= self.rows.most)
        for line in spare:
            close_all(line.box)

    def offer(self, field: Field, names: Sequence[str], renamed: Mapping[str, str]) -> None:
        """Make `names` the options of `field` in every row. A value that is none of them stays on show."""
        changed, self._changed = self._changed, lambda: None
        try:
            for control in (line.controls[field.name] for line in self.lines):
                value = renamed.get(control.value, control.value)
                options = tuple((name, name) for name in dict.fromkeys([field.default, *names, value]))
                if control.options != options:
                    update(control, options=options, value=value)
        finally:
            self._changed = changed

    def _new_line(self, place: int) -> _Line:
        line, remove = _Line(self.rows.fields, lambda: self._changed()), button("Remove")
        remove.on_click(lambda _: self.remove(place))
        line.box.children += (remove,)
        styled(line.box, "line")
        return line


class Form(w.VBox):  # type: ignore[misc]
    """Calls `changed` once after each edit by the user. `controls` has the fields and `lists` the rows, by name.

    Each section that has a title is a card.
    """

    def __init__(self, sections: Sequence[Section], changed: Callable[[], object] = lambda: None) -> None:
        self._changed, self._is_filling = changed, False
        self._hidden: Collection[str] = ()
        self._lines: list[_Line] = []
        self._names: dict[str, list[str]] = {}  # of the rows that other rows choose among, as they last stood
        self.lists: dict[str, RowList] = {}
        self._sections: list[tuple[w.VBox, set[str]]] = []
        for title, parts in sections:
            self._lines.append(_Line([part for part in parts if isinstance(part, Field)], self._on_change))
            lists = {part.name: RowList(part, self._on_change) for part in parts if isinstance(part, Rows)}
            self.lists |= lists
            boxes = [self._lines[-1].box, *(rows.box for rows in lists.values())]
            box = card(*boxes, title=title) if title else w.VBox(boxes)
            if lists or not title:
                styled(box, "full")
            self._sections.append((box, {part.name for part in parts}))
        self.controls = {name: control for line in self._lines for name, control in line.controls.items()}
        super().__init__([box for box, _ in self._sections])
        self.add_class("rb-form")  # a Lifeline sends what is being typed here at each pause

    @property
    def values(self) -> dict[str, Any]:
        single = {name: control.value for name, control in self.controls.items()}
        return single | {name: rows.values for name, rows in self.lists.items()}

    def check(self) -> None:
        """Refuse a fraction in any box on show that takes whole numbers. Call this before using `values`."""
        lists = [rows for name, rows in self.lists.items() if name not in self._hidden]
        shown = [control for name, control in self.controls.items() if name not in self._hidden]
        for control in shown + [x for rows in lists for line in rows.lines for x in line.controls.values()]:
            if isinstance(control, _WholeNumber) and not isinstance(control.value, int):
                raise BadInput(f"{name_of(control)} must be a whole number, not {control.value}.")

    def reworded(self, error: RulesbookError) -> str:
        """An error's text. If it refuses an option, it calls that what the form does."""
        name, _, reason = str(error).removeprefix("The options: ").partition(" ")
        return f"{name_of(self.controls[name])} {reason}" if name in self.controls else str(error)

    def fill(self, values: Mapping[str, Any]) -> None:
        """Show these values, and defaults for any left out, without calling `changed`."""
        self._is_filling = True
        try:
            for line in self._lines:
                line.fill(values)
            for name, rows in self.lists.items():
                rows.fill(values.get(name, ()))
            self._names = {}
            self._follow_names()
        finally:
            self._is_filling = False

    def hide(self, names: Collection[str]) -> None:
        """Show every field and list but these. They keep their values."""
        self._hidden = names
        for name, part in (self.controls | {name: rows.box for name, rows in self.lists.items()}).items():
            set_visible(part, name not in names)
        for box, held in self._sections:
            set_visible(box, held.difference(names))

    def _follow_names(self) -> None:
        """A row that is given a new name keeps those that chose it."""
        before, self._names = self._names, {}
        for rows in self.lists.values():
            for field in (field for field in rows.rows.fields if field.names_from):
                now = self._names[field.names_from] = [row["name"] for row in self.lists[field.names_from].values]
                was = before.get(field.names_from, ())
                pairs = zip(was, now, strict=True) if len(was) == len(now) else ()
                rows.offer(field, now, {old: new for old, new in pairs if old and new and old not in now})

    def _on_change(self) -> None:
        if not self._is_filling:
            self._follow_names()
            self._changed()
