"""A battle that begins in the middle of a turn."""

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.boards.battle import cards
from rulesbook.battlespace.craft.damage import Group
from rulesbook.catalog import load_bytes
from rulesbook.core import Log, saving
from rulesbook.core.errors import BadInput
from rulesbook.tabletop import Fact


def duel(begin, row=5):
    forces = {"Red": bs.unit("Union", (5, row), "south"), "Blue": bs.unit("Leopard", (5, 9))}
    return rb.new_game("battlespace", bs.scenario(forces, size=(20, 60), begin=begin), seed=1)


@pytest.mark.parametrize(("begin", "order"), [("movement", bs.EndMove()), ("combat", bs.FireAt("Leopard"))])
def test_the_first_side_listed_acts_first_and_the_save_opens(begin, order):
    game = duel(begin)
    assert (game.to_act, game.stage) == ("Red", f"Turn 1, {begin.title()} Phase")
    game.play(order)
    again = load_bytes(saving.encode(game), "save")
    assert again.now.state == game.now.state and not again.notices


@pytest.mark.parametrize(("begin", "row"), [("combat", 59), ("lunch", 5)])
def test_a_phase_that_is_unknown_or_asks_nobody_is_refused(begin, row):
    with pytest.raises(BadInput, match=begin):
        duel(begin, row)


def test_the_log_counts_the_wasted_part_of_a_block():
    log = Log(dice := rb.rolls(2, 5, 2, 3))
    bs.mark_critical(bs.new_craft("Overlord"), 24, None, dice, log)
    assert [part.wasted for event in log.events for part in event.parts if isinstance(part, Group)] == [0, 4]
    assert ["Points wasted: 4." in event.text for event in log.events] == [False, True]


def test_a_boarded_ships_card_keeps_its_marine_points_once_the_shuttle_has_docked():
    prize = bs.new_craft("Union").with_damage("fuel system")
    forces = {"Blue": bs.unit("Assault shuttle", (5, 9), boarders=50), "Red": bs.unit(prize, (5, 9), defenders=20)}
    game = rb.new_game("battlespace", bs.scenario(forces, begin="combat"), dice=[8])
    game.play(bs.Board("Union"))
    game.play(bs.CeaseFire())
    battle = game.view("Red")
    assert Fact("Marine Points", "6") in cards.rows(battle, battle.units["Union"])


def test_swinging_the_heading_does_not_cite_the_turning_table():
    forces = {"Blue": bs.unit("Union", (9, 9), velocity=2), "Red": bs.unit("Union", (40, 20), name="Rival")}
    game = rb.new_game("battlespace", bs.scenario(forces, begin="movement"), separate_facing=True)
    game.play(bs.Fly("L H"))
    game.play(bs.EndMove())
    assert "3 thrust spent" in game.log[-1].text and not game.log[-1].cells
