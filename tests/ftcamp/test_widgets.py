from random import Random

import pytest
from rulesbook_widgets import PlayPanel
from rulesbook_widgets.ftcamp import ArrivalPlot, JumpPlot, Muster, TablePlan, TurnTracker

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.ftcamp.practice import QUESTIONS
from tests.driver import Table
from tests.ftcamp.positions import at, battle, craft, follow, run


@pytest.mark.parametrize("scenario", rb.scenarios("ftcamp"))
def test_the_panel_draws_every_position_of_a_random_battle(scenario):
    game, rng = Table.new("ftcamp", scenario, seed=2), Random(2)
    panel = PlayPanel(game, computer=None)
    while game.to_act:
        actions = game.legal_actions()
        game.play(rng.choice(actions) if rng.random() < 0.4 else actions[0])
        panel.sitting.take_screen()
        panel.draw()
        panel.board.select(rng.choice(list(panel.board.view.craft)))
    assert "Victory Points" in panel.board.tracker.value


def test_dragging_reports_a_move_and_its_vector():
    panel = PlayPanel(battle())
    x, y = craft(panel.game, "Lance").at
    panel.board.drag("Lance", (x + 6, y))
    lance = craft(panel.game, "Lance")
    assert (lance.course, lance.speed) == (3, 6)


def test_the_plan_says_when_a_scroll_is_due_and_keeps_names_as_text():
    game = battle(ft.Ship("<b>", "Fleet", 9, 9, 4))
    game.play(ft.Steer("Lance", 3, 2), ft.Steer("<b>", 3, 2), ft.Done(), ft.Steer("Warden", 3, 2))
    plan = TablePlan(game)
    assert "Chase Scroll" in plan.still_svg() and "Chase Scroll" in plan.tracker.value
    assert "<b>" not in plan.still_svg() + plan.records()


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


def test_choosing_a_ship_turns_the_lists_to_it_and_to_its_present_vector():
    panel = PlayPanel(battle(ft.Ship("Sabre", "Fleet", 9, 9, 3), ft.Ship("Dart", "Fleet", 9, 9, 3)))
    panel.board.select("Sabre")
    spelt = [line.action for line in panel.board.choices._rows]
    assert ft.Charge("Sabre") in spelt and ft.Steer("Sabre", 12, 3) in spelt


def test_the_panel_and_the_form_show_a_chase():
    game = run(battle(), Lance=(48, -5)).play(ft.Damage("Warden", 3)).until(stage="giving chase")
    assert "Warden" in PlayPanel(game, computer=None).board.still_svg()
    chase = follow(game)
    assert "7/10" in PlayPanel(chase).board.records()
    assert [ship.hull for ship in Muster(chase.setup).design.ships] == [20, 7]
