"""Designs, ledgers and rosters are kept as they are made."""

import json
from pathlib import Path

import pytest
from rulesbook_widgets import SavedWork
from rulesbook_widgets.battlespace import LedgerBook, ShipDesigner
from rulesbook_widgets.ftcamp import Muster
from rulesbook_widgets.galleons import Shipyard

import rulesbook as rb
from rulesbook.battlespace.operations import load_ledger
from rulesbook.core.files import Document
from rulesbook.core.keeping import saved_work

FIXTURES = Path(__file__).parents[1] / "fixtures"
TYPED = {"engineers": 6, "teams": 2, "yard": "dry dock", "hours": 60, "supervisor": 7}


def type_in(tool, values):
    for name, value in values.items():
        tool.form.controls[name].value = value
    return tool


@pytest.mark.parametrize(
    ("make", "values"),
    [
        (Shipyard, {"name": "../Gadfly", "hull_size": 9}),
        (ShipDesigner, {"name": "Half done", "armor": "20/fourteen"}),
        (Muster, {"length": 120}),
        (LedgerBook, TYPED | {"secondaries": -1}),
    ],
)
def test_work_in_progress_is_continued_from_the_first_screen(make, values):
    tool = make()
    assert saved_work() == []
    type_in(tool, values)
    first = SavedWork()
    first.saved.latest.button.click()
    assert type(first.work) is make and first.work.form.values == tool.form.values
    assert first.work.still_html() == tool.still_html()
    type_in(first.work, dict.fromkeys(values.keys() & {"hull_size", "length", "teams"}, 3))
    assert len(saved_work()) == 1


def test_opening_an_example_keeps_both_the_file_and_the_edits(tmp_path):
    yard, path = type_in(Shipyard(), {"name": "Mine"}), tmp_path / "mine.json"
    yard.files.save(path)
    yard.files.load(path)
    type_in(yard, {"name": "Mine, edited"})
    yard.example_button.click()
    assert yard.design.name != "Mine, edited"
    yard.files.save_button.click()
    assert json.loads(path.read_text())["name"] == "Mine" and "already exists" in yard.files.message.value
    yard.drafts.saved.list.value = next(kept.path for kept in saved_work() if kept.name == "Mine, edited")
    yard.drafts.saved.open_button.click()
    assert yard.design.name == "Mine, edited"


def test_starting_a_new_ledger_keeps_both_the_file_and_the_weeks(tmp_path):
    book, path = LedgerBook(), tmp_path / "ledger.json"
    book.files.name.value = str(path)
    book.run_week()
    book.files.save_button.click()
    book.run_week()
    book.start_button.click()
    book.files.save_button.click()
    assert len(load_ledger(path).weeks) == 1 and "already exists" in book.files.message.value
    book.drafts.saved.latest.button.click()
    assert len(book.ledger.weeks) == 2


@pytest.mark.parametrize("values", [TYPED, {"teams": 0}])
def test_a_ledger_opens_with_its_orders_and_its_dice(values, tmp_path):
    book, other = type_in(LedgerBook(), values), LedgerBook()
    book.mark("nose armor")
    book.first_job.value = "nose armor"
    book.files.save(tmp_path / "ledger.json")
    assert other.ledger.seed != book.ledger.seed
    other.files.load(tmp_path / "ledger.json")
    assert (other.form.values, other.first_job.value) == (book.form.values, "nose armor")
    book.run_week(), other.run_week()
    assert other.ledger == book.ledger and book.ledger.weeks


@pytest.mark.parametrize("make", [Shipyard, Muster])
def test_a_new_battle_leaves_the_last_on_offer(make):
    tool = make()
    tool.battle_button.click()
    tool.panel.play(rb.advise(tool.panel.game).action)
    state = tool.panel.game.now.state
    for _ in range(2):  # nobody moves in either of these
        tool.battle_button.click()
    tool.arena.last_battle.button.click()
    assert tool.panel.game.now.state == state
    later = make()
    later.battle_button.click()
    later.arena.last_battle.button.click()
    assert later.panel.game.now.state == state


@pytest.mark.parametrize("damage", [{"values": {"hull_size": "big"}}, {"values": {"mounts": 3}}, {"of": "ledger"}])
def test_a_damaged_draft_is_refused_and_changes_nothing(damage):
    yard = type_in(Shipyard(), {"name": "Mine"})
    before, draft = yard.form.values, json.loads(saved_work()[0].path.read_text())
    with pytest.raises(rb.FileError, match=r"draft\.json"):
        yard.files.take(Document("draft.json", json.dumps(draft | damage).encode()))
    assert yard.form.values == before


def test_the_fixtures_open():
    yard, ledger = Shipyard(), load_ledger(FIXTURES / "battlespace-ledger-v2.json")
    yard.files.load(FIXTURES / "draft-v1.json")
    assert (yard.design.name, yard.design.hull_size) == ("Gadfly", 9)
    assert (ledger.orders.engineers, ledger.orders.teams, ledger.seed, len(ledger.weeks)) == (6, 2, 5, 1)


@pytest.mark.parametrize(("make", "values"), [(Shipyard, {"name": "Mine"}), (LedgerBook, TYPED)])
def test_a_draft_remembers_its_files_name_but_an_uploaded_one_names_no_folder(make, values, tmp_path):
    tool, later, path = type_in(make(), values), make(), tmp_path / "mine.json"
    tool.files.name.value = str(path)
    (kept,) = saved_work()
    later.files.load(kept.path)
    assert later.files.name.value == str(path)
    later.files.take(Document("draft.json", kept.path.read_bytes()))
    assert later.files.name.value == "mine.json"


def test_opening_other_work_leaves_the_last_draft_as_it_was(tmp_path):
    other = type_in(Shipyard(), {"name": "Other"})
    other.files.name.value = "other.json"
    other.files.save(tmp_path / "other.json")
    for path in (other.drafts.keeper.path, tmp_path / "other.json"):
        yard = type_in(Shipyard(), {"name": "Mine"})
        draft = yard.drafts.keeper.path
        before = draft.read_bytes()
        yard.files.load(path)
        assert yard.design.name == "Other" and draft.read_bytes() == before
