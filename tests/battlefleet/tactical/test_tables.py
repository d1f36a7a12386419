"""The printed cells, and every constraint that the house cells were fitted to."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical.ships import cargo_capacity

LASER = rb.table("battlefleet", "laser").cells
PRINTED_HITS_OF_24 = [24, 20, 16, 13, 8, 10, 9, 5, 5]


def results(strength):
    blocks = [min(12, strength + die) for die in range(1, 7)]
    return [value for block in blocks for value in LASER[LASER["first die"] == block].value]


def severity(strength):
    return sum({"-": 0, "D": 8, "iL": 1, "R": 1}.get(value) or int(value[1:] or 0) for value in results(strength))


def test_only_the_surviving_laser_cells_pass_for_printed():
    is_printed = (LASER["second die"] <= 2) | ((LASER["second die"] == 3) & (LASER["range"] == "0-1"))
    is_printed |= (LASER["first die"] == 7) & (LASER["second die"] == 3) & (LASER["range"] == "3")
    assert len(LASER) == 648 and is_printed.sum() == 229
    assert set(LASER[is_printed].source) == {"printed"} and set(LASER[~is_printed].source) == {"house"}


def test_lost_rows_hit_as_often_at_each_range_as_the_printed_ones():
    for rows, times in (([1, 2], 1), ([3, 4, 5, 6], 2)):
        hits = Counter(LASER[LASER["second die"].isin(rows) & (LASER.value != "-")]["range"])
        assert [hits[column] for column in LASER["range"].unique()] == [times * n for n in PRINTED_HITS_OF_24]


def test_each_laser_row_has_one_result():
    assert set(LASER[LASER.value != "-"].groupby(["first die", "second die"]).value.nunique()) == {1}


def test_every_explained_result_occurs():
    assert {value.rstrip("1234") for value in LASER.value} == {"-", "iL", "R", "D", "B", "L"}


@pytest.mark.parametrize("counts", [lambda value: value != "-", lambda value: value[0] not in "-B"])
def test_strength_changes_neither_the_hit_rate_nor_the_chance_to_kill_a_missile(counts):
    rates = [Fraction(sum(map(counts, results(strength))), 324) for strength in range(13)]
    assert max(rates) - min(rates) < 0.02


def test_strength_raises_severity_most_at_five_and_seven():
    gains = [None, *(b - a for a, b in pairwise(map(severity, range(12))))]
    assert min(gains[1:]) > 0
    assert gains[4] < gains[5] > gains[6] < gains[7]


def test_the_distance_formula_gives_every_cell():
    cells = list(rb.table("battlefleet", "true-distance"))
    assert sum(cell.source == "printed" for cell in cells) == 99
    for cell in cells:
        assert bf.true_distance(tuple(map(int, ",".join(cell.keys).split(",")))) == int(cell.value)


def test_the_burns_on_offer_are_exactly_those_of_the_table():
    table = {tuple(map(int, c.keys[0].split(","))): int(c.value) for c in rb.table("battlefleet", "burn")}
    zero = (0, 0, 0)
    assert {bf.burn_components(zero, burn): bf.burn_cost(zero, burn) for burn in bf.possible_burns(4)} == table


def test_ratings_keep_within_what_the_rules_say():
    ships = {ship.kind: ship for ship in map(bf.ship, (101, 201, 301, 401, 601))}
    fighter = ships.pop("Fighter")
    assert (fighter.laser_strength, fighter.launch_capacity, fighter.repair_capacity) == (0, 0, 0)
    assert fighter.burn_capacity == 4 and ships["Base"].burn_capacity == 0
    assert 2 in [ship.laser_strength for ship in ships.values()]  # [21.47]
    for kind, ship in ships.items():
        assert ship.burn_capacity <= 4 and ship.launch_capacity >= 1 and cargo_capacity(kind) >= 2
        assert ship.repair_capacity in (2, 1, Fraction(1, 2))
