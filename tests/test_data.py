"""Every game's tables and register are well formed."""

import re

import pytest

import rulesbook as rb
from rulesbook.book.chapters import chapters
from rulesbook.core.figures import SOURCES


@pytest.mark.parametrize(("game", "name"), [(game, name) for game in rb.games() for name in rb.tables(game)])
def test_every_cell_is_allowed_and_says_where_it_comes_from(game, name):
    table = rb.table(game, name)
    assert len(set(table.rows)) == len(table.rows)
    assert set(table.dice) <= set(table.axes)
    assert list(table.cells.columns) == [*table.axes, "value", "source", "note"]
    for cell in table:
        assert re.fullmatch(table.pattern, cell.value), cell.address
        assert cell.source in set(SOURCES) - {"owner"}
        assert cell.source == "printed" or cell.note, f"{cell.address} needs a note"


@pytest.mark.parametrize("game", rb.games())
def test_every_ruling_is_shown_in_a_chapter(game):
    code = "\n".join(source for chapter in chapters(game) for source in chapter.code if "rulings(" in source)
    assert [ruling.name for ruling in rb.rulings(game) if f'"{ruling.name}"' not in code] == []
