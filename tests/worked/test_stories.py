import json
import re
from fractions import Fraction

import pytest
from click.testing import CliRunner
from ipywidgets import Text
from rulesbook_widgets import ClaimChecker

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.battlespace.battle.initiative import initiative_order
from rulesbook.book.examples import ExampleMismatch, example
from rulesbook.cli import main
from rulesbook.core import term
from rulesbook.core.dice import RollNeeded
from rulesbook.core.reckoning import added, percent
from rulesbook.worked import Ours, check, stories, story
from rulesbook.worked.claims import is_right
from rulesbook.worked.cup import Cup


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


def test_a_roll_off_ends_though_every_further_die_shows_the_same():
    dice = Cup().handful((), then=3, sides=["Blue", "Red", *"ABC"])
    assert dice.roll_off(["Blue", "Red"], "the initiative") and len(dice.rolls) == 4
    assert sorted(initiative_order("ABC", dice)) == list("ABC")
    assert [dice.roll(f"a hit (gun {gun})") for gun in (1, 2, 1, 2)] == [3] * 4
    with pytest.raises(rb.BadInput, match="never ends"):
        dice.roll_off(["Port", "Starboard"], "the honour")


def test_waiting_for_a_stage_that_never_comes_is_refused():
    @story("galleons", "Movement", "Waiting")
    def waiting(tale):
        tale.begin(sg.position(sg.ship("Aphid", "Blue"), sg.ship("Aphid", "Red", at=(3, 3))))
        tale.pass_until("Teatime", 6, 1)

    assert "does not come to the moment" in str(waiting.tell().stopped)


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
        (False, ["No.", False, "no, it cannot"], ["yes"]),
        (1, ["one", "1.0"], ["1½", "1 1/2", "1k", "1.04"]),
        (1.5, ["1½", "1 1/2", "1,5"], ["2", "1"]),
        (0.183, ["0,183", "0.18", "18%", ".183"], ["183", "0.2", "0.19"]),
        (Fraction(1, 2), ["½", "50%", "50 per cent"], ["50"]),
        (75, ["75%"], ["7.5%"]),
        (-2, ["minus 2", "– 2"], ["2"]),
        (0, ["none", "zero"], ["1"]),
        (1_500_000, ["1.5 million", "1,500k"], ["1.5"]),
        ([4, 5, 6], ["4-6", "4 to 6", "4, 5 or 6"], ["5-6", "4, 6"]),
        ([-2, -4], ["–2, –4"], ["2, 4"]),
        ("2:1", ["2 to 1", "2-1"], ["1:2"]),
        (["left wing", "right gun"], ["the right gun and the left wing"], ["left gun, right wing"]),
        (["short", "long", "long"], ["short long long"], ["long, long, short"]),
        ({"speed": 3, "rows": [6, 4]}, [{"speed": "3"}, {"rows": "6 4"}], [{"speed": 3, "rows": [4, 6]}]),
    ],
)
def test_claims_are_read_as_people_type_them(computed, right, wrong):
    assert all(is_right(it, computed) for it in right) and not any(is_right(it, computed) for it in wrong)


def test_a_claimed_order_must_be_the_right_order():
    assert check("battlespace", "BSP-initiative-a", "C, then A, then B").is_right
    assert not check("battlespace", "bsp-initiative-a", "A, B, C").is_right


def test_a_slip_in_the_position_takes_the_verdict_away_until_it_is_put_back():
    checker = ClaimChecker("galleons")
    checker.rules.value = next(it for it in stories("galleons") if any(len(each) > 40 for each in it.choices.values()))
    box = next(it for it in checker.trial.inputs.values() if isinstance(it, Text))
    next(iter(checker.claims.values())).value = "1"
    verdict = checker.verdict.value
    box.value = f"{box.value[0]},5"
    assert "The claim is" in verdict and "Mend the position" in checker.verdict.value
    checker.trial.reset.click()
    assert checker.verdict.value == verdict


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["galeons"], "Try galleons"),
        (["galleons", "tow"], "Towing"),
        (["ftcamp", "21.47"], "'21.47' in ftcamp"),
        (["--report", "galleons"], "such as report.html"),
        (["Sky Galleons", "sgm-towing-a."], "1 example: 1 holds"),
        (["sgm-towing-a", "--misprints"], "None of these is a misprint."),
    ],
)
def test_verify_helps_with_a_name_that_is_nearly_right(arguments, told):
    assert told in verify(*arguments).output


def test_verify_can_be_sent_to_a_file_on_windows():
    result = CliRunner(charset="cp1252").invoke(main, ["verify", "bfm-21.13", "Towing", "Loss of Trim"])
    assert result.exit_code == 0 and "−".encode() in result.stdout_bytes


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


def test_a_report_says_which_game_and_question_each_misprint_is_of_and_every_link_lands(tmp_path):
    verify("Towing", "Fusion Plant", "sgm-arc-a", "--report", str(tmp_path / "report.html"))
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    galleons, battlespace = html.split("<h2")[1:]
    assert "The weight of a tow</a><br>And the weight of a size 3 hull?" in galleons and "List the stories" in galleons
    assert "#bsp-fusion-a" in battlespace and "Misprinted: 2." in html
    assert all(f'id="{it}"' in html for it in re.findall('<a href="#([^"]*)"', html))
