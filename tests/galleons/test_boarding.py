"""Rams, grapples, boarding, prizes, fliers and signals."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.galleons.battle.melee import kill_number
from tests.galleons.positions import GALLEY, armed, cease, move, ours, start, theirs, without


def charging(attacker, intent="ram", target=GALLEY, **sheet):
    game = start(attacker, theirs(target, (13, 9), facing=1, **sheet), begin="orders")
    game.do(sg.Declare("A", intent)).do(sg.Ready()).do(sg.Ready())
    assert game.to_act == "Us"  # the only declaration takes the initiative without a roll
    return game


def rammed(attacker, **sheet):
    return charging(attacker, **sheet).do(sg.MoveFirst("Us")).do(move("A", "ahead"))


def grappled(attacker, defender, men):
    attacker, defender.lashed = sg.muster(attacker, men), ("A",)
    attacker.lashed, attacker.berths, defender.hex = ("B",), {"B": 1}, attacker.hex
    return attacker, defender


def boarded(attacker, defender, men, *rolls, rest=None):
    game = start(*grappled(attacker, defender, men), begin="board").do(sg.Board("A", "B"))
    return cease(game, *rolls, rest=rest)


def test_declarations_are_secret_until_both_are_in():
    game = start(ours(), theirs(), begin="orders").do(sg.Declare("A", "ram"))
    assert (game.view("Us").units["A"].intent, game.view("Them").units["A"].intent) == ("ram", "")


def test_a_ram_does_half_the_hull_size_and_grapples_unless_trim_is_lost():
    game = rammed(ours("Glory Sled")).do(sg.Evade(False), 4, 3)
    assert (game.state.find("B").hull_hits, game.state.find("A").hull_hits, game.state.find("A").lashed) == (
        3,
        0,
        ("B",),
    )
    game = rammed(ours("Glory Sled")).do(sg.Evade(False), 4, 2, 4)
    assert game.state.find("B").stunned and not game.state.find("A").lashed


@pytest.mark.parametrize(
    ("ours_is", "theirs_is", "highest"),
    [("Trained", "Trained", 2), ("Crack", "Trained", 3), ("Green", "Trained", 1), ("Trained", "Crack", 1)],
)
def test_evasion_and_quality_change_the_ram_number(ours_is, theirs_is, highest):
    for die in (highest, highest + 1):
        game = rammed(ours("Glory Sled", quality=ours_is), quality=theirs_is).do(sg.Evade(), die, rest=6)
        assert bool(game.state.find("B").hull_hits) == (die == highest)


def test_an_immobile_ship_is_always_rammed_and_only_the_first_player_rams():
    game = charging(ours("Glory Sled"), screws=4).do(sg.MoveFirst("Us")).do(move("A", "ahead"), 6)
    assert game.state.find("B").hull_hits == 3
    game = start(ours("Glory Sled"), theirs(at=(13, 9), facing=1), begin="orders")
    game.play(sg.Declare("A", "ram"), sg.Ready(), sg.Declare("B", "grapple")).do(sg.Ready(), 1, 6)
    game.do(sg.MoveFirst("Them")).until("move", side="Us", rest=2)
    assert game.do(move("A", "ahead")).state.threats[0].kind == "collision"


def test_without_a_ram_both_are_damaged_but_the_smaller_rammer_keeps_her_trim():
    game = rammed(ours("Aphid"), target="Hullcutter").do(sg.Evade(False), 1, 6, 1)
    assert (game.state.find("A").hull_hits, game.state.find("B").hull_hits, game.state.find("A").lashed) == (
        1,
        1,
        ("B",),
    )


def test_half_the_deckhands_throw_grapples():
    game = rammed(ours(), intent="grapple").do(sg.Evade(False), 6)
    game.do(move("A", "halt")).do(sg.Evade(False), 4, 5)
    assert game.state.find("B").lashed == ("A",)
    game.until("orders", turn=2, side="Them", rest=2)
    assert not game.do(sg.CastOff("B")).state.find("A").lashed


def test_grapples_hold_a_ship_up_until_her_ceiling_is_two_below():
    def shot(hull_hits, *rolls):
        game = start(*grappled(ours("Glory Sled"), theirs(hull_hits=hull_hits), {}))
        return cease(game.do(sg.Fire("A", "Rogue (forward)", "B"), 6), *rolls).state.find("B")

    assert (shot(0, 6, 5).altitude, shot(5, 1).altitude) == (3, 3)
    assert (shot(9, 1, 6).altitude, shot(9, 1, 6).lashed) == (1, ())


def test_a_party_needs_an_officer_and_leaves_its_stations():
    game = start(ours("Endtime"), theirs(), begin="orders")
    assert game.refused(sg.JoinParty("A", "marines")) == "Boarding Actions"
    before = game.state.find("A").crew
    assert "marines" not in game.do(sg.FormParty("A")).state.find("A").crew
    assert game.do(sg.Disband("A")).state.find("A").crew == before


@pytest.mark.parametrize(("way", "facing", "across"), [(1, 0, 10), (0, 0, 5), (0, 1, 5), (1, 1, 5)])
def test_the_smaller_hull_limits_the_crossing(way, facing, across):
    attacker, defender = grappled(ours("Glory Sled"), theirs("Aphid", facing=facing), {"officers": 1, "marines": 18})
    attacker.berths = {"B": way}
    game = cease(start(attacker, defender, begin="board").do(sg.Board("A", "B")), rest=1)
    assert sum(game.state.find("B").boarders.men.values()) == across


def test_fire_at_the_rail_cuts_down_boarders_who_have_no_armour():
    game = start(
        *grappled(ours("Reliant"), theirs("Aphid"), {"officers": 1, "marines": 9, "deckhands": 4}), begin="board"
    )
    game.do(sg.Board("A", "B")).do(sg.CeaseFire())
    cease(game.do(sg.Fire("B", "Nordenfelt (port)", "A"), 5, 5, 5, 1, 1), 3, 1, 3, 3).do(sg.SendAcross("A"), rest=1)
    assert sum(game.state.find("B").boarders.men.values()) == 10 - 3


def test_marines_and_officers_kill_on_5_and_nobody_fires_on_his_own_boarders():
    game = boarded(ours("Endtime"), theirs(), {"officers": 1, "marines": 1, "deckhands": 1}, *[5] * 7, 6)
    assert (game.state.find("B").crew["deckhands"], sum(game.state.find("B").boarders.men.values())) == (2, 3)
    assert all(shot[0] != "A" for shot in game.state.shots)
    assert game.until("orders", turn=2, side="Them", rest=2).refused(sg.CastOff("B")) == "Ramming and Grappling"
    assert kill_number("deckhands", "Crack") == 5


def test_boarders_who_lose_their_leader_go_back():
    game = boarded(ours("Endtime"), theirs(), {"officers": 1, "marines": 2}, 1, 1, 1, 6, 1, 1, 1, 1)
    assert (game.state.find("B").boarders, game.state.find("A").party) == (None, {"marines": 2})


def prize(captor="Endtime"):
    ships = grappled(ours(captor), theirs(), {"officers": 1, "marines": 4, "deckhands": 3})
    game = start(*ships, theirs(name="C", at=(2, 2)), begin="board").do(sg.Board("A", "B"))
    return cease(game, *[6] * 5, rest=4).until("orders", turn=2, rest=2)


def test_a_cleared_deck_is_a_prize_with_a_marine_on_guard():
    taken = prize().state.find("B")
    assert (taken.side, taken.crew) == ("Us", {"officers": 1, "marines": 3, "deckhands": 3, "guard": 1})
    assert taken.is_manned("trimsman")


def test_only_her_own_kind_can_work_a_prize():
    order = sg.Reassign("B", "deckhands", "Heavy (forward)")
    prize().do(order)
    assert prize("Reliant").refused(order) == "Ship's Crew"


@pytest.mark.parametrize(("die", "officers"), [(1, 0), (2, 1)])
def test_wrecking_a_prize_takes_two_phases_and_risks_the_officer(die, officers):
    game = prize().do(sg.Scuttle("B")).until("move", turn=2, rest=2)
    assert game.state.find("B").crew == {"officers": 1}
    game.until("initiative", turn=3, rest=2).do(sg.MoveFirst("Us"), die)
    assert (game.state.find("B").fate, game.state.find("A").party.get("officers", 0)) == ("destroyed", officers)


def test_high_martians_fly_across_and_their_slaves_stay_chained():
    game = start(ours("Small Bird", high_martian=True), theirs(at=(13, 8)), begin="orders")
    assert game.refused(sg.Reassign("A", "manoeuvring crew", "deckhands")) == "Ship's Crew"
    game.do(sg.FormParty("A")).do(sg.TakeWing("A")).until("move", rest=2)
    game.do(move("A", "halt"))
    assert game.refused(move("Fliers 1", "climb", "north")) == "Movement"
    game.do(move("Fliers 1", "north", "north", "halt")).do(sg.Board("Fliers 1", "B"))
    game.do(sg.CeaseFire())
    assert game.refused(sg.Fire("B", "Heavy (forward)", "Fliers 1")) in ("High Martians", "Fire Combat")
    assert sum(cease(game, rest=1).state.find("B").boarders.men.values()) == 14


def test_a_high_martian_ship_boards_without_grappling():
    raider = sg.muster(ours("Small Bird", high_martian=True), {"officers": 1})
    assert (
        cease(start(raider, theirs(at=(13, 10)), begin="board").do(sg.Board("A", "B")), rest=1).state.find("B").boarders
    )


def test_only_small_arms_and_grape_hit_fliers_who_get_saving_throws():
    game = start(
        ours("Glory Sled"), sg.party({"marines": 10}, "Them", (13, 9), altitude=3, name="F"), theirs(at=(2, 2))
    )
    assert game.refused(sg.Fire("A", "Rogue (forward)", "F")) == "High Martians"
    assert cease(game.do(sg.Fire("A", "Rogue (forward)", "F", "grape"), 2), 2, 3, 3).state.find("F").men == 8


def test_one_conveyor_a_hull_size_takes_off_in_a_turn():
    game = start(ours(armed("Dauntless", conveyors=6)), theirs(), begin="orders")
    game.do(sg.FormParty("A")).do(sg.TakeWing("A"))
    assert (game.state.find("Fliers 1").men, game.state.find("A").stores) == (4, {"conveyors": 2})
    assert game.refused(sg.TakeWing("A")) == "High Martians"


def squadron(leader, consort_at=(13, 12), **options):
    consort = sg.ship("Aphid", "Ally", consort_at, team="Us")
    return start(leader, consort, theirs(at=(2, 2)), begin="orders", **options)


def has_read(game, side):
    return any("Form line" in event.text for event in game.log_for(side))


def test_a_signal_reaches_allies_unless_smoke_or_death_stops_it():
    signal = sg.Signal("A", "Form line")
    game = squadron(ours()).do(signal)
    assert has_read(game, "Ally") and not has_read(game, "Them")
    assert not has_read(squadron(ours(fire=1)).do(signal), "Ally")
    assert has_read(squadron(ours(fire=1), (13, 8)).do(signal), "Ally")
    assert squadron(without(ours(), "signalman")).refused(signal) == "Signal Communication"


def test_option_written_signals():
    game = squadron(ours(), written_signals=True)
    assert game.refused(sg.Signal("A", "one two three four five six seven")) == "Signal Communication"
    assert game.do(sg.Signal("A", "Form line")).refused(sg.Signal("A", "Again")) == "Signal Communication"


def test_boarders_fight_on_after_their_own_ship_is_gone():
    game = boarded(ours("Endtime", hull_hits=27), theirs(), {"officers": 1, "marines": 4}, rest=1)
    cease(game.do(sg.Fire("B", "Heavy (port wing)", "A"), 6), 1, rest=1)
    assert game.state.find("A").fate == "destroyed" and game.outcome is None
    assert game.until("orders", turn=9, rest=5).outcome.winner == "Us"


def test_whoever_declares_and_has_the_initiative_must_move_first():
    game = charging(ours())
    assert game.offered == [sg.MoveFirst("Us")]
    assert game.refused(sg.MoveFirst("Them")) == "Ramming and Grappling"


def test_a_stunned_ship_cannot_buy_the_initiative():
    assert start(ours(stunned=1), theirs(), begin="orders").refused(sg.Declare("A", "ram")) == "Ramming and Grappling"


def test_a_ship_that_was_held_up_sinks_as_the_grapples_are_cut():
    game = start(*grappled(ours(), theirs(hull_hits=8), {}), begin="orders").do(sg.CastOff("A"))
    assert (game.state.find("A").altitude, game.state.find("B").altitude) == (3, 2)


def test_an_officer_on_the_wing_commands_his_ship_for_as_long_as_he_lives():
    game = start(ours("Bloodrunner", facing=3, high_martian=True), theirs("Aphid", (13, 8), facing=3), begin="orders")
    game.do(sg.FormParty("A")).do(sg.TakeWing("A")).until("move", rest=2)
    assert (game.state.focus, game.state.find("A").is_officered) == ("A", False)
    game.until("fire", side="Them", rest=2).do(sg.Fire("B", "4-inch short (forward)", "Fliers 1", "grape"), 6)
    cease(game, 6, 6, rest=2).until("orders", turn=3, rest=2)
    assert game.state.find("Fliers 1").fate == "wiped out" and game.state.find("A").hex != ours().hex


@pytest.mark.parametrize(("rolls", "has_struck"), [((1,) * 6, False), ((1, 1, 6, 1, 1, 1, 1), True)])
def test_a_crippled_ship_does_not_strike_while_her_captain_leads_the_boarders(rolls, has_struck):
    attacker = without(ours("Aphid"), "manoeuvring crew")
    game = boarded(attacker, theirs(), {"captain": 1, "petty officers": 1}, *rolls, rest=1)
    assert game.state.find("A").struck == has_struck


def test_a_ship_with_no_officer_surrenders_as_she_is_boarded():
    game = boarded(ours("Endtime"), without(theirs(), "captain", "officers"), {"officers": 1, "marines": 2})
    assert game.state.find("B").side == "Us"


def test_a_party_whose_officer_falls_before_it_crosses_stays_aboard():
    game = start(
        *grappled(ours("Endtime"), theirs(), {"officers": 1, "marines": 2}), begin="board", pick_casualties=True
    )
    game.do(sg.Board("A", "B")).do(sg.CeaseFire())
    cease(game.do(sg.Fire("B", "Heavy (port wing)", "A"), 6), 3, 6).do(sg.MarkOff("boarding party"))
    assert (game.state.find("B").boarders, game.state.find("A").party) == (None, {"marines": 2})


def test_each_player_may_pick_who_falls_on_deck():
    men = {"officers": 1, "marine officers": 1, "marines": 1, "deckhands": 1}
    game = start(*grappled(ours("Endtime"), theirs("Aphid"), men), begin="board", pick_casualties=True)
    cease(game.do(sg.Board("A", "B")), 6, 1, 1, 1, 6, 6, 1, 6, 1)
    assert (game.to_act, game.offered[1:]) == ("Them", [sg.MarkOff("deckhands"), sg.MarkOff("petty officers")])
    game.do(sg.MarkOff("petty officers"))
    assert (game.to_act, game.offered[1:]) == ("Us", [sg.MarkOff("marine officers"), sg.MarkOff("officers")])
    after = game.do(sg.MarkOff("officers")).do(sg.MarkOff("marines")).state.find("B")
    assert (after.boarders.men, after.men) == ({"marine officers": 1, "deckhands": 1}, theirs("Aphid").men - 1)


@pytest.mark.parametrize(("die", "is_aboard"), [(5, True), (4, False)])
def test_a_party_may_cross_in_the_phase_that_a_power_grapnel_strikes(die, is_aboard):
    raider = sg.muster(ours("Small Bird", facing=3), {"officers": 1, "marines": 4})
    game = start(raider, theirs(at=(13, 9)), begin="board")
    assert sg.Board("A", "B") in game.offered
    cease(game.do(sg.Board("A", "B")).do(sg.Fire("A", "Power Grapnel (stern tower)", "B"), die), rest=1)
    assert bool(game.state.find("B").boarders) == is_aboard


def test_conveyors_come_back_with_the_men():
    game = start(ours(armed("Dauntless", conveyors=6)), theirs(at=(2, 2)), begin="orders")
    game.do(sg.FormParty("A")).do(sg.TakeWing("A")).until("board", rest=2).do(sg.Board("Fliers 1", "A"))
    assert game.until("orders", rest=2).state.find("A").stores == {"conveyors": 6}


def test_martians_who_board_from_a_british_prize_are_still_martians():
    ships = grappled(ours("Dauntless", foreign=True), theirs(struck=True), {"officers": 1, "marines": 2})
    game = start(*ships, begin="board").do(sg.Board("A", "B"))
    assert (game.state.find("B").side, game.state.find("B").foreign) == ("Us", False)


def test_captors_of_another_world_work_neither_rockets_nor_racks():
    game = start(ours("Reliant", foreign=True), theirs(at=(13, 10), altitude=1), begin="move")
    assert game.refused(sg.Drop("A", "bombs", "B")) == "Bomb Racks"
    assert game.state.find("A").hands("Hale Rockets (port, down)") == 0


@pytest.mark.parametrize(("prisoners", "rolls"), [(0, True), (9, False)])
def test_a_surrendered_ship_needs_somebody_to_trim_her(prisoners, rolls):
    hulk = without(ours(name="Hulk", at=(5, 5), struck=True, prisoners=prisoners), "trimsman")
    game = start(ours(), hulk, theirs(at=(2, 2)), begin="move").do(move("A", "halt"), rest=2)
    assert ("Nobody is at the trim station" in game.told) == rolls


def two_ahead(intent):
    ships = ours("Glory Sled"), theirs(at=(13, 9), facing=1, rudder=6), theirs(name="C", at=(13, 9), facing=1, rudder=6)
    return start(*ships, begin="orders").do(sg.Declare("A", intent)).until("move")


@pytest.mark.parametrize(("target", "other"), ["BC", "CB"])
def test_she_picks_which_of_two_enemies_to_ram_and_may_collide_with_the_other(target, other):
    game = two_ahead("ram").do(move("A", "ahead"))
    assert (game.to_act, game.offered) == ("Us", [sg.Charge("A", "B"), sg.Charge("A", "C")])
    assert {game.refused(sg.Charge(*names)) for names in ("AA", "AZ", "BC")} == {"Ramming and Grappling"}
    assert game.copy().do(sg.Charge("A", target), 4, 3).state.find("A").lashed == (target,)
    game.do(sg.Charge("A", target), 5, 6)
    assert f"A and {other} collide on" in game.told and f"A and {target} collide on" not in game.told


def test_she_picks_which_of_two_enemies_to_grapple():
    game = two_ahead("grapple").do(move("A", "ahead"), 6, 6).do(move("A", "halt"))
    assert game.do(sg.Charge("A", "C"), rest=5).state.find("A").lashed == ("C",)


def test_the_standard_player_rams_the_ship_that_matters_more():
    ships = ours("Aphid"), theirs(at=(13, 9)), theirs(name="C", at=(13, 9), hull_hits=3)
    game = start(*ships, begin="orders").do(sg.Declare("A", "ram")).until("move").do(move("A", "ahead"))
    assert rb.advise(game, "standard").action == sg.Charge("A", "C")


def crowded(men, attacker="Glory Sled"):
    """There is room for five to cross."""
    game = start(*grappled(ours(attacker), theirs("Aphid", facing=1), men), begin="board")
    return game.do(sg.Board("A", "B"))


def test_he_picks_who_crosses_when_there_is_no_room_for_all_and_an_officer_leads():
    game = cease(crowded({"captain": 1, "officers": 1, "marines": 6, "deckhands": 2}))
    assert game.offered == [sg.SendAcross("A"), sg.SendAcross("A", "captain"), sg.SendAcross("A", "officers")]
    assert {game.refused(sg.SendAcross(*order)) for order in (("A", "marines"), ("B", ""))} == {"Boarding Actions"}
    game.play(*(sg.SendAcross("A", station) for station in ("officers", "deckhands", "deckhands")))
    assert game.refused(sg.SendAcross("A", "deckhands")) == "Boarding Actions"
    game.do(sg.SendAcross("A", "marines")).do(sg.SendAcross("A"), rest=1)
    assert game.state.find("B").boarders.men == {"officers": 1, "deckhands": 2, "marines": 1, "captain": 1}
    assert (game.state.find("A").party, game.state.find("A").chosen) == ({"marines": 5}, {})


@pytest.mark.parametrize("men", [{"officers": 1, "marines": 9}, {"officers": 1, "marines": 2, "deckhands": 2}])
def test_nobody_is_asked_who_crosses_when_there_is_no_choice(men):
    assert sum(cease(crowded(men), rest=1).state.find("B").boarders.men.values()) == 5


def test_marines_usually_cross_before_turncranks_and_fall_after_them():
    game = cease(crowded({"officers": 1, "marines": 4, "manoeuvring crew": 4})).do(sg.SendAcross("A"), rest=1)
    assert game.state.find("B").boarders.men == {"officers": 1, "marines": 4}
    men = {"officers": 1, "marines": 1, "manoeuvring crew": 1}
    game = boarded(ours("Endtime"), theirs(), men, 1, 1, 1, 6, 1, 1, 1, 6)
    assert game.state.find("B").boarders.men == {"officers": 1, "marines": 1}


def shot_at_the_rail(*rolls, **options):
    """Two bullets strike a party of an officer, two marines and two deckhands."""
    ships = grappled(ours("Endtime"), theirs("Aphid"), {"officers": 1, "marines": 2, "deckhands": 2})
    game = start(*ships, begin="board", **options).do(sg.Board("A", "B")).do(sg.CeaseFire())
    return cease(game.do(sg.Fire("B", "Nordenfelt (port)", "A"), 5, 5, 1, 1, 1), *rolls, rest=1)


def test_the_officer_who_leads_a_crossing_is_hit_on_a_6():
    game = shot_at_the_rail(3, 6, 3)
    assert (game.state.find("A").party, game.state.find("B").boarders) == ({"marines": 2, "deckhands": 1}, None)


def test_a_player_may_pick_who_falls_at_the_rail():
    game = shot_at_the_rail(3, 5, 3, pick_casualties=True)
    game.do(sg.MarkOff("marines")).do(sg.MarkOff("marines"), rest=1)
    assert game.state.find("B").boarders.men == {"officers": 1, "deckhands": 2}


@pytest.mark.parametrize(("fallen", "may"), [((), True), (("captain", "officers"), False)])
def test_with_no_officer_the_defenders_gain_nobody_by_way_of_the_deck(fallen, may):
    game = boarded(ours("Endtime"), theirs(), {"officers": 1, "marines": 2}, rest=1)
    game = start(game.state.find("A").copy(), without(game.state.find("B").copy(), *fallen), begin="orders")
    order = sg.Reassign("B", "manoeuvring crew", "deckhands")
    game.do(sg.Ready())
    assert (order in game.offered, game.why_not(order) is None) == (may, may)


def boarded_by_two(first, second):
    """A and C each send their only officer and some deckhands onto B."""
    a, b = grappled(without(ours(**first), "officers"), theirs(), {"captain": 1, "deckhands": 3})
    c = sg.muster(without(ours(name="C", lashed=("B",), **second), "officers"), {"captain": 1, "deckhands": 1})
    b.lashed += ("C",)
    return start(a, c, b, begin="board").do(sg.Board("A", "B")).do(sg.Board("C", "B"))


def test_each_captain_of_a_joint_party_still_commands_his_ship():
    game = cease(boarded_by_two({"screws": 4}, {"screws": 4}), rest=1)
    assert not game.state.find("A").struck and not game.state.find("C").struck


@pytest.mark.parametrize(("first", "second"), [("Trained", "Crack"), ("Crack", "Trained")])
def test_a_joint_party_has_the_quality_of_its_larger_part(first, second):
    game = cease(boarded_by_two({"quality": first}, {"quality": second}), rest=1)
    assert game.state.find("B").boarders.quality == first


@pytest.mark.parametrize("raider", [ours("Small Bird", high_martian=True), ours(armed("Dauntless", conveyors=3))])
def test_beaten_fliers_take_wing_for_their_own_ship(raider):
    game = start(sg.muster(raider, {"officers": 1, "marines": 2}), theirs(), begin="orders").do(sg.TakeWing("A"))
    game.until("move", rest=2).do(move("A", "halt")).do(move("Fliers 1", "north", "north", "halt"))
    fliers = cease(game.do(sg.Board("Fliers 1", "B")), 1, 1, 1, 6, 1, 1, 1, 1, rest=1).state.find("Fliers 2")
    assert (fliers.crew, fliers.side, fliers.hex, fliers.altitude) == ({"marines": 2}, "Us", theirs().hex, 3)
    assert (fliers.home, fliers.high_martian, fliers.design.yard) == ("A", raider.high_martian, raider.design.yard)


@pytest.mark.parametrize("men", [{"officers": 1, "deckhands": 2}, {"officers": 1, "marines": 1, "deckhands": 1}])
def test_the_guard_comes_back_from_a_prize_with_the_rank_that_he_had(men):
    ships = grappled(ours("Endtime"), without(theirs(), "captain", "officers"), men)
    game = start(*ships, theirs(name="C", at=(2, 2)), begin="board").do(sg.Board("A", "B"))
    game.until("board", turn=2, rest=2).do(sg.Recall("B"), rest=2)
    assert game.state.find("A").party == men


def test_a_tug_is_held_while_the_ship_that_she_tows_is_grappled():
    ships = ours("Aphid", tow="C"), ours("Aphid", name="C", tug="A", lashed=("B",)), theirs(at=(13, 10), lashed=("C",))
    game = start(*ships, begin="move")
    assert {game.refused(move("A", step)) for step in ("ahead", "climb")} == {"Ramming and Grappling"}
