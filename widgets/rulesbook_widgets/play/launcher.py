"""Choosing a scenario, a side and an opponent without typing."""

from collections.abc import Sequence
from contextlib import suppress
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import RulesbookError
from rulesbook.core.files import Document
from rulesbook.core.game import Game
from rulesbook.core.house_rules import HouseRules
from rulesbook.core.keeping import saved_work
from rulesbook.core.save_format import SAVE
from rulesbook.core.scenario import SCENARIO
from rulesbook.presenter.levels import levels_first, levels_of
from rulesbook.presenter.telling import title_of
from rulesbook.tabletop.briefings import briefing_of, goal_of
from rulesbook_widgets.exhibit import Exhibit, button, close_all, dropdown, fields, row, set_visible, update
from rulesbook_widgets.files.saved_list import SavedList
from rulesbook_widgets.house.shelf import offer_sets
from rulesbook_widgets.lifeline import Lifeline
from rulesbook_widgets.look.cards import beside, card, heading, styled, unlabelled
from rulesbook_widgets.look.page import bring_into_view
from rulesbook_widgets.play.options import OptionsForm
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.play.printing import PrintButton
from rulesbook_widgets.text import notice

_PERSON = "another person"
_NO_HOUSE_RULES = "none"


def _briefing_html(game: Game) -> str:
    story, goal = briefing_of(game).story, goal_of(game)
    to_win = f"<p><b>To win.</b> {escape(goal)}</p>" if goal else ""
    return f"{heading(title_of(game))}<p>{escape(story)}</p>{to_win}"


def _own_scenarios(game: str) -> list[tuple[str, Any]]:
    """The files in the reader's saved work. The list of that work says what is wrong with one that will not open."""
    found: list[tuple[str, Any]] = []
    for kept in (it for it in saved_work() if (it.kind, it.game) == (SCENARIO.name, game)):
        with suppress(RulesbookError):
            found.append((f"{kept.name} ({kept.path.name})", catalog.load_scenario(kept.path)))
    return found


def scenario_choices(game: str, names: Sequence[str] = ()) -> list[tuple[str, Any]]:
    """Those named, or else all and the reader's own, each with its title."""
    titles = [(title_of(catalog.new_game(game, name)), name) for name in names or catalog.scenarios(game)]
    return titles if names else titles + _own_scenarios(game)


class Launcher(Exhibit):
    """Starts any of `scenarios` (by default all) of a game in a play panel. The form then folds to one line."""

    is_framed = False

    def __init__(self, game: str, scenarios: Sequence[str] = ()) -> None:
        super().__init__()
        self.game, self._named = game, scenarios
        titles = scenario_choices(game, scenarios)
        self.scenario = unlabelled(styled(w.RadioButtons(description="Scenario", options=titles), "menu"))
        self.briefing = styled(w.HTML(), "prose")
        self.side, self.opponent = dropdown("You play"), dropdown("Against")
        self.likeness = styled(w.HTML(), "prose")
        self.opponent.observe(self._on_opponent, "value")
        self.dice = dropdown("Dice", options={"the computer rolls": "seeded", "I roll real dice": "typed"})
        self.house = dropdown("House rules")
        self.study = w.Checkbox(description="Study mode: undo anything", indent=False, layout={"width": "auto"})
        self.start_button, self.message = button("Start", primary=True), w.HTML()
        self.printer = PrintButton(self._print)
        self.options: OptionsForm | None = None
        self._options_card = styled(card(title="Options"), "report", "options")
        self.saved = SavedList(self._resume, lambda kept: (kept.kind, kept.game) == (SAVE.name, game), uploads=True)
        self.form = styled(w.VBox(), "framed")
        self.new_button, self.back_button = button("New game…"), button("Back to the game")
        self.fold = styled(row(self.new_button, self.back_button), "fold")
        self.panel: PlayPanel | None = None
        self.children: Sequence[w.Widget] = (Lifeline(self), self.fold, self.form)
        self.keep(self.scenario, self.briefing)
        self._lay_out_form()
        self.scenario.observe(self._on_scenario, "value")
        self.start_button.on_click(self.start)
        self.new_button.on_click(lambda _: self._show_form(True))
        self.back_button.on_click(lambda _: self._show_form(False))
        self._offer_house_rules()
        self.house.observe(self._on_scenario, "value")
        self._show_form(True)

    def refresh(self) -> None:
        """List the reader's scenarios and house rules as they stand now. What was chosen stays so, if it is there."""
        choices, chosen = scenario_choices(self.game, self._named), self.scenario.label
        titles = [title for title, _ in choices]
        if list(self.scenario.options) != choices:
            self.scenario.options = choices
            self.scenario.index = titles.index(chosen) if chosen in titles else 0
        self._offer_house_rules()

    def _offer_house_rules(self) -> None:
        offer_sets(self.house, self.game, _NO_HOUSE_RULES)
        set_visible(self.house, len(self.house.options) > 1)
        self._on_scenario()

    def play_with(self, house: HouseRules) -> None:
        """Show the form, with this set chosen."""
        update(self.house, options=[(_NO_HOUSE_RULES, None), (house.name, house)], index=1)
        set_visible(self.house, True)
        self._show_form(True)

    def _lay_out_form(self) -> None:
        seats = w.VBox([fields(self.side, self.opponent, self.dice, self.house, self.study), self.likeness])
        go, menu = (
            card(self.briefing, seats, self.message, row(self.start_button, self.printer)),
            card(self.scenario, title="Scenario"),
        )
        self.form.children = (self.saved, beside([styled(menu, "report")], [go, self._options_card], "wide-results"))

    def _on_scenario(self, _: object = None) -> None:
        try:
            game = catalog.new_game(self.game, self.scenario.value, house=self.house.value)
            self.message.value = ""
        except RulesbookError as error:
            game, self.message.value = catalog.new_game(self.game, self.scenario.value), notice(error)
        self.briefing.value = _briefing_html(game)
        for control, names in ((self.side, game.sides), (self.opponent, (*levels_first(game), _PERSON))):
            if control.options != names:
                control.options = names
                control.value = "standard" if "standard" in names else _PERSON if _PERSON in names else names[0]
        if (old := self.options) is None or old.defaults != game.options:
            self.options = OptionsForm(self.game, game.options)
            self._options_card.children = (self._options_card.children[0], self.options)
            set_visible(self._options_card, self.options.controls)
            if old:
                close_all(old)

    def _on_opponent(self, _: object) -> None:
        game, level = catalog.new_game(self.game, self.scenario.value), self.opponent.value
        told = levels_of(game).get(level)
        self.likeness.value = f"<b>{level.capitalize()}.</b> {told} {game.rules.solo_duty}".strip() if told else ""

    def start(self, _: object = None) -> None:
        assert self.options
        try:
            self._check_kept()
            setup, options = self.scenario.value, {**self.options.chosen, "house": self.house.value}
            game = catalog.new_game(self.game, setup, dice=self.dice.value, study=self.study.value, **options)
            panel = PlayPanel(game, self.side.value, None if self.opponent.value == _PERSON else self.opponent.value)
        except RulesbookError as error:
            self.message.value = notice(self.options.reworded(error))
            return
        self._open(panel)

    def _print(self) -> None:
        assert self.options
        try:
            game = catalog.new_game(self.game, self.scenario.value, house=self.house.value, **self.options.chosen)
            self.message.value = notice(self.printer.send(game), good=True)
        except RulesbookError as error:
            self.message.value = notice(self.options.reworded(error))

    def _resume(self, file: Document) -> None:
        self._check_kept()
        self._open(PlayPanel.of_file(file))

    def _check_kept(self) -> None:
        if self.panel:
            self.panel.sitting.check_kept()

    def _open(self, panel: PlayPanel) -> None:
        """Show `panel` in place of the last one, whose game joins the list."""
        old, self.panel, self.message.value = self.panel, panel, ""
        self._show_form(False)
        self.children = (*self.children[:3], panel)
        self.saved.refresh(in_use=panel.game_kept_at)
        if old:
            set_visible(self.saved, True)
            old.close()

    def _show_form(self, is_open: bool) -> None:
        """Show the form or the game, and a button that leads to the other."""
        set_visible(self.form, is_open)
        set_visible(self.new_button, not is_open)
        set_visible(self.back_button, is_open and self.panel)
        if self.panel:
            set_visible(self.panel, not is_open)
            bring_into_view(self.form if is_open else self.panel)

    def still_html(self) -> str:
        titles = "; ".join(title for title, _ in self.scenario.options)
        return f"<i>Run this cell to choose and play: {escape(titles)}.</i>"
