"""The coached battle, and the puzzles that take more than a hex and the blue button."""

import pytest

import rulesbook as rb
from rulesbook.book.chapters import chapters
from rulesbook.core import Hex
from rulesbook.learn.table import PuzzleTable
from tests.player import Player

PUZZLES = {puzzle.name: puzzle for puzzle in rb.puzzles("battlespace")}


def at(name):
    return Player(None, presenter=PuzzleTable([PUZZLES[name]]))


def test_a_newcomer_who_does_as_the_coach_says_wins_the_first_battle():
    first, *_, battle = (code for code in chapters("battlespace")[0].code if "Bookmark" not in code)
    names = {}
    exec(first, names)
    exec(battle.replace("PlayPanel(", "panel = PlayPanel("), names)
    player = Player.at(names["panel"])
    while not player.game.outcome:
        assert player.clicks < 60
        if player.frame.curtain or not player.pane().spots:
            player.go()
            continue
        viper, spots = player.game.view("Blue").units["Viper"].hex, player.pane().spots
        safe = [spot.key for spot in spots if int(spot.told.split()[-2]) <= 3]
        player.click(place=min(safe, key=lambda place: abs(place.distance(viper) - 4)))
        player.go()
    assert player.game.outcome.winner == "Blue"


def test_a_heat_puzzle_leaves_the_choice_of_bays_to_the_player():
    player = at("keep-it-cool")
    assert player.order.bays == (0,)
    player.go()
    assert "Fire Factors of 2, for 20 heat" in player.frame.prompt.rest and player.frame.prompt_rule == "Heat"


def test_a_lesson_that_teaches_only_aiming_still_lets_the_player_hold_fire():
    player = at("keep-it-cool")
    player.press("Hold fire")
    assert "Fire Factors of 0" in player.frame.prompt.rest


@pytest.mark.parametrize(
    ("name", "gestures"),
    [
        ("no-left-turn", ["Roll at once", (18, 12), None]),
        ("turn-the-other-cheek", [(20, 12), "Roll over", None]),
        ("cut-them-off", ["To Stukas", None]),
        ("match-courses", ["To Viper", None]),
        ("knock-at-the-door", ["To Far Star", None, "Stay in this hex", None]),
        ("stand-and-fight", ["Stay in this hex", None]),
        ("save-it-up", ["Coast and store", None, "Coast and store", "Spend the stored thrust: turn right"]),
        ("stand-on-the-flame", [(3, 19), {"facing": "↗", "velocity": 0}, None, "Hover", None]),
        ("out-of-the-door", [(4, 18), None, "Drop Mech", None]),
        ("shred-the-sail", ["FL LRM", "FR LRM", {"aim at": "sail"}, None]),
    ],
)
def test_the_gestures_that_the_hints_name_solve_the_puzzle(name, gestures):
    """A gesture is a button, a hex, some dials, or None for the blue button."""
    player = at(name)
    for gesture in gestures:
        if isinstance(gesture, str):
            player.press(gesture)
        elif isinstance(gesture, tuple):
            player.click(place=Hex.at(*gesture))
        elif gesture:
            for dial, value in gesture.items():
                player.dial(dial, value)
        elif not PUZZLES[name].verdict(player.game):
            player.go()
    assert PUZZLES[name].is_solved(player.game), player.frame.prompt
