from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.opponents.battle.players import standard
from tests.battlespace.positions import battle, gunboat, hurt

LASER = bs.Aim("Union", "nose laser")


def union(at=(10, 5), heading=3, velocity=0, **more):
    return bs.unit("Union", at, heading, velocity, **more)


@pytest.mark.parametrize(
    ("hexes", "band", "number"),
    [
        (6, "short", 6),
        (7, "medium", 8),
        (12, "medium", 8),
        (13, "long", 10),
        (20, "long", 10),
        (21, "extreme", 12),
        (25, "extreme", 12),
    ],
)
def test_range_sets_the_number(hexes, band, number):
    table = battle(gunboat(1, at=(10, 40)), union((10, 39 - hexes), velocity=1)).fire(LASER, rolls=[2])
    assert table.last_to_hit() == {f"{band} range": number}


def test_nothing_reaches_26_hexes():
    assert (
        battle(gunboat(1, at=(10, 40)), [union((10, 14)), union((10, 30), name="Near")]).until("combat").refused(LASER)
        == "Range"
    )


@pytest.mark.parametrize(("roll", "armor"), [(4, 14), (3, 18)])
def test_a_roll_equal_to_the_number_hits(roll, armor):
    table = battle(gunboat(4), union()).fire(LASER, rolls=[roll])
    assert table.last_to_hit() == {"short range": 6, "target at rest": -2}
    assert table["Union"].craft.armor_on("nose") == armor


def test_modifiers_add_up():
    table = battle(gunboat(1, kind="pulse laser"), union((10, 1), velocity=1, quality="elite"))
    table.play(bs.Evade(), bs.Thrust(4), bs.EndMove(), bs.Evade()).fire(bs.Aim("Union", "nose pulse laser"), rolls=[2])
    extras = {"overthrust": 2, "pulse laser": -2, "attacker evading": 2, "target evading": 2}
    assert table.last_to_hit() == {"short range": 6, **extras}


@pytest.mark.parametrize(("kind", "modifier"), [("LB-X", -1), ("Barracuda", -2)])
def test_accurate_bays(kind, modifier):
    table = battle(gunboat(1, kind=kind), union()).fire(bs.Aim("Union", f"nose {kind}"), rolls=[12])
    assert table.last_to_hit()[kind] == modifier


@pytest.mark.parametrize(("quality", "roll"), [("green", 5), ("veteran", 3), ("elite", 2)])
def test_crew_quality_moves_the_lowest_roll_that_hits(quality, roll):
    table = battle(replace(gunboat(4), quality=quality), union()).fire(LASER, rolls=[roll])
    assert sum(table.last_to_hit().values()) == roll and table["Union"].craft.armor_on("nose") == 14


def test_heat_limits_the_bays_of_the_example():
    bays = tuple(bs.Bay("nose", "laser", heat, (1, 0, 0, 0)) for heat in (6, 6, 5, 4, 4, 3, 2, 1))
    hot = bs.Design("Hot", "spheroid", 900, (9,) * 4, 3, 5, heat_sinks=20, bays=bays)
    table = battle(bs.unit(hot, (10, 10)), union()).until("combat")
    table.play(LASER, bs.Aim("Union", "nose laser 2"), bs.Aim("Union", "nose laser 3"))
    assert table.refused(bs.Aim("Union", "nose laser 4")) == "Heat"
    assert table.refused(LASER) == "Range"
    table.play(bs.FireAt("Union"))
    assert [bays[attack.bay].heat for attack in table.state.attacks] == [6, 6, 5, 2, 1]


@pytest.mark.parametrize(
    ("kind", "hour", "arcs"),
    [
        ("fighter", 12, ["nose", "left wing", "right wing"]),
        ("fighter", 3, []),
        ("aerodyne", 9, []),
        ("spheroid", 3, ["fore-right", "aft-right"]),
        ("warship", 9, ["fore-left", "aft-left", "left broadside"]),
    ],
)
def test_arcs(kind, hour, arcs):
    assert bs.arcs_at(kind, hour) == arcs


def test_rolling_over_swaps_guns_and_armor():
    table = battle(bs.unit("Union", (10, 10), name="Roller"), gunboat(4, at=(14, 8), heading=4))
    table.play(bs.RollOver()).until("combat")
    assert table.refused(bs.Aim("Gun", "fore-right PPC")) == "Firing Arcs"
    table.play(bs.Aim("Gun", "fore-left PPC"), bs.CeaseFire(), bs.FireAt("Roller"), rolls=[2, 12])
    assert table["Roller"].craft.armor == (18, 14, 18, 10)


def test_a_jumpship_may_roll_once_it_is_hit():
    table = battle(gunboat(2), bs.unit("Invader", (10, 5), 2)).fire(bs.FireAt("Invader"), rolls=[12])
    assert table.play(bs.RollOver())["Invader"].rolled


def test_in_a_shared_hex_the_later_arrival_counts_from_its_last_hex():
    table = battle(gunboat(3, at=(10, 12), velocity=2), union((10, 10), heading=0)).fire(LASER, rolls=[12])
    assert table["Union"].craft.armor_on("aft") == 7


@pytest.mark.parametrize(
    ("heading", "facing"), list(enumerate(["aft", "aft-right", "fore-right", "nose", "fore-left", "aft-left"]))
)
def test_a_large_ship_has_six_facings(heading, facing):
    table = battle(gunboat(3), bs.unit("Invader", (10, 5), heading)).fire(bs.FireAt("Invader"), rolls=[12])
    assert bs.new_craft("Invader").armor_on(facing) - table["Invader"].craft.armor_on(facing) == 3


@pytest.mark.parametrize(
    ("choice", "armor"),
    [(bs.TakeOnThickerArmor(), (18, 18, 14, 10)), (bs.TakeOn("Gun", "Union", "aft"), (18, 18, 18, 6))],
)
def test_the_target_picks_the_side_at_a_corner(choice, armor):
    table = battle(gunboat(2, 2, at=(12, 13)), union((10, 10), heading=0)).until("combat")
    table.play(bs.FireAt("Union"), bs.CeaseFire())
    assert table.to_act == "Red"
    assert table.play(choice, rolls=[12, 12])["Union"].craft.armor == armor


def test_a_destroyed_unit_still_fires():
    table = battle(gunboat(30), bs.unit("Shilone", (10, 5), 3)).until("combat")
    table.play(bs.FireAt("Shilone"), bs.Aim("Gun", "nose weapons"), bs.CeaseFire(), rolls=[12, 12, 12])
    assert (table.fate("Shilone"), table["Gun"].craft.armor_on("nose")) == ("is destroyed", 50 - 12)


def test_only_capital_missiles_fire_at_fighters():
    table = battle(bs.unit("Lola III", (10, 10)), bs.unit("Shilone", (10, 5))).until("combat")
    assert table.refused(bs.Aim("Shilone", "nose naval laser")) == "WarShips"
    assert table.play(bs.Aim("Shilone", "fore-left White Shark")).state.attacks


def test_point_defense_attacks_at_one_hex_only():
    table = battle(bs.unit("Carrier", (10, 10)), [union((10, 8)), union((10, 9), name="Near")]).until("combat")
    assert table.refused(bs.Aim("Union", "nose point defense")) == "Range"
    assert table.play(bs.Aim("Near", "nose point defense")).state.attacks


def test_the_shilone_example():
    aims = [bs.Aim("Union", f"{arc} weapons") for arc in ("left wing", "nose", "right wing")]
    table = battle(bs.unit("Shilone", (10, 10)), union()).fire(*aims, rolls=[12, 9, 12, 7, 12, 4])
    assert table["Union"].craft.armor_on("nose") == 18 - 12


def test_the_fighter_hits_table_never_falls():
    table = rb.table("battlespace", "fighter-hits")
    rows = [[table.number(fighters, roll) for roll in range(2, 13)] for fighters in range(1, 11)]
    assert all(row == sorted(row) and row[-1] == fighters for fighters, row in enumerate(rows, 1))
    assert all(list(column) == sorted(column) for column in zip(*rows, strict=True))


def test_loose_formation_halves_fire_and_is_harder_to_hit():
    table = battle(bs.unit("Shilone", (10, 10), fighters=5), union()).until("movement")
    table.play(bs.EndMove(), bs.ChangeFormation("loose")).until("combat")
    table.play(
        bs.Aim("Union", "nose weapons"),
        bs.CeaseFire(),
        bs.Aim("Shilone", "nose PPC"),
        bs.CeaseFire(),
        rolls=[12, 12, 2],
    )
    assert "2 of 2 fighters" in table.told and table.last_to_hit()["loose formation"] == 2


@pytest.mark.parametrize(("points", "left"), [(2, 6), (3, 5), (8, 4), (27, 1)])
def test_fighters_are_lost_by_rows_from_the_short_one(points, left):
    table = battle(gunboat(points), bs.unit("Shilone", (10, 5))).fire(bs.FireAt("Shilone"), rolls=[12])
    assert table["Shilone"].craft.fighters == left


def test_a_dogfight_opens_every_arc_and_punishes_looking_away():
    red = [bs.unit("Stuka", (10, 10), loose=True), union((10, 5))]
    table = battle(bs.unit("Corsair", (10, 10), loose=True), red).until("combat")
    table.play(bs.Aim("Stuka", "aft weapons"), bs.Aim("Union", "left wing weapons"), bs.CeaseFire())
    table.play(bs.Aim("Corsair", "nose weapons")).next_turn([2, 2, 2, 7])
    shots = [dict(event.modifiers) for event in table.log if event.kind == "shot"]
    assert [shot.get("firing out of a dogfight") for shot in shots] == [None, 2, None]
    assert shots[2]["target distracted"] == -2 and not any("loose formation" in shot for shot in shots)


def clan_table(second_enemy="Union"):
    blue = [bs.unit("Union-C", (10, 10), name="One"), bs.unit("Union-C", (11, 10), name="Two")]
    red = [bs.unit("Union", (10, 5), 3, name="Near"), bs.unit(second_enemy, (12, 4), 3, name="Other")]
    return battle(blue, red, clans="Blue").until("combat")


def test_clan_rule_1_and_the_grand_melee():
    table = clan_table().play(bs.Aim("Near", "nose LRM"), bs.CeaseFire(), bs.CeaseFire())
    assert bs.FireAt("Near") not in table.offered and bs.FireAt("Other") in table.offered
    assert table.refused(bs.FireAt("Near")) == "Clan Rules of Engagement"
    assert table.play(bs.OpenMelee(), bs.FireAt("Near")).state.melee == "Two"


@pytest.mark.parametrize(
    ("fleeing", "may_win", "winners"), [("Red", False, ()), ("Red", True, ("Blue",)), ("Blue", False, ("Red",))]
)
def test_a_clan_that_opens_a_grand_melee_can_at_best_draw(fleeing, may_win, winners):
    def ship(side, row):
        return bs.unit("Union", (10, row), 0, 2 if side == fleeing else 0, side)

    table = battle(ship("Blue", 2), ship("Red", 3), clans="Blue", melee_may_win=may_win)
    table.until("combat", side="Blue").play(bs.OpenMelee())
    outcome = table.until(when=lambda table: table.outcome).outcome
    assert (outcome.winners, outcome.decided) == (winners, True) and "grand melee" in outcome.reason


def test_clan_rule_2_allows_return_fire():
    table = clan_table().play(bs.Aim("Near", "nose LRM"), bs.CeaseFire(), bs.Aim("Two", "nose PPC"), bs.CeaseFire())
    assert bs.FireAt("Near") in table.offered


def test_clan_rule_3_frees_warships():
    table = clan_table("Lola III").play(bs.Aim("Other", "nose LRM"), bs.CeaseFire(), bs.CeaseFire())
    assert bs.FireAt("Other") in table.offered


def test_clan_rule_4_holds_a_unit_to_its_duel():
    table = clan_table().play(bs.Aim("Near", "nose LRM"))
    assert table.refused(bs.Aim("Other", "nose laser")) == "Clan Rules of Engagement"
    assert table.next_turn([2]).until("combat").refused(bs.Aim("Other", "nose laser")) == "Clan Rules of Engagement"


@pytest.mark.parametrize(("annihilation", "firing"), [(False, 4), (True, 10)])
def test_clan_rule_5_matches_numbers(annihilation, firing):
    forces = bs.unit("Clan OmniFighter", (10, 10)), bs.unit("Stuka", (10, 5), fighters=4)
    table = battle(*forces, clans="Blue", annihilation=annihilation).fire(
        bs.Aim("Stuka", "nose weapons"), rolls=[12, 12]
    )
    assert table["Stuka"].craft.armor == (24 - 2 * firing,)


@pytest.mark.parametrize("rock", [(10, 7), (10, 5), (10, 10)])
def test_an_asteroid_blocks_sight_through_and_at_either_end(rock):
    table = battle(gunboat(1), union(), asteroids=[rock]).next_turn()
    assert table.state.turn == 2 and all(moment.state.job.step != "combat" for moment in table.now.history())


@pytest.mark.parametrize("option", [True, False])
def test_a_wreck_leaves_drifting_debris_that_spoils_aim(option):
    red = [bs.unit("Assault shuttle", (10, 8), 0, 1), union((10, 2))]
    table = battle(gunboat(9), red, debris=option).fire(bs.FireAt("Assault shuttle"), rolls=[12])
    table.fire(LASER, rolls=[2])
    assert [str(wreck.hex) for wreck in table.state.debris] == ["1006"] * option
    assert table.last_to_hit().get("debris", 0) == option


@pytest.mark.parametrize(
    ("option", "kind", "heading", "damage"),
    [(True, "LRM", 3, 3), (False, "LRM", 3, 6), (True, "autocannon", 3, 6), (True, "LRM", 0, 6)],
)
def test_point_defense_takes_half_its_factor_from_missiles(option, kind, heading, damage):
    """A nose bay of 2 and two wing bays of 1, each halved and rounded up, stop 3."""
    table = battle(gunboat(6, kind=kind), bs.unit("Carrier", (10, 5), heading), point_defense=option)
    assert sum(table.fire(bs.FireAt("Carrier"), rolls=[12])["Carrier"].craft.armor) == 84 - damage


def test_point_defense_covers_a_neighbor_unless_it_has_attacked():
    def damage(*carrier_aims):
        table = battle(gunboat(6, kind="LRM"), [bs.unit("Carrier", (10, 9), 3), union()], point_defense=True)
        table.until("combat").play(bs.FireAt("Union"), *carrier_aims).next_turn([12, *[2] * len(carrier_aims)])
        return 18 - table["Union"].craft.armor_on("nose")

    assert (damage(), damage(bs.Aim("Gun", "nose point defense"))) == (3, 4)


@pytest.mark.parametrize(("die", "struck"), [(1, "Union"), (2, "Invader")])
def test_a_docked_dropship_is_hit_on_a_one(die, struck):
    table = battle(gunboat(3), [bs.unit("Invader", (10, 5), 3), bs.unit("Union", docked_to="Invader")])
    table.fire(bs.FireAt("Invader"), rolls=[12, die])
    assert [name for name in ("Union", "Invader") if table[name].craft.armor != table[name].craft.design.armor] == [
        struck
    ]


def test_a_docked_dropship_fires_but_not_aft():
    blue = [bs.unit("Merchant", (10, 5)), bs.unit("Union", docked_to="Merchant")]
    table = battle(blue, gunboat(1)).until("combat")
    assert table.refused(bs.Aim("Gun", "aft laser")) == "Firing Arcs"
    assert table.play(bs.Aim("Gun", "aft-left laser")).state.attacks


def test_a_sail_is_easy_to_hit_and_loses_one_point_a_hit():
    table = battle(gunboat(9, 9, 9, 9), bs.unit("Invader", (10, 5), sail_out=True))
    table.fire(bs.Aim("Invader", "nose laser", at_sail=True), rolls=[2])
    assert table.last_to_hit()["jump sail"] == -4 and table["Invader"].craft.sail_integrity == 3
    table.fire(*(bs.Aim("Invader", f"nose laser {n}", at_sail=True) for n in (2, 3, 4)), rolls=[2, 2, 2])
    assert not table["Invader"].sail_out and table["Invader"].craft.armor == bs.design("Invader").armor


@pytest.mark.parametrize(("roll", "survives"), [(10, False), (9, True)])
def test_an_alamo_destroys_any_ship_on_a_ten(roll, survives):
    table = battle(bs.unit("Stuka", (10, 10), alamos=1), [bs.unit("Cameron", (10, 10)), union((10, 5))]).until("combat")
    assert table.refused(bs.LaunchAlamo("Union")) == "Nuclear Weapons"
    table.play(bs.LaunchAlamo("Cameron")).next_turn([roll])
    assert ("Cameron" in table.state.units, table["Stuka"].alamos) == (survives, 0)


def declaring(table, name):
    return table.until("combat", when=lambda table: table.state.active.name == name)


def test_a_clan_claim_and_its_duel_outlast_an_answer_to_another_enemy():
    table = clan_table().play(bs.Aim("Near", "nose LRM"), bs.CeaseFire())
    first = table.state.attacks[0].attacker
    declaring(table, "Other").play(bs.Aim(first, "nose PPC")).next_turn([2, 2])
    declaring(table, first).play(bs.Aim("Other", "nose LRM"), bs.CeaseFire())
    assert declaring(table, "Two").refused(bs.FireAt("Near")) == "Clan Rules of Engagement"
    assert bs.FireAt("Near") in declaring(table.next_turn([2]), first).offered


def test_a_clan_unit_may_not_drop_its_duel_for_a_warship():
    table = clan_table("Lola III").play(bs.Aim("Near", "nose LRM")).next_turn([2]).until("combat")
    assert table.refused(bs.FireAt("Other")) == "Clan Rules of Engagement"


def test_a_disarmed_clan_unit_keeps_its_claim():
    frail = bs.unit(bs.new_craft(gunboat(1).craft).with_armor("nose", 0), (10, 10), name="One")
    table = battle([frail, bs.unit("Union-C", (11, 10), name="Two")], gunboat(2, at=(10, 6), heading=3), clans="Blue")
    declaring(table, "One").play(bs.FireAt("Gun"))
    declaring(table, "Gun").play(bs.FireAt("One"), rolls=[2, 12, 1, 3]).until("combat", turn=2)
    assert not table["One"].craft.working_bays
    assert declaring(table, "Two").refused(bs.FireAt("Gun")) == "Clan Rules of Engagement"


def test_a_duel_with_a_disarmed_enemy_must_be_finished_and_the_computer_does_so():
    red = [bs.unit(hurt("Union", plant_destroyed=1), (10, 5), name="Hulk"), union((11, 5))]
    table = battle(gunboat(1), red, clans="Blue").fire(bs.FireAt("Hulk"), rolls=[2]).until("combat")
    assert table.refused(bs.FireAt("Union")) == "Clan Rules of Engagement"
    assert standard(table.state, table.offered, None).action == bs.FireAt("Hulk")


def test_a_grand_melee_frees_a_loose_star_to_fire_at_a_lone_fighter():
    forces = bs.unit("Clan OmniFighter", (10, 10), loose=True), bs.unit("Stuka", (10, 5), fighters=1)
    table = battle(*forces, clans="Blue").until("combat")
    assert table.refused(bs.FireAt("Stuka")) == "Clan Rules of Engagement" and bs.OpenMelee() in table.offered
    assert bs.FireAt("Stuka") in table.play(bs.OpenMelee()).offered


def test_only_the_clans_fly_more_than_six_to_a_unit():
    seven = bs.unit("Shilone", (10, 10), fighters=7)
    assert battle(seven, clans="Blue")["Shilone"].craft.fighters == 7
    with pytest.raises(rb.BadInput, match="over 6 fighters"):
        battle(seven, clans="Red")


def test_a_docked_aerodyne_cannot_fire_its_rear_wing_bays():
    blue = [bs.unit("Invader", (10, 10)), bs.unit("Carrier", docked_to="Invader")]
    table = battle(blue, union((10, 13))).until("combat")
    assert "Carrier" not in table.state.queue


def test_a_docked_ship_that_fires_on_its_host_cannot_hit_itself():
    guest = replace(gunboat(1), docked_to="Invader")
    table = battle(guest, [bs.unit("Invader", (10, 10)), union((50, 50))]).fire(bs.FireAt("Invader"), rolls=[12])
    assert table["Gun"].craft.armor == (50,) * 4 and table["Invader"].craft.armor != bs.design("Invader").armor


def bomber(**settings):
    """Six Shilones with two Alamos, in the hex of a Union."""
    return battle(bs.unit("Shilone", (10, 10), alamos=2), union((10, 10)), **settings)


def test_no_alamo_is_launched_in_an_asteroids_hex():
    assert all(moment.state.job.step != "combat" for moment in bomber(asteroids=[(10, 10)]).next_turn().now.history())


@pytest.mark.parametrize(("roll", "survives"), [(11, True), (12, False)])
def test_evading_spoils_the_aim_of_an_alamo(roll, survives):
    table = bomber().order("Shilone", bs.Evade())
    declaring(table, "Shilone").play(bs.LaunchAlamo("Union")).next_turn([roll])
    assert ("Union" in table.state.units) == survives


def test_an_alamo_takes_no_heat_from_the_guns():
    design = replace(bs.design("Shilone"), heat_sinks=3, bays=(bs.Bay("nose", "mixed", 3, (1, 0, 0, 0)),))
    table = battle(bs.unit(design, (10, 10), alamos=1), union((10, 10)))
    assert bs.FireAt("Union") in declaring(table, "Shilone").play(bs.LaunchAlamo("Union")).offered


def test_an_alamo_is_lost_with_the_fighter_that_carries_it():
    table = battle(gunboat(25), bs.unit("Shilone", (10, 5), alamos=6)).fire(bs.FireAt("Shilone"), rolls=[12])
    assert table["Shilone"].alamos == table["Shilone"].craft.fighters == 1
