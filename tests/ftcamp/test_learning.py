import pytest
from rulesbook_widgets import PlayPanel

import rulesbook as rb
from rulesbook import ftcamp as ft
from rulesbook.book.chapters import chapters
from rulesbook.core.errors import BadInput
from rulesbook.learn.table import PuzzleTable
from rulesbook.tabletop import Shot
from rulesbook.worked.pictures import board_at
from tests.driver import Table
from tests.player import Player

WARDEN = {"name": "Warden", "group": "Orange", "at": (42, 30)}


def dart(**stance):
    return ft.position([{"name": "Dart", "group": "Blue", "at": (40, 30), **stance}, WARDEN])


def at_puzzle(name):
    puzzle = next(it for it in rb.puzzles("ftcamp") if it.name == name)
    return Player(None, presenter=PuzzleTable([puzzle]))


def test_a_battle_with_stances_opens_at_the_first_orders():
    game = rb.new_game("ftcamp", dart(course=3, speed=8, charge=3, damage=2))
    craft = game.view("Blue").craft["Dart"]
    assert (game.stage, game.to_act) == ("Turn 1, orders", "Blue")
    assert (craft.at, craft.course, craft.speed, craft.charge, craft.hull_left) == ((40, 30), 3, 8, 3, 7)


@pytest.mark.parametrize("stance", [{"at": (97, 0)}, {"course": 0}, {"speed": -1}, {"charge": 7}, {"damage": 9}])
def test_an_impossible_stance_is_refused(stance):
    with pytest.raises(BadInput, match="Dart"):
        rb.new_game("ftcamp", dart(**stance))


def test_every_ship_needs_a_stance_if_one_has():
    with pytest.raises(BadInput, match="one stance for each"):
        rb.new_game("ftcamp", ft.position([{"name": "Dart", "group": "Blue"}, WARDEN]))


def test_an_explosion_has_one_word_below_it_and_its_damage_above():
    game = Table.new("ftcamp", dart(charge=3), dice=[18, 7]).play(ft.Jump("Dart"), ft.Done(), ft.Done())
    board = board_at(rb.new_game("ftcamp", dart()))
    shots = [it for event in game.log for it in board.effects(event, "plan") if isinstance(it, Shot)]
    assert [(it.text, it.is_text_below) for it in shots] == [("destroyed", True), ("−7", False)]


def test_a_learner_is_offered_only_the_gestures_that_have_been_taught():
    assert not {"Steer…", "Exact place…"} & {it.text for it in at_puzzle("three-and-go").controls}
    player = at_puzzle("hard-over")
    player.click(at=(56, 34))
    assert player.order == ft.Steer("Dart", 12, 14)


def test_the_coached_battle_is_won_by_doing_as_the_coach_says():
    cell = next(it for it in chapters("ftcamp")[0].cells if "coach=" in it.source)
    names = {"rb": rb, "ft": ft, "PlayPanel": PlayPanel}
    exec(cell.source.replace("PlayPanel(", "panel = PlayPanel("), names)
    player, heard = Player.at(names["panel"]), set()

    def report(*hits):
        for ship, boxes in hits:
            player.click(ship)
            player.press("Damage…")
            player.dial("boxes", boxes)
            player.go()

    deeds = {
        "Set-up, entry points": lambda: (player.click(at=(44, 28)), player.go()),
        "Turn 1, orders": lambda: (player.click(at=(36, 9)), player.go()),
        "Turn 2, orders": lambda: (player.click("Lance"), player.press("Charge FTL")),
        "Turn 2, combat": lambda: report(("Ferret", 5)),
        "Turn 3, combat": lambda: report(("Warden", 10), ("Lance", 8)),
        "Turn 4, combat": lambda: report(("Warden", 14)),
    }
    while not player.game.outcome:
        assert player.clicks < 45
        heard |= {note.text for note in player.frame.notes}
        deeds.pop(player.game.stage, player.go)()
    assert not deeds and player.game.outcome.winners == ("Blue",) and heard >= set(names["coach"].values())
