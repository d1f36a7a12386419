"""The scenarios, their house maps and ships, and the opponents."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from rulesbook.galleons.battle.landing import ledges, rescuers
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
)


def deployed(name, seed=1):
    game = rb.new_game("galleons", name, seed=seed)
    while state(game).phase in ("wind", "deploy"):
        game.play(game.legal_actions()[0])
    return game


@pytest.mark.parametrize("players", [3, 6])
def test_1_captains_set_up_four_hexes_apart_under_the_basic_rules(players):
    ships = list(state(deployed(sg.thieves_fall_out(players))).units.values())
    assert len(ships) == players
    assert all(a.hex.distance(b.hex) >= 4 for a in ships for b in ships if a is not b)
    game = rb.new_game("galleons", "thieves-fall-out", dice=[1, 5, 2, 6])
    game.play(sg.RollWind())
    assert game.to_act == "Orange"
    game.play(sg.Deploy())
    assert refused(game, sg.Place("Green Runner", unit(game, "Orange Runner").hex.step(0, 3))) == "Setting Up"


def test_1_the_others_follow_the_first_player_round_the_table():
    game = deployed("thieves-fall-out")
    game.play(sg.MoveFirst("Orange"))
    assert state(game).order == ("Orange", "Green", "Blue")


def test_2_the_british_start_more_than_five_hexes_off():
    game = deployed("john-bulls-tyranny")
    assert unit(game, "Aphid").hex.distance(unit(game, "Fenian Ram").hex) > 5
    assert unit(game, "Fenian Ram").arms == "Modern Rifles"


@pytest.mark.parametrize(("screws", "winner"), [(2, "Us"), (3, "Them")])
def test_2_the_irish_escape_only_from_a_crippled_aphid(screws, winner):
    game = start(ours("Aphid", screws=screws), theirs("Fenian Ram", (13, 0)), begin="move", mission="john-bull")
    assert do(do(game, move("A", "halt")), move("B", "leave")).outcome.winner == winner


def incident(*ships, begin="move"):
    return start(*ships, begin=begin, map="city", mission="incident")


def test_3_nobody_flies_or_fires_over_the_island():
    ships = (
        ours("Dauntless", (13, 8)),
        ours("Warm Winds", (2, 2), name="K", merchant=True, gust=1),
        theirs("Hamburg", (13, 4)),
    )
    assert refused(incident(*ships), move("A", "ahead")) == "Scenario 3"
    game = incident(*ships, theirs(name="C", at=(13, 10)), begin="fire")
    assert refused(game, sg.Fire("A", "4-inch long (forward)", "B")) == "Scenario 3"


def test_3_the_kite_wins_by_the_far_edge_only():
    def kite(at, facing):
        return incident(ours("Warm Winds", at, merchant=True, facing=facing, gust=2), theirs("Hamburg"))

    assert refused(kite((5, 20), 3), move("A", "leave")) == "Scenario 3"
    assert do(kite((26, 10), 2), move("A", "leave")).outcome.winner == "Us"


def test_3_the_germans_stop_the_kite_hold_her_a_turn_and_get_away():
    hamburg = sg.muster(theirs("Hamburg", (13, 1), facing=3, altitude=3), {"officers": 1, "marines": 5})
    game = incident(ours("Warm Winds", (13, 2), merchant=True), ours(name="C", at=(2, 20)), hamburg, begin="fire")
    cease(do(game, sg.Fire("B", "6-inch (forward)", "A"), 6), 1)
    assert unit(game, "A").struck
    do(idle_until(game, "orders", 2, "Them"), sg.Declare("B", "ram"))
    do(do(game, sg.Ready()), sg.MoveFirst("Them"))
    do(do(game, move("B", "ahead"), rest=6), sg.Board("B", "A"), rest=2)
    assert unit(idle_until(game, "orders", 3), "A").side == "Them"
    do(idle_until(game, "board", 3, "Them"), sg.Recall("A"), rest=2)
    do(idle_until(game, "orders", 4, "Them"), sg.CastOff("B"))
    do(idle_until(game, "move", 4, "Them"), move("B", "climb", "halt"), rest=6)
    do(idle_until(game, "move", 5, "Them"), move("B", "port", "port", "port", "ahead", "ahead", "leave"))
    assert game.outcome.winner == "Them"


def test_4_the_defenders_start_landed_and_may_take_mines_aboard():
    game = rb.new_game("galleons", "slash-and-run", seed=1)
    game.play(sg.RollWind())
    game.play(sg.Prepare("mine", "Bloodrunner"))
    assert refused(game, sg.Prepare("mine", "Bloodrunner")) == "Setting Up"
    martians = state(game).fleet("Martian")
    assert len(martians) == 9 and len(state(game).moorings) == 3
    assert all(it.altitude == 0 and it.hex in sg.chart("city").city for it in martians)


def test_4_five_turns_of_dithering_bring_a_new_ship():
    game = start(ours("Reliant", (1, 20)), theirs(), begin="orders", map="city", mission="slash")
    idle_until(game, "orders", 6, "Them")
    assert refused(game, sg.Ready()) == "Scenario 4"
    assert len(state(do(game, sg.Reinforce("Bloodrunner"))).fleet("Them")) == 2


def test_4_shells_and_bombs_ruin_the_city():
    game = start(ours("Reliant", (13, 8), altitude=1), theirs(at=(2, 20)), begin="move", map="city", mission="slash")
    do(do(game, sg.Drop("A", "bombs", "city hex 1308")), move("A", "halt"), 4)
    do(game, sg.Fire("A", "4-inch long (port wing)", "city hex 1306"), 4)
    assert (state(game).ruin["city hex 1308"], state(game).ruin["city hex 1306"]) == (6, 2)
    while game.to_act:
        left = [name for name, points in state(game).ruin.items() if points < 15]
        shots = [a for a in game.legal_actions() if isinstance(a, sg.Broadside) and a.target in left]
        steps = (
            [move("A", "ahead", "halt")]
            if state(game).phase == "move"
            and game.to_act == "Us"
            and unit(game, "A").hex == Hex.at(13, 8)
            and left == ["city hex 1308"]
            else []
        )
        do(game, [*steps, *shots, *game.legal_actions()][0], rest=6)
    assert game.outcome.winner == "Us" and min(state(game).ruin.values()) >= 15


def test_4_a_moored_mine_catches_an_enemy_at_its_level():
    game = rb.new_game("galleons", "slash-and-run", seed=1)
    for order in [sg.RollWind(), sg.Place("Mine 1", Hex.at(13, 6), altitude="Medium"), sg.Deploy()]:
        game.play(order)
    for order in [sg.Prepare("enter", "north"), sg.Place("Reliant", Hex.at(13, 0), "south"), sg.Deploy()]:
        game.play(order)
    while "Mine 1" in state(game).moorings:
        is_moving = state(game).phase == "move" and state(game).focus == "Reliant" and state(game).helm.points
        game.play(move("Reliant", "ahead") if is_moving else game.legal_actions()[0])
    assert told(game, "Reliant runs on 1 × Martian Tether Mine")


def test_5_high_martians_with_bows_face_a_crack_monitor():
    battle = state(deployed("hearts-of-oak"))
    assert battle.units["Thunderer"].quality == "Crack"
    assert {(it.skill, it.quality, it.arms) for it in battle.fleet("Martian")} == {(-1, "Trained", "Bows")}


def test_6_the_landing_party_goes_in_comes_back_and_is_carried_off():
    ledge = min(ledges(sg.chart("kraag")), key=lambda place: place.row)
    game = start(ours("Dauntless", ledge, altitude=4), theirs(at=(0, 20)), begin="move", map="kraag", mission="raid")
    do(game, move("A", "land"))
    assert state(game).raid is None and game.to_act == "Them"
    do(idle_until(game, "board", 2), sg.PutAshore("A"))
    assert "marines" not in unit(game, "A").crew
    assert "Landing party" not in state(idle_until(game, "orders", 12, rest=6)).units
    assert unit(idle_until(game, "orders", 13, rest=6), "Landing party").men == 6
    do(idle_until(game, "board", 13), sg.PickUp("A"))
    do(idle_until(game, "move", 14), move("A", "climb", *["ahead"] * 4, "halt"))
    do(idle_until(game, "move", 15), move("A", *["ahead"] * (ledge.row - 4), "leave"))
    assert game.outcome.winner == "Us"


def test_6_the_garrison():
    battle = state(deployed("great-raid"))
    kinds = [it.kind for it in battle.fleet("Martian")]
    assert [kinds.count(kind) for kind in ("ship", "battery", "flying party")] == [2, 4, 6]
    assert len(battle.moorings) == 10 and {it.altitude for it in battle.fleet("Martian")} == {4}


def test_7_one_oenotrian_crew_is_crack_and_has_rifles():
    game = rb.new_game("galleons", "pitched-battle", seed=1)
    for order in (sg.RollWind(), sg.Deploy(), sg.Prepare("crack", "Swiftwood")):
        game.play(order)
    fleet = state(game).fleet("Oenotrian")
    assert [it.name for it in fleet if it.quality == "Crack" or it.arms == "Modern Rifles"] == ["Swiftwood"]
    assert {it.altitude for it in state(game).units.values()} == {4}


@pytest.mark.parametrize(
    ("leaving", "winner"), [(["Aphid"], None), (["Aphid", "Dauntless"], "Oenotrian"), (["Triumph"], "Oenotrian")]
)
def test_7_half_the_fleet_or_the_triumph_loses_it(leaving, winner):
    game = deployed("pitched-battle")
    while state(game).phase != "move" or game.to_act != "British":
        game.play(game.legal_actions()[0])
    for name in leaving:
        game.play(move(name, *["port"] * 3, "leave"))
    while game.to_act == "British" and state(game).phase == "move":
        game.play(game.legal_actions()[0])
    assert (game.outcome and game.outcome.winner) == winner


def test_the_house_maps_have_what_the_scenarios_need():
    city, kraag = sg.chart("city"), sg.chart("kraag")
    assert city.island and city.island < set(city.city) and city.summit == 0
    assert kraag.summit == 4 and {place for place, height in kraag.heights.items() if height == 4} == set(
        kraag.fortress
    )
    assert {kraag.heights[top.step(way)] for top in kraag.fortress for way in range(6)} == {3, 4}
    assert not sg.chart("open").city and not sg.chart("highland").fortress


def test_the_house_ships_can_do_what_the_scenarios_ask():
    assert all(sg.ship(name).top >= 4 for name in sg.CLASSES)
    assert sg.ship("Small Bird").top == 5  # to lift off from the top of the kraag
    assert sg.stock("Fenian Ram").marines and sg.ship("Fenian Ram").speed <= sg.ship("Aphid").speed
    assert not sg.stock("Warm Winds").mounts and sum(rescuers(sg.ship("Dauntless")).values()) == 10


def test_a_battle_between_designs_and_teams():
    fleets = {"Blue": [armed("Aphid", ("6-pdr HRC", "forward"))], "Green": "Aphid", "Red": ["Bloodrunner"] * 2}
    game = rb.play_out(rb.new_game("galleons", sg.engagement(fleets, teams={"Green": "Blue"}), seed=1))
    assert game.outcome.winners == ("Blue", "Green")


@pytest.mark.parametrize(
    "fleets",
    [
        {"A": ["Aphid"]},
        {"A": ["Aphid"], "B": []},
        {"A": ["Aphid"] * 41, "B": ["Aphid"]},
        {"A": ["Ahpid"], "B": ["Aphid"]},
    ],
)
def test_a_battle_that_cannot_be_set_up_is_refused(fleets):
    with pytest.raises(rb.BadInput):
        rb.new_game("galleons", sg.engagement(fleets))


@pytest.mark.parametrize("player", ["standard", "naive"])
def test_the_opponents_keep_off_the_ground_in_the_highlands(player):
    game = rb.play_out(rb.new_game("galleons", "hearts-of-oak", seed=3, turn_limit=12), player, player)
    assert any(event.kind == "shot" for event in game.log)
    assert not any(event.kind in ("crashes", "crash-lands") for event in game.log)
