import json
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import rulesbook as rb
from rulesbook.book.shelf import copy_book
from rulesbook.cli import main

EDITIONS = Path(__file__).parents[1] / "fixtures" / "editions"
NAMES = ("index.ipynb", "game/01.ipynb", "game/02.ipynb")


def publish(path, words):
    nbformat.write(new_notebook(cells=[new_markdown_cell(words), new_code_cell("1 + 1")]), path)


def words(path):
    return nbformat.read(path, as_version=4).cells[0].source


def change(path, how):
    notebook = nbformat.read(path, as_version=4)
    how(notebook)
    nbformat.write(notebook, path)


def run(notebook):
    """What JupyterLab saves after Shift+Enter through every cell."""
    notebook.metadata.update(language_info={"name": "python", "version": "3.12.1"}, widgets={"state": {}})
    for cell in notebook.cells:
        cell.metadata.update(editable=True, slideshow={"slide_type": ""}, tags=[], jupyter={"source_hidden": False})
        if cell.cell_type == "code":
            cell.update(execution_count=7, outputs=[new_output("stream", text="2")])
            cell.metadata.update(trusted=True, scrolled=True)
    notebook.cells.append(new_code_cell(""))


EDITS = {
    "code": lambda notebook: notebook.cells[1].update(source="2 + 2"),
    "note": lambda notebook: notebook.cells.append(new_markdown_cell("Ask Bo")),
    "deletion": lambda notebook: notebook.cells.pop(1),
    "order": lambda notebook: notebook.cells.reverse(),
    "picture": lambda notebook: notebook.cells[0].update(attachments={"map.png": {"image/png": "AAAA"}}),
    "tag": lambda notebook: notebook.cells[0].metadata.update(tags=["club night"]),
    "title": lambda notebook: notebook.metadata.update(title="Mine"),
}


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "edition" / "game").mkdir(parents=True)
    for name in NAMES:
        publish(tmp_path / "edition" / name, "first")
    return tmp_path / "edition"


@pytest.fixture
def mine(edition, tmp_path):
    assert copy_book(tmp_path / "mine", edition).written == sorted(tmp_path / "mine" / name for name in NAMES)
    return tmp_path / "mine"


def test_a_chapter_that_was_only_run_keeps_its_outputs_until_a_new_edition_replaces_it(edition, mine):
    change(mine / "index.ipynb", run)
    assert copy_book(mine, edition) == ([], [], [])
    assert '"execution_count": 7' in (mine / "index.ipynb").read_text()
    publish(edition / "index.ipynb", "second")
    assert copy_book(mine, edition) == ([mine / "index.ipynb"], [], [])
    assert words(mine / "index.ipynb") == "second"


@pytest.mark.parametrize("edit", EDITS)
def test_a_new_edition_replaces_only_what_the_reader_has_not_changed(edition, mine, edit):
    change(mine / "game/01.ipynb", EDITS[edit])
    edited = (mine / "game/01.ipynb").read_bytes()
    assert copy_book(mine, edition) == ([], [], [])
    for chapter in edition.glob("game/*"):
        publish(chapter, "second")
    for _ in range(2):
        assert copy_book(mine, edition).kept == [mine / "game/01.ipynb"]
        assert ((mine / "game/01.ipynb").read_bytes(), words(mine / "game/02.ipynb")) == (edited, "second")


def test_a_renamed_chapter_goes_away_unless_it_was_edited(edition, mine):
    change(mine / "game/01.ipynb", run)
    change(mine / "game/02.ipynb", EDITS["note"])
    shutil.copy(mine / "index.ipynb", mine / "game/own.ipynb")
    (edition / "game/01.ipynb").rename(edition / "game/10.ipynb")
    (edition / "game/02.ipynb").unlink()
    assert copy_book(mine, edition) == ([mine / "game/10.ipynb"], [], [mine / "game/02.ipynb"])
    assert sorted(path.stem for path in mine.glob("game/*")) == ["02", "10", "own"]
    assert copy_book(mine, edition) == ([], [], [])


def test_a_read_only_chapter_is_neither_replaced_nor_removed(edition, mine):
    for chapter in mine.glob("game/*"):
        chapter.chmod(0o444)
    publish(edition / "game/01.ipynb", "second")
    (edition / "game/02.ipynb").unlink()
    assert copy_book(mine, edition) == ([], [mine / "game/01.ipynb"], [mine / "game/02.ipynb"])
    assert [words(chapter) for chapter in mine.glob("game/*")] == ["first", "first"]


@pytest.mark.parametrize("record", ["copy-record-v1.json", "copy-record-v2.json", "demos-0.1.0.html"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_copy_from_the_first_release_is_known_even_by_a_damaged_record(edition, tmp_path, record, is_edited):
    copy = Path(shutil.copy(EDITIONS / "demos-0.1.0.json", tmp_path / "demos.ipynb"))
    shutil.copy(EDITIONS / record, tmp_path / ".rulesbook.json")
    change(copy, run)
    if is_edited:
        change(copy, EDITS["note"])
    publish(edition / "demos.ipynb", "second")
    assert copy_book(tmp_path, edition).kept == ([copy] if is_edited else [])
    assert (words(copy) == "second") is not is_edited


def test_a_record_cannot_have_a_file_outside_the_folder_removed(edition, mine, tmp_path):
    outside = Path(shutil.copy(mine / "index.ipynb", tmp_path))
    record = json.loads((mine / ".rulesbook.json").read_text())
    record["chapters"] |= dict.fromkeys(["../index.ipynb", str(outside)], record["chapters"]["index.ipynb"])
    (mine / ".rulesbook.json").write_text(json.dumps(record))
    copy_book(mine, edition)
    assert words(outside) == "first"


@pytest.mark.parametrize("content", ["another project", "[]", '{"cells": [1]}', ""])
def test_a_file_that_was_there_first_is_kept(edition, tmp_path, content):
    (tmp_path / "index.ipynb").write_text(content)
    for _ in range(2):
        assert copy_book(tmp_path, edition).kept == [tmp_path / "index.ipynb"]
    assert (tmp_path / "index.ipynb").read_text() == content


def test_a_folder_that_cannot_be_made_is_named(edition, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(rb.FileError, match="Cannot write"):
        copy_book(tmp_path / "file", edition)


@pytest.mark.parametrize(
    ("line", "app"), [("lab ~club", "jupyterlab.labapp.LabApp"), ("play --dir ~club", "voila.app.Voila")]
)
def test_both_commands_say_what_they_kept_and_tell_kernels_the_folder(line, app, tmp_path, monkeypatch):
    folder, launched = tmp_path.resolve() / "~club", []
    folder.mkdir()
    (folder / "index.ipynb").write_text("my notes")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {**os.environ, "JUPYTER_DATA_DIR": str(tmp_path / "jupyter")})
    monkeypatch.setattr(f"{app}.launch_instance", lambda **_: launched.append(os.environ["RULESBOOK_FOLDER"]))
    assert "Kept your index.ipynb." in CliRunner().invoke(main, line.split(), catch_exceptions=False).stdout
    assert launched == [str(folder)] and (folder / "demos.ipynb").exists()
