from xml.dom.minidom import parseString

from rulesbook_widgets import PlayPanel
from rulesbook_widgets.battlefleet import FlightSchool
from rulesbook_widgets.battlefleet.plot_model import SIDE_VIEW, TOP_VIEW

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical.space import Vector
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, martian, start

PAIR = ares(301), ares(302, (0, 2, 0))


def test_a_refusal_is_shown_with_its_rule():
    panel = PlayPanel(start(*PAIR, martian(201, (14, 0, 0)), until="Burn Phase"))
    panel.play(bf.Burn((301,), (3, 3, 3)))
    assert "[20.32]" in panel.message.value and not panel.game.view(bf.ARES).burns


def test_clicks_on_the_displays_spell_a_burn_for_a_formation_or_one_ship():
    panel = PlayPanel(start(*PAIR, martian(201, (14, 0, 0)), until="Burn Phase"))
    board = panel.board
    board._click_burn(TOP_VIEW, 1, -1)
    board._click_burn(SIDE_VIEW, 1, 2)
    assert board._action == bf.Burn((301, 302), (1, -1, 2)) and board.views.plot.selected == (301, 302)
    board.click([302])
    assert board._action == bf.Burn((302,), (1, -1, 2))


def test_clicking_an_enemy_aims_at_it_and_shows_the_odds():
    panel = PlayPanel(
        start(ares(301), martian(201, (1, 0, 0)), martian(202, (8, 0, 0)), dice=ARES_FIRST, until="Combat Phase")
    )
    assert "no effect" not in panel.odds.value
    panel.board.click([202])
    assert "Miner 202, range 8" in panel.board.caption.value and "no effect" in panel.odds.value


def test_two_people_see_nothing_of_each_others_orders():
    panel = PlayPanel(start(*PAIR, martian(201, (14, 0, 0)), until="Burn Phase"), computer=None)
    panel.play(bf.Burn((301,), (2, 0, 0)))
    assert "Noted in secret" in panel.log_box.value
    panel.play(bf.EndBurns())
    assert panel.board.layout.visibility == "hidden" and not panel.choices.buttons
    assert "Noted in secret" not in panel.log_box.value
    panel.hand_over.click()
    assert panel.board.layout.visibility is None and panel.board.view.burns == {}
    assert "Noted in secret" not in panel.log_box.value and panel.replay.min == 0 and panel.undo.disabled


def test_undo_takes_back_the_persons_move():
    panel = PlayPanel(start(*PAIR, martian(201, (14, 0, 0)), until="Burn Phase"))
    assert panel.undo.disabled
    panel.play(bf.Burn((301,), (2, 0, 0)))
    panel.undo.click()
    assert panel.game.view(bf.ARES).burns == {} and panel.game.to_act == bf.ARES


def test_replay_looks_back_without_changing_the_game():
    game = rb.play_out(rb.new_game("battlefleet", "vesta", seed=1))
    panel, end = PlayPanel(game), game.now
    panel.replay.value = panel.replay.min + 2
    assert panel.board.view.turn == 1 and "looking back" in panel.status.value
    panel.replay.value = 0
    assert game.now is end and "Victory Points" in panel.status.value


def test_names_stay_text():
    name = '<img src=x onerror="a">&'
    panel = PlayPanel(start(ares(301, name=name), martian(201), dice=[*ARES_FIRST, 1, 1, 1, 1], until="Combat Phase"))
    shown = [panel.board.caption.value]
    panel.hint.click()
    panel.follow.click()
    panel.tabs.selected_index = 1
    for html in (*shown, panel.log_box.value, panel.records.value):
        assert "&lt;img" in html and "<img" not in html
    assert not parseString(panel.still_svg()).getElementsByTagName("img")


def test_flight_school_can_be_passed():
    school = FlightSchool()
    for burn in [(2, -1, 1), (2, 0, 1), (-1, -1, 1), (-1, 0, -2), (-1, 0, 0), (-1, -1, -1)]:
        assert "Docked" not in school.caption.value
        school._choose(Vector(*burn))
        school.fly_button.click()
    assert "Docked in 6 turns" in school.caption.value
