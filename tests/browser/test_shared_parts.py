from pathlib import Path

from playwright.sync_api import expect

from rulesbook.core.hexes import Hex
from tests.widgets.samples import HILL, STACK

SAMPLES = Path(__file__).parents[1].joinpath("widgets", "samples.py").read_text()


def test_the_hex_map_and_the_designer_answer_clicks(lab):
    make_map = "from rulesbook_widgets.hexes.live_map import HexMap\nheard = []\n"
    notebook = lab.open(SAMPLES, make_map + "(board := HexMap(picture(), heard.append, heard.append))", "Boatyard()")
    expect(notebook.page.locator(".rulesbook-hex-map").get_by_text("Kite +1")).to_be_visible()
    for place in (HILL, HILL, STACK, Hex.at(24, 13)):
        notebook.click_hex("board", place)
    assert notebook.evaluate("[str(thing) for thing in heard]") == "['1604', '1604', 'upper', '2413']"

    notebook.click("Add a gun")
    expect(notebook.page.get_by_text("20 of 40 tons")).to_be_visible()
    notebook.click("Remove")
    expect(notebook.page.get_by_text("10 of 40 tons")).to_be_visible()
    notebook.click("Send into battle")
    expect(notebook.button("Undo")).to_be_visible()
