"""The battle's puzzles and coached battles, played by gestures with no hint."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.boards.battle.plot import PLANES
from rulesbook.book.chapters import chapters
from rulesbook.learn.table import PuzzleTable
from tests.player import Player

PUZZLES = {puzzle.name: puzzle for puzzle in rb.puzzles("battlefleet") if puzzle.chapter < "20"}


def at_table(name):
    return Player(None, presenter=PuzzleTable([PUZZLES[name]]))


def take(player, ships):
    if player.presenter.standing.decision.hand.piece not in ships:
        player.click(ships[0])
    return player.presenter.standing.decision.hand.piece


def drag_to(player, cube):
    for key, plane in PLANES.items():
        player.drag(plane.flat(cube), key)


def give(player, order):
    match order:
        case bf.Burn(ships, change):
            held = take(player, ships)
            drag_to(player, player.game.view(bf.ARES).ships[held].moved().position + change)
        case bf.Place(ship, cube):
            take(player, [ship])
            drag_to(player, cube)
        case bf.Fire(ships, target):
            take(player, ships)
            player.click(target)
        case bf.Aim(missile, target):
            take(player, [missile])
            player.click(target)
        case bf.JoinGroup(ship):
            player.click(ship)
        case bf.Launch((ship,), kind):
            take(player, [ship])
            player.press(f"Launch a {kind.lower()}")
        case bf.Repair(ship, track):
            take(player, [ship])
            player.press(f"Mend {track.title()}")
        case bf.Withdraw((ship,)):
            take(player, [ship])
            player.press("Withdraw " + str(player.game.view(bf.ARES).ships[ship]))
        case bf.Withdraw(ships):
            player.press(f"Withdraw {len(ships)} ships")
    if not isinstance(order, bf.Launch | bf.Repair):  # their buttons give them at once
        player.go()


@pytest.mark.parametrize("name", PUZZLES)
def test_ordinary_gestures_solve_it_at_par(name):
    player, puzzle = at_table(name), PUZZLES[name]
    assert player.order is None
    for order in puzzle.choices:
        give(player, order)
    assert player.frame.prompt.rest.startswith(f"Par is {puzzle.par}. ★"), player.frame.prompt


def test_a_goal_beyond_the_ships_is_in_view_on_both_displays():
    player, goal = at_table("turning-back"), PUZZLES["turning-back"].terms.wanted[0].at
    for key, plane in PLANES.items():
        (left, bottom, right, top), (x, y) = player.pane(key).focus, plane.flat(goal)
        assert left <= x <= right and bottom <= y < top


def test_a_puzzle_offers_no_order_that_the_computer_has_worked_out():
    for name in ("head-it-off", "three-shots", "one-each"):
        texts = [control.text for control in at_table(name).controls]
        assert not [it for it in texts if it.startswith(("Close in", "Brake", "Attack", "Fire at", "Aim"))]


@pytest.mark.parametrize(
    ("name", "orders", "rule", "words"),
    [
        ("two-maps", [bf.Burn((301,), (2, -2, 0))], "20.42", "ended at (-2, -2, 0)"),
        ("arrive-and-stay", [bf.Burn((301,), (-2, 0, 0)), bf.Burn((301,), (-1, -1, 0))], "20.21", "(+1, -1, 0)"),
        ("pick-your-target", [bf.Fire((301,), 201)], "21.15", "range 6"),
        ("out-by-the-corner", [bf.Burn((201,), (2, 1, 0))], "21.15", "at range 9"),
        ("the-last-box", [bf.Fire((301,), 201)], "21.45", "was 11%. Another had 22%"),
        ("the-far-end", [bf.Fire((301, 302, 303), 201)], "23.28", "range 5 − Fire Group 2 = 3"),
        ("stand-clear", [bf.Burn((301,), (-3, 0, 0))], "22.37", "only 6 away"),
        ("which-missile", [bf.Fire((301,), 502)], "22.37", "harmless"),
        ("one-box-from-the-end", [bf.RepairTheRest()], "24.13", "One L1 on Transport 301"),
        ("quit-while-you-are-ahead", [bf.EndBurns(), bf.EndBurns()], "19.23", "of turn 2: Catapult 101"),
    ],
)
def test_the_obvious_order_fails_with_its_figures(name, orders, rule, words):
    game = PUZZLES[name].start()
    for order in orders:
        PUZZLES[name].play(game, order)
    miss = PUZZLES[name].verdict(game).miss
    assert miss.rule == rule and words in miss.reason, miss


@pytest.mark.parametrize("chapter", ["00-learn-to-play", "01-first-battle"])
def test_a_coached_battle_is_won_by_closing_in_and_firing(chapter):
    code, names = next(it.code for it in chapters("battlefleet") if it.path.stem == chapter), {}
    exec(code[0] + "\n" + next(it for it in code if "PlayPanel(" in it).replace("PlayPanel(", "it = PlayPanel("), names)
    player = Player.at(names["it"])
    while not player.game.outcome:
        assert player.frame.notes and player.clicks < 60
        texts = [control.text for control in player.controls]
        quick = (
            it for it in texts if it.startswith(("All close in", "Close in", "Launch ", "Aim all", "Fire at will"))
        )
        player.press(next((it for it in quick if "Launch no" not in it), player.frame.go.text))
    assert player.game.outcome.winner == bf.ARES
