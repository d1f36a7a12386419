import pytest

from rulesbook import ftcamp as ft
from tests.driver import Table
from tests.ftcamp.positions import BLUE, LANCE, ORANGE, WARDEN, at, battle, charge, craft

SABRE = ft.Ship("Sabre", "Fleet", 100, 30, 4)


def ready(*extras, turns=3, names=("Lance",), **options):
    return charge(battle(*extras, **options), turns, *names)


def jump(game, *names):
    return game.play(*map(ft.Jump, names or ["Lance"]), ft.Done(), ft.Done())


def test_a_jump_needs_three_earlier_turns_of_charging():
    game = ready(turns=2)
    assert "2 of the 3" in str(game.refusal(ft.Jump("Lance")))
    assert "already" in str(game.play(ft.Charge("Lance")).refusal(ft.Jump("Lance")))
    assert "charges its FTL drive to 2" in str(game.log_for("Orange"))


@pytest.mark.parametrize(
    ("roll", "status", "damage", "left"),
    [(14, "jumped out", 0, 3), (15, "on the table", 0, 2), (17, "on the table", 10, 2), (18, "destroyed", 20, 3)],
)
def test_each_result(roll, status, damage, left):
    game = ready(rolls=[roll])
    y = craft(game, "Lance").at[1]
    lance = craft(jump(game), "Lance")
    assert (lance.status, lance.damage, lance.charge) == (status, damage, left)
    assert lance.at[1] - y == (4 if status == "on the table" else 2)  # the whole vector, or half


def test_overcharging_only_hurts_unless_the_variant_is_chosen():
    assert [216 * ft.jump_chances(charge)["Success"] for charge in (3, 4, 5, 6)] == [196, 160, 108, 56]
    assert craft(jump(ready(turns=4, rolls=[13])), "Lance").status == "on the table"
    assert craft(jump(ready(turns=6, rolls=[3], overcharge_helps=True)), "Lance").status == "jumped out"


def test_overcharging_cannot_pause_and_from_six_the_ship_jumps_every_turn():
    game = at(ready(turns=4, rolls=[9, 11, 13, 15]), "Turn 7, orders")
    charges = []
    for turn in range(8, 13):
        if craft(game, "Lance").charge >= 3:
            assert "must jump" in str(game.refusal(ft.Charge("Lance")))
        charges.append(craft(game, "Lance").charge)
        ft.take_defaults(game, f"Turn {turn}, orders")
    assert charges == [6, 5, 4, 3, 2]


@pytest.mark.parametrize(("keep", "left", "damage"), [(False, 0, 0), (True, 3, 3)])
def test_a_damaged_drive_costs_charge_or_hull_and_waits_for_repair(keep, left, damage):
    game = at(ready(), "Turn 4, combat").play(ft.Done(), ft.Drive("Lance", working=False))
    assert game.to_act == "Blue"
    lance = craft(game.play(ft.KeepCharge(keep)), "Lance")
    assert (lance.charge, lance.damage) == (left, damage)
    assert "damaged" in str(at(game, "Turn 5, orders").refusal(ft.Charge("Lance")))
    at(game, "Turn 5, combat").play(ft.Drive("Lance", working=True))
    at(game, "Turn 6, orders").play(ft.Charge("Lance"))


@pytest.mark.parametrize(("rolls", "damage"), [([18, 3], 0), ([18, 15, 18], 18), ([15, 17], 15)])
def test_a_blast_comes_after_all_jumps_and_only_from_an_eighteen(rolls, damage):
    game = at(battle(SABRE, rolls=rolls), "Turn 1, orders")
    game.play(*(order for n in ("Lance", "Sabre") for order in (ft.Steer(n, 12, 0), ft.Move(n, 40, 20))))
    assert craft(jump(charge(game, 3, "Lance", "Sabre"), "Lance", "Sabre"), "Sabre").damage == damage


def test_a_blast_is_capped_by_the_hull_and_marked_as_borrowed():
    game = battle(ft.Ship("Courier", "Fleet", 10, 5, 4), rolls=[18, 12])
    game.play(
        ft.Steer("Courier", 12, 0), ft.Move("Courier", 40, 20), ft.Steer("Lance", 12, 0), ft.Move("Lance", 42, 20)
    )
    assert craft(jump(charge(game, 3, "Courier"), "Courier"), "Lance").damage == 5
    assert game.log[-1].unprinted == ("borrowed",)


@pytest.mark.parametrize(("kind", "level"), [("military", "Patrol"), ("civilian", "Normal")])
def test_a_tug_takes_a_craft_out_at_low_readiness(kind, level):
    tug, hulk = ft.Ship("Mule", "Fleet", 50, 8, 2, tug=kind), ft.Ship("Hulk", "Fleet", 90, 9, 2, ftl=False)
    game = battle(tug, hulk, rolls=[10])
    assert "no FTL" in str(game.refusal(ft.Charge("Hulk")))
    assert "not a working tug" in str(game.refusal(ft.Tow("Lance", "Hulk")))
    game.play(ft.Tow("Mule", "Hulk"))
    assert game.refused(ft.Steer("Hulk", 3, 1)) == "3.2"
    hulk = craft(jump(charge(game, 3, "Mule"), "Mule"), "Hulk")
    assert (hulk.status, hulk.level) == ("jumped out", level)


def test_a_craft_outlives_its_tug_and_wakes_afresh():
    game = battle(ft.Ship("Mule", "Fleet", 50, 8, 2, tug="military"), rolls=[4, 4])
    at(game.play(ft.Tow("Mule", "Lance")), "Turn 3, combat").play(ft.Damage("Mule", 8))
    assert craft(at(game, "Turn 4, orders"), "Lance").level == "Patrol"
    assert craft(at(game, "Turn 5, orders"), "Lance").level == "Battle"


def test_a_misjump_costs_half_the_full_hull_however_much_is_left():
    game = at(ready(rolls=[17]), "Turn 4, combat").play(ft.Damage("Lance", 6))
    assert craft(jump(at(game, "Turn 5, orders")), "Lance").hull_left == 4


def test_a_failed_jumper_ends_where_its_move_was_reported():
    game = ready(rolls=[15]).play(ft.Jump("Lance"), ft.Move("Lance", 50, 20), ft.Done(), ft.Done())
    assert craft(game, "Lance").at == (50, 20)


def test_a_blast_is_rolled_against_non_player_craft_and_not_terrain():
    game = Table.new("ftcamp", ft.BattleSetup((BLUE, ORANGE), (LANCE, WARDEN)), dice=[15, 16] + [10] * 10 + [18, 7])
    at(game, "Set-up, non-player craft").play(ft.Move("trader 1", 12, 14))
    at(game, "Turn 1, orders").play(ft.Steer("Lance", 12, 0), ft.Move("Lance", 12, 12))
    told = jump(charge(game, 3)).told
    assert "trader 1 is 2.0 mu from the blast of Lance, and takes 7 damage" in told and "asteroids 1 is" not in told


def test_an_overcharge_cannot_be_stopped_by_a_tow_or_a_tender():
    mule = ft.Ship("Mule", "Fleet", 50, 8, 2, bays=1, tug="military")
    game = charge(battle(mule, ft.Ship("Gig", "Fleet", 9, 2, 4, aboard="Mule")).play(ft.Launch("Mule")), 3, "Gig")
    lifts = ft.Tow("Mule", "Gig"), ft.Recover("Mule", "Gig")
    assert [game.why_not(lift) for lift in lifts] == [None, None]
    charge(game, 1, "Gig")
    assert [game.refused(lift) for lift in lifts] == ["3.1.2", "3.1.2"]


def test_a_hit_on_a_drive_with_no_charge_leaves_nothing_to_choose():
    assert at(battle(), "Turn 1, combat").play(ft.Drive("Lance", working=False)).stage == "Turn 1, combat"
