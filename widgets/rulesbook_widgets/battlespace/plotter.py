"""A practice range for flying and for firing arcs."""

from collections.abc import Sequence
from random import Random
from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook.battlespace.battle import gunnery
from rulesbook.battlespace.battle.declaring import CEASE_FIRE
from rulesbook.battlespace.battle.initiative import RollInitiative
from rulesbook.battlespace.battle.sight import facings_struck, hour_of_attack, range_band, sight
from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.boards.battle import picture
from rulesbook.battlespace.craft.design import Design
from rulesbook.battlespace.craft.roster import design, roster
from rulesbook.battlespace.scenarios.setup import scenario, unit
from rulesbook.core import Action, Hex, counted
from rulesbook.core.sitting import Sitting
from rulesbook.presenter import Presenter
from rulesbook.presenter.easel import Easel, Touch
from rulesbook.presenter.frame import Picture
from rulesbook.tabletop import Card, Fact, Line, box_around
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.hexes import hex_at
from rulesbook.tabletop.panes import Accents
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row
from rulesbook_widgets.table.easel import LivePicture, still_of
from rulesbook_widgets.table.host import Host
from rulesbook_widgets.tinker import slider


def craft_list(first: str | Design, armed_only: bool = True) -> w.Dropdown:
    """The roster, with `first` chosen. It may be a design of your own."""
    chosen = first if isinstance(first, Design) else design(first)
    known = [x for x in map(design, roster()) if (x.bays or (x.sheet and not armed_only)) and x.conventional == "no"]
    if chosen not in known:
        known.append(chosen)
    return dropdown("Craft", options=[(x.name, x) for x in known], value=chosen)


def _buoy(view: Battle, actions: Sequence[Action], rng: Random) -> Action:
    return CEASE_FIRE if CEASE_FIRE in actions else actions[0]


class MovePlotter(Exhibit):
    """Fly one craft on the table, turn after turn, round a buoy that never shoots. `options` are the game's."""

    def __init__(self, craft: str | Design = "Union", velocity: int = 3, gravity: float = 0, **options: Any) -> None:
        super().__init__()
        self._gravity, self._options = gravity, options
        self.craft = craft_list(craft)
        self.velocity = slider("Starting velocity", range(max(13, velocity + 1)), velocity)
        self.presenter = Presenter(self._sitting())
        self.host, again = Host(self.presenter), button("Start again")
        again.on_click(self.restart)
        for control in (self.craft, self.velocity):
            control.observe(self.restart, "value")
        self.children = (row(self.craft, self.velocity, again), self.host)

    def _sitting(self) -> Sitting:
        start, heading = ((9, 4), "down-right") if self._gravity else ((4, 26), "north-east")
        ours = unit(self.craft.value, start, heading, self.velocity.value)
        buoy = unit("SDS base", (0, 36), name="Buoy") if self._gravity else unit("Invader", (34, 12), name="Buoy")
        size = (18, 38) if self._gravity else (50, 34)
        forces = {"Pilot": ours, "Range": buoy}
        setup = scenario(forces, title="Practice range", size=size, gravity=self._gravity, turn_limit=200)
        game = catalog.new_game("battlespace", setup, seed=1, study=True, **self._options)
        game.play(RollInitiative())
        sitting = Sitting(game)
        sitting.is_kept = False
        sitting.sit_down({"Range": _buoy})
        return sitting

    def restart(self, _: object = None) -> None:
        self.presenter.seat_at(self._sitting())
        self.host.show([self.presenter.cue()])

    def still_svg(self) -> str | None:
        picture = self.presenter.frame().picture
        [pane] = picture.panes
        places = [spot.at for spot in pane.spots] + [piece.at for piece in pane.pieces[:1]]
        focus = box_around(places, 2)
        return still_of(picture._replace(panes=[pane._replace(focus=focus)]))


class ArcExplorer(Exhibit):
    """A craft's arcs and range bands. Click a hex to put the target there."""

    def __init__(self, craft: str | Design = "Union", arc: str = "nose") -> None:
        super().__init__()
        self.target = Hex.at(26, 7)
        self.craft, self.arc = craft_list(craft), dropdown("Arc")
        self.rolled = w.Checkbox(description="rolled over", indent=False)
        self.easel = Easel(self._touch)
        self.map = LivePicture(self.easel)
        self._list_arcs(arc)
        self.craft.observe(lambda _: self._list_arcs(self.arc.value), "value")
        for control in (self.craft, self.arc, self.rolled):
            control.observe(self.draw, "value")
        self.children = (row(self.craft, self.arc, self.rolled), self.map)
        self.draw()

    def _list_arcs(self, wanted: str) -> None:
        arcs = (*dict.fromkeys(bay.arc for bay in self.craft.value.bays), "all")
        self.arc.options = arcs
        self.arc.value = wanted if wanted in arcs else arcs[0]

    def _touch(self, touch: Touch) -> None:
        if touch.kind == "click" and touch.piece is None:
            self.aim(hex_at(touch.at))

    def aim(self, place: Hex) -> None:
        if 0 <= place.column < 44 and 0 <= place.row < 22:
            self.target = place
            self.draw()

    def draw(self, _: object = None) -> None:
        forces = {
            "Firer": unit(self.craft.value, (22, 14), name="Firer"),
            "Target": unit("Union", self.target, 3, name="Target"),
        }
        view: Battle = catalog.new_game("battlespace", scenario(forces, size=(44, 22)), seed=0).view("Firer")
        ship, target, colours = view.units["Firer"], view.units["Target"], side_colours(view.sides)
        view.put(ship := ship.but(rolled=self.rolled.value and ship.craft.design.sheet is not None))
        bays = [place for place, bay in enumerate(ship.craft.design.bays) if self.arc.value in (bay.arc, "all")]
        pane = picture.pane(view, colours, picture.field_of_fire(view, ship, bays))
        aim = Line([ship.hex.centre, target.hex.centre], picture.FIRE, is_dashed=True)
        self.easel.picture = Picture([pane._replace(focus=pane.bounds or pane.focus)], {pane.key: Accents(ghost=[aim])})
        seen, shots = sight(view, ship, target), gunnery.solutions(view, ship)
        facts = (
            Fact("Range", f"{counted(seen.hexes, 'hex', 'hexes')}: {range_band(seen.hexes)}"),
            Fact("In the arcs", ", ".join(arc for arc in ship.craft.design.arcs if arc in seen.arcs) or "none"),
            Fact("Bays that bear", str(len(shots[0].bays) if shots else 0)),
            Fact("Armor struck", " or ".join(facings_struck(target.craft.design, hour_of_attack(ship, target)))),
        )
        self.easel.card = Card("Target", colours["Target"], "click a hex to move it", facts)
        self.map.draw()

    def still_svg(self) -> str | None:
        return self.map.still_svg()
