"""Every scenario of every game, played through the table by a player who pokes at everything."""

import json
from random import Random

import pytest

import rulesbook as rb
from rulesbook.core.figures import using
from rulesbook.presenter.framing import offered_buttons
from rulesbook.tabletop import Hand
from rulesbook.tabletop.nodes import changes
from tests.player import Player

SCENARIOS = [(game, scenario) for game in rb.games() for scenario in rb.scenarios(game)]
DECISIONS = 30


def poke(player, rng):
    """Point at things, and choose some. None of it may make a move."""
    move = player.frame.move
    for pane in player.frame.picture.panes:
        left, bottom, right, top = pane.focus
        player.point(at=(rng.uniform(left, right), rng.uniform(bottom, top)), pane=pane.key)
        for piece in rng.sample(list(pane.pieces), min(2, len(pane.pieces))):
            player.point(piece.key, pane=pane.key)
    if (panes := player.frame.picture.panes) and (pieces := rng.choice(panes).pieces) and rng.random() < 0.5:
        player.click(rng.choice(pieces).key)
        player.gesture("escape")
    if (panes := player.frame.picture.panes) and (pane := rng.choice(panes)).spots:
        player.click(place=rng.choice(pane.spots).key, pane=pane.key)
        assert player.frame.go.is_enabled
    for button in player.frame.orders.buttons[:4]:
        player.gesture("point", do=button.do, value=button.value)
    if dials := [dial for dial in player.frame.orders.dials if dial.choices]:
        dial = rng.choice(dials)
        player.dial(dial.name, rng.choice(dial.choices))
    if player.frame.record:
        player.do("record", player.frame.record)
        player.do("close")
    assert player.frame.move == move


def kinds_in_reach(player):
    standing = player.presenter.standing
    decision, kinds = standing.decision, set()
    held = decision.hand
    with using(player.game.figures):
        for piece in (None, *decision.board.offers.pieces):
            decision.hand = Hand(piece)
            kinds |= {type(decision.due.order), *(type(it.draft.order) for it in offered_buttons(standing).values())}
    decision.hand = held
    return kinds


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_it_can_be_played_by_gestures(game, scenario):
    rng = Random(scenario)
    start = rb.new_game(game, scenario, seed=1)
    player = Player(start, you=rng.choice(start.sides))
    for _ in range(DECISIONS):
        if player.game.outcome:
            break
        if offers := player.presenter.standing.decision.board.offers:
            assert {type(draft.order) for draft in offers.drafts} <= kinds_in_reach(player)
            poke(player, rng)
            if not player.frame.go.is_enabled or rng.random() < 0.6:
                player.press("Hint")
        moment = player.frame.moment
        player.go()
        assert player.frame.moment != moment, player.frame.notes
        assert json.dumps(changes(None, player.cues[-1].page))


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_it_opens_with_a_briefing_and_ends_with_a_verdict(game, scenario):
    start = rb.new_game(game, scenario, seed=2, turn_limit=2)
    assert Player(start.copy()).frame.briefing.title
    player = Player(rb.play_out(start))
    player.do("records")
    assert player.frame.curtain.rule == start.outcome.rule and player.frame.go.text == "Play again"
    player.go()
    assert player.game is not start and player.game.options == start.options and player.game.outcome is None
