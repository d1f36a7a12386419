"""Facing, movement, altitude, collisions and kites."""

import pytest

from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from tests.galleons.table import (
    do,
    idle_until,
    move,
    ours,
    refused,
    start,
    state,
    theirs,
    told,
    unit,
    without,
)

FAR = (2, 2)


def flying(*ships, **options):
    return start(*ships, theirs(at=FAR, name="Far"), begin="move", **options)


def test_a_point_buys_a_hex_and_one_turn():
    game = do(flying(ours()), move("A", "ahead", "starboard", "ahead", "ahead", "ahead"))
    assert (unit(game, "A").hex, unit(game, "A").facing) == (Hex.at(13, 9).step(1, 3), 1)
    assert refused(game, move("A", "ahead")) == "Movement"
    do(game, move("A", "port"))
    assert refused(game, move("A", "port")) == "Movement"


def test_only_a_steamer_turns_without_moving():
    assert refused(flying(ours()), move("A", "port")) == "Movement"
    game = do(flying(ours("Aphid")), move("A", "port", "port"))
    assert (unit(game, "A").facing, state(game).helm.points) == (4, 4)


@pytest.mark.parametrize(("steps", "left"), [(["climb"], 4), (["climb", "climb"], 2), (["dive"], 6), (["dive"] * 2, 5)])
def test_the_price_of_altitude(steps, left):
    assert state(do(flying(ours("Aphid")), move("A", *steps))).helm.points == left


def test_a_paid_level_gives_a_turn_and_the_free_drop_does_not():
    assert unit(do(flying(ours()), move("A", "climb", "port")), "A").facing == 5
    assert refused(flying(ours()), move("A", "dive", "port")) == "Movement"
    assert refused(flying(ours(altitude="High")), move("A", "climb")) == "Altitude"


def test_a_ship_down_to_speed_1_may_climb_instead_of_moving():
    assert unit(do(flying(ours(screws=3)), move("A", "climb")), "A").altitude == 4


def test_landing_takes_one_level_and_one_hex_at_most():
    game = do(flying(ours(altitude=1)), move("A", "ahead", "land"))
    assert (unit(game, "A").altitude, unit(game, "A").fate) == (0, "")
    for altitude, steps in [(1, ("ahead", "ahead")), (2, ("dive",))]:
        game = do(flying(ours(altitude=altitude)), move("A", *steps))
        assert refused(game, move("A", "dive")) == refused(game, move("A", "land")) == "Altitude"
        assert unit(do(game, move("A", "crash-land")), "A").fate == "crash-landed"


def test_high_ground_is_a_landing_at_speed_1_and_a_wreck_at_more():
    assert unit(do(flying(ours(at=(15, 13), altitude=1), map="highland"), move("A", "alight")), "A").fate == ""
    game = do(flying(ours(at=(15, 14), altitude=1), map="highland"), move("A", "ahead", "crash"))
    assert (unit(game, "A").fate, game.outcome.winner) == ("destroyed", "Them")


def test_a_ship_above_her_ceiling_sinks_and_may_hit_the_ground():
    game = flying(ours(altitude="High", hull_hits=4))
    assert unit(game, "A").altitude == 3
    assert state(do(game, move("A", "dive"))).helm.points == 3
    over_the_ledge = ours(at=(15, 10), altitude="High", hull_hits=4)
    assert unit(flying(over_the_ledge, map="highland"), "A").fate == "destroyed"


@pytest.mark.parametrize(
    ("facing", "step", "highest"), [(1, "ahead", 2), (0, "ahead", 1), (3, "ahead", 1), (1, "ahead port", 4)]
)
def test_the_chance_of_a_collision(facing, step, highest):
    for die in (highest, highest + 1):
        game = do(start(ours(), theirs(at=(13, 9), facing=facing), begin="move"), move("A", step))
        do(game, sg.Evade(False), die, rest=6)
        assert told(game, "they collide") == (die == highest)


def test_a_collision_holes_both_and_may_upset_the_smaller():
    game = do(start(ours("Aphid"), theirs("Hullcutter", (13, 9), facing=1), begin="move"), move("A", "ahead"))
    # A hull of 7 gives one hit, and another on a 1. Half the difference of 5 is 2.
    do(game, sg.Evade(False), 1, 1, 2, 2, 2, 3)
    aphid = unit(game, "A")
    assert (aphid.hull_hits, unit(game, "B").hull_hits, aphid.altitude, bool(aphid.stunned)) == (2, 1, 2, True)


def test_evading_a_collision_is_paid_for_in_the_next_move():
    game = do(start(ours(), theirs(at=(13, 9), facing=1), begin="move"), move("A", "ahead"))
    do(game, sg.Evade(), 1)
    assert not told(game, "they collide")
    assert state(idle_until(game, "move", side="Them")).helm.points == 2


def test_leaving_a_shared_hex_is_a_fresh_risk():
    game = do(start(ours(), theirs(at=(13, 10)), begin="move"), move("A", "ahead"), 2, 6, 6)
    assert unit(game, "A").hex == Hex.at(13, 10)
    assert refused(game, move("A", "ahead")) == "Movement"


def test_another_altitude_is_no_obstacle():
    game = do(start(ours(), theirs(at=(13, 9), altitude="Low"), begin="move"), move("A", "ahead", "ahead"))
    assert unit(game, "A").hex == Hex.at(13, 8)


def test_the_mover_says_where_she_lies_and_that_decides_which_guns_bear():
    game = start(ours(), theirs(at=(13, 10)), begin="move")
    assert refused(game, sg.TakeBerth("A", "B", "bow", "bow")) == "Movement"
    do(game, sg.TakeBerth("A", "B", "bow", "stern"))
    do(game, move("A", "halt"))
    assert {shot[1] for shot in state(game).shots} == {"Heavy (forward)", "Heavy (port wing)", "Heavy (starboard wing)"}


def test_with_no_helmsman_she_runs_on_at_her_old_speed():
    game = flying(without(ours(way=3), "helmsman"))
    assert refused(game, move("A", "ahead", "port")) == "Ship's Crew"
    assert unit(do(game, move("A", "halt")), "A").hex == Hex.at(13, 7)


def test_an_officer_takes_an_empty_post_in_the_initiative_phase():
    game = flying(without(ours(), "trimsman"))
    assert refused(game, move("A", "climb")) == "Ship's Crew"
    do(idle_until(game, "move", turn=2), move("A", "climb"))
    assert unit(game, "A").stand_ins == ("trimsman",)


def test_an_empty_trim_station_loses_trim_on_a_6():
    game = do(flying(without(ours(), "trimsman")), move("A", "halt"), 6, 2, 3)
    assert unit(game, "A").altitude == 2  # the captain needs 3 against damage value 1


def test_a_ship_with_no_officers_runs_or_gives_up():
    game = flying(without(ours(at=(13, 2)), "captain", "officers"))
    assert unit(game, "A").fate == "left"
    hulk = without(ours(), "captain", "officers", "manoeuvring crew")
    assert flying(hulk).outcome.winner == "Them"


@pytest.mark.parametrize(("facing", "die", "points"), [(3, 4, 5), (2, 1, 2), (1, 5, 3), (5, 1, 1)])
def test_a_kite_rolls_for_her_allowance(facing, die, points):
    game = start(ours("Swiftwood", facing=facing), theirs(at=FAR), begin="orders")
    do(do(game, sg.Ready()), sg.Ready(), 6, 1)
    assert state(do(game, sg.MoveFirst("Us"), die)).helm.points == points


def test_a_tack_swings_two_hexsides_and_is_her_only_turn():
    game = do(flying(ours("Swiftwood", facing=1, gust=6)), move("A", "ahead", "port", "ahead"))
    assert (unit(game, "A").facing, state(game).helm.points) == (5, 1)
    assert refused(game, move("A", "port")) == "Kites"
    assert refused(flying(ours("Swiftwood", facing=2, gust=6)), move("A", "ahead", "port", "ahead", "port")) == "Kites"


def test_a_kite_changes_one_level_for_nothing():
    game = do(flying(ours("Swiftwood", facing=3, gust=2)), move("A", "climb"))
    assert state(game).helm.points == 3
    assert refused(game, move("A", "climb")) == "Kites"


def test_a_tow_takes_a_phase_to_rig_and_halves_the_speed():
    game = start(ours("Aphid"), ours(name="Hulk", at=(13, 9), facing=1, screws=4), theirs(at=FAR), begin="move")
    do(do(game, move("A", "ahead"), 6), sg.Tow("A", "Hulk"), rest=2)
    assert unit(game, "A").lashed == ("Hulk",)
    do(idle_until(game, "move", turn=2), sg.Tow("A", "Hulk"), rest=2)
    idle_until(game, "move", turn=3)
    assert state(game).helm.points == 6 // 2 - 4 // 2
    assert unit(do(game, move("A", "ahead")), "Hulk").hex == Hex.at(13, 8)


def test_a_tow_needs_someone_at_the_trim_station():
    hulk = without(ours(name="Hulk", tug="A"), "trimsman")
    assert refused(flying(ours("Dauntless", tow="Hulk"), hulk), move("A", "ahead")) == "Towing"
