import shutil
from pathlib import Path

import pytest
from rulesbook_widgets.battlespace import ShipDesigner
from rulesbook_widgets.files.saved_work import widget_for

from rulesbook.battlespace.construction import BLUEPRINTS, load_blk, load_blueprint
from rulesbook.core.files import Document, read_document

FOLDER = Path(__file__).parents[1] / "fixtures" / "megamek"


def press(designer, button, path=None):
    if path:
        designer.files.name.value = str(path)
    getattr(designer.files, f"{button}_button").click()
    return designer.files.message.value


@pytest.mark.parametrize("name", ["pangolin.blk", "pangolin.txt"])
def test_saving_goes_beside_the_file_and_never_over_it(tmp_path, name):
    original, earlier = Path(shutil.copy(FOLDER / "pangolin.blk", tmp_path / name)), tmp_path / "earlier.json"
    designer = ShipDesigner()
    press(designer, "save", earlier)
    assert "Opened" in press(designer, "load", original) and "ISLongTom" in designer.differences.text.value
    assert "Saved" in press(designer, "save")
    assert load_blueprint(tmp_path / "pangolin.json") == load_blk(original).blueprint
    assert "already exists" in press(designer, "save", earlier)
    for button in ("save", "replace"):
        assert "is for another program" in press(designer, button, original)
    assert original.read_bytes() == (FOLDER / "pangolin.blk").read_bytes()
    press(designer, "load", earlier)
    assert (designer.design, designer.differences.text.value) == (BLUEPRINTS["Picket"], "")


def test_the_home_page_opens_one_whose_names_stay_text_and_which_fits_the_form():
    content = (FOLDER / "bittern.blk").read_bytes().replace(b"ISMobileHPG", b"<img src=x>")
    designer = widget_for(Document("<i>.BLK", content))
    shown = designer.differences.text.value
    assert "&lt;img src=x&gt;" in shown and "<img" not in shown and "<i>" not in shown
    rebuilt = designer.build(designer.form.values)
    assert (rebuilt.masses, set(rebuilt.bays)) == (designer.design.masses, set(designer.design.bays))

    tank = Document("tank.blk", content.replace(b"Warship", b"Tank"))
    designer.files._try(lambda: designer.files.take(tank))
    assert "Only DropShips" in designer.files.message.value
    assert (designer.design.name, designer.differences.text.value) == ("Bittern", shown)


def test_the_differences_come_back_with_the_draft():
    designer = ShipDesigner()
    press(designer, "load", FOLDER / "pangolin.blk")
    designer.form.controls["name"].value = "Armadillo"
    again = widget_for(read_document(designer.drafts.keeper.path))
    assert again.design.name == "Armadillo" and "ISLongTom" in again.differences.text.value
    assert again.differences.text.value == designer.differences.text.value
