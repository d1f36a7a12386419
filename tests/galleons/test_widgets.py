"""The widgets' logic, without a browser."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from rulesbook_widgets.galleons import BattleMap, GunneryExplorer, ShipSheet, Shipyard

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.errors import BadInput
from rulesbook.core.hexes import Hex
from rulesbook.presenter import Gesture
from tests.galleons.positions import ours, theirs


def test_the_map_shows_a_ships_aspects_or_where_she_can_go():
    idle, moving = (rb.new_game("galleons", sg.position(ours(), theirs(), begin=step)) for step in ("orders", "move"))
    assert "port: 4 guns" in BattleMap(idle, select="A").still_svg()
    reach = {spot.key for spot in BattleMap(moving).easel.picture.panes[0].spots}
    assert Hex.at(14, 8) in reach and Hex.at(13, 5) not in reach
    with pytest.raises(BadInput, match="ship"):
        BattleMap(idle, select="Z")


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
    easel = explorer.chart.easel
    x, y = easel.viewer.camera(easel.picture.panes[0]).pixel((2.2, 2.9))
    list(easel.answer(Gesture("click", pane="sky", x=x, y=y)))
    assert explorer.rise.value == 3
    assert "[Fire Combat]" in explorer.result.value


def test_the_shipyard_keeps_every_class_as_it_is_and_opens_an_unfinished_file(tmp_path):
    yard = Shipyard("Thunderer")
    assert yard.build(yard.form.values) == replace(sg.stock("Thunderer"), name="My Thunderer")
    yard.form.controls["yard"].value = "Martian"
    yard.files.save(tmp_path / "ship.json")
    yard.show(sg.stock("Aphid"))
    yard.files.load(tmp_path / "ship.json")
    assert yard.battle_button.disabled and "does not offer steel" in yard.summary.value
