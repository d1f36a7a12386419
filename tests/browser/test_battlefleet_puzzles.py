"""Puzzles of BattleFleet's battle, solved by real clicks and drags."""

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.learn.table import PuzzleTable
from tests.browser.bare import BareTable


@pytest.fixture
def table(lab_server):
    table = BareTable(lab_server.browser, PuzzleTable(rb.puzzles("battlefleet", "00-learn-to-play")))
    yield table
    table.page.close()


def middle(table, selector):
    box = table.page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_square(table, pane, square):
    table.page.mouse.click(*middle(table, f"[data-pane={pane}] [data-place='{square}']"))
    table.settle()


def test_a_cube_is_reached_on_two_maps_a_ship_is_stopped_and_a_target_is_picked(table):
    page, prompt = table.page, table.page.locator(".rb-prompt")
    table.click("[data-value=two-maps]")
    click_square(table, "above", (-2, -2))
    table.click(".rb-go")
    expect(prompt).to_contain_text("has ended at (-2, -2, 0)")
    table.click(".rb-go")
    click_square(table, "above", (-2, -2))
    click_square(table, "side", (-2, 2))
    table.click(".rb-go")
    expect(prompt).to_contain_text("Solved in 1 order.")

    table.click("[data-value=arrive-and-stay]")
    click_square(table, "above", (-3, -1))
    table.click(".rb-go")
    page.mouse.move(*middle(table, "[data-pane=above] [data-grip]"))
    page.mouse.down()
    page.mouse.move(*middle(table, "[data-pane=above] [data-place='(-3, -1)']"), steps=3)
    page.mouse.up()
    table.settle()
    table.click(".rb-go")
    expect(prompt).to_contain_text("Solved in 2 orders.")

    table.click("[data-value=pick-your-target]")
    page.mouse.click(*middle(table, "[data-pane=above] [data-piece='203'] .rb-craft"))
    table.settle()
    table.click(".rb-go")
    expect(prompt).to_contain_text("Solved in 1 order.")
