from rulesbook_widgets import Gallery, HouseRulesEditor, Launcher
from rulesbook_widgets.play.places import link_of

import rulesbook as rb
from rulesbook.core.figures import IN_FORCE, SHIPPED
from rulesbook.core.files import Document
from rulesbook.core.keeping import saved_work
from rulesbook.door.links import Link
from tests.core.test_house_rules import FIXTURE, TOUGH, base_laser
from tests.player import Player


def change(editor, typed):
    editor.tables.value = "ships"
    editor.explorer.choose(("Base", "Laser"))
    editor.explorer.typed.value = typed
    editor.explorer.keep_button.click()


def made():
    editor = HouseRulesEditor("battlefleet")
    editor.form.controls["name"].value, editor.form.controls["about"].value = TOUGH.name, TOUGH.about
    for switch in TOUGH.options:
        editor.switches.ticks[switch].value = True
    change(editor, "9")
    return editor


def test_a_set_is_kept_at_each_edit_and_changes_nothing_else():
    editor = made()
    (kept,) = saved_work()
    assert rb.house_rules(kept.path) == editor.house == TOUGH and IN_FORCE.get() is SHIPPED
    assert "9<sup>v</sup>" in editor.explorer.grid.html and "Base, Laser → 9 (shipped as 6)" in editor.summary.value
    editor.explorer.restore_button.click()
    assert not rb.house_rules(kept.path).figures and "<sup>v</sup>" not in editor.explorer.grid.html


def test_a_slip_is_named_and_loses_nothing():
    editor = made()
    change(editor, "lots")
    assert "is not allowed" in editor.explorer.message.value and "figures.0" not in editor.explorer.message.value
    for typed, told in (("2", "centre to edge must be a whole number from 12"), ("2,0", "whole number or blank")):
        editor.options.controls["display"].value = typed
        editor.play_button.click()
        assert told in editor.message.value and editor.launcher is None
    assert editor.house == rb.house_rules(saved_work()[0].path) == TOUGH
    editor.options.controls["display"].value, editor.options.controls["turn_limit"].value = " 20 ", "None"
    assert editor.house.options == TOUGH.options | {"display": 20, "turn_limit": None} and not editor.message.value


def test_the_table_says_which_house_rules_are_in_force_and_its_link_offers_no_other_game():
    editor = made()
    editor.form.controls["name"].value = "<i>Ours"
    editor.play_button.click()
    editor.launcher.scenario.value = "vesta"
    editor.launcher.start_button.click()
    player = Player.at(editor.launcher.panel)
    assert base_laser(player.game) == 9 and player.game.options.no_group_bonus_at_missiles
    player.do("house")
    assert "House rules: &lt;i&gt;Ours" in player.html and "<i>Ours" not in player.html
    assert "nothing off the range" in player.html and "Servicing" not in player.html and "Laser → 9" in player.html
    player.go()
    player.go()
    assert (link := link_of(editor, Link())).saved and not link.scenario, "a reload finds the game again"
    editor.back_button.click()
    assert link_of(editor, Link()) == Link()
    change(editor, "8")
    editor.switches.ticks["no_group_bonus_at_missiles"].value = False
    editor.play_button.click()
    editor.launcher.start_button.click()
    assert base_laser(game := editor.launcher.panel.game) == 8 and not game.options.no_group_bonus_at_missiles


def test_the_table_tells_of_a_switch_that_is_on_without_a_set():
    assert Player(rb.new_game("battlefleet", "vesta", unbroken_formations=True)).frame.house == "1 ruling switched"
    assert "House rules" not in Player(rb.new_game("battlefleet", "vesta")).html


def test_the_launcher_offers_a_set_that_was_made_since_and_goes_back_to_none():
    gallery, link = Gallery(), "?game=battlefleet&tool=Set up a game"
    gallery.go(link)
    made()
    gallery.go(link)
    launcher = gallery.shown
    assert [name for name, _ in launcher.house.options] == ["none", TOUGH.name]
    assert len(Launcher("galleons").house.options) == 1
    for place in (1, 0):
        launcher.house.index = place
        launcher.start_button.click()
        game = launcher.panel.game
        assert bool(game.house) == game.options.no_group_bonus_at_missiles == bool(game.figures.cells) == bool(place)


def test_an_uploaded_set_opens_in_its_games_tool_and_is_refused_by_another():
    gallery, file = Gallery(), Document("ours.json", FIXTURE.read_bytes())
    gallery.saved.latest.take(file)
    editor = gallery.shown
    assert editor.house == rb.house_rules(saved_work()[0].path) == TOUGH
    assert editor.switches.chosen == TOUGH.options and editor.form.values["name"] == TOUGH.name
    other = HouseRulesEditor("ftcamp")
    other.saved.latest.take(file)
    assert "is for BattleFleet Mars" in other.saved.latest.message.value and other.house.game == "ftcamp"


def test_compare_plots_the_difference():
    comparer = made().comparer
    comparer.scenario.value, comparer.form.controls["games"].value = "vesta", 1
    comparer.go_button.click()
    comparer.thread.join()
    assert comparer.found.names == (TOUGH.name, "As shipped") and "<circle" in comparer.result.value
    assert not comparer.go_button.disabled
