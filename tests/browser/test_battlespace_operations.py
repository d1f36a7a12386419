import re

from playwright.sync_api import expect

IMPORTS = "import rulesbook as rb\nfrom rulesbook_widgets import *\nfrom rulesbook_widgets.battlespace import *"


def test_a_dropship_is_built_and_its_voyage_planned_by_clicking(lab):
    notebook = lab.open(IMPORTS, "yard = ShipDesigner()\nyard")
    page = notebook.page

    def type_in(label, text):
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_label(label, exact=True).press("Enter")
        notebook.settle()

    def choose(label, option):
        page.get_by_label(label, exact=True).select_option(label=option)
        notebook.settle()

    type_in("Name", "Mayfly")
    type_in("Tons", "1000")
    choose("Safe Thrust", "3")
    type_in("Armor tons", "40")
    expect(page.get_by_text("This frame bears 36 tons of armor, not 40.")).to_be_visible()
    type_in("Armor tons", "30")
    notebook.click("Add a weapon")
    expect(page.get_by_text("The design is legal.")).to_be_visible()
    assert notebook.evaluate("yard.design.masses['engine'], len(yard.design.bays)") == "(195, 4)"
    notebook.click("Save")
    assert '"name": "Mayfly"' in (lab.folder / "ship.json").read_text()

    notebook.click("Plan a voyage")
    choose("To a star of class", "M0")
    expect(page.get_by_text("the arrival is detected is 58.3%")).to_be_visible()
    notebook.click("Add DropShip damage")
    expect(page.get_by_role("row", name=re.compile("Planetary Landing"))).to_contain_text("41.7%")
    assert notebook.evaluate("yard.planner.form.values['DropShip']") == "'Mayfly'"


def test_a_dropship_is_shown_its_odds_and_brakes_onto_a_short_strip(lab):
    sides = "{'Us': bs.unit('Leopard', (0, 9), 'right', 1), 'Them': bs.unit('Union', (0, 36), landed=True)}"
    setup = f"bs.scenario({sides}, gravity=1, runway=450, landing_ground='paved surface', turn_limit=1)"
    panel = f"panel = PlayPanel(rb.new_game('battlespace', {setup}, seed=1))\npanel"
    notebook = lab.open(IMPORTS + "\nfrom rulesbook import battlespace as bs", panel)
    notebook.click("Roll for Initiative")
    notebook.click("Stay in this hex…")
    notebook.click("Fly here")
    expect(notebook.page.locator(".rb-prompt")).to_contain_text("Set it down")
    notebook.button("Brake and land").hover()
    expect(notebook.page.get_by_text("84% lands safely")).to_be_visible()
    notebook.click("Brake and land")
    notebook.press_blue()
    expect(notebook.page.locator(".rb-result")).to_contain_text("Leopard brakes")
