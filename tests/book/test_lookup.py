import ast
import json
from pathlib import Path

import pytest
from rulesbook_widgets import Practice, RuleSearch
from rulesbook_widgets.text import rule_reference

import rulesbook as rb
from rulesbook.book import practice
from rulesbook.book.chapters import BOOK
from rulesbook.book.lookup import by_mark, passages
from rulesbook.book.reference import notes
from rulesbook.catalog import title

every_game = pytest.mark.parametrize("game", rb.games())


def literals(node, constants):
    """The texts that an argument can be: a literal, either side of a conditional, or a constant of the module."""
    if isinstance(node, ast.IfExp):
        return literals(node.body, constants) | literals(node.orelse, constants)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return {node.value}
    return constants.get(ast.unparse(node), set())


def cited_in_source(game):
    """The rules that the game's refusals and log entries name. Conformance checks those that are met in play."""
    paths = Path(rb.__file__).parent.joinpath(game).rglob("*.py")
    for module in (ast.parse(path.read_text(encoding="utf-8")) for path in paths):
        constants = {ast.unparse(x.targets[0]): literals(x.value, {}) for x in module.body if isinstance(x, ast.Assign)}
        for node in ast.walk(module):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("IllegalAction", "Bar", "log.add"):
                yield from literals(node.args[0], constants) if node.args else ()


@every_game
def test_every_rule_that_is_cited_is_worded_in_a_chapter(game):
    cited = set(cited_in_source(game))
    cited |= {entry.rule for entry in (*rb.rulings(game), *rb.omissions(game))}
    cited |= {rb.table(game, name).rule for name in rb.tables(game)}
    for rules in title(game).rules:
        cited |= {rules.sequence_rule, *(step.rule for step in (*rules.steps, *rules.interruptions) if step.rule)}
    assert sorted(cited - set(by_mark(game))) == []


@every_game
def test_each_rule_is_found_by_its_own_mark(game):
    for passage in passages(game):
        assert passage.text and all(passage in rb.rule(game, mark) for mark in passage.marks)


@pytest.mark.parametrize(
    "reference", ["20.34", " [20.34] ", 20.34, "case 20.34", "20,34", "changes of slowing down cost"]
)
def test_a_rule_comes_with_its_examples(reference):
    found = rb.rule("battlefleet", reference)[0]
    assert "20.34" in found.marks and [example.id for example in found.examples] == ["bfm-20.34"]


def test_a_group_number_finds_its_cases_and_their_rulings():
    found = rb.rule("battlefleet", "20.3")
    assert [mark for passage in found for mark in passage.marks if mark < "20.34"] == ["20.31", "20.32", "20.33"]
    assert [ruling.name for ruling in found[0].rulings] == ["burn-by-table"]


def test_a_search_that_finds_nothing_says_so_as_text():
    with pytest.raises(rb.UnknownName, match="No battlefleet rule"):
        rb.rule("battlefleet", "99.99")
    assert "&lt;zzz&gt;" in RuleSearch("battlefleet", "<zzz>").found.value


def test_a_reference_links_to_its_chapter_from_within_the_book(monkeypatch):
    monkeypatch.chdir(BOOK / "battlefleet")
    assert 'href="../battlefleet/03-moving-and-burning.ipynb#Burning"' in rule_reference("battlefleet", "20.31")
    for passage in passages("battlefleet"):
        if cell_id := passage.link.partition("#cell-id=")[2]:
            cells = json.loads(passage.chapter.path.read_bytes())["cells"]
            assert any(cell["id"] == cell_id and f"[{passage.marks[0]}]" in "".join(cell["source"]) for cell in cells)


@pytest.mark.parametrize("game", ["battlefleet", "galleons", "battlespace", "ftcamp"])
def test_practice_has_five_kinds_in_each_published_game(game):
    assert len(practice.kinds(game)) >= 5


@every_game
def test_practice_questions_vary_and_accept_their_own_answers(game):
    assert practice.kinds(game)
    for kind in practice.kinds(game):
        questions = [practice.question(game, kind, seed) for seed in range(40)]
        assert questions[0] == practice.question(game, kind, 0)
        assert len({question.worded_answer for question in questions}) > 1, kind
        assert all(question.working and question.is_right(question.worded_answer) for question in questions), kind


def test_a_wrong_answer_is_explained_and_counted_once():
    drill = Practice("battlefleet", seed=1)
    drill.kinds.value = "range"
    drill.shown.reply.value = "99"
    assert "Read row" in drill.shown.verdict.value
    drill.shown.reply.value = drill.shown.question.worded_answer
    assert "Right" in drill.shown.verdict.value and drill.score.value.startswith("0 of 1")


@every_game
def test_the_generated_pages_leave_nothing_out(game):
    page = notes(game).html
    assert page.count("<tr>") > len(rb.rulings(game)) + len(rb.omissions(game))
    for name in rb.tables(game):
        table = rb.table(game, name)
        assert (f"({name})" in page) == any(cell.source != "printed" for cell in table)
