import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesbook import battlefleet as bf
from tests.battlefleet.tactical.positions import ares, hit, martian, seen, start

vectors = st.tuples(*[st.integers(-30, 30)] * 3)
FAR = martian(201, (0, 14, 14))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(vectors, vectors, vectors, vectors, vectors)
def test_a_shift_never_changes_a_range(here, there, velocity, centre, drift):
    a, b = ares(301, here, velocity=velocity), martian(201, there)
    shifted = [bf.shifted(ship, centre, drift).moved().position for ship in (a, b)]
    assert bf.true_distance(*shifted) == bf.true_distance(a.moved().position, b.moved().position)


def test_a_burn_changes_velocity_at_once_and_position_at_the_end_of_the_turn():
    game = start(ares(301, velocity=(1, 3, 2)), martian(201, (5, 0, 0)), until="Burn Phase")
    game.play(bf.Burn((301,), (-2, -1, 2)), bf.EndBurns(), bf.EndBurns())
    assert seen(game).ships[301][5:7] == ((0, 0, 0), (-1, 2, 4))
    game.until(stage="Turn 3, Withdrawal Phase")
    assert seen(game).ships[301].position == (-2, 4, 8)


def test_burns_stay_hidden_until_both_sides_have_chosen():
    coasting = start(ares(301), FAR, until="Burn Phase")
    burning = coasting.copy().play(bf.Burn((301,), (2, 0, 0)), bf.EndBurns())
    coasting.play(bf.EndBurns())
    assert burning.view(bf.MARTIANS) == coasting.view(bf.MARTIANS)
    assert burning.log == burning.log_for(bf.MARTIANS) == coasting.log
    assert burning.view(bf.ARES).burns == {301: (2, 0, 0)}
    burning.play(bf.EndBurns())
    assert burning.view(bf.MARTIANS).ships[301].velocity == (2, 0, 0)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        (bf.Burn((301,), (3, 2, 0)), "20.32"),
        (bf.Burn((301, 302), (2, 0, 0)), "20.32"),
        (bf.Burn((401,), (1, 0, 0)), "16.3"),
        (bf.Burn((201,), (1, 0, 0)), "20.33"),
        (bf.Burn((301,), (0.5, 0, 0)), "17.0"),
        (bf.Burn((301, 301), (1, 0, 0)), "20.33"),
        (bf.Burn(301, (1, 0, 0)), "17.0"),
        (bf.Fire((301,), 201), "17.0"),
    ],
)
def test_illegal_burns(order, rule):
    assert start(ares(301), hit(ares(302), "B2"), ares(401), FAR, until="Burn Phase").refused(order) == rule


def test_a_ship_burns_once_a_turn():
    game = start(ares(301), FAR, until="Burn Phase").play(bf.Burn((301,), (3, 0, 0)))
    assert game.refused(bf.Burn((301,), (1, 0, 0))) == "20.32"


def test_one_order_moves_a_formation_as_far_as_its_weakest_engine_allows():
    game = start(ares(101), ares(202, (2, 0, 0)), ares(301, (4, 0, 0)), FAR, until="Burn Phase")
    together = [a for a in game.legal_actions() if isinstance(a, bf.Burn) and a.ships == (101, 202, 301)]
    assert max(bf.true_distance(order.change) for order in together) == 2
    game.play(bf.Burn((101, 202, 301), (0, -2, 0))).until(stage="Turn 2, Withdrawal Phase")
    assert [ship.position for ship in seen(game).fleet(bf.ARES)] == [(0, -2, 0), (2, -2, 0), (4, -2, 0)]


def test_a_formation_is_every_ship_of_one_velocity_that_has_a_neighbour():
    ships = [ares(301), ares(302, (2, 0, 0)), ares(303, (5, 0, 0)), ares(304, (6, 0, 0))]
    ships += [ares(305, (1, 0, 0), velocity=(1, 0, 0)), ares(306, (9, 0, 0)), martian(201, (8, 0, 0))]
    assert [[ship.number for ship in found] for found in bf.formations(ships)] == [[301, 302, 303, 304]]


@pytest.mark.parametrize("agree", [True, False])
def test_a_shift_needs_consent_and_moves_bases_too(agree):
    game = start(ares(301, velocity=(5, 0, 0)), martian(401, (9, 9, 9))).play(bf.ProposeShift((1, 0, 0), (3, 0, 0)))
    assert game.to_act == bf.MARTIANS and game.refused(bf.EndWithdrawal()) == "17.0"
    game.play(bf.Answer(agree))
    assert seen(game).ships[401][5:7] == (((8, 9, 9), (-3, 0, 0)) if agree else ((9, 9, 9), (0, 0, 0)))
    assert game.to_act == bf.ARES and game.refused(bf.ProposeShift((1, 0, 0))) == "20.51"


def test_a_cripple_that_drifts_off_is_withdrawn():
    wreck = hit(ares(302, (14, -9, 0), velocity=(2, 0, 0)), "B3")
    game = start(ares(301), wreck, FAR, until="Turn 2, Withdrawal Phase")
    assert [(ship.number, how) for ship, how in seen(game).departures] == [(302, "withdrawn")]


def test_a_shift_does_not_push_a_cripple_off():
    game = start(ares(301), hit(ares(302), "B3"), FAR).play(bf.ProposeShift((99, 0, 0), (20, 0, 0)), bf.Answer(True))
    assert 302 in seen(game.until(turn=4)).ships
