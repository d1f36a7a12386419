"""Whole BattleFleet Mars wars between `standard` players: who wins, how long they last, and what happens in them.

python -m benchmarks.wars [--games N] [--scenario war|war-tactical] [--seed S] [--option NAME...]
"""

import argparse
from collections import Counter
from statistics import median
from time import process_time

import rulesbook as rb

# The rules that the log cites when each thing happens.
HAPPENINGS = {
    "battles": ("10.12", "10.32"),
    "captures": ("9.6",),
    "surrenders": ("9.47",),
    "truces": ("13.21",),
    "broken truces": ("13.3", "13.33"),
    "sabotage attempts": ("14.2",),
    "assassination attempts": ("11.45",),
    "agents replaced": ("11.46",),
    "counter-revolts": ("12.22",),
    "hulls laid down": ("15.21",),
    "hulls completed": ("15.22",),
}


def happenings(game: rb.Game) -> Counter[str]:
    cited = Counter(event.rule for event in game.log if event.rolls or event.rule != "14.2")
    return +Counter({name: sum(cited[rule] for rule in rules) for name, rules in HAPPENINGS.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--scenario", choices=["war", "war-tactical"], default="war")
    parser.add_argument("--seed", type=int, default=0, help="of the first war; the rest count up from it")
    parser.add_argument("--option", nargs="*", choices=["daily", "burns", "endurance"], default=[])
    given = parser.parse_args()
    endings, totals, wars_with, turns = Counter[str](), Counter[str](), Counter[str](), []
    began = process_time()
    for seed in range(given.seed, given.seed + given.games):
        game = rb.play_out(rb.new_game("battlefleet", given.scenario, seed, **dict.fromkeys(given.option, True)))
        endings[f"{game.outcome.winner} [{game.outcome.rule}]"] += 1
        turns.append(game.view(game.sides[0]).turn)
        found = happenings(game)
        totals.update(found)
        wars_with.update(found.keys())
    print(f"{given.games} wars, all ended; {(process_time() - began) / given.games:.2f} s of CPU time each")
    print("Won by:", ", ".join(f"{ending} {count}" for ending, count in endings.most_common()))
    print(f"Turns: least {min(turns)}, median {median(turns):g}, most {max(turns)}")
    print(f"{'':24}{'in all':>8}{'wars':>8}")
    for name in HAPPENINGS:
        print(f"{name:24}{totals[name]:8}{wars_with[name]:8}")


if __name__ == "__main__":
    main()
