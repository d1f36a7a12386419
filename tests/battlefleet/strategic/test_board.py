"""The war, played through the table's gestures."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.boards.war.solar import world_at
from rulesbook.battlefleet.tactical.ships import Boxes
from rulesbook.tabletop import Bead
from tests.player import Player

A, M = bf.ARES, bf.MARTIANS
ENDINGS = "You won", "You lost", "You got away"
HOME_FLEET = bf.fleet(A, "Earth", catapults=3, miners=2, bases=6)
REBELS = bf.fleet(M, "Mars", catapults=4, bases=2)


def at(*fleets, you=A, computer="standard", options=None, dice="seeded", **position):
    position.setdefault("martian_worlds", ["Mars", "Ceres"])
    game = rb.new_game("battlefleet", bf.war_position(*fleets, **position), seed=1, dice=dice, **options or {})
    game.play(bf.Begin())
    return Player(game, you, computer)


def card(player):
    return {row.label: getattr(row, "text", "") for row in player.frame.card.rows}


def buttons(player):
    return [control.text for control in player.controls]


def test_a_fleet_is_sent_by_two_clicks_and_its_ships_are_dialled():
    player = at(HOME_FLEET, REBELS)
    assert player.order is None and player.frame.go.text == "Finish my orders" and not player.frame.orders.dials
    player.click("Ares at Earth")
    assert player.order is None and len(player.pane().spots) == 9
    player.click("Ceres")
    player.dial("catapults", 1)
    player.click(place="Vesta")
    assert player.frame.go.text == "Send 3 ships to Vesta" and "Finish my orders" not in buttons(player)
    player.go()
    [voyage] = player.game.view(A).voyages
    assert (voyage.ships, voyage.destination) == ((101, 201, 202), "Vesta") and player.order is None


def test_pointing_previews_the_turns_the_fuel_and_where_the_world_will_be():
    player = at(HOME_FLEET, REBELS, options={"burns": True})
    player.click("Ares at Earth")
    player.point("Ceres")
    assert player.tip == "Ceres: 2 turns 555 million km, no fuel. 5 ships, strength 16"
    beads = [shape for shape in player.frame.picture.accents["map"].ghost if isinstance(shape, Bead)]
    assert [bead.text for bead in beads] == ["1", "2"] and beads[-1].at == pytest.approx(world_at("Ceres", 4))
    player.click("Ceres")
    player.dial("burn", 4)
    assert "burns 4 fuel, leaving 8" in player.frame.orders.lines[1]


def test_a_task_force_changes_course_but_not_for_the_world_that_it_is_bound_for():
    player = at(HOME_FLEET, REBELS)
    player.game.play(bf.Send((101, 102), "Jupiter"))
    while player.game.view(A).turn < 3:
        player.go()
    player.click("A1")
    player.point("Jupiter")
    assert player.tip == "A1 is already bound for Jupiter. 8.61"
    player.click("Mars")
    assert player.order == bf.Send((101, 102), "Mars") and "A change of course" in player.tip


def test_an_agent_boards_from_the_fleets_card_and_a_hint_comes_with_its_dials():
    player = at(HOME_FLEET, REBELS, agents={801: "Earth"})
    player.click("Earth")
    player.press("Embark Agent 801")
    player.click("Ares at Earth")
    assert card(player)["Agents"] == "801 (2)" and "Land Agent 801" in buttons(player)
    draft = player.presenter.standing.decision.board.advised(bf.Send((101, 201), "Juno"))
    assert draft.picks == {"catapults": "1", "miners": "1", "_to": "Juno"}


def test_the_set_up_is_made_on_the_map():
    player = Player(rb.new_game("battlefleet", "war", seed=1), A)
    assert player.frame.briefing.title == "The War for Mars" and player.frame.go.text == "Take the usual set-up"
    player.point("Venus")
    assert player.tip.endswith("6.18")
    player.click("Vesta")
    player.go()
    player.click(218)
    player.click("Juno")
    player.dial("box", 2)
    player.go()
    view = player.game.view(A)
    assert view.agents[801].world == "Vesta" and view.forces[view.units[218].force].course.box == 2


def test_a_hopeless_attack_is_not_the_default():
    raider = bf.unit(101, M, "Earth")._replace(unfitted=True)
    player = at([raider], bf.fleet(A, "Earth", bases=6), you=M, phase="combat")
    assert player.frame.go.text == "Withdraw 1 ship to Mars" and "Stand and fight" in buttons(player)
    assert (
        at(bf.fleet(A, "Ceres", catapults=3), bf.fleet(M, "Ceres", bases=1), phase="combat").frame.go.text
        == "Stand and fight"
    )


@pytest.mark.parametrize("guard", [0, 2])
def test_surrender_takes_a_second_click_and_says_that_it_loses_the_war(guard):
    player = at(bf.fleet(A, "Mars", catapults=9), bf.fleet(M, "Mars", miners=guard, bases=2), you=M, phase="combat")
    move = player.frame.move
    player.press("Give up Mars")
    assert player.frame.move == move and player.frame.go.text == "Surrender Mars, and lose the war"
    player.go()
    assert player.frame.curtain.title == "You lost"


def test_a_forced_retreat_has_no_two_buttons_alike():
    dry = bf.unit(101, A, "Ceres")._replace(fuel=0)
    player = at([dry], bf.fleet(M, "Ceres", catapults=2, bases=1), phase="combat")
    player.press("More…")
    assert player.frame.go.text.startswith("Withdraw 1 ship") and len(set(buttons(player))) == len(buttons(player))


def test_a_battle_is_seen_from_close_to_and_a_loss_is_put_on_a_ship():
    player = at(bf.fleet(A, "Ceres", catapults=2, miners=3), bf.fleet(M, "Ceres", miners=5, bases=1), phase="combat")
    player.do("stops")
    player.go()
    assert any("rb-beam" in str(cue.page) for cue in player.cues) and "the attacker loses" in player.result
    assert player.pane().title == "The Battle of Ceres, roll 1"
    player.click(101)
    player.go()
    assert player.game.view(A).units[101].strength == 3


def test_the_odds_of_a_bid_allow_for_every_bid_of_the_enemy_and_say_so():
    player = at(agents={801: "Earth", 701: "Earth"}, phase="politics", computer=None)
    player.presenter.sitting.referee()
    player.press("Spend Political Points")
    player.press("Spend Political Points")
    player.press("2 points")
    assert "1 to 4" in card(player)["Odds"]
    assert dict(player.frame.orders.odds.chances) == pytest.approx(
        {"WORD neutrality": 6 / 24, "truce": 8 / 24, "assassin": 7 / 24, "WORD supports Ares": 3 / 24}
    )


def test_the_truce_table_is_put_in_words():
    player = at(agents={801: "Earth"}, phase="politics", dice=[2])
    player.go()
    assert card(player)["Die 1"] == "Martians may decline, site chosen by Martians"
    assert ("nobody may decline, talks at Earth", 1 / 3) in player.frame.orders.odds.chances


def test_an_assassins_target_is_picked_on_the_map():
    player = at(agents={701: "Mars", 702: "Ceres"}, phase="politics", dice=[3])
    assert player.frame.go.text == "Make no attempt"
    player.click(702)
    assert player.order == bf.Assassinate(702) and player.frame.orders.odds.chances[-1] == ("killed", 1 / 6)


def test_only_what_can_be_paid_for_is_offered_with_its_price():
    player = at(HOME_FLEET, phase="logistics", logistics=(4, 0))
    assert [text for text in buttons(player) if "Build" in text] == ["Build a miner for 3", "Build a transport for 4"]
    poor = at(HOME_FLEET, phase="logistics")
    assert "building" not in poor.game.prompt and "Build" not in poor.html


def test_the_fleet_status_chart_says_what_is_destroyed():
    wreck = bf.unit(101, A, "Earth")._replace(marked=Boxes(laser=1, burn=2))
    player = at([wreck], REBELS, tactical=True)
    player.click("Ares at Earth")
    assert "Laser boxes and 2 of" in card(player)["Unfit"]
    player.do("records")
    assert "major damage; destroyed: 1 of" in player.frame.sheet.body


def test_the_page_is_the_same_whatever_the_enemy_hides():
    pages = []
    for here, there in (({"catapults": 4}, {"miners": 1}), ({"miners": 1}, {"catapults": 4})):
        player = at(HOME_FLEET, bf.fleet(M, "Mars", **here), bf.fleet(M, "Ceres", **there))
        player.click("Martians at Mars")
        player.do("records")
        pages.append(player.html.replace(player.frame.moment, ""))
    assert pages[0] == pages[1] and "hidden ships" in pages[0]


def in_battle(dice="seeded"):
    fleets = bf.fleet(A, "Ceres", catapults=3), bf.fleet(M, "Ceres", catapults=2, bases=1)
    player = at(*fleets, phase="combat", tactical=True, dice=dice)
    player.press("Stand and fight")
    return player


def hand_over(player):
    player.press("Hand this battle")
    player.go()


def test_a_battle_inside_the_war_has_its_own_briefing_and_ending():
    player = in_battle()
    assert player.frame.briefing.title == "The Battle of Ceres" and dict(player.frame.briefing.paragraphs)["To win"]
    hand_over(player)
    assert player.frame.curtain.title in ENDINGS and player.frame.title == "The Battle of Ceres"
    player.press("Go on")
    assert player.pane().key == "map" and not player.frame.briefing and "Victory at Ceres" in player.result


def test_with_real_dice_a_battle_handed_over_can_be_rolled_in_one_click():
    player = in_battle(dice="typed")
    while player.game.waiting:
        player.go()
    hand_over(player)
    assert player.game.waiting
    player.press("Roll the rest for me")
    assert player.frame.go.text == "Go on" and player.frame.curtain.title in ENDINGS


def test_a_task_force_is_split_from_its_card_and_joined_by_a_click_on_the_other():
    player = at(HOME_FLEET, REBELS)
    player.game.play(bf.Send((101, 102, 103), "Jupiter"))
    while player.game.view(A).turn < 3:
        player.go()
    player.click("A1")
    player.press("Split off…")
    assert player.frame.go.text == "Put 2 ships under a new marker"
    player.go()
    player.click("A2")
    player.click("A1")
    assert player.frame.go.text == "Put 2 ships under A1"
    player.go()
    assert len(player.game.view(A).ships_in("A1")) == 3


def test_the_wars_ending_counts_the_units_that_each_side_lost():
    game = at(bf.fleet(A, "Mars", catapults=19), bf.fleet(M, "Mars", miners=2, bases=1), phase="combat").game
    while not game.outcome:
        game.play(game.legal_actions()[0])
    losses = {column.side: column.items for column in Player(game, A).frame.curtain.columns}
    assert {"Miner ×2", "Mars"} <= set(losses[M])


def test_raiders_who_slip_away_are_not_told_that_they_lost():
    player = in_battle()
    player.do("stops")
    while not player.frame.curtain:
        offers = player.presenter.standing.decision.board.offers.of(bf.Withdraw)
        if offers:
            player.presenter.standing.decision.choose(offers[-1])
        player.go()
    assert player.frame.curtain.title == "You got away"
