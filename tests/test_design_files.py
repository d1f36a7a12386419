"""What the design files of Sky Galleons and BattleSpace have in common."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import rulesbook as rb
from rulesbook.battlespace import construction
from rulesbook.battlespace.construction import files as battlespace
from rulesbook.core.spelling import respelt
from rulesbook.galleons.yard import files as galleons

FIXTURES = Path(__file__).parent / "fixtures"
GADFLY = (FIXTURES / "galleons-design-v1.json").read_text().encode()
STATION = (FIXTURES / "battlespace-station-v1.json").read_text().encode()
both_kinds = pytest.mark.parametrize(
    ("content", "decode", "encode"),
    [
        (GADFLY, galleons.decode_design, galleons.encode_design),
        (STATION, battlespace.decode_blueprint, battlespace.encode_blueprint),
    ],
    ids=["galleons", "battlespace"],
)
TYPISTS = [
    str.upper,
    str.title,
    lambda word: f" {word}. ",
    lambda word: word.replace(" ", "\xa0").replace("-", "–"),
    lambda word: word.replace(" ", "_").replace("-", " "),
    lambda word: word.translate({code: code + 0xFEE0 for code in range(ord("a"), ord("z") + 1)}),  # full width
]


def retyped(data, typist):
    if isinstance(data, dict):
        return {field: retyped(value, typist) for field, value in data.items()}
    if isinstance(data, list):
        return [retyped(entry, typist) for entry in data]
    return typist(data) if isinstance(data, str) else data


def word_lists(vocabulary):
    for words in vocabulary.values():
        yield from [words] if isinstance(words, tuple) else word_lists(words)


@both_kinds
def test_a_design_is_written_byte_for_byte_as_version_1_was_released(content, decode, encode):
    assert encode(decode(content, "ship.json")) == content


@both_kinds
@pytest.mark.parametrize("typist", TYPISTS)
def test_every_listed_word_may_be_typed_loosely(content, decode, encode, typist):
    data = json.loads(content)
    typed = retyped(data, typist) | {"format": data["format"], "name": "STEAM  station"}
    assert decode(json.dumps(typed).encode(), "ship.json") == replace(decode(content, ""), name="STEAM  station")


@pytest.mark.parametrize("vocabulary", [galleons.WORDS, battlespace.WORDS], ids=["galleons", "battlespace"])
def test_no_two_listed_words_can_be_mistaken_for_each_other(vocabulary):
    for words in word_lists(vocabulary):
        assert [respelt(f" {word.upper()}", words) for word in words] == list(words)


def test_every_figure_that_a_blueprint_can_ask_for_is_listed():
    guns = [construction.Armament(name) for name in construction.weapons.weapon_names()]
    plan = replace(battlespace.decode_blueprint(STATION, ""), weapons=guns, supplied=())
    asked = {*construction.cost(plan).missing, *construction.maintenance_values(plan).missing}
    assert len(asked) > 2 and asked <= set(battlespace.WORDS["supplied"]["name"])


@both_kinds
@pytest.mark.parametrize("edit", [{"name": ["a"]}, {"name": None}, {"remarks": "fast"}, {"name": "\ud83d"}])
def test_a_fault_names_the_file(content, decode, encode, edit):
    with pytest.raises(rb.FileError, match=r"^upload\.json"):
        decode(json.dumps(json.loads(content) | edit).encode(), "upload.json")


def test_an_unfinished_design_opens_only_if_asked_for():
    content = galleons.encode_design(replace(galleons.decode_design(GADFLY, ""), bunker=1))
    assert galleons.decode_design(content, "ship.json", unfinished=True).bunker == 1
    with pytest.raises(rb.FileError, match="bunker"):
        galleons.decode_design(content, "ship.json")


def test_a_path_in_place_of_the_design_is_named():
    with pytest.raises(rb.BadInput, match="Give a Design"):
        galleons.save_design("ship.json", galleons.decode_design(GADFLY, ""))
