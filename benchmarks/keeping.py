"""Milliseconds that keeping a game adds to a click, in every scenario: python -m benchmarks.keeping [GAME]

The first side follows the hints against `standard`, to the end or for 400 clicks. A click's cost is all the time spent
encoding and writing the save, which happens twice when the computer replies.
"""

import os
import sys
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import rulesbook as rb
from rulesbook.core.keeping import FOLDER
from rulesbook.core.sitting import Sitting

CLICKS = 400


class TimedSitting(Sitting):
    spent = 0.0

    def keep(self) -> None:
        began = perf_counter()
        super().keep()
        self.spent += perf_counter() - began


def costs(name: str, scenario: str) -> tuple[list[float], int]:
    sitting = TimedSitting(rb.new_game(name, scenario, seed=1))
    sitting.sit_down(dict.fromkeys(sitting.game.sides[1:], "standard"))
    found: list[float] = []
    while sitting.game.to_act and len(found) < CLICKS:
        sitting.spent = 0
        sitting.play(sitting.hint().action, sitting.seat.moment)
        sitting.go_on()
        found.append(sitting.spent * 1000)
    return found, len(sitting.encode())


def main() -> None:
    print(f"{'scenario':24} {'clicks':>6} {'median':>7} {'90th':>6} {'kB':>6}")
    with TemporaryDirectory() as os.environ[FOLDER]:
        for name in sys.argv[1:] or rb.games():
            for scenario in rb.scenarios(name):
                found, size = costs(name, scenario)
                slow = quantiles(found, n=10, method="inclusive")[-1]
                print(f"{scenario:24} {len(found):6} {median(found):7.1f} {slow:6.1f} {size // 1000:6}")


if __name__ == "__main__":
    main()
