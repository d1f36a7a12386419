from rulesbook_widgets import PlayPanel

import rulesbook as rb
from rulesbook.core.figures import Figures, using


def test_it_draws_when_an_owner_puts_every_world_on_one_track():
    orbits = rb.table("battlefleet", "orbits")
    with using(Figures(orbits.cell(*row, "track AU")._replace(value="1", source="owner") for row in orbits.rows)):
        assert "Jupiter" in PlayPanel(rb.new_game("battlefleet", "war", seed=1)).board.still_svg()
