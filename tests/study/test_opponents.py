"""The tactical game's `naive` and `standard` opponents."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet import ARES, MARTIANS, ship
from rulesbook.battlefleet.tactical.space import Vector
from rulesbook.study import simulate


def at_phase(phase, *ships):
    """A position, played on with the first action of each decision until Ares must act in `phase`."""
    game = rb.new_game("battlefleet", bf.position(*ships), seed=1, turn_limit=5)
    while (game.view(ARES).phase, game.to_act) != (phase, ARES):
        game.play(game.legal_actions()[0])
    return game


def test_naive_heads_for_the_nearest_enemy():
    game = at_phase("burn", ship(101), ship(201, MARTIANS, (0, 12, 0)), ship(202, MARTIANS, (14, 0, 0)))
    assert rb.advise(game, "naive").action == bf.Burn((101,), Vector(0, 4, 0))


def test_naive_fires_at_the_nearest_enemy():
    game = at_phase("combat", ship(101), ship(102, MARTIANS, (0, 4, 0)), ship(201, MARTIANS, (3, 0, 0)))
    assert rb.advise(game, "naive").action == bf.Fire((101,), 201)


def test_only_standard_withdraws_when_outgunned():
    game = at_phase(
        "withdrawal", bf.take_hit(ship(201), "B1"), *(ship(101 + i, MARTIANS, (12, i, 0)) for i in range(4))
    )
    assert rb.advise(game, "standard").action == bf.Withdraw((201,))
    assert rb.advise(game, "naive").action == bf.EndWithdrawal()


def test_standard_moves_a_formation_as_one():
    game = at_phase("burn", *(ship(101 + i, ARES, (0, i, 0)) for i in range(3)), ship(104, MARTIANS, (12, 0, 0)))
    assert rb.advise(game).action.ships == (101, 102, 103)


def test_a_player_never_sees_the_enemys_secret_orders():
    seen = []

    def spy(view, actions, rng):
        if view.phase == "burn":
            seen.append([number for number in view.burns if view.ships[number].side == ARES])
        return actions[0]

    game = rb.play_out(rb.new_game("battlefleet", "first-pallas", seed=1, turn_limit=3), "naive", spy)
    assert any(isinstance(moment.action, bf.Burn) for moment in game.now.history())
    assert seen and not any(seen)


@pytest.mark.parametrize(("better", "worse"), [("standard", "naive"), ("standard", "random"), ("naive", "random")])
def test_the_opponents_rank_as_their_names_suggest(better, worse):
    first, second = (
        simulate("battlefleet", "vesta", players, 10, workers=1, progress=False)
        for players in ([better, worse], [worse, better])
    )
    assert first.wins[0] + second.wins[1] > 2 * (first.wins[1] + second.wins[0])
    assert first.undecided == second.undecided == 0


def test_standard_defends_from_beside_a_working_base():
    game = at_phase("burn", ship(401), ship(201, ARES, (1, 0, 0)), ship(102, MARTIANS, (8, 0, 0)))
    assert rb.advise(game, "standard").action == bf.EndBurns()
    assert isinstance(rb.advise(game, "naive").action, bf.Burn)
