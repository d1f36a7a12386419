from collections import Counter
from dataclasses import fields, replace
from fractions import Fraction

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlespace.aerobattle import FlyTo
from rulesbook.core.actions import Actions, EnterRoll, Menu
from rulesbook.core.chance import chances
from rulesbook.core.dice import SeededDice
from rulesbook.core.hexes import Hex
from tests.battlefleet.tactical.positions import ares, martian, start
from tests.driver import Table


@pytest.mark.parametrize(
    ("call", "listed"),
    [
        (lambda: rb.new_game("chess", "x"), "battlefleet"),
        (lambda: rb.scenarios("chess"), "battlefleet"),
        (lambda: rb.new_game("battlefleet", "pallas"), "first-pallas, vesta"),
        (lambda: rb.table("battlefleet", "../ships"), "laser"),
        (lambda: rb.new_game("battlefleet", "vesta", turns=3), "turn_limit"),
        (lambda: rb.new_game("battlefleet", "vesta", dice="real"), "typed"),
        (lambda: rb.new_game("battlefleet", "vesta").view("Earth"), "Ares, Martians"),
        (lambda: rb.advise(rb.new_game("battlefleet", "vesta"), "genius"), "standard"),
    ],
)
def test_an_unknown_name_lists_the_known_ones(call, listed):
    with pytest.raises(rb.UnknownName, match=listed):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda game: rb.advise(game, rng=1),
        lambda game: rb.advise("vesta"),
        lambda game: rb.play_out("vesta"),
        lambda game: rb.play_out(game, move_limit="5"),
        lambda game: rb.play_out(game, move_limit=-1),
        lambda game: game.at("0"),
        lambda game: rb.table("battlefleet", ["laser"]),
        lambda game: rb.rulings("battlefleet", ["x"]),
        lambda game: rb.rule(["battlefleet"], "20.3"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call):
    with pytest.raises(rb.BadInput):
        call(rb.new_game("battlefleet", "vesta"))


def test_a_seed_fixes_the_game():
    first, again, other = (rb.play_out(rb.new_game("battlefleet", "vesta", seed=seed)) for seed in (1, 1, 2))
    assert repr(first.log) == repr(again.log) != repr(other.log)


def test_seeded_dice_are_fair():
    dice = SeededDice(0)
    counts = Counter(dice.roll(number=2) for _ in range(36_000))
    assert all(abs(counts[total] - 1000 * (6 - abs(total - 7))) < 250 for total in range(2, 13))


def test_typed_dice_give_the_same_game_as_the_same_rolls_seeded():
    seeded = rb.play_out(rb.new_game("battlefleet", "vesta", seed=1))
    typed = Table.new("battlefleet", "vesta", dice="typed")
    for moment in seeded.now.history()[1:]:
        typed.begin(moment.action, *map(EnterRoll, moment.rolls))
    assert repr(typed.log) == repr(seeded.log) and typed.outcome == seeded.outcome


def test_a_game_waiting_for_dice_takes_only_a_possible_roll():
    game = start(ares(301), martian(201), dice="typed", until="Burn Phase").begin(bf.EndBurns(), bf.EndBurns())
    assert "2d6" in game.prompt and game.legal_actions() == [EnterRoll(total) for total in range(2, 13)]
    for wrong in (EnterRoll(1), EnterRoll(13), EnterRoll("7"), bf.CeaseFire()):
        with pytest.raises(rb.IllegalAction, match="2 to 12"):
            game.play(wrong)
    assert game.can_undo and not game.begin(EnterRoll(7)).can_undo


@pytest.mark.parametrize("study", [False, True])
def test_undo_stops_at_a_roll_or_a_reveal_unless_studying(study):
    game = start(ares(301), martian(201), study=study)
    assert not game.can_undo
    assert game.play(bf.EndWithdrawal()).can_undo
    assert game.play(bf.EndWithdrawal()).can_undo == study
    game.until(stage="Combat Phase")
    game.play(game.legal_actions()[1])
    assert game.can_undo == study
    if not study:
        with pytest.raises(rb.CannotUndo, match="rolled"):
            game.undo()


def test_changing_a_view_or_a_copy_leaves_the_game_alone():
    game = rb.new_game("battlefleet", "vesta", seed=1)
    view = game.view(bf.ARES)
    view.reserves.clear()
    rb.play_out(game.copy())
    assert len(game.view(bf.ARES).reserves) == 10 and not game.log


def test_lazy_actions_index_as_they_iterate():
    menu = Menu("Roll", lambda tens, units: EnterRoll(tens + units), {"tens": [10, 20], "units": range(3)})
    actions = Actions([EnterRoll(1)], (), menu)
    assert [action.total for action in actions] == [1, 10, 11, 12, 20, 21, 22]
    assert actions[:] == list(actions) and actions[-1] == EnterRoll(22)
    with pytest.raises(IndexError):
        actions[7]


def test_chances_follow_rolls_that_depend_on_rolls():
    found = chances(lambda dice: dice.roll() == 6 and dice.roll(number=2) == 7)
    assert found == {True: Fraction(1, 36), False: Fraction(35, 36)}


def test_a_table_finds_bands():
    assert rb.table("battlefleet", "recovery").cell(5, "friendly").keys == ("4-5", "friendly")
    with pytest.raises(rb.UnknownName, match="1-2, 3, 4-5, 6"):
        rb.table("battlefleet", "recovery").cell(7, "friendly")


def test_hex_geometry():
    centre = Hex.at(5, 5)
    assert [centre.bearing(centre.step(direction, 3)) for direction in range(6)] == [0, 60, 120, 180, 240, 300]
    assert centre.bearing(centre.step(1).step(2), facing=1) == 30
    assert Counter(map(centre.distance, centre.within(2))) == {0: 1, 1: 6, 2: 12}
    assert str(centre.step(2)) == "0606"


def test_an_order_does_not_mistake_a_column_and_row_for_a_hex():
    game = Table.new("battlespace", "aero-dogfight", seed=1).until(when=lambda table: len(table.legal_actions()) > 50)
    order = next(order for order in game.legal_actions() if isinstance(order, FlyTo))
    field = fields(order)[0].name
    assert "instance of Hex" in game.refusal(replace(order, **{field: tuple(getattr(order, field))})).reason


def test_an_order_that_holds_a_list_is_played_as_it_stands_and_not_as_it_was_when_first_checked():
    game, change = start(ares(301), martian(201)).until("burn"), [1, 0, 0]
    order = bf.Burn((301,), change)
    assert game.why_not(order) is None
    change[:] = 0, 1, 0
    game.play(order)
    change[:] = 9, 9, 9
    assert game.now.action == bf.Burn((301,), (0, 1, 0))
