"""Who plays which side, from `PlayPanel`'s arguments."""

from collections.abc import Mapping

from rulesbook.core.errors import unknown
from rulesbook.core.game import Game
from rulesbook.core.players import find_opponent, opponents
from rulesbook.core.rules import Opponent
from rulesbook.core.sitting import Computers, Sitting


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
