"""Battles of a war, fought with the tactical game."""

import pytest

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook.battlefleet.strategic.tactical_battle import muster
from rulesbook.battlefleet.tactical.recovery import fates
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.battlefleet.tactical.ships import Boxes, cargo_capacity
from rulesbook.core.events import Log
from tests.battlefleet.strategic.positions import A, M, changed, morale, war
from tests.driver import Table

STAND, AUTO = bf.Stand(), bf.HandOver()


def battle(attackers, defenders, seed=1, **position):
    fleets = changed(attackers, world="Ceres"), changed(defenders, world="Ceres", side=M)
    setup = bf.war_position(
        *fleets, martian_worlds=["Mars", "Ceres"], agents={801: "Earth"}, phase="combat", tactical=True
    )
    return Table.new("battlefleet", setup, seed, **position).play(bf.Begin())


def test_the_fleet_status_chart_fills_the_battle_record():
    assert muster(bf.unit(101)._replace(unfitted=True)).ready().laser_strength is None
    assert muster(bf.unit(101)._replace(marked=Boxes(burn=4))).ready().is_crippled
    assert [muster(bf.unit(101)._replace(fuel=n)).ready().burn_capacity for n in (12, 6, 2)] == [4, 2, 1]
    assert muster(bf.unit(301)._replace(missiles=1, fighters=1)).ready()[7:9] == (1, 1)


def test_arrivals_decide_the_deployment():
    fresh = changed(bf.fleet(catapults=1), arrived=(2, 0))
    game = battle(fresh, [*changed(bf.fleet(miners=1), arrived=(2, 0)), *bf.fleet(bases=1)]).play(STAND, STAND)
    assert game.state.battle.deployment == "entry" and any(event.rule == "25.24" for event in game.log)
    assert battle(bf.fleet(catapults=1), bf.fleet(miners=1)).play(STAND, STAND).state.battle.deployment == "revolt"


def test_withdrawal_is_free_to_split_and_there_is_no_surrender():
    game = battle(bf.fleet(miners=2), bf.fleet(miners=1, bases=1))
    game.play(bf.Retreat((201,), "Earth"), bf.Retreat((202,), "Vesta"))
    assert game.refused(bf.Surrender("Mars")) == "9.47"
    assert len(game.play(STAND).state.forces) == 2 and morale(game) == (55, 77)


def fought(seed):
    """A battle played move by move: its last tactical state, and the game once all have left."""
    ares = changed(bf.fleet(catapults=2, transports=2), missiles=2)
    game = battle(ares, changed(bf.fleet(catapults=1, miners=3, bases=1), fighters=1), seed).play(STAND, STAND)
    while game.state.battle:
        last = game.state.battle
        game.play(bf.AcceptDeployment() if (action := rb.advise(game).action) == AUTO else action)
    ending = last.copy()
    dice = rb.rolls(*game.now.rolls)
    TACTICAL.apply(ending, game.now.action, dice, Log(dice))
    while game.state.job.step == "retreat":
        game.play(game.legal_actions()[0])
    return ending, game


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_damage_ordnance_and_captures_carry_back(seed):
    ending, game = fought(seed)
    now = game.state
    assert now.owners["Ceres"] == ending.holder and morale(game) != (55, 77)
    for fate in fates(ending):
        ship, unit = fate.ship, now.units.get(fate.ship.number)
        assert (unit is None) == fate.is_destroyed
        if unit:
            assert (unit.missiles, unit.fighters) == (ship.missiles, ship.fighters)
            assert unit.has_major_damage == ship.has_major_damage and unit.is_neutralized == ship.is_neutralized
            assert unit.fuel == (0 if unit.is_ship else 12)
            assert unit.side == (ending.holder if fate.is_captured or not unit.is_ship else ship.side)
            assert unit.force or unit.side == ending.holder
    assert now.copied == {ending.holder: {A: 5, M: 11}[ending.holder]}


def test_a_cripple_left_behind_is_recovered_lost_or_taken_as_a_prize():
    attackers = [*changed(bf.fleet(transports=1), marked=Boxes(burn=3), missiles=2), *bf.fleet(miners=1)]
    found = set()
    for seed in range(20):
        game = battle(attackers, bf.fleet(bases=1), seed, battle_turns=1).play(STAND, AUTO, AUTO)
        unit = game.state.units.get(301)
        found.add(unit and (unit.side, unit.missiles, unit.needs_service, 301 in game.state.leaving))
    assert found == {None, (A, 2, True, True), (M, 2, True, False)}


def test_either_side_may_hand_its_ships_to_the_computer():
    game = battle(bf.fleet(catapults=3), bf.fleet(miners=2)).play(STAND, STAND)
    first = game.to_act
    game.play(AUTO)
    assert game.state.battle and game.to_act != first
    assert game.play(AUTO).state.battle is None


def test_a_battle_that_drags_on_is_the_defenders():
    game = battle(bf.fleet(miners=1), bf.fleet(miners=1), battle_turns=1).play(STAND, STAND, AUTO, AUTO)
    assert (game.to_act, game.state.job.step, morale(game)) == (A, "retreat", (53, 80))


def test_holds_are_filled_at_home_and_passed_on_elsewhere():
    away = [*changed(bf.fleet(A, "Vesta", miners=1), missiles=1), *bf.fleet(A, "Vesta", bases=1)]
    game = war(bf.fleet(A, "Earth", catapults=1), away, phase="logistics", tactical=True)
    assert [unit.missiles for unit in game.state.units.values()] == [cargo_capacity("Catapult"), 1, 0]
    assert game.refused(bf.Load(101, "fighters")) == "15.4"
    assert game.refused(bf.Load(201, "missiles")) == "18.18"
    assert game.refused(bf.Transfer(101, "missiles", 401)) == "15.46"
    assert game.play(bf.Transfer(201, "missiles", 401)).state.units[401].missiles == 1
    game.state.copied[A] = 2
    assert game.play(bf.Load(101, "fighters")).state.units[101][8:10] == (0, 2)


def test_when_a_copied_weapon_is_ready():
    assert [bf.copied_from(A, 4), bf.copied_from(M, 4), bf.copied_from(M, 9)] == [7, 11, 14]
