"""What the toy game gets with no code of its own. test_toy_game.py runs these in a copy of the source that has it."""

import sys

from click.testing import CliRunner
from openpyxl import load_workbook
from rulesbook_widgets import Gallery, PlayPanel
from rulesbook_widgets.play.places import tools_of

import rulesbook as rb
from rulesbook.book.chapters import BOOK
from rulesbook.cli import main
from rulesbook.tabletop.board import Board, board_for
from tests.player import Player


def rulesbook(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def play_to_the_end(panel):
    player = Player.at(panel)
    for _ in range(500):
        if panel.game.outcome:
            return player.frame.prompt.rest
        player.go()
    raise AssertionError(f"The blue button does not end the game: {player.frame.notes}")


def test_ambush_is_played_on_its_board():
    panel = PlayPanel(rb.new_game("ambush", "patrol", seed=1))
    player = Player.at(panel)
    while "Fire" not in panel.game.stage:
        player.go()
    player.click(f"{panel.game.sides[1]} cruiser")
    assert player.frame.go.text == "Fire at the cruiser"
    assert dict(player.frame.orders.odds.chances) == {"hit": 26 / 36, "miss": 10 / 36}
    assert "has one ship left" in play_to_the_end(panel)


def test_ambush_could_do_without_its_board(monkeypatch):
    monkeypatch.setitem(sys.modules, "rulesbook.ambush.boards", None)
    game = rb.new_game("ambush", "patrol", seed=2)
    assert board_for(game.rules) is Board
    play_to_the_end(PlayPanel(game))


def test_ambush_is_printed(tmp_path):
    rulesbook("print", "ambush", rb.scenarios("ambush")[0], tmp_path / "kit.html")
    assert "reference card" in (tmp_path / "kit.html").read_text(encoding="utf-8")


def test_ambush_is_in_the_gallery():
    gallery = Gallery()
    for tool in tools_of("ambush"):
        gallery.go(f"?game=ambush&tool={tool}")
        assert gallery.shown
    gallery.go("?game=ambush&tool=Practice")
    assert "Is it a hit?" in gallery.shown.shown.question.text
    gallery.go("?game=ambush&scenario=patrol")
    play_to_the_end(gallery.shown)
    assert "?game=ambush&amp;scenario=patrol" in (BOOK / "demos.ipynb").read_text(encoding="utf-8")


def test_ambush_has_its_table_exported_and_read_back(tmp_path):
    path = tmp_path / "tables.xlsx"
    rulesbook("tables", "export", path)
    workbook = load_workbook(path)
    (sheet,) = (sheet for sheet in workbook if sheet.title.endswith("to-hit") and "scout" in str(list(sheet.values)))
    label = next(cell for row in sheet.iter_rows() for cell in row if cell.value == "scout")
    label.offset(column=1).value = 9
    workbook.save(path)
    (read,) = rb.check_tables(path).figures
    assert (read.game, read.keys, read.value) == ("ambush", ("scout",), "9")


def test_ambush_is_in_the_static_edition(tmp_path):
    rulesbook("site", tmp_path)
    index = (tmp_path / "contents.html").read_text(encoding="utf-8")
    assert '<h2 id="Ambush">' in index and index.count('href="ambush/01-the-ambush.html"') == 3  # poster, list, margin
    assert 'href="ambush/player-aid.html"' in index
    aid = (tmp_path / "ambush" / "player-aid.html").read_text(encoding="utf-8")
    assert "The defender secretly screens one ship." in aid and "To Hit" in aid
