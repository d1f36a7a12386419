"""A form for your own groups and ships, which can be loaded from a spreadsheet and refereed."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import Bar, FileError
from rulesbook.core.files import Document
from rulesbook.core.game import Game
from rulesbook.core.plain_data import from_data
from rulesbook.core.sheets.grid import MAX_BYTES, SheetFaults, listed, tidy
from rulesbook.ftcamp import BattleSetup, Group, Ship, readiness_level, zone_width
from rulesbook.ftcamp.faults import MAX_SHIPS, faults
from rulesbook.ftcamp.forces import ACTIVITIES, ORBITS, ROLES, SPACES, TUGS
from rulesbook.ftcamp.roster import decode_roster, new_roster, updated_roster
from rulesbook.ftcamp.roster.combining import combined
from rulesbook.ftcamp.roster.names import joined, owned_ships
from rulesbook.ftcamp.scenarios import SCENARIOS
from rulesbook.tabletop.svg import Svg, tick_boxes
from rulesbook_widgets.files.drafts import Draft
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.text import notice
from rulesbook_widgets.workshop.designer import Budget, Designer, Field, Report, Rows, Section

Forces = tuple[tuple[Group, ...], tuple[Ship, ...]]

SKIRMISH = BattleSetup(
    (
        Group("Squadron", "Blue", engage=5),
        Group("Reserve", "Blue", "in-system reserve"),
        Group("Picket", "Orange", engage=3),
    ),
    (Ship("Lance", "Squadron", 420, 36, 4), Ship("Dart", "Reserve", 100, 9, 6), Ship("Warden", "Picket", 260, 24, 4)),
)
EXAMPLES = {"skirmish": SKIRMISH, **SCENARIOS}

_TABLE = [
    Field("length", "Length", 96, width=55),
    Field("width", "Width", 72, width=55),
    Field("space", "Space", SPACES[0], SPACES),
    Field("orbit", "Orbit", ORBITS[0], ORBITS),
]
_GROUP = [
    Field("name", "Group", "", width=100),
    Field("player", "Player", "", width=75),
    Field("alliance", "Alliance", "", width=75),
    Field("engage", "Engage", 0, width=45),
    Field("role", "Role", ROLES[0], ROLES),
    Field("parent", "Parent", "", names_from="groups"),
    Field("activity", "", ACTIVITIES[0], ACTIVITIES),
]
_SHIP = [
    Field("name", "Ship", "", width=80),
    Field("group", "Group", "", names_from="groups"),
    Field("points", "Points", 100, step=10, width=58),
    Field("hull", "Hull", 10, width=45),
    Field("thrust", "Thrust", 4, width=42),
    Field("reach", "Reach", 36, width=45),
    Field("bays", "Bays", 0, width=42),
    Field("aboard", "Aboard", "", width=70),
    Field("tug", "Tug", TUGS[0], TUGS),
    Field("ftl", "FTL", True),
]
_BATTLE = [
    Field("dice", "Dice", "seeded", {"rolled by the kit": "seeded", "real, typed in": "typed"}),
    Field("alone", "I am practising alone", False),
    Field("referee", "I am the referee, and enter every side", False),
    Field("overcharge_helps", "Overcharging helps (a variant)", False),
]


class Muster(Designer[BattleSetup]):
    """Enter the groups and ships of a battle, or load them from a CSV or xlsx file."""

    kind, file_limit = "FTCamp roster", MAX_BYTES
    spreadsheet_hint = "Upload a roster in the form for your own battle."

    def __init__(self, setup: BattleSetup = SKIRMISH) -> None:
        self._sources: dict[str, bytes] = {}  # the files that were loaded, by name; empty for those of a restored draft
        self._loaded: Forces | None = None  # the forces in the last of them
        self.notes = w.HTML()
        sections = [
            Section("The table, in mu", _TABLE),
            Section("Groups", [Rows("groups", "Add a group", _GROUP, MAX_SHIPS)]),
            Section("Ships", [Rows("ships", "Add a ship", _SHIP, MAX_SHIPS)]),
        ]
        super().__init__("ftcamp", setup, sections, EXAMPLES, _BATTLE, "forces.csv")
        self.battle_button.description = "Start the battle"
        parts = list(self.children)
        parts.insert(parts.index(self.files) + 1, self.notes)
        self.children = tuple(parts)

    def build(self, values: dict[str, Any]) -> BattleSetup:
        def tidied(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
            return [{name: tidy(v) if isinstance(v, str) else v for name, v in row.items()} for row in rows]

        lists = {name: tidied(values[name]) for name in ("groups", "ships")}
        typed = from_data(BattleSetup, values | lists, "The forces")
        if len({group.name.casefold() for group in typed.groups}) < len(typed.groups):
            return typed  # a ship names only its group, so its player is in doubt
        return replace(typed, ships=joined(typed.groups, owned_ships(typed)).ships)

    def title_of(self, values: dict[str, Any]) -> str:
        return ", ".join(dict.fromkeys(group["player"] for group in values["groups"] if group["player"]))

    def show(self, design: BattleSetup) -> None:
        super().show(design)
        self._tell([])

    def report(self, design: BattleSetup) -> Report:
        if found := faults(design):
            return Report(faults=[Bar(fault.rule, str(fault)) for fault in found])
        budgets = [
            Budget(player, {g.name: _points(design, g) for g in design.groups if g.player == player}, unit="points")
            for player in design.alliances
        ]
        return Report(budgets, all_clear="Ready for battle.")

    def draw_sheet(self, design: BattleSetup) -> Svg:
        rows = sum(8 + 9 * -(-ship.hull // 40) for ship in design.ships)
        svg, y = Svg(620, 34 + 24 * len(design.groups) + rows, "Order of battle"), 20.0
        svg.text(8, y, "Order of battle", font_weight="bold", font_size=13)
        svg.text(150, y, "hull boxes", fill="#666")
        svg.text(530, y, "FTL charge", fill="#666")
        for group in design.groups:
            points, level = _points(design, group), readiness_level(group.activity, group.role)
            told = f"{group.player}, {group.name}: {group.role}, {points} points ({zone_width(points)} mu), {level}"
            svg.text(8, y := y + 20, told, font_weight="bold")
            y += 4
            for ship in (ship for ship in design.ships if ship.group == group.name):
                svg.text(18, y + 10, f"{ship.name[:14]}, thrust {ship.thrust}")
                for x in (530, 563) if ship.ftl else ():
                    tick_boxes(svg, x, y + 2, 3, size=9)
                y = tick_boxes(svg, 150, y + 2, ship.hull, across=40, size=9) + 6
        return svg

    def write(self, design: BattleSetup, name: str) -> bytes:
        """A new file, or under the name of one that was loaded, a copy of that with the changes."""
        if source := self._sources.get(name):
            return self.write_over(design, Document(name, source))
        content = new_roster(design, name)
        self._tell(_left_behind(name, list(self._sources)))
        return content

    def write_over(self, design: BattleSetup, old: Document) -> bytes:
        name = PurePath(old.name).name
        content, notes = new_roster(design, name), list[str]()
        if old.content:
            try:
                content, notes = updated_roster(design, old.content, name)
            except FileError as error:
                raise FileError(f"{name} was not saved. {error} Save under another name.") from None
        self._tell([*notes, *_left_behind(name, [source for source in self._sources if source != name])])
        return content

    def read(self, content: bytes, name: str) -> BattleSetup:
        self._tell([])
        roster = decode_roster((content, name))
        if roster.unread:
            raise SheetFaults(roster.unread)
        base, is_whole = self.design, len(set(roster.setup.alliances.values())) > 1
        is_example = _forces(base) in map(_forces, EXAMPLES.values())
        if is_example or (is_whole and _forces(base) == self._loaded):  # so nothing that was typed is lost
            base = replace(base, groups=(), ships=())
        design, notes = combined(base, roster)
        self._sources[PurePath(name).name] = content
        self._loaded = _forces(roster.setup)
        self._tell([*roster.notes, *notes])
        return design

    def _draft(self) -> Draft:
        draft = super()._draft()
        return replace(draft, values=draft.values | {"sources": list(self._sources)})

    def _restore(self, draft: Draft) -> None:
        super()._restore(draft)
        self._sources = {str(name): self._sources.get(name, b"") for name in draft.values.get("sources", ())}
        self._loaded = None
        self._tell([])

    def _tell(self, notes: list[str]) -> None:
        self.notes.value = notice(listed(notes), good=True) if notes else ""

    def battle(self, design: BattleSetup, **choices: Any) -> Game:
        return catalog.new_game("ftcamp", design, dice=choices["dice"], overcharge_helps=choices["overcharge_helps"])

    def seat(self, game: Game) -> PlayPanel:
        choices = self.battle_form.values
        panel = PlayPanel(game, computer="standard" if choices["alone"] else None)
        if choices["referee"]:
            panel.sitting.referee()
        return panel


def _left_behind(name: str, sources: list[str]) -> list[str]:
    """A note, if the file `name` is written without the other contents of files that were loaded."""
    told = f"This {name} has the forces and the table, but none of the notes or other sheets in {', '.join(sources)}."
    return [told] if sources else []


def _points(setup: BattleSetup, group: Group) -> int:
    return sum(ship.points for ship in setup.ships if ship.group == group.name)


def _forces(setup: BattleSetup) -> Forces:
    return setup.groups, setup.ships
