"""Choosing an opponent, and the table while one thinks."""

from html import escape

import pytest
from rulesbook_widgets import PlayPanel

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.figures import IN_FORCE
from rulesbook.core.files import read_document
from rulesbook.core.sitting import Sitting
from rulesbook.core.thought import Thinker
from rulesbook.door.home import home
from rulesbook.door.links import Link
from rulesbook.door.opening import kept_games, link_to, resumed, sitting_at
from rulesbook.presenter import Presenter
from rulesbook.presenter import presenter as presenter_module
from rulesbook.presenter.gestures import Wire
from rulesbook.presenter.levels import LEVELS, levels_of
from tests.battlefleet.tactical.positions import ares, martian, start
from tests.player import WITH_AN_EXPERT, Player


@pytest.fixture(autouse=True)
def smallest_slices(monkeypatch):
    monkeypatch.setattr(presenter_module, "_SLICE", 0)


class Slow(Thinker):
    def ponder(self, view, actions, rng):
        for _ in range(3):
            yield
        return rb.core.Advice(actions[0], "")


def thinking(computer=None):
    """The player has ended their burns, and the computer has the same to do."""
    player = Player(start(ares(301), martian(201, (14, 0, 0)), until="Burn Phase"), computer=computer or Slow())
    player.press(player.frame.go.text if player.order in (None, bf.EndBurns()) else "End")
    assert player.presenter.is_busy
    return player


def chosen(player):
    return [level.name for level in player.frame.levels if level.is_chosen]


@pytest.mark.parametrize(("game", "scenario"), WITH_AN_EXPERT)
def test_a_level_is_chosen_at_the_opening_and_is_there_again_on_continuing(game, scenario):
    player = Player(rb.new_game(game, scenario, seed=1))
    before = player.game.now
    assert [level.name for level in player.frame.levels] == list(LEVELS) and chosen(player) == ["standard"]
    assert all(escape(words) in player.html for words in levels_of(player.game).values())
    player.do("level", "easy")
    assert chosen(player) == ["easy"] and player.game.now is before
    player.do("level", "expert")
    player.go()
    sitting = resumed(read_document(player.presenter.sitting.keeper.path))
    assert set(sitting.computers.values()) == {"expert"} and link_to(player.presenter).against == "expert"


@pytest.mark.parametrize(("game", "scenario"), WITH_AN_EXPERT)
def test_an_expert_that_is_interrupted_gives_the_orders_that_it_would_have_given_in_peace(game, scenario):
    player, figures = Player(rb.new_game(game, scenario, seed=1), computer="expert"), IN_FORCE.get()
    sitting = player.presenter.sitting

    def replies():
        return [moment for moment in player.game.now.history()[1:] if moment.side in sitting.computers]

    while len(replies()) < 4 and not player.game.outcome:
        if player.presenter.is_busy:
            assert player.frame.prompt.lead == f"Expert is thinking for {player.game.to_act}."
            for _ in range(50):
                sitting.think()
            assert IN_FORCE.get() is figures
            list(player.presenter.work())
        else:
            player.go()
    for moment in replies()[:4]:
        assert rb.advise(player.game.at(len(moment.history()) - 2), "expert").action == moment.action


def test_a_game_has_no_file_until_the_player_has_done_something():
    player = Player(rb.new_game("battlefleet", "vesta", seed=1))
    player.do("level", "expert")
    second = Player(rb.new_game("battlefleet", "vesta", seed=1), you=bf.MARTIANS, computer="expert")
    second.wait()
    assert second.game.to_act == bf.MARTIANS and chosen(second) == ["expert"] and not kept_games()


def test_the_menu_changes_the_level_and_stays_open_but_leaves_people_and_functions_alone():
    player = Player(rb.new_game("battlefleet", "vesta", seed=1))
    player.do("menu")
    player.do("level", "easy")
    assert 'data-value="easy" aria-pressed="true"' in player.frame.sheet.body
    player.do("level", "grandmaster")
    assert "Choose from" in player.frame.notes[-1].text and player.presenter.sitting.computers == {bf.MARTIANS: "easy"}
    assert chosen(Player(rb.new_game("galleons", "hearts-of-oak"), computer="naive")) == ["easy"]
    for computer in (None, Slow()):
        assert not Player(rb.new_game("battlefleet", "vesta"), computer=computer).frame.levels


def test_the_home_page_links_to_each_level():
    link = Link("galleons", "hearts-of-oak", against="expert")
    assert escape(str(link)) in home({}) and escape(LEVELS["expert"]) in home({})
    assert chosen(Player(None, presenter=Presenter(sitting_at(link)))) == ["expert"]


def test_the_table_answers_while_the_computer_thinks_and_what_is_open_stays_open():
    player = thinking()
    assert "is thinking for Martians" in player.frame.prompt.lead and player.game.now.action == bf.EndBurns()
    scale = player.presenter.viewer.camera(player.pane()).scale
    player.gesture("click", do="zoom", value="in", pane=player.pane().key)
    assert player.presenter.viewer.camera(player.pane()).scale > scale
    player.go()
    player.do("rules")
    assert player.game.now.action == bf.EndBurns() and player.game.to_act == bf.MARTIANS
    player.wait()
    assert player.game.to_act == bf.ARES and player.frame.sheet.title == "Rules"
    assert rb.load(player.presenter.sitting.keeper.path).now.state == player.game.now.state


def test_a_button_from_a_frame_of_the_wait_still_counts_but_a_click_on_its_board_does_not():
    player = thinking()
    aimed_at = player.frame.moment
    player.wait()
    player.gesture("click", piece="201", moment=aimed_at)
    assert player.presenter.standing.decision.looking is None and not player.presenter.standing.decision.is_chosen
    player.gesture("click", do="goal", moment=aimed_at)
    assert player.frame.briefing


def test_undo_ends_the_thought():
    player = thinking()
    list(player.presenter.work())
    player.press("Undo")
    before = player.game.now
    assert player.game.to_act == bf.ARES and not player.presenter.is_busy
    assert not list(player.presenter.work()) and player.game.now is before


def test_a_new_game_or_another_player_ends_the_thought():
    player = thinking()
    old, before = player.game, player.game.now
    player.do("again")
    player.wait()
    assert player.game is not old and old.now is before
    player = thinking()
    player.do("seat:Martians", "a person")
    assert not player.presenter.is_busy and player.game.to_act == bf.MARTIANS
    player = thinking("expert")
    player.do("level", "easy")
    assert not player.presenter.is_busy and player.game.to_act == bf.ARES


def test_a_game_that_was_left_in_mid_thought_goes_on():
    sitting = resumed(read_document(thinking("expert").presenter.sitting.keeper.path))
    player = Player(None, presenter=Presenter(sitting))
    assert player.frame.prompt.lead == "Expert is thinking for Martians." and player.game.now.action == bf.EndBurns()
    player.wait()
    assert player.game.to_act == bf.ARES and rb.load(sitting.keeper.path).now.state == player.game.now.state
    uninterrupted = thinking("expert")
    uninterrupted.wait()
    assert player.game.now.state == uninterrupted.game.now.state


def test_ftcamp_says_who_rolls_for_the_computer_and_what_its_expert_is_worth():
    player = Player(rb.new_game("ftcamp", "border-station", seed=1))
    assert "roll and report its shots" in player.html and "No stronger here" in player.html
    assert "No stronger here" in home({})
    while "combat" not in player.game.stage:
        player.do("auto")
    assert "the computer's" in player.frame.prompt.lead
    people = Player(rb.new_game("ftcamp", "border-station", seed=1), computer=None)
    assert people.frame.briefing and "its shots" not in people.html


def test_a_watched_phase_is_played_out_between_thinkers():
    game = start(ares(301), martian(201, (14, 0, 0)), until="Burn Phase")
    player = Player(game, computer=dict.fromkeys(game.sides, Slow()))
    player.press("Play the next phase")
    player.wait()
    assert "Burn" not in game.stage and player.frame.go.text == "Play the next phase"


def test_a_ticket_buys_one_slice_however_often_it_comes_back():
    presenter, wire = thinking().presenter, Wire()
    *_, ticket = wire.answer(presenter, {"kind": "hello"})
    (following,) = wire.answer(presenter, ticket)
    assert following != ticket and not list(wire.answer(presenter, ticket))
    while "ticket" in following:
        *_, following = wire.answer(presenter, following)
    assert presenter.sitting.game.to_act == bf.ARES


def test_a_move_from_python_waits_for_the_reply():
    panel = PlayPanel(start(ares(301), martian(201, (14, 0, 0)), until="Burn Phase"), computer=Slow())
    panel.play(bf.EndBurns())
    assert panel.game.to_act == bf.ARES and not panel.presenter.is_busy


def test_a_click_on_one_persons_cover_does_not_lift_the_next_ones():
    """The computer finishes its thought while the click is on its way."""
    game = rb.new_game("ftcamp", "four-fleets", seed=1)
    player = Player(game, computer=dict.fromkeys(game.sides[1::2], Slow()))
    first, second = game.sides[::2]
    while not (player.presenter.is_busy and player.presenter.sitting.viewer == first and "orders" in game.stage):
        player.wait() if player.presenter.is_busy else player.go()
    player = Player(None, presenter=Presenter(Sitting(game)))
    cover = player.frame
    player.wait()
    assert first in cover.go.text and second in player.frame.go.text
    player.gesture("click", do=cover.go.do, value=cover.go.value, moment=cover.moment)
    assert player.presenter.sitting.is_covered
    player.go()
    assert player.frame.side == second
