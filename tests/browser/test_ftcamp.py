import json
import re

from playwright.sync_api import expect

CELL = "from rulesbook_widgets.ftcamp import Muster\n(muster := Muster())"


def on_plan(notebook, at):
    """The page's pixel for a point on the table, itself a Python expression."""
    plan = notebook.page.locator(".rulesbook-table-plan")
    plan.scroll_into_view_if_needed()
    box, (x, y) = plan.bounding_box(), json.loads(notebook.evaluate(f"list(muster.panel.board.sketch.pixel({at}))"))
    return box["x"] + x, box["y"] + y


def drag(notebook, start, end):
    mouse = notebook.page.mouse
    mouse.move(*on_plan(notebook, start))
    mouse.down()
    mouse.move(*on_plan(notebook, end), steps=3)
    mouse.up()
    notebook.settle()


def test_a_battle_from_the_form_to_the_score(lab):
    notebook = lab.open(CELL)
    page = notebook.page

    def click(*texts):
        for text in texts:
            notebook.click(text)

    def choose(label):
        page.locator("select:visible", has=page.locator("option", has_text=label)).select_option(label=label)
        notebook.settle()

    def enter_roll(total):
        if notebook.button(f"Rolled {total}").is_visible():
            click(f"Rolled {total}")
        else:
            choose(f"Rolled {total}")
            click("Choose")

    page.get_by_label("Points", exact=True).last.fill("300")
    choose("real, typed in")
    page.get_by_label("I am practising alone").check()
    click("Start the battle", "Leave the table empty", "Take the west edge", "Play without drift")
    drag(notebook, "muster.panel.board.handles[0][1]", (30, 50))
    click("Done")
    page.mouse.click(*on_plan(notebook, (0, 20)))
    notebook.settle()
    click("Done", "Make my rolls")
    enter_roll(6)
    expect(page.get_by_text("Reserve jumps in at (30, 50)")).to_be_visible()

    drag(notebook, "muster.panel.board.view.craft['Lance'].at", (10, 24))
    expect(page.get_by_text("Lance will end its move at (10, 24)")).to_be_visible()
    for _ in range(3):
        click("Charge Dart", "Done", "Done")
    choose("Jump Dart out")
    expect(page.get_by_text("91% Success")).to_be_visible()
    click("Give the FTL order", "Done")
    enter_roll(9)
    expect(page.get_by_text("Dart tries to jump: roll 9: Success")).to_be_visible()

    page.mouse.click(*on_plan(notebook, "muster.panel.board.view.craft['Warden'].at"))
    notebook.settle()
    choose("24 damage to Warden")
    click("Mark damage", "Done")
    expect(page.get_by_role("heading", name=re.compile("Best score for Blue.*Blue 1.58, Orange 0.00"))).to_be_visible()
