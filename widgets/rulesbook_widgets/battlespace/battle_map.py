"""The battle's board: the map, the move plotter and the fire gauge."""

from collections.abc import Sequence
from html import escape
from itertools import chain

import ipywidgets as w

from rulesbook.battlespace.battle import victory
from rulesbook.battlespace.battle.courses import Course, reachable
from rulesbook.battlespace.battle.declaring import Aim, DeclareInstead, DeclaringPhase, Strafe
from rulesbook.battlespace.battle.initiative import InitiativePhase
from rulesbook.battlespace.battle.move_orders import Fly
from rulesbook.battlespace.battle.movement_phase import MoveInstead
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.core.actions import Action
from rulesbook.core.events import Event
from rulesbook.core.figures import IN_FORCE, using
from rulesbook.core.game import Game
from rulesbook.core.hexes import Hex
from rulesbook.tabletop.svg import sheets_html
from rulesbook_widgets.battlespace import gauges, pictures
from rulesbook_widgets.battlespace.sheets import sheet
from rulesbook_widgets.hexes.live_map import Area, HexMap, Window
from rulesbook_widgets.play.board import Board
from rulesbook_widgets.workshop.record_sheet import RecordSheet

WIDTH, HEIGHT = 820, 420


class BattleMap(Board):
    """Shows a battle. A click flies the moving unit to a tinted hex, picks a target, or selects a unit.

    `arcs_of` names a unit whose field of fire is to be shown.
    """

    def __init__(self, game: Game | None = None, arcs_of: str | None = None, height: int = HEIGHT) -> None:
        super().__init__()
        self.view: Battle | None = None
        self.selected: str | None = None
        self._side, self._aspect, self._figures = "", WIDTH / height, IN_FORCE.get()
        self._window: Window | None = None
        self._ends: dict[Hex, Course] = {}  # where the viewer's moving unit can go
        self.map = HexMap(on_hex=self.click, width=WIDTH, height=height)
        self.gauge, self.sheet = w.HTML(layout={"min_height": "44px"}), RecordSheet()
        self.drawer = w.Accordion([self.sheet], titles=("Record sheet of the selected unit",))
        self.drawer.observe(lambda _: self._draw_sheet(), "selected_index")
        self.children = (self.drawer, self.map, self.gauge)
        if game:
            with using(game.figures):
                self.selected, side = arcs_of, game.to_act or game.sides[0]
                self.show(game.view(side), "" if arcs_of else side, ())

    def show(self, view: Battle, side: str, events: Sequence[Event]) -> None:
        self.view, self._side, self._figures = view, side, IN_FORCE.get()
        actor = self._actor()
        self._ends = reachable(view) if view.move and actor else {}
        self.selected = (
            actor.name if actor else self.selected if self.selected in view.units else next(iter(view.units), None)
        )
        self._draw()

    def preview(self, action: Action | None) -> None:
        if isinstance(action, Aim) and self.view and self.view.job.step == DeclaringPhase.name:
            self._draw_gauge(self.view, action.target)

    def records(self) -> str:
        units = [*self.view.units.values(), *(gone.unit for gone in self.view.departures)] if self.view else []
        return sheets_html(sheet(unit.sheet) for unit in units if unit.place != "aboard")

    def click(self, place: Hex) -> None:
        view, actor = self.view, self._actor()
        if view is None:
            return
        here = [unit.name for unit in view.units.values() if unit.hex == place and unit.place != "aboard"]
        with using(self._figures):
            if actor and self.choices and self.choices.buttons and self._act(place, here):
                return
            if here:
                self.selected = here[(here.index(self.selected) + 1) % len(here) if self.selected in here else 0]
                self._draw()

    def _act(self, place: Hex, here: list[str]) -> bool:
        """Turn a click into an order, or into a pick in the panel's menus."""
        assert self.choices
        course = self._ends.get(place)
        if course and course.steps:
            self.choices.play(Fly(course.route))
            return True
        for menu in self.choices.menus:
            if isinstance(first := menu[0], Aim | Strafe) and first.target in here:
                self.choices.show(menu)
                return True
        switches = (menu for menu in self.choices.menus if menu.kind in (MoveInstead, DeclareInstead))
        for action in chain(self.choices.buttons, *switches):
            if isinstance(action, MoveInstead | DeclareInstead) and action.unit in here:
                self.choices.play(action)
                return True
        return False

    def _actor(self) -> Unit | None:
        view = self.view
        return view.active if view and view.queue and view.to_act == self._side else None

    def _tints(self, view: Battle) -> list[Area]:
        actor = self._actor()
        if view.move and actor and actor.name == self.selected:
            return pictures.move_tints(actor, self._ends)
        unit = view.units.get(self.selected or "")
        if unit is None or self._window is None or view.job.step == InitiativePhase.name or view.outcome:
            return []
        return pictures.arc_tints(view, unit, unit.craft.working_bays, self._window)

    def _draw(self) -> None:
        view = self.view
        assert view
        self._window = pictures.window_on(view, self._window, self._aspect, filter(view.holds, self._ends))
        self.map.draw(pictures.picture(view, self._window, self.selected, self._tints(view)))
        self._draw_gauge(view, None)
        self._draw_sheet()

    def _draw_gauge(self, view: Battle, target: str | None) -> None:
        lines = [gauges.unit_line(view.units[self.selected])] if self.selected else []
        if view.job.step == InitiativePhase.name:
            lines = [f"<b>{escape(view.title)}.</b> {escape(victory.briefing(view))}"]
        elif self._actor():
            lines.append(gauges.move_gauge(view) if view.move else gauges.fire_gauge(view, target))
        self.gauge.value = gauges.block("<br>".join(lines))

    def _draw_sheet(self) -> None:
        if self.drawer.selected_index == 0 and self.view and self.selected:
            with using(self._figures):
                self.sheet.show(sheet(self.view.units[self.selected].sheet))

    def still_svg(self) -> str | None:
        return self.map.still_svg()
