from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook.core import Hex
from rulesbook.galleons.battle.allowances import limits
from rulesbook.galleons.battle.bombing import Drop
from rulesbook.galleons.battle.charts import chart
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.deployment import preparations
from rulesbook.galleons.battle.setup import Station, Vessel, engagement, position
from rulesbook.galleons.battle.ships import BATTERY
from rulesbook.galleons.boards.telling import goal


@pytest.mark.parametrize("basic", [False, True])
def test_bombs_are_offered_only_with_the_advanced_rules(basic):
    ships = ship("Reliant", "British", chart("city").city[0]), ship("Endtime", "Martian", (2, 2))
    game = rb.new_game("galleons", position(*ships, map="city", mission="slash", begin="move", basic=basic))
    assert any(isinstance(action, Drop) for action in game.legal_actions()) != basic


def test_a_stationed_kite_turns_out_of_the_wind_and_stays_where_she_is():
    setup = engagement({"Martian": Vessel("Swiftwood", station=Station(5, 6, facing=2)), "British": "Aphid"})
    game = rb.play_out(rb.new_game("galleons", setup, dice=[3]), move_limit=1)
    kite = game.view("Martian").units["Swiftwood"]
    assert kite.hex == Hex.at(5, 6) and kite.facing != game.view("Martian").wind == 2


def test_a_battery_stands_on_the_land_in_any_mission():
    fleets = {"British": "Aphid", "Martian": ["Hullcutter", Vessel("Rod Gun", kind=BATTERY)]}
    game = rb.new_game("galleons", replace(engagement(fleets, map="highland"), mission="thieves"), seed=1)
    battle = rb.play_out(game, move_limit=6).view("Martian")
    battery = battle.units["Rod Gun battery"]
    assert battery.altitude == battle.chart.heights[battery.hex]


@pytest.mark.parametrize(
    ("station", "told"), [(Station(27, 0), "column of Hullcutter"), (Station(3, 3, altitude=5), "her ceiling is High")]
)
def test_a_station_that_cannot_be_held_is_refused(station, told):
    with pytest.raises(rb.BadInput, match=told):
        rb.new_game("galleons", engagement({"British": "Aphid", "Martian": Vessel("Hullcutter", station=station)}))


def borrowing(mission, fleets):
    return rb.new_game("galleons", replace(engagement(fleets), mission=mission), seed=1)


def test_one_merchant_of_the_first_side_has_the_passenger_and_one_way_out_on_any_map():
    ours = [Vessel("Warm Winds", name, merchant=True, station=Station(1, 5)) for name in ("Dove", "Wren")]
    game = borrowing("incident", {"Guild": [*ours, "Aphid"], "Corsairs": Vessel("Hamburg", merchant=True)})
    battle = game.view("Guild")
    assert [name for name, unit in battle.units.items() if unit.passenger] == ["Dove"]
    assert goal(battle).startswith("Guild: get Dove and her passenger off the east edge")
    assert limits(battle, battle.units["Dove"]).way_out == "east" and preparations(battle) == []


def test_a_borrowed_pitched_battle_keeps_its_authors_crews_and_names_no_triumph():
    game = borrowing("pitched", {"Guild": "Aphid", "Corsairs": [Vessel("Hullcutter", quality="Green"), "Swiftwood"]})
    battle = rb.play_out(game, move_limit=2).view("Corsairs")
    assert battle.side == "Corsairs" and preparations(battle) == []
    assert goal(battle) == "A side that loses half its ships is beaten."
