"""Facing, movement, altitude, collisions and kites."""

import pytest

from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from rulesbook.galleons.boards.ways import Pilotage
from tests.galleons.positions import move, ours, start, theirs, without

FAR = (2, 2)


def flying(*ships, **options):
    return start(*ships, theirs(at=FAR, name="Far"), begin="move", **options)


def test_a_point_buys_a_hex_and_one_turn():
    game = flying(ours()).do(move("A", "ahead", "starboard", "ahead", "ahead", "ahead"))
    assert (game.state.find("A").hex, game.state.find("A").facing) == (Hex.at(13, 9).step(1, 3), 1)
    assert game.refused(move("A", "ahead")) == "Movement"
    game.do(move("A", "port"))
    assert game.refused(move("A", "port")) == "Movement"


def test_only_a_steamer_turns_without_moving():
    assert flying(ours()).refused(move("A", "port")) == "Movement"
    game = flying(ours("Aphid")).do(move("A", "port", "port"))
    assert (game.state.find("A").facing, game.state.helm.points) == (4, 4)


@pytest.mark.parametrize(("steps", "left"), [(["climb"], 4), (["climb", "climb"], 2), (["dive"], 6), (["dive"] * 2, 5)])
def test_the_price_of_altitude(steps, left):
    assert flying(ours("Aphid")).do(move("A", *steps)).state.helm.points == left


def test_a_paid_level_gives_a_turn_and_the_free_drop_does_not():
    assert flying(ours()).do(move("A", "climb", "port")).state.find("A").facing == 5
    assert flying(ours()).refused(move("A", "dive", "port")) == "Movement"
    assert flying(ours(altitude="High")).refused(move("A", "climb")) == "Altitude"


def test_a_ship_down_to_speed_1_may_climb_instead_of_moving():
    assert flying(ours(screws=3)).do(move("A", "climb")).state.find("A").altitude == 4


def test_landing_takes_one_level_and_one_hex_at_most():
    game = flying(ours(altitude=1)).do(move("A", "ahead", "land"))
    assert (game.state.find("A").altitude, game.state.find("A").fate) == (0, "")
    for altitude, steps in [(1, ("ahead", "ahead")), (2, ("dive",))]:
        game = flying(ours(altitude=altitude)).do(move("A", *steps))
        assert game.refused(move("A", "dive")) == game.refused(move("A", "land")) == "Altitude"
        assert game.do(move("A", "crash-land")).state.find("A").fate == "crash-landed"


def test_high_ground_is_a_landing_at_speed_1_and_a_wreck_at_more():
    assert flying(ours(at=(15, 13), altitude=1), map="highland").do(move("A", "alight")).state.find("A").fate == ""
    game = flying(ours(at=(15, 14), altitude=1), map="highland").do(move("A", "ahead", "crash"))
    assert (game.state.find("A").fate, game.outcome.winner) == ("destroyed", "Them")


def test_a_ship_above_her_ceiling_sinks_and_may_hit_the_ground():
    game = flying(ours(altitude="High", hull_hits=4))
    assert game.state.find("A").altitude == 3
    assert game.do(move("A", "dive")).state.helm.points == 3
    over_the_ledge = ours(at=(15, 10), altitude="High", hull_hits=4)
    assert flying(over_the_ledge, map="highland").state.find("A").fate == "destroyed"


@pytest.mark.parametrize(
    ("facing", "step", "highest"), [(1, "ahead", 2), (0, "ahead", 1), (3, "ahead", 1), (1, "ahead port", 4)]
)
def test_the_chance_of_a_collision(facing, step, highest):
    for die in (highest, highest + 1):
        game = start(ours(), theirs(at=(13, 9), facing=facing), begin="move").do(move("A", step))
        game.do(sg.Evade(False), die, rest=6)
        assert ("they collide" in game.told) == (die == highest)


def test_a_collision_holes_both_and_may_upset_the_smaller():
    game = start(ours("Aphid"), theirs("Hullcutter", (13, 9), facing=1), begin="move").do(move("A", "ahead"))
    # A hull of 7 gives one hit, and another on a 1. Half the difference of 5 is 2.
    game.do(sg.Evade(False), 1, 1, 2, 2, 2, 3)
    aphid = game.state.find("A")
    assert (aphid.hull_hits, game.state.find("B").hull_hits, aphid.altitude, bool(aphid.stunned)) == (2, 1, 2, True)


def test_evading_a_collision_is_paid_for_in_the_next_move():
    game = start(ours(), theirs(at=(13, 9), facing=1), begin="move").do(move("A", "ahead"))
    game.do(sg.Evade(), 1)
    assert "they collide" not in game.told
    assert game.until("move", side="Them", rest=2).state.helm.points == 2


def test_leaving_a_shared_hex_is_a_fresh_risk():
    game = start(ours(), theirs(at=(13, 10)), begin="move").do(move("A", "ahead"))
    assert game.copy().do(sg.Evade(), 1).state.find("A").hex == Hex.at(13, 9)
    assert game.copy().do(sg.Evade(False), 3).state.find("A").hex == Hex.at(13, 9)
    game.do(sg.Evade(False), 2, 6, 6)
    assert game.state.find("A").hex == Hex.at(13, 10)
    assert game.refused(move("A", "ahead")) == "Movement"


def test_another_altitude_is_no_obstacle():
    game = start(ours(), theirs(at=(13, 9), altitude="Low"), begin="move").do(move("A", "ahead", "ahead"))
    assert game.state.find("A").hex == Hex.at(13, 8)


def test_the_mover_says_where_she_lies_and_that_decides_which_guns_bear():
    game = start(ours(), theirs(at=(13, 10)), begin="move")
    assert game.refused(sg.TakeBerth("A", "B", "bow", "bow")) == "Movement"
    game.do(sg.TakeBerth("A", "B", "bow", "stern"))
    game.do(move("A", "halt"))
    assert {shot[1] for shot in game.state.shots} == {"Heavy (forward)", "Heavy (port wing)", "Heavy (starboard wing)"}


def test_with_no_helmsman_she_runs_on_at_her_old_speed():
    game = flying(without(ours(way=3), "helmsman"))
    assert game.refused(move("A", "ahead", "port")) == "Ship's Crew"
    assert game.do(move("A", "halt")).state.find("A").hex == Hex.at(13, 7)


def test_an_officer_takes_an_empty_post_in_the_initiative_phase():
    game = flying(without(ours(), "trimsman"))
    assert game.refused(move("A", "climb")) == "Ship's Crew"
    game.until("move", turn=2, rest=2).do(move("A", "climb"))
    assert game.state.find("A").stand_ins == ("trimsman",)


def test_an_empty_trim_station_loses_trim_on_a_6():
    game = flying(without(ours(), "trimsman")).do(move("A", "halt"), 6, 2, 3)
    assert game.state.find("A").altitude == 2  # the captain needs 3 against damage value 1


def test_a_ship_with_no_officers_runs_or_gives_up():
    game = flying(without(ours(at=(13, 2)), "captain", "officers"))
    assert game.state.find("A").fate == "left"
    hulk = without(ours(), "captain", "officers", "manoeuvring crew")
    assert flying(hulk).outcome.winner == "Them"


@pytest.mark.parametrize(("facing", "die", "points"), [(3, 4, 5), (2, 1, 2), (1, 5, 3), (5, 1, 1)])
def test_a_kite_rolls_for_her_allowance(facing, die, points):
    game = start(ours("Swiftwood", facing=facing), theirs(at=FAR), begin="orders")
    game.do(sg.Ready()).do(sg.Ready(), 6, 1)
    assert game.do(sg.MoveFirst("Us"), die).state.helm.points == points


def test_a_tack_swings_two_hexsides_and_is_her_only_turn():
    game = flying(ours("Swiftwood", facing=1, gust=6)).do(move("A", "ahead", "port", "ahead"))
    assert (game.state.find("A").facing, game.state.helm.points) == (5, 1)
    assert game.refused(move("A", "port")) == "Kites"
    assert flying(ours("Swiftwood", facing=2, gust=6)).refused(move("A", "ahead", "port", "ahead", "port")) == "Kites"


def test_a_kite_changes_one_level_for_nothing():
    game = flying(ours("Swiftwood", facing=3, gust=2)).do(move("A", "climb"))
    assert game.state.helm.points == 3
    assert game.refused(move("A", "climb")) == "Kites"


def test_a_tow_takes_a_phase_to_rig_and_halves_the_speed():
    game = start(ours("Aphid"), ours(name="Hulk", at=(13, 9), facing=1, screws=4), theirs(at=FAR), begin="move")
    game.do(move("A", "ahead"), 6).do(sg.Tow("A", "Hulk"), rest=2)
    assert game.state.find("A").lashed == ("Hulk",)
    game.until("move", turn=2, rest=2).do(sg.Tow("A", "Hulk"), rest=2)
    game.until("move", turn=3, rest=2)
    assert game.state.helm.points == 6 // 2 - 4 // 2
    assert game.do(move("A", "ahead")).state.find("Hulk").hex == Hex.at(13, 8)


def test_a_tow_needs_someone_at_the_trim_station():
    hulk = without(ours(name="Hulk", tug="A"), "trimsman")
    assert flying(ours("Dauntless", tow="Hulk"), hulk).refused(move("A", "ahead")) == "Towing"


@pytest.mark.parametrize(("facing", "masts", "points"), [(3, 0, 6), (3, 1, 5), (3, 2, 4), (1, 0, 3), (1, 1, 2)])
def test_each_mast_hit_comes_off_a_kites_die(facing, masts, points):
    assert flying(ours("Swiftwood", facing=facing, gust=5, screws=masts)).state.helm.points == points


def test_a_jury_rig_always_gives_a_kite_one_point_and_a_tow_never_gives_her_more():
    kite = ours("Swiftwood", facing=3, gust=6, screws=6, jury_rig=True)
    kite.crew = kite.crew | {"manoeuvring crew": 1}
    assert flying(kite).state.helm.points == 1
    assert sg.kite_allowance(1, True, masts=2, towing=True) == 0


def test_a_kite_left_head_to_wind_can_pay_to_fall_off():
    game = flying(ours("Swiftwood", facing=0, gust=6))
    assert game.refused(move("A", "ahead")) == "Kites"
    assert game.do(move("A", "starboard", "ahead")).state.helm.points == 1


def test_a_friend_that_evades_before_she_moves_pays_in_this_turn_and_not_the_next():
    game = flying(ours(), ours(name="C", at=(13, 9))).do(move("A", "ahead")).do(sg.Evade(), 6)
    game.do(move("A", "ahead", "halt"))
    assert game.state.helm.points == 2
    assert game.refused(move("C", "ahead", "ahead", "ahead")) == "Movement"
    assert game.until("move", turn=2, rest=2).state.find("C").points == 4


def test_a_ship_that_owes_for_one_evasion_may_pay_for_another():
    game = start(ours(), theirs(at=(13, 9), owed=2), begin="move").do(move("A", "ahead")).do(sg.Evade(), 6)
    assert game.until("move", side="Them", rest=2).state.helm.points == 1
    spent = start(ours(), theirs(at=(13, 9), owed=4), begin="move").do(move("A", "ahead"), 6)
    assert not spent.state.threats


def test_a_power_turn_beside_a_ship_lets_her_evade():
    game = start(ours("Aphid"), theirs(at=(13, 10)), begin="move").do(move("A", "port"))
    assert game.copy().do(sg.Evade(), 3).state.find("A").facing == 5
    assert game.do(sg.Evade(False), 4, rest=6).state.find("A").facing == 0


def test_with_no_helmsman_she_climbs_only_with_points_to_spare():
    assert flying(without(ours(way=4), "helmsman")).refused(move("A", "climb")) == "Ship's Crew"
    assert flying(without(ours(way=2, altitude=1), "helmsman")).refused(move("A", "land")) == "Ship's Crew"
    after = flying(without(ours(way=2), "helmsman")).do(move("A", "climb", "halt")).state.find("A")
    assert (after.hex, after.altitude) == (Hex.at(13, 8), 4)


def test_a_course_picked_on_the_map_may_end_at_a_ship_but_never_passes_through_her():
    state = start(ours(rudder=1), theirs(), begin="move").state
    reach = Pilotage(state, state.units["A"], state.helm).ends(altitude=3)
    assert set(reach) == {Hex.at(13, row) for row in (10, 9, 8)}
