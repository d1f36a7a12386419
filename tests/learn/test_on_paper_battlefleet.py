"""First Pallas, refereed by hand from the chapters alone. Every figure here was worked out on paper first."""

import rulesbook as rb
from rulesbook import battlefleet as bf

HEAVIES, MINERS, REBELS = (101, 301, 302), (201, 202, 203), (205, 206, 207)
NOBODY_LEAVES = (bf.EndWithdrawal(), bf.EndWithdrawal())
ARES_REGROUPS = tuple(map(bf.JoinGroup, (101, 201, 202, 203, 301, 302)))


def give(game, *orders):
    """A number is a roll."""
    for order in orders:
        if isinstance(order, int):
            game.play({str(it): it for it in game.legal_actions()}[f"Rolled {order}"])
        else:
            game.play(order)


def shoot(game, ships, target, dice, told):
    """After a turn's last shot, `dice` goes on to the rolls that follow it at once."""
    before = len(game.log)
    give(game, bf.Fire(ships, target), *dice)
    assert told in game.log[before].text


def places(game, side):
    """In the order of the ships' numbers."""
    return [ship.position for ship in sorted(game.view(side).fleet(side))]


def records(game, *numbers):
    ships = game.view(bf.ARES).ships
    return [(ships[it].laser_strength, ships[it].burn_capacity, ships[it].repair_capacity) for it in numbers]


def set_up(game):
    give(game, *NOBODY_LEAVES, bf.AcceptDeployment(), bf.AcceptDeployment())
    assert places(game, bf.ARES) == [(-11, 6, 5), (-12, 5, 5), (-12, 6, 4), (-12, 6, 6), (-12, 7, 5), (-11, 5, 4)]
    assert places(game, bf.MARTIANS) == [(-2, 0, 0), (-3, -1, 0), (-3, 0, -1), (-3, 0, 1), (0, 0, 0)]


def close_in(game):
    give(game, bf.Burn(HEAVIES, (2, -2, -2)), bf.Burn(MINERS, (2, -1, -1)), bf.EndBurns())
    give(game, bf.Burn(REBELS, (-2, 1, 1)), bf.EndBurns())
    assert places(game, bf.ARES) == [(-9, 4, 3), (-10, 4, 4), (-10, 5, 3), (-10, 5, 5), (-10, 5, 3), (-9, 3, 2)]
    assert places(game, bf.MARTIANS) == [(-2, 0, 0), (-5, 0, 1), (-5, 1, 0), (-5, 1, 2), (0, 0, 0)]


def open_fire(game):
    give(game, *NOBODY_LEAVES, bf.Burn(HEAVIES, (1, 1, 1)), bf.EndBurns())
    give(game, bf.Burn(REBELS, (2, 0, 0)), bf.Burn((204,), (-2, 1, 1)), bf.EndBurns(), 7, 7, 5, 9)
    assert game.why_not(bf.Fire((401,), 302)).rule == "23.27"
    shoot(game, REBELS, 302, (2, 4), "range 5 − Fire Group 2 = 3; die 2 + Laser 6 = 8, second die 4: B2")
    shoot(game, HEAVIES, 207, (1, 2), "range 6 − Fire Group 2 = 4; die 1 + Laser 10 = 11, second die 2: B2")
    shoot(game, (204,), 302, (3, 5), "range 8; die 3 + Laser 2 = 5, second die 5: L1")
    shoot(game, (201,), 205, (1, 6), "range 7; die 1 + Laser 2 = 3, second die 6: R")
    shoot(game, (202,), 205, (3, 2), "range 7; die 3 + Laser 2 = 5, second die 2: B1")
    shoot(game, (203,), 206, (6, 1, 3), "range 8; die 6 + Laser 2 = 8, second die 1: miss")
    give(game, bf.Repair(302, "burn"))
    assert records(game, 302, 205, 207) == [(2, 2, 1), (2, 1, 0.5), (2, 0, 1)]
    assert places(game, bf.ARES) == [(-6, 3, 2), (-8, 3, 3), (-8, 4, 2), (-8, 4, 4), (-7, 4, 2), (-6, 2, 1)]
    assert places(game, bf.MARTIANS) == [(-4, 1, 1), (-5, 1, 2), (-5, 2, 1), (-5, 2, 3), (0, 0, 0)]


def break_their_group(game):
    give(game, *NOBODY_LEAVES, bf.Burn(HEAVIES, (-2, 1, 1)), bf.Burn(MINERS, (-1, 1, 1)), bf.EndBurns())
    give(game, bf.Burn((204,), (2, 0, 0)), bf.EndBurns(), *ARES_REGROUPS, *map(bf.JoinGroup, (204, 205, 207)), 10, 4)
    shoot(game, (101, 201, 202), 204, (2, 5), "range 5 − Fire Group 2 = 3; die 2 + Laser 8 = 10, second die 5: L3")
    assert game.why_not(bf.Fire((204, 205, 207), 101))
    shoot(game, (401,), 101, (3, 3), "range 7; die 3 + Laser 6 = 9, second die 3: B2")
    shoot(game, (203, 301, 302), 206, (6, 6), "range 5 − Fire Group 2 = 3; die 6 + Laser 7 = 13")
    shoot(game, (207,), 101, (4, 6), "range 2; die 4 + Laser 2 = 6, second die 6: R")
    shoot(game, (205,), 302, (5, 5, 4), "range 2; die 5 + Laser 2 = 7, second die 5: L2")
    give(game, bf.Repair(302, "laser"))
    assert records(game, 101, 302, 204, 205) == [(4, 3, 1), (1, 2, 1), (None, 2, 1), (2, 2, 0.5)]
    assert places(game, bf.ARES) == [(-5, 3, 2), (-7, 3, 3), (-7, 4, 2), (-7, 4, 4), (-6, 4, 2), (-5, 2, 1)]
    assert places(game, bf.MARTIANS) == [(-4, 2, 2), (-5, 2, 3), (-5, 3, 4), (0, 0, 0)]


def finish_them(game):
    give(game, *NOBODY_LEAVES, bf.EndBurns(), bf.EndBurns(), *ARES_REGROUPS, 8, 6)
    shoot(game, (101, 201, 202), 401, (3, 6), "range 8 − Fire Group 2 = 6; die 3 + Laser 8 = 11, second die 6: D")
    shoot(game, (207,), 201, (5, 4), "range 2; die 5 + Laser 2 = 7, second die 4: B2")
    shoot(game, (301,), 205, (4, 4), "range 2; die 4 + Laser 3 = 7, second die 4: B2")
    give(game, bf.CeaseFire())
    shoot(game, (302,), 204, (5, 4), "range 1; die 5 + Laser 1 = 6, second die 4: B2")
    give(game, bf.CeaseFire())


def test_the_engine_agrees_with_a_whole_battle_on_paper():
    game = rb.new_game("battlefleet", "first-pallas", dice="typed")
    for turn in (set_up, close_in, open_fire, break_their_group, finish_them):
        turn(game)
    # Recovery: 204 is saved, 205 is lost, Ares takes 207, and 201 is saved.
    give(game, 1, 3, 6, 3)
    assert dict(game.outcome.scores) == {bf.ARES: 22, bf.MARTIANS: 3}
    assert (game.outcome.winner, game.outcome.level) == (bf.ARES, "Decisive Victory")
