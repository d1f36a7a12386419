"""Sheets that are shared between moments, and what each side may see of them."""

from dataclasses import fields, replace
from itertools import product
from random import Random

import pytest

import rulesbook as rb
from rulesbook import galleons as sg
from rulesbook.core import Log
from rulesbook.galleons.battle import allowances, closing, initiative
from rulesbook.galleons.battle.allowances import limits
from rulesbook.galleons.battle.courses import NO_HELM, Helm, Limits, advance, steps_for
from rulesbook.galleons.battle.crew import minus
from rulesbook.galleons.battle.outlook import outlook
from rulesbook.galleons.battle.setup import BattleSetup, Fleet, Vessel
from rulesbook.galleons.battle.ships import Ship
from tests.galleons.positions import armed, move, ours, start, theirs


def sheets(state):
    battle = getattr(state, "battle", state)
    kept = (state.ship, *state.prizes) if battle is not state else ()
    return [*kept, *battle.units.values(), *battle.gone] if battle else kept


@pytest.mark.parametrize("scenario", rb.scenarios("galleons"))
@pytest.mark.parametrize("pick_casualties", [False, True])
def test_no_order_writes_on_a_sheet_of_an_earlier_moment(scenario, pick_casualties, monkeypatch):
    earlier = {}  # holding each sheet keeps its id

    def write(ship, name, value):
        assert id(ship) not in earlier, f"{name} of {ship.name} was changed without `own` or `own_all`"
        object.__setattr__(ship, name, value)

    game, rng = rb.new_game("galleons", scenario, seed=4, pick_casualties=pick_casualties), Random(4)
    monkeypatch.setattr(Ship, "__setattr__", write)
    for _ in range(300):
        if game.to_act:
            earlier.update((id(ship), ship) for ship in sheets(game.now.state) if ship)
            game.play(rb.advise(game, "naive").action if rng.random() < 0.7 else rng.choice(game.legal_actions()))
    assert len(game.now.history()) > 20


def test_a_move_copies_no_sheet_but_the_ship_s_own():
    game = start(ours(), theirs(at=(3, 3)), begin="move")
    before, after = game.state.units, game.do(move("A", "ahead")).state.units
    assert after["A"].hex != before["A"].hex and after["B"] is before["B"]


def marked_sheets():
    """A sheet for each entry that can be marked, and one for each station that can be empty."""
    blank, marks = ours(), {bool: True, int: 2, str: "B"}
    for entry in fields(Ship):
        if type(entry.default) in marks and not entry.default:
            yield replace(blank, **{entry.name: marks[type(entry.default)]})
    yield replace(blank, stand_ins=("helmsman",))
    for station in blank.crew:
        yield replace(blank, crew=minus(blank.crew, {station: 99}))


def test_a_sheet_that_the_initiative_phase_passes_over_had_nothing_to_change():
    passed_over = list(filter(initiative._is_fresh, marked_sheets()))
    for ship in passed_over:
        initiative._begin_turn(after := ship.copy(), Log(rb.rolls()))
        assert after == ship
    assert passed_over


def test_a_sheet_that_the_end_of_a_phase_passes_over_had_nothing_to_change():
    blank, passed_over = start(ours(), theirs(), begin="move").state, 0
    for ship, side in product(marked_sheets(), blank.sides):
        battle, dice = blank.copy(), rb.rolls()
        battle.units["A"] = after = ship.copy()
        if not list(closing._recovering(battle, side)):
            closing._recover(battle, after, side, dice, log := Log(dice))
            assert after == ship and not log.events
            passed_over += 1
    assert passed_over


@pytest.mark.parametrize("map", ["city", "kraag"])
@pytest.mark.parametrize("drive", ["steam", "galley", "kite", "wings"])
def test_the_same_steps_are_open_from_a_helm_and_from_its_outlook(map, drive):
    chart, rng = sg.chart(map), Random(1)

    def results(bounds, helm):
        found = [advance(bounds, helm, step) for step in steps_for(bounds)]
        return [it.end if isinstance(it, Helm) else it for it in found]

    for place, facing in product(chart.heights, range(6)):
        held = rng.choice([{}, {}, {"most_hexes": 3, "too_far": NO_HELM}, {"least_hexes": 4}])
        bounds = Limits(chart.heights, drive, rng.random() < 0.2, 5, closed=chart.island, way_out="east", **held)
        counts = rng.randrange(7), rng.randrange(5), rng.randrange(4), rng.randrange(3)
        helm = Helm(place, facing, min(5, chart.heights[place] + rng.randrange(3)), *counts, 0, rng.random() < 0.5)
        assert results(bounds, helm) == results(bounds, Helm(*outlook(bounds, helm)))


def test_a_ship_that_is_taken_for_sound_has_nothing_to_hinder_her():
    battle, sound = start(ours(), theirs(), begin="move").state, 0
    free = limits(battle, ours())
    for ship in marked_sheets():
        if limits(battle, ship) is free:
            hindered = allowances._hindered(battle, ship, free)
            assert all(getattr(hindered, it.name) == getattr(free, it.name) for it in fields(Limits))
            sound += 1
    assert sound


def test_games_of_one_scenario_share_no_sheet():
    first, second = (rb.new_game("galleons", "slash-and-run", seed=1).now.state for _ in range(2))
    assert first == second and first.moorings is not second.moorings
    assert not set(map(id, first.units.values())) & set(map(id, second.units.values()))


def test_fleets_may_be_given_as_lists():
    fleets = [Fleet("Us", [Vessel("Aphid")]), Fleet("Them", [Vessel("Aphid")], "opposite")]
    assert len(rb.new_game("galleons", BattleSetup("Lists", fleets)).now.state.units) == 2


@pytest.mark.parametrize("player", ["easy", "standard", "expert"])
def test_a_ship_that_is_stunned_beside_another_is_told_to_end_her_move(player):
    trap = theirs("Clearsight", (13, 9), altitude="Low", mines_up=True)
    game = start(ours("Aphid"), trap, theirs(at=(13, 9), name="C"), begin="move")
    game.do(move("A", "ahead"), 6, 6, rest=6)
    while game.state.threats:
        game.do(sg.Evade(False), rest=6)
    assert game.state.focus == "A" and game.state.units["A"].stunned
    assert rb.advise(game, player).action == move("A", "halt")


def test_a_course_is_refused_whole_and_before_any_die_is_rolled():
    game = start(ours(), theirs(at=(13, 9), altitude="Low", mines_up=True), begin="move")
    assert game.refused(move("A", "ahead", "port", "port")) == "Movement"


def test_the_rest_of_a_course_lapses_when_a_mine_stuns_her_crew():
    trap = theirs("Clearsight", (13, 9), altitude="Low", mines_up=True)
    game = start(ours("Aphid"), trap, begin="move")
    ship = game.do(move("A", "ahead", "port", "ahead"), 6, 6, rest=6).state.find("A")
    assert ship.stunned and (ship.hex, ship.facing) == (trap.hex, 0)


def test_the_enemy_cannot_tell_that_a_signal_was_made():
    game = start(ours(), theirs(), begin="orders", written_signals=True)
    before = game.view("Them")
    assert game.do(sg.Signal("A", "Withdraw")).view("Them") == before
    assert game.view("Us").signalled == ("Us",)


def test_imagining_redraws_a_declaration_and_the_place_of_a_portable_gun():
    game = start(ours(armed("Aphid", ("Maxim", "portable"))), theirs(), begin="orders")
    game.play(sg.Declare("A", "ram"), sg.ShiftGun("A", "Maxim (portable)", "stern"), sg.Ready())
    guesses = [game.imagine("Them", seed).now.state.units["A"] for seed in range(60)]
    assert {ship.intent for ship in guesses} == {"ram", "grapple", ""}
    assert len({ship.guns["Maxim (portable)"].arcs for ship in guesses}) == 4


MAXIM = "Maxim (portable)"


def with_a_maxim(at=(13, 9)):
    gunboat = ours(armed("Aphid", ("Maxim", "portable")))
    return start(gunboat, theirs(armed("Aphid"), at), begin="orders")


@pytest.mark.parametrize("at", [(13, 9), (13, 11)])
@pytest.mark.parametrize("carried", [[], ["port"]])
def test_being_asked_to_fire_does_not_tell_where_a_maxim_stands(at, carried):
    game = with_a_maxim(at).play(*(sg.ShiftGun("A", MAXIM, aspect) for aspect in carried))
    assert game.until("fire").state.turn == 1
    assert (sg.Fire("A", MAXIM, "B") in game.offered) == (at == (13, 9) and not carried)


def test_nobody_is_asked_to_fire_a_maxim_that_could_not_reach():
    assert with_a_maxim((13, 7)).until("move", side="Them").do(move("B", "halt")).state.job.step == "orders"


def test_an_imagined_enemy_does_not_fire_a_portable_gun_twice_in_a_turn():
    game = with_a_maxim().until("fire", turn=3).do(sg.Fire("A", MAXIM, "B"), rest=1)
    assert game.state.turn == 3
    assert {game.imagine("Them", seed).now.state.units["A"].guns[MAXIM].ready for seed in range(30)} == {4}
