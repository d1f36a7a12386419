"""Every game's tables and register are well formed."""

import pytest

import rulesbook as rb
from rulesbook.book.chapters import chapters
from rulesbook.core.columns import Column
from rulesbook.core.figures import SOURCES


@pytest.mark.parametrize(("game", "name"), [(game, name) for game in rb.games() for name in rb.tables(game)])
def test_every_cell_is_allowed_and_says_where_it_comes_from(game, name):
    table = rb.table(game, name)
    assert len(set(table.rows)) == len(table.rows)
    assert set(table.dice) <= set(table.axes)
    assert list(table.cells.columns) == [*table.axes, "value", "source", "note"]
    assert set(table.other_columns) <= set(table.columns if table.column_axis else ())
    for column in (table.usual_column, *table.other_columns.values()):
        assert str(column) and (column.allowed or not column.pattern), "A pattern needs `allowed`"
    for cell in table:
        assert table.column_of(cell).admits(cell.value), f"{cell.address} is not {table.column_of(cell)}"
        assert cell.source in set(SOURCES) - {"owner", "variant"}
        assert cell.source == "printed" or cell.note, f"{cell.address} needs a note"


@pytest.mark.parametrize(
    ("column", "fitting", "others", "told"),
    [
        (Column(whole=[1, 2000]), "1 2000", "0 2001 1.5 +1 01 - ²", "a whole number from 1 to 2,000"),
        (Column(whole=[-3, 3], words=["-"]), "-3 +3 0 -", "-4 -- x", "a whole number from -3 to 3 or -"),
        (Column(decimal=[0.01, 9]), ".5 0.01 9", "0 9.1 nan 1e0", "a number from 0.01 to 9"),
        (Column(words=["yes", "roll", "no"]), "yes no", "Yes 1", "yes, roll or no"),
        (Column(pattern="B[1-9]", allowed="B1 to B9"), "B1", "B10 b1", "B1 to B9"),
    ],
)
def test_a_column_takes_what_it_declares_and_no_more(column, fitting, others, told):
    assert list(filter(column.admits, f"{fitting} {others}".split())) == fitting.split()
    assert str(column) == told


@pytest.mark.parametrize("game", rb.games())
def test_every_ruling_is_shown_in_a_chapter(game):
    code = "\n".join(source for chapter in chapters(game) for source in chapter.code if "rulings(" in source)
    assert [ruling.name for ruling in rb.rulings(game) if f'"{ruling.name}"' not in code] == []
