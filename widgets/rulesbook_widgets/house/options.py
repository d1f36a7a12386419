"""The forms for a set's switches and options."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook_widgets.exhibit import row
from rulesbook_widgets.game_widgets import option_names
from rulesbook_widgets.look.cards import card, styled
from rulesbook_widgets.play.options import optional
from rulesbook_widgets.text import rule_reference
from rulesbook_widgets.workshop.form import Field, Form, Section, name_of

_NONE = "none"


class Switches(w.VBox):  # type: ignore[misc]
    """A card for each ruling that can be played the other way."""

    def __init__(self, game: str, changed: Callable[[], None]) -> None:
        self.ticks: dict[str, w.Checkbox] = {}
        cards = []
        for ruling in (ruling for ruling in catalog.rulings(game) if ruling.switch):
            tick = w.Checkbox(description=ruling.otherwise, indent=False, layout={"width": "auto"})
            tick.observe(lambda _: changed(), "value")
            self.ticks[ruling.switch] = styled(tick, "sentence")
            told = (
                f"<b>{escape(ruling.question)}</b> {rule_reference(game, ruling.rule)}<br>"
                f"Our ruling: {escape(ruling.ruling)} <small>{escape(ruling.reason)}</small>"
            )
            cards.append(card(w.HTML(told), row(tick)))
        super().__init__(cards)

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: True for name, tick in self.ticks.items() if tick.value}

    def fill(self, options: Mapping[str, Any]) -> None:
        for name, tick in self.ticks.items():
            tick.value = bool(options.get(name))


class OtherOptions(Form):
    """Those of all the game's rule sets, but for the switches. Their usual figures differ, so each box starts blank."""

    def __init__(self, game: str, changed: Callable[[], None]) -> None:
        labels, switches = option_names(game), {ruling.switch for ruling in catalog.rulings(game)}
        usual = {
            x.name: x.default for rules in catalog.title(game).rules for x in dataclasses.fields(rules.options_type)
        }
        parts = [
            Field(name, _unhinted(labels.get(name, "")), False if isinstance(default, bool) else "", width=75)
            for name, default in usual.items()
            if name not in switches
        ]
        ticks, boxes = ([part for part in parts if part.default == blank] for blank in (False, ""))
        super().__init__([Section("", boxes), Section("", ticks)], changed)

    @property
    def chosen(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name, value in self.values.items():
            if value is True:
                found[name] = True
            elif value and (text := value.strip()):
                label = name_of(self.controls[name])
                found[name] = None if text.casefold() == _NONE else optional(text, int | None, label)
        return found

    def fill(self, values: Mapping[str, Any]) -> None:
        super().fill({name: x if isinstance(x, bool) else _NONE if x is None else str(x) for name, x in values.items()})


def _unhinted(label: str) -> str:
    """Without what it says of a blank, which here leaves the option as usual."""
    return re.sub(r" \(blank [^)]*\)|; blank [^)]*", "", label)
