"""The war room: the board on which the strategic game is played."""

from collections.abc import Sequence
from html import escape
from math import dist

import ipywidgets as w

from rulesbook.battlefleet import ChooseSite, Dispatch, Post, Retreat, Send, SiteBase
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.task_forces import Station, plan
from rulesbook.battlefleet.strategic.trips import change_course, trip
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import WORLDS, Point, date_of, planetary_position
from rulesbook.core.actions import Action, Menu
from rulesbook.core.errors import refuse
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook_widgets.battlefleet.tactical_board import TacticalPlot
from rulesbook_widgets.battlefleet.war.charts import TRACKS_KEY, bulletin, fleet_status, ledger, transit_tracks
from rulesbook_widgets.battlefleet.war.morale_chart import MoraleChart
from rulesbook_widgets.battlefleet.war.sky import SUN, Sky, sky_still
from rulesbook_widgets.battlefleet.war.sky_view import SkyView
from rulesbook_widgets.exhibit import set_visible
from rulesbook_widgets.play.board import Board

_GIVEN_A_WORLD = (Send, Retreat, Post, Dispatch, SiteBase, ChooseSite)
_EDGE = 70  # million km beyond the outermost world, for its name


def _framed(view: WarView) -> Sky:
    """As large as it can be drawn with both Jupiter and the whole belt in the picture."""
    jupiter = planetary_position("Jupiter", view.turn)
    far, belt = dist(jupiter, SUN), dist(planetary_position("Ceres", view.turn), SUN)
    part = (far - belt) / 2 / far
    return Sky(view.turn, (far + belt) / 2 + _EDGE, Point(jupiter.x * part, jupiter.y * part), view.owners)


class WarRoom(Board):
    """Give it a `game` to look at one without playing, as `side` sees it."""

    def __init__(self, game: Game | None = None, side: str = SIDES[0]) -> None:
        super().__init__()
        self.orrery, self.chart = SkyView(330, self.click), MoraleChart(400, 112)
        self.tracks, self.ledger, self.caption = w.HTML(), w.HTML(), w.HTML()
        tables = w.VBox([self.tracks, self.ledger, self.chart.figure], layout={"flex": "1 1 400px"})
        self.room = w.VBox([w.HBox([self.orrery.figure, tables], layout={"flex_flow": "wrap"}), self.caption])
        self.plot: TacticalPlot | None = None
        self.children: Sequence[w.Widget] = (self.room,)
        self._picked: list[str] = []  # the worlds clicked since the last move
        if game:
            self.show(game.view(side), side, game.log_for(side))
            self.preview(None)

    def show(self, view: WarView, side: str, events: Sequence[Event]) -> None:
        self.view, self._picked = view, []
        if view.battle:
            if self.plot is None:
                self.plot = TacticalPlot()
                self.children = (self.room, self.plot)
            self.plot.choices = self.choices
            began = max((place for place, event in enumerate(events) if event.kind == "battle"), default=0)
            self.plot.show(view.battle, side, events[began:])
        else:
            self.tracks.value, self.ledger.value = transit_tracks(view), ledger(view)
            self.chart.draw(view)
        set_visible(self.room, not view.battle)
        if self.plot:
            set_visible(self.plot, view.battle)

    def preview(self, action: Action | None) -> None:
        if self.view.battle and self.plot:
            self.plot.preview(action)
            return
        view, sky = self.view, _framed(self.view)
        for force in view.forces.values():
            sky.add_force(force)
        for voyage in view.voyages:
            course = plan(view, view.named(voyage.ships), voyage.destination, voyage.burn).course
            sky.paths[voyage.side].append(course.line(view.turn))
        told = f"{date_of(view.turn)}. Click two worlds to see the trip between them. {TRACKS_KEY}"
        try:
            if isinstance(action, Send | Retreat):
                refuse(action.bar(view))
                told = self._order(sky, view.named(action.ships), action.destination, action.burn)
            elif len(self._picked) == 2:
                sky.add_lead(measured := trip(self._picked[0], self._picked[1], view.turn))
                told = f"{measured}."
            elif self._picked:
                sky.add_rings(sky.worlds[self._picked[0]])
                told = f"The rings are one and two months from {self._picked[0]}. Click a destination."
        finally:  # the panel shows a refusal, and the map must still be drawn
            self.orrery.draw(sky)
            text = f'<div style="opacity:.8">{escape(told)}</div>{bulletin(view)}'
            self.caption.value = f'<div style="line-height:1.4;font-size:90%;min-height:2.8em">{text}</div>'

    def _order(self, sky: Sky, ships: list[Unit], destination: str, burn: int) -> str:
        view, first = self.view, ships[0]
        planned = plan(view, ships, destination, burn)
        if first.force:
            course = view.forces[first.force].course
            sky.add_change(course, change_course(course, destination, view.turn))
        else:
            start, end = planned.course.line(view.turn)
            sky.add_rings(start, burn)
            sky.add_trip(start, end)
        how = "a world or marker of yours, then a destination" if view.job.step == "orders" else "a destination"
        return (
            f"With the order below, the force {planned.wording}.{planned.timing} Click {how}, or use the lists below."
        )

    def click(self, name: str) -> None:
        """Point the panel's menu at a world or a Task Force; with no such menu, measure a trip."""
        if self.choices and self._point(name, self.choices.menus):
            return
        if name in WORLDS:
            self._picked = [*self._picked, name] if len(self._picked) == 1 and name not in self._picked else [name]
            self.preview(None)

    def _point(self, name: str, menus: list[Menu]) -> bool:
        assert self.choices
        origins = [m for m in menus if m.kind is Send and name == _clicked_as(m.subject)]
        if origins and (name not in WORLDS or len(self._picked) != 1):
            self._picked = [name]
            self.choices.show(origins[0], [values[0] for values in origins[0].axes.values()])
            return True
        menu = self.choices.showing(*_GIVEN_A_WORLD)
        if self.choices.point_to(lambda order: order.concerns(self.view).place == name, menu):
            self._picked = []
            return True
        return False

    def records(self) -> str:
        return self.plot.records() if self.view.battle and self.plot else fleet_status(self.view)

    def still_svg(self) -> str | None:
        if self.view.battle and self.plot:
            return self.plot.still_svg()
        return sky_still(self.orrery.sky) if self.orrery.sky else None


def _clicked_as(subject: object) -> str:
    return subject.force or subject.world if isinstance(subject, Station) else ""
