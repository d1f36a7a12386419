"""Comparing a set of house rules with another, over many games."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread
from typing import Any

import ipywidgets as w

from rulesbook.core.errors import RulesbookError, whole_number
from rulesbook.core.house_rules import HouseRules
from rulesbook.study import Comparison, compare
from rulesbook.study.comparison import SHIPPED_NAME
from rulesbook_widgets.exhibit import button, dropdown, fields, set_visible, update
from rulesbook_widgets.house.shelf import offer_sets
from rulesbook_widgets.play.launcher import scenario_choices
from rulesbook_widgets.text import notice
from rulesbook_widgets.workshop.form import Field, Form, Section

MOST_PAIRS = 10_000


class Comparer(w.VBox):  # type: ignore[misc]
    """A thread waits for the games, so that Stop can be pressed meanwhile. `house` gives the set on show."""

    def __init__(self, game: str, house: Callable[[], HouseRules]) -> None:
        self._game, self._house, self._stopping = game, house, Event()
        self.thread: Thread | None = None
        self.found: Comparison | None = None
        self.scenario, self.versus = dropdown("Scenario", options=scenario_choices(game)), dropdown("Compare with")
        self.form = Form([Section("", [Field("games", "Pairs of games", 100), Field("seed", "Seed", 0)])])
        self.go_button, self.stop_button = button("Compare", primary=True), button("Stop")
        self.progress = w.IntProgress(layout={"width": "auto"})
        self.result = w.HTML("The computer plays each seed twice, once with each set, so that luck partly cancels out.")
        controls = fields(self.scenario, self.versus, self.form, self.go_button, self.stop_button)
        super().__init__([controls, self.progress, self.result])
        self.go_button.on_click(lambda _: self.start())
        self.stop_button.on_click(lambda _: self._stopping.set())
        self._show_work(False)

    def refresh(self, in_use: Path | None) -> None:
        offer_sets(self.versus, self._game, SHIPPED_NAME, in_use)

    def start(self) -> None:
        if self.thread and self.thread.is_alive():
            return
        try:
            self.form.check()
            house, games = self._house(), whole_number("Pairs of games", self.form.values["games"], 1, MOST_PAIRS)
        except RulesbookError as error:
            self.result.value = notice(error)
            return
        self._stopping.clear()
        update(self.progress, value=0, max=games)
        self.result.value = "Playing… Stop shows the pairs that have been played so far."
        self._show_work(True)
        asked = self.scenario.value, house, self.versus.value, games, self.form.values["seed"]
        self.thread = Thread(target=self._play, args=asked, daemon=True)
        self.thread.start()

    def _play(self, scenario: object, house: HouseRules, versus: Path | None, games: int, seed: int) -> None:
        """Even one worker has a process of its own, since a game may be played at the table meanwhile."""
        from loky import cpu_count  # these are slow to import

        from rulesbook.study.workers import local_pool

        try:
            with local_pool(workers := min(games, cpu_count())) as pool:
                how: dict[str, Any] = {"workers": workers, "executor": pool, "progress": self._advance}
                self.found = compare(self._game, scenario, house, versus, games=games, seed=seed, **how)
            self.result.value = self.found._repr_html_() if self.found.games else "No pair of games was finished."
        except RulesbookError as error:
            self.result.value = notice(error)
        finally:
            self._show_work(False)

    def _advance(self, played: int) -> None:
        if self._stopping.is_set() or self.comm is None:  # or the tool has been closed
            raise KeyboardInterrupt
        self.progress.value = played

    def _show_work(self, is_working: bool) -> None:
        self.go_button.disabled = is_working
        set_visible(self.progress, is_working)
        set_visible(self.stop_button, is_working)
