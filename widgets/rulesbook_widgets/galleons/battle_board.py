"""A battle on the hex map and in 3D. Selecting in one selects in both."""

from collections.abc import Sequence
from functools import partial
from html import escape

import ipywidgets as w

from rulesbook.core.actions import Action
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook.core.hexes import Hex
from rulesbook.galleons import Attend, Broadside, Fire, Move, NextShip, Place, Plot, Signal
from rulesbook.galleons.battle.bombing import city_name, city_targets
from rulesbook.galleons.battle.deployment import zone
from rulesbook.galleons.battle.firing import volley
from rulesbook.galleons.battle.initiative import attended
from rulesbook.galleons.battle.movement import level_courses
from rulesbook.galleons.battle.plotting import as_plotted, plot_hexes
from rulesbook.galleons.battle.rules import BATTLE
from rulesbook.galleons.battle.ships import SHIP
from rulesbook.galleons.battle.signals import signals_for
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import aim_of, find_target
from rulesbook.galleons.battle.victory import RUIN
from rulesbook.galleons.boards.sheet import condition, ship_sheet
from rulesbook.galleons.boards.solid import Sky
from rulesbook.galleons.weapons import HALE
from rulesbook.tabletop.colours import GREEN, RED, livery
from rulesbook.tabletop.svg import sheets_html
from rulesbook_widgets.drawing.scene import Scene
from rulesbook_widgets.exhibit import button, row, set_visible
from rulesbook_widgets.galleons.battle_picture import (
    WHOLE_MAP,
    aspect_tints,
    counters,
    describe,
    terrain,
    wakes,
    wind_vane,
    window_on,
)
from rulesbook_widgets.hexes.live_map import Area, HexMap, Picture, Track, Window
from rulesbook_widgets.play.board import Board
from rulesbook_widgets.text import grid, side_name

_KEY = "The letters on a counter are its altitude. Click a ship in either view; drag the 3D view to turn it."
_HINTS = {
    "move": " Click a green hex to fly there.",
    "plot": " Click a green hex to plot a course there.",
    "fire": " Click your ship, then her target.",
}


def _joins(ends: set[str], order: Broadside) -> bool:
    return ends <= {order.ship, order.target}


class BattleMap(Board):
    """Give it a `game` to look at one without playing, as `side` sees it. `select` shows a ship's aspects."""

    def __init__(self, game: Game | None = None, side: str = "", select: str = "") -> None:
        super().__init__()
        self.map = HexMap(on_hex=self.click, width=500, height=430)
        self.scene = Scene(self.pick, width="325px", height="430px")
        self.map.layout = {"flex": "none", "width": "502px"}
        self.caption, self.message = w.HTML(), w.Text(placeholder="Your own signal")
        self.signal_box = row(self.message, hoist := button("Hoist"))
        hoist.on_click(self._hoist)
        self.children = (w.HBox([self.map, self.scene]), self.caption, self.signal_box)
        self.selected = self.target = self._steering = ""
        self._window: Window | None = None
        self._courses: dict[Hex, tuple[str, ...]] = {}
        if game:
            side = side or game.to_act or game.sides[0]
            self.show(game.view(side), side, game.log_for(side))
            self.selected, self._is_inspecting = (
                (self.view.find(select).name, True) if select else (self.selected, False)
            )
            self._draw()

    def show(self, view: Battle, side: str, events: Sequence[Event]) -> None:
        self.view, self.step = view, BATTLE.step(view).name if view.to_act == side else ""
        self._tracks, self._is_inspecting = wakes(view, events), False
        steered = as_plotted(view) if self.step == "plot" else view
        self._steering = steered.focus if self.step in ("move", "plot") else ""
        self._courses = level_courses(steered) if self._steering else {}
        self.selected, self.target = self._steering, ""
        if view.job.step in ("plot", "initiative"):
            self._tracks += [Track(plot_hexes(view, view.units[name])) for name in view.plots]
        if self.step == "orders" and not view.reinforcements:
            self.selected = attended(view).name
        if view.threats:
            self.selected, self.target = view.threats[0].target, view.threats[0].source
        set_visible(self.signal_box, self.step == "orders" and self.selected and signals_for(view, attended(view)))
        places = [*(unit.hex for unit in view.units.values()), *self._courses, *(view.chart.city if view.ruin else ())]
        self._window = WHOLE_MAP if view.job.step in ("wind", "deploy") else window_on(places, self._window)

    def preview(self, action: Action | None) -> None:
        if isinstance(action, Fire | Broadside):
            self.selected, self.target = action.ship, action.target
        elif isinstance(action, Place):
            self.selected = action.unit
        self._draw(action)

    def _play(self, action: Action) -> None:
        if self.choices:
            self.choices.play(action)

    def _hoist(self, _: object) -> None:
        self._play(Signal(attended(self.view).name, self.message.value))

    def click(self, place: Hex) -> None:
        """Fly or deploy to a hex, or take the next of the things in it."""
        names = [unit.name for unit in self.view.units.values() if unit.hex == place]
        names += [name for name in self.view.ruin if name == city_name(place)]
        is_friend = any(name in self.view.unmoved for name in names)
        if self.choices and self._courses.get(place) and not is_friend:
            self._play((Plot if self.step == "plot" else Move)(self._steering, self._courses[place]))
        elif self.choices and (menu := self.choices.showing(Place)) and not names:
            self.choices.point_to(lambda order: order.hex == place, menu)
        elif names:
            last = next((name for name in (self.target, self.selected) if name in names), names[-1])
            self.pick(names[(names.index(last) + 1) % len(names)])

    def pick(self, name: str) -> None:
        """Make a ship the one that moves, fires or takes orders, or a target; failing that, show her aspects."""
        if choices := self.choices:
            offered = [*choices.buttons, *(a for menu in choices.menus if menu.kind is not Place for a in menu)]
            if order := next(
                (order for order in (NextShip(name), Attend(name), Plot(name, ())) if order in offered), None
            ):
                return self._play(order)
            if menus := choices.menus_for(name, self.view):
                return choices.show(menus[0])
            for ends in ({name, self.selected}, {name}):  # keep the selected ship in the shot, if she can be
                if choices.point_to(partial(_joins, ends), choices.showing(Broadside)):
                    return None
        if name in self.view.units:
            self.selected, self.target, self._is_inspecting = name, "", name != (self._steering or self.view.focus)
            self._draw()
        return None

    def _draw(self, action: Action | None = None) -> None:
        assert self._window
        view, unit = self.view, self.view.units.get(self.selected)
        tints, tracks, picked = list[Area](), list(self._tracks), (self.selected, self.target)
        if self.step == "deploy":
            tints.append(Area(zone(view, view.side), GREEN, "set-up area"))
            if isinstance(action, Place):
                tints.append(Area([action.hex], RED, "chosen hex"))
        elif self._courses and not self._is_inspecting:
            tints.append(Area(list(self._courses), GREEN, "reachable at this altitude"))
        elif unit and unit.kind == SHIP and (self._is_inspecting or self.step == "fire"):
            tints += aspect_tints(unit.hex, unit.facing, max(2, unit.reach))
        if unit and (aimed := view.units.get(self.target)) and aimed.hex != unit.hex:
            tracks.append(Track([unit.hex, aimed.hex]))
        ruins = [place for name, place in city_targets(view, view.sides[0]).items() if view.ruin[name] >= RUIN]
        ground = terrain(view.chart, ruins)
        pieces = counters(view, picked)
        self.map.draw(
            Picture(self._window, pieces, ground, tints, tracks, wind_vane(view), view.sides, title=view.title)
        )
        sky = Sky(view.chart, [unit.hex for unit in view.units.values()])
        sky.forces(view, {side: livery(i).colour for i, side in enumerate(view.sides)}, picked)
        self.scene.draw(sky)
        told = _KEY
        if unit:
            state = "; ".join([describe(unit), *condition(unit)])
            told = f"{side_name(unit.side, view.sides)} {escape(state)}.{escape(self._forecast(action))}"
        self.caption.value = f'<div style="line-height:1.4;font-size:90%;height:2.8em;overflow:hidden">{told}</div>'

    def _forecast(self, action: Action | None) -> str:
        if not isinstance(action, Broadside) or self.step != "fire":
            return _HINTS.get(self.step, "") if self.choices else ""
        ship = self.view.units[action.ship]
        target, told = find_target(self.view, ship, action.target), {}
        for label, load in volley(self.view, action.ship, action.target).items():
            weapon = ship.guns[label].weapon
            told[weapon] = "" if weapon == HALE else f" {float(aim_of(ship, weapon, target, load).chance):.0%}"
        return f" Bearing: {', '.join(weapon + chance for weapon, chance in told.items())}."

    def records(self) -> str:
        view = self.view
        units = [*view.units.values(), *view.gone]
        sheets = sheets_html(ship_sheet(unit, view.turn) for unit in units if unit.kind == SHIP)
        rows = [(u.name, u.side, str(u.men), "; ".join(condition(u))) for u in units if u.kind != SHIP]
        rows += [(name, "", "", f"{points} of {RUIN} damage points") for name, points in view.ruin.items()]
        return sheets + (grid(("", "Side", "Men", "State"), rows) if rows else "")

    def still_svg(self) -> str | None:
        return self.map.still_svg()
