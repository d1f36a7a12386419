"""A form for a battle of one's own."""

import ipywidgets as w

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.tactical.setup import MAX_OF_A_KIND, BattleSetup, Force, battle
from rulesbook_widgets.exhibit import dropdown, row, set_visible
from rulesbook_widgets.play.launcher import Launcher

_KINDS = ("bases", "catapults", "transports", "miners")


class _ForceRow:
    def __init__(self, title: str, *counts: int) -> None:
        self.counts = {
            kind: w.BoundedIntText(
                count,
                max=MAX_OF_A_KIND,
                description=kind,
                layout={"width": "135px"},
                style={"description_width": "72px"},
            )
            for kind, count in zip(_KINDS, counts, strict=True)
        }
        self.load = dropdown("with", options={"empty holds": None, "missiles": "missiles", "fighters": "fighters"})
        self.names = w.Text(placeholder="Ships' names, with commas (optional)", layout={"width": "260px"})
        self.box = w.VBox([row(w.HTML(f"<b>{title}</b>"), self.names), row(*self.counts.values(), self.load)])

    @property
    def force(self) -> Force:
        names = [name.strip() for name in self.names.value.split(",") if name.strip()]
        return Force(**{kind: box.value for kind, box in self.counts.items()}, load=self.load.value, names=names)


class FleetBuilder(Launcher):
    def __init__(self) -> None:
        super().__init__("battlefleet", ["first-pallas"])
        set_visible(self.scenario, False)
        self.forces = {ARES: _ForceRow(ARES, 0, 1, 3, 0), MARTIANS: _ForceRow(MARTIANS, 1, 0, 0, 3)}
        self.relief = _ForceRow("The defender's relief force", 0, 0, 0, 0)
        self.defender = dropdown("Defender", options=SIDES, value=MARTIANS)
        self.deployment = dropdown("Deployment", options={"hostile entry": "entry", "after a revolt": "revolt"})
        self.relief_turn = dropdown(
            "Relief arrives", options={"as the dice say": None} | {f"on turn {turn}": turn for turn in range(1, 7)}
        )
        lines = (line.box for line in (*self.forces.values(), self.relief))
        self.form.children = (*lines, row(self.defender, self.deployment, self.relief_turn), *self.form.children)

    def setup(self) -> BattleSetup:
        return battle(
            self.forces[ARES].force,
            self.forces[MARTIANS].force,
            defender=self.defender.value,
            deployment=self.deployment.value,
            relief=self.relief.force,
            relief_turn=self.relief_turn.value,
        )

    def still_html(self) -> str:
        return "<i>Run this cell to choose two fleets in a form, and fight it out.</i>"
