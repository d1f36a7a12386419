import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.opponents.strategic import standard
from rulesbook.battlefleet.opponents.tactical.naive import naive
from rulesbook.battlefleet.tactical import damage
from rulesbook.battlespace.craft import roster
from rulesbook.catalog import load_bytes
from rulesbook.core import saving
from rulesbook.core.actions import EnterRoll
from rulesbook.core.figures import Figures
from rulesbook.core.save_format import SAVE, canonical, checksum
from tests.battlefleet.tactical.positions import ares, martian, start
from tests.driver import Table

FIXTURES = Path(__file__).parent.parent / "fixtures" / "saves"


def midway():
    return rb.play_out(rb.new_game("battlefleet", "vesta", seed=1)).at(40)


SAVED = saving.encode(midway())


def edited(**changes):
    return json.dumps(json.loads(SAVED) | changes).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (SAVED[: len(SAVED) // 2], "cut off"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a Rulesbook save"),
        (b'{"cells": [], "nbformat": 4}', "not a Rulesbook save"),
        (b"[1, 2]", "not a Rulesbook save"),
        (edited(version=3), "newer Rulesbook"),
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
        assert saving.encode(game) == SAVED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_reformatted_still_opens(encoding):
    text = json.dumps(json.loads(SAVED), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert saving.encode(load_bytes(text.encode(encoding), "game.json")) == SAVED


def resealed(change):
    """`SAVED` as another Rulesbook might have written it."""
    body = SAVE.decode(SAVED, "")
    del body["checksum"]
    change(body)
    return SAVE.encode({"checksum": checksum(canonical(body).encode()), **body})


def test_a_field_that_is_unknown_here_is_refused_and_not_reset():
    def rename(body):
        body["position"]["state"]["game_turn"] = body["position"]["state"].pop("turn")

    with pytest.raises(rb.FileError, match="'game_turn': There is no such field"):
        load_bytes(resealed(rename), "game.json")
    with pytest.raises(rb.FileError, match=r"ships\.\d+\.speed': There is no such field"):
        load_bytes(resealed(lambda body: [x.update(speed=1) for x in body["position"]["state"]["ships"].values()]), "x")


def test_the_order_of_a_records_fields_does_not_matter():
    def reverse(body):
        ships = body["position"]["state"]["ships"]
        ships.update({number: dict(reversed(ship.items())) for number, ship in ships.items()})

    game = load_bytes(resealed(reverse), "game.json")
    assert game.now.state == midway().now.state and len(game.now.history()) == 41


def test_a_field_added_since_costs_no_history():
    game = load_bytes(resealed(lambda body: body["position"]["state"].pop("turn")), "game.json")
    assert game.now.state.turn == midway().now.state.turn > 1 and not game.notices


def test_a_replay_that_leaves_one_ship_more_is_not_taken_for_the_position():
    game = load_bytes(resealed(lambda body: body["position"]["state"]["ships"].popitem()), "game.json")
    assert len(game.now.state.ships) == len(midway().now.state.ships) - 1 and game.notices


def test_a_reworded_note_costs_no_history(monkeypatch):
    game = rb.play_out(rb.new_game("battlespace", "dropship-duel", seed=1), move_limit=20)
    content, table = saving.encode(game), rb.table("battlespace", "craft-armor")
    assert table.note[:30].encode() not in content and b"solutions" not in content
    monkeypatch.setattr(table, "shipped", {keys: cell._replace(note="New.") for keys, cell in table.shipped.items()})
    monkeypatch.setattr(table, "_found", {})
    roster._design.cache_clear()
    assert len(load_bytes(content, "game.json").now.history()) == 21


def test_a_tuned_opponent_costs_a_handed_over_battle_no_history(monkeypatch):
    fleets = bf.fleet("Ares", "Ceres", catapults=3), bf.fleet("Martians", "Ceres", catapults=2, bases=1)
    setup = bf.war_position(*fleets, martian_worlds=["Mars", "Ceres"], phase="combat", tactical=True)
    game = rb.new_game("battlefleet", setup, seed=1)
    while not game.now.state.battle:
        game.play(game.legal_actions()[0])
    game = Table.of(game).play(bf.HandOver(), bf.HandOver())
    assert len(game.now.followed) > 10 and not game.now.state.battle
    monkeypatch.setattr(standard, "tactical_standard", naive)
    loaded = load_bytes(saving.encode(game), "game.json")
    assert loaded.now.history()[-2].state == game.now.before.state and loaded.now.state == game.now.state


def test_a_save_outlives_a_corrected_rule_and_says_so(monkeypatch, tmp_path):
    before = midway()
    (tmp_path / "game.json").write_bytes(SAVED)
    with monkeypatch.context() as patch, pytest.warns(UserWarning, match="moves no longer replay"):
        patch.setattr(damage, "take_hit", lambda target, result: target)
        game = rb.load(tmp_path / "game.json")
    assert game.view(bf.ARES) == before.view(bf.ARES) and repr(game.log) == repr(before.log)
    assert [(x.rolls, x.modifiers) for x in game.log] == [(x.rolls, x.modifiers) for x in before.log]
    action = game.legal_actions()[1]
    again = load_bytes(saving.encode(Table.of(game).play(action)), "game.json")
    assert repr(again.log) == repr(Table.of(before).play(action).log) and len(again.now.history()) == 2
    assert json.loads(saving.encode(again))["moves"][:-1] == json.loads(saving.encode(before))["moves"]


def test_a_save_outlives_a_set_up_that_is_no_longer_allowed():
    game = load_bytes(resealed(lambda body: body["setup"].update(defender="Earth")), "game.json")
    assert game.notices and game.now.state == midway().now.state
    assert rb.play_out(load_bytes(saving.encode(game), "game.json")).outcome


def test_a_waiting_move_that_is_no_longer_allowed_is_dropped_with_a_notice():
    move = {"action": "Fire", "fields": {"ships": [999], "target": 1}, "rolls": [3], "followed": []}
    game = load_bytes(resealed(lambda body: body.update(waiting=move)), "game.json")
    assert game.waiting is None and "Choose again" in game.notices[0] and game.now.state == midway().now.state


def test_the_version_2_fixture_opens():
    game = rb.load(FIXTURES / "war-v2.json")
    assert (game.stage, game.to_act) == ("Turn 2, Political Phase", "Martians")
    assert game.seating == ({"Ares": "standard"}, "Martians", False) and not game.notices


def test_a_save_keeps_names_options_figures_and_half_typed_dice(tmp_path):
    cell = rb.table("battlefleet", "ships").cell("Transport", "Laser")._replace(value="5", source="owner")
    game = start(ares(301, name="Ægir {0}"), martian(201), dice="typed", turn_limit=9, figures=Figures([cell]))
    game.begin(bf.EndWithdrawal(), bf.EndWithdrawal(), bf.EndBurns(), bf.EndBurns(), EnterRoll(9)).save(tmp_path / "a")
    loaded = Table.of(rb.load(tmp_path / "a")).begin(EnterRoll(3), bf.Fire((301,), 201), EnterRoll(1), EnterRoll(1))
    assert loaded.options.turn_limit == 9 and not loaded.log[-1].unprinted
    assert "Ægir {0} (301) fires at Miner 201: range 0; die 1 + Laser 5" in loaded.log[-1].text
