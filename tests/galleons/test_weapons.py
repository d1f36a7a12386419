"""Every weapon and device, used in play."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from rulesbook.galleons.battle.gunnery import unsaved
from rulesbook.galleons.weapons import HAND_ARMS, MOUNTED, is_cannon
from tests.galleons.positions import GALLEY, armed, cease, move, ours, start, theirs

PLAIN_GUNS = [weapon for weapon in MOUNTED if is_cannon(weapon) and weapon != "Lob Gun"]
CLEAR = (2, 2)


def gunboat(*mounts, **changes):
    return ours(armed("Reliant", *mounts, **{"bombs": 0, **changes}))


@pytest.mark.parametrize("weapon", PLAIN_GUNS)
def test_each_gun_fires_its_rate_and_does_its_damage(weapon):
    figures = rb.table("galleons", "weapons")
    rate = figures.cell(weapon, "ROF").value
    shots = 1 if rate.startswith("(") else int(rate)
    game = start(gunboat((weapon, "forward")), theirs("Hullcutter", (13, 9)))
    cease(game.do(sg.Fire("A", f"{weapon} (forward)", "B"), *[3] * shots), *[1] * shots)
    assert game.state.find("B").hull_hits == shots * figures.number(weapon, "DV")


@pytest.mark.parametrize(
    ("weapon", "position", "dice"),
    [("Sweeper", "forward", 2), ("Nordenfelt", "forward", 5), ("Maxim", "portable", 6), ("Gardner", "portable", 2)],
)
def test_each_machine_gun_rolls_its_dice_and_kills_only_men(weapon, position, dice):
    game = start(gunboat((weapon, position)), theirs(at=(13, 9)))
    cease(game.do(sg.Fire("A", f"{weapon} ({position})", "B"), *[6] * dice), 2, *[3] * (dice - 1), 1)
    assert (game.state.find("B").men, game.state.find("B").hull_hits) == (38 - (dice - 1), 0)


@pytest.mark.parametrize(("arms", "dice", "saved_on"), list(zip(HAND_ARMS, (5, 3, 3, 2), (2, 3, 2, 2), strict=True)))
def test_ten_marines_with_each_weapon(arms, dice, saved_on):
    game = start(ours("Endtime", arms=arms), theirs(at=(13, 10))).do(
        sg.Fire("A", "marines", "B"), 5, 5, *[4] * (dice - 2)
    )
    assert cease(game, saved_on, saved_on + 1, 1).state.find("B").men == 37


@pytest.mark.parametrize(
    ("target", "sheet", "saved_on"),
    [("Aphid", {}, 4), (GALLEY, {"marksmen": True}, 1), (GALLEY, {"quality": "Green"}, 3)],
)
def test_saving_throws(target, sheet, saved_on):
    game = start(ours("Dauntless", **sheet), theirs(target, (13, 9))).do(sg.Fire("A", "marines", "B"), 5, 5, 4, 4, 4)
    assert cease(game, saved_on, saved_on + 1, 1).state.find("B").men == theirs(target).men - 1


def test_small_arms_never_fire_upward_and_a_6_never_saves():
    game = start(ours("Dauntless"), theirs(at=(13, 9), altitude="High"))
    assert game.refused(sg.Fire("A", "marines", "B")) == "Small Arms Fire"
    assert unsaved(1, sg.save_number(armour=6).value, rb.rolls(6)) == 1


def test_a_lob_gun_hits_on_a_6_at_any_altitude_and_always_upsets_trim():
    lob = sg.Fire("A", "Lob Gun (turntable)", "B")
    ships = ours("Hullcutter", quality="Crack", altitude=1), theirs("Reliant", (13, 9), altitude=4)
    assert not start(*ships).do(lob, 5, rest=1).state.hits
    game = start(*ships).do(lob, 6, 1, 3, 4)
    assert (game.state.find("B").hull_hits, game.state.find("B").altitude) == (2, 3)
    assert start(ours("Hullcutter"), theirs(at=(13, 10))).refused(lob) == "Martian Lob Guns"


def test_grape_and_shrapnel():
    grape = sg.Fire("A", "Rogue (forward)", "B", "grape")
    for location, men in [(1, 38), (3, 35), (5, 35), (6, 38)]:
        game = cease(start(ours("Glory Sled"), theirs()).do(grape, 2), location, rest=1)
        assert (game.state.find("B").men, game.state.find("B").hull_hits, len(game.state.find("B").mounted)) == (
            men,
            0,
            6,
        )
    assert start(ours("Glory Sled"), theirs(at=(13, 6))).refused(grape) == "Shrapnel and Grapeshot"
    assert (
        "hits: 1"
        in start(ours("Aphid"), theirs(at=(13, 6))).do(sg.Fire("A", "4-inch short (forward)", "B", "grape"), 4).told
    )


def test_a_power_grapnel_hauls_the_smaller_ship_in():
    game = start(ours("Small Bird", facing=3), theirs(at=(13, 9)))
    cease(game.do(sg.Fire("A", "Power Grapnel (stern tower)", "B"), 5))
    assert (game.state.find("A").hex, game.state.find("A").lashed) == (Hex.at(13, 9), ("B",))
    assert game.state.find("A").guns["Power Grapnel (stern tower)"].ready == 4


def test_a_gardner_may_jam_on_a_fast_burst_and_be_cleared():
    game = start(gunboat(("Gardner", "portable")), theirs(at=(13, 9)))
    game.do(sg.Fire("A", "Gardner (portable)", "B", "burst"), 2, 1, 2)
    assert game.until("orders", turn=2, rest=3).state.find("A").guns["Gardner (portable)"].state == "jammed"
    assert game.until("fire", turn=2, side="Us", rest=4).state.find("A").guns["Gardner (portable)"].state == ""


def test_a_maxim_is_carried_in_secret_and_cannot_fire_that_turn():
    game = start(gunboat(("Maxim", "portable")), theirs(at=(13, 11)), begin="orders")
    game.do(sg.ShiftGun("A", "Maxim (portable)", "stern"))
    assert game.view("Them").units["A"].guns["Maxim (portable)"].arcs == ("bow",)
    shot = sg.Fire("A", "Maxim (portable)", "B")
    assert game.until("fire", turn=1, side="Us", rest=2).refused(shot) == "Fire Combat"
    game.until("fire", turn=2, side="Us", rest=2).do(shot, rest=1)
    assert game.view("Them").units["A"].guns["Maxim (portable)"].arcs == ("stern",)


def test_hale_rockets_fire_once_and_only_steeply():
    label = "Hale Rockets (port, down)"

    def over(at, altitude):
        return start(ours("Reliant", altitude=4), theirs(at=at, altitude=altitude), theirs(name="C", altitude=4))

    beam = Hex.at(13, 10).step(5, 2)
    assert over(beam, 3).refused(sg.Fire("A", label, "B")) == "Hale Rocket Batteries"
    for place in (beam, (13, 10)):
        game = cease(over(place, 2).do(sg.Fire("A", label, "B"), 3), 1, 1, 2)
        assert (game.state.find("B").hull_hits, game.state.find("A").guns[label].state) == (3, "spent")


def torpedo_at(target):
    game = start(gunboat(("Smutts Discharger", "bow"), torpedoes=1, marines=0), target)
    return game.do(sg.Fire("A", "Smutts Discharger (bow)"))


@pytest.mark.parametrize("altitude", [2, 3])
def test_a_smutts_torpedo_strikes_at_its_level_or_one_below(altitude):
    game = torpedo_at(theirs("Hullcutter", (13, 4), altitude=altitude)).do(sg.Evade(False), 2, 1, 5)
    assert (game.state.find("B").hull_hits, game.state.find("A").stores, game.state.torpedoes) == (12, {}, {})
    assert "has lost trim" in game.told


def test_a_torpedo_that_is_evaded_runs_on_next_turn():
    game = cease(torpedo_at(theirs(at=(13, 4)))).do(sg.Evade(), 3)
    assert game.state.torpedoes["Torpedo 1"].hex == Hex.at(13, 4)
    assert not game.until("move", turn=2, rest=2).state.torpedoes and "ends its run at 1300" in game.told


@pytest.mark.parametrize(("layer", "dv"), [("Clearsight", 8), ("Thunderer", 12)])
def test_raised_mines_go_off_together_against_a_ship_that_enters(layer, dv):
    game = start(ours("Hullcutter", altitude=3), theirs(layer, (13, 9), altitude=2, mines_up=True), begin="move")
    game.do(move("A", "ahead"), 1, 6)
    assert (game.state.find("A").hull_hits, "mines" in game.state.find("B").stores) == (dv, False)


def test_mines_slow_a_ship_and_strike_on_a_6_when_she_brings_them_up():
    game = start(ours("Clearsight"), theirs("Hullcutter", (13, 9), altitude=4), begin="orders")
    game.do(sg.SetMines("A")).until("move", rest=2)
    assert game.copy().do(move("A", "ahead"), 6, 1, 6).state.find("B").hull_hits == 8
    game.do(move("A", "ahead"), 5)
    assert game.refused(move("A", "ahead", "ahead", "ahead")) == "Tether Mines"
    assert game.do(sg.CutMines("A"), 5, 6, 1, 6).state.find("B").hull_hits == 4
    game.do(move("A", "ahead", "ahead", "ahead"))


def test_drogues_cost_a_point_and_strike_on_5_or_6():
    game = start(ours("Swiftwood", facing=3, gust=3), theirs("Hullcutter", (13, 11), altitude=2), begin="orders")
    game.do(sg.SetDrogues("A")).until("move", rest=2)
    assert game.state.helm.points == 3
    assert game.copy().do(move("A", "ahead"), 4).state.find("B").hull_hits == 0
    assert game.do(move("A", "ahead"), 5, 1, 6).state.find("B").hull_hits == 10


def dropped(firer, store, step, *rolls, facing=1, **sheet):
    game = start(firer, theirs("Hullcutter", (13, 10), facing=facing, altitude=1, **sheet), begin="move")
    return game.do(sg.Drop("A", store, "B")).do(move("A", step), *rolls).state.find("B")


def test_liquid_fire():
    assert dropped(ours("Glory Sled"), "liquid_fire", "ahead", 5).fire == 3
    assert dropped(ours("Glory Sled"), "liquid_fire", "ahead", 5, facing=0).fire == 4
    assert dropped(ours("Glory Sled"), "liquid_fire", "halt", 2, facing=0).fire == 0


def test_spikes_bombs_and_a_drogue_let_go():
    assert dropped(ours("Small Bird"), "spikes", "ahead", 6, 1).men == 59 - 4
    assert dropped(ours("Reliant"), "bombs", "ahead", 6, 1, 2, spent=2).hull_hits == 4
    assert dropped(ours("Swiftwood", facing=3, gust=1), "drogues", "ahead", 6, 1, 6).hull_hits == 10


@pytest.mark.parametrize(
    ("mounts", "stores", "rolls", "hull_hits", "fire"),
    [
        ([("Hale Rockets", "bow", 0, "", "up")], {}, (2, 1, 1), 2, 0),
        ([("Smutts Discharger", "bow")], {"torpedoes": 2}, (1, 1), 24, 0),
        ([], {"mines": 2}, (1, 1), 12, 0),
        ([], {"drogues": 1}, (1,), 10, 0),
        ([], {"liquid_fire": 1}, (4,), 0, 4),
    ],
)
def test_each_store_has_its_own_way_of_blowing_up(mounts, stores, rolls, hull_hits, fire):
    target = theirs(armed("Reliant", *mounts, **{"bombs": 0, **stores}))
    game = start(ours("Dauntless"), target).do(sg.Fire("A", "4-inch long (forward)", "B"), 6)
    struck = cease(game, 6, 2, *rolls).state.find("B")
    assert (struck.hull_hits, struck.fire, struck.stores) == (hull_hits, fire, {})


def test_a_battery_fires_steeply_and_is_silenced_by_fire():
    def fort(**sheet):
        return sg.battery("Rod Gun", "Them", (13, 10), name="Fort", **sheet)

    game = start(ours(), fort(), theirs()).do(sg.CeaseFire())
    assert (
        "range 3 (close, with 3 levels up counted in)" in game.do(sg.Fire("Fort", "Rod Gun (turntable)", "A"), 4).told
    )
    game = start(ours(), fort(fire=1), theirs()).do(sg.CeaseFire())
    assert game.refused(sg.Fire("Fort", "Rod Gun (turntable)", "A")) == "Fire Combat"
    assert game.until("orders", turn=2, rest=2).state.find("Fort").fire == 0


@pytest.mark.parametrize(("rolls", "fate"), [((1,), ""), ((6, 5), ""), ((5,), "destroyed"), ((6, 2), "destroyed")])
def test_what_harms_a_battery(rolls, fate):
    game = start(ours("Glory Sled", altitude=1), sg.battery("Rod Gun", "Them", (13, 8), name="Fort"), theirs(at=CLEAR))
    assert cease(game.do(sg.Fire("A", "Rogue (forward)", "Fort"), 6), *rolls).state.find("Fort").fate == fate


@pytest.mark.parametrize("first", ["Us", "Them"])
def test_a_torpedo_flies_six_hexes_a_turn_whoever_moves_first(first):
    firer = ours(armed("Reliant", ("Smutts Discharger", "bow"), torpedoes=1, bombs=0), (13, 20))
    game = start(firer, theirs(at=CLEAR), begin="orders").until("initiative").do(sg.MoveFirst(first))
    game.until("fire", side="Us").do(sg.Fire("A", "Smutts Discharger (bow)"))
    runs = [game.until("orders", turn=turn).state.torpedoes["Torpedo 1"].hex for turn in (2, 3, 4)]
    assert [place.distance(firer.hex) for place in runs] == [6, 12, 18]


@pytest.mark.parametrize("falls", [1, 2])
def test_a_ship_that_falls_onto_or_through_raised_mines_sets_them_off(falls):
    layer = ours("Clearsight", (13, 8), altitude=2, name="C", mines_up=True, stunned=2)
    game = start(ours(altitude=4), layer, theirs("Hullcutter", altitude=4))
    cease(game.do(sg.Fire("A", "Heavy (forward)", "B"), 6), 6, 5, *[1] * falls, 6, 1, 6, rest=6)
    assert (game.state.find("B").hull_hits, game.state.find("C").stores) == (8, {})


@pytest.mark.parametrize(("rolls", "hull_hits"), [((4,), 14), ((5, 1, 6), 24)])
def test_a_ship_that_sinks_past_a_drogue_may_touch_it(rolls, hull_hits):
    above = ours("Swiftwood", (13, 8), altitude=4, name="C", drogues_down=True)
    game = cease(start(ours(), above, theirs("Hullcutter", altitude=4, hull_hits=14)), *rolls)
    assert game.state.find("B").hull_hits == hull_hits


def test_a_ship_that_is_hauled_over_mines_sets_them_off():
    layer = theirs("Clearsight", (13, 9), altitude=2, name="C", mines_up=True)
    game = start(ours("Small Bird", facing=3), theirs(at=(13, 9)), layer)
    cease(game.do(sg.Fire("A", "Power Grapnel (stern tower)", "B"), 5), 1)
    assert game.state.find("A").hull_hits == 8


def test_trim_lost_in_the_initiative_phase_stuns_for_that_turn_alone():
    game = start(ours("Clearsight", mines_up=True), theirs("Hullcutter", (13, 10), altitude=4), begin="orders")
    game.do(sg.CutMines("A"), 6, 1, 6, 1)
    assert game.state.find("B").stunned
    assert not game.until("orders", turn=2, rest=2).state.find("B").stunned


@pytest.mark.parametrize(("deckhands", "salvos"), [(1, 1), (2, 2)])
def test_each_rocket_battery_takes_a_deckhand_for_the_turn(deckhands, salvos):
    firer = gunboat(*[("Hale Rockets", side, 0, "", "down") for side in ("port", "starboard")], marines=0)
    firer.crew = firer.crew | {"deckhands": deckhands}
    game = start(firer, theirs("Hullcutter", (13, 10), altitude=1)).do(sg.Broadside("A", "B"), rest=1)
    assert game.until("orders", rest=1).state.find("B").hull_hits == salvos
    assert game.state.find("A").hands("Hale Rockets (starboard, down)") == 1


def test_each_spike_dropper_counts_as_a_gun():
    target = theirs(armed("Small Bird", ("Light", "stern tower"), spikes=2))
    game = cease(start(ours(), target).do(sg.Fire("A", "Heavy (forward)", "B"), 6), 5, 3, 1)
    assert game.state.find("B").stores == {"spikes": 1}


def test_she_readies_no_more_racks_than_she_has():
    game = start(ours("Small Bird"), theirs(at=(13, 10), altitude=1), begin="move").do(sg.Drop("A", "spikes", "B"))
    assert game.refused(sg.Drop("A", "spikes", "B")) == "Bomb Racks"


def towing(tow, *others):
    return start(ours(armed("Aphid", power=4, bunker=8), tow="C"), tow, *others, begin="move")


def test_a_ship_in_tow_with_mines_raised_holds_her_tug_to_3_hexes():
    for is_up in (False, True):
        game = towing(ours(armed("Aphid", mines=1), name="C", tug="A", mines_up=is_up), theirs(at=(2, 2)))
        assert bool(game.why_not(move("A", *["ahead"] * 4))) == is_up


def test_the_mines_of_a_ship_in_tow_strike_as_any_others_do():
    game = towing(ours("Clearsight", name="C", tug="A", mines_up=True), theirs("Hullcutter", (13, 9), altitude=4))
    assert game.do(move("A", "ahead"), 6, 1, 6).state.find("B").hull_hits == 8


def test_a_ship_in_tow_may_touch_a_drogue_that_her_tug_has_missed():
    game = towing(ours("Hullcutter", name="C", tug="A"), theirs("Swiftwood", (13, 9), altitude=4, drogues_down=True))
    assert game.do(move("A", "ahead"), 4, 5, 1, 6).state.find("C").hull_hits == 10


def test_captors_of_another_world_set_no_mines_or_drogues():
    game = start(ours(armed("Aphid", mines=1, drogues=1), foreign=True), theirs(), begin="orders")
    assert (game.refused(sg.SetMines("A")), game.refused(sg.SetDrogues("A"))) == ("Tether Mines", "Drogue Torpedoes")
