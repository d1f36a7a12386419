"""The widgets that hand a craft on to each other."""

import pytest
from rulesbook_widgets import PlayPanel
from rulesbook_widgets.battlespace import LedgerBook, ShipDesigner, VoyagePlanner

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.operations.homecoming import Homecoming
from rulesbook.battlespace.rules import BATTLE
from rulesbook.core.files import Document, read_document
from rulesbook.core.keeping import readers_folder, saved_work
from rulesbook.core.scenario import Briefing, Scenario
from tests.player import Player

BRAWL = bs.scenario(
    {
        "Red": bs.unit("Overlord", (5, 5), "south", 0, "Foe"),
        "Blue": bs.unit("Overlord", (5, 8), "north", 0, "Friend"),
    },
    size=(12, 12),
    turn_limit=2,
)
FILE = Scenario(BATTLE, BRAWL, Briefing("Brawl", "Two turns.", "Keep Friend alive."), {"debris": True})


def finish(panel):
    """Play the battle out, and press the ending's button."""
    rb.play_out(panel.game)
    Player.at(panel).press("To the repair ledger")
    return panel.annex.shown


def choose_the_brawl(choice):
    FILE.save(readers_folder() / "brawl.json")
    choice.battle.value = "A scenario file of your own"
    choice.side.value = "Blue"
    choice.place.label = "replaces Friend"


def ledgers():
    return [kept.name for kept in saved_work() if kept.kind == LedgerBook.kind]


def test_a_design_goes_through_a_scenario_file_into_a_new_ledger_once():
    designer = ShipDesigner()
    designer.show(bs.construction.BLUEPRINTS["Frigate"])
    choose_the_brawl(designer.choice)
    designer.battle_button.click()
    game = designer.panel.game
    assert game.options.debris and game.briefing[:3] == ("Brawl", "Two turns. Frigate serves in place of Friend.", "")
    assert designer.panel.sitting.viewer == "Blue"
    book = finish(designer.panel)
    assert book.ledger.craft.armor == game.view("Blue").units["Frigate"].craft.armor
    before = book.ledger
    assert finish(designer.panel) is book and book.ledger == before and ledgers() == ["Frigate"]


def test_the_designer_says_why_a_ship_cannot_serve():
    designer = ShipDesigner()
    choice = designer.choice
    assert len(choice.battle.options) == len(rb.scenarios("battlespace")) + 2
    choice.battle.index = len(choice.battle.options) - 2
    assert "single fighters" in choice.message.value
    choice.battle.value = "Planetary Assault"
    choice.place.label = "replaces Resolute"
    designer.battle_button.click()
    assert "Picket has no bay for Mech 3" in designer.message.value and designer.panel is None
    choice.battle.value = "A scenario file of your own"
    choice.take(Document("cut.json", FILE.encode()[:-40]))
    assert "cut.json" in choice.message.value
    choice.take(Document("brawl.json", FILE.encode()))
    assert choice.side.options == ("Red", "Blue") and not choice.message.value


def test_a_reopened_battle_of_stock_craft_goes_into_a_ledger_that_exists(tmp_path):
    old = LedgerBook("Overlord", seed=1)
    old.run_week()
    panel = PlayPanel(rb.new_game("battlespace", BRAWL, seed=1))
    rb.play_out(panel.game).save(tmp_path / "over.json")
    book = finish(PlayPanel.of_file(read_document(tmp_path / "over.json")))
    assert ledgers() == ["Overlord"] and book.arrivals.craft.options == ("Foe (Red)", "Friend (Blue)")
    book.arrivals.into.index = 1
    book.arrivals.button.click()
    assert len(book.ledger.weeks) == 1 and book.ledger.to_repair and ledgers() == ["Overlord"]
    assert book.ledger.craft.armor == panel.game.view("Red").units["Foe"].craft.armor


def test_a_table_with_no_tools_about_it_has_no_such_button():
    player = Player(rb.new_game("battlespace", BRAWL, seed=1))
    rb.play_out(player.game)
    assert player.frame.curtain and "To the repair ledger" not in player.html


def test_a_ledgers_ship_fights_as_it_is_and_comes_back_to_the_same_ledger():
    book = LedgerBook("Cameron", seed=1)
    book.mark("radar")
    choose_the_brawl(book.departures.choice)
    book.departures.battle_button.click()
    panel = book.departures.annex.shown
    assert panel.game.view("Blue").units["Cameron"].craft == book.ledger.craft
    assert finish(panel) is None and book.ledger.craft.damage("radar") == 1
    assert book.ledger.craft.armor == panel.game.view("Blue").units["Cameron"].craft.armor
    assert len(book.ledger.outings) == 1 and ledgers() == ["Cameron"]


@pytest.mark.parametrize("own", ["Picket", "Hunter"])
def test_a_voyage_is_made_and_ends_in_the_ledger(own):
    planner = VoyagePlanner(bs.construction.BLUEPRINTS[own], seed=2)
    planner.form.lists["DropShip damage"].add_button.click()
    planner.go_button.click()
    planner.ledger_button.click()
    book = planner.annex.shown
    assert book.ledger.craft.name == own and ("landing gear" in book.ledger.to_repair) == (own == "Picket")
    assert (book.ledger.craft.fuel < book.ledger.craft.design.fuel) == (own == "Picket")
    book.refuel_button.click()
    assert book.ledger.craft.fuel == book.ledger.craft.design.fuel


def test_a_reopened_battle_offers_first_the_ledger_that_its_ship_left(tmp_path):
    home = LedgerBook("Cameron", seed=1)
    home.mark("radar")
    choose_the_brawl(home.departures.choice)
    home.departures.battle_button.click()
    rb.play_out(home.departures.annex.shown.game).save(tmp_path / "over.json")
    book = finish(PlayPanel.of_file(read_document(tmp_path / "over.json")))
    book.arrivals.craft.value = "Cameron (Blue)"
    book.arrivals.button.click()
    assert book.drafts.keeper.path == home.drafts.keeper.path and len(book.ledger.outings) == 1


def test_a_ship_that_has_been_captured_does_not_come_home():
    book = LedgerBook("Union", seed=1)
    book.departures.battle_button.click()
    before = book.ledger
    prize = bs.operations.Return(before.craft, before.craft.with_damage("radar"), "a raid (no. 1)", "Enemy", 0, True)
    book.receive(Homecoming([prize], "Yours"))
    assert book.ledger == before and "did not come back" in book.arrivals.message.value


def test_a_short_crew_is_told_what_to_do():
    assert "Set Engineers to 3, or" in LedgerBook("Merchant").outlook.value
    assert "(part house)" in (told := LedgerBook("Union").outlook.value) and "Set Engineers" not in told
    designer = ShipDesigner()
    assert "add engineers" not in designer.summary.value
    designer.form.controls["engineers"].value = 2
    assert "add engineers" in designer.summary.value


def test_the_ledger_says_what_broken_quarters_will_cost_in_battle():
    book = LedgerBook(bs.new_craft("Union").with_damage("crew quarters"), seed=1)
    book.run_week()
    assert "adds 7 to each to-hit" in book.outlook.value
