"""Microseconds to copy a game in mid-battle, beside copying a python-chess board with 40 plies of history.

python -m benchmarks.copy_game
"""

from collections.abc import Callable
from random import Random
from time import process_time
from timeit import Timer

import chess

import rulesbook as rb

PLIES = 40


def microseconds(job: Callable[[], object], calls: int) -> float:
    return min(Timer(job, timer=process_time).repeat(5, calls)) / calls * 1e6


def main() -> None:
    board, rng = chess.Board(), Random(0)
    for _ in range(PLIES):
        board.push(rng.choice(list(board.legal_moves)))
    theirs = microseconds(board.copy, 2000)
    print(f"{f'python-chess after {PLIES} plies':40} {theirs:7.2f} us")
    for scenario in ("first-pallas", "battle-for-mars"):
        game = rb.play_out(rb.new_game("battlefleet", scenario, seed=1))
        last = len(game.now.history()) - 2
        for moves in (10, PLIES, last // 2, last):
            ours = microseconds(game.at(moves).copy, 50_000)
            print(f"{f'{scenario} after {moves} actions':40} {ours:7.2f} us  {ours / theirs:.3f} of chess")


if __name__ == "__main__":
    main()
