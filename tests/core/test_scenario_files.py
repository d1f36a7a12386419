import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook import catalog, study
from rulesbook.cli import main
from rulesbook.core.plain_data import to_data
from rulesbook.core.scenario import SCENARIO, Briefing, Scenario

FOLDER = Path(__file__).parents[1] / "fixtures" / "scenarios"
FILES = sorted(FOLDER.glob("*-v1.json"))
ORE_RUN = FOLDER / "battlefleet-v1.json"
ODD = (
    None,
    True,
    -1,
    0,
    3,
    99,
    10**9,
    2.5,
    1e999,
    "",
    "x",
    "<b>",
    "Union",
    "city",
    "\ud800",
    [],
    [1],
    [[]],
    {},
    {"a": 1},
)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_version_1_opens_with_every_value(path):
    """A file leaves out what is usual, so a changed default would change it unseen."""
    scenario = rb.load_scenario(path)
    stored = json.loads((FOLDER / "in-full.json").read_text())[path.name]
    assert holds(to_data(scenario.setup), stored)
    assert scenario.briefing.story == "A convoy is late.\nSomebody knows why."


def holds(found, stored):
    if isinstance(stored, dict):
        return all(holds(found[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


@pytest.mark.parametrize("name", rb.games())
def test_every_shipped_scenario_survives_a_file(name):
    for game in (rb.new_game(name, it) for it in rb.scenarios(name)):
        scenario = Scenario(game.rules, game.setup, Briefing("Mine"))
        assert catalog.scenario_in(scenario.encode(), "it") == scenario


def test_a_game_has_the_files_briefing_and_options_and_keeps_them(tmp_path):
    game = rb.new_game("battlefleet", ORE_RUN, turn_limit=9)
    game.save(tmp_path / "game.json")
    for it in (game, game.afresh(), rb.load(tmp_path / "game.json")):
        assert (it.name, it.options.display, it.options.turn_limit) == ("Ore Run", 20, 9)
        assert it.briefing.story.startswith("A convoy")
    assert game.seed != rb.new_game("battlefleet", str(ORE_RUN)).seed


def test_a_study_takes_a_file():
    found = study.simulate("battlefleet", ORE_RUN, games=2, workers=1, progress=False)
    told = CliRunner().invoke(main, ["simulate", "battlefleet", str(ORE_RUN), "--games=2", "--workers=1"])
    assert str(found) in told.output and "Ore Run" in str(found)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_may_be_saved_as_windows_does(encoding):
    content = ORE_RUN.read_text().replace("\n", "\r\n").replace("Ore Run", "Ore\xa0Run", 1).encode(encoding)
    assert catalog.scenario_in(content, "it") == rb.load_scenario(ORE_RUN)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"display": 20', '"display": 2', "display must be"),
        ('"display"', '"dispaly"', "'dispaly': There is no such field"),
        ('"number": 101', '"number": "one"', "'ships.0.number'"),
        ('"victory-vesta"', '"laser"', "schedule"),
        ('"version": 1', '"version": 2', "newer Rulesbook"),
        ('"name": "Ore Run"', '"name": ""', "scenario's name"),
        ("A convoy", " " * SCENARIO.limit, "too large"),
    ],
    ids=range(7),
)
def test_a_mistake_names_its_field(old, new, told):
    with pytest.raises(rb.FileError, match=told):
        catalog.scenario_in(ORE_RUN.read_text().replace(old, new).encode(), "it.json")


def test_the_wrong_game_and_a_missing_file_are_named():
    with pytest.raises(rb.BadInput, match="for battlefleet, not galleons"):
        rb.new_game("galleons", ORE_RUN)
    with pytest.raises(rb.FileError, match=r"Cannot read lost\.json"):
        rb.new_game("galleons", "lost.json")


def fields_of(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from fields_of(data[key])


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_damaged_file_is_refused_or_plays(path, seed=0, tries=120):
    scenario, rng, refused = rb.load_scenario(path), Random(seed), 0
    whole = json.dumps(json.loads(scenario.encode()) | {"setup": to_data(scenario.setup)})
    for _ in range(tries):
        record, key = rng.choice(list(fields_of(data := json.loads(whole))))
        if rng.random() < 0.1:
            del record[key]
        else:
            record[key] = rng.choice(ODD)
        try:
            damaged = catalog.scenario_in(json.dumps(data).encode(), "it.json")
        except rb.FileError:
            refused += 1
        else:
            rb.play_out(rb.new_game(damaged.rules.game, damaged, seed), move_limit=8)
    assert tries / 3 < refused < tries
