"""The war's puzzles and coached opening, by the table's ordinary gestures."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.book.chapters import chapters
from rulesbook.learn.table import PuzzleTable
from rulesbook.tabletop import Hand
from rulesbook.worked.pictures import Framing, board_at
from tests.player import Player

GO = ("go",)


def send(fleet, world, **dials):
    return [("click", fleet), ("click", world), *(("dial", *it) for it in dials.items()), GO]


def played(name, gestures):
    [puzzle] = [it for it in rb.puzzles("battlefleet") if it.name == name]
    player = Player(None, presenter=PuzzleTable([puzzle]))
    for gesture, *arguments in gestures:
        getattr(player, gesture)(*arguments)
    return puzzle, puzzle.verdict(player.game)


SOLUTIONS = {
    "the-launch-window": [GO, GO, *send("Ares at Earth", "Mars")],
    "step-aside": [*send("Ares at Ceres", "Ceres"), GO],
    "the-feint": [*send("A1", "Pallas", miners=0), GO],
    "just-enough": [*send("Ares at Vesta", "Juno", catapults=4, miners=1, transports=0), GO],
    "give-in": [("press", "Give up Vesta"), ("click", "Earth"), GO],
    "send-the-wrecks-home": [("click", "Juno"), ("dial", "catapults", 0), GO, GO],
    "running-dry": [("click", "Earth"), GO],
    "a-passage-for-one": [
        *(("click", "Ares at Earth"), ("press", "Embark Agent 801")),
        *send("Ares at Earth", "Vesta", transports=1),
        GO,
    ],
    "the-right-agent": [("press", "2 points"), GO],
    "make-sure-of-vesta": [("click", "Vesta"), GO, ("click", 803), ("click", "Vesta"), GO, GO],
    "a-greedy-rebel": [("press", "Take…"), ("dial", "catapults", 1), ("dial", "miners", 2), GO],
    "a-friendly-table": [("click", "Pallas"), GO],
    "the-envoy": [
        *(("click", "Ares at Vesta"), ("press", "Embark Agent 801")),
        *send("Ares at Vesta", "Juno"),
        *(GO, ("press", "Keep the truce, but"), ("click", "Ares at Juno"), ("press", "Land"), GO),
    ],
    "mend-or-build": [("press", it) for it in ("Build a miner", "Build a miner", "Service 1 catapult")],
    "a-little-fuel": send("Ares at Juno", "Vesta", burn=8),
}
MISSES = {
    "the-quickest-voyage": ([*send("Ares at Ceres", "Juno"), GO], "8.24", "not due until turn 5"),
    "set-a-course": ([*send("Ares at Earth", "Juno"), GO], "8.24", "not due until turn 4"),
    "intercept": ([*send("A2", "Ceres"), GO], "8.54", "not due until turn 6"),
    "the-launch-window": (send("Ares at Earth", "Mars"), "8.24", "takes 2 turns"),
    "just-enough": ([*send("Ares at Vesta", "Juno", catapults=2, miners=0, transports=3), GO], "9.24", "17 against 14"),
    "give-in": ([("click", "Earth"), GO, GO], "9.47", "36 against 6"),
    "raise-the-stakes": ([*send("Ares at Vesta", "Juno", miners=0), GO], "10.32", "Mars loses 9"),
    "the-right-agent": ([("press", "3 points"), GO], "11.13", "can spend only 2"),
    "a-little-fuel": (send("Ares at Juno", "Vesta", burn=12), "9.24", "strength 0"),
}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_puzzle_is_solved_at_par_with_no_hint(name):
    puzzle, verdict = played(name, SOLUTIONS[name])
    assert verdict.is_solved and verdict.orders == puzzle.par


@pytest.mark.parametrize("name", MISSES)
def test_the_obvious_move_misses_with_its_figures_and_rule(name):
    gestures, rule, words = MISSES[name]
    miss = played(name, gestures)[1].miss
    assert miss.rule == rule and words in miss.reason


def test_the_coached_opening_takes_juno():
    [chapter] = [it for it in chapters("battlefleet") if it.path.stem == "20-the-war"]
    [cell] = [source for source in chapter.code if "coach=" in source]
    exec(chapter.code[0] + "\n" + cell.replace("\nPlayPanel(", "\npanel = PlayPanel("), names := {})
    player = Player.at(names["panel"])
    assert "Click the fleet at Vesta" in player.html
    player.click("Ares at Vesta")
    player.click("Juno")
    while player.game.view("Ares").turn < 4:
        player.go()
    assert player.game.view("Ares").owners["Juno"] == "Ares" and player.clicks < 10
    assert "Guard what you hold" in player.html


def meeting():
    fleets = bf.fleet("Martians", "Vesta", miners=12), bf.fleet("Ares", "Vesta", miners=2, bases=1)
    game = rb.new_game("battlefleet", bf.war_position(*fleets, phase="combat"), seed=1)
    game.play(bf.Begin())
    return game


def test_a_story_sees_the_war_as_the_side_to_act_does():
    game = meeting()
    board = board_at(game)
    assert game.to_act == board.view.viewer == "Martians" and game.seating is None
    assert ("Your ships", "12 miners") in [row[:2] for row in board.card("Martians at Vesta", Hand()).rows]


def test_a_narrow_close_up_has_room_to_label_the_hidden_ships():
    game = meeting()
    game.play(bf.Stand())
    game.play(bf.Stand())
    assert ">hidden</text>" in Framing(side="Ares", size=(360, 270)).draw(game)
