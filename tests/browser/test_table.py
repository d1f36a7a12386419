"""Every rule set, by the same gestures: point, click, and the blue button."""

from random import Random

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.core import Advice
from rulesbook.core.thought import Thinker
from tests.browser.bare import BareTable
from tests.browser.lab import announced, watch
from tests.browser.test_publishing import PLAY, linked
from tests.player import SCENARIOS, Player
from tests.study.test_review import blundered

SLOW = 120_000
LAPTOP, TABLET = {"width": 1366, "height": 768}, {"width": 768, "height": 1024}
# The middles of the marked places that the pointer can reach.
PLACES = """() => [...document.querySelectorAll('[data-place]')].map(place => {
    const box = place.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
    return document.elementFromPoint(...at) === place ? at : null;
}).filter(Boolean)"""
CUT_SHORT = """() => [...document.querySelectorAll('.rb-header *, .rb-prompt *')]
    .filter(it => it.clientWidth && it.scrollWidth > it.clientWidth + 1).map(it => it.textContent)"""


@pytest.fixture
def bare(lab_server):
    tables = []

    def open_table(game, **settings):
        player = Player(game)
        tables.append(BareTable(lab_server.browser, player.presenter, **settings))
        return player, tables[-1]

    yield open_table
    for table in tables:
        table.page.close()


def under_way():
    game = rb.new_game("galleons", "john-bulls-tyranny", seed=1)
    while game.to_act != game.sides[0] or "movement" not in game.stage:
        game.play(rb.advise(game).action)
    return game


def assert_all_in_view(page):
    for part in (".rb-prompt", ".rb-board", ".rb-go", ".rb-result", ".rb-log"):
        expect(page.locator(part).locator("visible=true").last).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_it_is_played_to_the_end_by_the_same_gestures(bare, game, scenario):
    player, table = bare(rb.new_game(game, scenario, seed=1, turn_limit=3))
    page, rng, picked = table.page, Random(1), 0
    while page.locator(".rb-go").inner_text() != "Play again":
        moment = player.frame.moment
        assert page.evaluate(CUT_SHORT) == []
        if picked < 6 and (places := page.evaluate(PLACES)):
            page.mouse.click(*rng.choice(places))
            table.settle()
            picked += 1
            assert player.frame.moment == moment
        table.click(".rb-go")
        assert player.frame.moment != moment
        expect(page.locator(".rb-table")).to_have_attribute("data-move", str(len(player.game.now.history()) - 1))
    assert player.game.outcome and page.locator(".rb-curtain").is_visible()


def test_all_is_in_view_in_lab_on_a_laptop_and_a_tablet(lab):
    cells = [f"PlayPanel(rb.new_game({game!r}, {scenario!r}, seed=1))" for game, scenario in SCENARIOS]
    page = lab.open("import rulesbook as rb\nfrom rulesbook_widgets import PlayPanel", *cells).page
    for size in (LAPTOP, TABLET):
        page.set_viewport_size(size)
        expect(page.locator(".rb-table")).to_have_count(len(SCENARIOS))
        for table in page.locator(".rb-table").all():
            table.evaluate("table => table.scrollIntoView({ block: 'center' })")
            assert_all_in_view(table)


def test_all_is_in_view_in_the_app_once_a_game_starts(lab_server, tmp_path):
    page = lab_server.browser.new_page(viewport=LAPTOP, color_scheme="dark")
    with announced([*PLAY, "galleons"], tmp_path) as address:
        errors = watch(page, f"http://{address.netloc}")
        page.goto(linked(address, "game=galleons&scenario=thieves-fall-out"))
        assert_all_in_view(page)
        assert page.locator(".rb-table").evaluate("table => getComputedStyle(table).colorScheme") == "dark"
        assert errors == []
    page.close()


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("target", [".rb-go", "[data-place] >> nth=1"])
def test_a_double_click_takes_one_action(bare, target, is_slow):
    """The second click comes before the next frame, or after it."""
    player, table = bare(under_way())
    given, give = [], player.presenter.give
    player.presenter.give = lambda order, *rest: (given.append(order), give(order, *rest))
    table.page.mouse.move(*table.page.evaluate(PLACES)[0]) if "place" in target else table.page.hover(target)
    for count in (1, 2, 3):
        table.page.mouse.down(click_count=count)
        table.page.mouse.up(click_count=count)
        if is_slow:
            table.settle()
    table.settle()
    assert len(given) == 1


def test_the_table_answers_while_an_opponent_thinks_and_then_reviews_the_game(bare):
    class Patient(Thinker):
        """It thinks until the menu has been seen to open."""

        may_finish = False

        def ponder(self, view, actions, rng):
            while not self.may_finish:
                yield
            return Advice(actions[0], "")

    player, table = bare(blundered().at(0), width=1366)
    page, sitting, patient = table.page, player.presenter.sitting, Patient()
    page.set_default_timeout(SLOW)
    table.click("[data-do=level][data-value=expert]")
    assert sitting.computers == {"Irish": "expert"}
    sitting.change_seats({"Irish": patient})
    while not sitting.is_thinking:
        moment = player.frame.moment
        page.locator(".rb-table:not(.rb-playing) .rb-go").click()
        page.locator(f".rb-table:not([data-moment='{moment}'])").wait_for()
    expect(page.locator(".rb-prompt")).to_contain_text("thinking for Irish", timeout=SLOW)
    page.locator("[data-do=menu]").click()
    page.locator(".rb-sheet").wait_for()
    patient.may_finish = True
    page.locator(".rb-go[data-do=go]").wait_for()
    assert page.locator(".rb-sheet").is_visible() and table.errors == []

    player, table = bare(finished := blundered().copy(), width=1366)
    table.page.set_default_timeout(SLOW)
    table.page.get_by_role("button", name="Review").click()
    expect(table.page.locator(".rb-review")).to_contain_text("crash-land", timeout=SLOW)
    table.click("text=Play on from here")
    table.click(".rb-go")
    assert finished.outcome and not player.game.outcome


def test_the_keyboard_alone_gives_an_order(bare):
    player, table = bare(under_way())
    move, keyboard = player.frame.move, table.page.keyboard
    table.page.locator("[data-pane]").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight") * 3:
        keyboard.press(key)
        table.settle()
        if table.page.locator(".rb-cursor[data-place]").count():
            break
    assert player.tip and table.page.locator(".rb-cursor").get_attribute("aria-label")
    for key, is_drawn in (("Enter", True), ("Escape", False), ("Enter", True)):
        keyboard.press(key)
        table.settle()
        assert player.presenter.standing.decision.is_chosen == is_drawn and player.frame.move == move
    keyboard.press("Enter")
    table.settle()
    assert player.frame.move > move


def test_a_tap_previews_and_a_drag_pans(bare):
    player, table = bare(under_way(), width=768, height=1024, has_touch=True, reduced_motion="reduce")
    page, viewer = table.page, player.presenter.viewer
    page.touchscreen.tap(*page.evaluate(PLACES)[0])
    table.settle()
    assert page.locator(".rb-tip").is_visible() and player.order
    table.click("[data-do=zoom][data-value=in]")
    before, order = viewer.camera(player.pane()), player.order
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(300, 360, steps=4)
    page.mouse.up()
    table.settle()
    assert (
        viewer.camera(player.pane()).origin[1] == pytest.approx(before.origin[1] + 60, abs=1) and player.order == order
    )
    assert page.locator(".rb-piece").first.evaluate("piece => getComputedStyle(piece).transitionDuration") == "0s"
