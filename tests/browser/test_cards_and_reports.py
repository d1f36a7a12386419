"""The reference cards, the appendix and the after-action report, as Chromium prints them."""

import dataclasses
import re

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.catalog import title
from rulesbook.core.figures import Figures, using
from rulesbook.paper.aid import player_aid
from rulesbook.paper.card import reference_card
from rulesbook.paper.pages import HEIGHT, WIDTH, document
from rulesbook.paper.report import report
from tests.paper.setups import MARKUP, WIDE

# The least type in points, as it is drawn, and how far anything reaches past the page's left edge.
MEASURE = """() => {
  const texts = [...document.querySelectorAll('.rb-section *:not(style, title)')]
    .filter(it => [...it.childNodes].some(child => child.nodeType === 3 && child.data.trim()));
  const size = it => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1);
  const right = [...document.querySelectorAll('table, figure, li')].map(it => it.getBoundingClientRect().right);
  return [0.75 * Math.min(...texts.map(size)), Math.max(...right) - document.body.getBoundingClientRect().left];
}"""
TOO_TALL = """height => [...document.querySelectorAll('.rb-section')].filter(it => it.offsetHeight > height)
  .map(it => `${it.querySelector('header').textContent}: ${it.offsetHeight}`)"""
SHORT_GAMES = [(game, rb.scenarios(game)[0]) for game in rb.games()]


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


def every_card_at_its_longest():
    """With every switch on, and every figure marked."""
    for game in rb.games():
        cells = [cell for name in rb.tables(game) for cell in rb.table(game, name)]
        with using(Figures(cell._replace(source="owner" if n % 2 else "variant") for n, cell in enumerate(cells))):
            for rules in title(game).rules:
                usual = rb.new_game(game, next(iter(rules.scenarios))).options
                switches = {ruling.switch: True for ruling in rb.rulings(game) if hasattr(usual, ruling.switch)}
                yield from reference_card(rules, dataclasses.replace(usual, **switches))


def test_each_card_is_two_pages_at_its_longest_in_arials_widths_or_in_dejavu(page):
    sides = list(every_card_at_its_longest())
    show(page, document("", sides))
    assert page.evaluate(TOO_TALL, HEIGHT) == []
    assert pages_on(page, "Letter") == len(sides) == 2 * sum(len(title(game).rules) for game in rb.games())
    page.add_style_tag(content=".rb-small { font-family: rb-dejavu, Arial !important }")
    page.evaluate("document.body.offsetHeight && document.fonts.ready")
    assert page.evaluate(TOO_TALL, HEIGHT) == []


@pytest.mark.parametrize(("game", "scenario"), SHORT_GAMES)
def test_the_appendix_and_a_report_are_legible_and_fit_the_page(page, game, scenario):
    show(page, player_aid(game, "appendix"))
    show(page, report(rb.play_out(rb.new_game(game, scenario, seed=3, turn_limit=3))))


def test_long_names_and_markup_stay_text_inside_a_reports_page(page):
    sides = {name: [sg.Vessel("Aphid", name)] for name in (WIDE, MARKUP)}
    show(page, report(rb.play_out(rb.new_game("galleons", sg.engagement(sides), seed=1, turn_limit=3))))
    assert page.locator("img").count() == 0 and MARKUP in page.locator("table").first.inner_text()
