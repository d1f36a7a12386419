import io
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

import rulesbook as rb
from rulesbook.core.sheets import grid
from rulesbook.core.typed_figures import owned
from rulesbook.owner.layout import all_tables, sheet_name
from rulesbook.owner.reading import read_tables
from tests.owner.guesses import is_allowed

FIXTURES = Path(__file__).parents[1] / "fixtures"
LASER = """first die,second die,0-1,2,3,4,5,6,7,8,9
1,3,B1,iL,,-,,,,,
1,4,D,,,,,,,,B2
"""
WANTED = {("1", "3", "2"): "iL", ("1", "3", "4"): "-", ("1", "4", "0-1"): "D", ("1", "4", "9"): "B2"}
SHEETS = {
    ("battlefleet", "laser"): "BF laser",
    ("galleons", "weapons"): "SG weapons",
    ("battlespace", "attack"): "BS attack",
    ("ftcamp", "jump"): "FT jump",
}
damage = settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))


@pytest.fixture
def check(tmp_path):
    def check(content, name="laser.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return rb.check_tables(tmp_path / name)

    return check


def values(reading):
    assert reading.faults == []
    return {cell.keys: cell.value for cell in reading.figures}


def test_the_export_has_every_table_as_text_with_unprinted_cells_empty(tmp_path):
    rb.export_tables(tmp_path / "all.xlsx")
    book = load_workbook(tmp_path / "all.xlsx")
    assert len(book.sheetnames) == 1 + len(all_tables())
    for table in all_tables():
        header, *rows = list(book[sheet_name(table)].iter_rows(min_row=5))
        assert tuple(cell.value for cell in header) == (*table.row_axes, *table.columns)
        for keys, row in zip(table.rows, rows, strict=True):
            for column, cell in zip(table.columns, row[len(keys) :], strict=True):
                shipped = table.shipped.get(table.keys_at(keys, column))
                assert cell.value == (shipped.value if shipped and not shipped.is_unprinted else None)
                assert cell.number_format == "@" and cell.data_type != "f"
    reading = read_tables([tmp_path / "all.xlsx"])
    assert (values(reading), len(reading.tables), reading.skipped) == ({}, len(all_tables()), [])


def test_sheets_keep_the_names_of_the_first_release():
    names = [sheet_name(rb.table(game, name)) for game, name in SHEETS]
    assert names == list(SHEETS.values())


def test_tables_with_one_sheet_name_each_get_a_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr("rulesbook.owner.layout.sheet_name", lambda table: f"XX {table.name}")
    rb.export_tables(tmp_path / "two.xlsx", "battlefleet", "ftcamp")
    assert {"battlefleet/arrival", "ftcamp/arrival"} <= set(read_tables([tmp_path / "two.xlsx"]).tables)


def test_a_filled_workbook_is_used_and_exported_again(tmp_path):
    rb.export_tables(tmp_path / "mine.xlsx", "battlefleet")
    book = load_workbook(tmp_path / "mine.xlsx")
    book["BF abstract-combat"]["I11"] = "10 / 30"
    book["BF ships"]["B7"] = 5
    book.create_sheet("Shopping").append(["dice", "tape"])
    book.save(tmp_path / "mine.xlsx")
    reading = rb.use_tables(tmp_path / "mine.xlsx")
    assert sorted(values(reading).values()) == ["10/30", "5"] and len(reading.skipped) == 1
    rb.export_tables(tmp_path / "again", "battlefleet", csv=True)
    assert values(read_tables([tmp_path / "again"])) == values(reading)


def test_an_export_never_writes_over_typing(tmp_path):
    (tmp_path / "mine.xlsx").write_text("hours of work")
    with pytest.raises(rb.FileError, match="already exists"):
        rb.export_tables(tmp_path / "mine.xlsx", "ftcamp")
    assert (tmp_path / "mine.xlsx").read_text() == "hours of work"


@pytest.mark.parametrize(
    "content",
    [
        LASER,
        LASER.upper(),
        LASER.lower(),
        LASER.replace(",", " ; ").replace("B2", "b 2"),
        "My copy, 1977\n\n" + LASER.replace(",", ";").replace("\n", "\r\n\r\n") + "Typed on Sunday\n",
        LASER.replace(",-,", ",•,").replace("0-1", "0–1"),
        LASER.replace(",-,", ",•,").encode("cp1252"),
        LASER.replace(",-,", ",No effect,").replace(",", "\t").encode("utf-16"),
        LASER.replace("1,4,D", ",4,D"),
        "\n".join(f",{line},{note}" for line, note in zip(LASER.splitlines(), ["notes", "smudged", ""], strict=True)),
        "second die,first die,9,0-1,2,4\n3,1,,,iL,-\n4,1,B2,D\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(check, content):
    assert values(check(content)) == WANTED


@pytest.mark.parametrize("name", ["BattleFleet-Laser.CSV", "Laser Combat Results.csv", "Untitled 1.csv"])
def test_a_table_is_known_by_its_name_or_its_header(check, name):
    assert values(check(LASER, name)) == WANTED


def test_every_shipped_figure_can_be_typed_in_any_letter_case():
    for cell in (cell for table in all_tables() for cell in table):
        assert {owned(cell, text).value for text in (cell.value.upper(), cell.value.lower())} == {cell.value}


@pytest.mark.parametrize(
    ("game", "name", "keys", "typed", "value"),
    [
        ("ftcamp", "orbit", ["inner"], "−2", "-2"),
        ("ftcamp", "orbit", ["inner"], "1", "+1"),
        ("ftcamp", "success-spending", ["roll"], "2.0", "2"),
        ("battlefleet", "victory-level", ["Decisive Victory"], "2,5", "2.5"),
        ("battlespace", "ops-recharge", ["G", "9"], "1,200", "1200"),
        ("battlefleet", "earth-morale", [1, 1], "•", "no effect"),
        ("battlefleet", "missile", ["2"], "IL", "iL"),  # which the shipped table has nowhere
        ("battlespace", "ops-recharge", ["G", "9"], "007", "7"),
        ("galleons", "ships", ["Aphid", "Propulsion"], "Forced  Draught", "forced draught"),
    ],
)
def test_a_figure_is_tidied(game, name, keys, typed, value):
    assert owned(rb.table(game, name).find(*keys), typed).value == value


def test_every_fault_is_reported_with_its_place_and_nothing_is_applied(tmp_path, settings_file):
    book = Workbook()
    book.active.title = "laser"
    for line in [*LASER.replace("iL", "X7").replace("B2", "=A1").splitlines(), "1,7,D"]:
        book.active.append([f"'{text}" if text.startswith("=") else text for text in line.split(",")])
    combat, table = book.create_sheet("abstract-combat"), rb.table("battlefleet", "abstract-combat")
    combat.append(["die", *table.columns])
    combat.append([6, datetime(2026, 10, 30)])
    book.save(tmp_path / "mine.xlsx")
    with pytest.raises(rb.FileError) as error:
        rb.use_tables(tmp_path / "mine.xlsx")
    code, formula, row, date = error.value.faults
    assert code.startswith("mine.xlsx, sheet 'laser', row 2, column D") and "B1 to B9" in code
    assert "row 3, column K" in formula and "row 4, column B" in row and "1, 2, 3, 4, 5, 6" in row
    assert "sheet 'abstract-combat', row 2, column B" in date and "made it a date" in date
    assert not settings_file.exists() and rb.table("battlefleet", "laser").cell(1, 4, 0).source == "house"


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("laser.csv", LASER.replace("0-1", "01-Jan"), "no column '01-Jan'. A spreadsheet has made it a date"),
        ("laser.csv", LASER + "1,4,R", "row 2: it is|row 3, column C: it is 'D'"),
        ("laser.csv", "1,3,B1\n", "header row is missing"),
        ("notes.csv", "a,b\n1,2\n", "No table was recognised"),
        ("x.csv", "award,Ares,Martians\n", "could be several tables"),
        ("battlefleet-ships.csv", "kind,Laser,Repair\nMiner,3,1\nFighter,0,7", "row 3, column C.*2, 1, 1/2 or 0"),
        ("ops-recharge.csv", "type,9\nG,0", "a whole number from 1 to"),
        ("galleons-ships.csv", "class,Ram\nAphid,3", "Allowed: yes or no"),
        ("ops-repair.csv", "system,damaged\nbridge,field", "'field' is not allowed"),
        ("true-distance.csv", 'across,3\n"0,1",9', "by formula"),
        ("victory-level.csv", "level,ratio\nDecisive Victory,2,5", "row 2, column C.*past the last heading"),
        ("laser.xlsx", b"PK\x03\x04 cut off", "damaged"),
        ("laser.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        ("laser.csv", "", "is empty"),
    ],
)
def test_a_mistake_names_its_cause(check, name, content, told):
    with pytest.raises(rb.BadInput, match=told):
        raise rb.BadInput(repr(check(content, name)))


def zipped(size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(size))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: b"a," * grid.MAX_BYTES, "too large"),
        (lambda: zipped(grid.MAX_UNPACKED + 1), "unpacks to more than"),
        (lambda: b"a\n" * (grid.MAX_ROWS + 1), "more than 20,000 rows"),
        (lambda: b"a," * (grid.MAX_COLUMNS + 1), "more than 200 columns"),
        (lambda: b"a" * (grid.MAX_TEXT + 1), "more than 2,000 characters"),
    ],
)
def test_a_file_past_a_limit_is_refused(check, make, told):
    assert told in str(check(make()).faults[0])


def test_the_committed_workbook_opens():
    assert values(read_tables([FIXTURES / "owner-tables-v1.xlsx"])) == {("15", "system"): "planetoid", ("1",): "4"}


def spliced(content, start, length, junk):
    start = int(start * len(content))
    return content[:start] + junk + content[start + length :]


splices = st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=8) | st.sampled_from([b'"', b"9", b";"]))


def assert_sound(reading):
    assert all(fault.problem and "Traceback" not in str(fault) for fault in reading.faults)
    assert reading.faults or reading.tables
    assert all(is_allowed(cell) for cell in reading.figures)


@damage
@given(splices)
def test_a_damaged_csv_file_gives_faults_or_allowed_figures(tmp_path, splice):
    (tmp_path / "laser.csv").write_bytes(spliced(LASER.encode(), *splice))
    assert_sound(read_tables([tmp_path / "laser.csv"]))


@damage
@given(splices, st.integers(-3, 20))
def test_a_damaged_workbook_gives_faults_or_allowed_figures(tmp_path, splice, part):
    """The damage is to the archive itself, or to one of the parts inside it."""
    path, content = tmp_path / "damaged.xlsx", (FIXTURES / "owner-tables-v1.xlsx").read_bytes()
    if part < 0:
        path.write_bytes(spliced(content, *splice))
    else:
        with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(path, "w") as damaged:
            for place, name in enumerate(names := whole.namelist()):
                inside = whole.read(name)
                damaged.writestr(name, spliced(inside, *splice) if place == part % len(names) else inside)
    assert_sound(read_tables([path]))
