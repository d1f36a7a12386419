"""A set of house rules counts in one game, and in nothing after it."""

import gc
import json
import sys
from dataclasses import fields, is_dataclass, replace
from functools import _lru_cache_wrapper
from inspect import isfunction
from pathlib import Path
from random import Random
from traceback import walk_stack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook import catalog
from rulesbook.core.figures import IN_FORCE, Figures, using
from rulesbook.core.house_rules import HOUSE_RULES, MAX_CHANGES, Change
from rulesbook.core.saving import encode
from rulesbook.core.tables import Table
from rulesbook.door.visit import Visit
from rulesbook.paper.kit import kit
from rulesbook.paper.report import report
from rulesbook.study import odds
from rulesbook.tabletop.briefings import goal_of
from tests.player import Player

FIXTURE = Path(__file__).parents[1] / "fixtures" / "house-rules-v1.json"
TOUGH = rb.HouseRules(
    "battlefleet",
    "Tough Bases",
    "Stronger Bases, and no easy shots at missiles.",
    {"no_group_bonus_at_missiles": True, "free_servicing": True},
    (Change("ships", ("Base", "Laser"), "9"),),
)
SHIPS = rb.table("battlefleet", "ships")
JUNO = next(cell for cell in rb.table("battlefleet", "victory-juno") if cell.value.isdecimal())


def base_laser(game):
    return next(ship.laser_strength for ship in game.now.state.mustered if ship.kind == "Base")


def opened(content):
    return catalog.house_rules_in(content, "ours.json")


def changed(**changes):
    return json.dumps(json.loads(FIXTURE.read_bytes()) | changes).encode()


def test_the_committed_file_opens_and_a_set_comes_back_from_its_own(tmp_path):
    TOUGH.save(tmp_path / "ours.json")
    assert rb.house_rules(FIXTURE) == rb.house_rules(str(tmp_path / "ours.json")) == TOUGH


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_type_it_is_the_same_set(encoding):
    typed = changed(name=" Tough\xa0Bases ", figures=[{"table": "ships", "keys": ["Base", "Laser"], "value": 9}] * 2)
    assert opened(typed.decode().replace(",", ",\r\n").replace("s,\r\n a", "s, a").encode(encoding)) == TOUGH


def test_a_set_counts_in_its_own_game_and_in_no_other():
    before, told = IN_FORCE.get(), str(rb.play_out(rb.new_game("battlefleet", "vesta", 1)).log)
    game = rb.new_game("battlefleet", "vesta", 1, house=FIXTURE)
    assert (base_laser(game), game.options.no_group_bonus_at_missiles) == (9, True)
    assert "variant figures" in str(rb.play_out(game).log) and "variant" not in told
    later = rb.new_game("battlefleet", "vesta", 1)
    assert (base_laser(later), later.house, IN_FORCE.get()) == (6, None, before)
    assert str(rb.play_out(later).log) == told


def test_a_set_lies_over_the_owners_figures_and_is_never_taken_for_them():
    owners = [SHIPS.find(kind, "Laser")._replace(value="5", source="owner") for kind in ("Base", "Miner")]
    same = Change("ships", ("Fighter", "Laser"), 0)
    house = replace(TOUGH, figures=(*TOUGH.figures, same))
    with using(rb.new_game("battlefleet", "vesta", figures=Figures(owners), house=house).figures):
        found = [SHIPS.cell(kind, "Laser") for kind in ("Base", "Miner", "Fighter")]
        assert "9<sup>v</sup>" in SHIPS._repr_html_()
        assert "variant" in odds(lambda dice: SHIPS.number("Base", "Laser")).footnote
    assert [(cell.value, cell.source) for cell in found] == [("9", "variant"), ("5", "owner"), ("0", "printed")]


@pytest.mark.parametrize("scenario", ["dropship-duel", "aero-dogfight"])
def test_a_shot_names_a_changed_term_of_its_to_hit_number(scenario):
    house = rb.HouseRules("battlespace", "Near", figures=(Change("attack", ("medium", "to-hit"), 7),))
    game = rb.play_out(rb.new_game("battlespace", scenario, 1, house=house), move_limit=80)
    shots = {("medium range 7" in it.text, "variant" in it.unprinted) for it in game.log if it.kind == "shot"}
    assert shots == {(True, True), (False, False)}


def test_strict_play_takes_a_variant_and_still_refuses_a_stand_in():
    with using(TOUGH.over(Figures(strict=True))):
        assert SHIPS.number("Base", "Laser") == 9
        with pytest.raises(rb.UnprintedFigure):
            SHIPS.cell("Miner", "Laser")


def test_a_game_has_only_the_options_that_are_in_force_and_a_keyword_outranks_them():
    assert rb.new_game("battlefleet", "war", house=TOUGH).house.options == TOUGH.options
    assert rb.new_game("battlefleet", "vesta", house=TOUGH).house.options == {"no_group_bonus_at_missiles": True}
    game = rb.new_game("battlefleet", "vesta", house=TOUGH, no_group_bonus_at_missiles=False)
    assert not game.options.no_group_bonus_at_missiles and not game.house.options


def test_a_save_and_a_rematch_keep_the_set(tmp_path):
    game = rb.play_out(rb.new_game("battlefleet", "vesta", 1, house=TOUGH), move_limit=60)
    game.save(tmp_path / "game.json")
    for again in (rb.load(tmp_path / "game.json"), game.afresh()):
        assert (again.house, again.notices, base_laser(again.at(0))) == (game.house, (), 9)
        assert [cell.source for cell in again.figures.cells] == ["variant"]
    assert base_laser(rb.new_game("battlefleet", bf.position(bf.ship(401, bf.ARES), bf.ship(101, bf.MARTIANS)))) == 6


def test_a_printed_kit_and_a_report_name_the_set():
    game = rb.new_game("battlefleet", "vesta", 1, house=TOUGH, turn_limit=1)
    for page in (kit(game), report(rb.play_out(game))):
        assert "House rules: Tough Bases" in page and "Base, Laser → 9" in page


@pytest.mark.parametrize(
    ("game", "scenario", "changes", "stale", "told"),
    [
        ("battlespace", "clan-trial", {"options": {"melee_may_win": True}}, "at best draw", "after 40 turns"),
        ("battlespace", "aero-dogfight", {"options": {"turn_limit": 7}}, "30 turns", "within 7 turns"),
        ("battlefleet", "juno", {"figures": [("victory-juno", JUNO.keys, 17)]}, "2 to 4 points", f"{JUNO.keys[0]} 17"),
        ("battlefleet", "juno", {"figures": TOUGH.figures}, "Victory Points. ", "by a quarter"),
    ],
)
def test_the_goal_is_reworded_only_if_the_set_changes_its_terms(game, scenario, changes, stale, told):
    begun = rb.new_game(game, scenario, 1, house=rb.HouseRules(game, "Ours", **changes))
    assert told in goal_of(begun) and stale not in goal_of(begun)
    assert told in Player(begun, begun.to_act).html


def test_a_save_with_house_rules_opens_in_the_playable_edition():
    content = encode(rb.play_out(rb.new_game("battlefleet", "vesta", 1, house=TOUGH), move_limit=30))
    game = Visit(json.loads(Visit("").upload("ours.json", memoryview(content)))["go"]).shown.sitting.game
    assert (game.house.name, game.notices, base_laser(game)) == (TOUGH.name, (), 9)
    assert base_laser(Visit("?game=battlefleet&scenario=vesta").shown.sitting.game) == 6


def figure(table="ships", keys=("Base", "Laser"), value="9"):
    return {"table": table, "keys": keys, "value": value}


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"name": " "}, "need a name"),
        ({"about": "\0"}, "field 'about'"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"colour": 1}, "field 'colour'"),
        ({"options": {"free_beer": True}}, "no option 'free_beer'"),
        ({"options": {"free_servicing": "often"}}, "field 'free_servicing'"),
        ({"options": {"display": 2}}, "display must be"),
        ({"figures": [figure(), figure("shops")]}, "'figures.1': There is no battlefleet table 'shops'"),
        ({"figures": [figure(keys=["Barge", "Laser"])]}, "'figures.0': There is no kind"),
        ({"figures": [figure(value="lots")]}, "'figures.0': 'lots' is not allowed"),
        ({"figures": [figure(), figure(value="8")]}, "another value already"),
        ({"figures": [figure()] * (MAX_CHANGES + 1)}, "at most 2,000"),
        ({"about": "x" * HOUSE_RULES.limit}, "too large"),
        ({"version": 2}, "newer Rulesbook"),
    ],
)
def test_a_mistake_names_its_field(changes, told):
    with pytest.raises(rb.FileError, match=f"^ours.json.*{told}"):
        opened(changed(**changes))


def test_a_set_for_another_game_or_of_another_type_is_refused():
    with pytest.raises(rb.BadInput, match="are for battlefleet, not galleons"):
        rb.new_game("galleons", rb.scenarios("galleons")[0], house=TOUGH)
    with pytest.raises(rb.BadInput, match="house must be"):
        rb.new_game("battlefleet", "vesta", house={"turn_limit": 3})


def test_a_figure_that_breaks_the_game_is_refused_as_an_owners_is():
    house = rb.HouseRules("galleons", "Odd", figures=(Change("armaments", ("Aphid", "Forward"), "Nothing known"),))
    with pytest.raises(rb.BadInput, match="armaments: Aphid, Forward"):
        rb.house_rules(house)
    with pytest.raises(rb.BadInput, match=r"armoury: Rod Gun, Weight.*too heavy to fly"):
        rb.house_rules(replace(house, figures=(Change("armoury", ("Rod Gun", "Weight"), 900),)))


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(["ships", "Base"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["display", "keys", "x"]), inner),
    max_leaves=5,
)
PLACES = [("game",), ("name",), ("about",), ("options",), ("options", "display"), ("figures",), ("figures", 0)]
PLACES += [("figures", 0, "table"), ("figures", 0, "keys"), ("figures", 0, "keys", 0), ("figures", 0, "value")]


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(PLACES), ANYTHING, st.none() | st.tuples(st.integers(0, 400), st.binary(max_size=3)))
def test_a_damaged_file_gives_a_clear_error_or_a_set_that_plays(place, value, splice):
    data = inner = json.loads(FIXTURE.read_bytes())
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = value
    content = json.dumps(data).encode()
    if splice:
        content = FIXTURE.read_bytes()[: splice[0]] + splice[1] + FIXTURE.read_bytes()[splice[0] + 1 :]
    try:
        house = opened(content)
    except rb.FileError as error:
        assert str(error).startswith("ours.json") and "\n" not in str(error)
    else:
        assert opened(house.encode()) == house and rb.new_game(house.game, "vesta", house=house).house.name in str(
            house
        )


def holds_figures(value, depth=3):
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value) if field.compare)
    is_deeper = depth and isinstance(value, tuple) and any(holds_figures(it, depth - 1) for it in value)
    return isinstance(value, Figures) or is_deeper


@pytest.mark.parametrize("game", rb.games())
def test_no_cache_that_reads_a_table_leaves_the_figures_out_of_its_key(game, monkeypatch):
    """Such a cache would carry one game's variant into the next."""
    catalog.title(game)
    caches = [it for it in gc.get_objects() if type(it) is _lru_cache_wrapper and isfunction(it.__wrapped__)]
    untried = {it.__wrapped__.__code__: it for it in caches if it.__module__.startswith(f"rulesbook.{game}")}
    is_keyed, read = {}, Table.cell

    def cell(table, *keys):
        for frame, _ in walk_stack(sys._getframe(1)):
            if untried.pop(code := frame.f_code, None):
                arguments = tuple(frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
                is_keyed[code] = holds_figures(arguments)
            elif code.co_name.startswith("test_"):
                break
        return read(table, *keys)

    for cache in untried.values():
        cache.cache_clear()
    monkeypatch.setattr(Table, "cell", cell)
    for scenario in rb.scenarios(game):
        played, rng = rb.play_out(rb.new_game(game, scenario, 1), move_limit=25), Random(1)
        for _ in range(40):
            if played.to_act:
                played.play(rng.choice(played.legal_actions()))
    assert [code for code, is_sound in is_keyed.items() if not is_sound] == []
