import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.errors import StaleAction
from rulesbook.core.seat import CHOICES_A_REPORT, Seat
from tests.battlefleet.tactical.positions import ares, martian, start

BURN = bf.Burn((301,), (2, 0, 0))


@pytest.fixture
def game():
    return start(ares(301), martian(201, (14, 0, 0)), until="Burn Phase")


def test_an_action_from_an_earlier_moment_is_refused(game):
    seat = Seat(game, bf.ARES)
    moment = seat.moment
    seat.play(BURN, moment)
    now = game.now
    for late in (lambda: seat.play(bf.EndBurns(), moment), lambda: seat.undo(moment)):
        with pytest.raises(StaleAction):
            late()
    assert game.now is now
    seat.undo(seat.moment)
    with pytest.raises(StaleAction):
        seat.play(BURN, moment)


def test_each_typed_roll_is_a_moment_of_its_own():
    game = start(ares(301), martian(201), dice="typed", until="Burn Phase")
    game = rb.Game.copy(game.begin(bf.EndBurns(), bf.EndBurns()))
    seat = Seat(game, bf.ARES)
    report = seat.report()
    seat.play(report["choices"][5], report["moment"])
    with pytest.raises(StaleAction):
        seat.play(report["choices"][5], report["moment"])
    assert game.waiting.typed == (7,)


def test_a_side_that_is_not_to_act_learns_nothing_and_can_do_nothing(game):
    seat = Seat(game, bf.MARTIANS)
    before = seat.report() | {"moment": ""}
    game.play(BURN)
    assert seat.report() | {"moment": ""} == before
    assert (before["prompt"], before["choices"]) == ("Waiting for Ares.", [])
    with pytest.raises(rb.IllegalAction, match="not your turn"):
        seat.play(bf.EndBurns(), seat.moment)
    with pytest.raises(rb.CannotUndo):
        seat.undo(seat.moment)


def test_choices_come_a_page_at_a_time():
    game = rb.play_out(rb.new_game("battlefleet", "vesta", seed=1), move_limit=2)
    seat = Seat(game, game.to_act)
    report = seat.report(first_choice=CHOICES_A_REPORT)
    assert report["choice_count"] == len(game.legal_actions()) > 2 * CHOICES_A_REPORT == 2 * len(report["choices"])
    assert report["choices"][0]["text"] == str(game.legal_actions()[CHOICES_A_REPORT])


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"action": "Teleport", "fields": {}}, "no action 'Teleport'"),
        ({"action": "Burn", "fields": {"ships": "all", "change": [1, 0, 0]}}, "field 'ships'"),
        ({"action": "EndBurns", "fields": {"hard": True}}, "no such field"),
        ({}, "field 'action'"),
    ],
)
def test_a_garbled_action_is_named(game, action, cause):
    seat = Seat(game, bf.ARES)
    with pytest.raises(rb.BadInput, match=cause):
        seat.play(action, seat.moment)
