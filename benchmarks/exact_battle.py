"""Seconds to solve a whole abstract battle exactly, beside icepool on the same chain.

python -m benchmarks.exact_battle [--times N...] [--limit SECONDS]

The battle is 30 against 21, or N times those fleets, and is fought to the end. There are two chains. "units" is the
game's own, with losses spread over ships. "totals" takes losses straight off the two totals; its step is so cheap
that it shows the cost of the solver. Both libraries call the same step, and must give the same fractions.

Every run has a fresh process, so all caches are cold. Imports are not timed. Each figure is the least CPU time of
several runs; a method of icepool's is abandoned after the limit.
"""

import argparse
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from multiprocessing import get_context
from time import process_time
from typing import Any, NamedTuple

import icepool

from rulesbook import rolls
from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.combat import Clash, combat_column, combat_round, fight_on, is_over
from rulesbook.battlefleet.strategic.units import unit
from rulesbook.battlefleet.tactical.ships import counter
from rulesbook.core.dice import Dice
from rulesbook.study import repeat

ATTACKERS = {"Catapult": 3, "Transport": 4, "Miner": 3}
DEFENDERS = {"Base": 1, "Catapult": 2, "Transport": 1, "Miner": 2}


class Chain(NamedTuple):
    step: Callable[[Any, Dice], Any]
    start: Any
    until: Callable[[Any], object]


def units_chain(times: int) -> Chain:
    attackers, defenders = (
        tuple(unit(counter(kind, index), side) for kind, count in kinds.items() for index in range(count * times))
        for side, kinds in ((ARES, ATTACKERS), (MARTIANS, DEFENDERS))
    )
    return Chain(fight_on, Clash(attackers, defenders), is_over)


def totals_chain(times: int) -> Chain:
    def step(totals: tuple[int, int], dice: Dice) -> tuple[int, int]:
        result = combat_round(*totals, dice)
        return max(0, totals[0] - result.attacker_loses), max(0, totals[1] - result.defender_loses)

    return Chain(step, (30 * times, 21 * times), lambda totals: not totals[1] or not combat_column(*totals))


def by_icepool(chain: Chain, method: str) -> dict[Any, Fraction]:
    """icepool sorts its outcomes, so states are numbered for it: that makes it much faster."""
    states, numbers = [chain.start], {chain.start: 0}

    def number(state: Any) -> int:
        found = numbers.setdefault(state, len(states))
        if found == len(states):
            states.append(state)
        return found

    @cache
    def one_round(here: int) -> Any:
        state = states[here]
        if chain.until(state):
            return here
        return icepool.Die([number(chain.step(state, rolls(die))) for die in range(1, 7)])

    @cache
    def to_the_end(here: int) -> Any:
        after = one_round(here)
        return after if isinstance(after, int) else after.map(to_the_end, star=False).simplify()

    if method == "recursion":
        die = to_the_end(0)
    else:
        die = icepool.Die([0]).map(one_round, star=False, **{method: "inf" if method == "repeat" else 10_000})
    return {states[end]: Fraction(ways, die.denominator()) for end, ways in die.items()}


def _give_up(*_: object) -> None:
    raise TimeoutError


def timed(make: Callable[[int], Chain], times: int, method: str, limit: float) -> tuple[float, dict[Any, Fraction]]:
    sys.setrecursionlimit(100_000)
    if method != "rulesbook":
        signal.signal(signal.SIGPROF, _give_up)
        signal.setitimer(signal.ITIMER_PROF, limit)
    chain, began = make(times), process_time()
    found = repeat(*chain) if method == "rulesbook" else by_icepool(chain, method)
    took = process_time() - began
    signal.setitimer(signal.ITIMER_PROF, 0)
    return took, dict(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--limit", type=float, default=20)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for times in arguments.times:
            for name, make in (("units", units_chain), ("totals", totals_chain)):
                print(f"{30 * times} against {21 * times}, {name}")
                ours = None
                for method in ("rulesbook", "recursion", "time_limit", "repeat"):
                    label = method if method == "rulesbook" else f"icepool, {method}"
                    try:
                        runs = [
                            fresh.submit(timed, make, times, method, arguments.limit).result()
                            for _ in range(5 if times == 1 else 1)
                        ]
                    except TimeoutError:
                        print(f"  {label:20} over {arguments.limit:g} s", flush=True)
                        continue
                    ours = ours or runs[0][1]
                    if runs[0][1] != ours:
                        raise SystemExit(f"{label} gives other odds.")
                    print(f"  {label:20} {min(took for took, _ in runs):8.4f} s  {len(ours)} endings", flush=True)


if __name__ == "__main__":
    main()
