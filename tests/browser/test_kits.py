"""Kits as a browser prints them, and the buttons that send them."""

import re

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.paper.aid import player_aid
from rulesbook.paper.kit import kit
from rulesbook.paper.pages import HEIGHT, PIXELS_TO_A_MILLIMETRE, WIDTH
from rulesbook.tabletop.kit import COUNTER
from tests.browser.test_keeping import RULE_SETS
from tests.paper.setups import LARGE

# Whatever is wider than the page, taller than one where it may not break, or runs out of its counter or record sheet.
CUT = """([width, height]) => {
    const box = (it) => it.getBoundingClientRect(), named = (it) => it.outerHTML.slice(0, 120);
    const right = box(document.body).left + width + 1, all = (selector) => [...document.querySelectorAll(selector)];
    const strays = (text) => {
        const [inner, outer] = [box(text), box(text.ownerSVGElement)];
        return inner.left < outer.left - 1 || inner.right > outer.right + 1;
    };
    return [
        ...all("section").filter((it) => it.scrollWidth > width + 1 || it.scrollHeight > it.clientHeight + 1),
        ...all("table, figure, .rb-tile").filter((it) => box(it).right > right),
        ...all("tr, figure, .rb-one-page, .rb-runs-on").filter((it) => box(it).height > height),
        ...all(".rb-counter text, .rb-record-sheet text").filter(strays),
    ].map(named);
}"""


@pytest.fixture(scope="module")
def page(lab_server):
    with lab_server.browser.new_page() as page:
        page.emulate_media(media="print")
        yield page


def check(page, game):
    page.set_content(kit(game))
    assert page.evaluate(CUT, [WIDTH, HEIGHT]) == []
    counter = page.locator(".rb-counter").first.bounding_box()
    assert (counter["width"], counter["height"]) == pytest.approx([COUNTER * PIXELS_TO_A_MILLIMETRE] * 2, abs=0.1)


@pytest.mark.parametrize(("game", "scenario"), RULE_SETS)
def test_nothing_is_cut_from_a_kit(page, game, scenario):
    check(page, rb.new_game(game, scenario))


@pytest.mark.parametrize("name", ["sky", "table"])
def test_nothing_is_cut_from_a_large_kit_with_long_names(page, name):
    check(page, LARGE[name]())


def test_a_section_is_one_sheet_of_either_paper(page):
    page.set_content(kit(rb.new_game("ftcamp", "border-station")))
    sheets = page.locator("section:not(.rb-runs-on)").count()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets


def test_the_buttons_send_the_kit_and_the_aid_and_its_index_leads_to_a_table(lab):
    def sent_by(button):
        with notebook.page.expect_download() as download:
            notebook.click(button)
        return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8")

    notebook = lab.open(
        "from rulesbook_widgets import Launcher, PlayerAid\nPlayerAid('galleons')",
        "Launcher('galleons', ['john-bulls-tyranny'])",
    )
    frame = notebook.page.frame_locator("iframe[title='player aid']")
    frame.get_by_role("link", name="Weapon Characteristics").click()
    expect(frame.locator("#table-galleons-weapons")).to_be_in_viewport()
    notebook.page.get_by_label("Show", exact=True).select_option("The reference cards")
    notebook.settle()
    assert sent_by("Download") == ("galleons-reference-cards.html", player_aid("galleons", "cards"))
    expected = "john-bull-s-tyranny-kit.html", kit(rb.new_game("galleons", "john-bulls-tyranny"))
    assert sent_by("Print this scenario") == expected
    notebook.click("Start")
    notebook.click("Players and files")
    assert sent_by("Print this scenario") == expected
