"""No game is lost, and opening one neither moves nor shows a secret."""

import json
import os
import re
from pathlib import Path

import pytest
from rulesbook_widgets import Launcher, PlayPanel, SavedWork
from rulesbook_widgets.lifeline import Lifeline

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.catalog import load_bytes
from rulesbook.core import loading, saving
from rulesbook.core.files import MAX_BYTES, Document
from rulesbook.core.keeping import saved_work
from rulesbook.presenter.easel import Position
from tests import version1
from tests.battlefleet.tactical.positions import ares, martian, start
from tests.player import Player

BURN = bf.Burn((301,), (2, 0, 0))


def shown(widget):
    return widget.layout.display != "none"


def hinted(panel, moves):
    for _ in range(moves):
        if panel.sitting.next_up:
            Player.at(panel).go()
        panel.play(rb.advise(panel.game).action)
    return panel


def war(**seats):
    return PlayPanel(rb.new_game("battlefleet", "war", seed=1), **seats)


def duel(**seats):
    return PlayPanel(start(ares(301), martian(201, (14, 0, 0)), until="Burn Phase"), **seats)


def opened(path, panel=None):
    panel = panel or war()
    panel.files.name.value = str(path)
    panel.files.load_button.click()
    assert "Opened" in panel.files.message.value
    return panel


def upload(courier, name, content, size=None):
    courier._handle_custom_msg({"name": name, "size": size or len(content), "start": 0}, [memoryview(content)])


def frame(panel):
    return panel.presenter.frame()


def view(panel):
    return panel.sitting.seat.view()


def notes(panel):
    return " ".join(note.text for note in frame(panel).notes)


def assert_covered(panel):
    player = Player.at(panel)
    for do in ("records", "hint", "undo", "replay"):
        player.do(do)
    covered = player.frame
    assert not (covered.picture.panes or covered.card or covered.orders.buttons or covered.sheet or covered.roster)
    assert "rb-secret" not in player.html and panel.still_svg() is None and covered.curtain


@pytest.mark.parametrize("way", [opened, lambda path: PlayPanel(rb.load(path))])
def test_a_game_saved_as_the_second_side_opens_with_the_same_seats_and_no_move(way, tmp_path):
    before = hinted(war(you=bf.MARTIANS), 9)
    before.files.save(tmp_path / "war.json")
    panel = way(tmp_path / "war.json")
    assert (panel.sitting.viewer, panel.sitting.computers) == (bf.MARTIANS, {bf.ARES: "standard"})
    assert panel.game.now.state == before.game.now.state and view(panel) == view(before)
    assert [line.text for line in frame(panel).log] == [line.text for line in frame(before).log]
    assert frame(panel).buttons == frame(before).buttons


def test_a_version_1_save_asks_who_plays_before_anything_is_shown_or_moved(tmp_path):
    name = next(x for x in version1.names("saves") if "-war-" in x and version1.expected(x)["to_act"] == bf.MARTIANS)
    (tmp_path / "war.json").write_bytes(version1.content(name))
    panel = opened(tmp_path / "war.json")
    assert_covered(panel)
    assert frame(panel).go.text == "I play Martians, against the computer"
    as_opened = panel.game.now
    Player.at(panel).go()
    assert (view(panel).viewer, panel.sitting.computers) == (bf.MARTIANS, {bf.ARES: "standard"})
    assert panel.game.now is as_opened and panel.game.to_act == bf.MARTIANS
    Player.at(opened(tmp_path / "war.json", panel)).press("People play every side")
    assert_covered(panel)
    assert frame(panel).go.text == "I am Martians: show my view"


@pytest.mark.parametrize(("name", "scenario"), [("battlefleet", "war"), ("galleons", "red-captains")])
def test_a_game_keeps_its_opponent_in_another_scenarios_panel(name, scenario, tmp_path):
    before = hinted(PlayPanel(rb.new_game(name, scenario, seed=1), computer="random"), 2)
    before.game.save(tmp_path / "game.json")
    panel = opened(tmp_path / "game.json", duel(computer=None))
    assert panel.sitting.computers == {before.game.sides[1]: "random"}
    Player.at(panel).do("menu")
    assert re.findall(r'value="([^"]+)" selected', frame(panel).sheet.body) == ["a person", "random"]


def test_a_function_of_your_own_is_seated_again_or_its_loss_is_told(tmp_path):
    def timid(view, actions, rng):
        return actions[0]

    duel(computer=timid).game.save(tmp_path / "game.json")
    assert opened(tmp_path / "game.json", duel(computer=timid)).sitting.computers == {bf.MARTIANS: timid}
    panel = opened(tmp_path / "game.json")
    assert panel.sitting.computers == {bf.MARTIANS: "standard"} and "standard takes over" in notes(panel)


@pytest.mark.parametrize(("orders", "side"), [([BURN, bf.EndBurns()], bf.MARTIANS), ([BURN], bf.ARES)])
def test_a_game_for_two_people_opens_covered(orders, side):
    before = duel(computer=None)
    for order in orders:
        before.play(order)
    panel = opened(before.game_kept_at)
    assert_covered(panel)
    Player.at(panel).go()
    assert panel.sitting.viewer == side and bool(view(panel).burns) == (side == bf.ARES)


def test_undo_on_the_cover_shows_nothing():
    panel = duel(computer=None)
    panel.play(BURN)
    panel.play(bf.EndBurns())
    now = panel.game.now
    Player.at(panel).do("undo")
    assert_covered(panel)
    assert panel.game.now is now


def test_giving_your_own_side_to_the_computer_does_not_show_the_other_persons_view():
    panel = duel(computer=None)
    Player.at(panel).do(f"seat:{bf.ARES}", "standard")
    assert_covered(panel)
    assert frame(panel).go.text == "I am Martians: show my view"


def test_a_click_aimed_at_an_earlier_frame_does_nothing():
    panel = duel(computer=None)
    moment = frame(panel).moment
    for do in ("go", "take the screen"):
        Player.at(panel).gesture("click", do=do, moment=moment)
    assert_covered(panel)
    assert panel.game.now.action == bf.EndBurns() and panel.game.to_act == bf.MARTIANS


def test_a_move_is_kept_before_the_computer_thinks_and_opening_it_makes_no_move():
    def killed(view, actions, rng):
        raise KeyboardInterrupt(saved_work()[0].path.read_bytes())

    with pytest.raises(KeyboardInterrupt) as stop:
        duel(computer=killed).play(bf.EndBurns())
    panel = PlayPanel.of_file(Document("game.json", stop.value.args[0]))
    assert panel.game.to_act == bf.MARTIANS and panel.sitting.viewer == bf.ARES
    assert frame(panel).prompt.lead == "Waiting for Martians." and not frame(panel).orders.buttons
    Player.at(panel).press("Let the computer move")
    assert panel.game.to_act == bf.ARES and frame(panel).go.do == "go"


def test_a_game_is_kept_once_a_person_has_moved_and_after_each_move_and_undo(readers_folder):
    panel = PlayPanel(rb.new_game("battlefleet", "vesta", seed=1, study=True), you=bf.MARTIANS)
    player = Player.at(panel)
    player.press("Hint")
    assert list(readers_folder.iterdir()) == []
    for do in ("go", "auto", "undo"):
        player.do(do)
        (kept,) = saved_work()
        assert kept.path.read_bytes() == saving.encode(panel.game)
    assert (kept.name, kept.game, kept.stage) == (panel.game.setup.title, "battlefleet", panel.game.stage)


def test_the_first_screen_lists_saves_and_continues_the_last_in_the_same_file(readers_folder):
    (readers_folder / "old.json").write_bytes(version1.content("saves/galleons-great-raid-2-middle"))
    (readers_folder / "other.json").write_text('{"format": "something else"}')
    os.utime(readers_folder / "old.json", (10**9 + 40_000,) * 2)
    before = hinted(war(you=bf.MARTIANS), 9)
    first = SavedWork()
    new, old = (label for label, _ in first.saved.list.options)
    assert new.startswith(f"war · BattleFleet Mars · {before.game.stage} · ")
    assert old.startswith("great-raid · Sky Galleons of Mars · ") and "Sep 2001" in old and old.endswith("old.json")
    first.saved.latest.button.click()
    assert first.work.game.now.state == before.game.now.state
    assert hinted(first.work, 1).game_kept_at == before.game_kept_at
    assert len(list(before.game_kept_at.parent.iterdir())) == 1


def test_a_finished_game_is_listed_but_not_continued():
    panel = PlayPanel(rb.new_game("battlefleet", "first-pallas", seed=1))
    while panel.game.to_act:
        Player.at(panel).do("auto")
    saved = SavedWork().saved
    assert len(saved.list.options) == 1 and saved.latest.offered is None


def test_delete_asks_first_and_takes_one_file():
    first, second = (hinted(duel(), 1).game_kept_at for _ in range(2))
    saved = SavedWork().saved
    saved.list.value = first
    saved.delete_button.click()
    assert first.exists()
    saved.confirm_button.click()
    saved.confirm_button.click()
    assert [kept.path for kept in saved_work()] == [second]


def test_start_and_load_leave_the_game_under_way_on_offer(tmp_path):
    launcher = Launcher("battlefleet")
    launcher.start_button.click()
    state = hinted(launcher.panel, 3).game.now.state
    launcher.start_button.click()
    launcher.saved.latest.button.click()
    assert launcher.panel.game.now.state == state
    war().game.save(tmp_path / "war.json")
    opened(tmp_path / "war.json", launcher.panel).latest.button.click()
    assert launcher.panel.game.now.state == state


def test_a_game_that_cannot_be_kept_says_so_and_is_not_given_up_unasked(readers_folder):
    (readers_folder / "saved").write_text("a file in the way")
    launcher = Launcher("battlefleet")
    launcher.start_button.click()
    panel = hinted(launcher.panel, 1)
    assert "not being kept" in notes(panel) and panel.game.now.before
    launcher.start_button.click()
    assert launcher.panel is panel and "Download" in launcher.message.value
    launcher.start_button.click()
    assert launcher.panel is not panel


def test_a_stale_page_replaces_neither_a_named_save_nor_a_kept_one(tmp_path):
    first = hinted(war(), 2)
    first.files.save(tmp_path / "war.json")
    stale, newer = opened(tmp_path / "war.json"), hinted(opened(tmp_path / "war.json"), 5)
    newer.files.save_button.click()
    stale.files.save_button.click()
    stale.files.save_button.click()
    assert "has changed since" in stale.files.message.value and shown(stale.files.replace_button)
    assert rb.load(tmp_path / "war.json").now.state == newer.game.now.state
    stale.files.replace_button.click()
    assert rb.load(tmp_path / "war.json").now.state == stale.game.now.state

    stale = opened(first.game_kept_at)
    hinted(first, 5), hinted(stale, 1)
    assert [rb.load(panel.game_kept_at).now.state == panel.game.now.state for panel in (first, stale)] == [True, True]


def test_save_spares_other_files_and_a_bad_load_loses_nothing(tmp_path):
    panel, path = duel(), tmp_path / "notes.json"
    path.write_text("mine")
    panel.files.name.value, game = str(path), panel.game
    panel.files.load_button.click()
    assert "not a Rulesbook save" in panel.files.message.value and panel.game is game
    panel.files.save_button.click()
    path.chmod(0o444)
    panel.files.replace_button.click()
    assert path.read_text() == "mine" and "read-only" in panel.files.message.value


def test_the_panel_tells_of_a_game_that_no_longer_replays(monkeypatch):
    path = hinted(duel(), 2).game_kept_at
    monkeypatch.setattr(loading, "_replayed", lambda *_: None)
    assert "moves no longer replay" in notes(opened(path))


@pytest.mark.parametrize(
    ("name", "scenario", "moves"), [("battlefleet", "vesta", 42), ("galleons", "pitched-battle", 60)]
)
def test_a_resumed_game_still_draws_its_shots_and_trails(name, scenario, moves, monkeypatch):
    game = rb.play_out(rb.new_game(name, scenario, seed=1), move_limit=moves)
    while game.log[-1].kind not in ("strike", "shot"):
        game.play(rb.advise(game).action)
    monkeypatch.setattr(loading, "_replayed", lambda *_: None)
    resumed = load_bytes(saving.encode(game), "game.json")
    marks = Position(game).picture.panes[0].marks
    assert Position(resumed).picture.panes[0].marks == marks and len(marks) > 3


@pytest.mark.parametrize("name", ["../../up.json", "/etc/up.json", "C:\\games\\up.json", "~/up.json"])
def test_an_upload_is_opened_from_memory_under_its_bare_name(name, readers_folder):
    setup = bf.position(bf.ship(301), bf.ship(201, bf.MARTIANS, at=(14, 0, 0)), title="../../x/" + "y" * 30)
    sent, panel = PlayPanel(rb.new_game("battlefleet", setup)), war()
    upload(panel.files.courier, name, sent.sitting.encode())
    assert panel.game.setup == setup and panel.files.name.value == "up.json" and not list(readers_folder.iterdir())
    assert hinted(panel, 1).game_kept_at.parent == readers_folder / "saved"


def test_an_upload_has_the_limits_of_a_file():
    panel = duel()
    game = panel.game
    upload(panel.files.courier, "big.json", b"", size=MAX_BYTES + 1)
    assert "the limit is 32,000,000 bytes" in panel.files.message.value
    upload(panel.files.courier, "deep.json", b"[" * 100_000)
    assert "nested" in panel.files.message.value and panel.game is game


def test_a_link_out_of_the_readers_folder_is_not_listed(readers_folder, tmp_path):
    duel().game.save(tmp_path / "outside.json")
    Path(readers_folder, "link.json").symlink_to(tmp_path / "outside.json")
    Path(readers_folder, "folder").symlink_to(tmp_path)
    assert json.loads(Path(readers_folder, "link.json").read_text()) and saved_work() == []


@pytest.mark.parametrize("opponent", ["random", lambda view, actions, rng: actions[0]])
def test_an_opponent_named_for_a_save_takes_the_computers_side_and_makes_no_move(opponent):
    before = hinted(war(you=bf.MARTIANS), 4)
    panel = PlayPanel(rb.load(before.game_kept_at), computer=opponent)
    assert (panel.sitting.viewer, panel.sitting.computers) == (bf.MARTIANS, {bf.ARES: opponent})
    assert panel.game.now.state == before.game.now.state
    with pytest.raises(rb.RulesbookError, match="rnadom"):
        PlayPanel(rb.load(before.game_kept_at), computer="rnadom")


def test_an_opponent_named_for_a_save_with_no_seats_waits_to_be_given_a_side(tmp_path):
    game = duel(computer=None).game
    game.play(bf.EndBurns())
    game.seating = None
    game.save(tmp_path / "game.json")
    panel = PlayPanel(rb.load(tmp_path / "game.json"), computer="random")
    assert_covered(panel)
    Player.at(panel).go()
    assert panel.sitting.computers == {bf.ARES: "random"} and panel.game.now.state == game.now.state


@pytest.mark.parametrize("seats", [{"computer": None}, {"computer": {}}, {"computer": "random"}, {}])
def test_a_new_panel_for_a_game_under_the_cover_is_covered(seats):
    before = duel(computer=None)
    before.play(bf.EndBurns())
    panel = PlayPanel(before.game, **seats)
    assert_covered(panel)
    assert frame(panel).go.text == "I am Martians: show my view" and panel.sitting.computers == {}
    assert ("People play every side" in notes(panel)) == (seats == {"computer": "random"})


def test_continue_passes_over_a_finished_version_1_save(readers_folder):
    for age, stage in enumerate(["3-finished", "2-middle"]):
        path = readers_folder / f"{stage}.json"
        path.write_bytes(version1.content(f"saves/battlefleet-first-pallas-{stage}"))
        os.utime(path, (10**9 - age,) * 2)
    saved = SavedWork().saved
    assert len(saved.list.options) == 2 and saved.latest.offered.path.name == "2-middle.json"


def test_the_notice_of_a_lost_connection_gives_advice_for_where_the_kit_runs(monkeypatch):
    monkeypatch.delenv("BINDER_REPO_URL", raising=False)
    assert "open the new address that it prints" in Lifeline(duel()).when_lost
    monkeypatch.setenv("BINDER_REPO_URL", "a repository")
    assert "the copy that this browser has kept" in Lifeline(duel()).when_lost
