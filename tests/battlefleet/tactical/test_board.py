"""A battle, played by gestures."""

from itertools import pairwise

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.tactical.scenarios import SCENARIOS
from rulesbook.tabletop import Grip, Shot
from rulesbook.tabletop.briefings import briefing
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, hit, martian
from tests.player import Player

TRIO = ares(101, (-5, 0, 0)), ares(301, (-5, 2, 0)), ares(302, (-5, 0, 2))
FAR = martian(401, (15, 0, 0))


def at(step, *ships, computer="standard", **options):
    """Ares, at its first decision in `step`. Until then each side gives its first order."""
    game = rb.new_game("battlefleet", bf.position(*ships), **{"seed": 1} | options)
    while (game.to_act, game.view(bf.ARES).phase) != (bf.ARES, step):
        game.play(game.legal_actions()[0])
    return Player(game, you=bf.ARES if computer else None, computer=computer)


def step(player):
    return player.presenter.standing.decision.board.step


def seen(player):
    return player.game.view(bf.ARES)


def texts(player):
    return [control.text for control in player.controls]


def given(player, kind):
    return [
        entry.action for entry in player.presenter.sitting.seat.chronicle.entries() if isinstance(entry.action, kind)
    ]


def test_a_burn_is_dragged_in_both_views_and_ends_the_phase():
    player = at("burn", *TRIO, FAR)
    assert player.frame.go.text == "Coast"
    assert [mark.at for mark in player.pane("above").marks if isinstance(mark, Grip)] == [(-5, 0)]
    player.drag((-3.2, 1.1), "above")
    player.drag((-3, -1), "side")
    assert player.frame.go.text == "Burn (+2, +1, -1)" and "Burn 2 of 3" in player.tip
    assert [mark.at for mark in player.pane("above").marks if isinstance(mark, Grip)] == [(-3, 1)]
    player.go()
    assert {ship.velocity for ship in seen(player).fleet(bf.ARES)} == {(2, 1, -1)}
    assert (seen(player).turn, step(player)) == (2, "burn")


def test_the_hidden_axis_gives_way_only_as_far_as_it_must():
    player = at("burn", *TRIO, FAR)
    player.click(place=(-5, 3), pane="above")
    player.click(place=(-5, 2), pane="side")
    assert player.frame.go.text == "Burn (0, +2, +2)"


def test_a_click_on_each_map_only_draws_the_burn_though_the_second_changes_nothing():
    player = at("burn", *TRIO, FAR)
    player.click(place=(-3, 1), pane="above")
    player.click(place=(-3, 0), pane="side")
    assert (seen(player).turn, player.frame.go.text) == (1, "Burn (+2, +1, 0)")
    player.click(place=(-3, 0), pane="side")
    assert {ship.velocity for ship in seen(player).fleet(bf.ARES)} == {(2, 1, 0)}


def test_a_burn_too_long_is_refused_with_its_rule():
    player = at("burn", *TRIO, FAR)
    player.point(at=(-1, 0), pane="above")
    assert "Burn Capacity 3" in player.tip and player.tip.endswith("20.32")


def test_a_second_click_takes_a_ship_alone_and_moves_nothing():
    player = at("burn", *TRIO, FAR)
    player.click(301)
    assert player.frame.prompt.lead == "Steer 3 ships."
    player.click(301)
    assert player.frame.prompt.lead == "Steer Transport 301." and not given(player, bf.Burn)
    player.drag((-2, 2), "above")
    player.go()
    assert seen(player).burns == {301: (3, 0, 0)} and player.frame.go.text == "The rest coast"


def test_the_helm_closes_in_and_brakes():
    player = at("burn", ares(301, (-15, 0, 0)), ares(302, (-15, 9, 0)), FAR)
    player.press("All close in")
    assert [ship.velocity.x for ship in seen(player).fleet(bf.ARES)] == [3, 3]
    player.press("Brake")
    assert seen(player).burns == {301: (-3, 0, 0)}


def test_a_noted_burn_is_not_sent_to_the_other_player():
    pages = []
    for square in ((-3, 0), (-5, 2)):
        player = at("burn", *TRIO, martian(201, (15, 0, 0)), computer=None)
        while player.frame.curtain:
            player.go()
        player.drag(square, "above")
        player.go()
        assert player.frame.curtain
        player.go()
        assert player.frame.side == bf.MARTIANS
        pages.append((player.frame.picture.panes, player.frame.log, player.frame.card))
    assert pages[0] == pages[1]


def test_a_good_shot_is_drawn_and_a_click_on_an_enemy_aims_at_it():
    player = at("combat", *TRIO, martian(201, (-4, 0, 0)), martian(202, (2, 0, 0)), martian(203, (9, 0, 0)))
    assert player.order == bf.Fire((101, 301, 302), 201)
    player.point(203)
    assert player.tip.endswith("23.27")
    player.click(202)
    assert player.order == bf.Fire((101, 301, 302), 202) and "range 7" in player.tip
    results = [result for result, _ in player.frame.orders.odds.chances]
    assert results[:2] == ["no effect", "damaged"]
    player.press("Alone")
    player.go()
    assert given(player, bf.Fire)[0] == bf.Fire((101,), 202)


def test_fire_at_will_takes_every_segment_of_one_turn_only():
    ships = [ares(301 + i, (-6, 3 * i - 3, 0)) for i in range(3)]
    player = at("combat", *ships, martian(401), martian(402, (0, 6, 0)))
    player.press("Fire at will")
    assert seen(player).turn == 2 or step(player) == "repair"
    assert sorted(shot.ships for shot in given(player, bf.Fire) if shot.target > 400) == [(301,), (302,), (303,)]


def test_all_fire_at_one_target_through_real_dice():
    ships = [ares(301 + i, (-6, 3 * i, 0)) for i in range(2)]
    unarmed = [hit(martian(201 + i, (2 * i, 0, 0)), "L3") for i in range(2)]
    player = at("combat", *ships, *unarmed, dice="typed", seed=None)
    player.click(202)
    player.press("All at 202")
    while player.game.waiting:
        player.press("6")
        player.go()
    assert {shot.target for shot in given(player, bf.Fire)} == {202} and len(given(player, bf.Fire)) == 2


def test_a_shot_is_seen_and_told_in_one_line():
    player = at("combat", ares(101), hit(martian(201, (1, 0, 0)), "L3"), dice=[6, 1, *ARES_FIRST * 9], seed=None)
    board = player.presenter.standing.decision.board
    player.go()
    strike = next(event for event in player.game.log if event.kind == "strike")
    effect = bf.effect(board.view.ships[201], bf.fire_laser(4, 1, rb.rolls(6, 1)).result)
    assert board.effects(strike, "side") == [Shot((0, 0), (1, 0), True, effect)]
    assert f"Catapult 101 hits Miner 201: {effect}." in player.result


def salvo():
    raiders = [ares(301 + i, (-12, 2 * i, 0), velocity=(4, 0, 0), missiles=3) for i in range(2)]
    player = at("salvo", *raiders, hit(martian(201), "L3", "B1"), martian(401, (0, 14, 0)))
    player.press("Launch 4 missiles")
    while step(player) != "missiles":
        player.go()
    return player


def test_missiles_are_told_apart_and_steered_or_aimed():
    player = salvo()
    assert [span.text for span, _ in player.frame.roster] == [f"Missile {number}" for number in range(501, 505)]
    assert {"501", "504"} <= {piece.label for piece in player.pane().pieces}
    player.click(503)
    assert player.order == bf.Aim(503, 201)
    player.point(401)
    assert player.tip.endswith("22.37")
    player.drag((-6, 3), "above")
    player.go()
    assert seen(player).missiles[503].position[:2] == (-6, 3)
    player.press("Aim all 3")
    assert [aim.target for aim in given(player, bf.Aim)] == [201] * 3


def test_a_ship_is_deployed_by_dragging():
    player = Player(rb.new_game("battlefleet", "first-pallas", seed=1))
    player.go()
    player.click(301)
    player.point(at=(-16, 0), pane="above")
    assert "15 cubes each way" in player.tip
    player.drag((-8, 9), "above")
    player.drag((-8, -7), "side")
    player.go()
    assert seen(player).ships[301].position == (-8, 9, -7)
    player.press("Accept")
    assert not seen(player).reserves


def test_an_entry_is_chosen_on_the_board():
    player = Player(rb.new_game("battlefleet", "second-pallas", seed=1))
    player.go()
    player.press("From +y")
    assert {piece.at[1] for piece in player.pane("above").pieces if piece.is_faint} == {15}
    player.drag((1, 13), "above")
    player.go()
    player.go()
    assert {ship.velocity for ship in seen(player).fleet(bf.ARES)} == {(1, -2, 0)}


def test_fire_groups_are_asked_for_once_when_some_ship_must_be_left_out():
    line = [ares(301 + i, (-9, i, 0)) for i in range(4)]
    player = at("grouping", *line, hit(martian(401), "L6"))
    assert not player.presenter.standing.decision.board.is_routine()
    for number in (302, 303, 304):
        player.click(number)
        player.go()
    assert seen(player).groups == ((302, 303, 304),)
    player.press("Cease fire")
    player.go()
    assert (seen(player).turn, step(player)) == (2, "combat")


@pytest.mark.parametrize(
    ("ship", "is_asked"),
    [
        (ares(301, (-15, 0, 0), velocity=(1, 0, 0)), False),
        (ares(301, (-15, 0, 0), velocity=(-1, 0, 0)), True),
        (hit(ares(301, (-15, 0, 0)), "L4"), True),
    ],
)
def test_withdrawal_is_offered_when_a_ship_might_want_it(ship, is_asked):
    player = at("burn", ship, ares(101, (-15, 9, 0)), martian(401))
    player.go()
    assert (step(player) == "withdrawal") == is_asked
    if is_asked:
        player.click(301)
        player.press("Withdraw Transport 301")
        assert not seen(player).withdrawing
        player.go()
        assert seen(player).withdrawing == (301,)


def test_a_card_shows_damage_and_offers_repairs():
    player = at("repair", hit(ares(301), "B1", "L1"), FAR)
    assert [(row.label, row.lost) for row in player.frame.card.rows[:2]] == [("Laser", 1), ("Burn", 1)]
    player.press("Mend Laser")
    assert seen(player).ships[301].marked[:2] == (0, 1)


def test_a_side_with_no_engine_is_told_why_it_does_not_burn():
    player = at("withdrawal", ares(401), hit(ares(301, (2, 0, 0)), "B3"), martian(201, (15, 0, 0)))
    assert any("no Burn Phase" in note.text for note in player.frame.notes)


def test_names_stay_text():
    player = at("combat", ares(301, name="<img src=x>"), martian(201, (1, 0, 0), name="<img src=y>"))
    player.go()
    player.do("records")
    assert "&lt;img" in player.html and "<img" not in player.html


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_scenario_has_a_briefing(scenario):
    assert all(briefing("battlefleet", scenario)[1:])


def first_pallas(seed):
    """Every burn is the computer's, dragged on each display that it needs, and every laser fires."""
    player = Player(rb.new_game("battlefleet", "first-pallas", seed=seed))
    while not player.game.outcome:
        advice = rb.advise(player.game).action
        if isinstance(advice, bf.Burn):
            if (held := player.presenter.standing.decision.hand.piece) not in advice.ships:
                player.click(held := advice.ships[0])
            x, y, z = seen(player).ships[held].moved().position + advice.change
            if advice.change.y or not advice.change.z:
                player.drag((x, y), "above")
            if advice.change.z:
                player.drag((x, z), "side")
        elif isinstance(advice, bf.Withdraw):
            player.press("Withdraw")
        player.press("Fire at will") if "Fire at will" in texts(player) else player.go()
    assert given(player, bf.Burn) and given(player, bf.Fire)
    for before, after in pairwise(player.game.now.history()):
        if after.action == bf.CeaseFire():  # only if there is nothing in range but wrecks
            shots = [shot for shot in player.game.rules.actions(before.state) if isinstance(shot, bf.Fire)]
            assert not any((ship := before.state.ships[shot.target]).can_fire or ship.left.burn for shot in shots)
    return player.clicks, seen(player).turn


def test_the_first_battle_takes_at_most_35_clicks_for_ten_turns():
    """On average. How many turns a battle lasts is up to the dice."""
    battles = [first_pallas(seed) for seed in range(1, 10)]
    clicks, turns = map(sum, zip(*battles, strict=True))
    assert clicks <= 3.5 * turns


def test_a_drag_that_goes_too_far_burns_as_hard_as_it_can():
    player = at("burn", *TRIO, FAR)
    player.drag((9, 0.3), "above")
    assert player.frame.go.text == "Burn (+3, 0, 0)"


def test_an_attack_closes_and_fires_for_three_turns():
    player = at("burn", *TRIO, hit(martian(401, (9, 0, 0)), "L5"))
    player.press("Attack for 3 turns")
    assert (seen(player).turn, step(player)) == (4, "burn")
    assert len(given(player, bf.Burn)) == 3 and given(player, bf.Fire)


def test_an_attack_stops_when_a_ship_is_lost():
    player = at("burn", *TRIO, FAR)
    attack = next(it.draft.order for it in player.frame.card.buttons if it.text.startswith("Attack"))
    assert attack.following(seen(player)) == attack.first
    assert attack.following(seen(at("burn", *TRIO[:2], hit(TRIO[2], "B3", "L4"), FAR))) is None


def test_the_first_battle_takes_at_most_35_clicks_however_long_the_chase():
    for seed in range(1, 10):
        player = Player(rb.new_game("battlefleet", "first-pallas", seed=seed))
        while not player.game.outcome:
            quick = next((text for text in texts(player) if text.startswith(("Attack", "Fire at will"))), None)
            player.press(quick) if quick else player.go()
        assert player.clicks <= 35 and given(player, bf.Fire)
