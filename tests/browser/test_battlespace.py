import re

from playwright.sync_api import expect

from rulesbook.core.hexes import Hex

IMPORTS = "import rulesbook as rb\nfrom rulesbook_widgets import *\nfrom rulesbook_widgets.battlespace import *"


def test_the_duel_is_played_to_its_end_by_clicking(lab):
    notebook = lab.open(IMPORTS, "panel = PlayPanel(rb.new_game('battlespace', 'dropship-duel', seed=5))\npanel")
    page, status = notebook.page, notebook.page.locator(".jp-OutputArea [role=heading]")
    notebook.click("Roll for Initiative")
    notebook.click_hex("panel.board.map", Hex.at(10, 11))
    expect(page.get_by_text("So far it speeds up by 1, flies 3.")).to_be_visible()
    notebook.click("Turn left")
    notebook.click("Undo")
    notebook.click("Coast and end the move")
    assert notebook.evaluate("str(panel.board.view.units['Resolute'].hex)") == "'1011'"
    salvos = 0
    while "battle over" not in (stage := status.inner_text()):
        is_shot = "Declare the attacks" in stage and notebook.button("Fire at Akatsuki").is_visible()
        notebook.click("Fire at Akatsuki" if is_shot else "Play this phase for me")
        salvos += is_shot
    expect(status).to_contain_text("Victory for")
    assert salvos > 2
    page.get_by_text("Record sheet of the selected unit").click()
    notebook.click("Export SVG")
    assert "Critical damage" in (lab.folder / "record-sheet.svg").read_text()


def test_the_benches_answer_clicks(lab):
    notebook = lab.open(
        IMPORTS, "ToHitExplorer(9)", "BayPicker()", "DamageLab(points=22)", "arcs = ArcExplorer()\narcs"
    )
    page = notebook.page
    page.get_by_label("target evading").check()
    expect(page.get_by_text("Needs 10 or more on 2D6: 16.7%.")).to_be_visible()
    page.get_by_label("nose LRM: 2, heat 12").uncheck()
    expect(page.get_by_text("too hot by 4")).to_be_visible()
    notebook.click("Hit it")
    expect(page.get_by_text(re.compile("^4 down left column"))).to_be_visible()
    notebook.click_hex("arcs.map", Hex.at(22, 18))
    expect(page.get_by_text("aft-left, aft-right, aft")).to_be_visible()
