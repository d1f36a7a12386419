import pytest

from rulesbook import battlefleet as bf
from rulesbook.study import odds
from tests.battlefleet.tactical.positions import (
    ARES_FIRST,
    MARTIANS_FIRST,
    ares,
    hit,
    martian,
    seen,
    start,
)

COMBAT = "Combat Phase"


def test_the_books_shot_is_explained_and_applied():
    game = start(ares(201), martian(301, (3, 0, 0)), dice=[*ARES_FIRST, 5, 3], until=COMBAT)
    game.play(bf.Fire((201,), 301))
    shot = game.log[-1]
    assert seen(game).ships[301].laser_strength == 2
    assert (shot.rule, shot.rolls, shot.cells[0].keys) == ("21.43", (5, 3), ("7", "3", "3"))
    assert shot.modifiers == (("range", 3), ("die", 5), ("Laser", 2))
    assert "die 5 + Laser 2 = 7, second die 3: L1" in shot.text and shot.unprinted == ("borrowed",)


def test_a_tie_for_the_first_shot_is_rolled_again():
    assert start(ares(301), martian(201), dice=[7, 7, *MARTIANS_FIRST], until=COMBAT).to_act == bf.MARTIANS


def test_segments_alternate_and_a_pass_is_final():
    ships = ares(301), ares(302, (0, 5, 0)), ares(303, (0, -5, 0)), martian(401, (5, 0, 0))
    game = start(*ships, dice=[*ARES_FIRST, 1, 1, 1, 1], until=COMBAT)
    assert game.play(bf.Fire((301,), 401)).to_act == bf.MARTIANS
    assert game.play(bf.CeaseFire(), bf.Fire((302,), 401)).to_act == bf.ARES
    assert game.refused(bf.Fire((301,), 401)) == "21.35"


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (bf.Fire((301,), 202), "23.27"),
        (bf.Fire((302,), 201), "21.22"),
        (bf.Fire((301,), 302), "21.33"),
        (bf.Fire((201,), 301), "21.33"),
        (bf.Fire((301, 303), 201), "23.21"),
    ],
)
def test_illegal_shots(order, rule):
    ships = ares(301), hit(ares(302), "L4"), ares(303), martian(201, (9, 0, 0)), martian(202, (10, 0, 0))
    assert start(*ships, dice=ARES_FIRST, until=COMBAT).refused(order) == rule


def test_strength_zero_fires_and_adds_nothing():
    game = start(hit(ares(301), "L3"), martian(201), dice=[*ARES_FIRST, 1, 2], until=COMBAT)
    assert game.play(bf.Fire((301,), 201)).log[-1].cells[0].keys == ("1", "2", "0-1")


def test_a_group_totals_its_lasers_and_fires_from_its_furthest_ship_less_two():
    group = ares(601), hit(ares(301, (1, 0, 0)), "L3"), ares(201, (2, 0, 0))
    game = start(*group, martian(202, (9, 0, 0)), martian(203, (10, 0, 0)), dice=[*ARES_FIRST, 1, 1], until=COMBAT)
    assert game.refused(bf.Fire((201, 301, 601), 203)) == "23.27"
    assert game.play(bf.Fire((201, 301, 601), 202)).log[-1].cells[0].keys == ("5", "1", "7")


def test_a_player_divides_a_formation_and_a_group_that_splits_fires_singly():
    line = [ares(301 + i, (i, 0, 0)) for i in range(4)]
    game = start(*line, ares(201, (0, 6, 0)), martian(401, (8, 0, 0)), dice=[*MARTIANS_FIRST, 1, 1], until="Groups")
    game.play(bf.JoinGroup(301))
    assert game.refused(bf.JoinGroup(201)) == game.refused(bf.AcceptGroups()) == "23.22"
    game.play(bf.JoinGroup(304), bf.JoinGroup(303), bf.CeaseFire())
    assert seen(game).groups == ((301, 303, 304),)
    assert game.play(bf.Fire((303,), 401)).refused(bf.Fire((301, 303, 304), 401)) == "21.35"


@pytest.mark.parametrize(
    ("target", "destroyed_by", "unharmed_by"),
    [
        (ares(301), {"D"}, {"-"}),
        (ares(401), {"D"}, {"-", "B2"}),
        (ares(601), {"D", "iL", "R"}, {"-"}),
        (bf.missile(), {"D", "iL", "R", "L1"}, {"-", "B2"}),
    ],
)
def test_results_by_kind_of_target(target, destroyed_by, unharmed_by):
    after = {result: bf.take_hit(target, result) for result in ("-", "iL", "R", "D", "B2", "L1")}
    assert {result for result, left in after.items() if left is None} == destroyed_by
    assert {result for result, left in after.items() if left == target} == unharmed_by


def test_the_odds_shown_before_a_shot_are_those_of_playing_it():
    game = start(ares(301), martian(401, (4, 0, 0)), dice=ARES_FIRST, until=COMBAT)
    order = bf.Fire((301,), 401)
    played = odds(lambda dice: str(game.moment_after(order, dice).events[0].parts[-1]))
    shown = odds(game.rules.forecast(seen(game), order))
    assert dict(shown) == dict(played) and shown.unprinted == 1


def test_repairs_follow_the_capacity_and_the_owners_choice():
    game = start(hit(ares(101), "B2", "L2"), hit(ares(301, (0, 5, 0)), "B2"), martian(201, (14, 14, 0)))
    game.until(stage="Repair Phase")
    assert seen(game).ships[301].burn_capacity == 2
    assert game.refused(bf.Repair(301, "burn")) == "24.11"
    assert game.refused(bf.Repair(101, "launch")) == "24.12"
    game.play(bf.Repair(101, "laser"), bf.Repair(101, "laser"))
    assert game.stage.startswith("Turn 2") and seen(game).ships[101].marked == (0, 2, 0, 0)


@pytest.mark.parametrize(("die", "burn"), [(3, 2), (4, 3)])
def test_half_capacity_needs_a_four(die, burn):
    game = start(hit(ares(301), "B1", "R"), martian(201, (14, 0, 0)), dice=[die], until="Turn 2, Withdrawal Phase")
    assert seen(game).ships[301].burn_capacity == burn


def test_what_cannot_be_repaired():
    ships = hit(ares(101), "L4", "L1", "R", "B2", "iL"), hit(ares(601), "B1"), martian(201, (14, 0, 0))
    game = start(*ships, until="Repair Phase")
    assert game.refused(bf.Repair(101, "laser")) == "24.13"
    assert game.refused(bf.Repair(101, "repair")) == "24.14"
    assert game.refused(bf.Repair(601, "burn")) == "24.15"


@pytest.mark.parametrize(
    ("hits", "is_major", "marked_after"),
    [
        (["B2", "L3", "iL", "iL", "R"], False, (0, 0, 0, 0)),
        (["B3", "L1"], True, (0, 3, 0, 0)),
        (["L4", "B1"], True, (4, 0, 0, 0)),
        (["R", "R", "B1"], True, (0, 1, 0, 2)),
    ],
)
def test_only_major_damage_outlasts_a_battle(hits, is_major, marked_after):
    ship = hit(ares(301), *hits)
    assert (ship.has_major_damage, bf.after_battle(ship).marked) == (is_major, marked_after)
