"""What must be true of each puzzle in the book."""

from random import Random

import pytest

import rulesbook as rb
from rulesbook.book.chapters import chapters
from rulesbook.book.lookup import by_mark
from rulesbook.core.actions import narrowed
from rulesbook.learn.attempt import Attempt
from rulesbook.learn.table import PuzzleTable
from tests.player import Player

PUZZLES = [puzzle for game in rb.games() for puzzle in rb.puzzles(game)]
every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda it: f"{it.game}/{it.chapter[:2]}/{it.name}")
TRIES, SEEDS = 24, range(100, 106)


def at_random(puzzle, rng):
    game, attempt = puzzle.start(), Attempt(puzzle.terms)
    while not (stand := attempt.follow(game)).verdict:
        game.play(stand.reply or rng.choice(narrowed(puzzle.terms.taught, game.legal_actions())))
    return stand


def with_other_dice(puzzle, orders, seed):
    """None if the dice have made one of the orders impossible, or needless."""
    game = puzzle.start()
    game.seed = seed
    for order in orders:
        if puzzle.verdict(game) or game.why_not(order):
            break
        puzzle.play(game, order)
    return puzzle.verdict(game)


@every_puzzle
def test_its_solution_solves_it_at_the_last_move_whatever_the_dice(puzzle):
    game = puzzle.start()
    for action in puzzle.solution:
        assert puzzle.verdict(game) is None
        game.play(action)
    assert puzzle.is_solved(game), puzzle.verdict(game)
    assert puzzle.verdict(game).orders == puzzle.par > 0
    for seed in SEEDS:
        verdict = with_other_dice(puzzle, puzzle.choices, seed)
        assert verdict and verdict.is_solved, f"Seed {seed}: {verdict}"


@every_puzzle
def test_random_play_seldom_solves_it_and_each_miss_cites_a_taught_rule_whatever_the_dice(puzzle):
    rng = Random(puzzle.name)
    stands = [at_random(puzzle, rng) for _ in range(TRIES)]
    assert sum(stand.verdict.is_solved for stand in stands) <= TRIES // 4
    for stand in stands:
        assert stand.verdict.is_solved or stand.verdict.miss.rule in by_mark(puzzle.game), stand.verdict
    for stand, seed in zip(stands, SEEDS, strict=False):
        verdict = with_other_dice(puzzle, stand.play.orders, seed)
        assert verdict is None or verdict.is_solved == stand.verdict.is_solved, stand.play.orders


@every_puzzle
def test_the_blue_button_alone_fails_it_and_the_last_hint_leads_to_the_goal(puzzle):
    player = Player(None, presenter=PuzzleTable(rb.puzzles(puzzle.game, puzzle.chapter), puzzle))
    while not puzzle.verdict(player.game):
        assert player.clicks < 40
        player.go()
    assert not puzzle.is_solved(player.game) and player.frame.prompt_rule and "Not this time" in player.html
    player.press("Try again")
    while any(it.text == "Hint" for it in player.controls):
        player.press("Hint")
    assert puzzle.hints and all(hint in str(player.frame.task) for hint in puzzle.hints)
    for _ in puzzle.choices:
        player.press("Show me")
        player.go()
    assert player.frame.prompt.lead.startswith("Solved"), player.frame.prompt


@pytest.mark.parametrize("game", rb.games())
def test_names_differ_and_each_set_ends_its_chapter(game):
    names, shelf = [puzzle.name for puzzle in rb.puzzles(game)], {it.path.stem: it for it in chapters(game)}
    assert len(set(names)) == len(names)
    for chapter in {puzzle.chapter for puzzle in rb.puzzles(game)}:
        assert f'Puzzles("{game}", "{chapter}")' in shelf[chapter].code
