"""Sky Galleons of Mars, by clicking."""

import re

from playwright.sync_api import expect

IMPORTS = "import rulesbook as rb\nfrom rulesbook_widgets import PlayPanel\nfrom rulesbook_widgets.galleons import *\n"


def is_true(notebook, expression):
    return notebook.evaluate(f"bool({expression})") == "True"


def test_the_map_and_the_explorer_answer_clicks(lab):
    position = 'sg.position(sg.ship("Sky Runner"), sg.ship("Aphid", at=(16, 9)))'
    shown = f'display(BattleMap(rb.new_game("galleons", {position})))\nexplorer = GunneryExplorer()\nexplorer'
    notebook = lab.open(f"{IMPORTS}from rulesbook import galleons as sg\n{shown}")
    page = notebook.page
    page.locator('[data-piece="Aphid"] .rb-craft').click()
    expect(page.get_by_text(re.compile("starboard: . guns"))).to_be_visible()
    page.locator('[data-pane="sky"]').get_by_text("33%").first.click(force=True)
    notebook.settle()
    assert is_true(notebook, "explorer._aim(explorer.distance.value, explorer.rise.value).lowest == 5")


def test_a_ship_is_designed_saved_and_sent_into_battle(lab):
    notebook = lab.open(IMPORTS + 'yard = Shipyard("Aphid")\nyard')
    page = notebook.page

    def enter(label, value):
        page.get_by_label(label, exact=True).fill(str(value))
        page.get_by_label(label, exact=True).press("Enter")
        notebook.settle()

    enter("Name", "Gadfly")
    enter("Engine size or turncranks", 3)
    expect(page.get_by_text("needs a bunker of at least 6")).to_be_visible()
    expect(notebook.button("Send into battle")).to_be_disabled()
    enter("Bunker", 6)
    expect(page.get_by_text("7 (35 knots)")).to_be_visible()
    expect(page.get_by_text("£24,220")).to_be_visible()
    notebook.click("Save")
    notebook.click("Export SVG")
    assert (
        "Gadfly" in (lab.folder / "my-ship.json").read_text() and "Gadfly" in (lab.folder / "my-ship.svg").read_text()
    )
    page.get_by_label("Against").select_option("Aphid")
    notebook.click("Send into battle")
    while not is_true(notebook, "'Gadfly fires' in repr(yard.panel.game.log) or yard.panel.game.outcome"):
        page.locator("[data-do=menu]").click()
        notebook.click("Play this phase for me")
    expect(page.get_by_text(re.compile("Gadfly (hits|misses)")).first).to_be_visible()
    assert notebook.evaluate("yard.panel.game.view('You').find('Gadfly').rated") == "7"
