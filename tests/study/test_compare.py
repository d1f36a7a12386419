import json
from contextlib import suppress
from dataclasses import replace
from math import factorial
from random import Random

import pytest
from click.testing import CliRunner

from rulesbook import BadInput, HouseRules, catalog
from rulesbook.commands.simulate import simulate as command
from rulesbook.core.house_rules import Change, varied
from rulesbook.study import Difference, compare, simulate
from rulesbook.study.workers import local_pool
from tests.core.test_house_rules import FIXTURE, TOUGH
from tests.player import SCENARIOS

QUICK = {"games": 8, "seed": 3, "workers": 1, "progress": False}


@pytest.fixture(scope="module")
def found():
    return compare("battlefleet", "vesta", FIXTURE, **QUICK)


def test_each_half_is_the_study_that_simulate_gives_on_the_same_seeds(found):
    house, shipped = (simulate("battlefleet", "vesta", house=it, **QUICK) for it in (TOUGH, None))
    assert found.house.rows.equals(house.rows) and found.versus.rows.equals(shipped.rows)
    assert list(house.rows.seed) == list(shipped.rows.seed) and list(house.rows.moves) != list(shipped.rows.moves)
    first, second = (study.rows.winner == "Ares" for study in (house, shipped))
    assert found.difference("Ares") == ((first & ~second).sum(), (second & ~first).sum(), 8)


def test_a_study_tells_of_its_house_rules_and_one_without_them_does_not(found):
    assert "Tough Bases" in repr(found.house) and "Variant figures took part in at least 8" in repr(found.house)
    assert found.house.rows.variant.all() and found.house.replay(0).house.name == "Tough Bases"
    assert "variant" not in repr(found.versus).lower() and "variant" not in found.versus.rows


def test_a_set_does_not_differ_from_itself_and_its_name_stays_text():
    odd = replace(TOUGH, name="<b>=1")
    same = compare("battlefleet", "vesta", odd, TOUGH, **QUICK | {"games": 4})
    assert same.difference("Ares") == (0, 0, 4) and "same result" in repr(same) and same.house.rows.variant.all()
    assert "<b>=1" not in same._repr_html_() + same.house._repr_html_() and same._repr_html_().count("<circle") == 4


def test_the_notes_keep_luck_variants_and_stand_ins_apart(found):
    assert "Luck alone" in repr(found) and "in at least 8 of the games of “Tough Bases”" in repr(found)
    assert "Stand-ins for lost figures took part in 16 of the 16" in repr(found) and "House figures" not in repr(found)


def test_a_set_that_changes_nothing_in_the_scenario_is_not_put_down_to_luck():
    idle = HouseRules("battlefleet", "As shipped", options={"free_servicing": True})
    same = compare("battlefleet", "vesta", idle, **QUICK | {"games": 2})
    assert "may never come into play" in repr(same) and same.names == ("As shipped", "As shipped (2)")


def test_an_interrupt_leaves_whole_pairs():
    def stop_at_two(played):
        if played == 2:
            raise KeyboardInterrupt

    stopped = compare("battlefleet", "vesta", TOUGH, **QUICK | {"progress": stop_at_two})
    assert (stopped.house.games, stopped.versus.games, stopped.interrupted) == (2, 2, True)


def test_the_interval_has_its_published_value():
    """Fagerland, Lydersen and Laake (2014), Statistics in Medicine 33: 21 children, with 1 and 7 discordant."""
    assert Difference(1, 7, 21).interval == pytest.approx((-0.508, -0.013), abs=0.001)


@pytest.mark.parametrize("pairs", [10, 40, 100])
@pytest.mark.parametrize(("gain", "loss"), [(0.02, 0.0), (0.05, 0.05), (0.2, 0.1), (0.25, 0.25), (0.6, 0.1)])
def test_the_interval_covers_the_true_difference_about_as_often_as_it_says(pairs, gain, loss):
    covered = 0
    for gained in range(pairs + 1):
        for lost in range(pairs + 1 - gained):
            low, high = Difference(gained, lost, pairs).interval
            if low <= gain - loss <= high:
                alike = pairs - gained - lost
                ways = factorial(pairs) // (factorial(gained) * factorial(lost) * factorial(alike))
                covered += ways * gain**gained * loss**lost * (1 - gain - loss) ** alike
    assert covered > 0.93 and (covered < 0.975 or pairs * (gain + loss) < 10)


def test_the_command_plays_with_a_set_and_compares_two(found, tmp_path):
    def run(*more):
        common = ["battlefleet", "vesta", "--games=8", "--seed=3", "--workers=1", f"--house={FIXTURE}"]
        return CliRunner().invoke(command, [*common, *more], catch_exceptions=False).stdout

    assert json.loads(run("--json")) == found.house.summary()
    assert run("--versus=shipped", f"--rows={tmp_path / 'rows.csv'}") == f"{found}\n"
    assert (tmp_path / "rows.csv").read_text().count("As shipped") == 8
    assert json.loads(json.dumps(found.summary()))["differences"][0]["pairs"] == 8


def many_changes(game):
    """Up to 40 whole numbers of each table are raised by 1, apart from those that cannot rise alone."""
    changes, rng = [], Random(1)
    for table in (catalog.table(game, name) for name in catalog.tables(game)):
        cells = [it for it in table.shipped.values() if it.value.strip("+").isdecimal()]
        cells = [it for it in cells if "Repair" not in it.keys and it.keys != ("Base", "Burn")]
        for cell in rng.sample(cells, min(len(cells), 40)):
            with suppress(BadInput):
                varied(game, change := Change(table.name, cell.keys, int(cell.value.strip("+")) + 1))
                changes.append(change)
    return HouseRules(game, "Many", figures=tuple(changes))


@pytest.fixture(scope="module")
def worker():
    with local_pool(1) as pool:
        yield pool


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_no_game_depends_on_the_figures_of_one_before_it(game, scenario, worker):
    """Here the shipped game comes first, and in the worker second. Any cache that forgot the figures would show."""
    how = QUICK | {"games": 1, "move_limit": 150, "measure": lambda game: {"log": str(game.log)}}
    house = many_changes(game)
    before, during, after = (simulate(game, scenario, house=it, **how).rows for it in (None, house, None))
    there = compare(game, scenario, house, executor=worker, **how)
    assert before.equals(after) and before.equals(there.versus.rows) and during.equals(there.house.rows)
    assert "variant" in during.log[0] and "variant" not in before.log[0]
