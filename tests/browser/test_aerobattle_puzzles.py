import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.core import Hex
from rulesbook.learn.table import PuzzleTable
from tests.browser.bare import BareTable

GO = ".rb-go"


def place(column, row):
    return f'[data-place="{Hex.at(column, row)}"]'


def button(text):
    return f'button:text-is("{text}")'


@pytest.mark.parametrize(
    ("name", "clicks"),
    [
        ("flight-deck", [button("Launch Corsairs"), place(18, 9), GO]),
        ("about-face", [place(12, 7), button("S"), button("high"), GO]),
        ("line-them-up", [place(5, 5), button("low"), GO, "[data-piece=Scorpion]", GO]),
    ],
)
def test_a_puzzle_is_solved_by_clicking(lab_server, name, clicks):
    table = BareTable(lab_server.browser, PuzzleTable([it for it in rb.puzzles("battlespace") if it.name == name]))
    for selector in clicks:
        table.click(selector)
    expect(table.page.locator(".rb-prompt")).to_contain_text("Solved in")
    table.page.close()
