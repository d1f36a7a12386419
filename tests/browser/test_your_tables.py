from playwright.sync_api import expect

CELL = """import rulesbook as rb
from rulesbook_widgets import TableExplorer
TableExplorer("ftcamp", "terrain", 15, "system")"""


def test_a_figure_typed_into_the_explorer_counts_in_later_cells(lab):
    notebook = lab.open(CELL)
    notebook.page.get_by_placeholder("as your copy prints it").fill("Planetoid")
    notebook.click("Use my figure")
    expect(notebook.page.get_by_text("It counts in odds and in new games")).to_be_visible()
    figure = "(cell := rb.table('ftcamp', 'terrain').cell(15, 'system')).value, cell.source"
    assert notebook.evaluate(figure) == "('planetoid', 'owner')"
    notebook.click("Use the shipped figure")
    assert notebook.evaluate(figure) == "('asteroids', 'house')"
