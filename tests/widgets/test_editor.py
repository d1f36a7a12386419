import json
from random import Random

import ipywidgets as w
import pytest
from rulesbook_widgets import Gallery, Launcher
from rulesbook_widgets.battlefleet import FleetBuilder
from rulesbook_widgets.battlespace import BattleBuilder, ShipDesigner
from rulesbook_widgets.ftcamp import ScenarioBuilder as TableBuilder
from rulesbook_widgets.galleons import ScenarioBuilder as SkyBuilder

import rulesbook as rb
from rulesbook import catalog
from rulesbook.battlespace.battle.state import Goal
from rulesbook.core import Hex
from rulesbook.core.files import Document, read_document
from rulesbook.core.keeping import readers_folder
from rulesbook.door.visit import Visit
from rulesbook.galleons.yard.classes import stock
from rulesbook.galleons.yard.files import encode_design
from rulesbook.presenter.gestures import Gesture

EDITORS = FleetBuilder, SkyBuilder, BattleBuilder, TableBuilder


def click(editor, point, pane=0, piece=""):
    easel = editor.board.easel
    shown = easel.picture.panes[pane]
    x, y = easel.viewer.camera(shown).pixel(point)
    list(easel.answer(Gesture("click", pane=shown.key, x=x, y=y, piece=piece)))


def start(editor, name):
    editor.starts.value = name
    editor.start_button.click()
    return editor


def add(editor, name):
    editor.forces.roster.value = name
    editor.forces.add_button.click()


def box(form, name):
    return form.form.controls[name]


def begun(editor):
    """As a friend has it, from the file."""
    return rb.new_game(editor.game, catalog.scenario_in(editor.scenario.encode(), "it.json"), seed=1)


def test_a_battlefleet_ship_is_placed_in_both_displays_and_the_rest_deploy():
    editor = FleetBuilder()
    add(editor, "Miner")
    click(editor, (4, -3), pane=0)
    click(editor, (5, 7), pane=1)
    box(editor.forces.unit_form, "velocity X").value = 2
    battle = begun(editor).view("Ares")
    assert [(ship.kind, ship.position, ship.velocity[0]) for ship in battle.ships.values()] == [
        ("Miner", (5, 7, -3), 2)
    ]
    assert len(battle.reserves) == 8 and len(editor.board.easel.picture.panes[0].pieces) == 9
    assert len(rb.play_out(begun(editor), move_limit=14).view("Ares").ships) == 9


def test_the_computer_gives_battle_however_outgunned():
    editor = FleetBuilder()
    for _ in range(12):
        add(editor, "Catapult")
    game = rb.play_out(begun(editor))
    assert game.outcome.winners == ("Ares",) and game.view("Ares").turn > 2


def test_a_galleon_keeps_her_station_through_the_set_up():
    editor = SkyBuilder()
    click(editor, (0, 0), piece="Aphid")
    click(editor, Hex.at(9, 4).centre)
    box(editor.forces.unit_form, "facing").value = 3
    game = begun(editor)
    while game.stage.endswith("Set-up"):
        game.play(rb.advise(game).action)
    aphid = game.view("British").units["Aphid"]
    assert (aphid.hex, aphid.facing) == (Hex.at(9, 4), 3)


def test_a_goal_follows_its_ship_through_a_new_name_and_goes_with_her():
    editor = BattleBuilder()
    add(editor, "Overlord")
    box(editor.forces.unit_form, "destroy Kurita").value = True
    box(editor.forces.unit_form, "name").value = "Longhaul"
    box(editor.forces.force_form, "side").value = "Steiner"
    assert begun(editor).setup.goals == (Goal("Kurita", destroy=("Longhaul",)),)
    assert "destroys or drives off Longhaul" in editor.drafting.goal
    editor.forces.remove_button.click()
    assert begun(editor).setup.goals == ()


def test_a_refused_edit_says_why_and_changes_nothing_and_undo_takes_back_a_good_one():
    editor = FleetBuilder()
    first = editor.scenario
    add(editor, "Base")
    assert "25.11" in editor.message.value and editor.scenario is first
    add(editor, "Miner")
    assert len(editor.scenario.setup.ships) == 9
    editor.undo_button.click()
    assert editor.scenario == first and editor.undo_button.disabled


def test_a_design_joins_the_roster_from_saved_work_or_an_upload_and_is_not_saved_over(tmp_path):
    designer = ShipDesigner()
    designer.form.controls["name"].value = "Kestrel"
    editor = BattleBuilder()
    add(editor, "Kestrel (yours)")
    assert begun(editor).view("Davion").units["Kestrel"].craft.design.tons == designer.design.tons
    editor, path = SkyBuilder(), tmp_path / "ship.json"
    path.write_bytes(encode_design(stock("Aphid")))
    editor.files.load(path)
    assert (editor.forces.roster.value, editor.files.name.value) == ("Aphid (yours)", "my-scenario.json")


@pytest.mark.parametrize("kind", EDITORS)
def test_every_shipped_battle_opens_unchanged(kind):
    editor = kind()
    for name in editor.starts.options:
        start(editor, name)
        assert "Not done" not in editor.message.value and begun(editor).setup == editor.scenario.setup
        assert not editor.drafting.flaw


@pytest.mark.parametrize("kind", EDITORS)
def test_work_is_kept_and_a_file_opens_from_the_home_page_with_fresh_dice(kind):
    editor = kind()
    editor.briefing.title.value, editor.briefing.story.value = "<b>Ambush</b>", "Two lines,\n<i>both</i> text."
    later = kind()
    later.drafts.saved.latest.button.click()
    assert later.scenario == editor.scenario
    editor.files.save(path := readers_folder() / "ambush.json")
    seeds, written = set(), path.read_bytes()
    for _ in range(2):
        (home := Gallery()).take(read_document(path))
        seeds.add(home.shown.game.seed)
        curtain = home.shown.presenter.frame().curtain
        assert curtain.title == "<b>Ambush</b>" and curtain.paragraphs[1] == ("To win", editor.drafting.goal)
        assert home.shown.files.name.value != str(path)
    assert len(seeds) == 2 and path.read_bytes() == written
    assert Launcher(kind.game).scenario.options[-1][0] == "<b>Ambush</b> (ambush.json)"


def test_the_launcher_offers_a_scenario_as_it_was_saved_since():
    gallery, editor, link = Gallery(), SkyBuilder(), "?game=galleons&tool=Set up a game"
    gallery.go(link)
    launcher, path = gallery.shown, readers_folder() / "mine.json"
    launcher.scenario.value = "great-raid"
    editor.scenario.save(path)
    gallery.go(link)
    assert launcher.scenario.value == "great-raid"
    launcher.scenario.label = "A battle of your own (mine.json)"
    editor.briefing.story.value = "They wait behind the moon."
    editor.scenario.save(path)
    gallery.go(link)
    launcher.start_button.click()
    assert launcher.panel.game.briefing.story == "They wait behind the moon."
    path.unlink()
    gallery.go(link)
    assert launcher.scenario.value == "thieves-fall-out"


def test_the_playable_edition_opens_a_file_and_asks_who_plays():
    editor = SkyBuilder()
    editor.briefing.title.value = "Ambush"
    reply = json.loads(Visit("").upload("ambush.json", memoryview(editor.scenario.encode())))
    assert Visit(reply["go"]).shown.frame().curtain.title == "Ambush"


def test_another_games_file_is_refused_and_the_work_stays():
    editor = SkyBuilder()
    first = editor.scenario
    with pytest.raises(rb.FileError, match="is for BattleFleet Mars"):
        editor.files.take(Document("theirs.json", FleetBuilder().scenario.encode()))
    assert editor.scenario is first


def test_a_story_that_is_too_long_stays_in_its_box_and_in_the_draft_until_it_is_mended():
    editor = SkyBuilder()
    editor.briefing.story.value = story = "word " * 900
    assert "4,499 characters" in editor.message.value
    add(editor, "Aphid")
    editor.files.download_button.click()
    assert "Mend the briefing" in editor.files.message.value
    later = SkyBuilder()
    later.drafts.saved.latest.button.click()
    later.tabs.value = "Briefing"
    assert later.briefing.story.value == story and "left out" in later.message.value
    later.briefing.story.value = "Short."
    assert later.scenario.briefing.story == "Short." and "left out" not in later.message.value


def test_a_number_that_is_refused_half_typed_stays_in_its_box():
    editor = start(BattleBuilder(), "A small battle above a planet")
    editor.tabs.value = "Map"
    for name, keys in (("columns", (4, 45)), ("gravity", (0, 0.5))):
        typed = box(editor.map.form, name)
        for so_far in keys:
            typed.value = so_far
            assert box(editor.map.form, name) is typed and typed.value == so_far
    box(editor.map.form, "columns").value = 2.5
    box(editor.map.form, "rows").value = 40
    setup = editor.scenario.setup
    assert (setup.columns, setup.rows, setup.gravity, box(editor.map.form, "columns").value) == (45, 40, 0.5, 45)


def test_the_file_is_named_for_the_scenario_until_its_author_names_it():
    editor = FleetBuilder()
    editor.briefing.title.value = "Ore\N{NO-BREAK SPACE}Run"
    assert editor.files.name.value == "ore-run.json"
    editor.files.name.value, editor.briefing.title.value = "club.json", "Ore Run II"
    assert editor.files.name.value == "club.json"


def test_troops_go_aboard_and_a_goal_that_is_out_of_reach_or_met_already_is_pointed_out():
    editor = start(BattleBuilder(), "A small battle above a planet")
    editor.tabs.value = "Goal"
    box(editor.goal.form, "land Davion").value = -1
    assert editor.scenario.setup.goals == ()
    box(editor.goal.form, "land Davion").value = 1
    assert "Davion cannot reach its goal" in editor.message.value
    editor.tabs.value = "Forces"
    add(editor, "BattleMech")
    assert editor.drafting.labels() == ["Union", "BattleMech, aboard Union"] and not editor.drafting.flaw
    editor.forces.force.value = 1
    for _ in range(5):
        add(editor, "BattleMech")
    assert [it.aboard for it in editor.scenario.setup.forces[1].units[1:]] == ["Leopard"] * 4 + [None]
    editor.tabs.value = "Goal"
    box(editor.goal.form, "land Kurita").value = 1
    assert "Kurita would win at once" in editor.message.value


def test_a_side_of_batteries_alone_and_another_defenders_points_are_pointed_out():
    editor = SkyBuilder()
    add(editor, "Battery: Rod Gun")
    editor.forces.units.value = 0
    editor.forces.remove_button.click()
    assert "Martian would win at once: British has no ship" in editor.message.value
    editor = FleetBuilder()
    editor.tabs.value = "Goal"
    box(editor.goal.form, "schedule").value = "victory-vesta"
    assert "suit Ares as the defender" in editor.message.value


def test_an_escort_is_given_a_merchant_and_keeps_its_warships():
    editor = SkyBuilder()
    editor.tabs.value = "Goal"
    box(editor.goal.form, "mission").value = "incident"
    vessels = editor.scenario.setup.fleets[0].vessels
    assert [(it.design, it.merchant) for it in vessels] == [("Aphid", False), ("Warm Winds", True)]


def test_a_megamek_file_is_sent_to_the_designer():
    with pytest.raises(rb.FileError, match="Upload it in the Ship designer"):
        BattleBuilder().files.take(Document("Union.blk", b"<UnitType>\nDropship\n</UnitType>"))


def controls(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from controls(child)


def meddle(editor, rng):
    if rng.random() < 0.25:
        pane = rng.randrange(len(panes := editor.board.easel.picture.panes))
        left, bottom, right, top = panes[pane].focus
        click(editor, (rng.uniform(left - 1, right + 1), rng.uniform(bottom - 1, top + 1)), pane)
        return
    if rng.random() < 0.2:
        editor.tabs.value = rng.choice(editor.tabs.options)
    pages = editor.forces, editor.map, editor.goal, editor.briefing
    part = rng.choice([it for page in pages for it in controls(page) if not isinstance(it, w.Box | w.HTML)])
    if isinstance(part, w.Button):
        part.click()
    elif hasattr(part, "options"):
        part.index = rng.randrange(len(part.options))
    elif isinstance(part.value, bool):
        part.value = not part.value
    else:
        part.value = rng.choice(
            ["", "Ann", " <i> ", "x" * 70] if isinstance(part.value, str) else [-1, 0, 1, 3, 2.5, 9, 999]
        )


@pytest.mark.parametrize("kind", EDITORS)
def test_whatever_is_clicked_the_scenario_can_be_played(kind, seed=0, edits=80):
    editor, rng = kind(), Random(seed)
    first = start(editor, rng.choice(editor.starts.options)).scenario
    for _ in range(edits):
        meddle(editor, rng)
    game = begun(editor)
    assert game.setup == editor.scenario.setup != first.setup
    rb.play_out(game, *["standard"] * len(game.sides), move_limit=150)
