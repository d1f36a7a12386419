"""The campaign on the table, played by gestures."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from rulesbook_widgets.galleons import CampaignMap

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from rulesbook.galleons.boards.campaign_picture import OWN
from rulesbook.presenter import Gesture
from rulesbook.study import odds
from rulesbook.tabletop import Bead
from tests.galleons.test_campaign import BORDER, CITIES, on_foot, with_a_merchant_taken
from tests.player import Player


def at_the_yard(seed=1, **setup):
    return Player(rb.new_game("galleons", sg.CampaignSetup(**setup), seed=seed))


def afloat(design="Clearsight", seed=1, **setup):
    game = rb.new_game("galleons", sg.CampaignSetup(**setup), seed=seed)
    game.play(sg.Commission(design))
    return Player(game)


def slip(player, name):
    return next(piece for piece in player.pane("yard").pieces if piece.told.startswith(name))


def facts(player):
    return {row.label: row.text for row in player.frame.card.rows if hasattr(row, "text")}


def state(player):
    return player.game.now.state


def test_a_ship_is_priced_and_previewed_before_she_is_built():
    player = Player(rb.new_game("galleons", "red-captains", seed=1))
    assert player.frame.briefing.title == "The Red Captains"
    player.click(slip(player, "Small Bird").key)
    assert (player.frame.go.text, player.frame.card.title) == ("Build the Small Bird: £18,240", "Small Bird")
    assert "leaves £11,760" in player.tip and state(player).ship is None
    player.go()
    assert facts(player)["Purse"].startswith("£11,760") and player.pane().key == "mars"


def test_a_ship_that_is_too_dear_says_so():
    player = at_the_yard()
    assert slip(player, "Hullcutter").is_faint
    player.click(slip(player, "Hullcutter").key)
    assert player.tip == "That costs £52,260, and you have £30,000. Money"
    assert player.order == sg.Commission("Clearsight")


def test_a_second_ship_names_the_one_that_she_replaces():
    player = afloat("Bloodrunner")
    player.press("Visit the slips")
    player.click(slip(player, "Small Bird").key)
    assert facts(player)["Replaces"] == "your Bloodrunner" and "you get nothing" in player.tip
    player.press("Cancel")
    assert (player.frame.card.title, player.pane().key, state(player).money) == ("Bloodrunner", "mars", 22_400)


def test_a_refit_is_priced_and_waits_for_the_blue_button():
    player = afloat()
    player.press("Refit…")
    player.dial("refit", "with liquid fire")
    assert player.frame.go.text == "Refit with liquid fire: £200" and state(player).money == 1_000
    player.go()
    assert (state(player).money, state(player).ship.design.liquid_fire) == (800, 1)


def test_a_refit_that_weighs_her_down_says_so():
    player = afloat("Small Bird")
    player.press("Refit…")
    assert player.frame.orders.lines == ["That leaves £11,660.", "Her ceiling falls to High."]


def test_repairs_that_are_owed_are_drawn_and_bar_a_voyage():
    game = rb.new_game("galleons", "red-captains", seed=1)
    game.play(sg.Commission("Sky Runner"))
    game.now.state.ship.hull_hits = 4
    player = Player(game)
    player.point(at=CITIES["Thoth"].centre)
    assert player.tip.startswith("Her damage must be repaired first")
    assert player.frame.go.text == "Repair everything: £500"
    player.go()
    assert state(player).ship.hull_hits == 0


def test_a_design_comes_from_a_file_and_her_name_stays_text(tmp_path):
    sg.save_design(replace(sg.stock("Bloodrunner"), name="<b>Mayfly"), tmp_path / "ship.json")
    player = at_the_yard()
    player.press("Build from a file")
    player.dial("design file", tmp_path / "none.json")
    assert not player.frame.go.is_enabled and "none.json" in player.frame.orders.lines[0]
    player.dial("design file", tmp_path / "ship.json")
    player.go()
    player.do("records")
    assert "Built the &lt;b&gt;Mayfly" in player.html and "22,400" in player.html and "<b>Mayfly" not in player.html


def test_a_captain_who_can_buy_no_class_is_not_retired_unasked():
    player = at_the_yard(funds=100)
    assert not player.presenter.standing.take_step() and player.frame.go.text == "Retire"


def test_a_day_is_previewed_with_the_engines_odds_and_sailed_by_the_blue_button():
    player = afloat()
    player.point(place=BORDER)
    assert player.tip.startswith("1 day to 0915 (steppe, Neutral Southeast) 17% chance")
    empty = odds(sg.Sail(BORDER).forecast(state(player)))["an empty sky"]
    assert dict(player.frame.orders.odds.chances)["nobody"] == pytest.approx(float(empty))
    player.click(place=BORDER)
    assert state(player).day == 1
    player.go()
    assert state(player).hex == BORDER


@pytest.mark.parametrize(("design", "drive"), [("Clearsight", "galley"), ("Bloodrunner", "kite")])
@pytest.mark.parametrize("city", ["Polodar", "Thoth", "Oenotria"])
def test_a_far_hex_is_reached_in_the_fewest_days(design, drive, city):
    player = afloat(design)
    player.click(at=CITIES[city].centre)
    nights, days = player.order.nights, sg.days_between(drive, "Parhoon", city)
    assert len(nights) == days and player.tip.startswith(f"{days} days to {city}")
    assert all(
        end in sg.in_a_day(drive, start) for start, end in zip((CITIES["Parhoon"], *nights), nights, strict=False)
    )
    assert sum(isinstance(shape, Bead) for shape in player.frame.picture.accents["mars"].ghost) == days - 1


def test_a_voyage_of_several_days_is_one_order():
    player = afloat()
    player.click(at=CITIES["Moeris Lacus"].centre)
    assert "Nobody is met" in player.tip
    player.go()
    assert (state(player).land.city, state(player).day) == ("Moeris Lacus", 4)
    player.press("Undo")
    assert state(player).day == 1


def test_an_encounter_ends_a_voyage_and_has_its_own_briefing_and_ending():
    player = afloat(seed=1)
    player.click(at=Hex.at(12, 13).centre)
    player.go()
    while not state(player).battle:
        player.press("Patrol for up to")
    assert player.frame.briefing.title.startswith("An encounter")
    nightfall = next(event for event in reversed(player.game.log) if event.text.startswith("Day "))
    assert player.frame.title == f"An encounter on day {nightfall.parts[0]}"
    met_at, day = state(player).hex, state(player).day
    while not player.frame.curtain:
        player.do("auto")
    assert player.frame.go.text == "Go on" and player.frame.curtain.rule == "Ship Encounters"
    player.go()
    assert (state(player).hex, state(player).day) == (met_at, day)


def test_a_click_on_her_own_ship_draws_a_patrol():
    player = afloat()
    player.click(OWN)
    assert player.order == sg.Patrol() and state(player).day == 1


def test_an_auction_shows_the_share_and_the_price():
    table = with_a_merchant_taken(funds=200_000)
    player = Player(table.do(sg.Sail(CITIES["Parhoon"]), rest=6))
    price = sg.auction_price(sg.stock("Warm Winds"))
    assert player.frame.go.text == "Sell her" and facts(player)["Share"].startswith(f"£{price // 10:,}")
    player.press(f"Buy her: £{price:,}")
    assert facts(player)["Replaces"] == "your Clearsight" and state(player).ship.design.name == "Clearsight"


def test_a_trek_is_walked_on_the_map():
    player = Player(on_foot().do(sg.March(BORDER), 2, rest=6))
    player.point(at=CITIES["Umbra"].centre)
    assert player.tip.startswith("You can go only to")
    assert "passage. Men left: 51" in player.result
    assert player.frame.card.title == "On foot" and len(player.pane().spots) == 6
    assert player.presenter.standing.decision.due.order.hex.distance(CITIES["Parhoon"]) == 1


def test_the_map_on_show_tells_of_a_hex_and_can_be_coloured_another_way():
    shown = CampaignMap()
    (pane,) = shown.easel.picture.panes
    x, y = shown.easel.viewer.camera(pane).pixel(CITIES["Shastapsh"].centre)
    list(shown.easel.answer(Gesture("click", pane=pane.key, x=x, y=y)))
    assert shown.easel.card.title == "Shastapsh"
    assert ("Meeting", "on 3 or less, or 6 on patrol", False) in shown.easel.card.rows
    assert ElementTree.fromstring(still := shown.still_svg()) is not None and len(still) < 40_000
    shown.layer.value = "territory"
    assert "Oenotria" in [name for _, name in shown.easel.picture.panes[0].legend]
