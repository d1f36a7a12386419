"""A battle on the table, by gestures."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core import Hex, Log
from rulesbook.galleons.battle.charts import COLUMNS
from rulesbook.study import odds
from rulesbook.tabletop import Hand, Line, Text
from rulesbook.tabletop.briefings import briefing
from tests.galleons.positions import GALLEY, armed, ours, theirs
from tests.player import Player

BATTLES = [name for name in rb.scenarios("galleons") if name != "red-captains"]


def at(begin, *ships, map="open", basic=False, **options):
    setup = sg.position(*ships, begin=begin, map=map, basic=basic)
    return Player(rb.new_game("galleons", setup, seed=1, **options), "Us", "naive")


def board(player):
    player.frame  # noqa: B018 - it catches up with the game
    return player.presenter.standing.decision.board


def unit(player, name="A"):
    return player.game.now.state.find(name)


def marked(player):
    return {spot.key for spot in player.pane().spots}


def point_at(player, column, row):
    player.point(at=Hex.at(column, row).centre)
    return player.tip


def reach(player, step):
    """Take the advice until the table asks about `step`."""
    while board(player).step != step:
        player.presenter.give(rb.advise(player.game).action)
        player.presenter.sitting.go_on()
    return player


def test_pointing_previews_a_course_and_two_clicks_fly_it():
    player = at("move", ours(), theirs(at=(15, 7), facing=3))
    assert Hex.at(13, 6) in marked(player) and Hex.at(13, 5) not in marked(player)
    player.point(place=Hex.at(13, 8))
    assert player.tip.startswith("2 of 4 points: Medium, facing") and "guns bear on B" in player.tip
    assert "enemy gun" in player.tip and player.order is None
    player.click(place=Hex.at(13, 8))
    assert unit(player).hex == Hex.at(13, 10) and player.frame.go.text == "Fly here"
    player.click(place=Hex.at(13, 8))
    assert unit(player).hex == Hex.at(13, 8)


def test_the_guns_that_a_preview_counts_are_those_that_can_then_fire():
    player = at("move", ours(), theirs(at=(15, 7), facing=3))
    player.click(place=Hex.at(13, 8))
    promised = int(board(player).tip(player.order)[1].split()[0])
    player.go()
    assert len({shot.gun for shot in player.game.now.state.shots if shot.ship == "A"}) == promised > 1


def test_the_facing_shows_her_broadside_unless_the_dial_is_turned():
    design = armed(GALLEY, ("Heavy", "starboard"), ("Heavy", "port"))
    player = at("move", ours(design), theirs("Warm Winds", at=(13, 6)))
    player.click(place=Hex.at(13, 8))
    assert "facing N " not in player.tip and "1 gun bears on B" in player.tip
    player.dial("facing", "N")
    assert "No shot" in player.frame.orders.lines[1]
    player.go()
    assert unit(player).facing == 0


def test_she_dives_by_herself_only_for_a_much_better_shot():
    near, far = (at("move", ours(altitude="High"), theirs(at=place, altitude="Low")) for place in ((14, 8), (2, 2)))
    assert "↓" in point_at(near, 13, 8) and "High" in point_at(far, 13, 8)


def test_climb_holds_for_every_hex_and_a_second_press_climbs_again():
    player = at("move", ours("Aphid", altitude="Low"), theirs(at=(2, 2)))
    player.press("↑ Climb")
    assert Hex.at(13, 6) in marked(player) and Hex.at(13, 5) not in marked(player)
    assert "cannot reach that hex at Medium" in point_at(player, 13, 5)
    player.press("↑ Climb")
    player.click(place=Hex.at(13, 8))
    player.go()
    assert (unit(player).hex, unit(player).altitude) == (Hex.at(13, 8), 4)


def test_a_hex_that_is_out_of_reach_says_why():
    player = at("move", ours(at=(15, 12), altitude="Low", lifters=2), theirs(at=(2, 2)), map="highland")
    assert point_at(player, 15, 3) == "That hex is 9 away, and A has 4 points. Movement"
    assert "The land there is at High" in point_at(player, 15, 9)
    assert "lifters are jammed" in player.frame.prompt.rest
    assert point_at(at("move", ours(rudder=2), theirs(at=(2, 2))), 14, 9).endswith("Rudder Jammed")


def test_she_lands_and_leaves_the_map_only_by_a_button_that_says_so():
    player = at("move", ours(altitude="Very Low"), theirs(at=(2, 2)))
    player.press("↓ Land")
    assert player.frame.go.text == "Land here"
    player.go()
    assert unit(player).altitude == 0
    player = at("move", ours(at=(COLUMNS - 1, 10), facing=1), theirs(at=(2, 2)))
    player.click(place=Hex.at(COLUMNS - 1, 10).step(1))
    assert player.frame.go.text == "Leave the battle" and "cannot come back" in player.tip
    player.go()
    assert unit(player).fate == "left"


def test_a_click_on_a_ship_takes_her_up_or_looks_and_never_moves():
    player = at("move", ours(), ours(name="C", at=(10, 10)), theirs())
    for name in ("B", "B", "C", "C"):
        player.click(name)
    assert player.frame.move == 0 and player.frame.prompt.lead == "Fly C."
    player.go()
    assert player.frame.prompt.lead == "Fly A." and player.game.now.state.unmoved == ()


def test_a_ram_is_declared_and_flown_on_the_map():
    player = at("orders", ours("Glory Sled"), theirs("Sky Runner", at=(14, 7), facing=2))
    assert "could reach B" in player.frame.prompt.rest
    player.click("B")
    player.click("B")
    assert unit(player).intent == "ram" and [it.label for it in player.pane().pieces] == ["A: will ram", "B"]
    player.go()
    player.press("Ram B")
    assert "Rams B on 4 or less" in " ".join(player.frame.orders.lines)
    player.go()
    assert any(event.kind == "ram" for event in player.game.log)


@pytest.mark.parametrize(("intent", "stand", "evade"), [("ram", 4 / 6, 2 / 6), ("", 1 / 6, 0)])
def test_a_threat_shows_the_odds_of_each_answer(intent, stand, evade):
    game = rb.new_game("galleons", sg.position(theirs(facing=3, intent=intent), ours(), begin="move"), seed=1)
    game.play(sg.Move("B", ("ahead", "ahead")))
    player = Player(game, "Us")
    assert dict(player.frame.orders.odds.chances)["clear"] == pytest.approx(1 - stand)
    player.gesture("point", do="order", value="Evade")
    assert dict(player.frame.orders.odds.chances)["clear"] == pytest.approx(1 - evade)


def test_a_course_over_a_target_stops_for_the_bombs():
    player = at("move", ours("Aphid", altitude="High", stores={"bombs": 2}), theirs())
    player.press("Fly over B")
    player.go()
    assert player.frame.go.text == "Drop Bomb Rack on B"
    player.go()
    assert player.frame.go.text == "End her move"
    player.go()
    assert unit(player).stores == {"bombs": 1} and "(Bomb Rack" in player.result


def test_the_odds_of_a_broadside_are_those_of_firing_it():
    player = at("fire", ours(), theirs(at=(15, 10), altitude="Low"))
    order, state = player.order, player.game.now.state

    def hits(dice):
        trial = state.copy()
        order.carry_out(trial, dice, Log(dice))
        return len(trial.hits)

    exact = odds(hits)
    assert order == sg.Broadside("A", "B") and len(exact) == 5
    assert [chance for _, chance in player.frame.orders.odds.chances] == [float(exact[count]) for count in exact]


def test_a_click_picks_the_target_and_one_out_of_reach_says_why():
    player = at("fire", ours(), theirs(), theirs(name="C", at=(15, 10)), theirs(name="D", at=(2, 2)))
    player.point("D")
    assert "no loaded weapon that bears on D" in player.tip
    player.click("B")
    assert player.frame.go.text == "Fire at B" and "2 × Heavy" not in player.tip and "3 × Heavy: 3+" in player.tip
    player.click("B")
    assert {event.shows["at"] for event in player.game.log if event.kind == "shot"} == {"B"}
    assert any("rb-beam" in str(cue.page) for cue in player.cues)


def test_one_gun_has_dials_and_a_torpedo_has_a_button():
    player = at("fire", ours("Thunderer"), theirs(at=(14, 9)))
    player.press("One gun")
    player.dial("load", "grape or shrapnel")
    assert player.order.load == "grape"
    player.press("Launch a torpedo")
    player.go()
    assert unit(player).stores["torpedoes"] == sg.stock("Thunderer").torpedoes - 1


def test_between_two_people_a_side_with_no_shot_is_still_asked_if_a_machine_gun_might_bear():
    ship = ours(armed("Aphid", ("Maxim", "portable")))
    setup = sg.position(ship, theirs(at=(13, 11)), begin="fire")
    player = Player(rb.new_game("galleons", setup, seed=1), computer=None)
    player.do("take the screen")
    assert player.game.to_act == "Us" and player.frame.prompt.lead == "You have no shot."


def test_a_city_hex_is_a_target_that_shows_its_damage():
    player = Player(rb.new_game("galleons", "slash-and-run", seed=1), "British")
    while not (board(player).step == "fire" and marked(player)):
        player.presenter.give(rb.advise(player.game).action)
        player.presenter.sitting.go_on()
    player.click(place=min(marked(player)))
    assert player.frame.go.text == f"Fire at city hex {min(marked(player))}"
    view, name = board(player).view, player.order.target
    view.ruin = {**view.ruin, name: 7}
    board(player).__dict__.pop("_marks")
    assert "7/15" in [mark.text for mark in board(player).panes(Hand())[0].marks if isinstance(mark, Text)]


def test_set_up_is_on_the_whole_map_and_the_battle_is_a_new_scene():
    player = Player(rb.new_game("galleons", "hearts-of-oak", seed=1), "British")
    player.go()
    assert player.pane().focus == pytest.approx(player.pane().bounds, abs=0.51)
    assert "outside your set-up area" in point_at(player, 13, 10)
    for place in (Hex.at(5, 0), Hex.at(5, 0), Hex.at(20, 0)):  # the north edge, and then a hex on it
        player.click(place=place)
    player.dial("facing", "S")
    scene = player.pane().scene
    player.go()
    placed = [event.text for event in player.game.log if "is placed" in event.text]
    assert placed == ["Thunderer is placed at 2000, High."] and player.pane().scene != scene


@pytest.mark.parametrize(
    ("sheet", "foe", "stops"),
    [
        ({}, (2, 2), False),
        ({"design": "Bloodrunner"}, (13, 8), False),
        ({"design": "Glory Sled"}, (2, 2), False),
        ({"design": "Glory Sled"}, (13, 8), True),
        ({"fire": 1}, (2, 2), True),
        ({"stores": {"mines": 1}}, (2, 2), False),
        ({"stores": {"mines": 1}}, (13, 5), True),
        ({"party": {"officers": 1}}, (2, 2), True),
    ],
)
def test_the_initiative_phase_stops_only_when_an_order_might_matter(sheet, foe, stops):
    assert board(at("orders", ours(**sheet), theirs(at=foe))).is_routine() != stops


def test_an_empty_gun_is_manned_by_the_blue_button_and_play_goes_on():
    ship = ours()
    ship.crew = {**ship.crew, "Heavy (forward)": 1}
    player = at("orders", ship, theirs(at=(2, 2)), basic=True)
    assert player.frame.go.text == "Deckhand to Heavy (forward)"
    player.go()
    assert unit(player).crew["Heavy (forward)"] == 2 and board(player).step != "orders"


def test_any_ship_takes_orders_and_a_signal_can_be_typed():
    ally = sg.ship("Aphid", "Ally", (5, 5), team="Us")
    player = at("orders", ours(), ours(name="C", at=(10, 10), stores={"mines": 1}), ally, theirs())
    player.click("C")
    player.press("Raise mines")
    player.press("Signal")
    player.dial("words", "<b>Follow me")
    player.go()
    assert unit(player, "C").mines_up and "&lt;b&gt;Follow me" in player.html and "<b>Follow" not in player.html


def test_boarders_cross_and_their_losses_are_picked_by_buttons():
    us = ours(lashed=("B",), party={"officers": 1, "deckhands": 12})
    player = at("board", us, theirs(at=(13, 10), lashed=("A",)), pick_casualties=True)
    assert player.frame.go.text == "Board B" and "A party of 13 against" in player.frame.orders.lines[0]
    player.go()
    reach(player, "casualties")
    button, before = player.frame.orders.buttons[0], player.frame.move
    player.press(button.text)
    assert button.text.endswith(")") and player.frame.move > before
    assert isinstance(player.presenter.standing.entries[before + 1].action, sg.MarkOff)


def test_fliers_close_with_a_ship_and_board_her():
    fliers = sg.party({"officers": 1, "marines": 9}, "Us", (13, 9), name="A", altitude=3, high_martian=True)
    player = at("move", fliers, ours(name="C", at=(3, 3)), theirs())
    player.press("Close with B")
    player.go()
    player.go()
    assert player.frame.go.text == "Board B"


def test_a_plot_is_drawn_for_her_own_side_only():
    player = reach(at("orders", ours(), ours(name="C", at=(14, 9)), theirs(at=(2, 2)), plotted_movement=True), "plot")
    assert Hex.at(13, 8) in marked(player) and Hex.at(13, 7) not in marked(player)
    player.click(place=Hex.at(14, 9))
    player.dial("altitude", "Medium")
    assert "She may collide with C" in player.frame.orders.lines
    player.press("Cancel")
    player.click(place=Hex.at(13, 8))
    player.go()
    path = [Hex.at(13, row).centre for row in (10, 9, 8)]
    assert path in [mark.points for mark in player.pane().marks if isinstance(mark, Line)]
    enemy = Player(player.game.copy(), "Them")
    assert "A plots" in player.result and "A plots" not in str(enemy.frame.log)


def test_the_card_and_a_warning_say_why_she_gets_no_move():
    design = replace(GALLEY, name="<i>Wasp")
    player = at("move", ours(), ours(design, name="<i>Wasp", at=(5, 5), stunned=2, hull_hits=3), theirs())
    player.point("<i>Wasp")
    rows = {row.label: row for row in player.frame.card.rows}
    assert rows["Hull"].lost == 3 and rows["Now"].text == "stunned"
    assert "crew is stunned" in player.frame.notes[0].text
    player.do("records")
    assert "<i>Wasp" not in player.html and "&lt;i&gt;Wasp" in player.html


@pytest.mark.parametrize("scenario", BATTLES)
def test_every_kind_of_attack_is_seen_and_no_two_buttons_read_alike(scenario):
    game, rng = rb.new_game("galleons", scenario, seed=2, pick_casualties=True), Random(1)
    player = Player(game, computer=None)
    player.do("referee")
    assert all(briefing("galleons", scenario)[1:])
    for _ in range(120):
        if game.outcome:
            break
        before, seen = board(player), len(game.log)
        player.do("more")
        assert max(Counter(it.text for it in player.controls).values()) == 1
        game.play(rb.advise(game, "naive").action if rng.random() < 0.8 else rng.choice(game.legal_actions()))
        player.presenter.sitting.take_screen()
        for event in game.log[seen:]:
            if event.kind in ("shot", "ram", "collision", "grapple", "drop", "hull", "melee"):
                assert before.effects(event, "map") and len(before.headline(event)) <= len(event.text)
