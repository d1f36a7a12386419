"""The campaign, played with chosen dice."""

from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core.hexes import Hex
from tests.galleons.positions import GALLEY, move, new

CITIES, LANDS = sg.atlas().cities, sg.atlas().lands
BORDER = Hex.at(9, 15)  # a day's row from Parhoon, in the Neutral Southeast
SHIP = "Your Clearsight"


def fitted_out(funds=30_000, **options):
    game = new(sg.CampaignSetup(funds=funds), dice="typed", **options)
    return game.do(sg.Commission("Clearsight"))


def first_move(game):
    while game.state.battle.job.step != "move":
        game.do(game.legal_actions()[0], rest=3)
    return game


def with_a_merchant_taken(*orders, **options):
    game = fitted_out(**options).do(sg.Sail(BORDER), 1, 5)
    for order in (sg.RollWind(), sg.Deploy(), sg.Deploy(), *orders):
        game.do(order, rest=3)
    while game.state.battle:
        game.do(rb.advise(game).action if game.to_act == "Captain" else game.legal_actions()[0], rest=5)
    return game


def on_foot(**options):
    game = first_move(fitted_out(**options).do(sg.Sail(BORDER), 1, 5))
    return game.do(move(SHIP, "dive", "dive", "dive", "crash-land"))


def test_the_advance_buys_only_a_martian_ship_with_a_green_crew():
    game = new("red-captains", seed=1)
    assert game.refused(sg.Commission("Aphid")) == "Getting Started"
    assert game.refused(sg.Commission("Hullcutter")) == "Money"
    game.play(sg.Commission(replace(sg.stock("Small Bird"), name="Mine")))
    assert (game.state.money, game.state.ship.quality, game.state.land.city) == (30_000 - 18_240, "Green", "Parhoon")


def test_a_days_cruise():
    here = Hex.at(10, 10)
    assert [max(map(here.distance, sg.in_a_day(drive, here))) for drive in ("steam", "galley")] == [3, 2]
    columns = [place.column - here.column for place in sg.in_a_day("kite", here)]
    assert (min(columns), max(columns)) == (-2, 4)
    assert fitted_out().refused(sg.Sail(CITIES["Umbra"])) == "Campaign Movement"


def test_the_house_map_fits_the_rules():
    assert len(LANDS) == 20 * 25 and sg.days_between("steam", "Umbra", "Syrtis Major") == 5
    assert {place for place, land in LANDS.items() if land.territory == "Shastapsh"} == set(
        CITIES["Shastapsh"].within(1)
    )
    assert all(LANDS[CITIES[name]].is_haven for name in ("Parhoon", "Gorovaan", "Thoth", "Umbra", "Moeris Lacus"))
    assert LANDS[CITIES["Crocea"]].standing == "neutral" and LANDS[CITIES["Oenotria"]].standing == "hostile"
    assert min(CITIES, key=lambda name: CITIES[name].row) == "Polodar"


def test_patrolling_raises_the_chance_of_an_encounter():
    game = fitted_out().do(sg.Patrol()).do(sg.Sail(BORDER), 2)
    assert game.state.battle is None
    battle = game.do(sg.Patrol(), 2, 4, 3).state.battle
    assert [(it.design.name, it.quality) for it in battle.fleet("Enemy")] == [
        ("Hullcutter", "Trained"),
        ("Warm Winds", "Green"),
    ]


def test_a_pirate_may_have_a_prize_in_tow():
    battle = fitted_out().do(sg.Sail(Hex.at(5, 15)), 1, 6, 2).state.battle
    pirate, prize = battle.fleet("Enemy")
    assert (pirate.high_martian, pirate.tow, prize.hex) == (True, prize.name, pirate.hex)


def test_a_tug_and_her_tow_cannot_be_set_up_apart():
    game = fitted_out().do(sg.Sail(Hex.at(5, 15)), 1, 6, 2).do(sg.RollWind(), 1)
    assert game.offered == [sg.Deploy()]


def test_a_prize_is_sold_with_her_cargo_and_the_crew_improves():
    game = with_a_merchant_taken()
    assert [prize.design.name for prize in game.state.prizes] == ["Warm Winds"]
    game.do(sg.Sail(CITIES["Parhoon"]))
    assert game.state.quality == "Trained"
    assert game.refused(sg.Auction(buy=True)) == "Money"
    assert game.do(sg.Auction(), 3).state.money == 1000 + 112_800 // 20 + 170 * 3 * 10


def test_a_prize_may_be_bought_and_is_repaired_only_at_parhoon():
    game = with_a_merchant_taken(funds=100_000).do(sg.Sail(Hex.at(10, 17)), rest=6).do(sg.Sail(CITIES["Meepsoor"]))
    game.do(sg.Auction(buy=True), 1)
    assert (game.state.ship.design.name, game.state.money) == ("Warm Winds", 71_000 - 56_400 + 5640 + 1700)
    assert game.refused(sg.Repair()) == "Money"


def test_what_she_has_lost_is_carried_home_and_made_good_for_money():
    game = with_a_merchant_taken(sg.SetMines(SHIP), sg.CutMines(SHIP))
    game.do(sg.Sail(CITIES["Parhoon"])).do(sg.Auction(), 1)
    before = game.state.money
    assert game.do(sg.Repair()).state.money == before - 200 and game.state.ship.stores == {"mines": 2}
    assert game.do(sg.Refit(replace(sg.stock("Clearsight"), marines=12))).state.money == before - 240


def test_the_repair_bill():
    ship = sg.ship(GALLEY, hull_hits=4, screws=1)
    ship = sg.proving_ground(ship, "Light", rb.rolls(5, 4)).ship
    assert sg.repair_bill(ship) == {"hull": 4 * 20_000 // 16 // 10, "propulsion": 800, "Light (port)": 200}


@pytest.mark.parametrize(
    ("quality", "losses", "prize", "rolls", "after"),
    [
        ("Green", 4, True, (), "Trained"),
        ("Green", 5, True, (1,), "Green"),
        ("Trained", 10, True, (3,), "Crack"),
        ("Crack", 20, True, (), "Crack"),
        ("Crack", 4, False, (), "Crack"),
        ("Crack", 10, False, (2,), "Trained"),
        ("Green", 20, False, (), "Green"),
    ],
)
def test_experience(quality, losses, prize, rolls, after):
    assert sg.quality_after(quality, 30, losses, prize, rb.rolls(*rolls)) == after


def test_a_trek_starts_where_she_came_down_and_ends_in_a_friendly_city():
    game = on_foot()
    assert (game.state.trek.men, game.state.ship, list(game.legal_actions())) == (51, None, [sg.March(BORDER)])
    game.do(sg.March(BORDER), 4)  # lost
    assert game.refused(sg.March(BORDER.step(4))) == "An Epic Trek"
    game.do(sg.March(BORDER), 6, 2, 3, 3)  # attacked: 2 from each of 8 sixes, and one of the other 3
    assert (game.state.trek.men, game.state.trek.weeks) == (34, 2)
    game.do(sg.March(BORDER.step(4)), 1).do(sg.March(CITIES["Parhoon"]))
    assert game.state.job.step == "yard"
    assert game.do(sg.Retire()).outcome.winner == "Enemy"


def test_a_trek_longer_than_the_time_limit_is_the_true_victory():
    game = on_foot(weeks=1).do(sg.March(BORDER), 1).do(sg.March(BORDER.step(4)), 1)
    assert game.do(sg.March(CITIES["Parhoon"])).outcome.winner == "Captain"


def test_a_party_found_on_a_canal_is_taken_to_the_nearest_city():
    game = on_foot().do(sg.March(BORDER), 1).do(sg.March(BORDER.step(4)), 1)
    assert game.do(sg.March(Hex.at(8, 17)), 2).state.job.step == "yard"


def test_a_money_goal_ends_the_campaign():
    game = with_a_merchant_taken(goal=7000).do(sg.Sail(CITIES["Parhoon"]))
    assert game.do(sg.Auction(), 1).outcome.winner == "Captain"


def test_a_campaign_saves_in_the_middle_of_a_battle(tmp_path):
    game = first_move(fitted_out().do(sg.Sail(BORDER), 1, 5))
    game.save(tmp_path / "campaign.json")
    assert rb.load(tmp_path / "campaign.json").now.state == game.state


def test_a_kite_makes_three_hexes_across_the_wind_and_needs_five_days_from_umbra():
    here = Hex.at(10, 10)
    assert {place.row for place in sg.in_a_day("kite", here) if place.column == 10} == {7, 8, 9, 11, 12, 13}
    assert sg.days_between("kite", "Umbra", "Syrtis Major") == 5


def damaged(game, **damage):
    """As if she had come out of a battle so."""
    for entry, value in damage.items():
        setattr(game.state.ship, entry, value)
    return game


def test_a_ship_with_no_speed_limps_a_hex_a_day():
    game = damaged(fitted_out().do(sg.Sail(CITIES["Syrtis Major"])), screws=5)
    assert {order.hex.distance(game.state.hex) for order in game.offered if isinstance(order, sg.Sail)} == {1}


def test_at_parhoon_repairs_come_before_sailing_or_a_new_ship():
    game = damaged(fitted_out(funds=60_000), hull_hits=6)
    assert [game.refused(order) for order in (sg.Commission("Small Bird"), sg.Sail(BORDER))] == ["Money"] * 2
    assert all(isinstance(rb.advise(game, player).action, sg.Repair) for player in ("standard", "naive"))
    assert game.do(sg.Repair()).why_not(sg.Commission("Small Bird")) is None


def test_a_captain_who_cannot_pay_for_repairs_may_still_sail():
    assert damaged(fitted_out(funds=29_000), hull_hits=6).why_not(sg.Sail(BORDER)) is None


def test_the_price_of_repairs_is_kept_back_from_a_bid_at_auction():
    game = with_a_merchant_taken(funds=29_000 + 56_400).do(sg.Sail(CITIES["Parhoon"]))
    assert game.why_not(sg.Auction(buy=True)) is None
    assert damaged(game, hull_hits=1).refused(sg.Auction(buy=True)) == "Money"


def test_a_prize_taken_on_patrol_at_a_northern_city_earns_experience():
    game = fitted_out()
    game.state.hex = CITIES["Umbra"]
    game.do(sg.Patrol(), 1, 6)
    while game.state.battle:
        game.do(rb.advise(game).action if game.to_act == "Captain" else game.legal_actions()[0], rest=5)
    assert game.state.quality == "Trained" and "Home with 1 prize," in game.told


def test_the_captain_starts_in_range_of_the_enemy_and_more_than_a_move_from_any_edge():
    game = fitted_out().do(sg.Sail(BORDER), 1, 5).do(sg.RollWind(), 1).do(sg.Deploy())
    places = {order.hex for order in game.offered if isinstance(order, sg.Place)}
    assert len(places) > 6 and {place.distance(game.state.battle.find("Warm Winds").hex) for place in places} == {4}
    assert all(7 <= place.row <= 13 and 7 <= place.column <= 19 for place in places)


def test_a_ship_with_a_low_ceiling_starts_clear_of_the_hills():
    game = damaged(fitted_out(), hull_hits=8)
    game.state.hex = Hex.at(5, 12)
    game.do(sg.Patrol(), 1, 4, 1)
    battle = game.do(sg.RollWind(), 1).do(sg.Deploy()).state.battle
    places = {order.hex for order in game.offered if isinstance(order, sg.Place)}
    assert battle.map == "highland" and battle.find(SHIP).altitude == 2
    assert max(battle.chart.heights[place] for place in places) < 2


def with_the_merchant_boarded(**options):
    """She has been taken, and her escort is still flying."""
    game = first_move(fitted_out(**options).do(sg.Sail(BORDER), 1, 4, 3))
    prize = game.state.battle.units["Warm Winds"]
    prize.side, prize.team, prize.taken, prize.merchant = "Captain", "Captain", 1, False
    prize.crew = {"deckhands": 2}
    return game, prize


def test_a_prize_that_is_still_his_when_the_ships_part_goes_home_with_him():
    game, _ = with_the_merchant_boarded(turn_limit=1)
    game.until("cruise", rest=3)
    assert ([prize.design.name for prize in game.state.prizes], game.state.ship.men) == (["Warm Winds"], 53)


def test_an_encounter_with_no_turn_limit_ends_in_a_lull_and_the_cruise_goes_on():
    game = first_move(fitted_out(turn_limit=None).do(sg.Sail(BORDER), 1, 4, 3)).until("cruise", rest=3)
    assert "30 turns have passed with no lasting harm done" in game.told and game.state.ship


@pytest.mark.parametrize(("in_tow", "prizes", "men"), [(True, 1, 53), (False, 0, 51)])
def test_a_captain_who_leaves_keeps_only_the_prize_and_men_that_leave_with_him(in_tow, prizes, men):
    game, prize = with_the_merchant_boarded()
    battle = game.state.battle
    battle.units[SHIP].hex, battle.units[SHIP].facing = Hex.at(13, 0), 0
    battle.helm = battle.helm._replace(hex=Hex.at(13, 0), facing=0)
    if in_tow:
        battle.remove(prize, "left")
    game.do(move(SHIP, "leave"), rest=3).until("cruise", rest=3)
    assert (len(game.state.prizes), game.state.ship.men) == (prizes, men)


def test_a_ship_that_is_left_helpless_on_the_ground_is_lost():
    game = first_move(fitted_out().do(sg.Sail(BORDER), 1, 1, 3))
    own = game.state.battle.units[SHIP]
    own.altitude, own.screws = 0, 5
    assert game.do(move(SHIP, "halt"), rest=3).state.trek.men == 51


def test_designs_of_your_own_join_the_draw_of_enemies():
    setup = sg.CampaignSetup(enemies=(("Warship", GALLEY),))
    game = new(setup, dice="typed").do(sg.Commission("Clearsight")).do(sg.Sail(BORDER), 1, 1, 5)
    assert [ship.design for ship in game.state.battle.fleet("Enemy")] == [GALLEY]
    with pytest.raises(rb.BadInput, match="Warship"):
        sg.CampaignSetup(enemies=(("Warshop", GALLEY),))


def test_a_captain_too_poor_for_any_class_is_told_so():
    assert "buys none" in new(sg.CampaignSetup(funds=1000), seed=1).prompt
    assert "Order one" in new("red-captains", seed=1).prompt


def test_a_campaign_that_begins_midway_counts_her_missing_men_and_is_saved(tmp_path):
    own = sg.ship("Sky Runner", quality="Trained")
    own.crew = own.crew | {"manoeuvring crew": 6}
    game = rb.new_game("galleons", sg.CampaignSetup(midway=sg.Midway(BORDER, own, (sg.ship("Small Bird"),))), dice=[3])
    game.save(tmp_path / "midway.json")
    assert rb.load(tmp_path / "midway.json").view("Captain") == game.view("Captain")
    game.play(sg.Sail(CITIES["Parhoon"]))
    assert "Home with 1 prize, and 10 of 32 men lost. The crew was Trained, and is Crack." in str(game.log)


def test_a_campaign_may_begin_on_foot_but_needs_a_ship_or_men_on_the_map():
    game = rb.new_game("galleons", sg.CampaignSetup(midway=sg.Midway(BORDER, on_foot=7)))
    assert list(game.legal_actions()) == [sg.March(BORDER)] and game.view("Captain").trek.men == 7
    for wrong in ({"at": BORDER}, {"at": Hex.at(40, 40), "on_foot": 1}, {"at": BORDER, "on_foot": -1}):
        with pytest.raises(rb.BadInput):
            sg.Midway(**wrong)
