from playwright.sync_api import expect

import rulesbook as rb

CELL = """import rulesbook as rb
from rulesbook_widgets import HouseRulesEditor
(editor := HouseRulesEditor("battlefleet"))"""


def test_a_set_is_made_by_clicking_and_played_with(lab):
    notebook = lab.open(CELL)
    page = notebook.page
    page.get_by_label("Name", exact=True).fill("Club night")
    page.get_by_label("A Fire Group takes nothing off the range").check()
    page.get_by_role("tab", name="Figures").click()
    page.get_by_label("Table", exact=True).select_option(label=f"{rb.table('battlefleet', 'ships').title} (ships)")
    expect(page.get_by_text("Base, Laser", exact=True)).to_be_visible()
    page.get_by_placeholder("your figure").fill("9")
    notebook.click("Change it")
    expect(page.get_by_role("gridcell", name="9v")).to_be_visible()
    notebook.click("Play with these")
    notebook.click("Start")
    notebook.press_blue()
    notebook.click("House rules")
    expect(page.get_by_role("dialog", name="House rules: Club night")).to_contain_text("Base, Laser → 9")
    game = "(game := editor.launcher.panel.game).options.no_group_bonus_at_missiles, game.figures.variants[0].value"
    assert notebook.evaluate(game) == "(True, '9')"
    later = "rb.new_game('battlefleet', 'vesta').figures.variants"
    assert notebook.evaluate(f"len(game.now.history()) > 1, {later}") == "(True, ())"
