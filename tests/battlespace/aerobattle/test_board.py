"""AeroBattle on the table, played by gestures."""

import re
from itertools import pairwise

import pytest

import rulesbook as rb
from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace.aerobattle.low_altitude import LowAltitudeMovement
from rulesbook.battlespace.aerobattle.mapboard import attack_line
from rulesbook.battlespace.aerobattle.movement import reachable
from rulesbook.battlespace.boards.aerobattle.moving import SAFE, STRAINED
from rulesbook.core import Hex
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.tabletop import Bead, Boxes, Shot
from rulesbook.tabletop.hexes import centre
from tests.battlespace.aerobattle.positions import in_air
from tests.player import Player

BOARD = Hex.at(10, 8)
WEAPON_HIT = 12, 1, 6, 1  # to hit, location, a critical hit, and which
SCENARIOS = "aero-dogfight", "aero-ground-attack", "aero-space-dogfight"


def seated(ours, theirs, *, you="Us", first="Us", **setting):
    """After Initiative, with `first` to move. With `you=None`, people play both sides."""
    setup = aero.air_battle({"Us": ours, "Them": theirs}, size=(30, 30), **setting)
    games = (rb.new_game("battlespace", setup, seed=seed) for seed in range(30))
    game = next(game for game in games if (game.play(aero.Scramble()), game.to_act)[1] == first)
    return Player(game, you, "standard" if you else None)


def sky_of(player):
    return player.game.view("Us")


def corsair(at=(10, 12), name="Gold", **more):
    return aero.sortie("Corsair", at, "north", name=name, **more)


def shilone(at=(10, 4), name="Red", **more):
    return aero.sortie("Shilone", at, "south", name=name, **more)


def dials(player):
    return {dial.name: dial.chosen for dial in player.frame.orders.dials}


def ticks(player):
    return {button.text: button.is_on for button in player.frame.orders.buttons if button.is_on is not None}


def ghost(player, pane="sky"):
    return player.frame.picture.accents[pane].ghost


def shots_seen(player):
    standing, entries = player.presenter.standing, player.presenter.standing.entries
    return [
        shot
        for before, entry in pairwise(entries)
        for event in entry.events
        for pane in ("sky", "mapboard")
        for shot in standing.board_at(before).effects(event, pane)
    ]


def in_a_fight(*theirs):
    """Everybody has flown one hex on, and Gold is to fire."""
    player = seated([corsair()], list(theirs) or [shilone((10, 7))], you=None)
    while sky_of(player).job.step == "movement":
        player.go()
    return player


def over_the_board(altitude="low", bombs=("HE",) * 4 + ("cluster",), you=None):
    below = [
        aero.ground_unit("Depot", (8, 8), 90, is_immobile=True, is_objective=True),
        aero.ground_unit("Truck", (8, 11), 30),
        aero.ground_unit("Flak", (3, 8), 50, [(5, 18)] * 2),
    ]
    stuka = aero.sortie("Stuka", (10, 9), "north", altitude, "Hammer", bombs=bombs)
    player = seated([stuka], below, board=aero.Mapboard(BOARD), you=you)
    player.go()
    return player


def test_the_marked_hexes_are_those_in_reach_and_show_overthrust():
    player = seated([corsair()], [shilone()])
    sky, spots = sky_of(player), {spot.key: spot.colour for spot in player.pane().spots}
    assert spots.keys() == reachable(sky, sky.active).keys()
    assert (spots[Hex.at(10, 6)], spots[Hex.at(10, 5)]) == (SAFE, STRAINED)


def test_pointing_previews_path_cost_and_weapons_both_ways():
    player = seated([corsair()], [shilone()])
    player.point(place=Hex.at(10, 8))
    assert "4 hexes for 4 of 9 thrust" in player.tip and "Yet to move: Red" in player.tip
    assert "4 weapons on Red: 6+ (72%)" in player.tip and "4 shots from Red: 6+ (72%)" in player.tip
    assert [shape.at for shape in ghost(player) if isinstance(shape, Bead)] == [
        centre(Hex.at(10, row)) for row in (11, 10, 9)
    ]
    assert player.order is None


def test_a_move_is_a_hex_and_two_dials_and_the_altitude_is_kept():
    player = seated([corsair()], [shilone()], you=None)
    player.click(place=Hex.at(10, 9))
    player.dial("altitude", "high")
    player.click(place=Hex.at(10, 8))
    player.dial("facing", "NE")
    assert player.order == aero.FlyTo(Hex.at(10, 8), "north-east", "high")
    player.click(place=Hex.at(10, 8))
    assert sky_of(player).fighters["Gold"][2:5] == (Hex.at(10, 8), 1, 5)


def test_a_hex_out_of_reach_says_why():
    player = seated([corsair()], [shilone()])
    player.point(at=centre(Hex.at(10, 1)))
    assert player.tip == "That takes 11 thrust, and Gold has 9. Low Altitude Movement"


def test_a_click_on_an_enemy_only_looks_and_a_button_flies_to_its_hex():
    player = seated([corsair()], [shilone()])
    player.click("Red")
    assert player.order is None and player.frame.card.title == "Red"
    player.gesture("escape")
    player.press("To Red")
    assert player.order.hex == Hex.at(10, 4)


def test_a_click_on_a_wingman_offers_it_the_move():
    player = seated([corsair(), corsair((14, 12), "Silver")], [shilone()])
    player.click("Silver")
    assert player.frame.go.text == "Move Silver first"
    player.go()
    assert player.frame.prompt.lead == "Fly Silver."


def test_in_space_a_burn_spends_nothing_after_the_move_until_it_is_dialled():
    player = seated([corsair(velocity=3)], [shilone()], in_space=True)
    assert player.frame.go.text == "Coast"
    player.click(place=Hex.at(10, 7))
    assert player.order == aero.Burn(Hex.at(10, 7), "north", 5) and "2 of 9 thrust" in player.tip
    player.dial("velocity", 2)
    assert "5 of 9 thrust" in " ".join([player.tip, *player.frame.orders.lines])


def test_in_space_every_facing_that_a_hex_allows_is_on_the_dial():
    player = seated([corsair(velocity=2)], [shilone()], in_space=True)
    player.click(place=Hex.at(10, 11))
    for point, facing in zip(("N", "NE", "SE", "S", "SW", "NW"), DIRECTIONS, strict=True):
        player.dial("facing", point)
        assert player.order == aero.Burn(Hex.at(10, 11), facing, 1)


@pytest.mark.parametrize("setting", [{}, {"in_space": True}])
def test_at_the_edge_the_blue_button_keeps_the_fighter_on_the_map(setting):
    player = seated([corsair((10, 1 if setting else 0), velocity=3 * len(setting))], [shilone()], you=None, **setting)
    assert player.order
    player.go()
    gold = sky_of(player).fighters["Gold"]
    assert not gold.fate and gold.altitude == 4


def test_armor_is_boxes_by_location():
    player = seated([corsair()], [shilone()])
    hurt = sky_of(player).fighters["Gold"]._replace(armor=(30, 30, 18, 0, 60))
    board = player.presenter.standing.decision.board
    board.view.put(hurt)
    rows = [row[:3] for row in player.frame.card.rows if isinstance(row, Boxes)]
    assert rows == [
        ("Nose 30", 8, 2),
        ("Left wing 30", 6, 0),
        ("Right wing 18", 6, 2),
        ("Aft 0", 8, 8),
        ("Fuselage 60", 12, 0),
    ]


def test_weapons_are_tick_boxes_with_heat_and_odds():
    player = in_a_fight()
    assert ticks(player) == {"Nose 1: 10/8": True, "Nose 2: 10/8": False, "LW: 10/3": True, "RW: 10/3": True}
    player.press("Nose 2")
    assert not player.frame.go.is_enabled and "22 heat" in player.frame.orders.lines[0]
    for box in ("Nose 1", "LW"):
        player.press(box)
    assert player.order == aero.Shoot("Red", ("nose 2", "right wing"))
    assert [row.told for row in player.frame.card.rows if isinstance(row, Boxes)] == ["11 of 16"]
    hit = 26 / 36
    expected = {"miss": (1 - hit) ** 2, "10 damage": 2 * hit * (1 - hit), "20 damage": hit**2}
    assert dict(player.frame.orders.odds.chances) == pytest.approx(expected)


def test_weapons_held_back_are_not_drawn_again():
    player = in_a_fight()
    player.press("LW")
    player.go()
    assert player.order is None and player.frame.go.text == "Hold the rest"


def test_the_best_shot_is_drawn_and_a_click_on_another_enemy_aims_at_it():
    player = in_a_fight(shilone((10, 7)), shilone((10, 0), "Far"))
    assert player.order.target == "Red"
    player.click("Far")
    assert player.order == aero.Shoot("Far", ("nose 1", "nose 2")) and not sky_of(player).declared


def test_an_enemy_that_cannot_be_shot_says_why():
    player = in_a_fight(shilone((10, 7)), shilone((10, 9), "High", altitude="very high"), shilone((10, 22), "Far"))
    player.point("High")
    assert "must be 3 or more hexes away" in player.tip
    player.point("Far")
    assert "No mount of Gold both bears on Far and reaches it, at range 12" in player.tip


def test_fire_is_seen_and_told():
    player = in_a_fight()
    player.go()
    player.go()
    shots, red = shots_seen(player), sky_of(player).fighters["Red"]
    ours = [shot for shot in shots if shot.end == centre(red.hex) and shot.start != shot.end]
    assert len(ours) == 3
    assert [shot.text for shot in ours if shot.is_hit][-1] == f"−{sum(red.frame.armor) - sum(red.armor)}"
    assert "Gold hits Red (" in player.result
    assert {len(event.rolls) for event in player.game.log if event.kind == "shot"} == {1}


def test_a_strike_is_aimed_at_a_unit_and_shows_the_fire_that_it_draws():
    player = over_the_board()
    assert player.order is None and player.frame.go.text == "Hold fire"
    player.click("Depot", pane="mapboard")
    assert isinstance(player.order, aero.Strike) and player.order.target == "Depot"
    assert "Depot is hit on 4+ (92%)" in player.tip and "Flak fires back: 10+ (17%)" in player.tip
    player.point(at=centre(Hex.at(2, 2)), pane="mapboard")
    assert "aimed at an enemy unit" in player.tip


def test_a_strafing_run_takes_in_the_most_units_or_begins_where_it_is_put():
    player = over_the_board()
    player.click("Depot", pane="mapboard")
    player.dial("attack", "strafe")
    assert player.order.first == Hex.at(8, 11) and "Truck is hit" in player.tip + "".join(player.frame.orders.lines)
    player.press("LW 1")
    mounts = player.order.mounts
    player.click(place=Hex.at(3, 9), pane="mapboard")
    assert player.order == aero.Strafe(Hex.at(3, 9), mounts) and "Flak fires back: 8+" in player.tip
    hammer = next(piece for piece in player.pane("mapboard").pieces if piece.key == "Hammer")
    assert hammer.at == centre(attack_line(Hex.at(3, 9), 0)[0])


def test_bombs_are_dialled_and_any_hex_can_be_their_mark():
    player = over_the_board("medium")
    player.click("Depot", pane="mapboard")
    assert dials(player) == {"attack": "dive", "HE": "4", "cluster": "1"} and "Depot takes 45" in player.tip
    player.dial("HE", 0)
    player.click(at=centre(Hex.at(8, 9)), pane="mapboard")
    assert player.order == aero.DiveBomb(Hex.at(8, 9), ("cluster",)) and "Depot takes 5" in player.tip
    player.go()
    assert any(isinstance(shot, Shot) and shot.end == centre(Hex.at(8, 9)) for shot in shots_seen(player))


def test_a_ripple_numbers_its_hexes_and_any_of_them_can_take_two():
    player = over_the_board("medium")
    player.click("Depot", pane="mapboard")
    player.dial("attack", "ripple")
    player.dial("hexes", 4)
    assert [shape.text for shape in ghost(player, "mapboard") if isinstance(shape, Bead)] == list("1234")
    player.press("Two in 3")
    assert not player.frame.go.is_enabled
    player.press("Two in 1")
    assert player.order == aero.RippleBomb(Hex.at(8, 11), ("HE",) * 4 + ("cluster",), 4, (3,))
    assert player.frame.go.is_enabled


def test_each_bomb_of_a_mixed_ripple_can_be_chosen():
    player = over_the_board("medium")
    player.click("Depot", pane="mapboard")
    player.dial("attack", "ripple")
    player.dial("hexes", 5)
    player.press("Hex 2: HE")
    assert not player.frame.go.is_enabled  # it carries only one cluster bomb
    player.press("Hex 5: cluster")
    assert player.order.bombs == ("HE", "cluster", "HE", "HE", "HE") and player.order.hexes == 5
    assert player.frame.go.is_enabled


def test_the_view_in_which_a_fighter_acts_is_the_large_one():
    def large(player):
        return re.search(r'rb-large"[^>]*data-pane="(\w+)"', player.html)[1]

    player = over_the_board()
    assert large(player) == "mapboard"
    player.gesture("size", sizes={"sky": (190, 500), "mapboard": (450, 500)})
    while sky_of(player).job.step != LowAltitudeMovement.name:
        player.go()
    assert large(player) == "sky" and player.presenter.viewer.camera(player.pane("sky")).width == 450


def test_only_the_part_of_a_ripple_that_is_on_the_mapboard_is_drawn():
    player = over_the_board("very high")
    player.click(at=centre(Hex.at(8, 2)), pane="mapboard")
    assert player.order.hexes == 3 and player.frame.go.is_enabled
    assert [shape.text for shape in ghost(player, "mapboard") if isinstance(shape, Bead)] == ["1", "2"]


def test_tag_paints_a_unit_from_any_line_and_a_pass_attacks_nothing():
    player = over_the_board("high", ("TAG",))
    player.click("Depot", pane="mapboard")
    player.click(at=centre(Hex.at(13, 5)), pane="mapboard")
    assert player.order == aero.Designate("Depot", Hex.at(13, 5))
    player.dial("attack", "pass")
    player.click(at=centre(Hex.at(14, 5)), pane="mapboard")
    assert player.order == aero.PassOver(Hex.at(14, 5)) and "No gun can fire back" in player.tip


def test_a_gun_fires_at_its_only_target_unasked_and_picks_between_two():
    player = over_the_board()
    player.go()
    assert "Flak" in player.result and sky_of(player).turn == 2
    pair = [aero.sortie("Stuka", (10, 9), "north", "low", name) for name in ("One", "Two")]
    player = seated(pair, [aero.ground_unit("Flak", (8, 8), 50, [(5, 18)])], board=aero.Mapboard(BOARD), you=None)
    while sky_of(player).job.step != "return fire":
        player.press("Hold fire") if sky_of(player).job.step == "combat" else player.go()
    player.click("Two", pane="mapboard")
    assert player.order == aero.ReturnFire("Two")
    assert dict(player.frame.orders.odds.chances) == pytest.approx({"miss": 21 / 36, "5 damage": 15 / 36})


def test_a_fighter_with_no_move_and_a_side_that_hangs_back_are_warned():
    player = seated([corsair(), corsair((14, 12), "Silver")], [shilone()])
    sky = player.presenter.standing.decision.board.view
    sky.put(sky.fighters["Silver"]._replace(out_of_control=True))
    sky.hung_back = {"Us": 4, "Them": 1}
    notes = " ".join(note.text for note in player.frame.notes)
    assert "Silver is Out-of-Control" in notes and "hung back 3 turns more" in notes


def test_the_owner_picks_the_weapon_that_a_critical_hit_wrecks():
    game = in_air(aero.sortie("Stuka", (10, 12), "north"), shilone((10, 7)))
    while game.state.job.step == "movement":
        game.play(aero.FlyOn())
    game.play(aero.HoldFire(), aero.Shoot("Stuka", ("nose 1",)), aero.HoldFire(), rolls=WEAPON_HIT)
    player = Player(game, computer=None)
    assert [row.label for row in player.frame.card.rows] == ["Nose 1", "Nose 2", "Nose 3"]
    player.press("Lose nose 1")
    assert sky_of(player).fighters["Stuka"].lost_mounts == ("nose 1",)


def test_names_stay_text():
    name = "<img src=x>{0}"
    below = [shilone(), aero.ground_unit(f"{name}!", (8, 8), 50, is_objective=True)]
    player = seated([corsair(name=name)], below, board=aero.Mapboard(BOARD))
    player.go()
    player.do("records")
    assert "&lt;img src=x&gt;{0}" in player.html and "<img" not in player.html


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_briefing_mentions_hanging_back_and_the_blue_button_finishes_the_game(scenario):
    player = Player(rb.new_game("battlespace", scenario, seed=3, turn_limit=5))
    goal = dict(player.frame.briefing.paragraphs)["To win"]
    assert "hung back" in goal or "Hanging back" in goal
    while not player.game.outcome:
        player.go()
    assert player.frame.go.text == "Play again"
