"""The shipyard: every figure follows each change."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from rulesbook import catalog
from rulesbook.core.errors import Bar
from rulesbook.core.game import Game
from rulesbook.galleons import ALTITUDES, CampaignSetup, Design, Vessel, bill, engagement, faults, rate, ship, stock
from rulesbook.galleons.battle.ships import QUALITIES
from rulesbook.galleons.boards.sheet import ship_sheet
from rulesbook.galleons.weapons import ARMOURY, MOUNTED, STORES
from rulesbook.galleons.yard.classes import CLASSES
from rulesbook.galleons.yard.design import ASPECTS, MATERIALS, POSITIONS, PROPULSIONS, YARDS
from rulesbook.galleons.yard.faults import MAX_MOUNTS, TONS_PER_HULL, misreadings
from rulesbook.galleons.yard.files import DESIGN, decode_design, encode_design
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.workshop.designer import Budget, Designer, Field, Report, Rows, Section

_CAMPAIGN = "the campaign"
_ANGLES = ("up", "down")
_MOUNT = (
    Field("weapon", "Weapon", "Light", MOUNTED),
    Field("position", "Position", "forward", tuple(POSITIONS)),
    Field("armour", "Gun armour", 0, {"open": 0} | {f"Av {value}": value for value in range(1, 7)}),
    Field("aim", "Aspect or angle", "", {"free": ""} | {aim: aim for aim in (*ASPECTS, *_ANGLES)}),
)
_SECTIONS = (
    Section("Ship", [Field("name", "Name", ""), Field("yard", "Yard", YARDS[1], YARDS)]),
    Section(
        "Hull",
        [
            Field("hull_size", "Hull size", 1),
            Field("material", "Material", MATERIALS[0], MATERIALS),
            Field("armour", "Armour", 0),
            Field("ram", "Ram", False),
        ],
    ),
    Section(
        "Propulsion",
        [
            Field("propulsion", "Kind", "galley", PROPULSIONS),
            Field("power", "Engine size or turncranks", 0),
            Field("bunker", "Bunker", 0),
        ],
    ),
    Section("Weapons", [Rows("mounts", "Add a weapon", _MOUNT, MAX_MOUNTS)]),
    Section("Stores", [Field(field, name, 0, width=55) for field, name in STORES.items()]),
    Section(
        "Berths",
        [Field("marines", "Marines", 0), Field("passengers", "Passengers", 0), Field("cargo", "Cargo tons", 0)],
    ),
)
_BATTLE = (
    Field("enemy", "Against", "Sky Runner", (*CLASSES, _CAMPAIGN)),
    Field("count", "How many", 1, (1, 2, 3, 4)),
    Field("quality", "Your crew", "Trained", QUALITIES),
    Field("map", "Map", "open", ("open", "highland")),
)


class Shipyard(Designer[Design]):
    """Start from a class or a design of your own."""

    kind, file_limit = DESIGN.name, DESIGN.limit

    def __init__(self, design: Design | str = "Sky Runner") -> None:
        start = replace(stock(design), name=f"My {design}") if isinstance(design, str) else design
        examples = {name: replace(stock(name), name=f"My {name}") for name in CLASSES}
        super().__init__("galleons", start, _SECTIONS, examples, _BATTLE, "my-ship.json")

    def hidden(self, values: dict[str, Any]) -> Collection[str]:
        return {"kite": ("power", "bunker"), "galley": ("bunker",)}.get(values["propulsion"], ())

    def build(self, values: dict[str, Any]) -> Design:
        mounts = [
            {field: mount[field] for field in ("weapon", "position", "armour")}
            | {"angle" if mount["aim"] in _ANGLES else "fixed": mount["aim"]}
            for mount in values["mounts"]
        ]
        return super().build(values | dict.fromkeys(self.hidden(values), 0) | {"mounts": mounts})

    def values_of(self, design: Design) -> dict[str, Any]:
        values = super().values_of(design)
        return values | {"mounts": [mount | {"aim": mount["angle"] or mount["fixed"]} for mount in values["mounts"]]}

    def report(self, design: Design) -> Report:
        found = [
            Bar(fault.rule, f"{fault.field.partition('.')[0].replace('_', ' ').capitalize()}: {fault.text}")
            for fault in faults(design)
        ]
        if misreadings(design):
            return Report(faults=found)
        rating, tons = rate(design), defaultdict[str, float](float)
        for item in bill(design):
            tons[item.name.partition(" (")[0]] += float(item.tons)
        ratings = {
            "Cost": f"£{rating.cost:,}",
            "Speed": "by the wind" if design.drive == "kite" else f"{rating.speed} ({rating.knots} knots)",
            "Ceiling": f"{ALTITUDES[rating.ceiling]} (lift {float(rating.lift):.2f})",
            "Hull boxes": rating.ceiling * design.hull_size,
            "Crew": rating.men,
        }
        if below := design.marines - rating.crew["marines"] - rating.crew["marine officers"]:
            ratings["Marines kept below"] = below
        if design.drive == "steam":
            ratings["Coal for"] = f"{rating.endurance} days"
        ours = [
            name
            for name in tons
            if name in ARMOURY.labels["weapon"]
            and any(ARMOURY.cell(name, column).is_unprinted for column in ARMOURY.columns)
        ]
        note = f"The weight or price of these is not the printed one: {', '.join(ours)}." if ours else ""
        return Report([Budget("Weight", tons, TONS_PER_HULL * design.hull_size, "tons")], ratings, found, note)

    def draw_sheet(self, design: Design) -> Svg:
        return ship_sheet(ship(design))

    def write(self, design: Design, name: str) -> bytes:
        return encode_design(design)

    def read(self, content: bytes, name: str) -> Design:
        return decode_design(content, name, unfinished=True)

    def battle(self, design: Design, **choices: Any) -> Game:
        if choices["enemy"] == _CAMPAIGN:
            return catalog.new_game("galleons", CampaignSetup((design,)))
        fleets = {"You": [Vessel(design, quality=choices["quality"])], "Enemy": [choices["enemy"]] * choices["count"]}
        return catalog.new_game("galleons", engagement(fleets, map=choices["map"]))
