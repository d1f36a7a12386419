"""Who plays which side, from `PlayPanel`'s arguments."""

from collections.abc import Iterable, Mapping

from rulesbook.core.actions import Action, Kinds
from rulesbook.core.errors import BadInput, unknown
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


def _kinds(game: Game, orders: Iterable[type[Action]]) -> Kinds:
    kinds = tuple(orders) if isinstance(orders, Iterable) else (orders,)
    if not kinds or not all(isinstance(kind, type) and kind in game.rules.action_types for kind in kinds):
        known = ", ".join(sorted(kind.__name__ for kind in game.rules.action_types))
        raise BadInput(f"orders must be a list of this game's classes of order: {known}.")
    return frozenset(kinds)


def sitting_for(
    game: Game,
    you: str | None,
    computer: str | Opponent | Computers | None,
    orders: Iterable[type[Action]] | None = None,
) -> Sitting:
    """Seat the players by `PlayPanel`'s arguments. If they name no side, a game under way keeps its seats."""
    is_resumed, taught = game.seating or game.origin, None if orders is None else _kinds(game, orders)
    if not is_resumed or you is not None or not computer or isinstance(computer, Mapping):
        sitting = Sitting(game, taught=taught)
        sitting.sit_down(computers_for(game, you, computer))
        return sitting
    if computer == "standard":  # the default, which leaves a save its own opponents
        return Sitting(game, taught=taught)
    find_opponent(game, computer)
    if game.seating:
        game.seating = game.seating._replace(computers=dict.fromkeys(game.seating.computers, computer))
    sitting = Sitting(game, taught=taught)
    if game.seating and not sitting.computers:
        sitting.notices.append("People play every side of this game. To change that, see Players and files.")
    return sitting
