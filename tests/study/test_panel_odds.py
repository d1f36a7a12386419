"""The play panel's odds and hints."""

from rulesbook_widgets import PlayPanel

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet import MARTIANS, ship


def test_a_choice_made_with_a_button_shows_its_odds():
    setup = bf.position(ship(301, missiles=1), ship(401, MARTIANS, (5, 0, 0)))
    game = rb.new_game("battlefleet", setup, seed=1)
    while bf.Detonate(501, 401) not in (actions := game.legal_actions()):
        game.play(next((x for x in actions if isinstance(x, bf.Launch)), actions[0]))
    panel = PlayPanel(game)
    assert bf.Detonate(501, 401) in panel.choices.buttons
    (line,) = [line for line in panel.odds.value.split("</div>") if "Detonate Missile 501 on Base 401. Odds:" in line]
    assert "6% destroyed" in line and "house" not in line  # a 2 or a 12 [22.4]


def test_a_hint_gives_standards_choice_with_its_reason_and_odds():
    setup = bf.position(ship(101), ship(201, MARTIANS, (9, 0, 0)), ship(102, MARTIANS, (2, 0, 0)))
    game = rb.new_game("battlefleet", setup, seed=1)
    while ("Combat" in game.stage, game.to_act) != (True, bf.ARES):
        game.play(game.legal_actions()[0])
    panel, advice, before = PlayPanel(game), rb.advise(game, "standard"), game.now
    panel.board.click([201])
    assert str(advice.action) not in panel.odds.value
    panel.hint.click()
    assert advice.reason in panel.message.value and game.now is before
    assert f"{advice.action}. Odds:" in panel.odds.value and "house figures" in panel.odds.value
    panel.follow.click()
    assert game.now.history()[len(before.history())].action == advice.action
