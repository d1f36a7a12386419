"""Two small plots that teach position and movement, with nobody shooting."""

from html import escape

import ipywidgets as w

from rulesbook.battlefleet import MARTIANS, burn_cost, burned, distance_row, ship, true_distance
from rulesbook.battlefleet.boards.battle.picture import courses
from rulesbook.battlefleet.boards.battle.plot import (
    FIRE,
    INK,
    PLANES,
    Counter,
    Handle,
    Mark,
    Plot,
    Stroke,
    arrow,
    square_at,
)
from rulesbook.battlefleet.sides import ARES, SIDES
from rulesbook.battlefleet.tactical.lasers import in_range
from rulesbook.battlefleet.tactical.space import ZERO, Vector
from rulesbook.core.errors import IllegalAction
from rulesbook.presenter.easel import Easel, Touch
from rulesbook.presenter.frame import Picture
from rulesbook.tabletop.colours import on_dark, side_colours
from rulesbook_widgets.exhibit import button, row
from rulesbook_widgets.table.easel import LivePicture
from rulesbook_widgets.text import notice
from rulesbook_widgets.tinker import slider

_COLOURS = {side: on_dark(colour) for side, colour in side_colours(SIDES).items()}
_ROOM = 6  # cubes each way in which B can be put


class _Lesson(LivePicture):
    """One vector, which is set by dragging on either display or by three sliders."""

    def __init__(self, words: str, reach: int, start: Vector) -> None:
        super().__init__(Easel(self._touch, height=480))
        self.sliders = [slider(f"{words}{a}", range(-reach, reach + 1), at) for a, at in zip("xyz", start, strict=True)]
        self.caption = w.HTML()
        for control in self.sliders:
            control.observe(lambda _: self.draw(), "value")

    @property
    def chosen(self) -> Vector:
        return Vector(*(control.value for control in self.sliders))

    def choose(self, vector: Vector) -> None:
        for control, part in zip(self.sliders, vector, strict=True):
            control.value = part

    def _touch(self, touch: Touch) -> None:
        if touch.kind == "drag" or (touch.kind == "click" and touch.piece is None):
            self.choose(self._at(touch))

    def _at(self, touch: Touch) -> Vector:
        raise NotImplementedError

    def _show(self, plot: Plot, caption: str) -> None:
        self.easel.picture, self.easel.drawing = Picture(plot.panes(), {}, None, "shown"), plot.solid()
        self.caption.value = f'<div style="line-height:1.5;min-height:3em">{escape(caption)}</div>'
        super().draw()


class TwoMaps(_Lesson):
    """Move one ship about, and watch its two counters and its range from another."""

    def __init__(self, start: tuple[int, int, int] = (2, 4, 1)) -> None:
        super().__init__("B's ", _ROOM, Vector(*start))
        self.children = (row(*self.sliders), self.caption, self.host)
        self.draw()

    def _at(self, touch: Touch) -> Vector:
        return PLANES[touch.pane].cube(square_at(touch.at), self.chosen)

    def draw(self) -> None:
        x, y, z = there = self.chosen
        counters = [
            Counter(ship(301), _COLOURS[ARES], "A", is_held=True),
            Counter(ship(302, MARTIANS, there), _COLOURS[MARTIANS], "B", is_held=True),
        ]
        legs = Stroke((ZERO, Vector(x, 0, 0), Vector(x, y, 0), there), INK, opacity=0.7, is_dashed=True)
        corner, distance = Vector(_ROOM, _ROOM, _ROOM), true_distance(there)
        self._show(
            Plot(counters, [legs, Stroke((ZERO, there), FIRE), Handle(there)], [ZERO - corner, corner]),
            f"From above, B's counter is at x {x}, y {y}. From the side, it is at x {x}, z {z}. "
            f"Row {'{},{}'.format(*distance_row(there))} and column {abs(z)} of the table give range {distance}"
            + ("." if in_range(distance) else ", too far for a laser."),
        )


class FlightSchool(_Lesson):
    """Fly a transport to a Base and stop there."""

    def __init__(self) -> None:
        super().__init__("burn ", 3, ZERO)
        self.base = ship(401, at=(5, 3, 4))
        self.fly_button, again = button("Burn and move", primary=True), button("Start again")
        self.fly_button.on_click(self.fly)
        again.on_click(self.restart)
        self.children = (row(self.fly_button, again, *self.sliders), self.caption, self.host)
        self.restart()

    def restart(self, _: object = None) -> None:
        self.ship = ship(301, at=(-7, -4, -4), velocity=(0, 3, 0))
        self.trail = [self.ship.position]
        self.choose(ZERO)
        self.draw()

    def fly(self, _: object = None) -> None:
        try:
            self.ship = burned(self.ship, self.chosen).moved()
        except IllegalAction as refusal:
            self.caption.value = notice(refusal)
            return
        self.trail = [*self.trail, self.ship.position]
        self.choose(ZERO)
        self.draw()

    def _at(self, touch: Touch) -> Vector:
        capacity = self.ship.burn_capacity
        change = PLANES[touch.pane].offset(square_at(touch.at), self.ship.moved().position, capacity, self.chosen)
        return change if burn_cost(ZERO, change) <= capacity else self.chosen

    def draw(self) -> None:
        flier, change, colour = self.ship, self.chosen, _COLOURS[ARES]
        coasting, reach = flier.moved().position, (flier.burn_capacity,) * 3
        marks: list[Mark] = [Stroke(self.trail, colour, opacity=0.4)] * (len(self.trail) > 1)
        marks += *courses([flier], _COLOURS), Handle(coasting + change, coasting, flier.burn_capacity)
        marks += [arrow(flier.position, coasting + change)] * any(change)
        counters = [Counter(flier, colour, "You", is_held=True), Counter(self.base, colour, "Base")]
        turns = len(self.trail) - 1
        self._show(
            Plot(counters, marks, [flier.position, coasting - reach, coasting + reach, self.base.position]),
            f"Turn {turns + 1}: you are at {flier.position} with velocity {flier.velocity.signed}, and the Base is "
            f"at {self.base.position}. This burn costs {burn_cost(ZERO, change)} of your {flier.burn_capacity} "
            f"points and would take you to {coasting + change}.",
        )
        if (flier.position, flier.velocity) == (self.base.position, ZERO):
            self.caption.value = notice(f"Docked in {turns} turns.", good=True)
