"""The after-action report. tests/browser/test_cards_and_reports.py prints it."""

import json
import re
from functools import cache
from html import unescape
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import rulesbook as rb
from rulesbook.catalog import load_bytes
from rulesbook.cli import main
from rulesbook.core.chronicle import Chronicle
from rulesbook.core.history import Seating
from rulesbook.core.save_format import canonical, checksum
from rulesbook.core.saving import encode
from rulesbook.core.scenario import Briefing
from rulesbook.galleons.boards.picture import wakes
from rulesbook.paper import report as reports
from rulesbook.paper.report import report
from rulesbook.paper.turns import Past
from rulesbook.presenter.boards import board_of
from rulesbook.presenter.telling import Teller
from rulesbook.tabletop.stories import Story

SCENARIOS = [
    ("battlefleet", "first-pallas"),
    ("battlefleet", "war-tactical"),
    ("galleons", "thieves-fall-out"),
    ("galleons", "red-captains"),
    ("battlespace", "dropship-duel"),
    ("battlespace", "aero-dogfight"),
    ("ftcamp", "border-station"),
]
every_rule_set = pytest.mark.parametrize(("game", "scenario"), SCENARIOS)


@cache
def finished(game, scenario):
    return rb.play_out(rb.new_game(game, scenario, seed=3))


def words(page):
    return unescape(re.sub(r"<(style|svg).*?</\1></figure>|<style>.*?</style>|<[^>]+>", "", page, flags=re.DOTALL))


def no_longer_replaying(game):
    body = json.loads(encode(game))
    head = {key: body.pop(key) for key in ("format", "version", "checksum")}
    body["moves"][0]["action"] = "AnOrderSinceRemoved"
    resumed = load_bytes(json.dumps(body | head | {"checksum": checksum(canonical(body).encode())}).encode(), "old")
    assert resumed.notices
    return resumed


@every_rule_set
def test_a_finished_game_is_told_in_one_file(game, scenario):
    played = finished(game, scenario)
    page = report(played)
    assert played.outcome.reason[1:] in words(page)
    assert all(f">{side}</b>" in page for side in played.sides)
    assert page.count("<figure") > 3 and len(page) < 3_000_000
    assert not re.search(r'<script|<link|src=|href="[^#]', page)


def test_a_turn_sums_up_its_fire_and_the_table_dates_each_loss():
    game = finished("galleons", "thieves-fall-out")
    page, hull = report(game), [event.shows for event in game.log if event.kind == "hull"]
    turns = re.findall(r"<h3>(Turn \d+)</h3>(.*?)</article>", page, re.DOTALL)
    played = sum(event.text.endswith(": Initiative Phase") for event in game.log)
    assert [title for title, _ in turns] == [f"Turn {turn}" for turn in range(1, played + 1)]
    assert sum(map(int, re.findall(r"(\d+) hull box", words(page)))) == sum(shows["hits"] for shows in hull) > 0
    (loss, *_), *_ = (re.findall(r"lost (\w+ Runner \(\w+\))", told) for _, told in turns if "rb-loss" in told)
    when = next(title for title, told in turns if loss in told)
    assert f"<td>{when}</td><td>{loss}" in page


@pytest.mark.parametrize(("game", "scenario", "kind"), [(*SCENARIOS[1], "battle"), (*SCENARIOS[3], "sighting")])
def test_each_battle_inside_a_game_has_its_own_story_and_outcome(game, scenario, kind):
    played = finished(game, scenario)
    page, battles = report(played), sum(event.kind == kind for event in played.log)
    assert page.count('class="rb-battle-name"') == page.count('class="rb-verdict"') == battles > 0


@every_rule_set
def test_a_save_that_no_longer_replays_is_told_from_its_log(game, scenario):
    played = finished(game, scenario)
    resumed = rb.play_out(no_longer_replaying(played.at(len(played.now.history()) * 2 // 3)))
    page = report(resumed)
    assert "no longer replay" in page and "<figure" in page
    assert re.search(r"Turn 1\b", page)
    entries = Chronicle(resumed, None).entries()[:1]
    assert Teller().log(entries, board_of(resumed, resumed.sides[0], entries))  # as the table tells it


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("path", sorted(Path(__file__).parents[1].glob("fixtures/saves/*.json")), ids=lambda p: p.stem)
def test_released_saves_can_be_told(path):
    game = rb.load(path)
    assert f"as {game.sides[0]} knows it" in report(game, game.sides[0])


@pytest.mark.parametrize(("game", "scenario"), [SCENARIOS[0], SCENARIOS[1], SCENARIOS[6]])
def test_an_unfinished_game_is_the_same_whatever_the_enemy_has_ordered_in_secret(game, scenario):
    played, rng, compared = rb.new_game(game, scenario, seed=1), Random(1), 0
    while compared < 4 and not played.outcome:
        actions, enemy = played.legal_actions(), played.to_act
        one, other = tries = played.copy(), played.copy()
        for trial in tries:
            trial.play(rng.choice(actions))
        is_unseen = all(it.now.action.secret and not it.now.revealed and it.to_act == enemy for it in tries)
        if is_unseen and one.now.action != other.now.action:
            side = next(side for side in played.sides if side != enemy)
            assert report(one, side) == report(other, side)
            compared += 1
        played = one
    assert compared


def test_an_unfinished_game_needs_a_side_unless_one_person_plays():
    game = rb.new_game("battlefleet", "first-pallas", seed=1)
    with pytest.raises(rb.BadInput, match="Name the side"):
        report(game)
    with pytest.raises(rb.UnknownName, match="side"):
        report(game, "Venus")
    game.seating = Seating({"Ares": "standard"}, "Martians")
    assert all(told in report(game) for told in ("as Martians knows it", "The computer (standard)", "A person"))


def test_a_long_game_keeps_its_most_eventful_pictures(monkeypatch):
    monkeypatch.setattr(reports, "MOST_PICTURES", 5)
    game = finished("battlespace", "dropship-duel")
    turns = re.findall(r"<article.*?</article>", report(game), re.DOTALL)
    assert sum("<figure" in turn for turn in turns) == 5 < len(turns) and "<figure" in turns[-1]


def test_a_thing_that_happens_twice_in_a_turn_is_not_told_as_once():
    event = next(event for event in finished(*SCENARIOS[2]).log if event.kind == "move")
    assert Story().told([event, event]) == [f"{event.text} (2 times)"]


def test_the_fate_of_each_cripple_is_told():
    game = finished("battlefleet", "first-pallas")
    told = " ".join(re.findall(r"Cripples, .*?\.", words(report(game))))
    cripples = [str(event.parts[0]) for event in game.log if event.rule == "26.2"]
    assert cripples and all(name in told for name in cripples)


def test_a_battle_of_the_campaign_begins_with_no_wakes_from_the_last():
    past = Past(finished("galleons", "red-captains"), None)
    _, second, *_ = (turn for turn in past.turns if turn.battle and turn.heading == "Set-up")
    board = past.board_after(second)
    assert any(event.kind == "move" for event in board.events) and not wakes(board.view, board.events, board.colours)


def test_house_rules_are_named():
    game = rb.play_out(rb.new_game("galleons", "thieves-fall-out", seed=3, fires_do_not_add=True))
    assert report(game).count("Fires do not add up") == 1 and "House rules" not in report(finished(*SCENARIOS[2]))


def test_a_players_own_words_stay_text():
    game = finished("galleons", "thieves-fall-out").copy()
    game.briefing = Briefing("<i>Mine</i>", "<script>1</script>")
    assert "&lt;script&gt;" in report(game) and not re.search("<i>|<script", report(game))


def test_the_command_replaces_no_file_unasked(tmp_path):
    save, out = tmp_path / "game.json", tmp_path / "out.html"
    finished("ftcamp", "border-station").save(save)
    out.write_text("mine")

    def run(*more):
        return CliRunner().invoke(main, ["report", str(save), str(out), *more])

    assert "--replace" in run().output and out.read_text() == "mine"
    assert run("--replace").exit_code == 0 and "Border Station" in out.read_text(encoding="utf-8")
    save.write_text("{}")
    assert run("--replace").exit_code == 1 and "Border Station" in out.read_text(encoding="utf-8")
