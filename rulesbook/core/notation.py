"""Actions and events as plain data, for saved games and for a seat's traffic."""

from dataclasses import dataclass
from typing import Any

from rulesbook.core.actions import Action, EnterRoll
from rulesbook.core.errors import unknown
from rulesbook.core.events import Event, Modifier
from rulesbook.core.figures import Cell
from rulesbook.core.plain_data import from_data, to_data
from rulesbook.core.rules import Rules


@dataclass
class WrittenAction:
    action: str
    fields: dict[str, Any]

    def read(self, rules: Rules[Any, Any, Any]) -> Action:
        kinds = {kind.__name__: kind for kind in (*rules.action_types, EnterRoll)}
        if self.action not in kinds:
            raise unknown("action", self.action, kinds)
        return from_data(kinds[self.action], self.fields, f"The action {self.action}")


def write_action(action: Action) -> dict[str, Any]:
    return {"action": type(action).__name__, "fields": to_data(action)}


@dataclass(frozen=True)
class WrittenEvent:
    """An event as it was worded at the time."""

    rule: str
    text: str
    only: tuple[str, ...] | None = None
    kind: str = ""
    rolls: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    cells: tuple[Cell, ...] = ()
    shows: dict[str, Any] | None = None

    def read(self) -> Event:
        # It is its own event's one part, and so supplies the text, the modifiers and the cells.
        return Event(self.rule, "{.text}", (self,), self.rolls, (), self.only, self.kind, self.shows)


def write_event(event: Event) -> dict[str, Any]:
    """A `WrittenEvent`'s fields, less those that are empty."""
    data: dict[str, Any] = {"rule": event.rule, "text": event.text}
    if event.only is not None:
        data["only"] = list(event.only)
    for name in ("kind", "rolls", "modifiers", "cells", "shows"):
        if value := getattr(event, name):
            data[name] = to_data(value)
    return data
