"""A form that follows a list of entries."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from rulesbook_widgets.editor.stage import Entry
from rulesbook_widgets.exhibit import close_all
from rulesbook_widgets.workshop.form import Field, Form, Section

_TYPED = w.Text, w.FloatText


def _shape(field: Field) -> object:
    return field._replace(default=None if field.options else type(field.default))


class EntryForm(w.VBox):  # type: ignore[misc]
    """Calls `changed` with the name and the value of each box that the user changes."""

    def __init__(self, changed: Callable[[str, Any], object]) -> None:
        self._changed, self._shape = changed, list[object]()
        self._values: dict[str, Any] = {}
        self.form = Form([])
        super().__init__([self.form])

    def show(self, entries: Sequence[Entry], typing: str = "") -> None:
        """The box that is named in `typing` keeps its text, which may be half-typed."""
        fields = [entry.field for entry in entries]
        if (shape := list(map(_shape, fields))) != self._shape:
            old, self._shape = self.form, shape
            ticks = [field for field in fields if isinstance(field.default, bool)]
            self.form = Form([Section("", [it for it in fields if it not in ticks]), Section("", ticks)], self._on_edit)
            self.children = (self.form,)
            close_all(old)
        else:
            kept = {typing: self.form.values[typing]} if isinstance(self.form.controls.get(typing), _TYPED) else {}
            self.form.fill({field.name: field.default for field in fields} | kept)
        self._values = self.form.values

    def _on_edit(self) -> None:
        before, self._values = self._values, self.form.values
        for name, box in self.form.controls.items():
            if box.value != before[name]:
                self._changed(name, box.value.strip() if isinstance(box, w.Text) else box.value)
                return
