"""Seating computer players. Each is asked through its side's seat, and never sees the state."""

import sys
from collections.abc import Callable, Iterator, Sequence
from random import Random

from rulesbook.core.actions import Action, Advice
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.game import Game
from rulesbook.core.rules import Opponent
from rulesbook.core.seat import Seat


def random_opponent(view: object, actions: Sequence[Action], rng: Random) -> Advice:
    return Advice(rng.choice(actions), "Picked at random.")


def opponents(game: Game) -> dict[str, Opponent]:
    return {**game.rules.opponents, "random": random_opponent}


def find_opponent(game: Game, player: str | Opponent) -> Opponent:
    if callable(player):
        return player
    known = opponents(game)
    if not isinstance(player, str) or player not in known:
        raise unknown("opponent", player, known)
    return known[player]


def advise(game: Game, player: str | Opponent = "standard", rng: Random | None = None) -> Advice:
    """What `player` would do for the side to act, and why."""
    _check_game(game)
    if not isinstance(rng, Random | None):
        raise BadInput(f"rng must be a random.Random, not {rng!r}.")
    return Seat(game, game.to_act or game.sides[0]).ask(find_opponent(game, player), rng or Random(0))


def _check_game(game: object) -> None:
    if not isinstance(game, Game):
        raise BadInput(f"That needs a game from new_game or load, not {game!r}.")


def seat_players(game: Game, players: Sequence[str | Opponent]) -> dict[str, tuple[Opponent, Random]]:
    """A player for each side, in order, each with a random stream of its own."""
    if len(players) != len(game.sides):
        raise BadInput(f"Name a player for each side ({', '.join(game.sides)}), not {len(players)} in all.")
    return {
        side: (find_opponent(game, player), Random(f"{game.seed} {side}"))
        for side, player in zip(game.sides, players, strict=True)
    }


def play_out(game: Game, *players: str | Opponent, move_limit: int | None = None) -> Game:
    """Let computer players finish `game`: one for each side, in order, or `standard` for all.

    With a `move_limit`, they stop after that many actions.
    """
    _check_game(game)
    if move_limit is not None:
        whole_number("move_limit", move_limit, 0, sys.maxsize)
    seats = seat_players(game, players or ("standard",) * len(game.sides))
    moves = 0
    while (side := game.to_act) is not None and moves != move_limit:
        game.play(advise(game, *seats[side]).action)
        moves += 1
    return game


def idle_orders(game: Game, until: Callable[[], object]) -> Iterator[Action]:
    """The first order on offer, which does least, `until` that holds or the game ends. The caller plays each."""
    while not (until() or game.outcome):
        yield game.legal_actions()[0]
