"""Who wins each Sky Galleons scenario when `standard` plays every side, and why the games end.

python -m benchmarks.galleons_balance [GAMES [SCENARIO...]]     (100 games of each by default, with seeds from 0)
"""

import re
import sys
from collections import Counter

import rulesbook as rb


def main(games: str = "100", *scenarios: str) -> None:
    for scenario in scenarios or rb.scenarios("galleons"):
        wins, endings = Counter[str](), Counter[str]()
        for seed in range(int(games)):
            outcome = rb.play_out(rb.new_game("galleons", scenario, seed=seed)).outcome
            assert outcome
            wins[winner := outcome.winner or "neither"] += 1
            endings[f"{winner}: {re.sub('£[0-9,]+', 'money', outcome.reason)}"] += 1
        print(f"{scenario}: {', '.join(f'{side} {count}' for side, count in wins.most_common())}")
        print(*(f"  {count:3} {ending}" for ending, count in endings.most_common()), sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
