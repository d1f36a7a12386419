"""How one opponent does against another with sides swapped, and how long it thinks.

python -m benchmarks.opponents RULES [SCENARIO...] [--player expert] [--against standard] [--games 200] [--seed 1]

The games are shared evenly among the scenarios. Each seed is played once for each seat, with the player in that seat
and its rival in every other. A decided game is one that somebody won. Thinking is CPU time, from cold caches.
"""

from collections import Counter
from math import ceil
from statistics import median, quantiles

from benchmarks.contests import RULE_SETS, Bout, Result, parser_for, play_all, seats
from rulesbook.study import Share

VERDICTS = ("won", "lost", "drawn", "undecided")


def line(title: str, results: list[Result]) -> str:
    tally = Counter(result.verdict for result in results)
    counts, share = "".join(f"{tally[verdict]:10}" for verdict in VERDICTS), "none decided"
    if decided := tally["won"] + tally["lost"]:
        low, high = Share(tally["won"], decided).interval
        share = f"{tally['won'] / decided:.1%} ({low:.0%} to {high:.0%})"
    times = [1000 * seconds for result in results for seconds in result.thinking]
    thinking = f"{median(times):8.1f}{quantiles(times, n=10)[-1]:8.1f}{max(times):8.0f}"
    return f"{title:24}{counts}   {share:22}{thinking}{sum(times) / 1000 / len(results):10.1f}"


def main() -> None:
    parser = parser_for(__doc__, games=200)
    parser.add_argument("--player", default="expert")
    parser.add_argument("--against", default="standard")
    arguments = parser.parse_args()
    rules, players = RULE_SETS[arguments.rules], (arguments.player, arguments.against)
    scenarios = arguments.scenarios or list(rules.scenarios)
    headings = "".join(f"{verdict:>10}" for verdict in VERDICTS)
    print(f"{'scenario':24}{headings}   {'of decided games':22}{'median':>8}{'90th':>8}{'most ms':>8}{'s a game':>10}")
    everything: list[Result] = []
    for scenario in scenarios:
        places = range(len(seats(rules.game, scenario)))
        numbers = range(ceil(arguments.games / len(scenarios) / len(places)))
        bouts = [Bout(rules.game, scenario, n, arguments.seed, seat, *players) for n in numbers for seat in places]
        results = list(play_all(bouts, arguments.workers))
        print(line(scenario, results), flush=True)
        if len(scenarios) == 1:  # its seats may be far from equal, as a campaign's are
            for seat, side in enumerate(seats(rules.game, scenario)):
                print(line(f"  as {side}", [result for result in results if result.bout.seat == seat]))
        everything += results
    print(line("all", everything))


if __name__ == "__main__":
    main()
