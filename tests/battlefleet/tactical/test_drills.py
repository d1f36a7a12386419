import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.core.errors import BadInput


def duel(gap):
    return rb.new_game("battlefleet", bf.position(bf.ship(301), bf.ship(201, bf.MARTIANS, (gap, 0, 0))), dice="typed")


@pytest.mark.parametrize("lead", [bf.ARES, bf.MARTIANS])
def test_coasting_to_combat_gives_the_first_shot_to_the_side_named(lead):
    game = bf.coast_to(duel(3), "combat", lead)
    assert (game.to_act, game.view(lead).turn, game.view(lead).fired) == (lead, 1, ())


def test_a_phase_that_never_comes_is_refused():
    with pytest.raises(BadInput, match="combat"):
        bf.coast_to(duel(10), "combat")
