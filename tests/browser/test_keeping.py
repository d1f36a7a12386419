"""A game outlives its kernel, its page and its cell, and files travel by upload and download."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.core.files import MAX_BYTES
from rulesbook.core.keeping import FOLDER, saved_work
from tests.browser.lab import IDLE, announced, watch
from tests.browser.test_publishing import PLAY, linked, page, play_to_the_burns  # noqa: F401

IMPORTS = "import os, rulesbook as rb\nfrom rulesbook import battlefleet as bf\nfrom rulesbook_widgets import *"
# The position, the seats, and all that the seat knows.
EVERYTHING = "str([panel.game.now.state, panel.game.seating, panel.sitting.seat.report() | {'moment': ''}])"
LOST = "lost its connection"


def panel_of(name, scenario, seats=""):
    return f"game = rb.new_game({name!r}, {scenario!r}, seed=3)\npanel = PlayPanel(game, {seats})\npanel"


def follow_hints(notebook, moves):
    for _ in range(moves):
        if notebook.button(re.compile("^(Hint|Go on)$")).inner_text() == "Go on":  # a campaign's battle has ended
            notebook.press_blue()
        notebook.click("Hint")
        notebook.press_blue()


def click_twice(notebook, text, is_slow=True):
    """A double click. If it `is_slow`, the page is redrawn between the two clicks."""
    notebook.button(text).hover(position={"x": 15, "y": 12})
    for count in (1, 2):
        notebook.page.mouse.down(click_count=count)
        notebook.page.mouse.up(click_count=count)
        if is_slow:
            notebook.settle()
    notebook.settle()


RULE_SETS = [
    ("battlefleet", "vesta"),
    ("galleons", "red-captains"),
    ("battlefleet", "war"),
    ("galleons", "john-bulls-tyranny"),
    ("battlespace", "dropship-duel"),
    ("battlespace", "aero-dogfight"),
    ("ftcamp", "border-station"),
]


@pytest.mark.parametrize(("name", "scenario"), RULE_SETS[: None if os.environ.get("TOUR") else 2])
def test_a_game_as_the_second_side_outlives_a_killed_kernel(lab, name, scenario):
    notebook = lab.open(IMPORTS, panel_of(name, scenario, "you=game.sides[1]"))
    start = notebook.evaluate(EVERYTHING)
    follow_hints(notebook, 4)
    before = notebook.evaluate(EVERYTHING)
    assert before != start and notebook.evaluate("panel.sitting.viewer == panel.game.to_act == game.sides[1]") == "True"

    os.kill(int(notebook.evaluate("os.getpid()")), signal.SIGKILL)
    notebook.page.locator(".jp-Dialog").get_by_role("button").last.click()
    expect(notebook.page.get_by_text(LOST)).to_be_visible()
    notebook.page.wait_for_function(IDLE)
    notebook.run_all()
    assert notebook.evaluate(EVERYTHING) == start
    notebook.click("Continue")
    assert notebook.evaluate(EVERYTHING) == before
    follow_hints(notebook, 1)
    assert notebook.evaluate(EVERYTHING) != before


def test_running_a_cell_again_offers_the_game_that_it_replaced(lab):
    cell = "panel = PlayPanel(rb.new_game('battlefleet', next(scenarios)))\npanel"
    notebook = lab.open(f"{IMPORTS}\nscenarios = globals().get('scenarios') or iter(['vesta', 'juno'])", cell)
    expect(notebook.button("Continue")).to_have_count(0)
    follow_hints(notebook, 2)
    before = notebook.evaluate(EVERYTHING)
    notebook.run_all()
    assert notebook.evaluate("panel.game.scenario") == "'juno'"
    notebook.click("Continue")
    assert notebook.evaluate(EVERYTHING) == before


def test_a_double_click_on_a_tool_acts_once_unless_the_button_is_for_repeating(lab):
    notebook = lab.open(
        "from rulesbook_widgets import *\nfrom rulesbook_widgets.ftcamp import Muster\n"
        "from rulesbook_widgets.battlespace import LedgerBook",
        "book = LedgerBook(seed=1)\nbook",
        "muster = Muster()\nmuster",
    )
    click_twice(notebook, "Run a week", is_slow=False)
    assert notebook.evaluate("len(book.ledger.weeks)") == "2"
    click_twice(notebook, "Remove")
    assert notebook.evaluate("[group.name for group in muster.design.groups]") == "['Reserve', 'Picket']"
    notebook.button("Add a ship").dispatch_event("click", {"detail": 2})  # the first click moves this button
    notebook.settle()
    assert notebook.evaluate("len(muster.design.ships)") == "4"

    notebook = lab.open("from rulesbook_widgets import SavedWork", "first = SavedWork()\nfirst")
    click_twice(notebook, "Continue")
    assert notebook.evaluate("type(first.work).__name__") == "'Muster'"


def test_what_is_being_typed_is_kept_and_the_box_is_left_alone(lab):
    notebook = lab.open("from rulesbook_widgets.ftcamp import Muster", "muster = Muster()\nmuster")
    kept = "__import__('json').loads(muster.drafts.keeper.path.read_text())['values']['ships'][0]"
    for label, pieces, value in (("Ship", ["Old ", "Faithful"], "'Old Faithful'"), ("Points", ["-", "4", "5"], "-45")):
        box = notebook.page.get_by_label(label, exact=True).first
        box.select_text()
        for piece in pieces:
            notebook.page.keyboard.type(piece)
            notebook.page.wait_for_timeout(1000)  # a pause in the typing
            notebook.settle()
        expect(box).to_be_focused()
        expect(box).to_have_value("".join(pieces))
        assert notebook.evaluate(f"{kept}[{'name' if label == 'Ship' else 'points'!r}]") == value


def test_the_app_continues_moves_files_and_tells_of_a_stopped_server(page, tmp_path, monkeypatch):  # noqa: F811
    def click(text):
        page.get_by_role("button", name=text, exact=True).first.click()

    def upload(path):
        with page.expect_file_chooser() as chooser:
            click("Upload")
        chooser.value.set_files(path)

    monkeypatch.setenv(FOLDER, str(tmp_path / "my-rulesbook"))
    # As on a slow computer, where any short time limit in the page runs out.
    page.add_init_script("{ const real = AbortSignal.timeout; AbortSignal.timeout = () => real.call(AbortSignal, 0); }")
    with announced([*PLAY, "battlefleet"], tmp_path) as address:
        errors = watch(page, f"http://{address.netloc}")
        page.goto(linked(address, "game=battlefleet&tool=Set+up+a+game"))
        click("Start")
        play_to_the_burns(page)
        expect(page.locator(".rb-track [aria-current]")).to_contain_text("Burn")
        assert errors == []

        page.get_by_role("link", name="‹ Rulesbook").click()
        with page.expect_download() as download:
            click("Download")
        assert download.value.path().read_bytes() == saved_work()[0].path.read_bytes()
        click("Continue")
        expect(page.locator(".rb-track [aria-current]", has_text="Burn")).to_be_visible()

        page.go_back()
        path = tmp_path / "mine.json"
        path.write_bytes(b" " * (MAX_BYTES + 1))
        upload(path)
        expect(page.get_by_text("mine.json is too large")).to_be_visible()
        rb.play_out(rb.new_game("ftcamp", "border-station", seed=1), move_limit=5).save(path)
        path.write_bytes(path.read_bytes() + b" " * 12_000_000)  # more than the server takes in one message
        upload(path)
        expect(page.get_by_text("does not say who played which side")).to_be_visible()
        expect(page.get_by_text(LOST).locator("visible=true")).to_have_count(0)
    click("People play every side")
    expect(page.get_by_text(LOST).locator("visible=true").first).to_be_visible()
