from playwright.sync_api import expect

IMPORTS = (
    "import rulesbook as rb\nfrom rulesbook import battlefleet as bf\n"
    "from ipywidgets.widgets.widget import _instances\n"
    "from rulesbook_widgets import *\nfrom rulesbook_widgets.battlefleet import *"
)


def test_a_burn_is_dragged_and_flown_in_flight_school(lab):
    notebook = lab.open(IMPORTS, "school = FlightSchool()\nschool")
    page = notebook.page
    expect(grip := page.locator("[data-pane=side] [data-grip]")).to_be_visible()
    notebook.settle()  # the pane is drawn again once it has been measured
    grip.hover(force=True)
    page.mouse.down()
    page.locator("[data-pane=side] [data-place='(-5, -3)']").hover(force=True)
    page.mouse.up()
    expect(page.get_by_text("would take you to (-5, -1, -3)")).to_be_visible()
    notebook.click("Burn and move")
    assert notebook.evaluate("school.ship.velocity") == "(2, 3, 1)"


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


def test_running_a_widget_cell_five_times_leaks_nothing(lab):
    notebook = lab.open(IMPORTS, "PlayPanel(rb.new_game('battlefleet', 'first-pallas', seed=1))")
    expect(notebook.page.locator("[data-slot=solid] canvas").first).to_be_visible()
    after_one = notebook.evaluate("len(_instances)")
    notebook.click("Stay and fight")
    notebook.click("Accept the usual places")
    for _ in range(5):
        notebook.run_all()
    expect(notebook.button("Stay and fight")).to_be_visible()
    expect(notebook.page.locator("[data-slot=solid] canvas").first).to_be_visible()
    assert notebook.evaluate("len(_instances)") == after_one
