from dataclasses import replace
from fractions import Fraction

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import operations as ops
from rulesbook.battlespace.operations.charging import sail_minutes, sail_target
from rulesbook.battlespace.operations.detection import radar_target
from rulesbook.battlespace.operations.jumping import field_damage
from rulesbook.core.chance import chances

INVADER, UNION = bs.new_craft("Invader"), bs.new_craft("Union")


@pytest.mark.parametrize(("star", "distance", "hours"), [("M0", 0.18, 201), ("k8", 0.22, 199), (" M9 V", 0.07, 210)])
def test_a_star_is_read_as_people_write_it(star, distance, hours):
    assert (ops.proximity(star), ops.recharge_hours(INVADER, star)) == (distance, hours)


@pytest.mark.parametrize("star", ["Q2", "G", "G10", "", None, 2])
def test_an_unknown_star_class_is_named_with_the_known_ones(star):
    with pytest.raises(rb.BadInput, match=r"no star class .*M, K, G, F, A, B.* 0 to 9"):
        ops.proximity(star)


def test_calculation_time_follows_the_point_the_computer_and_the_navigator():
    blind = INVADER.with_damage("computer", 9)
    assert ops.calculation_minutes(INVADER, rb.rolls(7), navigation=2) == 50
    assert ops.calculation_minutes(INVADER, rb.rolls(7), navigation=2, pirate=True) == 150
    assert ops.calculation_minutes(blind, rb.rolls(7), navigation=2) == 300
    assert [ops.calculation_minutes(ship, rb.rolls(2), 5) for ship in (INVADER, blind)] == [10, 60]
    with pytest.raises(rb.IllegalAction, match="pirate"):
        ops.calculation_minutes(blind, rb.rolls(7), pirate=True)
    assert (ops.initiation_minutes(rb.rolls(7)), ops.jump_seconds(INVADER, 20)) == (4, 30)
    with pytest.raises(rb.BadInput, match="0 to 30"):
        ops.jump_seconds(INVADER, 31)


@pytest.mark.parametrize(
    ("system", "needs", "charge"), [("helium tank", 7, 0), ("field initiator", 8, 10), ("drive coil", 10, 100)]
)
def test_a_damaged_part_can_stop_the_jump(system, needs, charge):
    ship = INVADER.with_damage(system)
    assert ops.jump(ship, rb.rolls(needs)).has_arrived
    stopped = ops.jump(ship, rb.rolls(needs - 1))
    assert (stopped.has_arrived, stopped.charge_used, stopped.craft) == (False, charge, ship)


@pytest.mark.parametrize(
    ("margin", "result", "coil", "controller"),
    [
        (1, "arrives, drive damaged", 1, 2),
        (2, "arrives, drive damaged", 1, 3),
        (3, "off course", 1, 2),
        (4, "off course", 3, 2),
        (5, "misjump", 1, 2),
        (6, "misjump", 3, 2),
    ],
)
def test_the_failed_jump_table(margin, result, coil, controller):
    ship = INVADER.with_damage("drive controller", 2).with_damage("field initiator")  # needs 8
    tried = ops.jump(ship, rb.rolls(8, 8 - margin, 7))
    assert (tried.result, tried.detour) == (result, 70 * (result == "off course"))
    assert [tried.craft.damage(part) for part in ("drive coil", "drive controller")] == [coil, controller]
    assert bool(tried.craft.fate) == (result == "misjump")


@pytest.mark.parametrize("quick_hours", [None, 20])
def test_the_odds_of_a_jump_are_those_of_making_it(quick_hours):
    ship = INVADER.with_damage("helium tank").with_damage("drive controller", 3)
    assert ops.jump_odds(ship, quick_hours) == chances(lambda dice: ops.jump(ship, dice, quick_hours).result)


@pytest.mark.parametrize("ship", [UNION, INVADER.with_damage("K-F drive destroyed")])
def test_a_ship_without_a_drive_cannot_jump(ship):
    with pytest.raises(rb.IllegalAction, match="K-F drive"):
        ops.jump(ship, rb.rolls())


def test_a_destroyed_coil_is_rolled_for_like_a_damaged_one():
    wrecked = INVADER.with_damage("drive coil", 3)
    assert wrecked.is_destroyed("drive coil") and ops.jump_odds(wrecked)["arrives"] == Fraction(1, 36)


def test_a_stations_damaged_energy_transfer_slows_a_quick_charge_too():
    station = bs.new_craft("Recharge station").with_damage("energy transfer")
    assert [ops.quick_charge_target(INVADER, 25, source).value for source in (None, station)] == [6, 8]
    assert not ops.jump(INVADER, rb.rolls(7, 2), 25, station=station).has_arrived
    assert ops.jump_odds(INVADER, 25, station)["arrives"] == Fraction(15, 36)
    assert ops.quick_charge_battery(bs.new_craft("Aegis"), 25, rb.rolls(7), station).result == "battery destroyed"
    with pytest.raises(rb.IllegalAction, match="no charge"):
        ops.quick_charge_target(INVADER, 100, station.with_damage("battery", 2))


def test_only_military_ships_have_the_better_radar():
    fort = bs.new_craft(replace(bs.design("Recharge station"), military=True))
    assert [radar_target(watcher).value for watcher in (UNION, INVADER, fort)] == [4, 6, 6]


def test_quick_charging():
    hours = (150, 149, 100, 75, 25, 22, 20, 19, 18, 17, 16)
    assert [ops.quick_charge_target(INVADER, x).value for x in hours] == list(range(2, 13))
    assert ops.quick_charge_target(INVADER.with_damage("charging system"), 22).value == 8
    with pytest.raises(rb.BadInput, match="from 16"):
        ops.quick_charge_target(INVADER, 15)
    assert ops.jump(INVADER, rb.rolls(5, 3), 30).charge_used == 60
    assert ops.jump(INVADER, rb.rolls(5, 12), 30).craft.is_destroyed("drive coil")


def test_a_failed_quick_charge_destroys_a_battery():
    aegis = bs.new_craft("Aegis")
    assert ops.quick_charge_battery(aegis, 30, rb.rolls(6)).craft == aegis
    assert ops.quick_charge_battery(aegis, 30, rb.rolls(5)).craft.is_destroyed("lithium battery")
    with pytest.raises(rb.IllegalAction, match="no working"):
        ops.quick_charge_battery(INVADER, 30, rb.rolls(6))


def test_the_sail():
    assert [sail_target(INVADER, minutes=x).value for x in (60, 70, 80, 90)] == [9, 6, 3, 2]
    assert sail_minutes(INVADER.with_damage("jump sail array", 2), furl=True) == 8 * 60
    torn = ops.handle_sail(INVADER, rb.rolls(2)).craft
    assert ops.recharge_hours(torn.with_damage("charging system"), "M0") == pytest.approx(201 * 1.2)
    with pytest.raises(rb.IllegalAction, match="destroyed"):
        ops.recharge_hours(replace(INVADER, sail_integrity=0), "M0")


def test_a_station_beams_a_charge_more_slowly_when_damaged():
    station = bs.new_craft("Recharge station")
    assert ops.station_charge_hours(INVADER, station) == 150
    assert ops.station_charge_hours(INVADER, station.with_damage("energy transfer", 2)) == 225
    with pytest.raises(rb.IllegalAction, match="no charge"):
        ops.station_charge_hours(INVADER, station.with_damage("battery", 2))


@pytest.mark.parametrize(
    ("metres", "roll", "points"), [(99, 18, 18), (100, 12, 12), (499, 6, 6), (500, 5, 3), (2000, 4, 2)]
)
def test_the_field_harms_every_facing(metres, roll, points):
    aegis = bs.new_craft("Aegis")
    assert ops.caught_in_field(aegis, metres, rb.rolls(roll)).craft.armor == tuple(x - points for x in aegis.armor)


def test_the_field_harms_each_fighter_and_stops_at_2000_metres():
    squadron = bs.new_craft("Stuka")
    assert ops.caught_in_field(squadron, 300, rb.rolls(2)).craft.armor == (36 - 12,)
    assert field_damage(2001, rb.rolls()) == 0


def test_jump_sickness():
    assert chances(ops.is_prone_to_sickness)[True] == Fraction(1, 6)
    assert [ops.jump_sickness(*case) for case in ((False,), (True, True), (True, False))] == [(1, 1), (1, 5), (2, 15)]


def test_an_arrival_is_certain_near_by_and_unseen_far_off():
    assert ops.arrival_chance(INVADER, 10_000) == 1
    assert ops.arrival_chance(INVADER, 3 * ops.AU_KM) == Fraction(15, 36)
    assert ops.arrival_chance(INVADER, 3 * ops.AU_KM, watchers=2) == 1 - Fraction(21, 36) ** 2
    assert ops.arrival_chance(bs.new_craft("Cameron"), 15.1 * ops.AU_KM) == 0
    for watcher in (INVADER, bs.new_craft("Shilone")):
        assert not ops.detects_arrival(INVADER, 10_001, rb.rolls(), watcher)


def test_searching():
    assert [radar_target(x).value for x in (INVADER, UNION, UNION.with_damage("radar", 2))] == [6, 4, 7]
    assert ops.detects(UNION, 150_000, rb.rolls())
    assert not ops.detects(INVADER, 150_000, rb.rolls(), thrusting=False)
    assert ops.detects(INVADER, 1e9, rb.rolls(), silent=False)
    assert ops.detects(UNION, 3_500_000, rb.rolls(6)) and not ops.detects(UNION, 3_500_001, rb.rolls())
