import json
import subprocess
import sys
from dataclasses import asdict
from fractions import Fraction

import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook.book import example
from rulesbook.book.chapters import BOOK, chapters
from rulesbook.book.examples import ExampleMismatch, stored_examples
from rulesbook.cli import main
from rulesbook.core.questions import Question

ROUND_DOWN = "import math, rulesbook.battlefleet.tactical.space as space; space.round = math.floor"


def test_an_example_raises_when_the_answers_differ_and_a_misprint_when_they_agree():
    assert example("a", printed={"x": (1, 2.0)}, computed={"x": (1, 2.04)}, tolerance=0.05).status == "holds"
    assert example("a", printed=1, computed=2, misprint="why").status == "misprint"
    for wrong in ({"computed": 2}, {"computed": 2, "rests_on": "house"}, {"computed": 1, "misprint": "why"}):
        with pytest.raises(ExampleMismatch):
            example("a", printed=1, **wrong)


@pytest.mark.parametrize("game", rb.games())
def test_verify_lists_every_example_of_a_game(game):
    result = CliRunner().invoke(main, ["verify", game, "--json"])
    listed = json.loads(result.stdout)
    assert [found for found in listed if found["status"] == "mismatch"] == [] and result.exit_code == 0
    stored = [it for chapter in chapters(game) for cell in chapter.cells for it in stored_examples(cell.outputs)]
    assert listed == list(map(asdict, stored))
    assert all(found["printed"] and found["computed"] for found in listed)


def test_verify_fails_when_a_rule_is_broken():
    """In a process of its own, since the games that it plays would leave wrong distances in the engine's caches."""
    code = f"{ROUND_DOWN}; from rulesbook.cli import main; main(['verify', 'battlefleet'])"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.returncode == 1 and "bfm-21.12  mismatch" in run.stdout


def test_verify_names_the_games():
    result = CliRunner().invoke(main, ["verify", "chess"])
    assert result.exit_code == 1 and "battlefleet" in result.stderr and "Traceback" not in result.stderr


def test_nbval_fails_when_a_rule_is_broken(tmp_path, monkeypatch):
    startup = tmp_path / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "broken.py").write_text(ROUND_DOWN)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    chapter = BOOK / "battlefleet" / "02-two-maps-one-space.ipynb"
    run = subprocess.run([sys.executable, "-m", "pytest", "-q", chapter], capture_output=True, text=True)
    assert run.returncode == 1 and "bfm-21.12: printed 5; computed 4" in run.stdout


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (1200, [" 1200 ", "1,200 tons", "1 200", "+1200.0"], ["120", "1.200"]),
        (Fraction(1, 2), ["1/2", "0.5", ".5", "0,5"], ["2", "1/3"]),
        ((1, -2, 0), ["(+1, −2, 0)", "1,-2,0", "1 -2 0"], ["1, 2, 0"]),
        ("iL", ["il", " IL "], ["L"]),
        (True, ["Yes"], ["no"]),
    ],
)
def test_replies_are_marked_as_people_type_them(answer, right, wrong):
    question = Question("?", answer)
    assert all(map(question.is_right, right)) and not any(map(question.is_right, wrong))


def test_a_reply_that_is_no_number_is_not_marked_wrong():
    with pytest.raises(rb.BadInput, match="one number"):
        Question("?", 5).is_right("plenty")
