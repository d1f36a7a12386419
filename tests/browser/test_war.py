import re

from playwright.sync_api import expect

from rulesbook import battlefleet as bf

IMPORTS = (
    "import rulesbook as rb\nfrom rulesbook import battlefleet as bf\n"
    "from rulesbook_widgets import *\nfrom rulesbook_widgets.battlefleet import *"
)


def click_world(notebook, world):
    """The worlds are the last dots of the first figure."""
    dots = notebook.page.locator(".bqplot").first.locator(".dot")
    dots.nth(bf.WORLDS.index(world) - len(bf.WORLDS)).click()
    notebook.settle()


def test_the_orrery_and_the_launch_windows_answer_clicks(lab):
    notebook = lab.open(IMPORTS, "orrery = Orrery(turn=2)\norrery", "LaunchWindows()")
    page = notebook.page
    click_world(notebook, "Earth")
    click_world(notebook, "Ceres")
    expect(page.get_by_text("Earth to Ceres: 555 million km, 2 turns")).to_be_visible()
    page.get_by_label("Turn aside for").select_option(label="Pallas")
    expect(page.get_by_text("less 1 for lying above the Transit Line")).to_be_visible()
    expect(page.locator(".bqplot").first.get_by_text("Transit Line")).to_be_visible()
    page.locator(".widget-play button").first.click()
    expect(page.get_by_text(re.compile(r"^Turn ([5-9]|\d\d): "))).to_be_visible()
    page.locator(".widget-play button").nth(1).click()
    page.get_by_label("to", exact=True).last.select_option(label="Jupiter")
    expect(page.get_by_text("whenever you leave")).to_be_visible()
