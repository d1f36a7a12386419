"""How FTCamp's opponents do against `standard` when damage is reported to them.

python -m benchmarks.ftcamp_reports [PLAYER...] [--volleys 3] [--games 200] [--seed 1]

The rules have no combat, so computers left to themselves draw. Here so many turns, from turn 5, bring arbitrary
reports: each craft on the table has an even chance to lose from 1 to all of its hull boxes. That is no model of Full
Thrust. It is blind to range and to who is left to shoot, so it measures saving ships, blasts and votes, but not
steering. The battle is scored after turn 14, before a lull can make it a stalemate.

Each seed is played once for each alliance, with the same reports. A player is an opponent's name or a trick's. The gain
is in Victory Points over the enemy's, compared with what `standard` makes of the same seat and seed.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import NamedTuple

import rulesbook as rb
from benchmarks.tricks.ftcamp_battle import TRICKS
from rulesbook.core.players import seat_players
from rulesbook.ftcamp import Damage
from rulesbook.ftcamp.opponents.aims import margin
from rulesbook.ftcamp.scenarios import SCENARIOS
from rulesbook.ftcamp.state import Battle

FIRST_VOLLEY, TURN_LIMIT = 5, 14


class Result(NamedTuple):
    verdict: str
    margin: float
    thinking: list[float]


def reports(battle: Battle, seed: int) -> Iterator[Damage]:
    for craft in battle.on_table:
        luck = Random(f"{seed} {battle.turn} {craft.name}")
        if luck.random() < 0.5:
            yield Damage(craft.name, luck.randint(1, craft.ship.hull))


def play(scenario: str, seed: int, alliance: str, player: str, volleys: int) -> Result:
    game = rb.new_game("ftcamp", scenario, seed=seed, turn_limit=TURN_LIMIT)
    ours = [side for side in game.sides if game.setup.alliances[side] == alliance]
    players = seat_players(game, [TRICKS.get(player, player) if side in ours else "standard" for side in game.sides])
    due, thinking = {f"Turn {FIRST_VOLLEY + n}, combat" for n in range(volleys)}, []
    while side := game.to_act:
        if game.stage in due:
            due.remove(game.stage)
            for report in list(reports(game.now.state, seed)):
                game.play(report)
        began = process_time()
        action = rb.advise(game, *players[side]).action
        if side in ours:
            thinking.append(process_time() - began)
        game.play(action)
    assert game.outcome
    winners = game.outcome.winners
    verdict = ("won" if ours[0] in winners else "lost") if winners else "drawn" if game.outcome.decided else "undecided"
    return Result(verdict, margin(game.now.state, ours[0]), thinking)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("players", nargs="*", default=["expert", "easy"])
    parser.add_argument("--volleys", type=int, default=3)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    seats = [(name, alliance) for name, setup in SCENARIOS.items() for alliance in sorted({*setup.alliances.values()})]
    seeds = [Random(f"{arguments.seed} {n}").getrandbits(40) for n in range(max(1, arguments.games // len(seats)))]
    usual: list[Result] = []
    for player in ("standard", *arguments.players):
        results = [play(name, seed, alliance, player, arguments.volleys) for name, alliance in seats for seed in seeds]
        usual = usual or results
        gains = [ours.margin - theirs.margin for ours, theirs in zip(results, usual, strict=True)]
        tally, times = Counter(one.verdict for one in results), [1000 * t for one in results for t in one.thinking]
        counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in ("won", "lost", "drawn", "undecided"))
        gain = f"gain {fmean(gains):+.3f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.3f}"
        print(f"{player:13}{counts}; {gain}; median {median(times):.1f} ms, most {max(times):.0f} ms", flush=True)


if __name__ == "__main__":
    main()
