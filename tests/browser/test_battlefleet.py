import re

from playwright.sync_api import expect

IMPORTS = (
    "import rulesbook as rb\nfrom rulesbook import battlefleet as bf\n"
    "from ipywidgets.widgets.widget import _instances\n"
    "from rulesbook_widgets import *\nfrom rulesbook_widgets.battlefleet import *"
)


def test_first_pallas_is_played_to_its_victory_level_by_clicking(lab):
    notebook = lab.open(IMPORTS, "panel = PlayPanel(rb.new_game('battlefleet', 'first-pallas', seed=33))\npanel")
    page, status = notebook.page, notebook.page.locator(".jp-OutputArea [role=heading]")
    notebook.click("Stay and fight")
    notebook.click("Accept the default deployment")
    for axis, change in (("x", "1"), ("y", "-1"), ("z", "-1")):
        page.get_by_label(axis, exact=True).first.select_option(label=change)
        notebook.settle()
    notebook.click(re.compile(r"^Burn 101, .* by \(\+1, -1, -1\)"))
    notebook.click("Finish burns; the rest coast")
    assert notebook.evaluate("{s.velocity for s in panel.board.view.fleet('Ares')}") == "{(1, -1, -1)}"
    shots = 0
    while "battle over" not in (stage := status.inner_text()):
        is_shot = "Your Fire Segment" in stage and shots < 3
        notebook.click("Fire" if is_shot else "Play this phase for me")
        shots += is_shot
    expect(status).to_contain_text(re.compile(r"(Decisive|Moderate|Marginal) Victory for"))
    page.get_by_role("tab", name="Records").click()
    expect(page.locator(".rb-record del").first).to_be_visible()
    assert shots == 3


def test_selecting_in_one_view_selects_in_all(lab):
    setup = "bf.position(bf.ship(301, at=(-4, 2, 3)), bf.ship(401, 'Martians'), bf.ship(302, at=(4, -2, -3)))"
    notebook = lab.open(IMPORTS, f"plot = TacticalPlot(rb.new_game('battlefleet', {setup}))\nplot")
    for display, index, number in ((0, 0, 301), (1, 1, 302)):
        notebook.page.locator(".bqplot").nth(display).locator(".dot").nth(index).dispatch_event("click")
        expect(notebook.page.get_by_text(f"Transport {number} at")).to_be_visible()
    notebook.page.get_by_text("B401").first.click(force=True)  # its label in the 3D view
    expect(notebook.page.get_by_text("Base 401 at")).to_be_visible()
    assert notebook.evaluate("plot.views.plot.selected") == "(401,)"


def test_the_table_explorer_and_an_exercise_answer_clicks(lab):
    question = "exercise('Range?', bf.true_distance((2, 4, 1)), hint='h', working='w')"
    notebook = lab.open(IMPORTS, "TableExplorer('battlefleet', 'laser', 7, 3, 3)", question)
    result = notebook.page.get_by_role("status").filter(has_text="Result:")
    notebook.page.locator("tr:has([aria-selected=true])").get_by_role("gridcell").last.click()
    expect(result).to_contain_text("house")
    notebook.click("Roll")
    expect(result).to_contain_text("Rolled first die")
    notebook.page.get_by_placeholder("Your answer").fill("5")
    notebook.click("Check")
    expect(notebook.page.get_by_text("✓ Right.")).to_be_visible()


def test_running_a_widget_cell_twenty_times_leaks_nothing(lab):
    notebook = lab.open(IMPORTS, "PlayPanel(rb.new_game('battlefleet', 'first-pallas', seed=1))")
    after_one = notebook.evaluate("len(_instances)")
    notebook.click("Stay and fight")
    notebook.click("Accept the default deployment")
    for _ in range(20):
        notebook.run_all()
    assert notebook.evaluate("len(_instances)") == after_one
    expect(notebook.button("Stay and fight")).to_be_visible()
