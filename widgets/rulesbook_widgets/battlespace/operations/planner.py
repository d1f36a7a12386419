"""The voyage planner."""

import secrets
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook.battlespace.construction.examples import TUG
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.craft.design import DROPSHIPS
from rulesbook.battlespace.operations import GROUNDS, Return, Route, Site, make_voyage, plan_voyage, transit_hours
from rulesbook.battlespace.operations.homecoming import Homecoming
from rulesbook.battlespace.operations.landing import RUNWAY
from rulesbook.battlespace.operations.ledger_file import LEDGER_FILE
from rulesbook.battlespace.operations.stars import STAR_CLASSES
from rulesbook.battlespace.operations.transit import distance_left
from rulesbook.battlespace.operations.voyage import CHARGES, Voyage
from rulesbook.core.dice import SeededDice
from rulesbook.core.errors import RulesbookError
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.battlespace.operations.fleet import Ship, as_craft, check_kind, damaged, fleet
from rulesbook_widgets.drawing.chart import line_chart
from rulesbook_widgets.exhibit import Exhibit, button, row, set_visible
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.look.cards import beside, card, styled
from rulesbook_widgets.play.annex import Annex
from rulesbook_widgets.text import grid, log_html, notice, paper
from rulesbook_widgets.workshop.form import Field, Form, Rows, Section

_JUMPERS = ("jumpship", "warship")
_SYSTEMS = {
    "DropShip": (
        *("landing gear", "left thruster", "right thruster", "radar", "computer", "navigation"),
        *("transit drive", "docking collar", "K-F boom"),
    ),
    "JumpShip": (
        *("helium tank", "field initiator", "drive coil", "drive controller", "charging system"),
        *("jump sail array", "computer"),
    ),
}
_NO_LOAD = "nothing"
_POINTS = 40
_SHORT = 15  # characters; a cell this short is kept on one line


def transit_chart(km: float, gravities: float = 1) -> Svg:
    """The distance still to go, hour by hour. The ship turns over where the two lines meet."""
    hours = transit_hours(km, gravities)
    per, unit = (24, "days") if hours > 72 else (1, "hours")

    def leg(start: float) -> dict[float, float]:
        times = [start + hours * step / _POINTS for step in range(_POINTS // 2 + 1)]
        return {time / per: distance_left(km, gravities, time) / 1e6 for time in times}

    series = {"speeding up": leg(0), "braking": leg(hours / 2)}
    return line_chart(series, f"{unit} from the jump point", "million km to go", f"The transit at {gravities:g} G")


class VoyagePlanner(Exhibit):
    """Choose the ships, the stars and the jump point, and read off each step's time, fuel and risk.

    `ships` are your own, to choose from beside the roster's: blueprints, designs, or craft with their damage.
    Each voyage that is made has dice of its own, unless you fix the `seed`.
    """

    def __init__(self, *ships: Ship, seed: int | None = None) -> None:
        super().__init__()
        for ship in ships:
            check_kind(as_craft(ship), *DROPSHIPS, *_JUMPERS)
        self._fleets = {"DropShip": fleet(ships, *DROPSHIPS), "JumpShip": fleet(ships, *_JUMPERS)}
        self._fleets["DropShip"].setdefault(TUG.name, as_craft(TUG))  # the roster has none
        self.voyage: Voyage | None = None
        self.form, self.report = Form(self._sections(), self.plan), w.HTML()
        self._seed, self._own = seed, [as_craft(ship).name for ship in ships]
        self._returns: list[Return] = []
        self.go_button, self.ledger_button = button("Make the voyage", primary=True), button("To the repair ledger")
        self.story, self.annex = w.HTML(), Annex()
        self.go_button.on_click(lambda _: self.make_voyage())
        self.ledger_button.on_click(lambda _: self._hand_on())
        results = [styled(card(self.report), "report"), card(self.story, row(self.go_button, self.ledger_button))]
        self.children = (Lifeline(self), beside([self.form], results, "wide-results"), self.annex)
        self.plan()

    def _sections(self) -> list[Section]:
        ships = [Field(role, role, next(iter(known)), list(known)) for role, known in self._fleets.items()]
        damage = [
            Rows(
                f"{role} damage",
                f"Add {role} damage",
                [Field("system", f"{role} system", x[0], x), Field("boxes", "Boxes", 1, width=55)],
                9,
            )
            for role, x in _SYSTEMS.items()
        ]
        load = Field("load", "Pushing", _NO_LOAD, [_NO_LOAD, *self._fleets["DropShip"]])
        skills = [Field("piloting", "Piloting", 4, range(13)), Field("navigation", "Navigation level", 0, range(13))]
        leaving = [
            Field("docking_minutes", "Minutes to dock", 30, (5, 10, 15, 20, 25, 30, 45, 60, 90, 120)),
            Field("docking_pilot", "Trained docking pilot", False),
            Field("origin", "From a star of class", "G2", STAR_CLASSES),
            Field("charge", "Charge by", "sail", CHARGES),
            Field("quick_hours", "Hours of charging", 100.0),
            Field("light_years", "Light years", 30.0),
        ]
        arriving = [
            Field("star", "To a star of class", "G2", STAR_CLASSES),
            Field("is_pirate", "Jump point", False, {"zenith or nadir": False, "pirate point": True}),
            Field("million_km", "Million km out", 4.0),
            Field("gravities", "Acceleration in G", 1.0, step=0.5),
            Field("watchers", "Enemy ships watching", 1),
            Field("ground", "Land on", "paved surface", GROUNDS),
            Field("airless", "Airless world", False),
            Field("runway", "Metres of runway", RUNWAY, step=50),
        ]
        return [
            Section("Ships", [*ships, load, *skills, *damage]),
            Section("Leaving", leaving),
            Section("Arriving", arriving),
        ]

    def plan(self) -> None:
        values = self.form.values
        design, load = self._fleets["DropShip"][values["DropShip"]].design, self._load()
        applies = {
            "quick_hours": values["charge"] == "quick",
            "million_km": values["is_pirate"],
            "load": design.tug,
            **dict.fromkeys(("ground", "airless"), not load),
            "runway": design.kind == "aerodyne" and not (values["airless"] or load),
        }
        self.form.hide([name for name, does in applies.items() if not does])
        values["runway"] = values["runway"] if applies["runway"] else RUNWAY
        try:
            self.form.check()
            self.voyage = plan_voyage(*self._ships(), _route(values), load)
        except RulesbookError as error:
            self.voyage, self.report.value = None, notice(error)
        else:
            self.report.value = _report(self.voyage)
        self.go_button.disabled, self.story.value = self.voyage is None, ""
        set_visible(self.ledger_button, False)

    def _load(self) -> Craft | None:
        values, dropships = self.form.values, self._fleets["DropShip"]
        return dropships.get(values["load"]) if dropships[values["DropShip"]].design.tug else None

    def _ships(self) -> tuple[Craft, Craft]:
        """The DropShip and the JumpShip, with any damage that has been typed in."""
        values = self.form.values
        dropship, jumpship = (damaged(x[values[role]], values[f"{role} damage"]) for role, x in self._fleets.items())
        return dropship, jumpship

    def make_voyage(self) -> None:
        """Roll for each step of the plan, and offer to take the ships on to the ledger."""
        if self.voyage is None:
            return
        seed = secrets.randbits(32) if self._seed is None else self._seed
        made = make_voyage(*self._ships(), SeededDice(seed), self.voyage.route, self._load())
        outing = f"a voyage to a {self.voyage.route.star} star (no. {seed})"
        before = (known[self.form.values[role]] for role, known in self._fleets.items())
        returns = [Return(*pair, outing) for pair in zip(before, (made.craft, made.jumpship), strict=True)]
        self._returns = sorted((x for x in returns if not x.after.fate), key=lambda x: x.after.name not in self._own)
        is_well = made.result in ("lands safely", "reaches orbit")
        self.story.value = notice(f"{made.craft} {made.result}.", is_well) + log_html("battlespace", made.events, 150)
        set_visible(self.ledger_button, self._returns)

    def _hand_on(self) -> None:
        self.annex.hand_on("battlespace", LEDGER_FILE.name, Homecoming(self._returns))

    def still_html(self) -> str:
        return str(self.report.value)


def _route(values: dict[str, Any]) -> Route:
    same = {name: value for name, value in values.items() if name in Route.__dataclass_fields__}
    pirate_km = values["million_km"] * 1e6 if values["is_pirate"] else None
    return Route(**same, pirate_km=pirate_km, site=Site(values["ground"], values["runway"], values["airless"]))


def _report(voyage: Voyage) -> str:
    header, *rows = voyage.lines
    lines = [[x.replace(" ", "\N{NO-BREAK SPACE}") if len(x) < _SHORT else x for x in cells] for cells in rows]
    tables = ", ".join(voyage.unprinted)
    sources = f" It reads figures that are not printed, in: {tables}." if tables else ""
    note = f"Times and fuel are averages. Each risk is exact, given that the steps before it went well.{sources}"
    chart = transit_chart(voyage.route.km, voyage.route.gravities)
    small = f'<div style="line-height:1.4"><small>{escape(note)}</small></div>'
    return f"{notice(voyage.summary, good=True)}{grid(header, lines)}{small}{paper(chart)}"
