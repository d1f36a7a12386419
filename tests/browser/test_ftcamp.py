import json

from playwright.sync_api import expect

CELL = "from rulesbook_widgets.ftcamp import Muster\n(muster := Muster())"
PIXEL = "list((p := muster.panel.presenter).viewer.camera(p.frame().picture.panes[0]).pixel({}))"


def test_a_referee_goes_from_the_form_to_a_corrected_slip(lab):
    notebook = lab.open(CELL)
    page = notebook.page

    def press(*texts):
        for text in texts:
            page.get_by_role("button", name=text, exact=True).click()
            notebook.settle()

    def on_plan(at):
        box, (x, y) = page.locator("[data-pane]").bounding_box(), json.loads(notebook.evaluate(PIXEL.format(at)))
        return box["x"] + x, box["y"] + y

    page.get_by_label("Dice").select_option(label="real, typed in")
    page.get_by_label("I am the referee").check()
    press("Start the battle", "Leave the table empty", "Take the south edge", "Play without drift")

    page.locator("[data-piece=Reserve] .rb-craft").hover()
    page.mouse.down()
    page.mouse.move(*on_plan((30, 50)), steps=3)
    page.mouse.up()
    press("Come in here", "Keep these entries", "Centre it here", "Centre it here", "Done placing", "Done placing")
    expect(page.locator(".rb-prompt")).to_contain_text("Blue rolls 1d6 for the arrival of Reserve")
    press("6", "Rolled 6")
    expect(page.locator(".rb-log")).to_contain_text("Reserve jumps in at (30, 50)")

    press("End orders", "End orders", "12 damage to Warden", "Mark 12 on Warden", "End reports", "Correct…")
    page.get_by_label("boxes").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".rb-log")).to_contain_text("Warden takes 2 damage")
    expect(page.locator(".rb-sheet")).to_be_focused()
