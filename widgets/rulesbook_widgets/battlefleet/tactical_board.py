"""The tactical plot of a battle. Selecting in one view selects in all."""

from collections.abc import Sequence
from html import escape

import ipywidgets as w

from rulesbook.battlefleet import Aim, AskLeave, Burn, Fire, JoinGroup, Place, Steer, Withdraw
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.burning import possible_burns
from rulesbook.battlefleet.tactical.deployment import default_deployment
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE, range_to
from rulesbook.battlefleet.tactical.missiles import MISSILE_REACH, reach_centre
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import ZERO, Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.actions import Action
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook.core.orders import Order
from rulesbook_widgets.battlefleet.battle_record import battle_records
from rulesbook_widgets.battlefleet.plot import LinkedViews
from rulesbook_widgets.battlefleet.plot_model import (
    Plane,
    Plot,
    Sphere,
    Stroke,
    Window,
    history,
    piece,
    velocities,
    window_around,
)
from rulesbook_widgets.battlefleet.plot_still import plot_still
from rulesbook_widgets.play.board import Board
from rulesbook_widgets.text import side_name

_KEY = (
    "Drag the 3D view to turn it. Click a ship in any view. An arrow ends where its ship will move to. "
    "“+2” counts unlabelled neighbours."
)


class TacticalPlot(Board):
    """Give it a `game` to look at one without playing, as `side` sees it."""

    def __init__(self, game: Game | None = None, side: str = SIDES[0], select: int | None = None) -> None:
        super().__init__()
        self.views, self.caption = LinkedViews(self.click, self._click_burn), w.HTML()
        self.children = (self.views.widget, self.caption)
        self.selected: tuple[int, ...] = ()
        self._window: Window | None = None
        self._action: Action | None = None
        if game:
            self.show(game.view(side), side, game.log_for(side))
            self.selected = () if select is None else (select,)
            self._draw()

    def show(self, view: Battle, side: str, events: Sequence[Event]) -> None:
        self.view, self.side = view, side
        is_placing = view.phase in ("deployment", "entry") and view.to_act == side
        ghosts = default_deployment(view) if is_placing else [] if view.is_deployed else _line_up(view)
        self.units: dict[int, Ship | Missile] = {**view.ships, **view.missiles, **{s.number: s for s in ghosts}}
        self._pieces = [piece(unit, unit not in ghosts) for unit in self.units.values()]
        self._strokes = history(view.ships, events) + velocities([*view.ships.values(), *ghosts])
        self._strokes += [stroke for number, change in view.burns.items() for stroke in self._plan((number,), change)]
        # Wrecks may drift out of the picture, so that the fight stays large.
        ships = [unit for unit in self.units.values() if isinstance(unit, Ship)]
        live = [ship for ship in ships if ship.kind == "Base" or not ship.is_crippled] or ships
        self._window = window_around([cube for s in live for cube in (s.position, s.moved().position)], self._window)
        self.selected, self._action = (), None

    def preview(self, action: Action | None) -> None:
        self._action = action
        if isinstance(action, Order) and (self.selected or not isinstance(action, Withdraw | AskLeave)):
            self.selected = action.concerns(self.view).pieces or self.selected
        self._draw()

    def click(self, numbers: list[int]) -> None:
        """Select a piece. Where several lie under the click, each click takes the next."""
        if not numbers:
            return
        last = getattr(self._action, "target", None), *self.selected[:1]
        place = next((numbers.index(n) + 1 for n in last if n in numbers and len(self.selected) < 2), 0)
        number = numbers[place % len(numbers)]
        if not self._point_at(number):
            self.selected, self._action = (number,), None
            self._draw()

    def _point_at(self, number: int) -> bool:
        """Set the panel's menu for a click on a target, or on one of your own ships."""
        if self.choices is None:
            return False
        choices, view = self.choices, self.view
        if choices.point_to(lambda order: order.concerns(view).target == number, choices.showing(Fire, Aim)):
            return True

        if menus := choices.menus_for(number, view):
            # A ship's formation comes first; a second click takes the ship alone.
            menus = [menu for menu in menus if menu.kind is menus[0].kind]
            showing = choices.showing(menus[0].kind)
            choices.show(menus[(menus.index(showing) + 1) % len(menus) if showing in menus else 0])
            return True
        self.selected = (number,)
        unsorted = [menu for menu in choices.menus if not menu.subject]
        return choices.point_to(lambda order: number in order.concerns(view).pieces, *unsorted)

    def _click_burn(self, plane: Plane, x: int, up: int) -> None:
        if self.choices and isinstance(self._action, Burn) and (menu := self.choices.showing(Burn)):
            ships = [self.view.ships[number] for number in self._action.ships]
            capacity = min(ship.burn_capacity for ship in ships)
            self.choices.show(menu, plane.burn_towards(ships[0], x, up, capacity, self._action.change))

    def _plan(self, numbers: Sequence[int], change: Sequence[int]) -> list[Stroke]:
        ships = (self.view.ships[number] for number in numbers)
        return [Stroke("plan", 0, (ship.position, ship.moved().position + change)) for ship in ships]

    def _draw(self) -> None:
        assert self._window
        action, chosen = self._action, [self.units[number] for number in self.selected if number in self.units]
        plot = Plot(self._window, self._pieces, list(self._strokes), self.selected)
        ships = [unit for unit in chosen if isinstance(unit, Ship)]
        told = f"{' '.join(side_name(side, SIDES) for side in SIDES)} ◆ missile. {_KEY}"
        if chosen:
            told = f"{side_name(chosen[0].side, SIDES)} {escape(self._annotate(plot, chosen[0], ships))}"
        if isinstance(action, Burn) and any(action.change):
            plot.strokes += self._plan(action.ships, action.change)
        elif isinstance(action, Fire | Aim):
            target = self.units[action.target]
            plot.strokes += [Stroke("offset", 0, (unit.position, target.position)) for unit in chosen]
            plot.selected += (target.number,)
            told += escape(f" Target: {target}" + (f", range {range_to(ships, target)}." if ships else "."))
        elif isinstance(action, Steer) and isinstance(chosen[0], Missile):
            plot.strokes.append(Stroke("plan", 0, (chosen[0].position, reach_centre(chosen[0]) + action.offset)))
        elif isinstance(action, Place) and any(action.cube):
            plot.pieces = [p._replace(position=action.cube) if p.number == action.ship else p for p in plot.pieces]
            plot.window = window_around([p.position for p in plot.pieces], plot.window)
        self.caption.value = f'<div style="line-height:1.4;font-size:90%;height:2.8em;overflow:hidden">{told}</div>'
        self.views.draw(plot)

    def _annotate(self, plot: Plot, unit: Ship | Missile, ships: list[Ship]) -> str:
        """Add the selection's reach to `plot`, and describe it. A range rounds, so its ring lies half a cube out."""
        if isinstance(unit, Missile):
            if not unit.aimed:
                plot.spheres.append(Sphere("missile", reach_centre(unit), MISSILE_REACH + 0.5))
                return f"{unit} at {unit.position}. The light blue ring is its reach."
            return f"{unit} at {unit.position}."
        told = f"{unit!r}. With {len(ships) - 1} more." if len(ships) > 1 else f"{unit!r}."
        if unit.number not in self.view.ships:
            return told
        if unit.can_fire:
            plot.spheres.append(Sphere("laser", unit.position, MAX_RANGE + 0.5))
            told += " Ring: laser range."
        if unit.missiles and not isinstance(self._action, Burn | Fire):
            plot.spheres.append(Sphere("missile", reach_centre(unit), MISSILE_REACH + 0.5))
            told += " Light blue ring: where a missile launched now could strike."
        if not isinstance(self._action, Fire | JoinGroup) and (capacity := min(s.burn_capacity for s in ships)):
            plot.reachable = [unit.moved().position + change for change in (ZERO, *possible_burns(capacity))]
            told += " Dots: where a burn can take it" + ("; click one on each display." if self._action else ".")
        return told

    def records(self) -> str:
        return battle_records(self.view)

    def still_svg(self) -> str | None:
        return plot_still(self.views.plot) if self.views.plot else None


def _line_up(view: Battle) -> list[Ship]:
    """Before deployment nothing has a place, so the fleets parade in ranks."""
    return [
        ship._replace(position=Vector(sign * (4 + 5 * (i // 7)), 3 * (i % 7) - 9, 3 * (i % 7) - 9))
        for side, sign in zip(SIDES, (-1, 1), strict=True)
        for i, ship in enumerate(ship for ship in view.reserves.values() if ship.side == side)
    ]
