import pytest

import rulesbook as rb
from rulesbook.book.shelf import copy_book


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "edition" / "game").mkdir(parents=True)
    for name in ("index.ipynb", "game/01.ipynb", "game/02.ipynb"):
        (tmp_path / "edition" / name).write_text("first")
    return tmp_path / "edition"


def test_a_new_edition_replaces_only_what_the_reader_has_not_changed(edition, tmp_path):
    mine = tmp_path / "mine"
    assert len(copy_book(mine, edition).written) == 3
    (mine / "game/01.ipynb").write_text("my notes")
    assert copy_book(mine, edition) == ([], [])
    for chapter in edition.glob("game/*"):
        chapter.write_text("second")
    for _ in range(2):
        assert copy_book(mine, edition).kept == [mine / "game/01.ipynb"]
        assert [path.read_text() for path in sorted(mine.glob("game/*"))] == ["my notes", "second"]


def test_a_file_that_was_there_first_is_kept(edition, tmp_path):
    (tmp_path / "index.ipynb").write_text("another project")
    copy_book(tmp_path, edition)
    copy_book(tmp_path, edition)
    assert (tmp_path / "index.ipynb").read_text() == "another project"


def test_a_folder_that_cannot_be_made_is_named(edition, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(rb.FileError, match="Cannot write"):
        copy_book(tmp_path / "file", edition)
