"""Design rules, ratings, the house classes and design files."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.galleons import Mount
from rulesbook.galleons.weapons import figure
from rulesbook.galleons.yard.classes import CLASSES
from rulesbook.galleons.yard.faults import IllegalDesign

FIXTURE = Path(__file__).parents[1] / "fixtures/galleons-design-v1.json"
GALLEY = sg.Design("Galley", "Martian", 4, "galley", power=16)
STEAMER = sg.Design("Steamer", "British", 4, "steam", "steel", power=4, bunker=8)


def test_a_bill_worked_from_the_printed_prices():
    mounts = (Mount("6-pdr HRC", "forward", armour=2), Mount("Light", "stern tower", armour=2, fixed="stern"))
    rating = sg.rate(replace(STEAMER, ram=True, armour=2, mounts=mounts, marines=10, mines=1))
    assert rating.tons == 40 + 40 + 80 + 80 + 18 + 20 + 25
    assert rating.cost == 40_000 + 4000 + 4000 + 800 + 264 + 480 + 200 + 200
    assert (rating.speed, rating.knots, rating.endurance, rating.horsepower, rating.ceiling) == (6, 30, 20, 500, 5)
    assert rating.men == 3 + 4 + 4 + 4 + 1 + 1 + 10


def test_martian_protection_is_twice_the_weight_and_five_times_the_price():
    assert ("armour", 80, 4000) in sg.bill(replace(GALLEY, armour=1))


@pytest.mark.parametrize(("tons", "ceiling"), [(333, 5), (334, 4), (400, 4), (401, 3), (500, 3), (501, 2), (640, 2)])
def test_lift_sets_the_ceiling(tons, ceiling):
    design = replace(GALLEY, cargo=tons - 160)
    assert (sg.rate(design).ceiling, sg.faults(design)) == (ceiling, [])


def test_marines_past_five_a_hull_size_stay_below():
    crew = sg.rate(replace(GALLEY, marines=30)).crew
    assert (crew["marines"], crew["marine officers"]) == (18, 2)


def guns(base, *mounts, **changes):
    return replace(base, mounts=mounts, **changes)


HALE = Mount("Hale Rockets", "bow", angle="up")


@pytest.mark.parametrize(
    ("design", "field", "rule"),
    [
        (replace(GALLEY, material="steel"), "material", "Hull Size"),
        (replace(GALLEY, propulsion="steam", power=2, bunker=4), "propulsion", "Propulsion"),
        (replace(GALLEY, cargo=481), "hull_size", "Hull Size"),
        (replace(GALLEY, power=3), "power", "Propulsion"),
        (replace(STEAMER, bunker=7), "bunker", "Coal Bunker"),
        (replace(STEAMER, material="wood", armour=1), "armour", "Hull Size"),
        (guns(GALLEY, Mount("Nordenfelt", "forward")), "mounts.0.weapon", "Armament"),
        (guns(GALLEY, Mount("Light", "forward"), Mount("Light", "forward")), "mounts.1.position", "Armament"),
        (guns(GALLEY, Mount("Light", "bow")), "mounts.0.position", "Armament"),
        (guns(GALLEY, Mount("Light", "forward", fixed="stern")), "mounts.0.fixed", "Armament"),
        (guns(GALLEY, Mount("Light", "forward", 1), armour=1), "mounts.0.armour", "Armament"),
        (guns(GALLEY, Mount("Sweeper", "forward", 1, "bow"), armour=1), "mounts.0.armour", "Armament"),
        (guns(GALLEY, Mount("Light", "port"), Mount("Sweeper", "starboard")), "mounts", "Balanced Armament"),
        (guns(GALLEY, *[Mount("Lob Gun", "turntable")] * 2), "mounts", "Exotic Weaponry"),
        (replace(GALLEY, liquid_fire=5), "liquid_fire", "Exotic Weaponry"),
        (guns(STEAMER, *[HALE] * 5), "mounts", "Exotic Weaponry"),
        (guns(STEAMER, HALE, material="wood"), "mounts", "Exotic Weaponry"),
        (guns(STEAMER, Mount("Smutts Discharger", "bow"), torpedoes=3, mines=2), "mines", "Exotic Weaponry"),
        (guns(GALLEY, Mount("Smutts Discharger", "bow"), yard="British"), "mounts", "Smutts Dischargers"),
        (guns(STEAMER, *[Mount("Maxim", "portable")] * 2), "mounts", "Maxim Guns"),
        (replace(GALLEY, hull_size=0), "hull_size", "Hull Size"),
    ],
)
def test_each_limit(design, field, rule):
    assert [fault[:2] for fault in sg.faults(design)] == [(field, rule)]


def test_an_illegal_design_lists_all_its_faults_and_cannot_fight():
    design = guns(GALLEY, Mount("Nordenfelt", "port"), material="steel", liquid_fire=5)
    with pytest.raises(IllegalDesign) as error:
        sg.ship(design)
    assert len(error.value.faults) == 4


@pytest.mark.parametrize("name", CLASSES)
def test_each_of_the_17_classes_is_legal_and_none_is_passed_off_as_printed(name):
    assert len(CLASSES) == 17 and sg.faults(sg.stock(name)) == []
    assert rb.table("galleons", "ships").cell(name, "Hull").source == ("borrowed" if name == "Sky Runner" else "house")


def test_the_sky_runner_has_the_figures_reported_for_her():
    design = sg.stock("Sky Runner")
    rating = sg.rate(design)
    assert (rating.tons, design.power, rating.cost, sg.ALTITUDES[rating.ceiling]) == (300, 16, 20_600, "High")
    assert sorted(mount.weapon for mount in design.mounts) == ["Heavy", "Heavy", "Rogue"]


@pytest.mark.parametrize(("power", "officers"), [(4, 0), (6, 0), (7, 1), (21, 1), (22, 2)])
def test_a_design_has_an_extra_officer_for_each_full_15_men(power, officers):
    assert sg.rate(replace(GALLEY, power=power, marines=20)).crew["officers"] == officers  # 8 men and the turncranks


@pytest.mark.parametrize(("power", "petty_officers"), [(2, 0), (3, 1), (12, 1), (13, 2)])
def test_a_british_design_has_a_petty_officer_for_each_full_10_men_under_the_captain(power, petty_officers):
    assert sg.rate(replace(STEAMER, power=power)).crew["petty officers"] == petty_officers
    assert sg.rate(replace(GALLEY, power=power)).crew["petty officers"] == 0


@pytest.mark.parametrize(
    ("name", "tons", "men", "pounds"),
    [
        ("Aphid", 160, 15, 23_000),
        ("Dauntless", 315, 33, 50_000),
        ("Hullcutter", 700, 60, 50_000),
        ("Whisperdeath", 700, 40, 70_000),
        ("Bloodrunner", 100, 10, 8000),
        ("Warm Winds", 2000, 50, 100_000),
    ],
)
def test_classes_are_within_15_percent_of_the_later_edition(name, tons, men, pounds):
    rating = sg.rate(sg.stock(name))
    assert (float(rating.tons), rating.men, rating.cost) == pytest.approx((tons, men, pounds), rel=0.15)


def test_the_house_guns_fit_their_notes():
    navy = ["6-pdr HRC", "3-inch", "4-inch short", "4-inch long", "4.7-inch", "6-inch"]
    for column in ("Pen", "DV", "Long"):
        assert (figures := [figure(gun, column) for gun in navy]) == sorted(figures)
    assert (figure("4.7-inch", "Pen"), figure("4.7-inch", "DV")) == (3, 3)
    assert figure("Lob Gun", "DV") > figure("Rogue", "DV")


def test_a_design_file_round_trips_and_version_1_opens(tmp_path):
    sg.save_design(sg.stock("Thunderer"), tmp_path / "ship.json")
    assert sg.load_design(tmp_path / "ship.json") == sg.stock("Thunderer")
    assert sg.rate(sg.load_design(FIXTURE)).tons == 160


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_typed_loosely_in_notepad_opens(tmp_path, encoding):
    (tmp_path / "ship.json").write_text(
        FIXTURE.read_text().replace('"British"', '" british"').replace("HRC", "hrc"), encoding=encoding, newline="\r\n"
    )
    assert sg.load_design(tmp_path / "ship.json") == sg.load_design(FIXTURE)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"bunker": 1}, ["bunker:", "[Coal Bunker]"]),
        ({"hull_size": "big"}, ["hull_size:", "[Hull Size]"]),
        ({"hull_size": True}, ["hull_size:", "[Hull Size]"]),
        ({"hull_size": 10**9}, ["hull_size:", "1 to 50"]),
        ({"armor": 2}, ["armor:", "no such field", "armour"]),
        ({"mounts": [{"weapon": "Hevy", "position": "forward"}]}, ["mounts.0.weapon:", "Heavy", "[Armament]"]),
        ({"mounts": [{"weapon": "Heavy"}]}, ["mounts.0.position:", "[Armament]"]),
        ({"yard": "Martian"}, ["material:", "propulsion:", "mounts.0.weapon:"]),
    ],
)
def test_a_mistake_in_a_file_is_named_by_field_and_rule(tmp_path, edit, words):
    (tmp_path / "ship.json").write_text(json.dumps(json.loads(FIXTURE.read_text()) | edit))
    with pytest.raises(rb.FileError) as error:
        sg.load_design(tmp_path / "ship.json")
    assert all(word in str(error.value) for word in words)
