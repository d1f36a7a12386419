import re

from playwright.sync_api import expect

IMPORTS = "from rulesbook_widgets.battlespace import *"


def test_the_benches_answer_clicks(lab):
    cells = "ToHitExplorer(9)", "BayPicker()", "DamageLab(points=22)", "ArcExplorer()", "MovePlotter()"
    notebook = lab.open(IMPORTS, *cells)
    page = notebook.page
    page.get_by_label("target evading").check()
    expect(page.get_by_text("Needs 10 or more on 2D6: 16.7%.")).to_be_visible()
    page.get_by_label("nose LRM: 2, heat 12").uncheck()
    expect(page.get_by_text("too hot by 4")).to_be_visible()
    notebook.click("Hit it")
    expect(page.get_by_text(re.compile("^4 down left column"))).to_be_visible()
    arcs = page.locator(".rb-easel").nth(1)
    arcs.scroll_into_view_if_needed()
    ship = arcs.locator("[data-piece=Firer] .rb-craft").bounding_box()
    page.mouse.click(ship["x"] + ship["width"] / 2, ship["y"] + 90)
    expect(arcs.get_by_text("aft-left, aft-right, aft")).to_be_visible()
    page.locator("[data-place]").nth(6).click()
    notebook.click("Fly here")
    expect(page.locator(".rb-stage")).to_have_text("Turn 2")
