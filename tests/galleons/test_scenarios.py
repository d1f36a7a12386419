"""The scenarios, their house maps and ships, and the opponents."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from rulesbook.galleons.battle.charts import EDGES, to_edge
from rulesbook.galleons.battle.landing import ledges, rescuers
from rulesbook.galleons.battle.scenarios import SCENARIOS
from rulesbook.galleons.opponents.errands import Errand
from rulesbook.galleons.opponents.judgement import would_carry
from rulesbook.galleons.opponents.pilot import best_move
from rulesbook.galleons.opponents.scoring import scorer
from rulesbook.galleons.yard.classes import CLASSES
from tests.galleons.positions import armed, cease, move, new, ours, start, theirs, without


def deployed(name, seed=1):
    game = new(name, seed=seed)
    while game.state.job.step in ("wind", "deploy"):
        game.play(game.legal_actions()[0])
    return game


@pytest.mark.parametrize("players", [3, 6])
def test_1_captains_set_up_four_hexes_apart_under_the_basic_rules(players):
    ships = list(deployed(sg.thieves_fall_out(players)).state.units.values())
    assert len(ships) == players
    assert all(a.hex.distance(b.hex) >= 4 for a in ships for b in ships if a is not b)
    game = new("thieves-fall-out", dice=[1, 5, 2, 6])
    game.play(sg.RollWind())
    assert game.to_act == "Orange"
    game.play(sg.Deploy())
    assert game.refused(sg.Place("Green Runner", game.state.find("Orange Runner").hex.step(0, 3))) == "Setting Up"


def test_1_the_others_follow_the_first_player_round_the_table():
    game = deployed("thieves-fall-out")
    game.play(sg.MoveFirst("Orange"))
    assert game.state.order == ("Orange", "Green", "Blue")


def test_2_the_british_start_more_than_five_hexes_off():
    game = deployed("john-bulls-tyranny")
    assert game.state.find("Aphid").hex.distance(game.state.find("Fenian Ram").hex) > 5
    assert game.state.find("Fenian Ram").arms == "Modern Rifles"


@pytest.mark.parametrize(("screws", "winner"), [(2, "Us"), (3, "Them")])
def test_2_the_irish_escape_only_from_a_crippled_aphid(screws, winner):
    game = start(ours("Aphid", screws=screws), theirs("Fenian Ram", (13, 0)), begin="move", mission="john-bull")
    assert game.do(move("A", "halt")).do(move("B", "leave")).outcome.winner == winner


def incident(*ships, begin="move"):
    return start(*ships, begin=begin, map="city", mission="incident")


def test_3_nobody_flies_or_fires_over_the_island():
    ships = (
        ours("Dauntless", (13, 8)),
        ours("Warm Winds", (2, 2), name="K", merchant=True, gust=1),
        theirs("Hamburg", (13, 4)),
    )
    assert incident(*ships).refused(move("A", "ahead")) == "Scenario 3"
    game = incident(*ships, theirs(name="C", at=(13, 10)), begin="fire")
    assert game.refused(sg.Fire("A", "4-inch long (forward)", "B")) == "Scenario 3"


def test_3_the_kite_wins_by_the_far_edge_only():
    def kite(at, facing):
        return incident(ours("Warm Winds", at, merchant=True, facing=facing, gust=2), theirs("Hamburg"))

    assert kite((5, 20), 3).refused(move("A", "leave")) == "Scenario 3"
    assert kite((26, 10), 2).do(move("A", "leave")).outcome.winner == "Us"


def test_3_the_germans_stop_the_kite_hold_her_a_turn_and_get_away():
    hamburg = sg.muster(theirs("Hamburg", (13, 1), facing=3, altitude=3), {"officers": 1, "marines": 5})
    game = incident(ours("Warm Winds", (13, 2), merchant=True), ours(name="C", at=(2, 20)), hamburg, begin="fire")
    cease(game.do(sg.Fire("B", "6-inch (forward)", "A"), 6), 1)
    assert game.state.find("A").struck
    game.until("orders", turn=2, side="Them", rest=2).do(sg.Declare("B", "ram"))
    game.do(sg.Ready()).do(sg.MoveFirst("Them"))
    game.do(move("B", "ahead"), rest=6).do(sg.Board("B", "A"), rest=2)
    assert game.until("orders", turn=3, rest=2).state.find("A").side == "Them"
    game.until("board", turn=3, side="Them", rest=2).do(sg.Recall("A"), rest=2)
    game.until("orders", turn=4, side="Them", rest=2).do(sg.CastOff("B"))
    game.until("move", turn=4, side="Them", rest=2).do(move("B", "climb", "halt"), rest=6)
    game.until("move", turn=5, side="Them", rest=2).do(move("B", "port", "port", "port", "ahead", "ahead", "leave"))
    assert game.outcome.winner == "Them"


def test_3_the_british_lose_by_crash_landing_the_kite():
    game = incident(ours("Warm Winds", (2, 2), altitude=1, facing=3, merchant=True, gust=4), theirs("Hamburg"))
    assert game.do(move("A", "ahead", "ahead", "crash-land")).outcome.winner == "Them"


def test_3_nobody_wins_if_roemer_goes_down_with_the_kite():
    game = incident(ours("Warm Winds", merchant=True, hull_hits=79), theirs("Hamburg", facing=3), begin="fire")
    outcome = cease(game.do(sg.Fire("B", "6-inch (forward)", "A"), 6), 1, rest=2).outcome
    assert (outcome.winners, outcome.decided) == ((), True)


def test_3_the_british_win_if_the_hamburg_leaves_without_him():
    game = incident(ours("Warm Winds", (2, 2), merchant=True, gust=1), theirs("Hamburg", (13, 0)))
    outcome = game.do(move("A", "halt")).do(move("B", "leave")).outcome
    assert outcome.winner == "Us" and outcome.reason.startswith("B has left the battle")


@pytest.mark.parametrize(
    ("mount", "stores", "is_lost"),
    [
        (("Nordenfelt", "forward"), {}, True),
        (("Power Grapnel", "forward"), {"spikes": 1}, True),
        (("Nordenfelt", "forward"), {"liquid_fire": 1}, False),
        (("Hale Rockets", "bow", 0, "", "down"), {}, False),
        (("Light", "forward"), {}, False),
    ],
)
def test_4_is_lost_once_nothing_can_harm_the_city(mount, stores, is_lost):
    game = start(ours(armed("Aphid", mount, **stores), (2, 18)), theirs(), begin="move", map="city", mission="slash")
    outcome = game.do(move("A", "halt"), rest=2).outcome
    assert (outcome and outcome.winner) == ("Them" if is_lost else None)


def test_4_the_defenders_start_landed_and_may_take_mines_aboard():
    game = new("slash-and-run", seed=1)
    game.play(sg.RollWind())
    game.play(sg.Prepare("mine", "Bloodrunner"))
    assert game.refused(sg.Prepare("mine", "Bloodrunner")) == "Setting Up"
    martians = game.state.fleet("Martian")
    assert len(martians) == 9 and len(game.state.moorings) == 3
    assert all(it.altitude == 0 and it.hex in sg.chart("city").city for it in martians)


def test_4_moored_mines_start_at_the_three_lowest_levels():
    assert {mine.altitude for mine in deployed("slash-and-run").state.moorings.values()} == {1, 2, 3}


def test_4_five_turns_of_dithering_bring_a_new_ship():
    game = start(ours("Reliant", (1, 20)), theirs(), begin="orders", map="city", mission="slash")
    game.until("orders", turn=6, side="Them", rest=2)
    assert game.refused(sg.Ready()) == "Scenario 4"
    assert len(game.do(sg.Reinforce("Bloodrunner")).state.fleet("Them")) == 2


def test_4_shells_and_bombs_ruin_the_city():
    game = start(ours("Reliant", (13, 8), altitude=1), theirs(at=(2, 20)), begin="move", map="city", mission="slash")
    game.do(sg.Drop("A", "bombs", "city hex 1308")).do(move("A", "halt"), 4)
    game.do(sg.Fire("A", "4-inch long (port wing)", "city hex 1306"), 4)
    assert (game.state.ruin["city hex 1308"], game.state.ruin["city hex 1306"]) == (6, 2)
    while game.to_act:
        left = [name for name, points in game.state.ruin.items() if points < 15]
        shots = [a for a in game.legal_actions() if isinstance(a, sg.Broadside) and a.target in left]
        steps = (
            [move("A", "ahead", "halt")]
            if game.state.job.step == "move"
            and game.to_act == "Us"
            and game.state.find("A").hex == Hex.at(13, 8)
            and left == ["city hex 1308"]
            else []
        )
        game.do([*steps, *shots, *game.legal_actions()][0], rest=6)
    assert game.outcome.winner == "Us" and min(game.state.ruin.values()) >= 15


def test_4_a_moored_mine_catches_an_enemy_at_its_level():
    game = new("slash-and-run", seed=1)
    for order in [sg.RollWind(), sg.Place("Mine 1", Hex.at(13, 6), altitude="Medium"), sg.Deploy()]:
        game.play(order)
    for order in [sg.Prepare("enter", "north"), sg.Place("Reliant", Hex.at(13, 0), "south"), sg.Deploy()]:
        game.play(order)
    while "Mine 1" in game.state.moorings:
        is_moving = game.state.job.step == "move" and game.state.focus == "Reliant" and game.state.helm.points
        game.play(move("Reliant", "ahead") if is_moving else game.legal_actions()[0])
    assert "Reliant runs on 1 × Martian Tether Mine" in game.told


def test_5_high_martians_with_bows_face_a_crack_monitor():
    battle = deployed("hearts-of-oak").state
    assert battle.units["Thunderer"].quality == "Crack"
    assert {(it.skill, it.quality, it.arms) for it in battle.fleet("Martian")} == {(-1, "Trained", "Bows")}


def test_6_the_landing_party_goes_in_comes_back_and_is_carried_off():
    ledge = min(ledges(sg.chart("kraag")), key=lambda place: place.row)
    game = start(ours("Dauntless", ledge, altitude=4), theirs(at=(0, 20)), begin="move", map="kraag", mission="raid")
    game.do(move("A", "land"))
    assert game.state.raid is None and game.to_act == "Them"
    game.until("board", turn=2, rest=2).do(sg.PutAshore("A"))
    assert "marines" not in game.state.find("A").crew
    assert "Landing party" not in game.until("orders", turn=12, rest=6).state.units
    assert game.until("orders", turn=13, rest=6).state.find("Landing party").men == 6
    game.until("board", turn=13, rest=2).do(sg.PickUp("A"))
    game.until("move", turn=14, rest=2).do(move("A", "climb", *["ahead"] * 4, "halt"))
    game.until("move", turn=15, rest=2).do(move("A", *["ahead"] * (ledge.row - 4), "leave"))
    assert game.outcome.winner == "Us"


def raid(*ships, **options):
    return start(*ships, theirs(at=(0, 20)), begin="move", map="kraag", mission="raid", **options)


def on_the_ledge(design="Dauntless", **sheet):
    return ours(design, (14, 9), altitude="Medium", **sheet)


def test_6_marines_in_the_boarding_party_go_ashore_too():
    game = raid(sg.muster(on_the_ledge(), {"marine officers": 1, "marines": 9, "deckhands": 1}))
    ship = game.until("board", rest=2).do(sg.PutAshore("A"), rest=2).state.find("A")
    assert ship.party == {"deckhands": 1} and dict(game.state.raid.men) == {"marine officers": 1, "marines": 9}


def test_6_no_party_lands_while_marines_are_left_in_the_other_ship():
    def may_land(danger):
        game = raid(on_the_ledge("Aphid"), danger).do(move("A", "halt")).do(move("C", "halt"))
        return sg.PutAshore("A") in game.offered

    danger = ours("Dauntless", (2, 2), name="C")
    assert may_land(without(danger.copy(), "marines", "marine officers"))
    assert not may_land(danger)


def test_6_seamen_who_go_ashore_come_back_as_seamen():
    game = raid(without(on_the_ledge(), "marines")).until("board", rest=2).do(sg.PutAshore("A"), rest=2)
    party = game.until("orders", turn=12, rest=6).state.find("Landing party")
    assert party.crew == {"marine officers": 1, "deckhands": 5}


@pytest.mark.parametrize(
    ("ship", "why"),
    [
        (without(ours("Aphid", (2, 2)), "manoeuvring crew", "deckhands", "signalman"), "too few men"),
        (ours("Dauntless", (2, 2), hull_hits=8), "can lift the hostages"),
        (ours("Dauntless", (2, 2), blown=True), "can lift the hostages"),
        (on_the_ledge(hull_hits=8, passenger=True), "can lift the hostages"),
        (ours("Dauntless", (2, 2), hull_hits=8, passenger=True), None),
        (ours("Dauntless", (2, 2), hull_hits=7), None),
        (ours("Aphid", (2, 2)), None),
    ],
)
def test_6_a_raid_that_can_no_longer_be_won_ends(ship, why):
    outcome = raid(ship).do(move("A", "halt"), rest=2).outcome
    assert (outcome.winner, why in outcome.reason) == ("Them", True) if why else outcome is None


def test_6_the_kraags_fliers_are_bowmen_but_not_marines():
    fliers = deployed("great-raid").state.find("Flying party 1")
    assert sg.kills(fliers.crew, rb.rolls(*[5] * 10)) == 1
    assert (fliers.arms, fliers.hands("marines")) == ("Bows", 10)


def test_6_the_garrison():
    battle = deployed("great-raid").state
    kinds = [it.kind for it in battle.fleet("Martian")]
    assert [kinds.count(kind) for kind in ("ship", "battery", "flying party")] == [2, 4, 6]
    assert len(battle.moorings) == 10 and {it.altitude for it in battle.fleet("Martian")} == {4}


def test_7_one_oenotrian_crew_is_crack_and_has_rifles():
    game = new("pitched-battle", seed=1)
    for order in (sg.RollWind(), sg.Deploy(), sg.Prepare("crack", "Swiftwood")):
        game.play(order)
    fleet = game.state.fleet("Oenotrian")
    assert [it.name for it in fleet if it.quality == "Crack" or it.arms == "Modern Rifles"] == ["Swiftwood"]
    assert {it.altitude for it in game.state.units.values()} == {4}


@pytest.mark.parametrize(
    ("leaving", "winner"), [(["Aphid"], None), (["Aphid", "Dauntless"], "Oenotrian"), (["Triumph"], "Oenotrian")]
)
def test_7_half_the_fleet_or_the_triumph_loses_it(leaving, winner):
    game = deployed("pitched-battle")
    while game.state.job.step != "move" or game.to_act != "British":
        game.play(game.legal_actions()[0])
    for name in leaving:
        game.play(move(name, *["port"] * 3, "leave"))
    while game.to_act == "British" and game.state.job.step == "move":
        game.play(game.legal_actions()[0])
    assert (game.outcome and game.outcome.winner) == winner


@pytest.mark.parametrize(
    ("mission", "damage", "winner"),
    [("hearts", {}, "Us"), ("thieves", {}, "Us"), ("open", {}, None), ("open", {"screws": 4}, "Us")],
)
def test_a_ship_on_the_ground_is_not_in_the_air(mission, damage, winner):
    game = start(ours(at=(2, 2)), theirs(altitude=0, **damage), begin="move", mission=mission).do(move("A", "halt"))
    assert (game.outcome and game.outcome.winner) == winner
    assert not winner or game.outcome.reason == "B has come to the ground"


def test_an_ending_says_what_became_of_the_losers():
    ships = (ours(at=(13, 0)), ours(name="C", at=(15, 0)), ours(name="D", struck=True), theirs(at=(2, 9)))
    game = start(*ships, begin="move").do(move("A", "leave")).do(move("C", "leave"))
    assert (game.outcome.winner, game.outcome.reason) == ("Them", "D has surrendered and 2 ships have left the battle")


def runs(game):
    """For the nearest way off the map."""
    if not isinstance(game.offered[0], sg.Move):
        return game.offered[0]
    view = game.view(game.to_act)
    ship = view.units[view.focus]
    task = Errand("", edge=min(EDGES, key=lambda edge: to_edge(ship.hex, edge)))
    return best_move(view, ship, task, scorer(view, ship, task))


@pytest.mark.parametrize("scenario", list(SCENARIOS)[1:])
@pytest.mark.parametrize("runner", [0, 1])
def test_nobody_wins_by_running_away(scenario, runner):
    game = new(scenario, seed=1, turn_limit=12)
    while game.to_act:
        game.play(runs(game) if game.to_act == game.sides[runner] else game.offered[0])
    is_defending = runner == 1 and scenario in ("slash-and-run", "great-raid")  # the idle raiders have failed
    assert (game.sides[runner] in game.outcome.winners) == is_defending


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_if_nobody_does_anything_only_a_place_that_was_to_be_raided_wins(scenario):
    outcome = new(scenario, seed=1, turn_limit=2).until(when=lambda _: False).outcome
    assert outcome.winner == ("Martian" if scenario in ("slash-and-run", "great-raid") else None)
    assert "2 turns" in outcome.reason


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_with_no_turn_limit_a_long_lull_ends_the_battle(scenario):
    game = new(scenario, seed=1, turn_limit=None)
    while game.to_act and game.state.turn < 60:
        game.play(game.offered[0])
    assert game.outcome.winner == ("Martian" if scenario in ("slash-and-run", "great-raid") else None)
    assert "30 turns" in game.outcome.reason and game.state.turn == 31


def test_with_no_turn_limit_a_ship_cannot_fly_in_circles_for_ever():
    game = start(ours(), theirs(at=(2, 2)), begin="orders", turn_limit=None)
    while game.until("move", side="Us", rest=2).to_act and game.state.turn < 60:
        game.do(move("A", "ahead", "port", "halt"), rest=2)
    assert (game.outcome.decided, game.state.turn) == (False, 31)


@pytest.mark.parametrize("location", [1, 3, 5])
def test_any_harm_starts_the_count_of_a_lull_again(location):
    game = start(ours(), theirs(), begin="orders", turn_limit=None).until("fire", turn=5, side="Us", rest=2)
    cease(game.do(sg.Fire("A", "Heavy (forward)", "B"), 6), location, rest=2)
    assert game.until(turn=60, rest=2).state.turn == 36


def test_a_lull_does_not_cut_a_turn_limit_short():
    assert start(ours(), theirs(), begin="orders", turn_limit=40).until(turn=60, rest=2).state.turn == 41


def test_a_battle_has_one_maxim():
    game = new(sg.engagement({"A": ["Thunderer"], "B": ["Thunderer"]}), seed=1)
    first, second = game.state.units.values()
    assert ["Maxim (portable)" in ship.guns for ship in (first, second)] == [True, False]
    assert first.men == second.men and second.crew["deckhands"] == first.crew["deckhands"] + 1


@pytest.mark.parametrize(("mission", "need"), [("incident", "merchant"), ("slash", "city"), ("raid", "kraag")])
def test_a_position_must_have_what_its_mission_needs(mission, need):
    with pytest.raises(rb.BadInput, match=need):
        start(ours(), theirs(), mission=mission)
    with pytest.raises(rb.BadInput, match="two sides"):
        start(ours(), theirs(), sg.ship("Aphid", "Others"), mission=mission)


def test_no_ship_is_set_up_inside_a_hill():
    fleets = {side: ["Aphid"] for side in "ABC"}
    game = new(sg.engagement(fleets, map="highland", altitude="Very Low"), dice=[1, 1, 5, 6]).play(sg.RollWind())
    assert game.refused(sg.Place("Aphid 1", Hex.at(15, 9))) == "Setting Up"


def test_the_house_maps_have_what_the_scenarios_need():
    city, kraag = sg.chart("city"), sg.chart("kraag")
    assert city.island and city.island < set(city.city) and city.summit == 0
    assert kraag.summit == 4 and {place for place, height in kraag.heights.items() if height == 4} == set(
        kraag.fortress
    )
    assert {kraag.heights[top.step(way)] for top in kraag.fortress for way in range(6)} == {3, 4}
    assert not sg.chart("open").city and not sg.chart("highland").fortress


def test_the_house_ships_can_do_what_the_scenarios_ask():
    assert all(sg.ship(name).top >= 4 for name in CLASSES)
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
        {"": ["Aphid"], "B": ["Aphid"]},
        {"A": ["Aphid"], "B": []},
        {"A": ["Aphid"] * 120, "B": ["Aphid"]},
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


def test_6_waiting_for_the_landing_party_is_no_lull():
    game = raid(on_the_ledge(), turn_limit=None).until("board", rest=2).do(sg.PutAshore("A"), rest=2)
    assert game.until("orders", turn=40, rest=2).outcome is None
    assert "no lasting harm" in game.until(turn=42, rest=6).until(turn=80, rest=2).outcome.reason


def test_6_a_raider_keeps_clear_of_fliers_who_could_take_her_only_together():
    flock = [
        sg.party(
            {"officers": 1, "deckhands": 9}, "Them", (8, 6), arms="Bows", name=f"F{n}", high_martian=True, altitude=4
        )
        for n in range(6)
    ]
    raider = ours("Dauntless", (4, 6), altitude=4)
    assert not would_carry(flock[0], raider)

    def risk(fliers):
        battle = start(raider, *fliers, begin="move", map="kraag", mission="raid").state
        score = scorer(battle, battle.units["A"], Errand(""))
        return score(battle.helm._replace(hex=Hex.at(5, 6))) - score(battle.helm._replace(hex=Hex.at(7, 6)))

    assert risk(flock[:1]) < 5 and risk(flock) > 100
