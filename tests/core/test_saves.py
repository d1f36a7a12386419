import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical import combat
from rulesbook.catalog import load_bytes, title
from rulesbook.core import saves
from rulesbook.core.actions import EnterRoll
from rulesbook.core.figures import Figures
from tests.battlefleet.tactical.drill import ares, martian, play, start

FIXTURES = Path(__file__).parent.parent / "fixtures" / "saves"


def midway():
    return rb.play_out(rb.new_game("battlefleet", "vesta", seed=1)).at(40)


SAVED = saves.encode(midway())


def edited(**changes):
    return json.dumps(json.loads(SAVED) | changes).encode()


@pytest.mark.parametrize("name", [f"{game}-{rules.name}" for game in rb.games() for rules in title(game).rules])
def test_a_stored_version_1_save_opens_whole_and_plays_on(name):
    path = FIXTURES / f"{name}-v1.json"
    game, stored = rb.load(path), json.loads(path.read_bytes())
    public = [line for line in stored["snapshot"]["log"] if line["only"] is None]
    assert len(game.log) == len(public) > 0
    game.play(game.legal_actions()[0])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (SAVED[: len(SAVED) // 2], "cut off"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a Rulesbook save"),
        (b'{"cells": [], "nbformat": 4}', "not a Rulesbook save"),
        (b"[1, 2]", "not a Rulesbook save"),
        (edited(version=2), "newer Rulesbook"),
        (edited(version="1"), "no format version"),
        (edited(moves=[]), "damaged"),
        (b"[" * 100_000, "nested"),
        (edited(setup=json.loads("[" * 60 + "]" * 60)), "nested"),
        (b" " * 32_000_001, "too large"),
    ],
    ids=range(11),
)
def test_a_bad_file_gets_one_line_that_names_the_cause(content, cause, tmp_path):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(rb.FileError, match=cause) as error:
        rb.load(tmp_path / "game.json")
    assert "\n" not in str(error.value) and "game.json" in str(error.value)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "nothing.json", tmp_path):
        with pytest.raises(rb.FileError, match="Cannot read"):
            rb.load(path)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, len(SAVED) - 1), st.integers(0, 30), st.binary(max_size=4))
def test_a_damaged_save_is_refused_or_is_still_the_same_game(place, cut, junk):
    try:
        game = load_bytes(SAVED[:place] + junk + SAVED[place + cut :], "game.json")
    except rb.FileError as error:
        assert "\n" not in str(error)
    else:
        assert saves.encode(game) == SAVED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_reformatted_still_opens(encoding):
    text = json.dumps(json.loads(SAVED), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert saves.encode(load_bytes(text.encode(encoding), "game.json")) == SAVED


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_bytes(SAVED)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(rb.FileError, match="No space"):
        rb.new_game("battlefleet", "juno").save(path)
    assert path.read_bytes() == SAVED and list(tmp_path.iterdir()) == [path]


def test_a_save_outlives_a_corrected_rule(monkeypatch):
    before = midway()
    with monkeypatch.context() as patch:
        patch.setattr(combat, "take_hit", lambda target, result: target)
        game = load_bytes(SAVED, "game.json")
    assert game.view(bf.ARES) == before.view(bf.ARES) and repr(game.log) == repr(before.log)
    action = game.legal_actions()[1]
    again = load_bytes(saves.encode(play(game, action)), "game.json")
    assert repr(again.log) == repr(play(before, action).log)
    assert json.loads(saves.encode(again))["earlier"] == json.loads(SAVED)["moves"]


def test_a_save_keeps_names_options_figures_and_half_typed_dice(tmp_path):
    cell = rb.table("battlefleet", "ships").cell("Transport", "Laser")._replace(value="5", source="owner")
    game = start(ares(301, name="Ægir {0}"), martian(201), dice="typed", turn_limit=9, figures=Figures([cell]))
    play(game, bf.EndWithdrawal(), bf.EndWithdrawal(), bf.EndBurns(), bf.EndBurns(), EnterRoll(9)).save(tmp_path / "a")
    loaded = play(rb.load(tmp_path / "a"), EnterRoll(3), bf.Fire((301,), 201), EnterRoll(1), EnterRoll(1))
    assert loaded.options.turn_limit == 9 and not loaded.log[-1].unprinted
    assert "Ægir {0} (301) fires at Miner 201: range 0; die 1 + Laser 5" in loaded.log[-1].text
