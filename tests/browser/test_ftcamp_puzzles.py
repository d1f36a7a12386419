import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.learn.table import PuzzleTable
from tests.browser.bare import BareTable

GO = ".rb-go"


@pytest.mark.parametrize(
    ("name", "clicks"),
    [
        ("over-the-edge", ['[data-place="(24.0, 0)"], [data-place="(24, 0)"]', GO]),
        ("hard-over", ['[data-place="12"]', GO]),
        ("finish-her", ["[data-piece=Warden] .rb-craft", '[aria-label="6 damage to Warden"]', GO, GO]),
    ],
)
def test_a_puzzle_is_solved_by_clicking(lab_server, name, clicks):
    table = BareTable(lab_server.browser, PuzzleTable([it for it in rb.puzzles("ftcamp") if it.name == name]))
    for selector in clicks:
        table.click(selector)
    expect(table.page.locator(".rb-prompt")).to_contain_text("Solved in 1 order")
    table.page.close()
