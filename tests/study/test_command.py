"""`rulesbook simulate`."""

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

from rulesbook.cli import main
from rulesbook.study import simulate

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
