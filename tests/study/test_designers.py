"""The other guesses at the house figures, and the chapter's stored results."""

import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook.battlefleet.studies.claims import CLAIMS, SAMPLE, Trial
from rulesbook.battlefleet.studies.command import main
from rulesbook.core.figures import using
from rulesbook.study.designers import finding, varied_figures

guess = cache(varied_figures)
every_guess = pytest.mark.parametrize("seed", range(4))


def grid(seed, name):
    with using(guess(seed)):
        return {cell.keys: cell.value for cell in rb.table("battlefleet", name)}


@every_guess
def test_a_guess_covers_every_house_figure_and_no_other(seed):
    shipped = [cell for name in rb.tables("battlefleet") for cell in rb.table("battlefleet", name)]
    assert set(guess(seed).replacing) == {cell.place for cell in shipped if cell.source == "house"}
    for cell in guess(seed).cells:
        assert cell.source == "house" and rb.table("battlefleet", cell.table).column_of(cell).admits(cell.value)


def test_guesses_repeat_from_their_seed_and_differ_in_every_table():
    assert varied_figures(0) == guess(0)
    for name in {cell.table for cell in guess(0).cells}:
        assert len({tuple(grid(seed, name).values()) for seed in range(6)}) > 1, name


@every_guess
def test_the_laser_table_keeps_the_pattern_of_its_printed_rows(seed):
    hits = {keys: value for keys, value in grid(seed, "laser").items() if value != "-"}
    by_range = Counter(distance for _, _, distance in hits)
    columns = rb.table("battlefleet", "laser").columns
    assert [by_range[column] for column in columns] == [3 * n for n in (24, 20, 16, 13, 8, 10, 9, 5, 5)]
    assert len({(first, second, value) for (first, second, _), value in hits.items()}) == 72
    assert hits["7", "3", "3"] == "L1"  # [21.47]


@every_guess
def test_a_higher_die_or_column_never_hurts_the_attacker(seed):
    losses = {keys: [int(part) for part in value.split("/")] for keys, value in grid(seed, "abstract-combat").items()}
    columns = rb.table("battlefleet", "abstract-combat").columns
    lines = [[(die, c) for c in columns] for die in "123456"] + [[(die, c) for die in "123456"] for c in columns]
    for a, b in (pair for line in lines for pair in pairwise(line)):
        assert losses[b][0] <= losses[a][0] and losses[b][1] >= losses[a][1]


@every_guess
def test_the_revolt_and_the_fleets_keep_to_the_printed_totals(seed):
    revolt = grid(seed, "revolt")
    assert [revolt["6", world][0] for world in ("Earth", "Mars", "Jupiter")] == ["L", "R", "R"]
    assert "L" in [revolt["6", world][0] for world in ("Vesta", "Juno", "Ceres", "Pallas")]
    assert all(value[2] <= revolt[str(int(die) - 1), w][2] for (die, w), value in revolt.items() if die > "1")
    ships = {keys: int(value) for keys, value in grid(seed, "initial-deployment").items() if keys[1] != "Base"}
    assert sum(ships.values()) == 54 and sum(n for (place, _), n in ships.items() if place == "in transit") == 10
    assert sum(n for (_, kind), n in ships.items() if kind == "Transport") == 10


@every_guess
def test_lower_morale_never_makes_defeat_less_likely(seed):
    for name in ("mars-morale", "earth-morale"):
        defeats = Counter(box for (box, _), value in grid(seed, name).items() if "victory" in value)
        assert 0 < defeats["3"] <= defeats["2"] <= defeats["1"] <= defeats["0"]


class FirstGame(Trial):
    def play(self, *arguments, **more):
        super().play(*arguments, **more)
        raise InterruptedError


@pytest.mark.parametrize("name", [name for name in CLAIMS if CLAIMS[name].players == "expert"])
def test_the_stored_games_of_expert_are_those_that_it_plays_today(name):
    """Each takes seconds, so only the first is played again."""
    stored, trial = finding(name), FirstGame(1, workers=1)
    with pytest.raises(InterruptedError):
        CLAIMS[name].answer(trial)
    assert trial.sample == stored.sample[:1], f"Run `{stored.command} --store`, then re-run and re-read the chapter."
    assert stored.games == CLAIMS[name].games


@pytest.mark.parametrize("name", [name for name in CLAIMS if CLAIMS[name].players != "expert"])
def test_a_stored_result_is_what_the_engine_gives_today(name):
    """An exact answer is worked out in full. Of one that takes minutes, the first games are played again."""
    stored, claim, trial = finding(name), CLAIMS[name], Trial(SAMPLE, workers=1)
    answer = claim.answer(trial)
    stale = f"The stored result is out of date. Run `{stored.command} --store`, then re-run and re-read the chapter."
    assert trial.sample == stored.sample and (claim.games or answer == stored.ours), stale
    assert (stored.games, len(stored.varied)) == (claim.games, claim.variants), stale


def test_the_command_that_a_result_names_makes_it_again(monkeypatch):
    stored = finding("missile-defence")
    monkeypatch.setitem(CLAIMS, "missile-defence", CLAIMS["missile-defence"]._replace(variants=2))
    assert stored.command == "python -m rulesbook.study.designers missile-defence"
    printed = CliRunner().invoke(main, stored.command.split()[3:]).stdout
    low, high = sorted(answer["destroys the missile"]["a fighter"] for answer in stored.varied[:2])
    assert f"a fighter | {stored.ours['destroys the missile']['a fighter']:.0%} | {low:.0%} to {high:.0%}" in printed


def test_an_unknown_finding_lists_the_known_ones():
    with pytest.raises(rb.UnknownName, match="attack-odds"):
        finding("../luck")


@pytest.mark.parametrize(
    "first", ["rulesbook.study", "rulesbook.study.designers", "rulesbook.battlefleet.studies.battles"]
)
def test_the_manuals_names_work_whichever_module_is_imported_first(first):
    names = "from rulesbook.study import BattleOdds, battle_odds; from rulesbook.study.designers import finding"
    subprocess.run([sys.executable, "-c", f"import {first}; {names}"], check=True)


def test_the_command_that_a_finding_shows_makes_it_again():
    stored = finding("missile-defence")
    _, *arguments = stored.command.split()
    assert subprocess.check_output([sys.executable, *arguments], text=True).strip() == str(stored)
