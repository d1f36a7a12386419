"""How long a hint takes with ten times the usual fleet.

python -m benchmarks.large_fleets RULES [--player standard] [--seconds 10]

`standard` plays every side from cold caches, and the player is asked at each move, until the game ends or the CPU time
is spent.
"""

import argparse
from importlib import import_module
from statistics import median
from time import process_time

import rulesbook as rb
from benchmarks.contests import RULE_SETS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules", choices=RULE_SETS)
    parser.add_argument("--player", default="standard")
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    setup = import_module(f"{__package__}.{arguments.rules.replace('-', '_')}").setup()
    game, last = rb.new_game(RULE_SETS[arguments.rules].game, setup, seed=1), process_time() + arguments.seconds
    hints: list[tuple[float, str]] = []
    while game.to_act and (began := process_time()) < last:
        advice = rb.advise(game, arguments.player)
        hints.append((1000 * (process_time() - began), game.stage))
        game.play((advice if arguments.player == "standard" else rb.advise(game)).action)
    slowest, stage = max(hints)
    print(f"{len(hints):,} hints, as far as {game.stage}.")
    print(f"Median {median(took for took, _ in hints):.1f} ms; slowest {slowest:.0f} ms, in {stage}.")


if __name__ == "__main__":
    main()
