"""The ledger's card for sending its craft out again, with whatever is still unmended."""

from collections.abc import Callable
from typing import Protocol

import ipywidgets as w

from rulesbook.battlespace.craft.craft import Craft
from rulesbook.battlespace.operations import Ledger
from rulesbook.core.errors import RulesbookError
from rulesbook_widgets.battlespace.operations.battle_choice import BattleChoice
from rulesbook_widgets.battlespace.operations.planner import VoyagePlanner
from rulesbook_widgets.exhibit import button, row
from rulesbook_widgets.look.cards import heading, styled
from rulesbook_widgets.play.annex import Annex
from rulesbook_widgets.play.panel import PlayPanel
from rulesbook_widgets.text import notice


class _Book(Protocol):
    ledger: Ledger


class Departures(w.VBox):  # type: ignore[misc]
    """The battle or the planner opens in `annex`, and hands the craft back to `book`."""

    def __init__(self, book: _Book) -> None:
        self._book, self._away = book, dict[Craft, str]()
        self.choice, self.annex, self.message = BattleChoice(), Annex(), w.HTML()
        self.battle_button, self.voyage_button = button("Send into battle"), button("Plan a voyage")
        buttons = row(self.battle_button, self.voyage_button)
        super().__init__([w.HTML(heading("Send it out as it is")), self.choice, buttons, self.message])
        styled(self, "card")
        self.battle_button.on_click(lambda _: self._set_out(self._battle))
        self.voyage_button.on_click(lambda _: self._set_out(lambda craft: (VoyagePlanner(craft), craft.name)))

    def name_of(self, craft: Craft) -> str:
        """What a craft is called in its battle or voyage, if it was sent out in just this state."""
        return self._away.get(craft, "")

    def _battle(self, craft: Craft) -> tuple[PlayPanel, str]:
        game = self.choice.game_for(craft)
        name = next(placed.name for force in game.setup.forces for placed in force.units if placed.craft == craft)
        return PlayPanel(game, self.choice.side.value), name

    def _set_out(self, make: Callable[[Craft], tuple[PlayPanel | VoyagePlanner, str]]) -> None:
        craft = self._book.ledger.craft
        try:
            if isinstance(self.annex.shown, PlayPanel):
                self.annex.shown.sitting.check_kept()
            widget, name = make(craft)
        except RulesbookError as error:
            self.message.value = notice(error)
            return
        self._away, widget.annex.taker, self.message.value = {craft: name}, self._book, ""
        self.annex.show(widget)
