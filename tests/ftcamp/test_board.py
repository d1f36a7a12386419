"""The plan, played by gestures."""

from random import Random

import pytest

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.tabletop import Grip, Piece, Shot
from tests.driver import Table
from tests.ftcamp.positions import at, battle, charge, craft, new_battle, run
from tests.player import Player

RESERVE = ft.Group("Reserve", "Blue", "in-system reserve"), ft.Ship("Dart", "Reserve", 100, 9, 6)
SUPPORT = ft.Group("Wing", "Blue", "main support", parent="Fleet"), ft.Ship("Dart", "Wing", 100, 9, 6)
SABRE = ft.Ship("Sabre", "Fleet", 100, 9, 3)


def grip(player):
    return next(mark.at for mark in player.pane().marks if isinstance(mark, Grip))


def shots(player):
    return [cue for cue in player.cues if "rb-callout" in str(cue.page)]


def test_an_edge_and_a_zone_are_picked_on_the_plan():
    player = Player(new_battle())
    player.click(place="west")
    assert player.frame.go.text == "Take the west edge"
    player.go()
    player.press("Play without drift")
    player.point(at=(95, 30))
    assert player.tip == "That point is in another side's share of the edge. 1.2"
    player.drag((2, 50))
    assert player.order == ft.ChooseZone("west", 50) and player.tip == "6 mu wide, centred on (0, 50)"
    player.go()
    assert craft(player.game, "Lance").at == (1, 50)


def test_an_entry_point_is_dragged_and_its_vector_picked():
    player = Player(at(new_battle(*RESERVE), "Set-up, entry points"))
    player.drag((30, 50))
    assert grip(player) == (30, 50)
    player.go()
    player.click(place=9)
    player.dial("speed", 2)
    player.go()
    assert player.game.state.forces["Reserve"].entry == ((30, 50), 9, 2)


def test_a_group_and_a_ship_of_one_name_are_two_pieces():
    base = ft.Group("Base", "Orange", "static"), ft.Ship("Reserve", "Base", 100, 9, 0)
    player = Player(at(new_battle(*RESERVE, *base), "Set-up, entry points"))
    assert len({piece.key for piece in player.pane().pieces}) == 2
    assert player.frame.card.note == "in-system reserve"


def test_an_entry_zone_shows_what_it_costs():
    player = Player(at(new_battle(*SUPPORT), "Set-up, entry zones"))
    player.point(at=(48, 71))
    assert "Success Points" in player.tip and player.tip.endswith("2.3")
    player.click(at=(57, 2))
    assert player.order == ft.EntryZone("Wing", 9) and "to arrive" in player.tip


def test_a_ship_is_placed_only_in_its_zone():
    player = Player(at(new_battle(), "Set-up, placing"), computer=None)
    name = player.frame.card.title
    player.point(at=(48, 36))
    assert "outside the zone" in player.tip
    x, y = craft(player.game, name).at
    player.drag((x + 2, y))
    player.go()
    assert craft(player.game, name).at == (x + 2, y)


def test_a_move_is_previewed_and_then_the_next_ship_comes_to_hand():
    player = Player(battle(SABRE))
    x, y = map(round, craft(player.game, "Lance").at)
    player.point(at=(x + 6, y))
    assert "Course 3, speed 6" in player.tip and "Starboard 3, speed +3 (thrust 4)" in player.tip
    assert any(isinstance(shape, Piece) for shape in player.frame.picture.accents["plan"].ghost)
    player.click(at=(x + 6, y))
    assert player.frame.go.text == "Move here" and "End orders" not in [it.text for it in player.controls]
    player.click(at=(x + 6, y))
    lance = craft(player.game, "Lance")
    assert (lance.course, lance.speed, player.frame.card.title) == (3, 6, "Sabre")


def test_a_move_that_was_reported_can_be_reported_again():
    player = Player(battle(SABRE).play(ft.Move("Lance", 40, 9)))
    player.click("Lance")
    player.drag((44, 9))
    player.go()
    assert craft(player.game, "Lance").bound_for == (44, 9)


def test_a_course_is_picked_and_the_arrow_dragged():
    player = Player(battle())
    x, y = craft(player.game, "Lance").at
    player.click(place=2)
    assert player.order == ft.Steer("Lance", 2, 4)
    player.drag((x - 20, y))
    assert player.order == ft.Steer("Lance", 9, 20) and grip(player) == (x - 20, y)
    player.drag((x, y - 5))
    assert "leaves the table" in player.tip


def test_the_dials_open_at_the_present_place_and_vector():
    player = Player(battle())
    player.press("Steer…")
    assert player.order == ft.Steer("Lance", 12, 4)
    player.press("Exact place…")
    assert player.order == ft.Move("Lance", 48, 5)


def test_a_tender_and_a_tug_are_ordered_from_their_cards():
    boats = (ft.Ship(f"Boat {n}", "Fleet", 9, 3, 8, ftl=False, aboard="Hive") for n in (1, 2, 3))
    player = Player(battle(ft.Ship("Hive", "Fleet", 99, 9, 2, bays=3, tug="military"), *boats))
    player.click("Hive")
    player.press("Tow Lance")
    assert craft(player.game, "Lance").tug == "Hive"
    player.press("Launch all")
    assert {"Boat 1", "Boat 2", "Boat 3"} <= {piece.key for piece in player.pane().pieces}


def test_a_click_on_an_enemy_only_looks():
    player = Player(battle())
    player.click("Warden")
    assert player.order is None and player.frame.card.title == "Warden"


def test_damage_is_marked_on_the_boxes_or_the_dial():
    player = Player(at(battle(), "Turn 1, combat"))
    assert player.frame.card.title == "Warden" and 'data-value="Hull box 3"' in player.html
    player.do("order", "Hull box 3")
    assert list(player.frame.card.rows[0].pencilled) == [0, 1, 2]
    player.do("order", "Hull box 3")
    assert craft(player.game, "Warden").damage == 3 and shots(player)
    player.do("order", "Hull box 5")
    assert player.order == ft.Damage("Warden", 2)
    player.press("Damage…")
    player.dial("boxes", 7)
    assert "it is destroyed" in player.frame.orders.lines[0]
    player.go()
    assert "Orange lost Warden" in player.result and "✕ Warden" in player.html


def test_a_jump_shows_its_odds_first_and_then_a_flash():
    game = charge(battle(rolls=[9]), 3)
    player = Player(game)
    player.press("Jump out")
    assert [result for result, _ in player.frame.orders.odds.chances] == ["Success", "Fail", "Damaged", "Destroyed"]
    player.go()
    player.go()
    jump = next(event for event in player.game.log if event.kind == "jump")
    effects = player.presenter.standing.decision.board.effects(jump, "plan")
    assert [shape.text for shape in effects if isinstance(shape, Shot)] == ["jump: Success"] and shots(player)


def test_a_scroll_that_is_due_is_marked_on_its_edge():
    game = battle().play(ft.Steer("Lance", 3, 2), ft.Done(), ft.Steer("Warden", 3, 2))
    player = Player(game, you="Orange")
    player.click(place="east")
    assert player.order == ft.Scroll("east") and "Chase Scroll" in player.tip


def test_a_fugitive_is_drawn_and_chased_and_the_ending_offers_the_chase():
    game = run(battle(), Lance=(48, -5)).play(ft.Damage("Warden", 3)).until(stage="giving chase")
    player = Player(game, you="Orange")
    assert "Lance (fleeing)" in player.html
    player.click("Lance")
    assert player.order == ft.Pursue("Warden", "Lance") and "30 mu behind" in player.tip
    player.go()
    assert "A chase battle is still to be fought: Warden after Lance." in player.html
    player.press("Play the chase of Lance")
    assert player.game.setup == ft.chase_battle(game.view("Blue")) and player.frame.side == "Orange"
    player.do("records")
    assert "7/10" in player.html


def test_secrets_are_not_sent_and_names_stay_text():
    game = at(new_battle(*RESERVE, ft.Ship("<img>", "Picket", 9, 9, 4)), "Set-up, entry points")
    player = Player(at(game.play(ft.EntryPoint("Reserve", 31, 53)), "Set-up, placing"), you="Orange")
    player.point("Reserve")
    player.do("records")
    assert not any(secret in player.html for secret in ("Dart", "(31, 53)", "<img>"))
    assert "&lt;img&gt;" in player.html and "Reserve" not in [piece.key for piece in player.pane().pieces]


def test_a_player_who_takes_every_marked_place_comes_to_the_end():
    player = Player(rb.new_game("ftcamp", "four-fleets", seed=1, turn_limit=2))
    while not player.game.outcome:
        if spots := player.pane().spots:
            player.click(place=spots[0].key)
        player.go()
        assert player.clicks < 100


def test_sides_keep_their_named_colours():
    groups = ft.Group("A", "Orange", engage=2), ft.Group("B", "Green")
    setup = ft.BattleSetup(groups, (ft.Ship("One", "A", 9, 9, 4), ft.Ship("Two", "B", 9, 9, 4)))
    player = Player(at(Table.new("ftcamp", setup, seed=1), "Turn 1, orders"))
    assert {it.key: it.colour for it in player.pane().pieces if it.key in ("One", "Two")} == {
        "One": "#f0a030",
        "Two": "#2fc397",
    }


@pytest.mark.parametrize("scenario", rb.scenarios("ftcamp"))
def test_every_position_of_a_random_battle_is_drawn_and_can_be_pointed_at(scenario):
    game, rng = rb.new_game("ftcamp", scenario, seed=2, turn_limit=6), Random(2)
    player = Player(game, computer=None)
    player.presenter.sitting.referee()
    while game.to_act:
        if pieces := player.pane().pieces:
            player.click(rng.choice(pieces).key)
        player.point(at=(rng.uniform(-5, 100), rng.uniform(-5, 75)))
        actions = game.legal_actions()
        order = rng.choice(actions) if rng.random() < 0.4 else actions[0]
        player.presenter.standing.decision.choose(player.presenter.standing.decision.board.advised(order))
        moment = player.frame.moment
        player.go()
        assert player.frame.moment != moment
    assert "Victory Points" in player.html
