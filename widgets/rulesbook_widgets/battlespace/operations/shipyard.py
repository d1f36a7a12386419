"""The ship designer."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any

import ipywidgets as w

from rulesbook.battlespace import construction
from rulesbook.battlespace.boards.sheet import sheet
from rulesbook.battlespace.construction import BLUEPRINTS, Blueprint, build, formulas
from rulesbook.battlespace.construction.blueprint import ARMOR_TYPES, COMPONENTS
from rulesbook.battlespace.construction.files import DESIGN_FILE, decode_blueprint, encode_blueprint
from rulesbook.battlespace.construction.megamek import BLK_LIMIT, decode_blk, is_blk
from rulesbook.battlespace.construction.weapons import CLAN, INNER_SPHERE, MIRRORS, WEAPONS, weapon_names
from rulesbook.battlespace.craft.design import ARC_PAIRS, ARCS, DROPSHIPS
from rulesbook.battlespace.operations import crew_support
from rulesbook.core.errors import BadInput, RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.game import Game
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.battlespace.operations.battle_choice import BattleChoice
from rulesbook_widgets.battlespace.operations.fleet import as_craft
from rulesbook_widgets.battlespace.operations.planner import VoyagePlanner
from rulesbook_widgets.exhibit import button
from rulesbook_widgets.play.annex import Annex
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.text import notice
from rulesbook_widgets.workshop.designer import Budget, Designer, Field, Report, Rows, Section

_STATION = ("station_sail", "station_deck_metres", "dry_dock", "pressurized")
_HULLS = {
    "spheroid DropShip": "spheroid",
    "aerodyne DropShip": "aerodyne",
    "JumpShip": "jumpship",
    "WarShip": "warship",
    "space station": "station",
}
# A plain name gets the ship's own make. Where there are two, either can be asked for.
_WEAPONS = {name: name for name in weapon_names()} | {
    f"{name} ({mark})": f"{origin} {name}"
    for origin, mark in ((CLAN, "Clan"), (INNER_SPHERE, "IS"))
    for name in weapon_names()
    if (CLAN, name) in WEAPONS.rows and (INNER_SPHERE, name) in WEAPONS.rows
}

_SECTIONS = (
    Section(
        "Hull",
        [
            Field("name", "Name", ""),
            Field("kind", "Type", "spheroid", _HULLS),
            Field("tons", "Tons", 2000, step=100, width=90),
            Field("clan", "Clan", False),
            Field("military", "Military", True),
        ],
    ),
    Section(
        "Propulsion and structure",
        [
            Field("thrust", "Safe Thrust", 4, range(1, formulas.MAX_SAFE_THRUST + 1)),
            Field("station_keeping", "Station-keeping", 0.2, {"0.1 G": 0.2, "0.2 G": 0.4}),
            Field("fuel_tons", "Fuel tons", 100.0, step=10),
            Field("integrity", "Integrity (0 for the least)", 0),
            Field("extra_sinks", "Extra heat sinks", 0),
            Field("double_sinks", "Double heat sinks", False),
            Field("tug", "Tug", False),
            Field("tanker", "Tanker", False),
            Field("lithium_battery", "Lithium-fusion battery", False),
        ],
    ),
    Section(
        "Armor",
        [
            Field("armor_tons", "Armor tons", 0.0),
            Field("armor_type", "Kind", "standard", ARMOR_TYPES),
            Field("armor", "Points, nose to aft (blank for even)", "", width=130),
        ],
    ),
    Section(
        "People",
        [
            Field(name, name.replace("secondaries", "secondary engineers").capitalize(), 0, width=62)
            for name in ("pilots", "engineers", "secondaries", "marines", "passengers", "officers")
        ],
    ),
    Section(
        "Station",
        [
            Field("station_sail", "Energy sail", False),
            Field("station_deck_metres", "Grav deck metres", 0, step=100),
            Field("dry_dock", "Dry dock for tons", 0, step=1000, width=90),
            Field("pressurized", "Pressurized", False),
        ],
    ),
    Section(
        "Bays and fittings",
        [
            Field("bay_doors", "Bay doors", 2, width=62),
            Field("cargo_doors", "Cargo doors", 2, width=62),
            Field("cargo_bays", "Cargo bays", 1, range(1, 4)),
            Rows("cargo_split", "Fix a cargo bay's size", [Field("tons", "Cargo bay of tons", 100.0, step=10)], 2),
            Rows(
                "components",
                "Add a fitting",
                [Field("name", "Fitting", COMPONENTS[0], COMPONENTS), Field("number", "Number", 1)],
            ),
        ],
    ),
    Section(
        "Weapons (a pair of arcs gets the number on each side)",
        [
            Rows(
                "weapons",
                "Add a weapon",
                [
                    Field("number", "Number", 1, width=55),
                    Field("weapon", "Weapon", "Medium Laser", _WEAPONS),
                    Field("arc", "Arc", "nose", ("nose", *ARC_PAIRS, "aft")),
                    Field("ammo", "Ammo tons", 0.0, width=55),
                ],
            )
        ],
    ),
    Section(
        "Figures that no source gives",
        [
            Rows(
                "supplied",
                "Add a figure",
                [Field("name", "Figure", "", width=270), Field("value", "Value", 0, width=110)],
            )
        ],
    ),
)


class ShipDesigner(Designer[Blueprint]):
    """Design a DropShip, JumpShip, WarShip or station. Ammunition left at 0 is filled in for ten turns of fire.

    Load and Upload also take a MegaMek .blk file.
    """

    kind, file_limit = DESIGN_FILE.name, BLK_LIMIT

    def __init__(self, design: Blueprint = BLUEPRINTS["Picket"]) -> None:
        self.choice, self.annex = BattleChoice(), Annex()
        self.voyage_button, self.ask_button = button("Plan a voyage"), button("List the missing figures")
        super().__init__("battlespace", design, _SECTIONS, BLUEPRINTS, file_name="ship.json")
        self.battle_form.children, self.children = (self.choice,), (*self.children, self.annex)
        self.voyage_button.on_click(lambda _: self.plan_voyage())
        self.ask_button.on_click(lambda _: self.ask_for_figures())
        self.form.lists["supplied"].box.children[-1].children += (self.ask_button,)
        self.battle_row.children += (self.voyage_button,)
        self.files.children += (w.HTML("<small>Load and Upload also take a ship's .blk file from MegaMek.</small>"),)

    def hidden(self, values: dict[str, Any]) -> Collection[str]:
        kind = values["kind"]
        applies = {
            "thrust": kind in (*DROPSHIPS, "warship"),
            "integrity": kind in (*DROPSHIPS, "warship"),
            "station_keeping": kind == "jumpship",
            "tug": kind in DROPSHIPS,
            "tanker": kind in DROPSHIPS,
            "cargo_split": values["cargo_bays"] > 1,
            "lithium_battery": kind in ("jumpship", "warship"),
            "armor_type": kind == "warship",
            **dict.fromkeys(_STATION, kind == "station"),
        }
        return [name for name, does in applies.items() if not does]

    def build(self, values: dict[str, Any]) -> Blueprint:
        defaults: dict[str, Any] = {field.name: field.default for field in fields(Blueprint)}
        thrust = values["station_keeping"] if values["kind"] == "jumpship" else values["thrust"]
        chosen: dict[str, Any] = values | {name: defaults.get(name) for name in self.hidden(values)}
        del chosen["station_keeping"]
        try:
            armor = [int(points) for points in chosen["armor"].replace(",", " ").replace("/", " ").split()]
        except ValueError:
            raise BadInput("Type the armor as whole numbers, nose first and aft last, such as 20/14/14/10.") from None
        weapons = [
            row | {"arc": arc, "ammo": row["ammo"] or None}
            for row in chosen["weapons"]
            for arc in _arcs(row["arc"], values["kind"])
        ]
        supplied = [row for row in chosen["supplied"] if row["name"] and row["value"]]
        worked_out = {
            "thrust": 0 if values["kind"] == "station" else thrust,
            "armor": armor,
            "weapons": weapons,
            "supplied": supplied,
            "cargo_split": [row["tons"] for row in chosen["cargo_split"]],
        }
        return super().build(chosen | worked_out)

    def values_of(self, design: Blueprint) -> dict[str, Any]:
        values, pairs = super().values_of(design), {left: pair for pair, (left, _) in ARC_PAIRS.items()}
        rows, weapons = [row | {"ammo": row["ammo"] or 0.0} for row in values["weapons"]], []
        while rows:
            row = rows.pop(0)
            if (twin := row | {"arc": MIRRORS.get(row["arc"])}) in rows:
                rows.remove(twin)
                row = row | {"arc": pairs[row["arc"]]}
            weapons.append(row)
        thrust = {"station_keeping": design.thrust} if design.kind == "jumpship" else {}
        shown = {"thrust": design.safe_thrust or 1, "armor": "/".join(map(str, design.armor)), "weapons": weapons}
        return values | thrust | shown | {"cargo_split": [{"tons": tons} for tons in design.cargo_split]}

    def report(self, design: Blueprint) -> Report:
        bill, upkeep = construction.cost(design), construction.maintenance_values(design)
        integrity, support = design.structural_integrity, crew_support(design.engineers, design.secondaries)
        most_armor = formulas.most_armor_tons(design.kind, design.tons, integrity)
        thrust = f"{design.safe_thrust}/{formulas.maximum_thrust(design.safe_thrust)}"
        ratings = {
            "Thrust": thrust if design.safe_thrust else "station-keeping",
            "Integrity": integrity,
            "Armor": f"{'/'.join(map(str, design.facing_armor))} ({design.armor_tons:,g} of {most_armor:,.10g} tons)",
            "Heat": f"{sum(bay.heat for bay in design.bays)} made, {design.heat_shed} shed",
            "Fuel": f"{design.fuel_tons / design.burn_day_tons:,.0f} burn-days",
            "Cost": f"{'over ' if bill.missing else ''}{bill.components + bill.labor:,} C-bills",
            "MPV": f"{upkeep.total:,}{' (part house)' if upkeep.missing else ''}",
            "Crew gives": f"{support:,}{' (add engineers)' if support < upkeep.total else ''}",
        }
        notes = [
            "What is left is cargo space.",
            f"Borrowed or house prices make up {bill.unprinted_share:.0%} of the cost.",
            *([f"No source gives the {'; '.join(bill.missing)}."] if bill.missing else []),
            *([f"House figures stand in for the {'; '.join(upkeep.missing)}."] if upkeep.missing else []),
            *construction.cautions(design),
        ]
        budget = Budget("Mass", design.masses, design.tons, "tons")
        return Report([budget], ratings, construction.faults(design), " ".join(notes))

    def draw_sheet(self, design: Blueprint) -> Svg:
        return sheet(build(design))

    def write(self, design: Blueprint, name: str) -> bytes:
        return encode_blueprint(design)

    def read(self, content: bytes, name: str) -> Blueprint:
        return decode_blueprint(content, name)

    @staticmethod
    def is_foreign(file: Document) -> bool:
        return is_blk(file.name, file.content)

    def convert(self, file: Document) -> tuple[Blueprint, dict[str, list[str]]]:
        ship = decode_blk(file.content, file.name)
        return ship.blueprint, ship.notes.by_heading

    def battle(self, design: Blueprint, **choices: Any) -> Game:
        return self.choice.game_for(as_craft(design))

    def seat(self, game: Game) -> PlayPanel:
        return PlayPanel(game, self.choice.side.value)

    def ask_for_figures(self) -> None:
        """Add a row for each figure that is wanting. A row left at 0 stays unanswered."""
        rows = self.form.lists["supplied"]
        missing = (*construction.cost(self.design).missing, *construction.maintenance_values(self.design).missing)
        listed = {row["name"] for row in rows.values}
        rows.fill([*rows.values, *({"name": name} for name in missing if name not in listed)])
        self.message.value = "" if missing else notice("No figure is missing for this design.", good=True)

    @property
    def planner(self) -> VoyagePlanner | None:
        planner: VoyagePlanner | None = self.annex.shown
        return planner

    def plan_voyage(self) -> None:
        """Open a voyage planner for the design, in place of the last one."""
        try:
            if self._error:
                raise self._error
            self.annex.show(VoyagePlanner(self.design))
            self.message.value = ""
        except RulesbookError as error:
            self.message.value = notice(error)


def _arcs(choice: str, kind: str) -> tuple[str, ...]:
    """An aerodyne's wings are a spheroid's fore sides, so a change of hull keeps its guns."""
    if choice not in ARC_PAIRS:
        return (choice,)
    left, _ = ARC_PAIRS[choice]
    if left not in ARCS[kind]:
        left = {"left wing": "fore-left", "fore-left": "left wing"}.get(left, left)
    return left, MIRRORS[left]
