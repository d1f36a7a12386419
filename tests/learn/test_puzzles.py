import json
from functools import partial
from pathlib import Path

import pytest
from rulesbook_widgets import Bookmark, PlayPanel, Practice, Puzzles

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.learn import progress
from rulesbook.learn.puzzles import Entry, Puzzle
from rulesbook.learn.table import PuzzleTable
from rulesbook.tabletop.nodes import markup
from tests.player import Player

CHAPTER = "01-flying-a-ship"
SHIPS = [
    {"design": "Sky Runner", "side": "Blue", "name": "Plover", "at": [13, 10]},
    {"design": "Aphid", "side": "Red", "name": "Gnat", "at": [3, 3], "facing": 3},
]


def fly(*steps, ship="Plover"):
    return sg.Move(ship, (*steps, "halt"))


def puzzle(name="north", wanted=({"Reach": {"ship": "Plover", "at": [13, 8]}},), **fields):
    position = {"ships": SHIPS, "begin": "move", "basic": True}
    solution = [{"Move": {"ship": "Plover", "steps": ["ahead", "ahead", "halt"]}}]
    entry = Entry("North", "Go <north>.", "So.", ("One.", "Two."), position, ("Move",), wanted, solution, **fields)
    return Puzzle("galleons", CHAPTER, name, entry)


def verdict_on(it, *orders):
    game = it.start()
    for order in orders:
        it.play(game, order)
    return it.verdict(game)


def give(player, order):
    list(player.presenter.perform(lambda: player.presenter.give(order)))


def test_any_solution_is_accepted_and_a_miss_names_its_rule():
    assert verdict_on(puzzle(), fly("ahead", "ahead", "port")).is_solved
    assert verdict_on(puzzle(), sg.Move("Plover", ("ahead",)), fly("dive", "ahead")).orders == 2
    assert verdict_on(puzzle(), sg.Move("Plover", ("ahead", "ahead"))) is None
    assert repr(verdict_on(puzzle(), fly("ahead"))) == "Plover has stopped 1 hex from the gold hex. [Movement]"
    with pytest.raises(rb.IllegalAction, match="attempt is over"):
        verdict_on(puzzle(), fly("ahead"), fly("ahead"))


def test_with_two_rounds_it_may_be_solved_in_either():
    assert verdict_on(puzzle(rounds=2), fly("ahead", "ahead")).is_solved
    assert verdict_on(puzzle(rounds=2), fly("ahead")) is None
    assert verdict_on(puzzle(rounds=2), fly("ahead"), fly("ahead")).is_solved
    assert not verdict_on(puzzle(rounds=2), fly("ahead"), fly()).is_solved


def test_a_goal_that_holds_throughout_fails_at_once_and_is_met_only_at_the_end():
    it = puzzle(rounds=2, throughout=True)
    assert not verdict_on(it, fly("ahead")).is_solved
    assert verdict_on(it, fly("ahead", "ahead")) is None
    assert verdict_on(it, fly("ahead", "ahead"), fly()).is_solved


def test_the_other_side_gives_the_written_replies_and_no_others():
    it = puzzle(replies=[{"Move": {"ship": "Gnat", "steps": ["ahead", "halt"]}}], judged_at="next turn")
    assert fly("ahead", ship="Gnat") in it.solution
    game = it.start()
    for action in it.solution:
        game.play(fly(ship="Gnat") if action == fly("ahead", ship="Gnat") else action)
    assert "does not leave this choice to you" in it.verdict(game).miss.reason


def test_another_game_solves_nothing():
    assert not puzzle().is_solved(rb.new_game("galleons", rb.scenarios("galleons")[0], seed=1))
    with pytest.raises(rb.BadInput):
        puzzle().is_solved(None)
    with pytest.raises(rb.UnknownName, match=CHAPTER):
        Puzzles("galleons", "flying")


def test_a_saved_attempt_is_still_marked(tmp_path):
    game = (it := puzzle()).start()
    it.play(game, fly("ahead", "ahead"))
    game.save(tmp_path / "attempt.json")
    assert it.is_solved(rb.load(tmp_path / "attempt.json"))


def test_guides_fade_and_hints_come_one_at_a_time():
    player = Player(None, presenter=PuzzleTable([puzzle(name) for name in "abcd"]))
    seen = []
    for name in "abcd":
        player.do("puzzle", name)
        seen.append(("rb-guide" in player.html, "One." in player.html))
    assert seen == [(True, True), (False, True), (False, False), (False, False)]
    player.press("Hint")
    assert "One." in player.html and "Two." not in player.html and "<north>" not in player.html


def test_undo_takes_back_a_miss_and_nothing_else_plays_for_you():
    player = Player(None, presenter=PuzzleTable([it := puzzle()]))
    for do in ("auto", "referee", "seat:Blue", "undo"):
        player.do(do, "standard")
    assert player.game.now is it.start().now
    give(player, fly("ahead"))
    player.press("Undo")
    assert player.game.now is it.start().now and player.frame.go.text == "Stay here"


def test_the_verdict_waits_until_the_moves_have_been_played_back():
    table = PuzzleTable([it := rb.puzzles("battlefleet")[0]])
    for order in it.choices:
        *played, last = (markup(cue.page) for cue in table.perform(partial(table.give, order)))
    for words in ("Solved in", "Why it works", "★"):
        assert played and words in last and not any(words in page for page in played)


def test_undo_and_show_me_come_back_to_the_present():
    player = Player(None, presenter=PuzzleTable([it := puzzle()]))
    give(player, fly("ahead"))
    player.do("look back", "9")
    player.do("undo")
    assert player.game.now is it.start().now and player.frame.go.text == "Stay here"
    player = Player(None, presenter=PuzzleTable([it := next(it for it in rb.puzzles("battlefleet") if it.par > 1)]))
    give(player, it.choices[0])
    player.do("look back", "9")
    for _ in range(len(it.hints) + 1):
        player.do("hint")
    assert player.order and not player.presenter.standing.back


def test_no_tick_is_lost_between_two_kernels_or_to_a_passing_trouble():
    shelf = [puzzle(name) for name in "abc"]
    one, other = (Player(None, presenter=PuzzleTable(shelf, it)) for it in shelf[::2])
    progress.path().write_text("{")
    give(one, fly("ahead", "ahead"))
    progress.path().unlink()
    give(other, fly("ahead", "ahead"))
    one.press("Next puzzle")
    give(one, fly("ahead", "ahead"))
    assert [progress.read()[0].grade(it) for it in shelf] == ["par"] * 3 and "3 ★" in one.html


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_progress_opens_as_a_windows_editor_saves_it(encoding):
    text = (Path(__file__).parents[1] / "fixtures" / "progress-v1.json").read_text()
    progress.path().write_bytes(text.replace("\n", "\r\n").encode(encoding))
    Bookmark("galleons/02-gunfire").tick.value = True
    assert progress.read()[0].chapters == ["galleons/01-flying-a-ship", "galleons/02-gunfire"]


def test_a_star_needs_par_and_no_showing_and_is_never_lost(readers_folder):
    player = Player(None, presenter=PuzzleTable([it := puzzle()]))
    for _ in range(3):
        player.do("hint")
    player.go()
    assert "shown the way" in player.frame.prompt.rest and progress.read()[0].grade(it) == "solved"
    player.do("puzzle", it.name)
    give(player, fly("ahead", "ahead"))
    assert progress.read()[0].grade(it) == "par"
    player.press("Play it again")
    give(player, sg.Move("Plover", ("ahead",)))
    give(player, fly("ahead"))
    assert player.frame.prompt == ("Solved in 2 orders.", "Par is 1. That was the last.")
    assert progress.read()[0].grade(it) == "par" and [path.name for path in readers_folder.iterdir()] == [
        "progress.json"
    ]


def test_solving_a_chapters_puzzles_ticks_it_and_the_contents_go_on_from_there():
    assert "Go on" not in repr(rb.contents("galleons"))
    for place, it in enumerate(rb.puzzles("galleons", CHAPTER)):
        player = Player.at(Puzzles("galleons", CHAPTER))
        assert player.presenter.puzzle is it and not Bookmark(f"galleons/{CHAPTER}").tick.value
        assert not place or "Go on from here: Flying a ship" in repr(rb.contents("galleons"))
        for order in it.choices:
            give(player, order)
    assert "Flying a ship ✓" in repr(rb.contents("galleons"))
    assert (
        "Go on from here: </b><a" in (html := rb.contents("galleons")._repr_html_()) and html.count("02-gunfire") == 2
    )
    Bookmark("galleons/02-gunfire").tick.value = True
    assert rb.contents("galleons").onward.path.stem.startswith("03")


def test_a_missed_kind_of_question_comes_back_until_it_is_twice_right():
    practice = Practice("galleons")
    missed = practice.kind
    practice._on_mark(False)
    practice, rights = Practice("galleons"), 0
    for _ in range(4):
        rights += practice.kind == missed
        practice._on_mark(True)
        practice.ask()
    assert rights >= 2 and progress.read()[0].owed == {}


def test_the_first_format_of_progress_opens(readers_folder):
    progress.path().write_bytes((Path(__file__).parents[1] / "fixtures" / "progress-v1.json").read_bytes())
    done, trouble = progress.read()
    assert not trouble and done.chapters == ["galleons/01-flying-a-ship"] and done.owed == {"galleons/towing": 2}
    assert done.grade(rb.puzzles("galleons", CHAPTER)[0]) == "par"


@pytest.mark.parametrize(
    "content",
    [
        "{",
        "[]",
        json.dumps({"format": "Rulesbook progress", "version": 2}),
        '{"format": "Rulesbook progress", "version": 1, "owed": 3}',
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(content):
    progress.path().write_text(content)
    player = Player(None, presenter=PuzzleTable([puzzle()]))
    give(player, fly("ahead", "ahead"))
    (bookmark := Bookmark("galleons/02-gunfire")).tick.value = True
    for told in (player.html, bookmark.trouble.value, repr(rb.contents("galleons"))):
        assert "progress is not being kept" in told and "progress.json" in told
    assert "Solved" in player.html and progress.path().read_text() == content


def test_a_coached_battle_offers_only_what_has_been_taught():
    setup = sg.position(sg.ship("Aphid", "Blue", name="Gnat"), sg.ship("Warm Winds", "Red", at=(3, 3), facing=3))
    player = Player.at(PlayPanel(rb.new_game("galleons", setup, seed=2), computer="naive", orders=[sg.Move]))
    for _ in range(3):
        assert {type(it) for it in player.presenter.sitting.seat.choices()} == {sg.Move}
        give(player, fly(ship="Gnat"))
    assert player.game.now.state.turn == 4
    player.press("Hint")
    assert isinstance(player.order, sg.Move)
    with pytest.raises(rb.BadInput, match="classes of order"):
        PlayPanel(rb.new_game("galleons", setup), orders=["Move"])
