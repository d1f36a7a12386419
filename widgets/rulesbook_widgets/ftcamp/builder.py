"""The scenario editor, for FTCamp. A force is a group."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from rulesbook.core.files import Document
from rulesbook.core.plain_data import to_data
from rulesbook.ftcamp import BattleSetup, Group, Ship
from rulesbook.ftcamp.forces import ACTIVITIES, BY_ZONE, ORBITS, ROLES, SPACES, TUGS, Stance
from rulesbook.ftcamp.roster import decode_roster
from rulesbook.ftcamp.scenarios import SCENARIOS
from rulesbook.ftcamp.surface import COURSES, Surface, ahead, course_to
from rulesbook_widgets.editor.editor import ScenarioEditor
from rulesbook_widgets.editor.stage import Data, Entry, Stage, entry, unused
from rulesbook_widgets.ftcamp.muster import SKIRMISH, Muster
from rulesbook_widgets.workshop.form import Field

_SAMPLES = {ship.name: ship for setup in SCENARIOS.values() for ship in setup.ships}


class TableStage(Stage):
    rules = "battle"
    beginnings: ClassVar = {"A small battle": SKIRMISH}
    force_word = "group"
    placing = "Placing any ship puts them all on the table, and skips the rules' set-up and arrivals."

    def forces(self) -> list[str]:
        return [f"{group['player']}: {group['name']}" for group in self.setup["groups"]]

    def units(self, force: int) -> list[Data]:
        return [ship for ship in self.setup["ships"] if ship["group"] == self.setup["groups"][force]["name"]]

    def label(self, unit: Data, key: str) -> str:
        return f"{key}, {unit['points']} points" + (f", aboard {unit['aboard']}" if unit["aboard"] else "")

    def stock(self) -> Mapping[str, Any]:
        """Full Thrust's own ships are not in the kit, so these are ours."""
        return {f"{name} (a sample, {ship.points} points)": ship for name, ship in _SAMPLES.items()}

    def enlist(self, force: int, recruit: Ship) -> Data:
        group = self.setup["groups"][force]["name"]
        ship: Data = to_data(replace(recruit, name=self.new_name(recruit.name), group=group, aboard=""))
        self.setup["ships"].append(ship)
        self._moor(force)
        self._line_up()
        return ship

    def _moor(self, force: int) -> None:
        """A static has no thrust [1.4]."""
        for ship in self.units(force) if self.setup["groups"][force]["role"] == "static" else ():
            ship["thrust"] *= bool(ship["aboard"])

    def discharge(self, force: int, unit: Data) -> None:
        self.setup["ships"] = [
            ship for ship in self.setup["ships"] if unit["name"] not in (ship["name"], ship["aboard"])
        ]
        self._line_up()

    def add_force(self) -> None:
        groups = self.setup["groups"]
        groups.append(to_data(Group(unused("Squadron", (it["name"] for it in groups)), groups[-1]["player"])))
        self.enlist(len(groups) - 1, _SAMPLES["Sabre"])

    def remove_force(self, force: int) -> None:
        gone = self.setup["groups"].pop(force)["name"]
        self.setup["ships"] = [ship for ship in self.setup["ships"] if ship["group"] != gone]
        self._line_up()

    def _line_up(self, is_wanted: bool = False) -> None:
        """Either no ship has a stance or each free one has. The groups face inwards, from a ring."""
        if not (is_wanted or self.setup["stances"]):
            return
        surface, known = Surface(self.setup["length"], self.setup["width"]), self._stances()
        self.setup["stances"] = []
        for force in range(count := len(self.forces())):
            rally = ahead(surface.centre, hour := (9 + 12 * force // count) % 12, min(surface) / 3)
            for place, ship in enumerate(it for it in self.units(force) if not it["aboard"]):
                at = surface.nearest(ahead(rally, hour + 3, (place + 1) // 2 * 5 * (-1) ** place))
                usual = to_data(Stance(ship["name"], at, course_to(rally, surface.centre)))
                self.setup["stances"].append(known.get(ship["name"], usual))

    def _stances(self) -> dict[str, Data]:
        return {stance["ship"]: stance for stance in self.setup["stances"]}

    def place(self, unit: Data, pane: str, place: tuple[int, int], shown: None) -> None:
        unit["aboard"] = ""
        self._line_up(is_wanted=True)
        self._stances()[unit["name"]]["at"] = list(place)

    def force_entries(self, force: int) -> list[Entry]:
        groups, group = self.setup["groups"], self.setup["groups"][force]
        mains = [
            it["name"] for it in groups if it is not group and (it["role"], it["player"]) == ("main", group["player"])
        ]

        def rename(name: str) -> None:
            old, name = group["name"], self.checked_name(name, group["name"], [it["name"] for it in groups])
            for record, field in [(it, "group") for it in self.setup["ships"]] + [(it, "parent") for it in groups]:
                record[field] = name if record[field] == old else record[field]
            group["name"] = name

        def hand_over(player: str) -> None:
            """Its splits and supports go with it."""
            for it in groups:
                it["player"] = player if it is group or it["parent"] == group["name"] else it["player"]

        def cast(role: str) -> None:
            group.update(role=role, parent=next(iter(mains), "") if role in BY_ZONE else "")
            self._moor(force)

        return [
            entry(group, "name", "Called", width=100)._replace(put=rename),
            entry(group, "player", "", width=80)._replace(put=hand_over),
            entry(group, "alliance", "", width=70),
            entry(group, "engage", "", width=48),
            entry(group, "role", "", ROLES)._replace(put=cast),
            *[entry(group, "parent", "", mains)] * (group["role"] in BY_ZONE),
            entry(group, "activity", "", ACTIVITIES),
        ]

    def unit_entries(self, force: int, unit: Data, shown: None) -> list[Entry]:
        def rename(name: str) -> None:
            old, ships = unit["name"], self.setup["ships"]
            unit["name"] = self.checked_name(name, old, [it["name"] for it in ships])
            for record, field in [(it, "aboard") for it in ships] + [(it, "ship") for it in self.setup["stances"]]:
                record[field] = unit["name"] if record[field] == old else record[field]

        def stow(tender: str) -> None:
            unit["aboard"] = tender
            self._line_up()

        tenders = {"nothing": ""} | {
            it["name"]: it["name"] for it in self.units(force) if it["bays"] and it is not unit
        }
        entries = [
            Entry(Field("ship", "Name", unit["name"], width=100), rename),
            *(entry(unit, name, "", width=52) for name in ("points", "hull", "thrust", "reach", "bays")),
            entry(unit, "tug", "", TUGS),
            *[entry(unit, "aboard", "", tenders)._replace(put=stow)] * (len(tenders) > 1),
            entry(unit, "ftl", "FTL"),
        ]
        if stance := self._stances().get(unit["name"]):
            entries += [entry(stance, "course", "", COURSES), entry(stance, "speed", "", width=52)]
        return entries

    def map_entries(self) -> list[Entry]:
        def set_up(is_by_rules: bool) -> None:
            self.setup["stances"] = []
            self._line_up(not is_by_rules)

        setup = self.setup
        return [
            *(entry(setup, name, f"{name.capitalize()} (mu)", width=60) for name in ("length", "width")),
            entry(setup, "space", "", SPACES),
            entry(setup, "orbit", "", ORBITS),
            Entry(Field("by_rules", "The players set up by the rules", not setup["stances"]), set_up),
        ]


class ScenarioBuilder(ScenarioEditor):
    """Make a battle of your own. The ships of any rosters in `designs`, or in your saved work, can be added."""

    game, kind, stages = "ftcamp", "FTCamp scenario", (TableStage,)
    design_kind, design_type = Muster.kind, BattleSetup

    def read_design(self, file: Document) -> BattleSetup:
        return decode_roster((file.content, file.name)).setup

    def recruits(self, design: BattleSetup) -> Mapping[str, Ship]:
        return {ship.name: ship for ship in design.ships}
