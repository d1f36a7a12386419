import json
from html import escape

import pytest

import rulesbook as rb
from rulesbook.door.home import home
from rulesbook.door.links import Link
from rulesbook.door.opening import kept_games, link_to, sitting_at
from rulesbook.door.visit import Visit
from rulesbook.presenter import Presenter
from tests.player import Player

RAID = "?game=galleons&scenario=john-bulls-tyranny"


def seated(query):
    return Player(None, presenter=Presenter(sitting_at(Link.read(query))))


def shown(visit, **gesture):
    return "".join(visit.answer(json.dumps({"kind": "hello"} | gesture)))


def test_a_link_starts_a_game_and_then_resumes_it_but_starts_it_afresh_for_a_friend(monkeypatch, tmp_path):
    player = seated(f"{RAID}&side=irish&against=naive&token=secret&fbclid=1")
    assert player.presenter.sitting.computers == {"British": "naive"}
    opening = player.game.now.state
    player.go()
    address = str(link_to(player.presenter))
    assert "secret" not in address and seated(address).game.now.state == player.game.now.state != opening
    monkeypatch.setenv("RULESBOOK_FOLDER", str(tmp_path))
    friend = seated(address)
    assert friend.game.now.state == opening and "not here, so this is a new one" in friend.html


def test_the_address_has_no_seed_while_two_people_keep_secrets():
    player = seated(f"{RAID}&against=person&seed=12345")
    player.go()
    address = str(link_to(player.presenter))
    assert "seed" not in address and "12345" not in address and "saved=" in address
    assert seated(address).game.seed == 12345 and seated(address).presenter.sitting.is_covered


@pytest.mark.parametrize(
    "query", [f"{RAID}.", f"{RAID}),", RAID.replace("&", "&amp;"), "?Game=Galleons&scenario=john-bulls-tyranny"]
)
def test_a_link_survives_being_retyped_or_posted(query):
    assert Link.read(query) == Link.read(RAID)


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ("?game=chess", "Choose from: battlefleet, galleons"),
        ("?scenario=vesta", "Choose from: battlefleet, galleons"),
        ("?game=galleons&scenario=vesta", "Choose from: thieves-fall-out"),
        (f"{RAID}&side=French", "Choose from: British, Irish"),
        (f"{RAID}&against=me", "Choose from: easy, standard, expert"),
        (f"{RAID}&seed=1.5", "whole number"),
        (f"{RAID}&seed={'9' * 20}", "whole number"),
        (f"{RAID}&puzzle=x", "scenario and puzzle"),
        ("?game=galleons&puzzle=x", "round-the-bend"),
        ("?game=galleons&example=x", "sgm-climb-a"),
        ("?game=galleons&saved=../../secret", "is not here"),
        ("?game=" + "x" * 3000, "at most 2,000"),
    ],
)
def test_a_wrong_link_says_what_would_be_right(query, told):
    assert told in shown(Visit(query))


def test_links_to_an_example_and_a_rule_lead_into_the_book():
    assert Visit("?game=galleons&example=SGM-towing-a").elsewhere == "galleons/04-ramming-and-towing.html#sgm-towing-a"
    assert "#rule-20.3" in Visit("?game=battlefleet&rule=20.34").elsewhere


def test_a_kept_game_is_offered_and_deleted_only_when_asked_twice():
    seated(RAID).go()
    (kept,) = kept_games()
    assert f"saved={kept.path.stem}" in home({}, kept_games())
    visit = Visit("")
    for do, is_there in (("delete", True), ("doom", True), ("delete", False)):
        shown(visit, kind="click", do=do, value=kept.path.stem)
        assert kept.path.exists() == is_there


def test_the_home_page_has_every_scenario_with_its_length_and_difficulty():
    page = home({})
    for game in rb.games():
        assert all(escape(str(Link(game, name))) in page for name in rb.scenarios(game))
    assert page.count("<img") == page.count("rb-first") == len(rb.games())
    assert page.count(" · ") == sum(len(rb.scenarios(game)) for game in rb.games())
