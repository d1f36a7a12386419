"""The computer players of a battle."""

from itertools import product
from random import Random

import pytest

import rulesbook as rb
from benchmarks.tricks.galleons_battle import TRICKS
from rulesbook import galleons as sg
from rulesbook.galleons.battle.aspects import bearing, bears
from rulesbook.galleons.battle.courses import Helm, courses
from rulesbook.galleons.battle.rules import BATTLE
from rulesbook.galleons.battle.state import Threat
from rulesbook.galleons.opponents.errands import Errand, errand
from rulesbook.galleons.opponents.fields import SIGHTS, battery, fire, number
from rulesbook.galleons.opponents.judgement import mark_of, worth
from rulesbook.galleons.opponents.lookout import Lookout
from rulesbook.galleons.opponents.pilot import Pilot
from rulesbook.galleons.opponents.scoring import scorer
from rulesbook.galleons.opponents.standard import standard
from rulesbook.galleons.opponents.temper import GUNBOAT, HUNTER
from rulesbook.study.judgement import Candidate
from tests.galleons.positions import armed, ours, theirs


def battle(*ships, begin="orders", seed=1, **setup):
    return rb.new_game("galleons", sg.position(*ships, begin=begin, **setup), seed=seed)


def orders(game, player="standard"):
    """All that the side to act orders before somebody else is asked."""
    side, given = game.to_act, []
    while game.to_act == side and not (given and given[-1] == sg.Ready()):
        given.append(rb.advise(game, player).action)
        game.play(given[-1])
    return given


def played(game, kind):
    return [moment.action for moment in game.now.history() if isinstance(moment.action, kind)]


@pytest.mark.parametrize("restricted", [False, True])
def test_a_field_of_fire_agrees_with_the_guns_arcs_in_every_hex(restricted):
    ship, target = ours(), theirs()
    field = fire(battery(ship, [(gun, 1) for gun in ship.guns.values()], restricted), mark_of(target), 0)
    for place, facing in product(ship.hex.within(7), range(6)):
        guns = [gun for gun in ship.guns.values() if bears(gun.arcs, bearing(ship.hex, facing, place), restricted)]
        wanted = sum(worth(ship, gun.weapon, ship.hex.distance(place), 0, target) for gun in guns)
        assert field[SIGHTS[facing][number(place) - number(ship.hex)]] == pytest.approx(wanted)


@pytest.mark.parametrize(("design", "facing"), list(product(["Aphid", "Clearsight", "Hullcutter"], [1, 4])))
def test_the_pilot_finds_as_good_a_level_course_among_hills_as_trying_every_one(design, facing):
    view = battle(ours(design, (10, 9), facing=facing), theirs(at=(12, 5)), begin="move", map="highland").view("Us")
    ship = view.units["A"]
    pilot = Pilot(view, ship, Errand(""), scorer(view, ship, Errand("")))
    best = max(pilot(end) for end, _ in courses(pilot.bounds, view.helm, pilot.avoid, range(0)))
    assert pilot(pilot.best_course(view.helm)[0]) >= best - 0.5


def test_1_climbing_and_parking_wins_no_more_than_a_third_share():
    games = [rb.new_game("galleons", "thieves-fall-out", seed=seed) for seed in range(12)]
    winners = [rb.play_out(game, TRICKS["climb-and-park"], "standard", "standard").outcome.winner for game in games]
    assert winners.count("Blue") <= 4


def test_1_a_captain_fires_at_the_sounder_of_two_rivals():
    rivals = theirs(at=(13, 8), hull_hits=3), sg.ship("Sky Runner", "Others", (13, 8), name="C")
    assert rb.advise(battle(ours(), *rivals, begin="fire")).action.target == "C"


@pytest.mark.parametrize(("third_at", "fires"), [((13, 1), False), ((14, 7), True)])
def test_1_two_captains_keep_a_truce_while_the_third_keeps_away(third_at, fires):
    rivals = theirs("Sky Runner", (13, 8)), sg.ship("Sky Runner", "Others", third_at, name="C")
    game = battle(ours("Sky Runner"), *rivals, begin="fire", mission="thieves")
    assert (rb.advise(game).action != sg.CeaseFire()) == fires


def test_a_stale_fight_draws_a_ship_out_from_under_her_enemy():
    below, above = ours("Sky Runner", (13, 10), altitude="Medium", hull_hits=3), theirs(at=(13, 10), altitude="High")
    view = battle(below, above, begin="move").view("Us")
    view.turn = 60
    score, place = scorer(view, view.units["A"], Errand("")), view.units["B"].hex
    assert score.standing([number(place)], 3) < score.standing([number(place.step(0))], 3)
    move = standard(view, BATTLE.actions(view), Random(0)).action
    assert "ahead" in move.steps


@pytest.mark.parametrize(("hull_hits", "flies"), [(0, False), (12, True)])
def test_5_high_martians_fly_up_to_a_ship_that_their_galley_cannot_climb_to(hull_hits, flies):
    galley = ours("Glory Sled", (13, 10), altitude="Low", hull_hits=hull_hits, high_martian=True)
    assert (sg.TakeWing("A") in orders(battle(galley, theirs("Thunderer", (13, 9), altitude="High")))) == flies


@pytest.mark.parametrize("player", ["standard", "expert"])
def test_5_an_outgunned_ship_of_high_martians_boards_at_any_odds(player):
    game = battle(ours("Small Bird", facing=0, high_martian=True), theirs("Thunderer", (13, 8)))
    orders(game, player)
    assert game.view("Us").units["A"].party


def test_5_a_gunboat_keeps_further_from_high_martians_than_from_others():
    def gap(high_martian):
        galley = theirs("Small Bird", (13, 5), facing=3, high_martian=high_martian)
        game = battle(ours("Thunderer", (13, 12), facing=0), galley, begin="move")
        game.play(rb.advise(game).action)
        return game.view("Us").units["A"].hex.distance(galley.hex)

    assert gap(True) > gap(False)


@pytest.mark.parametrize(("enemy", "rams"), [("Triumph", True), (armed("Triumph"), False)])
def test_7_a_galley_rams_a_ship_that_she_cannot_carry_only_if_it_outguns_her(enemy, rams):
    game = battle(ours("Hullcutter", facing=0), theirs(enemy, (13, 8), quality="Crack"))
    assert (sg.Declare("A", "ram") in orders(game)) == rams


def test_7_the_oenotrians_do_not_wait_under_the_guns_of_a_parked_fleet():
    game = rb.new_game("galleons", "pitched-battle", seed=0, turn_limit=12)
    rb.play_out(game, TRICKS["climb-and-park"], "standard")
    assert "ram" in [order.intent for order in played(game, sg.Declare)]


def incident(*escorts, **setup):
    kite = ours("Warm Winds", (4, 14), name="Kite", merchant=True, passenger=True, struck=True)
    return battle(kite, *escorts, theirs("Hamburg", (7, 14), facing=4), map="city", mission="incident", **setup)


def test_3_an_escort_contests_the_first_move_when_the_kite_could_be_rammed():
    assert sg.Declare("A", "grapple") in orders(incident(ours("Dauntless", (9, 16))))


def test_3_the_hamburg_harpoons_the_kite_when_she_is_never_first():
    escorts = [ours(armed("Dauntless"), (20, row), name=f"A{row}") for row in (2, 4)]
    game = rb.play_out(incident(*escorts))
    assert game.outcome.winner == "Them"
    assert any("Grapnel" in shot.gun for shot in played(game, sg.Fire))


def test_3_the_hamburg_turns_on_two_escorts_who_deny_her_the_ram():
    view = incident(ours("Dauntless", (9, 16)), ours("Dauntless", (9, 12), name="C")).view("Them")
    hamburg = view.units["B"]
    assert errand(view, hamburg).board and not errand(view, hamburg, HUNTER).board
    view.turn = 40
    assert not errand(view, hamburg).board
    del view.units["C"]
    assert errand(view, hamburg).board and errand(view, hamburg, HUNTER).board


def test_4_the_raider_fires_at_the_city_and_the_galleys_raise_mines():
    game = rb.play_out(rb.new_game("galleons", "slash-and-run", seed=1, turn_limit=6))
    shots = [shot.target for shot in played(game, sg.Fire | sg.Broadside) if shot.ship == "Reliant"]
    assert sum("city" in target for target in shots) > len(shots) / 2
    assert played(game, sg.SetMines)


def test_6_a_crippled_ship_with_the_hostages_is_towed_off_the_map():
    carrier = ours("Aphid", (4, 9), altitude="High", name="Carrier", passenger=True, screws=6)
    game = battle(
        carrier,
        ours("Dauntless", (7, 9), altitude="High"),
        sg.battery("Light", "Them", (25, 1)),
        map="kraag",
        mission="raid",
    )
    assert rb.play_out(game).outcome.winner == "Us"
    assert len(played(game, sg.Tow)) == 2


def test_drogues_are_lowered_only_when_an_enemy_could_be_dragged():
    def lowers(at):
        return sg.SetDrogues("A") in orders(battle(ours("Swiftwood", altitude="High", facing=3), theirs(at=at)))

    assert lowers((13, 12)) and not lowers((13, 20))


def test_the_expert_calls_men_up_to_a_fire():
    game = battle(ours(fire=2), theirs(at=(2, 2)))
    orders(game, "expert")
    assert game.view("Us").units["A"].crew["deckhands"] >= 12


def test_the_expert_keeps_a_long_shot_for_after_its_move():
    game = battle(theirs(at=(13, 6)), ours(facing=0), begin="fire")
    game.play(sg.CeaseFire())
    assert rb.advise(game, "standard").action != sg.CeaseFire()
    assert rb.advise(game, "expert").action == sg.CeaseFire()


def test_the_expert_weighs_a_players_blunder_below_its_own_course():
    game = battle(ours("Aphid", (0, 10), facing=4), theirs(at=(4, 10)), begin="move")
    expert, view = BATTLE.opponents["expert"], game.view("Us")
    own = expert.judgement.candidates(view, game.legal_actions())[0]
    sound, blunder = expert.weigh(view, [own, Candidate(sg.Move("A", ("leave",)), "")], 200)
    assert blunder.prospects == 0 < 0.3 < sound.prospects


def test_the_experts_choice_does_not_depend_on_a_secret_declaration():
    def choice(*declared):
        game = battle(theirs("Clearsight", (13, 7), facing=3), ours("Aphid"))
        for order in (*declared, sg.Ready()):
            game.play(order)
        return rb.advise(game, "expert", Random(len(declared)))

    assert choice() == choice(sg.Declare("B", "ram"))


def test_the_expert_answers_a_threat_that_comes_when_no_side_is_waiting():
    view = battle(ours(), theirs(at=(13, 10))).view("Us")
    view.waiting, view.threats = (), (Threat("collision", "B", "A"),)
    candidates = BATTLE.opponents["expert"].judgement.candidates(view, BATTLE.actions(view))
    assert {candidate.action for candidate in candidates} == {sg.Evade(True), sg.Evade(False)}


def test_the_expert_grapples_a_ship_that_would_dodge_its_ram():
    def given(player):
        game = battle(ours("Clearsight", (13, 10), facing=0), theirs("Aphid", (13, 8)))
        return orders(game, player), game.view("Us").units["A"]

    assert sg.Declare("A", "ram") in given("standard")[0]
    told, ship = given("expert")
    assert sg.Declare("A", "grapple") in told
    assert ship.party and ship.crew["deckhands"] >= 15 and ship.speed == ship.rated


def test_the_experts_high_martians_board_with_all_hands():
    def party(player):
        game = battle(ours("Glory Sled", facing=0, high_martian=True), theirs("Dauntless", (13, 8)))
        orders(game, player)
        return sum(game.view("Us").units["A"].party.values())

    assert party("expert") > party("standard") > 0


def test_the_lookout_sees_that_a_gunboat_should_keep_out_of_a_galleys_reach():
    view = battle(ours("Dauntless", (13, 14)), theirs("Hullcutter", (13, 3), facing=3), begin="move").view("Us")
    ship, galley = view.units["A"], view.units["B"]
    lookout = Lookout(view, ship, [galley], GUNBOAT)
    far, near = (lookout.after(Helm(galley.hex.step(3, gap), 0, ship.altitude, 0)) for gap in (8, 2))
    assert far > max(0, near)
