"""The orrery: the worlds on any date, a trip between two of them, and a change of course."""

from html import escape

import ipywidgets as w

from rulesbook.battlefleet.strategic.trips import Course, change_course, month_mark, timed_trip, trip
from rulesbook.battlefleet.strategic.worlds import WORLDS, date_of, distance_between, known_world
from rulesbook.core.errors import whole_number
from rulesbook_widgets.battlefleet.war.sky import Sky, sky_still
from rulesbook_widgets.battlefleet.war.sky_view import SkyView
from rulesbook_widgets.exhibit import Exhibit, dropdown, row, set_visible, update
from rulesbook_widgets.tinker import slider

LAST_TURN = 60
_ZOOMS = {"out to Jupiter": 850, "the belt": 480, "the inner worlds": 270}


def world_list(description: str, world: str | None, optional: bool = True) -> w.Dropdown:
    options = {"(none)": None} if optional else {}
    return dropdown(description, options=options | {name: name for name in WORLDS}, value=world and known_world(world))


class Orrery(Exhibit):
    """Click an origin and then a destination. With `divert`, the Task Force turns that way after `flown` turns."""

    def __init__(
        self,
        origin: str | None = None,
        destination: str | None = None,
        turn: int = 1,
        divert: str | None = None,
        flown: int = 1,
    ) -> None:
        super().__init__()
        self.view, self.caption = SkyView(470, self.click), w.HTML()
        self.turn = slider("Turn", range(1, LAST_TURN + 1), whole_number("The turn", turn, 1, LAST_TURN))
        self.player = w.Play(self.turn.value, min=1, max=LAST_TURN, interval=600, show_repeat=False)
        self.origin, self.destination = world_list("From", origin), world_list("to", destination)
        self.divert = world_list("Turn aside for", divert)
        self.flown = dropdown("after", options={"1 turn": 1, "2 turns": 2}, value=whole_number("flown", flown, 1, 2))
        self.zoom = dropdown("Show", options=_ZOOMS)
        self.keep(w.jslink((self.player, "value"), (self.turn, "value")))
        for control in (self.turn, self.origin, self.destination, self.divert, self.flown, self.zoom):
            control.observe(self.draw, "value")
        self._changes = row(self.divert, self.flown)
        side = w.VBox([self.zoom, row(self.origin, self.destination), self._changes, self.caption])
        side.layout.flex = "1 1 220px"
        self.children = (row(self.player, self.turn), w.HBox([self.view.figure, side], layout={"flex_flow": "wrap"}))
        self.draw()

    def click(self, world: str) -> None:
        if self.origin.value and not self.destination.value:
            self.destination.value = world
        else:
            self.destination.value = self.divert.value = None
            self.origin.value = world

    def draw(self, _: object = None) -> None:
        origin, destination = self.origin.value, self.destination.value
        sky = Sky(self.turn.value, self.zoom.value)
        has_trip = origin and destination and origin != destination
        if has_trip:
            told = self._trip(sky, origin, destination)
        elif origin:
            sky.add_rings(sky.worlds[origin])
            marks = f"{month_mark(1):.0f} and {month_mark(2):.0f} million km"
            told = [f"The green rings are one and two months from {origin}: {marks}.", "Now click another world."]
        else:
            told = ["Click a world to start a trip from it."]
        set_visible(self._changes, has_trip)
        self.view.draw(sky)
        lines = "".join(f'<p style="line-height:1.45;margin:6px 0">{escape(line)}</p>' for line in told)
        update(self.caption, value=f"<b>Turn {sky.turn}: {date_of(sky.turn)}</b>{lines}")

    def _trip(self, sky: Sky, origin: str, destination: str) -> list[str]:
        turn, flown, divert = sky.turn, self.flown.value, self.divert.value
        voyage = trip(origin, destination, turn)
        told = [f"{voyage}, leaving on turn {turn}."]
        if divert in (None, destination) or flown >= voyage.turns:
            sky.add_lead(voyage)
            told += [
                f"{destination} is {distance_between(origin, destination, turn):.0f} million km away now. The red hoop "
                "is where it will be, and the green rings are the one- and two-month marks.",
                f"Timed by the day, the trip takes {timed_trip(origin, destination, turn).days} days.",
            ]
            if divert not in (None, destination):
                told.append("By then the Task Force has arrived, so it has no course to change.")
            return told
        sky.turn += flown
        course = Course.of(voyage, turn).after(flown)
        change = change_course(course, divert, sky.turn)
        sky.add_force(course)
        sky.add_change(course, change)
        return [
            *told,
            f"The Task Force is now {course.fraction} of the way along its blue Line of Travel.",
            f"It can reach {change} [{change.rule}].",
        ]

    def still_svg(self) -> str | None:
        return sky_still(self.view.sky) if self.view.sky else None
