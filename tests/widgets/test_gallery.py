"""The live home page, and the copy of saved work that a browser keeps on Binder."""

import re
import subprocess
import sys
from html import unescape

import pytest
from rulesbook_widgets import Gallery, Launcher, PlayPanel, Puzzles, RuleSearch, Worked
from rulesbook_widgets.files.browser_copy import BrowserCopy
from rulesbook_widgets.play.places import tools_of

import rulesbook as rb
from rulesbook.core.files import Document
from rulesbook.core.keeping import FOLDER, saved_work
from rulesbook.door.links import Link
from tests.player import Player

PALLAS = "?game=battlefleet&scenario=first-pallas&side=Martians&seed=3"


def moved(gallery, panel=None):
    Player.at(panel or gallery.shown).do("auto")
    gallery.follow()
    return gallery.door.query


def test_the_address_follows_a_game_and_a_new_page_resumes_it(monkeypatch):
    gallery = Gallery()
    gallery.go(PALLAS + "&token=secret")
    assert gallery.shown.sitting.viewer == "Martians" and gallery.door.title.startswith("The First Battle of Pallas")
    query, (kept,) = moved(gallery), saved_work()
    assert query == f"{PALLAS}&saved={kept.path.stem}"
    monkeypatch.setenv("QUERY_STRING", query[1:])
    assert Gallery().shown.game.now.state == gallery.shown.game.now.state


def test_continue_offers_a_game_until_it_is_deleted():
    gallery = Gallery()
    gallery.go(PALLAS)
    saved = Link.read(moved(gallery)).saved
    gallery.go("?")
    assert gallery.door.query == "" and saved in gallery.door.page
    gallery.saved.delete_button.click()
    gallery.saved.confirm_button.click()
    assert saved not in gallery.door.page


def test_links_reach_a_puzzle_an_example_and_a_rule():
    gallery, puzzle = Gallery(), rb.puzzles("galleons")[-1]
    gallery.go(f"?game=galleons&puzzle={puzzle.name}")
    assert isinstance(gallery.shown, Puzzles) and gallery.shown.presenter.puzzle == puzzle
    gallery.go("?game=battlefleet&example=bfm-21.12")
    assert isinstance(gallery.shown, Worked) and "bfm-21.12" in gallery.shown.page.value
    gallery.go("?game=battlefleet&rule=20.54")
    assert isinstance(gallery.shown, RuleSearch) and "[20.54]" in gallery.shown.found.value


@pytest.mark.parametrize("game", rb.games())
def test_every_tool_on_the_home_page_opens(game):
    gallery = Gallery()
    links = [unescape(it) for it in re.findall(rf'href="(\?game={game}&amp;tool=[^"]*)"', gallery.door.page)]
    assert len(links) == len(tools_of(game))
    for link in links:
        gallery.go(link)
        assert gallery.shown and gallery.door.query == link
    gallery.close()


def test_a_tool_stays_as_it_was_left_and_its_game_is_not_opened_twice():
    gallery = Gallery()
    gallery.go("?game=battlefleet&tool=set up a game")
    launcher = gallery.shown
    assert isinstance(launcher, Launcher)
    launcher.start_button.click()
    query = moved(gallery, launcher.panel)
    gallery.go("?")
    gallery.go(query)
    assert gallery.shown is launcher
    gallery.go("?")
    gallery.saved.latest.button.click()
    assert gallery.shown is launcher and gallery.door.query == query


def test_an_upload_opens_in_the_home_pages_place(tmp_path):
    rb.play_out(rb.new_game("battlefleet", "vesta", seed=1), move_limit=3).save(tmp_path / "mine.json")
    gallery = Gallery()
    gallery.saved.latest.take(Document("mine.json", (tmp_path / "mine.json").read_bytes()))
    assert isinstance(gallery.shown, PlayPanel) and "rb-posters" not in gallery.door.page
    assert gallery.door.query == ""  # its scenario's link would begin it again


@pytest.mark.parametrize(
    ("query", "known"),
    [
        ("?game=<b>chess", "battlespace"),
        ("?game=battlefleet&scenario=vista", "vesta"),
        ("?game=galleons&tool=shipyards", "Shipyard"),
        ("?game=battlefleet&scenario=vesta&side=Venus", "Martians"),
    ],
)
def test_a_wrong_link_names_the_known_choices_over_the_home_page(query, known):
    gallery = Gallery()
    gallery.go(query)
    assert known in gallery.trouble.value and "<b>" not in gallery.trouble.value and "rb-posters" in gallery.door.page


def test_a_link_imports_only_its_own_game(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "game=galleons&scenario=great-raid")
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    program = "import sys, rulesbook_widgets as w; w.Gallery()._repr_mimebundle_(); print(*sys.modules)"
    imported = set(subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split())
    needless = {f"rulesbook.{game}" for game in rb.games()} | {"numpy", "pandas", "bqplot", "pythreejs"}
    assert imported & needless == {"rulesbook.galleons"}


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Opens a page on the server of that name, always in the same browser."""
    browser = {}

    def receive(message, buffers=()):
        browser[message["name"]] = message, buffers

    def visit(server):
        monkeypatch.setenv(FOLDER, str(tmp_path / server))
        copy = BrowserCopy()
        copy.send = receive
        for message, buffers in [*browser.values(), ({"ready": True}, ())]:
            copy._handle_custom_msg(message, buffers)
        copy.copy_changes()
        return copy

    (tmp_path / "a" / "saved").mkdir(parents=True)
    for name in ("saved/duel-1.json", "progress.json"):
        (tmp_path / "a" / name).write_text(name)
    visit.browser = browser
    return visit


def files_in(folder):
    return {path.read_text() for path in [*folder.glob("*.json"), *folder.glob("saved/*")]}


def test_a_fresh_server_gets_the_games_and_the_progress_and_the_later_version_wins(visit, tmp_path):
    visit("a")
    second = visit("b")
    assert files_in(tmp_path / "b") == {"saved/duel-1.json", "progress.json"}
    (tmp_path / "b" / "saved/duel-1.json").write_text("played on")
    second.copy_changes()
    visit("a")
    assert files_in(tmp_path / "a") == {"played on", "progress.json"}


@pytest.mark.parametrize("is_page_open", [True, False])
def test_what_is_deleted_stays_deleted(visit, tmp_path, is_page_open):
    visit("a")
    second = visit("b")
    (tmp_path / "b" / "saved/duel-1.json").unlink()
    second.copy_changes() if is_page_open else visit("b")
    visit("a")  # which still has it
    visit("c")
    assert files_in(tmp_path / "b") == files_in(tmp_path / "c") == {"progress.json"}


@pytest.mark.parametrize("name", ["../out.json", "saved/../../out.json", "index.ipynb", "saved/x.py", 3])
def test_the_browser_can_restore_nothing_but_saved_work(visit, tmp_path, name):
    visit.browser[name] = {"name": name, "changed": 10**15}, [b"text"]
    visit("b")
    assert [path.name for path in tmp_path.iterdir()] == ["a"]
