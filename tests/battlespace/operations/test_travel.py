from dataclasses import replace
from fractions import Fraction

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import construction as yard
from rulesbook.battlespace import operations as ops
from rulesbook.battlespace.craft.damage import settle
from rulesbook.battlespace.operations.docking import docking_minutes
from rulesbook.battlespace.operations.liftoff import liftoff_target
from rulesbook.core.dice import SeededDice

UNION, LEOPARD, OVERLORD, INVADER = map(bs.new_craft, ("Union", "Leopard", "Overlord", "Invader"))
TUG, TANKER = (bs.new_craft(yard.build(yard.BLUEPRINTS[name])) for name in ("Tug", "Tanker"))


def test_the_transit_from_the_suns_jump_point():
    assert ops.transit_hours(1.52e9) == pytest.approx(218.8, abs=0.05)
    assert ops.fuel_burnt(UNION, 48, 1.5) == pytest.approx(3 * 1.84)


@pytest.mark.parametrize(
    ("km", "gravities", "told"), [(1e6, 0, "acceleration in G .* 0.001 to 20"), (-1, 1, "distance")]
)
def test_an_impossible_transit_names_the_value_and_its_range(km, gravities, told):
    with pytest.raises(rb.BadInput, match=told):
        ops.transit_hours(km, gravities)


@pytest.mark.parametrize(
    ("ship", "gravities", "told"),
    [
        (bs.new_craft("Stuka"), 1, "too small"),
        (UNION.with_damage("transit drive", 2), 1, "0.5 G at most"),
        (ops.with_fuel(UNION, -210), 1, "needs 16.8 tons"),
    ],
)
def test_a_transit_that_the_ship_cannot_make(ship, gravities, told):
    with pytest.raises(rb.IllegalAction, match=told):
        ops.make_transit(ship, 1.52e9, rb.rolls(7), gravities)


@pytest.mark.parametrize(
    ("rendezvous", "roll", "share"), [(False, 9, 0.95), (False, 2, 1.02), (True, 9, 0.98), (True, 5, 1.1)]
)
def test_the_pilot_changes_time_and_fuel(rendezvous, roll, share):
    trip = ops.make_transit(UNION, 1e9, rb.rolls(roll), rendezvous=rendezvous)
    assert trip.hours == pytest.approx(ops.transit_hours(1e9) * share)
    assert ops.fuel_tons(trip.craft) == pytest.approx(215 - trip.hours / 24 * 1.84, abs=0.1)


def test_navigation_and_computer_damage():
    ships = UNION.with_damage("navigation", 2), UNION.with_damage("navigation", 3).with_damage("computer")
    assert [ops.transit_target(ship).value for ship in ships] == [8, 10]
    assert ops.transit_target(UNION, rendezvous=True, radio=True).value == 6


def test_only_a_tug_tows_and_its_thrust_is_shared_over_both_ships():
    assert ops.towing_thrust(TUG, INVADER) == pytest.approx(6_000 * 5 / 158_000)
    assert ops.towing_thrust(TUG, LEOPARD) == 1
    trip = ops.make_transit(TUG, 1e6, rb.rolls(4), load=LEOPARD)
    assert trip.hours == pytest.approx(ops.transit_hours(1e6, 0.5))
    for tug, load, told in (
        (OVERLORD, LEOPARD, "not a tug"),
        (TUG, bs.new_craft("Stuka"), "picked up"),
        (TUG.with_damage("fuel system"), LEOPARD, "no thrust"),
    ):
        with pytest.raises(rb.IllegalAction, match=told):
            ops.make_transit(tug, 1e6, rb.rolls(4), load=load)


def test_a_tow_takes_collars_for_its_whole_weight_and_stops_in_orbit():
    hunter = bs.new_craft(yard.build(yard.HUNTER))
    hulks = [bs.new_craft(replace(UNION.design, tons=tons)) for tons in (54_000, 54_001)]
    assert "push Union across at 0.25 G" in ops.plan_voyage(TUG, hunter, load=hulks[0]).legs[-1].name
    with pytest.raises(rb.IllegalAction, match="need 2 collars"):
        ops.plan_voyage(TUG, hunter, load=hulks[1])
    with pytest.raises(rb.IllegalAction, match="only a DropShip"):
        ops.plan_voyage(TUG, hunter, load=INVADER)


def test_refuelling_draws_on_the_holds_last():
    dry = ops.with_fuel(OVERLORD, -306)
    part, whole = ops.refuel(dry, TANKER, 50), ops.refuel(dry, TANKER, 306)
    assert (part.tanker.hold_fuel, part.minutes) == (TANKER.hold_fuel, 50)
    assert whole.craft.fuel == OVERLORD.fuel and whole.tanker.hold_fuel < TANKER.hold_fuel
    assert ops.fuel_tons(whole.tanker) == pytest.approx(ops.fuel_tons(TANKER) - 306)
    assert ops.with_fuel(whole.tanker, 10_000) == TANKER
    assert ops.refuel(ops.with_fuel(bs.new_craft("Stuka"), -4), UNION, 4).minutes == 5
    with pytest.raises(rb.IllegalAction, match="transfer"):
        ops.refuel(dry.with_damage("transfer", 2), OVERLORD, 10)


def test_a_hit_on_a_hold_of_fuel_spills_it_and_may_explode():
    def hit(ship, *rolls):
        return settle(ship, ship.with_damage("bay 1"), rb.rolls(*rolls))

    share = 1 / 3 / TANKER.boxes("bay 1")
    assert hit(TANKER, 5).hold_fuel == pytest.approx(TANKER.hold_fuel * (1 - share))
    assert hit(TANKER, 4).fate == hit(TANKER.with_damage("reaction mass"), 6).fate == "explodes"
    assert not hit(replace(TANKER, hold_fuel=0)).fate and not hit(UNION).fate


def test_a_voyage_brakes_for_a_short_strip_only_when_that_is_safer():
    def last_leg(piloting, **site):
        return ops.plan_voyage(LEOPARD, INVADER, ops.Route(site=ops.Site(**site), piloting=piloting)).legs[-1]

    assert (last_leg(4, runway=450).name, last_leg(4, runway=450).risk) == ("Brake and land", Fraction(213, 1296))
    assert last_leg(9, runway=0).name == last_leg(4).name == "Land"
    assert last_leg(4, runway=0, airless=True).fuel_tons == 1


def test_docking_modifiers():
    hurt = OVERLORD.with_damage("left thruster").with_damage("right thruster").with_damage("radar", 2)
    assert ops.docking_target(hurt.with_damage("computer"), combat=True).value == 4 + 2 + 3 + 1 + 2
    assert [ops.docking_target(x).value for x in (INVADER, bs.new_craft("Aegis"), UNION)] == [8, 7, 3]
    assert ops.docking_target(OVERLORD, minutes=60, trained=True).value == 0
    assert docking_minutes(UNION.with_damage("docking collar"), INVADER) == 60


@pytest.mark.parametrize(
    ("margin", "docked", "points", "collar", "helium"),
    [
        (0, 1, 0, 0, 0),
        (1, 1, 0, 1, 0),
        (2, 0, 0, 0, 0),
        (3, 0, 0, 1, 0),
        (4, 0, 1, 0, 0),
        (6, 0, 3, 1, 1),
        (7, 0, 5, 2, 2),
    ],
)
def test_the_docking_damage_table(margin, docked, points, collar, helium):
    tried = ops.dock(OVERLORD, INVADER, rb.rolls(10 - margin), skill=10)
    assert (tried.is_docked, 22 - tried.craft.armor_on("nose")) == (docked, points)
    assert sum(INVADER.armor) - sum(tried.target.armor) == points and tried.target.armor_on("nose") == 7
    assert (tried.craft.damage("docking collar"), tried.target.damage("helium tank")) == (collar, helium)


@pytest.mark.parametrize(
    ("ship", "site", "target"),
    [
        (UNION.with_damage("landing gear", 4), ops.Site(), 4 + 12 + 6),
        (UNION.with_damage("left thruster", 2).with_armor("nose", 0), ops.Site(), 10),
        (LEOPARD.with_damage("transit drive", 2), ops.Site("manned friendly airfield"), 4),
        (LEOPARD.with_damage("fuel system"), ops.Site(runway=500), 10),
        (UNION.with_damage("fuel system"), ops.Site("manned friendly airfield", runway=0), 11),
        (UNION.with_damage("transit drive", 3), ops.Site(), 6),  # no Safe Thrust, but some thrust
        (LEOPARD, ops.Site(runway=0, airless=True), 4),
        (bs.new_craft("Stuka"), ops.Site(runway=300), 4),
    ],
)
def test_landing_modifiers(ship, site, target):
    assert ops.landing_target(ship, site).value == target


def test_a_hard_landing_wrecks_the_gear_and_strands_the_ship():
    down = ops.land(LEOPARD, rb.rolls(4, 1, 1, 1), skill=7).craft
    assert down.armor == (12, 11, 13, 10) and down.is_destroyed("landing gear")
    assert [down.working_doors(hold) for hold in range(3)] == [0, 0, 1]
    with pytest.raises(rb.IllegalAction, match="gear destroyed"):
        ops.lift_off(down, rb.rolls())
    upright = ops.land(UNION, rb.rolls(3)).craft
    assert upright.armor == (18, 18, 18, 9) and ops.fuel_tons(upright) == 214
    assert ops.land(bs.new_craft("Stuka"), rb.rolls(2), skill=6).craft.fate == "crashes"


def test_braking():
    assert ops.brake(LEOPARD, rb.rolls(7)).run_saved == 150
    assert ops.brake(LEOPARD, rb.rolls(4), skill=9)[1:] == (0, 1, True, False)
    wrecked = ops.brake(LEOPARD, rb.rolls(2), skill=8)
    assert wrecked.modifier == 2 and wrecked.craft.armor[0] == 12 and wrecked.craft.is_destroyed("landing gear")
    short = ops.Site(runway=450)
    assert ops.land(LEOPARD, rb.rolls(4), short, braking=ops.brake(LEOPARD, rb.rolls(7))).result == "lands safely"
    assert ops.land(LEOPARD, rb.rolls(5), short).result == "lands hard"


@pytest.mark.parametrize(
    ("rolls", "result", "gear", "aft", "fuel"),
    [
        ((9,), "lifts off", 0, 10, 215),
        ((7,), "lifts off", 0, 10, 214),
        ((6, 9), "lifts off", 1, 10, 215),
        ((5, 8), "falls back", 1, 8, 215),
        ((4,), "falls back", 4, 5, 215),
        ((3,), "falls back", 4, 0, 215),
    ],
)
def test_the_failed_liftoff_table(rolls, result, gear, aft, fuel):
    tried = ops.lift_off(UNION, rb.rolls(*rolls), skill=9)
    craft = tried.craft
    assert (tried.result, craft.damage("landing gear"), craft.armor[3], ops.fuel_tons(craft)) == (
        result,
        gear,
        aft,
        fuel,
    )


def test_liftoff_modifiers_and_runways():
    ship = UNION.with_damage("landing gear", 2).with_damage("transit drive").with_damage("bay 1 door", 2)
    assert liftoff_target(ship, ops.Site("open ground")).value == 4 + 1 + 1 + 1 + 3
    assert ops.lift_off(LEOPARD, rb.rolls()).result == "lifts off"
    with pytest.raises(rb.IllegalAction, match="600"):
        ops.lift_off(bs.new_craft("Stuka"), rb.rolls(), ops.Site(runway=300))


def test_cargo():
    assert ops.cargo_rate(people=14, exoskeletons=2, zero_g=True) == 0.5  # one gang: the suits have no packs
    assert ops.cargo_rate(people=4, exoskeletons=2, zero_g=True, null_g_packs=True) == 2
    assert ops.cargo_rate(people=4, zero_g=True, null_g_packs=True, mechs=[60]) == 4
    assert ops.cargo_rate(heavy_platforms=2, light_platforms=1, mechs=[60]) == 8
    assert ops.cargo_minutes(100, 10, between=(UNION, INVADER)) == 20
    assert ops.cargo_minutes(100, 10, between=(UNION.with_damage("transfer"), INVADER)) == 40
    with pytest.raises(rb.BadInput, match="Nobody"):
        ops.cargo_minutes(100, ops.cargo_rate(people=9))


def test_casualties():
    assert ops.casualties(bs.new_craft("Stuka").with_armor("hull", 18), rb.rolls(5, 4, 6, 1, 5)) == (1, 2, 1)


def test_a_voyage_adds_up_and_its_risks_are_the_rules_own():
    voyage = ops.plan_voyage(UNION, INVADER, ops.Route(star="M0", origin="M0"))
    legs = {leg.name: leg for leg in voyage.legs}
    assert legs["Charge from the star"].hours == 201 and legs["Calculate the jump"].hours == pytest.approx(70 / 60)
    assert [legs[name].risk for name in ("Dock", "Furl the sail", "Land")] == [Fraction(x, 36) for x in (1, 1, 3)]
    assert voyage.smooth == Fraction(35, 36) ** 3 * Fraction(33, 36)
    assert voyage.fuel_tons == pytest.approx(1 + 0.97 * ops.transit_hours(0.18e9) / 24 * 1.84)
    assert voyage.detection == Fraction(21, 36)


def test_damage_from_a_battle_changes_the_voyage():
    hit = bs.take_damage(UNION, 18, "aft", SeededDice(1))
    assert hit.damage("landing gear")
    assert ops.plan_voyage(hit, INVADER).legs[-1].risk > ops.plan_voyage(UNION, INVADER).legs[-1].risk
    assert ops.plan_voyage(UNION, INVADER.with_damage("drive coil")).legs[-3].risk == Fraction(30, 36)
    with pytest.raises(rb.IllegalAction, match="boom"):
        ops.plan_voyage(UNION.with_damage("K-F boom", 2), INVADER)
    with pytest.raises(rb.IllegalAction, match="collars"):
        ops.plan_voyage(UNION, bs.new_craft("Lola III"))


def test_a_ship_over_60000_tons_needs_two_working_collars():
    giant, hunter = bs.new_craft(replace(UNION.design, tons=60_001)), bs.new_craft(yard.build(yard.HUNTER))
    assert ops.dock(giant, bs.new_craft("Merchant"), rb.rolls(12)).is_docked
    with pytest.raises(rb.IllegalAction, match="2 collars"):
        ops.dock(giant, hunter, rb.rolls(12))
    with pytest.raises(rb.IllegalAction, match="2 collars"):
        ops.plan_voyage(TUG, bs.new_craft("Merchant").with_damage("docking collar"), load=giant)
    forces = {"A": [bs.unit(hunter), bs.unit(giant, docked_to="Hunter")], "B": bs.unit("Leopard")}
    with pytest.raises(rb.BadInput, match="no collar"):
        rb.new_game("battlespace", bs.scenario(forces))


def test_fuel_passes_ton_for_ton_though_the_sheet_counts_whole_points():
    aegis, union = bs.new_craft("Aegis"), ops.with_fuel(UNION, -100)
    total = ops.fuel_tons(aegis) + ops.fuel_tons(union)
    for _ in range(25):
        done = ops.refuel(union, aegis, 1)
        union, aegis = done.craft, done.tanker
    assert ops.fuel_tons(aegis) + ops.fuel_tons(union) == pytest.approx(total)
    assert ops.fuel_tons(union) == pytest.approx(ops.fuel_tons(UNION) - 75)


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (lambda: ops.plan_voyage("Union", "Invader"), "new_craft"),
        (lambda: ops.land(UNION.design, rb.rolls(7)), "new_craft"),
        (lambda: ops.land(UNION, rb.rolls(7), "open ground"), "as a Site"),
        (lambda: ops.Route(site="open ground"), "as a Site"),
        (lambda: ops.Site(airless="no"), "True or False"),
        (lambda: ops.fuel_burnt(UNION, "5"), "hours of burning"),
        (lambda: ops.with_fuel(UNION, float("nan")), "tons of fuel"),
        (lambda: ops.Orders(hours=0), "50, 60, 70, 80"),
        (lambda: ops.part_price(UNION, "front armor"), "front armor"),
    ],
)
def test_a_slip_of_the_keyboard_is_named(slip, told):
    with pytest.raises(rb.BadInput, match=told):
        slip()


def test_a_damaged_boom_doubles_a_docking_whichever_ship_does_the_work():
    bent = UNION.with_damage("K-F boom")
    assert [docking_minutes(*pair) for pair in ((bent, INVADER), (INVADER, bent), (bent, LEOPARD))] == [60, 60, 30]


def test_the_worst_docking_wrecks_only_the_two_collars_that_met():
    tried = ops.dock(UNION, INVADER, rb.rolls(2), skill=10)
    assert (tried.craft.working_collars, tried.target.working_collars) == (0, 2)


def test_the_days_of_a_transit_tire_a_crew_whose_quarters_are_damaged():
    for ship, days in ((UNION, 0), (UNION.with_damage("crew quarters"), 9)):
        assert ops.make_transit(ship, 1.52e9, rb.rolls(4)).craft.tired_days == days
