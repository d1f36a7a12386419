"""The plan of the table. Dragging a model reports its move."""

from collections.abc import Sequence
from math import dist
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np

from rulesbook.core.actions import Action, Menu
from rulesbook.core.events import Event
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.ftcamp import ChooseZone, EntryPoint, EntryVector, EntryZone, Move, Steer
from rulesbook.ftcamp.combat import Combat
from rulesbook.ftcamp.entries import EntryPoints, EntryZones, MainZones
from rulesbook.ftcamp.movement import destination
from rulesbook.ftcamp.orders import GivingOrders
from rulesbook.ftcamp.placing import Placing, PlacingNonPlayers, movable
from rulesbook.ftcamp.rules import REFEREE
from rulesbook.ftcamp.state import Battle
from rulesbook.ftcamp.surface import Point
from rulesbook_widgets.drawing.layers import Canvas, set_lines, set_words
from rulesbook_widgets.exhibit import row, update
from rulesbook_widgets.ftcamp.plan_sketch import GROUND, HEIGHT, WIDTH, PlanSketch
from rulesbook_widgets.ftcamp.tracker import records_html, tracker_html
from rulesbook_widgets.play.board import Board
from rulesbook_widgets.text import side_name

_HELP: dict[type, str] = {
    EntryPoints: "Drag a double ring to move an entry point.",
    MainZones: "Click in your side's share of the edge, which is in its colour.",
    EntryZones: "Drag an entry zone's mark along the edge.",
    PlacingNonPlayers: "Drag the grey diamond.",
    Placing: "Drag a ship to move it.",
    GivingOrders: "Drag a ship, or the tip of its arrow, to where its move ends.",
    Combat: "Click a ship to choose it. Drag one of yours to correct its place.",
}
_CLICK = 4  # pixels; a shorter drag is a click


class TablePlan(Board):
    """Give it a `game` to look at one without playing, as `side` sees it."""

    def __init__(self, game: Game | None = None, side: str | None = None) -> None:
        super().__init__()
        self.selected = ""
        self.handles: list[tuple[str, Point]] = []
        self._filled: dict[type[Action], Menu] = {}
        canvas = Canvas(WIDTH, HEIGHT, self._on_click)
        self._ground, self._areas, self._vectors, self._models = map(canvas.lines, (1, 1, 1.5, 1))
        self._notes, self._labels = canvas.words(), canvas.words()
        self._grips = bq.Scatter(
            scales=canvas.scales,
            colors=["#ffffff08"],
            stroke="#ffffff55",
            default_size=220,
            enable_move=True,
            drag_size=1,
        )
        self._grips.on_drag_end(self._on_drag)
        below = self._ground, self._areas, self._notes, self._vectors
        self.figure = canvas.show("rulesbook-table-plan", [*below, self._models, self._labels], [self._grips])
        canvas.set_ground(GROUND)
        self.caption = w.HTML()
        self.tracker = w.HTML(
            layout={"flex": "1 1 200px", "height": f"{HEIGHT}px", "overflow": "auto", "margin": "0 8px"}
        )
        self.children = (row(self.figure, self.tracker), self.caption)
        if game:
            side = side or game.to_act or game.sides[0]
            with using(game.figures):
                self.show(game.view(side), side, ())

    def show(self, view: Battle, side: str, events: Sequence[Event]) -> None:
        self.view, self.side = view, side
        self._step = REFEREE.step(view) if self.choices and view.to_act == side else None
        self.handles = self._handles() if self._step else []
        self.tracker.value = tracker_html(view, side)
        key = " ".join(side_name(player, view.players) for player in view.players)
        told = _HELP.get(type(self._step), "An arrow ends where its ship will move to.")
        self.caption.value = f'<div style="line-height:1.5;font-size:90%">{key}. {told}</div>'
        self._draw()

    def _handles(self) -> list[tuple[str, Point]]:
        view, forces = self.view, self.view.forces.values()
        if isinstance(self._step, EntryPoints):
            return [(force.name, force.entry.at) for force in forces if force.entry]
        if isinstance(self._step, EntryZones):
            return [(force.name, view.surface.point(force.zone.middle)) for force in forces if force.zone]
        if not self._step or Move not in self._step.orders:
            return []
        handles = [(name, (view.features.get(name) or view.craft[name]).at) for name in movable(view)]
        if isinstance(self._step, GivingOrders):
            handles += [(name, destination(view, view.craft[name])) for name, _ in handles]
        return handles

    def _draw(self) -> None:
        self.sketch = sketch = PlanSketch(self.view, self.selected)
        set_lines(self._ground, sketch.ground)
        set_lines(self._areas, sketch.areas)
        set_lines(self._vectors, sketch.vectors)
        set_lines(self._models, sketch.models)
        set_words(self._notes, sketch.notes)
        set_words(self._labels, sketch.labels)
        grips = np.array([sketch.pixel(at) for _, at in self.handles], dtype=float).reshape(-1, 2)
        update(self._grips, x=grips[:, 0], y=-grips[:, 1])

    def _on_drag(self, _: object, event: dict[str, Any]) -> None:
        if event["index"] < len(self.handles):
            (name, start), end = self.handles[event["index"]], (event["point"]["x"], -event["point"]["y"])
            if dist(self.sketch.pixel(start), end) < _CLICK:
                self.select(name)
            else:
                self.drag(name, self.sketch.point(end))

    def drag(self, name: str, to: Point) -> None:
        """Do what dragging a model, an entry point or an entry zone to a point does."""
        assert self.choices
        self.selected, surface = name, self.view.surface
        if isinstance(self._step, EntryZones):
            offset = surface.offset(self.view.zones[self.side].middle, self._rim_place(to))
            self.choices.play(EntryZone(name, round(offset)))
        else:
            self.choices.play((EntryPoint if isinstance(self._step, EntryPoints) else Move)(name, *to))
        self._draw()  # after a refusal, this puts the grip back

    def _rim_place(self, at: Point) -> float:
        surface = self.view.surface
        return surface.beside(surface.nearest_edge(at), surface.nearest(at))

    def _on_click(self, x: float, y: float) -> None:
        if self.choices and isinstance(self._step, MainZones):
            edge, along = self.view.surface.edge_at(self._rim_place(self.sketch.point((x, y))))
            self.choices.play(ChooseZone(edge, round(along)))
        elif near := [c for c in self.view.on_table if dist(self.sketch.pixel(c.at), (x, y)) < 14]:
            self.select(min(near, key=lambda craft: dist(self.sketch.pixel(craft.at), (x, y))).name)

    def select(self, name: str) -> None:
        """Ring a ship, and turn every list of the panel to it."""
        self.selected = name
        if self.choices:
            own = self.choices.menus_for(name, self.view)
            for menu in self.choices.menus:
                if menu in own:
                    self._filled.pop(menu.kind, None)
                    self.choices.show(menu)
                elif not menu.subject:
                    self.choices.point_to(lambda order: name in order.concerns(self.view).pieces, menu)
        self._draw()

    def preview(self, action: Action | None) -> None:
        """Start each list of places and vectors at the values that its subject has now."""
        for kind in (Move, Steer, EntryPoint, EntryVector):
            menu = self.choices and self.choices.showing(kind)
            if self.choices and menu and self._filled.get(kind) is not menu:
                self._filled[kind] = menu
                at, course, speed = self._motion(str(menu.subject))
                x, y = self.view.surface.nearest(at)
                self.choices.show(menu, (round(x), round(y)) if kind in (Move, EntryPoint) else (course, speed))

    def _motion(self, name: str) -> tuple[Point, int, int]:
        """The place, course and speed of a model or an entry point."""
        view = self.view
        if isinstance(self._step, EntryPoints) and (entry := view.forces[name].entry):
            return entry
        if name in view.features:
            return view.features[name].at, 0, 0
        craft = view.craft[name]
        return destination(view, craft) if view.is_giving_orders else craft.at, craft.course, craft.speed

    def records(self) -> str:
        return records_html(self.view)

    def still_svg(self) -> str:
        return str(self.sketch.still())
