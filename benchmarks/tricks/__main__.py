"""Whether any cheap trick does better against `standard` than `standard` itself does in that seat.

python -m benchmarks.tricks RULES [SCENARIO...] [--tricks NAME...] [--games 20] [--seed 1]

Every trick plays the same seeds in every seat. It is marked if its wins are more than `standard`'s beyond chance:
a one-sided sign test on the seeds where the two differ, at 1%, since there are many comparisons.
"""

from collections import Counter
from importlib import import_module
from math import comb

from benchmarks.contests import RULE_SETS, Bout, parser_for, play_all, seats


def is_beyond_chance(verdicts: list[str], usual: list[str]) -> bool:
    pairs = Counter((ours == "won", theirs == "won") for ours, theirs in zip(verdicts, usual, strict=True))
    better, differing = pairs[True, False], pairs[True, False] + pairs[False, True]
    return sum(comb(differing, n) for n in range(better, differing + 1)) * 100 < 1 << differing


def main() -> None:
    parser = parser_for(__doc__, games=20)
    parser.add_argument("--tricks", nargs="*")
    arguments = parser.parse_args()
    rules, tricks = (
        RULE_SETS[arguments.rules],
        import_module(f"{__package__}.{arguments.rules.replace('-', '_')}").TRICKS,
    )
    players = {"standard": "standard"} | {name: tricks[name] for name in arguments.tricks or tricks}
    tally: Counter[str] = Counter()
    print(f"Wins in {arguments.games} games against standard")
    for scenario in arguments.scenarios or rules.scenarios:
        for seat, side in enumerate(seats(rules.game, scenario)):
            found = {}
            for name, player in players.items():
                games = range(arguments.games)
                bouts = [Bout(rules.game, scenario, n, arguments.seed, seat, player, "standard") for n in games]
                found[name] = [result.verdict for result in play_all(bouts, arguments.workers)]
                tally.update(found[name])
            marks = {name: " (BETTER)" * is_beyond_chance(found[name], found["standard"]) for name in found}
            wins = [f"{name} {found[name].count('won')}{marks[name]}" for name in found]
            print(f"{scenario}, {side}: {', '.join(wins)}", flush=True)
    print(f"Of {tally.total()} games, {tally['undecided']} were undecided and {tally['drawn']} drawn.")


if __name__ == "__main__":
    main()
