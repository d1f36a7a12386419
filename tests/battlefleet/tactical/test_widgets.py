"""The battle chapters' widgets."""

from xml.dom.minidom import parseString

from rulesbook_widgets.battlefleet import BattleRecord, FlightSchool, TacticalPlot, TwoMaps

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.presenter import Gesture


def drag(lesson, pane, square):
    easel = lesson.easel
    x, y = easel.viewer.camera(next(it for it in easel.picture.panes if it.key == pane)).pixel(square)
    list(easel.answer(Gesture("drag", pane=pane, x=x, y=y)))


def test_a_drag_on_one_map_leaves_the_axis_that_it_hides():
    maps = TwoMaps()
    drag(maps, "side", (-3, 5))
    assert maps.chosen == (-3, 4, 5) and "range 7." in maps.caption.value


def test_flight_school_can_be_passed_by_dragging():
    school = FlightSchool()
    for burn in [(2, -1, 1), (2, 0, 1), (-1, -1, 1), (-1, 0, -2), (-1, 0, 0), (-1, -1, -1)]:
        assert "Docked" not in school.caption.value
        x, y, z = school.ship.moved().position + burn
        drag(school, "above", (x, y))
        drag(school, "side", (x, z))
        school.fly_button.click()
    assert "Docked in 6 turns" in school.caption.value


def test_a_plot_shows_the_selected_ship_and_keeps_names_as_text():
    named = bf.ship(301, name="<img src=x>")
    plot = TacticalPlot(
        rb.new_game("battlefleet", bf.position(named, bf.ship(401, bf.MARTIANS, (5, 0, 0)))), "Ares", 301
    )
    assert plot.easel.card.title == str(named)
    assert not parseString(plot.still_svg()).getElementsByTagName("img")
    assert "&lt;img" in BattleRecord(named)._repr_html_()


def test_the_battle_record_strikes_out_damage():
    record = BattleRecord(bf.take_hit(bf.ship(301), "B2"))._repr_html_()
    assert "<del>3</del><del>2</del><kbd>1</kbd>" in record
