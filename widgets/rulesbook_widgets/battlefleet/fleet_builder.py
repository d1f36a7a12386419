"""The scenario editor, for BattleFleet Mars's battles."""

from collections.abc import Hashable, Mapping
from functools import partial
from itertools import count
from typing import Any, ClassVar

from rulesbook.battlefleet.boards.battle.plot import PLANES
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.deployment import Deploying, Entering
from rulesbook.battlefleet.tactical.scenarios import SCENARIOS
from rulesbook.battlefleet.tactical.setup import Force, Muster, battle
from rulesbook.battlefleet.tactical.ships import SHIP_KINDS, Ship, counter, kind_of, label
from rulesbook.battlefleet.tactical.space import ZERO
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import WithdrawalPhase
from rulesbook.core.game import Game
from rulesbook.core.plain_data import to_data
from rulesbook.tabletop.shapes import Box, Pane
from rulesbook_widgets.editor.editor import ScenarioEditor
from rulesbook_widgets.editor.stage import Data, Entry, Stage, choice, entry, over_at_once
from rulesbook_widgets.workshop.form import Field

_SETTING_UP = WithdrawalPhase.name, Deploying.name, Entering.name
_LOADS = {"full": "full"} | {str(number): number for number in range(21)}
_RELIEF = {f"on turn {turn}": turn for turn in range(1, 11)}
_GOALS = {f"Points, as in {it.title}": it.schedule for it in SCENARIOS.values()}
_DEFENDERS = {it.schedule: it.defender for it in SCENARIOS.values()}


class FleetStage(Stage):
    rules = "tactical"
    beginnings: ClassVar = {"A small battle": battle(Force(catapults=1, transports=3), Force(bases=1, miners=3))}
    can_add_forces = False
    placing = "A faint ship is left for its player to deploy."

    def forces(self) -> list[str]:
        return list(SIDES)

    def units(self, force: int) -> list[Data]:
        return [ship for ship in self.setup["ships"] if ship["side"] == SIDES[force]]

    def keys(self, view: Battle) -> list[Hashable]:
        return [ship["number"] for ship in self.all_units()]

    def label(self, unit: Data, key: int) -> str:
        return ", ".join(filter(None, (label(key), unit["name"], "relief" * unit["relief"])))

    def stock(self) -> Mapping[str, Any]:
        return {kind: kind for kind in (*SHIP_KINDS, "Base")}

    def enlist(self, force: int, recruit: str) -> Data:
        numbers = (counter(recruit, index) for index in count())
        number = next(it for it in numbers if all(ship["number"] != it for ship in self.setup["ships"]))
        ship: Data = to_data(Muster(number, SIDES[force]))
        self.setup["ships"].append(ship)
        return ship

    def discharge(self, force: int, unit: Data) -> None:
        self.setup["ships"].remove(unit)

    def lay_out(self, game: Game) -> None:
        """Each side accepts the usual places."""
        while game.now.state.turn == 1 and game.now.state.job.step in _SETTING_UP and game.to_act:
            game.play(game.legal_actions()[0])

    def whole(self, pane: Pane, view: Battle) -> Box:
        return -view.display, -view.display, view.display, view.display

    def is_placed(self, unit: Data) -> bool:
        return unit["position"] is not None

    def shown(self, view: Battle, key: int) -> Ship | None:
        return view.ships.get(key)

    def _hold_still(self, unit: Data, shown: Ship | None) -> None:
        """Fix it as it is drawn."""
        if not self.is_placed(unit):
            unit.update(position=list(shown.position if shown else ZERO), relief=False)
            unit.update(velocity=list(shown.velocity if shown else ZERO))

    def place(self, unit: Data, pane: str, place: Any, shown: Ship | None) -> None:
        self._hold_still(unit, shown)
        unit["position"] = list(PLANES[pane].cube(place, ZERO + unit["position"]))

    def flaw(self, view: Battle) -> str:
        if (meant := _DEFENDERS.get(view.schedule, view.defender)) != view.defender:
            return f"These Victory Points suit {meant} as the defender. Choose others, or another defender under Map."
        return over_at_once(view.outcome)

    def unit_entries(self, force: int, unit: Data, shown: Ship | None) -> list[Entry]:
        def deploy(is_left: bool) -> None:
            if is_left:
                unit.update(position=None, velocity=list(ZERO))
            else:
                self._hold_still(unit, shown)

        is_base, is_placed = kind_of(unit["number"]) == "Base", self.is_placed(unit)
        entries = [entry(unit, "name", "Name", width=120)]
        entries += [entry(unit, "missiles", "Missiles", _LOADS), entry(unit, "fighters", "Fighters", _LOADS)]
        entries.append(Entry(Field("deploys", "Its player deploys it", not is_placed), deploy))
        if (SIDES[force], self.setup["deployment"]) == (self.setup["defender"], "entry") and not (is_base or is_placed):
            entries.append(entry(unit, "relief", "Comes as relief"))
        for name, word in [("position", ""), *[("velocity", "Speed ")] * (not is_base)] if is_placed else ():
            for place, axis in enumerate("XYZ"):
                field = Field(f"{name} {axis}", word + axis, unit[name][place], width=88)
                entries.append(Entry(field, partial(unit[name].__setitem__, place)))
        return entries

    def map_entries(self) -> list[Entry]:
        def meet(name: str, value: str) -> None:
            """The Bases and the relief force belong to whoever defends."""
            self.setup[name] = value
            for ship in self.setup["ships"]:
                ship["relief"] = False
                if kind_of(ship["number"]) == "Base":
                    ship["side"] = self.setup["defender"]

        setup, ways = self.setup, {"hostile entry": "entry", "after a revolt": "revolt"}
        relief = partial(setup.__setitem__, "relief_turn")
        arrives = choice("relief_turn", "Relief arrives", setup["relief_turn"], "as the dice say", _RELIEF, relief)
        return [
            entry(setup, "defender", "Defender, who has the Bases", SIDES)._replace(put=partial(meet, "defender")),
            entry(setup, "deployment", "Deployment", ways)._replace(put=partial(meet, "deployment")),
            *[arrives] * (setup["deployment"] == "entry"),
        ]

    def goal_entries(self) -> list[Entry]:
        conquest = entry(self.setup, "conquest_wins", "Taking the world wins outright")
        schedule, put = self.setup["schedule"], partial(self.setup.__setitem__, "schedule")
        return [choice("schedule", "Victory", schedule, "Hold the world", _GOALS, put), *[conquest] * bool(schedule)]


class FleetBuilder(ScenarioEditor):
    """Make a battle of your own."""

    game, kind, stages = "battlefleet", "BattleFleet Mars scenario", (FleetStage,)
