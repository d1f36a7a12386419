"""The 3D view, as far as Python takes it."""

import json

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.presenter.gestures import Wire
from rulesbook.tabletop.panes import TARGET
from tests.player import Player


def skirmish(stage="Combat"):
    ships = (
        bf.ship(301, at=(-4, 2, 3), velocity=(1, 0, -1)),
        bf.ship(201, "Martians"),
        bf.ship(401, "Martians", (2, -2, -2)),
    )
    game = rb.new_game("battlefleet", bf.position(*ships), seed=1)
    while game.to_act != "Ares" or stage not in game.stage:
        game.play(rb.advise(game).action)
    return game


def drawing(cue):
    return json.loads(cue.solid())


def craft(cue):
    """Each one's place and heading, by its key."""
    return {key: (places[0], heading) for *_, places, _, heading, key in drawing(cue)["solids"] if key}


def lines(cue):
    return [line[4] for line in drawing(cue)["lines"]]


class Page:
    """What a page is sent for each gesture: "page", or a drawing."""

    def __init__(self, player, has_webgl=True):
        self.player, self.wire = player, Wire()
        self.first = self.sent(kind="hello", has_webgl=has_webgl)

    def sent(self, **gesture):
        replies = self.wire.answer(self.player.presenter, {"moment": self.player.frame.moment, **gesture})
        return [reply.get("solid", "page") for reply in replies]


def test_a_drawing_follows_its_page_only_when_it_has_changed_and_is_showing():
    page = Page(Player(skirmish()))
    assert page.first[0] == "page" and json.loads(page.first[1])["solids"]
    assert page.sent(kind="point") == ["page"]
    assert len(page.sent(kind="point", piece="401")) + len(page.sent(kind="point", piece="201")) > 2
    assert page.sent(kind="click", do="solid") == ["page", ""]
    assert page.sent(kind="point", piece="401") == ["page"]
    assert Page(Player(skirmish()), has_webgl=False).first == ["page"]


def test_a_ship_points_along_its_velocity_and_its_shot_is_drawn_before_and_as_it_is_fired():
    player = Player(skirmish())
    ships = player.game.view("Ares").ships
    shot = [list(ships[301].position), list(ships[401].position)]
    player.click(401)
    [cue] = player.cues
    assert craft(cue)["301"] == (shot[0], list(ships[301].velocity))
    assert [key for _, key in drawing(cue)["halos"]] == ["301", "401"]
    assert drawing(cue)["halos"][1][0] == TARGET
    assert shot in lines(cue)
    player.go()
    assert player.cues[0].pause and shot in lines(player.cues[0])


def test_the_view_is_blanked_while_the_screen_changes_hands():
    page = Page(Player(skirmish("Joint Burn"), computer=None))
    while not page.player.presenter.sitting.is_covered:
        sent = page.sent(kind="click", do="go")
    assert [it for it in sent if it != "page"][-1] == ""


@pytest.mark.parametrize(
    ("game", "scenario"),
    [("battlefleet", "battle-for-mars"), *(("galleons", name) for name in ("great-raid", "pitched-battle"))],
)
def test_every_piece_on_the_flat_board_is_a_craft_in_3d(game, scenario):
    player = Player(rb.play_out(rb.new_game(game, scenario, seed=1), move_limit=60), computer=None)
    if player.presenter.sitting.is_covered:
        player.go()
    if not player.presenter.cue().solid:
        player.do("solid")
    assert set(craft(player.presenter.cue())) == {str(piece.key) for piece in player.pane().pieces}


def test_a_galleon_shows_in_3d_on_request_with_the_course_that_is_pointed_at():
    game = rb.new_game("galleons", "hearts-of-oak", seed=1)
    while game.to_act != "British" or "movement" not in game.stage:
        game.play(rb.advise(game).action)
    player = Player(game)
    assert player.presenter.cue().solid is None
    player.do("solid")
    box, spots = drawing(player.cues[0])["box"], player.pane().spots
    for spot in (spots[0], spots[-1]):
        player.point(place=spot.key)
        [ghost] = [places[0] for _, strength, _, places, *_ in drawing(player.cues[0])["solids"] if strength < 1]
        assert ghost[:2] == pytest.approx(spot.at, abs=0.01)
        assert drawing(player.cues[0])["box"] == box
