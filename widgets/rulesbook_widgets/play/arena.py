"""The place under a tool where its battle is played."""

from collections.abc import Callable

import ipywidgets as w

from rulesbook_widgets.files.saved_list import Continue
from rulesbook_widgets.look.page import bring_into_view
from rulesbook_widgets.play.panel import PlayPanel


class Arena(w.VBox):  # type: ignore[misc]
    def __init__(self) -> None:
        self.panel: PlayPanel | None = None
        self.last_battle = Continue(lambda file: self.seat(lambda: PlayPanel.of_file(file)))
        super().__init__([self.last_battle])

    def seat(self, make: Callable[[], PlayPanel]) -> None:
        """In place of the last battle, which is then on offer."""
        last = self.panel
        if last:
            last.sitting.check_kept()
        self.panel = make()
        self.children = (self.last_battle, self.panel)
        bring_into_view(self.panel)
        self.last_battle.offer_replaced(last.game_kept_at if last else None, self.panel.game_kept_at)
        if last:
            last.close()
