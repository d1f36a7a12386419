"""What the benchmarks of opponents share: choosing scenarios, and playing timed games."""

import argparse
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random
from time import process_time
from typing import Any, NamedTuple

import rulesbook as rb
from rulesbook import catalog
from rulesbook.core.players import seat_players
from rulesbook.core.rules import Rules
from rulesbook.study.plan import MOVE_LIMIT, Player

RULE_SETS: dict[str, Rules[Any, Any, Any]] = {
    f"{game}-{rules.name}": rules for game in rb.games() for rules in catalog.title(game).rules
}


class Bout(NamedTuple):
    """One game, with `player` in one seat and `rival` in every other."""

    game: str
    scenario: str
    number: int
    seed: int
    seat: int
    player: Player
    rival: Player


class Result(NamedTuple):
    bout: Bout
    verdict: str  # "won", "lost", "drawn" or "undecided"
    thinking: list[float]  # seconds of CPU time for each of the player's decisions


def parser_for(doc: str | None, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=doc, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules", choices=RULE_SETS)
    parser.add_argument("scenarios", nargs="*", help="by default, all of them")
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    return parser


def seats(game: str, scenario: str) -> tuple[str, ...]:
    return rb.new_game(game, scenario).sides


def play(bout: Bout) -> Result:
    game = rb.new_game(bout.game, bout.scenario, seed=Random(f"{bout.seed} {bout.number}").getrandbits(40))
    us, thinking = game.sides[bout.seat], []
    players = seat_players(game, [bout.player if side == us else bout.rival for side in game.sides])
    for _ in range(MOVE_LIMIT):
        if (side := game.to_act) is None:
            break
        began = process_time()
        action = rb.advise(game, *players[side]).action
        if side == us:
            thinking.append(process_time() - began)
        game.play(action)
    outcome = game.outcome
    if outcome is None or not outcome.decided:
        return Result(bout, "undecided", thinking)
    return Result(bout, "won" if us in outcome.winners else "lost" if outcome.winners else "drawn", thinking)


def play_all(bouts: Iterable[Bout], workers: int) -> Iterator[Result]:
    if workers == 1:
        yield from map(play, bouts)
    else:
        with ProcessPoolExecutor(workers) as pool:
            yield from pool.map(play, bouts)
