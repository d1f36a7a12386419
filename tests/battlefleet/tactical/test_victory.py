from dataclasses import replace

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, hit, martian, seen, start
from tests.driver import Table

STAY = bf.EndWithdrawal(), bf.EndWithdrawal()


def ending(scenario, *ships, dice=(), **changes):
    setup = replace(bf.position(*ships), schedule=f"victory-{scenario}", **changes)
    return Table.new("battlefleet", setup, dice=dice)


def scores(game):
    return tuple(points for _, points in game.outcome.scores)


@pytest.mark.parametrize(
    ("high", "low", "level"),
    [
        (8, 4, "Decisive Victory"),
        (19, 10, "Moderate Victory"),
        (6, 4, "Moderate Victory"),
        (5, 4, "Marginal Victory"),
        (11, 9, "Draw"),
        (1, 0, "Decisive Victory"),
        (1, -4, "Decisive Victory"),
        (0, -4, "Draw"),
    ],
)
def test_levels(high, low, level):
    assert bf.victory_level(high, low) == bf.victory_level(low, high) == level


def test_first_pallas_scores_each_cripple_by_its_recovery():
    wrecks = [hit(martian(number), "B2") for number in (201, 202, 203)]
    ships = ares(301), hit(ares(302), "B3"), hit(martian(401), "L7"), *wrecks
    game = ending("first-pallas", *ships, dice=[2, 3, 6, 3]).play(*STAY)
    assert [fate.recovery for fate in bf.fates(seen(game))][:3] == ["Friendly Recovery", "Lost", "Enemy Recovery"]
    assert scores(game) == (5 + (2 + 1) + 3 + 3 + 5, 3) and game.outcome.level == "Decisive Victory"


def test_vesta_reverses_the_schedule():
    game = Table.new("battlefleet", "vesta").play(bf.EndWithdrawal())
    assert scores(game.play(bf.Withdraw((101, 102, 202, 203, 204, 205)), bf.EndWithdrawal())) == (6 * 2 + 4, 0)


@pytest.mark.parametrize(("silenced", "points"), [(0, (4 + 5, 0)), (1, (3, 3)), (3, (1, 3 + 4 + 5))])
def test_the_raid_scores_bases(silenced, points):
    bases = [hit(ares(401 + i, (6 * i, 0, 0)), "L7" if i < silenced else "-") for i in range(4)]
    game = ending("raid-on-l5", *bases, martian(201, (0, 14, 0)))
    assert scores(game.play(bf.EndWithdrawal(), bf.Withdraw((201,)), bf.EndWithdrawal())) == points


@pytest.mark.parametrize(("scenario", "points"), [("second-pallas", 4 - 4), ("juno", 2 - 2), ("first-pallas", 5 + 5)])
def test_destroying_the_base(scenario, points):
    game = ending(scenario, ares(101), ares(102), ares(103), martian(401), dice=[*ARES_FIRST, 6, 6])
    game.until(stage="Combat Phase").play(bf.Fire((101, 102, 103), 401))
    assert scores(game) == (points, 0)


def test_mars_scores_ships_sent_off_first_but_falls_whatever_the_score():
    game = Table.new("battlefleet", "battle-for-mars")
    fleet = tuple(n for n, ship in seen(game).reserves.items() if ship.side == bf.ARES)
    assert scores(game.play(bf.Withdraw(fleet), bf.EndWithdrawal(), bf.Withdraw((105, 106)), bf.EndWithdrawal())) == (
        0,
        4,
    )
    wrecks = [hit(ares(302 + i), "B3") for i in range(3)]
    game = ending("battle-for-mars", ares(301), *wrecks, hit(martian(401), "L7"), dice=[6] * 3, conquest_wins=True)
    assert scores(game.play(*STAY)) == (5, 12) and game.outcome.winner == bf.ARES


def test_fighters_hold_nothing_and_the_defender_keeps_a_world_that_both_leave():
    game = start(ares(301), ares(601), martian(201, (14, 0, 0)))
    game.play(bf.Withdraw((301,)), bf.EndWithdrawal(), bf.Withdraw((201,)), bf.EndWithdrawal())
    assert game.outcome.winner == bf.MARTIANS


def test_a_turn_limit_ends_a_stalled_battle_undecided():
    game = start(ares(301), martian(201, (14, 0, 0)), turn_limit=3, until="battle over")
    assert (game.stage, game.outcome.winner, game.outcome.decided) == ("Turn 3, battle over", None, False)


def test_standard_closes_in_formation():
    game = Table.new("battlefleet", "first-pallas", seed=0).until(stage="Burn Phase")
    order = rb.advise(game).action
    assert len(order.ships) == 6 and order.change.x > 0 > order.change.z


def test_standard_finishes_the_wounded_and_shoots_at_missiles():
    game = start(ares(301), martian(302, (1, 0, 0)), hit(martian(303, (1, 0, 0)), "B2", "L3"), dice=ARES_FIRST)
    assert rb.advise(game.until(stage="Combat Phase")).action == bf.Fire((301,), 303)
    game = start(ares(301), martian(302, (11, 0, 0), velocity=(-3, 0, 0), missiles=1), dice=ARES_FIRST)
    while not game.stage.startswith("Turn 2, Combat"):
        game.play(rb.advise(game).action if game.to_act == bf.MARTIANS else game.legal_actions()[0])
    assert rb.advise(game).action == bf.Fire((301,), 501)


def test_standard_withdraws_when_beaten():
    enemies = [martian(101 + i, (14, i, 0)) for i in range(4)]
    assert rb.advise(start(ares(201), *enemies)).action == bf.EndWithdrawal()  # nobody has been hit yet
    hit = ares(201)._replace(left=ares(201).left._replace(repair=0))
    assert rb.advise(start(hit, *enemies)).action == bf.Withdraw((201,))
