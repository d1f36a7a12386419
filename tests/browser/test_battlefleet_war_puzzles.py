import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.learn.table import PuzzleTable
from tests.browser.bare import BareTable

GO = ".rb-go"


def piece(key):
    return f'[data-piece="{key}"] .rb-craft'


def dial(name, value):
    return f'[data-do="dial:{name}"][data-value="{value}"]'


@pytest.mark.parametrize(
    ("name", "clicks"),
    [
        ("mind-the-shop", [piece("Ares at Earth"), piece("Ceres"), dial("catapults", 0), GO, GO]),
        ("intercept", [piece("A1"), piece("Ceres"), GO, GO]),
        ("the-shell-game", [piece("A2"), piece("A1"), dial("miners", 0), GO, GO]),
        ("let-the-wrecks-pay", [piece(104), dial("points", 2), GO, piece(105), dial("points", 2), GO]),
    ],
)
def test_a_puzzle_is_solved_by_clicking(lab_server, name, clicks):
    table = BareTable(lab_server.browser, PuzzleTable([it for it in rb.puzzles("battlefleet") if it.name == name]))
    for selector in clicks:
        table.click(selector)
    expect(table.page.locator(".rb-prompt")).to_contain_text("Solved in")
    table.page.close()
