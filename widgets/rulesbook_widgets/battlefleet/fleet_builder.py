"""A form for a battle of one's own."""

import ipywidgets as w

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.tactical.setup import BattleSetup, Force, battle
from rulesbook_widgets.play.launcher import Launcher
from rulesbook_widgets.workshop.form import Field, Form, Section

_KINDS = ("bases", "catapults", "transports", "miners")
_LOAD = Field("load", "Holds", "", {"empty": "", "missiles": "missiles", "fighters": "fighters"})
_NAMES = Field("names", "Names, with commas", "", width=170)
_MEETING = (
    Field("defender", "Defender", MARTIANS, SIDES),
    Field("deployment", "Deployment", "entry", {"hostile entry": "entry", "after a revolt": "revolt"}),
    Field(
        "relief_turn", "Relief arrives", 0, {"as the dice say": 0} | {f"on turn {turn}": turn for turn in range(1, 7)}
    ),
)


class _ForceForm(Form):
    def __init__(self, title: str, *counts: int) -> None:
        ships = [Field(kind, kind.capitalize(), count, width=62) for kind, count in zip(_KINDS, counts, strict=True)]
        super().__init__([Section(title, [*ships, _LOAD, _NAMES])])

    @property
    def force(self) -> Force:
        self.check()
        values = self.values
        names = [name.strip() for name in values["names"].split(",") if name.strip()]
        return Force(**{kind: values[kind] for kind in _KINDS}, load=values["load"] or None, names=names)


class FleetBuilder(Launcher):
    def __init__(self) -> None:
        super().__init__("battlefleet", ["first-pallas"])

    def setup_form(self) -> w.Widget:
        self.forces = {ARES: _ForceForm(ARES, 0, 1, 3, 0), MARTIANS: _ForceForm(MARTIANS, 1, 0, 0, 3)}
        self.relief = _ForceForm("The defender's relief force", 0, 0, 0, 0)
        self.meeting = Form([Section("How they meet", _MEETING)])
        return w.VBox([*self.forces.values(), self.relief, self.meeting])

    def setup(self) -> BattleSetup:
        meeting = self.meeting.values
        return battle(
            self.forces[ARES].force,
            self.forces[MARTIANS].force,
            defender=meeting["defender"],
            deployment=meeting["deployment"],
            relief=self.relief.force,
            relief_turn=meeting["relief_turn"] or None,
        )

    def still_html(self) -> str:
        return "<i>Run this cell to choose two fleets in a form, and fight it out.</i>"
