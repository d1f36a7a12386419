"""A scenario of one's own, from the editor to a friend's table."""

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from tests.browser.lab import announced, watch
from tests.browser.test_publishing import PLAY, linked

RECRUITS = {"battlefleet": "Miner", "galleons": "Dauntless", "battlespace": "Overlord", "ftcamp": "Sabre"}
PLACED = {"battlefleet": "Speed X", "ftcamp": "Course"}  # a box that a placed unit has


@pytest.fixture(scope="module")
def servers(chromium, tmp_path_factory):
    """The author's and the friend's, which share no files."""
    with (
        announced(PLAY, tmp_path_factory.mktemp("mine")) as mine,
        announced(PLAY, tmp_path_factory.mktemp("hers")) as hers,
    ):
        yield mine, hers


def browse(lab_server, address, query):
    page = lab_server.browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    errors = watch(page, f"http://{address.netloc}")
    page.goto(linked(address, query))
    return page, errors


def click(page, text):
    page.get_by_role("button", name=text, exact=True).first.click()


@pytest.mark.parametrize("game", rb.games())
def test_a_scenario_is_made_downloaded_and_played_in_a_fresh_browser(lab_server, servers, game, tmp_path):
    page, errors = browse(lab_server, servers[0], f"game={game}&tool=A+battle+of+your+own")
    roster = page.get_by_label("Roster")
    roster.select_option(label=roster.locator("option", has_text=RECRUITS[game]).first.text_content())
    click(page, "Add")
    expect(page.get_by_text("Click where it should start")).to_be_visible()
    pane = page.locator("[data-pane]").first
    pane.click(position={"x": pane.bounding_box()["width"] * 0.45, "y": pane.bounding_box()["height"] * 0.4})
    expect(page.get_by_label(PLACED.get(game, "Column"), exact=True)).to_be_visible()
    click(page, "Briefing")
    page.get_by_label("Name of the scenario").fill("The <b>Ambush</b>")
    page.get_by_label("Story").fill("They wait behind the moon.")
    click(page, "Goal")
    with page.expect_download() as download:
        page.locator(".rbw-card").get_by_role("button", name="Download").click()
    download.value.save_as(path := tmp_path / "ambush.json")
    page.context.close()
    made = rb.new_game(game, path)

    page, more_errors = browse(lab_server, servers[1], "")
    page.get_by_role("link", name="Open a file").click()
    expect(page.get_by_role("button", name="Upload")).to_be_in_viewport()
    with page.expect_file_chooser() as chooser:
        click(page, "Upload")
    chooser.value.set_files(path)
    table = page.locator(".rb-table")
    expect(table).to_contain_text("The <b>Ambush</b>")
    expect(table).to_contain_text("They wait behind the moon.")
    page.locator(".rb-go[data-do=sit]").click()
    for _ in range(2):
        move = table.get_attribute("data-move")
        page.locator(".rb-go[data-do=go]").click()
        expect(page.locator(f".rb-table:not([data-move='{move}']) .rb-go[data-do=go]")).to_be_visible()
    assert made.briefing.title == "The <b>Ambush</b>" and errors == more_errors == []
    page.context.close()
