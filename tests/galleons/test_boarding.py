"""Rams, grapples, boarding, prizes, fliers and signals."""

import pytest

from rulesbook import galleons as sg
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
    unit,
    without,
)


def charging(attacker, intent="ram", target="Sky Runner", **sheet):
    game = start(attacker, theirs(target, (13, 9), facing=1, **sheet), begin="orders")
    do(do(do(game, sg.Declare("A", intent)), sg.Ready()), sg.Ready())
    assert game.to_act == "Us"  # the only declaration takes the initiative without a roll
    return game


def rammed(attacker, **sheet):
    return do(do(charging(attacker, **sheet), sg.MoveFirst("Us")), move("A", "ahead"))


def grappled(attacker, defender, men):
    attacker, defender.lashed = sg.muster(attacker, men), ("A",)
    attacker.lashed, attacker.berths, defender.hex = ("B",), {"B": 1}, attacker.hex
    return attacker, defender


def boarded(attacker, defender, men, *rolls, rest=None):
    game = do(start(*grappled(attacker, defender, men), begin="board"), sg.Board("A", "B"))
    return cease(game, *rolls, rest=rest)


def test_declarations_are_secret_until_both_are_in():
    game = do(start(ours(), theirs(), begin="orders"), sg.Declare("A", "ram"))
    assert (game.view("Us").units["A"].intent, game.view("Them").units["A"].intent) == ("ram", "")


def test_a_ram_does_half_the_hull_size_and_grapples_unless_trim_is_lost():
    game = do(rammed(ours("Glory Sled")), sg.Evade(False), 4, 3)
    assert (unit(game, "B").hull_hits, unit(game, "A").hull_hits, unit(game, "A").lashed) == (3, 0, ("B",))
    game = do(rammed(ours("Glory Sled")), sg.Evade(False), 4, 2, 4)
    assert unit(game, "B").stunned and not unit(game, "A").lashed


@pytest.mark.parametrize(
    ("ours_is", "theirs_is", "highest"),
    [("Trained", "Trained", 2), ("Crack", "Trained", 3), ("Green", "Trained", 1), ("Trained", "Crack", 1)],
)
def test_evasion_and_quality_change_the_ram_number(ours_is, theirs_is, highest):
    for die in (highest, highest + 1):
        game = do(rammed(ours("Glory Sled", quality=ours_is), quality=theirs_is), sg.Evade(), die, rest=6)
        assert bool(unit(game, "B").hull_hits) == (die == highest)


def test_an_immobile_ship_is_always_rammed_and_only_the_first_player_rams():
    game = do(do(charging(ours("Glory Sled"), screws=4), sg.MoveFirst("Us")), move("A", "ahead"), 6)
    assert unit(game, "B").hull_hits == 3
    game = idle_until(do(charging(ours("Glory Sled")), sg.MoveFirst("Them")), "move", side="Us")
    assert state(do(game, move("A", "ahead"))).threats[0].kind == "collision"


def test_without_a_ram_both_are_damaged_but_the_smaller_rammer_keeps_her_trim():
    game = do(rammed(ours("Aphid"), target="Hullcutter"), sg.Evade(False), 1, 6, 1)
    assert (unit(game, "A").hull_hits, unit(game, "B").hull_hits, unit(game, "A").lashed) == (1, 1, ("B",))


def test_half_the_deckhands_throw_grapples():
    game = do(rammed(ours(), intent="grapple"), sg.Evade(False), 6)
    do(do(game, move("A", "halt")), sg.Evade(False), 4, 5)
    assert unit(game, "B").lashed == ("A",)
    idle_until(game, "orders", 2, "Them")
    assert not unit(do(game, sg.CastOff("B")), "A").lashed


def test_grapples_hold_a_ship_up_until_her_ceiling_is_two_below():
    def shot(hull_hits, *rolls):
        game = start(*grappled(ours("Glory Sled"), theirs(hull_hits=hull_hits), {}))
        return unit(cease(do(game, sg.Fire("A", "Rogue (forward)", "B"), 6), *rolls), "B")

    assert (shot(0, 6, 5).altitude, shot(5, 1).altitude) == (3, 3)
    assert (shot(9, 1, 6).altitude, shot(9, 1, 6).lashed) == (1, ())


def test_a_party_needs_an_officer_and_leaves_its_stations():
    game = start(ours("Endtime"), theirs(), begin="orders")
    assert refused(game, sg.JoinParty("A", "marines")) == "Boarding Actions"
    before = unit(game, "A").crew
    assert "marines" not in unit(do(game, sg.FormParty("A")), "A").crew
    assert unit(do(game, sg.Disband("A")), "A").crew == before


@pytest.mark.parametrize(("way", "across"), [(1, 10), (0, 5)])
def test_the_smaller_hull_limits_the_crossing(way, across):
    attacker, defender = grappled(ours("Glory Sled"), theirs("Aphid"), {"officers": 1, "marines": 18})
    attacker.berths = {"B": way}
    game = cease(do(start(attacker, defender, begin="board"), sg.Board("A", "B")), rest=1)
    assert sum(unit(game, "B").boarders.men.values()) == across


def test_fire_at_the_rail_cuts_down_boarders_who_have_no_armour():
    game = start(
        *grappled(ours("Reliant"), theirs("Aphid"), {"officers": 1, "marines": 9, "deckhands": 4}), begin="board"
    )
    do(do(game, sg.Board("A", "B")), sg.CeaseFire())
    cease(do(game, sg.Fire("B", "Nordenfelt (port)", "A"), 5, 5, 5, 1, 1), 3, 3, 3, rest=1)
    assert sum(unit(game, "B").boarders.men.values()) == 10 - 3


def test_marines_and_officers_kill_on_5_and_nobody_fires_on_his_own_boarders():
    game = boarded(ours("Endtime"), theirs(), {"officers": 1, "marines": 1, "deckhands": 1}, *[5] * 7, 6)
    assert (unit(game, "B").crew["deckhands"], sum(unit(game, "B").boarders.men.values())) == (2, 3)
    assert all(shot[0] != "A" for shot in state(game).shots)
    assert refused(idle_until(game, "orders", 2, "Them"), sg.CastOff("B")) == "Ramming and Grappling"
    assert sg.kill_number("deckhands", "Crack") == 5


def test_boarders_who_lose_their_leader_go_back():
    game = boarded(ours("Endtime"), theirs(), {"officers": 1, "marines": 2}, 1, 1, 1, 6, 1, 1, 1, 1)
    assert (unit(game, "B").boarders, unit(game, "A").party) == (None, {"marines": 2})


def prize(captor="Endtime"):
    ships = grappled(ours(captor), theirs(), {"officers": 1, "marines": 4, "deckhands": 3})
    game = do(start(*ships, theirs(name="C", at=(2, 2)), begin="board"), sg.Board("A", "B"))
    return idle_until(cease(game, *[6] * 5, rest=4), "orders", 2)


def test_a_cleared_deck_is_a_prize_with_a_marine_on_guard():
    taken = unit(prize(), "B")
    assert (taken.side, taken.crew) == ("Us", {"officers": 1, "marines": 3, "deckhands": 3, "guard": 1})
    assert taken.is_manned("trimsman")


def test_only_her_own_kind_can_work_a_prize():
    order = sg.Reassign("B", "deckhands", "Heavy (forward)")
    do(prize(), order)
    assert refused(prize("Reliant"), order) == "Ship's Crew"


@pytest.mark.parametrize(("die", "officers"), [(1, 0), (2, 1)])
def test_wrecking_a_prize_takes_two_phases_and_risks_the_officer(die, officers):
    game = idle_until(do(prize(), sg.Scuttle("B")), "move", 2)
    assert unit(game, "B").crew == {"officers": 1}
    do(idle_until(game, "initiative", 3), sg.MoveFirst("Us"), die)
    assert (unit(game, "B").fate, unit(game, "A").party.get("officers", 0)) == ("destroyed", officers)


def test_high_martians_fly_across_and_their_slaves_stay_chained():
    game = start(ours("Small Bird", high_martian=True), theirs(at=(13, 8)), begin="orders")
    assert refused(game, sg.Reassign("A", "manoeuvring crew", "deckhands")) == "Ship's Crew"
    idle_until(do(do(game, sg.FormParty("A")), sg.TakeWing("A")), "move")
    do(game, move("A", "halt"))
    assert refused(game, move("Fliers 1", "climb", "north")) == "Movement"
    do(do(game, move("Fliers 1", "north", "north", "halt")), sg.Board("Fliers 1", "B"))
    do(game, sg.CeaseFire())
    assert refused(game, sg.Fire("B", "Heavy (forward)", "Fliers 1")) in ("High Martians", "Fire Combat")
    assert sum(unit(cease(game, rest=1), "B").boarders.men.values()) == 14


def test_a_high_martian_ship_boards_without_grappling():
    raider = sg.muster(ours("Small Bird", high_martian=True), {"officers": 1})
    assert unit(cease(do(start(raider, theirs(at=(13, 10)), begin="board"), sg.Board("A", "B")), rest=1), "B").boarders


def test_only_small_arms_and_grape_hit_fliers_who_get_saving_throws():
    game = start(
        ours("Glory Sled"), sg.party({"marines": 10}, "Them", (13, 9), altitude=3, name="F"), theirs(at=(2, 2))
    )
    assert refused(game, sg.Fire("A", "Rogue (forward)", "F")) == "High Martians"
    assert unit(cease(do(game, sg.Fire("A", "Rogue (forward)", "F", "grape"), 2), 2, 3, 3), "F").men == 8


def test_one_conveyor_a_hull_size_takes_off_in_a_turn():
    game = start(ours(armed("Dauntless", conveyors=6)), theirs(), begin="orders")
    do(do(game, sg.FormParty("A")), sg.TakeWing("A"))
    assert (unit(game, "Fliers 1").men, unit(game, "A").stores) == (4, {"conveyors": 2})
    assert refused(game, sg.TakeWing("A")) == "High Martians"


def squadron(leader, consort_at=(13, 12), **options):
    consort = sg.ship("Aphid", "Ally", consort_at, team="Us")
    return start(leader, consort, theirs(at=(2, 2)), begin="orders", **options)


def has_read(game, side):
    return any("Form line" in event.text for event in game.log_for(side))


def test_a_signal_reaches_allies_unless_smoke_or_death_stops_it():
    signal = sg.Signal("A", "Form line")
    game = do(squadron(ours()), signal)
    assert has_read(game, "Ally") and not has_read(game, "Them")
    assert not has_read(do(squadron(ours(fire=1)), signal), "Ally")
    assert has_read(do(squadron(ours(fire=1), (13, 8)), signal), "Ally")
    assert refused(squadron(without(ours(), "signalman")), signal) == "Signal Communication"


def test_option_written_signals():
    game = squadron(ours(), written_signals=True)
    assert refused(game, sg.Signal("A", "one two three four five six seven")) == "Signal Communication"
    assert refused(do(game, sg.Signal("A", "Form line")), sg.Signal("A", "Again")) == "Signal Communication"


def test_boarders_fight_on_after_their_own_ship_is_gone():
    game = boarded(ours("Endtime", hull_hits=27), theirs(), {"officers": 1, "marines": 4}, rest=1)
    cease(do(game, sg.Fire("B", "Heavy (port wing)", "A"), 6), 1, rest=1)
    assert unit(game, "A").fate == "destroyed" and game.outcome is None
    assert idle_until(game, "orders", 9, rest=5).outcome.winner == "Us"
