"""The review on the table."""

import sys

import pytest

import rulesbook as rb
from rulesbook.door.opening import kept_games
from tests.player import WITH_AN_EXPERT, Player
from tests.study.test_review import blundered, wrecker


@pytest.fixture(autouse=True)
def hasty_coach(monkeypatch):
    for part in ("_GLANCING", "_SIFTING", "_CONFIRMING"):
        monkeypatch.setattr(sys.modules["rulesbook.study.review"], part, 0.5)


def careless(game, scenario):
    played = rb.new_game(game, scenario, seed=2, turn_limit=3)
    return rb.play_out(played, "random", *["standard"] * (len(played.sides) - 1))


def reviewing(game, **seats):
    player = Player(game.copy(), **seats)
    player.press("Review")
    player.wait()
    return player


@pytest.mark.parametrize(("game", "scenario"), WITH_AN_EXPERT)
def test_each_mistake_is_shown_as_the_player_saw_it_and_can_be_played_on_from(game, scenario):
    player = reviewing(careless(game, scenario))
    finished, end, review = player.game, player.game.now, player.presenter.debrief.review
    assert review.decisions and review.summary in player.html.replace("&#x27;", "'")
    for mistake in review:
        view = mistake.position().view(review.side)
        assert player.presenter.standing.decision.board.view == (finished.rules.nested(view) or (None, view))[1]
        told = dict(player.frame.task.notice.paragraphs)
        assert str(mistake.given) in told["You ordered"] and mistake.reason in told["Why"]
        assert player.order == mistake.better
        player.press("Play on from here")
        assert player.game.now is mistake.position().now and player.order == mistake.better
        player.go()
        assert player.game.now.history()[mistake.move + 1].action == mistake.better
        player.do("debrief", "back")
        assert player.game is finished
        player.go()
    if not review:
        player.go()
    assert finished.now is end and player.frame.go.text == "Play again"


def test_a_mistake_in_a_battle_inside_a_campaign_is_shown_on_the_battles_board():
    game = rb.new_game("galleons", "red-captains", seed=1, turn_limit=20)
    standard = game.rules.opponents["standard"]

    def captain(view, actions, rng):
        return (wrecker if view.battle else standard)(view, actions, rng)

    player = reviewing(rb.play_out(game, captain, *["standard"] * (len(game.sides) - 1)))
    review = player.presenter.debrief.review
    assert review[0].position().view(review.side).battle and "only the battles" in review.summary
    assert player.presenter.standing.decision.board.rules.name == "battle" and player.order == review[0].better


def test_the_wait_shows_its_progress_and_can_be_stopped_and_taken_up_again():
    player = Player(blundered().copy())
    player.press("Review")
    assert player.frame.progress == 0 and "<progress" in player.html
    debrief = player.presenter.debrief
    player.press("Stop")
    assert not player.presenter.is_busy and player.frame.curtain
    player.press("Review")
    player.wait()
    assert player.presenter.debrief is debrief and debrief.percent == 100 and player.frame.task


def test_no_gesture_gives_an_order_at_a_mistake():
    player = reviewing(blundered())
    shown, end, better = player.presenter.standing.sitting.game, player.game.now, player.order
    position = shown.now
    for do in ("go", "undo", "auto", "again", "hint", "cancel", "referee", "level"):
        player.do(do)
    for piece in player.pane().pieces:
        player.click(piece.key), player.click(piece.key)
    player.gesture("escape")
    assert shown.now is position and player.game.now is end and player.order == better
    player.press("Show mine")
    assert player.order == player.presenter.debrief.mistake.given


def test_playing_on_keeps_the_finished_game_in_a_file_of_its_own_and_the_same_opponent():
    player = reviewing(blundered(), computer="easy")
    end = player.game.now
    player.press("Play on from here")
    player.go()
    assert sorted(it.is_over for it in kept_games()) == [False, True]
    assert rb.load(next(it.path for it in kept_games() if it.is_over)).now.state == end.state
    assert set(player.presenter.sitting.computers.values()) == {"easy"}


def test_a_step_that_the_table_took_is_not_put_down_to_the_player():
    player = reviewing(blundered())
    debrief = player.presenter.debrief
    assert "You ordered" in dict(player.frame.task.notice.paragraphs) and "is drawn" in player.frame.prompt.rest
    debrief.finished.teller.taken[debrief.finished.entries[debrief.mistake.move + 1]] = "As usual."
    assert "Stop at every step" in dict(player.frame.task.notice.paragraphs)["The table ordered"]


def test_each_person_is_offered_a_review_and_no_watcher_is():
    game = blundered()
    offered = [it.text for it in Player(game.copy(), computer=None).controls if it.do == "review"]
    assert offered == [f"Review {side}" for side in game.sides]
    assert not any(it.do == "review" for it in Player(game.copy(), computer=dict.fromkeys(game.sides, "easy")).controls)
