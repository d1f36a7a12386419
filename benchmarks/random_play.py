"""Actions a second in random play through the public API, beside python-chess in the same run.

python -m benchmarks.random_play [GAME [SCENARIO...]] [--seconds S]

The time of setting each game up is included. The two take turns in short rounds of CPU time, so that a busy
machine slows both alike.
"""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import process_time

import chess

import rulesbook as rb

ROUNDS = 10


def rulesbook_game(name: str, scenario: str, seed: int) -> int:
    game, rng, actions = rb.new_game(name, scenario, seed=seed), Random(seed), 0
    while game.to_act is not None:
        game.play(rng.choice(game.legal_actions()))
        actions += 1
    return actions


def chess_game(seed: int) -> int:
    board, rng = chess.Board(), Random(seed)
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return len(board.move_stack)


def rate(play: Callable[[int], int], seeds: count, seconds: float) -> float:
    """Actions a second over whole games that take at least `seconds`."""
    actions, began = 0, process_time()
    while (took := process_time() - began) < seconds:
        actions += play(next(seeds))
    return actions / took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", nargs="?", default="battlefleet", choices=rb.games())
    parser.add_argument("scenarios", nargs="*", help="by default, the game's first")
    parser.add_argument("--seconds", type=float, default=3, help="of CPU time for each of the two")
    arguments = parser.parse_args()
    print(f"{'scenario':24} {'actions/s':>10} {'python-chess':>13} {'ratio':>6}  (medians of {ROUNDS} rounds)")
    for scenario in arguments.scenarios or rb.scenarios(arguments.game)[:1]:
        play = partial(rulesbook_game, arguments.game, scenario)
        play(-1)  # imports and table files are not play
        seeds, chess_seeds, seconds = count(), count(), arguments.seconds / ROUNDS
        rounds = [(rate(play, seeds, seconds), rate(chess_game, chess_seeds, seconds)) for _ in range(ROUNDS)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        print(f"{scenario:24} {ours:10,.0f} {theirs:13,.0f} {median(a / b for a, b in rounds):6.2f}")


if __name__ == "__main__":
    main()
