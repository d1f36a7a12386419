import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.learn.table import PuzzleTable
from tests.browser.bare import BareTable

GO, SHRIKE = ".rb-go", "[data-piece=Shrike] .rb-craft"


def hex_named(name):
    return f'[data-place="{name}"]'


@pytest.mark.parametrize(
    ("name", "clicks"),
    [
        ("out-of-her-broadside", [hex_named(1317), hex_named(1317)]),
        ("the-upper-hand", ["text=↑ Climb", hex_named(1317), GO]),
        ("ramming-speed", [SHRIKE, SHRIKE, GO, "button:text-is('Ram Shrike')", GO, GO]),
    ],
)
def test_a_puzzle_is_solved_by_clicking(lab_server, name, clicks):
    table = BareTable(lab_server.browser, PuzzleTable([it for it in rb.puzzles("galleons") if it.name == name]))
    for selector in clicks:
        table.click(selector)
    expect(table.page.locator(".rb-prompt")).to_contain_text("Solved")
    table.page.close()
