"""`rulesbook simulate`."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
from functools import partial

import pandas as pd
import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.cli import main
from rulesbook.study import simulate
from rulesbook.study.plan import Plan

VESTA = "battlefleet vesta --games 6 --seed 2 --workers 1"


def run(line):
    return CliRunner().invoke(main, ["simulate", *line.split()])


def test_json_gives_the_same_totals_as_python():
    found = json.loads(run(f"{VESTA} --players random standard --json").stdout)
    assert found == simulate("battlefleet", "vesta", ["random", "standard"], 6, 2, workers=1).summary()
    assert (found["games"], found["sides"], found["players"]) == (6, ["Ares", "Martians"], ["random", "standard"])
    assert found["wins"][1] > found["wins"][0] and sum(found["wins"]) + found["draws"] + found["undecided"] == 6
    for wins, (low, high) in zip(found["wins"], found["intervals"]["wins"], strict=True):
        assert low <= wins / 6 <= high


@pytest.mark.parametrize(
    "line",
    [f"--players naive random {VESTA}", f"{VESTA} --players naive --players random", f"{VESTA} --players=naive random"],
)
def test_players_may_be_given_anywhere(line):
    result = run(line)
    assert "Ares (naive)" in result.stdout and "Martians (random)" in result.stdout
    assert "0/6" in result.stderr, "the progress bar"


def test_options_reach_the_game_and_rows_reach_a_file(tmp_path):
    result = run(f"{VESTA} --option turn_limit=1 --json --rows {tmp_path}/rows.csv")
    assert json.loads(result.stdout)["options"] == {"turn_limit": 1}
    assert list(pd.read_csv(tmp_path / "rows.csv").result) == ["undecided"] * 6


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chess opening", "Choose from: battlefleet"),
        ("battlefleet ceres", "first-pallas"),
        (f"{VESTA} --players standard", "a player for each side (Ares, Martians)"),
        (f"{VESTA} --players standard genius", "no opponent 'genius'"),
        (f"{VESTA} --games 0", "games must be"),
        (f"{VESTA} --option turn_limit", "NAME=VALUE"),
        (f"{VESTA} --option games=3", "no option 'games'"),
        (f"{VESTA} --option turn_limit=soon", "turn_limit"),
        (f"{VESTA} --rows no/such/folder.csv", "no folder"),
    ],
)
def test_bad_input_gets_a_message_and_no_traceback(line, message):
    result = run(line)
    assert isinstance(result.exception, SystemExit) and result.exit_code and message in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C is sent to a process group")
def test_ctrl_c_reports_the_finished_games():
    line = "-m rulesbook simulate battlefleet vesta --players random random --games 1000000 --workers 2 --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs inherit an ignored Ctrl-C
    with subprocess.Popen([sys.executable, *line.split()], **pipes, start_new_session=True, preexec_fn=heed) as process:
        try:
            progress = b""
            while not re.search(rb"\d{4}/1000000", progress):
                progress += (more := os.read(process.stderr.fileno(), 4096))
                assert more, progress
            os.killpg(process.pid, signal.SIGINT)
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    found = json.loads(output)
    assert (process.returncode, found["interrupted"], found["requested"]) == (130, True, 1_000_000)
    assert 1000 <= found["games"] < 1_000_000 and b"Traceback" not in errors


def test_rows_replace_a_file_only_when_told_to(tmp_path):
    (rows := tmp_path / "rows.txt").write_text("last week")
    refused = run(f"{VESTA} --rows {rows}")
    assert (refused.exit_code, rows.read_text()) == (1, "last week")
    assert refused.stderr == f"Error: {rows} already exists. Choose another name, or --replace it.\n"
    assert run(f"{VESTA} --rows {rows} --replace").exit_code == 0
    study = simulate("battlefleet", "vesta", None, 6, 2, workers=1)
    assert rows.read_bytes() == study.rows.to_csv(index=False).encode()


@pytest.mark.parametrize("locked", [".", "rows.csv"])
def test_a_read_only_place_is_found_before_any_game(tmp_path, monkeypatch, locked):
    monkeypatch.setattr(Plan, "row", lambda *_: pytest.fail("A game was played."))
    (tmp_path / "rows.csv").write_text("last week")
    (tmp_path / locked).chmod(0o555)
    assert "read-only" in run(f"{VESTA} --rows {tmp_path}/rows.csv --replace").stderr
    assert (tmp_path / "rows.csv").read_text() == "last week"


@pytest.mark.parametrize("finished", [0, 2])
def test_ctrl_c_writes_rows_only_if_there_are_any(tmp_path, monkeypatch, finished):
    def row(plan, number, play=Plan.row):
        if number == finished:
            raise KeyboardInterrupt
        return play(plan, number)

    monkeypatch.setattr(Plan, "row", row)
    (rows := tmp_path / "rows.csv").write_text("game\n77\n")
    assert run(f"{VESTA} --rows {rows} --replace").exit_code == 130
    assert list(pd.read_csv(rows).game) == ([0, 1] if finished else [77])


def test_a_file_that_appears_during_the_study_is_kept_and_the_totals_are_printed(tmp_path, monkeypatch):
    def row(plan, number, play=Plan.row):
        (tmp_path / "rows.csv").write_text("another study")
        return play(plan, number)

    monkeypatch.setattr(Plan, "row", row)
    result = run(f"{VESTA} --rows {tmp_path}/rows.csv --json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (1, 6)
    assert (tmp_path / "rows.csv").read_text() == "another study"


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe as an invalid argument")
@pytest.mark.parametrize("streams", [["stdout"], ["stdout", "stderr"]])
def test_rows_are_written_into_a_closed_pipe(tmp_path, streams):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "rulesbook", "simulate", *VESTA.split(), "--rows", tmp_path / "rows.csv"]
    done = subprocess.run(command, **{"stderr": subprocess.PIPE} | dict.fromkeys(streams, writing), timeout=120)
    os.close(writing)
    assert list(pd.read_csv(tmp_path / "rows.csv").game) == list(range(6))
    assert b"Traceback" not in (done.stderr or b"")


def test_no_text_becomes_a_formula_and_numbers_stay_numbers(tmp_path):
    def measure(game):
        return {"@ship": "=1", "lead": -3, "drift": -1e-07, "list": ["=1"], "gap": None}

    duel = bs.scenario({"=1+1": bs.unit("Stuka", (5, 5)), "B": bs.unit("Union", (9, 5))}, turn_limit=1)
    study = simulate("battlespace", duel, games=1, workers=1, measure=measure, progress=False)
    study.save_rows(tmp_path / "rows.csv")
    (row,) = csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())
    assert [row[name] for name in ("'=1+1 player", "'@ship", "lead", "drift", "list", "gap")] == [
        "standard",
        "'=1",
        "-3",
        "-1e-07",
        "['=1']",
        "",
    ]
    (tmp_path / "rows.csv").write_text("mine")
    with pytest.raises(rb.FileError, match="already exists"):
        study.save_rows(tmp_path / "rows.csv")
