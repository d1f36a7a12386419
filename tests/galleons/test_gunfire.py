"""Gunfire, hit locations, armour and every critical result."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from tests.galleons.table import (
    armed,
    cease,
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

HEAVY, ROD, ROGUE = "Heavy (forward)", "Rod Gun (stern tower)", "Rogue (forward)"


def hit(target, *rolls, firer="Glory Sled", gun=ROGUE, rest=None, **options):
    """One hit from dead astern. The rolls start with its location."""
    game = do(start(ours(firer), target, **options), sg.Fire("A", gun, "B"), 6)
    return cease(game, *rolls, rest=rest)


@pytest.mark.parametrize(
    ("row", "altitude", "sheet", "lowest"),
    [
        (8, 3, {}, 3),
        (7, 3, {}, 5),
        (8, 2, {}, 4),
        (8, 4, {}, 6),
        (8, 3, {"quality": "Green"}, 4),
        (8, 3, {"quality": "Crack"}, 2),
        (8, 3, {"fire": 1}, 4),
        (8, 3, {"quality": "Crack", "high_martian": True}, 4),
    ],
)
def test_the_roll_to_hit(row, altitude, sheet, lowest):
    for die in (lowest - 1, lowest):
        game = do(start(ours(**sheet), theirs(at=(13, row), altitude=altitude)), sg.Fire("A", HEAVY, "B"), die)
        assert len(state(game).hits) == (die == lowest)


def test_shots_that_cannot_be_taken():
    game = start(ours(), theirs(), theirs(name="Low", at=(13, 9), altitude=1), theirs(name="Far", at=(13, 5)))
    for order in [(ROD, "B"), (HEAVY, "Low"), (HEAVY, "Far"), (HEAVY, "A"), ("Cannon", "B")]:
        assert refused(game, sg.Fire("A", *order)) == "Fire Combat"
    assert refused(do(game, sg.Fire("A", HEAVY, "B"), 1), sg.Fire("A", HEAVY, "B")) == "Fire Combat"


@pytest.mark.parametrize(("gunners", "ready"), [(3, 3), (2, 4)])
def test_reloading_takes_longer_for_each_gunner_lost(gunners, ready):
    firer = ours("Glory Sled")
    firer.crew = firer.crew | {ROGUE: gunners}
    game = do(start(firer, theirs()), sg.Fire("A", ROGUE, "B"), 1)
    assert refused(idle_until(game, "fire", ready - 1, "Us"), sg.Fire("A", ROGUE, "B")) == "Fire Combat"
    do(idle_until(game, "fire", ready, "Us"), sg.Fire("A", ROGUE, "B"), 1)


def test_a_miss_may_find_another_ship_in_the_hex():
    game = do(start(ours(), theirs(), theirs(name="C")), sg.Fire("A", HEAVY, "B"), 2, 3)
    assert unit(cease(game, 1), "C").hull_hits == 2


def test_a_gun_that_is_hit_still_fires_in_that_phase():
    game = do(start(ours(), theirs()), sg.Fire("A", HEAVY, "B"), 6)
    do(do(game, sg.CeaseFire()), sg.Fire("B", ROD, "A"), 6)
    cease(game, 5, 1, 1)
    assert (unit(game, "B").guns[ROD].state, unit(game, "A").hull_hits) == ("destroyed", 1)


def test_hull_hits_lower_the_ceiling_and_at_last_wreck_her():
    assert unit(hit(theirs(hull_hits=1), 1), "B").ceiling == 3
    assert unit(hit(theirs(hull_hits=13, altitude=3), 2), "B").fate == "destroyed"


def test_a_crew_hit_kills_half_the_damage_value_and_perhaps_an_officer():
    assert unit(hit(theirs(), 3, 5), "B").men == 38 - 2
    assert unit(hit(theirs(), 4, 6), "B").crew["officers"] == 1
    assert unit(hit(theirs(altitude="High"), 3), "B").hull_hits == 3


def test_a_player_may_pick_his_own_casualties():
    game = hit(theirs(), 3, 1, pick_casualties=True)
    assert game.to_act == "Them"
    do(do(game, sg.MarkOff("signalman")), sg.MarkOff(HEAVY))
    assert (unit(game, "B").crew.get("signalman"), unit(game, "B").crew[HEAVY]) == (None, 1)


def test_a_gun_hit_takes_a_gun_that_faces_the_firer_and_its_crew():
    struck = unit(hit(theirs(), 5, 1), "B")
    assert (struck.guns[ROD].state, struck.men) == ("destroyed", 36)
    # With no gun astern the location is rolled again: the fifth face left is the 6.
    assert told(hit(theirs(armed("Sky Runner", ("Heavy", "forward"))), 5, 5, 9), "Screw/Mast")


def test_armour_protects_the_hull_but_not_the_open_deck():
    assert unit(hit(theirs("Aphid"), 1), "B").hull_hits == 3
    assert [unit(hit(theirs("Reliant"), 1, die), "B").hull_hits for die in (3, 4)] == [1, 2]
    assert unit(hit(theirs("Reliant"), 1, firer="Sky Runner", gun=HEAVY), "B").hull_hits == 0
    assert unit(hit(theirs("Reliant"), 3, 1, firer="Sky Runner", gun=HEAVY), "B").men == 47
    assert not told(hit(theirs("Reliant"), 5, 1, firer="Sky Runner", gun=HEAVY), "loses her")


def test_magazine():
    struck = unit(hit(theirs(), 6, 2, 1, 6), "B")
    assert (struck.guns[HEAVY].state, struck.men, struck.hull_hits, struck.rudder) == ("destroyed", 36, 2, 2)
    assert unit(hit(theirs("Warm Winds", facing=3, gust=1), 6, 10), "B").fire == 3


def test_bridge():
    game = hit(theirs(), 6, 3)
    assert unit(game, "B").men == 36 and "signalman" not in unit(game, "B").crew
    idle_until(game, "move", 2, "Them")
    assert refused(game, move("B", "climb")) == refused(game, move("B", "ahead", "port")) == "Bridge"
    do(idle_until(game, "move", 3, "Them"), move("B", "climb"))


def test_fire_grows_and_is_fought():
    game = hit(theirs(), 6, 7)
    assert unit(game, "B").fire == 3
    assert unit(idle_until(game, "orders", 2, rest=5), "B").fire == 4
    steel = idle_until(hit(theirs("Aphid", fire=0), 6, 7, firer="Sky Runner", gun=HEAVY), "orders", 2, rest=5)
    assert unit(steel, "B").fire == 0
    assert sg.fire_growth(sg.ship("Swiftwood")) == 2


def test_a_fire_greater_than_the_hull_reaches_a_magazine_or_eats_the_hull():
    game = cease(start(ours(), theirs(fire=5)), 1, 9)
    assert told(game, "magazine of her Heavy")
    assert unit(cease(start(ours(), theirs("Warm Winds", fire=21, gust=1)), 4), "B").hull_hits == 4


def test_boiler():
    assert unit(hit(theirs(), 6, 4), "B").fire == 3
    game = hit(theirs("Aphid"), 6, 12, 3)
    assert unit(game, "B").speed == 3
    assert unit(idle_until(game, "orders", 2), "B").speed == 4
    burst = unit(hit(theirs("Aphid"), 6, 4, 2, 6, 8), "B")
    assert (burst.speed, burst.men, burst.rudder, burst.lifters) == (0, 13, 1, 1)


def test_screw_and_jury_rig():
    assert unit(hit(theirs(), 6, 9), "B").speed == 3
    game = hit(theirs(screws=3), 6, 9)
    assert unit(game, "B").speed == 0
    assert unit(idle_until(game, "orders", 2, rest=6), "B").speed == 1
    assert sg.kite_allowance(4, True, masts=1) == 4


def test_loss_of_trim_drops_a_level_a_failure_and_stuns():
    game = hit(theirs(), 6, 5, 3, 4)
    assert unit(game, "B").altitude == 2
    assert state(game).phase == "fire" and game.to_act == "Us"  # she has missed her move
    assert unit(hit(theirs(), 6, 5, 1, 2, 3), "B").fate == "destroyed"


@pytest.mark.parametrize(
    ("gone", "modifier"),
    [
        ((), 0),
        (("trimsman",), -1),
        (("trimsman", "captain"), -2),
        (("trimsman", "captain", "officers", "helmsman"), -3),
    ],
)
def test_who_recovers_trim(gone, modifier):
    assert sg.trim_modifiers(without(ours(), *gone)).value == modifier


@pytest.mark.parametrize(
    ("total", "step", "rule"), [(6, ("ahead", "port"), "Rudder Jammed"), (8, ("dive",), "Lifters Jammed")]
)
def test_jams(total, step, rule):
    game = hit(theirs(), 6, total)
    assert refused(game, move("B", *step)) == rule
    assert refused(idle_until(game, "move", 2, "Them", rest=3), move("B", *step)) == rule
    do(idle_until(game, "move", 3, "Them", rest=4), move("B", *step))


def test_lost_hands_cost_speed():
    galley, steamer = ours(), ours("Dauntless")
    for ship, left, speed in [(galley, 13, 4), (galley, 12, 3), (steamer, 3, 5)]:
        ship.crew = ship.crew | {"manoeuvring crew": left}
        assert ship.speed == speed


def test_a_deckhand_can_man_a_gun_but_a_marine_cannot():
    game = start(without(ours("Glory Sled"), ROGUE), theirs(), begin="orders")
    assert refused(game, sg.Reassign("A", "marines", ROGUE)) == "Ship's Crew"
    assert unit(do(game, sg.Reassign("A", "deckhands", ROGUE)), "A").crew[ROGUE] == 1


def test_option_nonexploding_rounds():
    assert [unit(hit(theirs(), die, 1, nonexploding_rounds=True), "B").hull_hits for die in (3, 4)] == [3, 1]


def test_option_line_of_sight():
    def screened(altitude, **options):
        return start(ours(), theirs(), theirs(name="C", at=(13, 9), altitude=altitude), **options)

    assert refused(screened(3, line_of_sight=True), sg.Fire("A", HEAVY, "B")) == "Line of Sight"
    do(screened(2, line_of_sight=True), sg.Fire("A", HEAVY, "B"), 1)
    do(screened(3), sg.Fire("A", HEAVY, "B"), 1)


def test_option_restricted_arcs():
    quarter = theirs(at=Hex.at(13, 10).step(2))
    do(start(ours(), quarter), sg.Fire("A", HEAVY, "B"), 1)
    assert refused(start(ours(), quarter, restricted_arcs=True), sg.Fire("A", HEAVY, "B")) == "Fire Combat"


@pytest.mark.parametrize(("firer", "gun", "armour"), [("Glory Sled", ROGUE, 3), ("Sky Runner", HEAVY, 0)])
def test_the_explorers_odds_are_those_of_play(firer, gun, armour):
    weapon, target = gun.partition(" (")[0], "Reliant" if armour else "Sky Runner"
    for location in range(1, 5):
        effect = sg.shot_effect(weapon, sg.aim(weapon, 2), rb.rolls(6, location, 4), armour)
        struck = unit(hit(theirs(target), location, firer=firer, gun=gun, rest=4), "B")
        assert effect.amount == {"hull": struck.hull_hits, "crew": theirs(target).men - struck.men}[effect.what]
