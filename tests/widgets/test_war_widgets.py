from itertools import combinations

import pytest
from rulesbook_widgets.battlefleet import Orrery, WarRoom
from rulesbook_widgets.battlefleet.war.sky import Sky

import rulesbook as rb
from rulesbook.core.figures import Figures, using


def test_the_war_room_draws_when_an_owner_puts_every_world_on_one_track():
    orbits = rb.table("battlefleet", "orbits")
    with using(Figures(orbits.cell(*row, "track AU")._replace(value="1", source="owner") for row in orbits.rows)):
        assert "Jupiter" in WarRoom(rb.new_game("battlefleet", "war", seed=1)).still_svg()


def test_the_war_room_charts_morale_and_hides_the_enemys_ships():
    game = rb.play_out(rb.new_game("battlefleet", "war", seed=21, turn_limit=3))
    room = WarRoom(game, "Ares")
    assert (
        room.chart.marks[1].x.tolist() == [1, 2, 3]
        and room.chart.marks[1].y[-1] == game.view("Ares").morale["Martians"]
    )
    assert "Martians: ?" in room.tracks.value


@pytest.mark.parametrize("half", [850, 480, 270])
def test_the_orrery_names_every_world_in_view_on_every_turn(half):
    for turn in range(1, 61):
        sky = Sky(turn, half)
        labels, letter = sky.labels(), 6 * half / 470  # half a letter's width
        assert [it.text for it in labels] == [name for name, at in sky.worlds.items() if max(map(abs, at)) < half]
        assert all(abs(it.at.x) + letter * len(it.text) < half for it in labels)
        for one, other in combinations(labels, 2):
            is_abreast = abs(one.at.y - other.at.y) < 4 * letter
            assert not is_abreast or abs(one.at.x - other.at.x) > letter * len(one.text + other.text)


def test_the_orrery_names_a_change_of_course():
    assert {"Task Force", "Transit Line"} <= {it.text for it in Orrery("Earth", "Ceres", 2, "Pallas").view.sky.labels()}
