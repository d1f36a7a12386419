import pytest

import rulesbook as rb
from benchmarks.tricks.battlefleet_strategic import TRICKS
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.practice.strategic import QUESTIONS
from rulesbook.book.practice import question
from tests.battlefleet.strategic.positions import A, M, war

# The rule that the log cites when each thing happens.
HAPPENINGS = {
    "a battle": "9.25",
    "a capture": "9.6",
    "a surrender": "9.47",
    "a change of course": "8.54",
    "a truce": "13.21",
    "a broken truce": "13.3",
    "sabotage": "14.2",
    "an assassination": "11.45",
    "an agent replaced": "11.46",
    "a counter-revolt": "12.22",
    "a hull laid down": "15.21",
    "a hull completed": "15.22",
}
EARTH, MARS = bf.fleet(A, "Earth", bases=6), bf.fleet(M, "Mars", bases=2)


def sendings(game, side):
    """Every course that `standard` sets for that side in this Allocation Phase, while the other sets none."""
    found = []
    while game.state.phase == "allocation":
        order = rb.advise(game).action if game.to_act == side else bf.EndOrders()
        found += [order] * isinstance(order, bf.Send)
        game.play(order)
    return found


def test_wars_end_either_way_and_everything_happens_in_them():
    wars = [rb.play_out(rb.new_game("battlefleet", "war", seed)) for seed in range(20)]
    assert {game.outcome.winner for game in wars} == {A, M}
    cited = {event.rule for game in wars for event in game.log}
    assert [name for name, rule in HAPPENINGS.items() if rule not in cited] == []


@pytest.mark.parametrize("players", [("standard", "random"), ("random", "standard")])
def test_standard_beats_random_play_with_every_option(players):
    games = (rb.new_game("battlefleet", "war", seed, daily=True, burns=True, endurance=True) for seed in range(3))
    assert {rb.play_out(game, *players).outcome.winner for game in games} == {(A, M)[players.index("standard")]}


def test_it_masses_on_a_weak_asteroid_but_as_the_martians_never_goes_for_a_fourth():
    def destinations(*martian):
        fleets = bf.fleet(M, "Vesta", catapults=6), bf.fleet(A, "Juno", bases=1), EARTH, MARS
        return [order.destination for order in sendings(war(*fleets, mine=martian), M)]

    assert "Juno" in destinations("Vesta", "Ceres")
    assert "Juno" not in destinations("Vesta", "Ceres", "Pallas")


def test_it_sees_what_the_inner_tracks_do_before_it_orders_the_outer_and_so_saves_its_home():
    game = war(bf.fleet(A, "Earth", catapults=9, bases=6), MARS, bf.fleet(M, "Ceres", catapults=8), mine=bf.ASTEROIDS)
    game.play(bf.Send(tuple(range(101, 110)), "Mars"), bf.EndOrders())
    assert rb.advise(game).action == bf.EndOrders(wait=True)
    assert [order.destination for order in sendings(game, M)] == ["Mars"]


def test_it_keeps_more_at_home_when_it_is_ahead():
    def sent(**morale):
        fleets = bf.fleet(A, "Earth", catapults=12, bases=6), bf.fleet(M, "Mars", catapults=12, bases=2)
        return sum(len(order.ships) for order in sendings(war(*fleets, **morale), M))

    assert sent(earth=50, mars=70) < sent(earth=70, mars=50)


def test_a_large_raid_sends_one_miner_elsewhere_as_a_bluff():
    fleets = bf.fleet(A, "Earth", catapults=7, miners=4), bf.fleet(M, "Juno", bases=1), EARTH
    game = war(*fleets, bf.fleet(M, "Mars", catapults=12, bases=2), mine=("Juno",))
    bluff, raid = sendings(game, A)[:2]
    assert (len(bluff.ships), bluff.destination, raid.destination) == (1, "Mars", "Juno")


def test_a_raid_that_has_become_hopeless_changes_course():
    raid = bf.in_transit(bf.fleet(A, "Earth", catapults=2), "Jupiter", left=2)
    game = war(raid, bf.fleet(M, "Jupiter", catapults=9, bases=1), EARTH, MARS, turn=3)
    [order] = sendings(game, A)
    assert order.ships == (101, 102) and order.destination != "Jupiter"


def test_it_burns_fuel_only_where_that_saves_a_turn_and_keeps_some_to_fight():
    game = rb.play_out(rb.new_game("battlefleet", "war", 1, burns=True))
    burns = [(m.before.state, m.action) for m in game.now.history() if isinstance(m.action, bf.Send) and m.action.burn]
    assert burns
    for state, order in burns:
        voyage = state.units[order.ships[0]].world, order.destination, state.turn
        assert bf.trip(*voyage, order.burn).turns < bf.trip(*voyage).turns and order.burn < 12


def test_it_builds_a_base_and_puts_it_where_it_counts():
    game = war(EARTH, MARS, phase="logistics", logistics=(7, 0), building=[(A, "Base", 1)])
    assert rb.advise(game).action.world in bf.ASTEROIDS
    game = war(bf.fleet(A, "Earth", miners=4, bases=6), phase="logistics", logistics=(7, 0))
    assert rb.advise(game).action == bf.Build("Base")


@pytest.mark.parametrize("name", TRICKS)
def test_every_trick_gives_legal_orders_from_either_seat(name):
    game = rb.play_out(rb.new_game("battlefleet", "war", 3, turn_limit=4), TRICKS[name], TRICKS[name])
    assert game.outcome


def test_it_leaves_a_hopeless_attack_and_spends_to_stay_alive():
    game = war(bf.fleet(A, "Ceres", miners=1), bf.fleet(M, "Ceres", bases=1), phase="combat")
    assert isinstance(rb.advise(game).action, bf.Retreat)
    game = war(phase="politics", earth=35, agents={801: "Earth"})
    assert rb.advise(game).action == bf.Declare(True)
    assert rb.advise(game.play(bf.Declare(True))).action.points >= 1


@pytest.mark.parametrize("kind", QUESTIONS)
def test_practice_questions_vary_and_accept_their_answers(kind):
    questions = [question("battlefleet", kind, seed) for seed in range(25)]
    assert all(each.is_right(each.worded_answer) and each.working for each in questions)
    assert len({each.worded_answer for each in questions}) > 1
