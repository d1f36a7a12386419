import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from tests.battlefleet.tactical.positions import ARES_FIRST, ares, hit, martian, seen, start

SALVO, MISSILES = "Salvo Phase", "Movement Phase"


def missile_run(dice):
    """A launcher that cannot be shot at, and a Base 14 cubes from it: the very end of a missile's reach."""
    launcher = hit(ares(301, velocity=(4, 0, 0), missiles=3), "L4")
    game = start(launcher, martian(401, (14, 0, 0)), martian(201, (15, 0, 0)), dice=dice, until=SALVO)
    return game.play(bf.Launch((301,), "Missile"), bf.EndSalvos())


def test_a_missile_rides_coasts_steers_and_strikes():
    game = missile_run([*ARES_FIRST, 3])
    assert seen(game).missiles[501].position == seen(game).ships[301].position == (4, 0, 0)
    assert seen(game).ships[301].missiles == 2
    game.until(stage=MISSILES)
    assert game.refused(bf.Aim(501, 201)) == game.refused(bf.Steer(501, (5, 5, 0))) == "22.37"
    game.play(bf.Aim(501, 401)).until(stage="Combat Phase")
    assert game.refused(bf.Detonate(501, 201)) == "22.39"
    assert game.refused(bf.Fire((501,), 401)) == "21.24"
    game.play(bf.Detonate(501, 401))
    assert "L4" in next(event.text for event in game.log if event.rule == "22.39") and not seen(game).missiles


def test_a_missile_that_is_not_detonated_is_removed():
    game = missile_run("seeded").until(stage=MISSILES)
    game.play(bf.Aim(501, 401)).until(stage="Turn 3, Withdrawal Phase")
    assert not seen(game).missiles and seen(game).ships[401].marked == (0, 0, 0, 0)


def test_a_new_missile_cannot_strike_but_can_be_shot_down():
    game = start(ares(301, missiles=1), martian(201), dice=[*ARES_FIRST, 1, 1], until=SALVO)
    game.play(bf.Launch((301,), "Missile"), bf.EndSalvos())
    assert game.refused(bf.Detonate(501, 201)) == "22.34"
    assert not seen(game.play(bf.CeaseFire(), bf.Fire((201,), 501))).missiles


def test_sides_take_turns_to_move_missiles():
    game = start(ares(301, missiles=2), martian(302, (14, 0, 0), missiles=2), dice=[2, 12], until=SALVO)
    game.play(bf.Launch((301, 301), "Missile"), bf.EndSalvos(), bf.Launch((302, 302), "Missile"), bf.EndSalvos())
    game.until(stage=MISSILES)
    assert game.to_act == bf.MARTIANS and game.refused(bf.Steer(501)) == "22.35"
    assert game.play(bf.Steer(503)).to_act == bf.ARES
    assert game.play(bf.Steer(501)).refused(bf.Steer(503)) == "22.35"


def test_a_fighter_takes_its_carriers_velocity_and_fires_at_once():
    game = start(ares(101, velocity=(1, 2, 0), fighters=2), martian(201, (3, 0, 0)), dice=ARES_FIRST, until=SALVO)
    game.play(bf.Launch((101,), "Fighter"), bf.EndSalvos())
    assert seen(game).ships[601].velocity == (1, 2, 0) and seen(game).ships[101].fighters == 1
    assert bf.Fire((601,), 201) in game.legal_actions()


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (bf.Launch((301, 301, 301), "Missile"), "18.43"),
        (bf.Launch((302,), "Missile"), "18.43"),
        (bf.Launch((301,), "Fighter"), "22.13"),
        (bf.Launch((401,), "Missile"), "16.43"),
        (bf.Launch((301,), "Torpedo"), "22.0"),
    ],
)
def test_illegal_launches(order, rule):
    ships = ares(301, missiles=3), hit(ares(302, missiles=3), "iL", "iL"), hit(ares(401, missiles=1), "L7")
    assert start(*ships, martian(201, (14, 0, 0)), until=SALVO).refused(order) == rule


def test_a_hold_cannot_be_overfilled():
    with pytest.raises(rb.BadInput, match=r"22\.11"):
        start(ares(301, missiles=2, fighters=1), martian(201))
