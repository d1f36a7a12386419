import pytest

import rulesbook as rb
from rulesbook import galleons as sg


@pytest.mark.parametrize(("hits", "altitude"), [(0, 3), (15, 2)])
def test_ships_grappled_in_a_chain_hold_each_other_up_or_sink_together(hits, altitude):
    ships = (
        sg.ship("Hullcutter", "Red", name="First", hull_hits=15, lashed=("Middle",)),
        sg.ship("Hullcutter", "Blue", name="Middle", hull_hits=15, lashed=("First", "Last")),
        sg.ship("Hullcutter", "Red", name="Last", hull_hits=hits, lashed=("Middle",)),
    )
    battle = rb.new_game("galleons", sg.position(*ships, begin="move")).view("Red")
    assert [ship.altitude for ship in battle.units.values()] == [altitude] * 3
