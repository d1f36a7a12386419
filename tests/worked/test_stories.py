import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.book.examples import ExampleMismatch, example
from rulesbook.cli import main
from rulesbook.core import term
from rulesbook.core.dice import RollNeeded
from rulesbook.core.reckoning import added, percent
from rulesbook.worked import Ours, check, story
from rulesbook.worked.claims import is_right


def half_hit(*rolls, printed=2, **keywords):
    @story("galleons", "Damage", "<b>Half</b> a hit", halves=range(1, 9))
    def told(tale, halves=3):
        tale.ask("How many <i>hits</i>?", "a")
        hits = tale.step("Hits", sg.whole_hits(Fraction(halves, 2), tale.rolls(*rolls)))
        tale.slip("it miscounts")
        tale.answer(hits, printed=printed, **keywords)

    return told


def verify(*arguments):
    return CliRunner().invoke(main, ["verify", *arguments])


def test_a_roll_too_many_or_too_few_is_an_error():
    assert half_hit(4).tell().checked().tale.examples[0].status == "holds"
    with pytest.raises(rb.BadInput, match="left over: 5"):
        half_hit(4, 5).tell().checked()
    with pytest.raises(RollNeeded):
        half_hit().tell().checked()


def test_a_misprint_pins_the_correct_answer_and_shows_the_step_and_the_errata():
    (found,) = half_hit(4, printed=9, misprint="no", correct=2, in_errata=True).tell().checked().tale.examples
    assert (found.status, found.correct, found.note) == ("misprint", "2", "No. The official errata mend it.")
    assert found.steps == [
        "Hits: 2. Rolled 4 (1d6 for the half point of damage). The book goes wrong here: It miscounts."
    ]
    with pytest.raises(ExampleMismatch):
        half_hit(1, printed=9, misprint="no", correct=2).tell().checked()
    with pytest.raises(ExampleMismatch):
        example("a", printed=0, computed="banana", misprint="no", correct=1)


def test_a_roll_of_ours_is_marked_and_text_stays_text():
    html = half_hit(Ours(4)).tell().html()
    assert "(our roll)" in html and "&lt;b&gt;Half" in html and "<i>" not in html


def test_a_changed_story_drops_the_printed_answer():
    telling = half_hit(4).tell(dice=[1])
    assert telling.tale.parts[0].computed == 1 and not telling.tale.examples and "prints" not in telling.html()


def test_a_reckoning_words_what_it_computes():
    tons = (term(1050, "tons") * 3 / (term(2) + 98) - (term(1) - 1)).up()
    assert (tons.value, str(tons)) == (32, "1,050 tons × 3 ÷ (2 + 98) − (1 − 1) = 31.5, rounded up: 32")
    assert str(1 + (term(9) ** 2).root().at_most(5)) == "1 + (√9² = 9, cut to the most allowed: 5) = 6"


def test_a_percentage_is_exact_and_a_sum_leaves_out_what_is_nothing():
    total = added([term(0, "marines"), term(3, "pilots"), 200 * percent(6.1)])
    assert (total.value, str(total), added([]).value) == (Fraction(76, 5), "3 pilots + 200 × 6.1% = 15.2", 0)


def test_a_wrong_claim_is_a_result_with_its_working():
    verdict = check("galleons", "sgm-ram-avoid-b", claim="3", dice=[5], speed=4)
    assert (verdict.is_right, verdict.computed) == (False, 2) and "The die is 5: missed" in verdict.steps[-1]
    assert check("galleons", "dodging-a-ram", claim=2, speed=4).is_right
    assert "&lt;u&gt;" in check("galleons", "sgm-ram-avoid-b", claim="<u>1")._repr_html_()


@pytest.mark.parametrize(
    ("keywords", "told"),
    [
        ({"dice": [5, 5]}, "left over: 5"),
        ({"dice": [7]}, "from 1 to 6"),
        ({"dice": []}, "One more roll"),
        ({"dice": "5"}, "list of totals"),
        ({"speed": 10**9}, "from 1 to 8"),
        ({"sped": 1}, "speed, evades"),
        ({"claim": "lots"}, "one number"),
    ],
)
def test_a_slip_in_a_check_is_named(keywords, told):
    with pytest.raises(rb.RulesbookError, match=told):
        check("galleons", "sgm-ram-avoid-b", **{"claim": 1} | keywords)


@pytest.mark.parametrize(
    ("computed", "right", "wrong"),
    [
        (1525, [1525, "1,525 tons"], ["1526"]),
        (Fraction(1, 3), ["1/3", "0.333333"], ["0.5"]),
        ([1148, -2], [[1148, -2], "1,148 and −2", "(1148,-2)"], ["1148, 2", "1148"]),
        (["bow", "port"], ["Port and bow"], ["bow"]),
        ("126-149%", ["126 – 149", "126-149%"], ["101-125%"]),
        (False, ["No.", False], ["yes"]),
        ({"speed": 3, "rows": [6, 4]}, [{"speed": "3"}, {"rows": "6 4"}], [{"speed": 3, "rows": [4, 6]}]),
    ],
)
def test_claims_are_read_as_people_type_them(computed, right, wrong):
    assert all(is_right(it, computed) for it in right) and not any(is_right(it, computed) for it in wrong)


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        (["sgm-towing-a"], "a"),
        (["SGM-towing"], "ab"),
        (["galleons", "[towing]"], "ab"),
        (["Towing", "--misprints"], "b"),
    ],
)
def test_verify_takes_an_id_a_rule_or_the_misprints(arguments, ids):
    assert [it["id"] for it in json.loads(verify(*arguments, "--json").stdout)] == [f"sgm-towing-{it}" for it in ids]


def test_verify_shows_the_question_the_rule_the_working_and_the_reason():
    shown = " ".join(verify("sgm-towing-b").stdout.split())
    assert all(words in shown for words in ("size 3 hull?", "[Towing]", "= 1.5, rounded down: 1", "own rule"))


def test_a_report_stands_alone_and_replaces_no_file_unasked(tmp_path):
    report = tmp_path / "report.html"
    report.write_text("mine")
    assert verify("Towing", "--report", str(report)).exit_code == 1 and report.read_text() == "mine"
    assert verify("Towing", "--report", str(report), "--replace").exit_code == 0
    html = report.read_text(encoding="utf-8")
    assert 'href="#sgm-towing-b"' in html and 'id="sgm-towing-b"' in html and "<svg" in html and " src=" not in html
