from pathlib import Path

from playwright.sync_api import expect

SHIP = Path(__file__).parents[1] / "fixtures" / "megamek" / "pangolin.blk"


def test_an_uploaded_ship_lists_its_differences_and_is_saved_as_a_design(lab):
    notebook = lab.open("from rulesbook_widgets.battlespace import ShipDesigner\nShipDesigner()")
    page = notebook.page
    with page.expect_file_chooser() as chooser:
        notebook.button("Upload").click()
    chooser.value.set_files(SHIP)
    expect(page.get_by_text("How this design differs from pangolin.blk")).to_be_in_viewport()
    expect(page.get_by_text("the Inner Sphere Medium Laser stands in")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Pangolin (Mk II)")
    expect(page.get_by_text("The design is legal.")).to_be_visible()
    notebook.click("Save")
    assert '"name": "Pangolin (Mk II)"' in (lab.folder / "pangolin.json").read_text()
