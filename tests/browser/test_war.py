import re

from playwright.sync_api import expect

from rulesbook import battlefleet as bf

IMPORTS = (
    "import rulesbook as rb\nfrom rulesbook import battlefleet as bf\n"
    "from rulesbook_widgets import *\nfrom rulesbook_widgets.battlefleet import *"
)


def click_world(notebook, world):
    """The worlds are the last dots of the first figure."""
    dots = notebook.page.locator(".bqplot").first.locator(".dot")
    dots.nth(bf.WORLDS.index(world) - len(bf.WORLDS)).click()
    notebook.settle()


def test_three_turns_of_war_are_played_by_clicking_with_a_battle_among_them(lab):
    notebook = lab.open(IMPORTS, "panel = PlayPanel(rb.new_game('battlefleet', 'war', seed=21))\npanel")
    page, status = notebook.page, notebook.page.locator(".jp-OutputArea [role=heading]")

    def skip_to(words):
        while words not in status.inner_text():
            notebook.click("Play this phase for me")

    click_world(notebook, "Vesta")
    notebook.click("Post")
    for text in ("Finish, with the usual set-up for the rest", *["Spend nothing"] * 2, "Spend Political Points"):
        notebook.click(text)
    page.locator(".jp-OutputArea select:visible").first.select_option(label="Spend 3 through Agents 802 and 801")
    notebook.settle()
    expect(page.get_by_text("67% L/2")).to_be_visible()
    notebook.click("Spend")
    skip_to("Turn 2")
    click_world(notebook, "Vesta")
    click_world(notebook, "Juno")
    expect(page.get_by_text(re.compile("leaves Vesta for Juno: 102 million km, 1 turn"))).to_be_visible()
    notebook.click(re.compile(r"^Send \d+ miners and 5 transports to Juno"))
    notebook.click("Finish my orders")
    skip_to("Turn 3, Combat")
    notebook.click("Stand and fight")
    expect(page.get_by_text(re.compile(r"Battle of Juno: \d+ against \d+")).first).to_be_visible()
    notebook.click("Spread the loss, saving ships")
    skip_to("Turn 4")
    assert notebook.evaluate("sum(event.rule in ('10.12', '10.32') for event in panel.game.log)") == "1"
    assert notebook.evaluate("panel.board.chart.lines[0].x.tolist()") == "[1, 2, 3, 4]"
    page.get_by_role("tab", name="Records").click()
    expect(page.get_by_text("Fleet Status Chart", exact=True)).to_be_visible()


def test_the_orrery_and_the_launch_windows_answer_clicks(lab):
    notebook = lab.open(IMPORTS, "orrery = Orrery(turn=2)\norrery", "LaunchWindows()")
    page = notebook.page
    click_world(notebook, "Earth")
    click_world(notebook, "Ceres")
    expect(page.get_by_text("Earth to Ceres: 555 million km, 2 turns")).to_be_visible()
    page.get_by_label("Turn aside for").select_option(label="Pallas")
    expect(page.get_by_text("less 1 for lying above the Transit Line")).to_be_visible()
    expect(page.locator(".bqplot").first.get_by_text("Transit Line")).to_be_visible()
    page.locator(".widget-play button").first.click()
    expect(page.get_by_text(re.compile(r"^Turn ([5-9]|\d\d): "))).to_be_visible()
    page.locator(".widget-play button").nth(1).click()
    page.get_by_label("to", exact=True).last.select_option(label="Jupiter")
    expect(page.get_by_text("whenever you leave")).to_be_visible()


def test_a_battle_of_the_war_moves_to_the_tactical_plot_and_back(lab):
    fleets = "bf.fleet('Ares', 'Ceres', catapults=3), bf.fleet('Martians', 'Ceres', catapults=2, bases=1)"
    setup = f"bf.war_position({fleets}, martian_worlds=['Mars', 'Ceres'], phase='combat', tactical=True)"
    notebook = lab.open(IMPORTS, f"PlayPanel(rb.new_game('battlefleet', {setup}, seed=1))")
    for text in ("Begin", "Stand and fight", "Accept the default deployment"):
        notebook.click(text)
    expect(notebook.page.locator(".jp-OutputArea canvas:visible").first).to_be_visible()
    notebook.click("Hand this battle to the computer")
    expect(notebook.page.get_by_text("Victory at Ceres for")).to_be_visible()
    expect(notebook.page.locator(".rb-war").first).to_be_visible()
