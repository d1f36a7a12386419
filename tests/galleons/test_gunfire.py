"""Gunfire, hit locations, armour and every critical result."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from rulesbook.galleons.battle.repairs import fire_growth
from tests.galleons.positions import GALLEY, armed, cease, move, ours, start, theirs, without

HEAVY, ROD, ROGUE = "Heavy (forward)", "Rod Gun (stern tower)", "Rogue (forward)"


def hit(target, *rolls, firer="Glory Sled", gun=ROGUE, rest=None, **options):
    """One hit from dead astern. The rolls start with its location."""
    game = start(ours(firer), target, **options).do(sg.Fire("A", gun, "B"), 6)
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
        game = start(ours(**sheet), theirs(at=(13, row), altitude=altitude)).do(sg.Fire("A", HEAVY, "B"), die)
        assert len(game.state.hits) == (die == lowest)


def test_shots_that_cannot_be_taken():
    game = start(ours(), theirs(), theirs(name="Low", at=(13, 9), altitude=1), theirs(name="Far", at=(13, 5)))
    for order in [(ROD, "B"), (HEAVY, "Low"), (HEAVY, "Far"), (HEAVY, "A"), ("Cannon", "B")]:
        assert game.refused(sg.Fire("A", *order)) == "Fire Combat"
    assert game.do(sg.Fire("A", HEAVY, "B"), 1).refused(sg.Fire("A", HEAVY, "B")) == "Fire Combat"


@pytest.mark.parametrize(("gunners", "ready"), [(3, 3), (2, 4)])
def test_reloading_takes_longer_for_each_gunner_lost(gunners, ready):
    firer = ours("Glory Sled")
    firer.crew = firer.crew | {ROGUE: gunners}
    game = start(firer, theirs()).do(sg.Fire("A", ROGUE, "B"), 1)
    assert game.until("fire", turn=ready - 1, side="Us", rest=2).refused(sg.Fire("A", ROGUE, "B")) == "Fire Combat"
    game.until("fire", turn=ready, side="Us", rest=2).do(sg.Fire("A", ROGUE, "B"), 1)


def test_a_miss_may_find_another_ship_in_the_hex():
    game = start(ours(), theirs(), theirs(name="C")).do(sg.Fire("A", HEAVY, "B"), 2, 3)
    assert cease(game, 1).state.find("C").hull_hits == 2


def test_a_gun_that_is_hit_still_fires_in_that_phase():
    game = start(ours(), theirs()).do(sg.Fire("A", HEAVY, "B"), 6)
    game.do(sg.CeaseFire()).do(sg.Fire("B", ROD, "A"), 6)
    cease(game, 5, 1, 1)
    assert (game.state.find("B").guns[ROD].state, game.state.find("A").hull_hits) == ("destroyed", 1)


def test_hull_hits_lower_the_ceiling_and_at_last_wreck_her():
    assert hit(theirs(hull_hits=1), 1).state.find("B").ceiling == 3
    assert hit(theirs(hull_hits=13, altitude=3), 2).state.find("B").fate == "destroyed"


def test_a_crew_hit_kills_half_the_damage_value_and_perhaps_an_officer():
    assert hit(theirs(), 3, 5).state.find("B").men == 38 - 2
    assert hit(theirs(), 4, 6).state.find("B").crew["officers"] == 1
    assert hit(theirs(altitude="High"), 3).state.find("B").hull_hits == 3


def test_a_player_may_pick_his_own_casualties():
    game = hit(theirs(), 3, 1, pick_casualties=True)
    assert game.to_act == "Them"
    game.do(sg.MarkOff("signalman")).do(sg.MarkOff(HEAVY))
    assert (game.state.find("B").crew.get("signalman"), game.state.find("B").crew[HEAVY]) == (None, 1)


def test_a_gun_hit_takes_a_gun_that_faces_the_firer_and_its_crew():
    struck = hit(theirs(), 5, 1).state.find("B")
    assert (struck.guns[ROD].state, struck.men) == ("destroyed", 36)
    # With no gun astern the location is rolled again: the fifth face left is the 6.
    assert "Screw/Mast" in hit(theirs(armed(GALLEY, ("Heavy", "forward"))), 5, 5, 9).told


def test_armour_protects_the_hull_but_not_the_open_deck():
    assert hit(theirs("Aphid"), 1).state.find("B").hull_hits == 3
    assert [hit(theirs("Reliant"), 1, die).state.find("B").hull_hits for die in (3, 4)] == [1, 2]
    assert hit(theirs("Reliant"), 1, firer=GALLEY, gun=HEAVY).state.find("B").hull_hits == 0
    assert hit(theirs("Reliant"), 3, 1, firer=GALLEY, gun=HEAVY).state.find("B").men == 47
    assert "loses her" not in hit(theirs("Reliant"), 5, 1, firer=GALLEY, gun=HEAVY).told


def test_magazine():
    struck = hit(theirs(), 6, 2, 1, 6).state.find("B")
    assert (struck.guns[HEAVY].state, struck.men, struck.hull_hits, struck.rudder) == ("destroyed", 36, 2, 2)
    assert hit(theirs("Warm Winds", facing=3, gust=1), 6, 10).state.find("B").fire == 3


def test_bridge():
    game = hit(theirs(), 6, 3)
    assert game.state.find("B").men == 36 and "signalman" not in game.state.find("B").crew
    game.until("move", turn=2, side="Them", rest=2)
    assert game.refused(move("B", "climb")) == game.refused(move("B", "ahead", "port")) == "Bridge"
    game.until("move", turn=3, side="Them", rest=2).do(move("B", "climb"))


def test_fire_grows_and_is_fought():
    game = hit(theirs(), 6, 7)
    assert game.state.find("B").fire == 3
    assert game.until("orders", turn=2, rest=5).state.find("B").fire == 4
    steel = hit(theirs("Aphid", fire=0), 6, 7, firer=GALLEY, gun=HEAVY).until("orders", turn=2, rest=5)
    assert steel.state.find("B").fire == 0
    assert fire_growth(sg.ship("Swiftwood")) == 2


def test_a_fire_greater_than_the_hull_reaches_a_magazine_or_eats_the_hull():
    game = cease(start(ours(), theirs(fire=5)), 1, 9)
    assert "magazine of her Heavy" in game.told
    assert cease(start(ours(), theirs("Warm Winds", fire=21, gust=1)), 4).state.find("B").hull_hits == 4


def test_boiler():
    assert hit(theirs(), 6, 4).state.find("B").fire == 3
    game = hit(theirs("Aphid"), 6, 12, 3)
    assert game.state.find("B").speed == 3
    assert game.until("orders", turn=2, rest=2).state.find("B").speed == 4
    burst = hit(theirs("Aphid"), 6, 4, 2, 6, 8).state.find("B")
    assert (burst.speed, burst.men, burst.rudder, burst.lifters) == (0, 13, 1, 1)


def test_screw_and_jury_rig():
    assert hit(theirs(), 6, 9).state.find("B").speed == 3
    game = hit(theirs(screws=3), 6, 9)
    assert game.state.find("B").speed == 0
    assert game.until("orders", turn=2, rest=6).state.find("B").speed == 1
    assert sg.kite_allowance(4, True, masts=1) == 4


def test_loss_of_trim_drops_a_level_a_failure_and_stuns():
    game = hit(theirs(), 6, 5, 3, 4)
    assert game.state.find("B").altitude == 2
    assert game.state.job.step == "fire" and game.to_act == "Us"  # she has missed her move
    assert hit(theirs(), 6, 5, 1, 2, 3).state.find("B").fate == "destroyed"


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
    assert game.refused(move("B", *step)) == rule
    assert game.until("move", turn=2, side="Them", rest=3).refused(move("B", *step)) == rule
    game.until("move", turn=3, side="Them", rest=4).do(move("B", *step))


def test_lost_hands_cost_speed():
    galley, steamer = ours(), ours("Dauntless")
    for ship, left, speed in [(galley, 13, 4), (galley, 12, 3), (steamer, 3, 5)]:
        ship.crew = ship.crew | {"manoeuvring crew": left}
        assert ship.speed == speed


def test_a_deckhand_can_man_a_gun_but_a_marine_cannot():
    game = start(without(ours("Glory Sled"), ROGUE), theirs(), begin="orders")
    assert game.refused(sg.Reassign("A", "marines", ROGUE)) == "Ship's Crew"
    assert game.do(sg.Reassign("A", "deckhands", ROGUE)).state.find("A").crew[ROGUE] == 1


def test_option_nonexploding_rounds():
    assert [hit(theirs(), die, 1, nonexploding_rounds=True).state.find("B").hull_hits for die in (3, 4)] == [3, 1]


def test_option_line_of_sight():
    def screened(altitude, **options):
        return start(ours(), theirs(), theirs(name="C", at=(13, 9), altitude=altitude), **options)

    assert screened(3, line_of_sight=True).refused(sg.Fire("A", HEAVY, "B")) == "Line of Sight"
    screened(2, line_of_sight=True).do(sg.Fire("A", HEAVY, "B"), 1)
    screened(3).do(sg.Fire("A", HEAVY, "B"), 1)


def test_option_restricted_arcs():
    quarter = theirs(at=Hex.at(13, 10).step(2))
    start(ours(), quarter).do(sg.Fire("A", HEAVY, "B"), 1)
    assert start(ours(), quarter, restricted_arcs=True).refused(sg.Fire("A", HEAVY, "B")) == "Fire Combat"


@pytest.mark.parametrize(("firer", "gun", "armour"), [("Glory Sled", ROGUE, 3), (GALLEY, HEAVY, 0)])
def test_the_explorers_odds_are_those_of_play(firer, gun, armour):
    weapon, target = gun.partition(" (")[0], "Reliant" if armour else GALLEY
    for location in range(1, 5):
        effect = sg.shot_effect(weapon, sg.aim(weapon, 2), rb.rolls(6, location, 4), armour)
        struck = hit(theirs(target), location, firer=firer, gun=gun, rest=4).state.find("B")
        assert effect.amount == {"hull": struck.hull_hits, "crew": theirs(target).men - struck.men}[effect.what]


def test_a_stray_shot_finds_a_ship_at_any_level_but_bullets_never_rise():
    game = start(ours(), theirs(), theirs(name="C", altitude="Low")).do(sg.Fire("A", HEAVY, "B"), 2, 3)
    assert cease(game, 1).state.find("C").hull_hits == 2
    game = start(ours("Aphid", facing=1), theirs(at=(13, 9)), theirs(name="C", at=(13, 9), altitude="High"))
    assert not game.do(sg.Fire("A", "Nordenfelt (port)", "B"), *[1] * 5).state.hits


@pytest.mark.parametrize(("crews", "ready"), [((3, 3), 3), ((2, 3), 4), ((3, 1), 5), ((0, 3), 4), ((3, 0), 3)])
def test_a_reload_goes_at_the_pace_of_the_men_who_are_at_the_gun(crews, ready):
    game = start(ours("Glory Sled"), theirs()).do(sg.Fire("A", ROGUE, "B"), 1)
    for turn, men in enumerate(crews, 2):
        game.until("orders", turn=turn, side="Us", rest=2)
        while (there := game.state.find("A").crew.get(ROGUE, 0)) != men:
            game.do(sg.Reassign("A", *((ROGUE, "deckhands") if there > men else ("deckhands", ROGUE))))
    assert game.until("move", rest=2).state.find("A").guns[ROGUE].ready == ready


@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_gunner_who_falls_after_the_shot_slows_the_gun_unless_he_is_replaced(is_replaced):
    game = start(ours(), theirs(facing=3), pick_casualties=True).do(sg.Fire("A", HEAVY, "B"), 1).do(sg.CeaseFire())
    cease(game.do(sg.Fire("B", HEAVY, "A"), 6), 3, 1).do(sg.MarkOff(HEAVY)).until("orders", rest=2)
    if is_replaced:
        game.do(sg.Reassign("A", "deckhands", HEAVY))
    assert (sg.Fire("A", HEAVY, "B") in game.until("fire", side="Us", rest=2).offered) == is_replaced


def test_a_gun_hit_from_below_puts_its_further_points_on_the_hull():
    struck = hit(theirs(altitude="High"), 5, 1).state.find("B")
    assert (struck.guns[ROD].state, struck.hull_hits, struck.men) == ("destroyed", 2, theirs().men)
    armoured = theirs(armed("Reliant", ("Nordenfelt", "stern tower"), bombs=0), altitude="High")
    assert hit(armoured, 5).state.find("B").hull_hits == 1


def test_small_guns_blow_up_only_in_a_ship_that_has_a_large_one():
    light = ("Light", "forward")
    struck = hit(theirs(armed(GALLEY, light)), 6, 10).state.find("B")
    assert (len(struck.mounted), struck.fire) == (1, 3)
    struck = hit(theirs(armed(GALLEY, light, ("Heavy", "stern tower"))), 6, 10, 1, 9).state.find("B")
    assert (list(struck.mounted), struck.hull_hits) == (["Heavy (stern tower)"], 1)
    assert cease(start(ours(), theirs(armed(GALLEY, light), fire=5)), 4).state.find("B").hull_hits == 4


@pytest.mark.parametrize("first", ["Us", "Them"])
@pytest.mark.parametrize("phase", [0, 1])
def test_a_holed_boiler_gives_back_a_point_in_each_later_turn_whenever_it_was_hit(first, phase):
    game = start(ours("Glory Sled"), theirs("Aphid"), begin="orders").until("initiative").do(sg.MoveFirst(first))
    game.until("fire", side="Us", when=lambda game: len(game.state.order) == 2 - phase)
    cease(game.do(sg.Fire("A", ROGUE, "B"), 6), 6, 12, 3, rest=2)
    assert [game.until("move", turn=n, side="Them", rest=2).state.helm.points for n in (2, 3, 4)] == [4, 5, 6]


@pytest.mark.parametrize(("target", "altitude"), [("Bloodrunner", 2), ("Aphid", 3)])
def test_the_captain_at_the_trim_station_keeps_his_penalty_but_a_petty_officer_has_none(target, altitude):
    game = start(ours("Glory Sled"), without(theirs(target, facing=3), "trimsman"), begin="orders")
    game.until("fire", turn=2, side="Us", rest=2).do(sg.Fire("A", ROGUE, "B"), 6)
    assert game.state.find("B").is_manned("trimsman")
    assert cease(game, 6, 5, 4, rest=5).state.find("B").altitude == altitude


def test_a_marine_officer_is_no_better_than_a_seaman_at_recovering_trim():
    marines_only = without(ours("Swiftwood"), "trimsman", "captain", "officers", "helmsman")
    assert sg.trim_modifiers(marines_only).value == -3


@pytest.mark.parametrize(("die", "fallen"), [(6, 0), (1, 1)])
def test_a_falling_ship_may_collide_with_the_one_beneath_her(die, fallen):
    game = start(ours("Glory Sled"), theirs(), theirs(name="C", altitude="Low")).do(sg.Fire("A", ROGUE, "B"), 6)
    cease(game, 6, 5, 1, 6).do(sg.Evade(False), die, rest=1)
    assert (game.state.find("B").altitude, game.state.find("C").hull_hits) == (2, fallen)


def test_a_lob_may_pass_clean_through():
    for die, hull_hits in [(3, 4), (4, 1)]:
        game = hit(theirs(), die, 1, 6, firer="Hullcutter", gun="Lob Gun (turntable)", nonexploding_rounds=True)
        assert game.state.find("B").hull_hits == hull_hits


def test_the_log_says_what_armour_did():
    assert "halves the damage to 1.5, and the die for the odd half makes it 2" in hit(theirs("Reliant"), 1, 4).told
    assert "halves the damage to 1" in hit(theirs("Aphid"), 1, firer=GALLEY, gun=HEAVY).told
    assert "stops all the damage" in hit(theirs("Reliant"), 1, firer=GALLEY, gun=HEAVY).told
