"""The referee's widgets, driven from Python."""

from dataclasses import replace

import pytest
from rulesbook_widgets.battlespace import LedgerBook, ShipDesigner, VoyagePlanner

from rulesbook import battlespace as bs
from rulesbook.battlespace import construction as yard


def test_the_designer_shows_each_blueprint_without_changing_it():
    designer = ShipDesigner()
    guns = [yard.Armament("ER PPC"), yard.Armament("Clan ER PPC")]
    mixed = replace(yard.BLUEPRINTS["Picket"], weapons=guns, cargo_bays=2, cargo_split=[40.5])
    for plan in (*yard.BLUEPRINTS.values(), mixed):
        designer.show(plan)
        assert designer.build(designer.form.values) == plan


def test_the_designer_follows_edits_and_asks_for_figures(tmp_path):
    designer = ShipDesigner()
    controls = designer.form.controls
    controls["kind"].value = "aerodyne"
    assert [group.arc for group in designer.design.weapons] == ["nose", "left wing", "right wing"]
    controls["tons"].value = -1
    assert "100 to 35000" in designer.summary.value and designer.battle_button.disabled
    designer.show(yard.HUNTER)
    designer.ask_button.click()
    for line in designer.form.lists["supplied"].lines:
        line.controls["value"].value = 100
    assert yard.maintenance_values(designer.design).weapons == 2_030
    controls["name"].value = "<b>Hunter</b>"
    designer.files.save(tmp_path / "ship.json")
    designer.send_into_battle()
    assert "<b>Hunter" not in designer.sheet.still_svg()
    assert designer.panel.game.view("Yours").units["<b>Hunter</b>"].craft.design == yard.build(
        yard.load_blueprint(tmp_path / "ship.json")
    )


def test_the_planner_follows_damage_and_explains_a_refusal():
    planner = VoyagePlanner()
    planner.form.lists["DropShip damage"].add_button.click()
    assert float(planner.voyage.legs[-1].risk) == pytest.approx(15 / 36)
    planner.form.controls["gravities"].value = 0
    assert planner.voyage is None and "0.001 to 20" in planner.report.value


def test_the_planner_offers_a_load_only_to_a_tug_and_a_runway_only_to_wings():
    planner = VoyagePlanner()
    controls = planner.form.controls
    controls["load"].value, controls["runway"].value = "Overlord", 450
    last_steps = {}
    for ship in ("Union", "Leopard", "Tug"):
        controls["DropShip"].value = ship
        last_steps[ship] = planner.voyage.legs[-1].name
    assert list(last_steps.values()) == ["Land", "Brake and land", "Undock and push Overlord across at 0.5 G"]


def test_the_ledger_runs_undoes_and_reopens(tmp_path):
    book = LedgerBook(bs.new_craft("Union"))
    assert "Weapons is a house figure" in book.house_mark.value and "Inner Sphere PPC" in book.house_mark.value
    book.mark("nose armor")
    book.form.controls["weapons"].value = 2_000
    book.run_week()
    week = book.ledger
    assert week.weeks[0].mended == ("nose armor",) and week.upkeep[2:] == (2_000, ()) and not book.house_mark.value
    week.save(tmp_path / "ledger.json")
    book.undo_button.click()
    assert not book.ledger.weeks
    book.run_week()
    assert book.ledger == week
    other = LedgerBook()
    other.files.load(tmp_path / "ledger.json")
    assert other.ledger == week and other.form.values["weapons"] == 2_000


def test_the_ledger_keeps_a_squadron_and_its_casualties():
    book = LedgerBook(bs.new_craft("Shilone", "Reds").with_armor("hull", 20))
    assert "hull armor" not in book.outlook.value
    book.form.controls["casualties"].value = 3
    assert "0 to 2" in book.outlook.value
    book.form.controls["casualties"].value = 2
    assert "200,000 C-bills a box" in book.outlook.value
    book.run_week()
    assert book.ledger.craft.fighters == 5 and book.form.values["casualties"] == 1
