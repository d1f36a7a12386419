"""Each system is shot out in play, and then its effect is looked for."""

from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.craft.grid import COLUMNS, grid
from rulesbook.core.dice import SeededDice
from rulesbook.core.hexes import Hex
from tests.battlespace.positions import battle, gunboat, hurt

SHEETS = {
    "dropship": "Union",
    "jumpship": "Invader",
    "small-warship": "Lola III",
    "large-warship": "Aegis",
    "station": "Recharge station",
}


def shot_out(craft, system, rolls=(), also=(), placed=None, **options):
    """Red's "Ship" loses one more box of `system` to a one-point hit, and no other box. `rolls` follow the hit.

    The boxes above it are set aside by marking them without their effects.
    """
    craft = bs.new_craft(craft) if isinstance(craft, str) else craft
    free = craft.grid.masks[system] & ~craft.marked
    box = (free & -free).bit_length() - 1
    row, column = divmod(box, COLUMNS)
    above = sum(1 << (r * COLUMNS + column) for r in range(row)) & ~craft.marked
    bare = replace(craft, armor=(0,) * len(craft.armor), marked=craft.marked | above)
    is_aft = column >= 6
    ship = bs.unit(bare, (10, 5), 0 if is_aft else 3, name="Ship", **placed or {})
    table = battle(gunboat(1), [ship, bs.unit("Recharge station", (59, 59), name="Far"), *also], **options)
    with pytest.MonkeyPatch.context() as patch:
        marks = bs.Craft.with_marks
        patch.setattr(bs.Craft, "with_marks", lambda self, marked: marks(self, marked & ~above))
        docked = [6] * any(unit.docked_to for unit in also)
        return table.fire(bs.FireAt("Ship"), rolls=[12, *docked, 6 if is_aft else 1, column % 6 + 1, *rolls])


def ship_to_move(table):
    while table.state.active.name != "Ship":
        table.play(bs.EndMove())
    return table


def ship_fires(table, bay):
    table.until("combat").play(bs.CeaseFire(), bs.Aim("Gun", bay)).next_turn([2])
    return table.last_to_hit()


def test_the_first_example_through_play():
    """From the fore-right, 7 points get through; the dice are 2 and 1, then 1 and 3."""
    target = bs.unit(bs.new_craft("Union").with_armor("right", 0), (10, 5), 2)
    craft = battle(gunboat(7), target).fire(bs.FireAt("Union"), rolls=[12, 2, 1, 1, 3, 1, 1, 1, 1])["Union"].craft
    named = {"K-F boom", "nose weapons", "computer", "bay 1 door", "docking collar", "fore-right weapons", "bridge"}
    assert {hit.system: hit.marked for hit in craft.hits} == dict.fromkeys(named, 1)


def test_the_second_example_leaves_the_hull_whole_and_three_quarters_of_the_tanks_holed():
    dice = rb.rolls(*(die for column in (5, 3, 1, 1, 6, 4, 3) for die in (2, column)))
    craft = bs.mark_critical(bs.new_craft("Overlord"), 58, None, dice)
    assert [craft.grid.first_free(craft.marked, column) for column in range(6)] == [8, 8, 6, 8, 4, 8]
    assert craft.share_left("reaction mass") == 1 / 4
    assert not craft.damage("hull collapse") and not craft.damage("ship destroyed")


def test_a_heavy_bay_marks_a_block_in_play():
    craft = battle(gunboat(48 + 12), bs.unit("Lola III", (10, 5), 3)).until("combat")
    craft.play(bs.FireAt("Lola III"), bs.CeaseFire(), rolls=[12, 1, 3, *[1] * 9])
    marked = craft["Lola III"].craft
    assert [marked.grid.first_free(marked.marked, column) for column in range(6)] == [0, 4, 4, 4, 0, 0]


@pytest.mark.parametrize("sheet", SHEETS)
def test_the_house_grids_have_the_boxes_that_the_rules_imply(sheet):
    craft, masks = bs.new_craft(SHEETS[sheet]), grid(sheet).masks
    implied = {"radar": 2, "transfer": 2, "K-F boom": 2, "communications": 2, "engineering": 2, "ship destroyed": 12}
    implied |= {system: 4 if "capital" in system else 2 for system in masks if system.endswith("weapons")}
    implied |= {"docking collar": 2 if sheet == "dropship" else 8, "escape systems": 4 if sheet == "station" else 2}
    implied["fusion plant"] = 8 if sheet in ("dropship", "jumpship") else 16
    assert craft.design.sheet == sheet
    assert {system: craft.boxes(system) for system in implied if system in masks}.items() <= implied.items()
    assert all("your own" not in bs.effects(craft.with_damage(system))[system].text for system in masks)


def test_a_damaged_bridge_rolls_for_hard_maneuvers_and_failure_is_out_of_control():
    table = ship_to_move(shot_out("Union", "bridge")).play(bs.Thrust(2)).next_turn()
    ship_to_move(table).play(bs.Thrust(-2), bs.Fly("L L L")).next_turn([6])
    assert "base 6 + bridge 1 + overthrust 2 = 9" in table.told and table["Ship"].out_of_control
    assert ship_fires_out_of_control(table)["Out-of-Control"] == 2
    assert not table["Ship"].out_of_control


def ship_fires_out_of_control(table):
    assert table.state.queue == ("Gun", "Ship", "Far")
    table.until("combat").play(bs.CeaseFire(), bs.FireAt("Gun"), rolls=[2, 2, 2, 7])
    return table.last_to_hit()


def test_a_destroyed_bridge_rolls_for_any_thrust_and_with_the_cic_gone_allows_none():
    table = ship_to_move(shot_out(hurt("Union", bridge=3), "bridge")).play(bs.Thrust(1)).next_turn([11])
    assert "base 6 + bridge 5 = 11" in table.told and not table["Ship"].out_of_control
    assert shot_out(hurt("Union", bridge=4, CIC=2), "CIC")["Ship"].craft.max_thrust == 0


def test_an_auxiliary_bridge_and_core_stand_in():
    craft = shot_out(hurt("Lola III", bridge=3, computer=2), "bridge")["Ship"].craft
    assert (bs.control_number(craft).value, craft.max_thrust) == (6, 6)
    assert shot_out(hurt("Lola III", computer=2), "auxiliary computer")["Ship"].craft.computer_penalty == 1
    assert shot_out(hurt("Lola III", bridge=4, auxiliary_bridge=3), "auxiliary bridge")["Ship"].craft.max_thrust == 0


@pytest.mark.parametrize(
    ("before", "system", "modifiers"),
    [({}, "CIC", {"CIC": 1}), ({"CIC": 2}, "CIC", {"CIC": 4}), ({"CIC": 1}, "computer", {"CIC": 1, "computer": 1})],
)
def test_the_cic_and_computer_spoil_aim(before, system, modifiers):
    found = ship_fires(shot_out(hurt("Union", **before), system), "nose PPC")
    assert found == {"short range": 6, "target at rest": -2, **modifiers}


@pytest.mark.parametrize(("before", "number"), [(0, 6), (1, 7), (3, 10)])
def test_life_support_hurts_control_from_its_second_box(before, number):
    assert bs.control_number(shot_out(hurt("Union", life_support=before), "life support")["Ship"].craft).value == number


def test_a_civilian_crew_in_suits_moves_a_turn_late():
    civilian = bs.new_craft(replace(bs.design("Union"), military=False)).with_damage("life support", 3)
    table = ship_to_move(shot_out(civilian, "life support"))
    assert table.refused(bs.Thrust(1)) == "Life Support"
    heading = table["Ship"].heading
    assert table.play(bs.Announce(2, "left"))["Ship"].velocity == 0
    ship = ship_to_move(table.next_turn())["Ship"]
    assert (ship.hex, ship.heading) == (Hex.at(10, 5).step(heading, 2), (heading - 1) % 6)


def test_a_thruster_makes_its_turn_dearer_and_then_impossible():
    assert ship_to_move(shot_out("Union", "left thruster")).play(bs.Fly("L R"))["Ship"].spent == 3
    assert (
        ship_to_move(shot_out(hurt("Union", right_thruster=2), "right thruster")).refused(bs.Turn("right"))
        == "Left/Right Thruster"
    )


@pytest.mark.parametrize(("engineering", "thrust"), [(0, 5), (1, 4), (2, 2)])
def test_engineering_multiplies_drive_damage(engineering, thrust):
    table = ship_to_move(shot_out(hurt("Lola III", engineering=engineering), "transit drive"))
    assert (table.state.move.budget, table["Ship"].craft.safe_thrust) == (thrust, thrust - 2)


def test_engineering_multiplies_plant_damage():
    assert shot_out(hurt("Lola III", fusion_plant=3), "engineering")["Ship"].craft.power == 10


def test_a_destroyed_drive_gives_no_thrust_however_strong():
    assert shot_out(hurt("Avenger", transit_drive=5), "transit drive")["Ship"].craft.max_thrust == 0


def test_lost_power_unplugs_an_arc_which_the_commander_may_swap():
    table = ship_to_move(shot_out("Union", "fusion plant"))
    assert table["Ship"].craft.unpowered == ("aft-left",)
    table.play(bs.PowerUp("aft-left", "drive"))
    assert table.refused(bs.Thrust(1)) == "Fusion Plant"
    table.play(bs.PowerUp("drive", "aft")).until("combat").play(bs.CeaseFire())
    assert table.refused(bs.Aim("Gun", "aft laser")) == "Fusion Plant"


def test_a_warship_loses_its_spare_power_first():
    assert shot_out(hurt("Lola III", fusion_plant=5), "fusion plant")["Ship"].craft.unpowered == ()


@pytest.mark.parametrize("system", ["hull collapse", "plant destroyed"])
def test_one_box_leaves_a_ship_dead_in_space(system):
    craft = shot_out("Union", system)["Ship"].craft
    assert (craft.max_thrust, craft.working_bays, craft.has_life_support) == (0, (), False)


@pytest.mark.parametrize(
    ("before", "system", "rolls", "fate"),
    [
        ({}, "ship destroyed", [3], "explodes"),
        ({}, "ship destroyed", [4], "disintegrates"),
        ({"hull_collapse": 3}, "hull collapse", [], "breaks up"),
        ({}, "reaction mass", [4], "explodes"),
        ({"reaction_mass": 1}, "reaction mass", [6], "explodes"),
        ({}, "fuel system", [4], "explodes"),
        ({"fuel_system": 2}, "fuel system", [8], "explodes"),
    ],
)
def test_fatal_hits(before, system, rolls, fate):
    assert shot_out(hurt("Union", **before), system, rolls).fate("Ship") == fate


def test_fuel_hits_that_do_not_explode():
    assert shot_out("Union", "reaction mass", [5])["Ship"].craft.fuel == bs.design("Union").fuel - 30
    assert shot_out(hurt("Union", reaction_mass=3), "reaction mass", [11])["Ship"].craft.max_thrust == 0
    assert shot_out("Union", "fuel system", [5])["Ship"].craft.max_thrust == 0


def test_a_weapons_box_takes_half_an_arc_and_the_second_the_rest():
    table = shot_out("Union", "nose weapons", [1, 1]).until("combat").play(bs.CeaseFire())
    assert len(table["Ship"].craft.lost_bays) == 2
    assert table.refused(bs.Aim("Gun", "nose PPC")) == "Weapons Bays"
    assert len(shot_out(table["Ship"].craft, "nose weapons")["Ship"].craft.lost_bays) == 4


def test_a_capital_box_takes_a_quarter_rounded_up():
    craft = shot_out("Aegis", "left broadside capital weapons", [1, 1])["Ship"].craft
    assert [craft.design.bays[place].arc for place in craft.lost_bays] == ["left broadside"] * 2


def test_a_jumpship_that_loses_its_thrust_loses_control_and_its_sail():
    ship = shot_out("Invader", "station-keeping drive", placed={"sail_out": True}).next_turn()["Ship"]
    assert (ship.out_of_control, ship.sail_out, ship.craft.sail_integrity) == (True, False, 0)


@pytest.mark.parametrize(("die", "place", "locked"), [(3, "flying", False), (4, "docked", True)])
def test_a_wrecked_collar_throws_off_or_locks_its_ship(die, place, locked):
    docked = [bs.unit("Union", name=name, docked_to="Ship") for name in ("A", "B")]
    table = shot_out("Merchant", "docking collar", [die], docked)
    assert (table["B"].place, table["B"].locked, table["A"].place, table["A"].locked) == (
        place,
        locked,
        "docked",
        False,
    )


def test_an_empty_collar_is_lost_first():
    assert shot_out("Invader", "docking collar", also=[bs.unit("Union", docked_to="Ship")])["Union"].place == "docked"


def test_a_hit_bay_loses_its_share_of_the_fighters_aboard():
    aboard = [bs.unit("Shilone", name=f"F{n}", fighters=1, aboard="Ship") for n in range(5)]
    table = shot_out("Leopard CV", "bay 1", also=aboard)
    assert sum(gone.unit.craft.fighters for gone in table.state.departures) == 1


def test_damaged_quarters_tell_after_a_day():
    table = shot_out(replace(hurt("Union", crew_quarters=4), tired_days=1), "crew quarters")
    assert bs.control_number(table["Ship"].craft).value == 8


@pytest.mark.parametrize(
    ("craft", "system", "before", "effect"),
    [
        ("Union", "bay 1 door", 0, "loading is slower"),
        ("Union", "bay 1 door", 1, "jammed, and the bay is airless"),
        ("Union", "docking collar", 0, "docking takes twice as long"),
        ("Union", "docking collar", 1, "cannot dock"),
        ("Union", "landing gear", 1, "+6 to land"),
        ("Union", "landing gear", 3, "+18 to land, and no takeoff"),
        ("Union", "navigation", 0, "transits are harder to plot"),
        ("Union", "radar", 0, "+1 to detect and to dock"),
        ("Union", "radar", 1, "+3 to detect and to dock"),
        ("Union", "transfer", 0, "transfers take twice as long"),
        ("Union", "transfer", 1, "no transfers"),
        ("Union", "K-F boom", 1, "cannot be carried in a jump"),
        ("Union", "navigation lights", 0, "no effect"),
        ("Aegis", "communications", 0, "out of touch with its base"),
        ("Aegis", "communications", 1, "out of touch with its fleet"),
        ("Aegis", "recreation", 0, "no effect in battle"),
        ("Aegis", "escape systems", 0, "4 pods and 3 lifeboats left"),
        ("Aegis", "grav deck", 0, "it cannot spin"),
        ("Aegis", "observation deck", 0, "no effect"),
        ("Aegis", "shielding", 0, "no effect"),
        ("Aegis", "jump sail array", 1, "sail work 200% slower"),
        ("Aegis", "jump sail array", 2, "the sail is stuck"),
        ("Aegis", "K-F drive destroyed", 0, "cannot jump"),
        *(
            ("Aegis", system, 0, "charging or jumping is slower or riskier")
            for system in (
                "charging system",
                "helium tank",
                "field initiator",
                "drive coil",
                "drive controller",
                "lithium battery",
            )
        ),
        ("Recharge station", "escape systems", 0, "15 pods and 15 lifeboats left"),
        ("Recharge station", "battery", 0, "room for charges: 1"),
        ("Recharge station", "energy transfer", 1, "50% slower"),
        ("Recharge station", "repair facilities", 0, "the dry dock cannot hold air"),
        ("Recharge station", "station-keeping drive", 3, "thrust 0.2"),
    ],
)
def test_damage_that_tells_after_the_battle_leaves_fighting_alone(craft, system, before, effect):
    whole = bs.new_craft(craft)
    after = shot_out(whole.with_damage(system, before), system)["Ship"].craft
    assert (after.damage(system), bs.effects(after)[system].text) == (before + 1, effect)
    assert (after.max_thrust, after.working_bays, bs.control_number(after).value) == (
        whole.max_thrust,
        whole.working_bays,
        6,
    )


def test_a_hit_bay_takes_single_fighters_out_of_a_squadron():
    table = shot_out("Leopard CV", "bay 1", also=[bs.unit("Shilone", aboard="Ship", alamos=6)])
    assert (table["Shilone"].craft.fighters, table["Shilone"].alamos) == (5, 5)


def test_a_wrecked_bay_spares_the_units_in_another():
    design = replace(bs.design("Union"), holds=(bs.Hold("fighters", 2), bs.Hold("fighters", 2)))
    aboard = [bs.unit("Shilone", name=f"F{n}", fighters=1, aboard="Ship") for n in range(4)]
    table = shot_out(bs.new_craft(design).with_damage("bay 1", 4), "bay 1", also=aboard)
    assert [gone.unit.name for gone in table.state.departures] == ["F2", "F3"]


def test_old_damage_to_a_bay_does_not_kill_what_has_come_aboard_since():
    table = shot_out(hurt("Leopard CV", bay_1=2), "radar", also=[bs.unit("Shilone", fighters=3, aboard="Ship")])
    assert table["Shilone"].craft.fighters == 3


@pytest.mark.parametrize(("bays", "lost"), [(2, [1, 2, 2]), (5, [2, 4, 5])])
def test_each_capital_box_takes_a_quarter_of_the_arc_rounded_up(bays, lost):
    craft = bs.new_craft(replace(bs.design("Aegis"), bays=(bs.Bay("fore-left", "naval laser", 1, (9,) * 4),) * bays))
    for expected in lost:
        craft = bs.settle(craft, craft.with_damage("fore-left capital weapons"), SeededDice(1))
        assert len(craft.lost_bays) == expected


def test_a_sheet_marked_by_hand_has_no_guns_in_a_destroyed_arc_and_no_thrust_without_tanks():
    craft = hurt("Union", nose_weapons=2, reaction_mass=4)
    assert "nose" not in {craft.design.bays[place].arc for place in craft.working_bays} and craft.max_thrust == 0


def test_a_shot_from_eight_oclock_adds_two_to_the_first_die():
    assert [bs.column_name(bs.critical_column(hour, rb.rolls(2, 3))) for hour in (8, 4)] == [
        "right column 1",
        "left column 5",
    ]
