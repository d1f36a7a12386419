from dataclasses import replace
from pathlib import Path

import pytest
from openpyxl import load_workbook
from rulesbook_widgets.ftcamp import Muster

from rulesbook import ftcamp as ft
from rulesbook.ftcamp.roster import new_roster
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
    muster = load(Muster(), new_roster(replace(ft.BORDER_STATION, length=120), "good.xlsx"), "good.xlsx")
    assert "row 2, column D" in load(muster, f"{HEAD}\nA,B,C,many,1,1".encode()).files.message.value
    muster.battle_button.click()
    assert muster.panel.game.setup == replace(ft.BORDER_STATION, length=120)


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
    muster = load(Muster(), new_roster(ft.FOUR_FLEETS, "a.csv"))
    assert muster.design == ft.FOUR_FLEETS
    assert list(load(load(muster, CLUB.encode()), new_roster(ft.BORDER_STATION, "a.csv")).design.alliances) == [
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
    assert "none of the notes in club.xlsx" in muster.notes.value
