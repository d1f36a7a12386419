from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import load_workbook
from rulesbook_widgets import SavedWork
from rulesbook_widgets.ftcamp import Muster

from rulesbook.core.files import Document
from rulesbook.ftcamp.roster import new_roster
from rulesbook.ftcamp.scenarios import BORDER_STATION, FOUR_FLEETS
from tests.workbooks import calculated, saved, workbook

HEAD = "Player,Group,Ship,Points,Hull,Thrust"
BO = f"{HEAD}\nBo,Squadron,Lance,81,7,6".encode()
CLUB = f"{HEAD},Notes\nAda,Van,Pike,420,36,4,flagship\nBo,Picket,Warden,260,24,4"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(muster, content, name="forces.csv"):
    Path(name).write_bytes(content)
    muster.files.name.value = name
    muster.files.load_button.click()
    return muster


def save(muster, name):
    muster.files.name.value = name
    muster.files.save_button.click()
    return Path(name).read_bytes()


def enter(muster, rows, place, **values):
    for name, value in values.items():
        muster.form.lists[rows].lines[place].controls[name].value = value


def test_a_file_is_loaded_and_fought_and_a_bad_one_changes_nothing():
    muster = load(Muster(), new_roster(replace(BORDER_STATION, length=120), "good.xlsx"), "good.xlsx")
    assert "row 2, column D" in load(muster, f"{HEAD}\nA,B,C,many,1,1".encode()).files.message.value
    muster.battle_button.click()
    assert muster.panel.game.setup == replace(BORDER_STATION, length=120)


def test_a_typed_force_and_another_players_file_are_both_kept():
    muster = Muster()
    muster.form.lists["groups"].remove(2)
    muster.form.lists["ships"].remove(2)
    muster.form.controls["length"].value = 120
    load(muster, new_roster(load(Muster(), BO).design, "bo.csv"))
    assert [(s.name, s.group, s.points) for s in muster.design.ships] == [
        ("Lance (Blue)", "Squadron (Blue)", 420),
        ("Dart", "Reserve", 100),
        ("Lance (Bo)", "Squadron (Bo)", 81),
    ]
    assert muster.design.length == 120 and not muster.battle_button.disabled
    assert "Blue: the forces in the form are kept" in muster.notes.value


def test_players_files_add_up_and_a_players_new_file_replaces_their_old_one():
    muster = load(load(Muster(), BO), f"{HEAD}\nAda,Van,Pike,420,36,4".encode())
    load(muster, BO.replace(b"81", b"99"))
    assert [(ship.name, ship.points) for ship in muster.design.ships] == [("Pike", 420), ("Lance", 99)]
    assert "Bo: the forces in the form are replaced" in muster.notes.value


def test_a_whole_battle_takes_the_place_of_an_untouched_one():
    muster = load(Muster(), new_roster(FOUR_FLEETS, "a.csv"))
    assert muster.design == FOUR_FLEETS
    assert list(load(load(muster, CLUB.encode()), new_roster(BORDER_STATION, "a.csv")).design.alliances) == [
        "Blue",
        "Orange",
    ]


def test_two_players_may_type_the_same_name_for_a_ship():
    muster = Muster()
    enter(muster, "ships", 2, name="Lance")
    assert [ship.name for ship in muster.design.ships] == ["Lance (Blue)", "Dart", "Lance (Orange)"]


@pytest.mark.parametrize("name", ["draft.csv", "draft.xlsx"])
def test_a_draft_keeps_its_blank_group_and_its_table(name):
    muster = Muster()
    enter(muster, "ships", 2, group="")
    for field, value in {"length": 120, "width": 48, "space": "deep space", "orbit": "outer"}.items():
        muster.form.controls[field].value = value
    draft, content = muster.design, save(muster, name)
    assert load(Muster(), content, name).design == load(muster, content, name).design == draft
    assert draft.ships[2].group == "" and muster.battle_button.disabled


def test_what_is_left_out_is_listed_and_stays_in_the_workbook():
    content = saved(workbook(Roster=CLUB, Diary="six months of notes"))
    muster = load(Muster(), content, "club.xlsx")
    assert "Notes" in muster.notes.value and "Diary" in muster.notes.value and muster.notes in muster.children
    assert save(muster, "club.xlsx") == content
    enter(muster, "ships", 0, points=430)
    save(muster, "club.xlsx")
    book = load_workbook("club.xlsx")
    assert [cell.value for cell in book["Roster"][2]] == ["Ada", "Van", "Pike", 430, 36, 4, "flagship"]
    assert book["Diary"]["A1"].value == "six months of notes"


def test_a_change_that_would_cost_a_formula_can_be_saved_under_another_name():
    content = calculated(saved(workbook(Roster=CLUB.replace("420", "=2*6"))))
    muster = load(Muster(), content, "club.xlsx")
    enter(muster, "ships", 0, points=430)
    assert save(muster, "club.xlsx") == content and "row 2, column D holds a formula" in muster.files.message.value
    assert load(Muster(), save(muster, "new.xlsx")).design == muster.design
    assert "none of the notes or other sheets in club.xlsx" in muster.notes.value


def continued():
    first = SavedWork()
    first.saved.latest.button.click()
    return first.work


def downloaded(muster):
    sent = []
    muster.files.courier.download = lambda name, content: sent.append(content)
    muster.files.download_button.click()
    return load_workbook(BytesIO(*sent))


def test_a_continued_draft_knows_its_workbook_from_any_folder_and_saves_into_it(tmp_path, monkeypatch):
    enter(load(Muster(), saved(workbook(Roster=CLUB, Diary="notes")), "club.xlsx"), "ships", 0, points=430)
    assert continued().files.name.value == "club.xlsx"
    (tmp_path / "chapters").mkdir()
    monkeypatch.chdir(tmp_path / "chapters")
    muster = continued()
    muster.files.save_button.click()
    assert load_workbook(tmp_path / "club.xlsx")["Roster"]["D2"].value == 420
    muster.files.replace_button.click()
    book = load_workbook(tmp_path / "club.xlsx")
    assert [book["Roster"]["D2"].value, book["Roster"]["G2"].value] == [430, "flagship"]
    assert book["Diary"]["A1"].value == "notes"


def test_a_sheet_added_since_loading_is_in_the_download_and_the_save():
    muster = load(Muster(), saved(workbook(Roster=CLUB)), "club.xlsx")
    Path("club.xlsx").write_bytes(saved(workbook(Roster=CLUB, Diary="notes")))
    enter(muster, "ships", 0, points=430)
    copy = downloaded(muster)
    muster.files.save_button.click()
    assert "has changed since" in muster.files.message.value
    muster.files.replace_button.click()
    for book in (copy, load_workbook("club.xlsx")):
        assert (book["Roster"]["D2"].value, book["Diary"]["A1"].value) == (430, "notes")


def test_a_workbook_that_is_no_roster_is_never_saved_over():
    content, muster = saved(workbook(Diary="notes")), Muster()
    Path("diary.xlsx").write_bytes(content)
    save(muster, "diary.xlsx")
    muster.files.replace_button.click()
    assert Path("diary.xlsx").read_bytes() == content and "Save under another name" in muster.files.message.value


def test_a_download_keeps_an_uploads_other_sheets_or_says_that_it_cannot():
    muster = Muster()
    muster.files.take(Document("club.xlsx", saved(workbook(Roster=CLUB, Diary="notes"))))
    assert downloaded(muster).sheetnames == ["Roster", "Diary"] and muster.notes.value == ""
    later = continued()
    assert downloaded(later).sheetnames == ["Roster"]
    assert "none of the notes or other sheets in club.xlsx" in later.notes.value


@pytest.mark.parametrize("is_uploaded", [True, False])
def test_a_roster_put_together_from_files_is_kept_with_no_edit(is_uploaded):
    muster = Muster()
    for name, content in {"bo.csv": BO, "ada.csv": f"{HEAD}\nAda,Van,Pike,420,36,4".encode()}.items():
        if is_uploaded:
            muster.files.take(Document(name, content))
        else:
            load(muster, content, name)
    later = Muster()
    later.files.load(muster.drafts.keeper.path)
    assert [ship.name for ship in later.design.ships] == ["Lance", "Pike"] and later.files.name.value == "ada.csv"
