from xml.etree import ElementTree

from tests.widgets.samples import Boat, Boatyard, Gun


def test_the_budget_and_faults_follow_the_form():
    yard = Boatyard()
    guns = yard.form.lists["guns"]
    guns.add_button.click()
    guns.lines[1].controls["kind"].value = "heavy"
    assert "50 of 40 tons, 10 over" in yard.summary.value
    assert "She is too heavy." in yard.summary.value
    assert yard.battle_button.disabled
    guns.remove(0)
    assert yard.design.guns == (Gun("heavy", 1),)
    assert not yard.battle_button.disabled


def test_what_the_form_cannot_show_survives_loading_editing_and_saving(tmp_path):
    yard, path = Boatyard(), tmp_path / "boat.json"
    path.write_bytes(yard.write(Boat("<Odd>", 99, guns=(Gun("laser", -1, "turret"),)), path.name))
    yard.files.load(path)
    yard.form.controls["has_ram"].value = True
    yard.files.save(path)
    assert yard.read(path.read_bytes(), path.name) == Boat("<Odd>", 99, True, (Gun("laser", -1, "turret"),))


def test_a_field_that_does_not_apply_is_hidden():
    yard = Boatyard()
    yard.form.controls["hull"].value = 1
    assert yard.form.controls["has_ram"].layout.display == "none"


def test_the_sheet_is_exported_as_svg_only(tmp_path):
    yard = Boatyard()
    for name in ("boat.svg", "boat.json"):
        yard.sheet.files.name.value = str(tmp_path / name)
        yard.sheet.files.save_button.click()
    assert "Gnat" in ElementTree.parse(tmp_path / "boat.svg").getroot().itertext()
    assert not (tmp_path / "boat.json").exists()


def test_a_new_battle_closes_the_last():
    yard = Boatyard()
    yard.battle_button.click()
    first = yard.panel
    yard.battle_form.controls["seed"].value = 7
    yard.battle_button.click()
    assert first.comm is None
    assert yard.panel.game.seed == 7
