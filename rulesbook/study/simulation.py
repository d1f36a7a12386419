"""Many games between computer players."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from typing import Any

from rulesbook import catalog
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.figures import Figures
from rulesbook.core.players import seat_players
from rulesbook.study.plan import MOVE_LIMIT, Measure, Plan, Player, Row
from rulesbook.study.results import Study

MAX_GAMES = 1_000_000
MAX_WORKERS = 1024
CLUSTER_WORKERS = 128  # kept busy on an executor of unknown size


def simulate(
    game: str,
    scenario: object,
    players: Sequence[Player] | None = None,
    games: int = 100,
    seed: int = 0,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    figures: Figures | None = None,
    measure: Measure | None = None,
    move_limit: int = MOVE_LIMIT,
    progress: bool = True,
    **options: Any,
) -> Study:
    """Play a scenario `games` times. The same `seed` gives the same rows, whatever the workers.

    `players` are opponents' names or functions of your own, in the order of the game's `sides`; by default
    `standard` plays all. `measure` turns a finished game into extra columns. A game still going after
    `move_limit` actions is undecided. `scenario`, `figures` and other keywords are as for `new_game`.

    All cores are used unless `workers` or an `executor` says otherwise. An interrupt returns the games
    finished so far.
    """
    from loky import cpu_count  # it heeds a container's limit
    from tqdm.auto import tqdm

    from rulesbook.study.workers import local_pool, share_out  # slow to import

    whole_number("games", games, 1, MAX_GAMES)
    whole_number("move_limit", move_limit, 1, 10 * MOVE_LIMIT)
    if workers is None:
        workers = cpu_count() if executor is None else CLUSTER_WORKERS
    workers = min(whole_number("workers", workers, 1, MAX_WORKERS), games)
    if executor is not None and not isinstance(executor, Executor):
        raise BadInput("executor must be a concurrent.futures executor. For Dask, pass client.get_executor().")
    if isinstance(players, str) or not isinstance(players, Iterable | None):
        raise BadInput('players must be a list with a player for each side, such as ["standard", "random"].')
    if measure is not None and not callable(measure):
        raise BadInput("measure must be a function from a finished game to a dict of columns.")
    if "dice" in options:
        raise BadInput("A study rolls its own dice, from its seed.")
    # Whatever is wrong with the game, its options or its players is refused here, before any worker starts.
    scenario = catalog.resolved(game, scenario)  # a file may change, and a worker may not have it
    first = catalog.new_game(game, scenario, seed, figures=figures, **options)
    players = tuple(players or ["standard"] * len(first.sides))
    seat_players(first, players)
    plan = Plan(game, scenario, players, first.seed, first.figures, options, move_limit, measure)

    finished: dict[int, Row] = {}
    with suppress(KeyboardInterrupt), tqdm(total=games, unit="game", leave=False, disable=not progress) as bar:

        def keep(rows: list[Row]) -> None:
            finished.update((row.number, row) for row in rows)
            bar.update(len(rows))

        if executor is None and workers == 1:
            for number in range(games):
                keep([plan.row(number)])
        else:
            with local_pool(workers) if executor is None else nullcontext(executor) as pool:
                share_out(plan, games, pool, workers, keep)
    return Study(plan, games, finished.values())
