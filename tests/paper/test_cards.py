"""The reference cards and the appendix. tests/browser/test_cards_and_reports.py prints them."""

import dataclasses
import re

import pytest

import rulesbook as rb
from rulesbook.book.lookup import by_mark
from rulesbook.catalog import title
from rulesbook.core.figures import Figures, using
from rulesbook.paper.aid import player_aid
from rulesbook.paper.card import card_of, reference_card
from rulesbook.paper.grids import Grid
from rulesbook.paper.pages import document

RULE_SETS = [rules for game in rb.games() for rules in title(game).rules]
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: f"{rules.game}-{rules.name}")
every_game = pytest.mark.parametrize("game", rb.games())


def page_of(rules, options=None):
    return document("", reference_card(rules, options))


def blocks(rules):
    card = card_of(rules)
    return card.front + card.back


@every_rule_set
def test_a_card_has_every_phase_in_the_order_of_play(rules):
    phases = [step.title for step in rules.sequence]
    assert [block.title for block in blocks(rules) if block.title in phases] == phases


@every_rule_set
def test_every_rule_that_a_card_cites_is_taught(rules):
    cited = {rule for block in blocks(rules) for rule in re.findall(r"\[(.+?)\]", " ".join(block.notes))}
    cited |= {block.rule for block in blocks(rules) if block.rule}
    assert cited and sorted(cited - set(by_mark(rules.game))) == []


@every_rule_set
def test_each_switch_changes_the_card(rules):
    usual = rb.new_game(rules.game, next(iter(rules.scenarios))).options
    assert "House rule" not in page_of(rules, usual)
    for ruling in rb.rulings(rules.game):
        if hasattr(usual, ruling.switch):
            page = page_of(rules, dataclasses.replace(usual, **{ruling.switch: True}))
            assert page.count("House rule") == 1 and ruling.otherwise.split("'")[0] in page


def test_the_figures_in_force_are_shown_with_their_marks():
    rules = title("battlefleet").rules[1]
    in_a_note = rb.table("battlefleet", "strength-values").cell("Catapult")._replace(value="19", source="owner")
    in_a_table = rb.table("battlefleet", "production").cell("Base", "cost")._replace(value="13", source="variant")
    with using(Figures([in_a_note, in_a_table])):
        page = page_of(rules)
    assert ">19<sup>o</sup>" in page and ">13<sup>v</sup>" in page and "was changed by house rules" in page
    assert "<sup>o</sup>" not in page_of(rules)


@pytest.mark.parametrize(("game", "name"), [("galleons", "trek"), ("galleons", "encounters"), ("ftcamp", "orbit")])
def test_a_turned_table_keeps_each_figure_under_its_own_labels(game, name):
    table = rb.table(game, name)
    turned = Grid.of(table).turned()
    assert len(turned.cells) == len(table.shipped)
    assert all(set(cell.keys) <= {*row, column} for (row, column), cell in turned.cells.items())


@every_game
def test_the_index_leads_to_every_table_and_the_appendix_has_every_figure(game):
    page = player_aid(game, "appendix")
    listed = dict(re.findall(r'href="#([^"]+)".*?<b>(\d+)</b></a>', page))
    assert listed == dict(re.findall(r'<figure class="rb-grid" id="([^"]+)"><figcaption><b>(\d+)\.', page))
    assert len(set(listed.values())) == len(rb.tables(game))
    assert len(re.findall(r"<td[^>]*>[^<]", page)) == sum(len(rb.table(game, name).shipped) for name in rb.tables(game))


def test_the_aid_is_the_cards_and_then_the_appendix():
    both, cards = player_aid("galleons"), player_aid("galleons", "cards")
    assert both.index(": a battle</h2>") < both.index(": the campaign</h2>") < both.index(": appendix</h2>")
    assert ": appendix</h2>" not in cards and ": a battle</h2>" not in player_aid("galleons", "appendix")
    with pytest.raises(rb.UnknownName, match="appendix"):
        player_aid("galleons", "tables")
