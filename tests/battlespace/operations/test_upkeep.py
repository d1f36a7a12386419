import json
from dataclasses import replace
from pathlib import Path

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import construction as yard
from rulesbook.battlespace import operations as ops
from rulesbook.battlespace.operations.hangar import Hangar
from rulesbook.battlespace.operations.maintenance import maintenance_due
from rulesbook.core.dice import SeededDice
from rulesbook.core.figures import Figures, using

UNION, INVADER = bs.new_craft("Union"), bs.new_craft("Invader")
FIXTURES = Path(__file__).parents[2] / "fixtures"


def ledger(craft=INVADER):
    return ops.Ledger(craft, ops.upkeep_of(craft))


def test_house_skill_levels_fit_the_crew_table_and_the_printed_columns():
    crews, points = rb.table("battlespace", "ops-crew"), rb.table("battlespace", "ops-support-points")
    for (ship,) in crews.rows:
        engineers, secondaries, total = (crews.number(ship, column) for column in crews.columns[1:])
        assert ops.crew_support(engineers, secondaries) == total
    for level in range(1, 9):
        for hours, percent in ((50, 75), (60, 85), (70, 95)):
            assert points.number(level, hours) == (points.number(level, 80) * percent + 50) // 100


def test_fifty_hours_of_repairs_cost_a_week():
    assert [ops.support_points(3, 80, repair_hours=x) for x in (25, 50, 80)] == [825, 0, 0]
    assert ops.crew_support(3, 7, repair_hours=105) == 23_250 - 1.5 * (3_900 + 1_650)


def test_wages_and_reductions():
    assert ops.monthly_wages(bs.new_craft("Invader", quality="elite")) == 2 * (2 * 550 + 3 * 450 + 7 * 250)
    conditions = ("no atmospheric operations", "no active maneuvers", "powered down", "about to be mothballed")
    assert [maintenance_due(1000, x) for x in conditions] == [900, 700, 100, 2000]


@pytest.mark.parametrize(("total", "failures"), [(6, 0), (7, 1), (12, 2), (15, 3), (17, 4), (19, 5), (20, 6), (23, 9)])
def test_the_systems_failure_table(total, failures):
    assert ops.wear(99, rb.rolls(2), last_week=total - 2).failures == failures


def test_full_maintenance_fails_only_on_a_twelve_and_clears_the_past():
    assert [ops.wear(100, rb.rolls(x), last_week=5)[::2] for x in (11, 12)] == [(0, 0), (0, 1)]


def test_a_failure_crosses_out_a_box():
    assert ops.fail_system(UNION, "power", rb.rolls(4)).craft.damage("radar") == 1
    assert ops.fail_system(UNION.with_damage("radar", 2), "power", rb.rolls(4, 6)).result == "bridge"
    assert ops.fail_system(INVADER, "power", rb.rolls(7, 11)).result == "field initiator"
    assert ops.fail_system(bs.new_craft("Stuka"), "power", rb.rolls()).craft.armor == (35,)
    frigate = bs.new_craft("Aegis")
    assert all("capital" in ops.fail_system(frigate, "weapons", SeededDice(seed)).result for seed in range(10))


@pytest.mark.parametrize("name", ["Union", "Invader", "Lola III", "Aegis", "Recharge station"])
def test_every_system_on_a_sheet_can_be_mended_in_dry_dock(name):
    craft = bs.new_craft(name)
    for system in set(craft.grid.masks) - {"ship destroyed"}:
        hurt = craft.with_damage(system)
        assert ops.repair(hurt, ops.repair_job(hurt, system, "dry dock"), rb.rolls(12)).craft == craft


@pytest.mark.parametrize(
    ("system", "boxes", "place", "hours", "target", "can_repeat"),
    [
        ("radar", 1, "field", 2, 6, True),
        ("radar", 2, "pressurized dock", 1, 6, False),
        ("bridge", 1, "dry dock", 8, 3, True),
        ("bridge", 4, "pressurized dock", 6, 9, True),
        ("drive coil", 1, "dry dock", 1440, 9, True),
        ("reaction mass", 4, "dry dock", 240, 7, True),
    ],
)
def test_repair_times_and_difficulties(system, boxes, place, hours, target, can_repeat):
    job = ops.repair_job(INVADER.with_damage(system, boxes), system, place)
    assert (job.hours, job.target.value, job.can_repeat) == (hours, target, can_repeat)


def test_what_cannot_be_repaired_here_is_refused():
    with pytest.raises(rb.IllegalAction, match="dry dock"):
        ops.repair_job(UNION.with_damage("bridge"), "bridge")
    with pytest.raises(rb.BadInput, match="radar"):
        ops.repair_job(UNION.with_damage("radar"), "bridge")


def test_clan_hulls_are_easier_and_quicker():
    job = ops.repair_job(bs.new_craft("Union-C").with_damage("computer"), "computer", supervisor=3)
    assert (job.target.value, job.hours) == (4, pytest.approx(4.8))


def test_each_weapons_bay_is_rolled_for_and_a_failed_one_is_replaced():
    hit = replace(UNION.with_damage("nose weapons", 2), lost_bays=(0, 1, 2, 3))
    job = ops.repair_job(hit, "nose weapons")
    assert ops.repair(hit, job, rb.rolls(6, 6, 6, 6)).craft == UNION
    partly = ops.repair(hit, job, rb.rolls(6, 5, 6, 5))
    assert (partly.result, partly.craft.lost_bays, partly.craft.damage("nose weapons")) == (
        "needs a new part",
        (1, 3),
        1,
    )
    new = ops.repair_job(partly.craft, "nose weapons", new_part=True)
    assert new.hours == 25 and ops.repair(partly.craft, new, rb.rolls(7)).craft == UNION


def test_armor_sail_and_fighters():
    torn = ops.handle_sail(INVADER, rb.rolls(2)).craft.with_armor("nose", 1)
    assert [ops.repair_job(torn, x, "dry dock").hours for x in ("nose armor", "jump sail")] == [1, 4]
    wreck = bs.take_damage(bs.new_craft("Clan OmniFighter"), 99, "hull", rb.rolls())
    saved = ops.repair_fighter(wreck, rb.rolls(6), recovered=True)
    assert (saved.craft.fighters, saved.craft.fate, saved.hours, saved.c_bills) == (1, "", 18, 1_000_000)


def test_repairs_take_points_from_maintenance():
    hurt = INVADER.with_damage("jump sail array").with_damage("engineering")
    week = ledger(hurt).after_week(rb.rolls(7, 7, 2, 2, 2))
    assert week.craft == INVADER
    assert (week.weeks[0].support, week.weeks[0].due, week.modifiers) == (17_700, 18_712, (0, 0, 0))
    assert week.weeks[0].percent_met[0] == pytest.approx(94.6, abs=0.05)


def test_a_long_job_carries_over_and_a_failed_last_try_needs_a_new_part():
    orders, book = ops.Orders(yard="dry dock"), ledger(INVADER.with_damage("grav deck"))
    first = book.after_week(rb.rolls(2, 2, 2), orders)
    assert first.craft.damage("grav deck") == 1 and first.after_week(rb.rolls(8, 2, 2, 2), orders).craft == INVADER
    failed = ledger(INVADER.with_damage("drive controller")).after_week(rb.rolls(9, 9, 2, 2, 2))
    assert failed.craft == INVADER and failed.weeks[0].repair_hours == 5 + 50


def test_neglect_mounts_up_in_one_area_and_damaged_quarters_tire_the_crew():
    orders, book = (
        ops.Orders(engineers=2, secondaries=5, neglect="structure"),
        ledger(INVADER.with_damage("crew quarters")),
    )
    for _ in range(2):
        book = book.after_week(rb.rolls(2, 2, 2), orders)
    assert (book.modifiers, book.craft.tired_days) == ((4, 0, 0), 14)


def test_a_lost_mpv_has_a_house_figure_until_the_owner_gives_one():
    guns = yard.Armament("PPC", "nose", 2), yard.Armament("Machine Gun", "aft")  # the last is too weak to make a bay
    plan = replace(yard.BLUEPRINTS["Picket"], weapons=guns)
    ship, house = bs.new_craft(yard.build(plan)), yard.maintenance_values(plan)
    assert ops.upkeep_of(ship).areas == house.areas and house.weapons == 10 * plan.heat_sinks + 2 * 73 + 8
    assert "MPV of the Inner Sphere PPC" in ops.upkeep_of(UNION).missing
    with using(
        Figures([yard.weapons.WEAPONS.find("Inner Sphere", "PPC", "MPV")._replace(value="100", source="owner")])
    ):
        assert ops.upkeep_of(ship)[2:] == (house.weapons + 2 * 27, ())
        assert "MPV of the Inner Sphere PPC" not in ops.upkeep_of(UNION).missing


def test_years_of_neglect_end_without_a_fault_and_survive_saving(tmp_path):
    book, dice = ledger(), SeededDice(1)
    while len(book.weeks) < 30 and not book.craft.fate:
        book = book.after_week(dice, ops.Orders(engineers=1, secondaries=1))
    assert book.craft.marked
    book.save(tmp_path / "ledger.json")
    assert ops.load_ledger(tmp_path / "ledger.json") == book


def test_a_version_1_ledger_opens_and_a_spoilt_one_is_refused(tmp_path):
    path = FIXTURES / "battlespace-ledger-v1.json"
    book = ops.load_ledger(path)
    assert len(book.weeks) == 1 and len(book.after_week(SeededDice(1)).weeks) == 2
    data = json.loads(path.read_text())
    data["upkeep"][0] = "lots"
    (tmp_path / "bad.json").write_text(json.dumps(data))
    with pytest.raises(rb.FileError, match="upkeep"):
        ops.load_ledger(tmp_path / "bad.json")


def test_a_crossed_off_fighter_is_mended_only_as_a_recovered_casualty():
    scratched, four_left = (bs.new_craft("Shilone").with_armor("hull", points) for points in (19, 20))
    assert ops.repair_fighter(scratched, rb.rolls(6)).craft == four_left
    with pytest.raises(rb.IllegalAction, match="recovered"):
        ops.repair_fighter(four_left, rb.rolls(6))
    assert ops.repair_fighter(four_left, rb.rolls(6), recovered=True).craft.fighters == 5


@pytest.mark.parametrize("plan", yard.BLUEPRINTS.values(), ids=str)
def test_a_built_ship_keeps_the_upkeep_of_its_blueprint(plan):
    plan = replace(plan, supplied=[yard.Supplied(name, 7) for name in yard.maintenance_values(plan).missing])
    assert ops.upkeep_of(bs.new_craft(yard.build(plan))).areas == yard.maintenance_values(plan).areas


def test_new_parts_are_priced_from_the_cost_table_with_their_source():
    frigate = bs.new_craft(yard.build(yard.BLUEPRINTS["Frigate"]))
    unarmed = replace(UNION, lost_bays=(0,))
    parts = [
        (UNION, "bridge", 200_000 + 10 * 3_600, "printed"),
        (UNION, "bay 1 door", 4 * 1_000, "printed"),
        (UNION.with_armor("nose", 10), "nose armor", 8 / 1.6 * 16_000, "printed"),
        (frigate.with_armor("aft", 52), "aft armor", 3 / 0.6 * 16_000 * 5, "printed"),
        (INVADER, "drive coil", 60_000_000 + 3 * 75_000_000, "borrowed"),
        (unarmed, "nose weapons", 200_000, "borrowed"),
    ]
    assert [ops.part_price(craft, system)[1:] for craft, system, *_ in parts] == [part[2:] for part in parts]
    assert ops.part_price(UNION, "navigation") is None


def test_the_ledger_pays_for_a_part_once_it_is_fitted_and_names_those_without_a_price():
    hurt = replace(ledger(INVADER.with_damage("radar").with_damage("transfer")), past_repair=("radar", "transfer"))
    week = hurt.after_week(rb.rolls(6, 7, 7, 2, 2, 2)).weeks[0]
    plain = ledger().after_week(rb.rolls(2, 2, 2)).weeks[0]
    assert (week.c_bills - plain.c_bills, week.unpriced) == (80_000, ("transfer",))


def squadron(points, casualties=0):
    craft = bs.new_craft("Shilone").with_armor("hull", points)
    return ops.Ledger(craft, ops.upkeep_of(craft), hangar=Hangar(casualties))


def test_a_squadron_mends_its_survivors_and_then_only_the_casualties_that_it_recovered():
    week = squadron(18).after_week(rb.rolls(6, 6, 2))
    assert (week.craft.armor, week.weeks[0].repair_hours, week.to_repair) == ((20,), 12, [])
    assert week.weeks[0].due == yard.fighter_maintenance(bs.design("Shilone", fighters=4))
    book, dice = squadron(18, casualties=1), rb.rolls(*[6] * 5, 2, 6, 6, 2, 2)
    for _ in range(3):
        book = book.after_week(dice)
    assert (book.craft.armor, book.hangar, sum(x.repair_hours for x in book.weeks)) == ((25,), (0, False), 12 + 90)
    assert sum(x.c_bills for x in book.weeks) - 3 * book.weeks[-1].c_bills == 2 * 40_000 + 5 * 200_000
    with pytest.raises(rb.BadInput, match=r"casualties recovered .* 0 to 2"):
        squadron(18, casualties=3)


def test_a_fighter_that_wear_grounds_counts_as_recovered(tmp_path):
    book = squadron(1).after_week(rb.rolls(12), ops.Orders(repairs=()))
    assert (book.craft.fate, book.hangar.casualties) == ("is grounded", 1)
    book.save(tmp_path / "ledger.json")
    again = ops.load_ledger(tmp_path / "ledger.json").after_week(rb.rolls(6, 6, 6, 6, 2))
    assert (again.craft.fate, again.craft.armor, again.hangar) == ("", (4,), (0, True))


def test_a_long_job_keeps_its_progress_under_a_new_supervisor_and_leaves_none_behind():
    book, dice = ledger(INVADER.with_damage("drive coil")), rb.rolls(*[2] * 24, 12, 2, 2, 2)
    for _ in range(8):
        book = book.after_week(dice, ops.Orders(yard="dry dock"))
    book = book.after_week(dice, ops.Orders(yard="dry dock", supervisor=3, repairs="drive coil"))
    assert (book.craft, book.begun) == (INVADER, ())
    assert book.weeks[-1].repair_hours == pytest.approx((1_440 - 8 * 168) * 0.9)


def test_escape_systems_take_six_hours_for_each_pod_or_boat():
    aegis = bs.new_craft("Aegis").with_damage("escape systems")
    assert ops.repair_job(aegis, "escape systems").hours == 6 * sum(aegis.escape_craft)


def test_a_grav_deck_is_priced_by_its_kind():
    scout = replace(yard.HUNTER, components=[yard.Component("small grav deck")])
    ships = INVADER, *(bs.new_craft(yard.build(plan)) for plan in (scout, yard.BLUEPRINTS["Depot"]))
    assert [ops.part_price(ship, "grav deck").c_bills // 10**6 for ship in ships] == [10, 5, 40]


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [("armor", [99] * 6, "nose armor"), ("sail_integrity", -5, "sail_integrity"), ("fuel", -1, "fuel")],
)
def test_an_impossible_figure_in_a_ledger_file_is_named(tmp_path, field, value, told):
    data = json.loads((FIXTURES / "battlespace-ledger-v1.json").read_text())
    data["craft"][field] = value
    (tmp_path / "bad.json").write_text(json.dumps(data))
    with pytest.raises(rb.FileError, match=f"{told} must be a whole number from 0 to"):
        ops.load_ledger(tmp_path / "bad.json")


def test_a_ship_in_use_needs_a_double_week_before_mothballs(tmp_path):
    book, orders = ledger().after_week(rb.rolls(2, 2, 2)), ops.Orders(condition="mothballed")
    book.save(tmp_path / "ledger.json")
    book = ops.load_ledger(tmp_path / "ledger.json").after_week(rb.rolls(2, 2, 2), orders)
    book = book.after_week(rb.rolls(), orders).after_week(rb.rolls(), orders)
    assert [week.due for week in book.weeks] == [18_712, 2 * 18_712, 0, 0]
    assert [week.c_bills > 0 for week in book.weeks] == [True, True, False, False]


def test_nobody_aboard_a_mothballed_ship_mends_it_or_tires():
    book = ledger(INVADER.with_damage("radar").with_damage("crew quarters"))
    assert book.after_week(rb.rolls(), ops.Orders(condition="mothballed")).craft == book.craft
    with pytest.raises(rb.IllegalAction, match="no crew"):
        book.after_week(rb.rolls(), ops.Orders(condition="mothballed", repairs="radar"))
    assert book.possible_repairs(ops.Orders("dry dock", "mothballed")) == ["radar", "crew quarters"]
    assert not book.after_week(rb.rolls(2, 2, 2), ops.Orders(condition="powered down", repairs=())).craft.tired_days


def test_mended_quarters_end_the_fatigue():
    tired = replace(UNION.with_damage("crew quarters"), tired_days=5)
    assert ops.repair(tired, ops.repair_job(tired, "crew quarters", "dry dock"), rb.rolls(12)).craft == UNION


def test_a_dock_speeds_the_sail_and_fighters_as_it_does_other_jobs():
    torn, docks = replace(INVADER, sail_integrity=2), ("dry dock", "pressurized dock")
    assert [ops.repair_job(torn, "jump sail", dock).hours for dock in docks] == [8, 6]
    book = ledger(bs.new_craft("Stuka").with_armor("hull", 35))
    weeks = [book.after_week(rb.rolls(6, 2), ops.Orders(place)).weeks[0] for place in ("field", *docks)]
    assert [week.repair_hours for week in weeks] == [6, 3, 3] and "after 3 hours" in weeks[1].story[0]


def test_a_lithium_battery_is_fitted_as_a_part_of_the_drive():
    aegis = bs.new_craft("Aegis").with_damage("lithium battery")
    assert ops.repair_job(aegis, "lithium battery", "dry dock").target.value == 9


def week(book, **orders):
    """With every repair passed, and nothing else failing."""
    return book.after_week(rb.rolls(*[11] * 60), ops.Orders(engineers=50, secondaries=50, **orders))


THICK = bs.new_craft(replace(bs.design("Union"), armor=(900,) * 4, upkeep=(1, 1, 1, ()))).with_armor("nose", 0)


def test_each_plate_counts_and_is_paid_for_in_the_week_that_it_goes_on():
    first = week(ledger(THICK), hours=50)
    assert first.craft.armor_on("nose") == 150
    second = week(first, yard="dry dock")
    assert (second.craft.armor_on("nose"), second.weeks[1].repair_hours) == (900, 125)
    wages = week(second).weeks[2].c_bills
    paid = [line.c_bills - wages for line in second.weeks]
    assert paid == pytest.approx([ops.part_price(THICK, "nose armor").c_bills * n / 6 for n in (1, 5)], abs=1)


def test_a_torn_sail_comes_back_a_section_at_a_time():
    torn = bs.new_craft(replace(bs.design("Invader"), sail_integrity=50, upkeep=(1, 1, 1, ()))).without_sail()
    assert week(ledger(torn), yard="dry dock").craft.sail_integrity == 42


def test_parts_of_a_drive_that_must_all_be_replaced_are_not_bought_twice():
    book = ledger(INVADER.with_damage("K-F drive destroyed").with_damage("drive coil").with_damage("helium tank"))
    book = replace(book, past_repair=("helium tank",))
    while book.to_repair:
        book = week(book, yard="dry dock")
    assert [system for line in book.weeks for system in line.mended] == ["K-F drive destroyed"]
    assert (len(book.weeks), book.past_repair) == (26, ())


@pytest.mark.parametrize(("name", "target"), [("Invader", 5), ("Recharge station", 6)])
def test_a_clan_station_does_not_seal_itself(name, target):
    craft = bs.new_craft(replace(bs.design(name), clan=True)).with_damage("radar")
    assert ops.repair_job(craft, "radar").target.value == target
