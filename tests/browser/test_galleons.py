"""Sky Galleons of Mars, by clicking."""

import re
from ast import literal_eval

from playwright.sync_api import expect

from rulesbook.core.hexes import Hex

IMPORTS = "import rulesbook as rb\nfrom rulesbook_widgets import PlayPanel\nfrom rulesbook_widgets.galleons import *\n"


def is_true(notebook, expression):
    return notebook.evaluate(f"bool({expression})") == "True"


def play_to_the_end(notebook, panel):
    """Fire at every chance, and let the computer do the rest."""
    for _ in range(300):
        if is_true(notebook, f"{panel}.game.outcome"):
            return
        fire = notebook.button(re.compile("fire all that bear", re.IGNORECASE))
        (fire if fire.is_visible() else notebook.button("Play this phase for me")).click()
        notebook.settle()
    raise AssertionError("the battle did not end")


def test_scenario_2_is_played_to_its_end(lab):
    notebook = lab.open(IMPORTS + 'panel = PlayPanel(rb.new_game("galleons", "john-bulls-tyranny", seed=10))\npanel')
    for text in ("Roll for the wind", "Set up as shown", "No more orders"):
        notebook.click(text)
    while not is_true(notebook, "panel.board.step == 'move'"):
        notebook.click("Play this phase for me")
    aphid = "panel.game.view('British').units['Aphid']"
    there = Hex(*literal_eval(notebook.evaluate(f"tuple({aphid}.hex.step({aphid}.facing, 2))")))
    notebook.click_hex("panel.board.map", there)
    assert notebook.evaluate(f"{aphid}.hex") == repr(there)
    notebook.click("Aphid: climb")
    expect(notebook.page.get_by_text("Aphid: High (ceiling")).to_be_visible()
    notebook.click("Aphid: end move")
    play_to_the_end(notebook, "panel")
    expect(notebook.page.get_by_text(re.compile("Victory for (British|Irish)"))).to_be_visible()
    notebook.page.get_by_role("tab", name="Records").click()
    expect(notebook.page.get_by_role("img", name="Record sheet of Fenian Ram")).to_be_visible()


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
        notebook.click("Play this phase for me")
    expect(page.get_by_text(re.compile("Gadfly fires")).first).to_be_visible()
    assert notebook.evaluate("yard.panel.game.view('You').find('Gadfly').rated") == "7"
