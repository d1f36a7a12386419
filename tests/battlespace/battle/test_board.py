"""A fleet battle played by gestures."""

from random import Random

import pytest
from rulesbook_widgets.battlespace import ArcExplorer, BattleMap, MovePlotter

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.battle.hanging_back import MARGIN
from rulesbook.battlespace.battle.move_orders import Sixes
from rulesbook.battlespace.battle.state import Attack
from rulesbook.battlespace.boards.battle.firing import damage_spread
from rulesbook.battlespace.operations.orders import Dock
from rulesbook.core import Hex, Log
from rulesbook.core.actions import EnterRoll
from rulesbook.study.exact import odds
from rulesbook.tabletop import Boxes, Shot
from rulesbook.tabletop.briefings import briefing
from rulesbook.tabletop.hexes import centre
from tests.battlespace.positions import SETUP_WORDS, gunboat, hurt
from tests.player import Player

HOME = Hex.at(10, 10)


def idle(view, actions, rng):
    return bs.CeaseFire() if bs.CeaseFire() in actions else actions[0]


def seated(blue, red=None, **settings):
    """Blue's first decision after the Initiative, against an enemy that only coasts."""
    setup = {word: settings.pop(word) for word in SETUP_WORDS & set(settings)}
    far = bs.unit("SDS base", (0, 59), name="Far") if "gravity" in setup else bs.unit("Recharge station", (59, 59))
    forces = bs.scenario({"Blue": blue, "Red": red or far}, size=(60, 60), **setup)
    player = Player(rb.new_game("battlespace", forces, seed=1, study=True, **settings), computer=idle)
    player.go()
    return player


def state(player):
    return player.game.now.state


def union(velocity=2, at=(10, 10), heading=0, name="Ship", **more):
    return bs.unit("Union", at, heading, velocity, name, **more)


def told(player):
    return " ".join([player.tip, *player.frame.orders.lines])


def row(player, label):
    return next(row for row in player.frame.card.rows if row.label == label)


def test_a_whole_move_is_a_hex_and_two_dials_and_one_undo_takes_it_back():
    player = seated(union(), fuel=True)
    before, end, fuel = player.game.now, HOME.step(0, 3), state(player).units["Ship"].craft.fuel
    player.point(place=end)
    assert "1 thrust: velocity 3, facing ↑" in player.tip and f"Fuel left: {fuel - 1:,}" in player.tip
    player.click(place=end)
    player.dial("facing", "↗")
    player.dial("velocity", 1)
    assert player.game.now is before and row(player, "Thrust").lost == 5 and "Overthrust" in told(player)
    player.click(place=end)
    ship = state(player).units["Ship"]
    assert (state(player).turn, ship.hex, ship.facing, ship.velocity, ship.craft.fuel) == (2, end, 1, 1, fuel - 5)
    player.press("Undo")
    assert player.game.now is before


@pytest.mark.parametrize(
    ("craft", "velocity", "settings"),
    [
        ("Union", 0, {}),
        ("Union", 3, {"separate_facing": True}),
        ("Shilone", 4, {}),
        ("Union", 1, {"gravity": 1}),
        (hurt("Leopard", left_thruster=1), 2, {"gravity": 1, "airless": True}),
    ],
)
def test_every_setting_of_the_dials_is_a_legal_move_that_ends_as_it_says(craft, velocity, settings):
    start = bs.unit(craft, (3, 20), 0, velocity, "Ship")
    helm = seated(start, **settings).presenter.standing.decision.board.helm
    for place in Random(1).sample(sorted(helm.least_thrust), min(8, len(helm.least_thrust))):
        menu = helm.draft(place).menu
        for facing, course, speed, fall in menu.combinations():
            after = helm.battle.copy()
            for step in menu.make(facing, course, speed, fall).steps:
                assert not step.bar(after)
                step.carry_out(after, dice := Sixes(), Log(dice))
            ship = after.units["Ship"]
            assert (ship.hex, ship.velocity + ship.speed_change) == (place, speed)
            assert ("←↖↗→↘↙" if after.gravity else "↑↗↘↓↙↖")[ship.facing] == facing


def test_a_warship_is_offered_the_hexes_of_two_bends():
    player, end = seated(bs.unit("Lola III", (10, 10), 0, 3, "Ship")), HOME.step(0).step(1).step(2)
    player.click(place=end)
    player.go()
    assert (state(player).units["Ship"].hex, state(player).units["Ship"].facing) == (end, 2)


def test_a_hex_out_of_reach_says_why_and_a_click_on_a_piece_moves_nothing():
    player = seated(union(), bs.unit("Recharge station", (10, 7), name="Post"))
    player.point(at=HOME.step(3, 4).centre)
    assert "At velocity 2, with 5 thrust" in player.tip and player.tip.endswith("Using Thrust Points")
    player.click("Post")
    player.click("Post")
    assert player.order is None and player.frame.card.title == "Post"
    player.press("To Post")
    player.go()
    assert state(player).units["Ship"].hex == Hex.at(10, 7)


def test_a_move_previews_the_bays_that_bear_both_ways():
    player = seated(gunboat(3, 3, velocity=1), gunboat(4, name="Foe", at=(10, 4), heading=3))
    player.point(place=HOME.step(0))
    assert "2 bays on Foe, short range" in player.tip and "1 bay on you, from Foe" in player.tip


def test_evading_is_a_tick_box_that_keeps_the_move():
    player = seated(union(), gunboat(4, name="Foe", at=(10, 4), heading=3))
    player.click(place=HOME.step(0, 3))
    player.dial("facing", "↖")
    player.press("Evade")
    player.go()
    ship = state(player).units["Ship"]
    assert (ship.evading, ship.hex, ship.facing) == (True, HOME.step(0, 3), 5)


def test_control_rolls_are_previewed():
    player = seated(union(), asteroids=[(10, 8)])
    player.point(place=HOME.step(0, 2))
    assert "Asteroid: 1 Control Roll of 6+ (72%)" in player.tip
    player = seated(bs.unit("Leopard", (6, 10), "down-right", 1, "Ship"), gravity=1)
    player.point(place=Hex.at(6, 10).step(4))
    assert "Re-entry: 1 Control Roll of" in player.tip


def test_a_crash_does_not_end_the_next_units_move():
    diving = bs.unit("Leopard", (1, 10), "down-right", 2, "Diver")
    player = seated([diving, bs.unit("Leopard", (3, 30), "left", 2, "Other")], gravity=1)
    player.point(at=(doom := centre(Hex.at(1, 10).step(4, 2), is_sideways=True)))
    assert "Diver crashes" in player.tip
    player.click(at=doom)
    player.go()
    assert state(player).turn == 1 and player.frame.prompt.lead == "Move Other."
    assert "Blue lost Diver (crashes)" in player.result


def test_real_dice_hold_up_the_rest_of_a_move():
    forces = bs.scenario({"Blue": union(), "Red": bs.unit("Recharge station", (40, 20))}, asteroids=[(10, 9)])
    game = rb.new_game("battlespace", forces, dice="typed")
    for action in (bs.RollInitiative(), EnterRoll(2), EnterRoll(12)):
        game.play(action)
    player = Player(game, computer=idle)
    player.click(place=HOME.step(0, 2))
    player.go()
    assert "asteroid" in game.prompt
    player.press("12")
    player.go()
    assert "Initiative" in game.prompt  # of the next turn, so the move was ended too


@pytest.mark.parametrize(("side", "way"), [("left", 5), ("right", 4)])
def test_a_unit_falls_where_it_is_marked_to(side, way):
    player, end = seated(union(1, (12, 10), "right"), gravity=1), Hex.at(12, 11)
    player.click(place=end)
    player.dial("falls", side)
    assert f"falls to hex {end.step(way)}" in told(player)
    player.go()
    assert state(player).units["Ship"].hex == end.step(way)


def test_a_ship_stopped_in_a_ground_hex_is_offered_its_landing():
    player = seated(bs.unit("Leopard", (0, 10), "right", 1, "Ship"), gravity=1)
    player.press("Stay in this hex")
    assert "crashes" not in told(player)
    player.go()
    assert player.frame.go.text == "Land" and player.frame.orders.odds
    player.go()
    assert "Ship is ordered to land" in player.result


def test_fighters_launch_and_match_courses_to_land_again():
    wing = bs.unit("Corsair", name="Wing", fighters=2, aboard="Ship")
    player = seated([union(0), wing])
    player.press("Launch Wing")
    while player.frame.prompt.lead != "Move Wing.":
        player.go()
    player = seated([union(0), bs.unit("Corsair", (10, 12), 0, 2, "Wing", fighters=2)])
    while state(player).turn < 2 or player.frame.prompt.lead != "Move Wing.":
        player.go()
    player.press("Stay in this hex")
    player.go()
    player.press("Land aboard Ship")
    assert "Wing comes aboard" in player.result


def test_a_ship_docks_by_a_click_on_its_partner():
    player = seated([bs.unit("Invader", (10, 10), name="Jumper"), union(0)])
    player.click("Ship")
    assert isinstance(player.order, Dock) and player.frame.orders.odds
    player.go()
    assert state(player).units["Jumper"].task.kind == "dock"


def test_boarding_is_the_blue_button_once_a_shuttle_is_alongside():
    shuttle = bs.unit("Assault shuttle", (10, 10), 0, 0, "Boat", boarders=30)
    player = seated(shuttle, bs.unit("Invader", (10, 10), name="Prize"))
    player.go()
    assert player.frame.go.text == "Board Prize" and "30 Marine Points against" in told(player)


def test_a_route_can_be_typed():
    player = seated(union())
    player.press("Type a route")
    player.dial("route", "L")
    assert not player.frame.go.is_enabled and "go forward one hex before it turns" in told(player)
    player.dial("route", "F L F")
    player.go()
    assert state(player).units["Ship"].hex == HOME.step(0).step(5)


def test_a_hint_draws_the_whole_move():
    game = rb.new_game("battlespace", "dropship-duel", seed=1)
    player = Player(game)
    player.go()
    reason = rb.advise(game).reason
    player.press("Hint")
    assert f"End in hex {player.order.end}" in reason


def test_advice_that_is_no_step_of_standards_course_is_drawn_as_it_is():
    board = seated(union()).presenter.standing.decision.board
    assert [board.advised(order).order for order in (bs.Evade(), bs.EndMove())] == [bs.Evade(), bs.EndMove()]


def test_a_hint_to_wait_for_a_fighter_draws_no_course():
    ours = [bs.unit("Lola III", (8, 12), name="Ferry", jump_ready=True), bs.unit("Corsair", (30, 30), name="Envoy")]
    player = seated(ours, goals=[bs.Goal("Blue", escape=("Envoy",))])
    assert "hold steady" in rb.advise(player.game).reason
    player.press("Hint")
    assert player.order == bs.EndMove()


def shooting(blue, red):
    player = seated(blue, red)
    while "Attack" not in player.frame.prompt.lead:
        player.go()
    return player


def shots(player):
    return [event.parts[1:3] for event in player.game.log if event.kind == "shot"]


def test_bays_are_tick_boxes_with_their_heat():
    player = shooting(union(0), bs.unit("Recharge station", (10, 5), name="Post"))
    spare = next(box for box in player.frame.orders.buttons if box.is_on is False)
    heat = row(player, "Heat").lost
    player.press(spare.text)
    assert "too hot" in row(player, "Heat").text and not player.frame.go.is_enabled and "sinks" in told(player)
    player.press(spare.text)
    player.press("nose PPC 1·10°")
    assert row(player, "Heat").lost == heat - 10
    ticked = sum(bool(box.is_on) for box in player.frame.orders.buttons)
    player.go()
    assert len(shots(player)) == ticked and ("nose PPC", "Post") not in shots(player) and state(player).turn == 2


def test_fire_can_be_split_and_a_hopeless_target_says_why():
    posts = [
        bs.unit("Recharge station", at, name=name) for name, at in (("A", (10, 6)), ("B", (10, 2)), ("C", (10, 20)))
    ]
    player = shooting(gunboat(2, 3), posts)
    player.point("C")
    assert "no bay left that bears on C" in player.tip
    player.press("nose laser 2 3")
    player.go()
    player.click("B")
    player.go()
    assert shots(player) == [("nose laser", "A"), ("nose laser 2", "B")]


def test_the_odds_of_a_volley_are_exact():
    player = shooting(gunboat(30, 30), gunboat(1, name="Foe", at=(10, 6)))
    hit = 33 / 36  # short range 6, and 2 less at a target at rest
    shown = dict(player.frame.orders.odds.chances)
    assert list(shown.values()) == pytest.approx([(1 - hit) ** 2, 2 * hit * (1 - hit), hit**2])
    assert list(shown) == ["no damage", "26–50 damage", "through the armor"]


def test_the_odds_count_how_many_fighters_score():
    player = shooting(bs.unit("Corsair", (10, 10), name="Wing"), gunboat(1, name="Foe", at=(10, 6)))
    factor = state(player).units["Wing"].craft.design.bays[0].factors[0]
    exact = odds(lambda dice: bs.fighter_damage(6, factor, dice) if dice.roll("to hit", 2) >= 4 else 0)
    spread = damage_spread(state(player), [Attack("Wing", "Foe", 0)], 0)
    assert spread == pytest.approx({points: float(chance) for points, chance in exact.items()})


@pytest.mark.parametrize(("factor", "is_asked"), [(1, False), (40, True)])
def test_a_corner_is_chosen_on_the_map_if_the_shot_could_get_through(factor, is_asked):
    foe = gunboat(factor, name="Foe", at=HOME.step(0, 2).step(1, 2), heading=3)
    forces = bs.scenario({"Blue": union(0), "Red": foe})
    player = Player(rb.new_game("battlespace", forces, seed=1), computer=lambda view, actions, rng: actions[0])
    while state(player).turn == 1 and state(player).job.step != "resolving":
        player.go()
    assert (state(player).turn == 1) == is_asked
    if is_asked:
        player.click(place=HOME.step(1))
        assert player.order == bs.TakeOn("Foe", "Ship", "right")


def test_shots_are_seen_and_armor_is_marked():
    player = shooting(gunboat(5, 5, 5), union(0, (10, 6), name="Foe"))
    board = player.presenter.standing.decision.board
    player.go()
    seen = [shape for event in player.game.log for shape in board.effects(event, "map")]
    assert [shot[:2] for shot in seen] == [(centre(HOME), centre(Hex.at(10, 6)))] * 3 and isinstance(seen[0], Shot)
    player.point("Foe")
    assert row(player, "Aft") == Boxes("Aft", 10, min(10, 5 * sum(shot.is_hit for shot in seen)))


def test_a_ship_with_no_thrust_is_told_why_it_has_no_move():
    player = seated([bs.unit(hurt("Union", fuel_system=1), (10, 10), name="Hulk"), union(0, (20, 20))])
    assert "Hulk can only drift" in player.frame.notes[0].text and "fuel system" in player.frame.notes[0].text


def test_names_stay_text():
    player = shooting(union(0, name="<b>&{}"), bs.unit("Recharge station", (10, 5), name="<script>{0}"))
    pages = [player.html]
    player.go()
    player.do("records")
    assert not any("<script>" in page or "<b>&{" in page for page in [*pages, player.html])


@pytest.mark.parametrize("name", bs.TITLE.rules[0].scenarios)
def test_a_briefing_gives_the_turn_limit_and_the_ruling_on_hanging_back(name):
    goal, setup = briefing("battlespace", name).goal, bs.TITLE.rules[0].scenarios[name]
    assert f"{setup.turn_limit} turns" in goal and f"hung back {MARGIN} turns" in goal


@pytest.mark.parametrize("name", bs.TITLE.rules[0].scenarios)
def test_marked_hexes_and_the_blue_button_finish_a_battle(name):
    player, rng = Player(rb.new_game("battlespace", name, seed=3, turn_limit=5)), Random(name)
    while not player.game.outcome:
        if spots := player.pane().spots:
            player.click(place=rng.choice(spots).key)
        moment = player.frame.moment
        player.go()
        assert player.frame.moment != moment


def test_the_move_plotter_flies_on_the_table_and_keeps_no_file():
    plotter = MovePlotter("Union", 3)
    player = Player.at(plotter)
    player.go()
    assert state(player).turn == 2 and plotter.presenter.sitting.keeper.path is None
    plotter.velocity.value = 5
    assert (state(player).turn, state(player).units["Union"].velocity) == (1, 5)


def test_the_arc_explorer_follows_its_target():
    arcs = ArcExplorer()
    arcs.aim(Hex.at(22, 18))
    assert [fact.text for fact in arcs.easel.card.rows[:2]] == ["4 hexes: short", "aft-left, aft-right, aft"]


def test_a_battle_map_shows_a_units_field_of_fire():
    game = rb.new_game("battlespace", "dropship-duel", seed=1)
    assert "medium" in BattleMap(game, arcs_of="Resolute").still_svg() and "medium" not in BattleMap(game).still_svg()


def test_a_hex_that_only_a_winding_course_reaches_is_marked():
    player = seated(bs.unit("Leopard", (30, 30), 0, 4, "Ship"))
    assert len(player.pane().spots) == 79  # by trying every turn in every hex
    helm = player.presenter.standing.decision.board.helm
    place = min(place for place, found in helm.courses.items() if all(it.route.count("L") > 2 for it in found))
    player.click(place=place)
    player.go()
    assert state(player).units["Ship"].hex == place


def test_the_edge_of_the_map_is_never_a_surprise():
    player = seated(union(5, at=(10, 11)))
    player.point(place=Hex.at(10, 8))
    assert "map" not in player.tip
    player.point(place=Hex.at(10, 4))
    assert "Next turn it must brake or turn, or leave the map" in player.tip
    player.click(place=Hex.at(10, 1))
    assert "cannot stay on the map next turn" in player.tip
    player.go()
    while not player.presenter.standing.decision.board.helm:
        player.go()
    assert player.frame.prompt.rest == "It is going too fast to stay on the map."
    assert player.frame.go.text == "Coast off the map"
    player.click(at=centre(Hex.at(10, 1).step(0, 9)))
    assert player.frame.go.text == "Fly off the map"
