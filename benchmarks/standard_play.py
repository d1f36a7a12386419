"""Moves a second with `standard` in every seat, beside release 0.1.0 in the same run.

python -m benchmarks.standard_play GAME [SCENARIO...] [--seconds S]

The release is taken from this repository's history. Each plays whole games in a process of its own, after one to warm
its caches. They take turns, and CPU time is counted.
"""

import argparse
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tarfile import TarFile
from tempfile import TemporaryDirectory

import rulesbook as rb

RELEASE = "577ee4b"
HERE = Path(__file__).parent.parent

# Only what both versions' manuals show.
PLAYER = """
import itertools, random, sys, time
import rulesbook as rb

def moves_in(seed):
    game, rng, moves = rb.new_game(*sys.argv[1:], seed=seed), random.Random(seed), 0
    while game.to_act is not None:
        game.play(rb.advise(game, "standard", rng).action)
        moves += 1
    return moves

for seed, _ in zip(itertools.count(), sys.stdin):
    began = time.process_time()
    print(moves_in(seed), time.process_time() - began, flush=True)
"""


def rates(folders: list[Path], game: str, scenario: str, seconds: float) -> list[float]:
    command = [sys.executable, "-c", PLAYER, game, scenario]
    players = [subprocess.Popen(command, cwd=f, stdin=-1, stdout=-1, text=True, bufsize=1) for f in folders]

    def one_game(player: subprocess.Popen[str]) -> tuple[int, float]:
        assert player.stdin
        assert player.stdout
        player.stdin.write("\n")
        moves, took = player.stdout.readline().split()
        return int(moves), float(took)

    for player in players:
        one_game(player)
    made, spent = [0] * len(players), [0.0] * len(players)
    while (least := min(spent)) < seconds:
        behind = spent.index(least)
        moves, took = one_game(players[behind])
        made[behind] += moves
        spent[behind] += took
    for player in players:
        player.communicate()
    return [moves / took for moves, took in zip(made, spent, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=rb.games())
    parser.add_argument("scenarios", nargs="*", help="by default, all of them")
    parser.add_argument("--seconds", type=float, default=3, help="of CPU time for each of the two")
    arguments = parser.parse_args()
    with TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", RELEASE, "rulesbook"], cwd=HERE)
        TarFile(fileobj=BytesIO(archive)).extractall(released)
        print(f"{'scenario':24} {'moves/s':>10} {'at 0.1.0':>10} {'ratio':>6}")
        for scenario in arguments.scenarios or rb.scenarios(arguments.game):
            now, then = rates([HERE, Path(released)], arguments.game, scenario, arguments.seconds)
            print(f"{scenario:24} {now:10,.0f} {then:10,.0f} {now / then:6.2f}", flush=True)


if __name__ == "__main__":
    main()
