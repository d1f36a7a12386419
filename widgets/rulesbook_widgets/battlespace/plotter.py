"""A practice range for flying and for firing arcs."""

from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook.battlespace.battle import gunnery
from rulesbook.battlespace.battle.declaring import CEASE_FIRE
from rulesbook.battlespace.battle.initiative import InitiativePhase
from rulesbook.battlespace.battle.sight import facings_struck, hour_of_attack, range_band, sight
from rulesbook.battlespace.battle.state import Battle
from rulesbook.battlespace.craft.design import Design
from rulesbook.battlespace.craft.roster import design, roster
from rulesbook.battlespace.scenarios.setup import scenario, unit
from rulesbook.core.actions import Action
from rulesbook.core.errors import RulesbookError
from rulesbook.core.hexes import Hex
from rulesbook_widgets.battlespace import pictures
from rulesbook_widgets.battlespace.battle_map import BattleMap
from rulesbook_widgets.battlespace.gauges import block
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row
from rulesbook_widgets.hexes.live_map import HexMap, Window
from rulesbook_widgets.play.choices import Choices
from rulesbook_widgets.text import log_html, notice
from rulesbook_widgets.tinker import slider


def craft_list(first: str | Design, armed_only: bool = True) -> w.Dropdown:
    """The roster, with `first` chosen. It may be a design of your own."""
    chosen = first if isinstance(first, Design) else design(first)
    known = [x for x in map(design, roster()) if (x.bays or (x.sheet and not armed_only)) and x.conventional == "no"]
    if chosen not in known:
        known.append(chosen)
    return dropdown("Craft", options=[(x.name, x) for x in known], value=chosen)


class MovePlotter(Exhibit):
    """Fly one craft, turn after turn, round a buoy that never shoots. `options` are the game's."""

    def __init__(self, craft: str | Design = "Union", velocity: int = 3, gravity: float = 0, **options: Any) -> None:
        super().__init__()
        self._gravity, self._options = gravity, options
        self.craft, self.velocity = (
            craft_list(craft),
            slider("Starting velocity", range(max(13, velocity + 1)), velocity),
        )
        self.board, self.status, self.log_box = BattleMap(height=380), w.HTML(), w.HTML()
        self.board.choices = self.choices = Choices(self.play, self.board.preview)
        undo, again = button("Undo"), button("Start again")
        undo.on_click(lambda _: self.undo())
        again.on_click(self.restart)
        for control in (self.craft, self.velocity):
            control.observe(self.restart, "value")
        self.children = (
            row(self.craft, self.velocity, undo, again),
            self.board,
            self.status,
            self.choices,
            self.log_box,
        )
        self.restart()

    def restart(self, _: object = None) -> None:
        start, heading = ((9, 4), "down-right") if self._gravity else ((16 - self.velocity.value, 20), "north-east")
        ours = unit(self.craft.value, start, heading, self.velocity.value)
        buoy = unit("SDS base", (0, 36), name="Buoy") if self._gravity else unit("Invader", (30, 15), name="Buoy")
        size = (18, 38) if self._gravity else (50, 34)
        setup = scenario({"You": ours, "Range": buoy}, size=size, gravity=self._gravity, turn_limit=200)
        self.game = catalog.new_game("battlespace", setup, seed=1, study=True, **self._options)
        self._decisions: list[Any] = []
        self._draw()

    def play(self, action: Action) -> None:
        before = self.game.now
        try:
            self.game.play(action)
        except RulesbookError as error:
            self.status.value = notice(error)
        else:
            self._decisions.append(before)
            self._draw()

    def undo(self) -> None:
        if self._decisions:
            self.game.now = self._decisions.pop()
            self._draw()

    def _draw(self) -> None:
        game = self.game
        while game.to_act and (game.to_act != "You" or not game.view("You").move):
            actions = game.legal_actions()
            game.play(CEASE_FIRE if CEASE_FIRE in actions else actions[0])
        self.board.show(game.view("You"), "You", ())
        self.choices.offer(game.legal_actions())
        self.status.value = notice(game.prompt if game.to_act else "The flight is over. Undo, or start again.", True)
        told = [event for event in game.log if event.rule != InitiativePhase.rule]
        self.log_box.value = log_html("battlespace", told[-20:], 90)

    def still_svg(self) -> str | None:
        return self.board.still_svg()


class ArcExplorer(Exhibit):
    """A craft's arcs and range bands. Click a hex to put the target there."""

    def __init__(self, craft: str | Design = "Union", arc: str = "nose") -> None:
        super().__init__()
        self.target = Hex.at(26, 7)
        self.craft, self.arc = craft_list(craft), dropdown("Arc")
        self.rolled = w.Checkbox(description="rolled over", indent=False)
        self.map, self.told = HexMap(on_hex=self.aim, height=440), w.HTML()
        self._list_arcs(arc)
        self.craft.observe(lambda _: self._list_arcs(self.arc.value), "value")
        for control in (self.craft, self.arc, self.rolled):
            control.observe(self.draw, "value")
        self.children = (row(self.craft, self.arc, self.rolled), self.map, self.told)
        self.draw()

    def _list_arcs(self, wanted: str) -> None:
        arcs = (*dict.fromkeys(bay.arc for bay in self.craft.value.bays), "all")
        self.arc.options = arcs
        self.arc.value = wanted if wanted in arcs else arcs[0]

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
        ship = view.units["Firer"]
        view.put(ship := ship._replace(rolled=self.rolled.value and ship.craft.design.sheet is not None))
        bays = [place for place, bay in enumerate(ship.craft.design.bays) if self.arc.value in (bay.arc, "all")]
        window = Window(0, 0, view.columns, view.rows)
        self.map.draw(pictures.picture(view, window, "Firer", pictures.arc_tints(view, ship, bays, window)))
        target = view.units["Target"]
        seen, shots = sight(view, ship, target), gunnery.solutions(view, ship)
        arcs = ", ".join(arc for arc in ship.craft.design.arcs if arc in seen.arcs) or "none"
        facing = " or ".join(facings_struck(target.craft.design, hour_of_attack(ship, target)))
        self.told.value = block(
            f"Click a hex to move the target. It is <b>{seen.hexes}</b> hexes away ({range_band(seen.hexes)}). "
            f"Arcs: <b>{arcs}</b>. Bays that can fire: <b>{len(shots[0].bays) if shots else 0}</b>. "
            f"They would hit its <b>{facing}</b> armor."
        )

    def still_svg(self) -> str | None:
        return self.map.still_svg()
