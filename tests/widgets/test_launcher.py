import dataclasses

import pytest
from rulesbook_widgets import Launcher

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.scenario import Briefing


def shown(widget):
    return widget.layout.display != "none"


def started(game, scenario, **options):
    launcher = Launcher(game, [scenario])
    for name, value in options.items():
        launcher.options.controls[name].value = value
    launcher.start_button.click()
    return launcher


def test_the_launcher_seats_you_and_closes_the_last_panel():
    launcher = Launcher("battlefleet")
    launcher.side.value = bf.MARTIANS
    launcher.start_button.click()
    first = launcher.panel
    assert first.game.to_act == bf.MARTIANS
    launcher.start_button.click()
    assert launcher.panel is not first and first.comm is None


def test_scenarios_go_by_their_titles():
    assert Launcher("galleons").scenario.options[1] == ("John Bull's Tyranny", "john-bulls-tyranny")


def test_the_story_and_goal_follow_the_chosen_scenario(monkeypatch):
    def briefing(game, scenario):
        return Briefing(story=f"<{scenario}>", goal=f"Hold {scenario}.")

    monkeypatch.setattr("rulesbook.tabletop.briefings.briefing", briefing)
    launcher = Launcher("battlefleet")
    launcher.scenario.value = "juno"
    assert all(told in launcher.briefing.value for told in ("The Battle of Juno", "&lt;juno&gt;", "Hold juno."))


def test_the_form_folds_while_a_game_is_on_and_gives_the_same_game_back():
    launcher = started("galleons", "great-raid")
    panel = launcher.panel
    parts = (launcher.form, launcher.back_button, launcher.new_button, panel)
    assert [*map(shown, parts)] == [False, False, True, True]
    launcher.new_button.click()
    assert [*map(shown, parts)] == [True, True, False, False]
    launcher.back_button.click()
    assert launcher.panel is panel and [*map(shown, parts)] == [False, False, True, True]


@pytest.mark.parametrize("game", rb.games())
def test_every_option_has_a_named_control_that_starts_at_its_default(game):
    launcher = Launcher(game)
    for scenario in rb.scenarios(game):
        launcher.scenario.value = scenario
        assert launcher.options.chosen == dataclasses.asdict(rb.new_game(game, scenario).options)
        labels = [control.description for control in launcher.options.controls.values()]
        assert all(label[0].isupper() and "_" not in label for label in labels)


@pytest.mark.parametrize(
    ("game", "scenario", "name", "typed", "value"),
    [
        ("battlefleet", "vesta", "display", 20, 20),
        ("battlefleet", "war", "daily", True, True),
        ("galleons", "red-captains", "goal", "50,000", 50_000),
        ("galleons", "great-raid", "turn_limit", " ", None),
        ("battlespace", "dropship-duel", "turn_limit", "7", 7),
        ("ftcamp", "border-station", "square", 48, 48),
    ],
)
def test_each_kind_of_option_reaches_the_game(game, scenario, name, typed, value):
    assert getattr(started(game, scenario, **{name: typed}).panel.game.options, name) == value


@pytest.mark.parametrize(
    ("name", "typed", "told"),
    [
        ("display", 3, "Cubes from centre to edge must be a whole number from 12 to 25, not 3."),
        ("display", 12.5, "Cubes from centre to edge must be a whole number, not 12.5."),
        ("turn_limit", "<b>", "Turn limit must be a whole number or blank, not &lt;b&gt;."),
    ],
)
def test_a_bad_option_is_refused_by_its_label(name, typed, told):
    launcher = started("battlefleet", "vesta", **{name: typed})
    assert told in launcher.message.value and launcher.panel is None and shown(launcher.form)


def test_options_outlast_a_change_to_a_like_scenario():
    launcher = Launcher("battlefleet")
    launcher.options.controls["display"].value = 20
    launcher.scenario.value = "juno"
    assert launcher.options.chosen["display"] == 20
