"""The look-up, asked as players ask. Chapters get reworded, so these set thresholds and seldom an exact rank."""

import json
import shutil
import subprocess
import sys
from html import escape

import pytest
from rulesbook_widgets import RuleSearch

import rulesbook as rb
from benchmarks.lookup import Question, questions, share
from rulesbook.book.chapters import chapters
from rulesbook.book.examples import stored_examples
from rulesbook.book.lookup import by_mark, passages
from rulesbook.book.lookup.index import players_words
from rulesbook.book.lookup.words import spelt
from rulesbook.book.site_search import search_files
from rulesbook.presenter.sheets import rule_sheet

every_game = pytest.mark.parametrize("game", rb.games())
ODDITIES = ["", "the", "zzz", "constructor", "<b>fire</b>", "ÄRMOR ☃", "99.99", "case 20,3", "[3.1]", "20", "20.0", "5"]
ODDITIES += [
    "20.34.",
    "3.1.",
    "20.",
    "can I fire back while on fire",
    "to fire at the same time as I have to slow down",
]


def first(game, words):
    return rb.rule(game, words)[0]


def found(game, words):
    return Question(game, words, set()).found()


def test_the_held_out_questions_find_their_rules():
    asked = questions()
    assert len(asked) == 200 and all(question.marks <= set(by_mark(question.game)) for question in asked)
    assert share(asked[1::2], 1) >= 0.8 and share(asked[1::2], 3) >= 0.92


@every_game
def test_players_words_are_for_real_rules_and_for_nearly_all(game):
    marks = [mark for part in players_words(game)["parts"] for mark in part["asked"]]
    assert len(marks) == len(set(marks)) and set(marks) <= set(by_mark(game))
    assert sum(not set(passage.marks) & set(marks) for passage in passages(game)) <= len(passages(game)) // 20


@every_game
def test_a_question_that_is_listed_under_a_rule_finds_it(game):
    listed = [(mark, ways) for part in players_words(game)["parts"] for mark, ways in part["asked"].items()]
    asked = [Question(game, way, {mark}) for mark, ways in listed for way in ways.split(";")]
    assert share(asked, 1) >= 0.9


def test_both_spellings_are_one():
    british = "Armoured defence centre manoeuvre manoeuvres manoeuvred manoeuvring neutralised refuelling kilometres"
    american = "armored defense center maneuver maneuvers maneuvered maneuvering neutralized refueling kilometers"
    assert spelt(british) == spelt(american) == american.split()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("iniative", "initiative"),
        ("dogfihgt", "dogfight"),
        ("evadeing", "evading"),
        ("double heatsinks", "double heat sinks"),
        ("hovered", "hovering"),
        ("land a drop ship", "land a dropship"),
    ],
)
def test_a_slip_or_another_form_finds_the_same_rule(typed, meant):
    assert first("battlespace", typed) == first("battlespace", meant)


@pytest.mark.parametrize(
    ("words", "basic", "variant"),
    [
        ("how do I win", "Winning", "Winning an AeroBattle"),
        ("turning cost", "Using Thrust Points", "Low Altitude Movement"),
        ("critical hits", "Critical Damage", "Fighter Critical Hits"),
    ],
)
def test_the_basic_rule_comes_first_unless_the_variant_is_named(words, basic, variant):
    assert first("battlespace", words).marks == (basic,)
    assert first("battlespace", f"{words} in AeroBattle").marks == (variant,)


def test_a_heading_finds_only_its_rule_but_a_plain_word_finds_more():
    assert found("galleons", "Armor") == [("Armor",)] and found("galleons", "fire combat")[0] == ("Fire Combat",)
    assert found("galleons", "armor")[:2] == [("Armor and Penetration",), ("Armor",)]
    assert found("battlespace", "heat sinks")[:2] == [("Heat",), ("Heat Sinks",)]


@pytest.mark.parametrize("game", ["galleons", "battlespace"])
def test_a_heading_in_lower_case_nearly_always_comes_first(game):
    asked = [Question(game, mark.lower(), {mark}) for mark in by_mark(game)]
    assert share(asked, 1) >= 0.9 and share(asked, 2) == 1


def test_a_phrase_is_read_as_its_one_word():
    assert spelt("Do they fire back while ON FIRE?") == ["do", "they", "retaliate", "while", "burning"]
    assert spelt("I have to work out speed") == ["i", "must", "calculate", "speed"]


@pytest.mark.parametrize("words", ["", " \n", "()"])
def test_an_empty_search_asks_for_a_question(words):
    with pytest.raises(rb.UnknownName, match="Ask a question"):
        rb.rule("galleons", words)


def test_a_long_question_is_answered_and_a_page_is_refused():
    assert first("galleons", "So, anyway, " * 25 + "how do I tow a prize?").marks == ("Towing",)
    with pytest.raises(rb.BadInput, match="at most"):
        rb.rule("galleons", "towing " * 100)


def test_a_number_may_end_a_sentence():
    assert found("battlefleet", "20.34.") == found("battlefleet", "20.34") == [("20.33", "20.34")]


def test_a_result_has_its_table_and_rulings_everywhere():
    passage = first("battlespace", "turning cost")
    assert "turning" in [table.name for table in passage.tables] and passage.rulings
    html = passage._repr_html_()
    assert rb.table("battlespace", "turning")._repr_html_() in html and passage.rulings._repr_html_() in html
    assert html in RuleSearch("battlespace", "turning cost").found.value
    assert html in rule_sheet("battlespace", "turning cost").body


@every_game
def test_every_worked_example_is_shown_with_its_rule(game):
    for example in (e for chapter in chapters(game) for cell in chapter.cells for e in stored_examples(cell.outputs)):
        assert example in by_mark(game)[example.rule].examples
    shown = next(passage for passage in passages(game) if passage.examples)
    assert shown.examples[0]._repr_html_() in shown._repr_html_()


def test_a_long_table_is_folded_and_so_is_all_but_the_first_result():
    assert "<details open" not in first("battlefleet", "21.5")._repr_html_().partition("<table")[0]
    best, *others = rb.rule("battlespace", "turning cost")._repr_html_().split('class="rb-result"')[1:]
    assert "<details open" in best and others and "<details open" not in "".join(others)


def test_a_rule_about_space_has_its_diagram():
    passage = first("battlespace", "Firing Arcs")
    assert passage.diagram.count("<svg") and passage.diagram[-200:] in passage._repr_html_()


def test_a_result_explains_its_terms():
    word, term = next(iter(rb.glossary("galleons").items()))
    assert f'<abbr title="{escape(term.meaning)}">' in rb.rule("galleons", word)._repr_html_()


def test_importing_the_kit_or_giving_a_number_loads_no_ranking_library():
    code = "import sys, rulesbook; rulesbook.rule('battlefleet', 20.3); print({'bm25s', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_static_edition_gives_the_same_answers():
    asked = [(question.game, question.words) for question in questions()]
    asked += [(game, words[:-3] + words[-2:]) for game, words in asked]  # a letter dropped
    asked += [(game, words.replace("s ", "ing ").replace("re", "er")) for game, words in asked]
    asked += [(game, "".join(words.rsplit(" ", 1))) for game, words in asked]
    asked += [(game, words) for game in rb.games() for mark in by_mark(game) for words in (mark, mark.lower())]
    asked += [(game, words) for game in rb.games() for words in ODDITIES]
    scripts = dict(search_files())
    answer = f"console.log(JSON.stringify({json.dumps(asked)}.map(([game, words]) => places(SHELVES[game], words))))"
    program = "\n".join([scripts.pop("rank.js"), *scripts.values(), answer])
    theirs = json.loads(subprocess.run(["node"], input=program, capture_output=True, text=True, check=True).stdout)
    for (game, words), places in zip(asked, theirs, strict=True):
        assert [passages(game)[place].marks for place in places] == found(game, words), words
