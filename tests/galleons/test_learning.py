"""The puzzles by a player's own gestures, the coached battle, and what the diagrams say."""

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.book.chapters import chapters
from rulesbook.core import Hex
from rulesbook.galleons.boards import plates
from rulesbook.learn.table import PuzzleTable
from rulesbook.tabletop import Text
from rulesbook.worked.pictures import Framing
from tests.player import Player

PUZZLES = {puzzle.name: puzzle for puzzle in rb.puzzles("galleons")}
# A hex, a #piece, a dial=value, the blue button (!), or another button.
GESTURES = {
    "under-way": "1114; 1114",
    "up-and-over": "↑ Climb; 2216; !",
    "bring-her-round": "1315; !",
    "open-fire": "1315; !; !",
    "cross-her-bow": "1314; !",
    "the-upper-hand": "↑ Climb; 1317; !",
    "round-the-bend": "1515; !",
    "the-price-of-height": "↑ Climb; 1315; !",
    "a-soft-landing": "1315; altitude=Very Low; facing=N; !; 1314; altitude=Ground; !",
    "over-or-round": "0815; facing=N; !; 0612; !",
    "out-of-her-broadside": "1317; !",
    "a-gun-for-each": "#Shrike; !; #Merlin; !; #Merlin; !",
    "hold-your-fire": "Hold fire; 1316; !; !",
    "the-long-gun": "1418; !",
    "under-her-keel": "↓ Dive; 1316; !",
    "man-the-rogue": "Move a seaman; Move a seaman=To the deck from signalman; !; !; !",
    "fire-party": "Move a seaman; Move a seaman=To the deck from signalman; !"
    + "; Move a seaman; Move a seaman=To the deck from manoeuvring crew; !" * 2
    + "; !",
    "the-right-gun": "#Gnat; !; #Fenian Ram; !; #Fenian Ram; !",
    "no-rudder": "1316; altitude=Low; !",
    "ramming-speed": "#Shrike; #Shrike; !; Ram Shrike; !; !",
    "the-slow-one": "Declare a ram; !; Ram Ox; !; !",
    "the-right-tug": "#Ox; Come alongside Hulk; !; Make fast; !",
    "keep-off-her-bow": "1418; !",
    "cut-and-run": "Cut free; ↓ Dive; Fly there, then on; 1314; !",
    "boarders-away": "Form the boarding party; !; !",
    "sweep-her-deck": "1416; altitude=Medium; facing=NE; !",
    "every-man-you-can-spare": "Form the boarding party"
    + "; Add one boarder; Add one boarder=Add one boarder from signalman; !"
    + "; Add one boarder; Add one boarder=Add one boarder from manoeuvring crew; !" * 2
    + "; !; !",
    "a-boulder-from-below": "↓ Dive; 1316; !",
    "about-ship": "1216; !",
    "ready-to-run": "1615; facing=SE; !",
    "the-free-climb": "1416; !",
    "the-weather-gauge": "1415; !",
    "on-the-wing": "Close with Kestrel; !; !",
    "a-whiff-of-grape": "#Shrike; load=grape or shrapnel; !; #Shrike; load=grape or shrapnel; !; !",
    "above-the-swarm": "↑ Climb; 1416; facing=NE; !",
    "a-clear-run": "↑ Climb; 1318; facing=N; !; Launch a torpedo; !; Hold fire",
    "trail-your-coat": "Lower drogues; !; Fly over Shrike; !; End her move",
    "rockets-away": "1416; !",
    "from-stern-to-stem": "Fly over Shrike; facing=NE; !; !; 1415; !",
    "too-close-to-shoot": "1304; !",
    "bombs-gone": "1308; altitude=Very Low; !; !; End her move",
    "height-is-armour": "1312; !",
    "plot-for-speed": "1315; facing=NE; !; 1614; !",
    "a-narrow-sweep": "1216; !",
    "behind-the-merchant": "1318; !",
    "hunting-ground": "1114; !",
    "the-way-home": "0916; !",
}


def at(name):
    return Player(None, presenter=PuzzleTable([PUZZLES[name]]))


def make(player, gestures):
    for gesture in gestures.split("; "):
        if gesture == "!":
            player.go()
        elif gesture.isdecimal():
            player.click(place=Hex.at(int(gesture[:2]), int(gesture[2:])))
        elif gesture.startswith("#"):
            player.click(gesture[1:])
        elif "=" in gesture:
            player.dial(*gesture.split("="))
        else:
            player.press(gesture)


@pytest.mark.parametrize("name", PUZZLES)
def test_each_puzzle_is_solved_at_par_by_gestures_with_no_hint(name):
    make(player := at(name), GESTURES[name])
    verdict = PUZZLES[name].verdict(player.game)
    assert verdict and verdict.is_solved, (verdict, player.frame.prompt, [it.text for it in player.controls])
    assert verdict.orders <= PUZZLES[name].par


@pytest.mark.parametrize(
    ("name", "gestures", "told"),
    [
        ("the-upper-hand", "1317; altitude=Medium; !", "Her Rogue needs 3: range 3 (close)"),
        ("hold-your-fire", "!; !", "the Rogue needs 5: range 4 (long)"),
        ("the-slow-one", "Declare a ram; !; Ram Gnat; !", "If Gnat evades, you hit only on 1 or less"),
        ("the-right-tug", "Come alongside Hulk; !; Make fast", "Gnat would tow at speed 0"),
        ("the-weather-gauge", "1318; !", "Reaper can reach Plover"),
        ("cut-and-run", "Cut free; 1314; altitude=Medium; !", "roll for a collision with Ox"),
        ("from-stern-to-stem", "Fly over Shrike; facing=N; !; !; 1314; !", "The die lost 1 in all"),
    ],
)
def test_the_obvious_move_fails_with_its_figures(name, gestures, told):
    make(player := at(name), gestures)
    while not (verdict := PUZZLES[name].verdict(player.game)):
        player.go()
    assert told in repr(verdict)


def test_the_initiative_phase_of_a_lesson_offers_only_its_own_orders():
    buttons = [it.text for it in at("ramming-speed").frame.orders.buttons]
    assert buttons == ["Declare a ram", "Declare a grapple"]


def test_a_newcomer_who_follows_the_coach_wins_the_first_battle():
    chapter, names = chapters("galleons")[0], {}
    battle = next(cell for cell in chapter.code if "PlayPanel(" in cell)
    exec(f"{chapter.code[0]}\n{battle.replace('PlayPanel(', 'panel = PlayPanel(')}", names)
    player, notes = Player.at(names["panel"]), set()
    while not player.game.outcome:
        notes |= {note.text for note in player.frame.notes}
        pirate = player.game.view("You").find("Cutpurse").hex
        if "movement" in player.game.stage and (spots := [it.key for it in player.pane().spots if not it.told]):
            player.click(place=min(spots, key=lambda place: abs(place.distance(pirate) - 2)))
        if "Initiative" in player.game.stage:
            player.press("Let Pirate move first")
        else:
            player.go()
        assert player.clicks < 80
    assert player.game.outcome.winner == "You" and notes >= {
        names["coach"]["movement"],
        names["coach"]["your phase: fire"],
    }
    assert not any(isinstance(moment.action, sg.Fire) for moment in player.game.now.history())


def test_a_tug_and_her_tow_are_labelled_apart():
    pair = sg.ship("Aphid", "Blue", name="Tug", tow="Hulk"), sg.ship("Sky Runner", "Blue", name="Hulk", tug="Tug")
    player = Player(rb.new_game("galleons", sg.position(*pair, sg.unarmed(at=(2, 2)), begin="move"), seed=1))
    assert {"Tug: towing", "Hulk: in tow"} <= {piece.label for piece in player.pane().pieces}


def test_a_storys_picture_gives_each_ships_calls_one_line():
    game = rb.new_game("galleons", sg.position(sg.armed("Heavy"), sg.unarmed(at=(13, 8)), begin="fire"), dice=[6, 3, 4])
    game.play(sg.Broadside("Plover", "Shrike"))
    assert ">Hit, −1 man</text>" in Framing(shots=True).draw(game)


def words(diagram):
    return [[shape.text for shape in pane.marks if isinstance(shape, Text)] for pane in diagram.panes]


def test_the_diagrams_give_the_rules_figures():
    straight, turning = words(plates.entering())
    assert straight[:4] == ["1", "over her bow", "1 to 2", "from the side"]
    assert turning[:4] == ["1 to 3", "over her bow", "1 to 4", "from the side"]
    assert [pane[-5:] for pane in words(plates.climbing())][1] == ["1", "free", "1", "1", "1"]
    assert {"1 to 3 points", "2 to 7 points", "never"} <= set(words(plates.points_of_sail())[0])
    assert words(plates.passing_over()) == [["0", *["−1"] * 5]]
    assert [pane.title[-12:].strip() for pane in plates.rails().panes] == ["15 men cross", "8 men cross"]
