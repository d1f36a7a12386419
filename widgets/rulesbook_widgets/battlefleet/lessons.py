"""Two small plots that teach position and movement, with nobody shooting."""

from html import escape

import ipywidgets as w

from rulesbook.battlefleet import MARTIANS, burn_cost, burned, distance_row, possible_burns, ship, true_distance
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE
from rulesbook.battlefleet.tactical.space import ZERO, Vector
from rulesbook.core.errors import IllegalAction
from rulesbook_widgets.battlefleet.plot import LinkedViews
from rulesbook_widgets.battlefleet.plot_model import Plane, Plot, Stroke, Window, piece, velocities, window_around
from rulesbook_widgets.battlefleet.plot_still import plot_still
from rulesbook_widgets.exhibit import Exhibit, button, row
from rulesbook_widgets.text import notice
from rulesbook_widgets.tinker import slider


class _Lesson(Exhibit):
    views: LinkedViews

    def _sliders(self, words: str, reach: int, start: Vector) -> None:
        self.sliders = [slider(f"{words}{a}", range(-reach, reach + 1), at) for a, at in zip("xyz", start, strict=True)]
        self.caption = w.HTML()
        for control in self.sliders:
            control.observe(self.draw, "value")

    @property
    def chosen(self) -> Vector:
        return Vector(*(control.value for control in self.sliders))

    def draw(self, _: object = None) -> None:
        raise NotImplementedError

    def _say(self, text: str) -> None:
        self.caption.value = f'<div style="line-height:1.5;min-height:3em">{escape(text)}</div>'

    def still_svg(self) -> str | None:
        return plot_still(self.views.plot) if self.views.plot else None


class TwoMaps(_Lesson):
    """Slide one ship about, and watch its two counters and its range from another."""

    def __init__(self, start: tuple[int, int, int] = (2, 4, 1)) -> None:
        super().__init__()
        self.views = LinkedViews()
        self._sliders("B's ", 6, Vector(*start))
        self.children = (row(*self.sliders), self.caption, self.views.widget)
        self.draw()

    def draw(self, _: object = None) -> None:
        x, y, z = there = self.chosen
        pieces = [piece(ship(301))._replace(name="A"), piece(ship(302, MARTIANS, there))._replace(name="B")]
        legs = Stroke("offset", 0, (ZERO, (x, 0, 0), (x, y, 0), there))
        self.views.draw(Plot(Window(ZERO, 6), pieces, [legs, Stroke("shot", 0, (ZERO, there))], (302,)))
        distance = true_distance(there)
        self._say(
            f"From above, B's counter is at x {x}, y {y}. From the side, it is at x {x}, z {z}. "
            f"Row {'{},{}'.format(*distance_row(there))} and column {abs(z)} of the table give range {distance}"
            + (", too far for a laser." if distance > MAX_RANGE else ".")
        )


class FlightSchool(_Lesson):
    """Fly a transport to a Base and stop there."""

    def __init__(self) -> None:
        super().__init__()
        self.views = LinkedViews(on_burn=self._click_burn)
        self.base = ship(401, at=(5, 3, 4))
        self._sliders("burn ", 3, ZERO)
        self.fly_button, again = button("Burn and move", primary=True), button("Start again")
        self.fly_button.on_click(self.fly)
        again.on_click(self.restart)
        self.children = (self.views.widget, row(*self.sliders), row(self.fly_button, again), self.caption)
        self.restart()

    def restart(self, _: object = None) -> None:
        self.ship = ship(301, at=(-7, -4, -4), velocity=(0, 3, 0))
        self.trail = [self.ship.position]
        self._choose(ZERO)

    def fly(self, _: object = None) -> None:
        try:
            self.ship = burned(self.ship, self.chosen).moved()
        except IllegalAction as refusal:
            self.caption.value = notice(refusal)
            return
        self.trail = [*self.trail, self.ship.position]
        self._choose(ZERO)

    def _choose(self, change: Vector) -> None:
        for control, part in zip(self.sliders, change, strict=True):
            control.value = part
        self.draw()

    def _click_burn(self, plane: Plane, x: int, up: int) -> None:
        self._choose(plane.burn_towards(self.ship, x, up, self.ship.burn_capacity, self.chosen))

    def draw(self, _: object = None) -> None:
        flier, change = self.ship, self.chosen
        coasting = flier.moved().position
        strokes = [Stroke("trail", 0, self.trail), *velocities([flier])]
        if any(change):
            strokes.append(Stroke("plan", 0, (flier.position, coasting + change)))
        last = self.views.plot.window if self.views.plot else None
        window = window_around([*self.trail, coasting, self.base.position], last)
        reachable = [coasting + burn for burn in (ZERO, *possible_burns(flier.burn_capacity))]
        self.views.draw(Plot(window, [piece(flier), piece(self.base)], strokes, (flier.number,), [], reachable))
        turns = len(self.trail) - 1
        if (flier.position, flier.velocity) == (self.base.position, ZERO):
            self.caption.value = notice(f"Docked in {turns} turns.", good=True)
        else:
            self._say(
                f"Turn {turns + 1}: you are at {flier.position} with velocity {flier.velocity.signed}, and the Base is "
                f"at {self.base.position}. This burn costs {burn_cost(ZERO, change)} of your {flier.burn_capacity} "
                f"points and would take you to {coasting + change}."
            )
