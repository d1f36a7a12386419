"""One person who enters every side's orders, and mends slips."""

import json

import pytest

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.core.actions import EnterRoll
from rulesbook.core.errors import CannotUndo
from tests.player import Player

GROUPS = (
    ft.Group("Fleet", "Blue", engage=5),
    ft.Group("Picket", "Orange", engage=3),
    ft.Group("Reserve", "Orange", "in-system reserve"),
)
SHIPS = ft.Ship("Lance", "Fleet", 400, 20, 4), ft.Ship("Warden", "Picket", 200, 10, 4)
SETUP = ft.BattleSetup(GROUPS, (*SHIPS, ft.Ship("Dart", "Reserve", 100, 9, 6)))


def give(player, *orders):
    for order in orders:
        list(player.presenter.perform(lambda order=order: player.presenter.give(order)))


def until(player, stage, die=1):
    while player.game.stage != stage:
        assert not player.presenter.sitting.is_covered
        give(player, EnterRoll(die)) if player.game.waiting else player.go()
    return player


def referee(setup=SETUP):
    player = Player(rb.new_game("ftcamp", setup, dice="typed"), computer=None)
    player.press("I am the referee")
    player.press("Leave the table empty")
    return player


def last(player, kind):
    return next(it.move for it in reversed(player.presenter.standing.entries) if isinstance(it.action, kind))


def view(player, name="Warden"):
    return player.game.view("Orange").craft[name]


def test_a_referee_never_passes_the_screen_and_sees_every_side():
    player = until(referee(), "Turn 2, orders")
    assert player.frame.prompt.lead.startswith("Blue: ")
    assert "Reserve" in [piece.key for piece in player.pane().pieces]
    player.point("Reserve")
    assert "Dart" in player.html


def test_the_view_is_kept_in_the_save_and_can_be_left():
    player = until(referee(), "Turn 1, orders")
    kept = player.presenter.sitting.keeper.path
    again = Player(rb.load(kept))
    assert again.presenter.sitting.is_refereed and not again.frame.curtain and not again.game.study
    player.do("menu")
    assert "Referee&#x27;s view" in player.html
    player.do("referee")
    assert player.frame.curtain.title == "Pass the screen to Blue" and "Dart" not in player.html
    assert set(json.loads(kept.read_text())["seats"]) == {"computers", "viewer"}
    player.go()
    assert "Dart" not in player.html and "Undo" not in [it.text for it in player.controls]
    with pytest.raises(CannotUndo):
        player.presenter.sitting.correct(1, None)


def test_giving_a_side_to_the_computer_ends_the_view():
    player = until(referee(), "Turn 1, orders")
    player.do("seat:Orange", "standard")
    player.go()
    assert not player.presenter.sitting.is_refereed
    assert "Reserve" not in [piece.key for piece in player.pane().pieces]


def test_damage_is_corrected_after_done_and_what_followed_stands():
    player = until(referee(), "Turn 1, combat")
    give(player, ft.Damage("Warden", 8))
    until(player, "Turn 2, orders")
    give(player, ft.Charge("Lance"))
    player.press("Correct…")
    move = last(player, ft.Damage)
    assert f'data-do="correct:{move} boxes"' in player.html
    player.do(f"correct:{move} boxes", "3")
    assert (view(player).damage, view(player, "Lance").order, player.game.stage) == (3, "charge", "Turn 2, orders")
    assert rb.load(player.presenter.sitting.keeper.path).view("Blue").craft["Warden"].damage == 3
    player.do(f"correct:{move}")
    assert view(player).damage == 0
    player.press("Undo")
    assert view(player).damage == 3


@pytest.mark.parametrize("said", ["", "x", "0", "2.5", "nan", "1e999"])
def test_a_bad_figure_changes_nothing(said):
    player = until(referee(), "Turn 1, combat")
    give(player, ft.Damage("Warden", 8))
    now = player.game.now
    player.do(f"correct:{last(player, ft.Damage)} boxes", said)
    assert player.game.now is now and "Not changed." in player.html


def test_a_die_is_corrected_and_a_roll_that_is_no_longer_made_is_told_of():
    player = until(referee(), "Turn 1, combat")
    move = last(player, ft.RollAll)
    player.do(f"correct:{move} 0", "7")
    assert "Not changed." in player.html
    player.do(f"correct:{move} 0", "6")
    assert view(player, "Dart").is_on_table and player.game.stage == "Turn 1, combat"
    player.press("Undo")
    until(player, "Turn 2, combat")
    player.do(f"correct:{move} 0", "6")
    assert player.game.stage == "Turn 2, orders" and "3 later entries no longer fit" in player.html
    player.press("Undo")
    assert player.game.stage == "Turn 2, combat" and not view(player, "Dart").is_on_table


def test_a_slip_that_ended_the_battle_can_be_corrected():
    player = until(referee(ft.BattleSetup(GROUPS[:2], SHIPS)), "Turn 1, combat")
    give(player, ft.Damage("Warden", 10), ft.Done())
    assert player.game.outcome
    player.press("Correct…")
    player.do(f"correct:{last(player, ft.Damage)} boxes", "1")
    assert player.game.stage == "Turn 2, orders"


def test_undo_takes_back_one_real_die_at_a_time():
    player = referee()
    player.press("Undo")
    player.press("Roll for terrain")
    give(player, *[EnterRoll(10)] * 12)
    player.press("Undo")
    player.press("Undo")
    assert player.game.waiting.typed == (10,) * 10 and "(60, 60)" in player.frame.prompt.lead


def test_a_correction_keeps_the_roll_that_is_awaited():
    player = until(referee(), "Turn 1, combat")
    give(player, ft.Damage("Warden", 8), ft.Done())
    waiting = player.game.waiting
    player.do(f"correct:{last(player, ft.Damage)} boxes", "3")
    assert waiting and player.game.waiting == waiting and view(player).damage == 3


def test_a_jump_is_rolled_by_its_owner_whoever_spoke_last():
    player = referee()
    for turn in (1, 2, 3):
        give(until(player, f"Turn {turn}, orders"), ft.Charge("Lance"))
    give(until(player, "Turn 4, orders"), ft.Jump("Lance"), ft.Done(), ft.Done())
    assert player.game.to_act == "Orange"
    assert player.frame.prompt.lead == "Blue rolls 3d6 for the jump of Lance."


@pytest.mark.parametrize(("game", "scenario"), [(game, name) for game in rb.games() for name in rb.scenarios(game)])
def test_any_game_can_be_refereed(game, scenario):
    player = Player(rb.new_game(game, scenario, seed=1))
    player.do("referee")
    for _ in range(6):
        assert not player.presenter.sitting.is_covered
        if not player.game.outcome:
            player.go()
    assert not player.presenter.sitting.computers and player.frame.move
