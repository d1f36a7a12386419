"""The edition that runs in the browser."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.book.chapters import chapters
from rulesbook.door.links import Link
from rulesbook.door.opening import sitting_at
from rulesbook.paper.kit import kit
from rulesbook.presenter import Presenter
from tests.browser.lab import watch
from tests.browser.served import CAN_BUILD, serving
from tests.player import Player

RULE_SETS = [(game, next(iter(rules.scenarios))) for game in rb.games() for rules in rb.catalog.title(game).rules]
SLOW = 120_000
CLICKS = 5


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    if not CAN_BUILD:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("the playable edition needs npm")
    with serving(tmp_path_factory.mktemp("site")) as address:
        yield address


@pytest.fixture
def page(site, lab_server):
    context = lab_server.browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    context.set_default_timeout(SLOW)
    errors = watch(page := context.new_page(), site.removesuffix("/club/"))
    yield page
    context.close()
    assert errors == []


def press_go(page):
    moment = page.locator(".rb-table:not(.rb-playing)").get_attribute("data-moment")
    page.locator(".rb-go").click()
    page.locator(f".rb-table:not([data-moment='{moment}'])").wait_for()
    page.evaluate("document.querySelector('.rb-skip')?.click()")
    page.locator(".rb-table:not(.rb-playing)").wait_for()


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return rb.load(download.value.path())


@pytest.mark.parametrize(("game", "scenario"), RULE_SETS)
def test_each_rule_set_plays_as_it_does_in_cpython(page, site, game, scenario):
    link = Link(game, scenario, seed="7")
    page.goto(f"{site}play.html{link}")
    player = Player(None, presenter=Presenter(sitting_at(link)))
    for _ in range(CLICKS):
        if any(control.text == "Hint" for control in player.controls):
            player.press("Hint")
            page.get_by_role("button", name="Hint").click()
        expect(page.locator(".rb-go")).to_have_text(player.frame.go.text, timeout=SLOW)
        player.go()
        press_go(page)
    there = downloaded(page)
    assert len(there.now.history()) > CLICKS and there.log and str(there.log) == str(player.game.log)
    assert there.now.state == player.game.now.state


def test_the_menu_sends_the_same_kit_as_the_command_writes(page, site):
    page.goto(f"{site}play.html{Link('galleons', 'great-raid')}")
    page.get_by_role("button", name="Players and files").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Print this scenario").click()
    assert download.value.path().read_text(encoding="utf-8") == kit(rb.new_game("galleons", "great-raid"))


def test_a_game_from_the_home_page_resumes_turns_in_3d_and_looks_up_a_rule(page, site):
    page.goto(site)
    expect(page.get_by_role("heading", name="Continue")).to_be_hidden()
    page.locator("#battlefleet a.rb-scenario").first.click()
    for _ in range(3):
        press_go(page)
    page.wait_for_url("**saved=*")
    move, link = page.locator(".rb-table").get_attribute("data-move"), Link.read(urlsplit(page.url).query)
    assert link.scenario == "first-pallas" and link.seed and int(move) > 2
    page.reload()
    plot = page.locator(f".rb-table[data-move='{move}'] canvas")
    page.wait_for_function("document.querySelector('.rb-table canvas')?.width > 300")
    before = plot.evaluate("canvas => canvas.toDataURL()")
    plot.drag_to(plot, source_position={"x": 60, "y": 60}, target_position={"x": 160, "y": 90}, force=True)
    page.wait_for_function("before => document.querySelector('.rb-table canvas').toDataURL() != before", arg=before)
    page.get_by_role("button", name="Rules", exact=True).click()
    page.get_by_label("Look up a rule").fill("how do I slow down")
    page.keyboard.press("Enter")
    best = rb.rule("battlefleet", "how do I slow down")[0]
    expect(page.locator(".rb-sheet b").first).to_contain_text(f"[{best.marks[0]}]", timeout=SLOW)
    page.goto(site)
    assert page.locator(".rb-continue a").first.get_attribute("href").endswith(f"saved={link.saved}")


def test_a_save_from_lab_opens_and_a_bad_link_or_file_is_explained(page, site, tmp_path):
    game = rb.play_out(rb.new_game("galleons", "john-bulls-tyranny", seed=2), move_limit=12)
    game.save(tmp_path / "mine.json")
    (tmp_path / "notes.json").write_text("<b>notes</b>")
    page.goto(f"{site}play.html?game=galleons&scenario=<i>raid</i>")
    expect(page.locator("#table [role=alert]")).to_contain_text("'<i>raid</i>'. Choose from: thieves", timeout=SLOW)
    page.get_by_label("A saved game").set_input_files(tmp_path / "notes.json")
    expect(page.locator("#trouble")).to_contain_text("notes.json is not a Rulesbook save", timeout=SLOW)
    page.get_by_label("A saved game").set_input_files(tmp_path / "mine.json")
    page.locator(".rb-table").wait_for()
    assert str(downloaded(page).log) == str(game.log)


def test_a_chapters_coached_battle_keeps_its_coach_and_a_link_reaches_a_rule(page, site):
    page.goto(f"{site}{chapters('battlespace')[0].key}.html")
    page.get_by_role("link", name="Play this game").first.click()
    press_go(page)
    page.wait_for_url("**saved=*&lesson=*")
    assert len(downloaded(page).now.history()) > 1
    page.goto(f"{site}play.html?game=battlefleet&rule=20.34")
    expect(page.locator(":target")).to_contain_text("20.34", timeout=SLOW)


def test_a_puzzle_is_played_from_its_chapter_and_its_tick_is_kept(page, site):
    puzzle = rb.puzzles("galleons", "01-flying-a-ship")[0]
    page.goto(f"{site}galleons/{puzzle.chapter}.html")
    page.get_by_role("link", name="Play it").first.click()
    for _ in puzzle.hints[1:]:
        page.get_by_role("button", name="Hint").click()
    for _ in puzzle.choices:
        page.get_by_role("button", name="Show me").click()
        page.get_by_role("button", name="Cancel").wait_for()
        press_go(page)
    page.get_by_role("button", name="Next puzzle").click()
    page.wait_for_url(lambda url: not url.endswith(puzzle.name))
    page.reload()
    expect(page.locator(".rb-tabs button").first).to_have_text("1 ✓", timeout=SLOW)


def test_on_a_phone_a_long_link_fits_and_two_taps_on_delete_keep_the_game(page, site):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{site}play.html?game=galleons&scenario=john-bulls-tyranny")
    press_go(page)
    page.wait_for_url("**saved=*")
    page.goto(f"{site}play.html?game={'x' * 90}")
    box = page.get_by_role("button", name="Delete").bounding_box()
    for then in ("Yes, delete it for good", "Delete"):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.get_by_role("button", name=then, exact=True).wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
