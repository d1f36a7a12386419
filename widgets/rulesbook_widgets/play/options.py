"""A form for a game's options, made from their dataclass."""

import dataclasses
import re
from collections.abc import Callable
from enum import Enum
from typing import Any, Literal, get_args, get_origin, get_type_hints

from rulesbook.core.errors import BadInput
from rulesbook.core.plain_data import to_data
from rulesbook_widgets.game_widgets import option_names
from rulesbook_widgets.workshop.form import Field, Form, Section, name_of

_THOUSANDS = re.compile(r",(?=\d{3}\b)")  # any other comma may be a decimal one


def _field(name: str, label: str, kind: Any, default: Any) -> Field:
    if get_origin(kind) is Literal:
        return Field(name, label, default, get_args(kind))
    if isinstance(default, Enum):
        return Field(name, label, to_data(default), [to_data(member) for member in type(default)])
    if isinstance(default, bool) or type(None) not in get_args(kind):
        return Field(name, label, default)
    return Field(name, label, "" if default is None else str(default), width=75)  # a number box cannot be left blank


def optional(text: str, kind: Any, label: str) -> object:
    """What is typed for an option that may be left blank."""
    convert = get_args(kind)[0]
    try:
        return convert(text if convert is str else _THOUSANDS.sub("", text)) if text.strip() else None
    except ValueError:
        raise BadInput(f"{label} must be a {'whole ' * (convert is int)}number or blank, not {text.strip()}.") from None


class OptionsForm(Form):
    """Starts at `defaults`, which is one of the game's dataclasses of options."""

    def __init__(self, game: str, defaults: Any, changed: Callable[[], object] = lambda: None) -> None:
        self.defaults, self._kinds, names = defaults, get_type_hints(type(defaults)), option_names(game)
        labels = {
            x.name: names.get(x.name, x.name.replace("_", " ").capitalize()) for x in dataclasses.fields(defaults)
        }
        parts = [_field(name, label, self._kinds[name], getattr(defaults, name)) for name, label in labels.items()]
        ticks = [part for part in parts if isinstance(part.default, bool)]
        super().__init__([Section("", [part for part in parts if part not in ticks]), Section("", ticks)], changed)
        self._first = self.values

    @property
    def is_edited(self) -> bool:
        return self.values != self._first

    @property
    def chosen(self) -> dict[str, Any]:
        """Keywords for `new_game`."""
        self.check()
        values = self.values
        for name, kind in self._kinds.items():
            if type(None) in get_args(kind) and isinstance(values[name], str):
                values[name] = optional(values[name], kind, name_of(self.controls[name]))
        return values
