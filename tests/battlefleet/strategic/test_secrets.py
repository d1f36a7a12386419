"""Task Force contents, embarked agents and bids must not show in the enemy's view, log or choices."""

from random import Random

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from tests.battlefleet.strategic.positions import QUIET, A, M, war

DONE = bf.EndOrders()


def known_to(game, side):
    choices = [str(action) for action in game.legal_actions()] + [game.prompt] if game.to_act == side else []
    return game.view(side), str(game.log_for(side)), choices


def after(*orders):
    fleets = bf.fleet(A, "Earth", catapults=2, miners=3), bf.fleet(M, "Ceres", miners=1, bases=1)
    return war(*fleets, agents={801: "Earth"}, dice=QUIET * 3, turn=3).play(*orders, DONE, DONE)


def test_a_decoy_looks_like_a_fleet_until_it_arrives():
    decoy, fleet = after(bf.Send((201,), "Ceres")), after(bf.Send((101, 102, 201, 202), "Ceres"))
    for job, turn in (("maintenance", 3), ("orders", 4)):
        assert known_to(decoy.until(job, turn=turn, side=M), M) == known_to(fleet.until(job, turn=turn, side=M), M)
    assert [game.until("orders", turn=5).view(M).sightings for game in (decoy, fleet)] == [
        {"Earth": None, "Ceres": count} for count in (1, 4)
    ]


def test_the_kinds_of_visiting_ships_stay_hidden():
    games = [after(bf.Send((ship,), "Ceres")).until("stand", side=M) for ship in (101, 201)]
    assert known_to(games[0], M) == known_to(games[1], M)


def test_the_enemy_sees_an_agent_embark_but_not_on_what():
    games = [
        after(bf.Embark(801, ship), bf.Send((101,), "Vesta")).until("orders", turn=4, side=M) for ship in (101, 201)
    ]
    assert known_to(games[0], M) == known_to(games[1], M)
    assert games[0].view(M).agents[801][3:6] == ("", "", 0) and games[0].view(A).agents[801].ship == 101


def test_a_bid_is_hidden_until_both_are_in():
    game = war(phase="politics", agents={801: "Earth", 802: "Earth", 701: "Earth"})
    assert known_to(game.copy().play(bf.Declare(True)), M) == known_to(game.copy().play(bf.Declare(False)), M)
    game.play(bf.Declare(True), bf.Declare(True))
    low, high = (game.copy().play(bid) for bid in (bf.Spend(1, (802,)), bf.Spend(3, (801, 802))))
    assert known_to(low, M) == known_to(high, M)


def test_a_refusal_does_not_tell_where_an_enemy_ship_is():
    game = war(bf.fleet(A, "Earth", miners=1), bf.fleet(M, "Ceres", miners=1))
    for ship in (202, 203):  # the Martians', and nobody's
        assert game.refused(bf.Send((ship,), "Juno")) == "8.41"


@pytest.mark.parametrize("scenario", ["war", "war-tactical"])
def test_no_view_in_a_whole_war_names_a_hidden_ship(scenario):
    game, rng, checked = rb.new_game("battlefleet", scenario, seed=5, turn_limit=6), Random(5), 0
    while game.to_act:
        game.play(rb.advise(game, rng=rng).action)
        for side in (A, M) if game.now.state.phase != "setup" else ():
            view = game.view(side)
            hidden = {n for n, unit in game.now.state.units.items() if unit.side != side and unit.is_ship}
            named = {*view.units, *view.leaving, *(agent.ship for agent in view.agents.values())}
            named |= {n for voyage in view.voyages for n in voyage.ships} | set(
                view.contact.fought if view.contact else ()
            )
            assert not hidden & named
            checked += 1
    assert checked > 100


def test_ares_cannot_tell_from_the_question_whether_mars_is_short_of_catapults():
    def at_the_yards(mars, jupiter):
        homes = bf.fleet(M, "Mars", **mars), bf.fleet(M, "Jupiter", **jupiter)
        game = war(*homes, bf.fleet(M, "Ceres", catapults=1, miners=2), phase="logistics")
        return game.play(bf.EndLogistics())

    short = at_the_yards({"catapults": 1, "miners": 1}, {"catapults": 2})
    spare = at_the_yards({"catapults": 2, "miners": 1}, {"catapults": 1})
    closed = at_the_yards({"catapults": 3}, {"miners": 1})
    for game in (spare, closed):
        assert game.view(A).job == short.view(A).job and known_to(game, A)[1:] == known_to(short, A)[1:]
    assert "a catapult short" in short.prompt and "to spare" in spare.prompt and "nothing" in closed.prompt
    assert closed.offered == [bf.AssignCatapult(False)] and closed.refused(bf.AssignCatapult(True)) == "15.25"
    assert [rb.advise(game).action.yards for game in (short, spare, closed)] == [False, True, False]
