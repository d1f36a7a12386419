"""What the play panel needs from a game's pictures."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from rulesbook.core.actions import Action
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.play.choices import Choices


class Board(Exhibit):
    """Draws one side's view. A click on it may call `choices.point(...)` or `choices.play(...)`."""

    choices: Choices | None = None  # set by the play panel

    def show(self, view: Any, side: str, events: Sequence[Event]) -> None:
        """Draw `view`. `events` is the log as `side` knows it, for trails and shots."""

    def preview(self, action: Action | None) -> None:
        """Draw what the action being put together would do. It may be one that the rules will refuse."""

    def records(self) -> str:
        """The record sheets for the view last shown, as HTML."""
        return ""


def board_for(game: Game) -> Board:
    """Each game's widget package names its boards in `BOARDS`, by the name of the rules."""
    board: Board = import_module(f"rulesbook_widgets.{game.rules.game}").BOARDS[game.rules.name]()
    return board
