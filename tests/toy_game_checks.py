"""What the toy game gets with no code of its own. test_toy_game.py runs these in a copy of the source that has it."""

import sys

import ipywidgets as w
from click.testing import CliRunner
from openpyxl import load_workbook
from rulesbook_widgets import Gallery, PlayPanel
from rulesbook_widgets.play.board import Board, board_for

import rulesbook as rb
from rulesbook.book.chapters import BOOK
from rulesbook.cli import main


def rulesbook(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def buttons(widget):
    """Those that can be seen."""
    if widget.layout.display == "none":
        return []
    if isinstance(widget, w.Button):
        return [widget]
    return [button for child in getattr(widget, "children", ()) for button in buttons(child)]


def play_to_the_end(panel):
    """The odds that were shown on the way."""
    shown = set()
    for _ in range(500):
        if panel.game.outcome:
            return shown
        shown.add(panel.odds.value)
        buttons(panel.choices)[-1].click()
    raise AssertionError(f"The buttons do not end the game: {panel.message.value}")


def test_ambush_is_played_by_its_buttons():
    panel = PlayPanel(rb.new_game("ambush", "patrol", seed=1))
    assert "scout, frigate, cruiser" in panel.board.table.value
    assert any("Fire at the cruiser. Odds: 72% hit · 28% miss" in odds for odds in play_to_the_end(panel))
    assert "has one ship left" in panel.status.value


def test_ambush_could_do_without_its_board(monkeypatch):
    monkeypatch.setitem(sys.modules, "rulesbook_widgets.ambush", None)
    game = rb.new_game("ambush", "patrol", seed=2)
    assert type(board_for(game)) is Board
    play_to_the_end(PlayPanel(game))


def test_ambush_is_in_the_gallery():
    gallery = Gallery()
    gallery.games.label = "Ambush"
    for demo in gallery.demos.options:
        gallery.demos.value = demo
    assert "Is it a hit?" in gallery.opened["ambush", "Practice"].shown.question.text
    launcher = gallery.opened["ambush", "Play a scenario"]
    launcher.start_button.click()
    play_to_the_end(launcher.panel)
    assert "<b>Ambush</b>: Play a scenario" in (BOOK / "demos.ipynb").read_text(encoding="utf-8")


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
    index = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert '<h2 id="Ambush">' in index and index.count('href="ambush/01-the-ambush.html"') == 2  # and in the margin
    assert 'href="ambush/player-aid.html"' in index
    aid = (tmp_path / "ambush" / "player-aid.html").read_text(encoding="utf-8")
    assert "The defender secretly screens one ship." in aid and "To Hit" in aid
