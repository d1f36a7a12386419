"""The shared look, in both themes and on small screens."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import announced, watch
from tests.browser.test_publishing import PLAY, linked, page  # noqa: F401
from tools.screenshot import DARK

IMPORTS = """import ipywidgets as w
from rulesbook_widgets import *
from rulesbook_widgets.battlespace import LedgerBook, ShipDesigner, VoyagePlanner
from rulesbook_widgets.galleons import Shipyard"""
SHEET = "from rulesbook.tabletop.svg import Svg\nSvg(80, 40, 'A sheet')"
LAPTOP, TABLET = {"width": 1366, "height": 768}, {"width": 768, "height": 1024}
LIGHT_CARD, DARK_CARD, DARK_PAPER = "rgb(255, 255, 255)", "rgb(24, 32, 49)", "rgb(16, 22, 35)"
SHEETS = "[...document.querySelectorAll('style')].filter(sheet => sheet.textContent.includes('.rbw-card')).length"


def test_one_stylesheet_follows_the_theme_and_leaves_other_widgets_alone(lab):
    notebook = lab.open(IMPORTS, "Shipyard()", "Practice()", "w.Button(description='Not ours')", SHEET)
    tab, ours = notebook.page, notebook.button("Save")
    expect(ours).to_have_css("background-color", LIGHT_CARD)
    expect(ours).to_have_css("border-radius", "8px")
    expect(notebook.button("Not ours")).to_have_css("border-radius", "2px")
    expect(tab.locator(".rb-paper")).to_have_css("filter", "none")
    assert tab.evaluate(SHEETS) == 1
    tab.evaluate(DARK)
    expect(ours).to_have_css("background-color", DARK_CARD)
    for sheet in (".rb-paper", ".jp-RenderedSVG img"):
        expect(tab.locator(sheet)).to_have_css("filter", "invert(1) hue-rotate(180deg)")

    tab.evaluate("async () => { await jupyterapp.commands.execute('docmanager:save'); }")
    assert not any("rbw-card" in path.read_text() for path in lab.folder.glob("*.ipynb"))
    tab.reload()
    expect(ours).to_have_css("border-radius", "8px")
    tab.evaluate(
        "async () => { await jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Light'}); }"
    )
    expect(ours).to_have_css("background-color", LIGHT_CARD)


def test_a_fraction_is_left_in_its_box_and_refused(lab):
    notebook = lab.open(IMPORTS, "Shipyard()")
    box = notebook.page.get_by_label("Hull size")
    box.fill("2.5")
    box.press("Enter")
    expect(notebook.page.get_by_text("Hull size must be a whole number, not 2.5.")).to_be_visible()
    expect(box).to_have_value("2.5")
    expect(notebook.button("Send into battle")).to_be_disabled()


def test_on_a_tablet_each_tool_fits_and_has_its_result_beside_its_inputs(lab):
    notebook = lab.open(IMPORTS, "Shipyard()", "ShipDesigner()", "LedgerBook()", "VoyagePlanner()")
    notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
    notebook.page.set_viewport_size(TABLET)
    expect(notebook.page.locator(".rbw-beside")).to_have_count(4)
    notebook.settle()
    for desk in notebook.page.locator(".rbw-beside").all():
        columns = desk.locator(".rbw-column").all()
        inputs, results = (column.bounding_box() for column in columns)
        assert inputs["y"] == results["y"] and results["x"] + results["width"] < TABLET["width"]
        assert all(column.evaluate("column => column.scrollWidth <= column.clientWidth") for column in columns)


def test_the_keyboard_alone_picks_a_cell_passing_over_empty_ones(lab):
    notebook = lab.open(IMPORTS, "explorer = TableExplorer('battlespace', 'craft-armor')\nexplorer")
    grid = notebook.page.get_by_role("grid")
    grid.focus()
    for key in ("End", *["ArrowUp"] * 4, *["ArrowLeft"] * 5):
        notebook.page.keyboard.press(key)
    notebook.settle()
    assert notebook.evaluate("explorer.chosen") == "('Cameron', 'nose')"
    expect(grid).to_be_focused()
    grid.scroll_into_view_if_needed()
    expect(grid.locator("[aria-selected=true]")).to_be_in_viewport(ratio=0.9)


def start_by_keyboard(tab):
    tab.get_by_role("radio").first.focus()
    tab.keyboard.press("ArrowDown")
    expect(tab.get_by_role("heading", name="John Bull's Tyranny", exact=True)).to_be_visible()
    tab.get_by_role("button", name="Start", exact=True).press("Enter")
    expect(tab.get_by_role("button", name="New game…")).to_be_visible()
    expect(tab.get_by_role("button", name="Start", exact=True)).to_be_hidden()
    expect(tab.locator(".rb-table")).to_be_in_viewport(ratio=0.99)


def test_a_new_game_comes_wholly_into_view_in_lab(lab):
    notebook = lab.open(IMPORTS, "Launcher('galleons')", "Practice()")
    notebook.page.set_viewport_size(LAPTOP)
    start_by_keyboard(notebook.page)
    notebook.page.locator(".rb-go").press("x")  # Lab's key for cutting a cell
    notebook.settle()
    expect(notebook.page.locator(".jp-Cell")).to_have_count(3)


def test_the_app_follows_a_dark_system_and_gives_a_game_the_window(page, tmp_path):  # noqa: F811
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="dark")
    with announced([*PLAY, "galleons"], tmp_path) as address:
        errors = watch(page, f"http://{address.netloc}")
        page.goto(linked(address, "game=galleons&tool=Set+up+a+game"))
        expect(page.locator("body")).to_have_css("background-color", DARK_PAPER)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        start_by_keyboard(page)
        assert page.locator(".rb-table").bounding_box()["width"] == pytest.approx(LAPTOP["width"], abs=40)
        page.emulate_media(color_scheme="light")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
        assert errors == []
