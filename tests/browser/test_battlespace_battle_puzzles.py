import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.learn.table import PuzzleTable
from tests.browser.bare import BareTable

GO = ".rb-go"


def tick(*bays):
    return [f'button:has-text("{bay}")' for bay in bays]


@pytest.mark.parametrize(
    ("name", "clicks"),
    [
        ("turn-the-nose", ['[data-place="2112"]', '[data-do="dial:facing"][data-value="↘"]', GO]),
        ("a-sitting-duck", ["[data-piece=Adder] .rb-craft", GO]),
        ("keep-it-cool", [*tick("nose LRM", "nose laser", "LW LRM", "LW laser", "RW laser"), GO]),
    ],
)
def test_a_puzzle_is_solved_at_par_by_clicking(lab_server, name, clicks):
    table = BareTable(lab_server.browser, PuzzleTable([it for it in rb.puzzles("battlespace") if it.name == name]))
    for selector in clicks:
        table.click(selector)
    expect(table.page.locator(".rb-prompt")).to_contain_text("Solved in")
    expect(table.page.locator(".rb-prompt")).to_contain_text("★")
    table.page.close()
