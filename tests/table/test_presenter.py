"""What the table does for every game."""

import json
import re
from xml.dom.minidom import parseString

import pytest
from rulesbook_widgets import PlayPanel

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.actions import EnterRoll
from rulesbook.presenter.gestures import Wire
from rulesbook.tabletop.nodes import markup
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, martian, start
from tests.player import Player

PAIR = ares(301), ares(302, (0, 2, 0))
BURN = bf.Burn((301,), (2, 0, 0))


def burning(**seats):
    return Player(start(*PAIR, martian(201, (14, 0, 0)), until="Burn Phase"), **seats)


def give(player, order):
    player.cues = list(player.presenter.perform(lambda: player.presenter.give(order)))


def about_to_fire(*ships, seed=1):
    game = rb.new_game("battlefleet", bf.position(*ships), seed=seed)
    while ("Combat" in game.stage, game.to_act) != (True, bf.ARES):
        game.play(game.legal_actions()[0])
    return Player(game)


def duel(name=None):
    own = bf.ship(101, **{"name": name} if name else {})
    return about_to_fire(own, bf.ship(201, bf.MARTIANS, (9, 0, 0)), bf.ship(102, bf.MARTIANS, (2, 0, 0)))


def test_a_refusal_is_shown_with_its_rule_and_changes_nothing():
    player = burning()
    give(player, bf.Burn((301,), (3, 3, 3)))
    assert [note.rule for note in player.frame.notes if note.rule] == ["20.32"] and not player.game.view(bf.ARES).burns


def test_pointing_previews_a_click_chooses_and_a_second_gives_the_order():
    player = duel()
    before, drawn = player.game.now, player.order
    player.point(201)
    assert player.frame.picture.accents[player.pane().key].target == 201 and player.order == drawn
    assert sum(chance for _, chance in player.frame.orders.odds.chances) == pytest.approx(1)
    player.click(201)
    assert player.order == bf.Fire((101,), 201) and player.game.now is before
    player.gesture("escape")
    assert player.order == drawn
    player.click(201), player.click(201)
    assert player.game.now.history()[len(before.history())].action == bf.Fire((101,), 201)


def test_one_click_never_gives_an_order_that_the_table_drew():
    player = duel()
    before = player.game.now
    player.click(player.order.target)
    assert player.game.now is before


def test_a_hint_is_drawn_with_its_reason_and_odds_for_the_blue_button_to_give():
    player = duel()
    advice, before = rb.advise(player.game), player.game.now
    player.click(201)
    player.press("Hint")
    assert player.order == advice.action and advice.reason in [note.text for note in player.frame.notes]
    assert "house figures" in player.frame.orders.odds.footnote and player.game.now is before
    player.go()
    assert player.game.now.history()[len(before.history())].action == advice.action


def test_a_shot_is_seen_with_its_dice_and_the_cell_that_they_reach():
    player = duel()
    player.go()
    shot = next(line for line in player.frame.result if line.text.startswith("Catapult 101"))
    event = next(event for event in player.game.log if event.text.startswith("Catapult 101 fires"))
    assert tuple(roll.faces[0] for roll in shot.rolls) == event.rolls and shot.read == event.cells[0]
    assert "rb-beam" in markup(player.cues[0].page) and player.cues[0].pause and not player.cues[-1].pause
    player.do("cell", "\n".join((shot.read.table, *shot.read.keys)))
    assert shot.read.value in player.frame.sheet.body
    player.do("rule", shot.rule)
    assert shot.rule in player.frame.sheet.body and "href" not in player.frame.sheet.body


def test_the_players_own_move_is_shown_before_the_computer_thinks():
    asked = []

    def opponent(view, actions, rng):
        asked.append(True)
        return actions[0]

    presenter = burning(computer=opponent).presenter
    cues = presenter.perform(lambda: presenter.give(bf.EndBurns()))
    assert "Waiting for Martians" in markup(next(cues).page) and not asked
    assert list(cues) and asked


def test_a_step_with_no_choice_is_taken_and_reported_unless_the_player_asks_to_stop():
    for stops in (False, True):
        player = Player(rb.new_game("galleons", "hearts-of-oak", seed=1))
        if stops:
            player.do("stops")
        for _ in range(12):
            player.go()
        assert bool(player.presenter.standing.teller.taken) != stops


def test_two_people_see_nothing_of_each_others_orders():
    player = burning(computer=None)
    give(player, BURN)
    assert "Noted in secret" in player.html
    give(player, bf.EndBurns())
    assert not player.frame.picture.panes and not player.frame.side
    assert not any("Noted in secret" in markup(cue.page) for cue in player.cues)
    player.go()
    assert player.frame.side == bf.MARTIANS and player.presenter.standing.decision.board.view.burns == {}
    assert "Noted in secret" not in player.html and "Undo" not in [it.text for it in player.controls]


def test_undo_takes_back_the_persons_move():
    player = burning()
    give(player, BURN)
    player.press("Undo")
    assert player.game.view(bf.ARES).burns == {} and player.game.to_act == bf.ARES and not player.frame.result


def test_looking_back_changes_nothing():
    game = rb.play_out(rb.new_game("battlefleet", "vesta", seed=1))
    player, end = Player(game), game.now
    player.do("look back", str(2 - player.frame.past[0]))
    assert player.frame.stage == "Turn 1" and "looking back" in player.frame.prompt.lead
    player.go()
    assert game.now is end and "Victory Points" in player.frame.prompt.rest


@pytest.mark.parametrize("side", [bf.ARES, bf.MARTIANS])
def test_the_end_says_whether_you_won(side):
    game = rb.play_out(rb.new_game("battlefleet", "vesta", seed=1))
    ending = Player(game, you=side).frame.curtain
    assert ending.title == ("You won" if side in game.outcome.winners else "You lost")
    assert any(column.items != ["none"] for column in ending.columns)


def test_real_dice_are_chosen_and_can_be_changed_before_they_count():
    game = start(ares(301), martian(201), dice=ARES_FIRST, until="Combat Phase")
    player = Player(game := rb.Game.copy(game))
    give(player, bf.Fire((301,), 201))
    player.press("3"), player.press("5")
    assert player.order == EnterRoll(5) and game.waiting.typed == ()
    player.go()
    assert game.waiting.typed == (5,)
    moves = player.frame.move
    player.press("Roll the rest for me")
    assert game.now.history()[moves + 1].rolls[0] == 5


def test_names_stay_text():
    player = duel('<img src=x onerror="a">&')
    pages = [player.html]
    player.go()
    player.do("records")
    for page in (*pages, player.html):
        assert "&lt;img" in page and "<img" not in page
    assert not parseString(PlayPanel(player.game).still_svg()).getElementsByTagName("img")


def test_only_what_has_changed_is_sent():
    presenter, wire = duel().presenter, Wire()
    whole, solid = wire.answer(presenter, {"kind": "hello"})
    (nothing,) = wire.answer(presenter, {"kind": "point", "moment": presenter.frame().moment})
    assert nothing["change"] == {"key": "rb-table"} and len(json.dumps(whole)) > 5000
    assert list(wire.answer(presenter, {"kind": "hello"})) == [whole, solid]


def test_a_page_has_the_fixed_markup_and_one_blue_button():
    player = duel()
    for name in ("rb-table", "rb-prompt", "rb-go", "rb-board", "rb-result", "rb-log"):
        assert len(re.findall(rf'class="{name}[ "]', player.html)) == 1
    assert f'data-move="{len(player.game.now.history()) - 1}" data-side="Ares"' in player.html


def test_the_verdict_and_play_again_wait_until_the_last_shots_have_been_seen():
    player = about_to_fire(bf.ship(101), bf.ship(201, bf.MARTIANS, (1, 0, 0)))
    while not player.game.outcome:
        player.go()
    *played, last = (markup(cue.page) for cue in player.cues)
    assert played and "Play again" in last
    assert not any(words in page for page in played for words in ("Play again", "You won", "You lost"))


def test_a_set_up_of_ones_own_has_a_title():
    war = bf.war_position(bf.fleet(bf.ARES, "Earth", catapults=1), bf.fleet(bf.MARTIANS, "Mars", catapults=1))
    assert Player(rb.new_game("battlefleet", war)).frame.title == "A game of your own"
    assert duel().frame.title == "A position of your own"


def test_the_menu_opens_from_a_frame_that_playback_has_left_behind():
    player = Player(rb.new_game("galleons", "john-bulls-tyranny", seed=1))
    earlier = player.frame.moment
    player.go()
    player.gesture("click", do="menu", moment=earlier)
    assert player.frame.sheet.title == "Players and files"
