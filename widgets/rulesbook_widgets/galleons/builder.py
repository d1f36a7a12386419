"""The scenario editor, for Sky Galleons' battles."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from rulesbook.core import Hex
from rulesbook.core.files import Document
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.core.plain_data import to_data
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.charts import MAPS, chart
from rulesbook.galleons.battle.setup import BattleSetup, Fleet, Station, Vessel, engagement
from rulesbook.galleons.battle.ships import BATTERY, FLIERS, QUALITIES, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.victory import decision
from rulesbook.galleons.weapons import HAND_ARMS, MOUNTED, is_cannon
from rulesbook.galleons.yard.classes import CLASSES
from rulesbook.galleons.yard.design import Design
from rulesbook.galleons.yard.files import DESIGN, decode_design
from rulesbook_widgets.editor.editor import ScenarioEditor
from rulesbook_widgets.editor.stage import Data, Entry, Stage, entry, numbered, over_at_once, unused
from rulesbook_widgets.workshop.form import Field

_MAPS = dict(zip(("Canal", "Canal and city", "Highlands", "Highlands and kraag"), MAPS, strict=True))
_ZONES = {
    "along an edge": "edge",
    "at the middle of an edge": "mid-edge",
    "along the far edge": "opposite",
    "in the centre": "centre",
    "4 hexes from any enemy": "apart",
    "6 hexes from any enemy": "distant",
    "in the city": "city",
    "on the kraag": "fortress",
}
_MISSIONS = {
    "Fight to the last ship": "open",
    "Have the last ship in the air": "hearts",
    "Have the last ship in the air, from any altitude": "thieves",
    "Break half the enemy fleet": "pitched",
    "Hunt down one ship": "john-bull",
    "Escort a passenger": "incident",
    "Bombard the city": "slash",
    "Rescue hostages from the kraag": "raid",
}
_MAP_FOR = {"slash": "city", "raid": "kraag"}
_ARMS = {"the usual": ""} | {arms: arms for arms in HAND_ARMS}


class SkyStage(Stage):
    rules = "battle"
    beginnings: ClassVar = {"A small battle": engagement({"British": ["Aphid"], "Martian": ["Hullcutter"]})}
    placing = "A faint ship is left for her player to set up."
    aiming = "The mission is given to the first side in the list, and the second side opposes it."

    @classmethod
    def can_edit(cls, setup: BattleSetup) -> bool:
        return not setup.ships

    def forces(self) -> list[str]:
        return [fleet["side"] for fleet in self.setup["fleets"]]

    def units(self, force: int) -> list[Data]:
        vessels: list[Data] = self.setup["fleets"][force]["vessels"]
        return vessels

    def keys(self, view: Battle) -> list[Hashable]:
        return list(view.units)

    def stock(self) -> Mapping[str, Any]:
        guns = {f"Battery: {gun}": Vessel(gun, kind=BATTERY) for gun in MOUNTED if is_cannon(gun)}
        fliers = Vessel("Flying party", arms="Bows", high_martian=True, kind=FLIERS)
        return {name: Vessel(name) for name in CLASSES} | guns | {"High Martian flying party": fliers}

    def enlist(self, force: int, recruit: Vessel | Design) -> Data:
        vessel: Data = to_data(recruit if isinstance(recruit, Vessel) else Vessel(recruit))
        self.units(force).append(vessel)
        return vessel

    def discharge(self, force: int, unit: Data) -> None:
        self.setup["fleets"][force]["vessels"] = [it for it in self.units(force) if it is not unit]

    def add_force(self) -> None:
        self.setup["fleets"].append(to_data(Fleet(unused("Pirates", self.forces()), (Vessel("Sky Runner"),), "apart")))

    def remove_force(self, force: int) -> None:
        del self.setup["fleets"][force]

    def is_placed(self, unit: Data) -> bool:
        return unit["station"] is not None

    def shown(self, view: Battle, key: str) -> Ship | None:
        return view.units.get(key)

    def place(self, unit: Data, pane: str, place: Hex, shown: Ship) -> None:
        """She climbs over high ground."""
        above = chart(self.setup["map"]).heights.get(place, 0) + 1
        altitude = max(shown.altitude, min(above, shown.top) if shown.altitude else 0)
        unit["station"] = to_data(Station(place.column, place.row, shown.facing, altitude))

    def flaw(self, view: Battle) -> str:
        """With no ship gone, the rules' own reasons would not read well."""
        if not (outcome := decision(view)):
            return ""
        idle = [side for side in view.sides if all(unit.kind != SHIP for unit in view.fleet(side))]
        return over_at_once(replace(outcome, reason=f"{idle[0]} has no ship") if idle else outcome)

    def force_entries(self, force: int) -> list[Entry]:
        fleet = self.setup["fleets"][force]

        def rename(name: str) -> None:
            old, fleet["side"] = fleet["side"], self.checked_name(name, fleet["side"], self.forces())
            for other in self.setup["fleets"]:
                other["team"] = fleet["side"] if other["team"] == old else other["team"]

        leaders = [it["team"] or it["side"] for it in self.setup["fleets"] if it is not fleet]
        teams = {"nobody": fleet["team"] if fleet["team"] not in leaders else ""} | {name: name for name in leaders}
        return [
            entry(fleet, "side", "Called", width=110)._replace(put=rename),
            entry(fleet, "zone", "Sets up", _ZONES),
            entry(fleet, "altitude", "At", numbered(ALTITUDES[1:], 1)),
            entry(fleet, "mines", "Mines", width=48),
            *[entry(fleet, "team", "Allied to", teams)] * (len(leaders) > 1),
        ]

    def unit_entries(self, force: int, unit: Data, shown: Ship) -> list[Entry]:
        def set_up(is_left: bool) -> None:
            here = Station(shown.hex.column, shown.hex.row, shown.facing, shown.altitude)
            unit["station"] = None if is_left else to_data(here)

        kind, station = unit["kind"], unit["station"]
        entries = [entry(unit, "name", "Name", width=110), entry(unit, "quality", "Crew", QUALITIES)]
        entries.append(entry(unit, "armour", "Armour", width=48) if kind == BATTERY else entry(unit, "arms", "", _ARMS))
        entries.append(Entry(Field("sets_up", "Her player sets her up", not station), set_up))
        if station:
            entries += [entry(station, name, "", width=48) for name in ("column", "row")]
            entries += [entry(station, "facing", "", numbered(DIRECTIONS))] * (kind == SHIP)
            entries += [entry(station, "altitude", "", numbered(ALTITUDES))] * (kind != BATTERY)
        ticks = {"high_martian": "High Martians", "marksmen": "Marksmen", "merchant": "Merchant"}
        return entries + [entry(unit, name, label) for name, label in ticks.items() if kind == SHIP]

    def map_entries(self) -> list[Entry]:
        return [entry(self.setup, "map", "Map", _MAPS)]

    def goal_entries(self) -> list[Entry]:
        def send(mission: str) -> None:
            """Supply what the mission needs."""
            self.setup.update(mission=mission, map=_MAP_FOR.get(mission, self.setup["map"]))
            if mission == "incident" and not any(unit["merchant"] for unit in self.units(0)):
                self.enlist(0, Vessel("Warm Winds", merchant=True))

        mission = entry(self.setup, "mission", "Mission", _MISSIONS)._replace(put=send)
        return [mission, entry(self.setup, "basic", "Basic rules only")]


class ScenarioBuilder(ScenarioEditor):
    """Make a battle of your own. Any `designs` join the roster, as do those in your saved work."""

    game, kind, stages = "galleons", "Sky Galleons scenario", (SkyStage,)
    design_kind, design_type = DESIGN.name, Design

    def read_design(self, file: Document) -> Design:
        return decode_design(file.content, file.name, unfinished=True)
