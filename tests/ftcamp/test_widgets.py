from random import Random

import pytest
from rulesbook_widgets.ftcamp import ArrivalPlot, JumpPlot, Muster, TablePlan, TurnTracker

from rulesbook import ftcamp as ft
from rulesbook.ftcamp.practice import QUESTIONS
from tests.driver import Table
from tests.ftcamp.positions import at, battle, follow, run


def test_the_plan_says_when_a_scroll_is_due_and_keeps_names_as_text():
    game = battle(ft.Ship("<b>", "Fleet", 9, 9, 4))
    game.play(ft.Steer("Lance", 3, 2), ft.Steer("<b>", 3, 2), ft.Done(), ft.Steer("Warden", 3, 2))
    still = TablePlan(game).still_svg()
    assert "Chase Scroll" in still and "Chase Scroll" in TurnTracker(game).still_html()
    assert "<b>" not in still and "&lt;b&gt;" in still


def test_the_tracker_lists_the_rolls_owed():
    told = TurnTracker(at(Table.new("ftcamp", "border-station", seed=3), "Turn 1, rolls")).still_html()
    assert "Second Wave, to arrive: 6+ (17%)" in told and "Bastion, for readiness: 5+ (33%)" in told
    assert "Relief" not in told


def test_the_plots_follow_their_controls():
    arrivals, jumps = ArrivalPlot(), JumpPlot()
    arrivals.form.controls["level"].value = "Normal"
    jumps.form.controls["helps"].value = True
    assert arrivals.series["in-system reserve"][1] == 0
    assert jumps.series["Success"][6] == 1


@pytest.mark.parametrize("kind", QUESTIONS)
def test_practice_questions_accept_their_own_answers(kind):
    questions = [QUESTIONS[kind](Random(seed)) for seed in range(30)]
    assert all(question.is_right(question.worded_answer) and question.working for question in questions)
    assert len({question.worded_answer for question in questions}) > 2


def test_the_form_shows_a_chase():
    game = run(battle(), Lance=(48, -5)).play(ft.Damage("Warden", 3)).until(stage="giving chase")
    assert [ship.hull for ship in Muster(follow(game).setup).design.ships] == [20, 7]


def test_a_ship_picks_its_group_from_a_list_that_follows_the_groups():
    muster = Muster()
    groups, ships = muster.form.lists["groups"], muster.form.lists["ships"]
    lance = ships.lines[0].controls["group"]
    assert [name for name, _ in lance.options] == ["", "Squadron", "Reserve", "Picket"]
    groups.lines[0].controls["name"].value = "Van"
    assert [ship.group for ship in muster.design.ships] == ["Van", "Reserve", "Picket"]
    groups.remove(1)
    assert [name for name, _ in lance.options] == ["", "Van", "Picket"]
    assert muster.design.ships[1].group == "Reserve" and muster.battle_button.disabled
    ships.lines[1].controls["group"].value = "Van"
    assert muster.design.ships[1].group == "Van" and not muster.battle_button.disabled


def test_the_form_can_start_in_the_referees_view():
    muster = Muster()
    muster.battle_form.controls["referee"].value = True
    muster.send_into_battle()
    assert muster.panel.presenter.frame().prompt.lead == "Blue: Lay the table."
