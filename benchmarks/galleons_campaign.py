"""What `expert` changes in the Red Captains, where the Captain nearly always wins and so wins say little.

python -m benchmarks.galleons_campaign [GAMES [FIRST_SEED]]     (by default, 100 games a pairing from seed 0)

Each pairing plays the same seeds. It shows who won, and the Captain's mean prize money with its standard error.
"""

import sys
from collections import Counter
from math import sqrt
from statistics import fmean, stdev

import rulesbook as rb

PAIRINGS = (("standard", "standard"), ("expert", "standard"), ("standard", "expert"))


def main(games: str = "100", first_seed: str = "0") -> None:
    for captain, enemy in PAIRINGS:
        wins, earnings = Counter[str](), []
        for seed in range(int(first_seed), int(first_seed) + int(games)):
            game = rb.play_out(rb.new_game("galleons", "red-captains", seed=seed), captain, enemy)
            assert game.outcome
            wins[game.outcome.winner or "neither"] += 1
            earnings.append(game.view(game.sides[0]).earned)
        tally = ", ".join(f"{side} {count}" for side, count in wins.most_common())
        money = f"£{fmean(earnings):,.0f} ± {stdev(earnings) / sqrt(len(earnings)):,.0f}"
        print(f"{captain} Captain, {enemy} Enemy: {tally}; {money}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
