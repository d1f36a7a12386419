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
from tests.battlefleet.tactical.positions import MARTIANS_FIRST, flee, idle, play_until
from tests.driver import Table

STAND, AUTO = bf.Stand(), bf.HandOver()


def battle(attackers, defenders, seed=1, position=None, **options):
    fleets = changed(attackers, world="Ceres"), changed(defenders, world="Ceres", side=M)
    setup = bf.war_position(
        *fleets,
        martian_worlds=["Mars", "Ceres"],
        agents={801: "Earth"},
        phase="combat",
        tactical=True,
        **position or {},
    )
    return Table.new("battlefleet", setup, seed, **options).play(bf.Begin())


def test_the_fleet_status_chart_fills_the_battle_record():
    assert muster(bf.unit(101)._replace(unfitted=True)).ready().laser_strength is None
    assert muster(bf.unit(101)._replace(marked=Boxes(burn=4))).ready().is_crippled
    assert [muster(bf.unit(101)._replace(fuel=n)).ready().burn_capacity for n in (12, 6, 2)] == [4, 2, 1]
    assert muster(bf.unit(301)._replace(missiles=1, fighters=1)).ready()[7:9] == (1, 1)


def test_arrivals_decide_the_deployment():
    fresh = changed(bf.fleet(catapults=1), arrived=(2, 0))
    game = battle(fresh, [*changed(bf.fleet(miners=1), arrived=(2, 0)), *bf.fleet(bases=1)]).play(STAND, STAND)
    assert game.state.battle.deployment == "entry" and any(event.rule == "25.24" for event in game.log)


@pytest.mark.parametrize(
    ("arrivals", "position", "deployment"),
    [
        ([0], {}, "entry"),
        ([1, 2], {}, "entry"),  # an envoy, and the fleet that follows it
        ([0], {"turn": 1}, "revolt"),
        ([1, 2], {"revolts": ["Ceres"]}, "revolt"),
        ([2], {"revolts": ["Ceres"]}, "entry"),
        ([0], {"revolts": ["Juno"]}, "entry"),
    ],
)
def test_only_a_revolt_mingles_the_fleets(arrivals, position, deployment):
    attackers = [ship._replace(arrived=(turn, 0)) for turn in arrivals for ship in bf.fleet(miners=1)]
    game = battle(attackers, bf.fleet(miners=1), position=position).play(STAND, STAND)
    assert game.state.battle.deployment == deployment


def test_a_garrison_caught_by_a_counter_revolt_is_already_there():
    fleets = bf.fleet(M, "Ceres", catapults=1, bases=1)
    game = war(fleets, phase="politics", turn=3, mars=65, agents={801: "Earth"}, tactical=True, dice=[3, 6, 6])
    game.until(when=lambda game: game.state.battle)
    assert (game.state.turn, game.state.battle.defender, game.state.battle.deployment) == (4, A, "revolt")


def is_fought(game):
    return not game.state.battle


def leave(game):
    """Deploy, and withdraw at the first chance."""
    own = tuple(ship.number for ship in game.state.battle.fleet(game.to_act))
    return idle(game) if game.why_not(bf.Withdraw(own)) else bf.Withdraw(own)


@pytest.mark.parametrize("limit", [60, 10])
def test_a_defender_cannot_keep_a_world_by_running(limit):
    game = battle(bf.fleet(catapults=3), bf.fleet(catapults=1), battle_turns=limit).play(STAND, STAND)
    play_until(game, {A: idle, M: flee}, is_fought)
    assert game.state.owners["Ceres"] == A and game.state.leaving == (104,)
    assert ("limit of 10 turns" if limit == 10 else "harmed for 20 turns") in game.told


@pytest.mark.parametrize(("laser", "missiles", "fights"), [(0, 0, True), (5, 1, True), (5, 0, False)])
def test_a_cripple_fights_on_while_it_has_a_weapon(laser, missiles, fights):
    cripple = changed(bf.fleet(catapults=1), marked=Boxes(laser=laser, burn=4), missiles=missiles)
    game = battle(bf.fleet(miners=1), cripple).play(STAND, STAND)
    assert (bool(game.state.battle), game.state.owners["Ceres"]) == (fights, M if fights else A)


def test_the_battle_ends_when_the_last_cripple_drifts_off():
    game = battle(changed(bf.fleet(miners=1), marked=Boxes(burn=2)), bf.fleet(bases=1)).play(STAND)
    game.play(bf.AcceptDeployment(), bf.ChooseEntry("-x", (-1, 0, 0)), bf.AcceptDeployment())
    assert is_fought(game) and game.state.leaving == (201,)


def test_a_ship_recovered_after_an_earlier_battle_does_not_roll_again():
    defenders = [*changed(bf.fleet(catapults=1), marked=Boxes(burn=4)), *bf.fleet(bases=1)]
    game = play_until(battle(bf.fleet(miners=1), defenders, dice=[]).play(STAND, STAND), {A: leave, M: idle}, is_fought)
    assert game.state.units[101].marked.burn == 4 and not game.asked


def test_ships_that_never_arrive_take_no_part():
    defenders = [*changed(bf.fleet(miners=10), arrived=(2, 0)), *bf.fleet(bases=1)]
    game = battle(bf.fleet(miners=1), defenders, dice=[12]).play(STAND, STAND)
    play_until(game, {A: leave, M: idle}, is_fought)
    assert morale(game) == (55 - 2, 77 + 3) and [n for n, u in game.state.units.items() if not u.fuel] == [201]


def test_a_world_whose_only_defenders_are_late_falls_without_a_battle():
    game = battle(bf.fleet(miners=1), changed(bf.fleet(miners=1), arrived=(2, 0)), dice=[12]).play(STAND, STAND)
    game.play(bf.AcceptDeployment())
    assert (game.state.owners["Ceres"], game.state.leaving, morale(game)) == (A, (202,), (55 + 2, 77 - 6))
    assert all(unit.fuel for unit in game.state.units.values())


def test_no_crew_can_mend_spent_fuel():
    game = battle(changed(bf.fleet(catapults=1), fuel=6), bf.fleet(bases=1)).play(STAND)
    game.until(when=lambda game: game.state.battle.turn == 3)
    assert game.state.battle.ships[101].burn_capacity == 2


def test_spent_fuel_is_not_carried_back_as_damage():
    attackers = changed(bf.fleet(catapults=1), fuel=6, marked=Boxes(repair=3))
    game = play_until(battle(attackers, bf.fleet(bases=1)).play(STAND), {A: leave, M: idle}, is_fought)
    assert game.state.units[101].marked == Boxes(repair=3)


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


@pytest.mark.parametrize(("die", "fate"), [(1, (A, 2, 3, True)), (4, None), (6, (M, 2, 3, False))])
def test_a_cripple_left_behind_is_recovered_lost_or_taken_as_a_prize(die, fate):
    """Fuel has left the transport one Burn box of its three, and the Base shoots that away."""
    attackers = changed(bf.fleet(transports=1), fuel=2, missiles=2)
    game = battle(attackers, bf.fleet(bases=1), position={"revolts": ["Ceres"]}, dice=[], battle_turns=1).play(STAND)
    game.play(bf.Place(401, (0, 0, 0)), bf.Place(301, (1, 0, 0)), bf.EndBurns())
    game.play(bf.EndSalvos(), bf.Fire((401,), 301), bf.CeaseFire(), rolls=[*MARTIANS_FIRST, 1, 2, die])
    unit = game.state.units.get(301)
    assert (unit and (unit.side, unit.missiles, unit.marked.burn, 301 in game.state.leaving)) == fate


def test_either_side_may_hand_its_ships_to_the_computer():
    game = battle(bf.fleet(catapults=3), bf.fleet(miners=2)).play(STAND, STAND)
    first = game.to_act
    game.play(AUTO)
    assert game.state.battle and game.to_act != first
    assert game.play(AUTO).state.battle is None


def test_an_attacker_who_is_still_far_off_at_the_limit_must_leave():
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
