"""Legal actions as buttons and drop-down lists. The widgets are reused, since making them is slow."""

from collections.abc import Callable, Iterator, Sequence
from operator import eq
from typing import Any

import ipywidgets as w

from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.orders import Order
from rulesbook_widgets.exhibit import button, dropdown, row, set_visible, update

_MOST_BUTTONS = 12  # without a heading
_MOST_ALIKE = 2  # buttons under one heading


def _parts(actions: Sequence[Action]) -> Iterator[Sequence[Action]]:
    if isinstance(actions, Actions):
        for part in actions.parts:
            yield from _parts(part)
    elif len(actions):
        yield actions


def _itself(action: Action) -> Action:
    return action


def lay_out(actions: Sequence[Action]) -> tuple[list[Action], dict[str, list[Menu]]]:
    """The actions that get a button each, and the menus by heading."""
    listed: dict[str, list[Action]] = {}
    menus: dict[str, list[Menu]] = {}
    for part in _parts(actions):
        if isinstance(part, Menu):
            menus.setdefault(part.heading, []).append(part)
        else:
            for action in part:
                listed.setdefault(action.heading, []).append(action)
    buttons = []
    for heading, alike in listed.items():
        if len(alike) <= (_MOST_ALIKE if heading else _MOST_BUTTONS):
            buttons += alike
        else:
            menus.setdefault(heading or "Choose", []).append(Menu(heading or "Choose", _itself, {"action": alike}))
    return buttons, menus


class _MenuRow:
    """The menus of one heading: a list of subjects, a list an axis, and the button that acts."""

    def __init__(self, play: Callable[[Action], None], changed: Callable[["_MenuRow"], None]) -> None:
        self.menus: list[Menu] = []
        self.subject, self.go = dropdown(), button("")
        self.axes: list[w.Dropdown] = []
        self.box = row(self.subject, self.go)
        self._changed, self._is_filling = changed, False
        self.subject.observe(self._on_change, "index")
        self.go.on_click(lambda _: play(self.action))

    @property
    def menu(self) -> Menu:
        return self.menus[int(self.subject.index)]

    @property
    def action(self) -> Action:
        axes = zip(self.menu.axes.values(), self.axes, strict=False)
        return self.menu.make(*(values[control.index] for values, control in axes))

    def fill(self, menus: list[Menu], menu: Menu | None = None, picks: dict[str, Any] | None = None) -> None:
        """Show `menu`, by default the one with the subject that was showing."""
        subject = self.menu.subject if self.menus and self.menu.heading == menus[0].heading else None
        menu = menu or next((menu for menu in menus if menu.subject == subject), menus[0])
        self._is_filling, self.menus = True, menus
        try:
            _offer(self.subject, [str(menu.subject) for menu in menus], menus.index(menu), menu.heading)
            set_visible(self.subject, menu.subject != "")
            self._fill_axes(menu, picks or {})
        finally:
            self._is_filling = False
        self._word_button()

    def _fill_axes(self, menu: Menu, picks: dict[str, Any]) -> None:
        while len(self.axes) < len(menu.axes):
            self.axes.append(dropdown())
            self.axes[-1].observe(self._on_change, "index")
            self.box.children = (self.subject, *self.axes, self.go)
        for control, (name, values) in zip(self.axes, menu.axes.items(), strict=False):
            is_whole = len(menu.axes) == 1  # then each value is a whole action, which reads better
            labels = [str(menu.make(value) if is_whole else value) for value in values]
            start = picks.get(name, 0)
            _offer(control, labels, values.index(start) if start in values else 0, "" if is_whole else name)
        for place, control in enumerate(self.axes):
            set_visible(control, place < len(menu.axes))

    def _word_button(self) -> None:
        self.go.description = self.menu.heading if len(self.menu.axes) == 1 else str(self.action)

    def picks(self, menu: Menu | None = None) -> dict[str, Any]:
        axes = zip((menu or self.menu).axes.items(), self.axes, strict=False)
        return {name: values[control.index] for (name, values), control in axes}

    def _on_change(self, change: dict[str, Any]) -> None:
        if self._is_filling or change["new"] is None:
            return
        if change["owner"] is self.subject:
            self.fill(self.menus, self.menu, self.picks(self.menus[change["old"]]))
        self._word_button()
        self._changed(self)


def _offer(control: w.Dropdown, labels: list[str], index: int, description: str) -> None:
    with control.hold_sync():
        options = tuple((label, place) for place, label in enumerate(labels))
        if control.options != options:
            control.options = options
        control.index, control.description = index, description


class Choices(w.VBox):  # type: ignore[misc]
    """Calls `play` with the action clicked, and `consider` with the one that a menu now spells."""

    def __init__(self, play: Callable[[Action], None], consider: Callable[[Action | None], None]) -> None:
        self._buttons = row()
        super().__init__([self._buttons])
        self.play, self._consider = play, consider
        self.buttons: list[Action] = []
        self.menus: list[Menu] = []
        self._rows: list[_MenuRow] = []
        self._shown = 0

    def offer(self, actions: Sequence[Action]) -> None:
        self.buttons, groups = lay_out(actions)
        self.menus = [menu for menus in groups.values() for menu in menus]
        is_button_first = bool(self.buttons) and not self.buttons[0].is_last_resort
        while len(self._buttons.children) < len(self.buttons):
            place = len(self._buttons.children)
            self._buttons.children += (button(""),)
            self._buttons.children[-1].on_click(lambda _, place=place: self._press(place))
        for place, control in enumerate(self._buttons.children):
            if place < len(self.buttons):
                style = "primary" if is_button_first and not place else ""
                update(control, description=str(self.buttons[place]), button_style=style)
            set_visible(control, place < len(self.buttons))
        while len(self._rows) < len(groups):
            self._rows.append(_MenuRow(self.play, lambda changed: self._consider(changed.action)))
            self.children = (*(line.box for line in self._rows), self._buttons)
        for line, menus in zip(self._rows, groups.values(), strict=False):
            line.fill(menus)
        for place, line in enumerate(self._rows):
            line.go.button_style = "" if is_button_first or place else "primary"
            set_visible(line.box, place < len(groups))
        self._shown = len(groups)
        self._consider(self._rows[0].action if groups else None)

    def _press(self, place: int) -> None:
        if place < len(self.buttons):  # a quick second click can arrive after its button has gone
            self.play(self.buttons[place])

    def menus_for(self, piece: object, view: Any) -> list[Menu]:
        """Those with a subject whose orders are given to `piece`."""
        firsts = ((menu, menu[0]) for menu in self.menus if menu.subject)
        return [menu for menu, order in firsts if isinstance(order, Order) and piece in order.concerns(view).pieces]

    def showing(self, *kinds: type[Action]) -> Menu | None:
        """The menu of one of these kinds of action whose lists are on the screen."""
        return next((line.menu for line in self._rows[: self._shown] if line.menu.kind in kinds), None)

    def show(self, menu: Menu, values: Sequence[Any] = ()) -> None:
        """Show `menu`, one of `self.menus`, with these values on its axes, in order. Others stay as they are."""
        picks = dict(zip(menu.axes, values, strict=False))
        for line in self._rows[: self._shown]:
            if menu in line.menus:
                line.fill(line.menus, menu, line.picks() | picks)
                self._consider(line.action)

    def point_to(self, wanted: Callable[[Any], object], *menus: Menu | None) -> bool:
        """Set the lists to a `wanted` action in the first of `menus` that has one, changing as few as can be."""
        for menu in filter(None, menus):
            line = next((line for line in self._rows[: self._shown] if line.menu is menu), None)
            now = line.picks().values() if line else ()
            if found := [values for values in menu.combinations() if wanted(menu.make(*values))]:
                self.show(menu, max(found, key=lambda values: sum(map(eq, values, now))))
                return True
        return False
