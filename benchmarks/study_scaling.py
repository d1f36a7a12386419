"""How a study's time and memory go with the workers and the number of games.

python -m benchmarks.study_scaling [--games N]

Each study is `standard` against itself at first-pallas, in a fresh process. Times are by the clock and include
starting the workers, so this needs two idle cores. Memory is the peak of the process that keeps the rows.
"""

import argparse
import resource
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from time import perf_counter

from rulesbook.study import simulate


def run(games: int, workers: int) -> tuple[float, float]:
    """Seconds, and the peak in megabytes."""
    began = perf_counter()
    simulate("battlefleet", "first-pallas", games=games, workers=workers, progress=False)
    took, peak = perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return took, peak / (2**20 if sys.platform == "darwin" else 2**10)


def allocated(games: int) -> int:
    """The most bytes in use at once. Random players keep no caches, whose filling would hide the rows."""
    play = partial(simulate, "battlefleet", "first-pallas", ["random"] * 2, workers=1, progress=False)
    play(1000, seed=1)
    tracemalloc.start()
    play(games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200, help="in the smaller study")
    few = parser.parse_args().games
    many, found = 10 * few, {}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for games, workers in ((few, 1), (many, 1), (few, 2), (many, 2)):
            took, peak = found[games, workers] = fresh.submit(run, games, workers).result()
            print(f"{games:7,} games, {workers} at a time: {took:6.2f} s, {peak:6.1f} MB", flush=True)
    print(f"Two workers are {found[many, 1][0] / found[many, 2][0]:.2f} times as fast as one.")
    print(f"Ten times the games take {found[many, 1][0] / found[few, 1][0]:.1f} times as long.")
    small, large = allocated(500), allocated(5000)
    print(f"Random play allocates {small / 2**20:.1f} MB for 500 games and {large / 2**20:.1f} MB for 5,000: ", end="")
    print(f"{(large - small) / 4500:,.0f} bytes for each extra game.")


if __name__ == "__main__":
    main()
