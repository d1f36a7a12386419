"""Studies of many games."""

import subprocess
import sys
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest
from pandas.testing import assert_frame_equal

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook import catalog
from rulesbook.core.figures import Figures, using
from rulesbook.study import Share, simulate

study = partial(simulate, "battlefleet", workers=1, progress=False)
DUEL = bf.position(bf.ship(101, bf.ARES), bf.ship(201, bf.MARTIANS, at=(3, 0, 0)))
DEADLY = Figures(cell._replace(value="D", source="owner") for cell in rb.table("battlefleet", "laser"))


@pytest.fixture(scope="module")
def pallas():
    return study("first-pallas", ["standard", "random"], 12, seed=5)


@pytest.fixture(scope="module")
def fresh_process():
    """A spawned process shares no caches, figures in force or hash seed with this one."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield pool


def test_there_is_a_row_a_game_and_the_totals_add_up(pallas):
    rows = pallas.rows
    assert list(rows.game) == list(range(12)) and rows.seed.is_unique
    assert pallas.wins == [(rows.winner == side).sum() for side in pallas.sides]
    assert sum(pallas.wins) + pallas.draws + pallas.undecided == 12
    assert (set(rows["Ares player"]), set(rows["Martians player"])) == ({"standard"}, {"random"})
    assert pallas.share("Ares") == Share(pallas.wins[0], 12)


def test_a_row_replays_its_game(pallas):
    for row in (pallas.rows.iloc[3], list(pallas.rows.itertuples())[7]):
        game = pallas.replay(row)
        assert (game.seed, game.stage, len(game.now.history()) - 1) == (row.seed, row.stage, row.moves)
        by_seed = rb.play_out(rb.new_game("battlefleet", "first-pallas", int(row.seed)), "standard", "random")
        assert repr(by_seed.log) == repr(game.log) == repr(pallas.replay(row.game).log)


def test_only_a_studys_own_rows_replay(pallas):
    with pytest.raises(rb.BadInput, match="another study"):
        pallas.replay(study("first-pallas", ["random"] * 2, 1, seed=6).rows.iloc[0])
    for wrong in (12, "3", pallas.rows):
        with pytest.raises(rb.BadInput, match="one of this study's rows"):
            pallas.replay(wrong)


def test_neighbouring_seeds_share_no_games_and_more_games_extend_a_study(pallas):
    assert set(pallas.rows.seed).isdisjoint(study("first-pallas", ["random"] * 2, 12, seed=6).rows.seed)
    assert_frame_equal(study("first-pallas", ["standard", "random"], 4, seed=5).rows, pallas.rows[:4])


def test_workers_do_not_change_the_rows(pallas):
    same = partial(study, "first-pallas", ["standard", "random"], 12, seed=5)
    assert_frame_equal(same(workers=2).rows, pallas.rows)
    with ThreadPoolExecutor(3) as threads:
        assert_frame_equal(same(executor=threads, workers=None).rows, pallas.rows)


@pytest.mark.parametrize(
    ("name", "scenario"),
    [(name, next(iter(rules.scenarios))) for name in rb.games() for rules in catalog.title(name).rules],
)
def test_every_game_plays_alike_in_another_process(name, scenario, fresh_process):
    game = rb.new_game(name, scenario)
    known = [*game.rules.opponents, "random"]
    players = [known[seat % len(known)] for seat in range(len(game.sides))]

    def whole_log(game):
        return {"log": repr(game.log_for(game.sides[0]))}

    run = partial(simulate, name, scenario, players, 2, measure=whole_log, move_limit=400, progress=False)
    here = run(workers=1)
    assert_frame_equal(run(executor=fresh_process).rows, here.rows)
    assert len(here.summary()["wins"]) == len(game.sides)


def test_set_ups_options_figures_and_local_functions_reach_the_workers(fresh_process):
    def gunner(view, actions, rng):
        return actions[-1] if view.phase == "combat" else actions[0]

    run = partial(
        study, DUEL, [gunner, gunner], 8, turn_limit=1, measure=lambda game: {"left": len(game.view("Ares").ships)}
    )
    assert run().undecided > 0
    with using(DEADLY):
        deadly = run(executor=fresh_process)
    assert deadly.undecided == 0 and set(deadly.rows.left) == {1}
    assert_frame_equal(deadly.rows, run(figures=DEADLY).rows)
    assert deadly.players == ("gunner", "gunner") and "turn_limit=1" in repr(deadly)
    assert deadly.replay(0).outcome.decided


def test_a_dask_cluster_gives_the_same_rows(pallas):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )
    with cluster, distributed.Client(cluster) as client:
        same = partial(study, "first-pallas", ["standard", "random"], 12, seed=5, workers=None)
        assert_frame_equal(same(executor=client.get_executor()).rows, pallas.rows)
        with pytest.raises(rb.BadInput, match="get_executor"):
            same(executor=client)


def test_simulation_agrees_with_the_exact_odds():
    """When every shot destroys, the duel is the roll for who fires first: an even chance.

    One interval in twenty should miss, so more than four misses in twenty would be a fault.
    """
    shares = [study(DUEL, ["naive"] * 2, 80, seed, figures=DEADLY).share("Ares") for seed in range(20)]
    assert sum(not share.interval[0] < 0.5 < share.interval[1] for share in shares) <= 4
    low, high = Share(sum(share.times for share in shares), 1600).interval
    assert low < 0.5 < high


def test_the_interval_is_wilsons():
    # Newcombe's worked examples, Statistics in Medicine 17 (1998), table I.
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert Share(0, 20).interval == pytest.approx((0, 0.1611), abs=5e-5)
    assert Share(29, 29).interval == pytest.approx((0.8830, 1), abs=5e-5)
    assert Share(0, 0).interval == (0, 1)


def test_results_name_the_players_and_any_house_figures(pallas):
    for text in (repr(pallas), pallas._repr_html_()):
        assert "Ares (standard)" in text and "Martians (random)" in text
        assert f"House figures took part in {pallas.rows.house.sum()} of the games" in text
    own = Figures(
        cell._replace(source="owner") for name in ("laser", "ships") for cell in rb.table("battlefleet", name)
    )
    assert "House" in repr(study(DUEL, games=3)) and "House" not in repr(study(DUEL, games=3, figures=own))


def test_a_players_name_stays_text():
    def player(view, actions, rng):
        return rng.choice(actions)

    player.__name__ = "<script>"
    assert "<script>" not in study(DUEL, [player, "random"], 1)._repr_html_()


def test_a_game_that_does_not_end_is_undecided():
    def idle(view, actions, rng):
        return actions[0]

    stalled = study(DUEL, [idle, idle], 2, move_limit=50)
    assert (stalled.undecided, list(stalled.rows.moves), list(stalled.rows.result)) == (2, [50, 50], ["undecided"] * 2)


@pytest.mark.parametrize("finished", [0, 3])
def test_an_interrupt_keeps_the_finished_games(pallas, finished):
    def interrupt(game):
        if game.seed == pallas.rows.seed[finished]:
            raise KeyboardInterrupt
        return {}

    stopped = study("first-pallas", ["standard", "random"], 12, seed=5, measure=interrupt)
    assert stopped.interrupted and stopped.summary()["games"] == finished and "interrupted" in repr(stopped)
    assert list(stopped.rows.seed) == list(pallas.rows.seed[:finished])


def test_an_interrupt_cancels_what_an_executor_has_not_begun():
    class ThreeThenStop(Executor):
        def submit(self, job, *arguments):
            futures.append(future := Future())
            if len(futures) <= 3:
                future.set_result(job(*arguments))
            elif len(futures) == 6:
                raise KeyboardInterrupt
            return future

    futures = []
    assert study(DUEL, games=50, executor=ThreeThenStop(), workers=4).games == 3
    assert futures[3].cancelled() and futures[4].cancelled()


def test_a_players_mistake_names_the_game_and_the_player(fresh_process):
    def cheat(view, actions, rng):
        return bf.Fire((101,), 999)

    with pytest.raises(rb.BadInput, match=r"Game 0 \(seed \d+\) stopped at Turn 1.*cheat to act.*\[17.0\]"):
        study(DUEL, [cheat, "random"], 1, executor=fresh_process)
    with pytest.raises(ZeroDivisionError, match=r"Game 0 \(seed"):
        study(DUEL, [lambda view, actions, rng: 1 / 0, "random"], 1)


def test_a_player_that_cannot_be_sent_is_explained(fresh_process):
    lock = threading.Lock()
    with pytest.raises(rb.BadInput, match="workers=1"):
        study(DUEL, [lambda view, actions, rng: lock and actions[0], "random"], 2, executor=fresh_process)


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text(
        "from rulesbook.study import simulate\n"
        "def last(view, actions, rng):\n    return actions[-1]\n"
        "print(simulate('battlefleet', 'vesta', [last, 'random'], 4, workers=2).games)\n"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120).stdout == "4\n"


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"players": ["standard"]}, "a player for each side"),
        ({"players": "standard"}, "must be a list"),
        ({"players": ["standard", "genius"]}, "standard, naive, easy, expert, random"),
        ({"games": 0}, "games must be"),
        ({"games": 10**9}, "games must be"),
        ({"workers": 0}, "workers must be"),
        ({"seed": "one"}, "seed must be"),
        ({"turn_limt": 5}, "turn_limit"),
        ({"dice": "typed"}, "own dice"),
        ({"measure": "turns"}, "measure must be"),
        ({"measure": lambda game: 7}, "must return a dict"),
    ],
)
def test_bad_input_is_explained(keywords, message):
    with pytest.raises(rb.BadInput, match=message):
        study("vesta", **keywords)
