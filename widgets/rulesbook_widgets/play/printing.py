"""A button that sends a scenario's paper kit to the browser's downloads."""

from collections.abc import Callable

import ipywidgets as w

from rulesbook.core.game import Game
from rulesbook.paper.printer import SENT, printed
from rulesbook_widgets.exhibit import button
from rulesbook_widgets.files.courier import Courier


class PrintButton(w.HBox):  # type: ignore[misc]
    def __init__(self, on_click: Callable[[], object]) -> None:
        self.button = button("Print this scenario", tooltip="A map, counters and records for a real table")
        self.courier = Courier(0, lambda _: None, lambda _: None)
        super().__init__([self.button, self.courier])
        self.button.on_click(lambda _: on_click())

    def send(self, game: Game) -> str:
        """Gives the words that say so."""
        name, text = printed(game, "kit")
        self.courier.download(name, text.encode())
        return SENT.format(name)
