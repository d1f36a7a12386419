"""Editing an AeroBattle."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from rulesbook.battlespace.aerobattle.fighter import BOMB_UNITS
from rulesbook.battlespace.aerobattle.flight import ALTITUDE_NAMES
from rulesbook.battlespace.aerobattle.mapboard import CENTRE, HEXES, GroundUnit, Mapboard
from rulesbook.battlespace.aerobattle.scenarios import SCENARIOS
from rulesbook.battlespace.aerobattle.setup import MAX_UNITS, air_battle, sortie
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.aerobattle.victory import decision
from rulesbook.battlespace.boards.aerobattle.picture import SKY
from rulesbook.battlespace.craft import roster
from rulesbook.core import Hex
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.core.plain_data import to_data
from rulesbook_widgets.editor.stage import Brush, Data, Entry, Stage, entry, numbered, over_at_once
from rulesbook_widgets.workshop.form import Field

_HIGHEST_HILL = 4
_ARENAS = "the air", "the air, over a mapboard", "space"


class AirStage(Stage):
    rules = "aerobattle"
    beginnings: ClassVar = {
        "A small AeroBattle": air_battle(
            {"Davion": [sortie("Corsair", (4, 7), "north-east")], "Kurita": [sortie("Shilone", (19, 6), "south-west")]},
            size=(24, 14),
        )
    }
    can_add_forces = False
    aiming = "For a raid, add a ground unit under Forces, and tick it as an objective."

    def forces(self) -> list[str]:
        return list(self.setup["sides"])

    def units(self, force: int) -> list[Data]:
        return [it for it in (*self.setup["sorties"], *self.setup["ground"]) if it["side"] == self.forces()[force]]

    def stock(self) -> Mapping[str, Any]:
        """The ground units' figures are ours. Change them to those of your BattleTech units."""
        fighters = {name: name for name in roster.roster() if roster.design(name).kind == "fighter"}
        ground = {it.name.rstrip(" 0123456789"): it for it in SCENARIOS["aero-ground-attack"].ground}
        return fighters | {f"{name} (house figures)": it._replace(name=name) for name, it in ground.items()}

    def _lay_mapboard(self) -> None:
        middle = Hex.at(self.setup["columns"] // 2, self.setup["rows"] // 2)
        self.setup["board"] = self.setup["board"] or to_data(Mapboard(middle))

    def enlist(self, force: int, recruit: object) -> Data:
        side, taken = self.forces()[force], {Hex(*it["hex"]) for it in self.all_units()}
        if isinstance(recruit, GroundUnit):
            self._lay_mapboard()
            at = min((it for it in HEXES if it not in taken), key=CENTRE.distance)
            made: Data = to_data(recruit._replace(name=self.new_name(recruit.name), hex=at, side=side))
        elif isinstance(recruit, str):
            leader = next((it for it in self.units(force) if "facing" in it), self.setup["sorties"][0])
            sky = (Hex.at(column, row) for column in range(self.setup["columns"]) for row in range(self.setup["rows"]))
            at = min((it for it in sky if it not in taken), key=lambda it: abs(Hex(*leader["hex"]).distance(it) - 2))
            made = to_data(sortie(recruit, at, name=self.new_name(recruit)))
            made.update({name: leader[name] for name in ("facing", "altitude", "velocity")}, side=side)
        else:
            raise BadInput("AeroBattle is for fighters and ground units.")
        self._list_of(made).append(made)
        return made

    def _list_of(self, unit: Data) -> list[Data]:
        units: list[Data] = self.setup["sorties" if "facing" in unit else "ground"]
        return units

    def discharge(self, force: int, unit: Data) -> None:
        self._list_of(unit).remove(unit)

    def place(self, unit: Data, pane: str, place: Hex, shown: None) -> None:
        if (pane == SKY) != ("facing" in unit):
            raise BadInput("A fighter starts in the sky, and a ground unit on the mapboard.")
        unit["hex"] = list(place)

    def brushes(self) -> Mapping[str, Brush]:
        board = self.setup["board"]

        def paint(change: Brush, pane: str, place: Hex) -> None:
            if pane == SKY:
                board["under"] = list(place)
            else:
                change(pane, list(place))

        def hill(pane: str, place: list[int]) -> None:
            level = next((level for at, level in board["hills"] if at == place), 0) + 1
            board["hills"] = [it for it in board["hills"] if it[0] != place] + [[place, level]] * (
                level <= _HIGHEST_HILL
            )

        def wood(pane: str, place: list[int]) -> None:
            (board["woods"].remove if place in board["woods"] else board["woods"].append)(place)

        brushes = {"raises a hill, or moves the mapboard": hill, "plants or fells a wood": wood} if board else {}
        return {name: partial(paint, change) for name, change in brushes.items()}

    def flaw(self, view: Sky) -> str:
        return over_at_once(decision(view))

    def force_entries(self, force: int) -> list[Entry]:
        def rename(name: str) -> None:
            name = self.checked_name(name, self.forces()[force], self.forces())
            for unit in self.units(force):
                unit["side"] = name
            self.setup["sides"][force] = name

        return [Entry(Field("side", "Called", self.forces()[force], width=110), rename)]

    def unit_entries(self, force: int, unit: Data, shown: None) -> list[Entry]:
        def move(**given: int) -> None:
            unit["hex"] = list(Hex.at(**{"column": at.column, "row": at.row} | given))

        def load(bomb: str, number: int) -> None:
            others = [it for it in unit["bombs"] if it != bomb]
            unit["bombs"] = others + [bomb] * whole_number("The number of bombs", number, 0, MAX_UNITS)

        at = Hex(*unit["hex"])
        entries = [
            entry(unit, "name", "Name", width=110),
            Entry(Field("column", "", at.column, width=48), lambda column: move(column=column)),
            Entry(Field("row", "", at.row, width=48), lambda row: move(row=row)),
            entry(unit, "gunnery", "", width=48),
        ]
        if "facing" not in unit:
            ticks = {"is_objective": "An objective", "is_immobile": "Immobile", "is_infantry": "Infantry"}
            entries += [entry(unit, name, "", width=56) for name in ("strength", "cover", "movement")]
            return entries + [entry(unit, name, label) for name, label in ticks.items()]
        entries += [entry(unit, "piloting", "", width=48), entry(unit, "facing", "", numbered(DIRECTIONS))]
        if self.setup["in_space"]:
            return [*entries, entry(unit, "velocity", "", width=48)]
        entries.append(entry(unit, "altitude", "", numbered(ALTITUDE_NAMES, 1)))
        bombs = BOMB_UNITS if self.setup["board"] else ()
        return entries + [Entry(Field(it, it, unit["bombs"].count(it), width=48), partial(load, it)) for it in bombs]

    def map_entries(self) -> list[Entry]:
        def meet(arena: str) -> None:
            self.setup["in_space"] = arena == _ARENAS[2]
            for fighter in self.setup["sorties"]:
                fighter["velocity"] *= self.setup["in_space"]
            if arena == _ARENAS[1]:
                self._lay_mapboard()
            elif self.setup["ground"]:
                raise BadInput("Remove the ground units first.")
            else:
                self.setup["board"] = None

        arena = _ARENAS[2 if self.setup["in_space"] else bool(self.setup["board"])]
        size = [entry(self.setup, name, "", width=56) for name in ("columns", "rows")]
        return [Entry(Field("arena", "Fought in", arena, _ARENAS), meet), *size]

    def goal_entries(self) -> list[Entry]:
        return [entry(self.setup, "turn_limit", "Turns")]
