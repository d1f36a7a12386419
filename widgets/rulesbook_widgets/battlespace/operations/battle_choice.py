"""Choosing the battle that a craft goes into."""

from dataclasses import replace
from pathlib import Path

import ipywidgets as w

from rulesbook import catalog
from rulesbook.battlespace.craft import roster
from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.scenarios.joining import duel, places, with_craft
from rulesbook.battlespace.scenarios.setup import Setup
from rulesbook.core.errors import BadInput, RulesbookError
from rulesbook.core.files import Document, read_document
from rulesbook.core.game import Game
from rulesbook.core.keeping import saved_work
from rulesbook.core.scenario import MAX_STORY, SCENARIO, Scenario
from rulesbook.tabletop.briefings import briefing
from rulesbook_widgets.exhibit import dropdown, fields, set_visible, update
from rulesbook_widgets.files.courier import Courier
from rulesbook_widgets.text import notice

GAME = "battlespace"
_DUEL, _OWN, _JOINS = "A trial duel", "A scenario file of your own", "joins the side"


def _shipped() -> dict[str, Scenario]:
    found = {}
    for rules in catalog.title(GAME).rules:
        for name, setup in rules.scenarios.items():
            told = briefing(GAME, name)
            title = (told.title or setup.title).removesuffix(" (our scenario)")
            found[title] = Scenario(rules, setup, told._replace(title=title))
    return found


def _fleet_battle(scenario: Scenario) -> Setup:
    if not isinstance(scenario.setup, Setup):
        raise BadInput(
            f"{scenario.briefing.title} is not a BattleSpace fleet battle. An AeroBattle is flown by single fighters, "
            "so no ship or squadron can serve in one."
        )
    return scenario.setup


class BattleChoice(w.VBox):  # type: ignore[misc]
    """A duel, a shipped scenario or one from a file; the side; and whether the craft takes a unit's place."""

    def __init__(self) -> None:
        self._shipped, self._files = _shipped(), dict[str, Path | Document]()
        self._scenario: Scenario | None = None
        self._fault: RulesbookError | None = None
        foes = [it for it in map(roster.design, roster.roster()) if it.bays and it.max_thrust]
        self.battle, self.file = dropdown("Battle", options=[_DUEL, *self._shipped, _OWN]), dropdown("Scenario file")
        self.enemy = dropdown("Against", options=[it.name for it in foes if it.conventional == "no"], value="Union")
        self.side, self.place = dropdown("Side"), dropdown("Your craft")
        self.courier, self.message = Courier(SCENARIO.limit, self.take, self._refuse), w.HTML()
        self._own = fields(self.file, self.courier)
        super().__init__([fields(self.battle, self.enemy), self._own, fields(self.side, self.place), self.message])
        self.layout.width = "100%"  # or the longest title would widen a narrow column
        self.battle.observe(self._on_battle, "value")
        self.file.observe(self._follow, "value")
        self.side.observe(self._list_places, "value")
        self._follow()

    def take(self, file: Document) -> None:
        """Choose a scenario file that has been uploaded."""
        self._files[file.name] = file
        update(self.file, options=list(self._files), value=file.name)
        self._follow()

    def _on_battle(self, _: object) -> None:
        if self.battle.value == _OWN:
            kept = (it for it in saved_work() if (it.kind, it.game) == (SCENARIO.name, GAME))
            self._files = {f"{it.name} · {it.path.name}": it.path for it in kept}
            update(self.file, options=list(self._files), index=0 if self._files else None)
        self._follow()

    def _chosen(self) -> Scenario:
        if self.battle.value != _OWN:
            return self._shipped[self.battle.value]
        if not (file := self._files.get(self.file.value)):
            raise BadInput("You have saved no BattleSpace scenario here. Upload one.")
        file = read_document(file, SCENARIO.limit) if isinstance(file, Path) else file
        return catalog.scenario_in(file.content, Path(file.name).name)

    def _follow(self, _: object = None) -> None:
        self._scenario, self._fault, self.message.value, sides = None, None, "", []
        try:
            if self.battle.value != _DUEL:
                chosen = self._chosen()
                sides, self._scenario = [force.side for force in _fleet_battle(chosen).forces], chosen
        except RulesbookError as error:
            self._fault = error
            self._refuse(error)
        update(self.side, options=sides, index=0 if sides else None)
        self._list_places()
        shown = {self.enemy: self.battle.value == _DUEL, self._own: self.battle.value == _OWN, self.file: self._files}
        for part, is_shown in (shown | {self.side: sides, self.place: sides}).items():
            set_visible(part, is_shown)

    def _list_places(self, _: object = None) -> None:
        own = places(self._scenario.setup, self.side.value) if self._scenario and self.side.value else {}
        update(self.place, options=[(_JOINS, ""), *((f"replaces {name}", name) for name in own)], index=0)

    def _refuse(self, error: RulesbookError) -> None:
        self.message.value = notice(error)

    def game_for(self, craft: Craft) -> Game:
        """A new game with `craft` in it, on the side that `self.side` names, or else on the first."""
        if self._fault:
            raise BadInput("First choose a battle that can be played.")
        if not (chosen := self._scenario):
            return catalog.new_game(GAME, duel(craft, self.enemy.value))
        side, old, told = self.side.value, self.place.value, chosen.briefing
        news = f"{craft} serves in place of {old}." if old else f"{craft} has joined {side}."
        story = f"{told.story[: MAX_STORY - len(news) - 1]} {news}".strip()
        # A goal that names the old unit is left for the board to put into words.
        told = told._replace(story=story, goal="" if old and old in told.goal else told.goal)
        return catalog.new_game(GAME, replace(chosen, setup=with_craft(chosen.setup, craft, side, old), briefing=told))
