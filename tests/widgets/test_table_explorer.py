import re
from itertools import product

import pytest
from rulesbook_widgets import TableExplorer
from rulesbook_widgets.reading.cell_grid import CellGrid

import rulesbook as rb
from rulesbook import catalog


def pickable(grid):
    return [grid.places[int(place)] for place in re.findall(r'data-cell="(\d+)"', grid.html)]


@pytest.mark.parametrize("game", rb.games())
def test_exactly_the_cells_with_a_figure_can_be_picked_or_rolled(game):
    for table in (rb.table(game, name) for name in catalog.tables(game)):
        grid = CellGrid(table)
        grid.draw(table.rows)
        assert pickable(grid) == [cell.keys for cell in table]
        if table.dice:
            assert set(product(*table.labels.values())) == set(table.shipped), table.name


def test_a_search_narrows_a_huge_table_and_picks_a_cell_in_it():
    explorer = TableExplorer("battlespace", "craft-bays")
    explorer.search.value = "NOSE union-c"
    assert {keys[:2] for keys in pickable(explorer.grid)} == {("Union-C", "nose")}
    chosen = explorer.chosen
    assert chosen[:2] == ("Union-C", "nose")
    assert f"Result: <b>{explorer.table.cell(*chosen).value}</b>" in explorer.result.value
    explorer.search.value = "<i>"
    assert "No row has “&lt;i&gt;”" in explorer.found.value and explorer.chosen == chosen
    explorer.search.value = ""
    assert len(pickable(explorer.grid)) == len(explorer.table.shipped) and explorer.chosen == chosen


def test_a_roll_keeps_the_column_and_shows_its_row():
    explorer = TableExplorer("battlefleet", "laser", 7, 3, 4)
    explorer.search.value = "7"
    explorer.dice.controls["modifier"].value = 50
    explorer.roll_button.click()
    assert explorer.chosen[::2] == ("12", "4") and explorer.chosen in pickable(explorer.grid)
    assert "+50" in explorer.result.value
    explorer.dice.controls["modifier"].value = 1.5
    explorer.roll_button.click()
    assert "whole number" in explorer.message.value
