from xml.etree import ElementTree

import pytest
from rulesbook_widgets.hexes.live_map import Counter, HexMap, Picture, Window, hex_still
from rulesbook_widgets.hexes.shapes import Grid

from rulesbook.core.hexes import Hex
from tests.widgets.samples import STACK, picture


@pytest.mark.parametrize("window", [Window(0, 0, 9, 7), Window(-7, -3, 10, 6), Window(5, 40, 8, 8, True)])
def test_a_point_near_any_side_of_a_hex_is_in_that_hex(window):
    grid = Grid.fitted(window, 400, 300)
    for place in window.hexes:
        x, y = grid.centre(place)
        for corner_x, corner_y in grid.outlines([place])[0]:
            assert grid.hex_at(x + 0.9 * (corner_x - x), y + 0.9 * (corner_y - y)) == place
    assert grid.hex_at(2, 2) is None


def test_a_ring_has_an_outer_and_an_inner_border():
    centre = Hex.at(4, 4)
    borders = Grid.fitted(Window(0, 0, 9, 9), 400, 400).outlines(set(centre.within(1)) - {centre})
    assert sorted(len(border) - 1 for border in borders) == [6, 18]


def test_the_window_stays_until_something_reaches_its_edge():
    first = Window.around([Hex.at(0, 0), Hex.at(5, 3)])
    assert Window.around([Hex.at(1, 1), Hex.at(6, 3)], first) == first
    far = [Hex.at(0, 0), Hex.at(35, -9)]
    assert all(map(Window.around(far, first).holds, far))
    assert Window.around([Hex.at(0, 0), Hex.at(0, 9000)]).rows == 30


def test_clicks_go_round_a_stack_and_report_empty_hexes():
    heard = []
    board = HexMap(picture(), heard.append, heard.append)
    for place in (STACK, STACK, STACK, Hex.at(2, 2)):
        board.click(place)
    assert heard == ["upper", "lower", "upper", Hex.at(2, 2)]


def test_the_still_keeps_names_as_text_and_leaves_out_what_is_off_the_map():
    counters = [Counter(1, Hex.at(3, 3), 0, label="<b>&"), Counter(2, Hex.at(90, 3), 1, label="Far")]
    still = ElementTree.fromstring(str(hex_still(Picture(Window(0, 0, 9, 7), counters, sides=["Us"]))))
    words = set(still.itertext())
    assert {"<b>&", "Us"} <= words
    assert "Far" not in words
