"""The widgets' logic, without a browser."""

from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest
from rulesbook_widgets import PlayPanel
from rulesbook_widgets.galleons import BattleMap, GunneryExplorer, ShipSheet, Shipyard

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from tests.galleons.positions import ours, theirs


def panel_at(begin, *ships):
    return PlayPanel(rb.new_game("galleons", sg.position(*ships, begin=begin), seed=1))


def test_a_click_flies_to_a_reachable_hex_and_to_no_other():
    panel = panel_at("move", ours(), theirs(at=(2, 2)))
    (reachable,) = panel.board.map.picture.tints
    assert Hex.at(13, 6) in reachable.hexes and Hex.at(13, 5) not in reachable.hexes
    for place in (Hex.at(13, 5), Hex.at(14, 8)):
        panel.board.map.click(place)
    assert panel.game.now.state.find("A").hex == Hex.at(14, 8)


def test_a_click_plots_a_course_which_only_her_own_side_sees_drawn():
    game = rb.new_game("galleons", sg.position(ours(), theirs(at=(2, 2))), seed=1, plotted_movement=True)
    game.play(sg.Ready())
    game.play(sg.Ready())
    panel = PlayPanel(game)
    (reachable,) = panel.board.map.picture.tints
    assert Hex.at(13, 8) in reachable.hexes and Hex.at(13, 7) not in reachable.hexes
    panel.board.map.click(Hex.at(13, 8))
    assert panel.game.now.state.plots == {"A": ("ahead", "ahead")}
    assert [list(track.hexes) for track in panel.board.map.picture.tracks] == [[Hex.at(13, row) for row in (10, 9, 8)]]
    assert not BattleMap(panel.game, "Them").map.picture.tracks


def test_a_click_in_either_view_aims_the_broadside():
    panel = panel_at("fire", ours(), theirs(), theirs(name="C", at=(15, 10)))
    panel.board.map.click(Hex.at(15, 10))
    assert panel.board.target == "C" and "Heavy 67%" in panel.board.caption.value
    panel.board.pick("B")
    assert panel.board.target == "B"
    assert [tint.name for tint in panel.board.map.picture.tints] == ["bow and stern", "broadsides"]


def test_a_signal_can_be_typed():
    panel = panel_at("orders", ours(), sg.ship("Aphid", "Ally", (5, 5), team="Us"), theirs())
    panel.board.message.value = "<b>Follow me"
    panel.board.signal_box.children[1].click()
    assert "&lt;b&gt;Follow me" in panel.log_box.value


@pytest.mark.parametrize("scenario", rb.scenarios("galleons"))
def test_every_scenario_draws_as_it_is_played(scenario):
    game, rng = rb.new_game("galleons", scenario, seed=2, pick_casualties=True), Random(1)
    panel = PlayPanel(game, computer=None)
    for move in range(160):
        if not game.to_act:
            break
        game.play(rb.advise(game, "naive").action if rng.random() < 0.8 else rng.choice(game.legal_actions()))
        if move % 8 == 0:
            panel.sitting.take_screen()
            panel.draw()
    panel.sitting.take_screen()
    panel.draw()
    assert ElementTree.fromstring(panel.still_svg()).tag.endswith("svg") and panel.board.records()


def test_a_sheet_shows_damage_and_keeps_a_name_as_text(tmp_path):
    ship = sg.ship(replace(sg.stock("Aphid"), name="<Wasp> & co"), hull_hits=3, fire=2)
    ShipSheet(ship).files.save(tmp_path / "sheet.svg")
    words = [node.text for node in ElementTree.parse(tmp_path / "sheet.svg").iter()]
    assert {"<Wasp> & co", "fire 2"} <= set(words)


def test_the_explorer_follows_its_controls():
    explorer = GunneryExplorer("Heavy", distance=2)
    assert "hull 2" in explorer.result.value and "2/9" in explorer.result.value
    explorer.armour.value = 2
    assert "hull 1" in explorer.result.value
    explorer.rise.value = 3
    assert "[Fire Combat]" in explorer.result.value


def test_the_shipyard_keeps_every_class_as_it_is_and_opens_an_unfinished_file(tmp_path):
    yard = Shipyard("Thunderer")
    assert yard.build(yard.form.values) == replace(sg.stock("Thunderer"), name="My Thunderer")
    yard.form.controls["yard"].value = "Martian"
    yard.files.save(tmp_path / "ship.json")
    yard.show(sg.stock("Aphid"))
    yard.files.load(tmp_path / "ship.json")
    assert yard.battle_button.disabled and "does not offer steel" in yard.summary.value
