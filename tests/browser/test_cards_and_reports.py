"""The reference cards, the appendix and the after-action report, as Chromium prints them."""

import dataclasses
import re

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.catalog import title
from rulesbook.core.figures import Figures, using
from rulesbook.paper.aid import player_aid
from rulesbook.paper.card import reference_card
from rulesbook.paper.pages import WIDTH, document
from rulesbook.paper.report import report

# The least type in points, as it is drawn, and how far anything reaches past the page's left edge.
MEASURE = """() => {
  const texts = [...document.querySelectorAll('.rb-section *:not(style, title)')]
    .filter(it => [...it.childNodes].some(child => child.nodeType === 3 && child.data.trim()));
  const size = it => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1);
  const right = [...document.querySelectorAll('table, figure, li')].map(it => it.getBoundingClientRect().right);
  return [0.75 * Math.min(...texts.map(size)), Math.max(...right) - document.body.getBoundingClientRect().left];
}"""


@pytest.fixture(scope="module")
def page(lab_server):
    with lab_server.browser.new_page() as page:
        page.emulate_media(media="print")
        yield page


def show(page, html):
    page.set_content(html)
    points, reach = page.evaluate(MEASURE)
    assert points >= 7.5 and reach <= WIDTH + 0.5


def pages_on(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("game", rb.games())
def test_a_card_is_two_pages_even_with_every_switch_on_and_every_figure_marked(page, game):
    cells = [cell for name in rb.tables(game) for cell in rb.table(game, name)]
    owned = Figures(cell._replace(source="owner" if place % 2 else "variant") for place, cell in enumerate(cells))
    for rules in title(game).rules:
        usual = rb.new_game(game, next(iter(rules.scenarios))).options
        switches = {ruling.switch: True for ruling in rb.rulings(game) if hasattr(usual, ruling.switch)}
        show(page, document("", reference_card(rules)))
        assert pages_on(page, "A4") == pages_on(page, "Letter") == 2
        with using(owned):
            show(page, document("", reference_card(rules, dataclasses.replace(usual, **switches))))
        assert pages_on(page, "Letter") == 2


@pytest.mark.parametrize("game", rb.games())
def test_the_appendix_and_a_report_are_legible_and_fit_the_page(page, game):
    show(page, player_aid(game, "appendix"))
    show(page, report(rb.play_out(rb.new_game(game, rb.scenarios(game)[0], seed=1))))
    assert pages_on(page, "Letter") > 1


def test_the_player_aid_shows_the_card_and_its_index_leads_to_a_table(lab):
    notebook = lab.open('from rulesbook_widgets import PlayerAid\nPlayerAid("galleons")')
    frame = notebook.page.frame_locator("iframe[title='player aid']")
    expect(frame.get_by_role("heading").first).to_have_text("Sky Galleons of Mars: a battle")
    frame.get_by_role("link", name="Weapon Characteristics").click()
    expect(frame.locator("#table-galleons-weapons")).to_be_in_viewport()
    notebook.page.get_by_label("Show", exact=True).select_option("The reference cards")
    expect(notebook.page.get_by_label("File", exact=True).last).to_have_value("galleons-reference-cards.html")
    with notebook.page.expect_download() as download:
        notebook.button("Download").click()
    assert download.value.path().read_text(encoding="utf-8") == player_aid("galleons", "cards")
