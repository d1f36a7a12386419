"""Forms: labelled fields, and lists of rows that the user adds and removes. Values are plain data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import ipywidgets as w

from rulesbook_widgets.exhibit import button, close_all, dropdown, row, set_visible, update
from rulesbook_widgets.lifeline import repeatable


class Field(NamedTuple):
    """One control on a form.

    With `options` (values, or values by label) it is a drop-down list. Otherwise the type of `default` makes it a tick
    box, a number or a text box. Numbers are not clamped: the rules say what is wrong with them.
    """

    name: str
    label: str
    default: Any
    options: Sequence[Any] | Mapping[str, Any] = ()
    step: float = 1
    width: int = 0  # of the box alone, in pixels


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
    options = field.options
    return list(options.items()) if isinstance(options, Mapping) else [(str(value), value) for value in options]


def _control(field: Field) -> w.Widget:
    if field.options:
        return dropdown(field.label, options=_options(field), value=field.default)
    if isinstance(field.default, bool):
        layout = {"width": "auto", "margin": "2px 14px 2px 2px"}  # so that a label is not read as the next box's
        return w.Checkbox(field.default, description=field.label, indent=False, layout=layout)
    is_text = isinstance(field.default, str)
    width = f"calc({field.width or (170 if is_text else 75)}px + {len(field.label) * 0.52 + 0.6:.1f}em)"
    looks = {"description": field.label, "style": {"description_width": "initial"}, "layout": {"width": width}}
    if is_text:
        return w.Text(field.default, continuous_update=False, **looks)
    return (w.IntText if isinstance(field.default, int) else w.FloatText)(field.default, step=field.step, **looks)


class _Line:
    """Fields side by side."""

    def __init__(self, fields: Sequence[Field], changed: Callable[[], None]) -> None:
        self.fields = fields
        self.controls = {field.name: _control(field) for field in fields}
        for control in self.controls.values():
            control.observe(lambda _: changed(), "value")
        self.box = row(*self.controls.values())

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def fill(self, values: Mapping[str, Any]) -> None:
        for field in self.fields:
            control, value = self.controls[field.name], values.get(field.name, field.default)
            if field.options and value not in [known for _, known in control.options]:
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

    def _new_line(self, place: int) -> _Line:
        line, remove = _Line(self.rows.fields, lambda: self._changed()), button("Remove")
        remove.on_click(lambda _: self.remove(place))
        line.box.children += (remove,)
        line.box.layout.border_bottom = "1px solid #8885"  # a row may wrap
        return line


class Form(w.VBox):  # type: ignore[misc]
    """Calls `changed` once after each edit by the user. `controls` has the fields and `lists` the rows, by name."""

    def __init__(self, sections: Sequence[Section], changed: Callable[[], object] = lambda: None) -> None:
        self._changed, self._is_filling = changed, False
        self._lines: list[_Line] = []
        self.lists: dict[str, RowList] = {}
        self._sections: list[tuple[w.VBox, set[str]]] = []
        for title, parts in sections:
            self._lines.append(_Line([part for part in parts if isinstance(part, Field)], self._on_change))
            lists = {part.name: RowList(part, self._on_change) for part in parts if isinstance(part, Rows)}
            self.lists |= lists
            heading = [w.HTML(f"<b>{escape(title)}</b>")] if title else []
            box = w.VBox([*heading, self._lines[-1].box, *(rows.box for rows in lists.values())])
            self._sections.append((box, {part.name for part in parts}))
        self.controls = {name: control for line in self._lines for name, control in line.controls.items()}
        super().__init__([box for box, _ in self._sections])
        self.add_class("rb-form")  # a Lifeline sends what is being typed here at each pause

    @property
    def values(self) -> dict[str, Any]:
        fields = {name: control.value for name, control in self.controls.items()}
        return fields | {name: rows.values for name, rows in self.lists.items()}

    def fill(self, values: Mapping[str, Any]) -> None:
        """Show these values, and defaults for any left out, without calling `changed`."""
        self._is_filling = True
        try:
            for line in self._lines:
                line.fill(values)
            for name, rows in self.lists.items():
                rows.fill(values.get(name, ()))
        finally:
            self._is_filling = False

    def hide(self, names: Collection[str]) -> None:
        """Show every field and list but these. They keep their values."""
        for name, part in (self.controls | {name: rows.box for name, rows in self.lists.items()}).items():
            set_visible(part, name not in names)
        for box, held in self._sections:
            set_visible(box, held.difference(names))

    def _on_change(self) -> None:
        if not self._is_filling:
            self._changed()
