from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1].joinpath("widgets", "samples.py").read_text()


def test_the_designer_answers_clicks(lab):
    notebook = lab.open(SAMPLES, "Boatyard()")
    notebook.click("Add a gun")
    expect(notebook.page.get_by_text("20 of 40 tons")).to_be_visible()
    notebook.click("Remove")
    expect(notebook.page.get_by_text("10 of 40 tons")).to_be_visible()
    notebook.click("Send into battle")
    expect(notebook.page.locator(".rb-table .rb-go")).to_be_visible()
