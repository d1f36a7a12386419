"""What users stored with the first release opens whole."""

import dataclasses
import json
from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter, ValidationError

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.battlespace.construction import load_blueprint
from rulesbook.battlespace.operations import Ledger, load_ledger
from rulesbook.catalog import load_bytes, title
from rulesbook.core import saving
from rulesbook.core.dice import SeededDice
from rulesbook.core.errors import BadInput
from rulesbook.core.game import Game
from rulesbook.core.loading import RESUMED
from rulesbook.core.version1 import layout, upgraded
from rulesbook.owner import chosen
from tests import version1

OLDER = Path(__file__).parent.parent / "fixtures" / "saves"
RULES = {f"{game} {rules.name}": rules for game in rb.games() for rules in title(game).rules}
# A save loses its undo history only to a corrected rule, so each loss is listed on purpose.
NO_LONGER_REPLAY = {line.split()[0] for line in (OLDER / "corrected-rules.txt").read_text().splitlines()}


def assert_whole(game, expected):
    for part, found in (("setup", game.setup), ("options", game.options), ("state", game.now.state)):
        assert version1.differences(expected[part], found, part) == []
    assert game.to_act == expected["to_act"] and game.stage and game.prompt
    assert version1.differences(expected["outcome"], game.outcome) == []


def logs(game):
    return {side: list(map(str, game.log_for(side))) for side in game.sides}


def play_on(game):
    rng = Random(0)
    for _ in range(10):
        if game.to_act:
            game.play(rng.choice(game.legal_actions()))


@pytest.mark.parametrize("name", version1.names("saves"))
def test_a_save_opens_with_its_values_and_its_history_or_says_why_not_and_plays_on(name):
    game, expected = load_bytes(version1.content(name), name), version1.expected(name)
    assert_whole(game, expected)
    if name in NO_LONGER_REPLAY:
        assert game.notices == (RESUMED,) and logs(game) == expected["logs"]
    else:
        assert (len(game.now.history()) - 1, game.notices) == (expected["moves"], ())
    play_on(game)


@pytest.mark.parametrize("name", version1.names("saves"))
def test_a_save_whose_moves_no_longer_replay_keeps_its_position_and_log(name, monkeypatch):
    def refuse(*_):
        raise BadInput("Not under today's rules.")

    with monkeypatch.context() as patch:
        patch.setattr(Game, "opening", refuse)
        game = load_bytes(version1.content(name), name)
    again = load_bytes(saving.encode(game), name)
    for resumed in (game, again):
        assert_whole(resumed, version1.expected(name))
        assert logs(resumed) == version1.expected(name)["logs"]
    assert (game.notices, again.notices) == (() if name.endswith("resumed") else (RESUMED,), ())
    play_on(again)


@pytest.mark.parametrize("path", sorted(OLDER.glob("*-v1.json")), ids=lambda path: path.stem)
def test_a_save_from_before_some_fields_were_added_keeps_its_history(path):
    game, stored = load_bytes(path.read_bytes(), path.name), json.loads(path.read_bytes())
    if path.stem in NO_LONGER_REPLAY:
        assert [x.text for x in game.log] == [x["text"] for x in stored["snapshot"]["log"] if x["only"] is None]
    else:
        assert len(game.now.history()) - 1 == len(stored["moves"]) > 0


@pytest.mark.parametrize(
    ("name", "load"),
    [
        (name, load)
        for folder, load in (("blueprints", load_blueprint), ("galleons", sg.load_design), ("ledgers", load_ledger))
        for name in version1.names(folder)
    ],
)
def test_a_design_or_ledger_opens_with_its_values(name, load, tmp_path):
    (tmp_path / "file").write_bytes(version1.content(name))
    found = load(tmp_path / "file")
    assert version1.differences(version1.expected(name), found) == []
    if isinstance(found, Ledger):
        assert len(found.after_week(SeededDice(1)).weeks) == len(found.weeks) + 1


def test_figures_open_with_their_values(tmp_path, monkeypatch):
    (tmp_path / "figures.json").write_bytes(version1.content("figures/strict"))
    monkeypatch.setenv(chosen.VARIABLE, str(tmp_path / "figures.json"))
    figures = chosen.read()
    found = {"strict": figures.strict, "cells": sorted(figures.cells)}
    assert version1.differences(version1.expected("figures/strict"), found) == []


def specimen(shape):
    """Version 1 data with every field that the shape can hold. Its plain values are all None."""
    match shape:
        case str():
            return {name: specimen(inner) for name, inner in layout()["records"][shape].items()}
        case {"each": inner}:
            return [specimen(inner)]
        case {"values": inner}:
            return {"1": specimen(inner)}
        case {"items": inners}:
            return list(map(specimen, inners))
        case {"either": names}:
            return specimen(names[0])


def unmatched_fields(kind, shape):
    """The fields that a migrated file has and `kind` lacks, or that `kind` needs and the file lacks."""
    try:
        TypeAdapter(kind).validate_python(upgraded(specimen(shape), shape), extra="forbid")
    except ValidationError as error:
        faults = [x["loc"] for x in error.errors() if x["type"].startswith(("unexpected", "extra", "missing"))]
        # A set-up's unit is a Craft or a Design. The specimen is the first, and pydantic lists why it is not both.
        return [".".join(map(str, place)) for place in faults if "Design" not in place]
    return []


@pytest.mark.parametrize("name", layout()["saves"])
def test_every_released_field_and_action_has_a_place_today(name):
    """If this fails after a field was renamed, dropped or made compulsory, add a line to `version1.CHANGES`."""
    rules, shapes = RULES[name], layout()["saves"][name]
    actions = {kind.__name__: kind for kind in rules.action_types}
    pairs = [(getattr(rules, f"{part}_type"), shapes[part]) for part in ("setup", "options", "state")]
    pairs += [(actions[action], shape) for action, shape in shapes["actions"].items()]
    assert [field for kind, shape in pairs for field in unmatched_fields(kind, shape)] == []


def test_every_released_field_of_a_ledger_has_a_place_today():
    assert unmatched_fields(Ledger, layout()["ledger"]) == []


def test_that_check_notices_a_renamed_field():
    renamed = dataclasses.make_dataclass("Truce", [("declared", int), ("place", str, "")])
    assert unmatched_fields(renamed, "strategic.Truce") == ["site"]
