"""How `standard` does against the other opponents with sides swapped, and how long it thinks.

python -m benchmarks.opponents [GAME [SCENARIO...]] [--games N] [--against NAME...] [--workers W]

`standard` takes each side in turn, against a rival in every other seat. A decided game is one that somebody won.
"""

import argparse
from collections import Counter
from random import Random
from time import process_time

import rulesbook as rb
from rulesbook.core.players import opponents
from rulesbook.study import Share, simulate
from rulesbook.study.plan import MOVE_LIMIT


def contest(name: str, scenario: str, rival: str, games: int, seed: int, workers: int | None) -> Counter[str]:
    tally: Counter[str] = Counter()
    sides = rb.new_game(name, scenario).sides
    for seat in range(len(sides)):
        players = ["standard" if place == seat else rival for place in range(len(sides))]
        share = len(range(seat, games, len(sides)))
        study = simulate(name, scenario, players, max(1, share), seed, workers=workers, progress=False)
        if study.interrupted:
            raise KeyboardInterrupt
        won, drawn, undecided = study.wins[seat], study.draws, study.undecided
        tally.update(won=won, lost=study.games - won - drawn - undecided, drawn=drawn, undecided=undecided)
    return tally


def slowest_answer(name: str, scenario: str, seed: int) -> float:
    """Seconds of CPU time, over one game against itself. The first scenario meets cold caches."""
    game, rng, times = rb.new_game(name, scenario, seed=seed), Random(seed), [0.0]
    while game.to_act is not None and len(times) <= MOVE_LIMIT:
        began = process_time()
        action = rb.advise(game, "standard", rng).action
        times.append(process_time() - began)
        game.play(action)
    return max(times)


def line(title: str, rival: str, tally: Counter[str]) -> str:
    decided = Share(tally["won"], tally["won"] + tally["lost"])
    counts = "".join(f"{tally[what]:10}" for what in ("won", "lost", "drawn", "undecided"))
    low, high = decided.interval
    return f"{title:24} {rival:8}{counts}   {decided.rate:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", nargs="?", default="battlefleet", choices=rb.games())
    parser.add_argument("scenarios", nargs="*", help="by default, all that use the game's first set of rules")
    parser.add_argument("--games", type=int, default=200, help="for each scenario and rival")
    parser.add_argument("--against", nargs="+", help="by default, every other opponent")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    name, seed = arguments.game, arguments.seed
    scenarios = arguments.scenarios or list(rb.new_game(name, rb.scenarios(name)[0]).rules.scenarios)
    rivals = arguments.against or [x for x in opponents(rb.new_game(name, scenarios[0])) if x != "standard"]
    slowest = max(slowest_answer(name, scenario, seed) for scenario in scenarios)
    print(f"{'scenario':24} {'against':8}{'won':>10}{'lost':>10}{'drawn':>10}{'undecided':>10}   of decided games")
    for rival in rivals:
        total: Counter[str] = Counter()
        for scenario in scenarios:
            tally = contest(name, scenario, rival, arguments.games, seed, arguments.workers)
            print(line(scenario, rival, tally), flush=True)
            total += tally
        print(f"{line('all', rival, total)}; {total['undecided'] / total.total():.1%} undecided")
    print(f"Slowest answer: {slowest * 1000:.0f} ms")


if __name__ == "__main__":
    main()
