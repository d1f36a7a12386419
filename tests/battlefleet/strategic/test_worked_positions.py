"""Positions with ships in transit, and what the worked examples are told with."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.errors import BadInput
from rulesbook.worked import story

MINERS = bf.fleet("Ares", "Earth", miners=2)


def play_until(game, is_there):
    while not is_there(game.view("Ares")):
        game.play(game.legal_actions()[0])
    return game.view("Ares")


@pytest.mark.parametrize(
    ("turn", "phase"), [(2, "logistics"), (3, "allocation"), (4, "logistics"), (4, "movement"), (5, "movement")]
)
def test_ships_put_in_transit_are_where_ships_that_were_sent_would_be(turn, phase):
    sent = rb.new_game("battlefleet", bf.war_position(MINERS), dice=[3, 4] * 4)
    sent.play(bf.Begin())
    sent.play(bf.Send((201, 202), "Jupiter"))
    placed = bf.war_position(bf.in_transit(MINERS, "Jupiter", left=2), turn=turn, phase=phase)
    games = sent, rb.new_game("battlefleet", placed, seed=1)
    then = (turn, "allocation" if phase == "movement" else phase)
    first, second = (play_until(game, lambda war: (war.turn, war.phase) == then) for game in games)
    assert (first.forces, bool(second.forces)) == (second.forces, turn < 5)
    assert [ship.world for ship in second.fleet("Ares")] == ["Jupiter"] * 2


def test_a_position_with_ships_in_transit_is_saved_and_played_on(tmp_path):
    setup = bf.war_position(bf.in_transit(MINERS, "Jupiter", left=2), turn=3, earth=61)
    game = rb.new_game("battlefleet", setup, seed=4)
    game.play(bf.Begin())
    game.save(tmp_path / "war.game")
    opened = rb.load(tmp_path / "war.game")
    assert opened.view("Ares").forces["A1"].course.box == 2
    assert play_until(opened, lambda war: war.turn == 5) == play_until(game, lambda war: war.turn == 5)


@pytest.mark.parametrize(
    ("ships", "destination", "left", "reason"),
    [
        (MINERS, "Ceres", 1, "have arrived"),
        (MINERS, "Ceres", 4, "must have left before"),
        (MINERS, "Ceres", 5, "turn on which ships left"),
        (MINERS, "Earth", 3, "two different worlds"),
        (MINERS, "Pluto", 3, "Pluto"),
        ((), "Ceres", 3, "one or more ships"),
        (bf.fleet("Ares", "Earth", bases=1), "Ceres", 3, "no Base"),
        (MINERS + bf.fleet("Ares", "Vesta", catapults=1), "Ceres", 3, "one world"),
    ],
)
def test_an_impossible_voyage_is_refused(ships, destination, left, reason):
    with pytest.raises(BadInput, match=reason):
        rb.new_game("battlefleet", bf.war_position(bf.in_transit(ships, destination, left), turn=4))


@pytest.mark.parametrize(("ares", "martians"), [(0, 0), (1, 0), (0, 3), (1, 4)])
def test_bidding_spends_the_points_asked_for(ares, martians):
    setup = bf.war_position(martian_worlds=["Mars", "Ceres"], agents={802: "Earth", 701: "Earth"}, phase="politics")
    game = rb.new_game("battlefleet", setup, seed=1)
    game.play(bf.Begin())
    with pytest.raises(BadInput, match="at most 1"):
        bf.bidding(game, 2, 0)
    for order in bf.bidding(game, ares, martians):
        game.play(order)
    roll = next(event for event in game.log if event.rule == "10.2")
    assert sum(value for _, value in roll.modifiers[1:]) == ares - martians


def test_the_itemized_strength_is_the_total():
    units = bf.spread_losses(bf.fleet(catapults=2, miners=2, bases=2, armed=True), 7)
    assert bf.itemized_strength(units, "Earth").value == bf.total_strength(units, "Earth").value
    assert str(bf.itemized_strength(bf.fleet(miners=2, armed=True))) == "2 miners × 2 + 2 for ordnance = 6"


def test_playing_on_stops_when_the_game_ends_first():
    @story("battlefleet", "10.5", "Too late")
    def too_late(tale):
        game = tale.begin(bf.war_position(phase="politics", earth=5))
        tale.play_on(lambda: game.view("Ares").turn == 3, 1, only=["10.2"])

    telling = too_late.tell()
    assert "Martian victory" in telling.tale.beats[0].text and "does not come to" in str(telling.stopped)
