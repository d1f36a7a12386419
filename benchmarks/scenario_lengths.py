"""How long is each scenario? python -m benchmarks.scenario_lengths [GAMES]

It counts the first side's decisions that offer a choice, when the `standard` opponent plays every side. The home page's
lengths allow 15 seconds for each, at the median, and are then rounded up.
"""

import sys
from random import Random
from statistics import median

import rulesbook as rb
from rulesbook.core.players import opponents

SECONDS = 15


def decisions(game: rb.Game) -> int:
    count, rng, player = 0, Random(game.seed), "standard" if "standard" in opponents(game) else "random"
    while game.to_act:
        count += game.to_act == game.sides[0] and len(game.legal_actions()) > 1
        game.play(rb.advise(game, player, rng).action)
    return count


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 5)
    for name in rb.games():
        for scenario in rb.scenarios(name):
            middle = median(decisions(rb.new_game(name, scenario, seed)) for seed in seeds)
            print(f"{name} {scenario}: {middle:.0f} decisions, {middle * SECONDS / 60:.0f} minutes", flush=True)
