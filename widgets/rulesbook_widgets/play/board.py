"""What the play panel needs from a game's pictures."""

from collections.abc import Sequence
from typing import Any

from rulesbook.core.actions import Action
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook_widgets.exhibit import Exhibit
from rulesbook_widgets.game_widgets import names_in
from rulesbook_widgets.play.choices import Choices


class Board(Exhibit):
    """Draws one side's view. A click on it may call `choices.point_to(...)` or `choices.play(...)`."""

    choices: Choices | None = None  # set by the play panel

    def show(self, view: Any, side: str, events: Sequence[Event]) -> None:
        """Draw `view`. `events` is the log as `side` knows it, for trails and shots."""

    def preview(self, action: Action | None) -> None:
        """Draw what the action being put together would do. It may be one that the rules will refuse."""

    def records(self) -> str:
        """The record sheets for the view last shown, as HTML."""
        return ""


def board_for(game: Game) -> Board:
    """A game's widget package names its boards in `BOARDS`, by the name of the rules, unless it has only one.

    With no board at all, a game is played from its buttons and its log.
    """
    names = names_in(game.rules.game)
    own = (kind for kind in names.values() if isinstance(kind, type) and issubclass(kind, Board) and kind is not Board)
    board: Board = names["BOARDS"][game.rules.name]() if "BOARDS" in names else next(own, Board)()
    return board
