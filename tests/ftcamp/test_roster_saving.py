"""A saved roster reads back, and saving into a file loses nothing else that it holds."""

import csv
import io
from dataclasses import replace
from random import Random

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.ftcamp.roster import decode_roster, new_roster, updated_roster
from rulesbook.ftcamp.scenarios import BORDER_STATION, FOUR_FLEETS
from tests.workbooks import FIRST_SHEET, calculated, parts, saved, workbook, zipped

pytestmark = pytest.mark.filterwarnings("ignore::rulesbook.ftcamp.RosterNotes")
both_kinds = pytest.mark.parametrize("name", ["r.csv", "r.xlsx"])
LIKE_FORMULAS = ("=1", "=", "@1", "@SUM(A1)", "+1+1", "-1.2.3", "-A1", "'=1", "\uff1d1", "a;=1", "-1")
LIKE_NO_NAME = ("-", "n/a", "'-", '"', "None", "(blank)", "Total", "Grand total", "Ship", "# 1")
CLUB = """Club night
Player,Group,Ship,Qty,Points,Hull,Thrust,Notes
Ada,Main,Lance,,420,9/9/9/9,4,flagship
,,FF,2,81,7,6,borrowed
Bo,Main,Warden,,260,24,4,repainted
,,FF,2,81,7,6,
,,Grand total,,1004,,,
"""


def setup_of(content, name="r.csv"):
    roster = decode_roster((content, name))
    assert roster.unread == []
    return roster.setup


def amended(setup, ship_name, **changes):
    return replace(setup, ships=tuple(replace(s, **changes) if s.name == ship_name else s for s in setup.ships))


def without(setup, ship_name):
    return replace(setup, ships=tuple(ship for ship in setup.ships if ship.name != ship_name))


def club_after(change):
    updated = updated_roster(change(setup_of(CLUB.encode())), CLUB.encode(), "r.csv")
    return updated.content.decode("utf-8-sig").splitlines(), updated.notes


@both_kinds
def test_the_table_is_kept(tmp_path, name):
    setup = replace(FOUR_FLEETS, length=120, width=48)
    ft.write_roster(setup, tmp_path / name)
    assert ft.read_roster(tmp_path / name) == setup


@both_kinds
@pytest.mark.parametrize("text", [*LIKE_FORMULAS, *LIKE_NO_NAME])
def test_any_name_reads_back_and_none_is_a_formula(name, text):
    setup = ft.BattleSetup((ft.Group(text, text, alliance=text),), (ft.Ship(text, text, 9, 9, 4),))
    content = new_roster(setup, name)
    assert setup_of(content, name) == setup
    if name == "r.xlsx":
        assert b"<f>" not in parts(content)[FIRST_SHEET]
    else:
        cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=@+-\uff1d")) and cell != "-1"] == []
        assert b",a;" not in content


@both_kinds
@pytest.mark.parametrize(
    "draft",
    [
        amended(BORDER_STATION, "Ferret", group=""),
        amended(BORDER_STATION, "Ferret", group="Patorl"),
        amended(BORDER_STATION, "Ferret", name="", hull=0),
        replace(BORDER_STATION, groups=(*BORDER_STATION.groups, ft.Group("", ""))),
        replace(BORDER_STATION, groups=(*BORDER_STATION.groups, ft.Group("Spare", ""))),
        ft.BattleSetup((), (), length=5),
    ],
)
def test_a_drafts_blanks_stay_blank(name, draft):
    old = new_roster(BORDER_STATION, name)
    for content in (new_roster(draft, name), updated_roster(draft, old, name).content):
        roster = decode_roster((content, name))
        assert replace(roster.setup, ships=()) == replace(draft, ships=()) and roster.unread == []
        assert set(roster.setup.ships) == set(draft.ships) and roster.faults


def test_a_draft_that_no_roster_can_hold_is_refused():
    draft = replace(BORDER_STATION, groups=(*BORDER_STATION.groups, ft.Group("Patrol", "Orange", "static")))
    with pytest.raises(rb.FileError, match=r"r\.csv was not saved.*Patrol"):
        new_roster(draft, "r.csv")


def test_only_the_cell_that_differs_changes():
    assert club_after(lambda setup: setup)[0] == CLUB.splitlines()
    assert club_after(lambda s: amended(s, "Lance", points=430))[0] == CLUB.replace("420", "430").splitlines()
    assert club_after(lambda s: amended(s, "Lance", name="Pike"))[0] == CLUB.replace("Lance", "Pike").splitlines()


def test_a_new_ship_a_new_column_and_the_table_are_added():
    dart = ft.Ship("Dart", "Main (Ada)", 100, 9, 6, ftl=False)
    lines, _ = club_after(lambda setup: replace(setup, ships=(*setup.ships, dart), length=120))
    assert lines[1].endswith(",Notes,FTL,Table Length") and lines[2].endswith("flagship,,120")
    assert lines[7] == "Ada,Main,Dart,1,100,9,6,,no"


def test_the_notes_of_a_ship_that_is_gone_stay_and_pass_to_no_other():
    dart = ft.Ship("Dart", "Main (Ada)", 100, 9, 6)
    lines, notes = club_after(lambda setup: without(replace(setup, ships=(*setup.ships, dart)), "Lance"))
    assert lines[2] == ",,,,,,,flagship" and lines[3].startswith("Ada,Main") and lines[3].endswith("borrowed")
    assert notes == ["r.csv, row 3: Lance is gone. Your other cells on its row are kept."]


def test_a_csv_file_keeps_its_separator_and_its_other_cells_as_typed():
    text = 'Player;Group;Ship;Points;Hull;Thrust;Notes\r\nAda;Main;Lance;420;36;4;"two  lines\n=of; notes"\r\n'
    updated = updated_roster(amended(setup_of(text.encode()), "Lance", name="=1"), text.encode(), "r.csv")
    assert updated.content.decode("utf-8-sig") == text.replace("Lance", "'=1")


def test_a_workbook_keeps_its_other_sheets_columns_formulas_and_parts(tmp_path):
    book = workbook(Roster=CLUB.replace("260,24", "=2*6,24"), Diary="six months of notes,=1+1")
    book["Roster"]["C3"].comment = Comment("hit twice", "Ada")
    before = parts(calculated(saved(book))) | {"xl/media/image1.png": b"a picture"}
    path = tmp_path / "club.xlsx"
    path.write_bytes(zipped(before))
    setup = amended(ft.read_roster(path), "Lance", name="<Pike> & co", points=430, reach=12)
    ft.write_roster(setup, path)
    after, page = parts(path.read_bytes()), load_workbook(path)["Roster"]
    assert ft.read_roster(path) == setup
    assert {name for name in before if before[name] != after[name]} == {FIRST_SHEET, "xl/workbook.xml"}
    assert [cell.value for cell in page[3]] == ["Ada", "Main", "<Pike> & co", None, 430, "9/9/9/9", 4, "flagship", 12]
    assert (page["E5"].value, page["C3"].comment.text) == ("=2*6", "hit twice")


def merged_club():
    book = workbook(Roster=CLUB)
    book["Roster"].merge_cells("E5:E6")
    return saved(book)


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("r.xlsx", calculated(saved(workbook(Roster=CLUB.replace("260", "=2*6")))), "row 5, column E holds a formula"),
        ("r.xlsx", merged_club(), "row 5, column E is merged"),
        ("r.xlsx", saved(workbook(Diary="six months of notes")), "has no header row"),
        ("r.csv", b"milk,eggs\n", "has no header row"),
        ("r.csv", CLUB.replace("420", "lots").encode(), "row 3, column E"),
    ],
    ids=["formula", "merged", "another workbook", "another list", "misread"],
)
def test_what_cannot_be_kept_is_refused_unless_told_to_replace(tmp_path, name, content, told):
    (tmp_path / name).write_bytes(content)
    setup = amended(setup_of(CLUB.encode()), "Warden", points=1)
    with pytest.raises(rb.FileError, match=f"{told}.*replace=True"):
        ft.write_roster(setup, tmp_path / name)
    assert (tmp_path / name).read_bytes() == content
    ft.write_roster(setup, tmp_path / name, replace=True)
    assert ft.read_roster(tmp_path / name) == setup


@both_kinds
def test_one_battle_may_be_written_over_another(tmp_path, name):
    (tmp_path / name).touch()
    reordered = replace(BORDER_STATION, ships=(BORDER_STATION.ships[1], *BORDER_STATION.ships[::2]))
    reordered = replace(reordered, groups=tuple(g for g in reordered.groups if g.name not in ("Second Wave", "Guard")))
    for setup in (BORDER_STATION, FOUR_FLEETS, BORDER_STATION, reordered):
        ft.write_roster(setup, tmp_path / name)
        assert ft.read_roster(tmp_path / name) == setup


@both_kinds
@pytest.mark.parametrize("seed", range(15))
def test_any_run_of_edits_is_saved_and_every_note_survives(name, seed):
    rng = Random(seed)
    content = CLUB.encode() if name == "r.csv" else saved(workbook(Roster=CLUB))
    for step in range(4):
        setup = setup_of(content, name)
        ship, group = rng.choice(setup.ships), rng.choice(setup.groups)
        setup = rng.choice(
            [
                without(setup, ship.name),
                amended(setup, ship.name, hull=50 + step, ftl=False),
                amended(setup, ship.name, name=f"Renamed {step}", group=group.name),
                replace(setup, ships=(ft.Ship(f"New {step}", group.name, 9, 9, 4), *setup.ships)),
                replace(setup, groups=tuple(replace(g, engage=step) if g is group else g for g in setup.groups)),
            ]
        )
        content = updated_roster(setup, content, name).content
        found = setup_of(content, name)
        assert sorted((s.hull, s.ftl, s.points) for s in found.ships) == sorted(
            (s.hull, s.ftl, s.points) for s in setup.ships
        )
    text = content if name == "r.csv" else repr(list(load_workbook(io.BytesIO(content)).active.values)).encode()
    assert all(note in text for note in (b"Club night", b"flagship", b"borrowed", b"repainted", b"Grand total"))
