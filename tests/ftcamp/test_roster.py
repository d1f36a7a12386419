from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.ftcamp.scenarios import BORDER_STATION, FOUR_FLEETS

pytestmark = pytest.mark.filterwarnings("ignore::rulesbook.ftcamp.RosterNotes")

FIXTURES = Path(__file__).parents[1] / "fixtures"
CLEAN = """Player,Group,Role,Engage,Ship,Points,Hull,Thrust,FTL
Blue,Fleet,main,5,Épée,1200,36,4,yes
Blue,Fleet,main,5,Dart,100,9,6,no
Blue,Wave,in-system reserve,,Hammer,260,24,4,yes
Orange,Picket,main,-1,Warden,260,24,4,yes
"""
WANTED = ft.BattleSetup(
    (
        ft.Group("Fleet", "Blue", engage=5),
        ft.Group("Wave", "Blue", "in-system reserve"),
        ft.Group("Picket", "Orange", engage=-1),
    ),
    (
        ft.Ship("Épée", "Fleet", 1200, 36, 4),
        ft.Ship("Dart", "Fleet", 100, 9, 6, ftl=False),
        ft.Ship("Hammer", "Wave", 260, 24, 4),
        ft.Ship("Warden", "Picket", 260, 24, 4),
    ),
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "forces.csv").write_bytes(text.encode(encoding))
        return ft.read_roster(tmp_path / "forces.csv")

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n"),
        CLEAN.replace(",", " ,\u00a0 "),
        "Raid on Tau Ceti, turn 4\n;;\n" + CLEAN.replace(",", ";").replace("\n", "\n\n") + "Total;;;;;1820\n",
        CLEAN.replace("Player,Group", "PLAYER,group name").replace("in-system reserve", "In System Reserve"),
        CLEAN.replace("Blue,Fleet,main,5,Dart", "BLUE,fleet,Main,5,Dart").replace("yes", "TRUE"),
        CLEAN.replace("Blue,Fleet,main,5,Dart", ",,,,Dart").replace("Blue,Wave", ",Wave"),
        CLEAN.replace("1200", '"1,200"').replace(",36,", ",36.0,").replace("-1", "−1"),
        CLEAN.replace("\n", ",a note\n"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text):
    assert read(text) == WANTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_each_encoding_that_a_spreadsheet_saves(read, encoding):
    assert read(CLEAN, encoding) == WANTED


def test_a_workbook_with_numbers_a_title_and_a_sheet_of_notes(tmp_path):
    book = Workbook()
    book.active.append(["Notes for Saturday"])
    page = book.create_sheet("Forces")
    for line in ["Raid", "", *CLEAN.splitlines()]:
        page.append([None, *(float(cell) if cell.lstrip("-").isdigit() else cell for cell in line.split(","))])
    book.save(tmp_path / "forces.xlsx")
    assert ft.read_roster(tmp_path / "forces.xlsx") == WANTED


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("1200", "12OO", r"row 2, column F \(Points\): '12OO' is not a whole number"),
        ("1200", "1.200", r"row 2, column F \(Points\)"),
        ("1200", "1,200", "row 2, column J: This value is past the last heading"),
        (",9,6", ",,6", r"row 3, column G \(Hull\): this is needed"),
        (",9,6", ",0,6", r"row 3, column G \(Hull\): Dart: hull must be a whole number from 1"),
        ("5,Dart", "6,Dart", r"row 3, column D \(Engage\): Fleet was given 5 above"),
        ("Hammer", "dart", r"row 4, column E \(Ship\).*another ship"),
        ("in-system reserve", "split", r"row 4 \(Parent\).*main group of Blue's"),
        ("Orange,Picket", "Orange,", r"row 5, column B \(Group\): this is needed"),
        ("Hull", "Hul", "row 1: the header has no column for Hull"),
        ("FTL", "Hull", "row 1, column I: a second Hull column"),
    ],
)
def test_a_mistake_names_its_row_and_column(read, old, new, told):
    with pytest.raises(rb.FileError, match=told):
        read(CLEAN.replace(old, new))


def test_all_mistakes_are_reported_at_once(read):
    with pytest.raises(rb.FileError) as error:
        read(CLEAN.replace("yes", "maybe"))
    assert len(error.value.faults) == 3


def test_each_player_may_bring_a_file(tmp_path):
    header, *lines = CLEAN.splitlines()
    for name, own in (("blue.csv", lines[:3]), ("orange.csv", lines[3:])):
        (tmp_path / name).write_text("\n".join([header, *own]), encoding="utf-8")
    assert ft.read_roster(tmp_path / "blue.csv", tmp_path / "orange.csv") == WANTED


@pytest.mark.parametrize("name", ["forces.csv", "forces.xlsx"])
def test_what_is_written_reads_back_and_is_never_a_formula(tmp_path, name):
    ships = tuple(replace(ship, name="=1+1") if ship.name == "Comet" else ship for ship in FOUR_FLEETS.ships)
    ft.write_roster(replace(FOUR_FLEETS, ships=ships), tmp_path / name)
    loaded = ft.read_roster(tmp_path / name)
    assert (loaded.groups, loaded.ships) == (FOUR_FLEETS.groups, ships)
    if name.endswith("csv"):
        assert ",'=1+1," in (tmp_path / name).read_text(encoding="utf-8")
    else:
        assert load_workbook(tmp_path / name).active["H2"].data_type == "s"


@pytest.mark.parametrize("name", ["ftcamp-forces.csv", "ftcamp-forces.xlsx"])
def test_the_committed_files_open(name):
    assert ft.read_roster(FIXTURES / name) == BORDER_STATION


@pytest.mark.parametrize("name", ["ftcamp-forces-with-table.csv", "ftcamp-forces-with-table.xlsx"])
def test_the_committed_files_with_a_table_open(name):
    assert ft.read_roster(FIXTURES / name) == replace(FOUR_FLEETS, length=120, width=48)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text(',;"\n-019 xé\0', max_size=6))
def test_a_damaged_roster_is_refused_clearly_or_can_be_played(tmp_path_factory, start, length, junk):
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_text(CLEAN[:start] + junk + CLEAN[start + length :], encoding="utf-8")
    with suppress(rb.FileError, rb.BadInput):
        assert rb.play_out(rb.new_game("ftcamp", ft.read_roster(path), seed=1, turn_limit=1)).outcome
