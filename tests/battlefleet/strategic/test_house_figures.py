"""Each constraint that the lost parts of the strategic tables are fitted to."""

from itertools import pairwise

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf

DICE = range(1, 7)


def table(name):
    return rb.table("battlefleet", name)


def losses():
    crt = table("abstract-combat")
    return [[tuple(map(int, crt.cell(die, column).value.split("/"))) for column in crt.columns] for die in DICE]


def test_a_higher_die_or_column_never_hurts_the_attacker():
    rows = losses()
    for line in (*rows, *zip(*rows, strict=True)):
        assert all(b[0] <= a[0] and b[1] >= a[1] for a, b in pairwise(line))


def test_the_first_column_that_favours_the_attacker_is_just_over_even():
    edges = [sum(theirs - ours for ours, theirs in column) for column in zip(*losses(), strict=True)]
    assert [edge > 0 for edge in edges] == [False] * 4 + [True] * 4


def test_from_150_percent_every_result_costs_the_defender_more():
    assert all(theirs > ours for row in losses() for ours, theirs in row[-2:])


def test_row_three_is_row_one_moved_a_column():
    rows = losses()
    assert rows[2][:-1] == rows[0][1:]


def test_percentage_losses_follow_the_formula_of_the_printed_cells():
    for cell in table("percentage-loss"):
        middle, percent = int(cell.keys[0].split("-")[0]) + 2, int(cell.keys[1][:-1])
        assert int(cell.value) == max(1, (middle * percent + 50) // 100)
    assert sum(cell.source == "printed" for cell in table("percentage-loss")) == 20


def test_a_higher_revolt_roll_never_helps_the_martians():
    revolt = table("revolt")
    for world in revolt.columns:
        results = [revolt.cell(die, world).value for die in DICE]
        assert all(b[0] <= a[0] and b[2] <= a[2] for a, b in pairwise(results))
    totals = [sum(int(revolt.cell(die, world).value[2]) for world in revolt.columns) for die in DICE]
    assert totals == [39, 35, 31, 27, 23, 19]


def test_the_planets_always_fall_the_same_way_and_any_asteroid_can_be_kept():
    letters = {world: "".join(table("revolt").cell(die, world).value[0] for die in DICE) for world in bf.WORLDS[2:]}
    assert (letters["Earth"], letters["Mars"], letters["Jupiter"]) == ("L" * 6, "R" * 6, "R" * 6)
    assert all(letters[world][-1] == "L" and letters[world].count("R") > 3 for world in bf.ASTEROIDS)


@pytest.mark.parametrize(("name", "faces"), [("earth-morale", [0, 1, 2, 3, 4]), ("mars-morale", [1, 2, 3, 4, 5])])
def test_defeat_gains_a_face_with_each_lower_box(name, faces):
    boxes = [[table(name).cell(box, die).value for die in DICE] for box in (4, 3, 2, 1, 0)]
    assert [sum("victory" in result for result in box) for box in boxes] == faces
    for above, box in pairwise(boxes[1:]):
        assert box[1:] == above[:-1] if name == "earth-morale" else box[:-1] == above[1:]


def test_the_deployment_chart_meets_the_printed_totals():
    ships = [cell for cell in table("initial-deployment") if cell.keys[1] != "Base"]
    assert sum(int(cell.value) for cell in ships if cell.keys[0] != "in transit") == 44
    assert sum(int(cell.value) for cell in ships if cell.keys[0] == "in transit") == 10
    assert sum(int(cell.value) for cell in ships if cell.keys[1] != "Transport") == 44


def test_every_kind_costs_its_strength_and_one():
    costs = {kind: table("production").number(kind, "cost") for kind in bf.COUNTERS}
    assert costs == {kind: table("strength-values").number(kind) + 1 for kind in bf.COUNTERS}
    assert sorted(costs.values()) == [3, 4, 5, 7]


def test_the_derived_map_follows_from_the_printed_years_and_formula():
    orbits = table("orbits")
    for world in set(bf.WORLDS) - {"Juno", "Pallas"}:
        assert orbits.number(world, "positions") == round(float(orbits.cell(world, "days").value) / 29.274)
    assert [bf.month_mark(n) for n in (1, 2)] == [round(0.183 * (29.274 * n) ** 2, 1) for n in (1, 2)]
