import rulesbook as rb
from rulesbook.battlespace import aerobattle as aero
from rulesbook.core import Hex


def test_a_run_from_behind_the_hill_is_told_about_the_dead_zone():
    puzzle = next(it for it in rb.puzzles("battlespace") if it.name == "over-the-hill")
    game = puzzle.start()
    puzzle.play(game, aero.FlyTo(Hex.at(5, 5), "north", "NOE"))
    miss = puzzle.verdict(game).miss
    assert miss.rule == "Strafing" and "dead zone" in miss.reason
