"""How `standard` fares against `random` in Sky Galleons, and whether it ever flies into the ground by choice.

python -m benchmarks.galleons_pilots [GAMES]     (for each side of each scenario; 10 by default)
"""

import sys

import rulesbook as rb
from rulesbook.core.game import Game
from rulesbook.galleons import Move

WRECKING_STEPS = {"crash", "crash-land", "skid"}


def wrecks_by_choice(game: Game, side: str) -> int:
    moves = (moment.action for moment in game.now.history() if moment.side == side)
    return sum(isinstance(move, Move) and not WRECKING_STEPS.isdisjoint(move.steps) for move in moves)


def main(games: str = "10") -> None:
    totals = [0, 0, 0, 0]
    print(f"{'scenario':22} {'standard as':12} {'won':>4} {'lost':>5} {'neither':>8} {'wrecks':>7}")
    for scenario in rb.scenarios("galleons"):
        sides = rb.new_game("galleons", scenario, seed=0).sides
        for side in sides:
            tally = [0, 0, 0, 0]
            for seed in range(int(games)):
                players = ["standard" if other == side else "random" for other in sides]
                game = rb.play_out(rb.new_game("galleons", scenario, seed=seed), *players)
                winners = game.outcome.winners if game.outcome else ()
                tally[0 if side in winners else 1 if winners else 2] += 1
                tally[3] += wrecks_by_choice(game, side)
            print(f"{scenario:22} {side:12} {tally[0]:4} {tally[1]:5} {tally[2]:8} {tally[3]:7}", flush=True)
            totals = [a + b for a, b in zip(totals, tally, strict=True)]
    won, lost, _, wrecks = totals
    print(f"standard won {won} of {won + lost} decided games ({won / (won + lost):.1%}); wrecks by choice: {wrecks}")


if __name__ == "__main__":
    main(*sys.argv[1:])
