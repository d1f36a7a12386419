import json
from dataclasses import replace
from math import sqrt
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import construction as yard
from rulesbook.battlespace.construction import CARRIER, HUNTER, Armament, Blueprint, Component, Supplied, formulas
from rulesbook.battlespace.construction.blueprint import COMPONENTS
from rulesbook.battlespace.construction.costs import fighter_mpv
from rulesbook.battlespace.construction.weapons import fighter_bays, listed_weapons, weapon_names
from rulesbook.battlespace.craft.design import ARCS
from rulesbook.battlespace.operations import part_price

PICKET, FRIGATE, DEPOT = (yard.BLUEPRINTS[name] for name in ("Picket", "Frigate", "Depot"))
FIXTURE = Path(__file__).parents[2] / "fixtures" / "battlespace-design-v1.json"


@pytest.mark.parametrize("plan", yard.BLUEPRINTS.values(), ids=str)
def test_each_shipped_blueprint_is_legal_and_goes_into_battle(plan):
    forces = {"A": [bs.unit(yard.build(plan), (5, 5)), bs.unit("Stuka", (5, 6))], "B": bs.unit("Union", (9, 5))}
    assert rb.play_out(rb.new_game("battlespace", bs.scenario(forces, turn_limit=2), seed=1)).outcome.reason


@pytest.mark.parametrize(
    ("plan", "changes", "told"),
    [
        (PICKET, {"fuel_tons": 1300}, "41 tons more"),
        (PICKET, {"fuel_tons": 0}, "one Thrust Point"),
        (PICKET, {"integrity": 5, "armor_tons": 0}, "at least 6"),
        (FRIGATE, {"integrity": 22, "armor_tons": 0}, "at least 23"),
        (FRIGATE, {"integrity": 151}, "at most 150"),
        (HUNTER, {"tug": True}, "tug"),
        (PICKET, {"armor_tons": 36.5}, "bears 36"),
        (HUNTER, {"armor_tons": 54}, "bears 53"),
        (FRIGATE, {"armor_tons": 501}, "bears 500"),
        (HUNTER, {"armor_type": "ferro-carbide"}, "WarShip"),
        (HUNTER, {"armor": (10, 10, 10, 10)}, "each facing"),
        (HUNTER, {"armor": (9, 6, 6, 6, 6, 8)}, "share 41"),
        (HUNTER, {"armor": (8, 6, 6, 5, 7, 8)}, "left and right"),
        (CARRIER, {"bay_doors": 9}, "at most 8"),
        (CARRIER, {"bay_doors": 0}, "no door"),
        (PICKET, {"cargo_split": [100]}, "last cargo bay"),
        (PICKET, {"cargo_bays": 2, "cargo_split": [2000]}, "leave none"),
        (HUNTER, {"tanker": True}, "tanker"),
        (PICKET, {"pilots": 0}, "pilot"),
        (PICKET, {"officers": 9}, "officers"),
        (PICKET, {"components": [Component("small grav deck")]}, "DropShip cannot"),
        (PICKET, {"lithium_battery": True}, "K-F drive"),
        (FRIGATE, {"dry_dock": 1000}, "station"),
        (PICKET, {"weapons": [Armament("PPC", "fore-left")]}, "same weapons"),
        (PICKET, {"weapons": [Armament("PPC", "left wing")]}, "this hull has"),
        (PICKET, {"weapons": [Armament("Large Laser", number=4), Armament("Medium Laser", number=5)]}, "takes 8"),
        (PICKET, {"weapons": [Armament("AC/5", number=2, ammo=1)]}, "a ton of ammunition"),
        (PICKET, {"weapons": [Armament("Barracuda")]}, "capital"),
        (FRIGATE, {"weapons": [Armament("Barracuda", ammo=29)]}, "one shot"),
    ],
)
def test_each_limit_is_the_only_fault_that_it_causes(plan, changes, told):
    broken = replace(plan, **changes)
    (fault,) = yard.faults(broken)
    assert told in fault.reason and rb.rule("battlespace", fault.rule)
    with pytest.raises(rb.IllegalAction, match=told):
        yard.build(broken)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"tons": -5}, "tons of a spheroid .* 100 to 100000, not -5"),
        ({"kind": "aerodyne", "tons": 35_001}, "100 to 35000"),
        ({"thrust": 11}, "0 to 10"),
        ({"thrust": 2.5}, "1 to 10"),
        ({"kind": "jumpship", "tons": 90_000}, "0.2 or 0.4"),
        ({"fuel_tons": float("nan")}, "fuel_tons"),
        ({"cargo_split": [-1]}, "cargo_split .* 0.5 to"),
        ({"clan": "no"}, "clan must be True or False"),
        ({"weapons": Armament("PPC")}, "weapons must be a list"),
        ({"kind": "saucer"}, "spheroid, aerodyne"),
    ],
)
def test_an_impossible_value_is_named_with_its_range(changes, told):
    with pytest.raises(rb.BadInput, match=told):
        replace(PICKET, **changes)


def test_formulas_that_no_example_reaches():
    assert FRIGATE.masses["K-F drive"] == 226_250
    assert (yard.build(FRIGATE).drive_integrity, FRIGATE.masses["jump sail"]) == (11, 55)
    assert FRIGATE.armor_points == 500 * 6 // 10 and FRIGATE.facing_armor == (55,) * 6
    assert formulas.structure_tons("spheroid", 5000, 10, tug=True) == 110
    assert formulas.free_heat_sinks("aerodyne", 600, military=False) == 10
    assert formulas.burn_day_tons("spheroid", 4000, military=False) == 3.37
    assert DEPOT.burn_day_tons == 3.952
    assert [DEPOT.masses[x] for x in ("engine", "structure", "station grav deck", "dry dock")] == [
        3000,
        3000,
        1000,
        3750,
    ]
    assert replace(HUNTER, lithium_battery=True, officers=2).cargo_tons == HUNTER.cargo_tons - 950 - 6


def test_house_heat_sink_divisors_carry_on_the_printed_ones():
    table = rb.table("battlespace", "build-heat-sinks")
    assert [table.number("civilian", tons) for tons in (300, 520, 979)] == [14, 20, 20]
    for use, scale in (("military", 6.8), ("civilian", 1.6)):
        divisors = [table.number(use, tons) for tons in range(100, 65_000, 37)]
        assert divisors == sorted(divisors)
        assert all(0.7 < x / sqrt((100 + 37 * i) / scale) < 1.3 for i, x in enumerate(divisors))


def test_cargo_bays_share_what_the_fixed_ones_leave():
    plan = replace(PICKET, cargo_bays=3, cargo_doors=3, cargo_split=[132])
    assert [hold.capacity for hold in yard.build(plan).holds] == [132, 500, 500]


def test_a_converted_jumpship_keeps_station():
    armor = dict.fromkeys(("fore", "fore side", "side", "aft side", "aft"), 50)
    assert bs.new_craft(yard.convert("Old", "jumpship", 90_000, armor=armor)).station_keeping == 0.2


def test_bays():
    guns = [Armament("NAC/30", number=5), Armament("White Shark", number=2)]
    assert [bay.factors[0] for bay in yard.weapon_bays(guns)] == [60, 60, 30, 3, 3]
    short, full = (yard.weapon_bays([Armament("AC/20", number=2, ammo=tons)])[0].factors[0] for tons in (3, 4))
    assert (short, full) == (3, 4)
    assert [bay.kind for bay in yard.weapon_bays([Armament("Small Laser"), Armament("Gauss Rifle")])] == [
        "point defense",
        "autocannon",
    ]


@pytest.mark.parametrize("name", bs.roster())
def test_the_roster_follows_from_its_weapons(name):
    design = bs.design(name)
    group = fighter_bays if design.kind == "fighter" else yard.weapon_bays
    for bay in design.bays:
        if weapons := listed_weapons(bay):
            assert [(x.heat, x.factors) for x in group(weapons, design.clan)] == [(bay.heat, bay.factors)]


@pytest.mark.parametrize("name", bs.roster())
def test_each_craft_of_the_roster_is_a_legal_design_or_says_why_not(name):
    design = bs.design(name)
    if not design.sheet:
        with pytest.raises(rb.BadInput, match="construction rules begin at DropShips"):
            yard.blueprint_of(design)
        return
    plan = yard.blueprint_of(design)
    assert yard.faults(plan) == []
    built = yard.build(plan)
    assert built.capacity("cargo") >= design.capacity("cargo")
    assert sum(built.armor) == pytest.approx(sum(design.armor), abs=1)  # armor is bought by the whole ton
    assert (built.fuel, built.heat_sinks, built.crew) == (design.fuel, design.heat_sinks, design.crew)
    assert (built.drive_integrity, built.sail_integrity) == (design.drive_integrity, design.sail_integrity)
    assert sorted(built.bays) == sorted(design.bays)


@pytest.mark.parametrize("name", ["Lola III", "Aegis", "Cameron"])
def test_the_warships_wear_ferro_carbide(name):
    assert bs.design(name).armor_type == "ferro-carbide"
    ship = bs.new_craft(name)
    scratched = ship.with_armor("nose", ship.armor_on("nose") - 4)
    assert part_price(scratched, "nose armor").c_bills == 5 * 16_000 * 25  # five tons


def test_costs_say_what_is_borrowed():
    bill = yard.cost(CARRIER)
    prices = {price.part: price[1:] for price in bill.prices}
    assert prices["armor"] == (40 * 16_000, "printed") and prices["heat sinks"] == (76 * 6_000, "printed")
    assert prices["bridge and computer"][0] == 450_000 and prices["drive and engine"][1] == "borrowed"
    assert (bill.total, bill.ready_made) == (10 * bill.components, 11 * bill.components)
    assert [yard.cost(x).labor_percent for x in (PICKET, HUNTER, FRIGATE, DEPOT)] == [700, 25, 100, 400]


def test_clan_weapons_cost_others_five_times_as_much():
    def price(clan):
        return yard.cost(replace(PICKET, clan=clan, weapons=[Armament("Clan ER Large Laser")])).prices[-1]

    assert [price(clan)[1:] for clan in (True, False)] == [(200_000, "printed"), (1_000_000, "printed")]


def test_a_figure_that_exists_nowhere_is_asked_for_by_name():
    with pytest.raises(yard.MissingFigures, match="price of an energy battery; price of the dry dock"):
        _ = yard.cost(DEPOT).total
    upkeep = yard.maintenance_values(HUNTER)
    assert "MPV of the Clan Large Pulse Laser" in upkeep.missing
    assert upkeep.weapons == pytest.approx(yard.printed_maintenance("Hunter").weapons, rel=0.1)
    answered = yard.maintenance_values(replace(HUNTER, supplied=[Supplied(name, 100) for name in upkeep.missing]))
    assert answered.weapons == 930 + 11 * 100 and abs(answered.structure - 7_507) <= 1


def test_a_fighters_mpv():
    assert fighter_mpv(bs.design("Seydlitz")) == 20 * 10 + 20 * 11 + 90 + 2 * 15
    assert yard.fighter_maintenance(bs.design("Seydlitz")) == 6 * 108


def test_conversion():
    armor = {"fore": 150, "side": 120, "aft": 90}
    guns = [Armament("PPC", "fuselage"), Armament("PPC", "left wing"), Armament("PPC", "left aft wing")]
    ship = yard.convert("Old", "aerodyne", 1900, thrust=4, overthrust=6, armor=armor, structure=80, weapons=guns)
    assert ship.armor == (17, 14, 14, 11) and [bay.arc for bay in ship.bays] == ["nose", "left wing", "aft-left"]
    sides = armor | {"fore side": 100, "aft side": 50}
    assert yard.converted_armor("jumpship", sides, 1) == (19, 18, 18, 13, 13, 13)
    guns = [Armament("Large Laser"), Armament("Medium Laser", "left aft wing")]
    fighter = yard.convert("New", "fighter", 50, thrust=5, armor={"all": 140}, weapons=guns, targeting_computer=True)
    assert fighter.armor == (4,)
    assert [(bay.arc, bay.factors) for bay in fighter.bays] == [("nose", (2, 2, 0, 0)), ("aft", (2, 0, 0, 0))]
    assert [yard.converted_range(x) for x in (8, 9, 18, 24)] == ["short", "medium", "long", "extreme"]


def test_a_mixed_unit_averages_its_guns_and_keeps_to_the_slowest():
    unit = yard.fighter_unit("Mixed", [bs.design(name, fighters=1) for name in ("Stuka", "Seydlitz")])
    assert (unit.armor, unit.safe_thrust, unit.max_thrust, unit.heat_sinks, unit.strength) == ((8,), 5, 8, 20, 2)
    assert [bay.factors for bay in unit.bays[:2]] == [(2, 1, 1, 0), (1, 1, 0, 0)]


@st.composite
def blueprints(draw):
    kind = draw(st.sampled_from(list(formulas.HULLS)))
    tons = draw(st.integers(*formulas.MASS_LIMITS[kind]))
    thrust = {"jumpship": st.sampled_from([0.2, 0.4]), "station": st.just(0)}.get(kind, st.integers(1, 7))
    gun = st.builds(Armament, st.sampled_from(weapon_names()), st.sampled_from(["nose", "aft"]), st.integers(1, 4))
    side = Armament("ER PPC", ARCS[kind][1], draw(st.integers(1, 4)))
    parts = st.builds(Component, st.sampled_from(COMPONENTS[:-4]), st.integers(1, 4))
    return Blueprint(
        draw(st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1, max_size=20)),
        kind,
        tons,
        draw(thrust),
        clan=draw(st.booleans()),
        military=draw(st.booleans()),
        fuel_tons=draw(st.floats(2, max(2, tons / 20))),
        armor_tons=draw(st.floats(0, 7)),
        tanker=draw(st.booleans()) and kind == "spheroid",
        cargo_bays=2,
        cargo_split=draw(st.lists(st.floats(0.5, 50), max_size=1)),
        components=draw(st.lists(parts, max_size=3)),
        weapons=[*draw(st.lists(gun, max_size=3)), *yard.both_sides(side)],
    )


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(blueprints())
def test_every_accepted_design_is_within_its_mass_and_survives_saving(tmp_path, plan):
    plan.save(tmp_path / "ship.json")
    loaded = yard.load_blueprint(tmp_path / "ship.json")
    assert loaded == plan
    if yard.faults(plan):
        with pytest.raises(rb.IllegalAction):
            yard.build(plan)
        return
    design = yard.build(loaded)
    assert sum(plan.masses.values()) <= plan.tons
    assert sum(plan.masses.values()) + design.capacity("cargo") + design.capacity("fuel") == pytest.approx(plan.tons)
    assert design == yard.build(plan) and yard.cost(plan).total > 0


def test_a_version_1_design_opens():
    assert yard.load_blueprint(FIXTURE) == HUNTER


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"tons": "heavy"}, "field 'tons'"),
        ({"tons": -1}, "tons of a JumpShip must be a whole number from 5500 to 500000"),
        ({"armour_tons": 4}, "armour_tons"),
        ({"weapons": [{"weapon": "Phaser"}]}, "field 'weapons.0'.* no weapon 'Phaser'"),
        ({"weapons": [{"weapon": "PPC", "count": 2}]}, "weapons.0.count"),
        ({"components": [{"name": "lifeboat", "number": 0}]}, "components.0"),
        ({"weapons": [{"weapon": "PPC"}] * 201}, "at most 200"),
        ({"version": 2}, "newer"),
    ],
)
def test_a_mistake_in_a_file_names_the_field(tmp_path, changes, told):
    (tmp_path / "ship.json").write_text(json.dumps(json.loads(FIXTURE.read_text()) | changes))
    with pytest.raises(rb.FileError, match=told):
        yard.load_blueprint(tmp_path / "ship.json")


def test_a_conversion_leaves_out_the_cockpit_and_keeps_a_large_ships_integrity():
    assert yard.converted_armor("fighter", {"nose": 55, "cockpit": 10}) == (1,)
    assert yard.converted_armor("fighter", {"nose": 55, "cockpit": 15}) == (2,)
    plates = dict.fromkeys(("fore", "fore side", "side", "aft side", "aft"), 300)
    assert yard.convert("Cutter", "warship", 100_000, thrust=3, armor=plates, structure=40).structural_integrity == 40


def test_only_the_clans_put_more_than_six_converted_fighters_in_a_unit():
    assert yard.fighter_unit("Star", [bs.design("Clan OmniFighter", fighters=1)] * 10).strength == 10
    with pytest.raises(rb.BadInput, match=r"Inner Sphere squadron.* 1 to 6"):
        yard.fighter_unit("Flock", [bs.design("Stuka", fighters=1)] * 7)
