"""Many games between computer players."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from typing import Any

from rulesbook import catalog
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.figures import Figures
from rulesbook.core.players import seat_players
from rulesbook.study.comparison import Comparison
from rulesbook.study.plan import MOVE_LIMIT, Measure, Pair, Plan, Player
from rulesbook.study.results import Study

MAX_GAMES = 1_000_000
MAX_WORKERS = 1024
CLUSTER_WORKERS = 128  # kept busy on an executor of unknown size

Progress = bool | Callable[[int], object]  # whether to show a bar, or whom to tell how many have been played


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
    house: catalog.House | None = None,
    measure: Measure | None = None,
    move_limit: int = MOVE_LIMIT,
    progress: Progress = True,
    **options: Any,
) -> Study:
    """Play a scenario `games` times. The same `seed` gives the same rows, whatever the workers.

    `players` are opponents' names or functions of your own, in the order of the game's `sides`; by default
    `standard` plays all. `measure` turns a finished game into extra columns. A game still going after
    `move_limit` actions is undecided. `scenario`, `figures`, `house` and other keywords are as for `new_game`.

    All cores are used unless `workers` or an `executor` says otherwise. An interrupt returns the games
    finished so far.
    """
    plan = _plan(game, scenario, players, seed, figures, house, measure, move_limit, options)
    return Study(plan, games, _play(plan, games, workers, executor, progress))


def compare(
    game: str,
    scenario: object,
    house: catalog.House | None,
    versus: catalog.House | None = None,
    players: Sequence[Player] | None = None,
    games: int = 100,
    seed: int = 0,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    figures: Figures | None = None,
    measure: Measure | None = None,
    move_limit: int = MOVE_LIMIT,
    progress: Progress = True,
    **options: Any,
) -> Comparison:
    """Play `games` seeds with each of two sets of house rules. None is the game as shipped. All else is as for
    `simulate`, which would give the same rows for either set."""
    scenario = catalog.resolved(game, scenario)
    first = _plan(game, scenario, players, seed, figures, house, measure, move_limit, options)
    second = _plan(game, scenario, first.players, first.seed, figures, versus, measure, move_limit, options)
    pair = Pair(first, second)
    return Comparison(pair, games, _play(pair, games, workers, executor, progress))


def _plan(
    game: str,
    scenario: object,
    players: Sequence[Player] | None,
    seed: int,
    figures: Figures | None,
    house: catalog.House | None,
    measure: Measure | None,
    move_limit: int,
    options: dict[str, Any],
) -> Plan:
    """Whatever is wrong with the game, its options or its players is refused here, before any worker starts."""
    whole_number("move_limit", move_limit, 1, 10 * MOVE_LIMIT)
    if isinstance(players, str) or not isinstance(players, Iterable | None):
        raise BadInput('players must be a list with a player for each side, such as ["standard", "random"].')
    if measure is not None and not callable(measure):
        raise BadInput("measure must be a function from a finished game to a dict of columns.")
    if "dice" in options:
        raise BadInput("A study rolls its own dice, from its seed.")
    scenario = catalog.resolved(game, scenario)  # a file may change, and a worker may not have it
    first = catalog.new_game(game, scenario, seed, figures=figures, house=house, **options)
    players = tuple(players or ["standard"] * len(first.sides))
    seat_players(first, players)
    return Plan(game, scenario, players, first.seed, first.figures, options, move_limit, measure, first.house)


def _play(
    plan: Plan | Pair, games: int, workers: int | None, executor: Executor | None, progress: Progress
) -> list[Any]:
    """The rows of all the games, or of those that were finished before an interrupt."""
    from loky import cpu_count  # it heeds a container's limit
    from tqdm.auto import tqdm

    from rulesbook.study.workers import local_pool, share_out  # slow to import

    whole_number("games", games, 1, MAX_GAMES)
    if workers is None:
        workers = cpu_count() if executor is None else CLUSTER_WORKERS
    workers = min(whole_number("workers", workers, 1, MAX_WORKERS), games)
    if executor is not None and not isinstance(executor, Executor):
        raise BadInput("executor must be a concurrent.futures executor. For Dask, pass client.get_executor().")

    finished: dict[int, Any] = {}
    has_bar = bool(progress) and not callable(progress)
    with suppress(KeyboardInterrupt), tqdm(total=games, unit="game", leave=False, disable=not has_bar) as bar:

        def keep(rows: list[Any]) -> None:
            finished.update((row.number, row) for row in rows)
            bar.update(len(rows))
            if callable(progress):
                progress(len(finished))

        if executor is None and workers == 1:
            for number in range(games):
                keep([plan.row(number)])
        else:
            with local_pool(workers) if executor is None else nullcontext(executor) as pool:
                share_out(plan, games, pool, workers, keep)
    return list(finished.values())
