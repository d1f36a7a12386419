"""Every row and column of an owner's file is read rightly, gives a fault that names it, or is listed as left out."""

import pytest
from openpyxl.styles import Font

import rulesbook as rb
from rulesbook.owner.reading import read_tables
from tests.owner.test_files import LASER, WANTED, values
from tests.workbooks import calculated, saved, workbook

HEADER, THREE, FOUR = LASER.splitlines()


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / ("laser.csv" if isinstance(content, str) else "mine.xlsx")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_tables([path])

    return read


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (f'{HEADER},notes\n{THREE},"smudged\n{FOUR},', "laser.csv, row 2: a quotation mark"),
        (f'{HEADER},notes\n{THREE},"smudged\n{FOUR},torn"', "laser.csv, row 2: a quotation mark"),
        (f"{THREE}\n{HEADER}\n{FOUR}", "row 1, column A: This row of the table is above the header"),
        (LASER.replace(",9\n", ",9+\n"), "row 1, column K: There is no column '9+'"),
        (LASER.replace("iL", "#REF!"), "row 2, column D: This cell shows the spreadsheet's error"),
        ('{"figures": []}', "is a JSON file"),
    ],
)
def test_what_would_be_dropped_is_a_fault(read, content, told):
    (fault,) = read(content).faults
    assert told in str(fault)


def test_other_columns_and_rows_are_listed(read):
    reading = read(f"Typed by,Ada\n{HEADER},10\n{THREE},R\n{FOUR}\nChecked twice\nTotal,,2,1")
    assert values(reading) == WANTED
    assert repr(reading).splitlines() == [
        "laser.csv, row 1: 'Typed by, Ada' is left out, as it is above the header.",
        "laser.csv, column L: The column '10' is left out.",
        "laser.csv, row 5: 'Checked twice' is left out, as a remark.",
        "laser.csv, row 6: 'Total, 2, 1' is left out, as a row of totals.",
        "4 of your figures in 1 tables.",
    ]


def test_a_hidden_sheet_is_left_out_and_hidden_rows_and_columns_are_read(read):
    book = workbook(laser=LASER, old=LASER.replace("iL", "R"))
    book["old"].sheet_state = "hidden"
    book["laser"].row_dimensions[3].hidden = book["laser"].column_dimensions["D"].hidden = True
    book["laser"]["P1048576"].font = Font(bold=True)
    reading = read(saved(book))
    assert values(reading) == WANTED
    assert reading.notes == [
        "mine.xlsx, sheet 'laser', column D: This column is hidden, but is read.",
        "mine.xlsx, sheet 'laser', row 3: This row is hidden, but is read.",
        "mine.xlsx, sheet 'old': This sheet is hidden, so it is left out. Unhide it to have it read.",
    ]


def test_a_formula_gives_its_stored_value_or_a_fault(read):
    content = saved(workbook(laser=LASER.replace("iL", "=M1")))
    (fault,) = read(content).faults
    assert (fault.row, fault.column) == (2, "D") and "no stored value" in fault.problem
    assert values(read(calculated(content, b"<v>iL</v>", b' t="str"'))) == WANTED


def test_a_merged_figure_counts_in_each_of_its_cells(read):
    book = workbook(laser=f"{LASER}Checked twice")
    book["laser"].merge_cells("F2:G3")
    book["laser"].merge_cells("A4:K4")
    covered = {("1", second, column): "-" for second in "34" for column in "45"}
    assert values(read(saved(book))) == WANTED | covered


def test_a_folders_other_files_are_listed(tmp_path):
    for name in ("laser.csv", "ships.ods", "~$mine.xlsx"):
        (tmp_path / name).write_text(LASER)
    reading = read_tables([tmp_path])
    assert values(reading) == WANTED
    assert reading.notes == ["ships.ods: This is no CSV or xlsx file, so it is left out."]


def test_an_export_has_nothing_to_list(tmp_path):
    rb.export_tables(tmp_path / "all", csv=True)
    reading = read_tables([tmp_path / "all"])
    assert (reading.faults, reading.notes, reading.skipped) == ([], [], [])
