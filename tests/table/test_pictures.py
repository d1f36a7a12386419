"""Cameras, crowds, hexes and colours."""

from itertools import combinations
from math import cos, dist, radians, sin
from random import Random

import pytest

from rulesbook.core.hexes import Hex
from rulesbook.presenter import Gesture
from rulesbook.presenter.tips import Tip, room_for
from rulesbook.presenter.viewer import Viewer
from rulesbook.tabletop import Line, Pane, Piece, Silhouette
from rulesbook.tabletop.camera import Camera
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.crowding import LETTER, spread
from rulesbook.tabletop.hexes import borders, centre, hex_at
from rulesbook.tabletop.nodes import changes, markup, node
from rulesbook.tabletop.panes import Accents

DART = Silhouette("M0-10 7 9-7 9Z")
PANE = Pane("map", (0, 0, 10, 10), scales=(40, 50))


@pytest.mark.parametrize("is_sideways", [False, True])
def test_a_point_near_a_hexs_centre_is_in_it(is_sideways):
    rng = Random(1)
    for place in Hex(3, -7).within(9):
        x, y = centre(place, is_sideways)
        assert hex_at((x + rng.uniform(-0.35, 0.35), y + rng.uniform(-0.35, 0.35)), is_sideways) == place


def test_a_ring_of_hexes_has_an_outline_and_a_hole():
    assert sorted(map(len, borders(Hex(0, 0).step(way) for way in range(6)))) == [6, 18]


@pytest.mark.parametrize("seed", range(5))
def test_a_crowd_fans_out_and_no_label_overprints(seed):
    rng = Random(seed)
    pieces = tuple(Piece(n, (rng.randrange(5), rng.randrange(5)), DART, "red", label=f"Miner {n}") for n in range(40))
    placed = spread(pieces, (), 20, 11, 39)
    assert all(dist(one.at, other.at) > 15 for one, other in combinations(placed, 2))
    labels = [
        (it.at[0] + it.label[0], it.at[1] + it.label[1], LETTER * len(p.label) / 2)
        for p, it in zip(pieces, placed, strict=True)
        if it.label
    ]
    assert len(labels) > 10
    assert all(abs(a[0] - b[0]) >= a[2] + b[2] or abs(a[1] - b[1]) >= 9 for a, b in combinations(labels, 2))


def test_zooming_keeps_the_place_under_the_pointer():
    camera = Camera.on(PANE, 600, 400)
    zoomed = camera.moved((-100, -50), 2, PANE)
    assert zoomed.scale == 2 * camera.scale and zoomed.place((100, 50)) == pytest.approx(
        camera.place((100, 50)), abs=0.02
    )


def test_a_map_slides_to_the_piece_in_hand_but_never_zooms_by_itself():
    viewer = Viewer()
    scale = viewer.camera(PANE).scale
    viewer.attend(PANE._replace(focus=(0, 0, 90, 90)), [(80, 80)])
    camera = viewer.camera(PANE)
    x, y = camera.pixel((80, 80))
    assert camera.scale == scale and 0 < x < camera.width and 0 < y < camera.height


def test_a_pane_stops_following_once_the_reader_has_moved_it():
    viewer, pane = Viewer(), Pane("plot", (0, 0, 10, 10), follows=True)
    wide = pane._replace(focus=(0, 0, 100, 100))
    viewer.take(Gesture("camera", pane="plot", x=5), [pane])
    scale = viewer.camera(pane).scale
    viewer.attend(wide, ())
    assert viewer.camera(pane).scale == scale
    viewer.take(Gesture("click", pane="plot", do="fit"), [wide])
    assert viewer.camera(pane).scale < scale / 5


def test_a_side_named_for_a_colour_has_it_and_no_two_are_alike():
    usual, named = side_colours(("Ares", "Martians")), side_colours(("Orange", "Gold Squadron", "Raiders", "Blue"))
    assert (named["Blue"], named["Orange"]) == tuple(usual.values()) and len(set(named.values())) == 4


def test_a_change_names_the_children_that_stay_and_describes_the_rest():
    old, new = (node("ul", [node("li", text, text[0]) for text in texts]) for texts in (["a", "b"], ["c", "a", "b<"]))
    assert changes(old, new)["children"] == [{"key": "c", "tag": "li", "html": "c"}, "a", {"key": "b", "html": "b&lt;"}]
    assert markup(node("p.x", "<", title='"')) == '<p class="x" title="&quot;">&lt;</p>'


@pytest.mark.parametrize("start", [(1, 5), (9, 5), (5, 1), (5, 9), (2, 2), (8, 8)])
def test_a_tip_keeps_off_the_path_that_it_tells_of(start):
    pane, end = PANE._replace(pieces=[Piece(1, start, DART, "red")]), (5, 5)
    camera, accents = Camera.on(pane, 600, 500), Accents((1,), ghost=[Line((start, (5, 7), end))])
    left, top, right, bottom = room_for(Tip("map", end, ["4 of 6 points, ends facing north"]), pane, camera, accents)
    assert 0 < left < right < 600 and 0 < top < bottom < 500
    assert not any(left < x < right and top < y < bottom for x, y in map(camera.pixel, (start, (5, 7), (5, 6), end)))


@pytest.mark.parametrize("heading", range(0, 360, 60))
def test_two_ships_in_one_place_lie_abreast(heading):
    one, other = spread(tuple(Piece(n, (0, 0), DART, "red", heading) for n in range(2)), (), 50, 22, None)
    across, down = one.at[0] - other.at[0], one.at[1] - other.at[1]
    assert across * sin(radians(heading)) - down * cos(radians(heading)) == pytest.approx(0, abs=0.01)
    assert dist(one.at, other.at) >= 1.99 * one.radius


def test_no_label_is_cut_by_the_edge():
    (placed,) = spread((Piece(1, (1, -9), DART, "red", label="Whisperdeath"),), (), 10, 11, None, (0, 0, 200, 100))
    assert placed.at[0] + placed.label[0] >= LETTER * 6 and placed.at[1] + placed.label[1] <= 94
