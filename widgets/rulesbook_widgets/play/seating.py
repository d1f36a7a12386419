"""The play panel's controls for who plays which side."""

from collections.abc import Callable, Mapping

import ipywidgets as w

from rulesbook.core.errors import unknown
from rulesbook.core.game import Game
from rulesbook.core.history import OWN_FUNCTION
from rulesbook.core.players import find_opponent, opponents
from rulesbook.core.rules import Opponent
from rulesbook.core.sitting import Computers, Sitting
from rulesbook_widgets.exhibit import button, close_all, dropdown

_PERSON = "a person"
_WRAPPING = {"flex_flow": "row wrap", "align_items": "center"}


def computers_for(game: Game, you: str | None, computer: str | Opponent | Computers | None) -> Computers:
    """`PlayPanel`'s arguments as the computer's sides."""
    if you is not None and you not in game.sides:
        raise unknown("side", you, game.sides)
    if isinstance(computer, Mapping):
        return computer
    if not computer or (computer == "standard" and computer not in opponents(game)):
        return {}
    return {side: computer for side in game.sides if side != (you or game.sides[0])}


def sitting_for(game: Game, you: str | None, computer: str | Opponent | Computers | None) -> Sitting:
    """Seat the players by `PlayPanel`'s arguments. If they name no side, a game under way keeps its seats."""
    is_resumed = game.seating or game.origin
    if not is_resumed or you is not None or not computer or isinstance(computer, Mapping):
        sitting = Sitting(game)
        sitting.sit_down(computers_for(game, you, computer))
        return sitting
    if computer == "standard":  # the default, which leaves a save its own opponents
        return Sitting(game)
    find_opponent(game, computer)
    if game.seating:
        game.seating = game.seating._replace(computers=dict.fromkeys(game.seating.computers, computer))
    sitting = Sitting(game)
    if game.seating and not sitting.computers:
        sitting.notices.append("People play every side of this game. To change that, see Players and files.")
    return sitting


def _refill(box: w.Box, children: list[w.Widget]) -> None:
    old, box.children = box.children, children
    for child in old:
        close_all(child)


class WhoPlays(w.HBox):  # type: ignore[misc]
    """Asks who plays a save that has no seats. The side to act comes first, since people save on their own turn."""

    def __init__(self, sit_down: Callable[[Computers], None]) -> None:
        super().__init__(layout=_WRAPPING)
        self._sit_down = sit_down

    def ask(self, game: Game, opponent: str | Opponent) -> None:
        sides = sorted(game.sides, key=lambda side: side != game.to_act)
        answers = {f"I play {side}, against the computer": computers_for(game, side, opponent) for side in sides}
        answers["People play every side"] = {}
        buttons: list[w.Button] = []
        for text, computers in answers.items() if game.seating is None else ():
            buttons.append(button(text, primary=not buttons))
            buttons[-1].on_click(lambda _, computers=computers: self._sit_down(computers))
        _refill(self, buttons)


class SeatLists(w.HBox):  # type: ignore[misc]
    """A drop-down list for each side, to give it to a person or an opponent."""

    def __init__(self, change: Callable[[Computers], None]) -> None:
        super().__init__(layout=_WRAPPING)
        self._change = change
        self._shown: tuple[Sitting, Computers | None] | None = None

    def show(self, sitting: Sitting) -> None:
        computers = None if sitting.is_unseated else sitting.computers
        if self._shown == (sitting, computers):
            return
        self._shown, lists = (sitting, computers), []
        for side in () if computers is None else sitting.game.sides:
            player = sitting.computers.get(side, _PERSON)
            known: dict[str, str | Opponent] = {name: name for name in (_PERSON, *opponents(sitting.game))}
            if callable(player):
                known[OWN_FUNCTION] = player
            lists.append(dropdown(side, options=known, value=player))
            lists[-1].observe(lambda _: self._on_change(sitting), "value")
        _refill(self, lists)

    def _on_change(self, sitting: Sitting) -> None:
        computers = {seat.description: seat.value for seat in self.children if seat.value != _PERSON}
        self._shown = sitting, computers
        self._change(computers)
