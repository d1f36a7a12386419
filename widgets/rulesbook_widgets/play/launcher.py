"""Choosing a scenario, a side and an opponent without typing."""

import dataclasses
from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.players import opponents
from rulesbook.core.save_format import SAVE
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row, set_visible
from rulesbook_widgets.files.saved_list import SavedList
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.text import notice

_PERSON = "another person"
_NO_LIMIT = "only the scenario's own"


class Launcher(Exhibit):
    """Starts any of `scenarios` (by default all) of a game in a play panel."""

    def __init__(self, game: str, scenarios: Sequence[str] = ()) -> None:
        super().__init__()
        self.game = game
        self.scenario = dropdown("Scenario", options=scenarios or catalog.scenarios(game))
        self.side, self.opponent = dropdown("You play"), dropdown("against")
        self.dice = dropdown("Dice", options={"the computer rolls": "seeded", "I roll real dice": "typed"})
        self.study = w.Checkbox(description="Study mode: undo anything", indent=False, layout={"width": "auto"})
        self.start_button, self.message, self.options = button("Start", primary=True), w.HTML(), row()
        self.form = w.VBox([row(self.scenario, self.side, self.opponent), row(self.dice, self.study), self.options])
        self.panel: PlayPanel | None = None
        self._options: dict[str, w.Widget] = {}
        self.saved = SavedList(self._resume, lambda kept: (kept.kind, kept.game) == (SAVE.name, game), uploads=True)
        self.children: Sequence[w.Widget] = (
            self.saved,
            self.form,
            row(self.start_button, self.message, Lifeline(self)),
        )
        self.scenario.observe(self._on_scenario, "value")
        self.start_button.on_click(self.start)
        self._on_scenario()

    def setup(self) -> object:
        """What to play. A form for a set-up of one's own overrides this."""
        return self.scenario.value

    def _on_scenario(self, _: object = None) -> None:
        game = catalog.new_game(self.game, self.scenario.value)
        for control, names in ((self.side, game.sides), (self.opponent, (*opponents(game), _PERSON))):
            if control.options != names:
                control.options = names
                control.value = "standard" if "standard" in names else _PERSON if _PERSON in names else names[0]
        self.keep(*self._options.values())
        self._options = {}
        for field in dataclasses.fields(game.options):
            words, value = field.name.replace("_", " "), getattr(game.options, field.name)
            if isinstance(value, bool):
                self._options[field.name] = w.Checkbox(value, description=words, indent=False, layout={"width": "auto"})
            elif field.name == "turn_limit":
                limits = dict.fromkeys([value or _NO_LIMIT, 10, 20, 50, 100])  # a list whose value is None shows blank
                self._options[field.name] = dropdown(words, options=list(limits))
        self.options.children = tuple(self._options.values())
        set_visible(self.options, self._options)

    def start(self, _: object = None) -> None:
        options: dict[str, Any] = {name: None if x.value == _NO_LIMIT else x.value for name, x in self._options.items()}
        try:
            self._check_kept()
            game = catalog.new_game(self.game, self.setup(), dice=self.dice.value, study=self.study.value, **options)
            panel = PlayPanel(game, self.side.value, None if self.opponent.value == _PERSON else self.opponent.value)
        except RulesbookError as error:
            self.message.value = notice(error)
            return
        self._lay_out(panel)

    def _resume(self, file: Document) -> None:
        self._check_kept()
        self._lay_out(PlayPanel.of_file(file))

    def _check_kept(self) -> None:
        if self.panel:
            self.panel.sitting.check_kept()

    def _lay_out(self, panel: PlayPanel) -> None:
        """Show `panel` in place of the last one, whose game joins the list."""
        old, self.panel, self.message.value = self.panel, panel, ""
        self.children = (*self.children[:3], panel)
        self.saved.refresh(in_use=panel.game_kept_at)
        if old:
            set_visible(self.saved, True)
            old.close()

    def still_html(self) -> str:
        return f"<i>Run this cell to choose and play: {escape(', '.join(self.scenario.options))}.</i>"
