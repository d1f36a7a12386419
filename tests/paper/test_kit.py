"""A kit has all that its scenario needs, at sizes that fit, and keeps each side's secrets to its own pages."""

import re
from functools import cache
from itertools import pairwise
from math import hypot
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.strategic.trips import month_mark
from rulesbook.battlefleet.strategic.worlds import WORLDS, planetary_position
from rulesbook.cli import main
from rulesbook.paper import tiles
from rulesbook.paper.counters import name_lines
from rulesbook.paper.kit import kit, kit_at_start
from rulesbook.paper.pages import HEADING, HEIGHT, WIDTH
from rulesbook.paper.printer import PrintingWire
from rulesbook.tabletop import Disc, HexGrid, Line
from rulesbook.tabletop.hexes import borders, hexes_of
from rulesbook.tabletop.kit import COUNTER
from tests.paper.setups import LARGE, MARKUP, SHIPPED
from tests.player import Player

SCENARIO_FILES = sorted((Path(__file__).parent.parent / "fixtures" / "scenarios").glob("*-v1.json"))
EVERY = [scenario for _, scenario in SHIPPED] + [f"large {name}" for name in LARGE]


@cache
def game_of(name):
    if name.startswith("large "):
        return LARGE[name.removeprefix("large ")]()
    return rb.new_game(next(game for game, scenario in SHIPPED if scenario == name), name, seed=1)


def sections_of(game):
    return BeautifulSoup(kit(game), "html.parser").select("section")


def shared_text(game):
    return " ".join(it.get_text(" ") for it in sections_of(game) if "rb-secret" not in it["class"])


@pytest.mark.parametrize("name", EVERY)
def test_counters_fit_their_hexes_and_squares_and_all_of_those_are_on_the_map(name):
    for chart in kit_at_start(game_of(name)).maps():
        left, bottom, right, top = chart.box
        grids = [shape for shape in chart.pane.scenery if isinstance(shape, HexGrid)]
        for grid in grids:  # a hex is one unit from side to side
            assert hypot(COUNTER, COUNTER) <= chart.millimetres
            rim = borders(hexes_of(grid), grid.is_sideways)
            assert all(left <= x <= right and bottom <= y <= top for loop in rim for x, y in loop)
            assert {str(place) for place in hexes_of(grid)} <= set(chart.numbers.values())
        if chart.numbers and not grids:
            xs = sorted({it.points[0][0] for it in chart.pane.scenery if isinstance(it, Line)})
            assert min(b - a for a, b in pairwise(xs)) * chart.millimetres >= COUNTER
            assert left <= xs[0] and xs[-1] <= right and len(chart.numbers) == (len(xs) - 1) ** 2


@pytest.mark.parametrize("name", EVERY)
def test_tiles_fit_a_page_and_cover_the_map_with_an_overlap(name):
    for chart in (chart for chart in kit_at_start(game_of(name)).maps() if chart.millimetres):
        found = tiles.tiles_of(chart)
        assert len({tile.name for tile in found}) == len(found)
        assert all(min(it.width, it.height) < WIDTH and max(it.width, it.height) < HEIGHT - HEADING for it in found)
        spans = {(it.left, it.left + it.width) for it in found}, {(it.top, it.top + it.height) for it in found}
        assert len(found) == len(spans[0]) * len(spans[1])
        for strips, whole in zip(map(sorted, spans), tiles.size_of(chart), strict=True):
            assert (strips[0][0], strips[-1][1]) == pytest.approx((0, whole))
            assert all(one[1] - following[0] == pytest.approx(tiles.OVERLAP) for one, following in pairwise(strips))


@pytest.mark.parametrize("name", EVERY)
def test_a_kit_stands_alone_with_records_for_every_side_and_the_card(name):
    game = game_of(name)
    page = kit(game)
    assert page.count("<h2>Records: ") == len(game.sides) and "reference card, 1 of" in page
    assert set(re.findall(r'href="#([^"]*)"', page)) <= set(re.findall(r' id="([^"]*)"', page))
    assert not re.search(r'href="[^#]|<script|<img|url\(', page) and MARKUP not in page


@pytest.mark.parametrize("name", ["great-raid", "planetary-assault", "aero-ground-attack"])
def test_every_unit_has_a_counter_and_a_record(name):
    found = kit_at_start(game_of(name))
    counters = {counter.name for counter in found.counters()}
    records = " ".join(it.get_text() for it in sections_of(game_of(name)) if it.h2.text.startswith("Records"))
    assert found.board.names and all(unit in counters for unit in found.board.names)
    assert all(unit in records.replace("\N{ZERO WIDTH SPACE}", "") for unit in found.board.names)


def test_a_battle_in_three_dimensions_has_two_counters_for_all_that_it_puts_on_the_display():
    counters = {(it.name, it.side, it.corner) for it in kit_at_start(game_of("juno")).counters() if it.side}
    ships = game_of("juno").now.state.mustered
    assert {(str(ship), ship.side, plane) for ship in ships for plane in ("XY", "XZ")} <= counters
    assert sum(name.startswith("Fighter") for name, *_ in counters) == 2 * sum(ship.fighters for ship in ships) > 0
    assert {side for name, side, _ in counters if name.startswith("Missile")} == {"Ares"}


def test_the_measure_is_at_the_solar_displays_scale_and_every_world_has_its_place():
    solar, measure = kit_at_start(game_of("war")).maps()
    assert solar.millimetres == measure.millimetres and len(tiles.tiles_of(measure)) == 1
    assert [it.points[0][0] for it in measure.pane.scenery if isinstance(it, Line)] == [month_mark(1)]
    dots = {shape.at for shape in solar.pane.scenery if isinstance(shape, Disc)}
    assert {planetary_position(world, turn) for world in WORLDS for turn in (1, 3)} <= dots


def test_ships_that_have_not_arrived_are_only_on_their_owners_pages():
    game = game_of("four-fleets")
    pages = {it.h2.text: it.get_text(" ") for it in sections_of(game) if "rb-secret" in it["class"]}
    shared = shared_text(game)
    for craft in game.now.state.craft.values():
        assert [title for title, text in pages.items() if craft.name in text] == [f"Records: {craft.player}"]
        assert craft.name not in shared


def test_the_shared_pages_of_a_war_do_not_change_with_its_secrets():
    def war(miners):
        fleets = [
            bf.fleet("Martians", world, miners=count) for world, count in zip(("Mars", "Jupiter"), miners, strict=True)
        ]
        return rb.new_game("battlefleet", bf.war_position(bf.fleet("Ares", "Earth", catapults=2), *fleets))

    one, other = war((1, 3)), war((3, 1))
    assert shared_text(one) == shared_text(other) and kit(one) != kit(other)


def test_unprinted_figures_and_chosen_options_are_named():
    briefing = sections_of(rb.new_game("galleons", "slash-and-run", line_of_sight=True))[0].get_text()
    assert re.search("A house figure .* The Canal Map", briefing) and "Line of sight." in briefing


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("slash-and-run", ["For every 5", "after 80 turns", "Damage to the city"]),
        ("great-raid", ["gone 10 turns", "Boarding party"]),
        ("red-captains", ["Shipyard Prices", "Fenian Ram £39,220", "Steppe Northeast"]),
        ("first-pallas", ["Victory Points: First Pallas", "to write in secret"]),
        ("war", ["Origin Point", "New agent"]),
        ("dropship-duel", ["39 40", "Hung back?"]),
        ("planetary-assault", ["Landing after a Drop", "Piloting 4", "doors: ", "60° wedge"]),
        ("aero-ground-attack", ["Piloting 4", "thrust 5/8 with no bombs", "immobile"]),
        ("border-station", ["Flankers main support Strike Force", "Patrol main 3"]),
    ],
)
def test_a_kit_has_what_its_scenario_needs_beyond_the_card(name, needed):
    sections = (it for it in sections_of(game_of(name)) if "reference card" not in it.header.text)
    text = " ".join(it.get_text(" ", strip=True) for it in sections)
    assert [words for words in needed if words not in text] == []


def test_a_kit_shows_the_start_of_a_game_that_has_been_played():
    game = rb.new_game("galleons", "john-bulls-tyranny", seed=1)
    before = kit(game)
    assert rb.play_out(game).outcome and kit(game) == before


def test_a_long_name_on_a_counter_keeps_its_number():
    assert name_lines("Her Majesty's Aerial Gunboat Persephone 12")[-1].endswith("Persephone 12")


def run(*arguments):
    return CliRunner().invoke(main, ["print", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("path", SCENARIO_FILES, ids=lambda path: path.stem)
def test_the_command_prints_a_scenario_file(path, tmp_path):
    scenario = rb.load_scenario(path)
    assert run(scenario.rules.game, path, tmp_path / "kit.html").exit_code == 0
    assert BeautifulSoup((tmp_path / "kit.html").read_bytes(), "html.parser").h2.text == scenario.briefing.title


def test_the_command_replaces_no_file_unasked_and_names_a_mistake(tmp_path):
    (path := tmp_path / "kit.html").write_text("mine")
    assert "--replace" in run("galleons", "great-raid", path).output and path.read_text() == "mine"
    assert "great-raid" in run("galleons", "great-rade", path, "--replace").output and path.read_text() == "mine"
    assert ".html" in run("galleons", "great-raid", tmp_path / "kit.pdf").output
    assert run("galleons", "great-raid", path, "--replace", "--appendix").exit_code == 0
    assert "The Great Raid" in path.read_text("utf-8") and ": appendix</h2>" in path.read_text("utf-8")
    assert list(tmp_path.iterdir()) == [path]


def test_the_ending_offers_the_report_and_its_button_sends_it():
    player = Player(rb.play_out(rb.new_game("galleons", "john-bulls-tyranny", seed=1)))
    (button,) = (it for it in player.frame.curtain.controls if it.text == "After-action report")
    click = {"kind": "click", "do": button.do, "value": button.value, "moment": player.frame.moment}
    sent, *pages = PrintingWire().answer(player.presenter, click)
    assert sent["file"]["name"] == "john-bull-s-tyranny-report.html" and "Turn by turn" in sent["file"]["text"]
    assert pages and "downloads" in player.html
