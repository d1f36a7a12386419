"""Making the board for a view."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

from rulesbook.core import Action, Rules
from rulesbook.core.chronicle import Entry
from rulesbook.core.game import Game
from rulesbook.tabletop.board import Board, board_for
from rulesbook.tabletop.offers import Offers

_EVENTS = 200


def board_of(
    game: Game,
    side: str,
    entries: Sequence[Entry],
    choices: Sequence[Action] = (),
    shown: tuple[Rules[Any, Any, Any], Any] | None = None,
) -> Board[Any]:
    """As things stood after the last of `entries`. During a battle inside a war, it is the battle's board."""
    view = entries[-1].view()
    rules, inner = shown or game.rules.nested(view) or (game.rules, view)
    events = list(islice((event for entry in reversed(entries) for event in reversed(entry.events)), _EVENTS))
    offers = Offers(choices, partial(game.rules.concerns, view))
    board = board_for(rules)(rules, inner, side, game.sides, offers, events[::-1])
    board.is_refereed = game.is_refereed
    board.is_solo = bool(game.seating and game.seating.computers and side not in game.seating.computers)
    return board
